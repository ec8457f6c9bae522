"""Split a table that holds texts and hardly any numbers.

The other readers find a table's layout from its numbers. In a text, numbers, separators, quotation marks and comment
marks such as # and @ are all part of the text.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from statistics import mean

from linclass_app.files.header import NO_HEADER, Header, note_lines_above
from linclass_app.files.names import name_key
from linclass_app.files.numerals import is_number
from linclass_app.files.separators import Row
from linclass_app.files.shape import holds_numbers, trimmed
from linclass_app.files.vocabulary import TEXT_NAME, is_label_name
from linclass_app.limits import MAX_CLASSES

_MARKS = "\t;|,"
_ROWS_JUDGED = 200
_USUAL_SHARE = 0.9
# Beside more than one other column, a column of texts has this many characters on average.
_SENTENCE_LENGTH = 20
_SHORT_TABLE = 20
_ROWS_ABOVE = 8
_SENTENCE_WORDS = 4
_COLUMN_BREAK = re.compile(rf"\d[{_MARKS}]|[{_MARKS}]\d|  ")


@dataclass(frozen=True)
class TextLayout:
    mark: str
    width: int
    column: int  # that of the texts


# Each line is one text.
LINES = TextLayout("\n", 1, 0)


def are_free_texts(cells: Sequence[str]) -> bool:
    """Whether they are words that hardly repeat, and not categories, or numbers that another mark separates."""
    filled = [cell for cell in cells if cell]
    if len(filled) < 2 or 2 * len(set(filled)) <= len(filled):
        return False
    return 2 * sum(map(_is_wordy, filled)) > len(filled)


def _is_wordy(cell: str) -> bool:
    if sum(map(str.isalpha, cell)) <= sum(map(str.isdigit, cell)):
        return False
    if not (cell[0].isdigit() or cell[-1].isdigit()):
        return True
    # A digit at one end may belong to the next column, unless it is part of a sentence.
    return sum(map(str.isalpha, cell.split())) >= _SENTENCE_WORDS and not _COLUMN_BREAK.search(cell)


def find_text_layout(start: str) -> TextLayout | None:
    """Judge by the start of a file."""
    lines = [line for line in io.StringIO(start) if line.strip()]
    for mark in _MARKS:
        rows = [trimmed(cells) for _, cells in islice(_as_csv(lines, mark), _ROWS_JUDGED)]
        bare = [[cell.strip() for cell in line.split(mark)] for line in lines[:_ROWS_JUDGED]]
        if layout := _regular(rows, mark) or _regular(bare, mark) or _beside_a_label(bare, mark):
            return layout
    return None


def _regular(rows: list[list[str]], mark: str) -> TextLayout | None:
    width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
    if width < 2 or count < _USUAL_SHARE * len(rows):
        return None
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    column = max(range(width), key=lambda each: sum(map(len, columns[each])))
    if sum(map(holds_numbers, columns)) > 1 or not are_free_texts(columns[column]):
        return None
    if any(mark in cell and is_number(cell.partition(mark)[0]) for mark in _MARKS for cell in columns[column][-1:]):
        return None
    are_sentences = mean(map(len, columns[column])) >= _SENTENCE_LENGTH
    if are_sentences or (width == 2 and _are_labels(columns[1 - column])):
        return TextLayout(mark, width, column)
    return None


def _beside_a_label(rows: list[list[str]], mark: str) -> TextLayout | None:
    """Nothing protects the marks inside the texts, so the rows differ in length. One end holds the label."""
    rows_with_mark = [row for row in rows if len(row) > 1]
    if len(rows_with_mark) < _USUAL_SHARE * len(rows) or len(set(map(len, rows_with_mark))) < 2:
        return None
    for column, labels, others in (1, 0, slice(1, None)), (0, -1, slice(None, -1)):
        texts = [mark.join(row[others]) for row in rows_with_mark]
        has_numbers = 4 * sum(any(map(is_number, row[others])) for row in rows_with_mark) > len(texts)
        has_spaces = 2 * sum(" " in text for text in texts) > len(texts)
        is_mostly_two = Counter(map(len, rows_with_mark))[2] >= len(texts) / 5
        are_texts = is_mostly_two and has_spaces and not has_numbers and are_free_texts(texts)
        if are_texts and _are_labels([row[labels] for row in rows_with_mark]):
            return TextLayout(mark, 2, column)
    return None


def _are_labels(cells: Sequence[str]) -> bool:
    distinct = len(set(cells))
    return distinct < len(cells) and distinct <= max(MAX_CLASSES + 1, len(cells) / 5)


def split_texts(read: Callable[[], Iterable[str]], layout: TextLayout) -> Iterator[Row]:
    """`read` gives the file's lines. Quotation marks protect cells only if the whole file uses them as CSV does."""
    if layout is LINES or not _is_csv(read(), layout):
        return _as_written(read(), layout)
    return ((line, _fitted(cells, layout)) for line, cells in _as_csv(read(), layout.mark, strip=False))


def _is_csv(lines: Iterable[str], layout: TextLayout) -> bool:
    try:
        cells = chain.from_iterable(csv.reader(lines, delimiter=layout.mark, strict=True))
        # Two stray quotation marks can enclose whole rows.
        return not any("\t" in cell and "\n" in cell for cell in cells)
    except csv.Error:
        return False


def _as_csv(lines: Iterable[str], mark: str, strip: bool = True) -> Iterator[Row]:
    reader, line = csv.reader(lines, delimiter=mark), 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield line, [cell.strip() for cell in cells] if strip else cells
            line = reader.line_num + 1
    except csv.Error:  # a stray quotation mark, in a file that `_is_csv` refuses
        return


def _as_written(lines: Iterable[str], layout: TextLayout) -> Iterator[Row]:
    for number, line in enumerate(lines, start=1):
        if line.strip(f" \n{layout.mark}"):
            yield number, _fitted(line.rstrip("\n").split(layout.mark), layout)


def _fitted(cells: list[str], layout: TextLayout) -> list[str]:
    """Give the text any cells that are too many."""
    cells = [*cells[: layout.width], *trimmed(cells[layout.width :])]
    end = layout.column + 1 + max(0, len(cells) - layout.width)
    joined = [*cells[: layout.column], layout.mark.join(cells[layout.column : end]), *cells[end:]]
    return [cell.strip() for cell in joined]


def find_text_header(head: list[Row], layout: TextLayout, notes: list[str]) -> Header:
    """Given the first rows. The header is the last full row above the first whose label comes again."""
    full = [place for place, (_, cells) in enumerate(head) if len(trimmed(cells)) == layout.width]
    rows = [head[place][1] for place in full]
    above = list(takewhile(lambda k: _could_be_header(rows[k], rows[k + 1 :], layout), range(len(rows))[:_ROWS_ABOVE]))
    named = [k for k in above if TEXT_NAME.fullmatch(name_key(rows[k][layout.column]))]
    if not above:
        notes.append(NO_HEADER)
        return Header([], {}, 0)
    # A class may have only one row, so further down only a name proves a header.
    start = full[named[-1] if named else 0]
    note_lines_above(head[:start], notes)
    return Header(head[start][1], {}, start + 1)


def _could_be_header(cells: list[str], later: list[list[str]], layout: TextLayout) -> bool:
    text, others = cells[layout.column], [each for each in range(layout.width) if each != layout.column]
    if not others:
        return bool(TEXT_NAME.fullmatch(name_key(text)))
    if TEXT_NAME.fullmatch(name_key(text)) and any(is_label_name(name_key(cells[each])) for each in others):
        return True
    if any(cells[each] == row[each] for each in others for row in later):
        return False
    return len(later) > _SHORT_TABLE or len(text.split()) <= 2
