"""What generative models share: priors, Bayes' theorem, and drawing new points."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats, Indices, Labels, against_first
from linclass_core.estimator import ProbabilisticClassifier
from linclass_core.numerics.ties import with_exact_ties
from linclass_core.shared.validation import check_amount, check_numbers, check_random_state, check_whole

Priors = str | Sequence[float] | Floats | None

# A class with no spread in some direction is given this share of the whole data's variance there.
VARIANCE_FLOOR = 1e-9
LEAST_ALPHA = 1e-10
# Stands for ln 0. No likelihood outweighs it, and unlike −∞ it makes no NaN in a difference or a product with 0.
IMPOSSIBLE = -1e300


class GenerativeClassifier(ProbabilisticClassifier):
    """Models p(x | C_k) and p(C_k), and classifies by p(C_k | x) ∝ p(x | C_k) p(C_k).

    priors: None for the classes' shares of the data, "equal", or one number a class in the order of `classes_`.
    `n_parameters_` counts the free parameters, with K − 1 for the priors.
    """

    priors: Priors
    priors_: Floats
    n_parameters_: int

    def _log_likelihood(self, X: Floats) -> Floats:
        """Return ln p(x | C_k), shape (K, N)."""
        raise NotImplementedError

    def _draw(self, codes: Indices, random: np.random.RandomState) -> Floats:
        """Return a point from p(x | C_k) for each class in `codes`."""
        raise NotImplementedError

    def predict_joint_log_proba(self, X: ArrayLike) -> Floats:
        """Return ln p(x, C_k), shape (N, K)."""
        points = self._check_queries(X)
        parts = [self._log_likelihood(points[part]) for part in self._chunks(points)]
        return np.hstack(parts).T + self._log_priors

    def sample(self, n: int, random_state: int | None = None) -> tuple[Floats, Labels]:
        """Draw n new points and their labels: a class from the priors, then a point from that class."""
        self._check_fitted()
        random = check_random_state(random_state)
        codes = random.choice(len(self.classes_), size=check_whole("n", n, 0), p=self.priors_)
        return self._draw(codes, random), self.classes_[codes]

    def _scores(self, X: Floats) -> Floats:
        return self._log_odds(self._log_likelihood(X))

    def _log_odds(self, log_likelihood: Floats) -> Floats:
        log_priors = self._log_priors[:, None]
        sizes = np.abs(log_likelihood) + np.abs(log_priors)
        if len(sizes) == 2:
            sizes = sizes[:1] + sizes[1:]
        return with_exact_ties(against_first(log_likelihood) + against_first(log_priors), sizes)

    def _fit_priors(self, codes: Indices) -> Indices:
        """Set `priors_`, and return the size of each class."""
        counts = np.bincount(codes)
        if self.priors is None:
            self.priors_ = counts / len(codes)
        elif isinstance(self.priors, str | Mapping):
            if self.priors != "equal":
                raise ValueError(f"priors must be None, 'equal' or one number for each class, not {self.priors!r}.")
            self.priors_ = np.full(len(counts), 1 / len(counts))
        else:
            given = check_numbers(self.priors, "priors")
            if given.shape != counts.shape:
                raise ValueError(
                    f"priors needs one number for each of the {len(counts)} classes, not {given.tolist()}."
                )
            if (given < 0).any() or abs(given.sum() - 1) > 1e-5:
                raise ValueError(f"priors must be non-negative and sum to 1, unlike {given.tolist()}.")
            self.priors_ = given / given.sum()
        self._log_priors = np.log(self.priors_, out=np.full(len(counts), IMPOSSIBLE), where=self.priors_ > 0)
        return counts

    def _note_variance_floor(self, floored: ArrayLike) -> None:
        if count := int(np.sum(floored)):
            subject = "One class has" if count == 1 else f"{count} classes have"
            self.notes_.append(
                f"{subject} no spread in some direction (such as a feature that is constant in the class), "
                "so a tiny variance floor stands in for it."
            )

    def _smoothing(self, alpha: float) -> float:
        """Return the checked pseudo-count of a model of counts."""
        if check_amount("alpha", alpha, zero_allowed=True) < LEAST_ALPHA:
            self.notes_.append(f"alpha was raised to {LEAST_ALPHA:g}, so that an unseen event is not impossible.")
        return max(alpha, LEAST_ALPHA)
