"""How good a classifier is. A figure that is undefined, such as precision with no positive predictions, is NaN."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Flags, Floats, Indices, Labels, one_hot
from linclass_core.budget import should_stop
from linclass_core.estimator import clone
from linclass_core.shared.validation import (
    check_classes,
    check_labels,
    check_numbers,
    check_points,
    check_random_state,
    check_whole,
    encode_labels,
)


class RocCurve(NamedTuple):
    false_positive_rate: Floats
    true_positive_rate: Floats
    thresholds: Floats


class PrecisionRecallCurve(NamedTuple):
    precision: Floats
    recall: Floats
    thresholds: Floats


class CrossValidation(NamedTuple):
    accuracies: Floats  # one for each fold
    predicted: Labels  # each point's label, from the model that did not see it
    cut_short: bool  # whether a supervisor stopped any of the fits


def confusion_matrix(y: ArrayLike, predicted: ArrayLike, classes: ArrayLike | None = None) -> Indices:
    """Return counts with a row for each true class and a column for each predicted one, in the order of `classes`."""
    truth = check_labels(y)
    guesses = check_labels(predicted, len(truth))
    names = np.union1d(truth, guesses) if classes is None else check_labels(classes)
    cells = _positions(truth, names) * len(names) + _positions(guesses, names)
    return np.bincount(cells, minlength=len(names) ** 2).reshape(len(names), len(names))


def accuracy(confusion: Indices) -> float:
    """Return the share of points classified correctly."""
    return float(_ratio(np.trace(confusion), np.sum(confusion)))


def precision(confusion: Indices) -> Floats:
    """Return TP / (TP + FP) for each class: NaN for a class that was never predicted."""
    return _ratio(np.diagonal(confusion), np.sum(confusion, axis=0))


def recall(confusion: Indices) -> Floats:
    """Return TP / (TP + FN) for each class: NaN for a class with no points."""
    return _ratio(np.diagonal(confusion), np.sum(confusion, axis=1))


def f1(confusion: Indices) -> Floats:
    """Return 2TP / (2TP + FP + FN) for each class: NaN for a class that neither occurs nor is predicted."""
    return _ratio(2 * np.diagonal(confusion), np.sum(confusion, axis=0) + np.sum(confusion, axis=1))


def macro(per_class: Floats) -> float:
    """Return the mean over the classes for which a figure is defined."""
    return float(_ratio(np.nansum(per_class), np.sum(~np.isnan(per_class))))


def log_loss(y: ArrayLike, probabilities: ArrayLike, classes: ArrayLike) -> float:
    """Return the mean of −ln p(own class), for probabilities (N, K). A probability of 0 counts as 2⁻⁵²."""
    outputs, targets = _outputs_and_targets(y, probabilities, classes)
    own = np.clip((outputs * targets).sum(axis=1), np.finfo(float).eps, 1.0)
    return float(_ratio(0.0 - np.log(own).sum(), len(own)))


def squared_error(y: ArrayLike, outputs: ArrayLike, classes: ArrayLike) -> float:
    """Return the mean of ‖y − t‖², for outputs (N, K) and one-hot targets."""
    values, targets = _outputs_and_targets(y, outputs, classes)
    return float(_ratio(((values - targets) ** 2).sum(), len(values)))


def roc_curve(positive: ArrayLike, scores: ArrayLike) -> RocCurve:
    """Return the rates of "positive when score ≥ threshold", from an infinite threshold down to the lowest score."""
    hits, false_alarms, thresholds = _counts_by_threshold(positive, scores)
    return RocCurve(_ratio(false_alarms, false_alarms[-1]), _ratio(hits, hits[-1]), thresholds)


def precision_recall_curve(positive: ArrayLike, scores: ArrayLike) -> PrecisionRecallCurve:
    """Return precision and recall with each distinct score as the threshold, the highest first."""
    hits, false_alarms, thresholds = _counts_by_threshold(positive, scores)
    return PrecisionRecallCurve(_ratio(hits, hits + false_alarms)[1:], _ratio(hits, hits[-1])[1:], thresholds[1:])


def area(x: ArrayLike, y: ArrayLike) -> float:
    """Return the area under a curve such as the ROC, by trapezoids."""
    across, up = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    return abs(float(np.trapezoid(up, across))) if len(across) > 1 else np.nan


def average_precision(curve: PrecisionRecallCurve) -> float:
    """Return the area under a precision-recall curve, by steps: trapezoids would flatter it."""
    return float(np.diff(curve.recall, prepend=0.0) @ curve.precision) if len(curve.recall) else np.nan


def stratified_folds(y: ArrayLike, k: int = 5, seed: int | None = 0) -> Indices:
    """Return each point's fold, 0 to k − 1. Every class is dealt out evenly, and so is the whole."""
    codes = encode_labels(check_labels(y))[1]
    if check_whole("k", k, 2) > len(codes):
        raise ValueError(f"{k} folds need at least {k} points, but there are {len(codes)}.")
    shuffled = check_random_state(seed).permutation(len(codes))
    folds = np.empty(len(codes), dtype=np.intp)
    folds[shuffled[codes[shuffled].argsort(kind="stable")]] = np.arange(len(codes)) % k
    return folds


def out_of_fold(
    y: ArrayLike, predict: Callable[[Flags], ArrayLike], k: int = 5, seed: int | None = 0
) -> CrossValidation:
    """Hide each of k stratified folds in turn. `predict(seen)` learns from the points marked, and labels the others."""
    labels = check_labels(y)
    predicted, folds = labels.copy(), stratified_folds(labels, k, seed)
    for fold in range(k):
        should_stop()
        predicted[folds == fold] = predict(folds != fold)
    return CrossValidation(np.bincount(folds, predicted == labels) / np.bincount(folds), predicted, cut_short=False)


def cross_validate(model: Any, X: ArrayLike, y: ArrayLike, k: int = 5, seed: int | None = 0) -> CrossValidation:
    """Fit a copy of the model k times, each time predicting the stratified fold that it did not see."""
    points = check_points(X)
    classes, codes = check_classes(y, len(points))
    labels, stopped = classes[codes], []

    def predict(seen: Flags) -> Labels:
        if np.ptp(codes[seen]) == 0:  # the other class's only point is in this fold
            return labels[seen][0]
        fitted = clone(model).fit(points[seen], labels[seen])
        stopped.append(getattr(fitted, "cut_short_", False))
        return fitted.predict(points[~seen])

    return out_of_fold(labels, predict, k, seed)._replace(cut_short=any(stopped))


def _ratio(top: ArrayLike, bottom: ArrayLike) -> Floats:
    return np.asarray(top) / np.where(np.equal(bottom, 0), np.nan, bottom)


def _positions(labels: Labels, classes: Labels) -> Indices:
    if len(labels) == 0:
        return np.empty(0, dtype=np.intp)
    matches = labels[:, None] == classes
    if not (known := matches.any(axis=1)).all():
        raise ValueError(f"The label {labels[~known][0]} is not among the classes {classes.tolist()}.")
    return matches.argmax(axis=1)


def _outputs_and_targets(y: ArrayLike, outputs: ArrayLike, classes: ArrayLike) -> tuple[Floats, Floats]:
    labels, names, values = check_labels(y), check_labels(classes), check_numbers(outputs, "outputs")
    if values.shape != (len(labels), len(names)):
        raise ValueError(
            f"Expected a row for each of {len(labels)} points and {len(names)} columns, not {values.shape}."
        )
    return values, one_hot(_positions(labels, names), len(names)).T


def _counts_by_threshold(positive: ArrayLike, scores: ArrayLike) -> tuple[Indices, Indices, Floats]:
    values = check_numbers(scores, "scores")
    if values.ndim != 1:
        raise ValueError(f"scores must hold one number for each point, but its shape is {values.shape}.")
    truth = check_labels(positive, len(values))
    if not np.isin(truth, (0, 1)).all():
        raise ValueError("positive must be true or false for each point, as in y == classes[1].")
    negated, groups = np.unique(-values, return_inverse=True)
    hits = np.bincount(groups[truth == 1] + 1, minlength=len(negated) + 1).cumsum()
    false_alarms = np.bincount(groups[truth == 0] + 1, minlength=len(negated) + 1).cumsum()
    return hits, false_alarms, np.concatenate([[np.inf], -negated])
