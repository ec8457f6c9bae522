"""Quadratic discriminant analysis: Gaussian classes, each with its own covariance."""

import numpy as np

from linclass_core.arrays import Floats, Indices, Matrix
from linclass_core.shared.gaussians import GaussianClassifier


def quadratic_discriminant(X: Matrix, labels: Indices, queries: Matrix) -> Matrix:
    """Return ln p(x, C_k) = ln p(C_k) + ln N(x | μ_k, Σ_k) for each query, shape (Q, K). The largest wins.

    X: (N, D), a row for each point. labels: (N,), from 0 to K − 1. queries: (Q, D).
    """
    log_joint = np.empty((len(queries), labels.max() + 1))
    for k in range(labels.max() + 1):
        members = X[labels == k]
        prior, mean = len(members) / len(X), members.mean(axis=0)
        covariance = (members - mean).T @ (members - mean) / len(members)
        gaps = (queries - mean).T
        distances = (gaps * np.linalg.solve(covariance, gaps)).sum(axis=0)  # (x − μ)ᵀ Σ⁻¹ (x − μ)
        _, log_determinant = np.linalg.slogdet(2 * np.pi * covariance)
        log_joint[:, k] = np.log(prior) - 0.5 * (distances + log_determinant)
    return log_joint


class QuadraticDiscriminant(GaussianClassifier):
    """p(x | C_k) = N(x | μ_k, Σ_k). Nothing cancels between classes, so the boundaries are conics:

        y_k(x) = −½ (x − μ_k)ᵀ Σ_k⁻¹ (x − μ_k) − ½ ln |Σ_k| + ln p(C_k)

    ddof: Σ_k is class k's scatter divided by N_k − ddof. 0 is maximum likelihood, and 1 is unbiased.
    """

    def _fit(self, X: Floats, codes: Indices) -> None:
        self._fit_gaussians(X, codes, pooled=False)
