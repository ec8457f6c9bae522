"""Multinomial naive Bayes: a point is a bag of events, such as words, and each feature counts one kind."""

from typing import Any

import numpy as np

from linclass_core.arrays import Floats, Indices, Matrix, against_first
from linclass_core.estimator import LinearClassifier
from linclass_core.shared.generative import GenerativeClassifier, Priors
from linclass_core.sparse import Points, dot_rows, stored_values


def multinomial_naive_bayes(counts: Points, labels: Indices, alpha: float = 1.0) -> Matrix:
    """Return ln θ, shape (K, D), where θ_kd is the chance that an event in class k is of kind d.

    The class with the largest ln p(C_k) + Σ_d x_d ln θ_kd wins.
    counts: (N, D), how many events of each kind every point has. labels: (N,), from 0 to K − 1.
    """
    members = labels == np.arange(labels.max() + 1)[:, None]  # (K, N)
    events = members @ counts + alpha  # alpha imaginary events of each kind, so that nothing is impossible
    theta = events / events.sum(axis=1, keepdims=True)
    return np.log(theta)


class MultinomialNB(LinearClassifier, GenerativeClassifier):
    """p(x | C_k) ∝ Π_d θ_kd^x_d, where θ_kd = (events of kind d + alpha) / (all events + D alpha) in class k.

    The scores Σ_d x_d ln θ_kd + ln p(C_k) are linear in x. `feature_log_prob_` holds ln θ, shape (K, D).
    The multinomial coefficient is the same for every class, and is left out of `predict_joint_log_proba`.
    """

    takes_sparse = True

    def __init__(self, alpha: float = 1.0, priors: Priors = None) -> None:
        self.alpha = alpha
        self.priors = priors

    def _fit(self, X: Points, codes: Indices) -> None:
        if (lowest := stored_values(X).min(initial=0.0)) < 0:
            raise ValueError(
                f"Negative values in data (the lowest is {lowest:.3g}): multinomial naive Bayes reads each feature "
                "as a count of events, and a count cannot be negative."
            )
        n_classes = len(self._fit_priors(codes))
        self.feature_log_prob_ = multinomial_naive_bayes(X, codes, self._smoothing(self.alpha))
        self._set_weights(against_first(np.column_stack([self._log_priors, self.feature_log_prob_])))
        self.n_parameters_ = n_classes * X.shape[1] - 1
        self._totals = X.sum(axis=1)

    def _log_likelihood(self, X: Points) -> Floats:
        return dot_rows(X, self.feature_log_prob_)

    def _draw(self, codes: Indices, random: np.random.RandomState) -> Floats:
        # The model says nothing about how many events a point has, so borrow that from a random training point.
        totals = random.choice(self._totals, size=len(codes)).round()
        chances = np.exp(self.feature_log_prob_)
        points = np.empty((len(codes), self.n_features_in_))
        for row, (total, code) in enumerate(zip(totals, codes, strict=True)):
            events = int(min(total, np.iinfo("long").max))  # in a browser, NumPy counts only to 2³¹
            points[row] = np.round(random.multinomial(events, chances[code]) * (total / max(1, events)))
        return points

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        tags.classifier_tags.poor_score = True  # on the Gaussian blobs of scikit-learn's checks, which are not counts
        return tags
