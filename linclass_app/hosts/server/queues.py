"""Who works next.

Python runs one thread at a time anyway, so jobs take turns. Left to the interpreter, a quick fit would queue behind a
slow one at every NumPy call. Each kind of work has a queue, served in order of arrival, and the queues that have work
share the processor. So no crowd in one queue can stop another.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto

# A queue that has rested is this far ahead of the busy ones, so that a click goes first.
CREDIT_SECONDS = 0.05
POLL_SECONDS = 0.1


class Queue(Enum):
    QUICK = auto()  # the first moments of a click or a dialog
    DRAG = auto()  # the first moments of a drag's picture
    SLOW = auto()  # work that has outlasted those
    ARRIVAL = auto()  # a new tab's first run of the script, and its first picture
    EXTRA = auto()  # the fuller picture that follows a pause, for which nobody is waiting
    LONG = auto()  # work that takes seconds

    @property
    def share(self) -> float:
        return 0.25 if self in (Queue.EXTRA, Queue.LONG) else 1.0


class CpuLock:
    """A lock that goes to the queue that has been served least."""

    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._holder: Queue | None = None
        self._waiting: dict[Queue, deque[threading.Event]] = {queue: deque() for queue in Queue}
        self._served = dict.fromkeys(Queue, 0.0)
        self._level = 0.0

    def take(self, called: threading.Event, queue: Queue, first: bool = False) -> None:
        """`called` stands for the job while it waits."""
        with self._guard:
            self._join(called, queue, first)
            if self._holder is None:
                self._call_next()
        called.wait()

    def charge(self, queue: Queue, seconds: float) -> None:
        with self._guard:
            self._level = max(self._level, self._served[queue])
            self._served[queue] += seconds / queue.share

    def step_aside(self, called: threading.Event, queue: Queue, keep_place: bool) -> None:
        """Let others go first if they should, and carry on in `queue`."""
        with self._guard:
            self._join(called, queue, keep_place)
            self._call_next()
        called.wait()

    def hurry(self, called: threading.Event) -> None:
        """Let a waiting job go next, as one that has only to end should."""
        with self._guard:
            if line := next((waiting for waiting in self._waiting.values() if called in waiting), None):
                line.remove(called)
                self._join(called, Queue.QUICK, first=True)

    def has_work(self, queue: Queue) -> bool:
        return self._holder is queue or bool(self._waiting[queue])

    def give_up(self) -> None:
        with self._guard:
            self._call_next()

    def _join(self, called: threading.Event, queue: Queue, first: bool) -> None:
        self._served[queue] = max(self._served[queue], self._level - CREDIT_SECONDS)
        called.clear()
        (self._waiting[queue].appendleft if first else self._waiting[queue].append)(called)

    def _call_next(self) -> None:
        busy = [queue for queue, waiting in self._waiting.items() if waiting]
        self._holder = min(busy, key=self._served.__getitem__, default=None)
        if self._holder:
            self._waiting[self._holder].popleft().set()


class Slots:
    """Room for a few jobs at a time, given in order of arrival. It bounds the memory that long work takes."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._changed = threading.Condition()
        self._line: list[object] = []

    @contextmanager
    def taken(self, waiting: Callable[[int], None]) -> Iterator[None]:
        """Wait for a slot. Meanwhile `waiting` is told how many jobs are ahead, and may raise to leave the line."""
        place = object()
        with self._changed:
            self._line.append(place)
        try:
            while (ahead := self._line.index(place)) >= self._count:
                waiting(ahead)
                with self._changed:
                    self._changed.wait_for(lambda: self._line.index(place) < self._count, POLL_SECONDS)
            yield
        finally:
            with self._changed:
                self._line.remove(place)
                self._changed.notify_all()
