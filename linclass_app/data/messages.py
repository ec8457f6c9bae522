"""Messages: short texts that are wanted or spam. They are made up and model-labelled."""

import csv
from functools import cache
from typing import Any

from numpy.typing import NDArray

from linclass_app.data import on_demand
from linclass_app.data.texts import text_column

CLASSES = ("wanted", "spam")
CREDIT = "The messages are made up and model-labelled."
HELP = f"Short messages that are wanted or spam. {CREDIT}"
THUMBNAIL = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 99 99' fill='none' stroke-width='6' stroke-linecap='round'"
    " stroke='#7a8499' stroke-linejoin='round'><path d='M8 8h66v32H26L14 50V40H8zM22 24h38'/>"
    "<path d='M91 53H25v30h48l12 10V83h6zM39 68h38'/></svg>"
)


@cache
def table() -> tuple[NDArray[Any], tuple[int, ...]]:
    """The texts as a column, and the position of each one's class."""
    rows = list(csv.DictReader(on_demand.read(on_demand.MESSAGES).decode().splitlines()))
    return text_column([row["message"] for row in rows]), tuple(CLASSES.index(row["label"]) for row in rows)
