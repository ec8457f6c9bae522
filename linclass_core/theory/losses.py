"""What one point costs, as a function of its margin m = t·y, where t = ±1 and y is the score."""

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats
from linclass_core.scores import softplus


def zero_one(margin: ArrayLike) -> Floats:
    """Return 1 where m ≤ 0, else 0."""
    return (np.asarray(margin) <= 0).astype(float)


def perceptron(margin: ArrayLike) -> Floats:
    """Return max(0, −m)."""
    return np.maximum(0.0, 0.0 - np.asarray(margin))


def squared(margin: ArrayLike) -> Floats:
    """Return (1 − m)², which equals (y − t)²."""
    return (1.0 - np.asarray(margin)) ** 2


def hinge(margin: ArrayLike) -> Floats:
    """Return max(0, 1 − m)."""
    return np.maximum(0.0, 1.0 - np.asarray(margin))


def log(margin: ArrayLike) -> Floats:
    """Return ln(1 + e⁻ᵐ). Divide by ln 2 to make it pass through (0, 1)."""
    return softplus(-np.asarray(margin, dtype=float))
