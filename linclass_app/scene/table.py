"""A large table, which is held once. Scenes and steps of undo share it, and hold only the rows that differ."""

import hashlib
import struct
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.data.texts import are_texts, cells_in, text_column
from linclass_app.limits import (
    MAX_CELLS,
    MAX_CHANGED_CELLS,
    MAX_COLUMNS,
    MAX_COORDINATE,
    MAX_POINTS,
    MAX_TEXT_CHARACTERS,
)
from linclass_core.shared.lazy import lazy

Values = NDArray[np.float64]
Ids = NDArray[np.int32]

_SHAPE = struct.Struct("<II")
MAX_TABLE_BYTES = _SHAPE.size + 8 * MAX_CELLS + 4 * MAX_POINTS
# Edited tables that are held in full, among all visitors. The others are put together again when a fit needs them.
MOST_ASSEMBLED = 4
DAMAGED = "The scene's table is damaged."


class Table:
    """`data` has the numbers of rows and columns, the values row by row, and each row's id. See formats.md.

    A table of texts gives 0 as its number of columns, and has the texts after the ids.
    """

    def __init__(self, data: bytes) -> None:
        rows, columns = _SHAPE.unpack_from(data)
        self.data = data
        self.values: Values = np.frombuffer(data, "<f8", rows * columns, _SHAPE.size).reshape(rows, columns)
        self.ids: Ids = np.frombuffer(data, "<i4", rows, _SHAPE.size + self.values.nbytes)
        self.size = self.values.size  # in cells of 8 bytes
        if columns == 0:
            self.values = text_column(data[_SHAPE.size + self.ids.nbytes :].decode().split("\0"))
            self.values.flags.writeable = False
            self.size = min(MAX_CELLS, len(data) // 8)

    @staticmethod
    def of(values: Values, ids: Ids) -> "Table":
        if are_texts(values):
            return Table(_SHAPE.pack(len(ids), 0) + ids.astype("<i4").tobytes() + "\0".join(values[:, 0]).encode())
        arrays = np.ascontiguousarray(values, "<f8"), np.ascontiguousarray(ids, "<i4")
        return Table(b"".join([_SHAPE.pack(*values.shape), *(array.data for array in arrays)]))

    @staticmethod
    def read(data: bytes) -> "Table":
        """Trusting nothing. Raises `Refused`."""
        rows, columns = _SHAPE.unpack_from(data.ljust(_SHAPE.size))
        if not 0 < rows <= MAX_POINTS:
            raise Refused(DAMAGED)
        table = _read_numbers(data, rows, columns) if columns else _read_texts(data, rows)
        if len(np.unique(table.ids)) < rows:
            raise Refused(DAMAGED)
        return table

    @lazy
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


def _read_numbers(data: bytes, rows: int, columns: int) -> Table:
    is_allowed = 2 <= columns <= MAX_COLUMNS and rows * columns <= MAX_CELLS
    if not is_allowed or len(data) != _SHAPE.size + 8 * rows * columns + 4 * rows:
        raise Refused(DAMAGED)
    table = Table(data)
    if not -MAX_COORDINATE <= table.values.min() <= table.values.max() <= MAX_COORDINATE:  # also rejects NaN
        raise Refused(DAMAGED)
    return table


def _read_texts(data: bytes, rows: int) -> Table:
    if data.count(b"\0", _SHAPE.size + 4 * rows) != rows - 1:
        raise Refused(DAMAGED)
    try:
        table = Table(data)
    except ValueError:
        raise Refused(DAMAGED) from None
    if cells_in(table.values) > MAX_TEXT_CHARACTERS or any(checks.text(text) != text for text in table.values[:, 0]):
        raise Refused(DAMAGED)
    return table


@dataclass(frozen=True, eq=False)
class EditedTable:
    """The values of the points with these `ids`. Each has its row of `table`, unless it is among the changed."""

    table: Table
    ids: Ids
    changed_ids: Ids
    changed_values: Values

    @staticmethod
    def of(values: Values, ids: Ids) -> "EditedTable":
        """On a new table."""
        return EditedTable(Table.of(values, ids), ids, ids[:0].copy(), values[:0].copy())

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.ids), self.table.values.shape[1]

    @property
    def size(self) -> int:
        if are_texts(self.changed_values):
            return cells_in(self.values())
        return self.shape[0] * self.shape[1]

    def values(self, columns: tuple[int, ...] | None = None) -> Values:
        """Read-only. Do not hold on to them: they take as much memory as the table."""
        if columns is None and not len(self.changed_ids) and np.array_equal(self.ids, self.table.ids):
            return self.table.values
        return _assembled(self, columns)

    def rows(self, ids: Ids, columns: tuple[int, ...] | None = None) -> Values:
        """A new array, for some of its points."""
        table, changed = self.table.values, self.changed_values
        if columns is not None:
            table, changed = table.take(columns, axis=1), changed.take(columns, axis=1)
        rows = table[_positions(ids, self.table.ids)]
        is_changed = np.isin(ids, self.changed_ids)
        rows[is_changed] = changed[_positions(ids[is_changed], self.changed_ids)]
        return rows

    def only(self, ids: Ids) -> "EditedTable":
        """Some of its points, in this order."""
        stays = np.isin(self.changed_ids, ids)
        return EditedTable(self.table, ids, self.changed_ids[stays], self.changed_values[stays])

    def with_rows(self, ids: Ids, rows: Values) -> "EditedTable":
        """Give points these values. Any that it lacks are added at the end."""
        # Rows keep their places among the changed, so that an answer sends only these.
        is_new = ~np.isin(ids, self.changed_ids)
        changed_ids = np.concatenate([self.changed_ids, ids[is_new]])
        changed_values = np.concatenate([self.changed_values, rows[is_new]])
        changed_values[_positions(ids, changed_ids)] = rows
        added = ids[~np.isin(ids, self.ids)]
        all_ids = np.concatenate([self.ids, added]) if len(added) else self.ids
        edited = EditedTable(self.table, all_ids, changed_ids, changed_values)
        if cells_in(changed_values) > MAX_CHANGED_CELLS:
            return EditedTable.of(edited.rows(all_ids), all_ids)
        return edited

    def changed_to(self, values: Values, ids: Ids) -> "EditedTable":
        """Any values: on the same table if few of their rows differ from it, and else on a new one."""
        table = self.table
        if values.shape[1] != self.shape[1]:
            return EditedTable.of(values, ids)
        differs = ~np.isin(ids, table.ids) | (table.values[_positions(ids, table.ids)] != values).any(axis=1)
        if cells_in(values[differs]) > MAX_CHANGED_CELLS:
            return EditedTable.of(values, ids)
        return replace(self, ids=ids, changed_ids=ids[differs], changed_values=values[differs])

    def equals(self, other: "EditedTable") -> bool:
        """For two with the same `ids`. On one table, only the changed rows can differ."""
        if self.table is not other.table:
            return np.array_equal(self.values(), other.values())
        changed = np.union1d(self.changed_ids, other.changed_ids)
        return np.array_equal(self.rows(changed), other.rows(changed))


@lru_cache(maxsize=MOST_ASSEMBLED)
def _assembled(edited: EditedTable, columns: tuple[int, ...] | None) -> Values:
    values = edited.rows(edited.ids, columns)
    values.flags.writeable = False
    return values


def _positions(wanted: Ids, ids: Ids) -> NDArray[np.intp]:
    """Where each of `wanted` is in `ids`. One that is not there gets any position."""
    order = np.argsort(ids, kind="stable")
    return order.take(np.searchsorted(ids, wanted, sorter=order), mode="clip")
