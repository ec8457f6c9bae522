"""The gap between two classes along x₁, and what its width costs the perceptron."""

from collections.abc import Iterable

import numpy as np

from linclass_app.course.kit import shifted, signed_training
from linclass_app.fitting import Fit, NoFit, fit_points
from linclass_app.limits import MAX_COORDINATE
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_core.budget import OutOfTime
from linclass_core.separability import MistakeBound, mistake_bound
from linclass_core.shared.status import Status

Effort = tuple[float, int]  # R/γ, and the updates made


def edges_of(scene: Scene) -> tuple[float, float]:
    """Where the first class ends and the second begins."""
    X, targets = signed_training(scene)
    return float(X[targets < 0, 0].max()), float(X[targets > 0, 0].min())


def gap_of(scene: Scene) -> float:
    left, right = edges_of(scene)
    return round(right - left, 6)


def with_gap(scene: Scene, gap: float) -> Scene:
    sides = np.where(scene.points.labels == scene.points.training_classes[-1], 0.5, -0.5)
    return shifted(scene, np.outer(sides, [gap - gap_of(scene), 0]))


def bound_of(points: Points) -> MistakeBound | NoFit:
    try:
        bound = mistake_bound(*points.training)
    except OutOfTime:
        return NoFit("There was no time to find the margin of so many points.")
    return bound or NoFit("No line separates these points: there is no margin and no bound, and it never stops.")


def efforts(scene: Scene, perceptron: Method, gaps: Iterable[float]) -> list[Effort]:
    """What the perceptron needs for these points at each gap, from the narrowest at which it still finishes."""
    if np.abs(scene.points.X).max() > MAX_COORDINATE / 4:  # there is no room to shift them
        return []
    found = []
    for gap in sorted(gaps, reverse=True):
        points = with_gap(scene, gap).points
        fit = fit_points(points, perceptron)
        # A run that does not finish is the slowest kind, and narrower gaps are only harder.
        if not isinstance(fit, Fit) or perceptron.entry.status(fit.estimator) is not Status.CONVERGED:
            break
        if isinstance(bound := bound_of(points), MistakeBound):
            found.append((bound.radius / bound.margin, fit.estimator.n_iter_))
    return found[::-1]
