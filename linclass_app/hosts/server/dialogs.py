"""Dialogs on a server. Their calls share the stage's socket, and their work takes turns with everyone's pictures."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import Any, TypeVar

from starlette.websockets import WebSocketDisconnect

from linclass_app.checks import Refused
from linclass_app.dialogs.base import Host
from linclass_app.dialogs.calls import Dialogs
from linclass_app.engine.workspace import Workspace
from linclass_app.files.pacing import resting_by
from linclass_app.hosts.server.apart import NoFreeWorker, Workers, WorkerTimedOut
from linclass_app.hosts.server.jobs import Job
from linclass_app.hosts.server.queues import Slots
from linclass_app.hosts.server.wire import Wire
from linclass_app.hosts.timing import Cancelled
from linclass_app.limits import MAX_SESSIONS, WORKER_PATIENCE, WORKER_SECONDS, WORKERS

T = TypeVar("T")
BUSY = "The server is busy with other visitors' cross-checks. Close this and try again in a minute."
TOO_SLOW = (
    f"Not finished: scikit-learn may take {WORKER_SECONDS:g} s here, and needs more for this fit. Fewer points, "
    "classes or features would finish, and the script under Share runs on your own computer with no limit."
)
PROGRESS_SECONDS = 1.0
# Reading takes about five times a file's size in memory, and two files at once finish no sooner.
READ_ALONE_BYTES = 12 * 2**20

_largest_files = Slots(1)
_processes = Workers(WORKERS, WORKER_SECONDS, WORKER_PATIENCE)
_threads = ThreadPoolExecutor(max_workers=MAX_SESSIONS, thread_name_prefix="dialog")


class ServerHost(Host):
    """For one call."""

    has_links = True
    has_processes = True
    local_advice = (
        "Start LinClass with --server.address=0.0.0.0, open it at this computer's network address, "
        "and share from there."
    )

    def __init__(self) -> None:
        self.job = Job()
        self.job.progress = "Working"

    def answer(self, dialogs: Dialogs, call: Mapping[str, Any]) -> dict[str, Any] | None:
        """None if the job is cancelled."""
        with suppress(Cancelled), self.job.running(), resting_by(self.job.resting):
            return dialogs.answer(call, self)
        return None

    def limited(self, seconds: float) -> AbstractContextManager[object]:
        return self.job.limited(seconds, "Fitting")

    @contextmanager
    def heavy_work(self, size: int) -> Iterator[None]:
        with ExitStack() as slot:
            with self.job.resting():
                if size > READ_ALONE_BYTES:
                    slot.enter_context(self.job.in_a_slot(slots=_largest_files))
                slot.enter_context(self.job.in_a_slot())
            self.job.progress = "Reading"
            yield

    def run_apart(self, function: Callable[..., T], *arguments: Any) -> T:
        try:
            with self.job.resting():
                return _processes.run(function, *arguments)
        except NoFreeWorker:
            raise Refused(BUSY) from None
        except WorkerTimedOut:
            raise Refused(TOO_SLOW) from None


class DialogCalls:
    """One visitor's. They have one job at a time, and a newer call takes the place of the one before."""

    def __init__(self, workspace: Workspace) -> None:
        self._dialogs = Dialogs(workspace)
        self._waiting: tuple[Wire, Mapping[str, Any]] | None = None
        self._host: ServerHost | None = None
        self._task: asyncio.Task[None] | None = None

    def take(self, wire: Wire, call: Mapping[str, Any]) -> None:
        self._waiting = wire, call
        if self._host:
            self._host.job.cancel()
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._answer_all())

    async def _answer_all(self) -> None:
        while self._waiting:
            (wire, call), self._waiting = self._waiting, None
            host = self._host = ServerHost()
            work = asyncio.get_running_loop().run_in_executor(_threads, host.answer, self._dialogs, call)
            try:
                await _report(wire, call.get("number"), host.job, work)
            except WebSocketDisconnect:  # the browser calls again on its next socket
                host.job.cancel()
                await asyncio.wait([work])
        self._host = None


async def _report(wire: Wire, number: object, job: Job, work: asyncio.Future[dict[str, Any] | None]) -> None:
    """Send word of a job's progress, and then its reply."""
    while not (await asyncio.wait([work], timeout=PROGRESS_SECONDS))[0]:
        await wire.send({"dialog": {"number": number, "busy": job.progress}})
    if (reply := work.result()) is not None:
        await wire.send({"dialog": {"number": number, **reply}})
