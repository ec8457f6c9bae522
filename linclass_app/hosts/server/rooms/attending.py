"""A phone's socket: being let in, sending edits, and asking for a copy."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from linclass_app import checks, limits
from linclass_app.checks import Refused
from linclass_app.course.decks.desk import is_of_decks
from linclass_app.course.decks.reader import SCENE
from linclass_app.engine.workspace import Workspace
from linclass_app.hosts.server import tickets
from linclass_app.hosts.server.rooms import register
from linclass_app.hosts.server.rooms.guards import Bucket, address_of
from linclass_app.hosts.server.rooms.live import Dismissed, LiveRoom, Phone
from linclass_app.hosts.server.tickets import Ticket
from linclass_app.hosts.server.wire import Wire, hang_up
from linclass_app.room.phones import copy_of

REFUSED, NO_SUCH_ROOM = 4403, 4410
MAX_STUDENT_MESSAGE_BYTES = 8_000
# Edits, and confirmations of pictures. No phone sends a tenth of this.
MAX_STUDENT_MESSAGES_A_SECOND = 200


async def phone_socket(socket: WebSocket) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            await _attend(Wire(socket), socket.path_params["code"][:20], address_of(socket))
        except (Refused, Dismissed) as reason:
            await hang_up(socket, NO_SUCH_ROOM if isinstance(reason, register.NoSuchRoom) else REFUSED, str(reason))


async def _attend(wire: Wire, code: str, address: str) -> None:
    greeting = await wire.greeting()
    secret, visit = (checks.name(greeting.get(key), f"The {key}") for key in ("token", "client"))
    live = register.entered(code, secret, address)
    phone = live.enter(wire, live.room.admit(secret), visit)
    tasks = [asyncio.create_task(work) for work in (_listen(live, phone), phone.send_all())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        # Asking for each outcome leaves none unheard.
        raise [error for task in done if (error := task.exception())].pop()
    finally:
        live.leave(phone)
        for task in tasks:
            task.cancel()


async def _listen(live: LiveRoom, phone: Phone) -> None:
    messages = Bucket(MAX_STUDENT_MESSAGES_A_SECOND)
    while messages.allows():
        message, _ = await phone.wire.receive(MAX_STUDENT_MESSAGE_BYTES)
        if message and message.get("copy") == "drop":
            live.copies.pop(phone.member, None)
        elif message and "copy" in message:
            phone.remarks["copy"] = _copy(live, phone, is_new=message["copy"] == "new")
        elif message:
            live.take(phone, message.get("edits"))
        if phone.was_skipped or phone.remarks:
            live.nudge()
    raise Dismissed("This phone sent far too many messages. Reload to come back.")


def _copy(live: LiveRoom, phone: Phone, is_new: bool) -> Mapping[str, Any]:
    """A workspace of the student's own, which their page fills. One that `is_new` is of what the projector shows."""
    teacher, room, member = live.teacher, live.room, phone.member
    if teacher is None or room.shown is None or (is_new and not live.can_be_copied):
        return {"refusal": "There is nothing to try just now."}
    if member not in live.copies and tickets.count() >= limits.MAX_SESSIONS - limits.SESSIONS_KEPT_FROM_COPIES:
        return {"refusal": "The server has no room for more copies."}
    pages = teacher.workspace.pages
    live.copies[member] = ticket = live.copies.get(member) or Ticket(Workspace(pages))
    if not is_new:
        return {"token": ticket.token}
    ticket.workspace = Workspace(pages)
    page = next(each for each in pages if each.scene == SCENE) if is_of_decks(teacher.page) else teacher.page
    return {"token": ticket.token, "page": page.route, "scene": page.scene, "document": copy_of(room.shown[1])}
