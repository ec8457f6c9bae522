"""What the browser keeps of a history, and when a change starts a new entry of My scenes.

The stage holds on to each document that it is sent, so earlier snapshots are named to it only by their ids.
"""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app import checks
from linclass_app.data.texts import cells_in
from linclass_app.engine import earlier_settings
from linclass_app.limits import KEPT_UNDO_STEPS
from linclass_app.scene.history import History, Snapshot
from linclass_app.scene.model import Points, Scene
from linclass_app.scene.table import EditedTable, Table
from linclass_app.sharing.changes import recipe_points
from linclass_app.sharing.document import document_of_arrays, from_document
from linclass_app.stage.page import Page

Tables = Mapping[str, Table]

BY_HAND = "Drawn by hand"
MOST_LEFT = 10
MOST_LESSON_STEPS = 20
# What the steps of undo that are sent unasked may weigh. A deck counts by its size in JSON.
MOST_UNSEEN_CELLS, BYTES_A_CELL = 20_000, 20
POINTS_REPLACED = "The data set has replaced your own points. Undo brings them back."


def title_of(scene: Scene) -> str:
    return scene.recipe.source.name if scene.recipe and len(scene.points) else BY_HAND


def starts_an_entry(kind: object, before: Scene, after: Scene) -> bool:
    """Choosing a data set does, and so does whatever else sweeps away points that were placed by hand."""
    if kind in ("load", "clear"):
        return after != before
    if after.recipe == before.recipe:
        return False
    added = before.points.ids < 0
    if after.image and np.isin(before.points.ids[added], after.points.ids).all():
        # The drawings were kept, so only other edits are lost.
        return _has_own_points(before, ~added)
    return _has_own_points(before)


def replaces_own_points(edit: Mapping[str, Any], before: Scene) -> bool:
    """Of an edit that starts an entry: whether it is a data set or one of its settings, and the visitor had points."""
    is_of_data = edit.get("kind") == "load" or str(edit.get("name")).startswith("data.")
    return is_of_data and len(before.points) > 0 and _has_own_points(before)


def _has_own_points(scene: Scene, rows: NDArray[np.bool_] | slice = slice(None)) -> bool:
    """Whether these of its points differ from those that its data set gives."""
    made, points = recipe_points(scene), scene.points
    return not (np.array_equal(made.values, points.values[rows]) and np.array_equal(made.labels, points.labels[rows]))


def kept_document(scene: Scene) -> dict[str, Any]:
    document = document_of_arrays(scene, by_hash=True) | earlier_settings.written(scene)
    if scene.open_deck:
        document["papers"] = scene.open_deck.document
    return document


def describe(history: History, before: Mapping[str, Any], offered: Collection[str] = ()) -> dict[str, Any]:
    """`left` has the last snapshot of each entry that was edited and then left, even if no picture showed it."""
    # Both lists end nearest to the present.
    snapshots = [*history.future, *history.past]
    last = {snapshot.entry: snapshot for snapshot in snapshots}
    edited = {snapshot.entry for snapshot in snapshots if snapshot.edited} - {history.present.entry}
    left = [snapshot for entry, snapshot in last.items() if entry in edited][-MOST_LEFT:]
    known = before.get("left", {})
    return {
        "present": _label(history.present),
        "past": [snapshot.id for snapshot in history.past[-KEPT_UNDO_STEPS:]],
        "future": [snapshot.id for snapshot in history.future[-KEPT_UNDO_STEPS:]],
        "left": {
            snapshot.id: known.get(snapshot.id) or {**_label(snapshot), "document": kept_document(snapshot.scene)}
            for snapshot in left
        },
        "unseen": _unseen(history, before, offered),
        "closed": {
            snapshot.id: snapshot.scene.open_deck.document for snapshot in history.closed if snapshot.scene.open_deck
        },
    }


def _unseen(history: History, before: Mapping[str, Any], offered: Collection[str]) -> dict[str, Any]:
    """Steps of undo that came and went between two answers. Without them, one Undo offline would take back several."""
    sent = before.get("unseen", {})
    seen = {*offered, *before.get("past", ()), *before.get("future", ()), before.get("present", {}).get("id")}
    unseen, room = {}, MOST_UNSEEN_CELLS
    for snapshot in [*reversed(history.past[-KEPT_UNDO_STEPS:]), *reversed(history.future[-KEPT_UNDO_STEPS:])]:
        if snapshot.id in seen and snapshot.id not in sent:
            continue
        room -= _cells_written(snapshot.scene.points)
        if snapshot.scene.open_deck:
            room -= sum(snapshot.scene.open_deck.bulk.values()) // BYTES_A_CELL
        if room < 0:
            break
        unseen[snapshot.id] = sent.get(snapshot.id) or {**_label(snapshot), "document": kept_document(snapshot.scene)}
    return unseen


def _cells_written(points: Points) -> int:
    if isinstance(points.cells, EditedTable):
        return len(points) + cells_in(points.cells.changed_values)
    return points.size


def ids_in(kept: Any) -> set[str]:
    """Of the snapshots in a history that a browser offers, as far as they can be read."""
    ids = set()
    with suppress(checks.Refused):
        history = checks.mapping(kept, "The history")
        past, future = (
            checks.sequence(history.get(side), "The steps", 0, KEPT_UNDO_STEPS) for side in ("past", "future")
        )
        for raw in history.get("present"), *past, *future:
            ids.add(checks.name(checks.mapping(raw, "A kept scene").get("id"), "Its id"))
    return ids


def read_history(page: Page, document: Any, kept: Any, tables: Tables) -> History:
    """Raises `Refused` if the document cannot be opened. Damage to the rest costs only the undo."""
    scene = _kept_scene(page, document, tables)
    present = Snapshot(scene, title_of(scene), edited=True)
    with suppress(checks.Refused):
        present = _labelled(scene, checks.mapping(kept, "The history").get("present"))
        past, future = (checks.sequence(kept.get(side), "The steps", 0, KEPT_UNDO_STEPS) for side in ("past", "future"))
        return History(present, *(_readable(page, side, tables) for side in (past, future)))
    return History(present)


def _readable(page: Page, steps: list[Any], tables: Tables) -> list[Snapshot]:
    """The steps nearest to the present, as far as one that is damaged or has lost its table."""
    snapshots: list[Snapshot] = []
    with suppress(checks.Refused):
        for raw in reversed(steps):
            snapshots.insert(0, read_snapshot(page, raw, tables))
    return snapshots


def read_steps(page: Page, kept: Any, tables: Tables) -> list[Snapshot]:
    """The edited steps of a lesson. One that is damaged opens as it was prepared, and stays in My scenes."""
    snapshots = []
    with suppress(checks.Refused):
        steps = checks.mapping(kept, "The history").get("steps")
        for raw in checks.sequence(steps, "The steps", 0, MOST_LESSON_STEPS):
            with suppress(checks.Refused):
                snapshots.append(read_snapshot(page, raw, tables))
    return snapshots


def read_snapshot(page: Page, raw: Any, tables: Tables) -> Snapshot:
    return _labelled(_kept_scene(page, checks.mapping(raw, "A kept scene").get("document"), tables), raw)


def _kept_scene(page: Page, document: Any, tables: Tables) -> Scene:
    scene = earlier_settings.restored(from_document(document, tables), document.get(earlier_settings.KEY))
    return page.with_open_deck(scene, document.get("papers"))


def _label(snapshot: Snapshot) -> dict[str, Any]:
    return {"id": snapshot.id, "entry": snapshot.entry, "title": snapshot.title, "edited": snapshot.edited}


def _labelled(scene: Scene, raw: Any) -> Snapshot:
    label = checks.mapping(raw, "A kept scene")
    names: dict[str, Any] = {
        key: checks.name(label.get(key), f"A kept scene's {key}") for key in ("title", "entry", "id")
    }
    return Snapshot(scene, edited=checks.flag(label.get("edited"), "“edited”"), **names)
