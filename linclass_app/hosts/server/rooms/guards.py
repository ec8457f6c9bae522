"""Limits on how often something may be done."""

import time
from collections.abc import Hashable

from starlette.requests import HTTPConnection

MOST_ADDRESSES = 10_000


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


class Bucket:
    """Allows `rate` a second, and twice as many at once."""

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._left, self._filled = 2 * rate, time.monotonic()

    def allows(self) -> bool:
        now = time.monotonic()
        self._left, self._filled = min(2 * self._rate, self._left + self._rate * (now - self._filled)), now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Tries:
    """The different things that each address has tried lately. The same thing again is no guess, and costs nothing."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._tried: dict[str, tuple[float, set[Hashable]]] = {}

    def _of(self, address: str) -> set[Hashable]:
        now = time.monotonic()
        if address in self._tried and now - self._tried[address][0] > self._seconds:
            del self._tried[address]
        if address not in self._tried and len(self._tried) >= MOST_ADDRESSES:
            del self._tried[next(iter(self._tried))]
        return self._tried.setdefault(address, (now, set()))[1]

    def allows(self, address: str, thing: Hashable) -> bool:
        return thing in self._of(address) or len(self._of(address)) < self._most

    def note(self, address: str, thing: Hashable) -> None:
        self._of(address).add(thing)
