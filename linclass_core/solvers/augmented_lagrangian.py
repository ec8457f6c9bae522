"""The augmented Lagrangian method for the soft margin, which suits many features.

It rounds the hinge's corner off, so that Newton's method applies. A point's multiplier is then

    α = clip(α_old + σ (1 − t y), 0, C)

and the gradient is w − Σ α t φ. Near each minimum, α_old takes the value of α, and σ grows to sharpen the corner.
Only points with 0 < α < C add to the Hessian, so a step solves no system larger than their number.
"""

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


class AugmentedLagrangian:
    """One boundary. `phi` has a row for each point, with a constant in the first column, and t is ±1.

    The bias has no penalty. It is only pulled towards its old value, which keeps the Hessian regular.
    """

    growth = 3.0  # of σ

    def __init__(self, phi: Any, t: Floats, C: float, squared_length: float) -> None:
        self.phi, self.t, self.C = phi, t, C
        self.sigma, self.largest_sigma = min(C / 2, 100 / squared_length), SHARPEST / squared_length
        self.weights, self.shortfalls = np.zeros(phi.shape[1]), np.ones(len(t))  # 1 − t y
        self.old_alpha, self.old_bias = np.zeros(len(t)), 0.0
        self.solved = False
        self._differentiate()

    def step(self) -> tuple[float, Floats]:
        """Take w ← w − s d, where H d = ∇, and return s and ∇."""
        gradient = self.gradient
        direction = self._newton_direction()
        changes = self.t * (self.phi @ direction)
        size = self._line_search(direction, changes)
        self.weights = self.weights - size * direction
        self.shortfalls = self.shortfalls + size * changes
        self._differentiate()

        hinge = self.C * np.maximum(self.shortfalls, 0).sum()
        value, error = 0.5 * self.weights[1:] @ self.weights[1:] + hinge, self.gradient @ self.gradient
        drift = abs(self.weights[0] * (self.weights[0] - self.old_bias))
        self.solved = hinge - self.alpha @ self.shortfalls + 0.5 * error + drift <= TOLERANCE * value

        moved = self.alpha - self.old_alpha
        is_near_minimum = error < 10 * (moved @ moved) / self.sigma or gradient @ direction < 1e-13 * value
        if is_near_minimum and not self.solved:
            self.old_alpha, self.old_bias = self.alpha, self.weights[0]
            self.sigma = min(self.growth * self.sigma, self.largest_sigma)
            self._differentiate()
        return size, gradient

    def _differentiate(self) -> None:
        self.unclipped = self.old_alpha + self.sigma * self.shortfalls
        self.alpha = self.unclipped.clip(0, self.C)
        self.gradient = self.weights - (self.alpha * self.t) @ self.phi
        self.gradient[0] -= self.old_bias

    def _newton_direction(self) -> Floats:
        """Solve (I + σ AᵀA) d = ∇, where the rows of A are the points in the rounded corner."""
        A = self.phi[self.unclipped == self.alpha]
        if len(A) >= len(self.weights):
            return np.asarray(np.linalg.solve(self._softened(A.T @ A), self.gradient / self.sigma), dtype=float)
        # Woodbury's identity gives the same d from one equation for each of those points.
        return self.gradient - np.linalg.solve(self._softened(A @ A.T), A @ self.gradient) @ A

    def _softened(self, matrix: Floats) -> Floats:
        matrix.flat[:: len(matrix) + 1] += 1 / self.sigma
        return lift(matrix)

    def _line_search(self, direction: Floats, changes: Floats) -> float:
        """Return a size at which the slope along the step is nearly 0. That slope is piecewise linear, and rises."""
        length, along = direction @ direction, self.weights @ direction - self.old_bias * direction[0]
        enough = 0.1 * abs(self.gradient @ direction)
        size, low, high = 1.0, 0.0, np.inf
        for _ in range(30):
            unclipped = self.unclipped + size * self.sigma * changes
            alpha = unclipped.clip(0, self.C)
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

    growth = 1.5  # a sharp corner makes conjugate gradients slow

    def _newton_direction(self) -> Floats:
        A: SparseRows = self.phi[self.unclipped == self.alpha]
        diagonal = 1 + self.sigma * A.squared().sum(axis=0)
        diagonal += 3 * np.median(diagonal)  # so that rare features are not magnified

        def times(vector: Floats) -> Floats:
            return vector + self.sigma * ((A @ vector) @ A)

        return conjugate_gradients(
            times, lambda residual: residual / diagonal, self.gradient, tolerance=0.1, most_products=200
        )
