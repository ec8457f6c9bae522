"""The Gaussian basis: bumps that each respond near one place."""

from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats, Matrix
from linclass_core.bases.with_basis import Basis
from linclass_core.numerics.whitening import centre
from linclass_core.shared.validation import check_amount, check_numbers, check_whole


def gaussian_basis(X: Matrix, centres: Matrix, width: float = 1.0) -> Matrix:
    """Return φ, shape (N, M + 1): the constant 1, then the bumps φ_j = exp(−‖x − c_j‖² / 2s²), where s is the width.

    X: (N, D), a row for each point. centres: (M, D), a row for each bump.
    """
    phi = np.ones((len(X), len(centres) + 1))
    for j, c_j in enumerate(centres, start=1):
        squared_distances = ((X - c_j) ** 2).sum(axis=1)
        phi[:, j] = np.exp(-squared_distances / (2 * width**2))
    return phi


class GaussianBasis(Basis):
    """Bumps φ_j = exp(−½ Σ_d ((x_d − c_jd) / s_d)²), with c in `centres_` (M, D) and s in `widths_` (D,).

    With no `centres`, `count` bumps lie on a grid over the mean ± 2 standard deviations, and `width` is a multiple of
    their spacing. With `centres`, `count` is ignored and `width` is in the units of x.
    """

    def __init__(self, count: int = 9, width: float = 1.0, centres: ArrayLike | None = None) -> None:
        self.count = count
        self.width = width
        self.centres = centres

    def _fit(self, X: Floats) -> None:
        width, n_features = check_amount("width", self.width), X.shape[1]
        if self.centres is None:
            count = check_whole("count", self.count, 1)
            mean, _, spread = centre(X)
            span = 4 * np.where(spread > 0, spread, spread.max() or 1.0)
            self.centres_ = mean + span * _grid(count, n_features)
            self.widths_ = width * span / _side(count, n_features)
            return
        centres = check_numbers(self.centres, "centres")
        if centres.shape[1:] != (n_features,) or len(centres) == 0:
            raise ValueError(f"centres must have shape (M, {n_features}), a row for each bump, not {centres.shape}.")
        self.centres_, self.widths_ = centres.copy(), np.full(n_features, width)

    def _expand(self, X: Floats) -> Floats:
        exponent = np.zeros((len(self.centres_), len(X)))
        for values, centres, width in zip(X.T, self.centres_.T, self.widths_, strict=True):
            gaps = np.ascontiguousarray(values) - centres[:, None]
            gaps /= np.sqrt(2) * width
            exponent -= np.square(gaps, out=gaps)
        # Below e⁻³⁰⁰ a bump is nothing, and arithmetic on numbers near underflow is very slow.
        return np.exp(np.maximum(exponent, -300.0, out=exponent), out=exponent)


def _side(count: int, n_features: int) -> int:
    return ceil(count ** (1 / n_features) - 1e-9)


def _grid(count: int, n_features: int) -> Floats:
    """Spread `count` places evenly over the cube from −½ to ½: slices along the first axis, each cut likewise."""
    if count == 1 or n_features == 0:
        return np.zeros((count, n_features))
    side = _side(count, n_features)
    sizes = np.diff(np.round(np.linspace(0, count, side + 1)).astype(int))
    firsts = np.repeat((np.arange(side) + 0.5) / side - 0.5, sizes)
    return np.column_stack([firsts, np.vstack([_grid(size, n_features - 1) for size in sizes])])
