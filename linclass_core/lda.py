"""Linear discriminant analysis: Gaussian classes that share one covariance."""

import numpy as np

from linclass_core.arrays import Floats, Indices, against_first
from linclass_core.estimator import LinearClassifier
from linclass_core.gaussians import GaussianClassifier


class LinearDiscriminant(LinearClassifier, GaussianClassifier):
    """p(x | C_k) = N(x | μ_k, Σ). The term xᵀΣ⁻¹x is the same for every class and cancels, leaving linear scores:

        w_k = Σ⁻¹μ_k        w_k0 = −½ μ_kᵀΣ⁻¹μ_k + ln p(C_k)

    ddof: Σ is the within-class scatter divided by N − ddof·K. 0 is maximum likelihood, and 1 is unbiased.
    """

    def _fit(self, X: Floats, codes: Indices) -> None:
        self._fit_gaussians(X, codes, pooled=True)
        weights = self._gaussians.linear_weights()
        weights[:, 0] += np.log(self.priors_)
        self._set_weights(against_first(weights))
