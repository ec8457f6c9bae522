"""The record of an iterative fit, of bounded size, for replaying it step by step."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from linclass_core.arrays import Flags, Floats, Indices, winners
from linclass_core.budget import chunks
from linclass_core.numerics.ties import weighted_sums
from linclass_core.shared.lazy import lazy
from linclass_core.sparse import SparseRows

MOST_ROWS = 3000
FEWEST_ROWS = 6
MOST_NUMBERS = 100_000

_steps_wanted: ContextVar[int] = ContextVar("steps_wanted", default=0)


@contextmanager
def recording(steps: int) -> Iterator[None]:
    """Within the block, the trace of a fit leaves out none of its first `steps` steps."""
    token = _steps_wanted.set(steps)
    try:
        yield
    finally:
        _steps_wanted.reset(token)


def room_for_rows(n_weights: int) -> int:
    """Return how many rows a trace may have. The first two thirds of them are consecutive steps."""
    return max(min(MOST_ROWS, MOST_NUMBERS // n_weights), FEWEST_ROWS, 3 * _steps_wanted.get() // 2 + 3)


@dataclass(frozen=True, eq=False)
class Objective:
    """Σ over points of a loss, plus ½ l2 ‖w‖² + l1 ‖w‖₁ with the bias left out.

    data_loss takes scores (..., C, N) and targets (C, N) to the sum (...).
    phi: shape (M+1, N). It is an array, or `SparseRows` if the points were sparse.
    cut: of two classes, the second is predicted above this score.
    keeps_rounding: whether scores are compared as they are, so that one that is 0 on paper may fall on either side.
    """

    data_loss: Callable[[Floats, Floats], Floats]
    phi: Any
    codes: Indices
    targets: Floats
    l2: float
    cut: float = 0.0
    keeps_rounding: bool = False
    l1: float = 0.0

    @property
    def is_penalised(self) -> bool:
        return self.l2 > 0 or self.l1 > 0

    @property
    def is_sparse(self) -> bool:
        return isinstance(self.phi, SparseRows)

    @property
    def has_bias(self) -> bool:
        if self.is_sparse:
            return bool(self.phi.data[0])
        return bool(self.phi[0, 0])

    def losses(self, weights: Floats) -> Floats:
        """Return the objective for each of a stack of weights: (G, C, M+1) -> (G,)."""
        penalty = 0.5 * self.l2 * (weights[:, :, 1:] ** 2).sum(axis=(1, 2))
        if self.l1:
            penalty += self.l1 * np.abs(weights[:, :, 1:]).sum(axis=(1, 2))
        return self._for_each(weights, lambda some: self.data_loss(self._scores(some), self.targets)) + penalty

    def mistakes(self, weights: Floats) -> Indices:
        """Return how many points each of a stack of weights misclassifies: (G, C, M+1) -> (G,)."""
        return self._for_each(weights, lambda some: self.wrong(some).sum(axis=-1))

    def wrong(self, weights: Floats) -> Flags:
        """Return which points some weights misclassify: (..., C, M+1) -> (..., N)."""
        scores = self._scores(weights) if self.keeps_rounding else weighted_sums(weights, self.phi)
        return winners(scores, self.cut) != self.codes

    def _scores(self, weights: Floats) -> Floats:
        return (weights.reshape(-1, len(self.phi)) @ self.phi).reshape(*weights.shape[:-1], -1)

    def _for_each(self, weights: Floats, measure: Callable[[Floats], NDArray[Any]]) -> NDArray[Any]:
        return np.concatenate([measure(weights[part]) for part in chunks(len(weights), 2 * self.targets.size)])


class Systems(NamedTuple):
    """∇, shape (S, C, M+1), and H, shape (S, C, M+1, M+1), which is left out if it would outweigh the trace."""

    gradients: Floats
    matrices: Floats | None


@dataclass(eq=False)
class Trace:
    """Arrays over the S steps that were kept. Row 0 is the start, and the last row is the last step.

    weights: (S, C, M+1), bias first. steps: (S,) exact step numbers.
    epochs: (S,) the epoch, counted from 1, in which each step was taken; 0 for the start.
    previous: (S, C, M+1) the weights just before each step, which the row above may not be once steps are left out.

    The rest is None unless the solver has it.
    order: (N,) the order in which every epoch visits the points.
    preconditioner: (M+1, M+1) the P of a descent on whitened features, whose steps are w ← w − η P∇.
    sizes: (S, C) the share of its full length that each step took; 0 where the weights were set in another way.
    subgradients: (S, C, M+1) under an l1 penalty, the g in each step's H d = ∇ + l1 g. It is the sign of w − d, or
        between −1 and 1 where w − d is 0.
    approximate: whether H was too large to write out, so that each step solves H d = ∇ only roughly.
    find_systems: where a step w ← w − s d solves H d = ∇ with an H and a ∇ that do not follow from w, gives those two.
    """

    objective: Objective = field(repr=False)
    weights: Floats
    steps: Indices
    epochs: Indices
    _: KW_ONLY
    previous: Floats
    order: Indices | None = None
    preconditioner: Floats | None = None
    sizes: Floats | None = None
    subgradients: Floats | None = None
    approximate: bool = False
    find_systems: Callable[[], Systems] | None = field(default=None, repr=False)

    @lazy
    def systems(self) -> Systems | None:
        return self.find_systems() if self.find_systems else None

    @property
    def thinned(self) -> bool:
        """Whether some steps were left out."""
        return bool(self.steps[-1] >= len(self.steps))

    @lazy
    def losses(self) -> Floats:
        """The method's own objective on the training points, (S,)."""
        return self.objective.losses(self.weights)

    @lazy
    def mistakes(self) -> Indices:
        """How many training points are misclassified, (S,)."""
        return self.objective.mistakes(self.weights)


@dataclass(eq=False)
class PerceptronTrace(Trace):
    """A step is an update. `weights` are the running weights, whatever the variant.

    points: (S,) the training point that caused the update. rivals: (S,) the class it was confused with.
    visits: (S,) how many points had been visited before it. All three are −1 in row 0.
    order: if the epochs differ, the points of the first 20,000 or so visits; None if only mistakes are visited.
    rounding: a score this near to 0 counted as 0.
    """

    points: Indices
    rivals: Indices
    visits: Indices
    total_visits: int
    rounding: float = 0.0


class Recorder:
    """Collects a row for each step. The first two thirds of its room hold every step; the rest is evenly thinned."""

    def __init__(self, **start: Any) -> None:
        """Begin with row 0, which must include `weights`."""
        self.last_step = 0
        self._room = room_for_rows(start["weights"].size)
        self._stride = 1
        self._held = 1
        self._blocks = [{name: np.asarray(value)[None] for name, value in {"steps": 0, **start}.items()}]

    def extend(self, **columns: NDArray[Any]) -> None:
        """Add the rows of the next steps."""
        count = len(columns["weights"])
        if count == 0:
            return
        columns["steps"] = np.arange(self.last_step + 1, self.last_step + count + 1)
        self.last_step += count
        self._blocks.append(columns)
        self._held += count
        if self._held > 2 * self._room:
            self.columns()

    def next_wanted(self) -> int:
        """Return how many steps ahead the next row lies that may be kept. A solver can `skip` those before it."""
        if self.last_step < self._room * 2 // 3:
            return 1
        return self._stride - self.last_step % self._stride

    def skip(self, count: int) -> None:
        """Count steps that get no row. The last step of all must have one."""
        self.last_step += count

    def columns(self) -> dict[str, Any]:
        """Return the rows kept so far, with their `steps`."""
        merged = {name: np.concatenate([block[name] for block in self._blocks]) for name in self._blocks[0]}
        steps = merged["steps"]
        if len(steps) > self._room:
            always = (steps <= self._room * 2 // 3) | (steps == self.last_step)
            while (kept := always | (steps & (self._stride - 1) == 0)).sum() > self._room:
                self._stride *= 2
            merged = {name: column.compress(kept, axis=0) for name, column in merged.items()}
        self._blocks, self._held = [merged], len(merged["steps"])
        return merged
