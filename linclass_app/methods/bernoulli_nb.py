"""Bernoulli naive Bayes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.features import basis_for, term_names
from linclass_app.fitting import Fit
from linclass_app.methods.entry.structure import ClassMeans
from linclass_app.methods.entry.wording import Smoothing
from linclass_app.methods.scikit_learn.calls import Call
from linclass_app.methods.scikit_learn.equivalent import Equivalent
from linclass_app.methods.shared.formulas import figures
from linclass_app.methods.shared.generative import ALPHA, PRIORS, Generative, counts_by_class, given_priors
from linclass_app.methods.shared.hyperparameters import ANY
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points
from linclass_app.settings import Ladder, Setting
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
NO_REPEATS = "Bernoulli naive Bayes sees only whether a text has a word, so turn off “Count repeats” under Features."
WORD_BY_WORD = (
    "p is (the class's texts with the word + α) / (all its texts + 2α). Smoothing with α keeps p above 0. "
    "A word adds ln(first odds / second odds), where the odds are p / (1 − p). The bias is the score of an empty text."
)


class BernoulliNB(Generative):
    name = "Bernoulli naive Bayes"
    estimator = core.BernoulliNB
    formula = r"p(C_k \mid x) \propto p(C_k) \prod_d ‹θ›_{kd}^{‹b›_d} (1 - ‹θ›_{kd})^{1 - ‹b›_d}"
    summary = "Looks only at whether each [[?feature]] is above or below a cut-off value."
    advanced = (PRIORS,)
    arguments = (BINARIZE, ALPHA, PRIORS)
    lesson_step = ("words", 1)

    def why_not_on_texts(self, method: Method, points: Points) -> str:
        return NO_REPEATS if points.counting.repeats else ""

    def in_force(self, method: Method, points: Points) -> list[Setting]:
        return [each for each in super().in_force(method, points) if not (each is BINARIZE and points.has_texts)]

    def make(self, arguments: dict[str, Any], method: Method, points: Points) -> Classifier:
        if points.has_texts:
            arguments = {**arguments, "binarize": None}
        elif arguments["binarize"] == "mean":
            X, basis = points.training[0], basis_for(method, points.width)
            arguments = {**arguments, "binarize": (X if basis is None else basis.fit_transform(X)).mean(axis=0)}
        return super().make(arguments, method, points)

    def ignores_units(self, method: Method) -> bool:
        return method.values["binarize"] == "mean"

    def weights(self, model: Any) -> NDArray[np.float64] | None:
        """It is linear in the bits, which are φ only for texts."""
        return super().weights(model) if model.binarize is None else None

    def smoothing(self, fit: Fit) -> Smoothing:
        sizes, alpha = np.bincount(fit.points.training[1])[list(fit.classes)], fit.estimator.alpha
        return Smoothing(counts_by_class(fit), alpha, sizes + 2 * alpha, WORD_BY_WORD)

    def class_facts(self, fit: Fit, k: int, digits: int) -> list[str]:
        return [rf"‹θ› = {figures(np.exp(fit.estimator.feature_log_prob_[k]), digits)}"]

    def class_means(self, fit: Fit) -> ClassMeans:
        return ClassMeans(np.exp(fit.estimator.feature_log_prob_), "The probability of a value above the threshold")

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
        at_mean = not isinstance(ours.binarize, float | None)
        cut = 0.0 if at_mean else ours.binarize
        model = Call("sklearn.naive_bayes.BernoulliNB", alpha=ours.alpha, binarize=cut, class_prior=given_priors(ours))
        centring = Call("sklearn.preprocessing.StandardScaler", with_std=False)
        return Equivalent(model, preparation=(centring,) if at_mean else ())
