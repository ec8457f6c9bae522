"""Points as exercises print them: (1, 1) +, or ((1, -6), +1), or (2, 0, 5, yes), perhaps several to a line."""

import re

from linclass_app.files.numerals import write_number
from linclass_app.files.separators import Row

_NUMBER = r"[-−–+]?(?:\d++\.?\d*+|\.\d++)"
_CLASS = r"(?:[Cc]lass )?[-−–+]?[\w.]*\w|[-−–+]"
_NAME = r"(?:\w{1,4} ?= ?)?"
_PAIR = rf"{_NAME}[(\[] ?({_NUMBER} ?, ?{_NUMBER}) ?"
_LONGER = rf"{_NAME}[(\[] ?({_NUMBER}(?: ?, ?{_NUMBER}){{2,}}) ?"
_CLASS_INSIDE = rf", ?({_CLASS}) ?[)\]]"
_CLASS_AFTER = rf"[)\]] ?(?:(?:[,:→]|->) ?)?{_NAME}({_CLASS})(?: ?\))?"
_END = r"(?: ?[,;.] ?| |$)"
# (1, 2, 3) is a pair with its class, unless a class follows it. So the whole text is first read as pairs.
_POINTS = (
    re.compile(rf"(?:{_PAIR}{_CLASS_INSIDE}|(?:\( ?)?{_PAIR}{_CLASS_AFTER}){_END}"),
    re.compile(rf"(?:\( ?)?{_LONGER}{_CLASS_AFTER}{_END}"),
    re.compile(rf"{_LONGER}{_CLASS_INSIDE}{_END}"),
)
_LONGEST_TEXT = 20_000
_FRACTION = re.compile(r"(?<![\w./])(\d{1,15})/(?!0+\b)(\d{1,15})(?![\w./])")
_TEX_APART_FROM_CELLS = re.compile(r"\\(?:begin|end)\{\w+\}.*|\\(?:hline|\w{3,6}rule)|\\\\|\$")


def as_plain_rows(pasted: str) -> str:
    """Work out fractions, and take the cells out of a LaTeX table. In a file, 1/2 is more often a date or a name."""
    if "&" in pasted and "\\\\" in pasted:
        pasted = _TEX_APART_FROM_CELLS.sub("", pasted).replace("&", "\t")
    return _FRACTION.sub(lambda match: write_number(int(match[1]) / int(match[2])), pasted)


def exercise_rows(text: str) -> list[Row]:
    """Return a row for each point, or none unless the text holds nothing else, apart from a header."""
    if len(text) > _LONGEST_TEXT:
        return []
    return next(filter(None, (_rows_of(text, point) for point in _POINTS)), [])


def _rows_of(text: str, point: re.Pattern[str]) -> list[Row]:
    rows: list[Row] = []
    for number, line in enumerate(text.split("\n"), start=1):
        line = " ".join(line.split()).strip("{} ")
        if not point.sub("", line):
            found = (filter(None, groups) for groups in point.findall(line))
            rows += [(number, [*numbers.replace(" ", "").split(","), name]) for numbers, name in found]
        elif rows or any(each.search(line) for each in _POINTS):
            return []
        else:
            rows.append((number, re.findall(r"[^\s,()]+", line)))
    return rows if len(rows) > 1 or point.match(" ".join(text.split()).strip("{} ")) else []
