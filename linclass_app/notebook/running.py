"""A board's engine, on a thread of its own, so that a slow model holds up neither the hand nor the notebook."""

import contextvars
import logging
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from linclass_app.engine.conversation import Conversation, Message
from linclass_app.engine.drawing import Drawn
from linclass_app.engine.workspace import Change, Workspace
from linclass_app.hosts.schedule import Schedule
from linclass_app.hosts.timing import PROGRESS_SECONDS
from linclass_app.notebook.faults import Fault, stop_if_endless
from linclass_app.scene.model import Scene
from linclass_app.stage.allowance import Allowance
from linclass_app.stage.blocks import Block
from linclass_app.stage.page import Page
from linclass_app.stage.shot import Shot
from linclass_core.budget import within

REST_SECONDS = 0.7
# A page that is reloaded never says that its views have gone.
MOST_VIEWS = 8
THREAD = "linclass-board"

_log = logging.getLogger(__name__)


def is_board_thread() -> bool:
    return threading.current_thread().name == THREAD


def _started(work: Callable[[], object]) -> threading.Thread:
    """It has the caller's context, without which ipykernel 7.0 can send nothing."""
    thread = threading.Thread(target=contextvars.copy_context().run, args=(work,), name=THREAD, daemon=True)
    thread.start()
    return thread


class _Timed(Allowance):
    time_slice = 0.1
    progress = "Working"

    def limited(self, seconds: float, progress: str) -> AbstractContextManager[None]:  # type: ignore[override]
        self.progress = progress
        return within(seconds)


class Engine:
    """Its thread runs only while there is work. It opens on the last of `scenes`; the others are steps of Undo.

    `pictured` is given the shot of each new scene, and `rested` the last of them once nothing more happens. Both are
    called on that thread. `send` is given a view's name and its answer, or None to make it ask for one.
    """

    def __init__(
        self,
        page: Page,
        scenes: Sequence[Scene],
        send: Callable[[str, Message | None], None],
        pictured: Callable[[Shot], None],
        rested: Callable[[Shot], None],
    ) -> None:
        self.page = replace(page, opening=lambda: scenes[0], draw=lambda shot: self._drawn(page, shot))
        self._workspace = Workspace([self.page])
        for scene in scenes[1:]:
            self._workspace.history(page.scene).record(scene)
        self._send, self._pictured, self._rested = send, pictured, rested
        self._views: dict[str, Conversation] = {}
        self._asking: set[str] = set()
        self._shot: Shot | None = None
        self._told: Scene | None = None
        self._news = threading.Condition()
        # Rounds of work: how many have been asked for, and how many of those are done.
        self._wanted = self._done = 0
        self._thread: threading.Thread | None = None

    @property
    def scene(self) -> Scene:
        return self._workspace.history(self.page.scene).scene

    @property
    def workspace(self) -> Workspace:
        return self._workspace

    # For any thread

    def receive(self, view: str, request: Mapping[str, Any]) -> None:
        with self._news:
            if view not in self._views:
                self._views = dict([*self._views.items(), (view, Conversation(self._workspace, view))][-MOST_VIEWS:])
            if reply := self._views[view].receive(request):
                self._send(view, reply)
                return
            self._asking.add(view)
            self.stir()

    def forget(self, view: str) -> None:
        with self._news:
            self._views = {name: each for name, each in self._views.items() if name != view}

    def post(self, change: Change) -> None:
        self._workspace.post(change, "From Python", self.page.scene, edited=True)
        self.stir()

    def stir(self) -> None:
        with self._news:
            self._wanted += 1
            self._news.notify_all()
            if self._thread is None:
                self._thread = _started(self._run)

    def catch_up(self) -> None:
        """Wait until all that has come is pictured. An observer does not, as boards may observe each other."""
        with self._news:
            wanted = self._wanted
            if not is_board_thread():
                self._news.wait_for(lambda: self._done >= wanted)

    # On its own thread

    def _run(self) -> None:
        while True:
            try:
                self._round()
            except Exception:
                _log.exception("A board could not be updated")
            with self._news:
                if self._done == self._wanted:
                    self._thread = None
                    return

    def _round(self) -> None:
        with self._news:
            wanted, views = self._wanted, self._views
            asking, self._asking = {name: views[name] for name in self._asking if name in views}, set()
        schedules = {name: Schedule(was_dragging=view.holding) for name, view in asking.items()}
        try:
            self._answer(asking, views, schedules)
        finally:
            with self._news:
                self._done = wanted
                self._news.notify_all()
        self._send_fuller_pictures(asking, schedules)
        if self._is_quiet(REST_SECONDS) and self._shot:
            shot = self._shot
            self._patiently(lambda: self._rested(shot))

    def _answer(
        self, asking: dict[str, Conversation], views: dict[str, Conversation], schedules: dict[str, Schedule]
    ) -> None:
        for view in asking.values():
            view.apply()
        if not asking:
            self._workspace.take_posted(self.page.scene)
        for name, view in asking.items():
            self._deliver(name, view, schedules[name])
        if (scene := self.scene) is not self._told:
            self._told = scene
            for name in views.keys() - asking.keys():
                self._send(name, None)
            if self._shot is None or self._shot.scene is not scene:
                self._patiently(lambda: self.page.draw(Shot(scene, allowance=_Timed(), at_rest=False)))
            if self._shot:
                self._pictured(self._shot)

    def _send_fuller_pictures(self, views: dict[str, Conversation], schedules: dict[str, Schedule]) -> None:
        """Return when no more are due, or there is newer work."""
        while True:
            delays = {name: each.delay for name, each in schedules.items() if each.delay is not None}
            if not delays or not self._is_quiet(max(delays.values())):
                return
            for name in delays:
                self._deliver(name, views[name], schedules[name])

    def _is_quiet(self, seconds: float) -> bool:
        with self._news:
            return not self._news.wait_for(lambda: self._wanted > self._done, seconds)

    def _deliver(self, name: str, view: Conversation, schedule: Schedule) -> None:
        allowance, drawn = _Timed(), list[Drawn]()
        self._patiently(
            lambda: drawn.append(view.draw(allowance, schedule.is_fuller)),
            lambda: self._send(name, view.answer(busy=allowance.progress)),
        )
        self._send(name, view.answer(drawn[0] if drawn else None))
        schedule.sent(unfinished=any(each.unfinished for each in drawn), is_dragging=view.holding)

    def _patiently(self, work: Callable[[], object], meanwhile: Callable[[], None] = lambda: None) -> None:
        """Do work that may call a student's code."""
        worker = _started(work)
        worker.join(PROGRESS_SECONDS)
        while worker.is_alive():
            meanwhile()
            stop_if_endless(worker)
            worker.join(PROGRESS_SECONDS)

    def _drawn(self, page: Page, shot: Shot) -> Block:
        """A model that fails after its fit is then shown as one that could not be fitted."""
        try:
            picture = page.draw(shot)
        except Fault as fault:
            fault.source.failure = shot.scene.points, str(fault)
            return self._drawn(page, Shot(shot.scene, shot.viewing, allowance=_Timed()))
        self._shot = shot
        return picture
