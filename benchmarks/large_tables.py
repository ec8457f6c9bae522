"""Thirty visitors, each editing a different table of the largest size, beside one on the opening scene."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from typing import Self

import numpy as np
import orjson

from benchmarks.crowd import crowd
from benchmarks.load import HELD_P95_MS, megabytes
from benchmarks.rows import Row
from benchmarks.sizes import sized
from benchmarks.visitors import BoardVisitor
from linclass_app.engine.keeping import kept_document
from linclass_app.hosts.server.wire import encode
from linclass_app.limits import MAX_CELLS, MAX_POINTS
from linclass_app.scene.history import History, Snapshot
from tests.support.server import Server
from tests.support.tables import large_scene, pieces

VISITORS = sized(30, tiny=2)
ROWS, COLUMNS = sized((MAX_POINTS, MAX_CELLS // MAX_POINTS), tiny=(600, 40))
SECONDS = sized(40, tiny=1)
MOST_MEGABYTES = 1500


class TableVisitor(BoardVisitor):
    """Their browser has stored a table, which it gives to the server as after a reload."""

    def __init__(self, url: str, seed: int) -> None:
        scene = History(Snapshot(large_scene(ROWS, COLUMNS, seed), "")).scene
        super().__init__(url, seed=seed, saved=orjson.loads(encode(kept_document(scene))))
        self._table = scene.points.table
        self.waits: list[float] = []

    async def arrive(self) -> Self:
        await super().arrive()
        self._table = None
        return self

    async def ask(self, *edits: dict, **fields: object) -> None:
        await super().ask(*edits, **fields)
        if self._table:
            await self._table_reply()
            for piece in pieces(self._table.data):
                await self.board.send(orjson.dumps(piece), text=True)
                await self._table_reply()
            self.stage.requests -= 1
            await super().ask(*edits, **fields)

    async def _table_reply(self) -> None:
        while "confirm" in orjson.loads(text := await self.board.recv(decode=False)):
            await self.board.send(text, text=True)

    async def keep_editing(self) -> None:
        """Change a row as soon as the fit of the last change has come, until cancelled."""
        while True:
            started, row = time.perf_counter(), [self._random.gauss() for _ in range(COLUMNS)]
            await self.ask({"kind": "move", "typed": True, "id": self._random.randrange(ROWS), "place": row})
            await self.until("drawn")
            self.waits.append(time.perf_counter() - started)


async def measure(server: Server) -> list[Row]:
    sizes = []

    async def watch_memory() -> None:
        while True:
            sizes.append(megabytes(server))
            await asyncio.sleep(0.05)

    async with AsyncExitStack() as stack:
        watching = asyncio.create_task(watch_memory())
        others = await stack.enter_async_context(crowd(BoardVisitor, server.url))
        await others.grow(1)
        visitors = [await stack.enter_async_context(TableVisitor(server.url, seed)) for seed in range(VISITORS)]
        editing = [asyncio.create_task(visitor.keep_editing()) for visitor in visitors]
        trial = await others.edit(1, SECONDS)
        for task in *editing, watching:
            if not task.cancel():
                task.result()
    refits = [len(visitor.waits) for visitor in visitors]
    waits = [wait for visitor in visitors for wait in visitor.waits] or [np.inf]
    return [
        Row(
            f"The server's peak memory, with {VISITORS} visitors editing tables of {ROWS:,} × {COLUMNS}",
            f"{max(sizes):,.0f} MB",
            target=f"under {MOST_MEGABYTES:,} MB",
            met=max(sizes) < MOST_MEGABYTES,
        ),
        Row(
            f"Refits for each of them in {SECONDS} s",
            f"{min(refits)} to {max(refits)}, median wait {np.median(waits):.1f} s",
            target="the fewest at least half the most",
            met=0 < max(refits) <= 2 * min(refits),
        ),
        Row(
            "Another visitor, on the opening scene",
            f"{trial.applied} of {trial.due} edits applied, p95 {trial.p95_ms:.0f} ms",
            target=f"all, p95 under {HELD_P95_MS} ms",
            met=trial.applied == trial.due and trial.p95_ms < HELD_P95_MS,
        ),
    ]


def report() -> Iterator[Row]:
    with Server() as server:
        yield from asyncio.run(measure(server))
