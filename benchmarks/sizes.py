"""With LINCLASS_TINY set, each benchmark runs once at a tiny size. That shows that it works, and measures nothing."""

import os
from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

T = TypeVar("T")

IS_TINY = bool(os.environ.get("LINCLASS_TINY"))


def sized(full: T, tiny: T) -> T:
    return tiny if IS_TINY else full


def all_or_first(cases: Iterable[T]) -> list[T]:
    return list(islice(cases, sized(None, 1)))
