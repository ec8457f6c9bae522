"""Which of a scene's columns the classifier uses."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linclass_app.checks import Refused
from linclass_app.scene.layout import framed
from linclass_app.scene.model import Points, Scene


def ticked(scene: Scene) -> tuple[int, ...]:
    return scene.features[: scene.points.width]


def with_features(scene: Scene, columns: Sequence[int]) -> Scene:
    """Let the classifier use these columns, in the order of the table."""
    wanted = tuple(sorted(set(columns)))
    if not wanted:
        raise Refused("At least one feature must stay ticked.")
    if wanted == ticked(scene):
        return scene
    is_alone = len(wanted) == 1
    if is_alone:
        # A board has two coordinates, though it then shows and uses only the first.
        wanted += (next(column for column in scene.features if column not in wanted),)
    changed = replace(scene, features=wanted, one_feature=is_alone)
    positions = {column: position for position, column in enumerate(ticked(scene))}
    changed = with_moved_numbers(changed, scene, [positions.get(column) for column in ticked(changed)])
    return changed if changed.features == scene.features else framed(changed)


def with_moved_numbers(scene: Scene, before: Scene, origins: Sequence[int | None]) -> Scene:
    """Let typed weights and means follow their features. `origins` has the position of each in `before`, if any."""
    methods = scene.method, *scene.compared
    method, *compared = (each.for_features(before.points, scene.points, origins) for each in methods)
    return replace(scene, method=method, compared=tuple(compared))


def whole_rows(scene: Scene, X: ArrayLike) -> NDArray[np.float64]:
    """Rows of all columns, from rows of the features. Each other column gets its mean, except on two axes.

    The mean is that of the training points, since a new point is trained on and must know nothing of the others.
    """
    values, X = scene.points.values, np.asarray(X, np.float64)
    is_training = ~scene.points.held_out
    X = X if X.ndim == 2 else X.reshape(-1, len(scene.features))
    has_others = is_training.any() and max(2, X.shape[1]) < values.shape[1]
    rows = np.tile(
        values.mean(axis=0, where=is_training[:, None]) if has_others else np.zeros(values.shape[1]), (len(X), 1)
    )
    rows[:, scene.features[: X.shape[1]]] = X
    return rows


def offered_columns(scene: Scene) -> tuple[str, ...]:
    """The names of those that can be ticked."""
    measurements = scene.recipe and scene.recipe.source.measurements
    return measurements.columns if measurements and is_narrowed(scene) else scene.column_names


def is_narrowed(scene: Scene) -> bool:
    """Whether it holds only two columns of a real data set, as such a scene does until a third is wanted."""
    return scene.recipe is not None and scene.recipe.source.measurements is not None and len(scene.column_names) == 2


def offered_ticked(scene: Scene) -> tuple[int, ...]:
    """`ticked`, as places in `offered_columns`."""
    if scene.recipe and is_narrowed(scene):
        shown = scene.recipe.values["x"], scene.recipe.values["y"]
        return tuple(shown[column] for column in ticked(scene))
    return ticked(scene)


def with_offered_columns(scene: Scene) -> Scene:
    """Give a narrowed scene the rest of its data set's columns, unticked. An added point gets their means."""
    measurements = scene.recipe and scene.recipe.source.measurements
    if not (scene.recipe and measurements and is_narrowed(scene)):
        return scene
    table = measurements.table()[:, :-1]
    across, up = scene.recipe.values["x"], scene.recipe.values["y"]
    names = list(measurements.columns)
    names[up], names[across] = scene.column_names[1], scene.column_names[0]

    _, labels, held_out, ids = scene.points.columns
    is_measured = (ids >= 0) & (ids < len(table))
    trained_on = table[ids[is_measured & ~held_out]]
    means = (trained_on if len(trained_on) else table).mean(axis=0)

    def widened(shown: ArrayLike, rows: NDArray[np.float64]) -> NDArray[np.float64]:
        rows[:, up], rows[:, across] = np.reshape(shown, (-1, 2)).T[::-1]
        return rows

    values = np.where(is_measured[:, None], table[ids.clip(0, len(table) - 1)], means)
    queries = widened(scene.queries, np.tile(means, (len(scene.queries), 1)))
    return replace(
        scene,
        points=Points.of(widened(scene.points.values, values), labels, held_out, ids),
        column_names=tuple(names),
        features=(across, up if up != across else int(across == 0)),
        queries=tuple(map(tuple, queries.tolist())),
    )
