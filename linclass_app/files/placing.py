"""Put the points of a table on the board."""

from dataclasses import replace

import numpy as np

from linclass_app.data.sources import Dataset
from linclass_app.data.texts import fitting_counting
from linclass_app.files.points import Points
from linclass_app.scene.layout import with_dataset
from linclass_app.scene.model import Scene
from linclass_app.scene.textbook import as_textbook, as_usual


def as_dataset(points: Points) -> Dataset:
    """All the columns that were kept, with the features ticked. Images keep only their pixels."""
    labels = [points.class_names.index(label) for label in points.labels.tolist()]
    if points.has_texts:
        return Dataset(
            points.values, labels, points.class_names, points.column_names, counting=fitting_counting(points.values)
        )
    if points.image:
        return Dataset(points.X, labels, points.class_names, points.feature_names, image=points.image)
    return Dataset(points.values, labels, points.class_names, points.column_names, points.features, points.column_notes)


def with_points(scene: Scene, points: Points, *, textbook: bool) -> Scene:
    """Replace the scene's points and drop its queries. A `textbook` holds out only the points that the table does."""
    data, scene = as_dataset(points), replace(scene, queries=())
    if not textbook:
        return with_dataset(as_usual(scene), data, points.held_out)
    if points.has_texts:
        data = replace(data, counting=replace(data.counting, repeats=True, min_count=1))
    held_out = np.zeros(len(points.labels), dtype=bool) if points.held_out is None else points.held_out
    return as_textbook(with_dataset(scene, data, held_out))
