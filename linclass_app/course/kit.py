"""What lessons share: prepared points, instructions, and checks that the board still holds what a step needs.

A link can bring any scene to any step, so a step names the method that it fits and never relies on the scene's own.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linclass_app import checks
from linclass_app.data.sources import Dataset
from linclass_app.fitting import Fit, NoFit
from linclass_app.limits import MAX_COORDINATE
from linclass_app.opening import new_scene
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.layout import OPEN_FRAME
from linclass_app.scene.method import Method
from linclass_app.scene.model import Box, Scene
from linclass_app.settings import Quantity
from linclass_app.stage.blocks import Block, instruction
from linclass_app.stage.markup import count, figure
from linclass_app.stage.shot import Shot

ONE_FEATURE = NoFit("This step needs two features, and the board has one. Press Reset.")


def cloud(
    centre: ArrayLike, size: int, spread: ArrayLike = 0.7, *, tilt: float = 0.0, seed: int = 0
) -> NDArray[np.float64]:
    """Gaussian points with exactly this mean. `spread` may be a pair of deviations, turned by `tilt` degrees."""
    scatter = np.random.RandomState(seed).standard_normal((size, 2)).clip(-2.2, 2.2) * np.asarray(spread)
    cosine, sine = np.cos(np.radians(tilt)), np.sin(np.radians(tilt))
    return (np.asarray(centre) + (scatter - scatter.mean(axis=0)) @ [[cosine, sine], [-sine, cosine]]).round(2)


def prepared(classes: Sequence[ArrayLike], classifier: Method, frame: Box = OPEN_FRAME, **knobs: Any) -> Scene:
    """A scene from the places of each class. `classifier` is the one that the Playground opens it with."""
    places = [np.asarray(members, np.float64).reshape(-1, 2) for members in classes]
    labels = np.repeat(np.arange(len(places)), [len(members) for members in places])
    scene = new_scene(Dataset(np.concatenate(places), labels), classifier)
    return with_knobs(replace(scene, frame=frame), **knobs)


def exercise(classes: Sequence[ArrayLike], classifier: Method, frame: Box, *queries: tuple[float, float]) -> Scene:
    """A few points to work through by hand, with a textbook's settings."""
    return replace(prepared(classes, classifier.as_textbook(), frame), queries=queries)


def task(words: str) -> Block:
    """What the visitor is to do. A phone shows it above the picture, so it should not change during a drag there."""
    return instruction(words)


def at_top(slider: Quantity, value: float) -> bool:
    """Whether an order to raise this slider could no longer be followed."""
    return value >= slider.notches[-1]


def fit_classes(shot: Shot, classifier: Method, fewest: int, most: int, **arguments: Any) -> Fit | NoFit:
    """Fit, or say what to add or erase so that the board has from `fewest` to `most` classes."""
    present = len(shot.scene.points.training_classes)
    if present > most:
        return NoFit(
            f"This step is about {'' if fewest == most else 'at most '}{most} classes, and the board has {present}. "
            f"Erase {count(present - most, 'class', 'classes')}, or press Reset."
        )
    if present < fewest and fewest > 2:
        return NoFit(
            f"This step needs {fewest} classes, and the board has {present}. "
            "Choose another class above the board and add points, or press Reset."
        )
    return shot.fit(classifier, **arguments)


def fit_two_classes(shot: Shot, classifier: Method, **arguments: Any) -> Fit | NoFit:
    return fit_classes(shot, classifier, 2, 2, **arguments)


def signed_training(scene: Scene) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The training places of a two-class scene, and their targets: −1 for the first class, +1 for the second."""
    X, labels = scene.points.training
    return X, np.where(labels == scene.points.training_classes[-1], 1.0, -1.0)


def shifted(scene: Scene, shifts: ArrayLike) -> Scene:
    """Move every point by its row of `shifts`."""
    X = scene.points.X
    places = X + np.asarray(shifts)
    if not (np.abs(places) <= MAX_COORDINATE).all():
        raise checks.Refused(f"Points must lie within ±{figure(MAX_COORDINATE)}.")
    return replace(scene, points=scene.points.with_X(places))
