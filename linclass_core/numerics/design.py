"""The features as the solvers of large problems see them: through products with weights, and sums over points."""

import copy

import numpy as np
from numpy.typing import NDArray

from linclass_core.arrays import Flags, Floats
from linclass_core.budget import should_stop
from linclass_core.numerics.whitening import about_the_origin, centre
from linclass_core.shared.lazy import lazy


class Design:
    """φ = (1, z), shape (D+1, N), with z = (x − mean) / scale. A constant feature has z = 0.

    Unlike whitening, this factorises nothing and mixes no features, so a weight of 0 is 0 in the input's units too.
    Without `fit_intercept` the mean is taken as 0, and so is the constant of φ.
    """

    # Products with the Hessian leave out the points whose curvature is below this share of the mean.
    negligible = 1e-2

    def __init__(self, X: Floats, l2: float, fit_intercept: bool) -> None:
        self.shape = X.shape[1] + 1, len(X)
        self.phi = np.empty(self.shape)
        mean, centred, spread = centre(X, out=self.phi[1:]) if fit_intercept else about_the_origin(X)
        self._set_scale(mean, spread, l2)
        self.phi[0] = fit_intercept
        np.divide(centred, self.scale[:, None], out=self.phi[1:])
        # In products with the Hessian, and with the matrix's inverse included.
        self.cost_of_outer_products = self.shape[0] / 4 * (1 + 3 * self.shape[0] / len(X))

    def _set_scale(self, mean: Floats, spread: Floats, l2: float) -> None:
        self.mean, self.scale = mean, np.sqrt(spread * spread + l2 / self.shape[1])
        self.scale[self.scale == 0] = 1.0
        # What turns each weight on φ into one on x, for a penalty. The bias is free.
        self.units = np.append(0.0, 1 / self.scale)

    def scores(self, weights: Floats) -> Floats:
        """Return wᵀφ for each point: (C, D+1) -> (C, N)."""
        return weights.astype(self.phi.dtype, copy=False) @ self.phi

    def sums(self, factors: Floats) -> Floats:
        """Return Σ factor · φ over the points: (C, N) -> (C, D+1)."""
        return (self.phi @ factors.T).T

    def sums_of_squares(self, factors: Floats) -> Floats:
        """Return Σ factor · φ² over the points, roughly: (C, N) -> (C, D+1)."""
        return np.maximum(factors, 1e-20).astype(np.float32) @ self._squares.T

    def rough(self, points: Flags) -> "Design":
        """Return some of the points in single precision, whose products take half the time."""
        rough = copy.copy(self)
        rough.phi = self._single if points.all() else self._single.T[points].T
        return rough

    def outer_products(self, factors: Floats, points: Flags) -> Floats:
        """Return Σ factor · φφᵀ over some of the points, for factors (N,) that are not negative."""
        should_stop()
        scaled = self.phi.compress(points, axis=1)
        scaled *= np.sqrt(factors[points])
        return scaled @ scaled.T

    def to_input(self, weights: Floats) -> Floats:
        """Turn (..., D+1) weights on (1, z) into weights on (1, x) that give the same scores."""
        slopes = weights[..., 1:] / self.scale
        return np.concatenate([weights[..., :1] - slopes @ self.mean[:, None], slopes], axis=-1)

    def from_input(self, weights: Floats) -> Floats:
        """Undo `to_input`."""
        slopes = weights[..., 1:]
        return np.concatenate([weights[..., :1] + slopes @ self.mean[:, None], slopes * self.scale], axis=-1)

    @lazy
    def _squares(self) -> NDArray[np.floating]:
        return self._single * self._single

    @lazy
    def _single(self) -> NDArray[np.float32]:
        """Stored point by point, so that choosing points is quick."""
        return self.phi.astype(np.float32, order="F")
