"""Find where a table's data begin and what its columns are called, past titles, comments and rows of units."""

import re
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from linclass_app.files.dialects import is_counts_line, take_arff_names, take_orange_rows, without_orange_flags
from linclass_app.files.grid import RowsLeftOut
from linclass_app.files.names import name_key, quoted, with_unit
from linclass_app.files.numerals import UNIT, is_missing_number, is_number, is_word
from linclass_app.files.separators import COMMENT_MARKS, GAPS, SPACES, Row
from linclass_app.files.shape import Shape, trimmed
from linclass_app.files.vocabulary import CLAUSE, LABEL_NAMES

NO_HEADER = "Found no header, so the columns are numbered."

_UNIT_CELL = re.compile(rf"{UNIT}|[(\[].*[)\]]|\w{{1,4}}/\w{{1,4}}|units?|-", re.IGNORECASE)
_RULE_CELL = re.compile(r":?[-=_+]{2,}:?|<[a-z]{3,4}>|")  # R prints a type, such as <dbl>, under each name


@dataclass(frozen=True)
class Header:
    names: list[str]  # empty when the table has none
    roles: dict[int, str]  # those that it declares, by column
    data_start: int  # the position of the first data row among the rows given


def find_header(rows: list[Row], shape: Shape, separator: str, notes: list[str]) -> Header:
    """Return the column names and the start of the data, given the first rows of a table."""
    candidates = [cells for _, cells in rows]
    if separator in (SPACES, GAPS):
        candidates = [shape.rejoin_name(cells, shape.width) or cells for cells in candidates]
    start = _find_data_start(candidates, shape)
    above = [(line, cells) for line, cells in rows[:start] if not all(map(_RULE_CELL.fullmatch, cells))]
    roles = take_orange_rows(above)
    names, flagged = without_orange_flags(take_arff_names(above, shape) or _take_names(above, shape, separator, notes))
    note_lines_above(above, notes)
    if not names:
        notes.append(NO_HEADER)
    return Header(names, roles | flagged, start)


def note_lines_above(above: list[Row], notes: list[str]) -> None:
    if above:
        line, cells = above[0]
        count = "1 line" if len(above) == 1 else f"{len(above)} lines"
        notes.append(
            RowsLeftOut(f"Ignored {count} above the table, from line {line}: {quoted(' '.join(trimmed(cells)))}.")
        )


def _find_data_start(rows: list[list[str]], shape: Shape) -> int:
    if not shape.numeric:
        first = next(position for position, cells in enumerate(rows) if len(cells) == shape.width)
        # In a table of categories alone, a header is the row whose words do not come again.
        repeats = sum(column.count(cell) > 1 for cell, column in zip(rows[first], shape.columns, strict=True))
        return first if 2 * repeats > shape.width else first + 1
    start = next((position for position, cells in enumerate(rows) if _is_full_data_row(cells, shape)), None)
    if start is None:
        start = next(position for position, cells in enumerate(rows) if shape.count_numbers(cells))
    if _is_numbered_header(rows[start], shape):
        return start + 1
    # Details such as "Date,2024,5" can pass for data, until the only header turns up just below them.
    headers = [position for position, cells in enumerate(rows[: start + 4]) if _is_plain_header(cells, shape)]
    if headers and start < headers[0] < len(rows) / 2:
        return headers[0] + 1
    while start and _is_data_row_with_gaps(rows[start - 1], shape):
        start -= 1
    return start


def _is_plain_header(cells: list[str], shape: Shape) -> bool:
    return (
        2 * shape.count_words(cells) > len(shape.numeric)
        and shape.count_numbers(cells) == 0
        and len(set(cells)) >= shape.filled_width - 1
        and not shape.is_comment(cells)
        and not shape.repeats_a_category(cells)
    )


def _is_full_data_row(cells: list[str], shape: Shape) -> bool:
    return (
        len(cells) >= shape.filled_width
        and not shape.is_comment(cells)
        and shape.count_words(cells) == 0
        and 2 * shape.count_numbers(cells) > len(shape.numeric)
    )


def _is_data_row_with_gaps(cells: list[str], shape: Shape) -> bool:
    if shape.is_comment(cells):
        return False
    numbers, words = shape.count_numbers(cells), shape.count_words(cells)
    if words == 0:
        return numbers > 0 or shape.repeats_a_category(cells) or all(cell in ("", "NA", "?") for cell in cells)
    if _names_a_label(cells) or len(cells) < shape.filled_width:
        return False
    return numbers > 0 and (shape.repeats_a_category(cells) or (numbers > words and not _numbers_could_be_names(cells)))


def _names_a_label(cells: list[str]) -> bool:
    return any(pattern.fullmatch(name_key(cell)) for cell in cells for pattern in LABEL_NAMES)


def _is_numbered_header(cells: list[str], shape: Shape) -> bool:
    """Recognise headers made of numbers: pandas' 0, 1, 2, or years and wavelengths beside a named class column."""
    if shape.repeats_a_category(cells) or len(shape.columns[0]) < 3:
        return False
    if _names_a_label(cells):
        return True
    # It could still be data, unless some column holds nothing else like its number.
    return (
        (len(shape.numeric) > 2 or "0" not in cells)
        and _numbers_could_be_names(cells)
        and any(
            is_number(cell) and sum(other.isdigit() and len(other) == len(cell) for other in column) <= 1
            for cell, column in zip(cells, shape.columns, strict=False)
        )
    )


def _numbers_could_be_names(cells: list[str]) -> bool:
    numbers = [cell for cell in cells if is_number(cell)]
    counts_up = numbers == [str(position) for position in range(len(numbers))]
    return len(numbers) > 1 and (counts_up or all(re.fullmatch(r"(19|20)\d\d", cell) for cell in numbers))


def _take_names(above: list[Row], shape: Shape, separator: str, notes: list[str]) -> list[str]:
    """Remove the header's rows from `above` and return the names in them."""
    uncommented = [row for row in above if not row[1][0].startswith(COMMENT_MARKS)]
    units: list[str] = []
    if len(uncommented) > 1 and _is_units_row(uncommented[-1][1]) and _could_name(uncommented[-2][1], shape):
        above.remove(uncommented[-1])
        units = uncommented.pop()[1]
    # A stray line may lie between header and data, and NumPy writes the header as a comment.
    nearest = sorted(uncommented[-3:], key=lambda row: (_is_sentence(row[1]), -row[0]))
    for row in [*nearest, *reversed(above[-3:])]:
        line, cells = row
        is_spaced = separator in (SPACES, GAPS)
        names = _without_comment_mark(cells, is_spaced or len(cells) > shape.width)
        if is_spaced:
            names = _regroup_words(names, shape)
        is_prose = cells[0].startswith(COMMENT_MARKS) and (
            len(trimmed(names)) != shape.filled_width or _is_sentence(names)
        )
        if is_prose or not _could_name(names, shape) or (is_spaced and names[0].endswith(":")):
            continue
        if names := _fit_names(names, line, shape, separator, notes):
            position = above.index(row)
            del above[position]
            if position and len(above[position - 1][1]) == len(names):
                names = _with_group_names(names, above[position - 1][1])
            return [_with_unit_cell(name, unit) for name, unit in zip_longest(names, units[: len(names)], fillvalue="")]
    return []


def _is_sentence(cells: list[str]) -> bool:
    """Tell prose that its commas have cut up from a row of names."""
    first, *later = trimmed(cells) or [""]
    runs_on = first[:1].isupper() and all(
        re.fullmatch(r"[^\W\d_]+ [^(\[]+", cell) and cell[0].islower() for cell in later
    )
    return runs_on or any(map(CLAUSE.fullmatch, later))


def _could_name(cells: list[str], shape: Shape) -> bool:
    filled = len(cells) - cells.count("")
    has_words = shape.count_words(cells) > 0 or not shape.numeric or _is_numbered_header(cells, shape)
    return (
        (has_words or _names_a_label(cells))
        and filled >= min(2, shape.filled_width)
        and not is_counts_line(cells, shape)
    )


def _is_units_row(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return 2 * sum(_UNIT_CELL.fullmatch(cell) is not None for cell in filled) > len(filled)


def _without_comment_mark(cells: list[str], has_spare_cell: bool) -> list[str]:
    if cells[0] in COMMENT_MARKS:
        return cells[1:] if has_spare_cell else cells  # otherwise # names a column of row numbers
    return [re.sub(r"^(#|//|% )\s*", "", cells[0]), *cells[1:]]


def _regroup_words(words: list[str], shape: Shape) -> list[str]:
    """Rejoin names that spaces split: at a unit in brackets, or everywhere if the header uses single spaces."""
    words = [word.rstrip(",;") for word in words]
    if len(words) < shape.width - 1:
        words = " ".join(words).split()
    if len(words) <= shape.width:
        return words
    names = words[:1]
    for word in words[1:]:
        if word.startswith(("(", "[")):
            names[-1] += " " + word
        else:
            names.append(word)
    return names


def _fit_names(names: list[str], line: int, shape: Shape, separator: str, notes: list[str]) -> list[str]:
    """Return one name a column, or none if the row is a title."""
    count, is_spaced = len(names), separator in (SPACES, GAPS)
    if count >= shape.filled_width:
        return [] if is_spaced and count > shape.width else names
    only_first_is_text = shape.numeric == set(range(1, shape.filled_width))
    if count == shape.filled_width - 1 and (only_first_is_text or _are_row_names(shape.columns[0])):
        notes.append("The header is one name short, so the first column has no name.")
        return ["", *names]
    if is_spaced:
        ends_in_words = not any(column in shape.numeric for column in range(count - 1, shape.width))
        return names if ends_in_words and count > 2 else []
    has_points = any("." in cell for column in shape.numeric for cell in shape.columns[column])
    has_label = count > 2 or _names_a_label(names)
    if separator == "," and has_label and not has_points and all(map(is_word, names)):
        raise ValueError(
            f"The header on line {line} has {count} names but the rows have {shape.filled_width} cells. If commas "
            "are both the decimal mark and the separator, save the file with semicolons between the cells."
        )
    if count == shape.filled_width - 1:
        notes.append("The header is one name short, so the last column has no name.")
        return names
    return []


def _are_row_names(column: tuple[str, ...]) -> bool:
    """R and pandas leave the row names unnamed. Those never repeat, and are words or whole numbers."""
    if len(set(column)) < len(column) or any(map(is_missing_number, column)):
        return False
    if all(cell.isdecimal() and len(cell) < 19 for cell in column):
        return len(column) > 9 or all(int(first) < int(second) for first, second in pairwise(column))
    return all(map(is_word, column))


def _with_group_names(names: list[str], groups: list[str]) -> list[str]:
    """Complete blank or repeated names from a row of merged cells above them: Sepal over length, width."""
    if len(groups) - groups.count("") < 2:
        return names
    completed, current = [], ""
    for name, group in zip(names, groups, strict=True):
        current = group or current
        completed.append(f"{current} {name}".strip() if name and names.count(name) > 1 else name or group)
    return completed


def _with_unit_cell(name: str, unit: str) -> str:
    unit = unit.strip("()[] ")
    return name if is_missing_number(unit) else with_unit(name, unit)
