"""Edits: pure functions from one scene to the next."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.data.sources import LETTERS
from linclass_app.data.texts import cells_in, text_column
from linclass_app.limits import MAX_CLASSES, MAX_CLIENTS, MAX_COORDINATE, MAX_KNOB_NUMBERS, MAX_KNOBS
from linclass_app.number_format import figure
from linclass_app.scene.colours import free_colour, with_colours
from linclass_app.scene.layout import check_size, check_texts
from linclass_app.scene.model import Points, Scene

MAX_ID = 2**31 - 1
# Clients share the ids above this, and rooms those from it down.
FIRST_GUEST_ID = -(2**30)
IDS_EACH = -FIRST_GUEST_ID // MAX_CLIENTS


def ids_of_client(number: int) -> range:
    """The ids for one client's new points. It can then show and move them at once, whatever others are adding."""
    return range(-1 - number * IDS_EACH, -1 - (number + 1) * IDS_EACH, -1)


FIRST_IDS = ids_of_client(0)


def add(scene: Scene, rows: ArrayLike, label: ArrayLike, own_ids: range = FIRST_IDS) -> Scene:
    """Add rows of all columns as training points, with the first of `own_ids` that lie beyond all those in use."""
    if scene.points.has_texts:
        added = text_column([checks.text(text) for text in text_column(rows)[:, 0]])
        check_texts(scene.points.size + cells_in(added), scene.counting)
    else:
        added = np.array(rows, np.float64).reshape(-1, len(scene.column_names))
        _check_reach(added)
    check_size(len(scene.points) + len(added), added.shape[1])
    used = scene.points.ids[(scene.points.ids <= own_ids.start) & (scene.points.ids > own_ids.stop)]
    ids = used.min(initial=own_ids.start + 1) - 1 - np.arange(len(added))
    if ids.min(initial=0) <= own_ids.stop:
        raise Refused("The board has no more numbers for new points. Clear it to add more.")
    if scene.one_feature and added.shape[1] == 2:
        added[:, scene.features[1]] = 0.0
    new = Points.of(added, np.full(len(added), label), np.zeros(len(added)), ids)
    return replace(scene, points=scene.points.followed_by(new))


def move(scene: Scene, point_id: int, *X: float) -> Scene:
    """Give a point these values of its features."""
    used = scene.features[: scene.points.width]
    return set_values(scene, point_id, used, X[: len(used)])


def set_values(scene: Scene, point_id: int, columns: Sequence[int], new: ArrayLike) -> Scene:
    check_has_numbers(scene)
    _check_reach(new)
    return replace(scene, points=scene.points.with_values(point_id, columns, new))


def check_has_numbers(scene: Scene) -> None:
    if scene.points.has_texts:
        raise Refused("These points are texts, so they have no numbers to change. Add one under “Type a message”.")


def _check_reach(values: ArrayLike) -> None:
    if not (np.abs(values) <= MAX_COORDINATE).all():
        raise Refused(f"Points must lie within ±{figure(MAX_COORDINATE)}.")


def erase(scene: Scene, point_ids: ArrayLike) -> Scene:
    return replace(scene, points=scene.points.where(~np.isin(scene.points.ids, point_ids)))


def relabel(scene: Scene, point_ids: ArrayLike, label: int) -> Scene:
    points = scene.points
    return replace(scene, points=points.with_labels(np.where(np.isin(points.ids, point_ids), label, points.labels)))


def hold_out(scene: Scene, point_ids: ArrayLike, wanted: bool) -> Scene:
    points = scene.points
    held_out = np.where(np.isin(points.ids, point_ids), wanted, points.held_out)
    return replace(scene, points=points.with_held_out(held_out))


def reorder(scene: Scene, point_ids: ArrayLike, row: int) -> Scene:
    """Put these points together, so that the first is in this row. The rows are the order of training."""
    is_moved = np.isin(scene.points.ids, point_ids)
    others = np.flatnonzero(~is_moved)
    return replace(scene, points=scene.points.where(np.r_[others[:row], np.flatnonzero(is_moved), others[row:]]))


def clear(scene: Scene) -> Scene:
    return erase(scene, scene.points.ids)


def add_class(scene: Scene) -> Scene:
    if len(scene.class_names) >= MAX_CLASSES:
        raise Refused(f"The board holds at most {MAX_CLASSES} classes.")
    letters = LETTERS[len(scene.class_names) :] + LETTERS
    unused = next(letter for letter in letters if letter not in scene.class_names)
    marker = min(set(range(MAX_CLASSES)) - set(scene.markers))
    markers = scene.class_markers and (*scene.class_markers, marker)
    colours = (*scene.colours, free_colour(scene.colours, marker))
    return with_colours(replace(scene, class_names=(*scene.class_names, unused), class_markers=markers), colours)


def with_knobs(scene: Scene, /, **knobs: Any) -> Scene:
    """Set values that belong to one page. The page reads them through a `Setting`, which checks their range."""
    merged = {**scene.knobs, **{checks.name(key, "A knob's name"): _knob(key, value) for key, value in knobs.items()}}
    if len(merged) > MAX_KNOBS:
        raise Refused(f"A scene holds at most {MAX_KNOBS} knobs.")
    return replace(scene, knobs=merged)


def _knob(key: str, value: Any) -> Any:
    what = f"The knob {checks.quoted(key)}"
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return checks.name(value, what)
    if isinstance(value, Sequence):
        return tuple(checks.number(part, what) for part in checks.sequence(value, what, 0, MAX_KNOB_NUMBERS))
    checked = checks.number(value, what)
    return value if isinstance(value, int) else checked
