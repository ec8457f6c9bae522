"""The page at which students join: the stage alone, with all its scripts and styles in one compressed answer.

Fetched one by one, its modules would take a dozen round trips of a lecture hall's Wi-Fi. An import map carries them.
"""

import gzip
import json
import posixpath
import re
from collections.abc import Collection
from functools import cache

from starlette.requests import Request
from starlette.responses import Response

from linclass_app.hosts.server import assets
from linclass_app.stage import palette

ENTRY = "hosts/join/join.js"
_SHEET = re.compile(r'"(css/\w+|vendor/icons)"')
_IMPORT = re.compile(r'^(import [^;]*? from )"(\.[^"]+)";', re.MULTILINE)
_COMMENT = re.compile(r"^\s*(//.*|/\*\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)


def join_route(taken: Collection[str]) -> str:
    """A teacher's lesson keeps its route."""
    return "join-2" if "join" in taken else "join"


def _text(name: str) -> str:
    file = assets.files()[name]
    return file.decode() if isinstance(file, bytes) else file.read_text(encoding="utf-8")


def _modules() -> dict[str, str]:
    """The entry and all that it imports, by name, each importing the others by their names."""
    modules: dict[str, str] = {}
    waiting = [ENTRY]

    def named(found: re.Match[str]) -> str:
        waiting.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2])))
        return f'{found[1]}"{waiting[-1]}";'

    while waiting:
        if (name := waiting.pop()) not in modules:
            address = f'new URL("{assets.address(name)}", document.baseURI)'
            modules[name] = _IMPORT.sub(named, _COMMENT.sub("", _text(name))).replace("import.meta.url", address)
    return modules


@cache
def _page() -> tuple[bytes, bytes]:
    """Plain, and compressed."""

    def as_address(source: str) -> str:
        return "data:text/javascript;charset=utf-8," + re.sub(r"[%#<\n]", lambda sign: f"%{ord(sign[0]):02X}", source)

    imports = {name: as_address(source) for name, source in _modules().items()}
    sheets = [*_SHEET.findall(_text("js/resources.js")), "css/decks", "hosts/join/join"]
    parts = {
        "styles": "".join(_text(f"{name}.css") for name in sheets),
        "imports": json.dumps({"imports": imports}, ensure_ascii=False),
        "palette": json.dumps({"light": palette.LIGHT, "dark": palette.DARK}),
        "icon": assets.address("icon.svg"),
    }
    frame = (assets.STATIC / "hosts" / "join" / "join.html").read_text(encoding="utf-8")
    page = re.sub(r"\{\{(\w+)\}\}", lambda name: parts[name[1]], frame).encode()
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
