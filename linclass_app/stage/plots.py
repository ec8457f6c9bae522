"""Plots and boards: the blocks that are drawn on a canvas."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from linclass_app.features import logged_axes
from linclass_app.fitting import Fit, NoFit
from linclass_app.scene.layout import frame_including, outside
from linclass_app.scene.model import Box, Scene
from linclass_app.scene.textbook import is_textbook
from linclass_app.settings import Choice, Setting
from linclass_app.stage import marks as mark
from linclass_app.stage import one_feature
from linclass_app.stage.block_types import PLOT
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.fields import field_of, levels_in_view, weights_field, window_of
from linclass_app.stage.markup import chip, count, percent, probability
from linclass_app.stage.method_drawing import Drawing
from linclass_app.stage.shot import Shot

QUERY = "data.query"
SNAP = Choice(
    "snap",
    "Snap",
    "Round the points that you add or drag to a grid.",
    "0",
    {"0": "Off", **{step: step for step in ("0.1", "0.25", "0.5", "1", "5", "10")}},
)
# In widths of the frame. Showing a boundary farther off would shrink the points to a speck.
FARTHEST_BOUNDARY = 5


def plot(
    name: str,
    frame: Box,
    description: str,
    *,
    title: str = "",
    axes: tuple[str, str] | None = ("", ""),
    equal: bool = False,
    field: Spec | None = None,
    marks: Iterable[Spec] = (),
    click: str | None = None,
    grow: float = 1,
) -> Block:
    """A picture with axes of its own. Given `click`, a click or drag sends (click, [x, y]) to the page's `act`."""
    return PLOT.make(
        {
            "name": name,
            "frame": [float(edge) for edge in frame],
            "description": description,
            "title": title,
            "axes": axes,
            "equal": equal,
            "field": field,
            "marks": list(marks),
            "click": click,
            "grow": grow,
        }
    )


def board(
    shot: Shot,
    fit: Fit | NoFit | None,
    name: str = "board",
    *,
    title: str = "",
    field: Spec | None = None,
    marks: Iterable[mark.Mark] = (),
    wrong: NDArray[np.bool_] | None = None,
    lit: NDArray[np.bool_] | None = None,
    description: str = "",
    shaded: bool = True,
    named_axes: bool = True,
    grow: float = 1,
) -> Block:
    """The scene's points, editable, over the regions of `fit`, with its mistakes ringed.

    `field` and `wrong` replace the fit's own. Where `lit` is given, the other points are dimmed.
    """
    scene, probe = shot.scene, None
    ids = scene.points.ids
    if isinstance(fit, Fit):
        field = field or field_of(shot, fit, name, shaded)
        wrong = fit.predicted != scene.points.labels if wrong is None else wrong
        if shot.viewing.probe and shot.viewing.probe.plot == name and fit.weights is None:
            probe = _probe(fit, np.array([shot.viewing.probe.place]))
    traced = [block for drawn in marks for block in _traced(shot, drawn, name)]
    fields = [field, *(drawn.get("field") for drawn in traced)]
    words = f"{_describe(scene, fit)} {description}".strip()
    axes = (scene.feature_names[0], scene.feature_names[1]) if named_axes else ("", "")
    curves: list[Spec] = []
    if scene.one_feature:
        curves, up = one_feature.curves(fit, window_of(shot, name))
        traced, axes = [*traced, *curves], (axes[0], up)
    logged = logged_axes(fit.method, fit.points.width) if isinstance(fit, Fit) else []
    traced += [each | {"stays": True} for each in (*map(_veil, logged), *_pins(scene, curves))]  # through a replay too
    base = plot(
        name,
        _with_landmarks(_frame(scene, fit), traced),
        words,
        title=title,
        axes=axes,
        equal=scene.equal_axes and not scene.one_feature,
        field=field,
        marks=traced,
        grow=grow,
    )
    return base | {
        "editable": True,
        "points": len(ids),
        # One negative count would leave nothing fitted, so the tools stop at the axes.
        "nonNegative": isinstance(fit, Fit) and fit.method.entry.wants_counts and bool((scene.points.X >= 0).all()),
        "wrong": [] if wrong is None else ids[wrong],
        "lit": None if lit is None else ids[lit],
        "logged": logged,
        "snap": float(shot.knob(SNAP)),
        "followsWindow": scene.one_feature or any(drawn and drawn["kind"] == "grid" for drawn in fields),
        "probed": isinstance(fit, Fit) and fit.weights is None,
        "probe": probe,
    }


def _frame(scene: Scene, fit: Fit | NoFit | None) -> Box:
    """For an exercise or typed weights, the view grows to hold a straight boundary that would miss it."""
    if not isinstance(fit, Fit) or (fit.method.entry.learns and not is_textbook(scene)):
        return scene.view
    if fit.line is None or not fit.line[1:].any():
        return scene.view
    w0, w = fit.line[0], fit.line[1:]
    corners = np.reshape(np.meshgrid(scene.view[:2], scene.view[2:]), (2, 4)).T
    scores = w0 + corners @ w
    if scores.min() < 0 < scores.max():
        return scene.view
    nearest = np.abs(scores).argmin()
    foot = corners[nearest] - scores[nearest] * w / (w @ w)
    is_near = np.abs(foot - corners[nearest]).max() < FARTHEST_BOUNDARY * np.ptp(corners, axis=0).max()
    return frame_including(scene.view, foot[None]) if is_near else scene.view


def _with_landmarks(frame: Box, marks: list[Spec]) -> Box:
    places = [drawn["place"] for drawn in marks if drawn.get("landmark")]
    return frame_including(frame, outside(frame, np.array(places))) if places else frame


def _veil(axis: int) -> Spec:
    """Blank out where the logarithm of this axis is undefined."""
    return mark.shade(weights_field(np.eye(3)[axis + 1]), 0, colour="paper", opacity=1.0)


def _pins(scene: Scene, curves: list[Spec]) -> list[Spec]:
    def height(x: float) -> float:
        """With one feature a pin sits on the curve, if there is just one."""
        return float(np.interp(x, *curves[0]["places"].T).clip(-0.2, 1.2)) if len(curves) == 1 else 0.5

    places = ((x, height(x) if scene.one_feature else y) for x, y in scene.queries)
    return [
        mark.handle(f"{QUERY}.{i}", place, f"Q{i + 1}", colour="ink", hollow=True) for i, place in enumerate(places)
    ]


def _traced(shot: Shot, drawn: mark.Mark, plot: str) -> list[Spec]:
    if not isinstance(drawn, mark.LevelCurves):
        return [drawn]
    return [mark.boundary(field, **drawn.pen) for field in levels_in_view(shot, drawn.fit, drawn.levels, plot)]


def with_readout(picture: Block, shot: Shot, fit: Fit, readout: Setting) -> Block:
    """Make hovering over a board show the method's own words on that place, as its `readout` control asks."""
    probe = shot.viewing.probe
    if probe is None or probe.plot != picture["name"]:
        return picture | {"probed": True}
    words = Drawing.of(fit.method).read_out(fit, np.array([probe.place]), shot.knob(readout))
    return picture | {"probed": True, "probe": {"text": words, "marks": []}}


def _describe(scene: Scene, fit: Fit | NoFit | None) -> str:
    sizes = np.bincount(scene.points.labels)
    classes = ", ".join(f"{size} of class {name}" for name, size in zip(scene.class_names, sizes, strict=False) if size)
    up = "Class" if scene.one_feature else scene.feature_names[1]
    words = f"{up} against {scene.feature_names[0]}. {count(len(scene.points), 'point')}"
    words += f": {classes}." if classes else "."
    if isinstance(fit, Fit):
        shape = "a straight line" if fit.line is not None else f"{len(fit.classes)} regions"
        right = f" and gets {percent(fit.accuracy())} of the training points right" if len(scene.points) else ""
        return f"{words} {fit.method.name} draws {shape}{right}."
    return f"{words} {fit.reason}" if fit else words


def _probe(fit: Fit, place: NDArray[np.float64]) -> Spec:
    if fit.undefined(place) is not None:
        return {"text": "no prediction", "marks": []}
    found = fit.predictions(place)
    words = chip(fit.classes[found.winner[0]])
    if found.confidence is not None:
        # Of two classes, the formula, the worksheet and the threshold all speak of the second.
        named = 1 if len(fit.classes) == 2 else found.winner[0]
        words += f", p({chip(fit.classes[named])}) = {probability(fit.probabilities(place)[0, named])}"
    if found.ambiguous is not None and found.ambiguous[0]:
        words += " (ambiguous: settled by score)" if fit.has_two_class_models else f" ({Drawing.of(fit.method).tie})"
    return {"text": words, "marks": [] if fit.has_two_class_models else Drawing.of(fit.method).probe_marks(fit, place)}
