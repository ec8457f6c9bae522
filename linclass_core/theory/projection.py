"""Two classes projected on a direction w, and what Fisher's criterion makes of them."""

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Flags, Floats

# A spread this small beside the largest is only rounding.
NEGLIGIBLE = 1e-6


def directions(angles: ArrayLike) -> Floats:
    """Return the unit vectors at these angles in radians: (...) -> (..., 2)."""
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def class_scatter(X: Floats, second: Flags) -> tuple[Floats, Floats]:
    """Return the class means, shape (2, D), and S_W, shape (D, D). `second` marks the points of the second class."""
    means = np.array([X[~second].mean(axis=0), X[second].mean(axis=0)])
    deviations = X - means[second.astype(int)]
    return means, deviations.T @ deviations


def between_and_within(means: Floats, within_scatter: Floats, w: Floats) -> tuple[Floats, Floats]:
    """Return (m₂ − m₁)² and s₁² + s₂² after projecting on each w, (..., D) -> (...). Their ratio is Fisher's J."""
    return (w @ (means[1] - means[0])) ** 2, ((w @ within_scatter) * w).sum(axis=-1)


def has_best_direction(means: Floats, within_scatter: Floats) -> bool:
    """Whether J has one finite peak: the means differ, and the classes have some spread in every direction."""
    least, most = np.sqrt(np.maximum(np.linalg.eigvalsh(within_scatter)[[0, -1]], 0))
    rounding = max(1e-50, 1e-13 * np.abs(means).max())
    gap = np.linalg.norm(means[1] - means[0])
    return bool(least > max(rounding, NEGLIGIBLE * max(most, gap)) and gap > max(rounding, NEGLIGIBLE**2 * most))
