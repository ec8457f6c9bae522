"""The table of points. The stage has their coordinates already; this adds what the fit makes of the rows in view."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit, NoFit
from linclass_app.limits import MAX_PASTED_CHARACTERS
from linclass_app.panels import per_point
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice
from linclass_app.stage.block_types import POINT_TABLE
from linclass_app.stage.blocks import Block, Spec, menu, row, text
from linclass_app.stage.markup import count, figure
from linclass_app.stage.plots import SNAP
from linclass_app.stage.shot import Shot

# The stage reports the rows that it wants as the left and right edges of a window of this name.
NAME = "point_table"
ROWS_SENT = 200
LOSS = Choice(
    "loss",
    "Loss",
    "The loss that is shown for each point. The first is the classifier's usual one.",
    "usual",
    {"usual": "", **per_point.LOSSES},
)
LOOKS = (LOSS, SNAP)


def point_table(shot: Shot, fit: Fit | NoFit) -> list[Block | None]:
    points = shot.scene.points
    start, end = map(int, shot.viewing.windows.get(NAME, (0, 0))[:2])
    first = max(0, min(start, len(points) - ROWS_SENT))
    part = slice(first, max(end, first + ROWS_SENT))
    snapping = menu(SNAP, shot.knob(SNAP))
    if isinstance(fit, NoFit) or not len(points):
        return [_table(points.ids[part], []), _unticked(shot.scene), None, row(snapping, style="inline options")]
    offered = per_point.losses_of(fit)
    choice = replace(LOSS, default=offered[0], options={key: per_point.LOSSES[key] for key in offered})
    loss = shot.knob(choice)
    losses = shot.remember((fit, loss), lambda: per_point.losses(fit, loss))
    distances = shot.remember((fit, "distances"), lambda: per_point.distances(fit))
    table = _table(points.ids[part], _columns(fit, part, losses, distances))
    options = row(snapping, menu(choice, loss) if len(offered) > 1 else None, style="inline options")
    return [table, _unticked(shot.scene), _totals(fit, losses, distances), options]


def _table(ids: NDArray[np.int32], columns: list[Spec]) -> Block:
    return POINT_TABLE.make(
        {"name": NAME, "ids": ids, "columns": columns, "longestPaste": MAX_PASTED_CHARACTERS, "grow": 1}
    )


def _unticked(scene: Scene) -> Block | None:
    others = len(scene.column_names) - scene.points.width
    if len(scene.column_names) == 2 or not others:
        return None
    return text(f"Not shown: {count(others, 'unticked column')}, where a new row gets the mean.", "hint")


def _columns(fit: Fit, part: slice, losses: NDArray[np.float64], distances: NDArray[np.float64] | None) -> list[Spec]:
    X, labels = fit.points.X[part], fit.points.labels[part]
    whose = "of the positive class" if len(fit.classes) == 2 else "of the point's own class"
    columns = [
        ("score", f"The score {whose}.", per_point.scores(fit, X, labels)),
        ("predicted", "The prediction for the point.", fit.predicted[part]),
        ("p", f"The probability {whose}.", per_point.probabilities(fit, X, labels)),
        ("loss", "The point's loss, of the kind that is chosen below.", losses[part]),
        ("distance", "To the boundary; negative on the wrong side.", None if distances is None else distances[part]),
    ]
    return [
        {
            "name": name,
            "help": help,
            "values": np.ascontiguousarray(values),
            "isClass": name == "predicted",
            "isShare": name == "p",
        }
        for name, help, values in columns
        if values is not None
    ]


def _totals(fit: Fit, losses: NDArray[np.float64], distances: NDArray[np.float64] | None) -> Block | None:
    counted = ~fit.points.held_out
    if not counted.any():
        return None
    words = f"Training loss: sum **{figure(losses[counted].sum(), 4)}**, mean **{figure(losses[counted].mean(), 4)}**."
    if distances is not None and (margin := distances[counted].min()) > 0:
        words += f" Margin **{figure(margin, 4)}**."
    return text(words, "hint")
