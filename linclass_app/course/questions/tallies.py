"""How a room's answers are spread."""

from collections.abc import Iterable, Sequence

import numpy as np

from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Cell, cell, table
from linclass_app.stage.markup import percent
from linclass_app.stage.plots import plot

MOST_ROWS = 6
BINS = 21


def tally_table(rows: Iterable[tuple[str, int, bool]], total: int) -> Block:
    """Each row has an answer, how many gave it, and whether it is right."""
    listed = list(rows)
    if rest := total - sum(given for _, given, _ in listed):
        listed.append(("others", rest, False))
    cells: list[list[Cell]] = [
        [
            f"✓ {words}" if is_right else words,
            f"{given:,}",
            cell(percent(given / total), ("good" if is_right else "muted", round(2 * given / total, 2))),
        ]
        for words, given, is_right in listed
    ]
    return table(["answer", "students", "share"], cells)


def histogram(values: Sequence[float], right: float, tolerance: float, name: str) -> Block:
    """Centred on the right answer. Those far off, as a slip of the finger is, are piled in the outermost bars."""
    offsets = np.subtract(values, right)
    reach = max(float(np.quantile(np.abs(offsets), 0.9)), 4 * tolerance, 1e-9)
    counts, edges = np.histogram(offsets.clip(-reach, reach), BINS, (-reach, reach))
    edges, top = edges + right, 1.15 * counts.max()
    bars = [
        marks.path(
            [(left, 0), (left, height), (end, height), (end, 0)], closed=True, colour="accent", fill=0.5, width=1
        )
        for left, end, height in zip(edges, edges[1:], counts, strict=False)
        if height
    ]
    truth = marks.segments((right, 0), (right, top), colour="good", width=3)
    words = "How many students gave each answer. The green line is the right one."
    return plot("answers", (edges[0], edges[-1], 0, top), words, axes=(name, "students"), marks=[*bars, truth])
