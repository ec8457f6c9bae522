"""A board that shows how fast a probability changes across its boundary."""

import numpy as np
from numpy.typing import NDArray

from linclass_app.course.drawings import graphs
from linclass_app.fitting import Fit
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.fields import weights_field
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_core.scores import logit


def banded_board(shot: Shot, fit: Fit, line: NDArray[np.float64], *extra: Spec, grow: float = 1) -> Block:
    """The board, with the lines on which p is 0.1 and 0.9."""
    drawn = []
    for p, side in ((0.1, -1), (0.9, 1)):
        level = line - [float(logit(p)), 0, 0]
        drawn.append(marks.line(level, dashed=True))
        drawn.append(graphs.line_label(level, shot.scene.frame, f"p = {p}", 0.9 * side, side))
    field = weights_field(line, fit.classes, probabilistic=True)
    words = "Dashed lines mark the probabilities 0.1 and 0.9."
    return board(shot, fit, field=field, marks=[*drawn, *extra], description=words, grow=grow)
