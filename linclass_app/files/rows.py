"""The rows of one table that can be points, with the reasons why the others cannot."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linclass_app.files.classes import LEFT_OUT, ClassChoice, Classes, read_classes
from linclass_app.files.columns import Axis, Faults, read_axis
from linclass_app.files.grid import Doubt, RowsLeftOut, list_lines
from linclass_app.files.guessing import Columns
from linclass_app.files.table import Table


@dataclass(frozen=True)
class Rows:
    """Each array has an entry for every row of the table."""

    axes: list[Axis]
    classes: Classes
    usable: NDArray[np.bool_]

    def coordinates(self, rows: NDArray[np.intp]) -> NDArray[np.float64]:
        return np.column_stack([axis.values[rows] for axis in self.axes])


def read_rows(table: Table, columns: Columns, choice: ClassChoice, notes: list[str]) -> Rows:
    """Raises a ValueError if no row will do."""
    axes = [read_axis(table, column, notes) for column in columns[:2] if column is not None]
    faults = {reason: applies for axis in axes for reason, applies in axis.faults.items()}
    usable = ~np.logical_or.reduce(list(faults.values()))
    classes = read_classes(table, columns[2], usable, choice)
    skipped = _explain_skipped_rows(table, faults | classes.faults)
    left_out = np.count_nonzero(usable & (classes.index == LEFT_OUT))
    usable &= classes.index >= 0
    if not usable.any():
        numbers = "two numbers" if len(axes) == 2 else "a number"
        wanted = "one of the chosen classes" if left_out else "a class"
        raise ValueError(" ".join([f"No row has {numbers} and {wanted}.", *skipped]))
    if len(table.grid.misfit_lines) > len(table.grid.lines):
        raise ValueError(f"Most rows differ in their number of cells, as on {list_lines(table.grid.misfit_lines)}.")
    if _may_have_split_decimals(table, columns):
        if table.chosen_mark == ",":
            raise ValueError("Commas are both the decimal mark and the separator. Put semicolons between the cells.")
        x, y = (axis.values[usable.argmax()] for axis in axes)
        notes.append(
            Doubt(
                f"The first point was read as ({x:g}, {y:g}). If commas are both "
                "the decimal mark and the separator, that is wrong: save the file with semicolons between the cells."
            )
        )
    notes += skipped
    if left_out:
        notes.append(f"Left out {left_out:,} {'row' if left_out == 1 else 'rows'} of other classes.")
    return Rows(axes, classes, usable)


def _may_have_split_decimals(table: Table, columns: Columns) -> bool:
    """Tell whether x and y could be the halves of one number, as in 5,1,3,5,setosa. Without a header nothing says."""
    x, y, label = columns
    if table.separator != "," or table.decimal_marks or table.chosen_mark == "." or y is None or y != x + 1:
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
    has_points = any("." in row[x] + row[y] for row in rows)
    return len(numeric) > 2 and not has_points and (are_pairs or (is_ragged and x == numeric[0]))


def _explain_skipped_rows(table: Table, faults: Faults) -> list[str]:
    """Return a sentence for each reason. A row counts under its first fault only, so the numbers add up."""
    lines_by_reason = {"the number of cells does not match the columns": table.grid.misfit_lines}
    explained = np.zeros(len(table.grid.lines), dtype=bool)
    for reason, applies in faults.items():
        lines_by_reason[reason] = table.grid.lines[applies & ~explained]
        explained |= applies
    return [
        RowsLeftOut(
            f"Skipped {len(lines):,} {'row' if len(lines) == 1 else 'rows'} where {reason}: {list_lines(lines)}."
        )
        for reason, lines in lines_by_reason.items()
        if len(lines)
    ]
