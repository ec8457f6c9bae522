"""A first load as Chromium makes it, and a visitor without a browser who repeats it."""

import asyncio
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Request, WebSocket

from benchmarks.visitors import BoardVisitor
from tests.support.board import Board
from tests.support.stage_client import Message

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]
CONNECTIONS = 6
QUIET_MS = 1000


@dataclass
class Recording:
    """The path and the Accept header of each file, and the stage's requests for pictures."""

    files: list[tuple[str, str]] = field(default_factory=list)
    requests: list[Message] = field(default_factory=list)


def record(browser: Browser, url: str) -> Recording:
    recording, fetched = Recording(), list[Request]()

    def note_request(text: str | bytes) -> None:
        if "request" in (message := json.loads(text)):
            recording.requests.append({name: message[name] for name in message.keys() - {"request", "edits", "page"}})

    def listen(socket: WebSocket) -> None:
        if socket.url.endswith("linclass/socket"):
            socket.on("framesent", note_request)

    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        page.on("requestfinished", lambda request: fetched.append(request))
        page.on("websocket", listen)
        page.goto(url)
        Board(page).wait().scene()
        page.wait_for_timeout(QUIET_MS)
        for request in fetched:
            if request.url.startswith("http"):
                path = request.url.partition(urlsplit(url).netloc)[2]
                recording.files.append((path, request.header_value("accept") or "*/*"))
    return recording


class VisitorOfAnyRelease(BoardVisitor):
    """It reads only its first answer, which is whole. The form of later patches differs between releases."""

    def take(self, answer: Message) -> None:
        if not self.stage.state:
            super().take(answer)


class Newcomer(VisitorOfAnyRelease):
    """It has an empty cache, and leaves its connections open as a browser does."""

    def __init__(self, url: str, recording: Recording, seed: int) -> None:
        super().__init__(url, seed=seed)
        self._recording = recording
        self._host = urlsplit(url)
        self._writers: list[asyncio.StreamWriter] = []

    async def load(self) -> None:
        page, *files = self._recording.files
        first = await self._connect()
        await self._get(first, *page)
        waiting = iter(files)
        await asyncio.gather(self._fetch(waiting, first), *(self._fetch(waiting) for _ in range(CONNECTIONS - 1)))
        await self.arrive()

    async def first_picture(self) -> None:
        for request in self._recording.requests:
            await self.ask(**request)
        await self.finished_picture()

    async def leave(self) -> None:
        await super().leave()
        for writer in self._writers:
            writer.transport.abort()

    async def _connect(self) -> Connection:
        reader, writer = await asyncio.open_connection(self._host.hostname, self._host.port)
        self._writers.append(writer)
        return reader, writer

    async def _fetch(self, files: Iterator[tuple[str, str]], kept: Connection | None = None) -> None:
        """A browser tries again if the server has closed a connection that was kept, but not if a new one fails."""
        for file in files:
            if kept:
                try:
                    await self._get(kept, *file)
                    continue
                except (ConnectionError, asyncio.IncompleteReadError):
                    kept[1].transport.abort()
            kept = await self._connect()
            await self._get(kept, *file)

    async def _get(self, connection: Connection, path: str, accept: str) -> None:
        reader, writer = connection
        request = f"GET {path} HTTP/1.1\r\nHost: {self._host.netloc}\r\nAccept: {accept}\r\nAccept-Encoding: gzip\r\n"
        writer.write(f"{request}Cookie: linclass_seat={self._replica_cookie}\r\n\r\n".encode())
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().lower().splitlines()
        if status.split()[1] != "200":
            raise RuntimeError(f"{path}: {status}")
        headers = dict(line.split(": ", 1) for line in lines if line)
        if "content-length" in headers:
            await reader.readexactly(int(headers["content-length"]))
            return
        while size := int(await reader.readuntil(b"\r\n"), 16):
            await reader.readexactly(size + 2)
        await reader.readexactly(2)
