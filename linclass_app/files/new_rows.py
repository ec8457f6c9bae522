"""Read a table without classes as rows for a scene to classify. The scene's column names say all that is needed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linclass_app.data.sources import PLAIN_AXES
from linclass_app.files.categories import Column, indicator_prefix, prefix_of, read_indicators
from linclass_app.files.columns import Faults, Numbers, read_numbers
from linclass_app.files.names import NameFinder, list_names, quoted
from linclass_app.files.numerals import UNIT
from linclass_app.files.rows import check_columns, faults_of
from linclass_app.files.table import Table
from linclass_app.files.texts import Texts, read_texts, text_columns
from linclass_app.scene.model import Scene

_NUMBERED = re.compile(r"column ([1-9][0-9]{0,3})")
_WITH_UNIT = re.compile(rf"(.+) \(({UNIT})\)")


@dataclass(frozen=True, eq=False)
class NewRows:
    """Each array has an entry for every row of the table."""

    X: NDArray[np.float64]  # (n, width): the features that the scene's classifier takes
    faults: Faults  # where X cannot be used
    columns: list[Column]
    notes: list[str]


def read_new_rows(table: Table, scene: Scene) -> NewRows:
    """Match columns by name, or by position if either table had no header. Raises a ValueError that names the cause."""
    if scene.points.has_texts:
        return _new_texts(table, scene)
    wanted, notes = scene.feature_names[: scene.points.width], list(table.notes)
    if any(table.headings) and not all(_NUMBERED.fullmatch(_source(name)) for name in wanted):
        positions = _by_name(table, wanted)
    else:
        positions = _by_position(table, scene, wanted, notes)
    columns: dict[int, Column] = {}
    for name, position in zip(wanted, positions, strict=True):
        if position not in columns:
            columns[position] = _read(table, position, name, scene.column_names)
        elif isinstance(columns[position], Numbers) or name not in columns[position].names:
            raise ValueError(f"The column {quoted(table.names[position])} matches two features. Name each exactly.")
    check_columns(list(columns.values()), notes)
    X = np.empty((len(table.grid.lines), len(wanted)))
    for feature, (name, position) in enumerate(zip(wanted, positions, strict=True)):
        column = columns[position]
        assert not isinstance(column, Texts)
        X[:, feature] = column.values if isinstance(column, Numbers) else column.index == column.names.index(name)
    return NewRows(X, faults_of(list(columns.values())), list(columns.values()), notes)


def _new_texts(table: Table, scene: Scene) -> NewRows:
    """Their column has the name of the scene's, or else is the likeliest."""
    position = NameFinder(table.names).find(scene.column_names[0])
    if position is None:
        candidates = text_columns(table) if len(table.names) > 1 else [0]
        if not candidates:
            raise ValueError(f"The classifier needs a column of texts, but the table has {list_names(table.names)}.")
        position = candidates[0]
    texts = read_texts(table, position)
    X = scene.points.counted.counts_of(texts.values[:, 0].tolist())
    return NewRows(X, texts.faults, [texts], [*table.notes, *texts.notes])


def _source(name: str) -> str:
    """The name of the file's column from which a scene's column came."""
    with_unit = _WITH_UNIT.fullmatch(name)
    return prefix_of(name) or (with_unit[1] if with_unit else name)


def _read(table: Table, position: int, name: str, column_names: Sequence[str]) -> Column:
    prefix = prefix_of(name)
    is_encoded = table.numeric[position] and NameFinder([table.names[position]]).find(name) is not None
    if prefix and not is_encoded:
        return read_indicators(table, position, [each for each in column_names if prefix_of(each) == prefix])
    column, with_unit = read_numbers(table, position), _WITH_UNIT.fullmatch(name)
    if with_unit and column.unit not in ("", with_unit[2]):
        raise ValueError(f"The table has {column.unit} where the scene has {quoted(name)}. Use one unit.")
    return column


def _by_name(table: Table, wanted: Sequence[str]) -> list[int]:
    """An indicator is found as its column of categories, or else ready made."""
    names, prefixes = NameFinder(table.names), NameFinder([indicator_prefix(name) for name in table.names])
    positions, absent = [], {}
    for name in wanted:
        if name in table.names:
            candidates = [names.find(name)]
        elif prefix_of(name):
            candidates = [prefixes.find(_source(name)), names.find(name)]
        else:
            candidates = [names.find(name), names.find(_source(name))]
        if found := [position for position in candidates if position is not None]:
            positions.append(found[0])
        else:
            absent[prefix_of(name) or name] = True
    if absent:
        raise ValueError(
            f"The classifier needs {list_names(list(absent))}, but the table's columns are {list_names(table.names)}."
        )
    return positions


def _by_position(table: Table, scene: Scene, wanted: Sequence[str], notes: list[str]) -> list[int]:
    """The table may have all the scene's columns, only those in use, or those of a first file with no header."""
    is_padded = scene.one_feature and scene.column_names[1:] == PLAIN_AXES[1:]
    every = list(dict.fromkeys(map(_source, wanted if is_padded else scene.column_names)))
    used = list(dict.fromkeys(map(_source, wanted)))
    numbered = {name: int(match[1]) - 1 for name in every if (match := _NUMBERED.fullmatch(name))}
    count = len(table.names)
    if count in (len(every), len(used)):
        position_of = {name: position for position, name in enumerate(every if count == len(every) else used)}
    elif len(numbered) == len(every) and max(numbered.values()) < count:
        position_of = numbered
    else:
        raise ValueError(
            f"Without a header in both tables, columns are matched by position. This one has {count:,}, "
            f"but the classifier needs {len(used):,}, in this order: {list_names(used)}."
        )
    pairs = [f"{quoted(name)} from column {position_of[name] + 1}" for name in used]
    notes.append(f"The columns were matched by position: {', '.join(pairs[:3])}{', and so on' * (len(pairs) > 3)}.")
    return [position_of[_source(name)] for name in wanted]
