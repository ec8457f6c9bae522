"""Gaussian naive Bayes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.features import term_names
from linclass_app.fitting import Fit
from linclass_app.methods.scikit_learn.calls import Call
from linclass_app.methods.scikit_learn.equivalent import Equivalent, when
from linclass_app.methods.shared.generative import Gaussians, given_priors
from linclass_app.methods.shared.numbers import feature_names


class GaussianNB(Gaussians):
    name = "Gaussian naive Bayes"
    estimator = core.GaussianNB
    formula = r"p(C_k \mid x) \propto p(C_k) \prod_d \mathcal N(x_d \mid \mu_{kd}, \sigma_{kd}^2)"
    summary = "Describes each class by a [[?Gaussian]], and treats the [[?features]] as independent."

    def likelihoods(self, fit: Fit, place: NDArray[np.float64]) -> tuple[list[str], NDArray[np.float64]]:
        means, variances = fit.estimator.means_, fit.estimator.variances_
        if fit.is_flat:
            shift, scale = fit.standardising
            means, variances = shift + scale * means, scale**2 * variances
        x = fit.inputs(place) if fit.is_flat else fit.features(place)
        names = feature_names(fit) if fit.is_flat else term_names(fit.method, fit.points)
        return [f"p({name} | class)" for name in names], -(
            (x - means) ** 2 / variances + np.log(2 * np.pi * variances)
        ) / 2

    def equivalent(self, ours: Any) -> Equivalent:
        # We add to a variance only where it is zero, and then say so in a note.
        smoothing = 1e-9 if ours.notes_ else 0.0
        model = Call("sklearn.naive_bayes.GaussianNB", priors=given_priors(ours), var_smoothing=smoothing)
        unbiased = "scikit-learn has no setting for the variance's divisor, and here ours is N − 1."
        return Equivalent(model, when(ours.ddof == 1, unbiased))
