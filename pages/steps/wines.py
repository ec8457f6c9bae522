"""The wines of the lesson on many features."""

from functools import cache

import numpy as np

from linclass_app.catalogue import method
from linclass_app.data.measured import WINE
from linclass_app.data.sources import Dataset
from linclass_app.opening import new_scene
from linclass_app.scene import edits
from linclass_app.scene.model import Scene

CLASSES = ("other wines", "cultivar 2")
ALCOHOL, FLAVANOIDS, COLOUR, PROLINE = 0, 6, 9, 12
TRAINING_WINES, ALL_WINES = 24, 120
LOGISTIC = method("logistic", l2=0.1, standardize=True)


@cache
def wines(*features: int) -> Scene:
    table = WINE.table()
    return new_scene(Dataset(table[:, :-1], table[:, -1] == 1, CLASSES, WINE.columns, features or None), LOGISTIC)


@cache
def few_wines() -> Scene:
    table = WINE.table()[np.random.RandomState(4).permutation(len(WINE.table()))[:ALL_WINES]]
    names = WINE.columns[ALCOHOL], WINE.columns[COLOUR]
    scene = new_scene(Dataset(table[:, [ALCOHOL, COLOUR]], table[:, -1] == 1, CLASSES, names), LOGISTIC)
    return edits.hold_out(scene, scene.points.ids[TRAINING_WINES:], True)


def has_wines_of(prepared: Scene, scene: Scene) -> bool:
    """Whether they are unedited, whichever features are in use and whichever have been added."""
    values, labels, held_out, _ = scene.points.columns
    own = values[:, : len(prepared.column_names)], labels, held_out
    return all(map(np.array_equal, own, prepared.points.columns))
