"""Turn one column of text into numbers, with the reason for each cell that will not do."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, compress, filterfalse, islice

import numpy as np
from numpy.typing import NDArray

from linclass_app.files.grid import Doubt
from linclass_app.files.names import quoted, with_unit
from linclass_app.files.numerals import Numeral, decimal_marks, is_missing_number, parse_numeral, plain_mark, value_of
from linclass_app.files.pacing import paced
from linclass_app.files.table import EXERCISE, Table
from linclass_app.limits import MAX_COORDINATE

Faults = dict[str, NDArray[np.bool_]]  # a reason, and the rows to which it applies

_PLAIN_BUT_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column of numbers, with an entry for every row of its table."""

    position: int
    name: str
    values: NDArray[np.float64]  # NaN where there is no number
    faults: Faults
    text_count: int  # of the cells that are neither numbers nor gaps
    unit: str  # the one written in its cells, if any
    is_ambiguous: bool  # whether the choice of a decimal mark would change a value
    notes: tuple[str, ...]  # on how it was read
    refusal: str  # why it cannot be used at all, if that is so

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)

    def at(self, rows: NDArray[np.intp]) -> NDArray[np.float64]:
        return self.values[rows, None]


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


def read_numbers(table: Table, column: int) -> Numbers:
    title = quoted(table.names[column])
    values, evidence, example = np.empty(len(table.grid.lines)), _Evidence(), ""
    is_gap = np.empty(len(values), dtype=bool)

    def read(mark: str) -> None:
        nonlocal example
        end = 0
        for cells in table.column(column):
            rows, end = slice(end, end + len(cells)), end + len(cells)
            if (plain := _read_plain_once_each(cells, mark, evidence)) is not None:
                values[rows], is_gap[rows] = plain, np.isnan(plain)
                continue
            numerals = {cell: parse_numeral(cell) for cell in paced(dict.fromkeys(cells))}
            evidence.add(paced(numerals.items()))
            value = {cell: value_of(numeral, mark) if numeral else np.nan for cell, numeral in paced(numerals.items())}
            gaps = set(filter(is_missing_number, numerals))
            example = example or next((cell for cell in numerals if not numerals[cell] and cell not in gaps), "")
            values[rows], is_gap[rows] = [value[cell] for cell in cells], [cell in gaps for cell in cells]

    read("")
    is_text = np.isnan(values) & ~is_gap
    notes: list[str] = []
    refusal = ""
    try:
        if is_gap.all():
            raise ValueError(f"The column {title} has no values. Choose another column.")
        if 2 * is_text.sum() > (~is_gap).sum():
            raise ValueError(
                f"The column {title} holds text such as {quoted(example)}, "
                "but only columns of numbers can be used here."
            )
        if mark := _decimal_mark(table, title, evidence, notes):
            read(mark)
        if len(evidence.units) > 1:
            first, second, *_ = evidence.units
            raise ValueError(f"The column {title} mixes the units {first} and {second}. Convert them to one unit.")
    except ValueError as reason:
        refusal = str(reason)
    name, unit = table.headings[column] or table.names[column], next(iter(evidence.units), "")
    faults = {
        f"{title} is missing": is_gap,
        f"{title} is not a number, as in {quoted(example)}": is_text,
        f"{title} is beyond ±{MAX_COORDINATE:.0e}": (values > MAX_COORDINATE) | (values < -MAX_COORDINATE),
    }
    return Numbers(
        position=column,
        name=with_unit(name, unit) if unit else name,
        values=values,
        faults=that_apply(faults),
        text_count=int(is_text.sum()),
        unit=unit,
        is_ambiguous=evidence.doubtful is not None,
        notes=tuple(notes),
        refusal=refusal,
    )


def that_apply(faults: Faults) -> Faults:
    return {reason: rows for reason, rows in faults.items() if rows.any()}


def _read_plain_once_each(cells: list[str], mark: str, evidence: _Evidence) -> NDArray[np.float64] | None:
    """Counts and pixels have few distinct cells."""
    if 2 * len(set(cells[:100])) > len(cells[:100]):
        return _read_plain(cells, mark, evidence)
    distinct = list(dict.fromkeys(cells))
    if (numbers := _read_plain(distinct, mark, evidence)) is None:
        return None
    value = dict(zip(distinct, numbers.tolist(), strict=True))
    return np.fromiter(map(value.__getitem__, cells), np.float64, len(cells))


def _read_plain(cells: list[str], mark: str, evidence: _Evidence) -> NDArray[np.float64] | None:
    """The usual case, and much quicker: bare numbers and gaps, which become NaN. None for any other cells."""
    filled, is_filled = cells, [True] * len(cells)
    own_mark = plain_mark(cells)
    if own_mark is None:
        is_filled = [not is_missing_number(cell) for cell in cells]
        filled = list(compress(cells, is_filled))
        own_mark = plain_mark(filled)
    if own_mark is None:
        return None
    marked = [cell for cell in filled if own_mark in cell]
    ambiguous = list(filter(_PLAIN_BUT_AMBIGUOUS.fullmatch, marked))
    if ambiguous and mark not in ("", own_mark):
        return None
    with_points = filled if own_mark == "." else [cell.replace(",", ".") for cell in filled]
    numbers = np.fromiter(map(float, paced(with_points, 128)), np.float64, len(filled))

    # A few cells show all that the others would. Sizes count only while nothing proves the mark.
    proof = list(islice(filterfalse(_PLAIN_BUT_AMBIGUOUS.fullmatch, marked), 1))
    largest = [filled[np.abs(numbers).argmax()]]
    if ambiguous and not proof:
        has_mark = np.array([own_mark in cell for cell in filled])
        largest = [filled[np.where(kind, np.abs(numbers), -1).argmax()] for kind in (has_mark, ~has_mark)]
    evidence.add((cell, parse_numeral(cell)) for cell in chain(ambiguous[:1], proof, largest))
    if filled is cells:
        return numbers
    values = np.full(len(cells), np.nan)
    values[is_filled] = numbers
    return values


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
