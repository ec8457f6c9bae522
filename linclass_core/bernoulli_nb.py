"""Bernoulli naive Bayes: within a class, each feature is an independent coin."""

from typing import Any

import numpy as np

from linclass_core.arrays import Floats, Indices, Matrix, against_first
from linclass_core.shared.generative import GenerativeClassifier, Priors
from linclass_core.shared.validation import check_numbers
from linclass_core.sparse import Points, SparseRows, stored_values


def bernoulli_naive_bayes(bits: Points, labels: Indices, alpha: float = 1.0) -> tuple[Matrix, Matrix]:
    """Return ln μ and ln(1 − μ), each of shape (K, D), where μ_kd = p(x_d = 1 | C_k).

    The class with the largest ln p(C_k) + Σ_d [x_d ln μ_kd + (1 − x_d) ln(1 − μ_kd)] wins.
    bits: (N, D), a row of zeros and ones for each point. labels: (N,), from 0 to K − 1.
    """
    members = labels == np.arange(labels.max() + 1)[:, None]  # (K, N)
    ones = members @ bits
    zeros = members.sum(axis=1, keepdims=True) - ones
    ones, zeros = ones + alpha, zeros + alpha  # alpha imaginary points of each kind, so that nothing is impossible
    return np.log(ones / (ones + zeros)), np.log(zeros / (ones + zeros))


class BernoulliNB(GenerativeClassifier):
    """p(x | C_k) = Π_d μ_kd^x_d (1 − μ_kd)^(1 − x_d), where μ_kd = (ones + alpha) / (N_k + 2 alpha).

    binarize: a feature counts as 1 above this threshold (one number, or one for each feature). With None the features
        must already be 0 or 1; the scores are then linear in them, and `coef_` and `intercept_` exist.

    `feature_log_prob_` holds ln μ, shape (K, D). `sample` draws zeros and ones.
    """

    takes_sparse = True

    def __init__(self, alpha: float = 1.0, binarize: float | Floats | None = 0.0, priors: Priors = None) -> None:
        self.alpha = alpha
        self.binarize = binarize
        self.priors = priors

    def _fit(self, X: Points, codes: Indices) -> None:
        alpha = self._smoothing(self.alpha)
        n_classes, bits = len(self._fit_priors(codes)), self._bits(X)
        self.feature_log_prob_, self._log_absent = bernoulli_naive_bayes(bits, codes, alpha)
        self.n_parameters_ = self.feature_log_prob_.size + n_classes - 1

        if self.binarize is None:
            self.coef_ = against_first(self.feature_log_prob_ - self._log_absent)
            self.intercept_ = against_first(self._log_absent.sum(axis=1) + self._log_priors)
        elif not (bits.sum(axis=0) % len(X)).any():
            self.notes_.append("All the points fall on the same side of the threshold, so they all look alike.")

    def _bits(self, X: Points) -> Points:
        if self.binarize is None:
            values = stored_values(X)
            if ((values != 0) & (values != 1)).any():
                raise ValueError("With binarize=None every feature must be 0 or 1. Give a threshold instead.")
            return X
        threshold = check_numbers(self.binarize, "binarize")
        if threshold.shape not in ((), X.shape[1:]):
            raise ValueError(f"binarize must be one number, or one for each of the {X.shape[1]} features.")
        if not isinstance(X, SparseRows):
            return np.greater(X, threshold).astype(float)
        if (threshold < 0).any():
            raise ValueError("With a sparse matrix, binarize must be 0 or more: otherwise every 0 would count as 1.")
        return X.with_data(X.data > np.broadcast_to(threshold, X.shape[1])[X.indices])

    def _log_likelihood(self, X: Points) -> Floats:
        bits = self._bits(X)
        if isinstance(bits, SparseRows):
            all_absent = self._log_absent.sum(axis=1, keepdims=True)
            return all_absent + bits.dot_rows(self.feature_log_prob_ - self._log_absent)
        return self.feature_log_prob_ @ bits.T + self._log_absent @ (1 - bits.T)

    def _draw(self, codes: Indices, random: np.random.RandomState) -> Floats:
        chances = np.exp(self.feature_log_prob_[codes])
        return (random.random_sample(chances.shape) < chances).astype(float)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # scikit-learn's checks move every point above the threshold
        return tags
