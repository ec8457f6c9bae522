"""The buttons that put one's own example in the training set."""

import numpy as np
from numpy.typing import ArrayLike

from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block, button, column, part, row, text
from linclass_app.stage.markup import chip, plain
from linclass_app.stage.parts import TOOLS


def adding(scene: Scene, action: str, noun: str, example: ArrayLike | None) -> Block:
    """`example` is a row of the table, or None while there is none. A button sends (`action`, its class)."""
    label = None if example is None else _added_as(scene, example)
    if label is None:
        help = f"Add the {noun} to the training set, with this class."
        buttons = (
            button(f"Add as {plain(name)}", action, each, help=help, disabled=example is None)
            for each, name in enumerate(scene.class_names)
        )
        offer = column(text("Add it to the [[?training set]]:", "hint"), row(*buttons, style="inline wrapping"))
    else:
        offer = column(text(f"This {noun} is in the training set, as {chip(label)}.", "good"))
    # It adds a point, so a step with locked points leaves it out.
    return part(TOOLS, offer)


def _added_as(scene: Scene, example: ArrayLike) -> int | None:
    points = scene.points
    added = np.flatnonzero((points.ids < 0) & ~points.held_out)
    same = added[(points.values[added] == np.array(example, points.values.dtype)).all(axis=1)]
    return int(points.labels[same[-1]]) if len(same) else None
