"""The augmented Lagrangian method for the soft margin, which suits many features.

It rounds the hinge's corner off, so that Newton's method applies. A point's multiplier is then

    α = clip(α_old + σ (1 − t y), 0, C)

and the gradient is w − Σ α t φ. Near each minimum, α_old takes the value of α, and σ grows to sharpen the corner.
Only points with 0 < α < C add to the Hessian, so a step solves no system larger than their number.
Most points end with α = 0, so it starts with a working set of a few, and admits those that turn out to matter.
"""

import sys
from typing import Any

import numpy as np

from linclass_core.arrays import Floats
from linclass_core.solvers.conjugate_gradients import conjugate_gradients
from linclass_core.solvers.curvature import lift
from linclass_core.sparse import SparseRows

# The duality gap, as a share of the objective, at which a problem counts as solved.
TOLERANCE = 1e-9
# Beyond this value of σ ‖x‖², rounding spoils Newton's systems.
SHARPEST = 1e13
FEWEST_ADMITTED = 60
# A problem that needs more steps than this is badly scaled, and predictions then keep it from settling.
BOLD_STEPS = 25


class AugmentedLagrangian:
    """One boundary. `phi` has a row for each point, with a constant in the first column, and t is ±1.

    The bias has no penalty. It is only pulled towards its old value, which keeps the Hessian regular.
    A step has two halves, `direction` and `move`, so that several boundaries can share the product between them.
    """

    growth = 3.0  # of σ
    first_points = 100

    def __init__(self, phi: Any, t: Floats, C: float, squared_length: float) -> None:
        self.phi, self.t, self.C = phi, t, C
        self.sigma, self.largest_sigma = min(C / 5, 100 / squared_length), SHARPEST / squared_length
        self.weights, self.shortfalls = np.zeros(phi.shape[1]), np.ones(len(t))  # 1 − t y
        self.old_alpha, self.old_bias = np.zeros(len(t)), 0.0
        self.limits = np.zeros(len(t))  # of α: C in the working set, and 0 outside it
        for side in (np.flatnonzero(t > 0), np.flatnonzero(t < 0)):
            self.limits[side[:: max(1, 2 * len(side) // self.first_points)]] = C
        self.solved, self._predicting, self._steps = False, False, 0
        self._differentiate()

    def move(self, direction: Floats, scores: Floats) -> float:
        """Take w ← w − s d, given d and its scores φd, and return s."""
        changes, promised = self.t * scores, self.gradient @ direction
        self._steps += 1
        search = self._predicted_size if self._predicting else self._line_search
        size = search(direction, changes)
        self.weights = self.weights - size * direction
        self.shortfalls = self.shortfalls + size * changes
        self._differentiate()

        hinge = self.C * np.maximum(self.shortfalls, 0).sum()
        value, error = 0.5 * self.weights[1:] @ self.weights[1:] + hinge, self.gradient @ self.gradient
        drift = abs(self.weights[0] * (self.weights[0] - self.old_bias))
        self.solved = hinge - self.alpha @ self.shortfalls + 0.5 * error + drift <= TOLERANCE * value
        if self.solved:
            return size

        moved = self.alpha - self.old_alpha
        is_near_minimum = error < 10 * (moved @ moved) / self.sigma or 0 <= promised < 1e-13 * value
        admitted, are_more_waiting = self._admit()
        if is_near_minimum and not are_more_waiting:
            self._sharpen()
        elif admitted:
            self._differentiate()
        return size

    def _admit(self) -> tuple[int, bool]:
        """Add the points furthest inside the margin to the working set. Return how many, and whether more wait."""
        waiting = np.flatnonzero((self.limits == 0) & (self.shortfalls > 0))
        most = max(FEWEST_ADMITTED, int(np.count_nonzero(self.alpha)) // 3)
        admitted = waiting[np.argsort(-self.shortfalls[waiting])[:most]]
        self.limits[admitted] = self.C
        return len(admitted), len(waiting) > most

    def _sharpen(self) -> None:
        """Most points of the corner will stay in it, although a larger σ throws them out at first.

        So the next step assumes that they all stay, and goes to the minimum that they would then have.
        """
        self.old_alpha, self.old_bias = self.alpha, self.weights[0]
        self.sigma = min(self.growth * self.sigma, self.largest_sigma)
        if self._steps > BOLD_STEPS:
            self._differentiate()
            return
        self._set_gradient(self.alpha + self.in_corner * self.sigma * self.shortfalls)
        self._predicting = True

    def _differentiate(self) -> None:
        self.unclipped = self.old_alpha + self.sigma * self.shortfalls
        self.alpha = self._clipped(self.unclipped)
        self.in_corner, self._predicting = self.unclipped == self.alpha, False
        self._set_gradient(self.alpha)

    def _clipped(self, alpha: Floats) -> Floats:
        return np.minimum(np.maximum(alpha, 0.0), self.limits)

    def _set_gradient(self, alpha: Floats) -> None:
        self.gradient = self.weights - self._weighted_sum(alpha * self.t)
        self.gradient[0] -= self.old_bias

    def _weighted_sum(self, factors: Floats) -> Floats:
        points = np.flatnonzero(factors)
        if 3 * len(points) > len(factors):  # copying them would cost more than it saves
            return factors @ self.phi
        return factors[points] @ self.phi[points]

    def direction(self) -> Floats:
        """Solve (I + σ AᵀA) d = ∇, where the rows of A are the points in the rounded corner."""
        A = self.phi[self.in_corner]
        if len(A) >= len(self.weights):
            return np.asarray(np.linalg.solve(self._softened(A.T @ A), self.gradient / self.sigma), dtype=float)
        # Woodbury's identity gives the same d from one equation for each of those points.
        return self.gradient - np.linalg.solve(self._softened(A @ A.T), A @ self.gradient) @ A

    def _softened(self, matrix: Floats) -> Floats:
        matrix.flat[:: len(matrix) + 1] += 1 / self.sigma
        return lift(matrix)

    def _predicted_size(self, direction: Floats, changes: Floats) -> float:
        """Return 1, unless the prediction of `_sharpen` is so wrong that it would double the objective."""

        def objective(size: float) -> float:
            slopes = self.weights[1:] - size * direction[1:]
            return 0.5 * slopes @ slopes + self.C * np.maximum(self.shortfalls + size * changes, 0).sum()

        size, most = 1.0, 2 * objective(0.0)
        while objective(size) > most and size > 1e-12:
            size /= 4
        return size

    def _line_search(self, direction: Floats, changes: Floats) -> float:
        """Return a size at which the slope along the step is nearly 0. That slope is piecewise linear, and rises."""
        length, along = direction @ direction, self.weights @ direction - self.old_bias * direction[0]
        enough = 0.1 * abs(self.gradient @ direction)
        size, low, high = 1.0, 0.0, np.inf
        for _ in range(30):
            unclipped = self.unclipped + size * self.sigma * changes
            alpha = self._clipped(unclipped)
            slope = size * length - along + alpha @ changes
            if abs(slope) <= enough:
                break
            if slope > 0:
                high = size
            else:
                low = size
            in_corner = changes[alpha == unclipped]
            size -= slope / (length + self.sigma * in_corner @ in_corner)
            if not low <= size <= high:
                size = (low + high) / 2
        return float(size)


class SparseAugmentedLagrangian(AugmentedLagrangian):
    """For a sparse φ, whose Newton systems are never written out."""

    growth = 2.0  # a sharp corner makes conjugate gradients slow
    first_points = sys.maxsize  # a product with all the points is cheap

    def _weighted_sum(self, factors: Floats) -> Floats:
        return factors @ self.phi

    def direction(self) -> Floats:
        A: SparseRows = self.phi[self.in_corner]
        diagonal = 1 + self.sigma * A.squared().sum(axis=0)
        diagonal += 3 * np.median(diagonal)  # so that rare features are not magnified

        def times(vector: Floats) -> Floats:
            return vector + self.sigma * ((A @ vector) @ A)

        return conjugate_gradients(
            times, lambda residual: residual / diagonal, self.gradient, tolerance=0.1, most_products=200
        )
