"""A scene's points as changes to those that its recipe makes, which is what keeps a link short."""

import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.data.texts import text_column
from linclass_app.limits import MAX_CLASSES, MAX_POINTS
from linclass_app.scene.edits import MAX_ID
from linclass_app.scene.layout import check_size, stratified_split
from linclass_app.scene.model import Points, Scene

NO_POINTS = Points.of([], [], [], [])


def checksum(points: Points) -> int:
    values = "\0".join(points.values[:, 0]).encode() if points.has_texts else points.values.astype("<f8").tobytes()
    return zlib.crc32(values + points.labels.astype("<i2").tobytes())


def recipe_points(scene: Scene) -> Points:
    """The points of the scene's recipe before any edit."""
    if scene.recipe is None:
        return NO_POINTS
    data = scene.recipe.source.make(scene.recipe.values)
    labels = np.asarray(data.labels, np.int64)
    measurements = scene.recipe.source.measurements
    values = measurements.table()[:, :-1] if measurements and len(scene.column_names) > 2 else data.X
    return Points.of(values, labels, stratified_split(labels, scene.held_out_share), np.arange(len(labels)))


def values_to_list(scene: Scene, base: Points) -> int:
    """At least this many values are not in `base`. It is quick, whatever the size of the table."""
    return max(0, len(scene.points) - len(base)) * len(scene.column_names)


def describe(scene: Scene, base: Points) -> dict[str, Any]:
    """Say how to get the scene's points from `base`. Any points can be described from any base, if not briefly."""
    values, labels, held_out, ids = scene.points.columns
    # The base's points keep their order, and added ones follow.
    in_order = (ids > np.append(-1, ids[:-1])) & (ids < len(base))
    count = int(np.logical_and.accumulate(in_order).sum())
    kept = ids[:count]
    moved = np.flatnonzero((values[:count] != _rows(scene, base, kept)).any(axis=1))
    relabelled = np.flatnonzero(labels[:count] != base.labels[kept])
    flips = [held_out != _split(base, kept, labels, ids, scene.held_out_share, again) for again in (False, True)]
    resplit = bool(flips[1].sum() < flips[0].sum())
    new_values = dict(zip(_keys(scene), np.vstack([values[moved], values[count:]]).T.tolist(), strict=True))
    if scene.image:
        # The keys of so many columns would make up most of a link.
        new_values = {key: column for key, column in new_values.items() if column or key in ("x", "y")}
    return {
        "base": checksum(base) if len(base) else None,
        "erased": _steps(np.setdiff1d(base.ids, kept)),
        "moved": _steps(moved),
        "relabelled": _steps(relabelled),
        "added": _steps(ids[count:]),
        "resplit": resplit,
        "flipped": _steps(np.flatnonzero(flips[resplit])),
        **new_values,
        "label": [*labels[relabelled].tolist(), *labels[count:].tolist()],
    }


def rebuild(scene: Scene, raw: Any) -> Points:
    """Undo `describe`, given the scene without its points. The caller checks the result as it would a file's."""
    changes: dict[str, Any] = {key: [] for key in _keys(scene)} | dict(checks.mapping(raw, "The link's points"))

    def listed(key: str, shortest: int = 0, longest: int = MAX_POINTS) -> list[Any]:
        return checks.sequence(changes.get(key), f"The link's “{key}”", shortest, longest)

    def summed(key: str, low: int, high: int) -> NDArray[np.int64]:
        values = checks.wholes(listed(key), f"A step in “{key}”", -2 * MAX_ID, 2 * MAX_ID).cumsum()
        if ((values < low) | (values > high)).any():
            raise Refused(f"The link's “{key}” names a point that does not exist.")
        return values

    base = NO_POINTS if changes.get("base") is None else recipe_points(scene)
    if changes.get("base") not in (None, checksum(base)):
        raise Refused("This server's data set differs from the one the link was made with. Ask for the scene file.")
    kept = np.setdiff1d(base.ids, summed("erased", 0, len(base) - 1))
    ids = np.concatenate([kept, summed("added", -MAX_ID, MAX_ID)])
    added = np.arange(len(kept), len(ids))
    placed, labelled = (np.concatenate([summed(key, 0, len(kept) - 1), added]) for key in ("moved", "relabelled"))

    check_size(len(ids), len(scene.column_names))
    values = np.vstack([_rows(scene, base, kept), np.zeros((len(added), len(scene.column_names)))])
    for column, key in enumerate(_keys(scene)):
        new = listed(key, len(placed), len(placed))
        if scene.points.has_texts:
            values[placed] = text_column(list(map(checks.text, new)))
        else:
            values[placed, column] = checks.numbers(new, f"A point's {key}")
    labels = np.concatenate([base.labels[kept], np.zeros_like(added)])
    labels[labelled] = checks.wholes(listed("label", len(labelled), len(labelled)), "A label", 0, MAX_CLASSES - 1)
    held_out = _split(base, kept, labels, ids, scene.held_out_share, checks.flag(changes.get("resplit"), "“resplit”"))
    held_out[summed("flipped", 0, len(ids) - 1)] ^= True
    return Points.of(values, labels, held_out, ids)


def _keys(scene: Scene) -> list[str]:
    """Under which each column's new values are listed."""
    if scene.points.has_texts:
        return ["text"]
    return ["x", "y", *(f"x{number}" for number in range(3, len(scene.column_names) + 1))]


def _rows(scene: Scene, base: Points, kept: NDArray[Any]) -> NDArray[np.float64]:
    """An empty base has two columns, whatever the scene has."""
    return base.values[kept].reshape(len(kept), len(scene.column_names)).astype(scene.points.values.dtype)


def _split(
    base: Points, kept: NDArray[Any], labels: NDArray[Any], ids: NDArray[Any], share: float, again: bool
) -> NDArray[np.bool_]:
    """The points held out if the data set was split before it was edited, or `again` afterwards."""
    held_out = np.zeros(len(ids), dtype=bool)
    if again:
        held_out[ids >= 0] = stratified_split(labels[ids >= 0], share)
    else:
        held_out[: len(kept)] = base.held_out[kept]
    return held_out


def _steps(values: NDArray[Any]) -> list[int]:
    """Differences between neighbours: runs of ids then compress to almost nothing."""
    return np.diff(values.astype(np.int64), prepend=0).tolist()
