"""The perceptron."""

from collections.abc import Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.fitting import Fit, strategy_for
from linclass_app.methods.entry.equivalents import UNLIKE_MEMBERS
from linclass_app.methods.entry.wording import Verdict
from linclass_app.methods.scikit_learn.calls import Call
from linclass_app.methods.scikit_learn.equivalent import (
    Equivalent,
    NoEquivalent,
    start_of,
    stepwise,
    when,
    with_bias_as_a_feature,
)
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.methods.shared import phrases
from linclass_app.methods.shared.origin import BIAS, has_bias, intercept_of
from linclass_app.methods.shared.separability import separable
from linclass_app.methods.shared.start import START, Startable, start_phrase
from linclass_app.methods.shared.stepping import among_all, training_mistakes, visiting_order
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_app.settings import Choice, Ladder, Number, Setting
from linclass_app.stage.blocks import Spec
from linclass_app.stage.markup import count, figure
from linclass_app.stage.shot import Shot
from linclass_core.budget import OutOfTime
from linclass_core.estimator import Classifier
from linclass_core.perceptron import STEPS, perceptron_criterion
from linclass_core.separability import MistakeBound, mistake_bound
from linclass_core.shared.status import Status
from linclass_core.shared.trace import Objective, PerceptronTrace
from linclass_core.sparse import as_dense

VARIANT = Choice(
    "variant",
    "Variant",
    "Keep the last weights, the best seen so far, or their average.",
    "classic",
    {"classic": "Classic", "pocket": "Pocket", "averaged": "Averaged"},
)
KEEPS = {"pocket": "the best weights it found", "averaged": "the average of all its weights"}
UNIT_RATE = Ladder(
    "learning_rate",
    "Learning rate η",
    "The size of each update. From a start at zero it only scales ‹w›.",
    1.0,
    hp.DECADES[4:11],
    valid=hp.POSITIVE,
)
AT_ZERO = Choice(
    "at_zero",
    "A score of exactly 0",
    "What a point on the boundary counts as. If it is a mistake in training, it is predicted negative afterwards.",
    "mistake",
    {"mistake": "Is always a mistake", "positive": "Predicts positive", "negative": "Predicts negative"},
)
UPDATE = Choice(
    "update",
    "Update",
    "On labels of ±1, ‹t› − ŷ makes a step twice as long. On labels of 0 and 1 it equals η ‹t› φ.",
    "label",
    {"label": "η ‹t› φ", "error": "η (‹t› − ŷ) φ"},
)
SHUFFLE = Choice(
    "shuffle",
    "Visiting order",
    "The order in which it visits the points. With random mistakes, as many steps as there are points make an epoch.",
    True,
    {
        False: "As listed",
        True: "Shuffled once",
        "every_epoch": "Shuffled every epoch",
        "random_mistake": "A random mistake",
    },
)
ORDER = Number(
    "random_state",
    "Seed",
    "Another number gives another random order.",
    0,
    0,
    20,
    1,
    applies=lambda v: bool(v["shuffle"]),
    valid=hp.SEEDS,
)

# With no more weights than this, the widest margin is found quickly enough to follow a drag.
FEW_WEIGHTS = 6
# With more, it would not be found in the time that a picture has.
MOST_WEIGHTS_BOUNDED = 2_000

MANY_CLASSES = "scikit-learn trains a perceptron for each class against the rest; ours trains all the classes together."
UNSETTLED = "The perceptron has not converged, so a score that rounds to the other side of 0 changes all later steps."
ROUNDED_TIE = "A score was 0 on paper. We count that as a mistake; scikit-learn goes by the sign of its rounding error."


class Perceptron(Startable):
    name = "Perceptron"
    other_names = ("PLA",)
    family = "Discriminant"
    lesson_step = ("perceptron", 0)
    estimator = core.Perceptron
    formula = r"‹w+› \leftarrow ‹w+› + \eta\, ‹t›\, \phi \quad \text{if } ‹t›\, ‹w+›^\top\phi \le 0"
    summary = "Looks at one point at a time, and corrects its [[?weights]] after each mistake."
    advanced = (VARIANT, hp.EPOCHS)
    folded = (BIAS, AT_ZERO, UPDATE, SHUFFLE, ORDER, START)
    arguments = (VARIANT, UNIT_RATE, hp.EPOCHS, *folded)
    textbook = MappingProxyType({SHUFFLE.key: False})
    loss = "perceptron"
    step_name = "update"
    replayed_in_playground = True

    def in_force(self, method: Method, points: Points) -> list[Setting]:
        return [each for each in super().in_force(method, points) if each is not AT_ZERO or _has_signs(method, points)]

    def make(self, arguments: dict[str, Any], method: Method, points: Points) -> Classifier:
        return super().make({**arguments, "on_paper": True}, method, points)

    def cut(self, fit: Fit) -> float:
        return fit.estimator.trace_.objective.cut if fit.threshold is None else fit.cut

    def conventions(self, method: Method, points: Points) -> list[str]:
        at_zero, update = method.values[AT_ZERO.key], method.values[UPDATE.key]
        if _has_signs(method, points):
            tie = "a score of 0 is a mistake" if at_zero == "mistake" else f"a score of 0 predicts {at_zero}"
            step = UPDATE.options[update] + " with ‹t› = ±1" * (update == "error")
        else:
            tie, step = "a tie is a mistake", "±2η φ" if update == "error" else "±η φ"
        order = phrases.ORDERS[method.values[SHUFFLE.key]]
        return [phrases.bias(method), tie, f"update {step}", phrases.rate(method), order, start_phrase(method, points)]

    def formula_lines(self, scene: Scene, fit: Fit) -> list[str]:
        lines = super().formula_lines(scene, fit)
        if fit.weights is not None and fit.threshold is None and self.cut(fit) < 0:
            lines[1] = r"\ge".join(lines[1].rsplit(">", 1))
        return lines

    def ending(self, shot: Shot, fit: Fit) -> Verdict:
        model = fit.estimator
        epochs = "" if model.trace_.order is None else f" in {count(model.n_epochs_, 'epoch')}"
        effort = count(model.n_updates_, "update") + epochs
        if model.status_ is Status.CONVERGED:
            return _converged(fit, effort)
        verdict = separable(shot, fit)
        if verdict is None:
            return f"Stopped at its epoch limit, after {effort}.", "warning"
        if verdict:
            return (
                f"Separable, but it reached its epoch limit after {effort}. With more it is sure to converge.",
                "warning",
            )
        shape = {1: "line", 2: "line", 3: "plane"}.get(fit.points.width, "hyperplane")
        lines = f"no {shape}" if len(fit.classes) == 2 else f"no set of {shape}s"
        boundary = lines if fit.is_flat else "no boundary in this basis"
        if not has_bias(fit.method):
            boundary += " through the origin" if fit.basis is None else " without a bias"
        if not has_bias(fit.method) and model.trace_.objective.cut:
            # Points on the boundary itself may count as right, and no bias can then shift it clear of them.
            return f"Not separable: {boundary} has each class strictly on one side. Stopped after {effort}.", "warning"
        words = f"Not separable: {boundary} separates these points, so it would never stop. Stopped after {effort}."
        return words, "warning"

    def corrections(self, fit: Fit) -> PerceptronTrace:
        return fit.estimator.trace_

    def step_rule(self, fit: Fit) -> str:
        if fit.estimator.trace_.order is None:
            return "It picks a misclassified point at random, and corrects ‹w›."
        return "It tests each point φ, and corrects the weights ‹w› at a mistake."

    def step_details(self, fit: Fit, rows: NDArray[np.intp]) -> Spec:
        model, trace, order = fit.estimator, fit.estimator.trace_, visiting_order(fit)
        repeats = not isinstance(model.shuffle, str)
        if order is not None and not repeats and trace.steps[rows[-1]] >= len(rows):
            # Once steps are left out, so are the visits between them.
            order = order[: trace.visits[rows[trace.steps[rows] == np.arange(len(rows))][-1]] + 1]
        updates = {
            "order": order,
            "repeats": repeats,
            "points": among_all(fit, trace.points[rows]),
            "visits": trace.visits[rows],
            "totalVisits": trace.total_visits,
            "rivals": trace.rivals[rows],
            "cut": trace.objective.cut,
            "rounding": trace.rounding,
            "multiple": STEPS[model.update],
            "keeps": KEEPS.get(fit.estimator.variant, ""),
        }
        return {"rate": fit.estimator.learning_rate_, "updates": updates}

    def meets_a_tie(self, fit: Fit, steps: int | None = None) -> bool:
        trace = fit.estimator.trace_
        if trace.weights.shape[1] > 1 or trace.order is None:
            return False
        # Each row's weights meet the points from its own update to the next. Weights of 0 tie with any point.
        ends = np.append(trace.visits[1:] + 1, trace.total_visits)[:steps]
        for weights, start, end in zip(trace.weights[:, 0], trace.visits + 1, ends, strict=False):
            phi = trace.objective.phi[
                :, trace.order[np.arange(start, min(end, start + len(trace.order))) % len(trace.order)]
            ]
            if weights.any() and (np.abs(weights @ phi) <= 1e-9 * (np.abs(weights) @ np.abs(phi))).any():
                return True
        return False

    def promise(self, shot: Shot, fit: Fit) -> str:
        model = fit.estimator
        if model.trace_.weights[0].size > MOST_WEIGHTS_BOUNDED or fit.points.has_texts:
            return ""
        if fit.cut_short or (model.status_ is not Status.CONVERGED and not separable(shot, fit)):
            return ""
        if model.trace_.weights[0].any():
            return "The bound (R/γ)² holds only for a start at zero."
        if model.trace_.weights[0].size > FEW_WEIGHTS and not shot.at_rest():
            return ""
        found = shot.remember(("bound", fit), lambda: _bound(fit), "Finding the widest margin")
        if found is None:
            return "The bound (R/γ)² could not be worked out for these points."
        sums = f"({figure(found.radius)} / {figure(found.margin)})² = **{figure(found.bound)}**"
        return f"The theorem allows at most (R/γ)² = {sums} updates."

    def landscape(self, fit: Fit) -> Objective:
        return replace(super().landscape(fit), data_loss=_criterion_with_depth)

    def equivalent(self, ours: Any) -> Equivalent | NoEquivalent:
        if ours.variant == "pocket":
            return NoEquivalent("scikit-learn has no pocket perceptron.")
        if ours.trace_.objective.cut:
            return NoEquivalent("scikit-learn's perceptron always counts a score of 0 as a mistake.")
        if isinstance(ours.shuffle, str):
            return NoEquivalent("scikit-learn cannot visit the points in the same random order.")
        rate = STEPS[ours.update] * ours.learning_rate
        if ours.variant == "averaged":
            model = stepwise("perceptron", rate, ours.n_epochs_, average=True, **intercept_of(ours))
        else:
            steps = {"eta0": rate, "max_iter": max(1, ours.n_epochs_), "tol": None}
            model = Call("sklearn.linear_model.Perceptron", **steps, shuffle=False, **intercept_of(ours))
        differences = when(len(ours.classes_) > 2, MANY_CLASSES) or when(
            ours.status_ is not Status.CONVERGED, UNSETTLED
        )
        differences = differences or when(_met_a_rounded_tie(ours.trace_), ROUNDED_TIE)
        seed = ours.random_state if ours.shuffle else None
        return Equivalent(model, differences, order_seed=seed, fit_arguments=start_of(ours))

    def equivalent_on_texts(self, ours: Any) -> Equivalent | NoEquivalent:
        found = self.equivalent(ours)
        return found if isinstance(found, NoEquivalent) else with_bias_as_a_feature(found)

    def member_equivalent(self, members: Sequence[Any]) -> Equivalent | NoEquivalent:
        """The member that trained longest stands for all: more epochs do not move a classic one that has converged."""
        found = super().member_equivalent(sorted(members, key=lambda member: -member.n_epochs_))
        if isinstance(found, NoEquivalent) or members[0].variant != "classic":
            return found
        return replace(found, differences=tuple(words for words in found.differences if words != UNLIKE_MEMBERS))


def _has_signs(method: Method, points: Points) -> bool:
    """Whether it decides by the sign of one score, alone or in a scheme, and not by the largest of several."""
    return len(points.training_classes) <= 2 or strategy_for(method, points) != "native"


def _met_a_rounded_tie(trace: PerceptronTrace) -> bool:
    """Weights of 0 tie with every point, but exactly."""
    weights = trace.previous[1:, 0]
    scores = np.vecdot(weights, as_dense(trace.objective.phi.T[trace.points[1:]]))
    return bool((np.abs(scores) < trace.rounding)[weights.any(axis=1)].any())


def _converged(fit: Fit, effort: str) -> Verdict:
    """The last weights get every point right. What is made of them may not."""
    if not (wrong := training_mistakes(fit)):
        return f"Converged after {effort}.", "good"
    culprit = "their average, which it keeps," if fit.estimator.variant == "averaged" else "the moved threshold"
    return f"Its last weights separate the points, after {effort}, but {culprit} gets {wrong:,} wrong.", "warning"


def _bound(fit: Fit) -> MistakeBound | None:
    X, labels = fit.points.training
    try:
        return mistake_bound(fit.features(X), labels, has_bias(fit.method))
    except OutOfTime:
        return None


def _criterion_with_depth(scores: NDArray[np.float64], targets: NDArray[np.float64]) -> NDArray[np.float64]:
    """Carry the perceptron's criterion on below zero where nothing is wrong, so that its floor has a sharp edge."""
    return perceptron_criterion(scores, targets) - np.maximum(0, (targets * scores).min(axis=(-2, -1)))
