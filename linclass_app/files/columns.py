"""Turn one column of text into coordinates, with the reason for each cell that will not do."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from linclass_app.files.grid import Doubt
from linclass_app.files.guessing import Columns
from linclass_app.files.names import quoted, with_unit
from linclass_app.files.numerals import Numeral, are_plain, decimal_marks, is_missing_number, parse_numeral, value_of
from linclass_app.files.pacing import paced
from linclass_app.files.table import EXERCISE, Table
from linclass_app.limits import MAX_COORDINATE

Faults = dict[str, NDArray[np.bool_]]  # a reason, and the rows to which it applies

_MARK_AND_THREE_DIGITS = re.compile(r"\d[.,]\d{3}(?!\d)")


@dataclass(frozen=True)
class Axis:
    name: str
    values: NDArray[np.float64]
    faults: Faults
    unit: str  # the one written in its cells, if any


class _Evidence:
    """What the numbers of a column show about how it is written."""

    def __init__(self) -> None:
        self.marks: set[str] = set()
        self.units: dict[str, None] = {}
        self.doubtful: tuple[str, Numeral] | None = None  # an example such as 1,234
        self.largest_doubtful = self.largest_certain = 0.0

    def add(self, numerals: Iterable[tuple[str, Numeral | None]]) -> None:
        for cell, numeral in numerals:
            if numeral is None:
                continue
            if numeral.unit:
                self.units[numeral.unit] = None
            if not numeral.is_ambiguous:
                self.marks |= decimal_marks([numeral])
                self.largest_certain = max(self.largest_certain, abs(value_of(numeral, "")))
                continue
            self.largest_doubtful = max(self.largest_doubtful, abs(value_of(numeral, "")))
            # A comma is the more doubtful, so it is the better example.
            if self.doubtful is None or ("," in cell and "," not in self.doubtful[0]):
                self.doubtful = cell, numeral


def read_axis(table: Table, column: int, notes: list[str]) -> Axis:
    """Return a column as numbers."""
    title = quoted(table.names[column])
    values, evidence, example = np.empty(len(table.grid.lines)), _Evidence(), ""
    is_gap = np.empty(len(values), dtype=bool)

    def read(mark: str) -> None:
        nonlocal example
        end = 0
        for cells in table.column(column):
            rows, end = slice(end, end + len(cells)), end + len(cells)
            if (
                "." in evidence.marks and table.chosen_mark != "," and are_plain(cells)
            ):  # the usual case, and much quicker
                values[rows], is_gap[rows] = list(map(float, paced(cells))), False
                continue
            numerals = {cell: parse_numeral(cell) for cell in paced(dict.fromkeys(cells))}
            evidence.add(paced(numerals.items()))
            value = {cell: value_of(numeral, mark) if numeral else np.nan for cell, numeral in paced(numerals.items())}
            gaps = set(filter(is_missing_number, numerals))
            example = example or next((cell for cell in numerals if not numerals[cell] and cell not in gaps), "")
            values[rows], is_gap[rows] = [value[cell] for cell in cells], [cell in gaps for cell in cells]

    read("")
    is_text = np.isnan(values) & ~is_gap
    if is_gap.all():
        raise ValueError(f"The column {title} has no values. Choose another column.")
    if 2 * is_text.sum() > (~is_gap).sum():
        raise ValueError(
            f"The column {title} holds text such as {quoted(example)}, but x and y must be columns of numbers."
        )
    if mark := _decimal_mark(table, title, evidence, notes):
        read(mark)
    if len(evidence.units) > 1:
        first, second, *_ = evidence.units
        raise ValueError(f"The column {title} mixes the units {first} and {second}. Convert them to one unit.")
    name = table.headings[column] or table.names[column]
    for unit in evidence.units:
        name = with_unit(name, unit)
    faults = {
        f"{title} is missing": is_gap,
        f"{title} is not a number, as in {quoted(example)}": is_text,
        f"{title} is beyond ±{MAX_COORDINATE:.0e}": (values > MAX_COORDINATE) | (values < -MAX_COORDINATE),
    }
    return Axis(name, values, faults, next(iter(evidence.units), ""))


def has_ambiguous_numbers(table: Table, columns: Columns) -> bool:
    """Tell whether the choice of a decimal mark would change any coordinate."""
    blocks = chain.from_iterable(table.column(column) for column in columns[:2] if column is not None)
    cells = filter(_MARK_AND_THREE_DIGITS.search, paced(chain.from_iterable(blocks)))
    return any(numeral and numeral.is_ambiguous for numeral in map(parse_numeral, cells))


def _decimal_mark(table: Table, title: str, evidence: _Evidence, notes: list[str]) -> str:
    """Decide how to read 1,234 and 1.234. Nothing is returned if each number's own mark is decimal."""
    if len(evidence.marks) > 1:
        notes.append(f"The column {title} mixes decimal points and decimal commas. Both were read as decimal marks.")
    if evidence.doubtful is None:
        return ""
    if table.chosen_mark:
        return table.chosen_mark
    cell, numeral = evidence.doubtful
    mark = _likeliest_mark(table, evidence, cell)
    if mark is None:
        raise ValueError(
            f"In the column {title}, {quoted(cell)} could be {numeral.with_comma:g} or {numeral.with_point:g}. "
            "Write the numbers with a decimal point and no thousands mark, "
            "or choose the decimal mark (under “Your own”, or with decimal= in Python)."
        )
    value, other = value_of(numeral, mark), numeral.with_point
    if value == other:
        other = numeral.with_comma
    is_decimal = value == value_of(numeral, "")
    is_decimal_point = is_decimal and "," not in cell
    is_usual = is_decimal_point and (table.separator in (",", EXERCISE) or table.decimal_marks == {"."})
    reading = f"In the column {title}, {quoted(cell)} was read as {value:g}, not as {other:g}."
    if len(evidence.marks) != 1 and not is_usual:
        notes.append(Doubt(reading))
    elif not is_decimal:  # the column itself proves the thousands
        notes.append(reading)
    return "" if is_decimal_point else mark


def _likeliest_mark(table: Table, evidence: _Evidence, example: str) -> str | None:
    """Go by the column's other numbers, else the table's, else the separator. None if nothing speaks for either."""
    marks = evidence.marks or table.decimal_marks
    if marks:
        return min(marks) if len(marks) == 1 else ""
    # In a column that runs like 850, 1.200, 3.750, decimals would be a hundred times too small.
    if evidence.largest_doubtful < 100 <= evidence.largest_certain < 1000:
        return "." if "," in example else ","
    # Spreadsheets put semicolons between cells where the comma is the decimal mark.
    if table.separator == ";":
        return ","
    if table.separator == "," or "," not in example:
        return "."
    return None
