"""One job's claim on the processor, which all visitors share."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from linclass_app.hosts.server.queues import CpuLock, Queue, Slots
from linclass_app.hosts.timing import LONG_SECONDS, Cancelled, Timed
from linclass_app.limits import MAX_LONG_JOBS
from linclass_core.budget import supervised

# A job's own time, after which it is slow.
SLICE_SECONDS = 0.02
# Slow work looks for others this often, and long jobs take turns of this length among themselves.
GLANCE_SECONDS = 0.002
ROTATION_SECONDS = 0.1
FIRST_QUEUES = (Queue.QUICK, Queue.DRAG)

_cpu_lock = CpuLock()
_slots = Slots(MAX_LONG_JOBS)


class Crowded(BaseException):
    """The job has turned out long, and there is no room for another. It should let go of its memory, and queue."""


class Job(Timed):
    """The core calls back into it from every long loop."""

    def __init__(self, queue: Queue = Queue.QUICK, allowed: float = math.inf, *, repeatable: bool = False) -> None:
        super().__init__(allowed)
        self._cancelled = False
        # Whether it carries on from a job that has just waited its turn, and so goes first in its queue.
        self.has_queued = False
        self._queue = queue
        self._needs_slot = repeatable
        self._called = threading.Event()
        self._held = ExitStack()
        self._rotated = 0.0

    @property
    def is_long(self) -> bool:
        return self._queue is Queue.LONG

    def cancel(self) -> None:
        self._cancelled = True
        _cpu_lock.hurry(self._called)

    @contextmanager
    def in_a_slot(self, report: Callable[[str], object] = lambda _: None, slots: Slots = _slots) -> Iterator[None]:
        """Around `running`, for work that is known to be long: wait until there is room for it."""

        def waiting(ahead: int) -> None:
            self._end_if_cancelled()
            self.progress = f"The server is busy with other long work. Waiting, with {ahead} ahead"
            report(self.progress)

        self._queue, self._needs_slot = Queue.LONG, False
        with slots.taken(waiting):
            self.progress = "Fitting"
            yield

    @contextmanager
    def running(self) -> Iterator[None]:
        """A `repeatable` job may raise `Crowded`."""
        _cpu_lock.take(self._called, self._queue, self.has_queued and not self.is_long)
        self._started, self.spent, self._rotated = time.thread_time(), 0.0, 0.0
        try:
            with self._held, supervised(self.checkpoint):
                self._end_if_cancelled()
                yield
        finally:
            self._charge()
            _cpu_lock.give_up()

    @contextmanager
    def resting(self) -> Iterator[None]:
        """Within `running`, give up the CPU lock during a wait. Checkpoints would not, as they count processor time."""
        self._charge()
        _cpu_lock.give_up()
        try:
            yield
        finally:
            _cpu_lock.take(self._called, self._queue)

    def checkpoint(self) -> bool:
        """Let others go first if they should, and return whether time is up."""
        now = time.thread_time() - self._started
        if now - self.spent > (SLICE_SECONDS if self._queue in FIRST_QUEUES else GLANCE_SECONDS):
            self._charge()
            self._end_if_cancelled()
            self._step_aside()
        self._end_if_cancelled()
        return self._is_up(now)

    def _end_if_cancelled(self) -> None:
        if self._cancelled:
            raise Cancelled

    def _charge(self) -> None:
        before, self.spent = self.spent, time.thread_time() - self._started
        _cpu_lock.charge(self._queue, self.spent - before)

    def _step_aside(self) -> None:
        queue = Queue.LONG if self.spent > LONG_SECONDS else Queue.SLOW if self._queue in FIRST_QUEUES else self._queue
        if queue is Queue.LONG and self._needs_slot:
            self._held.enter_context(_slots.taken(_refuse_to_wait))
            self._needs_slot = False
        keeps_place = queue is self._queue and (not self.is_long or self.spent < self._rotated + ROTATION_SECONDS)
        self._queue, self._rotated = queue, self._rotated if keeps_place else self.spent
        _cpu_lock.step_aside(self._called, queue, keeps_place)


def are_under_way(*queues: Queue) -> bool:
    """Whether any job of these queues is running or waiting."""
    return any(map(_cpu_lock.has_work, queues))


def _refuse_to_wait(_ahead: int) -> None:
    raise Crowded
