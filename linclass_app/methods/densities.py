"""Pictures of what a generative model believes about each class."""

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.fields import window_of
from linclass_app.stage.plots import plot
from linclass_app.stage.shot import Shot

DEVIATIONS = np.linspace(-4, 4, 65)
BELL = np.exp(-(DEVIATIONS**2) / 2) / np.sqrt(2 * np.pi)
GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def _deviations(variances: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.sqrt(np.maximum(variances, 1e-100))


def marginals(shot: Shot, fit: Fit, probe: tuple[float, float]) -> list[Spec]:
    """Each class's Gaussian along each axis, standing on the board's bottom and left edges, with the probe's place."""
    left, _, bottom, top = window_of(shot, "board")
    deviations = _deviations(np.diagonal(fit.estimator.covariances_, axis1=1, axis2=2))
    height = 0.17 * (top - bottom) * deviations.min() / BELL.max()
    hills = [
        marks.hill(mean[axis] + spread[axis] * DEVIATIONS, base + height * BELL / spread[axis], label, base, axis == 1)
        for label, mean, spread in zip(fit.classes, fit.estimator.means_, deviations, strict=True)
        for axis, base in enumerate((bottom, left))
    ]
    return [*hills, marks.segments(probe, [(probe[0], bottom), (left, probe[1])], colour="accent", dashed=True)]


def along_weights(fit: Fit) -> Block:
    """A two-class LDA seen along w: each class's density times its prior. They cross on the boundary."""
    assert fit.line is not None
    model, length = fit.estimator, np.hypot(*fit.line[1:])
    direction = fit.line[1:] / length if length else np.array([1.0, 0.0])
    means, spread = model.means_ @ direction, _deviations(direction @ model.covariances_[0] @ direction)
    drawn = [
        marks.hill(mean + spread * DEVIATIONS, prior * BELL / spread, label)
        for label, mean, prior in zip(fit.classes, means, model.priors_, strict=True)
    ]
    drawn.append(marks.line([fit.line[0], length, 0], width=2))
    room = max(4.5 * spread, 1e-6 * np.abs(means).max(), 1e-6)
    return plot(
        "joint",
        (means.min() - room, means.max() + room, 0, 1.05 * BELL.max() / spread),
        "Each class's density times its prior, along ‹w›. The two curves cross at the boundary.",
        axes=("position along ‹w›", "density × prior"),
        marks=drawn,
    )


def corners(fit: Fit, title: str) -> Block:
    """A Bernoulli model's view: the points heaped on the four pairs of bits, each coloured by its prediction."""
    X, labels = fit.points.training
    threshold = fit.estimator.binarize
    order = labels.argsort(kind="stable")
    bits, labels, drawn = X[order] > threshold, labels[order], []
    for corner in np.array([(0, 0), (1, 0), (0, 1), (1, 1)]):
        winner = int(fit.model.predict([threshold + corner - 0.5])[0])
        square = corner + 0.5 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
        drawn.append(marks.path(square, closed=True, fill=0.15, width=0, colour=winner))
        own = labels[(bits == corner).all(axis=1)]
        # Laid out like a sunflower's seeds, so that none hides another.
        turns = np.arange(len(own))
        radii = 0.34 * np.sqrt((turns + 0.5) / max(len(own), 36))
        seeds = radii[:, None] * np.column_stack([np.cos(GOLDEN_ANGLE * turns), np.sin(GOLDEN_ANGLE * turns)])
        heap = corner + seeds - (0, 0.06)
        drawn += [marks.markers(heap, own), marks.dots(heap[own != winner], 10, hollow=True)]
        drawn.append(marks.label(corner + np.array([0, 0.41]), f"‹b› = ({corner[0]}, {corner[1]})", offset=(0, 0)))
    drawn += [marks.line([-0.5, 1, 0]), marks.line([-0.5, 0, 1])]
    description = "The points, grouped by whether each feature is present. Each group gets one prediction."
    return plot("bits", (-0.5, 1.5, -0.5, 1.5), description, title=title, axes=None, marks=drawn)
