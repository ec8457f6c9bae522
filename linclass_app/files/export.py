"""Write points as a CSV file that spreadsheets open safely and `read_points` reads back unchanged."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from linclass_app.files.names import natural_order, protect
from linclass_app.files.vocabulary import ORDER_NAME

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,10}")  # Excel shows longer ones rounded


def text_cell(words: str) -> str:
    """A name or a code, as a spreadsheet will neither run it nor change it."""
    return words if _WHOLE_NUMBER.fullmatch(words) else protect(words)


def write_points_csv(
    X: ArrayLike,
    labels_as_text: Iterable[str],
    axis_names: Sequence[str],
    held_out: ArrayLike | None = None,
    class_names: Sequence[str] = (),
) -> bytes:
    """Return the columns x, y, "class" and, if `held_out` is given, "split" (train or test).

    An `X` of one column is written without y.

    If `class_names` are not in the order in which they would be read back, a column "class order" numbers them.
    """
    names = list(map(str, labels_as_text))
    width = 1 if np.shape(X)[1:] == (1,) else 2
    header = [*map(protect, axis_names[:width]), "class"]
    # Beside a single feature, a word among numbers would pass for a header.
    may_be_bare = width == 2 or all(map(_WHOLE_NUMBER.fullmatch, names))
    labels = [text_cell(label) if may_be_bare else protect(label) for label in names]
    columns = [*np.asarray(X, dtype=np.float64).reshape(-1, width).T.tolist(), labels]
    if held_out is not None:
        header.append("split")
        columns.append(["test" if flag else "train" for flag in np.asarray(held_out, dtype=bool)])
    if list(class_names) != sorted(class_names, key=natural_order):
        header.append(ORDER_NAME)
        columns.append([class_names.index(name) + 1 for name in names])
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([header, *zip(*columns, strict=True)])
    return text.getvalue().encode("utf-8-sig")  # without the byte-order mark, Excel assumes a legacy encoding
