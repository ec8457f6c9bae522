"""Large tables on their way between a stage and the engine. static/js/connection/table_carrier.js is the other end.

Documents name such a table by its hash. Whichever side lacks it gets it in pieces, which are no requests: they are
answered at once, and draw nothing.
"""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from contextlib import suppress
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from linclass_app import checks
from linclass_app.engine.requests import Request
from linclass_app.scene.table import MAX_TABLE_BYTES, Table

PIECE_BYTES = 2**19
# A stage asks for no more until one has come.
PIECES_AT_ONCE = 4
# For one request: the present scene's table, and those that Undo can reach.
MOST_BYTES_RECEIVED = 3 * MAX_TABLE_BYTES

# Two tabs, or a page before and after a reload, then hold one copy. Each must first send the whole table.
_in_memory: WeakValueDictionary[str, Table] = WeakValueDictionary()


class TableExchange:
    """One conversation's. `tables` are those of its workspace, by hash."""

    def __init__(self, tables: MutableMapping[str, Table]) -> None:
        self._tables = tables
        # The number of the request that the stage will send again, after the tables that it names.
        self._awaited: int | None = None
        self._received: list[Table] = []
        self._arriving = bytearray()
        self._room = 0

    def named(self, tables: Iterable[Table]) -> list[str]:
        """Their hashes, by which a stage can then ask for them."""
        by_hash = {table.digest: table for table in tables}
        self._tables.update(by_hash)
        _in_memory.update(by_hash)
        return sorted(by_hash)

    def is_skipped(self, raw: Mapping[str, Any]) -> bool:
        """Whether a request was sent behind the awaited one. The stage sends those again too."""
        return self._awaited is not None and raw.get("request") != self._awaited

    def ask_for_missing(self, request: Request) -> dict[str, Any] | None:
        """It asks once. The request then goes ahead without the tables that the browser has lost."""
        if self._awaited is not None:
            return None
        missing = [name for name in dict.fromkeys(_hashes_in(request)) if name not in self._tables]
        if not missing:
            return None
        self._awaited, self._room = request.number, MOST_BYTES_RECEIVED
        return {"missing": missing, "request": request.number}

    def with_tables(self, request: Request) -> Request:
        """The request holds its tables, so that they last until its scenes do."""
        tables = [self._tables.get(name) for name in _hashes_in(request)]
        self._awaited, self._received, self._arriving, self._room = None, [], bytearray(), 0
        return replace(request, tables=tables) if tables else request

    def answer(self, message: Mapping[str, Any]) -> dict[str, Any]:
        """Take a piece of a table, or give one."""
        if "data" in message:
            self._take(message)
            return {}
        return piece_of(self._tables, message)

    def _take(self, piece: Mapping[str, Any]) -> None:
        """A table that is damaged, or that nobody asked for, stays missing."""
        start = _start(piece)
        size = checks.whole(piece.get("size"), "A table's size", 0, 1e15)
        try:
            data = b64decode(piece["data"], validate=True)
        except (TypeError, ValueError):
            raise checks.Refused("A table did not arrive whole.") from None
        if start == 0:
            self._arriving = bytearray()
        if start != len(self._arriving) or not start + len(data) <= size <= min(self._room, MAX_TABLE_BYTES):
            return
        self._arriving += data
        if len(self._arriving) < size:
            return
        whole, self._arriving = bytes(self._arriving), bytearray()
        self._room -= size
        with suppress(checks.Refused):
            table = Table.read(whole)
            table = self._tables[table.digest] = _in_memory.setdefault(table.digest, table)
            self._received.append(table)


def piece_of(tables: Mapping[str, Table], wanted: Mapping[str, Any]) -> dict[str, Any]:
    """It is empty if the wanted table is not among these."""
    start, table = _start(wanted), tables.get(_hash(wanted.get("hash")))
    if table is None:
        return {"size": 0, "data": ""}
    return {"size": len(table.data), "data": b64encode(table.data[start : start + PIECE_BYTES]).decode()}


def _start(piece: Mapping[str, Any]) -> int:
    return checks.whole(piece.get("start"), "A piece's start", 0, MAX_TABLE_BYTES)


def _hash(raw: Any) -> str:
    if isinstance(raw, str) and re.fullmatch(r"[0-9a-f]{64}", raw):
        return raw
    return ""


def _hashes_in(request: Request) -> list[str]:
    """The most needed first. Nothing has checked the documents yet."""
    names = (_hash(_part(document, "points", "table")) for document in _documents_in(request))
    return [name for name in names if name]


def _documents_in(request: Request) -> Iterator[Any]:
    yield from request.saved.values()
    for edit in request.edits:
        if edit.get("kind") == "open":
            yield _part(edit, "moment", "document")
    for history in request.histories.values():
        for side in "past", "future", "steps":
            if isinstance(snapshots := _part(history, side), list):
                yield from (_part(snapshot, "document") for snapshot in reversed(snapshots))


def _part(raw: Any, *keys: str) -> Any:
    for key in keys:
        raw = raw.get(key) if isinstance(raw, dict) else None
    return raw
