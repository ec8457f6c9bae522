"""Rosenblatt's perceptron: classic, pocket and averaged, for two classes or many."""

from itertools import cycle, islice

import numpy as np
from numpy.typing import ArrayLike

from linclass_core import losses
from linclass_core.arrays import Floats, Indices, plus_minus_targets
from linclass_core.budget import OutOfTime, should_stop
from linclass_core.iterative import IterativeClassifier, epoch_limit, starting_weights
from linclass_core.perceptron_rules import many_class_rule, plane_rule, two_class_rule
from linclass_core.separability import is_separable
from linclass_core.status import Status
from linclass_core.trace import Objective, PerceptronTrace, Recorder
from linclass_core.validation import check_amount, check_choice, check_random_state

QUICK_VISITS = 16_000
QUICK_UPDATES = 1_000
PATIENT_VISITS = 500_000


def perceptron_criterion(scores: Floats, targets: Floats) -> Floats:
    """Return −Σ t wᵀφ over the mistakes. For K classes, Σ of the best score's lead over the point's own class."""
    if len(targets) == 1:
        return losses.perceptron(targets * scores).sum(axis=(-2, -1))
    return (scores.max(axis=-2) - (scores * (targets > 0)).sum(axis=-2)).sum(axis=-1)


class Perceptron(IterativeClassifier):
    """With t = ±1, update w ← w + η t φ whenever t wᵀφ ≤ 0, and stop after an epoch with no update.

    variant: "classic" keeps the last weights, "pocket" those with the fewest training mistakes, and "averaged" the
        mean of the weights after every visit.
    shuffle: visit the points in one random order, the same in every epoch.
    max_epochs: None allows 4,000 to 16,000 visits and at least 10 epochs, then up to 500,000 visits if the classes
        prove to be separable.

    After `fit`, `n_updates_` and `n_epochs_` are exact counts, the clean epoch included.
    """

    trace_: PerceptronTrace

    def __init__(
        self,
        learning_rate: float = 1.0,
        max_epochs: int | None = None,
        shuffle: bool = False,
        variant: str = "classic",
        random_state: int | None = 0,
        initial_weights: ArrayLike | None = None,
    ) -> None:
        self.learning_rate = learning_rate
        self.max_epochs = max_epochs
        self.shuffle = shuffle
        self.variant = variant
        self.random_state = random_state
        self.initial_weights = initial_weights

    def _objective(self, phi: Floats, codes: Indices, n_classes: int) -> Objective:
        return Objective(perceptron_criterion, phi, codes, plus_minus_targets(codes, n_classes), l2=0.0)

    def _fit(self, X: Floats, codes: Indices) -> None:
        check_choice("variant", self.variant, ("classic", "pocket", "averaged"))
        rate = check_amount("learning_rate", self.learning_rate)
        objective = self._training_objective(X, codes)
        order = check_random_state(self.random_state).permutation(len(X)) if self.shuffle else np.arange(len(X))

        # Learning w/η with steps of 1 is the same thing, and rounding then cannot make η matter from a start at 0.
        training = _Training(objective, order, starting_weights(self.initial_weights, objective) / rate, self.variant)
        try:
            visits = QUICK_VISITS if training.in_plane else QUICK_VISITS // 4
            training.run(epoch_limit(self.max_epochs, max(10, visits // len(X))))
            if self.max_epochs is None and not training.converged:
                # Updates take the time, not visits, so a run that seldom errs can afford to go on.
                affordable = training.visited * QUICK_UPDATES // max(1, training.recorder.last_step)
                training.run(min(QUICK_VISITS, affordable) // len(X))
                if not training.converged and is_separable(X, codes):
                    training.run(max(100, PATIENT_VISITS // len(X)))
            self.cut_short_ = False
        except OutOfTime:
            self.cut_short_ = True

        self._set_weights(rate * training.answer())
        self.trace_ = training.trace(rate)
        self.status_ = Status.CONVERGED if training.converged else Status.STEP_LIMIT
        self.learning_rate_ = rate
        self.n_iter_ = self.n_updates_ = training.recorder.last_step
        self.n_epochs_ = -(-training.visited // len(X))


class _Training:
    """Applies the rule a stretch of visits at a time, and keeps the trace, the pocket and the average."""

    def __init__(self, objective: Objective, order: Indices, start: Floats, variant: str) -> None:
        self.objective, self.order, self.variant = objective, order, variant
        self.weights = start
        self.visited = 0
        self.clean_epoch_end = len(order)  # the visit at which training ends, unless there is another mistake
        self.recorder = Recorder(weights=start, previous=start, visits=-1, rivals=-1)
        self.pocket, self.pocket_mistakes = start, len(order) + 1
        self.weighted_updates = np.zeros_like(start)  # Σ update × the visits made before it

        self.codes = objective.codes[order]
        self.rows = (objective.phi * objective.targets if len(start) == 1 else objective.phi).T[order]
        self.in_plane = start.shape == (1, 3)
        self.upcoming = cycle(self.rows.tolist() if self.in_plane else [])

    @property
    def converged(self) -> bool:
        return self.visited == self.clean_epoch_end

    def run(self, max_epochs: int) -> None:
        n_points = len(self.order)
        longest = 8000 if self.in_plane else 400
        while not self.converged and self.visited < max_epochs * n_points:
            if should_stop():
                raise OutOfTime
            count = min(longest, 400 + self.visited, max_epochs * n_points - self.visited)
            self._visit(count)
            self.visited = min(self.visited + count, self.clean_epoch_end)

    def _visit(self, count: int) -> None:
        n_points = len(self.order)
        if self.in_plane:
            found = plane_rule(self.weights, islice(self.upcoming, count))
        else:
            places = np.arange(self.visited, self.visited + count) % n_points
            if len(self.weights) == 1:
                found = two_class_rule(self.weights, self.rows[places])
            else:
                found, confused = many_class_rule(self.weights, self.rows[places], self.codes[places])
        if not found:
            return

        # The rule reports only where it erred. Adding up the same updates again gives the weights after each.
        visits = self.visited + np.array(found)
        rows, own = self.rows[visits % n_points], self.codes[visits % n_points]
        if len(self.weights) == 1:
            rivals, updates = 1 - own, rows[:, None]
        else:
            rivals, identity = np.array(confused), np.eye(len(self.weights))
            updates = (identity[own] - identity[rivals])[:, :, None] * rows[:, None]
        path = np.concatenate([self.weights[None], updates]).cumsum(axis=0)

        self.recorder.extend(weights=path[1:], previous=path[:-1], visits=visits, rivals=rivals)
        self.weights = path[-1]
        self.clean_epoch_end = (int(visits[-1]) // n_points + 2) * n_points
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

    def trace(self, rate: float) -> PerceptronTrace:
        kept = self.recorder.columns()
        visits, n_points = kept["visits"], len(self.order)
        return PerceptronTrace(
            self.objective,
            weights=rate * kept["weights"],
            steps=kept["steps"],
            epochs=visits // n_points + 1,
            points=np.where(visits < 0, -1, self.order[visits % n_points]),
            rivals=kept["rivals"],
            visits=visits,
            previous=rate * kept["previous"],
            order=self.order,
            total_visits=self.visited,
        )
