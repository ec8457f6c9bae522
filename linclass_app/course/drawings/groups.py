"""A group of points that one handle carries."""

import numpy as np
from numpy.typing import ArrayLike

from linclass_app.course.kit import shifted
from linclass_app.scene.model import Scene
from linclass_app.settings import Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import Spec
from linclass_core.arrays import Flags


def grip(handle: Vector, scene: Scene, members: Flags, *, hollow: bool = False) -> list[Spec]:
    """The handle at the group's mean, unless the group has been erased."""
    places = scene.points.X[members]
    if not len(places):
        return []
    return [marks.handle(handle.key, places.mean(axis=0), "drag", hollow=hollow, body=[marks.dots(places, 8)])]


def carried(scene: Scene, members: Flags, place: ArrayLike) -> Scene:
    """The scene with the group's mean at this place."""
    if not members.any():
        return scene
    shift = np.asarray(place) - scene.points.X[members].mean(axis=0)
    return shifted(scene, np.outer(members, shift.round(2)))
