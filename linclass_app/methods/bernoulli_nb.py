"""Bernoulli naive Bayes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.features import basis_for, term_names
from linclass_app.fitting import Fit
from linclass_app.methods.scikit_learn.calls import Call
from linclass_app.methods.scikit_learn.equivalent import Equivalent
from linclass_app.methods.shared.formulas import figures
from linclass_app.methods.shared.generative import ALPHA, PRIORS, Generative, given_priors
from linclass_app.methods.shared.hyperparameters import ANY
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points
from linclass_app.settings import Ladder
from linclass_app.stage.markup import figure
from linclass_core.estimator import Classifier

BINARIZE = Ladder(
    "binarize",
    "Binarise at",
    "A feature above this counts as 1; “mean” is each feature's own.",
    "mean",
    (-5.0, -3.0, -2.0, -1.0, -0.5, 0.0, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0),
    {"mean": "mean"},
    valid=ANY,
)


class BernoulliNB(Generative):
    name = "Bernoulli naive Bayes"
    estimator = core.BernoulliNB
    formula = r"p(C_k \mid x) \propto p(C_k) \prod_d ‹θ›_{kd}^{‹b›_d} (1 - ‹θ›_{kd})^{1 - ‹b›_d}"
    summary = "Sees each feature only as above or below a threshold."
    arguments = (BINARIZE, ALPHA, PRIORS)

    def make(self, arguments: dict[str, Any], method: Method, points: Points) -> Classifier:
        if arguments["binarize"] == "mean":
            X, basis = points.training[0], basis_for(method, points.width)
            arguments = {**arguments, "binarize": (X if basis is None else basis.fit_transform(X)).mean(axis=0)}
        return super().make(arguments, method, points)

    def ignores_units(self, method: Method) -> bool:
        return method.values["binarize"] == "mean"

    def weights(self, model: Any) -> None:
        """It is linear in the bits, not in φ."""

    def class_facts(self, fit: Fit, k: int, digits: int) -> list[str]:
        return [rf"‹θ› = {figures(np.exp(fit.estimator.feature_log_prob_[k]), digits)}"]

    def likelihoods(self, fit: Fit, place: NDArray[np.float64]) -> tuple[list[str], NDArray[np.float64]]:
        model = fit.estimator
        bits, cuts = fit.features(place)[0] > model.binarize, np.broadcast_to(model.binarize, model.n_features_in_)
        events = zip(term_names(fit.method, fit.points), bits, cuts, strict=True)
        names = [f"p({name} {'>' if bit else '≤'} {figure(cut)} | class)" for name, bit, cut in events]
        return names, np.where(bits, model.feature_log_prob_, np.log(-np.expm1(model.feature_log_prob_)))

    def can_sample(self, fit: Fit) -> bool:
        """It draws bits, which are no place on the board."""
        return False

    def equivalent(self, ours: Any) -> Equivalent:
        at_mean = not isinstance(ours.binarize, float)
        cut = 0.0 if at_mean else ours.binarize
        model = Call("sklearn.naive_bayes.BernoulliNB", alpha=ours.alpha, binarize=cut, class_prior=given_priors(ours))
        centring = Call("sklearn.preprocessing.StandardScaler", with_std=False)
        return Equivalent(model, preparation=(centring,) if at_mean else ())
