"""The edits of the table of points, where a class is known by its name and rows arrive as text."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linclass_app.checks import Refused
from linclass_app.data.sources import LETTERS
from linclass_app.files import points as files
from linclass_app.files.exercises import as_plain_rows
from linclass_app.files.grid import Doubt, RowsLeftOut
from linclass_app.files.names import natural_order
from linclass_app.files.numerals import is_number
from linclass_app.files.table import read_table
from linclass_app.limits import MAX_PASTED_CHARACTERS
from linclass_app.scene import classes, edits, textbook
from linclass_app.scene.model import Points, Scene
from linclass_app.stage.markup import count

# The table's own copy has these beside the points.
COPIED_RESULTS = ("score", "predicted", "p", "loss", "distance")
CHOOSE_THE_MARK = "To choose the decimal mark, undo and paste under “Your own”."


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


def append(scene: Scene, X: ArrayLike, names: Sequence[str], held_out: ArrayLike, own_ids: range) -> Scene:
    """Add rows at the end. The first few on an empty board start an exercise."""
    meant = {name: named_class(scene, name) for name in set(names)}
    if not len(scene.points) and {*meant.values(), *LETTERS}.isdisjoint(scene.class_names):
        # These are the classes of a data set that has been cleared.
        scene = replace(classes.arranged(scene, [0, 1]), class_names=tuple(LETTERS[:2]), class_colours=())
    scene, before = with_classes(scene, [meant[name] for name in names]), len(scene.points)
    scene = edits.add(scene, X, [scene.class_names.index(meant[name]) for name in names], own_ids)
    places, labels, flags, ids = scene.points.columns
    flags = np.concatenate([flags[:before], np.broadcast_to(held_out, len(names))])
    scene = replace(scene, points=Points.of(places, labels, flags, ids))
    if before == 0 and len(names) <= textbook.MOST_POINTS:
        return textbook.as_textbook(scene)
    return textbook.in_view(scene, afresh=before == 0)


def paste(scene: Scene, text: object, own_ids: range, notes: list[str]) -> Scene:
    """Add the rows of a text. `notes` is told of any number that could also be read another way."""
    if not isinstance(text, str) or len(text) > MAX_PASTED_CHARACTERS:
        raise Refused(f"Paste at most {MAX_PASTED_CHARACTERS:,} characters here. “Your own” takes larger tables.")
    try:
        read = _read_whole(scene, text)
    except ValueError as refusal:
        raise Refused(f"Nothing was pasted. {refusal}") from None
    width = read.X.shape[1]
    if not len(scene.points):
        scene = replace(scene, one_feature=width == 1, column_names=_axis_names(scene, read.axis_names))
    elif width < scene.points.width:
        raise Refused("Each pasted row needs two numbers and a class.")
    X = np.column_stack([read.X, np.zeros(len(read.X))])[:, :2]
    scene = append(scene, X, read.labels.tolist(), False if read.held_out is None else read.held_out, own_ids)
    if doubts := [note for note in read.notes if isinstance(note, Doubt)]:
        notes += [*doubts, CHOOSE_THE_MARK]
    return scene


def _read_whole(scene: Scene, text: str) -> files.Points:
    """A paste has no dialog in which to show what was guessed, so it may leave nothing out."""
    table = read_table(as_plain_rows(text).encode(errors="replace"), "utf-8")
    is_narrow = scene.one_feature and (len(scene.points) > 0 or len(table.names) == 2)
    read = files.select_points(table, one_feature=is_narrow)
    if doubts := [note for note in read.notes if isinstance(note, RowsLeftOut)]:
        raise ValueError(f"Reading it {doubts[0][0].lower()}{doubts[0][1:]}")
    if any(map(is_number, read.axis_names)):
        raise ValueError("The first row is neither a point nor the names of the columns.")
    unused = [name for column, name in enumerate(table.names) if table.numeric[column] and column not in read.columns]
    if unused := [name for name in unused if name not in COPIED_RESULTS]:
        raise ValueError(
            f"The board has {count(read.X.shape[1], 'feature')}, and these rows have {len(unused)} more. "
            "Leave out any constant 1, or choose columns under “Your own”."
        )
    return read


def _axis_names(scene: Scene, read: Sequence[str]) -> tuple[str, str]:
    """A table with no header has only numbered columns."""
    named = [old if new.startswith("column ") else new for old, new in zip(scene.feature_names, read, strict=False)]
    across, up = (*named, scene.feature_names[1])[:2]
    return across, up
