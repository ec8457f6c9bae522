"""Rosenblatt's perceptron: classic, pocket and averaged, for two classes or many."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats, Indices, Matrix, Vector, plus_minus_targets
from linclass_core.budget import OutOfTime
from linclass_core.separability import can_be_tested, is_separable
from linclass_core.shared.iterative import IterativeClassifier, epoch_limit, starting_weights, visiting_order
from linclass_core.shared.status import Status
from linclass_core.shared.trace import Objective, PerceptronTrace
from linclass_core.shared.validation import check_amount, check_choice, check_random_state
from linclass_core.solvers.perceptron_training import PerceptronTraining, RandomMistakes, ShuffledEveryEpoch
from linclass_core.sparse import Points, as_dense, largest_sizes
from linclass_core.theory import losses

QUICK_VISITS = 16_000
QUICK_UPDATES = 1_000
PATIENT_VISITS = 500_000
UNTESTED_UPDATES = 5_000
DRAWN_ORDERS = {"every_epoch": ShuffledEveryEpoch, "random_mistake": RandomMistakes}
# On which side of 0 the boundary between the predictions lies.
CUTS = {"mistake": 0, "positive": -1, "negative": 1}
# On ±1 labels, t − ŷ is 2t at a mistake.
STEPS = {"label": 1, "error": 2}


def perceptron(phi: Matrix, t: Vector, eta: float = 1.0, epochs: int = 100) -> Iterator[Vector]:
    """Add η t φ to w whenever t wᵀφ ≤ 0. Yield w, shape (M,), after each such mistake, until an epoch has none.

    phi: (N, M), a row for each point, with 1 in the first column. t: (N,), each +1 or −1.
    """
    w = np.zeros(phi.shape[1])
    for _ in range(epochs):
        mistakes = 0
        for phi_n, t_n in zip(phi, t, strict=True):
            if t_n * (w @ phi_n) <= 0:
                w = w + eta * t_n * phi_n
                mistakes += 1
                yield w
        if mistakes == 0:
            return


def perceptron_criterion(scores: Floats, targets: Floats) -> Floats:
    """Return −Σ t wᵀφ over the mistakes. For K classes, Σ of the best score's lead over the point's own class."""
    if len(targets) == 1:
        return losses.perceptron(targets * scores).sum(axis=(-2, -1))
    return (scores.max(axis=-2) - (scores * (targets > 0)).sum(axis=-2)).sum(axis=-1)


class Perceptron(IterativeClassifier):
    """With t = ±1, update w ← w + η t φ whenever t wᵀφ ≤ 0, and stop after an epoch with no update.

    variant: "classic" keeps the last weights, "pocket" those with the fewest training mistakes, and "averaged" the
        mean of the weights after every visit.
    shuffle: False visits the points as they are listed, True in one random order, and "every_epoch" in a new one each
        time. "random_mistake" takes a random misclassified point at each step, and N such steps count as an epoch.
    max_epochs: None allows 4,000 to 16,000 visits and at least 10 epochs, then up to 500,000 visits if the classes
        prove to be separable. Random mistakes get 1,000 steps before that test. A sparse matrix that is too large
        for the test gets about 5,000 updates in its place.
    fit_intercept: False holds the bias at 0, so that every boundary passes through the origin.
    at_zero: a score of 0 is a "mistake" whatever the label, and afterwards predicts the first class; or it always
        predicts the "positive" class, which is the second, or the "negative". With more classes a tie is a mistake.
    update: "label" adds η t φ, and "error" adds η (t − ŷ) φ, which is twice as much.
    on_paper: a score within rounding of 0 counts as 0, so decimals give the steps that they give by hand. Without it
        scores are compared exactly, as in scikit-learn, unless `at_zero` gives a tie to one class.

    After `fit`, `n_updates_` and `n_epochs_` are exact counts, the clean epoch included.
    """

    trace_: PerceptronTrace
    takes_sparse = True

    def __init__(
        self,
        learning_rate: float = 1.0,
        max_epochs: int | None = None,
        shuffle: bool | str = False,
        variant: str = "classic",
        random_state: int | None = 0,
        initial_weights: ArrayLike | None = None,
        fit_intercept: bool = True,
        at_zero: str = "mistake",
        update: str = "label",
        on_paper: bool = False,
    ) -> None:
        self.learning_rate = learning_rate
        self.max_epochs = max_epochs
        self.shuffle = shuffle
        self.variant = variant
        self.random_state = random_state
        self.initial_weights = initial_weights
        self.fit_intercept = fit_intercept
        self.at_zero = at_zero
        self.update = update
        self.on_paper = on_paper

    def _objective(self, phi: Floats, codes: Indices, n_classes: int) -> Objective:
        return Objective(perceptron_criterion, phi, codes, plus_minus_targets(codes, n_classes), l2=0.0)

    def _fit(self, X: Points, codes: Indices) -> None:
        check_choice("variant", self.variant, ("classic", "pocket", "averaged"))
        check_choice("at_zero", self.at_zero, CUTS)
        check_choice("update", self.update, STEPS)
        rate = check_amount("learning_rate", self.learning_rate)
        step = STEPS[self.update] * rate
        objective = self._training_objective(X, codes)

        # Learning w/η with steps of 1 is the same thing, and rounding then cannot make η matter from a start at 0.
        training = self._training(objective, starting_weights(self.initial_weights, objective) / step)
        try:
            training.run(len(X) * epoch_limit(self.max_epochs, 0) or _quick_visits(training))
            if self.max_epochs is None and not training.converged:
                # Updates take the time, not visits, so a run that seldom errs can afford to go on.
                affordable = training.visited * QUICK_UPDATES // max(1, training.recorder.last_step)
                training.run(min(QUICK_VISITS, affordable) // len(X) * len(X))
                if not can_be_tested(X):
                    _run_untested(training)
                elif not training.converged and is_separable(as_dense(X), codes, self.fit_intercept):
                    training.run(max(100, PATIENT_VISITS // len(X)) * len(X))
            self.cut_short_ = False
        except OutOfTime:
            self.cut_short_ = True

        self._set_weights(step * training.answer())
        self.trace_ = training.trace(step)
        self._cut, self._keeps_rounding = self.trace_.objective.cut, self.trace_.objective.keeps_rounding
        self.status_ = Status.CONVERGED if training.converged else Status.STEP_LIMIT
        self.learning_rate_ = rate
        self.n_iter_ = self.n_updates_ = training.recorder.last_step
        self.n_epochs_ = -(-training.visited // len(X))

    def _training(self, objective: Objective, start: Floats) -> PerceptronTraining:
        side = CUTS[self.at_zero] if len(start) == 1 else 0
        rounding = score_rounding(objective.phi, start) if side or self.on_paper else 0.0
        problem = replace(objective, cut=side * rounding, keeps_rounding=not rounding), start, self.variant, rounding
        if not isinstance(self.shuffle, str):
            order = visiting_order(bool(self.shuffle), self.random_state, len(objective.codes))
            return PerceptronTraining(*problem, order)
        check_choice("shuffle, if not True or False,", self.shuffle, DRAWN_ORDERS)
        return DRAWN_ORDERS[self.shuffle](*problem, check_random_state(self.random_state))


def _run_untested(training: PerceptronTraining) -> None:
    """It is not known whether the classes are separable, so go on for as long as that is cheap."""
    n_points = len(training.order)
    if isinstance(training, RandomMistakes):
        training.run(UNTESTED_UPDATES)
        return
    while not training.converged and training.recorder.last_step < UNTESTED_UPDATES:
        if training.visited >= PATIENT_VISITS:
            return
        training.run(training.visited + n_points)


def _quick_visits(training: PerceptronTraining) -> int:
    if isinstance(training, RandomMistakes):
        return QUICK_UPDATES
    n_points = len(training.order)
    return n_points * max(10, (QUICK_VISITS if training.in_plane else QUICK_VISITS // 4) // n_points)


def score_rounding(phi: Points, start: Floats) -> float:
    """Return how far from 0 binary arithmetic can leave a score that is 0 on paper, such as 0.1 + 0.2 − 0.3."""
    reach = largest_sizes(phi)
    return float(np.clip(1e-13 * (np.abs(start).max(axis=0) + reach) @ reach, 1e-200, 1e-9))
