"""The stage's scripts and styles as text, for a host that carries them in one piece."""

import json
import posixpath
import re
from collections.abc import Callable, Mapping

from linclass_app.hosts.server import assets

_SHEET = re.compile(r'"(css/\w+|vendor/icons)"')
_IMPORT = re.compile(r'^(import [^;]*? from )"(\.[^"]+)"(?=;)', re.MULTILINE)
# Not the types in comments, which are `typeof import("…")` or `import("…").Name`.
_ON_DEMAND = re.compile(r'(?<!typeof )(import\()"(\.[^"]+)"(?!\)\.[A-Z])')
_COMMENT = re.compile(r"^\s*(//.*|/\*\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)


def contents(name: str) -> bytes:
    file = assets.files()[name]
    return file if isinstance(file, bytes) else file.read_bytes()


def text(name: str) -> str:
    return contents(name).decode().replace("\r\n", "\n")


def filled(page: str, parts: Mapping[str, str]) -> str:
    """A page from `static/`, with each {{name}} replaced."""
    return re.sub(r"\{\{(\w+)\}\}", lambda name: parts[name[1]], (assets.STATIC / page).read_text(encoding="utf-8"))


def essential_sheets() -> list[str]:
    return _SHEET.findall(text("js/browser/resources.js"))


def styles(*more: str) -> str:
    """The sheets that every stage needs, and these."""
    return "".join(text(f"{name}.css") for name in (*essential_sheets(), *more))


def _on_the_server(name: str) -> str:
    return f'new URL("{assets.address(name)}", document.baseURI)'


def modules(entry: str, address: Callable[[str], str] = _on_the_server, *, whole: bool = False) -> dict[str, str]:
    """The entry and all that it imports, by name, each importing the others by their names.

    `address` gives the JavaScript for where a module would lie. The `whole` has those imported on demand too;
    otherwise they are fetched from there.
    """
    found: dict[str, str] = {}
    waiting = [entry]

    def imported(statement: re.Match[str]) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(name), statement[2]))

    def named(statement: re.Match[str]) -> str:
        waiting.append(imported(statement))
        return f'{statement[1]}"{waiting[-1]}"'

    def fetched(statement: re.Match[str]) -> str:
        return statement[1] + address(imported(statement))

    while waiting:
        if (name := waiting.pop()) not in found:
            source = _IMPORT.sub(named, _COMMENT.sub("", text(name))).replace("import.meta.url", address(name))
            found[name] = _ON_DEMAND.sub(named if whole else fetched, source)
    return found


def _app_modules() -> str:
    return json.dumps(modules("hosts/streamlit/host.js"), ensure_ascii=False)


# The files that the server makes for the app's pages, each with its media type.
JOINED: dict[str, tuple[Callable[[], str], str]] = {
    "modules.json": (_app_modules, "application/json"),
    "essentials.css": (styles, "text/css"),
}
