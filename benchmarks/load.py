"""A lecture hall's load, over the real protocols on loopback."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

import psutil

from benchmarks.baseline import baseline_server
from benchmarks.costly import SLOWEST_SOLVERS, SLOWEST_TO_DRAW, costly_document
from benchmarks.crowd import Trial, crowd
from benchmarks.rows import Row
from benchmarks.sizes import sized
from benchmarks.visitors import BaselineVisitor, BoardVisitor, Visitor
from tests.support import nginx
from tests.support.server import Server

HELD_P95_MS = 250
MEGABYTES_A_VISITOR = 2
LEVEL_MEGABYTES = 5
WAVES = sized(6, tiny=2)
VISITORS = sized(60, tiny=2)
SECONDS = sized(20, tiny=1)
SEARCH_SECONDS = sized(6, tiny=1)
MOST_VISITORS = sized(960, tiny=4)
EDITS = sized(10_000, tiny=5)


def megabytes(server: Server) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def processor_seconds(server: Server) -> float:
    times = psutil.Process(server.process.pid).cpu_times()
    return times.user + times.system


class Hall(NamedTuple):
    trial: Trial
    megabytes_each: float
    processor_ms_each: float


async def fill_hall(server: Server, visitor: Callable[..., Visitor]) -> Hall:
    async with crowd(visitor, server.url) as first, crowd(visitor, server.url) as hall:
        await first.edit(1, 2)  # pays for the imports
        empty = megabytes(server)
        await hall.grow(VISITORS)
        started = processor_seconds(server)
        trial = await hall.edit(VISITORS, SECONDS)
        spent = processor_seconds(server) - started
        return Hall(trial, (megabytes(server) - empty) / VISITORS, 1000 * spent / max(1, trial.applied))


async def beside_costly(server: Server, document: dict) -> Trial:
    async with crowd(BoardVisitor, server.url) as hall:
        await hall.grow(VISITORS)
        async with BoardVisitor(server.url, "compare", saved=document) as heavy:
            working = asyncio.create_task(heavy.keep_working(patience=8))
            trial = await hall.edit(VISITORS, SECONDS)
            if not working.cancel():
                working.result()
            return trial


async def most_held(url: str, visitor: Callable[..., Visitor], first: int) -> str:
    """Double the crowd until it is too many, then halve the gap three times."""
    held, too_many, size, halvings = 0, 0, first, 0
    async with crowd(visitor, url) as hall:
        while halvings <= 3 and size > held:
            trial = await hall.edit(size, SEARCH_SECONDS)
            if trial.applied == trial.due and trial.p95_ms < HELD_P95_MS:
                held = size
            else:
                too_many = size
            halvings += bool(too_many)
            size = (held + too_many) // 2 if too_many else min(2 * held, MOST_VISITORS)
    return str(held) if too_many else f"at least {held}"


async def growth_over_edits(server: Server, edits: int) -> float:
    """Return the megabytes gained over these edits, once the undo history is full."""
    async with BoardVisitor(server.url) as visitor:

        async def after(moves: int) -> float:
            for _ in range(moves):
                await visitor.ask(visitor.nudge())
                await visitor.until("drawn")
            return megabytes(server)

        settled = await after(sized(300, tiny=5))
        return await after(edits) - settled


async def growth_over_waves(server: Server, size: int) -> float:
    """Return the megabytes gained from the second crowd's visit to the last one's.

    Streamlit drops expired sessions only when another visitor leaves, so the level is that of two crowds.
    """
    levels = []
    for _ in range(WAVES):
        async with crowd(BoardVisitor, server.url) as hall:
            await hall.edit(size, 2)
            levels.append(megabytes(server))
        await asyncio.sleep(1.5)
    return levels[-1] - levels[1]


def _applied(trial: Trial) -> str:
    return f"{trial.applied:,} of {trial.due:,}"


async def hall_rows() -> list[Row]:
    with baseline_server() as server:
        theirs = await fill_hall(server, BaselineVisitor)
    with Server() as server:
        ours = await fill_hall(server, BoardVisitor)
        costly = {
            "the costliest scene": await beside_costly(server, costly_document(SLOWEST_TO_DRAW)),
            "the slowest solvers": await beside_costly(server, costly_document(SLOWEST_SOLVERS)),
        }
    hall, tenth = f"{VISITORS} visitors", theirs.trial.p95_ms / 10
    rows = [
        Row(
            f"{hall}: edits applied",
            _applied(ours.trial),
            _applied(theirs.trial),
            "all",
            ours.trial.applied == ours.trial.due,
        ),
        Row(
            f"{hall}: p95",
            f"{ours.trial.p95_ms:.0f} ms",
            f"{theirs.trial.p95_ms:.0f} ms",
            f"≤ {tenth:.0f} ms, a tenth",
            ours.trial.p95_ms <= tenth,
        ),
        Row(
            f"{hall}: memory each",
            f"{ours.megabytes_each:.2f} MB",
            f"{theirs.megabytes_each:.2f} MB",
            f"< {MEGABYTES_A_VISITOR} MB",
            ours.megabytes_each < MEGABYTES_A_VISITOR,
        ),
        Row(
            f"{hall}: processor time an edit", f"{ours.processor_ms_each:.1f} ms", f"{theirs.processor_ms_each:.1f} ms"
        ),
    ]
    for name, trial in costly.items():
        beside = f"{hall} and one on {name}"
        rows.append(Row(f"{beside}: edits applied", _applied(trial), "", "all", trial.applied == trial.due))
        rows.append(Row(f"{beside}: p95", f"{trial.p95_ms:.0f} ms", "", f"≤ {tenth:.0f} ms", trial.p95_ms <= tenth))
    return rows


async def capacity_rows() -> list[Row]:
    with baseline_server() as server:
        baseline = await most_held(server.url, BaselineVisitor, sized(8, tiny=4))
    with Server() as server:
        one = await most_held(server.url, BoardVisitor, 2 * VISITORS)
    two = nginx.ADVICE
    if nginx.NGINX:
        with Server() as first, Server() as second, nginx.proxy([first, second]) as url:
            two = await most_held(url, BoardVisitor, 2 * VISITORS)
    figure = f"Most visitors with p95 under {HELD_P95_MS} ms"
    return [Row(f"{figure}: one replica", one, baseline), Row(f"{figure}: two replicas behind nginx", two)]


async def memory_rows() -> list[Row]:
    # A departed visitor's session is normally kept for two minutes, in case they come back.
    with Server("--server.disconnectedSessionTTL=1") as server:
        growth = {
            f"over {EDITS:,} edits": await growth_over_edits(server, EDITS),
            f"from the second to the last of {WAVES} crowds of {VISITORS}": await growth_over_waves(server, VISITORS),
        }
    return [
        Row(f"Memory gained {when}", f"{gain:+.1f} MB", "", f"< {LEVEL_MEGABYTES} MB", gain < LEVEL_MEGABYTES)
        for when, gain in growth.items()
    ]


def report() -> list[Row]:
    """Take every figure. This runs an event loop of its own, so call it outside Playwright's."""
    return [row for rows in (hall_rows, capacity_rows, memory_rows) for row in asyncio.run(rows())]
