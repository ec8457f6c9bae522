"""A phone's socket: being let in, sending edits, and asking for a copy."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from linclass_app import checks, limits
from linclass_app.checks import Refused
from linclass_app.course.decks.reader import SCENE
from linclass_app.engine.workspace import Workspace
from linclass_app.hosts.server import tickets
from linclass_app.hosts.server.rooms import register
from linclass_app.hosts.server.rooms.guards import Bucket, address_of
from linclass_app.hosts.server.rooms.live import HAS_ENDED, Dismissed, LiveRoom, Phone, Reopened
from linclass_app.hosts.server.tickets import Ticket
from linclass_app.hosts.server.wire import Wire, encode, hang_up
from linclass_app.room.phones import copy_of
from linclass_app.room.state import DoorLocked, Member, door_number
from linclass_app.stage.page import MAIN

REFUSED, NO_SUCH_ROOM = 4403, 4410
MAX_STUDENT_MESSAGE_BYTES = 8_000
# Edits, and confirmations of pictures. No phone sends a tenth of this.
MAX_STUDENT_MESSAGES_A_SECOND = 200
TOO_MANY_MESSAGES = "This phone sent far too many messages. Reload to come back."
DOOR_CHECK_SECONDS = 0.5


async def phone_socket(socket: WebSocket) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            await _attend(Wire(socket), socket.path_params["code"][:20], address_of(socket))
        except (register.NoSuchRoom, Reopened) as reason:
            await hang_up(socket, NO_SUCH_ROOM, str(reason))
        except (Refused, Dismissed) as reason:
            await hang_up(socket, REFUSED, str(reason))


async def _attend(wire: Wire, code: str, address: str) -> None:
    greeting = await wire.greeting()
    secret = checks.name(greeting.get("token"), "The token")
    live = register.entered(code, secret, address)
    phone = live.enter(wire, await _admitted(live, wire, secret))
    tasks = [asyncio.create_task(work) for work in (_listen(live, phone), phone.send_all())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        # Asking for each outcome leaves none unheard.
        raise [error for task in done if (error := task.exception())].pop()
    finally:
        live.leave(phone)
        for task in tasks:
            task.cancel()


async def _admitted(live: LiveRoom, wire: Wire, secret: str) -> Member:
    """A newcomer at a locked door waits there until the teacher lets them in."""
    try:
        return live.room.admit(secret)
    except DoorLocked as reason:
        await wire.send_encoded(encode([{"door": str(reason)}, {}]))
    messages = Bucket(MAX_STUDENT_MESSAGES_A_SECOND)
    with live.at_the_door(door_number(secret)):
        while messages.allows():
            with suppress(TimeoutError):
                await asyncio.wait_for(wire.receive(MAX_STUDENT_MESSAGE_BYTES), DOOR_CHECK_SECONDS)
            if live.is_closed:
                raise Dismissed(HAS_ENDED)
            with suppress(DoorLocked):
                return live.room.admit(secret)
    raise Dismissed(TOO_MANY_MESSAGES)


async def _listen(live: LiveRoom, phone: Phone) -> None:
    messages = Bucket(MAX_STUDENT_MESSAGES_A_SECOND)
    while messages.allows():
        message, _ = await phone.wire.receive(MAX_STUDENT_MESSAGE_BYTES)
        if message and message.get("copy") == "drop":
            live.copies.pop(phone.member, None)
        elif message and "copy" in message:
            phone.remarks["copy"] = _copy(live, phone, is_new=message["copy"] == "new")
        elif message and "table" in message:
            live.ask_for_piece(phone, checks.mapping(message["table"], "A piece of a table"))
        elif message:
            live.take(phone, message.get("edits"))
        if phone.was_skipped or phone.remarks:
            live.nudge()
    raise Dismissed(TOO_MANY_MESSAGES)


def _copy(live: LiveRoom, phone: Phone, is_new: bool) -> Mapping[str, Any]:
    """A workspace of the student's own, which their page fills. One that `is_new` is of what the projector shows."""
    teacher, original, member = live.teacher, live.original, phone.member
    if teacher is None or (is_new and original is None):
        return {"refusal": "There is nothing to try just now."}
    if member not in live.copies and tickets.count() >= limits.MAX_SESSIONS - limits.SESSIONS_KEPT_FROM_COPIES:
        return {"refusal": "The server has no room for more copies."}
    pages = teacher.workspace.pages
    live.copies[member] = ticket = live.copies.get(member) or Ticket(Workspace(pages))
    if original is None or not is_new:
        return {"token": ticket.token}
    ticket.workspace = Workspace(pages)
    page, scene = original
    if table := scene.points.table:
        ticket.workspace.tables[table.digest] = table
    document = copy_of(page, scene)
    if page.scene != MAIN:
        page = next(each for each in pages if each.scene == SCENE)
    return {"token": ticket.token, "page": page.route, "scene": page.scene, "document": document}
