"""The browser's side of a dialog, as static/js/dialogs keeps it."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterator
from typing import Any

from linclass_app.dialogs.base import Host
from linclass_app.dialogs.calls import Dialogs
from linclass_app.engine.workspace import Workspace
from linclass_app.hosts.server.wire import encode
from linclass_app.scene.model import Scene
from pages import playground

Message = dict[str, Any]
PIECE_BYTES = 750_000


class DialogClient:
    """Holds a dialog's choices and files, and writes its calls."""

    def __init__(self, name: str, page: str = "", **about: Any) -> None:
        self.about = {"name": name, "page": page, **about}
        self.chosen: Message = {}
        self._files: dict[str, bytes] = {}

    def file(self, data: bytes, name: str | None = "points.csv") -> Message:
        """What a control sends for a file, or with no name for pasted text."""
        key = f"{id(self)}-{len(self._files)}"
        self._files[key] = data
        return {"id": key, "size": len(data)} | ({"name": name} if name else {})

    def pasted(self, text: str) -> Message:
        return self.file(text.encode(), None)

    def call(self, control: str = "", value: Any = None) -> Message:
        return {**self.about, "chosen": self.chosen, "action": [control, value] if control else None}

    def pieces(self, key: str) -> Iterator[Message]:
        data = self._files[key]
        for start in range(0, len(data) or 1, PIECE_BYTES):
            part = b64encode(data[start : start + PIECE_BYTES]).decode()
            yield {"piece": {"id": key, "size": len(data), "start": start, "data": part}}

    def take(self, reply: Message) -> Message | None:
        """The blocks, or None once the dialog is done."""
        self.chosen = reply.get("chosen", self.chosen)
        return None if reply.get("isDone") else reply["blocks"]


class DirectDialog(DialogClient):
    """`answer` replies to a call at once."""

    def __init__(self, answer: Callable[[Message], Any], name: str, page: str = "", **about: Any) -> None:
        super().__init__(name, page, **about)
        self.answer = answer

    def use(self, control: str = "", value: Any = None) -> Message | None:
        while "missing" in (reply := self._ask(self.call(control, value))):
            for piece in self.pieces(reply["missing"]):
                assert self._ask(piece) == {}
        return self.take(reply)

    def _ask(self, call: Message) -> Message:
        return json.loads(encode(self.answer(json.loads(json.dumps(call)))))


def workspace_with(scene: Scene | None = None) -> Workspace:
    """The Playground's, once a stage has asked for it."""
    workspace = Workspace([playground.PAGE])
    history = workspace.history(playground.PAGE.scene)
    if scene:
        history.record(scene)
    return workspace


def answering(workspace: Workspace) -> Callable[[Message], Any]:
    dialogs = Dialogs(workspace)
    return lambda call: dialogs.answer(call, Host())
