"""The edits of the table of points, where a class is known by its name."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linclass_app.data.sources import LETTERS
from linclass_app.files.names import natural_order
from linclass_app.scene import classes, edits, textbook
from linclass_app.scene.model import Scene


def with_classes(scene: Scene, names: Sequence[str]) -> Scene:
    """Give the scene a class of each name. One that has no points and still its first letter is renamed for it."""
    missing = sorted(set(names) - set(scene.class_names), key=natural_order)
    if not missing:
        return scene
    used = {*_used(scene), *names}
    was_sorted = _is_sorted([name for name in scene.class_names if name in used])
    for name in missing:
        spare = [k for k, old in enumerate(scene.class_names) if old in LETTERS and old not in used]
        scene = scene if spare else edits.add_class(scene)
        scene = classes.renamed(scene, spare[0] if spare else len(scene.class_names) - 1, name)
    return _sorted(scene, used) if was_sorted else scene


def relabel(scene: Scene, point_ids: ArrayLike, typed: str) -> Scene:
    """Give points the class of this name. A class that loses its last point goes, since it was a slip in typing."""
    name, is_changed = named_class(scene, typed), np.isin(scene.points.ids, point_ids)
    emptied = [old for old in _classes_of_only(scene, is_changed) if old != name]
    if emptied and name not in scene.class_names:
        was_sorted = _is_sorted(_used(scene))
        scene = classes.renamed(scene, scene.class_names.index(emptied.pop(0)), name)
        scene = _sorted(scene, _used(scene)) if was_sorted else scene
    scene = with_classes(scene, [name])
    return _without_classes(edits.relabel(scene, point_ids, scene.class_names.index(name)), emptied)


def erase(scene: Scene, point_ids: ArrayLike) -> Scene:
    """Delete rows. A class that loses its last point goes too, unless the whole table is cleared."""
    is_erased = np.isin(scene.points.ids, point_ids)
    emptied = [] if is_erased.all() else _classes_of_only(scene, is_erased)
    return _without_classes(edits.erase(scene, point_ids), emptied)


def _used(scene: Scene) -> list[str]:
    return [scene.class_names[label] for label in np.unique(scene.points.labels)]


def _classes_of_only(scene: Scene, rows: NDArray[np.bool_]) -> list[str]:
    labels = scene.points.labels
    return [scene.class_names[label] for label in np.setdiff1d(labels[rows], labels[~rows])]


def _without_classes(scene: Scene, names: Sequence[str]) -> Scene:
    """A board keeps two classes, so one of those gets a letter instead, and is free for the next name."""
    for name in names:
        label = scene.class_names.index(name)
        if len(scene.class_names) > 2:
            scene = classes.without_class(scene, label)
        elif name not in LETTERS:
            letter = next(letter for letter in LETTERS[label:] if letter not in scene.class_names)
            scene = classes.renamed(scene, label, letter)
    return scene


def _sorted(scene: Scene, used: Collection[str]) -> Scene:
    """So that + is the positive class, whether it is typed before − or after."""
    order = sorted(scene.class_names, key=lambda name: (name not in used, natural_order(name)))
    return classes.arranged(scene, list(map(scene.class_names.index, order)))


def _is_sorted(names: list[str]) -> bool:
    return names == sorted(names, key=natural_order)


def named_class(scene: Scene, typed: str) -> str:
    """The class that is meant, if one differs from the typed name only in case or in its kind of minus."""

    def folded(name: str) -> str:
        return name.casefold().replace("−", "-").removeprefix("+" if len(name) > 1 else "")

    alike = [name for name in scene.class_names if folded(name) == folded(typed)]
    return alike[0] if len(alike) == 1 and typed not in scene.class_names else typed


def append(scene: Scene, rows: ArrayLike, names: Sequence[str], held_out: ArrayLike, own_ids: range) -> Scene:
    """Add rows of all columns at the end. The first few on an empty board start an exercise."""
    meant = {name: named_class(scene, name) for name in set(names)}
    if not len(scene.points) and {*meant.values(), *LETTERS}.isdisjoint(scene.class_names):
        # These are the classes of a data set that has been cleared.
        scene = replace(classes.arranged(scene, [0, 1]), class_names=tuple(LETTERS[:2]), class_colours=())
    scene, before = with_classes(scene, [meant[name] for name in names]), len(scene.points)
    scene = edits.add(scene, rows, [scene.class_names.index(meant[name]) for name in names], own_ids)
    is_held_out = np.broadcast_to(np.asarray(held_out, bool), len(names))
    if is_held_out.any():
        scene = edits.hold_out(scene, scene.points.ids[before:][is_held_out], True)
    if before == 0 and len(names) <= textbook.MOST_POINTS:
        return textbook.as_textbook(scene)
    return textbook.in_view(scene, afresh=before == 0)
