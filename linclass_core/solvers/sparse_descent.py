"""Gradient descent on sparse points. A point's step touches only the weights of the features that it has."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from linclass_core.arrays import Flags, Floats
from linclass_core.budget import should_stop
from linclass_core.shared.trace import Objective, Recorder
from linclass_core.solvers.descent import TOLERANCE, Descent

LONGEST_STRETCH = 400
POWER_STEPS = 20

# The features that a point has, their values as a column, those values times the learning rate, and its targets.
Visit = tuple[np.ndarray, Floats, Floats, Floats]


def descent_for(objective: Objective) -> type[Descent]:
    return SparseDescent if objective.is_sparse else Descent


class SparseDescent(Descent):
    """Whitening would fill the matrix, so the steps are always on the features as they are. `decay` is a vector."""

    def _prepare(self, curvature: float) -> tuple[float, float]:
        n_points = self.phi.shape[1]
        self.decay = np.append(0.0, np.full(len(self.phi) - 1, self.objective.l2 / n_points))
        mean_squares = self.phi.squared().sum(axis=1) / n_points
        self._sizes = np.where(mean_squares > 0, mean_squares, 1.0)
        if not mean_squares.any():
            return 1.0, 1.0
        # The flattest direction is costly to find, so the flattest feature stands in for it.
        flattest = (curvature * mean_squares + self.decay)[mean_squares > 0].min()
        return flattest, curvature * self._largest_eigenvalue() / n_points + self.decay.max()

    def _largest_eigenvalue(self) -> float:
        """Of φφᵀ, by the power method. Descent is stable up to twice the step that this gives, so it may fall short."""
        vector = np.random.RandomState(0).rand(len(self.phi))
        for _ in range(POWER_STEPS):
            should_stop()
            vector = self.phi @ ((vector / np.abs(vector).max()) @ self.phi)
        unit = vector / np.abs(vector).max()
        return float(np.sum((unit @ self.phi) ** 2) / (unit @ unit))

    def _squared_lengths(self) -> Floats:
        return self.phi.squared().sum(axis=0)

    def _gradient(self, weights: Floats) -> Floats:
        slopes = self.slope(weights @ self.phi, self.objective.targets)
        return self.phi.dot_rows(slopes) / self.phi.shape[1] + weights * self.decay

    def _is_flat(self, gradients: Floats) -> Flags:
        return (gradients**2 / self._sizes).sum(axis=(-2, -1)) < TOLERANCE**2

    def _batch(self, weights: Floats, max_epochs: int) -> Iterator[Floats]:
        for _ in range(max_epochs):
            gradient = self._gradient(weights)
            if self._is_flat(gradient):
                return
            weights = weights - self.rate * gradient
            yield weights[None]

    def _stretches(
        self, weights: Floats, max_epochs: int, recorder: Recorder, longest_step: float
    ) -> Iterator[tuple[Floats, Floats]]:
        """Copying all the weights costs more than a point's step, so skip the steps that the trace will not keep."""
        if self.order is None:
            yield from super()._stretches(weights, max_epochs, recorder, longest_step)
            return
        visits = self._visits()
        for _ in range(max_epochs):
            done = 0
            while done < len(visits):
                stretch = visits[done : done + min(recorder.next_wanted(), LONGEST_STRETCH)]
                done += len(stretch)
                before = self._after(weights, stretch[:-1])
                # After a long way, take the steps again one by one, so that a leap among them is seen.
                if np.abs(before - weights).max() <= longest_step:
                    recorder.skip(len(stretch) - 1)
                    weights, stretch = before, stretch[-1:]
                for visit in stretch:
                    before, weights = weights, self._after(weights, [visit])
                    yield before, weights[None]
            if self._is_flat(self._gradient(weights)):
                return

    def _visits(self) -> list[Visit]:
        points, targets = self.phi.T[self.order], self.objective.targets.T[self.order][:, :, None]
        values, strides = points.data[:, None], self.rate * points.data
        places = pairwise(points.indptr.tolist())
        return [
            (points.indices[start:end], values[start:end], strides[start:end], target)
            for (start, end), target in zip(places, targets, strict=True)
        ]

    def _after(self, start: Floats, visits: list[Visit]) -> Floats:
        weights, shrink, penalised = start.copy(), 1 - self.rate * self.decay, self.objective.l2 > 0
        for features, values, stride, target in visits:
            own = weights.take(features, axis=1)
            step = self.slope(own.dot(values), target) * stride
            if penalised:
                weights *= shrink
                own = weights.take(features, axis=1)
            weights[:, features] = own - step
        return weights
