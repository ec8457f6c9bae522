"""The quadratic discriminant."""

from typing import Any

import linclass_core as core
from linclass_app.fitting import Fit
from linclass_app.methods.scikit_learn.calls import Call
from linclass_app.methods.scikit_learn.equivalent import Equivalent
from linclass_app.methods.shared.generative import Gaussians, given_priors, moments, other_divisor
from linclass_app.stage.markup import tex_figure


class QDA(Gaussians):
    name = "Quadratic discriminant (QDA)"
    other_names: tuple[str, ...] = ("GDA, separate covariances", "QDA")
    estimator = core.QuadraticDiscriminant
    formula = r"p(C_k \mid x) \propto p(C_k)\, \mathcal N(x \mid \mu_k, \Sigma_k)"
    summary = "Describes each class by a [[?Gaussian]] with its own [[?covariance]]."

    def class_facts(self, fit: Fit, k: int, digits: int) -> list[str]:
        correlation = [] if fit.points.one_feature else [rf"\rho = {tex_figure(moments(fit)[2][k], digits)}"]
        return [*super().class_facts(fit, k, digits), *correlation]

    def equivalent(self, ours: Any) -> Equivalent:
        path = "sklearn.discriminant_analysis.QuadraticDiscriminantAnalysis"
        return Equivalent(Call(path, priors=given_priors(ours), tol=1e-15), caveat=other_divisor(ours))
