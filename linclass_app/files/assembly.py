"""From the chosen columns of a table, and perhaps of a test set, to labelled points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from linclass_app.data.images import ImageFormat
from linclass_app.data.texts import are_texts, cells_in
from linclass_app.files import images
from linclass_app.files.categories import Column, without_absent
from linclass_app.files.classes import ClassChoice, name_classes
from linclass_app.files.columns import Numbers
from linclass_app.files.features import why_opposite
from linclass_app.files.grid import Sampled
from linclass_app.files.guessing import find_held_out, find_order_column
from linclass_app.files.names import list_names, natural_order, quoted, short_and_distinct
from linclass_app.files.pacing import paced
from linclass_app.files.rows import Rows, check_columns, complete_rows, read_rows
from linclass_app.files.sampling import stratified_sample
from linclass_app.files.second_table import Matching, read_test_rows
from linclass_app.files.table import Table
from linclass_app.files.texts import Texts
from linclass_app.limits import MAX_CELLS, MAX_COLUMNS, MAX_POINTS, MAX_TEXT_CHARACTERS
from linclass_core.shared.lazy import lazy

Positions = tuple[int | None, ...]


@dataclass(frozen=True, eq=False)
class Points:
    """Labelled points, in the file's order. The arrays are read-only."""

    values: NDArray[np.float64]  # (n, C): the features, and the other columns that were kept. Or one of texts
    column_names: tuple[str, ...]
    features: tuple[int, ...]  # the columns of `values` that make up X
    column_notes: Mapping[int, str]  # why some of the others do not
    labels: NDArray[np.str_]  # (n,), each point's class name
    notes: tuple[str, ...]  # what was skipped or guessed; plain text that quotes the file
    class_names: tuple[str, ...]  # in natural order, unless the file numbers them
    columns: Positions  # in the file: those of the features, or of x and y, and last that of the label
    held_out: NDArray[np.bool_] | None  # (n,), if the file says which points are for testing
    image: ImageFormat | None = None  # if each row of X is an image

    def __post_init__(self) -> None:
        for values in (self.values, self.labels, self.held_out):
            if values is not None:
                values.flags.writeable = False

    @lazy
    def X(self) -> NDArray[np.float64]:
        """The features, shape (n, D)."""
        if len(self.features) == len(self.column_names):
            return self.values
        X = self.values.take(self.features, axis=1)
        X.flags.writeable = False
        return X

    @property
    def feature_names(self) -> tuple[str, ...]:
        """One for each column of X."""
        return tuple(self.column_names[column] for column in self.features)

    axis_names = feature_names

    @property
    def has_texts(self) -> bool:
        return are_texts(self.values)


@dataclass(frozen=True)
class Selection:
    label: int
    used: Sequence[Column]
    positions: Positions  # as `Points.columns` has them
    spare: Sequence[Column] = ()  # kept beside the features, in the table's order, if that costs no row
    reasons: Mapping[int, str] = field(default_factory=dict)  # why some of those are not used, by position


def assemble(table: Table, chosen: Selection, classes: ClassChoice, test: Table | None, notes: list[str]) -> Points:
    """Return the table's points, followed by those of `test`, which are then the held-out ones."""
    own = read_rows(table, chosen.used, chosen.label, classes, notes)
    own = replace(own, columns=[without_absent(column, own.usable) for column in own.columns])
    names = name_classes(table, chosen.label, own.classes.found, classes, notes)
    matching = None if test is None else Matching(table, test)
    parts = [own] if matching is None else [own, read_test_rows(matching, chosen.label, classes, own, notes)]
    class_names = list(dict.fromkeys(names))
    merged = np.array([class_names.index(name) for name in names], np.int8)
    indices = [np.where(part.usable, merged[part.classes.index.clip(0)], -1) for part in parts]
    side = _image_side(own)
    if isinstance(own.columns[0], Texts):
        rows = _texts_that_fit(parts, indices, len(class_names), notes)
    else:
        rows = stratified_sample(indices, len(class_names), _most_rows(parts, side is not None, notes))

    # Each column, as each of the tables has it.
    kept = list(zip(*(part.columns for part in parts), strict=True))
    if chosen.spare:
        kept += _spare_columns(table, chosen, matching, own, rows, notes)
        kept.sort(key=lambda column: column[0].position)
    column_names, features, column_notes = _name_columns([column for column, *_ in kept], chosen)

    split = find_held_out(table, chosen.positions, notes if test is None else [])
    held_out = split[1][rows[0]] if split else None
    if test is not None:
        held_out = np.repeat([False, True], list(map(len, rows)))
        if split:
            notes.append(f"The column {quoted(table.names[split[0]])} is ignored, since there is a test set.")
    if classes.against_rest is None:
        ordered = _in_stated_order(table, chosen.positions, class_names, own.classes.index, notes)
    else:
        ordered = sorted(class_names, key=names[own.classes.found.index(classes.against_rest)].__eq__)
    values = _values(kept, rows, len(column_names))
    return Points(
        values=values,
        column_names=tuple(column_names),
        features=tuple(features),
        column_notes=column_notes,
        labels=np.array(class_names)[np.concatenate([each[taken] for each, taken in zip(indices, rows, strict=True)])],
        notes=tuple(notes),
        class_names=tuple(ordered),
        columns=chosen.positions,
        held_out=held_out,
        image=images.format_of(side, values.max(axis=0)[features]) if side else None,
    )


def _image_side(own: Rows) -> int | None:
    """The side of the square images that the features make up, if they do."""
    if not images.side_of(len(own.columns)) or not all(isinstance(column, Numbers) for column in own.columns):
        return None
    usable = np.flatnonzero(own.usable)
    looked_at = usable[:: 1 + len(usable) // images.MOST_ROWS]
    return images.image_side(np.hstack([column.at(looked_at) for column in own.columns]))


def _width(columns: Sequence[Column]) -> int:
    return sum(len(column.names) for column in columns)


def _most_rows(parts: list[Rows], are_images: bool, notes: list[str]) -> int:
    width, total = _width(parts[0].columns), sum(part.usable.sum() for part in parts)
    if width > MAX_COLUMNS:
        raise ValueError(f"These columns make {width:,} features, but at most {MAX_COLUMNS:,} fit. Choose fewer.")
    most = min(MAX_POINTS, MAX_CELLS // width)
    if are_images:
        # A round number that leaves room for the visitor's own drawings.
        most = (most - 1) // 100 * 100
    if total > most:
        note = f"Took a random sample of {most:,} of the {total:,} rows, stratified by class."
        if most < MAX_POINTS and not are_images:
            note += f" At most {MAX_CELLS:,} values fit, so with fewer features more rows would."
        notes.append(Sampled(note))
    return most


def _texts_that_fit(
    parts: list[Rows], indices: list[NDArray[np.int8]], class_count: int, notes: list[str]
) -> list[NDArray[np.intp]]:
    total = sum(int(part.usable.sum()) for part in parts)
    most = min(total, MAX_POINTS)
    while True:
        rows = stratified_sample(indices, class_count, most)
        size = sum(cells_in(part.columns[0].at(taken)) for part, taken in zip(parts, rows, strict=True))
        if size <= MAX_TEXT_CHARACTERS:
            break
        most = min(most - 1, most * MAX_TEXT_CHARACTERS // size) // 100 * 100
    if most < total:
        note = f"Took a random sample of {most:,} of the {total:,} rows, stratified by class."
        if most < MAX_POINTS:
            note += f" The texts may have {MAX_TEXT_CHARACTERS:,} characters in all."
        notes.append(Sampled(note))
    return rows


def _spare_columns(
    table: Table,
    chosen: Selection,
    matching: Matching | None,
    own: Rows,
    rows: list[NDArray[np.intp]],
    notes: list[str],
) -> list[tuple[Column, ...]]:
    """A scene has a value in every cell, and only so many cells."""
    room = min(MAX_COLUMNS, MAX_CELLS // sum(map(len, rows))) - _width(own.columns)
    tables = [table] if matching is None else [table, matching.test]
    kept, lost = [], []
    for column in chosen.spare:
        versions = _in_each_table(column, matching, own) if room >= len(column.names) else ()
        pairs = zip(tables, versions, rows, strict=False)
        if versions and all(complete_rows(each, [version])[taken].all() for each, version, taken in pairs):
            kept.append(versions)
            room -= len(versions[0].names)
        else:
            lost.append(table.names[column.position])
    check_columns([column for column, *_ in kept], notes)
    if lost:
        notes.append(f"Left out {list_names(lost)}. An unused column is kept only if it has no gaps, and fits.")
    return kept


def _in_each_table(column: Column, matching: Matching | None, own: Rows) -> tuple[Column, ...]:
    """Return nothing if the column cannot be read in one of them."""
    column = without_absent(column, own.usable)
    try:
        versions = (column,) if matching is None else (column, matching.read(column))
    except ValueError:
        return ()
    return () if any(isinstance(each, Numbers) and each.refusal for each in versions) else versions


def _name_columns(columns: list[Column], chosen: Selection) -> tuple[list[str], list[int], dict[int, str]]:
    """Return the names of the columns of numbers that these become, which of those are features, and why not."""
    used = {column.position for column in chosen.used}
    names: list[str] = []
    features, notes = [], {}
    for column in columns:
        places = range(len(names), len(names) + len(column.names))
        names += column.names
        if len(places) == 2:
            # It is kept so that the scene knows both categories, and can tell them from a slip in another file.
            notes[places[0]] = why_opposite(column.names[1])
        if column.position in used:
            features += [place for place in places if place not in notes]
        elif column.position in chosen.reasons:
            notes |= dict.fromkeys(places, chosen.reasons[column.position])
    # Two axes may share a name.
    return short_and_distinct(names) if len(names) > 2 else names, features, notes


def _values(columns: list[tuple[Column, ...]], rows: list[NDArray[np.intp]], width: int) -> NDArray[np.float64]:
    kind = object if isinstance(columns[0][0], Texts) else np.float64
    values, start = np.empty((sum(map(len, rows)), width), kind), 0
    for versions in paced(columns, 16):
        part = np.vstack([version.at(taken) for version, taken in zip(versions, rows, strict=True)])
        values[:, start : start + part.shape[1]] = part
        start += part.shape[1]
    return values


def _in_stated_order(
    table: Table, columns: Positions, names: list[str], classes: NDArray[np.int16], notes: list[str]
) -> list[str]:
    """Sort the classes by the column "class order", if there is one that gives each class one number."""
    column = find_order_column(table)
    if column is None or column in columns:
        return names
    number_of: dict[int, str] = {}
    for index, cell in zip(classes, chain.from_iterable(table.column(column)), strict=True):
        if index >= 0 and cell and number_of.setdefault(index, cell) != cell:
            return names
    notes.append(f"The column {quoted(table.names[column])} gives the order of the classes.")
    return sorted(names, key=lambda name: natural_order(number_of.get(names.index(name), "")))
