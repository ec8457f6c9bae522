"""Classifiers whose numbers are given, not learnt. Their classes are 0, 1, …, and `fit` needs no points."""

from decimal import Decimal
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats, Indices, Matrix, with_constant
from linclass_core.bases.with_basis import Basis
from linclass_core.estimator import Classifier, ProbabilisticClassifier, ScoringClassifier, clone
from linclass_core.numerics.ties import weighted_sums
from linclass_core.shared.generative import GenerativeClassifier, Priors
from linclass_core.shared.validation import check_numbers


def linear_scores(W: Matrix, X: Matrix) -> Matrix:
    """Return y = w₀ + wᵀx for each point and each row of weights, shape (N, C).

    W: (C, D + 1), bias first. X: (N, D), a row for each point.
    """
    return W[:, 0] + X @ W[:, 1:].T


def difference_on_paper(rows: Floats) -> Floats:
    """Return the second of two rows less the first, shape (1, M+1), in decimal: 100.3 − 100.2 is exactly 0.1."""
    return np.array([[float(Decimal(str(second)) - Decimal(str(first))) for first, second in rows.T.tolist()]])


class Given(Classifier):
    def _take(self, X: Floats) -> int:
        """Check the given numbers for points like X, and return how many classes they describe."""
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        points = check_numbers(X, "X")
        self.classes_ = np.arange(self._take(points if len(points) else np.ones((1, points.shape[1]))))
        self.notes_, self.n_features_in_ = [], points.shape[1]
        return self


class GivenWeights(Given, ScoringClassifier):
    """The scores are Wφ(x). One row of weights, bias first, parts two classes by sign; of K rows the largest wins."""

    def __init__(self, weights: ArrayLike, basis: Basis | None = None) -> None:
        self.weights = weights
        self.basis = basis

    def _take(self, X: Floats) -> int:
        self.basis_ = self.basis and clone(self.basis).fit(X)
        rows, needed = np.atleast_2d(check_numbers(self.weights, "weights")), self._features(X[:1]).shape[1] + 1
        if rows.shape[1:] != (needed,):
            raise ValueError(f"Each row of weights needs {needed} numbers, bias first, not {rows.shape[-1]}.")
        self._weights = difference_on_paper(rows) if len(rows) == 2 else rows
        self.intercept_, self.coef_ = self._weights[:, 0], self._weights[:, 1:]
        return max(2, len(rows))

    def _features(self, X: Floats) -> Floats:
        return X if self.basis_ is None else self.basis_.transform(X)

    def _scores(self, X: Floats) -> Floats:
        return weighted_sums(self._weights, with_constant(self._features(X)))


class GivenLogOdds(GivenWeights, ProbabilisticClassifier):
    """The same scores, read through a sigmoid or a softmax."""


class GivenGaussians(Given, GenerativeClassifier):
    """p(x | C_k) = N(x | μ_k, Σ_k), for means (K, D) and covariances (K, D, D). It draws the Bayes boundary."""

    def __init__(self, means: ArrayLike, covariances: ArrayLike, priors: Priors = "equal") -> None:
        self.means = means
        self.covariances = covariances
        self.priors = priors

    def _take(self, X: Floats) -> int:
        self.means_ = check_numbers(self.means, "means")
        self.covariances_ = check_numbers(self.covariances, "covariances")
        try:
            self._roots = np.linalg.cholesky(self.covariances_)  # Σ = LLᵀ
        except np.linalg.LinAlgError:
            raise ValueError("Every covariance must be positive definite.") from None
        return len(self._fit_priors(np.arange(len(self.means_))))

    def projected_covariances(self, directions: Floats) -> Floats:
        """Return A Σ_k Aᵀ for A of shape (P, D): the covariances of Ax, shape (K, P, P)."""
        return directions @ self.covariances_ @ directions.T

    def _log_likelihood(self, X: Floats) -> Floats:
        sphered = np.linalg.inv(self._roots) @ (X.T - self.means_[:, :, None])
        log_volumes = np.log(np.sqrt(2 * np.pi) * np.diagonal(self._roots, axis1=1, axis2=2)).sum(axis=1)
        return -0.5 * (sphered**2).sum(axis=1) - log_volumes[:, None]

    def _draw(self, codes: Indices, random: np.random.RandomState) -> Floats:
        noise = random.standard_normal((len(codes), self.n_features_in_, 1))
        return self.means_[codes] + (self._roots[codes] @ noise)[..., 0]


def scale_between(W: Matrix, other: Matrix) -> float | None:
    """Return the c for which `other` is cW plus one row shared by all classes, or None if there is none.

    If c > 0 the two choose the same class everywhere, and if c = 1 they also give the same softmax.
    """
    gaps, other_gaps = W - W[0], other - other[0]
    scale = float((gaps * other_gaps).sum() / (gaps**2).sum())
    return scale if np.abs(other_gaps - scale * gaps).max() <= 1e-9 * np.abs(other_gaps).max() else None
