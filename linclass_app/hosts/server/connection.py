"""When the server does a conversation's work, and when it gives that up for newer input."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from linclass_app.engine.conversation import Conversation
from linclass_app.hosts.schedule import Schedule
from linclass_app.hosts.server.jobs import FIRST_QUEUES, SLICE_SECONDS, Crowded, Job
from linclass_app.hosts.server.queues import Queue
from linclass_app.hosts.server.tickets import Ticket
from linclass_app.hosts.server.wire import Wire
from linclass_app.hosts.timing import LONG_SECONDS, PROGRESS_SECONDS, Cancelled
from linclass_app.limits import MAX_LARGE_SCENES_REMEMBERED, MAX_MESSAGE_BYTES, PICTURE_SECONDS

T = TypeVar("T")
# What a message costs to hold, beyond its text.
OVERHEAD_BYTES = 2000

# Threads start on demand and take turns (see queues.py), so the number only has to exceed the visitors waiting.
_workers = ThreadPoolExecutor(max_workers=1024, thread_name_prefix="picture")
_connections: dict[Ticket, "Connection"] = {}
# Those that remember the fits of a large scene, the most recently drawn last.
_remembering: list[Conversation] = []


def _errors_of(ended: set[asyncio.Task[None]]) -> list[BaseException]:
    outcomes = [task.exception() for task in ended if not task.cancelled()]
    return [error for error in outcomes if error is not None]


class Connection:
    """A ticket has one, with one job at a time: more sockets win a visitor no more turns or memory."""

    def __init__(self, wire: Wire, conversation: Conversation) -> None:
        self._wire = wire
        self._conversation = conversation
        self._tasks: list[asyncio.Task[None]] = []
        self._picture_job = Job()
        self._was_quick = self._was_long = False
        self._is_arriving = True
        self._work: asyncio.Future[Any] | None = None
        # Set by any message, and by the end of any job.
        self._changed = asyncio.Event()
        self._caught_up = asyncio.Event()
        conversation.on_news = self._changed.set

    async def serve(self, ticket: Ticket) -> None:
        """Answer requests until a newer connection with this ticket replaces this one."""
        if previous := _connections.get(ticket):
            previous._stop()
            self._work = previous._work
        _connections[ticket] = self
        self._tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._answer_all())]
        try:
            ended, _ = await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)
            errors = _errors_of(ended)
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
        """Stop reading while too many bytes of requests are waiting to be applied."""
        waiting_bytes = 0
        while True:
            request, size = await self._wire.receive(MAX_MESSAGE_BYTES)
            if request is not None:
                if not self._has_news():
                    waiting_bytes = 0
                waiting_bytes += size + OVERHEAD_BYTES
                if reply := self._conversation.receive(request):
                    await self._wire.send(reply)
            self._changed.set()
            while waiting_bytes > MAX_MESSAGE_BYTES and self._has_news():
                self._caught_up.clear()
                await self._caught_up.wait()

    async def _until(self, condition: Callable[[], bool], seconds: float | None = None) -> bool:
        """Wait for something that a message or a job brings about, and return whether it came in time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    self._changed.clear()
                    await self._changed.wait()
        return condition()

    async def _answer_all(self) -> None:
        await self._idle()
        while True:
            await self._until(self._has_news)
            schedule = Schedule(was_dragging=self._conversation.holding)
            await self._apply()
            await self._send_pictures(schedule)

    async def _send_pictures(self, schedule: Schedule) -> None:
        """Return when no more are due, or newer input has come."""
        while await self._wait_for_page():
            unfinished = await self._deliver(schedule.is_fuller)
            schedule.sent(unfinished=unfinished, is_dragging=self._conversation.holding)
            if schedule.delay is None:
                return
            if await self._until(self._has_news, schedule.delay):
                return

    def _has_news(self) -> bool:
        return self._conversation.has_news

    async def _wait_for_page(self) -> bool:
        """Wait until the page can take another picture, and return True; or False if newer input comes first."""
        await self._until(lambda: self._wire.has_room or self._has_news())
        return self._wire.has_room

    async def _apply(self) -> None:
        """This job is never cancelled: an edit that has been counted must also be made."""
        job = Job(self._input_queue(), PICTURE_SECONDS)
        await asyncio.shield(self._start(job, self._conversation.apply))
        self._caught_up.set()

    async def _deliver(self, is_fuller: bool) -> bool:
        """Send a picture, and return whether the page has more to show. A late one sends word of its progress."""
        is_large = self._conversation.is_large
        queue = self._picture_queue(is_fuller, is_large)
        job = Job(queue, PICTURE_SECONDS, repeatable=True)
        job.has_queued = queue in (*FIRST_QUEUES, Queue.ARRIVAL)  # for the edits that it shows
        self._picture_job = job
        drawing = self._start(job, partial(self._conversation.draw, job, is_fuller))

        def is_over() -> bool:
            return drawing.done() or self._gives_way(job, is_fuller)

        while not await self._until(is_over, PROGRESS_SECONDS):
            await self._wire.send(self._conversation.answer(busy=job.progress))
        job.cancel()
        await self._idle()
        self._is_arriving = False

        was_quick = job.spent <= SLICE_SECONDS
        if not is_fuller:
            self._was_quick, self._was_long = was_quick, job.spent > LONG_SECONDS
        if is_large and not was_quick:
            self._remember_in_place_of_another()

        drawn = drawing.result()
        if drawn is None:
            return False
        await self._wire.send(self._conversation.answer(drawn))
        return drawn.unfinished

    def _gives_way(self, job: Job, is_fuller: bool) -> bool:
        """Whether a picture is given up for newer input."""
        if is_fuller:
            return self._has_news()
        # A short one is finished however long it has queued, or a drag on a busy server would never show a picture.
        return job.is_long and self._conversation.is_interrupted

    def _picture_queue(self, is_fuller: bool, is_large: bool) -> Queue:
        if is_fuller:
            return Queue.EXTRA
        # Begun without a place among the long jobs, it would soon be stopped, and that work would be lost.
        if is_large and self._was_long:
            return Queue.LONG
        # Given a head start, a large scene that is slow would hold its first megabytes while it queued for the rest.
        if is_large and not self._was_quick:
            return Queue.SLOW
        return self._input_queue()

    def _input_queue(self) -> Queue:
        if self._is_arriving:
            return Queue.ARRIVAL
        if self._conversation.holding:
            return Queue.DRAG
        return Queue.QUICK

    def _remember_in_place_of_another(self) -> None:
        self._stop_remembering()
        _remembering.append(self._conversation)
        if len(_remembering) > MAX_LARGE_SCENES_REMEMBERED:
            _remembering.pop(0).forget()

    def _stop_remembering(self) -> None:
        with suppress(ValueError):
            _remembering.remove(self._conversation)

    def _start(self, job: Job, work: Callable[[], T]) -> asyncio.Future[T | None]:
        self._work = asyncio.get_running_loop().run_in_executor(_workers, self._run, job, work)
        self._work.add_done_callback(lambda _: self._changed.set())
        return self._work

    def _run(self, job: Job, work: Callable[[], T]) -> T | None:
        """On a worker's thread. Return None if the job is cancelled."""
        try:
            if not job.is_long:
                with suppress(Crowded), job.running():
                    return work()
                # Too many jobs hold memory. This one lets go of its own, waits for a place, and starts again.
                self._conversation.forget()
            with job.in_a_slot(), job.running():
                return work()
        except Cancelled:
            return None
