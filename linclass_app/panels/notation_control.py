"""The choice of a course's notation."""

from linclass_app.notation import BISHOP, NAMES, Notation
from linclass_app.settings import Choice
from linclass_app.stage.blocks import Block, menu, part
from linclass_app.stage.parts import NEVER

NOTATION = Choice(
    "notation",
    "Symbols",
    "The letters for the label, the weights and the bias, on every page and in the lessons. "
    "Where y is the label, f is the score.",
    BISHOP.key,
    NAMES,
)


def notation_control(notation: Notation) -> Block:
    """The workspace answers it, for all pages. A deck has a notation of its own, and so never shows it."""
    return part(NEVER, menu(NOTATION, notation.key))
