"""The linear support vector machine: the boundary with the widest margin."""

from functools import partial

import numpy as np

from linclass_core.arrays import Floats, Indices, Matrix, Vector, plus_minus_targets
from linclass_core.budget import should_stop
from linclass_core.numerics.centred import Centred
from linclass_core.numerics.whitening import Whitening
from linclass_core.separability import can_be_tested
from linclass_core.shared.iterative import IterativeClassifier, Run
from linclass_core.shared.status import Status
from linclass_core.shared.trace import MOST_NUMBERS, Objective, Systems
from linclass_core.shared.validation import check_amount, check_flag
from linclass_core.solvers.augmented_lagrangian import AugmentedLagrangian, SparseAugmentedLagrangian
from linclass_core.solvers.hard_margin import ample_cost, exact_solution
from linclass_core.solvers.interior_point import InteriorPoint
from linclass_core.sparse import Points, SparseRows, as_dense, dot_rows
from linclass_core.theory import losses

MAX_STEPS = 200
# The interior-point method solves a system over all the features at each step, which beyond this is too slow.
MOST_INTERIOR_FEATURES = 300
# With many classes it is slow sooner. But it alone copes with huge features, such as high powers: a large C x².
MOST_INTERIOR_WEIGHTS = 500
LARGEST_LAGRANGIAN_SCALE = 1e3
MOST_LAGRANGIAN_STEPS = 400


def linear_svm(X: Matrix, t: Vector, C: float = 1.0, tolerance: float = 1e-6) -> tuple[Vector, float]:
    """Return the w, shape (D,), and w₀ that minimise ½‖w‖² + C Σ max(0, 1 − t (wᵀx + w₀)).

    At the minimum w = Σ a x, where each a = α t has 0 ≤ α ≤ C, and Σ a = 0. Improve two of the a at a time.
    X: (N, D), a row for each point. t: (N,), each +1 or −1.
    """
    a = np.zeros(len(X))
    lowest, highest = np.minimum(0, C * t), np.maximum(0, C * t)
    while True:
        w = a @ X
        wanted = t - X @ w  # the bias that would put each point exactly on its margin
        i = np.where(a < highest, wanted, -np.inf).argmax()
        j = np.where(a > lowest, wanted, np.inf).argmin()
        if wanted[i] - wanted[j] < tolerance:  # one bias suits them all
            return w, (wanted[i] + wanted[j]) / 2
        best = (wanted[i] - wanted[j]) / max(np.sum((X[i] - X[j]) ** 2), 1e-12)
        step = min(best, highest[i] - a[i], a[j] - lowest[j])
        a[i] += step
        a[j] -= step


def hinge_cost(scores: Floats, targets: Floats, C: float) -> Floats:
    """Return C Σ max(0, 1 − t y)."""
    return C * losses.hinge(targets * scores).sum(axis=(-2, -1))


def _systems(gradients: list[Floats], matrices: list[Floats], rows: Indices, whitening: Whitening, C: float) -> Systems:
    """The solver's own, in the units of the input and of the objective."""
    to_input = whitening.gradient_to_input
    return Systems(
        C * to_input(np.array(gradients)[rows]),
        C * to_input(to_input(np.array(matrices)[rows]).swapaxes(-1, -2)) if matrices else None,
    )


def _suits_interior_point(X: Floats, n_boundaries: int, C: float) -> bool:
    if X.shape[1] > MOST_INTERIOR_FEATURES:
        return False
    if n_boundaries * X.shape[1] <= MOST_INTERIOR_WEIGHTS:
        return True
    return bool(C * np.ptp(X, axis=0).max() ** 2 > LARGEST_LAGRANGIAN_SCALE)


class LinearSVM(IterativeClassifier):
    """Minimise ½‖w‖² + C Σ max(0, 1 − t (wᵀx + w₀)), bias unpenalised. More than two classes are one-vs-rest.

    The margins lie where the score is ±1, at a distance 1/‖w‖ either side of the boundary.
    `support_` lists the training points that hold any boundary in place: those on or inside a margin.
    `dual_coef_` holds their a = α t, a row for each boundary, so that w = Σ a x.
    `solver_` is "interior point", or "augmented Lagrangian" for a soft margin on many weights or a sparse matrix.

    C: float("inf") is the hard margin, which no point may enter. `fit` raises a ValueError where there is none.
        The loss and the trace are then those of `C_`, a finite cost with the same solution.
    fit_intercept: False holds the bias at 0, so that every boundary passes through the origin.
    """

    C_: float
    takes_sparse = True

    def __init__(self, C: float = 1.0, fit_intercept: bool = True) -> None:
        self.C = C
        self.fit_intercept = fit_intercept

    def _objective(self, phi: Floats, codes: Indices, n_classes: int) -> Objective:
        C = getattr(self, "C_", self.C) if np.inf == self.C else self.C
        cost = partial(hinge_cost, C=check_amount("C", C))
        return Objective(cost, phi, codes, plus_minus_targets(codes, n_classes), l2=1.0)

    def _fit(self, X: Points, codes: Indices) -> None:
        hard, has_bias = np.inf == self.C, check_flag("fit_intercept", self.fit_intercept)
        if hard:
            if not can_be_tested(X):
                raise ValueError("This sparse matrix is too large for a hard margin: use a finite C, or X.toarray().")
            X = as_dense(X)
            self.C_ = ample_cost(X, plus_minus_targets(codes, len(self.classes_)), has_bias)
        else:
            self.C_ = check_amount("C", self.C)
        objective = self._training_objective(X, codes)
        if not isinstance(X, SparseRows) and (hard or _suits_interior_point(X, len(objective.targets), self.C_)):
            self.solver_, signed = "interior point", self._interior_point(X, objective, hard)
        else:
            self.solver_, signed = "augmented Lagrangian", self._augmented_lagrangian(X, objective)
        self.support_ = np.flatnonzero(signed.any(axis=0))
        self.dual_coef_ = signed[:, self.support_]

    def _interior_point(self, X: Floats, objective: Objective, hard: bool) -> Floats:
        """Fit the weights and the trace, and return α t for every point, shape (C, N)."""
        C, targets, has_bias = self.C_, objective.targets, objective.has_bias
        # Divided by C, the objective is Σ hinge + ½ (1/C) ‖w‖².
        whitening = Whitening(X, 1 / C, has_bias)
        solver = InteriorPoint(whitening.design(X), targets, whitening.penalty(1 / C))

        path, cut_short = [np.zeros_like(solver.weights), solver.weights], False
        # The first two rows are zero and the solver's own start, which no step leads to.
        sizes, gradients = [np.zeros(len(solver.weights))] * 2, [path[0]] * 2
        matrices = [np.zeros((len(solver.weights), *solver.penalty.shape))] * 2
        while not solver.solved.all() and len(path) <= MAX_STEPS and not (cut_short := should_stop()):
            step = solver.step()
            path.append(solver.weights)
            sizes.append(step.size)
            gradients.append(step.gradient)
            matrices = [*matrices, step.matrix] if len(path) * step.matrix.size <= MOST_NUMBERS else []

        weights, signed = whitening.to_input(np.array(path)), C * solver.supports() * solver.signed_multipliers()
        if hard and not cut_short:
            # One more row, which no step leads to either.
            weights = np.concatenate([weights, weights[-1:]])
            sizes, gradients, matrices = sizes + sizes[:1], gradients + gradients[:1], matrices + matrices[:1]
            for k, t in enumerate(targets):
                if exact := exact_solution(X, t, signed[k] != 0, has_bias):
                    weights[-1, k], signed[k] = exact

        status = Status.CONVERGED if solver.solved.all() else Status.STEP_LIMIT
        self._finish(objective, Run.of_epochs(weights, np.array(sizes), status, cut_short))
        self.trace_.find_systems = partial(_systems, gradients, matrices, self.trace_.steps, whitening, C)
        self.notes_ += whitening.notes()
        return signed

    def _augmented_lagrangian(self, X: Points, objective: Objective) -> Floats:
        """Do the same as `_interior_point`."""
        centred = Centred(X, objective.has_bias)
        phi = centred.phi
        form = SparseAugmentedLagrangian if objective.is_sparse else AugmentedLagrangian
        solvers = [form(phi, t, self.C_, centred.length**2) for t in objective.targets]

        zeros = np.zeros((len(solvers), phi.shape[1]))
        path, sizes, gradients, cut_short = [zeros], [np.zeros(len(solvers))], [zeros], False
        # The classes take turns, so that a fit that is cut short has learned something of each.
        while not all(each.solved for each in solvers) and len(path) <= MOST_LAGRANGIAN_STEPS and not cut_short:
            size, gradient = np.zeros(len(solvers)), zeros.copy()
            directions = {}
            for k, solver in enumerate(solvers):
                if not solver.solved:
                    gradient[k], directions[k] = solver.gradient, solver.direction()
                    cut_short = should_stop()
            # One product for all the classes reads the points only once.
            all_scores = dot_rows(phi, np.array(list(directions.values())))
            for (k, direction), scores in zip(directions.items(), all_scores, strict=True):
                size[k] = solvers[k].move(direction, scores)
            path.append(np.array([each.weights for each in solvers]))
            sizes.append(size)
            gradients.append(gradient)

        weights = centred.to_input(np.array(path))
        solved = all(each.solved for each in solvers)
        status = Status.CONVERGED if solved else Status.STEP_LIMIT
        run = Run.of_epochs(weights, np.array(sizes), status, cut_short and not solved)
        self._finish(objective, run._replace(approximate=objective.is_sparse))
        kept = centred.gradient_to_input(np.array([gradients[step] for step in self.trace_.steps]))
        self.trace_.find_systems = partial(Systems, kept, None)
        return np.array([each.alpha for each in solvers]) * objective.targets
