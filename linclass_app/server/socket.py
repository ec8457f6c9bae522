"""The board's own WebSocket: edits come in, pictures go out, and Streamlit reruns nothing.

The board keeps one request in flight. Each is answered with a quick picture; when the visitor pauses, a finished one
follows if the page has more to show (curves, cross-validation). docs/architecture.md describes the messages.
"""

import asyncio
import logging
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

from linclass_app import checks
from linclass_app.limits import MAX_EDITS_PER_MESSAGE, MAX_MESSAGE_BYTES
from linclass_app.scene.document import to_document
from linclass_app.scene.model import Box, Scene
from linclass_app.server import messages
from linclass_app.server.turns import Cancelled, Job
from linclass_app.server.workspace import OPENINGS, View, Workspace
from linclass_app.stage.blocks import Block
from linclass_app.stage.shot import Memory, Shot, Viewing

UNKNOWN_WORKSPACE = 4404
BAD_MESSAGE = 4400
GREETING_SECONDS = 10.0
PAUSE_SECONDS = 0.12
PROGRESS_SECONDS = 0.25
MOST_HANDICAP_SECONDS = 0.05
FAILURE = "Something went wrong while drawing this. Your points are safe; undo, or choose other settings."

_log = logging.getLogger(__name__)
# Threads start on demand and take turns (see turns.py), so the number only has to exceed the visitors waiting.
_workers = ThreadPoolExecutor(max_workers=1024, thread_name_prefix="picture")


async def board_socket(socket: WebSocket) -> None:
    # The token reaches a page only through its Streamlit session, which has checked the origin. No cookie counts here.
    await socket.accept()
    try:
        greeting = await asyncio.wait_for(_receive(socket), GREETING_SECONDS)
        workspace = Workspace.find(greeting.get("token"))
        if workspace is None:
            await socket.close(UNKNOWN_WORKSPACE)
            return
        workspace.greet(checks.name(greeting.get("client"), "The client's name"))
        await Connection(socket, workspace).serve()
    except (checks.Refused, TimeoutError) as error:
        await socket.close(BAD_MESSAGE, str(error).encode()[:120].decode(errors="ignore"))
    except WebSocketDisconnect:
        pass


async def _receive(socket: WebSocket) -> Mapping[str, Any]:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text = message.get("text") or ""
    if len(text) > MAX_MESSAGE_BYTES:
        raise checks.Refused("The message is too large.")
    try:
        return checks.mapping(orjson.loads(text), "A message")
    except orjson.JSONDecodeError:
        raise checks.Refused("The message is not JSON.") from None


class Connection:
    def __init__(self, socket: WebSocket, workspace: Workspace) -> None:
        self._socket = socket
        self._workspace = workspace
        self._memory = Memory()
        self._job = Job()
        self._sent: tuple[str, Scene] | None = None
        self._at_rest_on: tuple[int, Mapping[str, Box]] | None = None
        self._last_picture_seconds = 0.0
        self._notices: list[str] = []
        self._unreadable: list[str] = []

    async def serve(self) -> None:
        incoming = asyncio.ensure_future(_receive(self._socket))
        try:
            while True:
                request = await incoming
                incoming = asyncio.ensure_future(_receive(self._socket))
                await self._answer(request, incoming)
        finally:
            self._job.cancelled = True
            if not incoming.cancel():
                incoming.exception()

    async def _answer(self, request: Mapping[str, Any], incoming: asyncio.Future[Any]) -> None:
        name = checks.name(request.get("scene"), "The scene's name")
        viewing = messages.viewing(request)
        echo = {"request": checks.whole(request.get("request"), "The request's number", 0, 1e15)}
        await self._in_turn(partial(self._apply, request))
        state = {**echo, **self._state(name)}
        scene, view = self._sent[1] if self._sent else None, self._workspace.views.get(name)
        if scene is None or view is None:
            await self._send(state)
            return
        # Hovering changes nothing, so it must not swap a finished picture for a quick one.
        at_rest = self._at_rest_on == (id(scene), viewing.windows)
        self._at_rest_on = self._at_rest_on if at_rest else None
        unfinished = await self._deliver(view, scene, viewing, at_rest, state, incoming)
        if unfinished and not request.get("holding"):
            await asyncio.wait([incoming], timeout=PAUSE_SECONDS)
            if not incoming.done():
                self._at_rest_on = id(scene), viewing.windows
                await self._deliver(view, scene, viewing, True, echo, incoming)

    async def _deliver(
        self, view: View, scene: Scene, viewing: Viewing, at_rest: bool, head: Block, incoming: asyncio.Future[Any]
    ) -> bool:
        """Send `head` with a picture, and return whether a pause would allow a fuller one.

        If the picture is slow, `head` goes ahead with a word on progress, which frees the board to interrupt it.
        """

        def draw() -> Block:
            shot = Shot(scene, viewing, self._memory, self._job, at_rest)
            try:
                return {"picture": view.draw(shot), "unfinished": shot.unfinished}
            except Exception:
                _log.exception("A picture could not be drawn")
                return {"failure": FAILURE}

        drawing = self._in_turn(draw)
        while True:
            await asyncio.wait([drawing, incoming], timeout=PROGRESS_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            self._last_picture_seconds = self._job.spent
            if drawing.done():
                result = drawing.result() or {}
                await self._send({**head, **result})
                return bool(result.get("unfinished"))
            await self._send({**head, "busy": None if incoming.done() else self._job.progress})
            head = {"request": head["request"]}
            if incoming.done():
                self._job.cancelled = True
                await drawing
                return False

    def _in_turn(self, work: Callable[[], Block | None]) -> asyncio.Future[Block | None]:
        # A visitor whose last picture was slow queues behind those whose pictures are quick.
        job = self._job = Job(handicap=min(self._last_picture_seconds, MOST_HANDICAP_SECONDS))

        def run() -> Block | None:
            try:
                with job.running():
                    return work()
            except Cancelled:
                return None

        return asyncio.get_running_loop().run_in_executor(_workers, run)

    def _apply(self, request: Mapping[str, Any]) -> None:
        for name, document in list(checks.mapping(request.get("saved", {}), "The saved scenes").items()):
            try:
                if name in OPENINGS:
                    self._workspace.restore(name, document)
            except checks.Refused as refusal:
                self._notices.append(f"The scene kept in this browser could not be opened. {refusal}")
                self._unreadable.append(name)
        for edit in checks.sequence(request.get("edits", []), "The edits", 0, MAX_EDITS_PER_MESSAGE):
            self._job.checkpoint()
            try:
                self._workspace.apply(checks.mapping(edit, "An edit"))
            except checks.Refused as refusal:
                self._notices.append(str(refusal))
            except Exception:
                _log.exception("An edit could not be applied")
                self._notices.append("That change could not be made. Your points are as they were.")

    def _state(self, name: str) -> Block:
        """Describe the scene, leaving out the points when the board already has them."""
        with self._workspace.lock:
            history = self._workspace.history(name)
            state: Block = {
                "scene": name,
                "applied": self._workspace.last_edit,
                "canUndo": bool(history.past),
                "canRedo": bool(history.future),
                "controlsEpoch": self._workspace.controls_epoch,
                "notice": self._notices[-1] if self._notices else None,
                "unreadable": self._unreadable,
            }
            scene = history.scene
        self._notices, self._unreadable = [], []
        if self._sent is None or self._sent[0] != name or self._sent[1] is not scene:
            state["document"] = to_document(scene)
        self._sent = name, scene
        return state

    async def _send(self, message: Block) -> None:
        text = orjson.dumps(message, default=_as_list, option=orjson.OPT_SERIALIZE_NUMPY).decode()
        try:
            await self._socket.send_text(text)
        except RuntimeError:
            raise WebSocketDisconnect from None


def _as_list(value: Any) -> Any:
    """Serve the arrays that orjson does not take directly, such as columns of a matrix."""
    return value.tolist()
