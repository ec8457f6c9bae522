"""Points that belong to other people, such as the students in a room. They are known by their ids."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from linclass_app.limits import MAX_POINTS
from linclass_app.scene.edits import add_class
from linclass_app.scene.model import Points, Scene


def among(points: Points, ids: range) -> NDArray[np.bool_]:
    """Which points have these ids, which run downwards."""
    return (points.ids <= ids.start) & (points.ids > ids.stop)


def changed(before: Scene, after: Scene, ids: range) -> frozenset[int]:
    """The ids of the guests' points that were added, erased or altered."""
    if not ids or before.points is after.points:
        return frozenset()

    def rows(points: Points) -> set[tuple[float, ...]]:
        return set(map(tuple, np.column_stack(points.where(among(points, ids)).columns).tolist()))

    return frozenset(int(row[-1]) for row in rows(before.points) ^ rows(after.points))


def carried(source: Scene, target: Scene, ids: range, but: frozenset[int] = frozenset()) -> Scene:
    """Return `target` with the guests' points as `source` has them, `but` for some. Classes go by name."""
    if not ids or len(source.column_names) != len(target.column_names):
        return target
    coming, staying = (among(each.points, ids) & ~np.isin(each.points.ids, list(but)) for each in (source, target))
    places = [
        target.class_names.index(name) if name in target.class_names else k for k, name in enumerate(source.class_names)
    ]
    values, labels, held_out, own_ids = source.points.where(coming).columns
    labels = np.array(places)[labels]
    while labels.max(initial=0) >= len(target.class_names):
        target = add_class(target)
    columns = zip(target.points.where(~staying).columns, (values, labels, held_out, own_ids), strict=True)
    return replace(target, points=Points.of(*(np.concatenate(pair)[:MAX_POINTS] for pair in columns)))
