"""Lay the data rows of a table out as a rectangle, repairing the rows whose meaning is plain."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app.files.limits import MAX_CELLS
from linclass_app.files.names import name_key, quoted
from linclass_app.files.pacing import paced
from linclass_app.files.separators import COMMENT_MARKS, GAPS, SPACES, Row
from linclass_app.files.shape import Shape, trimmed
from linclass_app.files.vocabulary import SUMMARY_NAME

# Arrays of StringDType, which takes a quarter of the memory of Python's.
Cells = NDArray[Any]

_CHUNK_CELLS = 100_000


@dataclass(frozen=True)
class Grid:
    cells: Cells  # (rows, columns)
    lines: NDArray[np.int64]  # where each row stands in the file
    misfit_lines: NDArray[np.int64]  # rows left out because their cells cannot be matched to the columns


def fill_grid(rows: Iterable[Row], names: list[str], shape: Shape, separator: str, notes: list[str]) -> Grid:
    """Return the rows as a rectangle, without comments, repeated headers and totals."""
    is_spaced = separator in (SPACES, GAPS)
    width = len(names) if is_spaced and names else max(shape.width, len(names))
    filled_width = min(width, max(shape.filled_width, len(trimmed(names))))
    chunks: list[Cells] = []
    pending: list[str] = []
    lines, misfits, comments = array("q"), array("q"), array("q")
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
        pending += cells
        if len(pending) > _CHUNK_CELLS:
            chunks.append(np.array(pending, dtype=np.dtypes.StringDType()))
            pending = []
    chunks.append(np.array(pending, dtype=np.dtypes.StringDType()))
    grid = np.concatenate(chunks).reshape(-1, width)
    if comments:
        notes.append(f"Ignored comments or repeated headers on {list_lines(comments)}.")
    end = len(grid)
    while end > max(1, len(grid) - 5) and (word := _summary_word(grid, end - 1)):
        end -= 1
        notes.append(f"Ignored the {quoted(word)} row on line {lines[end]}.")
    return Grid(grid[:end], np.array(lines[:end], dtype=np.int64), np.array(misfits, dtype=np.int64))


def list_lines(lines: "array[int] | NDArray[np.int64]") -> str:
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


def _summary_word(grid: Cells, row: int) -> str | None:
    """Return the Total or Mean with which a row starts, unless other rows use that word as a value."""
    column, cell = next(((column, cell) for column, cell in enumerate(grid[row].tolist()) if cell), (0, ""))
    is_summary = SUMMARY_NAME.fullmatch(name_key(cell)) and np.count_nonzero(grid[:, column] == cell) == 1
    return cell if is_summary else None
