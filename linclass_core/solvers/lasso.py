"""The minimum of a quadratic plus an l1 penalty, which is where a Newton step leads under that penalty.

While no weight changes its sign, |w| is linear and the whole is a quadratic. So fix the signs, and solve for the
weights that are free. A weight that would cross 0 stops there, and is held until its slope outweighs its cost.
"""

import numpy as np

from linclass_core.arrays import Flags, Floats
from linclass_core.budget import should_stop
from linclass_core.solvers.hessians import Hessian

# A slope must exceed the cost by this share to move a weight from 0, so that rounding moves none.
SLACK = 1e-9
# How many systems one step may solve. Inexact answers are not worth refining for long: the next step does that.
MOST_EXACT_SOLVES, MOST_INEXACT_SOLVES = 1000, 12
FEWEST_FREED = 30
TRIAL_SIZES = (1.0, 0.5, 0.25, 0.1, 0.03, 0.01)


class Lasso:
    """Minimises ∇ᵀ(v − w) + ½ (v − w)ᵀH(v − w) + Σ cost |v| over v, from v = w. The biases have a cost of 0.

    `weights` is v, and `slopes` is the gradient there of the first two terms.
    """

    def __init__(self, hessian: Hessian, gradient: Floats, weights: Floats, costs: Floats) -> None:
        self.hessian, self.costs = hessian, costs
        self.weights, self.slopes = weights, gradient

    def solve(self) -> None:
        free, signs = self._free_weights()
        for _ in range(MOST_EXACT_SOLVES if self.hessian.exact else MOST_INEXACT_SOLVES):
            step = self.hessian.solve(self.slopes + self.costs * signs, free)
            stopped = self._move(step, signs)
            if should_stop() and not self.hessian.exact:
                return
            if stopped.any():
                free &= ~stopped
                continue
            solved = free
            free, signs = self._free_weights()
            if not (free & ~solved).any():
                return

    def subgradient(self) -> Floats:
        """Return g, the slope of |v|: its sign, or at 0 the number from −1 to 1 that balances the other terms best."""
        balancing = np.divide(-self.slopes, self.costs, out=np.zeros_like(self.slopes), where=self.costs > 0)
        return np.where(self.weights == 0, balancing.clip(-1, 1), np.sign(self.weights) * (self.costs > 0))

    def _free_weights(self) -> tuple[Flags, Floats]:
        """Return the weights that may move, and the sign that each must keep. A bias has none."""
        free = (self.weights != 0) | (self.costs == 0)
        excess = np.where(free, 0.0, np.abs(self.slopes) - (1 + SLACK) * self.costs)
        # Most weights will stay at 0, so only those with the steepest slopes are freed at a time.
        most = min(max(FEWEST_FREED, int(free.sum()) // 2), excess.size)
        free |= (excess > 0) & (excess >= np.partition(excess.ravel(), -most)[-most])
        signs = np.sign(np.where(self.weights == 0, -self.slopes, self.weights))
        return free, signs * (self.costs > 0)

    def _move(self, step: Floats, signs: Floats) -> Flags:
        """Go along −step as far as pays, and return the weights that had to stop at 0."""
        crossing = signs * (self.weights - step) < 0
        reach = np.divide(self.weights, step, out=np.full(step.shape, np.inf), where=crossing)
        # Up to the first crossing the step is sure to help. A longer one may not, but can stop many weights at once.
        safe = min(1.0, reach.min())
        for size in [*(size for size in TRIAL_SIZES if size > safe), safe]:
            stopped = reach <= size
            weights = np.where(stopped, 0.0, self.weights - size * step)
            change = weights - self.weights
            bend = self.hessian.times(change)
            if np.vdot(self.slopes + self.costs * signs + bend / 2, change) < 0:
                break
        self.weights, self.slopes = weights, self.slopes + bend
        return stopped
