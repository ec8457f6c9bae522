"""Plotly figures of a fit and of its steps, in the app's colours."""

from dataclasses import replace
from html import escape
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from numpy.typing import NDArray

from linclass_app.data.sources import recipe
from linclass_app.limits import MAX_CLASSES
from linclass_app.notebook import points
from linclass_app.notebook.domain import predicted_where_defined
from linclass_app.notebook.flattening import Flattened, as_linear_fit
from linclass_app.notebook.predicting import Predictor
from linclass_app.notebook.tracing import traced
from linclass_app.opening import new_scene
from linclass_app.scene.model import Scene
from linclass_app.stage import palette
from linclass_app.stage.fields import grid_over
from linclass_app.stage.markup import percent
from linclass_core.arrays import with_constant
from linclass_core.estimator import LinearClassifier
from linclass_core.shared.adopted import as_labels
from linclass_core.shared.trace import PerceptronTrace, Trace

SYMBOLS = (
    "circle",
    "triangle-up",
    "square",
    "diamond",
    "triangle-down",
    "cross",
    "star",
    "x",
    "pentagon",
    "triangle-right",
)
INK, WRONG, ACCENT = "#1c2230", "#b3261e", "#5b2fc9"
# Nodes each way: where there are only predictions, where scores bend, and where one score is linear.
PREDICTED, CURVED, FLAT = 300, 41, 2
MOST_CURVED_FRAMES = 300
FRAME_MS = 400


def plot(model: Any, X: Any, y: Any = None, *, fit: bool | None = None) -> go.Figure:
    """The regions of any classifier, with its mistakes ringed. They are blank where it cannot predict.

    fit: whether to fit a copy to these points. By default that is done if the model has not been fitted.
    """
    X, y = points.split(X, y)
    scene, labels = _scene_of(X, y)
    predictor, width = Predictor.of(model, X, y, fit), scene.points.width
    fitted, features = predictor.model, scene.points.X[:, :width]
    flat = Flattened.of(scene, as_linear_fit(scene, fitted))
    is_flat = isinstance(fitted, LinearClassifier) and len(fitted.classes_) == 2
    nodes = grid_over(flat.scene.view, *[FLAT if is_flat else flat.side(PREDICTED)] * 2)
    places = flat.rows(nodes)

    at_points = predictor.predict(features)
    at_nodes, defined = predicted_where_defined(predictor.predict, places, features[0])
    defined &= ~pd.isna(at_nodes)
    predicted = np.concatenate([at_points, at_nodes[defined]])
    if not hasattr(fitted, "classes_"):
        predicted = as_labels(predicted, labels)
    wrong = predicted[: len(features)] != labels[scene.points.labels]
    remark = flat.remark(width <= 2 or _is_exact(predictor, flat, features[0], at_points))
    scene, labels = _with_classes(flat.scene, labels, getattr(fitted, "classes_", predicted))

    margins = np.full((len(labels), len(places)), -1.0)
    if is_flat:
        rows = [labels.tolist().index(label) for label in fitted.classes_]
        margins[rows] = _margins(fitted.decision_function(predictor.inputs(places))[None])
    else:
        margins[:, defined] = np.where(predicted[len(features) :] == labels[:, None], 1, -1)
        margins[:, ~defined] = np.nan
    compact = margins if is_flat or not defined.all() else margins.astype(np.int8)
    title = f"{predictor.title}: {percent(1 - wrong.mean())} right{remark}"
    return _figure(scene, [*_regions(scene, nodes, compact), _rings(scene, wrong, WRONG, "misclassified")], title)


def animate(model: Any, X: Any, y: Any = None) -> go.Figure:
    """Fit a copy of one of our iterative models, and return its start and then a frame for each step."""
    X, y = points.split(X, y)
    scene, _ = _scene_of(X, y)
    fitted, trace = traced(model, points.table(X), y)
    basis, flat = getattr(fitted, "basis_", None), Flattened.of(scene, as_linear_fit(scene, fitted))
    scene = flat.scene
    is_flat = basis is None and trace.weights.shape[1] == 1
    nodes = grid_over(scene.view, *[FLAT if is_flat else CURVED] * 2)
    inputs = flat.rows(nodes)
    phi = with_constant(inputs if basis is None else basis.transform(inputs))
    count = len(trace.steps) if is_flat else min(len(trace.steps), MOST_CURVED_FRAMES)
    rows = np.linspace(0, len(trace.steps) - 1, count).round().astype(int)
    frames = [_frame(scene, trace, row, nodes, phi, flat.remark(is_exact=False)) for row in rows]
    figure = _figure(scene, frames[0]["data"], frames[0]["layout"]["title"]["text"])
    figure.frames = frames
    return figure.update_layout(_player([frame["name"] for frame in frames]))


def _is_exact(predictor: Predictor, flat: Flattened, known: NDArray[np.float64], at_points: NDArray[Any]) -> bool:
    beneath = flat.rows(flat.scene.points.X)
    at_places, defined = predicted_where_defined(predictor.predict, beneath, known)
    return bool(defined.all() and (at_places == at_points).all())


def _scene_of(X: Any, y: Any) -> tuple[Scene, NDArray[Any]]:
    if y is None:
        raise ValueError("Give the labels y too.")
    labelled = points.Labelled.of(y)
    scene = points.with_points(new_scene(recipe("empty")), points.features(X), labelled, points.axes_of(X))
    return scene, np.array(list(labelled.by_name.values()))


def _with_classes(scene: Scene, labels: NDArray[Any], predicted: Any) -> tuple[Scene, NDArray[Any]]:
    """Add the model's classes that have no points here, so that each class has the colour that it has in training."""
    own = set(labels.tolist())
    more = set(np.ravel(predicted).tolist()) - own
    if not more:
        return scene, labels
    if len(own | more) > MAX_CLASSES or len({isinstance(label, str) for label in own | more}) > 1:
        raise ValueError(f"The model predicts {more.pop()!r}, which is not one of the labels {labels.tolist()}.")
    labels, y = np.array(sorted(own | more)), labels[scene.points.labels]
    labelled = points.Labelled(points.Labelled.of(labels).by_name, np.searchsorted(labels, y))
    X = scene.points.X[:, : scene.points.width]
    with_more = points.with_points(scene, X, labelled, scene.feature_names)
    return replace(with_more, frame=scene.frame, equal_axes=scene.equal_axes), labels


def _margins(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """From scores (C, N), by how much each class leads all the others. With no weights yet, none does."""
    scores = np.vstack([0 * scores, scores]) if len(scores) == 1 else scores
    leads = np.array([scores[k] - np.delete(scores, k, axis=0).max(axis=0) for k in range(len(scores))])
    return leads if leads.any() else leads - 1


def _regions(scene: Scene, nodes: NDArray[np.float64], margins: NDArray[Any]) -> list[dict[str, Any]]:
    def region(margin: NDArray[Any], colour: str) -> dict[str, Any]:
        red, green, blue = bytes.fromhex(colour[1:])
        return {
            "type": "contour",
            "x": nodes[0, :, 0],
            "y": nodes[:, 0, 1],
            "z": margin.reshape(nodes.shape[:2]).astype(np.float32 if margin.dtype.kind == "f" else np.int8),
            # Plotly fills what the constraint rules out.
            "contours": {"type": "constraint", "operation": "<", "value": 0},
            "fillcolor": f"rgba({red}, {green}, {blue}, 0.16)",
            "line": {"color": INK, "width": 1.5},
            "hoverinfo": "skip",
            "showlegend": False,
        }

    return [region(margin, palette.LIGHT[colour]) for margin, colour in zip(margins, scene.colours, strict=True)]


def _rings(scene: Scene, which: Any, colour: str, name: str, size: int = 16) -> dict[str, Any]:
    x, y = scene.points.places[which].T
    marker = {"symbol": "circle-open", "size": size, "color": colour, "line": {"width": 2}}
    return {"type": "scatter", "x": x, "y": y, "mode": "markers", "marker": marker, "name": name, "hoverinfo": "skip"}


def _frame(
    scene: Scene, trace: Trace, row: int, nodes: NDArray[np.float64], phi: NDArray[np.float64], remark: str
) -> dict[str, Any]:
    weights, objective, step = trace.weights[row], trace.objective, int(trace.steps[row])
    wrong = objective.wrong(weights)
    data = [*_regions(scene, nodes, _margins(weights @ phi)), _rings(scene, wrong, WRONG, "misclassified")]
    if isinstance(trace, PerceptronTrace):
        data.append(_rings(scene, trace.points[row : row + bool(row)], ACCENT, "just corrected", 24))
    title = f"Step {step:,} of {trace.steps[-1]:,}: {wrong.sum():,} misclassified{remark}"
    return {"name": str(step), "data": data, "layout": {"title": {"text": title}}}


def _figure(scene: Scene, changing: list[dict[str, Any]], title: str) -> go.Figure:
    """What changes comes first, so that a frame need not repeat the points."""
    figure = go.Figure(changing)
    for label, (name, shape) in enumerate(zip(scene.class_names, scene.markers, strict=True)):
        rows = np.flatnonzero(scene.points.labels == label)
        x, y = scene.points.places[rows].T
        marker = {"color": palette.LIGHT[scene.colours[label]], "symbol": SYMBOLS[shape], "size": 9}
        figure.add_scatter(x=x, y=y, mode="markers", marker=marker, name=escape(name), text=[f"row {n}" for n in rows])
    across, up = (
        {"title": escape(name), "range": edges, "constrain": "domain", "zeroline": False}
        for name, edges in zip(scene.feature_names, (scene.view[:2], scene.view[2:]), strict=True)
    )
    up |= {"visible": False} if scene.one_feature else {"scaleanchor": "x"} if scene.equal_axes else {}
    return figure.update_layout(template="plotly_white", title=escape(title), xaxis=across, yaxis=up, height=520)


def _player(names: list[str]) -> dict[str, Any]:
    def going(to: list[str | None] | None, milliseconds: int = 0) -> dict[str, Any]:
        options = {"frame": {"duration": milliseconds, "redraw": True}, "transition": {"duration": 0}}
        return {"method": "animate", "args": [to, {**options, "mode": "immediate", "fromcurrent": True}]}

    pace = min(FRAME_MS, 20_000 // len(names))
    buttons = [{"label": "Play", **going(None, pace)}, {"label": "Pause", **going([None])}]
    beneath = {"y": 0, "yanchor": "top", "pad": {"t": 55}}
    stops = [{"label": name, **going([name])} for name in names]
    return {
        "height": 600,
        "updatemenus": [
            {"type": "buttons", "direction": "right", "buttons": buttons, "x": 0, "xanchor": "left", **beneath}
        ],
        "sliders": [{"steps": stops, "currentvalue": {"visible": False}, "x": 0.25, "len": 0.75, **beneath}],
    }
