"""What a fitted model says all over the plane."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats, Labels, winners
from linclass_core.budget import chunks
from linclass_core.estimator import Classifier, LinearClassifier, Predictions
from linclass_core.shared.validation import check_numbers


def decision_regions(model: Any, xs: ArrayLike, ys: ArrayLike, indices: bool = False) -> Labels:
    """Return the label predicted at every (x, y), shape (len(ys), len(xs)). The model needs only `predict`.

    indices: return positions in `classes_`, which `contourf` takes. With no `classes_`, in the sorted predictions.
    """
    across, up = _check_axes(xs, ys)
    if not isinstance(model, Classifier):
        predicted = np.asarray(model.predict(_grid(across, up))).reshape(len(up), len(across))
        if not indices:
            return predicted
        classes = model.classes_ if hasattr(model, "classes_") else np.unique(predicted)
        return (predicted[..., None] == np.asarray(classes)).argmax(axis=-1)
    _check_plane(model)
    names = np.arange(len(model.classes_)) if indices else model.classes_
    labels = np.empty((len(up), len(across)), dtype=names.dtype)
    for band in chunks(len(up), 4 * len(model.classes_) * len(across)):
        if isinstance(model, LinearClassifier):
            chosen = winners(model._plane_scores(across, up[band, None, None]), model._cut)
        else:
            chosen = model._winners(_grid(across, up[band])).reshape(-1, len(across))
        names.take(chosen, out=labels[band], mode="clip")
    return labels


def survey(model: Classifier, xs: ArrayLike, ys: ArrayLike) -> Predictions:
    """Return the class index, its probability and any ambiguity at every (x, y), each (len(ys), len(xs)) or None."""
    across, up = _check_axes(xs, ys)
    _check_plane(model)
    flat = model._predictions(_grid(across, up))
    fields: list[Any] = [None if field is None else field.reshape(len(up), len(across)) for field in flat]
    return Predictions(*fields)


def predictions_at(model: Classifier, X: ArrayLike) -> Predictions:
    """Return what `survey` does for scattered points, each (N,) or None."""
    if np.shape(X)[:1] == (0,):
        model._check_fitted()
        sample = model._predictions(np.zeros((1, model.n_features_in_)))
        fields: list[Any] = [None if field is None else field[:0] for field in sample]
        return Predictions(*fields)
    return model._predictions(model._check_queries(X))


def _check_plane(model: Classifier) -> None:
    model._check_fitted()
    if model.n_features_in_ != 2:
        raise ValueError(f"Regions need a model fitted on 2 features, but this one has {model.n_features_in_}.")


def _check_axes(xs: ArrayLike, ys: ArrayLike) -> tuple[Floats, Floats]:
    across, up = check_numbers(xs, "xs"), check_numbers(ys, "ys")
    if across.ndim != 1 or up.ndim != 1 or across.size == 0 or up.size == 0:
        raise ValueError(f"xs and ys must be 1-D and not empty, but their shapes are {across.shape} and {up.shape}.")
    return across, up


def _grid(across: Floats, up: Floats) -> Floats:
    columns = np.empty((2, len(up), len(across)))
    columns[0], columns[1] = across, up[:, None]
    return columns.reshape(2, -1).T
