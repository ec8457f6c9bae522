"""Softmax outputs trained on squared error instead of cross-entropy."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats, Indices, Matrix, zero_one_targets
from linclass_core.estimator import ProbabilisticClassifier
from linclass_core.scores import activation
from linclass_core.shared.iterative import IterativeClassifier, epoch_limit, starting_weights
from linclass_core.shared.status import Status
from linclass_core.shared.trace import Objective
from linclass_core.shared.validation import check_amount
from linclass_core.solvers.sparse_descent import descent_for
from linclass_core.sparse import Points

# A point with a slope below this has an output within a few thousandths of 0 or 1, or of its target.
SLACK = 0.01


def softmax_squared_error(phi: Matrix, labels: Indices, eta: float, epochs: int) -> Iterator[Matrix]:
    """Descend on the mean of ‖y − t‖², where y = softmax(Wᵀφ). Yield W, shape (M, K), after each step.

    phi: (N, M), a row for each point, with 1 in the first column. labels: (N,), from 0 to K − 1.
    """
    T = np.eye(labels.max() + 1)[labels]  # one-hot targets, (N, K)
    W = np.zeros((phi.shape[1], T.shape[1]))
    for _ in range(epochs):
        A = phi @ W
        Y = np.exp(A - A.max(axis=1, keepdims=True))
        Y /= Y.sum(axis=1, keepdims=True)
        # The chain rule, through ∂y_j/∂a_k = y_j (δ_jk − y_k).
        slopes = 2 * Y * (Y - T - (Y * (Y - T)).sum(axis=1, keepdims=True))
        W = W - eta * phi.T @ slopes / len(phi)
        yield W


def output_error(scores: Floats, targets: Floats) -> Floats:
    """Return Σ ‖y − t‖². With two classes the other output, 1 − y, is off by just as much."""
    total = ((activation(scores) - targets) ** 2).sum(axis=(-2, -1))
    return 2 * total if len(targets) == 1 else total


def output_error_slope(scores: Floats, targets: Floats) -> Floats:
    """Return ∂/∂a_k = 2 y_k (e_k − Σ_j y_j e_j), where e = y − t. It vanishes for a confidently wrong point."""
    y = activation(scores)
    weighted = y * (y - targets)
    if len(targets) == 1:
        return 4 * weighted * (1 - y)
    return 2 * (weighted - y * weighted.sum(axis=0))


def _saturated(scores: Floats, targets: Floats) -> bool:
    """Whether some output is wrong at a point, yet no point pulls at it. At a minimum they pull, and balance."""
    wrong = np.abs(activation(scores) - targets).max(axis=1) > 0.5
    return bool((wrong & (np.abs(output_error_slope(scores, targets)).max(axis=1) < SLACK)).any())


class SoftmaxSquaredError(IterativeClassifier, ProbabilisticClassifier):
    """Batch descent on Σ ‖softmax(Wφ) − t‖² + ½ l2 ‖w‖². The boundaries are straight; the objective is not convex.

    learning_rate: None picks a safe one, and `learning_rate_` holds the one used.
    max_epochs: None allows 200 steps.
    batch: whether the learning rate multiplies the "mean" of the points' gradients, or their "sum".
    """

    takes_sparse = True

    def __init__(
        self,
        l2: float = 0.0,
        learning_rate: float | None = None,
        max_epochs: int | None = None,
        initial_weights: ArrayLike | None = None,
        batch: str = "mean",
    ) -> None:
        self.l2 = l2
        self.learning_rate = learning_rate
        self.max_epochs = max_epochs
        self.initial_weights = initial_weights
        self.batch = batch

    def _objective(self, phi: Floats, codes: Indices, n_classes: int) -> Objective:
        l2 = check_amount("l2", self.l2, zero_allowed=True)
        return Objective(output_error, phi, codes, zero_one_targets(codes, n_classes), l2)

    def _fit(self, X: Points, codes: Indices) -> None:
        objective = self._training_objective(X, codes)
        # The second derivative peaks at 0.31 along one score. With K scores it can reach twice that, and descent is
        # stable up to twice the step that this figure gives.
        curvature = 0.31 if len(self.classes_) == 2 else 0.35
        descent = descent_for(objective)(objective, output_error_slope, curvature, self.learning_rate, batch=self.batch)
        run = descent.run(starting_weights(self.initial_weights, objective), epoch_limit(self.max_epochs, 200))

        finished = run.status is not Status.DIVERGED and not run.cut_short
        if finished and objective.l2 == 0 and objective.mistakes(run.weights[-1:])[0] == 0:
            # Every point is right, so ever longer weights take the error ever closer to 0.
            run = run._replace(status=Status.NO_FINITE_OPTIMUM)
        elif run.status is Status.CONVERGED and _saturated(run.weights[-1] @ objective.phi, objective.targets):
            run = run._replace(status=Status.STALLED)
        self._finish(objective, run)
        self.learning_rate_ = descent.learning_rate
        self.notes_ += descent.notes
