"""What a typical data row of a table looks like. Titles, headers and damaged rows are told apart by it."""

from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest

from linclass_app.files.numerals import is_missing_number, is_number, is_word
from linclass_app.files.separators import COMMENT_MARKS


@dataclass(frozen=True)
class Shape:
    width: int  # cells in a typical row, counting empty ones at its end
    filled_width: int  # the same without them
    numeric: frozenset[int]  # the columns that hold numbers
    columns: list[tuple[str, ...]]  # a sample of each column
    has_texts: bool = False  # a text may start with any mark

    def count_numbers(self, cells: list[str]) -> int:
        return sum(is_number(cell) for column, cell in enumerate(cells) if column in self.numeric)

    def count_words(self, cells: list[str]) -> int:
        """Count the words that stand where numbers belong."""
        return sum(is_word(cell) for column, cell in enumerate(cells) if column in self.numeric)

    def repeats_a_category(self, cells: list[str]) -> bool:
        """Tell whether the row shares a word with other rows, as data do and headers do not."""
        return any(
            column not in self.numeric and is_word(cell) and sample.count(cell) > 1
            for column, (cell, sample) in enumerate(zip(cells, self.columns, strict=False))
        )

    def rejoin_name(self, cells: list[str], width: int) -> list[str] | None:
        """Narrow a row by rejoining a name that spaces split, such as Iris setosa. None if that does not fit."""
        extra = len(cells) - width
        for column in range(width if extra >= 0 else 0):
            end = column + extra + 1
            # The last column takes whatever is left, as in "class 1"; an earlier one only takes further words.
            if column not in self.numeric and is_word(cells[column]) and (end == len(cells) or is_word(cells[end - 1])):
                joined = [*cells[:column], " ".join(cells[column:end]), *cells[end:]]
                return joined if self.count_words(joined) == 0 else None
        return None

    def is_comment(self, cells: list[str]) -> bool:
        """Tell a comment from a row that starts with #N/A or with a class such as #ff0000."""
        first = cells[0]
        if self.has_texts or not first.startswith(COMMENT_MARKS) or is_missing_number(first):
            return False
        return 0 in self.numeric or _is_spaced_comment(first) or self.count_numbers(cells) == 0


def find_shape(rows: list[list[str]], is_spaced: bool) -> Shape:
    """Return the shape of the most common kind of row among those that hold numbers."""
    rows = [row for row in rows if not _is_spaced_comment(row[0])] or rows
    counts = [sum(map(is_number, row)) for row in rows]
    needed = min(2, max(counts))
    # With one feature, a row has one number, and what has more is a title.
    several = sum(count > 1 for count in counts)
    if 0 < several <= 3 and counts.count(1) > 3 * several and counts[-1] == 1:
        needed = 1
    data = [row for row, count in zip(rows, counts, strict=True) if count >= needed]
    width = _commonest([len(row) for row in data])
    if is_spaced:
        width = _width_without_split_names(data, width)
    typical = [row for row in data if len(row) == width]
    columns = list(zip_longest(*typical, fillvalue=""))
    numeric = frozenset(position for position, column in enumerate(columns) if holds_numbers(column))
    return Shape(width, _commonest([len(trimmed(row)) for row in typical]), numeric, columns)


def holds_numbers(column: tuple[str, ...] | list[str]) -> bool:
    """Tell whether at least half of the cells that are not gaps are numbers."""
    numbers = sum(map(is_number, column))
    return numbers > 0 and 2 * numbers >= len(column) - sum(map(is_missing_number, column))


def trimmed(cells: list[str]) -> list[str]:
    """Return the row without the empty cells at its end."""
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return cells[:end]


def _width_without_split_names(rows: list[list[str]], width: int) -> int:
    """Spaces make "New York" two cells, so narrower rows with as many numbers, and a word, show the true width."""
    numbers = _commonest([sum(map(is_number, row)) for row in rows if len(row) == width])
    widths = Counter(len(row) for row in rows if numbers == sum(map(is_number, row)) < len(row))
    return min([width, *(narrower for narrower, count in widths.items() if count > max(1, len(rows) / 10))])


def _is_spaced_comment(cell: str) -> bool:
    return cell.partition(" ")[0] in COMMENT_MARKS


def _commonest(widths: list[int]) -> int:
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width))
