"""Large tables, and a stage's side of their exchange, as static/js/connection/table_carrier.js has it."""

from base64 import b64decode, b64encode
from collections.abc import Iterator

import numpy as np

from linclass_app.engine.tables import PIECE_BYTES
from linclass_app.engine.workspace import Workspace
from linclass_app.scene.model import Scene
from tests.support.stage_client import DirectClient, Message
from tests.support.wide import table


def large_scene(rows: int = 600, columns: int = 40, seed: int = 0, key: str = "logistic") -> Scene:
    """Two overlapping classes."""
    labels = np.arange(rows) % 2
    return table(np.random.RandomState(seed).standard_normal((rows, columns)) + 0.1 * labels[:, None], labels, key)


def pieces(data: bytes) -> Iterator[Message]:
    for start in range(0, len(data), PIECE_BYTES):
        part = b64encode(data[start : start + PIECE_BYTES]).decode()
        yield {"table": {"size": len(data), "start": start, "data": part}}


class TableClient(DirectClient):
    """`stored` is the browser's storage of tables, by hash."""

    def __init__(self, workspace: Workspace, stored: dict[str, bytes] | None = None) -> None:
        super().__init__(workspace)
        self.stored = {} if stored is None else stored
        self.asked_for: list[str] = []

    def ask(self, *edits: Message, **fields: object) -> Message:
        request = self.request(*edits, **fields)
        if reply := self.conversation.receive(request):
            self.asked_for += reply["table"]["missing"]
            for name in reply["table"]["missing"]:
                for piece in pieces(self.stored.get(name, b"")):
                    self.conversation.receive(piece)
            self.conversation.receive(request)
        answer = self.answer()
        for name in self.state.get("tables", "").split():
            self.stored[name] = self.stored.get(name) or self._fetch(name)
        return answer

    def _fetch(self, name: str) -> bytes:
        data = b""
        while True:
            reply = self.conversation.receive({"table": {"hash": name, "start": len(data)}})
            assert reply
            data += b64decode(reply["table"]["data"])
            if len(data) == reply["table"]["size"]:
                return data
