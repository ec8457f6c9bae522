"""Mehrotra's predictor-corrector method for the soft-margin problem. It needs 10 to 30 steps, whatever N is.

    minimise ½ wᵀPw + Σ ξ   subject to   s = t wᵀφ + ξ − 1 ≥ 0  and  ξ ≥ 0

With multipliers α for s and ν for ξ, the optimum has Pw = Σ α t φ, α + ν = 1, α s = 0 and ν ξ = 0. Each step is
Newton's for these equations, aiming the last two at a small positive number that shrinks towards 0.
"""

from typing import NamedTuple

import numpy as np

from linclass_core.arrays import Flags, Floats
from linclass_core.budget import chunks, should_stop
from linclass_core.solvers.curvature import FEW_TERMS, lift

# The duality gap, as a share of the objective, at which a problem counts as solved.
TOLERANCE = 1e-10
# The corrector can go round in circles. After this many steps, every other one is a plain step towards the centre.
BOLD_STEPS = 30


class Step(NamedTuple):
    """For each problem, w ← w − size × d, where matrix @ d = gradient."""

    size: Floats
    gradient: Floats
    matrix: Floats


class InteriorPoint:
    """Solves C problems side by side: φ has shape (M+1, N), the ±1 targets (C, N), and P (M+1, M+1)."""

    def __init__(self, phi: Floats, targets: Floats, penalty: Floats) -> None:
        self.phi, self.targets, self.penalty = phi, targets, penalty
        # On whitened φ this is twice the least-squares solution, which is usually close.
        self.weights = 2 * targets.dot(phi.T) / phi.shape[1]
        excess = targets * self.weights.dot(phi) - 1
        slacks = np.maximum([excess, -excess], 0.0) + 0.5
        # s, ξ, α and ν, which all stay positive, in one (4, C, N) array. They start with αs = νξ.
        self.positives = np.concatenate([slacks, slacks[::-1] / slacks.sum(axis=0)])
        self.solved = np.zeros(len(targets), dtype=bool)
        self.gap, self.steps = _duality_gap(self.positives), 0

    def step(self) -> Step:
        phi, targets, positives = self.phi, self.targets, self.positives
        slacks, multipliers = positives[:2], positives[2:]
        ratios = slacks / multipliers
        stiffness = 1 / (ratios[0] + ratios[1])
        matrix = self._matrices(stiffness)
        imbalance = (multipliers[0] * targets).dot(phi.T) - self.weights.dot(self.penalty)
        signed_stiffness = stiffness * targets

        def direction(wanted: Floats) -> tuple[Floats, Floats, Floats]:
            """Return a force, and its changes in w and (s, ξ, α, ν) that change (αs, νξ) by `wanted` × (α, ν)."""
            should_stop()
            pull = stiffness * (wanted[0] - wanted[1])
            force = imbalance + (pull * targets).dot(phi.T)
            weight_change = np.linalg.solve(matrix, force[..., None])[..., 0]
            change = np.empty(positives.shape)
            np.subtract(pull, signed_stiffness * weight_change.dot(phi), out=change[2])
            np.negative(change[2], out=change[3])
            np.subtract(wanted, ratios * change[2:], out=change[:2])
            return force, weight_change, change

        def reach(change: Floats) -> Floats:
            """Return the longest step, up to 1, that leaves nothing negative, shape (C, 1)."""
            return -1 / (change / positives).min(axis=(0, 2), initial=-1.0)[:, None]

        # The predictor aims straight at 0. How far it gets decides how boldly the corrector aims.
        gap = self.gap
        *_, predicted = direction(-slacks)
        shrinkage = (_duality_gap(positives + reach(predicted) * predicted) / gap)[:, None]
        mean = gap[:, None] / (2 * phi.shape[1])
        self.steps += 1
        cautious = self.steps > BOLD_STEPS and self.steps % 2
        aim = 0.3 * mean if cautious else shrinkage**3 * mean - predicted[:2] * predicted[2:]
        force, weight_change, change = direction(aim / multipliers - slacks)

        # Stop short of the boundary, by less and less as the steps close in.
        short = 0.1 if cautious else np.minimum(shrinkage + 1e-5, 0.005)
        size = (1 - short) * reach(change) * ~self.solved[:, None]
        self.weights = self.weights + size * weight_change
        self.positives = positives + size * change
        value = 0.5 * np.vecdot(self.weights @ self.penalty, self.weights) + self.positives[1].sum(axis=1)
        self.gap = _duality_gap(self.positives)
        self.solved = self.gap <= TOLERANCE * value
        return Step(size[:, 0], -force, matrix)

    def _matrices(self, stiffness: Floats) -> Floats:
        """Return P + Σ stiffness · φφᵀ for each problem."""
        matrices, is_wide = self.penalty, len(self.phi) > FEW_TERMS
        for part in chunks(self.phi.shape[1], self.weights.size):
            phi = self.phi[:, part]
            if is_wide:
                scaled = np.sqrt(stiffness[:, None, part]) * phi
                matrices = matrices + scaled @ scaled.mT  # a product with its own transpose takes half the time
            else:
                matrices = matrices + (stiffness[:, None, part] * phi) @ phi.T
        return lift(matrices)

    def supports(self) -> Flags:
        """Return where α > 0, shape (C, N). One of α and s tends to 0, so compare them."""
        surplus, _, alpha, _ = self.positives
        return alpha > surplus * alpha.max(axis=1, keepdims=True)

    def signed_multipliers(self) -> Floats:
        """Return α t, shape (C, N)."""
        return self.positives[2] * self.targets


def _duality_gap(positives: Floats) -> Floats:
    """Return Σ αs + Σ νξ for each problem."""
    products = np.vecdot(positives[:2], positives[2:])
    return products[0] + products[1]
