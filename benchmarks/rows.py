"""The benchmark's table."""

from collections.abc import Iterable
from typing import NamedTuple


class Row(NamedTuple):
    figure: str
    linclass: str
    baseline: str = ""
    target: str = ""
    met: bool | None = None  # None where a figure is only reported


def show(rows: Iterable[Row]) -> bool:
    """Print the rows of a Markdown table as they come, and return whether every target was met."""
    all_met = True
    for row in rows:
        verdict = {True: ": met", False: ": MISSED", None: ""}[None if row.met is None else bool(row.met)]
        print(f"| {row.figure} | {row.linclass} | {row.baseline} | {row.target}{verdict} |", flush=True)
        all_met &= verdict != ": MISSED"
    return all_met
