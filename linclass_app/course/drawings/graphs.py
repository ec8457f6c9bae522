"""Marks for the small graphs that stand beside a board, and for labelling a line."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linclass_app.scene.model import Box
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec, row
from linclass_app.stage.marks import Colour
from linclass_core.theory.hyperplane import nearest_place


def pair(*pictures: Block) -> Block:
    """Pictures side by side, or one above the other on a screen that is nearly square."""
    return row(*pictures, style="pair")


def curve(x: ArrayLike, y: ArrayLike, colour: Colour = "ink", width: float = 3, dashed: bool = False) -> Spec:
    return marks.path(np.column_stack([x, y]), colour=colour, width=width, dashed=dashed)


def histogram(edges: ArrayLike, heights: ArrayLike, colour: Colour) -> Spec:
    """The filled outline of a bar between each pair of edges."""
    return marks.hill(np.repeat(edges, 2)[1:-1], np.repeat(heights, 2), colour)


def bars(values: Sequence[float], words: Sequence[str], colours: Sequence[Colour]) -> list[Spec]:
    """Bars from x = 0, the first at the top, for a plot from y = 0 to y = len(values). Each has its words above it."""
    drawn = []
    for top, value, label, colour in zip(range(len(values), 0, -1), values, words, colours, strict=True):
        corners = [(0, top - 0.9), (value, top - 0.9), (value, top - 0.48), (0, top - 0.48)]
        drawn.append(marks.path(corners, closed=True, fill=0.8, colour=colour, width=1))
        drawn.append(marks.label((0, top - 0.26), label, offset=(3.4 * len(label), 0)))
    return drawn


def legend(top: tuple[float, float], colours: Mapping[str, Colour]) -> list[Spec]:
    """The name of each curve in its colour, in a list that hangs from `top`."""
    return [
        marks.label(top, name, offset=(0, 16 + 18 * index), colour=colour)
        for index, (name, colour) in enumerate(colours.items())
    ]


def line_label(line: NDArray[np.float64], frame: Box, words: str, height: float, side: int) -> Spec:
    """Words on one `side` (±1) of a line, `height` half-frames up from its place nearest to the frame's centre."""
    left, right, bottom, top = frame
    across, up = line[1:] / max(np.hypot(*line[1:]), 1e-50)
    along = np.array([-up, across]) * (1 if across >= 0 else -1)
    offset = side * across * (8 + 3.4 * len(words)), -side * up * 14
    middle = nearest_place(line, [(left + right) / 2, (bottom + top) / 2])
    return marks.label(middle + along * height * (top - bottom) / 2, words, offset=offset)
