"""Responses that are made and compressed once, and then sent from memory to every visitor."""

import asyncio
import gzip
import hashlib
from collections.abc import Callable, Hashable

from starlette.requests import Request
from starlette.responses import Response

# Values of Cache-Control. The first is only for an address that changes whenever its contents do.
FOR_GOOD = "public, max-age=31536000, immutable"
ASK_EACH_TIME = "no-cache"
NEVER = "no-store"
_COMPRESSIBLE = ("text/", "application/json", "image/svg")


class Prepared:
    def __init__(self, body: bytes, media_type: str) -> None:
        self._body = body
        self._media_type = media_type
        self._compressed = gzip.compress(body, mtime=0) if media_type.startswith(_COMPRESSIBLE) else None
        self._tag = f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'

    def response(self, request: Request, caching: str) -> Response:
        headers = {"ETag": self._tag, "Cache-Control": caching, "Vary": "Accept-Encoding"}
        if request.headers.get("if-none-match") == self._tag:
            return Response(status_code=304, headers=headers)
        if self._compressed and "gzip" in request.headers.get("accept-encoding", ""):
            headers["Content-Encoding"] = "gzip"
            return Response(self._compressed, media_type=self._media_type, headers=headers)
        return Response(self._body, media_type=self._media_type, headers=headers)


_made: dict[Hashable, asyncio.Task[Prepared]] = {}


async def once(make: Callable[..., Prepared], *arguments: Hashable) -> Prepared:
    """Return `make(*arguments)`, which runs once on a thread, however many visitors wait for it."""
    key = (make, *arguments)
    if key not in _made:
        _made[key] = asyncio.create_task(asyncio.to_thread(make, *arguments))
    try:
        return await asyncio.shield(_made[key])
    except Exception:
        _made.pop(key, None)  # the next visitor tries again
        raise


def forget_all() -> None:
    _made.clear()
