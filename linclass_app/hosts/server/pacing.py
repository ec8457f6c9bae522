"""Letting newcomers in one at a time, so that a class that arrives at once does not stall those who are at work.

The event loop would otherwise answer hundreds of requests, and start as many threads, before it next read an edit.
"""

import asyncio
import time

from starlette.types import ASGIApp, Receive, Scope, Send

from linclass_app.hosts.server import jobs
from linclass_app.hosts.server.queues import Queue

# Between requests, while somebody waits for an edit's picture.
PAUSE_SECONDS = 0.002
# Between new sessions: at least about what one costs, and at most this while the earlier ones are not yet served.
LEAST_GAP_SECONDS, MOST_GAP_SECONDS = 0.02, 0.1
# Streamlit's. The app's sub-path comes before it.
SESSION_SOCKET = "/_stcore/stream"


class Pacing:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._requests = asyncio.Lock()
        self._sessions = asyncio.Lock()
        self._last_session = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._admit_request()
        elif scope["type"] == "websocket" and scope["path"].endswith(SESSION_SOCKET):
            await self._admit_session()
        await self._app(scope, receive, send)

    async def _admit_request(self) -> None:
        async with self._requests:
            await asyncio.sleep(PAUSE_SECONDS if jobs.are_under_way(*jobs.FIRST_QUEUES) else 0)

    async def _admit_session(self) -> None:
        async with self._sessions:
            while (gap := time.monotonic() - self._last_session) < MOST_GAP_SECONDS:
                if gap >= LEAST_GAP_SECONDS and not jobs.are_under_way(Queue.ARRIVAL):
                    break
                await asyncio.sleep(PAUSE_SECONDS)
            self._last_session = time.monotonic()
