"""Mehrotra's predictor-corrector method for the soft-margin problem. It needs 10 to 30 steps, whatever N is.

    minimise ½ wᵀPw + Σ ξ   subject to   s = t wᵀφ + ξ − 1 ≥ 0  and  ξ ≥ 0

With multipliers α for s and ν for ξ, the optimum has Pw = Σ α t φ, α + ν = 1, α s = 0 and ν ξ = 0. Each step is
Newton's for these equations, aiming the last two at a small positive number that shrinks towards 0.
"""

import numpy as np

from linclass_core.arrays import Flags, Floats
from linclass_core.budget import chunks, should_stop
from linclass_core.newton import solve_damped

# The duality gap, as a share of the objective, at which a problem counts as solved.
TOLERANCE = 1e-10


class InteriorPoint:
    """Solves C problems side by side: φ has shape (M+1, N), the ±1 targets (C, N), and P (M+1, M+1)."""

    def __init__(self, phi: Floats, targets: Floats, penalty: Floats) -> None:
        self.phi, self.targets, self.penalty = phi, targets, penalty
        self.weights = np.zeros((len(targets), len(phi)))
        # s, ξ, α and ν, which all stay positive, in one (4, C, N) array.
        self.positives = np.array([1.0, 2.0, 0.5, 0.5])[:, None, None] * np.ones(targets.shape)
        self.solved = np.zeros(len(targets), dtype=bool)

    def step(self) -> None:
        phi, targets, positives = self.phi, self.targets, self.positives
        slacks, multipliers = positives[:2], positives[2:]
        ratios = slacks / multipliers
        stiffness = 1 / (ratios[0] + ratios[1])
        matrix = self.penalty + sum(
            (stiffness[:, None, part] * phi[:, part]) @ phi[:, part].T
            for part in chunks(phi.shape[1], self.weights.size)
        )
        imbalance = (multipliers[0] * targets) @ phi.T - self.weights @ self.penalty

        def direction(wanted: Floats) -> tuple[Floats, Floats]:
            """Return the changes in w and in (s, ξ, α, ν) that change (αs, νξ) by `wanted` × (α, ν)."""
            should_stop()
            pull = stiffness * (wanted[0] - wanted[1])
            weight_change = solve_damped(matrix, imbalance + (pull * targets) @ phi.T)
            change = np.empty_like(positives)
            change[2] = pull - stiffness * targets * (weight_change @ phi)
            change[3] = -change[2]
            change[:2] = wanted - ratios * change[2:]
            return weight_change, change

        def reach(change: Floats) -> Floats:
            """Return the longest step, up to 1, that leaves nothing negative, shape (C, 1)."""
            return -1 / (change / positives).min(axis=(0, 2), initial=-1.0)[:, None]

        # The predictor aims straight at 0. How far it gets decides how boldly the corrector aims.
        gap = _duality_gap(positives)
        _, predicted = direction(-slacks)
        shrinkage = _duality_gap(positives + reach(predicted) * predicted) / gap
        aim = (shrinkage**3 * gap / (2 * phi.shape[1]))[:, None]
        weight_change, change = direction((aim - predicted[:2] * predicted[2:]) / multipliers - slacks)

        size = 0.995 * reach(change) * ~self.solved[:, None]
        self.weights = self.weights + size * weight_change
        self.positives = positives + size * change
        value = 0.5 * np.vecdot(self.weights @ self.penalty, self.weights) + self.positives[1].sum(axis=1)
        self.solved = _duality_gap(self.positives) <= TOLERANCE * value

    def supports(self) -> Flags:
        """Return where α > 0, shape (C, N). One of α and s tends to 0, so compare them."""
        surplus, _, alpha, _ = self.positives
        return alpha > surplus * alpha.max(axis=1, keepdims=True)


def _duality_gap(positives: Floats) -> Floats:
    """Return Σ αs + Σ νξ for each problem."""
    products = np.vecdot(positives[:2], positives[2:])
    return products[0] + products[1]
