"""A slice of weight space for two classes: the loss over two of the weights, and the path that training took."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.features import SUBSCRIPTS, term_names
from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.methods.shared.origin import has_bias
from linclass_app.methods.shared.stepping import first_weight
from linclass_app.notation import weight_name
from linclass_app.panels.replay import spaced_rows
from linclass_app.scene.method import Method
from linclass_app.scene.model import Box, Points, Scene
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.fields import grid_over, levels_field
from linclass_app.stage.markup import figure
from linclass_app.stage.plots import plot
from linclass_app.stage.shot import Shot
from linclass_core.shared.status import Status
from linclass_core.shared.trace import Objective

# How many scores may be worked out for the contours: during a gesture, and after it.
QUICK_SCORES = 70_000
FINE_SCORES = 6_000_000
FEWEST_NODES, QUICK_NODES, FINE_NODES = 9, 31, 61
# The shares of the slice that lie inside each contour.
SHARES = np.linspace(0.06, 0.94, 9) ** 2
# A run that diverges is framed on its first few steps, or nothing else would show.
STEPS_BEFORE_DIVERGING = 4
# Of a path: during a gesture, and after it.
QUICK_CORNERS, FINE_CORNERS = 150, 1000


def plotted_weights(method: Method, points: Points) -> list[int]:
    """The indices of the weights on the axes: w₁ and w₂, or w₀ and w₁ if those are all. A lone weight has none."""
    return [1, 2] if len(term_names(method, points)) > 1 else [0, 1] if has_bias(method) else []


def weight_space(shot: Shot, fit: Fit, from_zero: Fit, *, others: Mapping[int, Fit], click: str | None) -> Block:
    """Plot the path of `fit`, and those of `others` in their series' colours.

    The slice and its frame come from `from_zero`, so that they hold still while the start is dragged about.
    """
    plotted = plotted_weights(fit.method, fit.points)
    start = _places(fit)[0]
    box = _frame(from_zero, start, square=shot.scene.equal_axes and fit.is_flat)
    field = shot.refined(("contours", from_zero, box), lambda fine: contours(from_zero, box, fine))
    drawn = [] if others else [_faint_path(_path(shot, fit), box)]
    for series, other in others.items():
        drawn.append(marks.path(_path(shot, other), colour=f"series{series}", width=2, dashed=series % 2 == 1))
    drawn.append(marks.dots(start, 5, hollow=True, colour="ink", meaning="the start"))
    place = f"({', '.join(map(figure, _places(fit)[-1]))})"
    description = f"Contours of the loss, darker where it is lower. The path ends at {place}."
    across, up = (_axis_name(shot.scene, fit, j) for j in plotted)
    title = _title(from_zero, plotted)
    picture = plot("weights", box, description, title=title, axes=(across, up), field=field, marks=drawn, click=click)
    return picture | {"follows": "weights"}


def _axis_name(scene: Scene, fit: Fit, j: int) -> str:
    """A board of many features has no axes that say which feature is x₁."""
    symbol = weight_name(j)
    if not scene.points.has_many_features or isinstance(fit.basis, core.GaussianBasis):
        return symbol
    name = scene.feature_names[j - 1]
    return symbol if name == f"x{j}".translate(SUBSCRIPTS) else f"{symbol}: {name}"


def _title(fit: Fit, plotted: list[int]) -> str:
    anchor = slice_weights(fit)
    held = [j for j in range(first_weight(fit), len(anchor)) if j not in plotted]
    if len(held) > 1:
        return f"Loss, other weights {'as fitted' if anchor[held].any() else 'at 0'}"
    return f"Loss on the slice {weight_name(held[0])} = {figure(anchor[held[0]])}" if held else "Loss"


def _places(fit: Fit) -> NDArray[np.float64]:
    """Where each row of the trace is in the plot."""
    return fit.estimator.trace_.weights[:, 0, plotted_weights(fit.method, fit.points)]


def slice_weights(fit: Fit) -> NDArray[np.float64]:
    """The weights that the slice passes through: the last, or the first if the run diverged."""
    return fit.estimator.trace_.weights[0 if fit.estimator.status_ is Status.DIVERGED else -1, 0]


def contours(fit: Fit, box: Box, fine: bool = True) -> Spec:
    most_scores, most_nodes = (FINE_SCORES, FINE_NODES) if fine else (QUICK_SCORES, QUICK_NODES)
    objective, anchor = _on_slice(Entry.of(fit.method).landscape(fit), slice_weights(fit))
    side = int(np.clip(np.sqrt(most_scores / len(objective.codes)), FEWEST_NODES, most_nodes))
    # A little beyond the frame, so that the grid's own edge is out of sight.
    wider = _widened(np.reshape(box, (2, 2)).T, 0.02)
    weights = np.tile(anchor, (side * side, 1, 1))
    weights[:, 0, plotted_weights(fit.method, fit.points)] = grid_over(wider, side, side).reshape(-1, 2)
    with np.errstate(over="ignore", invalid="ignore"):
        losses = np.minimum(np.nan_to_num(objective.losses(weights), nan=np.inf), 1e300).reshape(side, side)
    # Scaled to suit the single precision in which a field is sent.
    losses = (losses - max(0.0, losses.min())) / (np.ptp(losses) or 1.0)
    return levels_field(wider, losses, np.unique(np.quantile(np.maximum(losses, 0), SHARES)))


def _on_slice(objective: Objective, anchor: NDArray[np.float64]) -> tuple[Objective, NDArray[np.float64]]:
    """Merge the terms that are held fixed into one, so that a node costs the same for any number of features.

    Their penalty is left out, which lowers every loss alike.
    """
    if len(anchor) <= 3:
        return objective, anchor
    held = np.r_[anchor[0], 0.0, 0.0, anchor[3:]] @ objective.phi
    return replace(objective, phi=np.vstack([held, objective.phi[1:3]])), np.r_[1.0, anchor[1:3]]


def _path(shot: Shot, fit: Fit) -> NDArray[np.float64]:
    trace = fit.estimator.trace_
    rows = shot.refined(("path", fit), lambda fine: spaced_rows(trace, FINE_CORNERS if fine else QUICK_CORNERS))
    return _places(fit)[rows]


def _faint_path(path: NDArray[np.float64], box: Box) -> Spec:
    """The further a path winds about, the more often it crosses itself, and the fainter it is drawn."""
    frames_long = np.abs(np.diff(path, axis=0) / [box[1] - box[0], box[3] - box[2]]).sum()
    return marks.path(
        path, colour="ink", width=1, meaning="the path", opacity=max(0.1, 0.5 / (1 + float(frames_long) / 10))
    )


def _frame(fit: Fit, start: NDArray[np.float64], square: bool) -> Box:
    diverged = fit.estimator.status_ is Status.DIVERGED
    places = _places(fit)[: STEPS_BEFORE_DIVERGING if diverged else None]
    low, high = places.min(axis=0), places.max(axis=0)
    spans = high - low
    spans = np.maximum(spans, spans.max() * (1.0 if square else 1e-6)) if spans.any() else np.ones(2)
    corners = (low + high) / 2 + np.outer([-0.9, 0.9], spans)
    if ((corners[0] <= start) & (start <= corners[1])).all():
        return _widened(corners, 0)
    return _widened(np.vstack([corners, start]), 0.1)


def _widened(places: NDArray[np.float64], share: float) -> Box:
    room = share * np.ptp(places, axis=0)
    (left, bottom), (right, top) = (places.min(axis=0) - room).tolist(), (places.max(axis=0) + room).tolist()
    return left, right, bottom, top
