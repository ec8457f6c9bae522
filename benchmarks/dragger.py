"""A visitor who drags a point, sending as often as static/js/connection/exchange.js would."""

import asyncio
from itertools import count

import numpy as np

from benchmarks.visitors import BoardVisitor

FRAME_SECONDS = 1 / 60
MOST_GAP_SECONDS = 0.1
MOST_UNANSWERED = 32


class Dragger(BoardVisitor):
    refits = 0
    _answered = 1
    _gap = FRAME_SECONDS

    async def drag(self, rest: float = 0.0) -> None:
        """Until cancelled. Given a `rest`, let go now and then for about that many seconds."""
        await asyncio.gather(self._move(rest), self._watch())

    async def _move(self, rest: float) -> None:
        for frame in count():
            if rest and self._random.random() < self._gap / rest:
                await self.ask(holding=False)
                await asyncio.sleep(self._random.uniform(0, 2 * rest))
            if self.stage.requests - self._answered < MOST_UNANSWERED:
                place = [round(3 * float(wave(frame / 30)), 2) for wave in (np.cos, np.sin)]
                await self.ask({"kind": "move", "id": 0, "place": place, "gesture": 1}, holding=True)
            await asyncio.sleep(self._gap)

    async def _watch(self) -> None:
        while True:
            answer = await self.answer()
            self.refits += "drawn" in answer
            if (covered := answer["request"] - self._answered) > 0:
                self._gap = min(MOST_GAP_SECONDS, max(FRAME_SECONDS, self._gap * (1.4 if covered > 2 else 0.7)))
            self._answered = answer["request"]
