"""Visitors without a browser: they speak the same protocols to LinClass, or to the baseline, as its pages do."""

import asyncio
import random
import secrets
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Self

import orjson
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

Message = dict[str, Any]


class Visitor:
    """A Streamlit session. Use one in an `async with`, or `arrive` and `leave`."""

    def __init__(self, url: str, page: str = "", seed: int = 0) -> None:
        self.url = url
        self._page = page
        self._random = random.Random(seed)
        self._seat = f"{self._random.getrandbits(128):032x}"
        self._sockets: list[ClientConnection] = []

    async def arrive(self) -> Self:
        self._stream = await self.dial("_stcore/stream", subprotocols=[Subprotocol("streamlit")])
        self._elements = await self._rerun()
        return self

    async def click(self) -> int:
        """Add a point, wait for the new fit, and return how many points that had."""
        raise NotImplementedError

    async def leave(self) -> None:
        for socket in self._sockets:
            socket.transport.abort()

    async def __aenter__(self) -> Self:
        return await self.arrive()

    async def __aexit__(self, *_: object) -> None:
        await self.leave()

    async def dial(self, path: str, **options: Any) -> ClientConnection:
        socket = await connect(
            f"{self.url.replace('http', 'ws', 1)}/{path}",
            additional_headers={"Cookie": f"linclass_seat={self._seat}"},
            proxy=None,
            max_size=None,
            ping_interval=None,
            open_timeout=60,
            **options,
        )
        self._sockets.append(socket)
        return socket

    def _place(self) -> list[float]:
        return [round(self._random.uniform(-3, 3), 3) for _ in range(2)]

    async def _rerun(self, *widgets: WidgetState) -> list[Element]:
        request = BackMsg()
        request.rerun_script.page_name = self._page
        request.rerun_script.widget_states.widgets.extend(widgets)
        await self._stream.send(request.SerializeToString())
        elements = []
        while True:
            message = ForwardMsg.FromString(await self._stream.recv(decode=False))
            if message.delta.HasField("new_element"):
                elements.append(message.delta.new_element)
            if message.HasField("script_finished") and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                return elements

    def _shown(self, kind: str) -> Iterator[Any]:
        return (getattr(element, kind) for element in self._elements if element.HasField(kind))  # type: ignore[arg-type]


class BaselineVisitor(Visitor):
    async def click(self) -> int:
        x, y = self._place()
        selection = orjson.dumps({"selection": {"points": [{"x": x, "y": y}]}}).decode()
        self._elements = await self._rerun(WidgetState(id=next(self._shown("plotly_chart")).id, string_value=selection))
        return int(next(self._shown("metric")).body)


class BoardVisitor(Visitor):
    """Follows static/js/session.js: numbered edits, and one request in flight."""

    def __init__(self, url: str, page: str = "", seed: int = 0, saved: Message | None = None) -> None:
        super().__init__(url, page, seed)
        self.document: Message = {}
        self._saved = saved
        self._requests = self._edits = 0

    async def arrive(self) -> Self:
        await super().arrive()
        mounts = (orjson.loads(component.json) for component in self._shown("bidi_component"))
        mount = next(data for data in mounts if "token" in data)
        self.token, self._scene = mount["token"], mount["scene"]
        self.board = await self.dial("linclass/socket")
        await self.board.send(orjson.dumps({"token": self.token, "client": secrets.token_hex(4)}), text=True)
        await self.ask(saved={self._scene: self._saved})
        await self.until("picture", "busy")
        return self

    @property
    def points(self) -> int:
        return len(self.document["points"]["id"])

    async def ask(self, *edits: Message, **fields: Any) -> None:
        numbered = [{"number": self._edits + n, "scene": self._scene, **edit} for n, edit in enumerate(edits, 1)]
        self._edits += len(edits)
        self._requests += 1
        request = {"request": self._requests, "scene": self._scene, "edits": numbered, **fields}
        await self.board.send(orjson.dumps(request), text=True)

    async def until(self, *keys: str) -> Message:
        """Return the next answer to the latest request that has any of these keys."""
        while True:
            message = orjson.loads(await self.board.recv(decode=False))
            self.document = message.get("document", self.document)
            if "failure" in message:
                raise RuntimeError(message["failure"])
            if message["request"] == self._requests and any(key in message for key in keys):
                return message

    async def finished_picture(self) -> Message:
        while (message := await self.until("picture"))["unfinished"]:
            pass
        return message["picture"]

    async def click(self) -> int:
        await self.ask({"kind": "add", "places": [self._place()], "label": self._random.randrange(2)})
        await self.until("picture")
        return self.points

    def nudge(self) -> Message:
        """Return an edit that moves the first point somewhere new."""
        return {"kind": "move", "id": self.document["points"]["id"][0], "place": self._place()}

    async def keep_working(self, patience: float) -> None:
        """Move a point whenever the picture is finished or patience runs out, until cancelled."""
        while True:
            await self.ask(self.nudge())
            with suppress(TimeoutError):
                await asyncio.wait_for(self.finished_picture(), patience)
