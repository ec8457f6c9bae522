"""Standardised features that stay sparse: the weights are shifted and scaled in place of the points."""

import numpy as np

from linclass_core.arrays import Flags, Floats
from linclass_core.numerics.design import Design
from linclass_core.numerics.whitening import EPSILON
from linclass_core.shared.lazy import lazy
from linclass_core.sparse import SparseRows


def mean_and_spread(features: SparseRows, centred: bool) -> tuple[Floats, Floats]:
    """Return the mean and the standard deviation of each row, as `centre` or `about_the_origin` would."""
    n_points, stored = features.shape[1], np.diff(features.indptr)
    ones = np.ones(n_points)
    mean = features @ ones / n_points if centred else np.zeros(len(features))
    squares = features.with_data((features.data - mean.repeat(stored)) ** 2) @ ones
    spread = np.sqrt((squares + (n_points - stored) * mean**2) / n_points)
    spread[spread <= n_points * EPSILON * np.abs(mean)] = 0.0
    return mean, spread


class SparseDesign(Design):
    """A `Design` whose φ is never written out. `inputs` holds (1, x), shape (D+1, N)."""

    negligible = 0.0  # choosing points would cost more than it saves

    def __init__(self, inputs: SparseRows, l2: float, fit_intercept: bool) -> None:
        self.inputs, self.shape = inputs, inputs.shape
        mean, spread = mean_and_spread(inputs, fit_intercept)
        self._set_scale(mean[1:], spread[1:], l2)
        self.cost_of_outer_products = np.inf  # they would not be sparse
        # φ = factor · (1, x) − shift. A constant feature has neither.
        self._factor = np.append(1.0, (spread[1:] > 0) / self.scale)
        self._shift = np.append(0.0, self.mean) * self._factor

    def scores(self, weights: Floats) -> Floats:
        return (weights * self._factor) @ self.inputs - (weights @ self._shift)[..., None]

    def sums(self, factors: Floats) -> Floats:
        sums = self.inputs.dot_rows(factors.astype(float, copy=False))
        return sums * self._factor - sums[..., :1] * self._shift

    def sums_of_squares(self, factors: Floats) -> Floats:
        sums = self.inputs.dot_rows(factors)
        squares = self._squared_inputs.dot_rows(factors) * self._factor**2
        return np.maximum(squares - 2 * sums * self._factor * self._shift + sums[..., :1] * self._shift**2, 0.0)

    def rough(self, points: Flags) -> "SparseDesign":
        assert points.all()
        return self

    @lazy
    def _squared_inputs(self) -> SparseRows:
        return self.inputs.squared()
