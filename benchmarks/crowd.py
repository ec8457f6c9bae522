"""Many visitors at once, each adding a point once a second."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import numpy as np

from benchmarks.visitors import Visitor

ARRIVING_TOGETHER = 8
LATE_SECONDS = 30


@dataclass
class Trial:
    """A visitor who is still waiting for one edit when the next is due loses that next one."""

    due: int
    waits: list[float] = field(default_factory=list)

    @property
    def applied(self) -> int:
        return len(self.waits)

    @property
    def p95_ms(self) -> float:
        return 1000 * float(np.percentile(self.waits, 95)) if self.waits else math.inf


class Crowd:
    def __init__(self, visitor: Callable[..., Visitor], url: str) -> None:
        self.visitors: list[Visitor] = []
        self._points: dict[Visitor, int] = {}
        self._make = lambda seed: visitor(url, seed=seed)

    async def grow(self, size: int) -> None:
        while (present := len(self.visitors)) < size:
            batch = [self._make(seed) for seed in range(present, min(size, present + ARRIVING_TOGETHER))]
            self.visitors += batch
            await asyncio.gather(*map(self._welcome, batch))

    async def _welcome(self, visitor: Visitor) -> None:
        await visitor.arrive()
        self._points[visitor] = await visitor.click()

    async def edit(self, size: int, seconds: int) -> Trial:
        """Have `size` visitors edit, each at a random moment of the second. An edit counts once it is in a fit."""
        await self.grow(size)
        trial, start = Trial(size * seconds), time.perf_counter()

        async def take_part(visitor: Visitor, moments: Sequence[float]) -> None:
            free = start
            for moment in moments:
                if moment < free:
                    continue
                await asyncio.sleep(moment - time.perf_counter())
                points = await visitor.click()
                free = time.perf_counter()
                if points == self._points[visitor] + 1:
                    trial.waits.append(free - moment)
                self._points[visitor] = points

        timetable = start + np.random.default_rng(0).random((size, 1)) + np.arange(seconds)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds + LATE_SECONDS):
                await asyncio.gather(*map(take_part, self.visitors, timetable.tolist()))
        return trial


@asynccontextmanager
async def crowd(visitor: Callable[..., Visitor], url: str) -> AsyncIterator[Crowd]:
    gathered = Crowd(visitor, url)
    try:
        yield gathered
    finally:
        await asyncio.gather(*(each.leave() for each in gathered.visitors))
