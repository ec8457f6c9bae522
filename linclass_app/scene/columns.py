"""Adding and removing the columns of a scene's table."""

from dataclasses import replace
from itertools import count

import numpy as np

from linclass_app.checks import Refused
from linclass_app.data.sources import SUBSCRIPTS, plain_names
from linclass_app.scene.edits import check_has_numbers
from linclass_app.scene.features import ticked, with_moved_numbers, with_offered_columns
from linclass_app.scene.layout import check_size, framed
from linclass_app.scene.model import Points, Scene
from linclass_app.scene.textbook import in_view


def add_column(scene: Scene) -> Scene:
    """Add a feature that is 0 in every row. One feature in two columns gets its hidden second one back."""
    check_has_numbers(scene)
    if scene.one_feature and len(scene.column_names) == 2:
        return replace(scene, one_feature=False)
    scene = with_offered_columns(scene)
    width = len(scene.column_names)
    check_size(len(scene.points), width + 1)
    letters = (f"x{number}".translate(SUBSCRIPTS) for number in count(width + 1))
    values, *others = scene.points.columns
    wider = replace(
        scene,
        points=Points.of(np.column_stack([values, np.zeros(len(values))]), *others),
        column_names=(*scene.column_names, next(name for name in letters if name not in scene.column_names)),
        features=(*ticked(scene), width),
        one_feature=False,
        queries=tuple((*query, 0.0) for query in scene.queries),
        recipe=None,
    )
    wider = with_moved_numbers(wider, scene, [*range(scene.points.width), None])
    return framed(wider) if scene.one_feature else wider


def remove_column(scene: Scene, column: int) -> Scene:
    """Remove a feature with its values."""
    check_has_numbers(scene)
    if column not in scene.features or not scene.points.has_many_features:
        raise Refused("A column can be removed only if it is one of three or more features.")
    names = scene.column_names[:column] + scene.column_names[column + 1 :]
    if scene.column_names == plain_names(len(scene.column_names)):
        names = plain_names(len(names))
    staying = [position for position, each in enumerate(scene.features) if each != column]
    values, *others = scene.points.columns
    narrower = replace(
        scene,
        points=Points.of(np.delete(values, column, axis=1), *others),
        column_names=names,
        column_notes={each - (each > column): note for each, note in scene.column_notes.items() if each != column},
        features=tuple(each - (each > column) for each in scene.features if each != column),
        queries=tuple(query[:column] + query[column + 1 :] for query in scene.queries),
        recipe=None,
    )
    return in_view(framed(with_moved_numbers(narrower, scene, staying)))


def emptied_to(scene: Scene, width: int) -> Scene:
    """No points, in a table of this many columns, which are all features. It keeps what still fits of the scene."""
    columns = max(2, width)
    if columns == len(scene.column_names) == len(scene.features):
        return replace(scene, one_feature=width == 1)
    return replace(
        scene,
        points=Points.of(np.empty((0, columns)), [], [], []),
        column_names=scene.column_names if columns == len(scene.column_names) else plain_names(columns),
        column_notes={},
        features=tuple(range(columns)),
        one_feature=width == 1,
        queries=scene.queries if columns == len(scene.column_names) else (),
        recipe=None,
    )
