"""Coordinates that only move the origin, and so leave the length of the weights as it is."""

import numpy as np

from linclass_core.arrays import Floats
from linclass_core.numerics.whitening import about_the_origin, centre
from linclass_core.sparse import Points, SparseRows


class Centred:
    """φ = (length, x − mean), with a row for each point and without constant features. Sparse points keep their x.

    With a constant as long as a typical point, the bias moves as easily as the weights do.
    """

    phi: Points

    def __init__(self, X: Points, fit_intercept: bool) -> None:
        if isinstance(X, SparseRows):
            self.mean, self._varies = np.zeros(X.shape[1]), np.ones(X.shape[1], dtype=bool)
            self.length = float(np.sqrt(X.data @ X.data / len(X))) or 1.0
            self.phi = X.with_first_column(self.length * fit_intercept)
            return
        self.mean, centred, spread = centre(X) if fit_intercept else about_the_origin(X)
        self._varies, self.length = spread > 0, float(np.linalg.norm(spread)) or 1.0
        phi = np.empty((len(X), np.count_nonzero(self._varies) + 1))
        phi[:, 0], phi[:, 1:] = self.length * fit_intercept, centred[self._varies].T
        self.phi = phi

    def to_input(self, weights: Floats) -> Floats:
        """Turn weights on φ into (..., D+1) weights on (1, x) that give the same scores."""
        slopes = self._for_every_feature(weights)
        return np.concatenate([self.length * weights[..., :1] - slopes @ self.mean[:, None], slopes], axis=-1)

    def gradient_to_input(self, gradients: Floats) -> Floats:
        """Turn derivatives by the weights on φ into (..., D+1) derivatives by those on (1, x)."""
        bias = gradients[..., :1] / self.length
        return np.concatenate([bias, self._for_every_feature(gradients) + bias * self.mean], axis=-1)

    def _for_every_feature(self, values: Floats) -> Floats:
        every = np.zeros((*values.shape[:-1], len(self.mean)))
        every[..., self._varies] = values[..., 1:]
        return every
