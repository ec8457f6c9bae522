"""The linear discriminant."""

from typing import Any

import linclass_core as core
from linclass_app.methods.scikit_learn.calls import Call
from linclass_app.methods.scikit_learn.equivalent import Equivalent
from linclass_app.methods.shared.generative import Gaussians, given_priors, other_divisor


class LDA(Gaussians):
    name = "Linear discriminant (LDA)"
    other_names = ("GDA, shared covariance", "Gaussian discriminant analysis", "LDA")
    estimator = core.LinearDiscriminant
    formula = r"p(C_k \mid x) \propto p(C_k)\, \mathcal N(x \mid \mu_k, \Sigma)"
    summary = "Describes each class by a [[?Gaussian]]. All have the same [[?covariance]]."

    def equivalent(self, ours: Any) -> Equivalent:
        # The other solvers would weight each class's covariance by its prior.
        model = Call("sklearn.discriminant_analysis.LinearDiscriminantAnalysis", priors=given_priors(ours), tol=1e-9)
        return Equivalent(model, caveat=other_divisor(ours))
