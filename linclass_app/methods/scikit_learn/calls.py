"""A constructor call as a value, so that the same description can be run and be written as source."""

import math
from importlib import import_module
from typing import Any

from linclass_app.methods.scikit_learn import releases

LINE_LENGTH = 100
INDENT = "    "


class Call:
    def __init__(self, path: str, /, *arguments: Any, **keywords: Any) -> None:
        self.module, _, self.name = path.rpartition(".")
        self.arguments, self.keywords = arguments, keywords

    def on(self, release: releases.Release) -> "Call":
        """The call as it is made on one release of scikit-learn."""

        def settled(part: Any) -> Any:
            return part.on(release) if isinstance(part, Call) else part

        keywords = {key: settled(part) for key, part in self.keywords.items()}
        return Call(f"{self.module}.{self.name}", *map(settled, self.arguments), **keywords)

    def run(self) -> Any:
        def value(part: Any) -> Any:
            return part.run() if isinstance(part, Call) else part

        constructor = getattr(import_module(self.module), self.name)
        return constructor(*map(value, self.arguments), **{key: value(part) for key, part in self.keywords.items()})

    def imports(self) -> set[tuple[str, str]]:
        inner = (part.imports() for part in (*self.arguments, *self.keywords.values()) if isinstance(part, Call))
        return {(self.module, self.name)}.union(*inner)


class Respelled(Call):
    """A call whose arguments scikit-learn names otherwise from one release on."""

    def __init__(self, older: Call, release: releases.Release, newer: Call) -> None:
        super().__init__(f"{older.module}.{older.name}")
        self.older, self.release, self.newer = older, release, newer

    def on(self, release: releases.Release) -> Call:
        return (self.newer if release >= self.release else self.older).on(release)

    def run(self) -> Any:
        return self.on(releases.installed()).run()


def source(value: Any, indent: str = "", taken: int = 0) -> str:
    """Write a call or a literal, broken into lines if it does not fit beside `taken` other characters."""
    parts: list[tuple[str, Any]]
    inner = indent + INDENT
    if isinstance(value, Respelled):
        lines = source(value.newer, inner), f"if VERSION >= {value.release}", f"else {source(value.older, inner, 5)}"
        return "(" + "".join(f"\n{inner}{line}" for line in lines) + f"\n{indent})"
    if isinstance(value, Call):
        opening, closing = f"{value.name}(", ")"
        parts = [*(("", part) for part in value.arguments), *((f"{k}=", part) for k, part in value.keywords.items())]
    elif isinstance(value, dict):
        opening, closing, parts = "{", "}", [(f"{source(key)}: ", part) for key, part in value.items()]
    elif isinstance(value, list):
        opening, closing, parts = "[", "]", [("", part) for part in value]
    else:
        return 'float("inf")' if value == math.inf else repr(value)
    written = [label + source(part, inner, len(label) + 1) for label, part in parts]
    line = opening + ", ".join(written) + closing
    if "\n" not in line and len(indent) + taken + len(line) <= LINE_LENGTH:
        return line
    return opening + "".join(f"\n{inner}{part}," for part in written) + f"\n{indent}{closing}"
