"""Exercises: points that are typed or pasted start as a textbook would have them."""

from dataclasses import replace

import numpy as np

from linclass_app.scene.layout import HELD_OUT_SHARE, frame_around, frame_including, outside
from linclass_app.scene.method import TEXTBOOK
from linclass_app.scene.model import Scene

# With more points than this, a table is data and no exercise.
MOST_POINTS = 50
# Points that spread over less than this share of their distance from the origin would be a speck beside it.
LEAST_SPREAD = 0.05


def is_textbook(scene: Scene) -> bool:
    return scene.method.values[TEXTBOOK]


def as_textbook(scene: Scene) -> Scene:
    """Every classifier visits the points in their order, unscaled and with no penalty. The origin is in view."""
    method, *compared = (each.as_textbook().changed(standardize=False) for each in (scene.method, *scene.compared))
    return in_view(replace(scene, method=method, compared=tuple(compared), held_out_share=0.0))


def as_usual(scene: Scene) -> Scene:
    """Undo `as_textbook` for other data, except where the visitor has since chosen otherwise."""
    if not is_textbook(scene):
        return scene
    method, *compared = (each.as_textbook(False) for each in (scene.method, *scene.compared))
    share = scene.held_out_share or HELD_OUT_SHARE.default
    return replace(scene, method=method, compared=tuple(compared), held_out_share=share)


def in_view(scene: Scene, afresh: bool = False) -> Scene:
    """Frame the points and the queries after some were typed. An exercise shows the origin too."""
    if scene.points.has_texts:
        return scene
    X = np.vstack([scene.points.X, scene.query_X])[:, :2]
    if not len(X):
        return scene
    if not is_textbook(scene):
        return replace(
            scene, frame=frame_around(X) if afresh else frame_including(scene.frame, outside(scene.frame, X))
        )
    is_remote = len(X) > 2 and (np.ptp(X, axis=0) < LEAST_SPREAD * np.abs(X).min(axis=0)).all()
    left, right, bottom, top = frame = frame_around(X if is_remote else np.vstack([X, [0, 0]]), 0.25)
    return replace(scene, frame=frame, equal_axes=scene.equal_axes and 1 / 8 < (right - left) / (top - bottom) < 8)
