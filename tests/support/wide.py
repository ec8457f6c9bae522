"""Scenes of many features."""

import numpy as np

from linclass_app.catalogue import method
from linclass_app.data.sources import Dataset, plain_names, recipe
from linclass_app.opening import new_scene
from linclass_app.panels.feature_controls import USE_ALL, change_features
from linclass_app.scene.layout import HELD_OUT_SHARE


def measured(name, key="logistic", **settings):
    """Iris, Wine or Cancer, with all its features in use."""
    scene = new_scene(recipe(name), method(key, **settings), HELD_OUT_SHARE.default)
    return change_features(scene, USE_ALL, None)


def table(X, labels, key="logistic", **settings):
    X = np.asarray(X, float)
    return new_scene(Dataset(X, np.asarray(labels), (), plain_names(X.shape[1])), method(key, **settings))


def clouds(classes, width, key="logistic", seed=0, size=90, **settings):
    """Overlapping classes of positive values. With an odd seed, the features have very unlike units."""
    random = np.random.RandomState(seed)
    labels = np.arange(size) % classes
    X = np.abs(6 + random.standard_normal((size, width)) + 0.8 * random.standard_normal((classes, width))[labels])
    return table(X * 10.0 ** (seed % 2 * random.randint(-2, 4, width)), labels, key, **settings)
