"""The perceptron and gradient descent as students write them: under any convention, and with any of the usual slips."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from linclass_core.arrays import Floats, Indices
from linclass_core.lazy import lazy
from linclass_core.scores import sigmoid


class Update(NamedTuple):
    """One step: `after` = `before` + `rate` × `factor` × `direction`."""

    before: Floats
    rate: float
    factor: float | None  # the t or t − ŷ of a perceptron
    direction: Floats  # φ, or the negative gradient
    point: int | None  # None in a batch
    ends_epoch: bool = False

    @property
    def after(self) -> Floats:
        return self.before + self.rate * (1 if self.factor is None else self.factor) * self.direction


@dataclass(frozen=True, eq=False)
class Rule:
    kind: str  # "perceptron", "adaline" or "logistic"
    phi: Floats  # (N, M), with 1 in the first column
    is_positive: Any  # (N,)
    start: Floats
    rate: float
    order: Indices | None  # None for a batch
    negative_target: int  # −1 or 0
    bias_input: float = 1.0  # what stands for φ₀ in an update
    sign: int = 1
    at_zero: str = "mistake"  # or "positive" or "negative"; or "right", or "neither" as np.sign has it
    update: str = "label"
    batch: str = "mean"
    l2: float = 0.0
    penalises_bias: bool = False

    def run(self) -> Iterator[Update]:
        """Every visit, whether or not it changes anything, until an epoch changes nothing."""
        w = self.start
        visits = [None] if self.order is None else self.order.tolist()
        has_moved = True
        while has_moved:
            has_moved = False
            for place, n in enumerate(visits, 1):
                step = self.step(w, n)._replace(ends_epoch=place == len(visits))
                w = step.after
                has_moved = has_moved or not np.array_equal(w, step.before)
                yield step

    @lazy
    def _targets(self) -> Floats:
        return np.where(self.is_positive, 1.0, self.negative_target)

    def step(self, w: Floats, n: int | None) -> Update:
        t = self._targets
        factor, direction = self._correction(w, t, n) if self.kind == "perceptron" else self._descent(w, t, n)
        return Update(w, self.sign * self.rate, factor, np.r_[self.bias_input * direction[0], direction[1:]], n)

    def scores(self, w: Floats, rows: Any = slice(None)) -> Any:
        """One that is 0 but for rounding is 0."""
        scores = self.phi[rows] @ w
        return scores * (np.abs(scores) > 1e-13 * (np.abs(self.phi[rows]) @ np.abs(w))) + 0.0

    def _correction(self, w: Floats, targets: Floats, n: Any) -> tuple[float, Floats]:
        t, score = float(targets[n]), float(self.scores(w, n))
        if score == 0:
            predicted = {"mistake": -t, "positive": 1, "negative": -1, "right": t, "neither": 0}[self.at_zero]
        else:
            predicted = np.sign(score)
        return (0.0 if predicted == t else t if self.update == "label" else t - predicted), self.phi[n]

    def _descent(self, w: Floats, t: Floats, n: int | None) -> tuple[None, Floats]:
        rows = slice(None) if n is None else slice(n, n + 1)
        phi, scores = self.phi[rows], self.phi[rows] @ w
        errors = t[rows] - (sigmoid(scores) if self.kind == "logistic" else scores)
        penalty = self.l2 / len(t) * np.r_[w[0] * self.penalises_bias, w[1:]]
        return None, (errors @ phi / len(phi) - penalty) * (len(phi) if self.batch == "sum" else 1)
