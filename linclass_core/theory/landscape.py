"""The mean loss as a landscape over the weights, and walks down it.

Each row of `signed` is a point times its target, tφ, so that the margins are `signed @ w`.
"""

from collections.abc import Callable

import numpy as np

from linclass_core.arrays import Floats
from linclass_core.budget import chunks
from linclass_core.scores import sigmoid
from linclass_core.theory import losses

Loss = Callable[[Floats], Floats]

# d loss / d margin. At a kink or a jump, it is the slope on the left.
SLOPES: dict[Loss, Loss] = {
    losses.zero_one: np.zeros_like,
    losses.perceptron: lambda margin: np.where(margin <= 0, -1.0, 0.0),
    losses.squared: lambda margin: 2 * (margin - 1),
    losses.hinge: lambda margin: np.where(margin <= 1, -1.0, 0.0),
    losses.log: lambda margin: -sigmoid(-margin),
}


def mean_loss(loss: Loss, signed: Floats, weights: Floats) -> Floats:
    """Return the mean loss for each of many weights: (..., M) -> (...)."""
    stack = weights.reshape(-1, signed.shape[1])
    means = [loss(stack[part] @ signed.T).mean(axis=1) for part in chunks(len(stack), len(signed))]
    return np.concatenate(means).reshape(weights.shape[:-1])


def gradient(loss: Loss, signed: Floats, weights: Floats) -> Floats:
    """Return the mean of loss′(m) tφ."""
    return SLOPES[loss](signed @ weights) @ signed / len(signed)


def descent_path(loss: Loss, signed: Floats, start: Floats, steps: int) -> Floats:
    """Return the weights before and after each step, (steps + 1, M), at a rate that even the squared loss can take."""
    curvature = 2 * np.linalg.eigvalsh(signed.T @ signed / len(signed))[-1]
    rate = 1 / curvature if curvature > 1e-100 else 0.0
    path = [start]
    for _ in range(steps):
        path.append(path[-1] - rate * gradient(loss, signed, path[-1]))
    return np.array(path)


def jump_angles(signed: Floats) -> Floats:
    """Return the directions of w in the plane, sorted within [0, 2π), at which a point crosses the boundary."""
    angles = np.arctan2(signed[:, 1], signed[:, 0])
    return np.unique(np.concatenate([angles - np.pi / 2, angles + np.pi / 2]) % (2 * np.pi))


def log_loss_terms(phi: Floats, t: Floats, w: Floats) -> Floats:
    """Return each point's (y − t) φ, shape (N, M), for y = σ(wᵀφ) and t = 0 or 1. Their sum is the gradient."""
    return (sigmoid(phi @ w) - t)[:, None] * phi
