"""Checks on data and settings. Every refusal names its cause.

Some messages carry a phrase that scikit-learn's estimator checks look for, such as "Reshape your data".
"""

import math
import sys
import warnings
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats, Indices, Labels
from linclass_core.sparse import Points, SparseRows

# Squares of larger values, summed and divided by small variances, would overflow.
LARGEST_VALUE = 1e100


class NotFittedError(ValueError, AttributeError):
    """A model was used before `fit`."""


def sklearn_class(name: str, fallback: type[Exception]) -> Any:
    """Return scikit-learn's exception or warning of this name if it is already loaded, so that its tools know it."""
    return getattr(sys.modules.get("sklearn.exceptions"), name, fallback)


def check_numbers(values: ArrayLike, name: str) -> Floats:
    """Return `values` as an array of finite floats."""
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is a sparse matrix, and sparse input is not supported: pass {name}.toarray().")
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"The rows of {name} have different lengths.") from error
    if array.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: {name} must hold real numbers.")
    try:
        array = array.astype(float, copy=False)
    except (ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold numbers only: {error}.") from error
    except TypeError as error:
        if any(_is_missing(value) for value in array.flat):
            raise ValueError(f"{name} contains a missing value (NaN). Remove or fill it.") from error
        raise
    if array.size and not -LARGEST_VALUE <= array.min() <= array.max() <= LARGEST_VALUE:
        place = np.argwhere(~(np.abs(np.atleast_1d(array)) <= LARGEST_VALUE))[0]
        value = np.atleast_1d(array)[tuple(place)]
        raise _unusable(name, value, place.tolist())
    return array


def _unusable(name: str, value: float, place: list[int]) -> ValueError:
    cause = "NaN" if np.isnan(value) else "infinity" if np.isinf(value) else f"a value too large to use ({value:g})"
    return ValueError(f"{name} contains {cause}, first at {name}{place}. Remove or replace it.")


def check_features(X: ArrayLike) -> Floats:
    """Return X as finite floats of shape (N, D), with at least one point and one feature."""
    array = check_numbers(X, "X")
    _check_shape(array.shape)
    return array


def is_sparse(X: object) -> bool:
    """Whether X is our sparse matrix, or one of SciPy's."""
    return isinstance(X, SparseRows) or hasattr(X, "tocsr")


def check_points(X: Any) -> Points:
    """Do the same as `check_features`, but let a sparse matrix stay sparse."""
    if not is_sparse(X):
        return check_features(X)
    _check_shape(X.shape)
    matrix = X if isinstance(X, SparseRows) else _from_scipy(X.tocsr())
    usable = np.abs(matrix.data) <= LARGEST_VALUE
    if not usable.all():
        first = usable.argmin()
        raise _unusable("X", matrix.data[first], [int(matrix.rows[first]), int(matrix.indices[first])])
    return matrix


def _from_scipy(csr: Any) -> SparseRows:
    if csr.dtype.kind == "c":
        raise ValueError("Complex data not supported: X must hold real numbers.")
    matrix = SparseRows(csr.data, csr.indices, csr.indptr, csr.shape)
    if csr.has_canonical_format:
        return matrix
    return SparseRows.from_entries(matrix.rows, matrix.indices, matrix.data, matrix.shape)


def _check_shape(shape: tuple[int, ...]) -> None:
    if len(shape) != 2:
        raise ValueError(
            f"X must be 2-D, a row for each point and a column for each feature, but its shape is {shape}. "
            "Reshape your data: X.reshape(-1, 1) for a single feature, X.reshape(1, -1) for a single point."
        )
    if 0 in shape:
        missing = "sample(s)" if shape[0] == 0 else "feature(s)"
        raise ValueError(f"X is empty: it has 0 {missing} (shape={shape}) while a minimum of 1 is required.")


def column_names(X: object) -> list[str] | None:
    """Return the names of a data frame's columns, or None if X has no names."""
    names = list(getattr(X, "columns", []))
    return names if names and all(isinstance(name, str) for name in names) else None


def check_labels(y: ArrayLike | None, n_points: int | None = None) -> Labels:
    """Return y as a 1-D array of labels, none of them missing."""
    if y is None:
        raise ValueError("A classifier requires y to be passed, but the target y is None.")
    labels = np.asarray(y)
    if labels.dtype.kind == "U" and isinstance(y, list | tuple) and labels.ndim == 1:
        # NumPy would quietly turn a NaN or a number among words into a word.
        labels = labels if all(isinstance(label, str) for label in y) else np.array(y, dtype=object)
    if labels.ndim == 2 and labels.shape[1] == 1:
        message = "A column-vector y was passed when a 1d array was expected. It was read as one label a point."
        warnings.warn(message, sklearn_class("DataConversionWarning", UserWarning), stacklevel=2)
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise ValueError(f"y should be a 1d array with one label for each point, but its shape is {labels.shape}.")
    if n_points is not None and len(labels) != n_points:
        raise ValueError(f"Inconsistent numbers of samples: there are {n_points} points but {len(labels)} labels.")
    if labels.dtype.kind in "fc" and not np.isfinite(labels).all():
        raise ValueError("y contains NaN or infinity. Every point needs a label.")
    if labels.dtype.kind == "O" and any(_is_missing(label) for label in labels):
        raise ValueError("y contains a missing label (None or NaN). Every point needs a label.")
    return labels


def encode_labels(labels: Labels) -> tuple[Labels, Indices]:
    """Return the sorted classes, and each label's position among them."""
    try:
        classes = np.unique(labels)
    except TypeError as error:
        raise ValueError("y mixes labels that cannot be sorted together, such as numbers and text.") from error
    return classes, np.searchsorted(classes, labels)


def check_classes(y: ArrayLike | None, n_points: int) -> tuple[Labels, Indices]:
    """Encode training labels, which must name at least two classes."""
    classes, codes = encode_labels(check_labels(y, n_points))
    if len(classes) < 2:
        raise ValueError(f"A classifier needs at least two classes, but y has only one class: {classes[0]}.")
    if classes.dtype.kind == "f" and len(classes) > max(10, n_points / 2) and (classes % 1 != 0).any():
        raise ValueError(
            f"Unknown label type: y looks continuous, with {len(classes)} values among {n_points} points. "
            "A classifier needs class labels."
        )
    return classes, codes


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def check_flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def check_whole(name: str, value: Any, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def check_amount(name: str, value: Any, *, zero_allowed: bool = False) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < math.inf or (value == 0 and not zero_allowed):
        wanted = "0 or more" if zero_allowed else "above 0"
        raise ValueError(f"{name} must be a finite number, {wanted}, not {value!r}.")
    return float(value)


def check_random_state(random_state: Any) -> np.random.RandomState:
    """Return a `RandomState`, whose stream stays the same from one NumPy release to the next."""
    if isinstance(random_state, np.random.RandomState):
        return random_state
    return np.random.RandomState(None if random_state is None else check_whole("random_state", random_state, 0))


def _is_missing(value: Any) -> bool:
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas' NA refuses to be true or false
        return True
