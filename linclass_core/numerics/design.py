"""The features as the solvers of large problems see them: through products with weights, and sums over points."""

import numpy as np

from linclass_core.arrays import Floats
from linclass_core.numerics.whitening import about_the_origin, centre
from linclass_core.shared.lazy import lazy


class Design:
    """φ = (1, z), shape (D+1, N), with z = (x − mean) / scale. A constant feature has z = 0.

    Unlike whitening, this factorises nothing and mixes no features, so a weight of 0 is 0 in the input's units too.
    Without `fit_intercept` the mean is taken as 0, and so is the constant of φ.
    """

    def __init__(self, X: Floats, l2: float, fit_intercept: bool) -> None:
        self.mean, centred, spread = centre(X) if fit_intercept else about_the_origin(X)
        self.scale = np.sqrt(spread * spread + l2 / len(X))
        self.scale[self.scale == 0] = 1.0
        self.phi = np.empty((X.shape[1] + 1, len(X)))
        self.phi[0] = fit_intercept
        np.divide(centred, self.scale[:, None], out=self.phi[1:])
        # What turns each weight on φ into one on x, for a penalty. The bias is free.
        self.units = np.append(0.0, 1 / self.scale)

    def scores(self, weights: Floats) -> Floats:
        """Return wᵀφ for each point: (C, D+1) -> (C, N)."""
        return weights @ self.phi

    def sums(self, factors: Floats) -> Floats:
        """Return Σ factor · φ over the points: (C, N) -> (C, D+1)."""
        return factors @ self.phi.T

    def sums_of_squares(self, factors: Floats) -> Floats:
        """Return Σ factor · φ² over the points: (C, N) -> (C, D+1)."""
        return factors @ self._squares.T

    def to_input(self, weights: Floats) -> Floats:
        """Turn (..., D+1) weights on (1, z) into weights on (1, x) that give the same scores."""
        slopes = weights[..., 1:] / self.scale
        return np.concatenate([weights[..., :1] - slopes @ self.mean[:, None], slopes], axis=-1)

    def from_input(self, weights: Floats) -> Floats:
        """Undo `to_input`."""
        slopes = weights[..., 1:]
        return np.concatenate([weights[..., :1] + slopes @ self.mean[:, None], slopes * self.scale], axis=-1)

    @lazy
    def _squares(self) -> Floats:
        return self.phi * self.phi
