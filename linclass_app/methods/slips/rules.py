"""The perceptron and gradient descent as students write them: under any convention, and with any of the usual slips."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linclass_core.arrays import Flags, Floats, Indices
from linclass_core.scores import sigmoid
from linclass_core.shared.lazy import lazy


class Update(NamedTuple):
    """One step: `after` = `before` + `rate` × `factor` × `direction`."""

    before: Floats
    after: Floats
    visits: int  # how many have been made, this one included. A batch is one visit
    rate: float | None  # None for a whole epoch
    factor: float | None  # the t or t − ŷ of a perceptron
    direction: Floats  # φ, or the negative gradient
    row: int | None  # None for a batch, and for a whole epoch


@dataclass(frozen=True, eq=False)
class Rule:
    kind: str  # "perceptron", "adaline" or "logistic"
    phi: Floats  # (N, M), with 1 in the first column
    is_positive: Flags  # (N,)
    start: Floats
    rate: float
    order: Indices | None  # None for a batch
    negative_target: int  # −1 or 0
    bias_factor: float = 1.0  # multiplies the bias's step
    weight_factor: float = 1.0  # multiplies the steps of the other weights
    has_bias_in_score: bool = True

    # The perceptron's own.
    tie: float = 0.0  # a score that is this near to 0 is 0 on paper
    at_zero: str = "mistake"  # or "positive" or "negative"; or "right", or "neither" as np.sign has it
    update: str = "label"  # or "error", which is twice that; or "difference", t − ŷ for any t and ŷ
    updates_on: str = "mistakes"  # or "correct points", "all points" or "negative predictions"
    negative_prediction: int = -1
    without_label: slice | None = None  # the weights whose update lacks t
    recorded: Flags | None = None  # the visits at which our fitted model updated, since its rounding may decide a tie

    # The descents' own.
    batch: str = "mean"
    error_factor: float = 1.0  # 2 for a squared error that has no ½
    l2: float = 0.0
    penalises_bias: bool = False
    has_sigmoid: bool = False

    @lazy
    def targets(self) -> Floats:
        return np.where(self.is_positive, 1.0, self.negative_target)

    @property
    def visits_an_epoch(self) -> int:
        return 1 if self.order is None else len(self.order)

    def epoch_of(self, visits: int) -> int:
        return -(-visits // self.visits_an_epoch)

    def scores(self, w: Floats, rows: slice = slice(None)) -> Floats:
        scores = self.phi[rows] @ w
        if not self.has_bias_in_score:
            scores -= w[0]
        scores[np.abs(scores) <= self.tie] = 0
        return scores

    def wrong_rows(self, w: Floats) -> Indices:
        """Return the rows of X that a perceptron with these weights gets wrong."""
        return np.flatnonzero(self._predictions(w) != self.targets)

    def next_update(self, w: Floats, visits: int) -> Update | None:
        """Return the first step after so many visits that changes w, or None if a whole epoch changes nothing."""
        for step in self._steps_ahead(w, visits):
            if step.after.tolist() != w.tolist():
                return step
        return None

    def next_epoch(self, w: Floats, visits: int) -> Update | None:
        """Return the updates of the next epoch as one step, or None if they leave w as it is."""
        end, after = visits + self.visits_an_epoch, w
        while visits < end and (step := self.next_update(after, visits)) and step.visits <= end:
            after, visits = step.after, step.visits
        if np.abs(after - w).max() <= 1e-13 * np.abs(w).max():
            return None
        return Update(w, after, end, None, None, after - w, None)

    def step_at(self, w: Floats, row: int | None, visits: int = 0) -> Update:
        """Return the step for this row of X, or for the batch, without a perceptron's test for a mistake."""
        if self.kind != "perceptron":
            return self._scaled(w, visits, None, self._downhill(w, row), row)
        factor, direction = self.targets[row], self.phi[row]
        if self.update == "error":
            factor = 2 * factor
        elif self.update == "difference":
            factor = factor - self._predictions(w)[row]
        if self.without_label and factor < 0:
            direction = direction.copy()
            direction[self.without_label] *= -1
        return self._scaled(w, visits, float(factor), direction, row)

    def _scaled(self, w: Floats, visits: int, factor: float | None, direction: Floats, row: int | None) -> Update:
        scaled = self.weight_factor * direction
        scaled[0] = self.bias_factor * direction[0]
        size = self.rate if factor is None else self.rate * factor
        return Update(w, w + size * scaled, visits, self.rate, factor, scaled, row)

    def _steps_ahead(self, w: Floats, visits: int) -> Iterable[Update]:
        """Return the steps that the next epoch's worth of visits would each take from w."""
        if self.order is None:
            return [self.step_at(w, None, visits + 1)]
        first = visits % len(self.order)
        rows = np.concatenate([self.order[first:], self.order[:first]])
        places: Iterable[int] = range(len(rows))
        if self.kind == "perceptron":
            is_updated = self._is_updated(w)[rows]
            if self.recorded is not None:
                known = self.recorded[visits : visits + len(rows)]
                is_updated[: len(known)] = known
            places = is_updated.nonzero()[0].tolist()
        return (self.step_at(w, int(rows[place]), visits + place + 1) for place in places)

    def _predictions(self, w: Floats) -> Floats:
        predictions = np.sign(self.scores(w))
        if self.at_zero != "neither" and not predictions.all():
            ones = np.ones_like(predictions)
            at_zero = {"mistake": -self.targets, "right": self.targets, "positive": ones, "negative": -ones}
            predictions = np.where(predictions == 0, at_zero[self.at_zero], predictions)
        if self.negative_prediction == 0:
            return np.maximum(predictions, 0)
        return predictions

    def _is_updated(self, w: Floats) -> Flags:
        match self.updates_on:
            case "all points":
                return np.ones(len(self.phi), bool)
            case "correct points":
                return self._predictions(w) == self.targets
            case "negative predictions":
                return self._predictions(w) < 0
        return self._predictions(w) != self.targets

    def _downhill(self, w: Floats, row: int | None) -> Floats:
        rows = slice(None) if row is None else slice(row, row + 1)
        outputs = self.scores(w, rows)
        if self.has_sigmoid:
            outputs = sigmoid(outputs)
        downhill = self.error_factor * (self.targets[rows] - outputs) @ self.phi[rows] / len(outputs)
        if self.l2:
            first = 0 if self.penalises_bias else 1
            downhill[first:] -= self.l2 / len(self.phi) * w[first:]
        return downhill * len(outputs) if self.batch == "sum" else downhill
