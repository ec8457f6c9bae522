"""The board's socket on a real server, given what the page itself would never send."""

import asyncio
import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from benchmarks.visitors import BoardVisitor
from linclass_app.hosts.server.socket import BAD_MESSAGE, REPLACED, UNKNOWN_WORKSPACE
from linclass_app.hosts.server.wire import WINDOW_MESSAGES
from linclass_app.limits import MAX_EDITS_PER_MESSAGE, MAX_MESSAGE_BYTES, MAX_POINTS
from tests.deploy.conversation import conversation
from tests.support.server import Server

ADD = {"kind": "add", "places": [[1.5, 2.5]], "label": 0}


def request(**fields):
    return json.dumps({"request": 9, "page": "", **fields})


async def farewell(socket):
    try:
        while True:
            await socket.recv()
    except ConnectionClosed as closed:
        return closed.rcvd


async def another_socket(visitor, token):
    socket = await visitor.dial("linclass/socket")
    await socket.send(json.dumps({"token": token, "client": "another"}))
    return socket


BAD_MESSAGES = {
    "junk": ("hello", "not JSON"),
    "binary": (b"\x00\xff", "not JSON"),
    "list": ("[1]", "named values"),
    "deep": ("[" * 100_000, "not JSON"),
    "nan": (request(probe={"plot": "board", "place": [float("nan"), 0]}), "not JSON"),
    "oversized": (request(padding="x" * MAX_MESSAGE_BYTES), "too large"),
    "page": (request(page="elsewhere"), "no page called"),
    "number": (request(request=-1), "request's number"),
    "window": (request(windows={"board": [0, 0, 0, 0]}), "positive width"),
    "edits": (request(edits=[ADD] * (MAX_EDITS_PER_MESSAGE + 1)), "The edits must hold"),
}


@pytest.mark.parametrize(("message", "cause"), BAD_MESSAGES.values(), ids=BAD_MESSAGES)
@conversation
async def test_a_bad_message_ends_the_socket_with_its_cause_and_loses_nothing(server, message, cause):
    async with BoardVisitor(server.url) as visitor:
        points = await visitor.click()
        await visitor.board.send(message)
        closed = await farewell(visitor.board)
        assert closed.code == BAD_MESSAGE
        assert cause in closed.reason
        visitor.board = await another_socket(visitor, visitor.token)
        assert await visitor.click() == points + 1


BAD_EDITS = {
    "far": ({**ADD, "places": [[1e13, 0]]}, "A coordinate"),
    "text": ({**ADD, "places": [["1", 0]]}, "A coordinate"),
    "class": ({**ADD, "label": 2}, "The class"),
    "crowded": ({**ADD, "places": [[0, 0]] * MAX_POINTS}, "at most 10,000 points"),
    "id": ({"kind": "move", "id": 2**40, "place": [0, 0]}, "The id"),
    "kind": ({"kind": "melt"}, "no edit called"),
    "data": ({"kind": "load", "name": ["blobs"]}, "no data set"),
    "knob": ({"kind": "act", "name": "shading", "value": {"a": 1}}, "The knob"),
    "page": ({**ADD, "page": None}, "no page called"),
}


@pytest.mark.parametrize(("edit", "cause"), BAD_EDITS.values(), ids=BAD_EDITS)
@conversation
async def test_a_bad_edit_is_refused_with_its_cause_and_the_next_is_made(server, edit, cause):
    async with BoardVisitor(server.url) as visitor:
        before = visitor.points
        await visitor.ask(edit, ADD)
        answer = await visitor.until("changes")
        assert cause in answer["notice"]
        assert (visitor.stage.state["applied"], visitor.points) == (2, before + 1)


@pytest.mark.parametrize("token", ["wrong", "", None, ["list"]])
@conversation
async def test_a_wrong_token_opens_no_workspace(server, token):
    async with BoardVisitor(server.url) as visitor:
        assert (await farewell(await another_socket(visitor, token))).code == UNKNOWN_WORKSPACE


@conversation
async def test_a_flood_of_edits_is_applied_in_full_while_another_visitor_is_served(server):
    async with BoardVisitor(server.url) as hasty, BoardVisitor(server.url) as other:
        before = hasty.points
        for _ in range(20):
            await hasty.ask(*[ADD] * MAX_EDITS_PER_MESSAGE)
        points, _ = await asyncio.gather(other.click(), hasty.until("drawn"))
        assert (points, hasty.points) == (before + 1, before + 20 * MAX_EDITS_PER_MESSAGE)


@conversation
async def test_a_page_that_has_fallen_behind_is_sent_a_bounded_number_of_pictures_and_then_the_newest(server):
    async with BoardVisitor(server.url) as slow, BoardVisitor(server.url) as other:
        for x in range(5 * WINDOW_MESSAGES):
            await slow.ask({"kind": "move", "id": 0, "place": [x, 0]})
            await other.click()  # meanwhile the server could have drawn it
        answers = [await slow.answer()]
        while answers[-1]["request"] < slow.stage.requests:
            answers.append(await slow.answer())
        assert len(answers) <= WINDOW_MESSAGES + 1
        assert slow.document["points"]["x"][0] == x


@conversation
async def test_of_many_sockets_on_one_token_only_the_newest_is_served(server):
    async with BoardVisitor(server.url) as visitor:
        points, older = await visitor.click(), []
        for _ in range(40):
            older.append(visitor.board)
            visitor.board = await another_socket(visitor, visitor.token)
            await visitor.ask()
        assert {(await farewell(socket)).code for socket in older} == {REPLACED}
        assert await visitor.click() == points + 1


@conversation
async def test_visitors_never_see_each_others_points(server):
    async def mark(number):
        async with BoardVisitor(server.url) as visitor:
            opening = visitor.document["points"]["x"]
            for step in range(10):
                await visitor.ask({**ADD, "places": [[100 * number + step, 0]]})
                await visitor.until("drawn")
            return opening, visitor.document["points"]["x"]

    # The last arrives after the others have left.
    visits = [*await asyncio.gather(*map(mark, range(6))), await mark(6)]
    for number, (_, xs) in enumerate(visits):
        assert xs == visits[0][0] + [100 * number + step for step in range(10)]


@conversation
@pytest.mark.slow
async def test_a_departed_visitors_workspace_is_given_up():
    with Server("--server.disconnectedSessionTTL=1") as server:
        async with BoardVisitor(server.url) as departed:
            await departed.click()
        # Streamlit drops expired sessions when another visitor leaves. The test's own patience bounds this loop.
        while True:
            async with BoardVisitor(server.url) as passing:
                socket = await another_socket(passing, departed.token)
                with suppress(ConnectionClosed):
                    await socket.send("junk")
                if (await farewell(socket)).code == UNKNOWN_WORKSPACE:
                    break
