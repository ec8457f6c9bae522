"""A teacher and students without browsers. They speak the same protocols to a room as its pages do."""

import asyncio
import secrets
import urllib.request
from collections.abc import Sequence
from typing import Any, Self

import orjson
from websockets.asyncio.client import connect

from benchmarks.visitors import BoardVisitor
from tests.support.stage_client import Message, patched

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def new_room(url: str) -> Message:
    """A key and its code."""
    with _direct.open(urllib.request.Request(f"{url}/linclass/room", method="POST")) as response:
        return orjson.loads(response.read())


class Teacher(BoardVisitor):
    def __init__(self, url: str, seed: int = 0, page: str = "room", saved: Message | None = None) -> None:
        super().__init__(url, page, seed, saved)

    async def open_room(self, claim: Message | None = None, kept: Message | None = None) -> Self:
        """As the page does, it hangs up and calls again with the room's key."""
        self.claim = claim or await asyncio.to_thread(new_room, self.url)
        await self.board.close()
        self.board, self.stage.state = await self.dial("linclass/socket"), {}
        room = {**self.claim, "joinAddress": f"{self.url}/join"}
        for message in {"token": self.token, "client": self.client, "room": room}, {"kept": kept}:
            await self.board.send(orjson.dumps(message), text=True)
        await self.board.recv()  # the replica's name
        await self.command("begin")
        return self

    async def command(self, name: str, value: Any = None) -> Message:
        await self.ask({"kind": "act", "name": f"room.{name}", "value": value})
        return await self.until("drawn")


class Student:
    def __init__(self, url: str, code: str, secret: str = "") -> None:
        self.secret = secret or secrets.token_hex(8)
        self.shared: Message = {}
        self.own: Message = {}
        self.edits = self.applied = self.bytes = 0
        self.refusals: list[str] = []
        self._address = f"{url.replace('http', 'ws', 1)}/linclass/room/{code}/socket"

    async def join(self, **options: Any) -> Self:
        """Return once the first picture has come."""
        self.socket = await connect(
            self._address, proxy=None, max_size=None, ping_interval=None, open_timeout=60, **options
        )
        await self.send({"token": self.secret})
        while "document" not in self.shared:
            await self.hear()
        return self

    async def send(self, message: Message) -> None:
        await self.socket.send(orjson.dumps(message), text=True)

    async def edit(self, *edits: Message) -> None:
        numbered = [
            {"number": self.edits + n, "round": self.shared["round"], **edit} for n, edit in enumerate(edits, 1)
        ]
        self.edits += len(edits)
        await self.send({"edits": numbered})

    async def hear(self, *, decodes: bool = True) -> Message:
        """Without `decodes` it reads and confirms its pictures, but does not spend time on patching them."""
        while isinstance(message := orjson.loads(text := await self.socket.recv(decode=False)), dict):
            await self.socket.send(text, text=True)
        news, changes = message
        self.bytes += len(text)
        self.applied = news.get("applied", self.applied)
        self.refusals += [reason for _, reason in news.get("refused", ())]
        self.own = patched(self.own, news.get("own", {}))
        self.shared = patched(self.shared, changes) if decodes else self.shared
        return news

    async def does(self, *edits: Message) -> Sequence[str]:
        """Wait until the edits have been dealt with, and return the reasons for any that were refused."""
        before = len(self.refusals)
        await self.edit(*edits)
        while self.applied < self.edits:
            await self.hear()
        return self.refusals[before:]

    def leave(self) -> None:
        self.socket.transport.abort()
