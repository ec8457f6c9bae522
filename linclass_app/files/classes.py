"""Turn one column of text into classes: all of them, only some, or one against the rest."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, compress

import numpy as np
from numpy.typing import NDArray

from linclass_app.files.columns import Faults
from linclass_app.files.names import class_name, lookalikes, natural_order, quoted, short_and_distinct
from linclass_app.files.pacing import paced
from linclass_app.files.table import Table
from linclass_app.limits import MAX_CLASSES, MAX_NAME_LENGTH

ADD_CLASSES = "Add a column that names each point's class, as in “1.5 2.5 cat”."
LEFT_OUT = -2

_MISSING = -1
_MOST_VALUES_COUNTED = 10_000
_MOST_OFFERED = 500
_LONGEST_OFFERED = 300


@dataclass(frozen=True)
class ClassChoice:
    keep: tuple[str, ...] = ()  # all, if none is named
    against_rest: str | None = None  # this class comes second, and the other kept ones become one

    def keeps(self, name: str) -> bool:
        return not self.keep or name in self.keep


ALL_CLASSES = ClassChoice()


@dataclass(frozen=True)
class Classes:
    """A column's classes, under their full names."""

    found: list[str]  # those kept, in natural order, before any are merged
    index: NDArray[np.int16]  # each row's position in `found`; negative if it has no class or is LEFT_OUT
    faults: Faults


def offered_classes(table: Table, column: int) -> list[str]:
    """Return the classes to choose from, or none if the column holds measurements or is too varied to list."""
    name_of = _name_cells(table, column, np.ones(len(table.grid.lines), dtype=bool), _MOST_OFFERED)
    names = {name for name in name_of.values() if name is not None}
    are_measurements = table.numeric[column] and len(names) > len(table.grid.lines) / 2 and "." in "".join(names)
    if len(name_of) > _MOST_OFFERED or are_measurements or any(len(name) > _LONGEST_OFFERED for name in names):
        return []
    return sorted(names, key=natural_order)


def read_classes(table: Table, column: int, usable: NDArray[np.bool_], choice: ClassChoice) -> Classes:
    """Return the classes of the usable rows."""
    name_of = _name_cells(table, column, usable, _MOST_VALUES_COUNTED)
    if len(name_of) > _MOST_VALUES_COUNTED:
        raise _too_many(table, column, f"over {_MOST_VALUES_COUNTED:,} different values")
    found = sorted({name for name in name_of.values() if name is not None and choice.keeps(name)}, key=natural_order)
    position = {name: index for index, name in enumerate(found)}
    index_of = {cell: position.get(name, LEFT_OUT) for cell, name in name_of.items() if name is not None}
    index = np.fromiter((index_of.get(cell, _MISSING) for cell in chain.from_iterable(table.column(column))), np.int16)
    gaps = [cell for cell, name in name_of.items() if name is None]
    spellings = " or ".join(quoted(cell) for cell in gaps[:3] if cell)
    reason = f"{quoted(table.names[column])} is missing" + (f" (written {spellings})" if spellings else "")
    return Classes(found, index, {reason: index == _MISSING})


def name_classes(table: Table, column: int, found: list[str], choice: ClassChoice, notes: list[str]) -> list[str]:
    """Return the name on the board of each class found. Raises a ValueError if they do not fit there."""
    one = choice.against_rest
    if absent := [name for name in (*choice.keep, one) if name is not None and name not in found]:
        raise ValueError(f"No usable row has the class {list_classes(absent)}.")
    if one is None and len(found) > MAX_CLASSES:
        raise _too_many(table, column, f"{len(found):,} {'chosen' if choice.keep else 'different'} values")
    names = found if one is None else [one, f"not {one}"]
    if any(len(name) > MAX_NAME_LENGTH for name in names):
        notes.append(f"Shortened class names to {MAX_NAME_LENGTH} characters.")
    _note_lookalikes(found, one, notes)
    short = short_and_distinct(names)
    return short if one is None else [short[name != one] for name in found]


def list_classes(names: Iterable[str]) -> str:
    listed = list(map(quoted, names))
    return " or ".join(listed[:3]) + (f" or {len(listed) - 3:,} more" if len(listed) > 3 else "")


def _name_cells(table: Table, column: int, usable: NDArray[np.bool_], most: int) -> dict[str, str | None]:
    """Return the class of each distinct cell, stopping soon after `most`."""
    name_of: dict[str, str | None] = {}
    flags = iter(usable)
    for cells in table.column(column):
        used = dict.fromkeys(compress(cells, flags))
        name_of.update((cell, class_name(cell, table.decimal_mark)) for cell in paced(used) if cell not in name_of)
        if len(name_of) > most:
            break
    return name_of


def _too_many(table: Table, column: int, values: str) -> ValueError:
    return ValueError(
        f"The column {quoted(table.names[column])} has {values}, but at most {MAX_CLASSES} classes fit. "
        "Choose another column as the label, or keep fewer classes."
        + (f" Is there no class column? {ADD_CLASSES}" if all(table.numeric) and not _repeats(table, column) else "")
    )


def _repeats(table: Table, column: int) -> bool:
    return len(set(table.sample[column])) < len(table.sample[column]) / 10


def _note_lookalikes(classes: list[str], one: str | None, notes: list[str]) -> None:
    for first, name in lookalikes(paced(classes)):
        if one in (None, name, first):
            notes.append(f"{quoted(first)} and {quoted(name)} look alike but were kept as two classes.")
