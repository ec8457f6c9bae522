"""Turn one column of text into coordinates or into classes, with the reason for each cell that will not do."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linclass_app.files.names import class_name, name_key, natural_order, quoted, short_and_distinct, with_unit
from linclass_app.files.numerals import Numeral, decimal_marks, is_missing_number, parse_numeral, value_of
from linclass_app.files.pacing import paced
from linclass_app.files.table import Table
from linclass_app.limits import MAX_CLASSES, MAX_COORDINATE, MAX_NAME_LENGTH

Faults = dict[str, NDArray[np.bool_]]  # a reason, and the rows to which it applies


@dataclass(frozen=True)
class Axis:
    name: str
    values: NDArray[np.float64]
    faults: Faults


def read_axis(table: Table, column: int, notes: list[str]) -> Axis:
    """Return a column as numbers."""
    title = quoted(table.names[column])
    cells, codes = _factorize(table, column)
    numerals = [parse_numeral(cell) for cell in paced(cells)]
    is_gap = np.array([is_missing_number(cell) for cell in paced(cells)])
    is_text = np.array([numeral is None for numeral in numerals]) & ~is_gap
    if is_gap.all():
        raise ValueError(f"The column {title} has no values. Choose another column.")
    example = quoted(cells[int(is_text.argmax())])
    if 2 * is_text[codes].sum() > (~is_gap[codes]).sum():
        raise ValueError(f"The column {title} holds text such as {example}, but x and y must be columns of numbers.")

    mark = _decimal_mark(table, title, cells, numerals, notes)
    values = np.array([value_of(numeral, mark) if numeral else np.nan for numeral in paced(numerals)])
    units = Counter(numeral.unit for numeral in paced(numerals) if numeral and numeral.unit)
    if len(units) > 1:
        first, second = list(units)[:2]
        raise ValueError(f"The column {title} mixes the units {first} and {second}. Convert them to one unit.")
    name = table.headings[column] or table.names[column]
    for unit in units:
        name = with_unit(name, unit)
    faults = {
        f"{title} is missing": is_gap,
        f"{title} is not a number, as in {example}": is_text,
        f"{title} is beyond ±{MAX_COORDINATE:.0e}": np.abs(values) > MAX_COORDINATE,
    }
    return Axis(name, values[codes], {reason: applies[codes] for reason, applies in faults.items()})


def read_classes(
    table: Table, column: int, usable: NDArray[np.bool_], notes: list[str]
) -> tuple[list[str], NDArray[np.intp], Faults]:
    """Return the classes of the usable rows in natural order, and each row's index among them (-1 for none)."""
    title = quoted(table.names[column])
    cells, codes = _factorize(table, column)
    name_of: dict[int, str] = {}
    classes: set[str] = set()
    gaps: list[int] = []
    used = np.flatnonzero(np.bincount(codes[usable], minlength=len(cells))).tolist()
    for code in used:
        name = class_name(cells[code], table.decimal_mark)
        if name is None:
            gaps.append(code)
            continue
        name_of[code] = name
        classes.add(name)
        if len(classes) > MAX_CLASSES:
            raise ValueError(
                f"The column {title} has {len(used):,} different values, but at most {MAX_CLASSES} classes fit. "
                "Choose another column as the label, or keep fewer classes."
            )
    ordered = sorted(classes, key=natural_order)
    index = np.array([ordered.index(name_of[code]) if code in name_of else -1 for code in range(len(cells))])
    if any(len(name) > MAX_NAME_LENGTH for name in ordered):
        notes.append(f"Shortened class names to {MAX_NAME_LENGTH} characters.")
    _note_lookalikes(ordered, notes)
    spellings = " or ".join(quoted(cells[code]) for code in gaps[:3] if cells[code])
    reason = f"{title} is missing" + (f" (written {spellings})" if spellings else "")
    return short_and_distinct(ordered), index[codes], {reason: np.isin(codes, gaps)}


def _factorize(table: Table, column: int) -> tuple[list[str], NDArray[np.intp]]:
    """Return the distinct cells and each row's index among them, so that each spelling is parsed once."""
    seen: dict[str, int] = {}
    codes = np.fromiter((seen.setdefault(cell, len(seen)) for cell in paced(table.cells[:, column])), dtype=np.intp)
    return list(seen), codes


def _decimal_mark(table: Table, title: str, cells: list[str], numerals: list[Numeral | None], notes: list[str]) -> str:
    """Decide how to read 1,234 and 1.234: by the column's other numbers, else the table's, else the separator."""
    doubtful = [pair for pair in zip(cells, paced(numerals), strict=True) if pair[1] and pair[1].is_ambiguous]
    own = decimal_marks(paced(numerals))
    marks = own or table.decimal_marks
    mark = min(marks) if len(marks) == 1 else ""
    if len(own) > 1:
        notes.append(f"The column {title} mixes decimal points and decimal commas. Both were read as decimal marks.")
    # A comma is the more doubtful, so it is the better example.
    cell, numeral = max(doubtful, key=lambda pair: "," in pair[0], default=("", None))
    if numeral is None:
        return mark
    if not marks and _hundreds_beside_thousands(numerals):
        mark = "." if "," in cell else ","
    elif not marks and "," in cell:
        if table.separator not in (",", ";"):
            raise ValueError(
                f"In the column {title}, {quoted(cell)} could be {numeral.with_comma:g} or {numeral.with_point:g}. "
                "Write the numbers with a decimal point and no thousands mark."
            )
        mark = "." if table.separator == "," else ","
    value = value_of(numeral, mark)
    is_usual = "," not in cell and value == numeral.with_point and (marks or table.separator != ";")
    if not is_usual and (len(own) != 1 or value != value_of(numeral, "")):
        notes.append(f"In the column {title}, {quoted(cell)} was read as {value:g}.")
    return mark


def _hundreds_beside_thousands(numerals: list[Numeral | None]) -> bool:
    """Tell whether a column runs like 850, 1.200, 3.750: as decimals, those would be a hundred times too small."""
    doubtful = [abs(value_of(numeral, "")) for numeral in numerals if numeral and numeral.is_ambiguous]
    whole = [abs(value_of(numeral, "")) for numeral in numerals if numeral and not numeral.is_ambiguous]
    return max(doubtful) < 100 <= max(whole, default=0) < 1000


def _note_lookalikes(classes: list[str], notes: list[str]) -> None:
    first_with: dict[str, str] = {}
    for name in classes:
        key = name_key(name) + "".join(sign for sign in name if sign in "<=>+−")
        key += "-" * (name.startswith("-") + name.endswith("-"))
        if key and not parse_numeral(name) and first_with.setdefault(key, name) != name:
            notes.append(f"{quoted(first_with[key])} and {quoted(name)} look alike but were kept as two classes.")
