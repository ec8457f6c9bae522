"""Plots and boards: the blocks that are drawn on a canvas."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import asdict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linclass_app.features import logged_axes
from linclass_app.fitting import Fit, NoFit
from linclass_app.scene.example import chosen_row
from linclass_app.scene.layout import frame_including, outside
from linclass_app.scene.model import Box, Scene
from linclass_app.scene.textbook import is_textbook
from linclass_app.settings import Choice
from linclass_app.stage import marks as mark
from linclass_app.stage import one_feature
from linclass_app.stage.block_types import PLOT
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.fields import field_of, has_regions, levels_in_view, weights_field, window_name, window_of
from linclass_app.stage.markup import count, unmarked
from linclass_app.stage.probes import probed
from linclass_app.stage.shot import Shot
from linclass_app.stage.views import solid
from linclass_app.stage.views.captions import caption
from linclass_app.stage.views.choice import ViewChoice
from linclass_app.stage.views.planes import FARTHEST_BOUNDARY, view_of
from linclass_app.stage.views.view import View, feature_weights

QUERY = "data.query"
SNAP = Choice(
    "snap",
    "Snap",
    "Round the points that you add or drag to a grid.",
    "0",
    {"0": "Off", **{step: step for step in ("0.1", "0.25", "0.5", "1", "5", "10")}},
)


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
    choice: ViewChoice | None = None,
    brief: bool = False,
) -> Block:
    """The scene's points, editable, over the regions of `fit`, with its mistakes ringed.

    `field` and `wrong` replace the fit's own. Where `lit` is given, the other points are dimmed.

    With many features it shows the visitor's view, or that of `choice`, above a caption that may be `brief`.
    `field` and `marks` are then in the coordinates of `plane_of(shot, fit, name, choice)`.
    """
    scene, probe, view = shot.scene, None, view_of(shot, fit, name, choice)
    ids = scene.points.ids
    traced = [block for drawn in marks for block in _traced(shot, drawn, name, view)]
    has_surface = bool(view and view.is_solid and isinstance(fit, Fit) and feature_weights(fit) is not None)
    has_weights, mistaken_for = False, None
    if isinstance(fit, Fit):
        has_weights = fit.weights is not None and (view is None or fit.is_flat)
        if has_regions(fit) and not has_surface:
            field = field or field_of(shot, fit, name, shaded, view)
        if wrong is None:
            wrong = fit.predicted != scene.points.labels
            mistaken_for = fit.predicted[wrong] if view and len(scene.class_names) > 2 else None
        probe = probed(shot, fit, name, view.plane if view else None, has_weights)
    fields = [field, *(drawn.get("field") for drawn in traced)]
    logged = logged_axes(fit.method, fit.points.width) if isinstance(fit, Fit) else []
    contents = _describe_points(scene, view)
    words = " ".join(filter(None, [contents, _describe_fit(fit), description]))
    base = plot(name, scene.view, words, title=title, field=field, marks=traced, grow=grow) | {
        "editable": True,
        "points": len(ids),
        "features": scene.points.width,
        # One negative count would leave nothing fitted, so the tools stop at the axes.
        "nonNegative": isinstance(fit, Fit) and _stops_at_zero(fit),
        "contents": contents,
        "wrong": None if wrong is None else ids[wrong],
        "mistakenFor": mistaken_for,
        "lit": None if lit is None else ids[lit],
        "snap": float(shot.knob(SNAP)),
        "followsWindow": scene.one_feature or any(drawn and drawn["kind"] == "grid" for drawn in fields),
        "probed": isinstance(fit, Fit) and has_regions(fit) and not has_weights,
        "probe": probe,
    }
    if scene.image:
        base |= {"image": asdict(scene.image)}
    if view:
        return _on_view(base, shot, fit, view, logged, brief)
    return _on_axes(base, shot, fit, logged, named_axes)


def _stops_at_zero(fit: Fit) -> bool:
    return fit.method.entry.wants_counts and not fit.points.has_texts and bool((fit.points.X >= 0).all())


def _on_axes(base: Block, shot: Shot, fit: Fit | NoFit | None, logged: list[int], named_axes: bool) -> Block:
    """Complete a board of one or two features."""
    scene = shot.scene
    axes = scene.feature_names if named_axes else ("", "")
    curves: list[Spec] = []
    if scene.one_feature:
        curves, up = one_feature.curves(fit, window_of(shot, base["name"]))
        axes = axes[0], up
    staying = [each | {"stays": True} for each in (*map(_veil, logged), *_pins(scene, curves))]  # through a replay too
    marks = [*base["marks"], *curves, *staying]
    return base | {
        "frame": [float(edge) for edge in _with_landmarks(_frame(scene, fit), marks)],
        "axes": axes,
        "equal": scene.equal_axes and not scene.one_feature,
        "marks": marks,
        "logged": logged,
    }


def _on_view(base: Block, shot: Shot, fit: Fit | NoFit | None, view: View, logged: list[int], brief: bool) -> Block:
    """Complete a board of many features."""
    scene = shot.scene
    has_field = any(each.get("field") for each in (base, *base["marks"]))
    words = caption(scene, fit, view, has_field)
    staying = [_veil(axis, view) for axis in logged]
    if view.is_solid:
        staying += solid.box_marks(scene, view)
    frame, places = view.frame, view.plane.places(scene.query_X)
    if scene.points.has_texts:
        frame = frame_including(frame, outside(frame, places))
        base |= {"floating": [each for place in places for each in _message_marks(place)]}
    else:
        staying += (_pin(i, places[i]) | {"row": row} for i, row in enumerate(scene.queries))
    surface = solid.boundary_marks(fit, view) if view.is_solid and isinstance(fit, Fit) else []
    lit, row_of_example = base["lit"], chosen_row(scene)
    if lit is None and view.among:
        lit = scene.points.ids[np.isin(scene.points.labels, view.among)]
    return base | {
        "frame": list(frame),
        "axes": view.axes,
        "equal": view.has_equal_scales,
        "marks": [*surface, *base["marks"], *(each | {"stays": True} for each in staying)],
        "lit": lit,
        "caption": caption(scene, fit, view, has_field, brief=True) if brief else words,
        "description": f"{base['description']} {unmarked(words)}",
        "view": {
            **_placing(shot, view),
            "features": scene.features,
            "id": view.id,
            "key": view.key,
            "window": window_name(base["name"], view),
            "isHeld": view.is_held,
            "isBrief": brief,
            "angles": view.angles,
            "example": None if row_of_example is None else int(scene.points.ids[row_of_example]),
        },
    }


def _placing(shot: Shot, view: View) -> Spec:
    """The browser places rows of numbers itself. It has no counts of texts, so it is sent their places."""
    points = shot.scene.points
    if not points.has_texts:
        return {"plane": view.plane.packed()}

    def packed() -> str:
        return b64encode(view.plane.places(points.X).astype("<f4").tobytes()).decode()

    return {"places": shot.remember(("places", view.id), packed), "ids": points.ids}


def _message_marks(place: NDArray[np.float64]) -> list[Spec]:
    """A typed message is no handle, since a drag cannot change its words."""
    dots = [mark.dots(place, radius, colour=colour) for radius, colour in ((10, "ink"), (7, "paper"), (4, "ink"))]
    return [*dots, mark.label(place, "your message", offset=(0, -22))]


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


def _veil(axis: int, view: View | None = None) -> Spec:
    """Blank out where the logarithm of this feature is undefined."""
    weights = view.plane.on_plane(np.eye(1, len(view.units) + 1, axis + 1)) if view else np.eye(3)[axis + 1]
    return mark.shade(weights_field(weights), 0, colour="paper", opacity=1.0)


def _pins(scene: Scene, curves: list[Spec]) -> list[Spec]:
    def height(x: float) -> float:
        """With one feature a pin sits on the curve, if there is just one."""
        return float(np.interp(x, *curves[0]["places"].T).clip(-0.2, 1.2)) if len(curves) == 1 else 0.5

    places = ((x, height(x) if scene.one_feature else y) for x, y in scene.query_X.tolist())
    return [_pin(i, place) for i, place in enumerate(places)]


def _pin(index: int, place: ArrayLike) -> Spec:
    return mark.handle(f"{QUERY}.{index}", place, f"Q{index + 1}", colour="ink", hollow=True)


def _traced(shot: Shot, drawn: mark.Mark, plot: str, view: View | None) -> list[Spec]:
    if not isinstance(drawn, mark.LevelCurves):
        return [drawn]
    return [mark.boundary(field, **drawn.pen) for field in levels_in_view(shot, drawn.fit, drawn.levels, plot, view)]


def without_findings(picture: Block) -> Block:
    """A plot or a chart whose summary says only what is drawn. A page's description may give an answer."""
    return picture | {"description": picture.get("contents", "")}


def _describe_points(scene: Scene, view: View | None) -> str:
    sizes = np.bincount(scene.points.labels)
    classes = ", ".join(f"{size} of class {name}" for name, size in zip(scene.class_names, sizes, strict=False) if size)
    words = f"{_describe_axes(scene, view)} {count(len(scene.points), 'point')}"
    return f"{words}: {classes}." if classes else f"{words}."


def _describe_fit(fit: Fit | NoFit | None) -> str:
    """The browser adds the mistakes and the boundary, from what it draws."""
    if not isinstance(fit, Fit):
        return fit.reason if fit else ""
    if fit.line is not None and fit.line[1:].any():
        subject = fit.method.name if fit.method.entry.learns else "The model"
        return f"{subject} draws a straight line."
    # A class may have no region, or several, so they are not counted.
    return f"The classifier is {fit.method.name}."


def _describe_axes(scene: Scene, view: View | None) -> str:
    if view is None:
        up = "Class" if scene.one_feature else scene.feature_names[1]
        return f"{up} against {scene.feature_names[0]}."
    if view.axes is None:
        return "{}, {} and {} in three dimensions.".format(*scene.feature_names)
    return f"A view of {scene.points.width:,} features. Across: {view.axes[0]}. Up: {view.axes[1]}."
