"""Read a second table as the test set of the first: the same columns and the same classes."""

from dataclasses import replace

import numpy as np

from linclass_app.files.categories import Categories, Column, read_indicators
from linclass_app.files.classes import ClassChoice, list_classes
from linclass_app.files.columns import read_numbers
from linclass_app.files.names import NameFinder, list_names, quoted
from linclass_app.files.rows import Rows, read_rows
from linclass_app.files.table import Table
from linclass_app.files.texts import Texts, read_texts


class Matching:
    """Finds the columns of the first table in its test set. Each method raises a ValueError if that fails."""

    def __init__(self, table: Table, test: Table) -> None:
        self.table, self.test = table, test
        self.is_by_name = any(test.headings) and any(table.headings)
        self._finder = NameFinder(test.names)
        if not self.is_by_name and len(test.names) != len(table.names):
            raise ValueError(
                f"The test set needs the first table's {len(table.names)} columns, but has {len(test.names)}. "
                "Without a header in both, they are matched by position."
            )

    def position(self, ours: int) -> int:
        name = self.table.names[ours]
        found = self._finder.find(name) if self.is_by_name else ours
        if found is None:
            raise ValueError(
                f"The test set has no column {quoted(name)}. Its columns are {list_names(self.test.names)}."
            )
        return found

    def read(self, ours: Column) -> Column:
        """Read a column as that of the first table was read."""
        if isinstance(ours, Texts):
            return read_texts(self.test, self.position(ours.position))
        if isinstance(ours, Categories):
            return read_indicators(self.test, self.position(ours.position), ours.names)
        theirs = read_numbers(self.test, self.position(ours.position))
        if ours.unit and theirs.unit and ours.unit != theirs.unit and not theirs.refusal:
            raise ValueError(f"The test set has {theirs.unit} where the first table has {ours.unit}. Use one unit.")
        return theirs


def read_test_rows(matching: Matching, label: int, choice: ClassChoice, training: Rows, notes: list[str]) -> Rows:
    """Return the rows of the test set, with their classes numbered as in `training`."""
    own_notes = list(matching.test.notes)
    if not matching.is_by_name:
        own_notes.append("The columns were matched by position.")
    columns, own_label = list(map(matching.read, training.columns)), matching.position(label)
    if len({own_label, *(column.position for column in columns)}) <= len(columns):
        raise ValueError("One column of the test set matches two of the first table's. Name the columns alike in both.")
    try:
        rows = read_rows(matching.test, columns, own_label, choice, own_notes)
    except ValueError as refusal:
        raise ValueError(f"Test set: {refusal}") from None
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
