"""The little markup of the stage's text: `**bold**`, `$TeX$`, and `[[2]]` for a class's marker and name.

The browser builds text nodes from it, never HTML. `[[?feature]]` and `[[?classes|class]]` mark a term of the
glossary (static/js/text/glossary.js). `hints.py` adds words that follow the device and the tool, and
`notation.py` the symbols that follow the course.
"""

import re

from linclass_app.number_format import distribution, figure, fixed, percent, probability, tex, tex_figure

# All that a page writes its text with, numbers included.
__all__ = [
    "STRUT",
    "chip",
    "count",
    "distribution",
    "figure",
    "fixed",
    "percent",
    "plain",
    "probability",
    "swatch",
    "tex",
    "tex_figure",
    "tex_text",
    "unmarked",
    "without_terms",
]

_TEX_ESCAPES = {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "‹": "‹{}",  # or it could start a placeholder
    **{character: "\\" + character for character in "{}$&#%_"},
}

TERM = re.compile(r"\[\[\?(?P<words>[^\[\]|]+)(?:\|(?P<term>[^\[\]|]+))?\]\]")

# Keeps a line of tall fractions clear of its neighbours.
STRUT = r"\vphantom{\dfrac{\big(}{\big(}}"


def plain(text: str) -> str:
    """Protect a user's words from being read as markup."""
    return re.sub(r"([\\$*\[‹])", r"\\\1", text)


def without_terms(text: str) -> str:
    """The text with each term of the glossary as ordinary words."""
    return TERM.sub(r"\g<words>", text)


def unmarked(text: str) -> str:
    """The bare words of a text whose only markup is bold and terms, for where no markup is read."""
    return re.sub(r"\\(.)|\*\*", r"\1", without_terms(text))


def tex_text(text: str) -> str:
    """Set a user's words inside a formula."""
    return r"\text{" + "".join(_TEX_ESCAPES.get(character, character) for character in text) + "}"


def chip(label: int, named: bool = True) -> str:
    """Show a class by its marker, and by its name unless room is short."""
    return f"[[{label}]]" if named else f"[[{label}.]]"


def swatch(series: int) -> str:
    """Show the line with which one of several methods is drawn: colour "series0" and so on, the odd ones dashed."""
    return f"[[-{series}]]"


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
