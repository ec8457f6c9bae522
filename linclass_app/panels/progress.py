"""Loss, mistakes and accuracy over the steps of a fit."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.panels.replay import spaced_rows
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block
from linclass_app.stage.markup import figure
from linclass_app.stage.plots import plot
from linclass_app.stage.shot import Shot
from linclass_core.sparse import design_matrix

# How many scores may be worked out for the curves: during a gesture, and after it.
QUICK_SCORES = 30_000
FINE_SCORES = 8_000_000
FEWEST_ROWS = 12
# With this many more features, a score costs as much again.
FEATURES_PER_SCORE = 32
# However few the points, a gesture is sent no more steps of a curve than this.
MOST_QUICK_ROWS = 100
# A loss that spans more than this ratio is drawn by its logarithm.
WIDEST_LINEAR_RANGE = 1e3


class Progress(NamedTuple):
    steps: NDArray[np.intp]
    losses: NDArray[np.float64]
    mistakes: NDArray[np.intp]
    accuracies: list[NDArray[np.float64]]  # in per cent: training, then held out if there is any


def measure(fit: Fit, fine: bool = True) -> Progress:
    """Measure every step of a fit, or an even sample of them if that would take too many scores."""
    trace, points = fit.estimator.trace_, fit.points
    objective = trace.objective
    most_scores = FINE_SCORES if fine else QUICK_SCORES
    affordable = max(FEWEST_ROWS, most_scores // (len(points) * len(objective.targets)))
    features = len(objective.phi.data) // len(objective.codes) if objective.is_sparse else len(objective.phi)
    affordable //= 1 + features // FEATURES_PER_SCORE
    rows = spaced_rows(trace, affordable if fine else min(affordable, MOST_QUICK_ROWS))
    weights = trace.weights[rows]
    with np.errstate(over="ignore", invalid="ignore"):
        losses = np.minimum(np.nan_to_num(objective.losses(weights), nan=np.inf), 1e300)
    mistakes = objective.mistakes(weights)
    accuracies = [100 * (1 - mistakes / len(objective.codes))]
    if points.held_out.any():
        matches = points.labels[points.held_out] == np.array(fit.classes)[:, None]
        held_out = replace(
            objective,
            phi=design_matrix(fit.features(points.X[points.held_out])),
            codes=np.where(matches.any(axis=0), matches.argmax(axis=0), -1),
            targets=np.zeros((len(objective.targets), matches.shape[1])),
        )
        accuracies.append(100 * (1 - held_out.mistakes(weights) / matches.shape[1]))
    return Progress(trace.steps[rows], losses, mistakes, accuracies)


def curves(shot: Shot, fit: Fit) -> list[Block]:
    steps, losses, mistakes, exact = shot.refined(("progress", fit), lambda fine: measure(fit, fine))
    accuracies = [line.round(2) for line in exact]
    if 0 < losses.min() < losses.max() / WIDEST_LINEAR_RANGE:
        loss = _curve("loss", "log₁₀ loss", steps, [np.log10(losses)], float(np.log10(losses.min())))
    else:
        loss = _curve("loss", "Loss", steps, [losses], 0)
    accuracy = _curve("accuracy", "Accuracy", steps, accuracies, min(90, *(line.min() for line in accuracies)), 100)
    return [
        _curve("mistakes", "Mistakes", steps, [mistakes], 0),
        loss,
        accuracy | {"axes": (Entry.of(fit.method).step_name, ""), "grow": 1.25},
    ]


def _curve(
    name: str, title: str, steps: NDArray[np.intp], lines: list[NDArray[Any]], low: float, high: float = 0
) -> Block:
    last, high = max(4, int(steps[-1])), high or float(np.max(lines))
    room = 0.08 * (high - low) or 1.0
    width = 2.0 if len(steps) < 100 else 1.0
    paths = [
        marks.path(np.column_stack([steps, line]), colour=colour, width=width, meaning=meaning)
        for line, colour, meaning in zip(lines, ("accent", "series2"), ("training set", "test set"), strict=False)
    ]
    first, final = figure(lines[0][0], 4), figure(lines[0][-1], 4)
    description = f"{title} by step, on the training points: {first} at first and {final} at last."
    frame = -0.02 * last, 1.03 * last, low - room, high + room
    return plot(name, frame, description, title=title, marks=paths[::-1]) | {"follows": name}
