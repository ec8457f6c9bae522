"""One-vs-rest: a two-class model for each class, against all the others."""

from collections.abc import Callable
from typing import Any

import numpy as np

from linclass_core.arrays import Flags, Floats, Indices, Matrix, Vector, against_first
from linclass_core.multiclass.scheme import MulticlassScheme


def one_vs_rest(fit: Callable[[Matrix, Vector], Vector], phi: Matrix, labels: Indices, queries: Matrix) -> Indices:
    """Return each query's class, shape (Q,): the one whose model claims it, or −1 if several do or none does.

    fit: any two-class method, from φ and targets of ±1 to weights (M,).
    phi: (N, M), a row for each point. labels: (N,), from 0 to K − 1. queries: (Q, M).
    """
    scores = np.empty((len(queries), labels.max() + 1))
    for k in range(labels.max() + 1):
        w = fit(phi, np.where(labels == k, 1.0, -1.0))
        scores[:, k] = queries @ w
    claims = (scores > 0).sum(axis=1)
    return np.where(claims == 1, scores.argmax(axis=1), -1)


class OneVsRest(MulticlassScheme):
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
