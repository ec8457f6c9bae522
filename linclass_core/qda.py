"""Quadratic discriminant analysis: Gaussian classes, each with its own covariance."""

from linclass_core.arrays import Floats, Indices
from linclass_core.gaussians import GaussianClassifier


class QuadraticDiscriminant(GaussianClassifier):
    """p(x | C_k) = N(x | μ_k, Σ_k). Nothing cancels between classes, so the boundaries are conics:

        y_k(x) = −½ (x − μ_k)ᵀ Σ_k⁻¹ (x − μ_k) − ½ ln |Σ_k| + ln p(C_k)

    ddof: Σ_k is class k's scatter divided by N_k − ddof. 0 is maximum likelihood, and 1 is unbiased.
    """

    def _fit(self, X: Floats, codes: Indices) -> None:
        self._fit_gaussians(X, codes, pooled=False)
