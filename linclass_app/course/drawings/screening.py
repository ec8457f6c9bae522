"""A two-class fit at a chosen threshold: its four outcomes, and the points by their probability."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block
from linclass_app.stage.markup import probability
from linclass_app.stage.plots import plot
from linclass_core import metrics
from linclass_core.scores import sigmoid
from linclass_core.shared.lazy import lazy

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
    def verdicts(self) -> tuple[NDArray[np.bool_], NDArray[np.float64], NDArray[np.bool_]]:
        """What a curve is drawn from."""
        return self.positive, self.scores, self.scores > self.cut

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
        """The same fit, with a cut that just finds this share of the positives: halfway to the next point below."""
        descending = np.sort(self.scores[self.positive])[::-1]
        last_found = descending[ceil(recall * len(descending) - 1e-9) - 1]
        below = self.scores[self.scores < last_found].max(initial=last_found - 1)
        return Screening(self.fit, float(min((last_found + below) / 2, np.nextafter(last_found, -np.inf))))


def probability_strip(test: Screening, handle: str) -> Block:
    """The points by their probability, the positives in a band above the negatives, with a handle on the threshold."""
    threshold, points = float(sigmoid(test.cut)), test.fit.points
    heights = 0.1 + 0.55 * test.positive + 0.25 * (points.ids * 0.618 % 1)
    sides = zip(test.fit.classes, (-1, 2), strict=True)
    cut = marks.line([-threshold, 1, 0], width=2)
    drawn = [
        *(
            marks.path([(threshold, -1), (x, -1), (x, 2), (threshold, 2)], fill=0.15, width=0, colour=k)
            for k, x in sides
        ),
        cut,
        marks.markers(np.column_stack([sigmoid(test.scores), heights]), points.labels),
        marks.handle(handle, (threshold, 0.5), body=[cut]),
    ]
    words = f"The points by their probability of being positive, cut at {probability(threshold)}."
    return plot("strip", (-0.05, 1.05, 0, 1), words, title="From p = 0 to p = 1", axes=None, marks=drawn, grow=0.6)
