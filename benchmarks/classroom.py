"""A whole class on one server: who waits while they all drag, and how much memory their heaviest work takes."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial
from statistics import median
from typing import Any, cast

import numpy as np

from benchmarks.costly import SLOWEST_SOLVERS, SLOWEST_TO_DRAW, costly_document
from benchmarks.crowd import crowd
from benchmarks.dialogs import DialogVisitor
from benchmarks.dragger import Dragger
from benchmarks.load import megabytes
from benchmarks.rows import Row
from benchmarks.sizes import sized
from benchmarks.visitors import BoardVisitor
from linclass_app.catalogue import method
from linclass_app.limits import MAX_CELLS, MAX_POINTS
from linclass_app.opening import opening_scene
from linclass_app.scene.model import Scene
from linclass_app.sharing.document import to_document
from tests.support.server import Server

DRAGGERS = sized(40, tiny=2)
REPEATS = sized(7, tiny=1)
REST_SECONDS = 0.5
HEAVY_VISITORS = sized(30, tiny=2)
COSTLY_SECONDS = sized(90, tiny=2)
LONG_TABLE_BYTES = sized(10 * 2**20, tiny=2**19)
MOST_MEGABYTES = 1000
SIX_METHODS = ("least_squares", "logistic", "svm", "perceptron", "gaussian_nb", "knn")

Tasks = dict[str, Callable[[], Awaitable[float]]]


def table(rows: int) -> bytes:
    random = np.random.RandomState(0)
    lines = (f"{x:.3f},{y:.3f},{'cat' if x > y else 'dog'}" for x, y in random.normal(5, 1, (rows, 2)))
    return "\n".join(["height,weight,animal", *lines]).encode()


def long_table() -> bytes:
    """Ten megabytes of short rows."""
    whole = table(LONG_TABLE_BYTES // 16)[:LONG_TABLE_BYTES]
    return whole[: whole.rindex(b"\n")]


def largest_table() -> bytes:
    """As many values as a scene holds, with all their digits."""
    X = np.random.RandomState(0).normal(size=(sized(MAX_POINTS, tiny=200), MAX_CELLS // MAX_POINTS))
    return "\n".join(",".join([*map(repr, row), "cat" if row[0] > 0 else "dog"]) for row in X.tolist()).encode()


async def typical_seconds(task: Callable[[], Awaitable[float]]) -> float:
    times = []
    for _ in range(REPEATS):
        times.append(await task())
        await asyncio.sleep(REST_SECONDS)
    return median(times)


async def class_rows() -> list[Row]:
    six = to_document(replace(opening_scene(), compared=tuple(map(method, SIX_METHODS))))
    with Server() as server:
        async with AsyncExitStack() as present:
            teacher = await present.enter_async_context(DialogVisitor(server.url))
            comparer = await present.enter_async_context(BoardVisitor(server.url, "compare", saved=six))

            async def move() -> float:
                started = time.perf_counter()
                await comparer.ask(comparer.nudge())
                await comparer.until("drawn")
                return time.perf_counter() - started

            tasks: Tasks = {
                "Share": teacher.share,
                "a 150-row upload": lambda: teacher.upload(table(150)),
                "a move on Compare, with six methods": move,
            }
            alone = {name: await typical_seconds(task) for name, task in tasks.items()}
            steady, rates = await beside_a_class(server, tasks, opening_scene(), rest=0)
            # This scene has a fuller picture for every pause.
            halting, _ = await beside_a_class(server, tasks, replace(opening_scene(), method=method("knn")), rest=1)
    rows = [
        Row(
            f"{DRAGGERS} who {manner}: {name}",
            f"{1000 * beside[name]:.0f} ms: {beside[name] / alone[name]:.1f}×",
            f"{1000 * alone[name]:.0f} ms alone",
            "≤ 10×",
            beside[name] <= 10 * alone[name],
        )
        for manner, beside in {"drag": steady, "drag and rest": halting}.items()
        for name in tasks
    ]
    least = min(rates) / median(rates)
    shown, middle = f"{min(rates):.1f} a second: {least:.0%}", f"median {median(rates):.1f}"
    return [*rows, Row(f"{DRAGGERS} who drag: fewest refits", shown, middle, "≥ 50%", least >= 0.5)]


async def beside_a_class(
    server: Server, tasks: Tasks, scene: Scene, rest: float
) -> tuple[dict[str, float], list[float]]:
    """Return the seconds that each task takes, and each dragger's refits a second meanwhile."""
    async with crowd(partial(Dragger, saved=to_document(scene)), server.url) as hall:
        await hall.grow(DRAGGERS)
        draggers = cast(list[Dragger], hall.visitors)
        drags, started = [asyncio.create_task(dragger.drag(rest)) for dragger in draggers], time.perf_counter()
        await asyncio.sleep(2)
        seconds = {name: await typical_seconds(task) for name, task in tasks.items()}
        _stop(drags)
        return seconds, [dragger.refits / (time.perf_counter() - started) for dragger in draggers]


def _stop(tasks: Iterable[asyncio.Task[Any]]) -> None:
    for task in tasks:
        if not task.cancel():
            task.result()


async def peak_row(figure: str, server: Server, work: Iterable[Coroutine[Any, Any, Any]], seconds: float) -> Row:
    """Watch the server's memory until the work is done, or for this long."""
    tasks, peak, deadline = list(map(asyncio.create_task, work)), 0.0, time.perf_counter() + seconds
    while time.perf_counter() < deadline and not all(task.done() for task in tasks):
        peak = max(peak, megabytes(server))
        await asyncio.sleep(0.01)
    _stop(tasks)
    shown = f"{peak:.0f} MB at the peak"
    return Row(f"{HEAVY_VISITORS} {figure}", shown, "", f"< {MOST_MEGABYTES:,} MB", peak < MOST_MEGABYTES)


async def upload_row(name: str, data: bytes) -> Row:
    with Server() as server:
        async with AsyncExitStack() as present:
            hall = [await present.enter_async_context(DialogVisitor(server.url)) for _ in range(HEAVY_VISITORS)]
            return await peak_row(name, server, (each.upload(data) for each in hall), np.inf)


async def upload_rows() -> list[Row]:
    return [
        await upload_row("uploads of 10 MB", long_table()),
        await upload_row("of the largest uploads", largest_table()),
    ]


async def costly_rows() -> list[Row]:
    async def visit(visitor: BoardVisitor) -> None:
        async with visitor:
            await visitor.keep_working(patience=COSTLY_SECONDS)

    rows = []
    for name, compared in ("of the costliest scenes", SLOWEST_TO_DRAW), ("on the slowest solvers", SLOWEST_SOLVERS):
        saved = costly_document(compared)
        with Server() as server:
            visits = (visit(BoardVisitor(server.url, "compare", seed, saved)) for seed in range(HEAVY_VISITORS))
            rows.append(await peak_row(name, server, visits, COSTLY_SECONDS))
    return rows


def report() -> Iterable[Row]:
    for rows in class_rows, upload_rows, costly_rows:
        yield from asyncio.run(rows())
