"""One job in the worker, which hears no message while it runs."""

import time
from collections.abc import Callable

from linclass_app.hosts.timing import PROGRESS_SECONDS, Cancelled, Timed
from linclass_app.limits import PICTURE_SECONDS

# Asking the page whether it has news is a request that blocks, so it is not done at every checkpoint.
GLANCE_SECONDS = 0.03


class Watch(Timed):
    """Once it has had `patience` seconds, it gives way to newer input. A late one reports its progress."""

    def __init__(self, is_overtaken: Callable[[], bool], patience: float, report: Callable[[str], None]) -> None:
        super().__init__(PICTURE_SECONDS)
        self._is_overtaken, self._report = is_overtaken, report
        self._glance_at, self._report_at = max(patience, GLANCE_SECONDS), PROGRESS_SECONDS

    def checkpoint(self) -> bool:
        now = self.spent = time.thread_time() - self._started
        if now > self._glance_at:
            if self._is_overtaken():
                raise Cancelled
            # A busy browser is slow to answer. That wait is no work, and must not cut a fit short.
            self._started = time.thread_time() - now
            self._glance_at = now + GLANCE_SECONDS
        if now > self._report_at:
            self._report(self.progress)
            self._report_at = now + PROGRESS_SECONDS
        return self._is_up(now)
