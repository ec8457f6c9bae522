"""Checks on values that come from outside. Each returns the value, or raises `Refused` naming the cause."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app.limits import MAX_COORDINATE, MAX_NAME_LENGTH, MAX_TEXT_LENGTH
from linclass_app.number_format import figure

# Fewer are checked more quickly one by one.
FEW_VALUES = 10
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class Refused(ValueError):
    """A request that cannot be met. Its message is a sentence for the user."""


def quoted(value: object) -> str:
    text = repr(value) if isinstance(value, str | int | float | None) else f"a {type(value).__name__}"
    return text if len(text) <= 40 else text[:39] + "…"


def is_number(value: object) -> bool:
    # The comparison also rejects NaN.
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= 1e300


def number(value: Any, what: str, low: float = -MAX_COORDINATE, high: float = MAX_COORDINATE) -> float:
    if not is_number(value) or not low <= value <= high:
        raise Refused(f"{what} must be a number from {figure(low, 6)} to {figure(high, 6)}, not {quoted(value)}.")
    return float(value)


def whole(value: Any, what: str, low: float, high: float) -> int:
    if not is_number(value) or not low <= value <= high or value != int(value):
        raise Refused(f"{what} must be a whole number from {low:.0f} to {high:.0f}, not {quoted(value)}.")
    return int(value)


def flag(value: Any, what: str) -> bool:
    if not isinstance(value, bool):
        raise Refused(f"{what} must be true or false, not {quoted(value)}.")
    return value


def name(value: Any, what: str) -> str:
    if isinstance(value, str) and not value:
        raise Refused(f"{what} cannot be empty.")
    if not isinstance(value, str) or not 0 < len(value) <= MAX_NAME_LENGTH:
        raise Refused(f"{what} must be text of 1 to {MAX_NAME_LENGTH} characters, not {quoted(value)}.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in value):
        raise Refused(f"{what} must not hold control characters.")
    return value


def words(value: Any, what: str, longest: int, has_lines: bool = False) -> str:
    """Control characters, which pasted text often has, become spaces."""
    if not isinstance(value, str):
        raise Refused(f"“{what}” must be text, not {quoted(value)}.")
    if len(value) > longest:
        raise Refused(f"“{what}” takes at most {longest:,} characters, and this has {len(value):,}.")
    kept = "\n\t" if has_lines else ""
    return "".join(each if each in kept or unicodedata.category(each) not in ("Cc", "Cs") else " " for each in value)


def text(value: Any) -> str:
    """One to classify. Control characters, and so line breaks, become spaces."""
    if not isinstance(value, str):
        raise Refused(f"A text was expected, not {quoted(value)}.")
    if len(value) > MAX_TEXT_LENGTH:
        raise Refused(f"A text has at most {MAX_TEXT_LENGTH:,} characters, and this has {len(value):,}.")
    return _CONTROL.sub(" ", value)


def sequence(value: Any, what: str, shortest: int, longest: int) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise Refused(f"{what} must be a list, not {quoted(value)}.")
    if not shortest <= len(value) <= longest:
        allowed = f"{shortest:,}" if shortest == longest else f"{shortest:,} to {longest:,}"
        raise Refused(f"{what} must hold {allowed} values, not {len(value):,}.")
    return list(value)


def mapping(value: Any, what: str) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise Refused(f"{what} must be a set of named values, not {quoted(value)}.")
    return value


def numbers(values: list[Any], what: str) -> NDArray[np.float64]:
    if (array := _all_within(values, -MAX_COORDINATE, MAX_COORDINATE)) is not None:
        return array
    return np.array([number(value, what) for value in values], dtype=np.float64)


def wholes(values: list[Any], what: str, low: int, high: int) -> NDArray[np.int64]:
    if (array := _all_within(values, low, high)) is not None and not (array % 1).any():
        return array.astype(np.int64)
    return np.array([whole(value, what, low, high) for value in values], dtype=np.int64)


def _all_within(values: list[Any], low: float, high: float) -> NDArray[np.float64] | None:
    """Check a long list at once. After None, a look at each value finds the one to name."""
    if len(values) < FEW_VALUES or not set(map(type, values)) <= {int, float}:
        return None
    try:
        array = np.array(values, dtype=np.float64)
    except OverflowError:
        return None
    return array if low <= array.min() and array.max() <= high else None


def rows(values: list[Any], width: int) -> NDArray[np.float64]:
    cells = list(chain.from_iterable(sequence(each, "A place", width, width) for each in values))
    return numbers(cells, "A coordinate").reshape(len(values), width)


def row(value: Any, width: int) -> tuple[float, ...]:
    return tuple(number(part, "A coordinate") for part in sequence(value, "A place", width, width))


def place(value: Any) -> tuple[float, float]:
    x, y = row(value, 2)
    return x, y


def box(value: Any, what: str) -> tuple[float, float, float, float]:
    """Check xmin, xmax, ymin, ymax. A box may reach well beyond the farthest legal point."""
    reach = 1000 * MAX_COORDINATE
    left, right, bottom, top = (number(edge, what, -reach, reach) for edge in sequence(value, what, 4, 4))
    if not (right - left > 1e-100 and top - bottom > 1e-100):
        raise Refused(f"{what} must have a positive width and height.")
    return left, right, bottom, top
