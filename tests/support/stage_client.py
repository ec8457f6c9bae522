"""A stage's side of the conversation with an engine, as static/js/connection/session.js keeps it."""

import json
from typing import Any

from linclass_app.engine.conversation import Conversation
from linclass_app.engine.workspace import Workspace
from linclass_app.hosts.server.wire import encode
from linclass_app.stage.allowance import Allowance

Message = dict[str, Any]


def patched(old: Any, patch: Any) -> Any:
    if isinstance(patch, list) and len(patch) == 1:
        return patch[0]
    if isinstance(patch, list):
        rows, values, length = patch
        items = old[:length] + [None] * (length - len(old))
        for row, value in zip(rows, values, strict=True):
            items[row] = value
        return items
    if isinstance(old, dict):
        return {
            **{key: part for key, part in old.items() if key not in patch},
            **{key: patched(old.get(key), part) for key, part in patch.items() if part != []},
        }
    items = list(old)
    for index, part in patch.items():
        items[int(index)] = patched(old[int(index)], part)
    return items


class StageClient:
    """Numbers requests and edits, and puts the answers' changes together."""

    def __init__(self, page: str = "", scene: str = "main") -> None:
        self.page, self.scene = page, scene
        self.state: Message = {}
        self.requests = self.edits = 0

    @property
    def document(self) -> Message:
        return self.state["documents"][self.scene]

    def request(self, *edits: Message, **fields: Any) -> Message:
        numbered = [{"number": self.edits + n, "page": self.page, **edit} for n, edit in enumerate(edits, 1)]
        self.edits += len(edits)
        self.requests += 1
        return {"request": self.requests, "page": self.page, "edits": numbered, **fields}

    def take(self, answer: Message) -> None:
        self.state = patched(self.state, answer["changes"])


class DirectClient(StageClient):
    """The least that a host can be: it calls the engine at once, with no limits."""

    def __init__(self, workspace: Workspace, name: str = "client", page: str = "") -> None:
        super().__init__(page, workspace.page(page).scene)
        self.conversation = Conversation(workspace, name)

    def ask(self, *edits: Message, **fields: Any) -> Message:
        self.conversation.receive(self.request(*edits, **fields))
        return self.answer()

    def act(self, name: str, value: Any = None) -> Message:
        return self.ask({"kind": "act", "name": name, "value": value})

    def answer(self) -> Message:
        self.conversation.apply()
        drawn = self.conversation.draw(Allowance(), paused=not self.conversation.holding)
        answer = json.loads(encode(self.conversation.answer(drawn)))
        self.take(answer)
        return answer
