"""Guess which columns a student means: one or two measurements, a class, and perhaps which rows are held out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from linclass_app.files import vocabulary
from linclass_app.files.dialects import CLASS, SET_ASIDE
from linclass_app.files.grid import list_lines
from linclass_app.files.images import side_of
from linclass_app.files.names import class_name, name_key, quoted
from linclass_app.files.pacing import paced
from linclass_app.files.table import Table
from linclass_app.files.text_layout import are_free_texts
from linclass_app.limits import MAX_CLASSES

Columns = tuple[int, int | None, int]  # the positions of x, y (None with one feature) and the label

_SPLIT_VALUES = {"train": False, "training": False, "test": True, "testing": True}
_FLAG_VALUES = {"false": False, "no": False, "0": False, "true": True, "yes": True, "1": True}
_BLANK, _OTHER = -1, -2
_FEWEST_NUMBERED_ROWS = 10
_BLANK_CORNER_SHARE = 0.9


@dataclass(frozen=True)
class _Column:
    position: int
    key: str  # its heading, as the vocabulary spells it
    is_numeric: bool
    is_named_id: bool
    is_id: bool  # or otherwise not meant for learning
    is_declared_label: bool
    distinct: int
    repeats: bool
    could_be_classes: bool
    is_binary: bool  # it holds 0 and 1, or −1 and 1


_descriptions: WeakKeyDictionary[Table, list[_Column]] = WeakKeyDictionary()


def guess_columns(table: Table) -> Columns:
    """Return the positions of x, y and the label. They are valid positions even if the table has no good choice."""
    return complete_columns(table, None, None, None)


def complete_columns(
    table: Table, x: int | None, y: int | None, label: int | None, one_feature: bool = False
) -> Columns:
    """Guess the positions that are None, from among the columns not yet chosen. y stays None if there is no second."""
    free = _describe_others(table, (x, y, label))
    last = len(table.names) - 1
    if label is None and y is None:
        label = _label_beside_one_feature(_describe_others(table, ()) if x is not None else free, len(table.grid.lines))
        label = None if label == x else label
    has_label = label is not None
    if label is None and _ends_in_label(free, table):
        label = last
    elif label is None:
        label = _guess_label(free, axes_needed=[x, y].count(None) - one_feature) if free else last
    others = [column for column in free if column.position != label]
    axes = iter(_rank_axes(others))
    spare_numbers = sum(column.is_numeric for column in others) - (x is None)
    x = next(axes, 0) if x is None else x
    if one_feature or (y is None and spare_numbers == 0 and (has_label or not table.numeric[label])):
        return x, None, label
    return x, next(axes, min(1, last)) if y is None else y, label


def guess_label(table: Table, features: Sequence[int] = ()) -> int | None:
    """Return the label's position when any other column may be a feature. None if no column can be it."""
    if (label := _label_beside_pixels(table)) is not None and label not in features:
        return label
    free = _describe_others(table, features)
    if not features and (label := _label_beside_texts(table, free)) is not None:
        return label
    categories = [column for column in free if not column.is_numeric and column.repeats]
    binary = [column for column in free if column.is_binary]
    has_sentences = len(free) == 2 and any(not each.is_numeric and each.distinct > MAX_CLASSES for each in free)
    if binary and has_sentences:
        return binary[0].position
    if features or len(categories) > 1 or any(_is_sure_label(column.key) for column in binary):
        return _guess_label(free, axes_needed=0) if free else None
    columns = _, y, label = guess_columns(table)
    are_two_axes = table.numeric == (True, True) and y is not None
    return None if are_two_axes or len(set(columns)) < 3 else label


def _label_beside_texts(table: Table, columns: list[_Column]) -> int | None:
    """The only column that is neither texts nor ids."""
    texts = [each for each in columns if not each.is_numeric and are_free_texts(table.sample[each.position])]
    others = [each for each in columns if each not in texts and not each.is_id]
    if len(texts) > 1 and not others:  # in a few rows, the classes hardly repeat either
        others = [min(texts, key=lambda each: sum(map(len, table.sample[each.position])))]
    if texts and len(others) == 1 and others[0].repeats and (others[0].could_be_classes or not others[0].is_numeric):
        return others[0].position
    return None


def _label_beside_pixels(table: Table) -> int | None:
    """Square images with no header have their label at one end, and a corner that is mostly blank at the other.

    Pixels near the edge have few values, so they would otherwise pass for classes.
    """
    if any(table.headings) or not all(table.numeric) or not side_of(len(table.names) - 1):
        return None
    ends = _described(table)[0], _described(table)[-1]
    for label, corner in (ends, ends[::-1]):
        is_blank = [_blank_share(table, each.position) >= _BLANK_CORNER_SHARE for each in (label, corner)]
        if label.could_be_classes and label.distinct > 1 and is_blank == [False, True]:
            return label.position
    return None


def _blank_share(table: Table, position: int) -> float:
    cells = table.sample[position]
    return sum(class_name(cell, table.decimal_mark) == "0" for cell in cells) / len(cells)


def possible_features(table: Table, label: int) -> list[int]:
    """Return every position but those of the label, of the classes' order, and of which rows are held out."""
    return [column.position for column in _describe_others(table, (label,))]


def could_be_classes(table: Table, position: int) -> bool:
    return _described(table)[position].could_be_classes


def why_an_id(table: Table, position: int, is_needed: bool) -> str:
    """Return why a column is not meant for learning, if it is not. One that `is_needed` must say so in its header."""
    column = _described(table)[position]
    if table.roles[position] == SET_ASIDE:
        return "The file's header says not to use it."
    if column.is_named_id:
        return "It is an id, which says nothing about a new row."
    is_index = any(table.headings) and not table.headings[position]
    # In a short exercise, a feature may well count upwards.
    if column.is_id and not is_needed and (is_index or len(table.grid.lines) >= _FEWEST_NUMBERED_ROWS):
        return "It looks like row numbers or ids, which say nothing about a new row."
    return ""


def note_other_labels(table: Table, label: int, axes: Sequence[int | None] = ()) -> list[str]:
    """Return a sentence if the guessed label is not the only column that could be it."""
    if table.roles[label] == CLASS or label == _label_beside_pixels(table):
        return []
    free = _describe_others(table, (*axes, label))
    others = [each for each in free if each.could_be_classes and each.repeats and each.distinct > 1 and not each.is_id]
    named = [each for each in others if vocabulary.is_label_name(each.key)]
    if not vocabulary.is_label_name(name_key(table.headings[label])):
        # Small whole numbers are more often scores than classes.
        named += [each for each in others if each not in named and (each.distinct == 2 or not each.is_numeric)]
    if not named:
        return []
    listed = " or ".join(quoted(table.names[each.position]) for each in named[:3])
    more = ", among others" if len(named) > 3 else ""
    return [f"The classes were taken from {quoted(table.names[label])}, but could also come from {listed}{more}."]


def find_order_column(table: Table) -> int | None:
    """Return the position of the column in which an export numbers its classes. An axis may have its name, too."""
    keys = list(map(name_key, table.headings))
    named = [position for position, key in enumerate(keys) if key == vocabulary.ORDER_NAME]
    numeric = sum(is_numeric and key != "class" for key, is_numeric in zip(keys, table.numeric, strict=True))
    return named[-1] if named and (named[-1] > 2 or numeric > 2 or keys[1:] == ["class", keys[named[-1]]]) else None


def find_held_out(
    table: Table, exclude: Sequence[int | None], notes: list[str]
) -> tuple[int, NDArray[np.bool_]] | None:
    """Return the position and flags of a column such as "split" (train or test) or "held out" (yes or no)."""
    count = len(table.names)
    # The last of three columns is the class, unless the others make a table of one feature.
    if count < 3 or (count == 3 and all(table.numeric[:2]) and not _is_sure_label(name_key(table.headings[1]))):
        return None
    for position in reversed(range(count)) if count > 3 else [2]:
        key, title = name_key(table.headings[position]), quoted(table.names[position])
        is_flag = vocabulary.HELD_OUT_NAME.fullmatch(key)
        if position in exclude or not (is_flag or vocabulary.SPLIT_NAME.fullmatch(key)):
            continue
        meanings = _FLAG_VALUES if is_flag else _SPLIT_VALUES
        cells = chain.from_iterable(table.column(position))
        keys = map(lru_cache(name_key), cells)
        flags = np.fromiter((meanings.get(key, _OTHER if key else _BLANK) for key in keys), np.int8)
        if (flags >= 0).any() and (flags == _OTHER).any():
            words = "yes nor no" if is_flag else "train nor test"
            lines = list_lines(table.grid.lines[flags == _OTHER])
            notes.append(f"The column {title} gives no test set, because it says neither {words} on {lines}.")
        elif (flags >= 0).any():
            notes.append(f"The column {title} says which points are in the test set.")
            return position, flags == 1
    return None


def _describe_others(table: Table, chosen: Sequence[int | None]) -> list[_Column]:
    split = find_held_out(table, chosen, [])
    taken = {*chosen, split[0] if split else None, find_order_column(table)}
    return [column for column in _described(table) if column.position not in taken]


def _described(table: Table) -> list[_Column]:
    if table not in _descriptions:
        _descriptions[table] = [_describe(table, *each) for each in enumerate(paced(table.sample, 1))]
    return _descriptions[table]


def _describe(table: Table, position: int, cells: list[str]) -> _Column:
    heading, is_numeric = table.headings[position], table.numeric[position]
    key = name_key(re.sub(r"(?<=[a-z])(?=I[dD]$)", " ", heading))  # PassengerId
    name_of = {cell: class_name(cell, table.decimal_mark) for cell in set(cells)}
    values = [name for cell in cells if (name := name_of[cell]) is not None]
    distinct = set(values)
    whole = [int(value) for value in values if re.fullmatch(r"-?[0-9]{1,18}", value)]
    are_whole = len(whole) >= 0.9 * len(values) > 0
    are_years = are_whole and all(1900 <= number <= 2100 for number in whole)
    is_named_id = bool(heading and vocabulary.ID_NAME.fullmatch(key)) and len(distinct) > 0.5 * len(values)
    may_be_id = are_whole and (position == 0 or not heading)
    return _Column(
        position=position,
        key=key,
        is_numeric=is_numeric,
        is_named_id=is_named_id,
        is_id=is_named_id
        or table.roles[position] == SET_ASIDE
        or (may_be_id and _look_like_ids(whole, table, position)),
        is_declared_label=table.roles[position] == CLASS,
        distinct=len(distinct),
        repeats=len(distinct) < len(values),
        could_be_classes=0 < len(distinct) <= MAX_CLASSES
        and (not is_numeric or (are_whole and not are_years))
        and 2 * len(values) >= len(cells)
        and not vocabulary.REMARK_NAME.fullmatch(key),
        is_binary=distinct in ({"0", "1"}, {"-1", "1"}),
    )


def _look_like_ids(numbers: list[int], table: Table, position: int) -> bool:
    """Recognise row numbers, an unnamed index, and long codes that hardly repeat."""
    if len(numbers) < 3:
        return False
    steps = {second - first for first, second in pairwise(numbers)}
    if (
        min(steps) > 0
        and min(numbers) >= 0
        and max(numbers) <= len(table.grid.lines) + len(table.grid.misfit_lines) + 1
    ):
        return True
    if table.headings[position] or len(set(numbers)) < 0.85 * len(numbers):
        return False
    return any(table.headings) or (position == 0 and min(numbers) >= 1000)


def _guess_label(columns: list[_Column], axes_needed: int) -> int:
    if declared := [column for column in columns if column.is_declared_label]:
        return declared[0].position
    # Taking a numeric column must leave enough for the axes.
    spare_numbers = sum(column.is_numeric for column in columns) > axes_needed
    columns = [column for column in columns if spare_numbers or not column.is_numeric] or columns
    for pattern in vocabulary.LABEL_NAMES:
        named = [column for column in columns if pattern.fullmatch(column.key) and column.distinct]
        if named:
            return max(named, key=lambda column: (column.key == "class", column.position)).position
    informative = [column for column in columns if not column.is_id and column.distinct > 1] or columns
    has_x = any(column.key == "x" for column in columns)

    def merit(column: _Column) -> tuple[int, ...]:
        is_named = vocabulary.POSSIBLE_LABEL_NAME.fullmatch(column.key) and not (has_x and column.key == "y")
        return (
            column.could_be_classes and not column.is_id,
            column.distinct > 1 and (column.repeats or not column.is_numeric),
            column.repeats,
            bool(is_named),
            column is informative[-1] and (column.distinct == 2 or not column.is_numeric),
            not column.is_numeric,
            column is informative[-1] and column.could_be_classes,
            column is informative[0] and column.could_be_classes,
            column.position,
        )

    return max(columns, key=merit).position


def _is_sure_label(key: str) -> bool:
    return any(pattern.fullmatch(key) for pattern in vocabulary.LABEL_NAMES)


def _ends_in_label(columns: list[_Column], table: Table) -> bool:
    """In a few typed rows of three numbers, a coordinate repeats as readily as a class does, so the order decides."""
    if not (len(columns) == 3 and table.numeric == (True, True, True) and columns[2].could_be_classes):
        return False
    keys = [column.key for column in columns[:2]]
    if CLASS in table.roles or (keys != ["x", "y"] and any(map(vocabulary.is_label_name, keys))):
        return False
    rows = len(table.grid.lines)
    return rows <= 3 or (rows <= 10 and columns[2].distinct == 1 and not any(table.headings))


def _label_beside_one_feature(columns: list[_Column], rows: int) -> int | None:
    """Return the one of two numeric columns that holds the classes. They might as well be points with no class."""
    numeric = [column for column in columns if column.is_numeric]
    # Text would be the class, unless it only names the rows.
    texts = [column for column in columns if not column.is_numeric and column.distinct]
    if len(numeric) != 2 or any(column.repeats or column.distinct <= MAX_CLASSES for column in texts):
        return None
    possible = [column for column in numeric if column.could_be_classes]
    for found in (
        [column for column in numeric if column.is_declared_label or _is_sure_label(column.key)],
        [column for column in possible if column.is_binary],
        [column for column in possible if column.key != "y" and vocabulary.is_label_name(column.key)],
        [column for column in possible if 1 < column.distinct <= rows / 4 and len(possible) == 1],
    ):
        if len(found) == 1 or (found and _is_sure_label(found[-1].key)):
            return found[-1].position
    return None


def _rank_axes(columns: list[_Column]) -> list[int]:
    """Return positions, the likeliest axes first. With only two numeric columns, the file's order stands."""
    numeric = [column for column in columns if column.is_numeric]
    if len(numeric) > 2:
        by_key = {column.key: column.position for column in numeric}
        for x, y in (("x", "y"), ("x1", "x2")):
            if x in by_key and y in by_key and "x0" not in by_key:
                return [by_key[x], by_key[y]]
        # Yes-or-no columns make a poor picture, if the table is long enough to tell.
        enough = 3 if max(column.distinct for column in numeric) > 5 else 0
        best = sorted(
            numeric, key=lambda column: (column.is_id or "id" in column.key.split(), column.distinct < enough)
        )
        numeric = sorted(best[:2], key=lambda column: column.position)
    return [column.position for column in numeric + [column for column in columns if not column.is_numeric]]
