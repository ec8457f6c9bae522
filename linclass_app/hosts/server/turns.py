"""One job's claim on the processor, which all visitors share."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from linclass_app.hosts.server.lanes import Lane, Seats, Turns
from linclass_app.hosts.timing import LONG_SECONDS, Cancelled, Timed
from linclass_app.limits import MAX_LONG_JOBS
from linclass_core.budget import supervised

# A job's own time, after which it is slow.
SLICE_SECONDS = 0.02
# Slow work looks for others this often, and long jobs take turns of this length among themselves.
GLANCE_SECONDS = 0.002
ROTATION_SECONDS = 0.1
FIRST_LANES = (Lane.QUICK, Lane.DRAG)

_turns = Turns()
_seats = Seats(MAX_LONG_JOBS)


class Crowded(BaseException):
    """The job has turned out long, and there is no room for another. It should let go of its memory, and queue."""


class Job(Timed):
    """The core calls back into it from every long loop."""

    def __init__(self, lane: Lane = Lane.QUICK, allowed: float = math.inf, *, repeatable: bool = False) -> None:
        super().__init__(allowed)
        self._cancelled = False
        # Whether it carries on from a job that has just waited its turn, and so goes first in its lane.
        self.has_queued = False
        self._lane = lane
        self._needs_seat = repeatable
        self._called = threading.Event()
        self._held = ExitStack()
        self._rotated = 0.0

    @property
    def is_long(self) -> bool:
        return self._lane is Lane.LONG

    def cancel(self) -> None:
        self._cancelled = True
        _turns.hurry(self._called)

    @contextmanager
    def seated(self, report: Callable[[str], object] = lambda _: None) -> Iterator[None]:
        """Around `running`, for work that is known to be long: wait until there is room for it."""

        def waiting(ahead: int) -> None:
            self._end_if_cancelled()
            self.progress = f"The server is busy with other long work. Waiting, with {ahead} ahead"
            report(self.progress)

        self._lane, self._needs_seat = Lane.LONG, False
        with _seats.taken(waiting):
            self.progress = "Fitting"
            yield

    @contextmanager
    def running(self) -> Iterator[None]:
        """A `repeatable` job may raise `Crowded`."""
        _turns.take(self._called, self._lane, self.has_queued and not self.is_long)
        self._started, self.spent, self._rotated = time.thread_time(), 0.0, 0.0
        try:
            with self._held, supervised(self.checkpoint):
                self._end_if_cancelled()
                yield
        finally:
            self._charge()
            _turns.give_up()

    @contextmanager
    def resting(self) -> Iterator[None]:
        """Within `running`, give up the turn during a wait. Checkpoints would not, as they count processor time."""
        self._charge()
        _turns.give_up()
        try:
            yield
        finally:
            _turns.take(self._called, self._lane)

    def checkpoint(self) -> bool:
        """Let others go first if they should, and return whether time is up."""
        now = time.thread_time() - self._started
        if now - self.spent > (SLICE_SECONDS if self._lane in FIRST_LANES else GLANCE_SECONDS):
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
        _turns.charge(self._lane, self.spent - before)

    def _step_aside(self) -> None:
        lane = Lane.LONG if self.spent > LONG_SECONDS else Lane.SLOW if self._lane in FIRST_LANES else self._lane
        if lane is Lane.LONG and self._needs_seat:
            self._held.enter_context(_seats.taken(_refuse_to_wait))
            self._needs_seat = False
        keeps_place = lane is self._lane and (not self.is_long or self.spent < self._rotated + ROTATION_SECONDS)
        self._lane, self._rotated = lane, self._rotated if keeps_place else self.spent
        _turns.step_aside(self._called, lane, keeps_place)


def _refuse_to_wait(_ahead: int) -> None:
    raise Crowded
