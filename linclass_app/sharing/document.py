"""A scene as versioned JSON: the form in which it reaches the board, browser storage and scene files."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app import checks
from linclass_app.catalogue import method
from linclass_app.checks import Refused
from linclass_app.data.images import ImageFormat
from linclass_app.data.sources import Recipe, recipe
from linclass_app.data.texts import SETTINGS, Counting, text_column
from linclass_app.limits import (
    MAX_CHANGED_CELLS,
    MAX_CLASSES,
    MAX_COLUMNS,
    MAX_COMPARED,
    MAX_POINTS,
    MAX_QUERIES,
)
from linclass_app.notation import BISHOP, NOTATIONS, Notation
from linclass_app.scene import colours
from linclass_app.scene.edits import MAX_ID, with_knobs
from linclass_app.scene.layout import HELD_OUT_SHARE, check_size, check_texts
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_app.scene.table import DAMAGED, EditedTable, Table
from linclass_app.settings import complete, to_save

FORMAT = "linclass-scene"
LONGEST_NOTE = 300
VERSION = 5
TABLE_GONE = "Its table is no longer stored in this browser. Open its data file or its scene file again."
# What version 1 did not say. Its settings need nothing: each later one has a default that keeps the old results.
ADDED_IN_2: dict[str, Any] = {"one_feature": False, "queries": [], "class_looks": []}


def to_document(scene: Scene) -> dict[str, Any]:
    """In the oldest version that can hold it, from 2 on: a deck is known by a digest, which must not change."""
    columns = document_of_arrays(scene)["points"]
    return without_points(scene) | {"points": {key: _as_list(column) for key, column in columns.items()}}


def _as_list(column: Any) -> list[Any]:
    return column if isinstance(column, list) else column.tolist()


def without_points(scene: Scene) -> dict[str, Any]:
    """The rest of `to_document`."""
    document = document_of_arrays(scene)
    del document["points"]
    if document["version"] < 4 and scene.colours == _colours_by_name(scene):
        document["version"] = 2
        document.pop("class_colours", None)
    return document


def document_of_arrays(scene: Scene, *, by_hash: bool = False) -> dict[str, Any]:
    """The document with its points still in arrays, which are quicker to compare.

    With `by_hash`, it names a large table and holds only the rows that differ.
    """
    points = scene.points
    # Version 3 only adds the colours. The board cannot work them out from the names, so it is always told of those.
    is_plain = scene.markers == scene.colours == _colours_by_name(scene)
    coloured = {} if is_plain else {"class_colours": list(scene.colours)}
    document = {
        "format": FORMAT,
        "version": 3 if coloured else 2,
        "classes": list(scene.class_names),
        "class_looks": list(scene.class_markers),
        **coloured,
        "axes": list(scene.column_names),
        "one_feature": scene.one_feature,
        "frame": list(scene.frame),
        "equal_axes": scene.equal_axes,
        "recipe": scene.recipe and _named(scene.recipe),
        "held_out_share": scene.held_out_share,
        "method": _named(scene.method),
        "rivals": [_named(each) for each in scene.compared],
        "queries": [list(place) for place in scene.queries],
        "knobs": dict(scene.knobs),
    }
    about_points = {"label": points.labels, "held_out": points.held_out.astype(np.int8), "id": points.ids}
    optional = _optional_parts(scene)
    if len(scene.column_names) == 2 and scene.features == (0, 1) and not scene.column_notes and not optional:
        return document | {"points": {"x": points.values[:, 0], "y": points.values[:, 1], **about_points}}
    values: dict[str, Any]
    if by_hash and isinstance(edited := points.cells, EditedTable):
        values = {"table": edited.table.digest, "changed": edited.changed_ids, "changed_values": edited.changed_values}
    else:
        values = {"values": points.values}
    if points.has_texts:
        # A message takes only arrays of numbers.
        values = {key: part.tolist() if key.endswith("values") else part for key, part in values.items()}
    return document | {
        "version": 5 if optional else 4,
        "class_colours": list(scene.colours),
        "features": list(scene.features),
        "column_notes": {str(column): note for column, note in scene.column_notes.items()},
        **optional,
        "points": {**values, **about_points},
    }


def _optional_parts(scene: Scene) -> dict[str, Any]:
    """What version 5 adds to version 4. A scene has only those that it needs."""
    parts: dict[str, Any] = {}
    if scene.image:
        parts["image"] = asdict(scene.image)
    if scene.points.has_texts:
        parts["texts"] = asdict(scene.counting)
    if scene.notation != BISHOP:
        parts["notation"] = scene.notation.key
    return parts


def from_document(raw: Any, tables: Mapping[str, Table] | None = None) -> Scene:
    """Rebuild a scene, trusting nothing. It may name one of `tables` by its hash. Raises `Refused` with the reason."""
    if not isinstance(raw, dict) or raw.get("format") != FORMAT:
        raise Refused("This is not a LinClass scene.")
    version = checks.whole(raw.get("version"), "The scene's version", 1, 1e9)
    if version > VERSION:
        raise Refused(f"This scene has format version {version}; this LinClass reads up to {VERSION}. Please upgrade.")
    if version == 1:
        raw = {**raw, **ADDED_IN_2}

    def part(key: str) -> Any:
        if key not in raw:
            raise Refused(f"The scene has no “{key}”.")
        return raw[key]

    classes = [checks.name(n, "A class name") for n in checks.sequence(part("classes"), "The classes", 1, MAX_CLASSES)]
    if len(set(classes)) < len(classes):
        raise Refused("Two classes have the same name.")
    has_texts = version >= 5 and "texts" in raw
    widths = (1, 1) if has_texts else (2, 2 if version < 4 else MAX_COLUMNS)
    names = [checks.name(name, "An axis name") for name in checks.sequence(part("axes"), "The axes", *widths)]
    one_feature = checks.flag(part("one_feature"), "“one_feature”")
    queries = checks.sequence(part("queries"), "The queries", 0, MAX_QUERIES)
    scene = Scene(
        points=_points(part("points"), len(classes), len(names), version, tables),
        class_names=tuple(classes),
        column_names=tuple(names),
        frame=checks.box(part("frame"), "The frame"),
        equal_axes=checks.flag(part("equal_axes"), "“equal_axes”"),
        recipe=read_recipe(part("recipe")),
        held_out_share=HELD_OUT_SHARE.check(part("held_out_share")),
        method=_method(part("method")),
        compared=tuple(map(_method, checks.sequence(part("rivals"), "The compared methods", 2, MAX_COMPARED))),
        features=(0, 1) if version < 4 else _features(part("features"), len(names), one_feature),
        one_feature=one_feature,
        column_notes={} if version < 4 else _notes(part("column_notes"), len(names)),
        queries=tuple(map(tuple, _rows(queries, len(names)).tolist())),
        class_markers=_one_each(part("class_looks"), len(classes), "look", MAX_CLASSES),
        notation=read_notation(raw.get("notation", BISHOP.key)),
        image=_image(raw["image"], len(names)) if "image" in raw else None,
    )
    if has_texts:
        given = checks.mapping(raw["texts"], "“texts”")
        scene = replace(scene, counting=Counting(**complete(SETTINGS, given, "“texts”")))
        check_texts(scene.points.size, scene.counting)
    if version < 3:
        scene = colours.as_named(scene)
    else:
        scene = colours.with_colours(
            scene, _one_each(part("class_colours"), len(classes), "colour", len(colours.NAMES))
        )
    return with_knobs(scene, **checks.mapping(part("knobs"), "The knobs"))


def _colours_by_name(scene: Scene) -> tuple[int, ...]:
    """Those that version 2 implies: the one that a class is named for, or else the one that goes with its marker."""
    return colours.as_named(replace(scene, class_colours=())).colours


def _named(choice: Method | Recipe) -> dict[str, Any]:
    if isinstance(choice, Method):
        return {"name": choice.key, "settings": to_save(choice.entry.settings, choice.values)}
    return {"name": choice.key, "settings": dict(choice.values)}


def _name_and_values(raw: Any, what: str) -> tuple[str, Any]:
    named = checks.mapping(raw, what)
    return checks.name(named.get("name"), f"{what}'s name"), checks.mapping(named.get("settings"), f"{what}'s settings")


def read_recipe(raw: Any) -> Recipe | None:
    return None if raw is None else recipe(*_name_and_values(raw, "The recipe"))


def read_notation(raw: Any) -> Notation:
    if not isinstance(raw, str) or raw not in NOTATIONS:
        raise Refused(f"The notation must be one of {', '.join(NOTATIONS)}, not {checks.quoted(raw)}.")
    return NOTATIONS[raw]


def _method(raw: Any) -> Method:
    key, values = _name_and_values(raw, "The method")
    return method(key, **values)


def _one_each(raw: Any, classes: int, what: str, choices: int) -> tuple[int, ...]:
    listed = checks.sequence(raw, f"“class_{what}s”", 0, MAX_CLASSES)
    places = tuple(checks.wholes(listed, f"A class's {what}", 0, choices - 1).tolist())
    if places and not len(set(places)) == len(places) == classes:
        raise Refused(f"“class_{what}s” must be empty, or give each class a {what} of its own.")
    return places


def _features(raw: Any, columns: int, one_feature: bool) -> tuple[int, ...]:
    if one_feature and columns == 1:
        raise Refused("A scene of texts cannot have “one_feature”.")
    listed = checks.sequence(raw, "The features", min(2, columns), 2 if one_feature else columns)
    features = tuple(checks.wholes(listed, "A feature's column", 0, columns - 1).tolist())
    if len(set(features)) < len(features):
        raise Refused("A column is listed twice among the features.")
    return features


def _notes(raw: Any, columns: int) -> dict[int, str]:
    notes = checks.mapping(raw, "The columns' notes")
    noted = [column for column in range(columns) if str(column) in notes]
    return {column: checks.words(notes[str(column)], "A column's note", LONGEST_NOTE) for column in noted}


def _image(raw: Any, columns: int) -> ImageFormat:
    given = checks.mapping(raw, "“image”")
    height, width = (checks.whole(given.get(side), f"A picture's {side}", 1, columns) for side in ("height", "width"))
    if height * width != columns:
        raise Refused(f"A picture of {height} × {width} pixels does not fit the scene's {columns:,} columns.")
    return ImageFormat(height, width, checks.number(given.get("ink"), "A picture's “ink”", 1e-6))


def _rows(raw: list[Any], width: int) -> NDArray[Any]:
    """A table of one column holds texts."""
    if width == 1:
        return text_column([checks.text(checks.sequence(row, "A row", 1, 1)[0]) for row in raw])
    return checks.rows(raw, width)


def _points(raw: Any, classes: int, width: int, version: int, tables: Mapping[str, Table] | None) -> Points:
    columns = checks.mapping(raw, "The points")
    is_by_hash = version >= 4 and tables is not None and "table" in columns
    first = "x" if version < 4 else "values"
    if is_by_hash:
        first = "id"
    count = len(checks.sequence(columns.get(first), f"The points' “{first}”", 0, MAX_POINTS))
    check_size(count, width)

    def listed(key: str) -> list[Any]:
        return checks.sequence(columns.get(key), f"The points' “{key}”", count, count)

    if version < 4:
        values = np.column_stack([checks.numbers(listed(key), f"A point's {key}") for key in "xy"])
    elif is_by_hash:
        values = np.empty((count, 0))
    else:
        values = _rows(listed("values"), width)
    labels, held_out, ids = map(listed, ("label", "held_out", "id"))
    points = Points.of(
        values,
        checks.wholes(labels, "A point's label", 0, classes - 1),
        checks.wholes(held_out, "A point's “held_out”", 0, 1),
        checks.wholes(ids, "A point's id", -MAX_ID, MAX_ID),
    )
    if len(set(ids)) < count:
        raise Refused("Two points have the same id.")
    if is_by_hash:
        return replace(points, cells=_edited_table(columns, points, width, tables or {}))
    return points


def _edited_table(raw: Mapping[str, Any], points: Points, width: int, tables: Mapping[str, Table]) -> EditedTable:
    table = tables.get(str(raw["table"]))
    if table is None:
        raise Refused(TABLE_GONE)
    listed = checks.sequence(raw.get("changed"), "The changed points", 0, MAX_CHANGED_CELLS // width)
    changed = checks.wholes(listed, "A point's id", -MAX_ID, MAX_ID).astype(np.int32)
    rows = checks.sequence(raw.get("changed_values"), "The changed points' values", len(changed), len(changed))
    is_whole = np.isin(points.ids, np.concatenate([table.ids, changed])).all()
    if not is_whole or table.values.shape[1] != width or len(np.intersect1d(changed, points.ids)) < len(changed):
        raise Refused(DAMAGED)
    return EditedTable(table, points.ids, changed, _rows(rows, width))
