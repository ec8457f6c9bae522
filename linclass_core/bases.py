"""Fixed basis functions. A boundary that is straight in φ(x) can be curved in x."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from math import ceil, comb
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats, Indices
from linclass_core.budget import chunks
from linclass_core.estimator import Classifier, Estimator, Survey, clone
from linclass_core.validation import LARGEST_VALUE, check_amount, check_features, check_numbers, check_whole
from linclass_core.whitening import centre

MOST_MONOMIALS = 20_000


class Basis(Estimator):
    """Maps points (N, D) to features (N, M). There is no constant column: the classifier has its own bias."""

    def _fit(self, X: Floats) -> None:
        raise NotImplementedError

    def _expand(self, X: Floats) -> Floats:
        """Return φ for checked points, shape (M, N)."""
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        points = check_features(X)
        self._fit(points)
        self.n_features_in_ = points.shape[1]
        return self

    def transform(self, X: ArrayLike) -> Floats:
        return self._expand(self._check_queries(X)).T

    def fit_transform(self, X: ArrayLike, y: ArrayLike | None = None) -> Floats:
        return self.fit(X).transform(X)


class PolynomialBasis(Basis):
    """Every monomial up to a degree, lowest first: φ_j = Π_d ((x_d − shift_d) / scale_d)^e_jd, e in `exponents_`.

    standardize: set `shift_` and `scale_` to each feature's mean and standard deviation, instead of 0 and 1.
    """

    def __init__(self, degree: int = 2, standardize: bool = False) -> None:
        self.degree = degree
        self.standardize = standardize

    def _fit(self, X: Floats) -> None:
        degree, n_features = check_whole("degree", self.degree, 1), X.shape[1]
        if (count := comb(n_features + degree, degree) - 1) > MOST_MONOMIALS:
            raise ValueError(f"Degree {degree} on {n_features} features gives {count:,} monomials. Lower the degree.")
        terms = [term for d in range(1, degree + 1) for term in combinations_with_replacement(range(n_features), d)]
        self.exponents_ = np.array([np.bincount(term, minlength=n_features) for term in terms])
        # Each monomial is an earlier one times one feature.
        places = {term: place for place, term in enumerate(terms)}
        self._recipes = [(places[term[:-1]], term[-1]) for term in terms[n_features:]]
        self.shift_, self.scale_ = np.zeros(n_features), np.ones(n_features)
        if self.standardize:
            self.shift_, _, spread = centre(X)
            self.scale_ = np.where(spread > 0, spread, 1.0)

    def _expand(self, X: Floats) -> Floats:
        n_features = X.shape[1]
        phi = np.empty((len(self.exponents_), len(X)))
        phi[:n_features] = (X.T - self.shift_[:, None]) / self.scale_[:, None]
        if np.abs(phi[:n_features]).max() > LARGEST_VALUE ** (1 / self.degree):
            raise ValueError(f"X has values too large to raise to the power {self.degree}. Rescale it.")
        for row, (earlier, feature) in enumerate(self._recipes, start=n_features):
            np.multiply(phi[earlier], phi[feature], out=phi[row])
        return phi

    def in_input_units(self, weights: ArrayLike) -> Floats:
        """Turn (..., M+1) weights on (1, φ) into weights on the same monomials of raw x, by the binomial theorem."""
        self._check_fitted()
        exponents = np.vstack([np.zeros_like(self.exponents_[:1]), self.exponents_])
        powers = np.arange(exponents.max() + 1)
        binomials = np.array([[comb(n, k) for k in powers] for n in powers], dtype=float)
        expansion = np.ones((len(exponents), len(exponents)))
        for column, shift, scale in zip(exponents.T, self.shift_, self.scale_, strict=True):
            n, k = column[:, None], column[None]
            expansion *= binomials[n, k] * (-shift) ** np.maximum(n - k, 0) / scale**n
        return np.asarray(weights, dtype=float) @ expansion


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


class WithBasis(Classifier):
    """Any of the core's classifiers, applied to φ(x). The fitted parts are `basis_` and `estimator_`.

    It has `decision_function`, `predict_proba` and `ambiguous` whenever its estimator does.
    """

    def __init__(self, basis: Basis, estimator: Classifier) -> None:
        self.basis = basis
        self.estimator = estimator

    def _fit(self, X: Floats, codes: Indices) -> None:
        if not isinstance(self.basis, Basis) or not isinstance(self.estimator, Classifier):
            raise ValueError(
                "WithBasis needs a basis and a classifier, as in WithBasis(GaussianBasis(), Perceptron())."
            )
        self.basis_ = clone(self.basis).fit(X)
        phi = self.basis_.transform(X)
        self.estimator_ = clone(self.estimator).fit(phi, self.classes_[codes])
        self.notes_ += self.estimator_.notes_
        self.cut_short_ = getattr(self.estimator_, "cut_short_", False)

    @property
    def decision_function(self) -> Any:
        return self._on_features("decision_function")

    @property
    def predict_proba(self) -> Any:
        return self._on_features("predict_proba")

    @property
    def ambiguous(self) -> Any:
        return self._on_features("ambiguous")

    def _on_features(self, name: str) -> Any:
        getattr(self.estimator, name)  # the AttributeError makes hasattr() answer as it does for the estimator

        def method(X: ArrayLike) -> Any:
            points = self._check_queries(X)
            inner = getattr(self.estimator_, name)
            return np.concatenate([inner(phi) for phi in self._features(points)])

        method.__name__ = name  # scikit-learn tells probabilities from scores by it
        return method

    def _features(self, X: Floats) -> Iterator[Floats]:
        return (self.basis_._expand(X[part]).T for part in chunks(len(X), self.estimator_.n_features_in_))

    def _scores(self, X: Floats) -> Floats:
        return np.hstack([self.estimator_._all_scores(phi) for phi in self._features(X)])

    def _winners(self, X: Floats) -> Indices:
        return np.concatenate([self.estimator_._winners(phi) for phi in self._features(X)])

    def _survey(self, X: Floats) -> Survey:
        parts = [self.estimator_._survey(phi) for phi in self._features(X)]
        fields: list[Any] = [None if field[0] is None else np.concatenate(field) for field in zip(*parts, strict=True)]
        return Survey(*fields)
