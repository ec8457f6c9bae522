"""A visitor without a browser who uses the dialogs."""

import time
from typing import Any

import orjson

from benchmarks.visitors import BoardVisitor
from tests.support.dialog_client import DialogClient, Message
from tests.support.pictures import blocks_of


class DialogVisitor(BoardVisitor):
    """Each method returns the seconds from the visitor's act until the dialog was complete."""

    async def share(self) -> float:
        started = time.perf_counter()
        blocks = await self._use(DialogClient("share", site=f"{self.url}/"))
        seconds = time.perf_counter() - started
        assert any(saver["name"] == "Script" for saver in blocks_of(blocks, "saver"))
        await self._call({"isClosed": True})
        return seconds

    async def upload(self, data: bytes) -> float:
        """The dialog is left open."""
        dialog = DialogClient("upload")
        await self._call({"isClosed": True})
        await self._use(dialog)
        started = time.perf_counter()
        blocks = await self._use(dialog, "table", dialog.file(data))
        assert not next(each for each in blocks_of(blocks, "button") if each["label"] == "Use these points")["disabled"]
        return time.perf_counter() - started

    async def _use(self, dialog: DialogClient, control: str = "", value: Any = None) -> Message | None:
        while "missing" in (reply := await self._call(dialog.call(control, value))):
            for piece in dialog.pieces(reply["missing"]):
                await self._call(piece)
        return dialog.take(reply)

    async def _call(self, call: Message) -> Message:
        await self.board.send(orjson.dumps({"dialog": call}), text=True)
        while True:
            message = orjson.loads(text := await self.board.recv(decode=False))
            if "confirm" in message:
                await self.board.send(text, text=True)
            elif "dialog" not in message:
                self.stage.take(message)
            elif "busy" not in message["dialog"]:
                return message["dialog"]
