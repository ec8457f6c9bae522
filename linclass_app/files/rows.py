"""The rows of one table that can be points, with the reasons why the others cannot."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linclass_app.files.categories import Column
from linclass_app.files.classes import LEFT_OUT, ClassChoice, Classes, read_classes
from linclass_app.files.columns import Faults, Numbers
from linclass_app.files.grid import Doubt, RowsLeftOut, list_lines
from linclass_app.files.table import Table
from linclass_app.files.texts import Texts

MISFIT = "the number of cells does not match the columns"

_MOST_NOTES = 6  # of one kind
_WIDEST_WITH_SPLIT_DECIMALS = 12


@dataclass(frozen=True)
class Rows:
    """Each array has an entry for every row of the table."""

    columns: Sequence[Column]
    classes: Classes
    usable: NDArray[np.bool_]


def read_rows(table: Table, columns: Sequence[Column], label: int, choice: ClassChoice, notes: list[str]) -> Rows:
    """Raises a ValueError if a column cannot be used, or no row will do."""
    check_columns(columns, notes)
    usable = complete_rows(table, columns)
    classes = read_classes(table, label, usable, choice)
    skipped = _explain_skipped_rows(table, faults_of(columns) | classes.faults)
    left_out = np.count_nonzero(usable & (classes.index == LEFT_OUT))
    usable &= classes.index >= 0
    numbers = [column for column in columns if isinstance(column, Numbers)]
    if not usable.any():
        features = {(1, 1): "a number", (2, 2): "two numbers"}.get((len(numbers), len(columns)), "every feature")
        wanted = "one of the chosen classes" if left_out else "a class"
        raise ValueError(" ".join([f"No row has {features} and {wanted}.", *skipped]))
    if len(table.grid.misfit_lines) > len(table.grid.lines):
        raise ValueError(f"Most rows differ in their number of cells, as on {list_lines(table.grid.misfit_lines)}.")
    if len(numbers) > 1 and _may_have_split_decimals(table, numbers, label):
        if table.chosen_mark == ",":
            raise ValueError("Commas are both the decimal mark and the separator. Put semicolons between the cells.")
        first = [f"{column.values[usable.argmax()]:g}" for column in numbers[:2]] + ["…"] * (len(numbers) > 2)
        notes.append(
            Doubt(
                f"The first point was read as ({', '.join(first)}). If commas are both "
                "the decimal mark and the separator, that is wrong: save the file with semicolons between the cells."
            )
        )
    notes += skipped
    if left_out:
        notes.append(f"Left out {left_out:,} {'row' if left_out == 1 else 'rows'} of other classes.")
    return Rows(columns, classes, usable)


def check_columns(columns: Sequence[Column], notes: list[str]) -> None:
    """Note how the numbers were read. Raises a ValueError if a column cannot be used."""
    numbers = [column for column in columns if isinstance(column, Numbers)]
    if refusals := [column.refusal for column in numbers if column.refusal]:
        raise ValueError(refusals[0])
    found = sorted((note for column in numbers for note in column.notes), key=lambda note: not isinstance(note, Doubt))
    notes += at_most_a_few(found, "notes on how numbers were read")
    notes += (note for column in columns if isinstance(column, Texts) for note in column.notes)


def at_most_a_few(notes: Sequence[str], kind: str) -> list[str]:
    """A wide table may have the same note for hundreds of columns."""
    if len(notes) <= _MOST_NOTES + 1:
        return list(notes)
    return [*notes[:_MOST_NOTES], f"There are {len(notes) - _MOST_NOTES:,} more {kind}."]


def faults_of(columns: Sequence[Column]) -> Faults:
    faults: Faults = {}
    for column in columns:
        for reason, rows in column.faults.items():
            # Long names may be quoted alike.
            faults[reason] = rows | faults.get(reason, False)
    return faults


def complete_rows(table: Table, columns: Sequence[Column]) -> NDArray[np.bool_]:
    complete = np.ones(len(table.grid.lines), dtype=bool)
    for column in columns:
        for rows in column.faults.values():
            complete &= ~rows
    return complete


def _may_have_split_decimals(table: Table, columns: list[Numbers], label: int) -> bool:
    """Tell whether x and y could be the halves of one number, as in 5,1,3,5,setosa. Without a header nothing says."""
    x, y = columns[0].position, columns[1].position
    if table.separator != "," or table.decimal_marks or table.chosen_mark == "." or y != x + 1:
        return False
    if any(table.headings):
        # Under "hours,passed", 0,5,1 is one feature and its class.
        is_one_short = len(table.headings) == 3 and not table.headings[2] and table.headings[1] not in ("y", "x2")
        return is_one_short and all(cell.isdecimal() for cell in table.sample[y])
    numeric = [column for column, is_numeric in enumerate(table.numeric) if is_numeric and column != label]
    rows = table.first_rows(200)
    # Whole numbers are written without a comma, which leaves their rows short.
    is_ragged = len(table.grid.misfit_lines) > 0 or any(not row[-1] for row in rows)
    are_pairs = len(numeric) % 2 == 0 and x in numeric[::2] and all(row[y].isdecimal() for row in rows)
    if len(columns) > _WIDEST_WITH_SPLIT_DECIMALS:  # such a table of whole numbers holds counts or pixels
        are_pairs = False
    has_points = any("." in row[x] + row[y] for row in rows)
    return len(numeric) > 2 and not has_points and (are_pairs or (is_ragged and x == numeric[0]))


def _explain_skipped_rows(table: Table, faults: Faults) -> list[str]:
    """Return a sentence for each reason. A row counts under its first fault only, so the numbers add up."""
    lines_by_reason = {MISFIT: table.grid.misfit_lines}
    explained = np.zeros(len(table.grid.lines), dtype=bool)
    for reason, applies in faults.items():
        lines_by_reason[reason] = table.grid.lines[applies & ~explained]
        explained |= applies
    found = [(reason, lines) for reason, lines in lines_by_reason.items() if len(lines)]
    if len(found) > _MOST_NOTES + 2:
        others = np.sort(np.concatenate([lines for _, lines in found[_MOST_NOTES:]]))
        found[_MOST_NOTES:] = [("another cell is missing or cannot be used", others)]
    return [
        RowsLeftOut(
            f"Skipped {len(lines):,} {'row' if len(lines) == 1 else 'rows'} where {reason}: {list_lines(lines)}."
        )
        for reason, lines in found
    ]
