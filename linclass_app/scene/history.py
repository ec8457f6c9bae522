"""Undo and redo."""

from collections import deque
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from secrets import token_hex

from linclass_app.checks import Refused
from linclass_app.data.texts import cells_in
from linclass_app.limits import MAX_UNDO_BYTES, MAX_UNDO_CELLS, MAX_UNDO_STEPS, MAX_UNDO_TABLE_CELLS
from linclass_app.scene import guests
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.model import Points, Scene
from linclass_app.scene.table import EditedTable, Table

MOST_CLOSED = 3


def _new_id() -> str:
    return token_hex(6)


@dataclass(frozen=True)
class Snapshot:
    """A scene at one step of its history, and the entry of My scenes that it belongs to."""

    scene: Scene
    title: str  # the entry's: where its scene came from
    edited: bool = False  # whether it holds work that could not simply be opened again
    entry: str = field(default_factory=_new_id)
    id: str = field(default_factory=_new_id)
    touched: frozenset[int] = frozenset()  # the guests' points that the step to it changed


def _undo_barrier(scene: Scene) -> Hashable:
    return scene.open_deck.undo_barrier if scene.open_deck else None


def _deck_key(scene: Scene) -> str | None:
    return scene.open_deck.key if scene.open_deck else None


def _sharing(scene: Scene, earlier: Scene | None = None) -> Scene:
    points = scene.points.sharing(earlier.points if earlier else None)
    return scene if points is scene.points else replace(scene, points=points)


def _own_cells(points: Points) -> dict[int, int]:
    """How many each part has, apart from a large table. Parts go by identity, as steps of undo share them."""
    if isinstance(points.cells, EditedTable):
        changed = points.cells.changed_values
        return {id(changed): cells_in(changed), id(points.labels): len(points)}
    return {id(points): points.size}


def _tables_of(snapshots: Iterable[Snapshot]) -> set[Table]:
    return {table for snapshot in snapshots if (table := snapshot.scene.points.table)}


class History:
    """The present snapshot, with a bounded number of snapshots before and after it."""

    def __init__(self, present: Snapshot, past: Iterable[Snapshot] = (), future: Iterable[Snapshot] = ()) -> None:
        self.present = replace(present, scene=_sharing(present.scene))
        self.past, self.future = (
            [replace(each, scene=_sharing(each.scene, self.scene)) for each in side] for side in (past, future)
        )
        # Knobs that change only what is looked at. Undo and Redo leave them as they are.
        self.looks: set[str] = set()
        # The ids of other people's points. Undo and Redo leave those too, except where the step itself changed them.
        self.guests = range(0)
        # The last snapshots of the decks that were open before. Undo cannot reach them, but they may not be stored yet.
        self.closed: deque[Snapshot] = deque(maxlen=MOST_CLOSED)
        self._gesture: Hashable = None

    @property
    def scene(self) -> Scene:
        return self.present.scene

    @property
    def tables(self) -> set[Table]:
        """The large tables of all its steps."""
        return _tables_of([*self.past, self.present, *self.future])

    def record(self, scene: Scene, gesture: Hashable = None) -> None:
        """Make `scene` the present of the same entry. Successive edits of one gesture are one step of undo."""
        scene = _sharing(scene, self.scene)
        if scene == self.scene:
            return
        if gesture is None or gesture != self._gesture:
            self.enter(replace(self.present, scene=scene, edited=True, id=_new_id()), gesture)
        elif self.past and scene == self.past[-1].scene:  # back where it began
            self.present, self._gesture = self.past.pop(), None
        else:
            touched = self.present.touched | guests.changed(self.scene, scene, self.guests)
            self.present = replace(self.present, scene=scene, id=_new_id(), touched=touched)

    def enter(self, snapshot: Snapshot, gesture: Hashable = None) -> None:
        """Take one step, to a snapshot of this entry or of another."""
        scene = _sharing(snapshot.scene, self.scene)
        snapshot = replace(snapshot, scene=scene, touched=guests.changed(self.scene, scene, self.guests))
        if _deck_key(self.scene) not in (None, _deck_key(snapshot.scene)):
            self.closed.append(self.present)
        self.past.append(self.present)
        self.present, self._gesture = snapshot, gesture
        self.future.clear()
        if _undo_barrier(snapshot.scene) != _undo_barrier(self.past[-1].scene):
            self.past.clear()
        while len(self.past) > MAX_UNDO_STEPS or self._is_too_heavy():
            del self.past[0]

    def _is_too_heavy(self) -> bool:
        scenes = [old.scene for old in self.past]
        parts = {part: size for scene in scenes if scene.open_deck for part, size in scene.open_deck.bulk.items()}
        cells = {part: size for scene in scenes for part, size in _own_cells(scene.points).items()}
        tables = _tables_of(self.past) - _tables_of([self.present])
        return (
            sum(cells.values()) > MAX_UNDO_CELLS
            or sum(table.size for table in tables) > MAX_UNDO_TABLE_CELLS
            or sum(parts.values()) > MAX_UNDO_BYTES
        )

    def look(self, scene: Scene) -> None:
        """Show `scene`, which differs only in `looks`. It is the same snapshot, so nothing kept is written over."""
        self.present = replace(self.present, scene=_sharing(scene, self.scene))

    def amend(self, scene: Scene) -> None:
        """Take in what guests have done. It is no step of undo, but it is work to be kept."""
        if scene is self.scene:
            return
        snapshots = [*self.past, self.present, *self.future]
        if any(snapshot.touched for snapshot in snapshots):
            # What a guest has done to a point since is not for undo to overrule.
            theirs, now = guests.changed(self.scene, scene, self.guests), len(self.past)
            snapshots = [replace(each, touched=each.touched - theirs) if each.touched else each for each in snapshots]
            self.past[:], self.present, self.future[:] = snapshots[:now], snapshots[now], snapshots[now + 1 :]
        self.present = replace(self.present, scene=_sharing(scene, self.scene), edited=True, id=_new_id())

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def _step(self, source: list[Snapshot], destination: list[Snapshot]) -> None:
        if not source:
            return
        looks = {knob: value for knob, value in self.scene.knobs.items() if knob in self.looks}
        destination.append(self.present)
        left, self.present, self._gesture = self.present, source.pop(), None
        touched = (left if source is self.past else self.present).touched
        if guests.changed(left.scene, self.scene, self.guests) - touched:
            self.amend(guests.carried(left.scene, self.scene, self.guests, but=touched))
        with suppress(Refused):  # it has no room for more knobs
            self.look(with_knobs(self.scene, **looks))
