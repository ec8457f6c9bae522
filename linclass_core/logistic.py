"""Logistic regression, and softmax regression for more than two classes."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats, Indices, Matrix, Vector, zero_one_targets
from linclass_core.budget import OutOfTime
from linclass_core.estimator import ProbabilisticClassifier
from linclass_core.numerics.design import Design
from linclass_core.numerics.sparse_design import SparseDesign
from linclass_core.numerics.whitening import Whitening
from linclass_core.scores import activation, log_softmax, softplus
from linclass_core.separability import can_be_tested, has_one_sided_feature, is_partly_separable, is_separable
from linclass_core.shared.iterative import IterativeClassifier, Run, epoch_limit, starting_weights, visiting_order
from linclass_core.shared.status import Status
from linclass_core.shared.trace import Objective
from linclass_core.shared.validation import check_amount, check_choice
from linclass_core.solvers.newton import plain_newton, safeguarded_newton
from linclass_core.solvers.shooting import SIGMOID, SOFTMAX
from linclass_core.solvers.sparse_descent import descent_for
from linclass_core.solvers.standardised import suits_exact_steps
from linclass_core.sparse import Points, SparseRows, as_dense, as_sparse


def logistic_regression(phi: Matrix, t: Vector, l2: float = 1.0, steps: int = 20) -> Iterator[Vector]:
    """Minimise −Σ [t ln y + (1 − t) ln(1 − y)] + ½ l2 ‖w‖², where y = σ(wᵀφ), by Newton's method.

    Yield w, shape (M,), after each step w ← w − H⁻¹∇, until the scores come to rest.
    phi: (N, M), a row for each point, with 1 in the first column. t: (N,), each 0 or 1.
    """
    w = np.zeros(phi.shape[1])
    penalty = l2 * np.eye(len(w))
    penalty[0, 0] = 0  # the bias is free
    for _ in range(steps):
        y = 1 / (1 + np.exp(-(phi @ w)))
        gradient = phi.T @ (y - t) + penalty @ w
        hessian = (phi.T * (y * (1 - y))) @ phi + penalty  # ΦᵀRΦ, with R = diag(y (1 − y))
        step = np.linalg.solve(hessian, gradient)
        w = w - step
        yield w
        if np.abs(phi @ step).max() < 1e-3:  # the error that remains is about the square of this
            return


def cross_entropy(scores: Floats, targets: Floats) -> Floats:
    """Return −Σ ln p(own class | x), for scores (..., C, N) and 0/1 targets (C, N)."""
    if len(targets) == 1:
        return softplus((1 - 2 * targets) * scores).sum(axis=(-2, -1))
    return -(targets * log_softmax(scores, axis=-2)).sum(axis=(-2, -1))


def cross_entropy_slope(scores: Floats, targets: Floats) -> Floats:
    """Return ∂/∂score = y − t, so that the gradient is Σ (y − t) φ."""
    return activation(scores) - targets


class LogisticRegression(IterativeClassifier, ProbabilisticClassifier):
    """Minimise Σ cross-entropy + ½ l2 ‖w‖² + l1 ‖w‖₁, bias unpenalised. scikit-learn's C is 1 / (l1 + l2).

    solver: "newton", "gradient" (batch descent) or "stochastic" (one point at a time).
    learning_rate: for the descents. None picks a safe one, and `learning_rate_` holds the one used.
    max_epochs: None allows 200 Newton steps, 5,000 batch steps, or about 20,000 visits and at least 10 epochs.
    fit_intercept: False holds the bias at 0, so that every boundary passes through the origin.
    shuffle: whether stochastic descent visits the points in one random order, or as they are listed.
    batch: whether the learning rate of batch descent multiplies the "mean" of the points' gradients, or their "sum".
    l1: makes the weights of the least useful features exactly 0. It needs the solver "newton". For l1 alone, set l2=0.
    """

    takes_sparse = True

    def __init__(
        self,
        l2: float = 1.0,
        solver: str = "newton",
        learning_rate: float | None = None,
        max_epochs: int | None = None,
        random_state: int | None = 0,
        initial_weights: ArrayLike | None = None,
        fit_intercept: bool = True,
        shuffle: bool = True,
        batch: str = "mean",
        l1: float = 0.0,
    ) -> None:
        self.l2 = l2
        self.solver = solver
        self.learning_rate = learning_rate
        self.max_epochs = max_epochs
        self.random_state = random_state
        self.initial_weights = initial_weights
        self.fit_intercept = fit_intercept
        self.shuffle = shuffle
        self.batch = batch
        self.l1 = l1

    def _objective(self, phi: Floats, codes: Indices, n_classes: int) -> Objective:
        l2 = check_amount("l2", self.l2, zero_allowed=True)
        l1 = check_amount("l1", self.l1, zero_allowed=True)
        return Objective(cross_entropy, phi, codes, zero_one_targets(codes, n_classes), l2, l1=l1)

    def _fit(self, X: Points, codes: Indices) -> None:
        check_choice("solver", self.solver, ("newton", "gradient", "stochastic"))
        objective = self._training_objective(X, codes)
        if objective.l1 and self.solver != "newton":
            raise ValueError(
                f"An l1 penalty needs solver='newton', not {self.solver!r}: gradient descent steps over the corner "
                "of |w|, so no weight would become exactly 0."
            )
        start = starting_weights(self.initial_weights, objective)
        if self.solver == "newton":
            run, at_rest = self._newton(X, objective, start)
        else:
            run, at_rest = self._descend(objective, start), False

        finished = run.status is not Status.DIVERGED and not run.cut_short
        if finished and not at_rest and not objective.is_penalised:
            run = self._check_for_separation(X, objective, run)
        self._finish(objective, run)

    def _newton(self, X: Points, objective: Objective, start: Floats) -> tuple[Run, bool]:
        self.learning_rate_, max_steps = 1.0, epoch_limit(self.max_epochs, 200)
        if run := plain_newton(logistic_regression, objective, start, max_steps):
            return run, True
        if isinstance(X, SparseRows):
            design = SparseDesign(objective.phi, objective.l2, objective.has_bias)
            # Rough steps can come to rest although the weight of a rare word would grow without end.
            return safeguarded_newton(objective, design, start, max_steps)[0], False
        if objective.l1 or not suits_exact_steps(objective):
            transposed_already = objective.phi[1:].T
            standardised = Design(transposed_already, objective.l2, objective.has_bias)
            run, at_rest = safeguarded_newton(objective, standardised, start, max_steps)
            if at_rest and not objective.is_penalised:  # these steps are rough too
                at_rest = not has_one_sided_feature(as_sparse(X), objective.codes)
            return run, at_rest
        whitening = Whitening(X, objective.l2, objective.has_bias)
        self.notes_ += whitening.notes()
        return safeguarded_newton(objective, whitening, start, max_steps)

    def _descend(self, objective: Objective, start: Floats) -> Run:
        n_points = len(objective.codes)
        order = visiting_order(self.shuffle, self.random_state, n_points) if self.solver == "stochastic" else None
        # The curvature is the most that the slope of a sigmoid, or a softmax, can be.
        output, curvature = (SIGMOID, 0.25) if len(start) == 1 else (SOFTMAX, 0.5)
        descent = descent_for(objective)(
            objective, cross_entropy_slope, curvature, self.learning_rate, order, output, self.batch
        )
        self.learning_rate_ = descent.learning_rate
        self.notes_ += descent.notes
        return descent.run(start, epoch_limit(self.max_epochs, 5000 if order is None else max(10, 20_000 // n_points)))

    def _check_for_separation(self, X: Points, objective: Objective, run: Run) -> Run:
        """With no penalty there is no minimum if the weights can grow so as to help some point and hurt none."""
        # A loss below ln 2 puts every point strictly on its own side.
        if objective.losses(run.weights[-1:])[0] < 0.99 * np.log(2):
            return run._replace(status=Status.NO_FINITE_OPTIMUM)
        if not can_be_tested(X):
            if has_one_sided_feature(as_sparse(X), objective.codes):
                return run._replace(status=Status.NO_FINITE_OPTIMUM)
            self.notes_.append(
                "The sparse matrix is too large to test whether some weights would grow without end. "
                "Any l2 above 0 gives a finite optimum."
            )
            return run
        X = as_dense(X)
        try:
            if not is_partly_separable(X, objective.codes, objective.has_bias):
                return run
            overlapping = objective.mistakes(run.weights[-1:])[0] and not is_separable(
                X, objective.codes, objective.has_bias
            )
        except OutOfTime:
            return run._replace(status=Status.STEP_LIMIT, cut_short=True)
        if overlapping:
            self.notes_.insert(
                0,
                "Some of the points can be separated perfectly although others overlap, so some weights would grow "
                "without end. Any l2 above 0 gives a finite optimum.",
            )
        return run._replace(status=Status.NO_FINITE_OPTIMUM)
