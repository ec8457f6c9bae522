"""Points as exercises print them: (1, 1) +, or ((1, -6), +1), or (2, 0, yes), perhaps several to a line."""

import re

from linclass_app.files.numerals import write_number
from linclass_app.files.separators import Row

_NUMBER = r"[-−–+]?(?:\d++\.?\d*+|\.\d++)"
_CLASS = r"(?:[Cc]lass )?[-−–+]?[\w.]*\w|[-−–+]"
_NAME = r"(?:\w{1,4} ?= ?)?"
_OPENING = rf"{_NAME}[(\[] ?({_NUMBER}) ?, ?({_NUMBER}) ?"
_POINT = re.compile(
    rf"(?:{_OPENING}, ?({_CLASS}) ?[)\]]|(?:\( ?)?{_OPENING}[)\]] ?(?:(?:[,:→]|->) ?)?{_NAME}({_CLASS})(?: ?\))?)"
    r"(?: ?[,;.] ?| |$)"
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
    rows: list[Row] = []
    for number, line in enumerate(text.split("\n"), start=1):
        line = " ".join(line.split()).strip("{} ")
        if not _POINT.sub("", line):
            rows += [(number, list(filter(None, cells))) for cells in _POINT.findall(line)]
        elif rows or _POINT.search(line):
            return []
        else:
            rows.append((number, re.findall(r"[^\s,()]+", line)))
    return rows if len(rows) > 1 or _POINT.match(" ".join(text.split()).strip("{} ")) else []
