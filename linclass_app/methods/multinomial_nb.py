"""Multinomial naive Bayes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.fitting import Fit
from linclass_app.methods.entry.structure import ClassMeans
from linclass_app.methods.entry.wording import Smoothing
from linclass_app.methods.scikit_learn.calls import Call
from linclass_app.methods.scikit_learn.equivalent import Equivalent
from linclass_app.methods.shared.generative import ALPHA, PRIORS, Generative, counts_by_class, given_priors
from linclass_app.stage.markup import tex_figure

WORD_BY_WORD = (
    "p is (the word's count in the class + α) / (the sum of these over all words). Smoothing with α keeps p above 0. "
    "A word adds ln(first p / second p). The bias is the same logarithm for the classes' priors."
)


class MultinomialNB(Generative):
    name = "Multinomial naive Bayes"
    estimator = core.MultinomialNB
    formula = r"p(C_k \mid x) \propto p(C_k) \prod_d ‹θ›_{kd}^{x_d}"
    summary = "Reads each [[?feature]] as a count, such as how often a word occurs."
    advanced = (PRIORS,)
    arguments = (ALPHA, PRIORS)
    wants_counts = True
    lesson_step = ("words", 1)

    def smoothing(self, fit: Fit) -> Smoothing:
        counts, alpha = counts_by_class(fit), fit.estimator.alpha
        return Smoothing(counts, alpha, counts.sum(axis=1) + alpha * counts.shape[1], WORD_BY_WORD)

    def class_means(self, fit: Fit) -> ClassMeans:
        return ClassMeans(np.exp(fit.estimator.feature_log_prob_), "The mean share of the counts")

    def likelihoods(self, fit: Fit, place: NDArray[np.float64]) -> tuple[list[str], NDArray[np.float64]]:
        counts = fit.features(place)[0]
        names = [rf"$‹θ›_{{{d + 1}}}^{{\,{tex_figure(count, 4)}}}$" for d, count in enumerate(counts)]
        return names, counts * fit.estimator.feature_log_prob_

    def equivalent(self, ours: Any) -> Equivalent:
        return Equivalent(Call("sklearn.naive_bayes.MultinomialNB", alpha=ours.alpha, class_prior=given_priors(ours)))
