"""From a table to labelled points."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from linclass_app.files.assembly import Points, Selection, assemble
from linclass_app.files.classes import ADD_CLASSES, ALL_CLASSES, ClassChoice
from linclass_app.files.columns import read_numbers
from linclass_app.files.decoding import Source
from linclass_app.files.features import (
    Offer,
    note_lookalikes,
    note_rows_to_gain,
    note_unused,
    offer_columns,
    read_columns,
)
from linclass_app.files.grid import ColumnsLeftOut, Doubt, Sampled
from linclass_app.files.guessing import Columns, complete_columns, guess_label, note_other_labels
from linclass_app.files.names import NameFinder, list_names, quoted
from linclass_app.files.table import Table, read_table
from linclass_app.files.texts import read_texts

__all__ = ["Points", "find_label", "read_points", "select_features", "select_offered", "select_points", "select_texts"]

ColumnChoice = str | int | None
FeatureChoice = str | Iterable[str | int]

ALL = "all"

_NO_CLASS_COLUMN = f"The table has two columns of numbers but no class column. {ADD_CLASSES}"


def read_points(
    source: Source,
    x: ColumnChoice = None,
    y: ColumnChoice = None,
    label: ColumnChoice = None,
    encoding: str | None = None,
    decimal: str | None = None,
    features: FeatureChoice | None = None,
) -> Points:
    """Read labelled points from a CSV, TSV or space-aligned file or a workbook, given as a path or as bytes.

    `x`, `y` and `label` are each a column's name or 0-based position; those left out are guessed.
    So is the `encoding` of a text file, which is one of Python's, such as "cp1250".
    `decimal`, "." or ",", says how to read numbers such as 45.000, which may be 45 or 45000.
    Without it, such a reading gives a warning.
    A table with a single column of numbers beside its classes gives an `X` of one column.
    `features` takes the place of `x` and `y`: "all", or a list of names or positions. `X` is then (N, D), and a
    column of categories becomes indicators. "all" leaves out ids and the like, and `notes` says why.
    Raises a ValueError that names the cause.
    """
    if features is not None and (x is not None or y is not None):
        raise ValueError("Pass either x and y, or features.")
    table = read_table(source, encoding, decimal)
    points = select_points(table, x, y, label) if features is None else select_features(table, features, label)
    for note in points.notes:
        if isinstance(note, Doubt):
            warnings.warn(f'{note} Pass decimal="." or decimal="," to say which is the decimal mark.', stacklevel=2)
        elif features is not None and isinstance(note, Sampled | ColumnsLeftOut):
            warnings.warn(note, stacklevel=2)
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
    axes = [read_numbers(table, column) for column in columns[:2] if column is not None]
    return assemble(table, Selection(columns[2], axes, columns), classes, test, notes)


def select_features(
    table: Table,
    features: FeatureChoice = ALL,
    label: ColumnChoice = None,
    *,
    classes: ClassChoice = ALL_CLASSES,
    test: Table | None = None,
) -> Points:
    """The same as `select_points`, for any number of features: all that are sensible, or exactly those listed."""
    is_all = isinstance(features, str) and features == ALL
    if not is_all and (isinstance(features, str | bytes) or not isinstance(features, Iterable)):
        raise ValueError('The features are "all", or a list of the names or positions of columns.')
    listed = [] if is_all else _positions(table, features)
    position = find_label(table, listed) if label is None else _positions(table, [label])[0]
    notes = []
    if label is None:
        notes = [f"Guessed {quoted(table.names[position])} for the label.", *note_other_labels(table, position, listed)]
    if is_all:
        return select_offered(table, offer_columns(table, position), None, classes, test, notes)
    if not listed or len({*listed, position}) <= len(listed):
        raise ValueError("Choose one or more features, each only once, and another column for the label.")
    offer = read_columns(table, position, listed)
    for column, reason in offer.unusable.items():
        raise ValueError(f"The column {quoted(table.names[column])} cannot be a feature. {reason}")
    return select_offered(table, offer, listed, classes, test, notes)


def select_offered(
    table: Table,
    offer: Offer,
    ticked: Sequence[int] | None,
    classes: ClassChoice,
    test: Table | None,
    notes: Sequence[str] = (),
) -> Points:
    """Return the points whose features are the `ticked` columns, or else those that the offer starts with."""
    positions = offer.ticked if ticked is None else ticked
    unused = note_unused(table, offer, positions)
    if not positions:
        cause = "Choose at least one feature." if offer.columns else "No column can be a feature."
        raise ValueError(" ".join([cause, *unused]))
    used = [offer.columns[position] for position in positions]
    spare = [column for column in offer.columns.values() if column not in used]
    chosen = Selection(offer.label, used, (*positions, offer.label), spare, offer.unticked)
    points = assemble(table, chosen, classes, test, [*table.notes, *notes, *unused, *note_lookalikes(used)])
    return replace(points, notes=(*points.notes, *note_rows_to_gain(table, used)))


def select_texts(
    table: Table, column: int, label: int, classes: ClassChoice = ALL_CLASSES, test: Table | None = None
) -> Points:
    """Return the points whose one column of values is this column of texts."""
    return assemble(
        table, Selection(label, [read_texts(table, column)], (column, label)), classes, test, [*table.notes]
    )


def find_label(table: Table, features: Sequence[int] = ()) -> int:
    """Guess the label's position. Raises a ValueError if the table has none."""
    _check_width(table)
    label = guess_label(table, features)
    if label is None and table.numeric == (True, True) and not features:
        raise ValueError(_NO_CLASS_COLUMN)
    if label is None:
        raise ValueError(f"The table has no column of classes beside its features. {ADD_CLASSES}")
    return label


def _check_width(table: Table) -> None:
    if len(table.names) < 2:
        raise ValueError(
            "Found only one column, but a table needs one or more of features and one of classes. "
            "Separate the cells with commas, semicolons, tabs or spaces."
        )


def _choose_columns(table: Table, choices: tuple[ColumnChoice, ...], one_feature: bool, notes: list[str]) -> Columns:
    _check_width(table)
    x, y, label = (None if choice is None else _positions(table, [choice])[0] for choice in choices)
    columns = complete_columns(table, x, y, label, one_feature)
    if table.numeric == (True, True) and columns[1] is not None:
        raise ValueError(_NO_CLASS_COLUMN)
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
        notes += note_other_labels(table, columns[2], columns[:2])
    return columns


def _positions(table: Table, choices: Iterable[object]) -> list[int]:
    finder = NameFinder(table.names)
    return [_position(table, finder, choice) for choice in choices]


def _position(table: Table, finder: NameFinder, choice: object) -> int:
    count = len(table.names)
    if isinstance(choice, str):
        if (found := finder.find(choice)) is None:
            raise ValueError(f"There is no column named {quoted(choice)}. The columns are {list_names(table.names)}.")
        return found
    if isinstance(choice, bool) or not isinstance(choice, int | np.integer):
        raise ValueError(f"A column is chosen by its name or position, not by a {type(choice).__name__}.")
    if not -count <= choice < count:
        raise ValueError(f"There is no column at position {choice}. The positions run from 0 to {count - 1}.")
    return int(choice) % count
