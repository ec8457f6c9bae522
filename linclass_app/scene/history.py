"""Undo and redo."""

from linclass_app.limits import MAX_UNDO_POINTS, MAX_UNDO_STEPS
from linclass_app.scene.model import Scene


class History:
    """The present scene, with a bounded number of scenes before and after it."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.past: list[Scene] = []
        self.future: list[Scene] = []
        self._gesture: int | None = None
        self.restored = False
        # Whether the scene that the browser kept lies in the past, beneath a link's.
        self.covers_saved = False

    def record(self, scene: Scene, gesture: int | None = None) -> None:
        """Make `scene` the present. Successive edits of one gesture are one step of undo."""
        if scene == self.scene:
            return
        if gesture is None or gesture != self._gesture:
            self.past.append(self.scene)
        self.scene, self._gesture = scene, gesture
        self.future.clear()
        while len(self.past) > MAX_UNDO_STEPS or sum(len(old.points) for old in self.past) > MAX_UNDO_POINTS:
            del self.past[0]

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def _step(self, source: list[Scene], destination: list[Scene]) -> None:
        if source:
            destination.append(self.scene)
            self.scene, self._gesture = source.pop(), None

    def restore(self, saved: Scene | None) -> None:
        """Start from what the browser kept, the first time it says. A link opened since then stays on top."""
        if saved is not None and not self.restored:
            if self.past:
                self.past[0], self.covers_saved = saved, True
            else:
                self.scene = saved
        self.restored = True

    def open(self, scene: Scene) -> None:
        """Show a scene from a link or a lesson, even if it equals the default and a saved one is yet to arrive."""
        self.record(scene)
        if not self.past and not self.restored:
            self.past.append(scene)
