"""Gradient descent on a linear model, a whole batch or one point at a time."""

from collections.abc import Callable, Iterator

import numpy as np

from linclass_core.arrays import Flags, Floats, Indices
from linclass_core.budget import CHUNK_NUMBERS, should_stop
from linclass_core.numerics.whitening import Whitening
from linclass_core.shared.iterative import Run
from linclass_core.shared.status import Status
from linclass_core.shared.trace import Objective, Recorder
from linclass_core.shared.validation import LARGEST_VALUE, check_amount, check_choice
from linclass_core.solvers.shooting import FEWEST_EPOCHS, Output, Shooting, epochs_at_once

# The mean gradient, in whitened coordinates, that counts as zero.
TOLERANCE = 1e-6
# Beyond this ratio of steepest to flattest curvature, no single step size is both safe and useful.
WORST_CONDITION = 100.0
# Useful scores are of order 1 to 10. A step that moves them by this much has left the problem behind.
LEAP = 1e3


class Descent:
    """Minimises an objective by w ← w − η∇, where ∇ is the mean gradient or one point's.

    slope gives ∂loss/∂score from scores and targets, and curvature bounds its derivative.
    order is None for batch descent, or the order in which stochastic descent visits the points.
    output gives the y of a slope that is y − t, which lets stochastic descent run many epochs at once.
    batch says whether the learning rate of batch descent is for the "mean" gradient, as `rate` is, or for the "sum".
    With no learning rate, a safe one is chosen, and badly scaled features are whitened first.
    """

    decay: Floats

    def __init__(
        self,
        objective: Objective,
        slope: Callable[[Floats, Floats], Floats],
        curvature: float,
        learning_rate: float | None,
        order: Indices | None = None,
        output: Output | None = None,
        batch: str = "mean",
    ) -> None:
        check_choice("batch", batch, ("mean", "sum"))
        self.objective, self.slope, self.order, self.output = objective, slope, order, output
        self.notes: list[str] = []
        self.phi, self.whitened, self.rate_given = objective.phi, False, learning_rate is not None
        flattest, steepest = self._prepare(curvature)
        squared_lengths = self._squared_lengths()
        n_points = len(squared_lengths)
        self.score_reach = float(np.sqrt(squared_lengths.sum() / n_points)) or 1.0

        summed = n_points if batch == "sum" and order is None else 1
        if learning_rate is not None:
            self.rate = summed * check_amount("learning_rate", learning_rate)
        elif order is None:
            self.rate = float(1 / steepest)
        else:
            # No point may overshoot, and an epoch should do about as much as one safe step in the flattest direction.
            steepest_point = curvature * squared_lengths.max() + self.decay.max()
            self.rate = float(min(0.5 / (steepest_point or 1.0), 1 / (n_points * flattest)))
        self.learning_rate = self.rate / summed if learning_rate is None else float(learning_rate)

    def _prepare(self, curvature: float) -> tuple[float, float]:
        """Choose the coordinates of the steps, and return the objective's least and greatest curvature in them."""
        objective, X = self.objective, self.phi[1:].T
        self.whitening = Whitening(X, objective.l2 / curvature, objective.has_bias)
        # One point's share of the penalty's gradient is weights @ decay.
        self.decay = np.diag([0.0] + [objective.l2 / len(X)] * X.shape[1])
        self.gradient_to_white = self.whitening.to_input(np.eye(len(self.whitening.forward) + 1)).T

        bends = np.linalg.eigvalsh(curvature * self.phi @ self.phi.T / len(X) + self.decay)
        directions = len(self.whitening.forward) + objective.has_bias
        # With no bias and every point at the origin, nothing bends.
        flattest, steepest = (bends[-directions], bends[-1]) if directions else (1.0, 1.0)
        self.whitened = not self.rate_given and steepest > WORST_CONDITION * flattest
        if not self.whitened:
            return flattest, steepest
        self.phi, self.decay = self.whitening.design(X), self.whitening.penalty(objective.l2 / len(X))
        self.gradient_to_white = np.eye(len(self.phi))
        self.notes.append(
            "The features are correlated, far from the origin or of unlike size, so the steps were taken on "
            "whitened features. Set a learning rate to descend on the features as they are."
        )
        return curvature, curvature

    def _squared_lengths(self) -> Floats:
        return (self.phi**2).sum(axis=0)

    def run(self, start: Floats, max_epochs: int) -> Run:
        """Descend from (C, M+1) weights."""
        first = weights = self.whitening.from_input(start) if self.whitened else start
        recorder = Recorder(weights=weights, previous=weights)
        longest_step = LEAP * (1 + np.abs(weights @ self.phi).max()) / self.score_reach
        status, cut_short = Status.CONVERGED, False
        steps_an_epoch = 1 if self.order is None else len(self.order)
        stretches = self._stretches(weights, max_epochs, recorder, longest_step)

        with np.errstate(over="ignore", invalid="ignore"):
            for before, path in stretches:
                previous = np.concatenate([before[None], path[:-1]])
                if (leap := _first_leap(before, path, longest_step)) is not None:
                    length = np.abs(path[leap] - previous[leap]).max()
                    finite = bool(length * self.score_reach <= LARGEST_VALUE)
                    recorder.extend(weights=path[: leap + finite], previous=previous[: leap + finite])
                    status = Status.DIVERGED
                    break
                recorder.extend(weights=path, previous=previous)
                weights = path[-1]
                out_of_epochs = recorder.last_step == max_epochs * steps_an_epoch
                if out_of_epochs or should_stop():
                    if not self._is_flat(self._gradient(weights)):
                        status, cut_short = Status.STEP_LIMIT, not out_of_epochs
                    break

        kept = recorder.columns()
        path, previous, preconditioner = kept["weights"], kept["previous"], None
        if self.whitened:
            path, previous = (start + self.whitening.to_input(rows - first) for rows in (path, previous))
            # With w = vA for the whitened weights v, the gradient in v is ∇Aᵀ, and so w moves along ∇AᵀA.
            to_input = self.whitening.to_input(np.eye(len(self.phi)))
            preconditioner = to_input.T @ to_input
        if self.rate_given and not cut_short and self._ended_uphill(path):
            status = Status.DIVERGED
        epochs = -(-kept["steps"] // steps_an_epoch)
        return Run(path, kept["steps"], epochs, status, cut_short, previous, self.order, preconditioner)

    def _stretches(
        self, weights: Floats, max_epochs: int, recorder: Recorder, longest_step: float
    ) -> Iterator[tuple[Floats, Floats]]:
        """Yield the weights before some consecutive steps, and the weights after each."""
        paths = self._batch(weights, max_epochs) if self.order is None else self._stochastic(weights, max_epochs)
        for path in paths:
            yield weights, path
            weights = path[-1]

    def _gradient(self, weights: Floats) -> Floats:
        """Return the mean gradient at (..., C, M+1) weights: (1/N) Σ slope·φ, plus the penalty's."""
        slopes = self.slope(weights @ self.phi, self.objective.targets)
        return slopes @ self.phi.T / self.phi.shape[1] + weights @ self.decay

    def _batch(self, weights: Floats, max_epochs: int) -> Iterator[Floats]:
        """Yield the path, a millisecond or so of steps at a time, until the gradient vanishes."""
        stretch = max(1, min(32, 100_000 // self.objective.targets.size))
        slope, phi, targets = self.slope, self.phi, self.objective.targets
        shares, decay = phi.T / phi.shape[1], self.decay if self.objective.l2 else None
        for first in range(0, max_epochs, stretch):
            path, gradients = [], []
            for _ in range(min(stretch, max_epochs - first)):
                gradient = slope(weights.dot(phi), targets).dot(shares)
                if decay is not None:
                    gradient += weights.dot(decay)
                weights = weights - self.rate * gradient
                path.append(weights)
                gradients.append(gradient)
            # Testing a whole stretch at once costs less than the few steps that it wastes.
            flat = self._is_flat(np.array(gradients))
            if needed := path[: flat.argmax()] if flat.any() else path:
                yield np.array(needed)
            if flat.any():
                return

    def _stochastic(self, weights: Floats, max_epochs: int) -> Iterator[Floats]:
        """Yield the path, some points or epochs at a time, until an epoch ends where the gradient vanishes."""
        assert self.order is not None
        phi, targets = self.phi.T[self.order], self.objective.targets.T[self.order]
        shrink = np.eye(len(self.decay)) - self.rate * self.decay
        at_once = epochs_at_once(len(phi), weights.size)
        while self.output and (epochs := min(at_once, max_epochs)) >= FEWEST_EPOCHS:
            path = Shooting(phi, targets, self.rate, shrink, self.output).path(weights, epochs)
            if path is None:
                break
            flat = self._is_flat(self._gradient(path[len(phi) - 1 :: len(phi)]))
            if flat.any():
                yield path[: (flat.argmax() + 1) * len(phi)]
                return
            yield path
            weights, max_epochs = path[-1], max_epochs - epochs
        yield from self._point_by_point(weights, max_epochs, phi, targets, shrink)

    def _point_by_point(
        self, weights: Floats, max_epochs: int, phi: Floats, targets: Floats, shrink: Floats
    ) -> Iterator[Floats]:
        columns, targets, strides = phi[:, :, None], targets[:, :, None], self.rate * phi[:, None]
        slope, penalised = self.slope, self.objective.l2 > 0
        stretch = max(1, min(200, CHUNK_NUMBERS // weights.size))
        for _ in range(max_epochs):
            for first in range(0, len(columns), stretch):
                part = slice(first, first + stretch)
                path = []
                for column, target, stride in zip(columns[part], targets[part], strides[part], strict=True):
                    step = slope(weights.dot(column), target).dot(stride)
                    weights = (weights.dot(shrink) if penalised else weights) - step
                    path.append(weights)
                yield np.array(path)
            if self._is_flat(self._gradient(weights)):
                return

    def _is_flat(self, gradients: Floats) -> Flags:
        """Return whether each of (..., C, M+1) gradients counts as zero."""
        return ((gradients @ self.gradient_to_white) ** 2).sum(axis=(-2, -1)) < TOLERANCE**2

    def _ended_uphill(self, path: Floats) -> bool:
        """Whether the end is worse than both the start and zero weights. Stochastic descent may jitter a little."""
        at_zero, at_start, at_end = self.objective.losses(np.array([0 * path[0], path[0], path[-1]]))
        return bool(at_end > max(at_zero, at_start) * (1.001 if self.order is None else 2.0))


def _first_leap(start: Floats, path: Floats, longest_step: float) -> int | None:
    """Return the position of the first step that changes a weight by more than `longest_step`, or to NaN."""
    if np.ptp([path.min(), path.max(), start.min(), start.max()]) <= longest_step:
        return None
    short = np.abs(np.diff(path, axis=0, prepend=start[None])).max(axis=(1, 2)) <= longest_step
    return None if short.all() else int(short.argmin())
