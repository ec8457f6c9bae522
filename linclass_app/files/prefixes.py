"""Rejoin class names that all start with one word, such as "class 1" and "class 2", in text that spaces separate."""

from collections.abc import Iterable, Iterator

from linclass_app.files.names import name_key
from linclass_app.files.numerals import is_word
from linclass_app.files.separators import COMMENT_MARKS, Row
from linclass_app.files.shape import Shape
from linclass_app.files.vocabulary import CLASS_PREFIX
from linclass_app.limits import MAX_CLASSES


def find_prefix(head: list[Row], shape: Shape) -> int | None:
    """Return a column that holds one word throughout, if the header or the word shows that it begins the next."""
    headers = [cells for _, cells in head if shape.count_words(cells) and not shape.count_numbers(cells)]
    widths = {len(cells) - (cells[0] in COMMENT_MARKS) for cells in headers}
    if shape.width in widths or len(shape.numeric) < 2:
        return None
    # A header is also one name short above R's row names, which never repeat.
    first = shape.columns[0]
    has_row_names = len(set(first)) == len(first) and (all(map(str.isdecimal, first)) or all(map(is_word, first)))
    is_one_short = shape.width - 1 in widths and not has_row_names
    for column, (word, *others) in enumerate(shape.columns[:-1]):
        if set(others) != {word} or not is_word(word):
            continue
        endings = set(shape.columns[column + 1])
        are_names = 1 < len(endings) <= MAX_CLASSES and all(is_word(cell) or cell.isdecimal() for cell in endings)
        leaves_axes = len(shape.numeric - {column + 1}) >= 2
        if are_names and leaves_axes and (is_one_short or CLASS_PREFIX.fullmatch(name_key(word))):
            return column
    return None


def join_prefix(rows: Iterable[Row], shape: Shape, column: int) -> Iterator[Row]:
    """Yield the rows, with the word in `column` joined to the cell after it."""
    word = shape.columns[column][0]
    for line, cells in rows:
        if len(cells) >= shape.width and cells[column] == word:
            yield line, [*cells[:column], f"{word} {cells[column + 1]}", *cells[column + 2 :]]
        else:
            yield line, cells
