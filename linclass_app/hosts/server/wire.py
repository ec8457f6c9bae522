"""JSON messages over a WebSocket, with a bound on how many may be on their way to a slow page."""

import asyncio
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

from linclass_app import checks

# Enough for a picture a frame over a quarter of a second. Anything more would only wait in a queue.
WINDOW_MESSAGES = 16
WINDOW_BYTES = 2**16
# The page is asked to confirm this many times in a window, so that a quick one never fills it.
CONFIRMATIONS = 4
GREETING_SECONDS = 10.0
MAX_GREETING_BYTES = 1000


def encode(message: object) -> str:
    # orjson takes most arrays directly, but not the columns of a matrix.
    return orjson.dumps(message, default=lambda array: array.tolist(), option=orjson.OPT_SERIALIZE_NUMPY).decode()


async def hang_up(socket: WebSocket, code: int, reason: str) -> None:
    with suppress(RuntimeError):  # the other side closed first
        await socket.close(code, reason.encode()[:120].decode(errors="ignore"))


class Wire:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        # The sizes of the messages that the page has not confirmed, in batches. The last is still being filled.
        self._batches: deque[list[int]] = deque([[]])
        # Takes the calls of a dialog, which are no part of the conversation.
        self.on_dialog: Callable[[Wire, Mapping[str, Any]], None] | None = None

    @property
    def has_room(self) -> bool:
        return not _fills([size for batch in self._batches for size in batch], 1)

    async def greeting(self, longest: int = MAX_GREETING_BYTES) -> Mapping[str, Any]:
        """A message that must come at once, such as the first, which says who is calling."""
        try:
            message, _ = await asyncio.wait_for(self.receive(longest), GREETING_SECONDS)
        except TimeoutError:
            raise checks.Refused("No greeting came.") from None
        return message or {}

    async def receive(self, longest: int) -> tuple[Mapping[str, Any] | None, int]:
        """Return a message and its size. A confirmation gives None, as do a ping and a dialog's call."""
        event = await self._socket.receive()
        if event["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        text = event.get("text") or ""
        if len(text) > longest:
            raise checks.Refused("The message is too large.")
        try:
            message = checks.mapping(orjson.loads(text), "A message")
        except orjson.JSONDecodeError:
            raise checks.Refused("The message is not JSON.") from None
        if "ping" in message:  # a page cannot see the WebSocket's own pings
            await self._write(encode({"pong": True}))
            return None, len(text)
        if "dialog" in message and self.on_dialog:
            self.on_dialog(self, checks.mapping(message["dialog"], "A dialog's call"))
            return None, len(text)
        if "confirm" in message and len(self._batches) > 1:
            self._batches.popleft()
        return None if "confirm" in message else message, len(text)

    async def send(self, message: Mapping[str, Any]) -> None:
        await self.send_encoded(encode(message))

    async def send_encoded(self, message: str) -> None:
        texts = [message]
        self._batches[-1].append(len(texts[0]))
        if _fills(self._batches[-1], 1 / CONFIRMATIONS):
            self._batches.append([])
            texts.append(encode({"confirm": True}))
        await self._write(*texts)

    async def _write(self, *texts: str) -> None:
        try:
            for text in texts:
                await self._socket.send_text(text)
        except RuntimeError:
            raise WebSocketDisconnect from None


def _fills(sizes: list[int], share: float) -> bool:
    return len(sizes) >= share * WINDOW_MESSAGES or sum(sizes) >= share * WINDOW_BYTES
