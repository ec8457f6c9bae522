"""The sentence beneath a board of many features: whether its regions are exact or a slice, and what is held fixed."""

from linclass_app.fitting import Fit, NoFit
from linclass_app.scene.example import chosen_row
from linclass_app.scene.model import Scene
from linclass_app.stage.markup import count, plain
from linclass_app.stage.views.choice import FEATURES, SOLID
from linclass_app.stage.views.view import View, feature_weights

TURN_IT = "Drag the background to turn the box."
MAY_MISLEAD = "A point may lie over another class's region and still be right."


def caption(scene: Scene, fit: Fit | NoFit | None, view: View, has_regions: bool, brief: bool = False) -> str:
    """A `brief` one, for a small board, has only the first sentence."""
    remark = "" if view.is_held else view.remark
    if view.kind == SOLID:
        remark = TURN_IT
    if scene.points.width < 2:
        sentences = [f"The texts have {count(scene.points.width, 'feature')}."]
    elif view.kind == SOLID and isinstance(fit, Fit) and feature_weights(fit) is not None:
        sentences = ["**Exact**: the shaded surface is the boundary, as far as it lies in the box.", remark]
    elif not has_regions:
        sentences = [f"The board shows 2 of {scene.points.width:,} dimensions.", remark]
    elif isinstance(fit, Fit) and view.is_exact(fit):
        sentences = [_exact(scene, view), remark]
    elif view.is_held:
        sentences = [_slice(scene, view), "The view does not move until the drag ends."]
    else:
        sentences = [_slice(scene, view), remark, MAY_MISLEAD]
    return " ".join(filter(None, sentences[:1] if brief else sentences))


def _exact(scene: Scene, view: View) -> str:
    if not view.among:
        return "**Exact**: every point lies in the region of its predicted class."
    return f"**Exact** for {_among(scene, view)}: a point that is given one of these classes lies in its region."


def _slice(scene: Scene, view: View) -> str:
    only = f" for {_among(scene, view)}" if view.among else ""
    hidden = scene.points.width - 2
    noun = "feature" if view.kind == FEATURES else "direction"
    if chosen_row(scene) is not None:
        values = "the chosen example's value" + "s" * (hidden > 1)
    elif scene.points.held_out.all():
        values = "0"
    else:
        values = "their means" if hidden > 1 else "its mean"
    others = f"the other {count(hidden, noun)} are" if hidden > 1 else f"the third {noun} is"
    return f"**A slice**{only}: {others} held at {values}."


def _among(scene: Scene, view: View) -> str:
    *others, last = (plain(scene.class_names[label]) for label in view.among)
    return f"{', '.join(others)} and {last}"
