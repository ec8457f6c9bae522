"""What questions and curves ask about a fitted model."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit
from linclass_app.scene.definition import Definition
from linclass_core.numerics.ties import ranked_with_ties
from linclass_core.shared.trace import PerceptronTrace


class Supports(NamedTuple):
    """The support vectors' rows among the training points, and their signed multipliers."""

    rows: NDArray[np.intp]
    multipliers: NDArray[np.float64]


class Neighbours(NamedTuple):
    """Rows among the training points, the nearest first, and how far each is."""

    rows: NDArray[np.intp]
    distances: NDArray[np.float64]


class ClassMeans(NamedTuple):
    """A row for each class, with a number for each feature, and what those numbers are."""

    rows: NDArray[np.float64]
    meaning: str


class Structure(Definition):
    """The part of an entry that looks inside a fit. An answer is None if the method has no such thing."""

    def supports(self, fit: Fit) -> Supports | None:
        return None

    def neighbours(self, fit: Fit, place: NDArray[np.float64], extra: int = 0) -> Neighbours | None:
        """The training points that vote on a place, shape (1, 2), and so many `extra` that come next."""
        return None

    def class_means(self, fit: Fit) -> ClassMeans | None:
        """What a model of the features themselves expects of each class."""
        return None

    def corrections(self, fit: Fit) -> PerceptronTrace | None:
        """Its trace, if each step corrects one mistake."""
        return None

    @property
    def has_raw_scores(self) -> bool:
        return hasattr(self.estimator, "decision_function")

    def ranking(self, fit: Fit, X: NDArray[np.float64]) -> NDArray[np.float64]:
        """What orders places on a two-class curve: log odds where there are any, as probabilities round to 1."""
        scores = fit.decisions(X) if self.has_raw_scores else fit.scores(X)
        return ranked_with_ties(scores, np.abs(scores) if fit.weights is None else fit.score_sizes(X))
