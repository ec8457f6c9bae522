"""The addresses under linclass/room, and the teacher's way in through the board's socket."""

import asyncio
import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.websockets import WebSocket, WebSocketDisconnect

from linclass_app import checks, limits
from linclass_app.checks import Refused
from linclass_app.course.decks.desk import is_of_decks
from linclass_app.course.decks.studio import SCENE
from linclass_app.engine.workspace import Workspace
from linclass_app.hosts.server import tickets
from linclass_app.hosts.server.connection import Connection
from linclass_app.hosts.server.rooms import codes, register
from linclass_app.hosts.server.rooms.guards import Bucket
from linclass_app.hosts.server.rooms.live import Dismissed, LiveRoom, Phone
from linclass_app.hosts.server.tickets import Ticket
from linclass_app.hosts.server.wire import Wire, hang_up
from linclass_app.room.hosting import Hosting
from linclass_app.room.phones import copy_of
from linclass_app.room.state import FOLLOW

REFUSED, NO_SUCH_ROOM = 4403, 4410
MAX_STUDENT_MESSAGE_BYTES = 20_000
# Edits, and confirmations of pictures. No phone sends a tenth of this.
MAX_STUDENT_MESSAGES_A_SECOND = 200
# Tells a teacher's page whether phones still reach the process that it is on.
REPLICA = secrets.token_hex(4)


class Unopened(Exception):
    """Why a teacher's room was not opened."""


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


async def new_room(request: Request) -> Response:
    """Give out a key and its code. The room opens once the board's socket shows that key."""
    key, address = codes.new_key(request.headers.get("x-linclass-seat", "")), address_of(request)
    try:
        register.check_space(address)
        return JSONResponse({"key": key, "code": await register.code_of(key, address)})
    except Refused as refusal:
        return JSONResponse({"refusal": str(refusal)}, 429)


async def replica(request: Request) -> Response:
    """Name the process that a code leads to. A POST also seats this browser there."""
    response, code = JSONResponse(REPLICA, headers={"Cache-Control": "no-store"}), request.path_params["code"]
    if request.method == "POST" and codes.CODE.fullmatch(code):
        response.set_cookie("linclass_seat", code[:2] + secrets.token_hex(15), httponly=True)
    return response


async def teach(wire: Wire, ticket: Ticket, client: str, claim: Mapping[str, Any], address: str) -> None:
    """Serve a stage whose greeting claims a room. What its browser kept of the room comes next."""
    kept = (await wire.greeting(limits.MAX_MESSAGE_BYTES)).get("kept")
    try:
        join_address = checks.words(claim.get("joinAddress"), "The address", 300)
        if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:.]+\])(:\d+)?/\S*", join_address, re.ASCII):
            raise Refused("The address at which students join is no web address.")
        live = await register.opened(claim.get("code"), claim.get("key"), kept, address)
    except Refused as refusal:
        raise Unopened(str(refusal)) from None
    teacher = Hosting(ticket.workspace, client, live.room, join_address, live.publish)
    live.taught_by(teacher)
    try:
        await wire.send({"replica": REPLICA})
        await Connection(wire, teacher).serve(ticket)
    finally:
        if live.teacher is teacher:
            live.taught_by(None)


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
        if message and "copy" in message:
            phone.remarks["copy"] = _copy(live, phone, is_new=message["copy"] is True)
        elif message:
            live.take(phone, message.get("edits"))
        if phone.was_skipped or phone.remarks:
            live.nudge()
    raise Dismissed("This phone sent far too many messages. Reload to come back.")


def _copy(live: LiveRoom, phone: Phone, is_new: bool) -> Mapping[str, Any]:
    """A workspace of the student's own, which their page fills. One that `is_new` is of what the projector shows."""
    teacher, room, member = live.teacher, live.room, phone.member
    if teacher is None or room.shown is None or (is_new and room.mode != FOLLOW):
        return {"refusal": "There is nothing to try just now."}
    if member not in live.copies and tickets.count() >= limits.MAX_SESSIONS:
        return {"refusal": "The server has no room for more copies."}
    pages = teacher.workspace.pages
    live.copies[member] = ticket = live.copies.get(member) or Ticket(Workspace(pages))
    if not is_new:
        return {"token": ticket.token}
    ticket.workspace = Workspace(pages)
    page = next(each for each in pages if each.scene == SCENE) if is_of_decks(teacher.page) else teacher.page
    return {"token": ticket.token, "page": page.route, "scene": page.scene, "document": copy_of(room.shown[1])}
