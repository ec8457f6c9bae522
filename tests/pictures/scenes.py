"""Scenes of pictures, and reading the tiles that show them."""

from base64 import b64decode

import numpy as np
from sklearn.datasets import load_digits

from linclass_app.catalogue import method
from linclass_app.data.sources import recipe
from linclass_app.opening import new_scene
from linclass_app.scene.edits import with_knobs
from linclass_app.stage.images import SHADES
from pages.playground import PAGE
from tests.support.pictures import blocks_of

PIXELS, LABELS = load_digits(return_X_y=True)
ALL = "0123456789"


def digits(which="89", classifier="logistic", **settings):
    return new_scene(recipe("digits", {"digits": list(which)}), method(classifier, **settings), 0.25)


def enlarged(pixels):
    """As 28 × 28, with a blank border."""
    images = np.kron(pixels.reshape(-1, 8, 8), np.ones((3, 3))) * 15
    return np.pad(images, ((0, 0), (2, 2), (2, 2))).reshape(-1, 784)


def acted(scene, **controls):
    for name, value in controls.items():
        scene = PAGE.act(scene, name, value) or with_knobs(scene, **{name: value})
    return scene


def tiles_of(picture):
    return [tile for block in blocks_of(picture, "images") for tile in block["tiles"]]


def shares(tile):
    return np.frombuffer(b64decode(tile["shades"]), np.int8) / SHADES
