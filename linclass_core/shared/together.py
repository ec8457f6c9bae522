"""Which fits can be made side by side, and turning the results into fitted models."""

import copy
from collections.abc import Iterator, Sequence

import numpy as np

from linclass_core.arrays import Floats, Labels
from linclass_core.estimator import Classifier, clone
from linclass_core.logistic import LogisticRegression
from linclass_core.perceptron import PATIENT_VISITS, STEPS, Perceptron, score_rounding
from linclass_core.shared.iterative import IterativeClassifier, epoch_limit, visiting_order
from linclass_core.shared.status import Status
from linclass_core.solvers.side_by_side import Converged, newtons, perceptrons, random_mistakes
from linclass_core.sparse import SparseRows

# With more points than this, a single fit spends little of its time on starting NumPy's calls.
MOST_POINTS = 300
# Beyond this, a product of coordinates and weights might overflow.
LARGEST_COORDINATE = 1e50
# Runs that take mistakes at random are trained in groups whose points fit in the processor's cache.
MOST_NUMBERS = 500_000


def fit_together(
    model: Classifier, Xs: Sequence[Floats], ys: Sequence[Labels], seeds: Sequence[int]
) -> Iterator[tuple[int, Classifier]]:
    """Yield the number of each sample that could be fitted in this way, with its fit. There may be none."""
    if not isinstance(model, Perceptron | LogisticRegression) or not _is_plain(model) or not Xs:
        return
    if isinstance(Xs[0], SparseRows):
        return
    is_random, shape = isinstance(model, Perceptron) and model.shuffle == "random_mistake", Xs[0].shape
    if len(shape) != 2 or shape[0] > MOST_POINTS or any(X.shape != shape for X in Xs):
        return
    if shape[1] != 2 and not is_random:
        return
    X, y = np.array(Xs, dtype=float), np.array(ys)
    if len(classes := np.unique(y)) != 2 or not (np.abs(X) < LARGEST_COORDINATE).all():
        return
    try:
        template = clone(model).fit(np.eye(2, shape[1]), classes)  # checks the settings
    except ValueError:
        return
    del template.trace_
    positive = y == classes[1]
    has_both = positive.any(axis=1) & ~positive.all(axis=1)
    if isinstance(model, LogisticRegression):
        found = _newtons(model, X, positive)
    elif is_random:
        found = _as_set(model, _random_mistakes(model, X, positive, seeds), shape[0])
    else:
        found = _as_set(model, _in_fixed_order(model, X, positive), shape[0])
    for each in found:
        if has_both[each.run]:
            fitted = _fitted(template, each)
            if is_random:
                fitted.set_params(random_state=seeds[each.run])
            yield each.run, fitted


def _is_plain(model: Perceptron | LogisticRegression) -> bool:
    if model.initial_weights is not None:
        return False
    if isinstance(model, LogisticRegression):
        return model.solver == "newton" and model.fit_intercept and model.l2 != 0 and model.l1 == 0
    return model.at_zero == "mistake" and model.variant == "classic" and model.shuffle != "every_epoch"


def _in_fixed_order(model: Perceptron, X: Floats, positive: Labels) -> Iterator[Converged]:
    t, n_points = 2.0 * positive - 1, X.shape[1]
    order = visiting_order(bool(model.shuffle), model.random_state, n_points)
    signed = np.stack([t * model.fit_intercept, t * X[..., 0], t * X[..., 1]]).take(order, axis=2)
    return perceptrons(signed, _limits(model, signed.swapaxes(0, 1)))


def _random_mistakes(model: Perceptron, X: Floats, positive: Labels, seeds: Sequence[int]) -> Iterator[Converged]:
    size = max(1, MOST_NUMBERS // X[0].size)
    for first in range(0, len(X), size):
        group = slice(first, first + size)
        t = 2.0 * positive[group, :, None] - 1
        signed = np.concatenate([t * model.fit_intercept, t * X[group]], axis=2)
        for each in random_mistakes(signed, _limits(model, signed.mT), seeds[group]):
            yield each._replace(run=first + each.run)


def _limits(model: Perceptron, signed: Floats) -> Floats:
    """The largest t wᵀφ that is a mistake in each run. signed: (R, M, N)."""
    if not model.on_paper:
        return np.zeros(len(signed))
    return np.array([score_rounding(phi, np.zeros((1, len(phi)))) for phi in signed])


def _as_set(model: Perceptron, found: Iterator[Converged], n_points: int) -> Iterator[Converged]:
    """Apply the model's size of step, and its limit on epochs."""
    step, most = STEPS[model.update] * model.learning_rate, epoch_limit(model.max_epochs, PATIENT_VISITS // n_points)
    return (each._replace(weights=step * each.weights) for each in found if each.epochs <= most)


def _newtons(model: LogisticRegression, X: Floats, positive: Labels) -> Iterator[Converged]:
    found = newtons(np.ascontiguousarray(X.mT), positive.astype(float), model.l2)
    return (each for each in found if model.max_epochs is None or each.steps < model.max_epochs)


def _fitted(template: IterativeClassifier, found: Converged) -> Classifier:
    fitted = copy.copy(template)
    fitted._set_weights(found.weights[None])
    fitted.status_, fitted.cut_short_, fitted.notes_, fitted.n_iter_ = Status.CONVERGED, False, [], found.steps
    if isinstance(fitted, Perceptron):
        fitted.n_updates_, fitted.n_epochs_ = found.steps, found.epochs
    return fitted
