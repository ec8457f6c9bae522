"""Lay the data rows of a table out as a rectangle, repairing the rows whose meaning is plain."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from linclass_app.files.limits import MAX_CELLS
from linclass_app.files.names import name_key, quoted
from linclass_app.files.pacing import paced
from linclass_app.files.separators import COMMENT_MARKS, GAPS, SPACES, Row
from linclass_app.files.shape import Shape, trimmed
from linclass_app.files.vocabulary import SUMMARY_NAME

Lines = NDArray[np.intc]

_BLOCK_CELLS = 10_000
_FEWEST_BLOCK_ROWS = 50
_CELLS_AT_ONCE = 4_000
_MOST_SUMMARY_ROWS = 5


@dataclass(frozen=True)
class _Block:
    """Some rows, stored column by column, so that reading one column does not unpack the others."""

    text: bytes  # NULs separate the cells of a column
    starts: Sequence[int]  # of each column, and then the end
    row_count: int

    def column(self, column: int) -> bytes:
        return self.text[self.starts[column] : self.starts[column + 1]]


class Cells:
    """A rectangle of text. It is packed in blocks of rows, so that it takes no more memory than the file."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.filled: set[int] = set()  # the columns that hold anything
        self.block_rows = max(_FEWEST_BLOCK_ROWS, _BLOCK_CELLS // width)
        self._blocks: list[_Block] = []

    def add(self, rows: list[list[str]]) -> None:
        columns = ["\0".join(cells).encode(errors="replace") for cells in paced(zip(*rows, strict=True))]
        self.filled.update(column for column, text in enumerate(columns) if len(text) >= len(rows))
        starts = array("i", accumulate(map(len, columns), initial=0))
        self._blocks.append(_Block(b"".join(columns), starts, len(rows)))

    def column(self, column: int) -> Iterator[list[str]]:
        """Yield a column, some thousand cells at a time."""
        step = max(1, _CELLS_AT_ONCE // self.block_rows)
        for first in paced(range(0, len(self._blocks), step), 1):
            yield b"\0".join(block.column(column) for block in self._blocks[first : first + step]).decode().split("\0")

    def rows(self, wanted: Sequence[int]) -> list[list[str]]:
        """Return the rows at these rising positions."""
        found: list[list[str]] = []
        passed = 0
        for block in paced(self._blocks, 1):
            if own := wanted[len(found) : bisect_left(wanted, passed + block.row_count)]:
                columns = [block.column(column).decode().split("\0") for column in range(self.width)]
                found += ([cells[row - passed] for cells in columns] for row in own)
            passed += block.row_count
        return found


class Doubt(str):
    """A note that says how numbers were read that could also be read another way."""


class RowsLeftOut(str):
    """A note that says that some rows did not become points."""


class Sampled(RowsLeftOut):
    """A note that says that the table has more rows than a scene holds."""


class ColumnsLeftOut(str):
    """A note that says that the table has more features than a scene holds."""


@dataclass(frozen=True)
class Grid:
    cells: Cells
    lines: Lines  # where each row stands in the file
    misfit_lines: Lines  # rows left out because their cells cannot be matched to the columns


def fill_grid(rows: Iterable[Row], names: list[str], shape: Shape, separator: str, notes: list[str]) -> Grid:
    """Return the rows as a rectangle, without comments, repeated headers and totals."""
    is_spaced = separator in (SPACES, GAPS)
    width = len(names) if is_spaced and names else max(shape.width, len(names))
    filled_width = min(width, max(shape.filled_width, len(trimmed(names))))
    packed = Cells(width)
    pending: list[list[str]] = []
    lines, misfits, comments = array("i"), array("i"), array("i")
    for line, cells in paced(rows, 1 + 1000 // max(1, width)):
        if (len(lines) + len(misfits)) * width > MAX_CELLS:
            raise ValueError(f"The table has more than {MAX_CELLS:,} cells. Keep fewer rows or columns.")
        if cells == names or (cells[0].startswith(COMMENT_MARKS) and shape.is_comment(cells)):
            comments.append(line)
            continue
        if len(cells) != width or (not is_spaced and any(cells[filled_width:])):
            fitted = shape.rejoin_name(cells, width) if is_spaced else _fit_cells(cells, width, filled_width, shape)
            if fitted is None:
                misfits.append(line)
                continue
            cells = fitted
        lines.append(line)
        pending.append(cells)
        if len(pending) - _MOST_SUMMARY_ROWS > packed.block_rows:
            packed.add(pending[:-_MOST_SUMMARY_ROWS])
            del pending[:-_MOST_SUMMARY_ROWS]
    if comments:
        notes.append(RowsLeftOut(f"Ignored comments or repeated headers on {list_lines(comments)}."))
    if not lines:
        raise ValueError("There are no rows of data. A table needs features and a class on each line.")
    for _ in range(min(_MOST_SUMMARY_ROWS, len(lines) - 1)):
        if not (word := _summary_word(packed, pending)):
            break
        pending.pop()
        notes.append(RowsLeftOut(f"Ignored the {quoted(word)} row on line {lines.pop()}."))
    if pending:
        packed.add(pending)
    return Grid(packed, np.asarray(lines), np.asarray(misfits))


def list_lines(lines: "array[int] | Lines") -> str:
    """Return "line 4", or "lines 4, 9, 12 and 20 more"."""
    shown = ", ".join(str(line) for line in lines[:3])
    more = f" and {len(lines) - 3:,} more" if len(lines) > 3 else ""
    return f"line {shown}" if len(lines) == 1 else f"lines {shown}{more}"


def _fit_cells(cells: list[str], width: int, filled_width: int, shape: Shape) -> list[str] | None:
    """Pad a short row, and close up a long one whose separators were doubled."""
    cells = trimmed(cells)
    if len(cells) > filled_width:
        closed_up = [cell for cell in cells if cell]
        if len(closed_up) == filled_width and shape.count_words(closed_up) == 0:
            cells = closed_up
    return cells + [""] * (width - len(cells)) if len(cells) <= width else None


def _summary_word(packed: Cells, pending: list[list[str]]) -> str | None:
    """Return the Total or Mean with which the last row starts, unless other rows use that word as a value."""
    column, cell = next(((column, cell) for column, cell in enumerate(pending[-1]) if cell), (0, ""))
    if not SUMMARY_NAME.fullmatch(name_key(cell)) or any(row[column] == cell for row in pending[:-1]):
        return None
    return None if any(cell in block for block in packed.column(column)) else cell
