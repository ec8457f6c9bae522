"""Edits of a scene's classes and axes. A class keeps its marker, and its colour unless a name asks for another."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linclass_app.checks import Refused
from linclass_app.scene import colours
from linclass_app.scene.model import Scene

REST = "the rest"


def renamed(scene: Scene, label: int, name: str) -> Scene:
    if name in scene.class_names and scene.class_names.index(name) != label:
        raise Refused(f"Another class is called “{name}” already.")
    names = tuple(name if k == label else old for k, old in enumerate(scene.class_names))
    return colours.after_renaming(replace(scene, class_names=names), label, scene.class_names[label])


def arranged(scene: Scene, order: Sequence[int]) -> Scene:
    """Put the classes in this order. Any that is left out goes, with its points."""
    positions = np.full(len(scene.class_names), -1)
    positions[list(order)] = range(len(order))
    kept = scene.points.where(positions[scene.points.labels] >= 0)
    markers = tuple(scene.markers[label] for label in order)
    method, *compared = (each.for_classes(order, scene.points) for each in (scene.method, *scene.compared))
    rearranged = replace(
        scene,
        points=kept.with_labels(positions[kept.labels]),
        class_names=tuple(scene.class_names[label] for label in order),
        class_markers=() if markers == tuple(range(len(markers))) else markers,
        method=method,
        compared=tuple(compared),
    )
    return colours.with_colours(rearranged, [scene.colours[label] for label in order])


def without_class(scene: Scene, label: int) -> Scene:
    if len(scene.class_names) <= 2:
        raise Refused("A board keeps at least two classes.")
    return arranged(scene, [k for k in range(len(scene.class_names)) if k != label])


def with_positive(scene: Scene, label: int) -> Scene:
    """Of two classes the later is the positive one, so this class changes places with the last that has points."""
    order, last = list(range(len(scene.class_names))), max(pair_of(scene) or [label])
    order[label], order[last] = last, label
    return arranged(scene, order)


def pair_of(scene: Scene) -> tuple[int, ...]:
    """The negative and the positive class, if there are just two."""
    if len(scene.class_names) == 2:
        return 0, 1
    present = scene.method.entry.classes(scene.points)
    return present if len(present) == 2 else ()


def against_rest(scene: Scene, label: int) -> Scene:
    """Merge all other classes into one, which is the negative one."""
    other = int(label == 0)
    merged = replace(scene, points=scene.points.with_labels(np.where(scene.points.labels == label, label, other)))
    return renamed(arranged(merged, [other, label]), 0, REST if scene.class_names[label] != REST else "the others")
