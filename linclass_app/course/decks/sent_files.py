"""Files that a visitor chooses or drops on the stage. static/js/controls/files.js sends them."""

import base64
from collections.abc import Iterator
from typing import Any

from linclass_app import checks
from linclass_app.stage.block_types import FILES
from linclass_app.stage.blocks import Block


def files_button(label: str, name: str, largest: int, help: str, *, many: bool = False) -> Block:
    """It also takes files that are dropped anywhere on the stage, and with no label only those."""
    return FILES.make({"name": name, "label": label, "help": help, "largest": largest, "many": many})


def read_files(raw: Any, most: int) -> Iterator[tuple[str, bytes | None]]:
    """Names and contents. A file that is too large has no contents."""
    for each in checks.sequence(raw, "The files", 1, most):
        name, packed = checks.sequence(each, "A file", 2, 2)
        try:
            data = None if packed is None else base64.b64decode(packed, validate=True)
        except (TypeError, ValueError):
            raise checks.Refused("A file did not arrive whole.") from None
        yield checks.words(name, "A file's name", 1000), data
