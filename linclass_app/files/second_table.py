"""Read a second table as the test set of the first: the same columns and the same classes."""

from dataclasses import replace

import numpy as np

from linclass_app.files.classes import ClassChoice, list_classes
from linclass_app.files.guessing import Columns
from linclass_app.files.names import find_name, list_names, quoted
from linclass_app.files.rows import Rows, read_rows
from linclass_app.files.table import Table


def read_test_rows(
    test: Table, table: Table, columns: Columns, choice: ClassChoice, training: Rows, notes: list[str]
) -> Rows:
    """Return the rows of `test`, with their classes numbered as in `training`."""
    own_notes = list(test.notes)
    matched = match_columns(test, table, columns, own_notes)
    try:
        rows = read_rows(test, matched, choice, own_notes)
    except ValueError as refusal:
        raise ValueError(f"Test set: {refusal}") from None
    for ours, theirs in zip(training.axes, rows.axes, strict=True):
        if ours.unit and theirs.unit and ours.unit != theirs.unit:
            raise ValueError(f"The test set has {theirs.unit} where the first table has {ours.unit}. Use one unit.")
    known = {name: index for index, name in enumerate(training.classes.found)}
    if unknown := [name for name in rows.classes.found if name not in known]:
        raise ValueError(
            f"The first table has no class {list_classes(unknown)}, but the test set does. "
            "Spell the classes alike in both, or keep only those that they share."
        )
    notes += [f"Test set: {note}" for note in own_notes]
    renumbered = np.array([known[name] for name in rows.classes.found], np.int16)
    index = np.where(rows.usable, renumbered[rows.classes.index.clip(0)], -1)
    return replace(rows, classes=replace(rows.classes, found=training.classes.found, index=index))


def match_columns(test: Table, table: Table, columns: Columns, notes: list[str]) -> Columns:
    """Return where `test` has these columns of `table`."""
    if not (any(test.headings) and any(table.headings)):
        if len(test.names) != len(table.names):
            raise ValueError(
                f"The test set needs the first table's {len(table.names)} columns, but has {len(test.names)}. "
                "Without a header in both, they are matched by position."
            )
        notes.append("The columns were matched by position.")
        return columns

    def match(column: int) -> int:
        if (found := find_name(table.names[column], test.names)) is None:
            listed = list_names(test.names)
            raise ValueError(f"The test set has no column {quoted(table.names[column])}. Its columns are {listed}.")
        return found

    x, y, label = columns
    matched = match(x), None if y is None else match(y), match(label)
    if len(set(matched)) < 3:
        raise ValueError("One column of the test set matches two of the first table's. Name the columns alike in both.")
    return matched
