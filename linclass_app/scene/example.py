"""The chosen example: the point whose prediction is explained, and through which a slice is taken."""

import numpy as np

from linclass_app.scene.edits import MAX_ID
from linclass_app.scene.model import Scene
from linclass_app.settings import Ladder

# Its value is the point's id.
EXAMPLE = Ladder(
    "example", "Example", "The point whose prediction is explained.", None, (-MAX_ID, MAX_ID), {None: "None"}
)


def chosen_row(scene: Scene) -> int | None:
    """None if no example has been chosen, or if it has been erased."""
    point_id = EXAMPLE.read(scene.knobs)
    if point_id is None:
        return None
    rows = np.flatnonzero(scene.points.ids == point_id)
    return int(rows[0]) if len(rows) else None
