"""From scores to probabilities, and the three ways to normalise a set of scores."""

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats
from linclass_core.shared.validation import check_choice

NORMALISATIONS = ("raw", "sum", "softmax")


def sigmoid(a: ArrayLike) -> Floats:
    """Return σ(a) = 1 / (1 + e⁻ᵃ), without overflow."""
    return 1.0 / (1.0 + np.exp(np.minimum(np.negative(a, dtype=float), 700.0)))


def softplus(a: Floats) -> Floats:
    """Return ln(1 + eᵃ), which is −ln σ(−a), without overflow."""
    return np.maximum(a, 0.0) + np.log1p(np.exp(-np.abs(a)))


def softmax(scores: ArrayLike, axis: int = -1) -> Floats:
    """Return exp(a_k) / Σ_j exp(a_j) along `axis`. It never changes the winner."""
    a = np.asarray(scores, dtype=float)
    powers = np.exp(a - a.max(axis=axis, keepdims=True))
    return powers / powers.sum(axis=axis, keepdims=True)


def log_softmax(scores: Floats, axis: int = -1) -> Floats:
    """Return a_k − ln Σ_j exp(a_j) along `axis`."""
    shifted = scores - scores.max(axis=axis, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=axis, keepdims=True))


def divide_by_sum(scores: ArrayLike, axis: int = -1) -> Floats:
    """Return a_k / Σ_j a_j along `axis`. A negative sum reverses the ranking, and a zero sum gives NaN."""
    a = np.asarray(scores, dtype=float)
    total = a.sum(axis=axis, keepdims=True)
    rounding = 4 * np.finfo(float).eps * np.abs(a).sum(axis=axis, keepdims=True)
    return a / np.where(np.abs(total) <= rounding, np.nan, total)


def normalise(scores: ArrayLike, how: str) -> Floats:
    """Return scores, classes along the last axis, as they are ("raw"), divided by their "sum", or as a "softmax"."""
    check_choice("how", how, NORMALISATIONS)
    if how == "raw":
        return np.array(scores, dtype=float)
    return divide_by_sum(scores) if how == "sum" else softmax(scores)


def activation(scores: Floats) -> Floats:
    """Return the outputs y for (..., C, N) scores: the sigmoid of one score, or the softmax of K."""
    return sigmoid(scores) if scores.shape[-2] == 1 else softmax(scores, axis=-2)


def class_probabilities(scores: Floats) -> Floats:
    """Return (K, N) probabilities for (C, N) log odds."""
    return sigmoid(np.vstack([-scores, scores])) if len(scores) == 1 else softmax(scores, axis=0)


def class_log_probabilities(scores: Floats) -> Floats:
    """Return (K, N) log probabilities for (C, N) log odds."""
    return -softplus(np.vstack([scores, -scores])) if len(scores) == 1 else log_softmax(scores, axis=0)


def logit(probability: ArrayLike) -> Floats:
    """Return ln(p / (1 − p)), the score whose sigmoid is p."""
    p = np.asarray(probability, dtype=float)
    return np.log(p) - np.log1p(-p)
