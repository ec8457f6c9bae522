"""Fitting scikit-learn's equivalent to the same points, and measuring how far the two agree."""

import math
import operator
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app.checks import Refused
from linclass_app.fitting import Fit
from linclass_app.methods.scikit_learn.equivalent import Equivalent
from linclass_app.scene.model import Box, Points
from linclass_core.sparse import SparseRows

GRID_SIDE = 60
# libsvm may take minutes on unscaled data. Its work is about steps × points × models.
MOST_SVM_WORK = 200_000_000
SVM_CACHE_MB = 32
# Places are classified in batches, which bound the memory and let the clock be read between them.
FIRST_BATCH, LARGEST_BATCH = 32, 1024


@dataclass(frozen=True)
class Answers:
    """What a model says at each place, or at as many of the first as it had time for."""

    labels: NDArray[Any]
    probabilities: NDArray[np.float64] | None
    weights: NDArray[np.float64] | None
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Agreement:
    points: int
    same_points: int
    places: int
    same_places: int
    probability_gap: float | None  # the largest difference at any point or place
    weight_gap: float | None  # the largest difference, as a share of the largest weight
    remarks: tuple[str, ...]
    cut_short: bool  # whether these points and places are only a sample of those asked about

    @property
    def same_predictions(self) -> bool:
        return (self.same_points, self.same_places) == (self.points, self.places)


@dataclass(frozen=True)
class _Problem:
    """All that scikit-learn needs of a fit, in a form that can go to another process."""

    training: tuple[NDArray[np.float64], NDArray[np.int16]]
    classes: tuple[int, ...]
    threshold: float | None
    probabilistic: bool
    has_one_row_of_weights: bool


def places_to_ask(fit: Fit, frame: Box) -> NDArray[np.float64]:
    """The points and as many other places as a grid has, shuffled so that the first few are a fair sample of both."""
    if fit.points.has_texts:
        return fit.points.X[_order(fit)]
    others = _between(fit.points.X) if fit.points.has_many_features else _grid(frame)
    return fit.inputs(np.vstack([fit.points.X, others])[_order(fit)])


def _grid(frame: Box) -> NDArray[np.float64]:
    # Off the frame's centre and diagonals, where a symmetrical data set has exact ties.
    xs = frame[0] + (frame[1] - frame[0]) * (np.arange(GRID_SIDE) + 0.382) / GRID_SIDE
    ys = frame[2] + (frame[3] - frame[2]) * (np.arange(GRID_SIDE) + 0.707) / GRID_SIDE
    return np.column_stack([axis.ravel() for axis in np.meshgrid(xs, ys)])


def _between(X: NDArray[np.float64]) -> NDArray[np.float64]:
    """No grid can fill many dimensions. Places on the lines between points cross the boundary where it matters."""
    random = np.random.RandomState(0)
    starts, ends = random.randint(len(X), size=(2, GRID_SIDE**2))
    return X[starts] + random.random_sample((GRID_SIDE**2, 1)) * (X[ends] - X[starts])


def other_places(points: Points) -> int:
    """How many are asked about beside the points. No text lies between two texts."""
    return 0 if points.has_texts else GRID_SIDE**2


def _order(fit: Fit) -> NDArray[np.intp]:
    return np.random.RandomState(0).permutation(len(fit.points) + other_places(fit.points))


def _batches(places: NDArray[np.float64], seconds: float) -> Iterator[NDArray[np.float64]]:
    """Yield the first batch, and then as many more places as the pace so far allows in `seconds` of processor time."""
    started, done, size = time.thread_time(), 0, FIRST_BATCH
    while done < len(places) and size >= FIRST_BATCH:
        yield places[done : done + size]
        done, spent = done + size, max(time.thread_time() - started, 1e-6)
        size = int(min(4 * size, LARGEST_BATCH, (seconds - spent) * done / spent))


def _joined(batches: list[tuple[Any, Any]]) -> tuple[NDArray[Any], NDArray[np.float64] | None]:
    labels, probabilities = zip(*batches, strict=True)
    return np.concatenate(labels), None if probabilities[0] is None else np.concatenate(probabilities)


def our_answers(fit: Fit, places: NDArray[np.float64], seconds: float = math.inf) -> Answers:
    def ask(batch: NDArray[np.float64]) -> tuple[Any, Any]:
        labels = np.array(fit.classes)[fit.predictions(batch).winner]
        return labels, fit.probabilities(batch) if fit.has_probabilities else None

    labels, probabilities = _joined([ask(batch) for batch in _batches(places, seconds)])
    # With more classes, each library is free to shift or scale all the rows of weights together.
    weights = fit.weights if len(fit.classes) == 2 else None
    cut_short = ("Our fit reached the server's time limit.",) if fit.cut_short else ()
    return Answers(labels, probabilities, weights, (*fit.model.notes_, *cut_short))


def their_answers(
    fit: Fit,
    equivalent: Equivalent,
    places: NDArray[np.float64],
    seconds: float = math.inf,
    run: Callable[..., Answers] = operator.call,
) -> Answers:
    """Raises `Refused` if scikit-learn does. Its fit cannot be interrupted, so a server must `run` it elsewhere."""
    one_row = len(fit.classes) == 2 and fit.weights is not None
    problem = _Problem(fit.points.training, fit.classes, fit.threshold, fit.method.entry.probabilistic, one_row)
    return run(_ask_scikit_learn, problem, equivalent, places, seconds)


def _ask_scikit_learn(
    problem: _Problem, equivalent: Equivalent, places: NDArray[np.float64], seconds: float
) -> Answers:
    X, y = problem.training
    if equivalent.order_seed is not None:
        order = np.random.RandomState(equivalent.order_seed).permutation(len(X))
        X, y = X[order], y[order]
    model = _within_bounds(equivalent.model.run(), problem)

    def ask(rows: NDArray[np.float64]) -> tuple[Any, Any]:
        batch = _for_scikit_learn(rows)
        probabilities: Any = model.predict_proba(batch) if hasattr(model, "predict_proba") else None
        if problem.threshold is None:
            return model.predict(batch), probabilities
        scores = probabilities[:, 1] if problem.probabilistic else model.decision_function(batch)
        return np.where(scores > problem.threshold, problem.classes[1], problem.classes[0]), probabilities

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            model.fit(_for_scikit_learn(X), y, **equivalent.fit_arguments)
            labels, probabilities = _joined([ask(batch) for batch in _batches(places, seconds)])
        except (ValueError, ArithmeticError) as error:
            raise Refused(f"scikit-learn could not fit these points: {_first_sentence(error)}") from None
    last = model[-1] if hasattr(model, "steps") else model
    weights = None
    if equivalent.same_scores and problem.has_one_row_of_weights and hasattr(last, "coef_"):
        weights = np.append(last.intercept_, _for_numpy(last.coef_))[None]
    remarks = dict.fromkeys(f"scikit-learn warned: {_first_sentence(warning.message)}" for warning in caught)
    return Answers(labels, probabilities, weights, tuple(remarks)[:3])


def _for_scikit_learn(X: Any) -> Any:
    if not isinstance(X, SparseRows):
        return X
    from scipy.sparse import csr_matrix  # scikit-learn brings it, and a site has neither

    return csr_matrix((X.data, X.indices, X.indptr), X.shape)


def _for_numpy(weights: Any) -> Any:
    """An SVC that was given a sparse matrix has sparse weights."""
    return weights.toarray() if hasattr(weights, "toarray") else weights


def _within_bounds(model: Any, problem: _Problem) -> Any:
    settings, models = model.get_params(), 1 if len(problem.classes) == 2 else len(problem.classes)
    steps = MOST_SVM_WORK // (max(len(problem.training[0]), 200) * models)
    unlimited = {key: steps for key, value in settings.items() if key.endswith("max_iter") and value == -1}
    model.set_params(**unlimited, **{key: SVM_CACHE_MB for key in settings if key.endswith("cache_size")})
    return model


def compare(fit: Fit, ours: Answers, theirs: Answers) -> Agreement:
    """Compare answers to `places_to_ask`, as far as both go."""
    both, is_point = min(len(ours.labels), len(theirs.labels)), _order(fit) < len(fit.points)
    same, at_points = ours.labels[:both] == theirs.labels[:both], is_point[:both]
    probability_gap = weight_gap = None
    if ours.probabilities is not None and theirs.probabilities is not None:
        probability_gap = float(np.abs(ours.probabilities[:both] - theirs.probabilities[:both]).max())
    if ours.weights is not None and theirs.weights is not None:
        # Their bias may have been fitted as the weight of a first, constant feature.
        their_weights = theirs.weights[:, -ours.weights.shape[1] :]
        weight_gap = float(np.abs(ours.weights - their_weights).max() / (np.abs(ours.weights).max() or 1.0))
    return Agreement(
        points=int(at_points.sum()),
        same_points=int(same[at_points].sum()),
        places=int((~at_points).sum()),
        same_places=int(same[~at_points].sum()),
        cut_short=both < len(is_point),
        probability_gap=probability_gap,
        weight_gap=weight_gap,
        remarks=(*ours.remarks, *theirs.remarks),
    )


def _first_sentence(message: object) -> str:
    return " ".join(str(message).split()).split(". ")[0][:200].rstrip(".") + "."
