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

from linclass_app.engine.drawing import FAILURE
from tests.support.stage_client import Message, StageClient


class Visitor:
    """A Streamlit session. Use one in an `async with`, or `arrive` and `leave`."""

    def __init__(self, url: str, page: str = "", seed: int = 0) -> None:
        self.url = url
        self._page = page
        self._random = random.Random(seed)
        self._replica_cookie = f"{self._random.getrandbits(128):032x}"
        self._cookies: list[str] = []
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
            additional_headers={"Cookie": "; ".join([f"linclass_seat={self._replica_cookie}", *self._cookies])},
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
    """A stage, with its socket."""

    def __init__(self, url: str, page: str = "", seed: int = 0, saved: Message | None = None) -> None:
        super().__init__(url, page, seed)
        self._saved = saved
        self.client = secrets.token_hex(4)

    async def arrive(self) -> Self:
        await super().arrive()
        mounts = (orjson.loads(component.json) for component in self._shown("bidi_component"))
        mount = next(data for data in mounts if "token" in data)
        self.token, self.stage = mount["token"], StageClient(mount["page"], mount["scene"])
        self.board = await self.dial("linclass/socket")
        await self.board.send(orjson.dumps({"token": self.token, "client": self.client}), text=True)
        await self.first_picture()
        return self

    async def first_picture(self) -> None:
        await self.ask(saved={self.stage.scene: self._saved})
        await self.until("drawn", "busy")

    @property
    def document(self) -> Message:
        return self.stage.document

    @property
    def points(self) -> int:
        return len(self.document["points"]["id"])

    async def ask(self, *edits: Message, **fields: Any) -> None:
        await self.board.send(orjson.dumps(self.stage.request(*edits, **fields)), text=True)

    async def answer(self) -> Message:
        while "confirm" in (message := orjson.loads(text := await self.board.recv(decode=False))):
            await self.board.send(text, text=True)
        self.take(message)
        if message.get("notice") == FAILURE:
            raise RuntimeError(FAILURE)
        return message

    def take(self, answer: Message) -> None:
        self.stage.take(answer)

    async def until(self, *keys: str) -> Message:
        """Return the next answer to the latest request that has any of these keys."""
        while True:
            message = await self.answer()
            if message["request"] == self.stage.requests and any(key in message for key in keys):
                return message

    async def finished_picture(self) -> Message:
        while (await self.until("drawn"))["unfinished"]:
            pass
        return self.stage.state["picture"]

    async def click(self) -> int:
        await self.ask({"kind": "add", "places": [self._place()], "label": self._random.randrange(2)})
        await self.until("drawn")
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
