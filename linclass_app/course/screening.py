"""A two-class fit at a chosen threshold: its four outcomes, and the curves on which that threshold is one point."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import NDArray

from linclass_app.course import graphs
from linclass_app.fitting import Fit
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block
from linclass_app.stage.markup import percent
from linclass_app.stage.plots import plot
from linclass_core import metrics
from linclass_core.lazy import lazy
from linclass_core.scores import sigmoid

# In the order of the confusion matrix's cells, row by row.
OUTCOMES = {"TN": "true negative", "FP": "false positive", "FN": "false negative", "TP": "true positive"}


@dataclass(frozen=True)
class Screening:
    """A fit's verdict on every point, when it says "positive" wherever the log odds are above `cut`."""

    fit: Fit
    cut: float = 0.0

    @lazy
    def positive(self) -> NDArray[np.bool_]:
        return self.fit.points.labels == self.fit.classes[1]

    @lazy
    def scores(self) -> NDArray[np.float64]:
        return self.fit.model.decision_function(self.fit.points.X)

    @lazy
    def outcomes(self) -> NDArray[np.intp]:
        """Each point's position in OUTCOMES."""
        return 2 * self.positive + (self.scores > self.cut)

    @property
    def confusion(self) -> NDArray[np.intp]:
        return np.bincount(self.outcomes, minlength=4).reshape(2, 2)

    @property
    def precision(self) -> float:
        return metrics.precision(self.confusion)[1]

    @property
    def recall(self) -> float:
        return metrics.recall(self.confusion)[1]

    @property
    def false_positive_rate(self) -> float:
        return 1 - metrics.recall(self.confusion)[0]

    def finding(self, recall: float) -> "Screening":
        """The same fit, with the highest cut that finds this share of the positives."""
        descending = np.sort(self.scores[self.positive])[::-1]
        last_found = descending[ceil(recall * len(descending) - 1e-9) - 1]
        return Screening(self.fit, float(np.nextafter(last_found, -np.inf)))


def _unit_plot(name: str, axes: tuple[str, str], title: str, drawn: list[Block], here: tuple[float, float]) -> Block:
    if np.isfinite(here).all():
        drawn = [*drawn, marks.dots(here, 11, colour="paper"), marks.dots(here, 8)]
    words = f"The curve of {axes[1]} against {axes[0]}. The threshold gives {percent(here[1])} at {percent(here[0])}."
    return plot(name, (-0.05, 1.05, -0.06, 1.08), words, title=title, axes=axes, marks=drawn)


def roc_plot(test: Screening) -> Block:
    x, y, _ = metrics.roc_curve(test.positive, test.scores)
    drawn = [
        graphs.hill(x, y, "accent"),
        marks.segments((0, 0), (1, 1), colour="muted", dashed=True),
        marks.label((0.5, 0.5), "guessing", offset=(30, 18), colour="muted"),
    ]
    title, here = f"ROC: area {metrics.area(x, y):.2f}", (test.false_positive_rate, test.recall)
    return _unit_plot("roc", ("false-positive rate", "recall"), title, drawn, here)


def precision_recall_plot(test: Screening) -> Block:
    curve, chance = metrics.precision_recall_curve(test.positive, test.scores), test.positive.mean()
    drawn = [
        graphs.hill(np.r_[0, curve.recall].repeat(2)[1:-1], curve.precision.repeat(2), "accent"),
        marks.segments((0, chance), (1, chance), colour="muted", dashed=True),
        marks.label((0.25, chance), "guessing", offset=(0, -11), colour="muted"),
    ]
    title = f"Precision–recall: area {metrics.average_precision(curve):.2f}"
    return _unit_plot("precision", ("recall", "precision"), title, drawn, (test.recall, test.precision))


def probability_strip(test: Screening, handle: str) -> Block:
    """The points by their probability, the positives in a band above the negatives, with a handle on the threshold."""
    threshold, points = float(sigmoid(test.cut)), test.fit.points
    heights = 0.1 + 0.55 * test.positive + 0.25 * (points.ids * 0.618 % 1)
    sides = zip(test.fit.classes, (-1, 2), strict=True)
    drawn = [
        *(
            marks.path([(threshold, -1), (x, -1), (x, 2), (threshold, 2)], fill=0.15, width=0, colour=k)
            for k, x in sides
        ),
        marks.line([-threshold, 1, 0], width=2),
        marks.markers(np.column_stack([sigmoid(test.scores), heights]), points.labels),
        marks.handle(handle, (threshold, 0.5)),
    ]
    words = f"The points by their probability of being positive, cut at {threshold:.2f}."
    return plot("strip", (-0.05, 1.05, 0, 1), words, title="From p = 0 to p = 1", axes=None, marks=drawn, grow=0.6)
