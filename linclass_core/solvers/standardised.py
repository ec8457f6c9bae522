"""Newton's steps for cross-entropy on features that are only standardised: for many weights, or an l1 penalty."""

import numpy as np

from linclass_core.arrays import Floats, one_hot
from linclass_core.numerics.design import Design
from linclass_core.scores import class_log_probabilities
from linclass_core.shared.trace import Objective
from linclass_core.solvers.conjugate_gradients import conjugate_gradients
from linclass_core.solvers.curvature import Step, Trial
from linclass_core.solvers.hessians import HessianMatrix, HessianProducts
from linclass_core.solvers.lasso import Lasso
from linclass_core.solvers.preconditioner import Preconditioner

# With more weights than this, writing H out and solving with it costs more than conjugate gradients do.
MOST_EXACT_WEIGHTS = 280


def suits_exact_steps(objective: Objective) -> bool:
    return not objective.is_sparse and len(objective.targets) * len(objective.phi) <= MOST_EXACT_WEIGHTS


class StandardisedCrossEntropy:
    """Σ cross-entropy + Σ ½ ridge w² + Σ costs |w|, for weights of shape (C, M+1) on a design's φ."""

    def __init__(self, design: Design, objective: Objective) -> None:
        self.design, self.targets = design, objective.targets
        self.own_class = one_hot(objective.codes, max(2, len(self.targets)))
        self.ridge, self.costs = objective.l2 * design.units**2, objective.l1 * design.units
        self.exact = suits_exact_steps(objective)
        self.preconditioner = Preconditioner(design, self.ridge)

    def evaluate(self, weights: Floats) -> Trial:
        log_outputs = class_log_probabilities(self.design.scores(weights))
        penalty = np.sum(0.5 * self.ridge * weights**2 + self.costs * np.abs(weights))
        # Arithmetic on numbers near underflow is very slow, and they count for nothing.
        outputs = np.exp(np.maximum(log_outputs[-len(weights) :], -200.0))
        return Trial(weights, outputs, float(penalty - np.vdot(self.own_class, log_outputs)))

    def gradient(self, at: Trial) -> Floats:
        """Of all but the l1 penalty."""
        return self.design.sums(at.probabilities - self.targets) + self.ridge * at.weights

    def step(self, at: Trial) -> Step:
        gradient = self.gradient(at)
        if self.costs.any():
            return self._proximal_step(at, gradient)
        self.preconditioner.update(at.probabilities * (1 - at.probabilities))
        hessian = HessianProducts(self.design, at.probabilities, self.ridge)
        direction = conjugate_gradients(hessian.times, self.preconditioner, gradient)
        return Step(direction, abs(float(np.vdot(gradient, direction))))

    def _proximal_step(self, at: Trial, gradient: Floats) -> Step:
        """Head for the minimum of the loss's quadratic approximation plus the l1 penalty."""
        form = HessianMatrix if self.exact else HessianProducts
        lasso = Lasso(form(self.design, at.probabilities, self.ridge), gradient, at.weights, self.costs)
        lasso.solve()
        direction = at.weights - lasso.weights
        if len(direction) > 1:
            direction[:, 0] -= direction[:, 0].mean()  # raising every bias alike changes no output
        promised = np.vdot(gradient, direction) + np.sum(self.costs * (np.abs(at.weights) - np.abs(lasso.weights)))
        return Step(direction, abs(float(promised)), lasso.subgradient())

    def scores(self, weights: Floats) -> Floats:
        return self.design.scores(weights)

    def all_rows(self, weights: Floats) -> Floats:
        return weights

    def free_part(self, rows: Floats) -> Floats:
        if len(rows) == 1 or self.costs.any():
            return rows
        return rows - rows.mean(axis=0)  # the same outputs, with the least l2 penalty
