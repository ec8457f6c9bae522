"""The ROC and precision–recall curves, each with the point that the present threshold picks.

Both take, for each point: whether it is `positive`, its score, and whether it was `said` to be positive.
"""

import numpy as np
from numpy.typing import NDArray

from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.markup import percent, probability
from linclass_app.stage.plots import plot
from linclass_core import metrics

NO_PRECISION = "Nothing is predicted positive, so precision is undefined and the threshold has no point on the curve."


def roc_plot(positive: NDArray[np.bool_], scores: NDArray[np.float64], said: NDArray[np.bool_]) -> Block:
    x, y, _ = metrics.roc_curve(positive, scores)
    drawn = [
        marks.hill(x, y, "accent"),
        marks.segments((0, 0), (1, 1), colour="muted", dashed=True),
        marks.label((0.5, 0.5), "guessing", offset=(30, 18), colour="muted"),
    ]
    title, here = f"ROC: area {_area(metrics.area(x, y))}", (said[~positive].mean(), said[positive].mean())
    return _unit_plot("roc", ("false-positive rate", "recall"), title, drawn, here)


def precision_recall_plot(positive: NDArray[np.bool_], scores: NDArray[np.float64], said: NDArray[np.bool_]) -> Block:
    curve, chance = metrics.precision_recall_curve(positive, scores), positive.mean()
    drawn = [
        marks.hill(np.r_[0, curve.recall].repeat(2)[1:-1], curve.precision.repeat(2), "accent"),
        marks.segments((0, chance), (1, chance), colour="muted", dashed=True),
        marks.label((0.25, chance), "guessing", offset=(0, -11), colour="muted"),
    ]
    title = f"Precision–recall: area {_area(metrics.average_precision(curve))}"
    here = (said[positive].mean(), positive[said].mean()) if said.any() else None
    return _unit_plot("precision", ("recall", "precision"), title, drawn, here)


def _area(total: float) -> str:
    """A sum of many strips can miss 1 by rounding alone."""
    return probability(round(total, 12), 3)


def _unit_plot(
    name: str, axes: tuple[str, str], title: str, drawn: list[Spec], here: tuple[float, float] | None
) -> Block:
    if here:
        drawn = [*drawn, marks.dots(here, 11, colour="paper"), marks.dots(here, 8)]
    threshold = f"The threshold gives {percent(here[1])} at {percent(here[0])}." if here else NO_PRECISION
    words = f"The curve of {axes[1]} against {axes[0]}. {threshold}"
    return plot(name, (-0.05, 1.05, -0.06, 1.08), words, title=title, axes=axes, marks=drawn)
