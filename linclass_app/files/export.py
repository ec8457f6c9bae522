"""Write points as a CSV file that spreadsheets open safely and `read_points` reads back unchanged."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linclass_app.data.texts import are_texts
from linclass_app.files.names import column_name, name_key, natural_order, protect
from linclass_app.files.numerals import MISSING_LABELS
from linclass_app.files.pacing import paced
from linclass_app.files.vocabulary import ORDER_NAME
from linclass_app.scene.model import Scene

Cell = str | float

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,10}")  # Excel shows longer ones rounded
_FRACTION = re.compile(r"-?(0|[1-9][0-9]*)\.[0-9]+")


def text_cell(words: str) -> str:
    """A name or a code, as a spreadsheet will neither run it nor change it."""
    return words if _WHOLE_NUMBER.fullmatch(words) else protect(words)


def copied_cell(cell: str) -> str:
    """A cell of the user's own table, as it can safely be written again."""
    return cell if cell in MISSING_LABELS or _FRACTION.fullmatch(cell) else text_cell(column_name(cell))


def value_cells(row: NDArray[Any]) -> list[Cell]:
    """A row of a scene's table."""
    return [protect(row[0])] if are_texts(row) else row.tolist()


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """The caller protects all text."""
    file = io.BytesIO()
    # Without the byte-order mark, Excel assumes a legacy encoding.
    with io.TextIOWrapper(file, "utf-8-sig", newline="") as text:
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(header)
        writer.writerows(paced(rows, 1 + 1000 // len(header)))
        text.flush()
        return file.getvalue()


def saved_columns(scene: Scene) -> list[int]:
    """All of them, apart from the second coordinate that a board of one feature keeps hidden."""
    if scene.one_feature and len(scene.column_names) == 2 and not scene.column_notes:
        return [scene.features[0]]
    return list(range(len(scene.column_names)))


def write_scene_csv(scene: Scene) -> bytes:
    (values, labels, held_out, _), columns = scene.points.columns, saved_columns(scene)
    names = [scene.column_names[column] for column in columns]
    classes = (scene.class_names[label] for label in labels)
    return write_points_csv(values[:, columns], classes, names, held_out, scene.class_names)


def write_points_csv(
    X: ArrayLike,
    labels_as_text: Iterable[str],
    axis_names: Sequence[str],
    held_out: ArrayLike | None = None,
    class_names: Sequence[str] = (),
) -> bytes:
    """Return the columns of `X`, "class" and, if `held_out` is given, "split" (train or test).

    If `class_names` are not in the order in which they would be read back, a column "class order" numbers them.
    """
    names = list(map(str, labels_as_text))
    width = np.shape(X)[1] if np.ndim(X) == 2 else 2
    header = [*map(protect, axis_names[:width]), "class"]
    # Beside a single feature, a word among numbers would pass for a header.
    may_be_bare = width > 1 or all(map(_WHOLE_NUMBER.fullmatch, names))
    labels = [text_cell(label) if may_be_bare else protect(label) for label in names]
    columns: list[Sequence[Cell]] = [labels]
    if held_out is not None:
        header.append("split")
        columns.append(["test" if flag else "train" for flag in np.asarray(held_out, dtype=bool)])
    # The reader follows the last column of this name, so a feature must not be the last.
    is_name_taken = width > 2 and ORDER_NAME in map(name_key, axis_names)
    if is_name_taken or list(class_names) != sorted(class_names, key=natural_order):
        order = list(class_names) or sorted(set(names), key=natural_order)
        header.append(ORDER_NAME)
        columns.append([order.index(name) + 1 for name in names])
    table = X if are_texts(X) else np.asarray(X, dtype=np.float64)
    rows = zip(np.reshape(table, (-1, width)), *columns, strict=True)
    return write_csv(header, ([*value_cells(values), *others] for values, *others in rows))
