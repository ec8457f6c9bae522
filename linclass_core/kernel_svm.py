"""The kernel support vector machine: the widest margin among features that are only ever seen through k(x, x′)."""

from collections.abc import Callable, Iterator
from functools import partial
from math import comb, factorial, prod

import numpy as np

from linclass_core.arrays import Floats, Indices, Matrix, Vector, plus_minus_targets
from linclass_core.bases.polynomial import PolynomialBasis
from linclass_core.budget import chunks, should_stop
from linclass_core.estimator import ScoringClassifier
from linclass_core.shared.status import Status
from linclass_core.shared.validation import LARGEST_VALUE, check_amount, check_choice, check_whole
from linclass_core.svm import LinearSVM

# A polynomial kernel with up to this many monomials is solved on the monomials themselves.
MOST_MONOMIALS = 300
# The dual is improved on this many points at a time, so that the whole kernel matrix is never held.
WORKING_SET = 256
# It is solved once the points agree on the bias to within this. Over several working sets, more digits come slowly.
TOLERANCE, LARGE_TOLERANCE = 1e-6, 1e-3
PAIRS_A_STRETCH = 40
# A Newton step on more points than this costs more than the pairs that it saves.
MOST_ON_MARGIN = 160
STEPS_A_POINT = 100
# Up to this many features, distances far from the origin are summed one feature at a time.
FEW_FEATURES = 28

ROUNDED_AWAY = "The fit is sound, but the terms of Σ a k are too large to add up accurately unless x is standardised."


def kernel_svm(gram: Matrix, t: Vector, C: float = 1.0, tolerance: float = 1e-6) -> tuple[Vector, float]:
    """Maximise Σ a t − ½ aᵀKa, where each a = α t has 0 ≤ α ≤ C, and Σ a = 0, by improving two of the a at a time.

    Return a, shape (N,), and w₀. The score is y(x) = Σ a_n k(x_n, x) + w₀, and the support vectors have a ≠ 0.
    gram: K, shape (N, N), with K_nm = k(x_n, x_m), such as exp(−γ‖x_n − x_m‖²). t: (N,), each +1 or −1.
    """
    a = np.zeros(len(t))
    lowest, highest = np.minimum(0, C * t), np.maximum(0, C * t)
    while True:
        wanted = t - gram @ a  # the bias that would put each point exactly on its margin
        i = np.where(a < highest, wanted, -np.inf).argmax()
        j = np.where(a > lowest, wanted, np.inf).argmin()
        if wanted[i] - wanted[j] < tolerance:  # one bias suits them all
            return a, (wanted[i] + wanted[j]) / 2
        curvature = max(gram[i, i] + gram[j, j] - 2 * gram[i, j], 1e-12)
        step = min((wanted[i] - wanted[j]) / curvature, highest[i] - a[i], a[j] - lowest[j])
        a[i] += step
        a[j] -= step


class KernelSVM(ScoringClassifier):
    """The SVM in its dual form, with scores y(x) = Σ a_n k(x_n, x) + w₀. More than two classes are one-vs-rest.

    kernel: "rbf" is exp(−gamma ‖x − x′‖²), and "poly" is (gamma xᵀx′ + 1)^degree.

    The margins lie where the score is ±1. `support_` lists the training points that hold any boundary in place, and
    `support_vectors_` holds them. `dual_coef_` has a row of their a = α t for each boundary, and `intercept_` its w₀.
    `status_`, `n_iter_` and `cut_short_` say how the solver ended.
    """

    def __init__(self, C: float = 1.0, kernel: str = "rbf", gamma: float = 1.0, degree: int = 3) -> None:
        self.C = C
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree

    def _fit(self, X: Floats, codes: Indices) -> None:
        check_choice("kernel", self.kernel, ("rbf", "poly"))
        cost, degree = check_amount("C", self.C), check_whole("degree", self.degree, 1)
        # Both kernels see x only as √γ x.
        self._scale = np.sqrt(check_amount("gamma", self.gamma))
        self._kernel = _gaussian if self.kernel == "rbf" else partial(_polynomial, degree=degree)
        self._monomials: PolynomialBasis | None = None
        if self.kernel == "poly" and comb(X.shape[1] + degree, degree) <= MOST_MONOMIALS:
            self._fit_primal(self._scale * X, codes, cost, degree)
        else:
            self._fit_dual(self._scale * X, codes, cost)
        self.support_vectors_ = X[self.support_]

    def _fit_primal(self, X: Floats, codes: Indices, cost: float, degree: int) -> None:
        """By the multinomial theorem, k is a dot product of weighted monomials. On them, units do far less harm."""
        self._monomials = PolynomialBasis(degree).fit(X)
        powers = [[*row, degree - sum(row)] for row in self._monomials.exponents_.tolist()]
        weights = np.sqrt([factorial(degree) / prod(map(factorial, row)) for row in powers])
        phi = self._monomials.transform(X) * weights
        linear = LinearSVM(cost).fit(phi, codes)
        self._coef, self.intercept_ = linear.coef_ * weights, linear.intercept_
        self.support_, self.dual_coef_ = linear.support_, linear.dual_coef_
        self.status_, self.n_iter_, self.cut_short_ = linear.status_, linear.n_iter_, linear.cut_short_
        if np.abs((linear.dual_coef_ @ phi[linear.support_] - linear.coef_) @ phi.T).max() > 0.01:
            self.notes_.append(ROUNDED_AWAY)

    def _fit_dual(self, X: Floats, codes: Indices, cost: float) -> None:
        duals = [_Dual(X, t, cost, self._kernel) for t in plus_minus_targets(codes, len(self.classes_))]
        self.cut_short_ = False
        # The classes take turns, so that a fit that is cut short has learned something of each.
        while not self.cut_short_ and (waiting := [dual for dual in duals if dual.can_improve()]):
            for dual in waiting:
                dual.improve()
            self.cut_short_ = should_stop() and any(dual.can_improve() for dual in waiting)
        coefficients = np.array([dual.a for dual in duals])
        self.support_ = np.flatnonzero(coefficients.any(axis=0))
        self.dual_coef_, self.intercept_ = coefficients[:, self.support_], np.array([dual.bias() for dual in duals])
        self.status_ = Status.CONVERGED if all(dual.gap() < dual.tolerance for dual in duals) else Status.STEP_LIMIT
        self.n_iter_ = sum(dual.steps for dual in duals)

    def _numbers_a_point(self) -> int:
        return len(self.classes_) + (len(self.support_) if self._monomials is None else self._coef.shape[1])

    def _scores(self, X: Floats) -> Floats:
        if self._monomials is not None:
            return self._coef @ self._monomials._expand(self._scale * X) + self.intercept_[:, None]
        return (
            self.dual_coef_ @ self._kernel(self._scale * self.support_vectors_, self._scale * X)
            + self.intercept_[:, None]
        )


def _gaussian(A: Floats, B: Floats) -> Floats:
    """Return exp(−‖a − b‖²) for every row of A and every row of B."""
    origin = A[:1].sum(axis=0)
    near_A, near_B = A - origin, B - origin
    squares_A, squares_B = np.vecdot(near_A, near_A), np.vecdot(near_B, near_B)
    farthest = squares_A.max(initial=0.0)
    if farthest < 1e4 or A.shape[1] > FEW_FEATURES:
        # 2aᵀb − ‖a‖² − ‖b‖² is one matrix product, but farther out it would be mostly rounding.
        exponent = np.c_[2 * near_A, -squares_A, -np.ones(len(A))] @ np.vstack([near_B.T, np.ones(len(B)), squares_B])
        if farthest >= 1e4:
            # With many features few pairs are near enough to count, and those are measured again.
            rows, columns = np.nonzero(exponent > -100 - 1e-12 * (farthest + squares_B))
            for part in chunks(len(rows), A.shape[1]):
                gaps = A[rows[part]] - B[columns[part]]
                exponent[rows[part], columns[part]] = -np.vecdot(gaps, gaps)
    else:
        exponent = np.zeros((len(A), len(B)))
        for a, b in zip(A.T, B.T, strict=True):
            exponent -= (a[:, None] - b) ** 2
    # Arithmetic on numbers near underflow is very slow, and they count for nothing.
    return np.exp(np.maximum(exponent, -100.0, out=exponent), out=exponent)


def _polynomial(A: Floats, B: Floats, degree: int) -> Floats:
    """Return (aᵀb + 1)^degree for every row of A and every row of B."""
    products = A @ B.T + 1
    if np.abs(products).max(initial=0.0) > LARGEST_VALUE ** (1 / degree):
        raise ValueError(f"X has values too large to raise to the power {degree}. Rescale it, or lower gamma.")
    power = products.copy()
    for _ in range(degree - 1):  # many times quicker than `**`
        power *= products
    return power


class _Dual:
    """The problem of `kernel_svm` for one boundary, improved on the points that disagree most about the bias."""

    def __init__(self, X: Floats, t: Floats, cost: float, kernel: Callable[[Floats, Floats], Floats]) -> None:
        self.X, self.kernel = X, kernel
        self.lowest, self.highest = np.minimum(0, cost * t), np.maximum(0, cost * t)
        self.a, self.wanted = np.zeros(len(t)), t.copy()
        self.steps, self.most_steps = 0, STEPS_A_POINT * max(len(t), WORKING_SET)
        self.tolerance = TOLERANCE if len(t) <= WORKING_SET else LARGE_TOLERANCE
        self.newcomers = np.arange(0)

    def gap(self) -> float:
        rising, falling = self._wishes()
        return float(rising.max() - falling.min())

    def bias(self) -> float:
        rising, falling = self._wishes()
        return float(rising.max() + falling.min()) / 2

    def can_improve(self) -> bool:
        return self.steps < self.most_steps and self.gap() >= self.tolerance

    def improve(self) -> None:
        """Solve the problem on a working set, with the other a held still."""
        chosen = self._working_set()
        points, before, wanted = self.X[chosen], self.a[chosen], self.wanted[chosen]
        a, enough = before.copy(), TOLERANCE / 2 if len(chosen) == len(self.X) else self.gap() / 10
        for steps in _ascend(self.kernel(points, points), a, wanted, self.lowest[chosen], self.highest[chosen], enough):
            self.steps += steps
            if self.steps >= self.most_steps or should_stop():
                break
        moved, self.a[chosen] = a != before, a
        for part in chunks(len(self.X), int(moved.sum())):
            self.wanted[part] -= (a - before)[moved] @ self.kernel(points[moved], self.X[part])

    def _wishes(self) -> tuple[Floats, Floats]:
        """Return the bias wanted by each point whose a can rise (−∞ for others), and by each whose a can fall (∞)."""
        rising = np.where(self.a < self.highest, self.wanted, -np.inf)
        return rising, np.where(self.a > self.lowest, self.wanted, np.inf)

    def _working_set(self) -> Indices:
        if len(self.X) <= WORKING_SET:
            return np.arange(len(self.X))
        rising, falling = self._wishes()
        # Some points must stay, or one set would undo much of the last one's work: those on the margin, if they fit.
        on_margin, each = np.flatnonzero(rising == falling), WORKING_SET // 4
        staying = on_margin if len(on_margin) <= 2 * each else self.newcomers
        self.newcomers = np.r_[np.argpartition(-rising, each)[:each], np.argpartition(falling, each)[:each]]
        return np.union1d(staying, self.newcomers)


def _ascend(gram: Floats, a: Floats, wanted: Floats, lowest: Floats, highest: Floats, enough: float) -> Iterator[int]:
    """Improve `a` and `wanted` in place until the gap is below `enough`. Yield a count of steps after each stretch."""
    curvatures = np.maximum(gram.diagonal()[:, None] + gram.diagonal() - 2 * gram, 1e-12)
    worth = 1 / np.sqrt(curvatures)
    while True:
        cannot_rise, cannot_fall = np.where(a < highest, 0.0, -np.inf), np.where(a > lowest, 0.0, np.inf)
        for done in range(PAIRS_A_STRETCH):
            i = (wanted + cannot_rise).argmax()
            gaps = wanted[i] - wanted - cannot_fall
            j = (gaps * worth[i]).argmax()  # the partner that gains the most, not the one that disagrees the most
            if gaps[j] < enough and gaps.max() < enough:
                yield done + 1
                return
            rise, fall = highest[i] - a[i], a[j] - lowest[j]
            step = min(gaps[j] / curvatures[i, j], rise, fall)
            # Land exactly on a bound.
            a[i], cannot_rise[i] = (highest[i], -np.inf) if step == rise else (a[i] + step, 0.0)
            a[j], cannot_fall[j] = (lowest[j], np.inf) if step == fall else (a[j] - step, 0.0)
            cannot_fall[i] = cannot_rise[j] = 0.0
            wanted -= step * (gram[i] - gram[j])
        yield PAIRS_A_STRETCH + _settle_margin(gram, a, wanted, lowest, highest)


def _settle_margin(gram: Floats, a: Floats, wanted: Floats, lowest: Floats, highest: Floats) -> int:
    """Pairs can zigzag, so move every a that is between its bounds at once, by Newton's method. Count the steps."""
    steps = 0
    while 2 < len(free := np.flatnonzero((lowest < a) & (a < highest))) <= MOST_ON_MARGIN:
        steps += 1
        rows = gram[free]
        block = rows[:, free]
        block.flat[:: len(free) + 1] *= 1 + 1e-10  # coinciding points would make it singular
        towards, level = np.linalg.solve(block, np.array([wanted[free], np.ones(len(free))]).T).T
        change = towards - level * (towards.sum() / level.sum())
        change -= change.mean()  # Σ a = 0 must outlast rounding
        bounds = np.where(change > 0, highest[free], lowest[free])
        room = np.divide(
            bounds - a[free], change, out=np.ones(len(free)), where=np.abs(change) > np.abs(bounds - a[free])
        )
        size = room.min()
        a[free] += size * change
        wanted -= size * change @ rows
        if size == 1:
            break
        # One a has met its bound. The next step moves the rest.
        a[free[room.argmin()]] = bounds[room.argmin()]
    return steps
