"""The polynomial basis: every product of the features up to a degree."""

from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats, Matrix
from linclass_core.bases.with_basis import Basis
from linclass_core.numerics.whitening import centre
from linclass_core.shared.validation import LARGEST_VALUE, check_whole

MOST_MONOMIALS = 20_000


def polynomial_basis(X: Matrix, degree: int = 2) -> Matrix:
    """Return φ, shape (N, M): every monomial up to the degree, such as 1, x₁, x₂, x₁², x₁x₂, x₂².

    X: (N, D), a row for each point.
    """
    terms: list[list[int]] = [[]]  # each lists the features that it multiplies
    for term in terms:
        if len(term) < degree:
            # Features stay in order, so that x₁x₂ does not come again as x₂x₁.
            terms.extend([*term, d] for d in range(max(term, default=0), X.shape[1]))
    return np.column_stack([X[:, term].prod(axis=1) for term in terms])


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
            # Among many features, few monomials have this one. The others cannot gain it.
            has = column > 0
            n, k = column[has, None], column[None]
            expansion[has] *= binomials[n, k] * (-shift) ** np.maximum(n - k, 0) / scale**n
            expansion[np.ix_(~has, has)] = 0.0
        return np.asarray(weights, dtype=float) @ expansion
