"""One visitor on the costliest scenes, over a real socket."""

import asyncio
import json

import pytest

from benchmarks.costly import SLOWEST_SOLVERS, costly_document
from benchmarks.load import megabytes, processor_seconds
from benchmarks.visitors import BoardVisitor, Visitor
from linclass_app.catalogue import method
from linclass_app.engine.drawing import TOO_COSTLY
from linclass_app.hosts.timing import GRACE_SECONDS
from linclass_app.limits import MAX_POINTS, PICTURE_SECONDS
from tests.deploy.conversation import conversation
from tests.support.server import Server, with_limits

SHORT_SECONDS = 4


@pytest.fixture
def impatient():
    with Server(command=with_limits(PICTURE_SECONDS=SHORT_SECONDS)) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture
def heavy(server):
    return BoardVisitor(server.url, "compare", saved=costly_document())


@conversation
async def test_long_work_shows_progress_and_yields_to_the_next_edit(heavy):
    async with heavy:
        assert heavy.points == MAX_POINTS
        assert (await heavy.until("busy"))["busy"].startswith(("Fitting", "Drawing"))
        await heavy.ask({"kind": "clear"})
        # Had the first picture been drawn to its end, it would come before this answer.
        while (message := await heavy.answer())["request"] < heavy.stage.requests:
            assert "drawn" not in message
        assert heavy.points == 0


@conversation
async def test_others_are_served_while_it_lasts(server, heavy):
    async with BoardVisitor(server.url) as other, heavy:
        picture = asyncio.create_task(heavy.until("drawn"))
        before = other.points
        assert [await other.click() for _ in range(20)] == list(range(before + 1, before + 21))
        assert picture.cancel()


@conversation
@pytest.mark.slow
async def test_it_is_cut_short_in_bounded_time_and_memory_and_says_so(impatient):
    server, heavy = impatient, BoardVisitor(impatient.url, "compare", saved=costly_document())
    async with BoardVisitor(server.url, "compare"):
        seconds, memory = processor_seconds(server), megabytes(server)
    async with heavy:
        while "drawn" not in (message := await heavy.until("busy", "drawn")):
            assert megabytes(server) - memory < 150
        assert TOO_COSTLY.replace(f"{PICTURE_SECONDS:g} s", f"{SHORT_SECONDS} s") in json.dumps(
            heavy.stage.state["picture"]
        )
        assert not message["unfinished"]
        await heavy.ask(probe={"plot": "board0", "place": [0, 0]})
        await heavy.until("drawn")
        assert processor_seconds(server) - seconds < SHORT_SECONDS + GRACE_SECONDS, "hovering began it all again"


@conversation
@pytest.mark.slow
async def test_a_solver_that_was_stopped_says_so(server):
    document = costly_document((SLOWEST_SOLVERS[0], method("lda")))
    async with BoardVisitor(server.url, "compare", saved=document) as visitor:
        await visitor.until("drawn")
        assert "not finished" in json.dumps(visitor.stage.state["picture"])


@conversation
@pytest.mark.slow
async def test_a_full_server_makes_long_work_wait_and_turns_visitors_away_each_with_a_message():
    slow = costly_document((SLOWEST_SOLVERS[0], method("lda")))
    with Server("--server.disconnectedSessionTTL=1", command=with_limits(MAX_LONG_JOBS=1, MAX_SESSIONS=2)) as server:
        first, second = (BoardVisitor(server.url, "compare", saved=saved) for saved in (costly_document(), slow))
        async with first, second, Visitor(server.url) as third:
            assert "This server is full" in next(third._shown("alert")).body
            while "Waiting, with 1 ahead" not in (await second.until("busy", "drawn"))["busy"]:
                pass
            await first.ask({"kind": "clear"})
            await second.until("drawn")
            assert "not finished" in json.dumps(second.stage.state["picture"])
        # Those sessions expire, and make room. The test's own patience bounds this loop.
        while True:
            async with Visitor(server.url) as later:
                if not any(later._shown("alert")):
                    break
            await asyncio.sleep(0.2)
        assert "Traceback" not in server.log
