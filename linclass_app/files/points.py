"""From a table to labelled points."""

import warnings
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from linclass_app.files.classes import ADD_CLASSES, ALL_CLASSES, ClassChoice, name_classes
from linclass_app.files.decoding import Source
from linclass_app.files.grid import Doubt, RowsLeftOut
from linclass_app.files.guessing import Columns, complete_columns, find_held_out, find_order_column, note_other_labels
from linclass_app.files.names import find_name, list_names, natural_order, quoted
from linclass_app.files.rows import read_rows
from linclass_app.files.second_table import read_test_rows
from linclass_app.files.table import Table, read_table
from linclass_app.limits import MAX_POINTS

ColumnChoice = str | int | None

_SAMPLE_SEED = 0
_FEWEST_SAMPLED = 10  # so that a rare class can still be fitted


@dataclass(frozen=True, eq=False)
class Points:
    """Labelled points, in the file's order. The arrays are read-only."""

    X: NDArray[np.float64]  # (n, 2), or (n, 1) with one feature
    labels: NDArray[np.str_]  # (n,), each point's class name
    notes: tuple[str, ...]  # what was skipped or guessed; plain text that quotes the file
    class_names: tuple[str, ...]  # in natural order, unless the file numbers them
    axis_names: tuple[str, ...]  # one for each column of X
    columns: Columns
    held_out: NDArray[np.bool_] | None  # (n,), if the file says which points are for testing

    def __post_init__(self) -> None:
        for values in (self.X, self.labels, self.held_out):
            if values is not None:
                values.flags.writeable = False


def read_points(
    source: Source,
    x: ColumnChoice = None,
    y: ColumnChoice = None,
    label: ColumnChoice = None,
    encoding: str | None = None,
    decimal: str | None = None,
) -> Points:
    """Read labelled points from a CSV, TSV or space-aligned file or a workbook, given as a path or as bytes.

    `x`, `y` and `label` are each a column's name or 0-based position; those left out are guessed.
    So is the `encoding` of a text file, which is one of Python's, such as "cp1250".
    `decimal`, "." or ",", says how to read numbers such as 45.000, which may be 45 or 45000.
    Without it, such a reading gives a warning.
    A table with a single column of numbers beside its classes gives an `X` of one column.
    Raises a ValueError that names the cause.
    """
    points = select_points(read_table(source, encoding, decimal), x, y, label)
    for note in points.notes:
        if isinstance(note, Doubt):
            warnings.warn(f'{note} Pass decimal="." or decimal="," to say which is the decimal mark.', stacklevel=2)
    return points


def select_points(
    table: Table,
    x: ColumnChoice = None,
    y: ColumnChoice = None,
    label: ColumnChoice = None,
    *,
    one_feature: bool = False,
    classes: ClassChoice = ALL_CLASSES,
    test: Table | None = None,
) -> Points:
    """Return the points in the chosen columns, followed by those of `test`, which are then the held-out ones.

    Raises a ValueError that names the cause.
    """
    notes = list(table.notes)
    columns = _choose_columns(table, (x, y, label), one_feature, notes)
    own = read_rows(table, columns, classes, notes)
    names = name_classes(table, columns[2], own.classes.found, classes, notes)
    parts = [own] if test is None else [own, read_test_rows(test, table, columns, classes, own, notes)]
    class_names = list(dict.fromkeys(names))
    merged = np.array([class_names.index(name) for name in names], np.int8)
    indices = [np.where(part.usable, merged[part.classes.index.clip(0)], -1) for part in parts]
    if (total := sum(part.usable.sum() for part in parts)) > MAX_POINTS:
        notes.append(RowsLeftOut(f"Took a random sample of {MAX_POINTS:,} of the {total:,} rows, stratified by class."))
    rows = _stratified_sample(indices, len(class_names))
    split = find_held_out(table, columns, notes if test is None else [])
    held_out = split[1][rows[0]] if split else None
    if test is not None:
        held_out = np.repeat([False, True], list(map(len, rows)))
        if split:
            notes.append(f"The column {quoted(table.names[split[0]])} is ignored, since there is a test set.")
    if classes.against_rest is None:
        ordered = _in_stated_order(table, columns, class_names, own.classes.index, notes)
    else:
        ordered = sorted(class_names, key=names[own.classes.found.index(classes.against_rest)].__eq__)
    return Points(
        X=np.vstack([part.coordinates(taken) for part, taken in zip(parts, rows, strict=True)]),
        labels=np.array(class_names)[np.concatenate([each[taken] for each, taken in zip(indices, rows, strict=True)])],
        notes=tuple(notes),
        class_names=tuple(ordered),
        axis_names=tuple(axis.name for axis in own.axes),
        columns=columns,
        held_out=held_out,
    )


def _choose_columns(table: Table, choices: tuple[ColumnChoice, ...], one_feature: bool, notes: list[str]) -> Columns:
    if len(table.names) < 2:
        raise ValueError(
            "Found only one column, but a table needs one or two of numbers and one of classes. "
            "Separate the cells with commas, semicolons, tabs or spaces."
        )
    x, y, label = (_position(table, choice) for choice in choices)
    columns = complete_columns(table, x, y, label, one_feature)
    if table.numeric == (True, True) and columns[1] is not None:
        raise ValueError(f"The table has two columns of numbers but no class column. {ADD_CLASSES}")
    if len(set(columns)) < 3 and choices == (None, None, None):
        raise ValueError(f"The table does not have two columns of numbers and one of classes. {ADD_CLASSES}")
    if len(set(columns)) < 3:
        wanted = "two different columns for x" if columns[1] is None else "three different columns for x, y"
        raise ValueError(f"Choose {wanted} and the label.")
    if columns[1] is None and not one_feature:
        notes.append("Found only one column of numbers beside the classes, so the points have one feature.")
    guessed = [
        f"{quoted(table.names[column])} for {role}"
        for role, choice, column in zip(("x", "y", "the label"), choices, columns, strict=True)
        if choice is None and column is not None
    ]
    if guessed:
        notes.append(f"Guessed {', '.join(guessed)}.")
    if choices[2] is None:
        notes += note_other_labels(table, columns)
    return columns


def _in_stated_order(
    table: Table, columns: Columns, names: list[str], classes: NDArray[np.int16], notes: list[str]
) -> list[str]:
    """Sort the classes by the column "class order", if there is one that gives each class one number."""
    column = find_order_column(table)
    if column is None or column in columns:
        return names
    number_of: dict[int, str] = {}
    for index, cell in zip(classes, chain.from_iterable(table.column(column)), strict=True):
        if index >= 0 and cell and number_of.setdefault(index, cell) != cell:
            return names
    notes.append(f"The column {quoted(table.names[column])} gives the order of the classes.")
    return sorted(names, key=lambda name: natural_order(number_of.get(names.index(name), "")))


def _position(table: Table, choice: ColumnChoice) -> int | None:
    if choice is None:
        return None
    count = len(table.names)
    if isinstance(choice, str):
        if (found := find_name(choice, table.names)) is None:
            raise ValueError(f"There is no column named {quoted(choice)}. The columns are {list_names(table.names)}.")
        return found
    if isinstance(choice, bool) or not isinstance(choice, int | np.integer):
        raise ValueError(f"A column is chosen by its name or position, not by a {type(choice).__name__}.")
    if not -count <= choice < count:
        raise ValueError(f"There is no column at position {choice}. The positions run from 0 to {count - 1}.")
    return int(choice) % count


def _stratified_sample(indices: list[NDArray[np.int8]], class_count: int) -> list[NDArray[np.intp]]:
    """Return each table's rows, in order and at most MAX_POINTS in all. Each class of each table keeps its share."""
    counts = np.concatenate([np.bincount(index[index >= 0], minlength=class_count) for index in indices])
    if counts.sum() <= MAX_POINTS:
        return [np.flatnonzero(index >= 0) for index in indices]
    shares = counts * MAX_POINTS / counts.sum()
    quotas = np.floor(shares).astype(int)
    quotas[np.argsort(quotas - shares, kind="stable")[: MAX_POINTS - quotas.sum()]] += 1
    quotas = np.maximum(quotas, np.minimum(counts, _FEWEST_SAMPLED))
    quotas[quotas.argmax()] -= quotas.sum() - MAX_POINTS
    random = np.random.RandomState(_SAMPLE_SEED)

    def draw(index: NDArray[np.int8], wanted: NDArray[np.int_]) -> NDArray[np.intp]:
        chosen = [random.permutation(np.flatnonzero(index == each))[:quota].copy() for each, quota in enumerate(wanted)]
        return np.sort(np.concatenate(chosen))

    return list(map(draw, indices, quotas.reshape(-1, class_count)))
