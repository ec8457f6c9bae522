"""K classes from two-class models, and the regions where they contradict each other."""

from collections.abc import Iterable
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Flags, Floats, Indices, against_first, winners
from linclass_core.budget import chunks, should_stop
from linclass_core.estimator import Classifier, ScoringClassifier, Survey, clone


class _Committee(ScoringClassifier):
    """Two-class models in `estimators_`, each fitted on labels 0 and 1, and a rule that combines their scores."""

    estimator: Any

    def _combine(self, opinions: Floats) -> tuple[Floats, Flags]:
        """Turn the members' scores (E, N) into class scores (C, N), and say where the members are ambiguous."""
        raise NotImplementedError

    def ambiguous(self, X: ArrayLike) -> Flags:
        """Return where the members' yes-or-no answers alone name no single class."""
        ambiguous = self._survey(self._check_queries(X)).ambiguous
        assert ambiguous is not None
        return ambiguous

    def _fit_members(self, problems: Iterable[tuple[Floats, Flags]]) -> None:
        if isinstance(self.estimator, type) or not hasattr(self.estimator, "fit"):
            raise ValueError(f"estimator must be a classifier, such as LeastSquares(), not {self.estimator!r}.")
        self.estimators_ = []
        for X, positive in problems:
            should_stop()
            self.estimators_.append(clone(self.estimator).fit(X, positive.astype(np.intp)))
        self.notes_ += dict.fromkeys(note for member in self.estimators_ for note in getattr(member, "notes_", []))
        self.cut_short_ = any(getattr(member, "cut_short_", False) for member in self.estimators_)

    def _numbers_a_point(self) -> int:
        return max(1, len(self.estimators_) // 2)

    def _consult(self, X: Floats) -> tuple[Floats, Flags]:
        return self._combine(np.array([_opinion(member, X) for member in self.estimators_]))

    def _scores(self, X: Floats) -> Floats:
        return self._consult(X)[0]

    def _survey(self, X: Floats) -> Survey:
        chosen, ambiguous = np.empty(len(X), np.intp), np.empty(len(X), bool)
        for part in chunks(len(X), self._numbers_a_point()):
            scores, ambiguous[part] = self._consult(X[part])
            chosen[part] = winners(scores)
        return Survey(chosen, None, ambiguous)


class OneVsRest(_Committee):
    """One model for each class against all the others. Ambiguous where several claim a point, or none does.

    drop_last: use K − 1 models, and give the last class whatever none of them claims.
    `predict` settles every place by the largest score. Two classes need only one model.
    """

    def __init__(self, estimator: Any, drop_last: bool = False) -> None:
        self.estimator = estimator
        self.drop_last = drop_last

    def _fit(self, X: Floats, codes: Indices) -> None:
        n_classes = len(self.classes_)
        claimed = range(n_classes - 1) if self.drop_last else [1] if n_classes == 2 else range(n_classes)
        self._fit_members((X, codes == code) for code in claimed)

    def _combine(self, opinions: Floats) -> tuple[Floats, Flags]:
        claims = (opinions > 0).sum(axis=0)
        if self.drop_last:
            # The last class scores just above 0, so that it wins exactly where there is no claim.
            unclaimed = np.full((1, opinions.shape[1]), np.finfo(float).tiny)
            return against_first(np.vstack([opinions, unclaimed])), claims > 1
        return opinions, (claims != 1) & (len(opinions) > 1)


class OneVsOne(_Committee):
    """One model for each of the K(K−1)/2 pairs of classes, listed in `pairs_`. Ambiguous where their vote is tied.

    `predict` settles a tie by the sum of the scores in each class's favour.
    """

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def _fit(self, X: Floats, codes: Indices) -> None:
        self.pairs_ = list(combinations(range(len(self.classes_)), 2))
        subsets = (((codes == first) | (codes == second), second) for first, second in self.pairs_)
        self._fit_members((X[subset], codes[subset] == second) for subset, second in subsets)

    def _combine(self, opinions: Floats) -> tuple[Floats, Flags]:
        first, second = np.eye(len(self.classes_))[:, np.array(self.pairs_).T].transpose(1, 0, 2)
        votes = first.sum(axis=1, keepdims=True) + (second - first) @ (opinions > 0).astype(float)
        tied = (votes == votes.max(axis=0)).sum(axis=0) > 1
        if len(opinions) == 1:
            return opinions, tied
        favour = (second - first) @ opinions
        return votes + favour / (3 * (np.abs(favour) + 1)), tied  # the fraction is too small to outweigh a vote


def _opinion(member: Any, X: Floats) -> Floats:
    """Return a score for each point, positive for label 1. The member may come from scikit-learn."""
    if isinstance(member, Classifier):
        return member._all_scores(X)[0]
    if hasattr(member, "decision_function"):
        return member.decision_function(X)
    return 2 * member.predict_proba(X)[:, 1] - 1
