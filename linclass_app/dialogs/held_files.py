"""The files chosen in a dialog. The browser has them, and sends one in pieces whenever the engine finds it missing."""

import zlib
from base64 import b64decode
from collections.abc import Mapping
from typing import Any

from linclass_app import checks
from linclass_app.dialogs.reading import Source
from linclass_app.files.limits import MAX_FILE_BYTES
from linclass_app.files.names import shorten
from linclass_app.files.pacing import paced
from linclass_app.files.workbook import is_workbook

PASTED = "The pasted text"
# A table and its test set.
MOST_FILES = 2
_PACKED_AT_ONCE = 100_000


class Missing(Exception):
    """The browser must send the file with this id, and call again."""


class _Arrival:
    """A file on its way. It is compressed as it comes, since a whole class may upload at once."""

    def __init__(self, file: str, size: int, head: bytes) -> None:
        self.file, self.size, self.received = file, size, 0
        self.is_workbook = is_workbook(head)
        self._packer = zlib.compressobj(level=1)
        self._packed: list[bytes] = []

    def add(self, data: bytes) -> None:
        self.received += len(data)
        for start in paced(range(0, len(data), _PACKED_AT_ONCE), 1):
            self._packed.append(self._packer.compress(data[start : start + _PACKED_AT_ONCE]))

    def content(self) -> tuple[bytes, ...]:
        """Joined, the pieces would take their memory twice: the system does not get back the gaps that they leave."""
        return *self._packed, self._packer.flush()


class HeldFiles:
    def __init__(self) -> None:
        # By id, the most recently used last: the compressed bytes, their size before, and whether they are a workbook.
        self._whole: dict[str, tuple[tuple[bytes, ...], int, bool]] = {}
        self._arriving: _Arrival | None = None

    def receive(self, piece: Mapping[str, Any]) -> None:
        """A piece out of order is dropped. Its file then stays missing, and is sent again."""
        file = checks.name(piece.get("id"), "A file's id")
        size = checks.whole(piece.get("size"), "A file's size", 0, MAX_FILE_BYTES)
        try:
            data = b64decode(piece.get("data", ""), validate=True)
        except (TypeError, ValueError):
            raise checks.Refused("A file did not arrive whole.") from None
        # If this work is cancelled, half a piece must not stay behind.
        arrival, self._arriving = self._arriving, None
        if piece.get("start") == 0:
            arrival = _Arrival(file, size, data)
        if arrival is None or (arrival.file, arrival.received) != (file, piece.get("start")):
            return
        if arrival.received + len(data) > arrival.size:
            raise checks.Refused("A file is larger than it was said to be.")
        arrival.add(data)
        if arrival.received < arrival.size:
            self._arriving = arrival
            return
        self._whole[file] = arrival.content(), arrival.size, arrival.is_workbook
        self._whole = dict(list(self._whole.items())[-MOST_FILES:])

    def source(self, described: Mapping[str, Any]) -> Source:
        """The file or pasted text that a control has described. Raises `Missing`."""
        file = checks.name(described.get("id"), "A file's id")
        if file not in self._whole:
            raise Missing(file)
        content, size, is_a_workbook = self._whole[file] = self._whole.pop(file)
        return Source(name_of(described), content, size, "name" not in described, is_a_workbook)


def name_of(described: Mapping[str, Any]) -> str:
    if "name" not in described:
        return PASTED
    return shorten(checks.words(described["name"], "A file's name", 1000), 100)
