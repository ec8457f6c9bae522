"""Turn a column of categories into indicators: features that are 1 for one category, and else 0.

An indicator's name, such as "Thal = fixed", says how to compute it. So a scene can encode another file with no record
of the first.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from linclass_app.files.columns import Faults, Numbers, that_apply
from linclass_app.files.names import class_name, natural_order, quoted, shorten
from linclass_app.files.pacing import paced
from linclass_app.files.table import Table
from linclass_app.files.texts import Texts
from linclass_app.limits import MAX_NAME_LENGTH

MOST_CATEGORIES = 100

_EQUALS = " = "
_LONGEST_COLUMN_NAME = 40
_OPPOSITES = {"yes": "no", "true": "false", "y": "n", "t": "f"}
_MISSING, _UNKNOWN = -1, -2


@dataclass(frozen=True, eq=False)
class Categories:
    """A column of categories, with an entry for every row of its table."""

    position: int
    names: tuple[str, ...]  # of its indicators
    index: NDArray[np.int16]  # each row's position in `names`; one beyond them for "no", and negative for a fault
    faults: Faults

    def at(self, rows: NDArray[np.intp]) -> NDArray[np.float64]:
        return (self.index[rows, None] == np.arange(len(self.names))).astype(np.float64)


Column = Numbers | Categories | Texts


def count_values(table: Table, column: int, most: int) -> dict[str, str | None]:
    """Return the value that each distinct cell names, or None for a gap. It stops soon after `most`."""
    value_of: dict[str, str | None] = {}
    for cells in table.column(column):
        for cell in paced(dict.fromkeys(cells)):
            if cell not in value_of:
                value_of[cell] = class_name(cell, table.decimal_mark) or None
            if len(value_of) > most:
                return value_of
    return value_of


def read_categories(table: Table, column: int, values: Sequence[str]) -> Categories:
    """Give each of the column's `values` an indicator. Yes and no share one."""
    values = sorted(values, key=natural_order)
    folded = {value.casefold() for value in values}
    for yes, no in _OPPOSITES.items():
        if folded == {yes, no}:
            values = [next(value for value in values if value.casefold() == yes)]
    column_name = indicator_prefix(table.names[column])
    return read_indicators(table, column, [_indicator_name(column_name, value) for value in values])


def read_indicators(table: Table, column: int, names: Sequence[str]) -> Categories:
    """Compute these indicators from a column. A value that none of them knows is a fault."""
    column_name, _, first = names[0].partition(_EQUALS)
    known = list(names)
    if len(names) == 1 and first.casefold() in _OPPOSITES:
        known.append(_indicator_name(column_name, _OPPOSITES[first.casefold()]))
    places = {name.casefold(): place for place, name in enumerate(known)}
    places_by_case = {name: place for place, name in enumerate(known)}
    example = ""

    def place_of(cell: str) -> int:
        nonlocal example
        if not (value := class_name(cell, table.decimal_mark)):
            return _MISSING
        name = _indicator_name(column_name, value)
        place = places_by_case.get(name, places.get(name.casefold(), _UNKNOWN))
        if place == _UNKNOWN:
            example = example or value
        return place

    def places_of(cells: list[str]) -> list[int]:
        place = {cell: place_of(cell) for cell in paced(dict.fromkeys(cells))}
        return [place[cell] for cell in cells]

    index = np.fromiter(chain.from_iterable(map(places_of, table.column(column))), np.int16)
    title = quoted(table.names[column])
    faults = {
        f"{title} is missing": index == _MISSING,
        f"{title} has an unknown category, as in {quoted(example)}": index == _UNKNOWN,
    }
    return Categories(column, tuple(names), index, that_apply(faults))


def without_absent(column: Column, rows: NDArray[np.bool_]) -> Column:
    """Drop the indicators of the categories that none of these rows has."""
    if not isinstance(column, Categories) or len(column.names) == 1:  # one indicator may stand for yes and no
        return column
    present = np.unique(column.index[rows & (column.index >= 0)])
    index = np.where(rows, np.searchsorted(present, column.index), _MISSING).astype(np.int16)
    return replace(column, names=tuple(column.names[place] for place in present), index=index)


def indicator_prefix(column_name: str) -> str:
    """A column's name as its indicators have it."""
    return _abridged(column_name.replace(_EQUALS, "=").removesuffix(" ="), _LONGEST_COLUMN_NAME)


def prefix_of(name: str) -> str | None:
    """Return the "Thal" of "Thal = fixed", or None if this is not an indicator's name."""
    prefix, equals, _ = name.partition(_EQUALS)
    return prefix if equals else None


def _indicator_name(prefix: str, value: str) -> str:
    return prefix + _EQUALS + _abridged(value, MAX_NAME_LENGTH - len(prefix + _EQUALS))


def _abridged(text: str, length: int) -> str:
    """A checksum keeps long texts distinct, and the same in every file."""
    if len(text) <= length:
        return text
    return f"{shorten(text, length - 4)}{zlib.crc32(text.encode(errors='replace')) % 2**16:04x}"
