"""Numbers as people write them: 1.5, 1,5, 1 234,5, −2, (2), 12%, 5 cm, and the many ways to write a gap."""

import re
from collections.abc import Iterable
from typing import NamedTuple

# Exact spellings only: "None", "Na" and "-" are real class names.
MISSING_LABELS = frozenset(
    {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "\\N"}
    | {"#N/A", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#WERT!", "#VALEUR!"}
)
_MISSING_NUMBERS = {text.lower() for text in MISSING_LABELS} | {"none", "missing", "n.a.", ".", "-", "--", "–", "—"}

# A closed list, because "1st" and "2b" are class names.
UNIT = (
    r"[%‰$€£¥°]|°\s?[CF]|[kcmµμn]?m[²³23]?|[kmµμ]?g|[mµμ]?s|[mcd]?[lL]|[kMG]?Hz|[kh]?Pa|[km]?[VW]|kWh|k?cal|[kMG]B"
    r"|in|ft|lbs?|oz|min|sec|h|days?|years?|yrs?|mmHg|bpm|ppm|mph|km/h|m/s|[mµμ]?g/[dm]?[lL]|USD|EUR|GBP|CHF"
)

_PLAIN = re.compile(r"[+-]?(?:\d++\.?\d*+|\.\d++)(?:[eE][+-]?\d+)?", re.ASCII)
_ALL_PLAIN = {
    ".": re.compile(rf"(?:{_PLAIN.pattern}\0)++", re.ASCII),
    ",": re.compile(r"(?:[+-]?\d++(?:,\d++)?(?:[eE][+-]?\d+)?\0)++", re.ASCII),
}
_DECORATED = re.compile(
    rf"(?P<sign>[+-]?)(?P<currency>[$€£¥]?)\s?(?P<inner_sign>-?)(?P<digits>[.,]?\d(?>[\d.,' ]*\d|)\.?)"
    rf"(?P<exponent>[eE][+-]?\d+|D[+-]\d+)?(?P<trailing_sign>-?)\s?(?P<unit>{UNIT})?",
    re.ASCII,
)
_WITH_POINT = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[,' ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?")
_WITH_COMMA = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,\d+)?")
_TO_ASCII = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | str.maketrans("−–\xa0\u202f\u2009’", "--   '")
_LONGEST_NUMBER = 80


class Numeral(NamedTuple):
    """A cell's value if the decimal mark is a point, and if it is a comma. None where that reading is impossible."""

    with_point: float | None
    with_comma: float | None
    unit: str = ""

    @property
    def is_ambiguous(self) -> bool:
        return self.with_point is not None and self.with_comma is not None and self.with_point != self.with_comma


def is_missing_number(cell: str) -> bool:
    return cell.lower() in _MISSING_NUMBERS


def is_number(cell: str) -> bool:
    return len(cell) <= _LONGEST_NUMBER and (_PLAIN.fullmatch(cell) is not None or parse_numeral(cell) is not None)


def plain_mark(cells: list[str]) -> str | None:
    """Return the mark, "." or ",", if all these are bare numbers that have at most that one mark, once."""
    text = "\0".join(cells) + "\0"
    mark = "," if "," in text else "."
    return mark if _ALL_PLAIN[mark].fullmatch(text) and max(map(len, cells)) <= _LONGEST_NUMBER else None


def is_word(cell: str) -> bool:
    """Tell whether a cell is neither a number nor a gap."""
    return not is_missing_number(cell) and not is_number(cell)


def parse_numeral(cell: str) -> Numeral | None:
    """Return the possible readings of a cell, or None if it is not a number."""
    if len(cell) > _LONGEST_NUMBER:
        return None
    if cell[-4:-3] != "." and _PLAIN.fullmatch(cell):
        return Numeral(float(cell), None if "." in cell else float(cell))
    text = cell if cell.isascii() else cell.translate(_TO_ASCII).replace("\u200b", "")
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = "-" + text[1:-1]
    match = _DECORATED.fullmatch(text)
    if match is None:
        return None
    sign = match["sign"] + match["inner_sign"] + match["trailing_sign"]
    if len(sign) > 1:
        return None
    digits, exponent = match["digits"], (match["exponent"] or "").replace("D", "e")

    def reading(pattern: re.Pattern[str], thousands_mark: str) -> float | None:
        if not pattern.fullmatch(digits) or (exponent and thousands_mark in digits):
            return None
        bare = digits.replace(thousands_mark, "").replace(" ", "").replace("'", "")
        return float(sign + bare.replace(",", ".") + exponent)

    with_point, with_comma = reading(_WITH_POINT, ","), reading(_WITH_COMMA, ".")
    if with_point is None and with_comma is None:
        return None
    return Numeral(with_point, with_comma, match["currency"] or match["unit"] or "")


def write_number(value: float) -> str:
    """Write 1.125 as 1.1250, which cannot be taken for a thousand."""
    text = repr(value)
    return text + "0" if text[-4:-3] == "." else text


def decimal_marks(numerals: Iterable[Numeral | None]) -> set[str]:
    """Return the decimal marks that these numbers prove: 1,5 proves a comma, while 1,500 proves nothing."""
    marks = set()
    for numeral in numerals:
        if numeral and numeral.with_comma is None:
            marks.add(".")
        elif numeral and numeral.with_point is None:
            marks.add(",")
    return marks


def value_of(numeral: Numeral, decimal_mark: str) -> float:
    """Return the number. An ambiguous one follows `decimal_mark`; without that, its own mark is taken as decimal."""
    if numeral.is_ambiguous and decimal_mark:
        readings = [numeral.with_comma if decimal_mark == "," else numeral.with_point]
    else:
        readings = [numeral.with_point, numeral.with_comma]
    return min((reading for reading in readings if reading is not None), key=abs)
