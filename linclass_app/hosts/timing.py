"""The time limits on one piece of work, which the server and a static site both keep."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from linclass_app.limits import PICTURE_SECONDS
from linclass_app.stage.allowance import Allowance, Overrun

# Work that has had this much time of its own is long, and gives way to newer input.
LONG_SECONDS = 0.25
# Before a job's time is up, solvers are asked to stop, which leaves this long to show what they have.
GRACE_SECONDS = 3.0
# A fuller picture follows a pause this long, and a late one sends word of its progress this often.
PAUSE_SECONDS, PROGRESS_SECONDS = 0.12, 0.25


class Cancelled(BaseException):
    """Newer input made this work pointless. It is no error, so `except Exception` lets it pass."""


class Timed(Allowance):
    """Work that is given up after `allowed` seconds. Its checkpoints keep `spent` up to date."""

    time_slice = LONG_SECONDS / 3  # so that a picture with two of them is not long work

    def __init__(self, allowed: float = math.inf) -> None:
        self.progress = "Fitting"
        self.spent = 0.0
        self._started = time.thread_time()
        self._deadline = PICTURE_SECONDS - GRACE_SECONDS
        self._allowed = allowed

    @contextmanager
    def limited(self, seconds: float, progress: str) -> Iterator[None]:
        """Tell solvers to stop after `seconds` more of this job's own time."""
        outer = self._deadline, self.progress
        self._deadline = min(self._deadline, time.thread_time() - self._started + seconds)
        self.progress = progress
        try:
            yield
        finally:
            self._deadline, self.progress = outer

    def extend(self) -> None:
        self._allowed = self.spent + GRACE_SECONDS

    def _is_up(self, now: float) -> bool:
        if now > self._allowed:
            raise Overrun
        return now > self._deadline
