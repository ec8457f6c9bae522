"""The parts of a picture that a step of a deck can show or hide.

Saved decks name a part by its `id`, so an id never changes. The `label` beside its tick may be reworded freely.
"""

from typing import NamedTuple


class Part(NamedTuple):
    id: str
    label: str
    is_control: bool = False


# Every part but the controls, each of which is a part of its own.
PARTS: dict[str, Part] = {}


def _declare(id: str, *, label: str) -> Part:
    PARTS[id] = Part(id, label)
    return PARTS[id]


# A block belongs to one of these by its type.
TOOLS = _declare("Drawing tools", label="Drawing tools")
REPLAY = _declare("Replay", label="Replay")
WORKED_STEP = _declare("Worked step", label="Worked step")
FORMULA = _declare("Formula", label="Formula")
LARGE_FIGURES = _declare("Large figures", label="Large figures")
TABLES = _declare("Tables", label="Tables")
WORDS = _declare("The page's own words", label="The page's own words")
PLOTS = _declare("Other plots", label="Other plots")
IMAGES = _declare("Pictures", label="Pictures")
OTHER = _declare("Other panels", label="Other panels")

# A page puts a block into one of these with `blocks.part`.
DATA_SETS = _declare("Data sets", label="Data sets")
WORKSHEET = _declare("Worksheet", label="Worksheet")
LISTING = _declare("Table of points", label="Table of points")
NEVER = _declare("", label="")  # shown by no step
