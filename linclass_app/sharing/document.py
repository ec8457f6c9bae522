"""A scene as versioned JSON: the form in which it reaches the board, browser storage and scene files."""

from dataclasses import replace
from typing import Any

import numpy as np

from linclass_app import checks
from linclass_app.catalogue import method
from linclass_app.checks import Refused
from linclass_app.data.sources import Recipe, recipe
from linclass_app.limits import MAX_CLASSES, MAX_COMPARED, MAX_POINTS, MAX_QUERIES
from linclass_app.scene import colours
from linclass_app.scene.edits import MAX_ID, with_knobs
from linclass_app.scene.layout import HELD_OUT_SHARE
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene

FORMAT = "linclass-scene"
VERSION = 3
# What version 1 did not say. Its settings need nothing: each later one has a default that keeps the old results.
ADDED_IN_2: dict[str, Any] = {"one_feature": False, "queries": [], "class_looks": []}


def to_document(scene: Scene) -> dict[str, Any]:
    """In version 2 unless a colour was chosen: a deck is known by a digest of its text, which must not change."""
    document = document_of_arrays(scene)
    if scene.colours == _colours_by_name(scene):
        document["version"] = 2
        document.pop("class_colours", None)
    return {**document, "points": {key: column.tolist() for key, column in document["points"].items()}}


def document_of_arrays(scene: Scene) -> dict[str, Any]:
    """The document with its points still in arrays, which are quicker to compare."""
    points = scene.points
    # Version 3 only adds the colours. The board cannot work them out from the names, so it is always told of those.
    is_plain = scene.markers == scene.colours == _colours_by_name(scene)
    coloured = {} if is_plain else {"class_colours": list(scene.colours)}
    return {
        "format": FORMAT,
        "version": VERSION if coloured else 2,
        "classes": list(scene.class_names),
        "class_looks": list(scene.class_markers),
        **coloured,
        "axes": list(scene.axis_names),
        "one_feature": scene.one_feature,
        "frame": list(scene.frame),
        "equal_axes": scene.equal_axes,
        "recipe": scene.recipe and _named(scene.recipe),
        "held_out_share": scene.held_out_share,
        "method": _named(scene.method),
        "rivals": [_named(each) for each in scene.compared],
        "queries": [list(place) for place in scene.queries],
        "knobs": dict(scene.knobs),
        "points": {
            "x": points.X[:, 0],
            "y": points.X[:, 1],
            "label": points.labels,
            "held_out": points.held_out.astype(np.int8),
            "id": points.ids,
        },
    }


def from_document(raw: Any) -> Scene:
    """Rebuild a scene, trusting nothing. Raises `Refused` with the reason."""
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
    across, up = (checks.name(name, "An axis name") for name in checks.sequence(part("axes"), "The axes", 2, 2))
    scene = Scene(
        points=_points(part("points"), len(classes)),
        class_names=tuple(classes),
        axis_names=(across, up),
        frame=checks.box(part("frame"), "The frame"),
        equal_axes=checks.flag(part("equal_axes"), "“equal_axes”"),
        recipe=None if part("recipe") is None else recipe(*_name_and_values(part("recipe"), "The recipe")),
        held_out_share=HELD_OUT_SHARE.check(part("held_out_share")),
        method=_method(part("method")),
        compared=tuple(map(_method, checks.sequence(part("rivals"), "The compared methods", 2, MAX_COMPARED))),
        one_feature=checks.flag(part("one_feature"), "“one_feature”"),
        queries=tuple(map(checks.place, checks.sequence(part("queries"), "The queries", 0, MAX_QUERIES))),
        class_markers=_one_each(part("class_looks"), len(classes), "look", MAX_CLASSES),
    )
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
    return {"name": choice.key, "settings": dict(choice.values)}


def _name_and_values(raw: Any, what: str) -> tuple[str, Any]:
    named = checks.mapping(raw, what)
    return checks.name(named.get("name"), f"{what}'s name"), checks.mapping(named.get("settings"), f"{what}'s settings")


def _method(raw: Any) -> Method:
    key, values = _name_and_values(raw, "The method")
    return method(key, **values)


def _one_each(raw: Any, classes: int, what: str, choices: int) -> tuple[int, ...]:
    listed = checks.sequence(raw, f"“class_{what}s”", 0, MAX_CLASSES)
    places = tuple(checks.wholes(listed, f"A class's {what}", 0, choices - 1).tolist())
    if places and not len(set(places)) == len(places) == classes:
        raise Refused(f"“class_{what}s” must be empty, or give each class a {what} of its own.")
    return places


def _points(raw: Any, classes: int) -> Points:
    columns = checks.mapping(raw, "The points")
    count = len(checks.sequence(columns.get("x"), "The points' “x”", 0, MAX_POINTS))
    x, y, labels, held_out, ids = (
        checks.sequence(columns.get(key), f"The points' “{key}”", count, count)
        for key in ("x", "y", "label", "held_out", "id")
    )
    points = Points.of(
        np.column_stack([checks.numbers(x, "A point's x"), checks.numbers(y, "A point's y")]),
        checks.wholes(labels, "A point's label", 0, classes - 1),
        checks.wholes(held_out, "A point's “held_out”", 0, 1),
        checks.wholes(ids, "A point's id", -MAX_ID, MAX_ID),
    )
    if len(set(ids)) < count:
        raise Refused("Two points have the same id.")
    return points
