"""Adaline: least squares, learned by the delta rule."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats, Indices, Matrix, Vector, plus_minus_targets, zero_one_targets
from linclass_core.shared.iterative import IterativeClassifier, epoch_limit, starting_weights, visiting_order
from linclass_core.shared.trace import Objective
from linclass_core.shared.validation import check_amount, check_choice, check_flag
from linclass_core.solvers.shooting import LINEAR
from linclass_core.solvers.sparse_descent import descent_for
from linclass_core.sparse import Points


def adaline(phi: Matrix, t: Vector, eta: float, epochs: int) -> Iterator[Vector]:
    """Descend on ½ Σ (t − wᵀφ)² by the delta rule, and yield w, shape (M,), after each point.

    phi: (N, M), a row for each point, with 1 in the first column. t: (N,), each +1 or −1.
    """
    w = np.zeros(phi.shape[1])
    for _ in range(epochs):
        for phi_n, t_n in zip(phi, t, strict=True):
            error = t_n - w @ phi_n
            w = w + eta * error * phi_n
            yield w


def squared_error(scores: Floats, targets: Floats) -> Floats:
    """Return ½ Σ (wᵀφ − t)²."""
    return 0.5 * ((scores - targets) ** 2).sum(axis=(-2, -1))


def mean_squared_error(scores: Floats, targets: Floats) -> Floats:
    """Return (1/N) Σ (wᵀφ − t)²."""
    return 2 * squared_error(scores, targets) / targets.shape[-1]


def squared_error_slope(scores: Floats, targets: Floats) -> Floats:
    """Return ∂/∂score = wᵀφ − t, so that a step is w ← w + η (t − wᵀφ) φ."""
    return scores - targets


class Adaline(IterativeClassifier):
    """Descend on ½ Σ (t − wᵀφ)² with t = ±1, one output a class when there are more than two.

    Unlike the perceptron it learns from the score itself, not from its sign, so every point moves the weights.

    solver: "stochastic" steps after each point, and "gradient" after all of them.
    learning_rate: η. None picks a safe one, and `learning_rate_` holds the one used.
    max_epochs: None allows 1,000 batch steps, or about 1,600 visits and at least 5 epochs.
    fit_intercept: False holds the bias at 0, so that every boundary passes through the origin.
    shuffle: whether stochastic descent visits the points in one random order, or as they are listed.
    batch: whether the learning rate of batch descent multiplies the "mean" of the points' gradients, or their "sum".
    encoding: the targets t are −1 and +1 ("plus_minus"), or 0 and 1 ("zero_one").
    mean_loss: True descends on (1/N) Σ (t − wᵀφ)², so each step is twice as long. `batch` then has no effect.

    After `fit`, `output_weights_` are the weights that were learned, bias first. With two classes, the second is
    predicted where their output is above `output_threshold_`: 0, or 0.5 for targets of 0 and 1. `intercept_` is the
    bias minus that threshold, so that the sign of `decision_function` gives the class, as in every other model.
    """

    takes_sparse = True

    def __init__(
        self,
        learning_rate: float | None = None,
        max_epochs: int | None = None,
        solver: str = "stochastic",
        random_state: int | None = 0,
        initial_weights: ArrayLike | None = None,
        fit_intercept: bool = True,
        shuffle: bool = True,
        batch: str = "mean",
        encoding: str = "plus_minus",
        mean_loss: bool = False,
    ) -> None:
        self.learning_rate = learning_rate
        self.max_epochs = max_epochs
        self.solver = solver
        self.random_state = random_state
        self.initial_weights = initial_weights
        self.fit_intercept = fit_intercept
        self.shuffle = shuffle
        self.batch = batch
        self.encoding = encoding
        self.mean_loss = mean_loss

    def _objective(self, phi: Floats, codes: Indices, n_classes: int) -> Objective:
        check_choice("encoding", self.encoding, ("plus_minus", "zero_one"))
        loss = mean_squared_error if check_flag("mean_loss", self.mean_loss) else squared_error
        if self.encoding == "plus_minus":
            return Objective(loss, phi, codes, plus_minus_targets(codes, n_classes), l2=0.0)
        cut = 0.5 if n_classes == 2 else 0.0
        return Objective(loss, phi, codes, zero_one_targets(codes, n_classes), l2=0.0, cut=cut)

    def _fit(self, X: Points, codes: Indices) -> None:
        check_choice("solver", self.solver, ("stochastic", "gradient"))
        objective = self._training_objective(X, codes)
        order = visiting_order(self.shuffle, self.random_state, len(X)) if self.solver == "stochastic" else None
        epochs = epoch_limit(self.max_epochs, 1000 if order is None else max(5, 1600 // len(X)))

        # The mean loss has no ½, which doubles every gradient. That is the same as doubling the rate.
        factor, batch = (2, "mean") if self.mean_loss else (1, self.batch)
        rate = None if self.learning_rate is None else factor * check_amount("learning_rate", self.learning_rate)
        descent = descent_for(objective)(objective, squared_error_slope, 1.0, rate, order, LINEAR, batch)
        self._finish(objective, descent.run(starting_weights(self.initial_weights, objective), epochs))
        self.learning_rate_ = descent.learning_rate / factor
        self.notes_ += descent.notes
        self.output_weights_, self.output_threshold_ = self.trace_.weights[-1], objective.cut
        self.intercept_ = self.intercept_ - objective.cut
