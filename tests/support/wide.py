"""Scenes of many features, and finding their points on a board."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linclass_app.catalogue import method
from linclass_app.data.sources import Dataset, plain_names, recipe
from linclass_app.opening import new_scene
from linclass_app.panels.feature_controls import USE_ALL, change_features
from linclass_app.scene.layout import HELD_OUT_SHARE
from linclass_app.scene.model import Scene
from tests.support.board import Board

PLACE_OF_POINT = """(element, point) => {
  const { x, y, id } = element.stage.plots.get("board").points;
  return [x[id.indexOf(point)], y[id.indexOf(point)]];
}"""


def measured(name: str, key: str = "logistic", **settings: Any) -> Scene:
    """Iris, Wine or Cancer, with all its features in use."""
    scene = new_scene(recipe(name), method(key, **settings), HELD_OUT_SHARE.default)
    return change_features(scene, USE_ALL, None) or scene


def table(X: ArrayLike, labels: ArrayLike, key: str = "logistic", **settings: Any) -> Scene:
    X = np.asarray(X, float)
    return new_scene(Dataset(X, np.asarray(labels), (), plain_names(X.shape[1])), method(key, **settings))


def clouds(classes: int, width: int, key: str = "logistic", seed: int = 0, size: int = 90, **settings: Any) -> Scene:
    """Overlapping classes of positive values. With an odd seed, the features have very unlike units."""
    random = np.random.RandomState(seed)
    labels = np.arange(size) % classes
    X = np.abs(6 + random.standard_normal((size, width)) + 0.8 * random.standard_normal((classes, width))[labels])
    return table(X * 10.0 ** (seed % 2 * random.randint(-2, 4, width)), labels, key, **settings)


def pixel_of(board: Board, point: int) -> tuple[float, float]:
    """Where the main board has the point with this id, on whatever plane it shows."""
    return board.pixel(*board.stage.evaluate(PLACE_OF_POINT, point))
