"""Serving the board's files, so that no other host is ever asked for anything, and noticing a developer's edits."""

import asyncio
import math
import time
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from linclass_app.hosts.server import assets, bundle, prepared
from linclass_app.hosts.server.prepared import Prepared

# A class that arrives at once shares one look at the disk.
LOOK_SECONDS = 0.5


class _Watch:
    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._looked_at = -math.inf
        self._times: dict[Path, int] = {}

    async def look(self) -> None:
        async with self._lock:
            if time.monotonic() - self._looked_at < LOOK_SECONDS:
                return
            times = await asyncio.to_thread(assets.times_of_change)
            if times != self._times:
                self._times = times
                assets.read_again()
                await asyncio.to_thread(assets.version)
                prepared.forget_all()
            self._looked_at = time.monotonic()


_watch = _Watch()


async def notice_edits() -> None:
    """Call it before serving a page. If a file has changed, the page then names new addresses for all of them."""
    await _watch.look()


def _file(name: str) -> Prepared:
    if name in bundle.JOINED:
        make, media_type = bundle.JOINED[name]
        return Prepared(make().encode(), media_type)
    return Prepared(bundle.contents(name), assets.MEDIA_TYPES[Path(name).suffix])


async def serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in assets.files() and name not in bundle.JOINED:
        return Response(status_code=404)
    file = await prepared.once(_file, name)
    is_current = request.path_params["version"] == assets.version()
    return file.response(request, prepared.FOR_GOOD if is_current else prepared.NEVER)
