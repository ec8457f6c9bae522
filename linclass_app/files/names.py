"""Class and column names: tidied on the way in, and protected on the way out so that they come back unchanged."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence

from linclass_app.files.numerals import MISSING_LABELS, is_word, parse_numeral, value_of
from linclass_app.files.vocabulary import FLAGGED_NAME
from linclass_app.limits import MAX_NAME_LENGTH

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# Where Excel's separator is the semicolon, it starts a new cell there whatever the quotes say.
_FORMULA_AFTER_SEMICOLON = re.compile(r';[\s"]*[=+\-@]')
_SIGN = re.compile(r"\(?([-−–+])(?:ve)?\)?")
_LONGEST_NORMALIZED = 300  # normalizing takes quadratic time on long runs of accents


def column_name(cell: str) -> str:
    """Return the name that a cell holds. Text in single quotes is taken literally."""
    if _is_protected(cell):
        return _CONTROL.sub(" ", cell[1:-1].replace(";'", ";"))
    if cell.isascii() and cell.isprintable():  # the usual case, and much quicker
        return " ".join(cell.split())
    visible = _CONTROL.sub(" ", _INVISIBLE.sub("", cell))
    if len(visible) <= _LONGEST_NORMALIZED:
        visible = unicodedata.normalize("NFC", visible)
    return " ".join(visible.split())


def text_in(cell: str) -> str:
    """Return the text that a cell holds. Single quotes round it are part of it, unless `protect` put them there."""
    text = column_name(cell)
    if _is_protected(cell) and protect(text) != cell:
        return f"'{text}'"
    return text


def class_name(cell: str, decimal_mark: str = "") -> str | None:
    """Return the class that a cell names, or None for a gap. 1, 1.0 and +1 are all "1"; the code 01 stays "01"."""
    name = column_name(cell)
    if _is_protected(cell):
        return name
    if name in MISSING_LABELS:
        return None
    numeral = parse_numeral(name)
    if numeral is None or numeral.unit or re.fullmatch(r"0\d+|.*[-).]", name):
        return name
    value = value_of(numeral, decimal_mark)
    if abs(value) >= 1e15:  # beyond this, different codes would round to one float
        return name
    return str(int(value)) if value.is_integer() else repr(value)


def protect(name: str) -> str:
    """Put single quotes round a name that a spreadsheet would run or convert, or that would not read back."""
    plain = unicodedata.normalize("NFKC", name)
    starts_safely = plain[:1].isalpha() or not plain[:1].isascii()
    reads_back = is_word(name) and class_name(name) == name and not FLAGGED_NAME.fullmatch(name)
    if starts_safely and reads_back and not _FORMULA_AFTER_SEMICOLON.search(plain):
        return name
    return "'" + name.replace(";", ";'") + "'"


def _is_protected(cell: str) -> bool:
    return len(cell) > 2 and cell[0] == cell[-1] == "'"


def shorten(name: str, length: int = MAX_NAME_LENGTH) -> str:
    return name if len(name) <= length else name[: length - 1] + "…"


def with_unit(name: str, unit: str) -> str:
    """Return "length (cm)", unless the name already ends in its unit."""
    if name.endswith((f"({unit})", f"[{unit}]", f" {unit}", f"_{unit}")):
        return name
    suffix = f" ({shorten(unit, 20)})"
    return shorten(name, MAX_NAME_LENGTH - len(suffix)) + suffix


def quoted(text: str) -> str:
    """Return a short, printable form of a cell for use in a message."""
    return f"“{shorten(_CONTROL.sub(' ', text[:100]), 40)}”"


def short_and_distinct(names: Sequence[str]) -> list[str]:
    """Shorten names to the limit and number the repeats: a, a (2), a (3). Names that are already fine never change."""
    reserved = {name for name in names if len(name) <= MAX_NAME_LENGTH}
    result: dict[str, None] = {}
    last_number: dict[str, int] = {}
    for name in names:
        candidate = stem = shorten(name)
        while candidate in result or (candidate != name and candidate in reserved):
            last_number[stem] = last_number.get(stem, 1) + 1
            suffix = f" ({last_number[stem]})"
            candidate = shorten(name, MAX_NAME_LENGTH - len(suffix)) + suffix
        result[candidate] = None
    return list(result)


def name_key(name: str) -> str:
    """Return what is left of a name without case, spacing and punctuation: Bill_Length gives "bill length"."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name[:_LONGEST_NORMALIZED]).casefold()))


def lookalikes(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield each name that differs from an earlier one only in case or punctuation, after that one."""
    first_with: dict[str, str] = {}
    for name in names:
        key = name_key(name) + "".join(sign for sign in name if sign in "<=>+−")
        key += "-" * (name.startswith("-") + name.endswith("-"))
        if key and not parse_numeral(name) and first_with.setdefault(key, name) != name:
            yield first_with[key], name


class NameFinder:
    def __init__(self, names: Sequence[str]) -> None:
        self._positions: dict[Callable[[str], str], dict[str, list[int]]] = {str: {}, column_name: {}, name_key: {}}
        for simplify, positions in self._positions.items():
            for position, name in enumerate(names):
                positions.setdefault(simplify(name), []).append(position)

    def find(self, wanted: str) -> int | None:
        """Return the position of a name, or of the only one that differs from it just in case and punctuation."""
        for simplify, positions in self._positions.items():
            matches = positions.get(simplify(wanted), [])
            if len(matches) == 1:
                return matches[0]
        return None


def list_names(names: Sequence[str]) -> str:
    return ", ".join(map(quoted, names[:20])) + (", …" if len(names) > 20 else "")


def natural_order(name: str) -> tuple[int, float, list[str | int], str]:
    """Sort key: numbers by value, then text with "class 2" before "class 10". A minus comes before a plus."""
    if sign := _SIGN.fullmatch(name):
        return 0, math.inf if sign[1] == "+" else -math.inf, [], name
    if numeral := parse_numeral(name):
        return 0, value_of(numeral, ""), [], name
    parts = re.split(r"([0-9]{1,18})", name.casefold())
    return 1, 0.0, [int(part) if position % 2 else part for position, part in enumerate(parts)], name
