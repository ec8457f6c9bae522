"""Laying a data set out as a scene: its frame and its held-out points."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linclass_app.checks import Refused
from linclass_app.data.sources import LETTERS, PLAIN_AXES, USUAL_REACH, Dataset, Recipe, plain_names
from linclass_app.data.texts import CHARACTERS, Counting, are_texts, cells_in
from linclass_app.limits import MAX_CELLS, MAX_CHARACTERS_IN_GROUPS, MAX_COLUMNS, MAX_POINTS, MAX_TEXT_CHARACTERS
from linclass_app.scene import colours
from linclass_app.scene.model import Box, Points, Scene
from linclass_app.settings import Number

HELD_OUT_SHARE = Number(
    "held_out_share",
    "Test share",
    "The share of each class that is in the test set, and is not used for training.",
    0.25,
    0.0,
    0.5,
    0.05,
)
OPEN_FRAME: Box = (-USUAL_REACH, USUAL_REACH, -USUAL_REACH, USUAL_REACH)


def frame_around(X: NDArray[np.float64], margin: float = 0.12) -> Box:
    if len(X) == 0:
        return OPEN_FRAME
    low, high = X.min(axis=0), X.max(axis=0)
    size = np.maximum(np.abs(low), np.abs(high))
    # A constant column still needs some room around it.
    room = np.where(high - low > 1e-12 * size + 1e-90, margin * (high - low), np.maximum(0.1 * size, 1.0))
    left, bottom, right, top = (float(f"{edge:.14g}") for edge in (*(low - room), *(high + room)))
    return left, right, bottom, top


def frame_including(frame: Box, X: NDArray[np.float64]) -> Box:
    """Return `frame`, grown if need be to show all of `X`."""
    if len(X) == 0:
        return frame
    left, right, bottom, top = frame
    room = 0.05 * np.array([right - left, top - bottom])
    low, high = (X.min(axis=0) - room).tolist(), (X.max(axis=0) + room).tolist()
    return min(left, low[0]), max(right, high[0]), min(bottom, low[1]), max(top, high[1])


def outside(frame: Box, X: NDArray[np.float64]) -> NDArray[np.float64]:
    left, right, bottom, top = frame
    return X[(np.clip(X, [left, bottom], [right, top]) != X).any(axis=1)]


def stratified_split(labels: NDArray[np.integer], share: float) -> NDArray[np.bool_]:
    """Hold out `share` of each class, rounded down. Links depend on this choice, so it must never change."""
    order = np.random.RandomState(0).permutation(len(labels))
    held_out = np.zeros(len(labels), dtype=bool)
    for label in set(labels.tolist()):
        members = order[labels[order] == label]
        held_out[members[: _held_out_count(len(members), share)]] = True
    return held_out


def _held_out_count(size: int, share: float) -> int:
    return int(share * size + 1e-9)


def framed(scene: Scene) -> Scene:
    """Fit the frame and its scales to the points. With many features it is not shown, and follows the first two."""
    if scene.points.has_texts:
        return replace(scene, frame=OPEN_FRAME, equal_axes=False)
    frame = frame_around(scene.points.X[:, :2])
    width, height = frame[1] - frame[0], frame[3] - frame[2]
    is_plain = scene.feature_names[:2] == PLAIN_AXES
    return replace(scene, frame=frame, equal_axes=is_plain or max(width / height, height / width) < 3)


def with_dataset(scene: Scene, data: Dataset, held_out: ArrayLike | None = None) -> Scene:
    """Replace the scene's points, keeping its classifiers. An `X` of one column gives a scene of one feature."""
    has_texts = are_texts(data.X)
    values, labels = np.asarray(data.X, object if has_texts else np.float64), np.asarray(data.labels, np.int64)
    values = values if values.ndim == 2 else values.reshape(-1, 2)
    features = tuple(range(values.shape[1])) if data.features is None else data.features
    one_feature = len(features) == 1 and not has_texts
    if has_texts:
        check_texts(cells_in(values), data.counting)
        scene = _for_texts(scene)
    elif values.shape[1] == 1:
        values = np.column_stack([values, np.zeros(len(values))])
    if one_feature:
        features += (int(features[0] == 0),)
    check_size(*values.shape)
    split = stratified_split(labels, scene.held_out_share) if held_out is None else held_out
    scene = replace(
        scene,
        points=Points.of(values, labels, split, np.arange(len(values))),
        class_names=data.class_names or LETTERS[: max(2, labels.max(initial=0) + 1)],
        column_names=(*data.column_names, *plain_names(values.shape[1])[len(data.column_names) :]),
        column_notes=data.column_notes,
        features=features,
        queries=scene.queries if values.shape[1] == len(scene.column_names) else (),
        recipe=None,
        one_feature=one_feature,
        class_markers=(),
        class_colours=(),
        image=data.image,
        counting=data.counting,
    )
    return colours.as_named(framed(scene))


def _for_texts(scene: Scene) -> Scene:
    method, *compared = (each.for_texts() for each in (scene.method, *scene.compared))
    return replace(scene, method=method, compared=tuple(compared))


def check_texts(characters: int, counting: Counting) -> None:
    if characters > MAX_TEXT_CHARACTERS:
        raise Refused(f"The texts have at most {MAX_TEXT_CHARACTERS:,} characters in all. Erase some to add more.")
    if counting.unit == CHARACTERS and characters > MAX_CHARACTERS_IN_GROUPS:
        raise Refused(
            f"Character groups are counted in at most {MAX_CHARACTERS_IN_GROUPS:,} characters, "
            f"and these texts have {characters:,}. Use fewer texts."
        )


def check_size(points: int, columns: int) -> None:
    if points > MAX_POINTS:
        raise Refused(f"The board holds at most {MAX_POINTS:,} points. Erase some to add more.")
    if columns > MAX_COLUMNS:
        raise Refused(f"The board holds at most {MAX_COLUMNS:,} columns, not {columns:,}.")
    if points * columns > MAX_CELLS:
        raise Refused(f"With {columns:,} columns the board holds at most {MAX_CELLS // columns:,} points.")


def with_recipe(scene: Scene, wanted: Recipe) -> Scene:
    data = wanted.source.make(wanted.values)
    if are_texts(data.X) and not scene.held_out_share:
        # With more words than texts, the training accuracy says nothing.
        scene = replace(scene, held_out_share=HELD_OUT_SHARE.default)
    scene = replace(with_dataset(scene, data), recipe=wanted)
    if scene.feature_names != PLAIN_AXES:
        return scene
    # Generated data share one frame while they fit in it, so that changing the spread visibly changes the spread.
    reach = wanted.source.reach
    return replace(scene, frame=frame_including((-reach, reach, -reach, reach), scene.points.X))


def with_drawings_of(scene: Scene, before: Scene) -> Scene:
    """Keep the images that were added by hand to `before`, if `scene` has a class of the same name."""
    if scene.image is None or scene.image != before.image:
        return scene
    values, labels, held_out, ids = before.points.columns
    places = {name: label for label, name in enumerate(scene.class_names)}
    labels = np.array([places.get(name, -1) for name in before.class_names])[labels]
    kept = (ids < 0) & (labels >= 0)
    if not kept.any():
        return scene
    check_size(len(scene.points) + int(kept.sum()), values.shape[1])
    drawings = Points.of(values[kept], labels[kept], held_out[kept], ids[kept])
    return replace(scene, points=scene.points.followed_by(drawings))


def with_held_out_share(scene: Scene, share: float) -> Scene:
    """Split the data set afresh. Points added by hand stay in the training set, unless there are no others."""
    labels, ids = scene.points.labels, scene.points.ids
    held_out = np.zeros(len(ids), dtype=bool)
    share = HELD_OUT_SHARE.check(share)
    to_split = ids >= 0 if (ids >= 0).any() else ids < 0
    held_out[to_split] = stratified_split(labels[to_split], share)
    return replace(scene, points=scene.points.with_held_out(held_out), held_out_share=share)


def share_in_force(scene: Scene) -> float | None:
    """What the Test share control shows: 0 for points that have not been split yet, and nothing on an empty board."""
    points = scene.points
    if not len(points):
        return None
    if not points.held_out.any() and _held_out_count(np.bincount(points.labels).max(), scene.held_out_share):
        return 0.0
    return scene.held_out_share
