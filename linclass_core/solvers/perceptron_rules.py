"""The perceptron's learning rule, with η = 1: visit points in turn, and update the weights at each mistake.

A rule takes the weights and the next points to visit, and returns the positions of its mistakes among those points.
With two classes, a point is a mistake if t wᵀφ is at most its limit: 0, or just either side of 0 to settle a tie.
"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from linclass_core.arrays import Floats, Indices
from linclass_core.sparse import SparseRows

# Most points are no mistake, so NumPy tests this many at once and skips to the first that is.
LOOK_AHEAD = 48
SPARSE_LOOK_AHEAD = 24


def _look_ahead(weights: Floats) -> int:
    """The scores after a mistake are wasted, so look less far where each costs much."""
    return max(8, min(LOOK_AHEAD, 10_000 // weights.shape[-1]))


def plane_rule(weights: Floats, signed: Iterable[list[float]]) -> list[int]:
    """Two classes and two features, on Python floats, which beat NumPy at this size. A row is tφ and its limit."""
    w0, w1, w2 = weights[0].tolist()
    mistakes = []
    for position, (t, tx1, tx2, limit) in enumerate(signed):
        if w0 * t + w1 * tx1 + w2 * tx2 <= limit:  # t wᵀφ ≤ 0
            w0 += t  # w ← w + tφ
            w1 += tx1
            w2 += tx2
            mistakes.append(position)
    return mistakes


def two_class_rule(weights: Floats, signed: Floats, limits: Floats) -> list[int]:
    """Two classes and any number of features. Each row holds tφ."""
    w = weights[0].copy()
    mistakes = []
    position, look_ahead = 0, _look_ahead(w)
    while position < len(signed):
        ahead = slice(position, position + look_ahead)
        wrong = signed[ahead].dot(w) <= limits[ahead]
        first = int(wrong.argmax())
        if wrong[first]:
            w += signed[position + first]
            mistakes.append(position + first)
        position += first + 1 if wrong[first] else look_ahead
    return mistakes


def sparse_two_class_rule(weights: Floats, signed: SparseRows, limits: Floats) -> list[int]:
    """Do the same as `two_class_rule`. Every row stores its constant, so none is empty."""
    w, features, values, indptr = weights[0].copy(), signed.indices, signed.data, signed.indptr
    starts, mistakes, position = indptr.tolist(), [], 0
    while position < len(signed):
        end = min(position + SPARSE_LOOK_AHEAD, len(signed))
        stored = slice(starts[position], starts[end])
        terms = w.take(features[stored]) * values[stored]
        wrong = np.add.reduceat(terms, indptr[position:end] - stored.start) <= limits[position:end]
        first = int(wrong.argmax())
        if not wrong[first]:
            position = end
            continue
        position += first
        stored = slice(starts[position], starts[position + 1])
        w[features[stored]] += values[stored]
        mistakes.append(position)
        position += 1
    return mistakes


def best_rival(scores: Floats, rounding: float) -> int:
    """Return the class with the highest of these scores, and the earliest of those that tie."""
    listed = scores.tolist()
    highest = max(listed)
    return next((code for code, score in enumerate(listed) if score >= highest - rounding), 0)


def many_class_rule(weights: Floats, phi: Floats, codes: Indices, rounding: float) -> tuple[list[int], list[int]]:
    """When the best rival scores at least as much as a point's own class, raise the one and lower the other.

    Also returns the rival at each mistake.
    """
    w = weights.copy()
    own = codes[:, None] == np.arange(len(w))
    not_own = np.where(own, -np.inf, rounding)
    mistakes, rivals = [], []
    position, look_ahead = 0, _look_ahead(w)
    while position < len(phi):
        ahead = slice(position, position + look_ahead)
        scores = phi[ahead].dot(w.T)
        others = scores + not_own[ahead]
        wrong = others >= scores[own[ahead]][:, None]
        first = int(wrong.argmax())
        if not wrong.item(first):
            position += look_ahead
            continue
        first //= len(w)
        position += first
        rival = best_rival(others[first], rounding)
        w[codes[position]] += phi[position]
        w[rival] -= phi[position]
        mistakes.append(position)
        rivals.append(rival)
        position += 1
    return mistakes, rivals


def sparse_many_class_rule(
    weights: Floats, phi: SparseRows, codes: Indices, rounding: float
) -> tuple[list[int], list[int]]:
    """Do the same as `many_class_rule`, one point at a time."""
    w = weights.T.copy()
    mistakes, rivals = [], []
    for position, ((start, end), own) in enumerate(zip(pairwise(phi.indptr.tolist()), codes.tolist(), strict=True)):
        features, values = phi.indices[start:end], phi.data[start:end]
        scores = values.dot(w.take(features, axis=0))
        own_score, scores[own] = scores[own], -np.inf
        if max(scores.tolist()) + rounding >= own_score:
            rivals.append(best_rival(scores, rounding))
            mistakes.append(position)
            w[features, own] += values
            w[features, rivals[-1]] -= values
    return mistakes, rivals
