"""The page at which students join: the stage alone, with all its scripts and styles in one compressed answer.

Fetched one by one, its modules would take a dozen round trips of a lecture hall's Wi-Fi. An import map carries them.
"""

import gzip
import json
import re
from functools import cache

from starlette.requests import Request
from starlette.responses import Response

from linclass_app.hosts.server import assets, bundle
from linclass_app.stage import palette

ENTRY = "hosts/join/join.js"


@cache
def _page() -> tuple[bytes, bytes]:
    """Plain, and compressed."""

    def as_address(source: str) -> str:
        return "data:text/javascript;charset=utf-8," + re.sub(r"[%#<\n]", lambda sign: f"%{ord(sign[0]):02X}", source)

    imports = {name: as_address(source) for name, source in bundle.modules(ENTRY).items()}
    parts = {
        "styles": bundle.styles("css/decks", "hosts/join/join"),
        "imports": json.dumps({"imports": imports}, ensure_ascii=False),
        "palette": json.dumps({"light": palette.LIGHT, "dark": palette.DARK}),
        "icon": assets.address("icon.svg"),
    }
    page = bundle.filled("hosts/join/join.html", parts).encode()
    return page, gzip.compress(page)


async def serve(request: Request) -> Response:
    headers = {"ETag": f'W/"{assets.version()}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    is_packed = "gzip" in request.headers.get("accept-encoding", "")
    return Response(
        _page()[is_packed],
        media_type="text/html",
        headers=headers | {"Content-Encoding": "gzip"} if is_packed else headers,
    )
