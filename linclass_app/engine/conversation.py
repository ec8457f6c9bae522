"""One stage's exchange with a workspace. docs/architecture.md describes the messages.

A host calls `receive` as requests arrive, and then, whenever it is free: `apply`, `draw` and `answer`. However many
requests have come meanwhile, all their edits are made and only the last is drawn, so no queue builds up.
"""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import zip_longest
from typing import Any

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.engine import keeping
from linclass_app.engine.drawing import Drawer, Drawn
from linclass_app.engine.edits import Edit, supersedes
from linclass_app.engine.patches import difference
from linclass_app.engine.requests import Request, read_request
from linclass_app.engine.tables import TableExchange
from linclass_app.engine.workspace import Workspace
from linclass_app.limits import LARGE_SCENE_POINTS, MAX_EDITS_PER_MESSAGE
from linclass_app.notation import BISHOP
from linclass_app.panels.notation_control import NOTATION
from linclass_app.scene.model import Scene
from linclass_app.stage.allowance import Allowance, Overrun
from linclass_app.stage.blocks import Block
from linclass_app.stage.page import Page
from linclass_core.budget import should_stop

Message = dict[str, Any]
TOO_SLOW = "Not finished: that change took too long. Fewer points would finish."
NOT_MADE = "That change could not be made. Your points are as they were."

_log = logging.getLogger(__name__)


class Conversation:
    def __init__(self, workspace: Workspace, client: str) -> None:
        self._workspace = workspace
        self._arrived_at: Page | None = None
        self._client = workspace.client(client)
        self._drawer = Drawer(self._client.ongoing)
        self._tables = TableExchange(workspace.tables)
        self._waiting: deque[Request] = deque()
        self._received = self._applied = Request()
        # Each scene that the stage has touched, as it was when last described.
        self._scenes: dict[str, Scene] = {}
        self._state: Message = {"documents": {}, "histories": {}}
        # By scene, the ids of the snapshots that the stage had when it connected.
        self._offered: dict[str, set[str]] = {}
        self._sent: Message = {}
        self._remarks: Message = {}
        # For the host to set: what to call when there is news that no request has brought.
        self.on_news: Callable[[], None] = lambda: None

    @property
    def has_news(self) -> bool:
        """Whether `apply` has work: a request has come, or another client has changed a scene."""
        changed = (self._workspace.scene(name) is not scene for name, scene in list(self._scenes.items()))
        return bool(self._waiting) or any(changed)

    @property
    def is_interrupted(self) -> bool:
        """Whether a slow picture should be given up for the news."""
        return self.has_news

    @property
    def holding(self) -> bool:
        """Whether a drag is under way, during which no finished picture is wanted."""
        return self._applied.holding

    @property
    def is_large(self) -> bool:
        """Whether the fits of one of its scenes take megabytes."""
        scenes = list(self._scenes.values())
        return any(len(scene.points) > LARGE_SCENE_POINTS or scene.points.has_large_table for scene in scenes)

    def forget(self) -> None:
        """Let go of the fits that would spare the next picture some work. Safe while another thread draws."""
        self._drawer.forget()

    def receive(self, raw: Mapping[str, Any]) -> Message | None:
        """Quick, and safe while another thread applies or draws. Raises `Refused` for what no stage would send.

        It may return a message about a large table, which the host sends at once.
        """
        if "table" in raw:
            return {"table": self._tables.answer(checks.mapping(raw["table"], "A piece of a table"))}
        if self._tables.is_skipped(raw):
            return None
        request = read_request(raw, self._received)
        self._workspace.page(request.route)
        if question := self._tables.ask_for_missing(request):
            return {"table": question}
        self._received = self._tables.with_tables(request)
        self._waiting.append(self._received)
        return None

    def apply(self) -> None:
        """Make the edits of every request so far."""
        requests = [self._waiting.popleft() for _ in range(len(self._waiting))]
        self._applied = requests[-1] if requests else self._applied
        page = self._workspace.page(self._applied.route)
        for request in requests:
            self._restore(request)
        edits = [edit for request in requests for edit in request.edits]
        touched = {page.scene, *self._scenes}
        try:
            for edit, following in zip_longest(edits, edits[1:]):
                if following is None or not supersedes(following, edit):
                    with self._noticing(edit.get("number")):
                        self._make(edit)
                        touched.add(self._workspace.page(edit.get("page")).scene)
                    should_stop()
        except Overrun:
            with self._noticing():
                self._client.is_new(edits[-1])  # the rest are given up, and the stage must not wait for them
            self._remarks["notice"] = TOO_SLOW
        if page is not self._arrived_at:
            self._arrived_at = page
            self._workspace.arrive(page)
        # A full request has more edits behind it, made before whatever was posted.
        if len(self._applied.edits) < MAX_EDITS_PER_MESSAGE:
            with self._noticing():
                self._workspace.take_posted(page.scene)
        self._after_edits(page)
        self._describe(touched)
        self._drawer.expect(self._scenes[page.scene])

    def draw(self, allowance: Allowance, paused: bool = False) -> Drawn:
        """Draw the scene as `apply` left it: quickly, or in full if the visitor has paused."""
        page = self._workspace.page(self._applied.route)
        return self._drawer.draw(
            self._to_draw(page), self._scenes[page.scene], self._applied.viewing, paused, allowance
        )

    def answer(self, drawn: Drawn | None = None, busy: str | None = None) -> Message:
        """Say what has changed since the last answer. One without a picture can go ahead of a slow one."""
        message, self._remarks = {"request": self._applied.number, **self._remarks}, {}
        state = {**self._sent, **self._state}
        if busy:
            message["busy"] = busy
        if drawn and drawn.notice:
            message["notice"] = drawn.notice
        if drawn and drawn.picture is not None:
            state["picture"] = drawn.picture
            message |= {"drawn": True, "unfinished": drawn.unfinished}
        message["changes"], self._sent = difference(self._sent, state) or {}, state
        return message

    # A room's conversation extends these four.

    def _make(self, edit: Edit) -> None:
        if news := self._workspace.apply(edit, self._client):
            self._remarks["news"] = news

    def _after_edits(self, page: Page) -> None:
        """The stage's own edits have been made."""

    def _to_draw(self, page: Page) -> Page:
        return page

    def _controls(self, page: Page, scene: Scene) -> Block | None:
        return page.controls(scene) if page.controls else None

    def _restore(self, request: Request) -> None:
        self._workspace.restore_notation(request.notation)
        for name, document in request.saved.items():
            if any(page.scene == name for page in self._workspace.pages):
                self._offered[name] = keeping.ids_in(request.histories.get(name))
            try:
                self._workspace.restore(name, document, request.histories.get(name))
            except Refused as refusal:
                self._remarks["notice"] = f"The scene kept in this browser could not be opened. {refusal}"
                self._remarks.setdefault("unreadable", []).append(name)

    @contextmanager
    def _noticing(self, edit: object = None) -> Iterator[None]:
        """Tell the visitor why a change failed, and go on to the next. The `edit`'s number leads back to its field."""
        try:
            yield
        except Refused as refusal:
            reason = self._remarks["notice"] = (self._workspace.notation or BISHOP).write(str(refusal))
            if isinstance(edit, int):
                self._remarks.setdefault("refused", []).append([edit, reason])
        except Exception:
            _log.exception("An edit could not be applied")
            self._remarks["notice"] = NOT_MADE

    def _describe(self, touched: set[str]) -> None:
        documents, histories = dict(self._state["documents"]), dict(self._state["histories"])
        for name in touched:
            history = self._workspace.history(name)
            histories[name] = keeping.describe(history, histories.get(name, {}), self._offered.get(name, ()))
            if history.scene is not self._scenes.get(name):
                self._scenes[name], documents[name] = history.scene, keeping.kept_document(history.scene)
        page = self._workspace.page(self._applied.route)
        history = self._workspace.history(page.scene)
        controls = self._state.get("controls")
        with self._noticing():
            # Most edits leave them equal, and the same object needs no closer comparison.
            if (fresh := history.scene.written(self._controls(page, history.scene))) != controls:
                controls = fresh
        self._state = {
            "applied": self._client.last_edit,
            "ids": [self._client.ids[0], self._client.ids[-1]],
            "canUndo": bool(history.past),
            "canRedo": bool(history.future),
            "documents": documents,
            "histories": histories,
            "controls": controls,
            "looks": [*page.look_keys, NOTATION.key],
        }
        if self._workspace.notation:
            self._state["notation"] = self._workspace.notation.key
        if tables := [table for name in histories for table in self._workspace.history(name).tables]:
            self._state["tables"] = " ".join(self._tables.named(tables))
