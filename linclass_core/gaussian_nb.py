"""Gaussian naive Bayes: within a class, each feature is an independent Gaussian."""

import numpy as np

from linclass_core.arrays import Floats, Indices, Matrix, one_hot
from linclass_core.numerics.whitening import EPSILON, centre
from linclass_core.shared.generative import VARIANCE_FLOOR, GenerativeClassifier, Priors
from linclass_core.shared.validation import check_whole


def gaussian_naive_bayes(X: Matrix, labels: Indices, queries: Matrix) -> Matrix:
    """Return ln p(x, C_k) = ln p(C_k) + Σ_d ln N(x_d | μ_kd, σ²_kd) for each query, shape (Q, K). The largest wins.

    X: (N, D), a row for each point. labels: (N,), from 0 to K − 1. queries: (Q, D).
    """
    log_joint = np.empty((len(queries), labels.max() + 1))
    for k in range(labels.max() + 1):
        members = X[labels == k]
        prior, mean, variance = len(members) / len(X), members.mean(axis=0), members.var(axis=0)
        log_densities = -0.5 * ((queries - mean) ** 2 / variance + np.log(2 * np.pi * variance))
        log_joint[:, k] = np.log(prior) + log_densities.sum(axis=1)  # naive: the features are independent
    return log_joint


class GaussianNB(GenerativeClassifier):
    """p(x | C_k) = Π_d N(x_d | μ_kd, σ²_kd), with `means_` and `variances_` of shape (K, D).

    ddof: variances divide by N_k − ddof. 0 is maximum likelihood, and 1 is unbiased.
    """

    def __init__(self, ddof: int = 0, priors: Priors = None) -> None:
        self.ddof = ddof
        self.priors = priors

    @property
    def covariances_(self) -> Floats:
        """The diagonal covariance matrices, shape (K, D, D)."""
        return self.variances_[:, :, None] * np.eye(self.n_features_in_)

    def projected_covariances(self, directions: Floats) -> Floats:
        """Return A Σ_k Aᵀ for A of shape (P, D): the covariances of Ax, shape (K, P, P)."""
        return (directions * self.variances_[:, None]) @ directions.T

    def _fit(self, X: Floats, codes: Indices) -> None:
        ddof = check_whole("ddof", self.ddof, 0)
        counts = self._fit_priors(codes)[:, None]
        members = one_hot(codes, len(counts))
        origin, centred, spread = centre(X)

        means = members @ centred.T / counts
        deviations = centred - means.T @ members
        variances = members @ (deviations**2).T / np.maximum(counts - ddof, 1)

        self._varies = spread > 0
        flat = variances <= (4 * EPSILON * np.abs(origin) + 1e-12 * spread) ** 2
        self.means_ = origin + means
        self.variances_ = np.where(flat, VARIANCE_FLOOR * np.where(self._varies, spread**2, 1.0), variances)
        self.n_parameters_ = 2 * means.size + len(counts) - 1
        self._note_variance_floor(flat.any(axis=1))

    def _log_likelihood(self, X: Floats) -> Floats:
        return self._log_density(X, np.arange(X.shape[1]))

    def _scores(self, X: Floats) -> Floats:
        # A constant feature adds the same to every class, and so much that it would drown the differences.
        return self._log_odds(self._log_density(X, np.flatnonzero(self._varies)))

    def _log_density(self, X: Floats, features: Indices) -> Floats:
        """Return −½ Σ_d [(x_d − μ_kd)² / σ²_kd + ln 2πσ²_kd] over the given features, shape (K, N)."""
        columns = X.T[features]
        density = np.empty((len(self.means_), len(X)))
        for code, (mean, variance) in enumerate(
            zip(self.means_[:, features], self.variances_[:, features], strict=True)
        ):
            squares = columns - mean[:, None]
            squares *= squares
            density[code] = (-0.5 / variance) @ squares - 0.5 * np.log(2 * np.pi * variance).sum()
        return density

    def _draw(self, codes: Indices, random: np.random.RandomState) -> Floats:
        return random.normal(self.means_[codes], np.sqrt(self.variances_[codes]))
