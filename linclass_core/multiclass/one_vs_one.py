"""One-vs-one: a two-class model for each pair of classes, and a vote."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np

from linclass_core.arrays import Flags, Floats, Indices, Matrix, Vector
from linclass_core.multiclass.scheme import MulticlassScheme


def one_vs_one(fit: Callable[[Matrix, Vector], Vector], phi: Matrix, labels: Indices, queries: Matrix) -> Indices:
    """Return each query's class, shape (Q,): the one that wins the most of its K − 1 duels, or −1 for a tie.

    fit: any two-class method, from φ and targets of ±1 to weights (M,).
    phi: (N, M), a row for each point. labels: (N,), from 0 to K − 1. queries: (Q, M).
    """
    votes = np.zeros((len(queries), labels.max() + 1))
    for k in range(labels.max() + 1):
        for j in range(k):
            pair = (labels == j) | (labels == k)
            w = fit(phi[pair], np.where(labels[pair] == k, 1.0, -1.0))
            votes[:, k] += queries @ w > 0
            votes[:, j] += queries @ w <= 0
    leaders = (votes == votes.max(axis=1, keepdims=True)).sum(axis=1)
    return np.where(leaders == 1, votes.argmax(axis=1), -1)


class OneVsOne(MulticlassScheme):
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
