"""What a fitted model says all over the plane."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats, Labels
from linclass_core.estimator import Classifier, Survey
from linclass_core.validation import check_numbers


def decision_regions(model: Any, xs: ArrayLike, ys: ArrayLike) -> Labels:
    """Return the label predicted at every (x, y), shape (len(ys), len(xs)). The model needs only `predict`."""
    points, shape = _grid(xs, ys)
    if isinstance(model, Classifier):
        _check_plane(model)
        return model.classes_.take(model._winners(points)).reshape(shape)
    return np.asarray(model.predict(points)).reshape(shape)


def survey(model: Classifier, xs: ArrayLike, ys: ArrayLike) -> Survey:
    """Return the class index, its probability and any ambiguity at every (x, y), each (len(ys), len(xs)) or None."""
    points, shape = _grid(xs, ys)
    _check_plane(model)
    fields: list[Any] = [None if field is None else field.reshape(shape) for field in model._survey(points)]
    return Survey(*fields)


def survey_points(model: Classifier, X: ArrayLike) -> Survey:
    """Return what `survey` does for scattered points, each (N,) or None."""
    if np.shape(X)[:1] == (0,):
        model._check_fitted()
        sample = model._survey(np.zeros((1, model.n_features_in_)))
        fields: list[Any] = [None if field is None else field[:0] for field in sample]
        return Survey(*fields)
    return model._survey(model._check_queries(X))


def _check_plane(model: Classifier) -> None:
    model._check_fitted()
    if model.n_features_in_ != 2:
        raise ValueError(f"Regions need a model fitted on 2 features, but this one has {model.n_features_in_}.")


def _grid(xs: ArrayLike, ys: ArrayLike) -> tuple[Floats, tuple[int, int]]:
    across, up = check_numbers(xs, "xs"), check_numbers(ys, "ys")
    if across.ndim != 1 or up.ndim != 1 or across.size == 0 or up.size == 0:
        raise ValueError(f"xs and ys must be 1-D and not empty, but their shapes are {across.shape} and {up.shape}.")
    columns = np.empty((2, len(up), len(across)))
    columns[0], columns[1] = across, up[:, None]
    return columns.reshape(2, -1).T, (len(up), len(across))
