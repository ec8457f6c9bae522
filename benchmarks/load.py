"""A lecture hall's load, over the real protocols on loopback. `python -m benchmarks.load` prints the figures."""

import argparse
import asyncio
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import psutil

from benchmarks.baseline import baseline_server
from benchmarks.costly import SLOWEST_SOLVERS, SLOWEST_TO_DRAW, costly_document
from benchmarks.crowd import Trial, crowd
from benchmarks.visitors import BaselineVisitor, BoardVisitor, Visitor
from tests.support import nginx
from tests.support.server import Server

HELD_P95_MS = 250
MEGABYTES_A_VISITOR = 2
LEVEL_MEGABYTES = 5
WAVES = 6


class Row(NamedTuple):
    figure: str
    linclass: str
    baseline: str = ""
    target: str = ""
    met: bool | None = None  # None where a figure is only reported


@dataclass(frozen=True)
class Effort:
    visitors: int = 60
    seconds: int = 20
    search_seconds: int = 6
    most_visitors: int = 960
    edits: int = 10_000


FULL = Effort()
BRIEF = Effort(visitors=8, seconds=3, search_seconds=2, most_visitors=16, edits=500)


def megabytes(server: Server) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def processor_seconds(server: Server) -> float:
    times = psutil.Process(server.process.pid).cpu_times()
    return times.user + times.system


class Hall(NamedTuple):
    trial: Trial
    megabytes_each: float
    processor_ms_each: float


async def fill_hall(server: Server, visitor: Callable[..., Visitor], effort: Effort) -> Hall:
    async with crowd(visitor, server.url) as first, crowd(visitor, server.url) as hall:
        await first.edit(1, 2)  # pays for the imports
        empty = megabytes(server)
        await hall.grow(effort.visitors)
        started = processor_seconds(server)
        trial = await hall.edit(effort.visitors, effort.seconds)
        spent = processor_seconds(server) - started
        return Hall(trial, (megabytes(server) - empty) / effort.visitors, 1000 * spent / max(1, trial.applied))


async def beside_costly(server: Server, document: dict, effort: Effort) -> Trial:
    async with crowd(BoardVisitor, server.url) as hall:
        await hall.grow(effort.visitors)
        async with BoardVisitor(server.url, "compare", saved=document) as heavy:
            working = asyncio.create_task(heavy.keep_working(patience=8))
            trial = await hall.edit(effort.visitors, effort.seconds)
            if not working.cancel():
                working.result()
            return trial


async def most_held(url: str, visitor: Callable[..., Visitor], first: int, effort: Effort) -> str:
    """Double the crowd until it is too many, then halve the gap three times."""
    held, too_many, size, halvings = 0, 0, first, 0
    async with crowd(visitor, url) as hall:
        while halvings <= 3 and size > held:
            trial = await hall.edit(size, effort.search_seconds)
            if trial.applied == trial.due and trial.p95_ms < HELD_P95_MS:
                held = size
            else:
                too_many = size
            halvings += bool(too_many)
            size = (held + too_many) // 2 if too_many else min(2 * held, effort.most_visitors)
    return str(held) if too_many else f"at least {held}"


async def growth_over_edits(server: Server, edits: int) -> float:
    """Return the megabytes gained over these edits, once the undo history is full."""
    async with BoardVisitor(server.url) as visitor:

        async def after(moves: int) -> float:
            for _ in range(moves):
                await visitor.ask(visitor.nudge())
                await visitor.until("picture")
            return megabytes(server)

        settled = await after(300)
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


async def hall_rows(effort: Effort) -> list[Row]:
    with baseline_server() as server:
        theirs = await fill_hall(server, BaselineVisitor, effort)
    with Server() as server:
        ours = await fill_hall(server, BoardVisitor, effort)
        costly = {
            "the costliest scene": await beside_costly(server, costly_document(SLOWEST_TO_DRAW), effort),
            "the slowest solvers": await beside_costly(server, costly_document(SLOWEST_SOLVERS), effort),
        }
    hall, tenth = f"{effort.visitors} visitors", theirs.trial.p95_ms / 10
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


async def capacity_rows(effort: Effort) -> list[Row]:
    with baseline_server() as server:
        baseline = await most_held(server.url, BaselineVisitor, 8, effort)
    with Server() as server:
        one = await most_held(server.url, BoardVisitor, 2 * effort.visitors, effort)
    two = nginx.ADVICE
    if nginx.NGINX:
        with Server() as first, Server() as second, nginx.proxy([first, second]) as url:
            two = await most_held(url, BoardVisitor, 2 * effort.visitors, effort)
    figure = f"Most visitors with p95 under {HELD_P95_MS} ms"
    return [Row(f"{figure}: one replica", one, baseline), Row(f"{figure}: two replicas behind nginx", two)]


async def memory_rows(effort: Effort) -> list[Row]:
    # A departed visitor's session is normally kept for two minutes, in case they come back.
    with Server("--server.disconnectedSessionTTL=1") as server:
        growth = {
            f"over {effort.edits:,} edits": await growth_over_edits(server, effort.edits),
            f"from the second to the last of {WAVES} crowds of {effort.visitors}": await growth_over_waves(
                server, effort.visitors
            ),
        }
    return [
        Row(f"Memory gained {when}", f"{gain:+.1f} MB", "", f"< {LEVEL_MEGABYTES} MB", gain < LEVEL_MEGABYTES)
        for when, gain in growth.items()
    ]


def report(effort: Effort = FULL) -> list[Row]:
    """Take every figure. This runs an event loop of its own, so call it outside Playwright's."""
    if sys.platform != "win32":
        import resource

        # Two sockets a visitor outnumber the usual limit of 1,024 open files. The servers inherit this one.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 8192 if hard < 0 else min(8192, hard)), hard))
    return [row for rows in (hall_rows, capacity_rows, memory_rows) for row in asyncio.run(rows(effort))]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--brief", action="store_true", help="small crowds and short runs, to see that it all works")
    for row in report(BRIEF if parser.parse_args().brief else FULL):
        print(*row[:4], {True: "met", False: "MISSED", None: ""}[row.met], sep=" | ")
