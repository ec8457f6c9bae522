"""A lesson's edits. Each edited step is an entry of My scenes, and opens again as it was left."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from linclass_app.limits import MAX_NAME_LENGTH
from linclass_app.scene.history import History, Snapshot
from linclass_app.scene.model import Scene
from linclass_app.stage.page import PreparedSteps


class EditedSteps:
    """The last snapshot of each step of one lesson."""

    def __init__(self, steps: PreparedSteps, kept: Iterable[Snapshot] = ()) -> None:
        self._steps = steps
        self._last = {steps.number_of(snapshot.scene): snapshot for snapshot in kept}

    def note(self, present: Snapshot) -> None:
        """Call before anything that may leave the step. A link that nobody edited displaces no edits."""
        number = self._steps.number_of(present.scene)
        known = self._last.get(number)
        if present.edited or (known and known.entry == present.entry):
            self._last[number] = present

    def opened(self, prepared: Scene) -> Snapshot:
        """The step as it was left, or else as it was prepared."""
        number = self._steps.number_of(prepared)
        known = self._last.get(number)
        if known and known.edited and self._is_kept(number):
            return known
        return Snapshot(prepared, self._title(number))

    def record(self, history: History, scene: Scene, gesture: Hashable) -> None:
        """Go to the step that `scene` opens, or make it the present of this one."""
        number = self._steps.number_of(scene)
        if number != self._steps.number_of(history.scene):
            history.enter(self.opened(scene), gesture)
        elif scene != history.scene:
            history.record(scene, gesture)
            prepared = replace(self._steps.prepared(number), notation=scene.notation)
            edited = self._is_kept(number) and scene != prepared
            history.present = replace(history.present, title=self._title(number), edited=edited)

    def _is_kept(self, number: int) -> bool:
        return number < self._steps.kept

    def _title(self, number: int) -> str:
        ending = f", step {number + 1}"
        return self._steps.name[: MAX_NAME_LENGTH - len(ending)] + ending
