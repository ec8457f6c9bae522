"""The stage's own WebSocket: edits come in, pictures go out, and Streamlit reruns nothing."""

from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from linclass_app import checks
from linclass_app.engine.conversation import Conversation
from linclass_app.hosts.server import tickets
from linclass_app.hosts.server.connection import Connection
from linclass_app.hosts.server.rooms.guards import address_of
from linclass_app.hosts.server.rooms.routes import Unopened, teach
from linclass_app.hosts.server.wire import Wire, hang_up

BAD_MESSAGE = 4400
UNKNOWN_WORKSPACE = 4404
REPLACED = 4409


async def board_socket(socket: WebSocket) -> None:
    # The token reaches a page only through its Streamlit session, which has checked the origin. No cookie counts here.
    await socket.accept()
    with suppress(WebSocketDisconnect):
        await hang_up(socket, *await _converse(Wire(socket), address_of(socket)))


async def _converse(wire: Wire, address: str) -> tuple[int, str]:
    """Serve a stage, and return why the server is hanging up."""
    try:
        greeting = await wire.greeting()
        if not (ticket := tickets.find(greeting.get("token"))):
            return UNKNOWN_WORKSPACE, "This server knows no such token."
        client = checks.name(greeting.get("client"), "The client's name")
        wire.on_dialog = ticket.dialog_calls.take
        if "room" in greeting:
            await teach(wire, ticket, client, checks.mapping(greeting["room"], "The room"), address)
        else:
            await Connection(wire, Conversation(ticket.workspace, client)).serve(ticket)
    except Unopened as refusal:
        return refusal.code, str(refusal)
    except checks.Refused as refusal:
        return BAD_MESSAGE, str(refusal)
    return REPLACED, "A newer socket has taken over."
