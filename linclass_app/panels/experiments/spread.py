"""Many fits on one board: each boundary faint, their vote, and a map of where they disagree."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from linclass_app.experiments.series import Series
from linclass_app.experiments.world import MAP_NODES, NEW_TRUTH, World
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec, column, text
from linclass_app.stage.fields import grid_field, levels_field, tally_field
from linclass_app.stage.markup import count, swatch
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_core.estimator import Predictions

# The map darkens by a step where the vote's share falls below each of these.
AGREEMENTS = (0.6, 0.7, 0.8, 0.9)
BAYES_DETAIL, VOTE_DETAIL = (90, 4), (32, 7)
SINGLE, VOTE, BAYES = 0, 4, 3  # the series whose pens they are drawn with


class Spread(NamedTuple):
    field: Spec | None
    marks: list[Spec]
    legend: Block
    description: str


def spread_of(shot: Shot, series: Series) -> Spread:
    world, drawn = series.world, len(series.lines) + len(series.curves)
    opacity = float(np.clip(3 / (drawn + 1) ** 0.6, 0.05, 0.6))
    pen: marks.Pen = {"colour": f"series{SINGLE}", "width": 1, "opacity": opacity}
    shown = [marks.lines(series.lines, **pen), *(marks.boundary(curve, **pen) for curve in series.curves)]
    legend = [f"{swatch(SINGLE)} {count(drawn, 'fit')}" + f" of {series.fitted:,}" * (drawn < series.fitted)]
    field = None
    if world.varies == NEW_TRUTH:
        legend[0] += ", each to a line of its own"
    elif series.fitted and not series.map_votes.any():
        legend = ["On texts, it has no boundary to draw"]
    elif series.fitted:
        agreement = series.map_votes.max(axis=1).reshape(MAP_NODES, MAP_NODES, 1) / series.fitted
        field = levels_field(world.box, _blurred(agreement)[..., 0].round(2), AGREEMENTS, "muted")
        shown.append(marks.boundary(_vote(series), colour=f"series{VOTE}", width=3.5))
        legend += [f"{swatch(VOTE)} their majority vote"]
        if world.floor is not None:
            shown.append(marks.boundary(_bayes(shot, world), colour=f"series{BAYES}", width=2.5, dashed=True))
            legend += [f"{swatch(BAYES)} Bayes boundary"]
        legend[0] += ", all alike" if series.fitted > 1 and agreement.min() == 1 else ", grey where they disagree"
    words = f"The boundaries of {count(drawn, 'fit')} of {series.case.method.name}."
    return Spread(field, shown, text(_on_one_line(legend), "hint"), words)


def spread_board(shot: Shot, series: Series, title: str) -> Block:
    """Over the scene's points, with its legend."""
    field, shown, legend, words = spread_of(shot, series)
    picture = board(shot, None, title=title, field=field, marks=shown, description=words)
    return column(picture | {"followsWindow": False, "solid": series.world.is_fresh}, legend, grow=1)


def _vote(series: Series) -> Spec:
    """Straight lines can be asked anywhere. Other fits are known only at the nodes of the map."""
    box = series.world.box
    if len(series.lines) < series.fitted or series.world.scene.points.class_count > 2:
        return tally_field(box, _blurred(series.map_votes.reshape(MAP_NODES, MAP_NODES, -1) / series.fitted))
    lines = np.array(series.lines)

    def predictions(X: NDArray[np.float64]) -> Predictions:
        votes = np.count_nonzero(-lines[:, 0] < X @ lines[:, 1:].T, axis=1)
        return Predictions((2 * votes > len(lines)).astype(np.intp), None, None)

    return grid_field(predictions, (0, 1), box, VOTE_DETAIL)


def _on_one_line(entries: Sequence[str]) -> str:
    return "\N{EM SPACE} ".join(entry.replace(" ", "\N{NO-BREAK SPACE}") for entry in entries)


def _blurred(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Where the fits agree to within one cell of the map, its outlines would otherwise be stairs."""
    for axis in (0, 1, 0, 1):
        along = np.moveaxis(values, axis, 0)
        padded = np.concatenate([along[:1], along, along[-1:]])
        values = np.moveaxis((padded[:-2] + 2 * along + padded[2:]) / 4, 0, axis)
    return values


def _bayes(shot: Shot, world: World) -> Spec:
    def predictions(X: NDArray[np.float64]) -> Predictions:
        return Predictions(world.truth_at(X).argmax(axis=1), None, None)

    classes = range(world.scene.points.class_count)
    return shot.remember(("bayes", world), lambda: grid_field(predictions, classes, world.box, BAYES_DETAIL))
