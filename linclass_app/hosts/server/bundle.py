"""The stage's scripts and styles as text, for a host that carries them in one piece."""

import posixpath
import re

from linclass_app.hosts.server import assets

_SHEET = re.compile(r'"(css/\w+|vendor/icons)"')
_IMPORT = re.compile(r'^(import [^;]*? from )"(\.[^"]+)";', re.MULTILINE)
_COMMENT = re.compile(r"^\s*(//.*|/\*\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)


def text(name: str) -> str:
    file = assets.files()[name]
    return file.decode() if isinstance(file, bytes) else file.read_text(encoding="utf-8")


def styles(*more: str) -> str:
    """The sheets that every stage needs, and these."""
    return "".join(text(f"{name}.css") for name in (*_SHEET.findall(text("js/resources.js")), *more))


def modules(entry: str) -> dict[str, str]:
    """The entry and all that it imports, by name, each importing the others by their names."""
    found: dict[str, str] = {}
    waiting = [entry]

    def named(statement: re.Match[str]) -> str:
        waiting.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), statement[2])))
        return f'{statement[1]}"{waiting[-1]}";'

    while waiting:
        if (name := waiting.pop()) not in found:
            address = f'new URL("{assets.address(name)}", document.baseURI)'
            found[name] = _IMPORT.sub(named, _COMMENT.sub("", text(name))).replace("import.meta.url", address)
    return found
