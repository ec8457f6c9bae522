"""Read a column of texts, and say which columns hold some."""

from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app import checks
from linclass_app.data.texts import text_column
from linclass_app.files.columns import Faults, that_apply
from linclass_app.files.names import name_key, quoted, text_in
from linclass_app.files.pacing import paced
from linclass_app.files.table import Table
from linclass_app.files.text_layout import are_free_texts
from linclass_app.files.vocabulary import TEXT_NAME
from linclass_app.limits import MAX_TEXT_LENGTH


@dataclass(frozen=True, eq=False)
class Texts:
    """A column of texts, with an entry for every row of its table."""

    position: int
    names: tuple[str]
    values: NDArray[Any]  # (n, 1)
    faults: Faults
    notes: tuple[str, ...]

    def at(self, rows: NDArray[np.intp]) -> NDArray[Any]:
        return self.values[rows]


def read_texts(table: Table, column: int) -> Texts:
    """Each run of white space becomes one space."""
    whole = [text_in(cell) for cell in paced(chain.from_iterable(table.column(column)))]
    notes = []
    if cut := sum(len(text) > MAX_TEXT_LENGTH for text in whole):
        notes.append(f"Kept only the first {MAX_TEXT_LENGTH:,} characters of each text. That shortens {cut:,} of them.")
    values = text_column([checks.text(text[:MAX_TEXT_LENGTH]) for text in paced(whole)])
    faults = that_apply({f"{quoted(table.names[column])} is missing": values[:, 0] == ""})
    return Texts(column, (table.names[column] if table.headings[column] else "text",), values, faults, tuple(notes))


def text_columns(table: Table, label: int | None = None) -> list[int]:
    """The positions of those that could be the texts, the likeliest first."""
    positions = [position for position, is_numeric in enumerate(table.numeric) if not is_numeric and position != label]
    found = [each for each in positions if is_named_text(table, each) or are_free_texts(table.sample[each])]
    return sorted(found, key=lambda each: -sum(map(len, table.sample[each])))


def is_named_text(table: Table, position: int) -> bool:
    return bool(TEXT_NAME.fullmatch(name_key(table.headings[position])))
