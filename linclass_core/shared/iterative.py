"""What the linear models that learn step by step have in common."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats, Indices
from linclass_core.estimator import LinearClassifier
from linclass_core.shared.status import Status
from linclass_core.shared.trace import Objective, Recorder, Trace, room_for_rows
from linclass_core.shared.validation import (
    check_classes,
    check_flag,
    check_labels,
    check_numbers,
    check_random_state,
    check_whole,
)
from linclass_core.sparse import Points, design_matrix


class Run(NamedTuple):
    """What a solver hands back: the parts of its `Trace`, in the units of the input, and how it ended."""

    weights: Floats
    steps: Indices
    epochs: Indices
    status: Status
    cut_short: bool
    previous: Floats
    order: Indices | None = None
    preconditioner: Floats | None = None
    sizes: Floats | None = None
    subgradients: Floats | None = None
    approximate: bool = False

    @classmethod
    def of_epochs(cls, path: Floats, sizes: Floats, status: Status, cut_short: bool) -> "Run":
        """Describe a whole path, start included, on which every step is an epoch."""
        steps = np.arange(len(path))
        if len(path) > room_for_rows(path[0].size):
            recorder = Recorder(weights=path[0])
            recorder.extend(weights=path[1:])
            steps = recorder.columns()["steps"]
        return cls(path[steps], steps, steps, status, cut_short, path[np.maximum(steps - 1, 0)], sizes=sizes[steps])


class IterativeClassifier(LinearClassifier):
    """After `fit`: `status_` says how it ended, `n_iter_` counts its steps, and `trace_` replays them.

    `cut_short_` is true if a supervisor (see `budget`) stopped it.
    """

    status_: Status
    n_iter_: int
    trace_: Trace
    cut_short_: bool
    fit_intercept = True

    def _objective(self, phi: Floats, codes: Indices, n_classes: int) -> Objective:
        raise NotImplementedError

    def loss(self, X: ArrayLike, y: ArrayLike, weights: ArrayLike) -> Floats:
        """Return this method's objective on (X, y) for a stack of weights, bias first: (G, C, M+1) -> (G,)."""
        points = self._check_points(X)
        if self.__sklearn_is_fitted__():
            classes = self.classes_
            matches = check_labels(y, len(points)) == classes[:, None]
            if not matches.any(axis=0).all():
                raise ValueError("y has a label that the model was not fitted on.")
            codes = matches.argmax(axis=0)
        else:
            classes, codes = check_classes(y, len(points))
        objective = self._objective(design_matrix(points), codes, len(classes))
        stack = check_numbers(weights, "weights")
        shape = (len(objective.targets), len(objective.phi))
        if stack.shape[1:] != shape or len(stack) == 0:
            raise ValueError(f"weights must have shape (G, {shape[0]}, {shape[1]}), not {stack.shape}.")
        return objective.losses(stack)

    def _training_objective(self, X: Points, codes: Indices) -> Objective:
        phi = design_matrix(X, check_flag("fit_intercept", self.fit_intercept))
        return self._objective(phi, codes, len(self.classes_))

    def _finish(self, objective: Objective, run: Run) -> None:
        self.trace_ = Trace(
            objective,
            run.weights,
            run.steps,
            run.epochs,
            previous=run.previous,
            order=run.order,
            preconditioner=run.preconditioner,
            sizes=run.sizes,
            subgradients=run.subgradients,
            approximate=run.approximate,
        )
        self.status_, self.cut_short_, self.n_iter_ = run.status, run.cut_short, int(run.steps[-1])
        self._set_weights(run.weights[-1])


def starting_weights(given: ArrayLike | None, objective: Objective) -> Floats:
    """Return (C, M+1) weights: zeros, unless some were given."""
    shape = (len(objective.targets), len(objective.phi))
    if given is None:
        return np.zeros(shape)
    weights = np.atleast_2d(check_numbers(given, "initial_weights"))
    if weights.shape != shape:
        raise ValueError(f"initial_weights must have shape {shape}, bias first, not {weights.shape}.")
    if not objective.has_bias and weights[:, 0].any():
        raise ValueError("With fit_intercept=False, the bias in initial_weights must be 0.")
    return weights.copy()


def visiting_order(shuffle: bool, random_state: int | None, n_points: int) -> Indices:
    if check_flag("shuffle", shuffle):
        return check_random_state(random_state).permutation(n_points)
    return np.arange(n_points)


def epoch_limit(max_epochs: int | None, default: int) -> int:
    return default if max_epochs is None else check_whole("max_epochs", max_epochs, 1)
