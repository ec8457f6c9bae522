"""The geometry of the boundary wᵀx + w₀ = 0. Weights have the bias first."""

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats
from linclass_core.numerics.ties import without_rounding

SHORTEST = 1e-100


def score(weights: Floats, X: ArrayLike) -> Floats:
    """Return y = wᵀx + w₀, which is exactly 0 for a point that is on the boundary on paper."""
    points, sizes = np.asarray(X, dtype=float), np.abs(weights)
    return without_rounding(points @ weights[1:] + weights[0], np.abs(points) @ sizes[1:] + sizes[0])[()]


def unit_normal(weights: Floats) -> Floats | None:
    """Return w/‖w‖, or None if w is 0 and so there is no boundary."""
    length = np.linalg.norm(weights[1:])
    return weights[1:] / length if length > SHORTEST else None


def signed_distance(weights: Floats, X: ArrayLike) -> Floats:
    """Return y/‖w‖, which is positive on the side that w points to."""
    return score(weights, X) / np.linalg.norm(weights[1:])


def nearest_place(weights: Floats, X: ArrayLike) -> Floats:
    """Return x − y w/‖w‖², the foot of the perpendicular from each x to the boundary."""
    w = weights[1:]
    return np.asarray(X, dtype=float) - np.multiply.outer(score(weights, X), w) / max(w @ w, SHORTEST)


def angle_between(first: Floats, second: Floats) -> float:
    """Return the angle between two boundaries' normals in degrees, or NaN if either has none."""
    one, other = unit_normal(first), unit_normal(second)
    return np.nan if one is None or other is None else float(np.degrees(np.arccos(np.clip(one @ other, -1, 1))))
