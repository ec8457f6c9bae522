"""Getting a room's key, finding its replica, and the teacher's way in through the board's socket."""

import re
import secrets
from collections.abc import Mapping
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from linclass_app import checks, limits
from linclass_app.checks import Refused
from linclass_app.hosts.server.connection import Connection
from linclass_app.hosts.server.rooms import codes, register
from linclass_app.hosts.server.rooms.guards import address_of
from linclass_app.hosts.server.tickets import Ticket
from linclass_app.hosts.server.wire import Wire
from linclass_app.room.hosting import Hosting

NEVER, NOT_NOW = 4403, 4429
# Tells a teacher's page whether phones still reach the process that it is on.
REPLICA = secrets.token_hex(4)


class Unopened(Exception):
    """Why a teacher's room was not opened. Its `code` tells their browser whether to keep the room for later."""

    def __init__(self, refusal: Refused) -> None:
        super().__init__(str(refusal))
        self.code = NOT_NOW if isinstance(refusal, register.TryLater) else NEVER


async def new_room(request: Request) -> Response:
    """Give out a key and its code. The room opens once the board's socket shows that key."""
    key, address = codes.new_key(request.headers.get("x-linclass-seat", "")), address_of(request)
    try:
        register.check_space(address)
        return JSONResponse({"key": key, "code": await register.code_of(key, address)})
    except Refused as refusal:
        return JSONResponse({"refusal": str(refusal)}, 429)


async def replica(request: Request) -> Response:
    """Name the process that a code leads to. On a POST, deploy/nginx.conf also sets that replica's cookie."""
    return JSONResponse(REPLICA, headers={"Cache-Control": "no-store"})


async def teach(wire: Wire, ticket: Ticket, client: str, claim: Mapping[str, Any], address: str) -> None:
    """Serve a stage whose greeting claims a room. What its browser kept of the room comes next."""
    kept = (await wire.greeting(limits.MAX_KEPT_ROOM_BYTES)).get("kept")
    try:
        join_address = checks.words(claim.get("joinAddress"), "The address", 300)
        if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:.]+\])(:\d+)?/\S*", join_address, re.ASCII):
            raise Refused("The address at which students join is no web address.")
        live = await register.opened(claim.get("code"), claim.get("key"), kept, address)
    except Refused as refusal:
        raise Unopened(refusal) from None
    teacher = Hosting(ticket.workspace, client, live.room, join_address, live.publish)
    live.taught_by(teacher)
    try:
        await wire.send({"replica": REPLICA})
        await Connection(wire, teacher).serve(ticket)
    finally:
        if live.teacher is teacher:
            live.taught_by(None)
