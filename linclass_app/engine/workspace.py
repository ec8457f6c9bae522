"""The scenes that one or more clients edit, with their histories. It lives in memory."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakValueDictionary

from linclass_app import checks
from linclass_app.engine import keeping
from linclass_app.engine.edits import Edit, edited
from linclass_app.engine.steps import EditedSteps
from linclass_app.limits import MAX_CLIENTS, MAX_NAME_LENGTH
from linclass_app.notation import BISHOP, NOTATIONS, Notation
from linclass_app.opening import first_scenes
from linclass_app.panels.notation_control import NOTATION
from linclass_app.scene.edits import ids_of_client
from linclass_app.scene.history import History, Snapshot
from linclass_app.scene.model import Scene
from linclass_app.scene.table import Table
from linclass_app.sharing.document import read_notation
from linclass_app.stage.page import MAIN, Page, is_of_a_deck

Change = Callable[[Scene], Scene]
# How the names of a room's controls begin.
OF_A_ROOM = "room."


@dataclass(eq=False)
class Client:
    """One stage, for as long as its page is loaded. It numbers its edits from one, and its points from `ids`."""

    ids: range
    last_edit: int = 0
    # Work that takes many pictures, such as grading. It carries on after a reconnection.
    ongoing: dict[str, Any] = field(default_factory=dict)

    def is_new(self, edit: Edit) -> bool:
        """Count an edit as dealt with, and return whether it had not been already."""
        before = self.last_edit
        self.last_edit = max(before, checks.whole(edit.get("number"), "An edit's number", 1, 1e15))
        return self.last_edit > before


class Workspace:
    """Its host lets one conversation change it at a time. Anything else reads `scene`, and changes it by `post`."""

    def __init__(self, pages: Iterable[Page]) -> None:
        self._pages = {page.route: page for page in pages}
        self._owners = {page.scene: page for page in reversed(self._pages.values())}
        self._histories: dict[str, History] = {}
        self._steps = {name: EditedSteps(page.steps) for name, page in self._owners.items() if page.steps}
        self._posted: dict[str, deque[Callable[[Scene], Snapshot]]] = {}
        self._clients: dict[str, Client] = {}
        self._unreadable: set[str] = set()
        # The visitor's choice, if they have made one. Every scene but a deck's follows it.
        self.notation: Notation | None = None
        # The large tables that its clients may name, by hash, for as long as a scene holds them.
        self.tables: WeakValueDictionary[str, Table] = WeakValueDictionary()

    @property
    def pages(self) -> list[Page]:
        return list(self._pages.values())

    def page(self, route: object) -> Page:
        if not isinstance(route, str) or route not in self._pages:
            raise checks.Refused(f"There is no page called {checks.quoted(route)}.")
        return self._pages[route]

    def client(self, name: str) -> Client:
        if name not in self._clients:
            if len(self._clients) == MAX_CLIENTS:
                raise checks.Refused(f"At most {MAX_CLIENTS:,} clients can share a scene.")
            self._clients[name] = Client(ids_of_client(len(self._clients)))
        return self._clients[name]

    def scene(self, name: str = MAIN) -> Scene | None:
        """None until a client has asked for it, since its browser may have kept one."""
        return self._histories[name].scene if name in self._histories else None

    def scene_on(self, page: Page) -> Scene:
        """What the page shows, or would open on."""
        return self.scene(page.scene) or self._in_notation(page.scene, page.opening())

    def arrive(self, page: Page) -> None:
        """A visitor who has changed nothing gets the scene that this page opens on, in place of another page's."""
        history = self.history(page.scene, page)
        present = history.present
        if page.scene != MAIN or present.edited or history.past or history.future:
            return
        if any(replace(present.scene, knobs=first.knobs, notation=first.notation) == first for first in first_scenes()):
            scene = replace(page.opening(), knobs=present.scene.knobs, notation=present.scene.notation)
            if scene != present.scene:
                history.present = Snapshot(scene, present.title)

    def history(self, name: str, page: Page | None = None) -> History:
        """A new one starts with the opening scene of `page`, or else of the first page that has this scene."""
        if name not in self._histories:
            scene = (page or self._owners[name]).opening()
            steps = self._steps.get(name)
            self._histories[name] = History(steps.opened(scene) if steps else Snapshot(scene, keeping.title_of(scene)))
            self._spread_notation()
        return self._histories[name]

    def restore_notation(self, key: object) -> None:
        """Take the choice that a browser kept, unless one has been made here."""
        if self.notation is None and isinstance(key, str) and key in NOTATIONS:
            self.notation = NOTATIONS[key]
            self._spread_notation()

    def _adopt_notation(self, name: str) -> None:
        """A scene that has just been opened brings its notation. One in the default names none, and takes ours."""
        if not is_of_a_deck(name) and self._histories[name].scene.notation != BISHOP:
            self.notation = self._histories[name].scene.notation

    def _in_notation(self, name: str, scene: Scene) -> Scene:
        if self.notation is None or self.notation == scene.notation or is_of_a_deck(name):
            return scene
        return replace(scene, notation=self.notation)

    def _spread_notation(self) -> None:
        """It is no step of undo, and does not make a scene the visitor's work."""
        for name, history in self._histories.items():
            if (scene := self._in_notation(name, history.scene)) is not history.scene:
                history.look(scene)

    def restore(self, name: str, document: Any, history: Any = None) -> None:
        """Start a scene from what a browser kept, unless it has started already."""
        if name not in self._owners or name in self._histories:
            return
        page = self._owners[name]
        if page.steps:
            self._steps[name] = EditedSteps(page.steps, keeping.read_steps(page, history, self.tables))
        if document is not None:
            try:
                self._histories[name] = keeping.read_history(page, document, history, self.tables)
            except checks.Refused:
                self._unreadable.add(name)
                raise
            if self.notation is None:
                self._adopt_notation(name)
            self._spread_notation()

    def post(self, change: Change, title: str, name: str = MAIN, *, edited: bool = False) -> None:
        """Leave a change, such as opening a link, to start a new entry once the visitor's own scene is known."""
        title = title.strip()[:MAX_NAME_LENGTH]
        self._posted.setdefault(name, deque()).append(lambda scene: Snapshot(change(scene), title, edited))

    def take_posted(self, name: str) -> None:
        while self._posted.get(name):
            history = self._about_to_change(name)
            history.enter(self._posted[name].popleft()(history.scene))
            self._adopt_notation(name)
            self._spread_notation()

    def apply(self, edit: Edit, client: Client) -> str:
        """Apply a numbered edit once, however often a reconnecting client sends it. Return any news for the visitor."""
        if not client.is_new(edit):
            return ""
        page = self.page(edit.get("page"))
        if edit.get("kept") and page.scene in self._unreadable:
            return ""  # it was made on the scene that could not be opened
        history = self._about_to_change(page.scene, page)
        history.looks.update(page.look_keys)
        news = ""
        match edit.get("kind"):
            case "undo":
                history.undo()
            case "redo":
                history.redo()
            case "open":
                history.enter(keeping.read_snapshot(page, edit.get("moment"), self.tables))
                self._adopt_notation(page.scene)
            case "act" if edit.get("name") == NOTATION.key:
                self.notation = read_notation(edit.get("value"))
            case "act" if str(edit.get("name")).startswith(OF_A_ROOM):
                pass  # it was on its way when the room ended
            case "act" if edit.get("name") in page.look_keys:
                history.look(edited(history.scene, edit, page.act))
            case _:
                news = self._record(page, history, edit, client)
        self._spread_notation()
        return news

    def _about_to_change(self, name: str, page: Page | None = None) -> History:
        history = self.history(name, page)
        if name in self._steps:
            self._steps[name].note(history.present)
        return history

    def _record(self, page: Page, history: History, edit: Edit, client: Client) -> str:
        gesture = client, checks.whole(edit.get("gesture", client.last_edit), "A gesture's number", 1, 1e15)
        kind, before = edit.get("kind"), history.scene
        notes: list[str] = []
        scene = self._in_notation(page.scene, edited(before, edit, page.act, client.ids, notes))
        if kind != "act":
            page.vet(before, scene)
        scene = page.after_edit(scene)
        if page.scene in self._steps:
            self._steps[page.scene].record(history, scene, gesture)
        elif keeping.starts_an_entry(kind, before, scene):
            history.enter(Snapshot(scene, keeping.title_of(scene)), gesture)
            if keeping.replaces_own_points(edit, before):
                return keeping.POINTS_REPLACED
        else:
            history.record(scene, gesture)
        return " ".join(notes)
