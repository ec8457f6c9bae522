"""Running code that passes no checkpoints in a process of its own, where it can be stopped and holds up nobody.

`multiprocessing` would run Streamlit's main script again in each process, and its pools cannot stop a single job.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from linclass_app.checks import Refused

T = TypeVar("T")
TIME_WAS_UP = 124  # as an exit status
IDLE_SECONDS = 300
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class NoFreeWorker(Exception):
    """No process came free in time."""


class WorkerTimedOut(Exception):
    """The job used up its processor time, and its process was ended."""


class Workers:
    """At most `count` processes. One is kept for a while after a job, with its imports. All end with the server."""

    def __init__(self, count: int, seconds: float, patience: float) -> None:
        self._places = threading.Semaphore(count)
        self._seconds, self._patience = seconds, patience
        self._idle: subprocess.Popen[bytes] | None = None
        self._retirement = threading.Timer(IDLE_SECONDS, self.close)
        self._guard = threading.Lock()

    def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """Return `function(*arguments)`, all of which must pickle, or raise what it raises."""
        job = pickle.dumps((self._seconds, function, arguments))
        if not self._places.acquire(timeout=self._patience):
            raise NoFreeWorker
        try:
            returned, outcome = self._ask(self._take(), job)
        finally:
            self._places.release()
        if not returned:
            raise outcome
        return outcome

    def close(self) -> None:
        self._keep(None)

    def _swap(self, process: subprocess.Popen[bytes] | None) -> subprocess.Popen[bytes] | None:
        with self._guard:
            self._retirement.cancel()
            kept, self._idle = self._idle, process
            if process:
                self._retirement = threading.Timer(IDLE_SECONDS, self.close)
                self._retirement.daemon = True
                self._retirement.start()
        return kept

    def _keep(self, process: subprocess.Popen[bytes] | None) -> None:
        if spare := self._swap(process):
            spare.kill()
            _end(spare)

    def _take(self) -> subprocess.Popen[bytes]:
        if (kept := self._swap(None)) and kept.poll() is None:
            return kept
        environment = {**os.environ, **ONE_THREAD, "PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-P", "-m", __name__]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)

    def _ask(self, process: subprocess.Popen[bytes], job: bytes) -> tuple[bool, Any]:
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(job)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            if _end(process) == TIME_WAS_UP:
                raise WorkerTimedOut from None
            raise Refused("The work ended unexpectedly. The server may be short of memory.") from None
        self._keep(process)
        return answer


def _end(process: subprocess.Popen[bytes]) -> int:
    """The end of its input ends a process that is still waiting."""
    with suppress(OSError):
        process.communicate()
    return process.wait()


def _watch(deadline: float, finished: threading.Event) -> None:
    while not finished.wait(0.05):
        if time.process_time() > deadline:
            os._exit(TIME_WAS_UP)


def _serve() -> None:
    if sys.platform != "win32":
        os.nice(5)  # the boards come first
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a job prints must not mix with the answers
    while True:
        seconds, function, arguments = pickle.load(sys.stdin.buffer)
        finished = threading.Event()
        threading.Thread(target=_watch, args=(time.process_time() + seconds, finished), daemon=True).start()
        try:
            answer = True, function(*arguments)
        except Exception as error:
            answer = False, error
        finished.set()
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    with suppress(EOFError, KeyboardInterrupt, BrokenPipeError):  # the server has gone
        _serve()
