"""Between a scene's points and the X and y of a notebook."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import numpy as np
from numpy.typing import NDArray

from linclass_app import checks
from linclass_app.data.sources import LETTERS, Dataset
from linclass_app.files.names import short_and_distinct
from linclass_app.limits import MAX_CLASSES, MAX_POINTS
from linclass_app.scene.layout import check_size, with_dataset
from linclass_app.scene.model import Scene
from linclass_app.sharing import link
from linclass_app.sharing.scene_file import read_scene
from linclass_core.shared.validation import check_features, check_labels, column_names, encode_labels

SIGNS = -1, 1


def name_of(label: Any) -> str:
    is_number = isinstance(label, int | float) and not isinstance(label, bool)
    return str(label).replace("-", "−") if is_number else str(label)


def labels_of(names: Sequence[str], given: Mapping[str, Any]) -> NDArray[Any]:
    """The label of each class: the one that it was `given` under its name, or the value that it names, or its name.

    A class that is known only by the board's letter gets a number, unless the others are words.
    """
    labels = [given.get(name, _label_in(name)) for name in names]
    if all(label is None and name in LETTERS for name, label in zip(names, labels, strict=True)):
        fitting = [each for each in (given.values(), SIGNS, range(len(names))) if len(each) == len(names)]
        return np.array(list(fitting[0]))
    for index, name in enumerate(names):
        others = [label for label in labels if label is not None]
        if labels[index] is None and name in LETTERS and not any(isinstance(each, str) for each in others):
            labels[index] = max(others, default=-1) + 1
    are_numbers = not any(label is None or isinstance(label, str) for label in labels)
    if are_numbers and len(set(labels)) == len(labels):
        return np.array(labels)
    return np.array([given[name] if isinstance(given.get(name), str) else name for name in names])


def _label_in(name: str) -> float | None:
    """The number or the Boolean that `name_of` gives this name, if any."""
    if name in ("False", "True"):
        return name == "True"
    digits = name.replace("−", "-")
    if re.fullmatch(r"[+-]?\d+", digits):
        return int(digits)
    if re.fullmatch(r"-?\d+(\.\d+)?(e[+-]\d+)?", digits) and str(float(digits)) == digits:
        return float(digits)
    return None


def split(X: Any, y: Any) -> tuple[Any, Any]:
    """A data frame may hold the labels too: in the column that `y` names, or in its last."""
    if not hasattr(X, "columns") or not (y is None or isinstance(y, str)):
        return X, y
    columns = list(X.columns)
    if (name := columns[-1] if y is None else y) not in columns:
        raise ValueError(f"The data frame has no column {name!r}. It has: {', '.join(map(str, columns))}.")
    return X[[each for each in columns if each != name]], X[name]


def features(X: Any) -> NDArray[np.float64]:
    """A flat list is one column. There may be no rows."""
    if np.shape(X)[:1] == (0,):
        return np.empty((0, 2))
    points = check_features(np.reshape(X, (-1, 1)) if np.ndim(X) == 1 else X)
    if len(points) > MAX_POINTS:
        raise ValueError(f"A board holds at most {MAX_POINTS:,} points, and X has {len(points):,}.")
    check_size(*points.shape)
    checks.numbers([float(points.min()), float(points.max())], "A coordinate")
    return points


def table(X: Any) -> Any:
    """As a classifier takes them. A data frame keeps its names."""
    return X if hasattr(X, "columns") else features(X)


@dataclass(frozen=True)
class Labelled:
    """Labels as a scene holds them."""

    by_name: Mapping[str, Any]
    codes: NDArray[np.intp]

    @staticmethod
    def of(y: Any) -> "Labelled":
        classes, codes = encode_labels(check_labels(y)) if np.size(y) else (np.array(SIGNS), np.empty(0, np.intp))
        if len(classes) > MAX_CLASSES:
            raise ValueError(f"A board holds at most {MAX_CLASSES} classes, and y has {len(classes)} different labels.")
        labels = classes.tolist()
        return Labelled(dict(zip(_shortened(map(name_of, labels), "A label"), labels, strict=True)), codes)


def _shortened(names: Iterable[str], what: str) -> list[str]:
    one_line = [re.sub(r"\s", " ", name) for name in names]
    return [checks.name(name, what) for name in short_and_distinct(one_line)]


def axes_of(X: Any) -> tuple[str, ...]:
    return tuple(_shortened(column_names(X) or (), "A column's name"))


def with_points(scene: Scene, X: NDArray[np.float64], y: Labelled, axes: Sequence[str]) -> Scene:
    if len(X) != len(y.codes):
        raise ValueError(f"X has {len(X):,} rows, and y has {len(y.codes):,} labels.")
    data = Dataset(X, y.codes, tuple(y.by_name), tuple(axes))
    return with_dataset(replace(scene, held_out_share=0.0, queries=()), data)


def is_address(source: object) -> bool:
    return isinstance(source, str | PathLike)


def opened(source: str | PathLike[str]) -> tuple[Scene, str]:
    """The scene in a link or a scene file, and the last part of a link's route."""
    address = urlsplit(str(source).strip())
    if address.scheme not in ("http", "https"):
        return read_scene(Path(source).read_bytes()), ""
    if not (codes := parse_qs(address.query).get(link.PARAMETER)):
        raise ValueError("The link holds no scene. Copy one from Share, in the app.")
    return link.decode(codes[0]), address.path.rpartition("/")[2]
