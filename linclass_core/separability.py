"""Whether linear scores can put every point in its own class, decided by a finite method rather than by training.

Each point must outscore each rival class, which is one inequality aᵢᵀw > 0 in the weights. They can all hold unless
the origin lies in the convex hull of the aᵢ, and the hull's distance from the origin is the largest margin.
A gap no wider than the rounding of the coordinates counts as no gap.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats, Indices, one_hot, with_constant
from linclass_core.numerics.cone import ROUNDING, cone_residuals
from linclass_core.numerics.whitening import EPSILON, Whitening
from linclass_core.shared.validation import check_flag, check_labels, check_points, encode_labels
from linclass_core.sparse import Points, SparseRows, as_dense

# These tests need every value written out. A sparse matrix of up to this many cells is copied for them.
MOST_SPARSE_CELLS = 100_000


class MistakeBound(NamedTuple):
    radius: float  # R
    margin: float  # γ
    bound: float  # (R/γ)²


class _Inequalities:
    """The vectors aᵢ, divided by the longest one's length, `radius`.

    For two classes aᵢ = tφ. For more, aᵢ holds +φ in its own class's block and −φ in a rival's (Kesler's construction).
    """

    def __init__(self, phi: Floats, codes: Indices) -> None:
        self.codes, self.n_classes = codes, int(codes.max()) + 1
        self.binary = self.n_classes == 2
        self.radius = float(np.sqrt((phi**2).sum(axis=0).max() * (1 if self.binary else 2))) or 1.0
        self.phi = phi * ((2.0 * codes - 1 if self.binary else 1.0) / self.radius)
        self.size = len(phi) * (1 if self.binary else self.n_classes)
        if not self.binary:
            places = np.arange(len(codes))
            self.rivals = (codes + np.arange(1, self.n_classes)[:, None]) % self.n_classes
            self._own_places, self._rival_places = codes * len(codes) + places, self.rivals * len(codes) + places

    def margins(self, weights: Floats) -> Floats:
        if self.binary:
            return weights @ self.phi
        scores = weights.reshape(self.n_classes, -1) @ self.phi
        return (scores.take(self._own_places) - scores.take(self._rival_places)).ravel()

    def vector(self, index: int) -> Floats:
        if self.binary:
            return self.phi[:, index]
        point = index % len(self.codes)
        blocks = np.zeros((self.n_classes, len(self.phi)))
        blocks[self.codes[point]], blocks[self.rivals.flat[index]] = self.phi[:, point], -self.phi[:, point]
        return blocks.ravel()

    def total(self) -> Floats:
        if self.binary:
            return self.phi.sum(axis=1)
        return ((self.n_classes * one_hot(self.codes, self.n_classes) - 1) @ self.phi.T).ravel()

    def widest_margin(self, enough: float = np.inf) -> tuple[float, Floats]:
        """Return the largest margin of any unit weights, or the first found above `enough`, with those weights."""
        target = np.zeros(self.size + 1)
        target[-1] = 1.0
        margin, weights = 0.0, target[:-1]
        # The point of the cone of (aᵢ, 1) nearest to (0, 1) lies over the point of the hull nearest to the origin.
        for residual, gains in cone_residuals(
            target, lambda r: self.margins(r[:-1]) + r[-1], lambda i: np.concatenate([self.vector(i), [1.0]])
        ):
            length = np.sqrt(residual[:-1] @ residual[:-1])
            if length > ROUNDING and (found := (residual[-1] - gains.max()) / length) > margin:
                margin, weights = float(found), -residual[:-1] / length
            if margin > enough:
                break
        return margin, weights


def is_separable(X: ArrayLike, y: ArrayLike, fit_intercept: bool = True) -> bool:
    """Return whether a line (for K classes, the argmax of K linear scores) gets every point strictly right.

    Without `fit_intercept`, the line must pass through the origin.
    """
    points, codes = _checked(X, y)
    return bool(codes.max() == 0) or separating_weights(points, codes, fit_intercept) is not None


def mistake_bound(X: ArrayLike, y: ArrayLike, fit_intercept: bool = True) -> MistakeBound | None:
    """Return R, γ and (R/γ)², the most updates that a perceptron starting at 0 can make; None if it never stops.

    R and γ are measured on φ, which has its constant 1 only with `fit_intercept`.
    For K > 2 classes an update moves two rows, so R is √2 max ‖φ‖.
    """
    points, codes = _checked(X, y)
    if codes.max() == 0:
        raise ValueError("A mistake bound needs at least two classes, but y has only one class.")
    weights = separating_weights(points, codes, fit_intercept)
    if weights is None:
        return None
    inequalities = _Inequalities(with_constant(points, fit_intercept), codes)
    # Far from the origin γ/R can be too small to search for. Any separator's margin still gives a true bound.
    known = inequalities.margins(weights.ravel()).min() / np.linalg.norm(weights)
    share = max(inequalities.widest_margin()[0], float(known), 1e-150)
    return MistakeBound(inequalities.radius, share * inequalities.radius, share**-2)


def is_partly_separable(X: Floats, codes: Indices, fit_intercept: bool = True) -> bool:
    """Return whether some weights have every aᵢᵀw ≥ 0 and at least one above 0: complete or quasi-separation.

    By Stiemke's lemma there are none exactly when −Σ aᵢ lies in the cone of the aᵢ.
    """
    # One class that stands apart from the rest is enough, and is far cheaper to find.
    if codes.max() > 1 and any(is_separable(X, codes == code, fit_intercept) for code in range(codes.max() + 1)):
        return True
    inequalities = _Inequalities(Whitening(X, 0.0, fit_intercept).design(X), codes)
    for residual, _ in cone_residuals(-inequalities.total() / len(X), inequalities.margins, inequalities.vector):
        if np.linalg.norm(residual) < 1e-11:
            return False
    return True


def has_one_sided_feature(X: SparseRows, codes: Indices) -> bool:
    """A quick proof of `is_partly_separable`: a feature keeps one sign, and some class never has it."""
    members = one_hot(codes, int(codes.max()) + 1)
    above, below = (members @ X.with_data(side) for side in (X.data > 0, X.data < 0))
    one_sign = above.any(axis=0) != below.any(axis=0)
    return bool((one_sign & (above + below == 0).any(axis=0)).any())


def can_be_tested(X: Points) -> bool:
    return not isinstance(X, SparseRows) or X.shape[0] * X.shape[1] <= MOST_SPARSE_CELLS


def _checked(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Indices]:
    given = check_points(X)
    if not can_be_tested(given):
        raise ValueError("This sparse matrix is too large for the test of separability: pass X.toarray().")
    points = as_dense(given)
    return points, encode_labels(check_labels(y, len(points)))[1]


def separating_weights(X: Floats, codes: Indices, fit_intercept: bool, roomy: bool = False) -> Floats | None:
    """Return (C, D+1) weights that get every point right, if any do: the first found, or `roomy` ones."""
    n_classes = int(codes.max()) + 1
    whitening = Whitening(X, 0.0, check_flag("fit_intercept", fit_intercept))
    phi = whitening.design(X)
    if n_classes > 2:
        # Any two classes that overlap settle the question cheaply, and the two with the closest means are likeliest to.
        means = one_hot(codes, n_classes) @ phi.T / np.bincount(codes)[:, None]
        gaps = ((means[:, None] - means) ** 2).sum(axis=2) + np.diag(np.full(n_classes, np.inf))
        first, second = divmod(int(gaps.argmin()), n_classes)
        pair = (codes == first) | (codes == second)
        if _Inequalities(phi[:, pair], (codes[pair] == second).astype(np.intp)).widest_margin(0.0)[0] <= 0:
            return None
    inequalities = _Inequalities(phi, codes)
    enough = np.inf if roomy else 10 * ROUNDING + 2 * whitening.rounding / inequalities.radius
    margin, weights = inequalities.widest_margin(enough)
    weights = whitening.to_input(weights.reshape(-1, len(phi)))
    # The most that rounding the coordinates could have moved a score.
    doubt = EPSILON * (np.abs(weights[:, 1:]) @ np.abs(X).max(axis=0)).max()
    return weights if margin > 10 * ROUNDING + 2 * doubt / inequalities.radius else None
