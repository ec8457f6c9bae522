"""Linear discriminant analysis: Gaussian classes that share one covariance."""

import numpy as np

from linclass_core.arrays import Floats, Indices, Matrix, Vector, against_first
from linclass_core.estimator import LinearClassifier
from linclass_core.shared.gaussians import GaussianClassifier


def linear_discriminant(X: Matrix, labels: Indices) -> tuple[Matrix, Vector]:
    """Return w_k = Σ⁻¹μ_k as rows, shape (K, D), and w_k0 = −½ μ_kᵀΣ⁻¹μ_k + ln p(C_k), shape (K,).

    For Gaussian classes that share the covariance Σ, p(C_k | x) is the softmax of the scores w_kᵀx + w_k0.
    X: (N, D), a row for each point. labels: (N,), from 0 to K − 1.
    """
    priors = np.bincount(labels) / len(X)
    means = np.array([X[labels == k].mean(axis=0) for k in range(len(priors))])
    deviations = X - means[labels]
    covariance = deviations.T @ deviations / len(X)
    W = np.linalg.solve(covariance, means.T).T
    return W, -0.5 * (W * means).sum(axis=1) + np.log(priors)


class LinearDiscriminant(LinearClassifier, GaussianClassifier):
    """p(x | C_k) = N(x | μ_k, Σ). The term xᵀΣ⁻¹x is the same for every class and cancels, leaving linear scores:

        w_k = Σ⁻¹μ_k        w_k0 = −½ μ_kᵀΣ⁻¹μ_k + ln p(C_k)

    ddof: Σ is the within-class scatter divided by N − ddof·K. 0 is maximum likelihood, and 1 is unbiased.
    """

    def _fit(self, X: Floats, codes: Indices) -> None:
        self._fit_gaussians(X, codes, pooled=True)
        weights = self._gaussians.linear_weights()
        weights[:, 0] += self._log_priors
        self._set_weights(against_first(weights))
