"""Runs the perceptron in stretches, so that a supervisor can stop it and the trace stays bounded."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

import numpy as np

from linclass_core.arrays import Floats, Indices
from linclass_core.budget import OutOfTime, should_stop
from linclass_core.numerics.ties import without_rounding
from linclass_core.shared.trace import Objective, PerceptronTrace, Recorder
from linclass_core.solvers.perceptron_rules import (
    best_rival,
    many_class_rule,
    plane_rule,
    sparse_many_class_rule,
    sparse_two_class_rule,
    two_class_rule,
)
from linclass_core.sparse import SparseRows, as_dense, stored_values

MOST_VISITS_KEPT = 20_000
MOST_NUMBERS_A_STRETCH = 300_000
FEW_TERMS = 28
FEW_WEIGHTS = 500  # up to here, making every row of the trace at once is quicker than skipping rows


def _rows(objective: Objective) -> Any:
    """Return φ with a row for each point, or tφ for two classes. It is sparse if φ is."""
    signs = objective.targets[0] if len(objective.targets) == 1 else np.ones(len(objective.codes))
    points = objective.phi.T
    if isinstance(points, SparseRows):
        return points.with_data(points.data * signs[points.rows])
    return np.multiply(points, signs[:, None], order="C")


class PerceptronTraining:
    """Applies the rule a stretch of visits at a time, and keeps the trace, the pocket and the average.

    Every epoch visits the points in `order`. A score within `rounding` of 0 is a mistake whatever the target, unless
    the objective has a `cut` that gives it to one class.
    """

    def __init__(self, objective: Objective, start: Floats, variant: str, rounding: float, order: Indices) -> None:
        self.objective, self.variant, self.rounding, self.order = objective, variant, rounding, order
        self.weights = start
        self.visited = 0
        self.last_visit = len(order)  # the one at which training ends, unless there is another mistake
        self.recorder = Recorder(weights=start, previous=start, visits=-1, points=-1, rivals=-1)
        self.pocket, self.pocket_mistakes = start, len(order) + 1
        self.weighted_updates = np.zeros_like(start)  # Σ update × the visits made before it

        self.rows = _rows(objective)
        self.skips_rows = objective.is_sparse and variant != "pocket" and start.size > FEW_WEIGHTS
        self.limits = objective.cut * objective.targets[0] if objective.cut else np.full(len(order), rounding)
        self.in_plane = start.shape == (1, 3) and not objective.is_sparse
        self.listed = np.column_stack([self.rows, self.limits]).take(order, axis=0).tolist() if self.in_plane else []
        self.upcoming: Iterator[list[float]] = cycle(self.listed)

    @property
    def converged(self) -> bool:
        return self.visited == self.last_visit

    def run(self, max_visits: int) -> None:
        while not self.converged and self.visited < max_visits:
            if should_stop():
                raise OutOfTime
            count = min(self._longest_stretch(), 400 + self.visited, max_visits - self.visited)
            self._visit(count)
            self.visited = min(self.visited + count, self.last_visit)

    def _longest_stretch(self) -> int:
        if self.in_plane:
            return 8000
        if self.skips_rows:
            return 1000
        # Each visit may add a row of all the weights, and the pocket tests each row on all the points.
        longest = 400 if self.variant == "pocket" or self.rows.shape[1] <= FEW_TERMS else 2000
        return max(1, min(longest, MOST_NUMBERS_A_STRETCH // self.weights.size))

    def _points_at(self, visits: Indices) -> Indices:
        return self.order[visits % len(self.order)]

    def _visit(self, count: int) -> None:
        confused: list[int] = []
        if self.in_plane:
            found = plane_rule(self.weights, islice(self.upcoming, count))
        else:
            points = self._points_at(np.arange(self.visited, self.visited + count))
            rows, sparse = self.rows[points], self.objective.is_sparse
            if len(self.weights) == 1:
                two_classes = sparse_two_class_rule if sparse else two_class_rule
                found = two_classes(self.weights, rows, self.limits[points])
            else:
                many_classes = sparse_many_class_rule if sparse else many_class_rule
                found, confused = many_classes(self.weights, rows, self.objective.codes[points], self.rounding)
        if found:
            visits = self.visited + np.array(found)
            self._update(visits, self._points_at(visits), confused)
            self.last_visit = (int(visits[-1]) // len(self.order) + 2) * len(self.order)

    def _update(self, visits: Indices, points: Indices, confused: list[int]) -> None:
        """A rule reports only where it erred. Adding up the same updates again gives the weights after each."""
        own = self.objective.codes[points]
        if len(self.weights) == 1:
            rivals, signs = 1 - own, np.ones((len(own), 1))
        else:
            rivals, identity = np.array(confused), np.eye(len(self.weights))
            signs = identity[own] - identity[rivals]
        if not self.skips_rows:
            self._add_each(visits, points, rivals, signs)
            return
        # A row of all the weights costs far more than a sparse update, so make only those that the trace may keep.
        first = 0
        while first < len(points):
            last = min(first + self.recorder.next_wanted(), len(points)) - 1
            if last > first:
                self._add_together(visits[first:last], points[first:last], signs[first:last])
            kept, first = slice(last, last + 1), last + 1
            self._add_each(visits[kept], points[kept], rivals[kept], signs[kept])

    def _add_together(self, visits: Indices, points: Indices, signs: Floats) -> None:
        rows = self.rows[points]
        self.weights = self.weights + signs.T @ rows
        if self.rounding:
            self.weights = without_rounding(self.weights, np.abs(signs.T) @ abs(rows))
        if self.variant == "averaged":
            self.weighted_updates += (visits * signs.T) @ rows
        self.recorder.skip(len(points))

    def _add_each(self, visits: Indices, points: Indices, rivals: Indices, signs: Floats) -> None:
        """`signs`, shape (U, C), says whether each update adds its row to a class's weights, or takes it away."""
        updates = as_dense(self.rows[points])[:, None]
        if len(self.weights) > 1:
            updates = signs[:, :, None] * updates
        path = np.concatenate([self.weights[None], updates]).cumsum(axis=0)
        if self.rounding:
            # A weight whose updates cancel on paper is 0, or its rounding error could decide a later tie.
            path = without_rounding(path, np.maximum.accumulate(np.abs(path)))

        self.recorder.extend(weights=path[1:], previous=path[:-1], visits=visits, points=points, rivals=rivals)
        self.weights = path[-1]
        if self.variant == "averaged":
            self.weighted_updates += np.tensordot(visits, updates, axes=1)
        elif self.variant == "pocket":
            mistakes = self.objective.mistakes(path)
            if mistakes.min() < self.pocket_mistakes:
                self.pocket, self.pocket_mistakes = path[mistakes.argmin()], int(mistakes.min())

    def answer(self) -> Floats:
        if self.variant == "averaged":
            return self.weights - self.weighted_updates / max(1, self.visited)
        return self.pocket if self.variant == "pocket" and not self.converged else self.weights

    def _known_order(self) -> Indices | None:
        return self.order

    def trace(self, step: float) -> PerceptronTrace:
        kept = self.recorder.columns()
        return PerceptronTrace(
            replace(self.objective, cut=step * self.objective.cut),
            weights=step * kept["weights"],
            steps=kept["steps"],
            epochs=kept["visits"] // len(self.order) + 1,
            points=kept["points"],
            rivals=kept["rivals"],
            visits=kept["visits"],
            previous=step * kept["previous"],
            order=self._known_order(),
            total_visits=self.visited,
            rounding=step * self.rounding,
        )


class RandomisedTraining(PerceptronTraining):
    """What the orders that are drawn as training goes on have in common."""

    def __init__(
        self, objective: Objective, start: Floats, variant: str, rounding: float, random: np.random.RandomState
    ) -> None:
        super().__init__(objective, start, variant, rounding, np.arange(len(objective.codes)))
        self.random = random
        self.first_points = self.next_points = np.empty(0, np.intp)


class ShuffledEveryEpoch(RandomisedTraining):
    def _points_at(self, visits: Indices) -> Indices:
        return self.next_points[visits - self.visited]

    def _visit(self, count: int) -> None:
        n_points = len(self.order)
        epochs = -((len(self.next_points) - count) // n_points)
        drawn = [self.random.permutation(n_points) for _ in range(epochs)]
        self.next_points = np.concatenate([self.next_points, *drawn])
        if len(self.first_points) < MOST_VISITS_KEPT:
            self.first_points = np.concatenate([self.first_points, *drawn])
        self.upcoming = map(self.listed.__getitem__, self.next_points[:count].tolist())
        super()._visit(count)
        self.next_points = self.next_points[count:]

    def _known_order(self) -> Indices:
        return self.first_points[: self.visited]


class RandomMistakes(RandomisedTraining):
    """Visits only points that are wrong, so every visit is an update, and it ends as soon as there are none."""

    def _longest_stretch(self) -> int:
        return max(1, min(400, 1_000_000 // (stored_values(self.rows).size * len(self.weights))))

    def _visit(self, count: int) -> None:
        w, codes = self.weights.copy(), self.objective.codes
        points: list[int] = []
        confused: list[int] = []
        while len(wrong := self._mistakes(w)) and len(points) < count:
            points.append(point := wrong[self.random.randint(len(wrong))])
            row = as_dense(self.rows[point]).ravel()
            if len(w) == 1:
                w += row
            else:
                others = np.where(self.objective.targets[:, point] > 0, -np.inf, w.dot(row))
                confused.append(best_rival(others, self.rounding))
                w[codes[point]] += row
                w[confused[-1]] -= row
        if points:
            self._update(self.visited + np.arange(len(points)), np.array(points), confused)
        self.last_visit = self.visited + len(points) + bool(len(wrong))

    def _mistakes(self, w: Floats) -> Indices:
        if len(w) == 1:
            return (self.rows @ w[0] <= self.limits).nonzero()[0]
        scores, own = w @ self.objective.phi, self.objective.targets > 0
        rival_scores = np.where(own, -np.inf, scores).max(axis=0)
        return (rival_scores + self.rounding >= (scores * own).sum(axis=0)).nonzero()[0]

    def _known_order(self) -> None:
        return None
