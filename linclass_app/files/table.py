"""Read any supported file as a table of text cells with named columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from linclass_app.files.decoding import Source, decode_text, load_bytes
from linclass_app.files.grid import Cells, fill_grid
from linclass_app.files.header import find_header
from linclass_app.files.limits import MAX_COLUMNS
from linclass_app.files.names import column_name, short_and_distinct, shorten
from linclass_app.files.numerals import decimal_marks, is_number, parse_numeral
from linclass_app.files.pacing import paced
from linclass_app.files.prefixes import find_prefix, join_prefix
from linclass_app.files.separators import GAPS, SPACES, Row, find_separator, split_rows
from linclass_app.files.shape import find_shape, holds_numbers, trimmed
from linclass_app.files.workbook import is_workbook, read_workbook
from linclass_app.limits import MAX_NAME_LENGTH

WORKBOOK = "workbook"

_HEAD_ROWS = 2_000
_SAMPLE_ROWS = 2_000
_SAMPLE_CELLS = 60_000
_PREVIEW_ROWS = 8


@dataclass(frozen=True, eq=False)
class Table:
    """A file's data rows, still as text."""

    names: tuple[str, ...]  # distinct and never empty
    headings: tuple[str, ...]  # as the file has them: perhaps repeated, and empty for an unnamed column
    cells: Cells  # (rows, columns)
    numeric: tuple[bool, ...]  # whether each column can be a coordinate
    notes: tuple[str, ...]
    lines: NDArray[np.int64]  # where each row stands in the file
    misfit_lines: NDArray[np.int64]  # rows whose cells could not be matched to the columns
    separator: str
    decimal_marks: frozenset[str]  # those that the numeric columns prove

    @property
    def decimal_mark(self) -> str:
        """The mark on which the numeric columns agree, if there is one."""
        return min(self.decimal_marks) if len(self.decimal_marks) == 1 else ""

    @property
    def preview(self) -> dict[str, list[str]]:
        """The first few cells of each column, by the column's name."""
        columns = self.cells[:_PREVIEW_ROWS].T.tolist()
        return {name: [shorten(cell) for cell in column] for name, column in zip(self.names, columns, strict=True)}


def read_table(source: Source) -> Table:
    """Read a CSV, TSV, space-aligned or .xlsx file. Raises a ValueError that names the cause."""
    notes: list[str] = []
    rows, separator = _read_rows(load_bytes(source), notes)
    head = _take_head(rows)
    if sum(len(trimmed(cells)) == 1 for _, cells in head) > 0.6 * len(head) and not _has_data(head):
        # A spreadsheet that expected another separator has put each whole line into one cell.
        lines = _unwrap(head, rows)
        separator = find_separator(lines)
        rows = split_rows(lines, separator)
        head = _take_head(rows)
    shape = find_shape([cells for _, cells in head], is_spaced=separator in (SPACES, GAPS))
    if separator == SPACES and (column := find_prefix(head, shape)) is not None:
        head, rows = list(join_prefix(head, shape, column)), join_prefix(rows, shape, column)
        shape = find_shape([cells for _, cells in head], is_spaced=True)
    header = find_header(head, shape, separator, notes)
    grid = fill_grid(chain(head[header.data_start :], rows), header.names, shape, separator, notes)
    if len(grid.cells) == 0:
        raise ValueError("The file has no rows of data. It needs two numbers and a class on each line.")

    headings = [column_name(name) for name in header.names[: grid.cells.shape[1]]]
    headings += [""] * (grid.cells.shape[1] - len(headings))
    kept = [column for column, name in enumerate(headings) if name or (grid.cells[:, column] != "").any()]
    if not kept:
        raise ValueError("The file is empty apart from separators.")
    cells = grid.cells if len(kept) == len(headings) else grid.cells[:, kept]
    headings = [headings[column] for column in kept]
    if any(len(heading) > MAX_NAME_LENGTH for heading in headings):
        notes.append(f"Shortened column names to {MAX_NAME_LENGTH} characters.")
    sample = sample_columns(cells)
    numeric = [holds_numbers(column) for column in paced(sample, 1)]
    numbers = (cell for column, is_numeric in zip(sample, numeric, strict=True) if is_numeric for cell in set(column))
    return Table(
        names=tuple(short_and_distinct([name or f"column {number}" for number, name in enumerate(headings, 1)])),
        headings=tuple(map(shorten, headings)),
        cells=cells,
        numeric=tuple(numeric),
        notes=tuple(notes),
        lines=grid.lines,
        misfit_lines=grid.misfit_lines,
        separator=separator,
        decimal_marks=frozenset(decimal_marks(map(parse_numeral, paced(numbers)))),
    )


def sample_columns(cells: Cells) -> list[list[str]]:
    """Return each column on a fixed selection of rows, in order. Random, so that no period in the file is missed."""
    count = min(_SAMPLE_ROWS, _SAMPLE_CELLS // cells.shape[1])
    if len(cells) > count:
        cells = cells[np.unique(np.random.RandomState(0).randint(len(cells), size=count))]
    return list(cells.T.tolist())


def _read_rows(data: bytes, notes: list[str]) -> tuple[Iterator[Row], str]:
    if is_workbook(data):
        rows = read_workbook(data, notes)
        width = max(len(cells) for _, cells in rows)
        return ((line, cells + [""] * (width - len(cells))) for line, cells in rows), WORKBOOK
    text = decode_text(data, notes)
    separator = find_separator(text)
    return split_rows(text, separator), separator


def _take_head(rows: Iterator[Row]) -> list[Row]:
    """Take enough rows to judge the layout by."""
    head: list[Row] = []
    cell_count = 0
    for line, cells in paced(rows, 16):
        if len(cells) > MAX_COLUMNS:
            raise ValueError(f"Line {line} has more than {MAX_COLUMNS:,} columns. Keep only the ones you need.")
        head.append((line, cells))
        cell_count += len(cells)
        if len(head) == _HEAD_ROWS or cell_count > _SAMPLE_CELLS:
            break
    if not head:
        raise ValueError("The file is empty apart from separators.")
    return head


def _has_data(head: list[Row]) -> bool:
    return any(len(cells) > 2 and sum(map(is_number, cells)) >= 2 for _, cells in head[-3:])


def _unwrap(head: list[Row], rest: Iterator[Row]) -> str:
    """Return the cells of a one-column table as lines of text, each at its own line number."""
    pieces, previous = [], 1
    for line, cells in paced(chain(head, rest)):
        pieces.append("\n" * (line - previous) + " ".join(trimmed(cells)))
        previous = line
    return decode_text("".join(pieces).encode(), [])
