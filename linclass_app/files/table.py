"""Read any supported file as a table of text cells with named columns."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app.files.decoding import Source, find_encoding, load_bytes, read_lines, take_start
from linclass_app.files.exercises import exercise_rows
from linclass_app.files.grid import Grid, fill_grid
from linclass_app.files.header import Header, find_header
from linclass_app.files.limits import MAX_COLUMNS
from linclass_app.files.names import column_name, quoted, short_and_distinct, shorten
from linclass_app.files.numerals import decimal_marks, is_number, parse_numeral
from linclass_app.files.pacing import paced
from linclass_app.files.prefixes import find_prefix, join_prefix
from linclass_app.files.separators import GAPS, SPACES, Row, split_at_mark, split_rows
from linclass_app.files.shape import Shape, find_shape, holds_numbers, trimmed
from linclass_app.files.text_layout import LINES, TextLayout, find_text_header, find_text_layout, split_texts
from linclass_app.files.workbook import is_workbook, workbook_as_csv
from linclass_app.limits import MAX_NAME_LENGTH

WORKBOOK = "workbook"
EXERCISE = "exercise"  # points such as (1, 2) +

_HEAD_ROWS = 2_000
_SAMPLE_ROWS = 2_000
_SAMPLE_CELLS = 60_000
_PREVIEW_ROWS = 8


@dataclass(frozen=True, eq=False)
class Table:
    """A file's data rows, still as text."""

    names: tuple[str, ...]  # distinct and never empty
    headings: tuple[str, ...]  # as the file has them: perhaps repeated, and empty for an unnamed column
    roles: tuple[str, ...]  # those that the header declares
    grid: Grid
    places: tuple[int, ...]  # each column's position in the grid, which has the empty ones too
    sample: list[list[str]]  # each column, on a fixed selection of rows
    numeric: tuple[bool, ...]  # whether each column can be a coordinate
    notes: tuple[str, ...]
    separator: str
    decimal_marks: frozenset[str]  # those that the numeric columns prove
    chosen_mark: str | None  # the user's decimal mark, for numbers such as 1.234 that can be read both ways
    encoding: str | None  # None for a workbook

    @property
    def decimal_mark(self) -> str:
        """The chosen mark, or else the one on which the numeric columns agree, if there is one."""
        if self.chosen_mark:
            return self.chosen_mark
        return min(self.decimal_marks) if len(self.decimal_marks) == 1 else ""

    @property
    def cells(self) -> NDArray[Any]:
        """All the cells, as (rows, columns). This takes several times the file's size."""
        return np.array(self.first_rows(len(self.grid.lines)), dtype=np.dtypes.StringDType())

    @property
    def preview(self) -> dict[str, list[str]]:
        """The first few cells of each column, by the column's name."""
        rows = self.first_rows(_PREVIEW_ROWS)
        return {name: [shorten(row[column]) for row in rows] for column, name in enumerate(self.names)}

    def first_rows(self, count: int) -> list[list[str]]:
        return [[row[place] for place in self.places] for row in self.grid.cells.rows(range(count))]

    def column(self, column: int) -> Iterator[list[str]]:
        """Yield a column, a block at a time."""
        return self.grid.cells.column(self.places[column])


def read_table(
    source: Source,
    encoding: str | None = None,
    decimal: str | None = None,
    language: str | None = None,
    has_texts: bool = False,
) -> Table:
    """Read a CSV, TSV or space-aligned file, or a workbook. Raises a ValueError that names the cause.

    `language` is the user's, such as "pl-PL", if it may differ from this computer's.
    If it is known that the file `has_texts`, it may also be a plain list of them, with one on each line.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"The decimal mark is “.” or “,”, not {quoted(str(decimal))}.")
    notes: list[str] = []
    data = load_bytes(source)
    if is_workbook(data):
        encoding, data = None, workbook_as_csv(data, notes)
    else:
        encoding = find_encoding(data, encoding, language, notes)
    read = partial(read_lines, data, encoding or "utf-8")
    layout = find_text_layout(take_start(read()))
    if layout or has_texts:
        layout = layout or LINES
        header, grid, separator = _with_texts(read, layout, notes)
    elif encoding is None:
        header, grid, separator = _with_numbers(split_at_mark(read(), ","), WORKBOOK, notes)
    else:
        header, grid, separator = _with_numbers(*_split(read()), notes)

    named = dict(enumerate(map(column_name, header.names)))
    places = [place for place in range(grid.cells.width) if named.get(place) or place in grid.cells.filled]
    if not places:
        raise ValueError("The file is empty apart from separators.")
    headings = [named.get(place, "") for place in places]
    if any(len(heading) > MAX_NAME_LENGTH for heading in headings):
        notes.append(f"Shortened column names to {MAX_NAME_LENGTH} characters.")
    sample = _sample(grid, places)
    numeric = [holds_numbers(column) for column in paced(sample, 1)]
    numbers = (cell for column, is_numeric in zip(sample, numeric, strict=True) if is_numeric for cell in set(column))
    return Table(
        names=tuple(short_and_distinct([name or f"column {number}" for number, name in enumerate(headings, 1)])),
        headings=tuple(map(shorten, headings)),
        roles=tuple(header.roles.get(place, "") for place in places),
        grid=grid,
        places=tuple(places),
        sample=sample,
        numeric=tuple(numeric),
        notes=tuple(notes),
        separator=separator,
        decimal_marks=frozenset(decimal_marks(map(parse_numeral, paced(numbers)))),
        chosen_mark=decimal,
        encoding=encoding,
    )


def _with_numbers(rows: Iterator[Row], separator: str, notes: list[str]) -> tuple[Header, Grid, str]:
    head = _take_head(rows)
    if sum(len(trimmed(cells)) == 1 for _, cells in head) > 0.6 * len(head) and not _has_data(head):
        # A spreadsheet that expected another separator has put each whole line into one cell.
        rows, separator = _split(_unwrap(chain(head, rows)))
        head = _take_head(rows)
    shape = find_shape([cells for _, cells in head], is_spaced=separator in (SPACES, GAPS))
    if separator == SPACES and (column := find_prefix(head, shape)) is not None:
        head, rows = list(join_prefix(head, shape, column)), join_prefix(rows, shape, column)
        shape = find_shape([cells for _, cells in head], is_spaced=True)
    header = find_header(head, shape, separator, notes)
    return header, fill_grid(chain(head[header.data_start :], rows), header.names, shape, separator, notes), separator


def _with_texts(read: Callable[[], Iterator[str]], layout: TextLayout, notes: list[str]) -> tuple[Header, Grid, str]:
    rows = split_texts(read, layout)
    head = _take_head(rows)
    header = find_text_header(head, layout, notes)
    shape = Shape(layout.width, layout.width, frozenset(), [], has_texts=True)
    return (
        header,
        fill_grid(chain(head[header.data_start :], rows), header.names, shape, layout.mark, notes),
        layout.mark,
    )


def _sample(grid: Grid, places: list[int]) -> list[list[str]]:
    """The rows are random, so that no period in the file is missed, but stay in order."""
    total, count = len(grid.lines), min(_SAMPLE_ROWS, _SAMPLE_CELLS // len(places))
    drawn = np.unique(np.random.RandomState(0).randint(total, size=count)).tolist()
    rows = grid.cells.rows(drawn if total > count else range(total))
    return [[row[place] for row in rows] for place in places]


def _split(lines: Iterator[str]) -> tuple[Iterator[Row], str]:
    start = take_start(lines)
    if rows := exercise_rows(start):
        return iter(rows), EXERCISE
    return split_rows(start, lines)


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


def _unwrap(rows: Iterator[Row]) -> Iterator[str]:
    """Yield the cells of a one-column table as lines of text, each at its own line number."""
    previous = 0
    for line, cells in rows:
        yield from repeat("\n", line - previous - 1)
        yield " ".join(trimmed(cells)).replace("\n", " ") + "\n"
        previous = line
