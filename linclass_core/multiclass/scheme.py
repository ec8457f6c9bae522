"""K classes from two-class models, and the regions where they contradict each other."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Flags, Floats, winners
from linclass_core.budget import should_stop
from linclass_core.estimator import Predictions, ScoringClassifier
from linclass_core.numerics.ties import with_exact_ties
from linclass_core.shared.adopted import as_given, as_ours, is_classifier


class MulticlassScheme(ScoringClassifier):
    """Two-class models in `estimators_`, of any kind, and a rule that combines their scores."""

    estimator: Any

    @property
    def takes_sparse(self) -> bool:  # type: ignore[override]
        return getattr(self.estimator, "takes_sparse", False)

    def _combine(self, opinions: Floats) -> tuple[Floats, Flags]:
        """Turn the members' scores (E, N) into class scores (C, N), and say where the members are ambiguous."""
        raise NotImplementedError

    def ambiguous(self, X: ArrayLike) -> Flags:
        """Return where the members' yes-or-no answers alone name no single class."""
        ambiguous = self._predictions(self._check_queries(X)).ambiguous
        assert ambiguous is not None
        return ambiguous

    def _fit_members(self, problems: Iterable[tuple[Floats, Flags]]) -> None:
        if not is_classifier(self.estimator):
            raise ValueError(
                f"estimator must be a classifier, such as LeastSquares(), not {self.estimator!r}. "
                "It needs the methods fit and predict."
            )
        self._members = []
        for X, positive in problems:
            should_stop()
            self._members.append(as_ours(self.estimator).fit(X, positive.astype(np.intp)))
        self.estimators_ = [as_given(member) for member in self._members]
        self.notes_ += dict.fromkeys(note for member in self._members for note in member.notes_)
        self.cut_short_ = any(getattr(member, "cut_short_", False) for member in self.estimators_)

    def _numbers_a_point(self) -> int:
        return max(1, len(self.estimators_) // 2)

    def _consult(self, X: Floats) -> tuple[Floats, Flags]:
        opinions = np.array([member._all_scores(X)[0] - member._cut for member in self._members])
        scores, ambiguous = self._combine(opinions)
        return with_exact_ties(scores, np.abs(scores)), ambiguous

    def _scores(self, X: Floats) -> Floats:
        return self._consult(X)[0]

    def _predictions(self, X: Floats) -> Predictions:
        chosen, ambiguous = np.empty(len(X), np.intp), np.empty(len(X), bool)
        for part in self._chunks(X):
            scores, ambiguous[part] = self._consult(X[part])
            chosen[part] = winners(scores)
        return Predictions(chosen, None, ambiguous)
