"""When a conversation's work is done, and when it is given up for newer input.

Requests are answered with a quick picture. When the visitor pauses, a finished one follows if the page has more to
show, such as finer regions or cross-validation, and then more for as long as an experiment runs.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from linclass_app.engine.conversation import Conversation
from linclass_app.hosts.server.lanes import Lane
from linclass_app.hosts.server.tickets import Ticket
from linclass_app.hosts.server.turns import FIRST_LANES, SLICE_SECONDS, Crowded, Job
from linclass_app.hosts.server.wire import Wire
from linclass_app.hosts.timing import PAUSE_SECONDS, PROGRESS_SECONDS, Cancelled
from linclass_app.limits import LARGE_SCENE_POINTS, MAX_LARGE_SCENES_REMEMBERED, MAX_MESSAGE_BYTES, PICTURE_SECONDS

T = TypeVar("T")
# What a message costs to hold, beyond its text.
OVERHEAD_BYTES = 2000

# Threads start on demand and take turns (see turns.py), so the number only has to exceed the visitors waiting.
_workers = ThreadPoolExecutor(max_workers=1024, thread_name_prefix="picture")
_connections: dict[Ticket, "Connection"] = {}
# Those that remember the fits of a large scene, the most recently drawn last.
_remembering: list[Conversation] = []


class Connection:
    """A ticket has one, with one job at a time: more sockets win a visitor no more turns or memory."""

    def __init__(self, wire: Wire, conversation: Conversation) -> None:
        self._wire = wire
        self._conversation = conversation
        self._tasks: list[asyncio.Task[None]] = []
        self._picture_job = Job()
        self._was_quick = False
        self._work: asyncio.Future[Any] | None = None
        # Set by any message, and by the end of any job.
        self._stirred = asyncio.Event()
        self._caught_up = asyncio.Event()
        conversation.on_news = self._stirred.set

    async def serve(self, ticket: Ticket) -> None:
        """Answer requests until a newer connection with this ticket replaces this one."""
        if previous := _connections.get(ticket):
            previous._stop()
            self._work = previous._work
        _connections[ticket] = self
        self._tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._answer_all())]
        try:
            ended, _ = await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)
            errors = [error for task in ended if not task.cancelled() and (error := task.exception())]
            self._stop()
            await self._idle()
        finally:
            self._stop()
            if _connections.get(ticket) is self:
                del _connections[ticket]
            self._stop_remembering()
        if errors:
            raise errors[0]

    def _stop(self) -> None:
        self._picture_job.cancel()
        for task in self._tasks:
            task.cancel()

    async def _idle(self) -> None:
        if self._work:
            await asyncio.wait([self._work])

    async def _listen(self) -> None:
        held = 0
        while True:
            request, size = await self._wire.receive(MAX_MESSAGE_BYTES)
            if request is not None:
                held = size + OVERHEAD_BYTES + (held if self._conversation.has_news else 0)
                self._conversation.receive(request)
            self._stirred.set()
            while held > MAX_MESSAGE_BYTES and self._conversation.has_news:
                self._caught_up.clear()
                await self._caught_up.wait()

    async def _until(self, condition: Callable[[], bool], seconds: float | None = None) -> bool:
        """Wait for something that a message or a job brings about, and return whether it came in time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    self._stirred.clear()
                    await self._stirred.wait()
        return condition()

    async def _answer_all(self) -> None:
        await self._idle()
        while True:
            await self._until(self._has_news)
            was_holding = self._conversation.holding
            await self._apply()
            if not await self._room():
                continue
            unfinished = await self._deliver(paused=False)
            if unfinished and not self._conversation.holding:
                # The end of a drag is a pause for certain.
                resumed = await self._until(self._has_news, 0 if was_holding else PAUSE_SECONDS)
                while not resumed and await self._room() and await self._deliver(paused=True):
                    resumed = self._has_news()

    def _has_news(self) -> bool:
        return self._conversation.has_news

    async def _room(self) -> bool:
        """Wait until the page can take another picture, and return True; or False if newer input comes first."""
        await self._until(lambda: self._wire.has_room or self._has_news())
        return self._wire.has_room

    async def _apply(self) -> None:
        """This job is never cancelled: an edit that has been counted must also be made."""
        job = Job(self._lane(), PICTURE_SECONDS)
        await asyncio.shield(self._start(job, self._conversation.apply))
        self._caught_up.set()

    async def _deliver(self, paused: bool) -> bool:
        """Send a picture, and return whether a pause would allow a fuller one.

        A late picture sends word of its progress. A long one gives way to newer input; any other is finished however
        long it has had to queue, or a drag on a busy server would never show one.
        """
        is_large = self._conversation.points > LARGE_SCENE_POINTS
        # Given a head start, a large scene that is slow would hold its first megabytes while it queued for the rest.
        lane = Lane.EXTRA if paused else Lane.SLOW if is_large and not self._was_quick else self._lane()
        job = self._picture_job = Job(lane, PICTURE_SECONDS, repeatable=True)
        job.has_queued = lane in FIRST_LANES  # for the edits that it shows
        drawing = self._start(job, partial(self._conversation.draw, job, paused))

        def is_over() -> bool:
            return drawing.done() or (self._has_news() if paused else job.is_long and self._conversation.is_interrupted)

        while not await self._until(is_over, PROGRESS_SECONDS):
            await self._wire.send(self._conversation.answer(busy=job.progress))
        job.cancel()
        await self._idle()
        self._was_quick = self._was_quick if paused else job.spent <= SLICE_SECONDS
        if job.spent > SLICE_SECONDS and is_large:
            self._remember_in_place_of_another()
        if drawn := drawing.result():
            await self._wire.send(self._conversation.answer(drawn))
        return bool(drawn and drawn.unfinished)

    def _lane(self) -> Lane:
        return Lane.DRAG if self._conversation.holding else Lane.QUICK

    def _remember_in_place_of_another(self) -> None:
        self._stop_remembering()
        _remembering.append(self._conversation)
        if len(_remembering) > MAX_LARGE_SCENES_REMEMBERED:
            _remembering.pop(0).forget()

    def _stop_remembering(self) -> None:
        with suppress(ValueError):
            _remembering.remove(self._conversation)

    def _start(self, job: Job, work: Callable[[], T]) -> asyncio.Future[T | None]:
        def run() -> T | None:
            with suppress(Cancelled):
                with suppress(Crowded), job.running():
                    return work()
                self._conversation.forget()
                with job.seated(), job.running():
                    return work()
            return None

        self._work = asyncio.get_running_loop().run_in_executor(_workers, run)
        self._work.add_done_callback(lambda _: self._stirred.set())
        return self._work
