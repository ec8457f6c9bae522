"""Plotly figures of a fit and of its steps, in the app's colours."""

from contextlib import suppress
from html import escape
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from numpy.typing import NDArray

from linclass_app.data.sources import recipe
from linclass_app.notebook import models, points
from linclass_app.notebook.tracing import traced
from linclass_app.opening import new_scene
from linclass_app.scene.model import Scene
from linclass_app.stage import palette
from linclass_app.stage.fields import grid_over
from linclass_app.stage.markup import percent
from linclass_core.adopted import as_given, as_ours, is_scikit_learns
from linclass_core.arrays import winners, with_constant
from linclass_core.estimator import Classifier, LinearClassifier, clone
from linclass_core.trace import PerceptronTrace, Trace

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


def plot(model: Any, X: Any, y: Any = None) -> go.Figure:
    """The regions of any classifier, with its mistakes ringed. If it has not been fitted, a copy is."""
    X, y = points.split(X, y)
    scene, labels = _scene_of(X, y)
    fitted = _fitted(models.checked(model), X, y, labels)

    def predict(places: NDArray[np.float64]) -> NDArray[Any]:
        places, columns = places[:, : scene.points.width], getattr(fitted, "feature_names_in_", None)
        return np.ravel(fitted.predict(places if columns is None else pd.DataFrame(places, columns=columns)))

    if isinstance(fitted, LinearClassifier) and len(fitted.classes_) == 2:
        nodes = grid_over(scene.view, FLAT, FLAT)
        margins = _margins(fitted.decision_function(nodes.reshape(-1, 2)[:, : scene.points.width])[None])
    else:
        nodes = grid_over(scene.view, PREDICTED, PREDICTED)
        margins = np.where(predict(nodes.reshape(-1, 2)) == labels[:, None], 1, -1)
    wrong = predict(scene.points.X) != labels[scene.points.labels]
    title = f"{type(as_given(fitted)).__name__}: {percent(1 - wrong.mean())} right"
    return _figure(scene, [*_regions(nodes, margins), _rings(scene, wrong, WRONG, "misclassified")], title)


def animate(model: Any, X: Any, y: Any = None) -> go.Figure:
    """Fit a copy of one of our iterative models, and return its start and then a frame for each step."""
    X, y = points.split(X, y)
    scene, _ = _scene_of(X, y)
    fitted, trace = traced(model, _table(X), y)
    basis, width = getattr(fitted, "basis_", None), scene.points.width
    is_flat = basis is None and trace.weights.shape[1] == 1
    nodes = grid_over(scene.view, *[FLAT if is_flat else CURVED] * 2)
    inputs = nodes.reshape(-1, 2)[:, :width]
    phi = with_constant(inputs if basis is None else basis.transform(inputs))
    count = len(trace.steps) if is_flat else min(len(trace.steps), MOST_CURVED_FRAMES)
    rows = np.linspace(0, len(trace.steps) - 1, count).round().astype(int)
    frames = [_frame(scene, trace, row, nodes, phi) for row in rows]
    figure = _figure(scene, frames[0]["data"], frames[0]["layout"]["title"]["text"])
    figure.frames = frames
    return figure.update_layout(_player([frame["name"] for frame in frames]))


def _fitted(model: Any, X: Any, y: Any, labels: NDArray[Any]) -> Any:
    if isinstance(model, Classifier) or is_scikit_learns(model):  # a pipeline may choose its columns by name
        return model if hasattr(model, "classes_") else clone(model).fit(_table(X), y)
    # A student's class has no sign of being fitted, except that it then tells these labels apart.
    with suppress(Exception):
        if len(set(np.ravel(model.predict(points.features(X))).tolist()) & set(labels.tolist())) > 1:
            return model
    return as_ours(model).fit(points.features(X), y)


def _table(X: Any) -> Any:
    return X if np.ndim(X) == 2 else points.features(X)


def _scene_of(X: Any, y: Any) -> tuple[Scene, NDArray[Any]]:
    if y is None:
        raise ValueError("Give the labels y too.")
    labelled = points.Labelled.of(y)
    scene = points.with_points(new_scene(recipe("empty")), points.features(X), labelled, points.axes_of(X))
    return scene, np.array(list(labelled.by_name.values()))


def _margins(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """From scores (C, N), by how much each class leads all the others. With no weights yet, none does."""
    scores = np.vstack([0 * scores, scores]) if len(scores) == 1 else scores
    leads = np.array([scores[k] - np.delete(scores, k, axis=0).max(axis=0) for k in range(len(scores))])
    return leads if leads.any() else leads - 1


def _regions(nodes: NDArray[np.float64], margins: NDArray[Any]) -> list[dict[str, Any]]:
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

    return [region(margin, colour) for margin, colour in zip(margins, palette.LIGHT, strict=False)]


def _rings(scene: Scene, which: Any, colour: str, name: str, size: int = 16) -> dict[str, Any]:
    x, y = scene.points.places[which].T
    marker = {"symbol": "circle-open", "size": size, "color": colour, "line": {"width": 2}}
    return {"type": "scatter", "x": x, "y": y, "mode": "markers", "marker": marker, "name": name, "hoverinfo": "skip"}


def _frame(
    scene: Scene, trace: Trace, row: int, nodes: NDArray[np.float64], phi: NDArray[np.float64]
) -> dict[str, Any]:
    weights, objective, step = trace.weights[row], trace.objective, int(trace.steps[row])
    wrong = winners(weights @ objective.phi, objective.cut) != objective.codes
    data = [*_regions(nodes, _margins(weights @ phi)), _rings(scene, wrong, WRONG, "misclassified")]
    if isinstance(trace, PerceptronTrace):
        data.append(_rings(scene, trace.points[row : row + bool(row)], ACCENT, "just corrected", 24))
    title = f"Step {step:,} of {trace.steps[-1]:,}: {wrong.sum():,} misclassified"
    return {"name": str(step), "data": data, "layout": {"title": {"text": title}}}


def _figure(scene: Scene, changing: list[dict[str, Any]], title: str) -> go.Figure:
    """What changes comes first, so that a frame need not repeat the points."""
    figure = go.Figure(changing)
    for label, name in enumerate(scene.class_names):
        rows = np.flatnonzero(scene.points.labels == label)
        x, y = scene.points.places[rows].T
        marker = {"color": palette.LIGHT[label], "symbol": SYMBOLS[label], "size": 9}
        figure.add_scatter(x=x, y=y, mode="markers", marker=marker, name=escape(name), text=[f"row {n}" for n in rows])
    across, up = (
        {"title": escape(name), "range": edges, "constrain": "domain", "zeroline": False}
        for name, edges in zip(scene.axis_names, (scene.view[:2], scene.view[2:]), strict=True)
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
