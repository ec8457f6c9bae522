"""What the app asks of a classifier. Each answer here is true of any; a method overrides those that it can better."""

from collections.abc import Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from linclass_app.checks import Refused
from linclass_app.features import why_undefined
from linclass_app.fitting import Fit, weights_of
from linclass_app.methods.scikit_learn.calls import source
from linclass_app.methods.scikit_learn.equivalent import Equivalent, NoEquivalent
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.methods.shared.formulas import decision_rule, linear_formula
from linclass_app.methods.shared.numbers import weight_tables
from linclass_app.methods.shared.working import linear_working, scores_working
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_app.settings import Choice, Fixed, Matrix, Number, Quantity, Setting, Values
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.marks import Mark
from linclass_app.stage.markup import count
from linclass_app.stage.shot import Shot
from linclass_core.estimator import Classifier
from linclass_core.numerics.ties import ranked_with_ties
from linclass_core.shared.iterative import IterativeClassifier
from linclass_core.shared.lazy import lazy
from linclass_core.shared.status import Status
from linclass_core.shared.trace import Objective, PerceptronTrace

Verdict = tuple[str, Literal["good", "warning", "muted"]]

SHARED: tuple[Setting, ...] = (*hp.FEATURES, hp.MULTICLASS, hp.TEXTBOOK)
CLOSED_FORM: Verdict = "Solved in closed form, with no steps.", "muted"
UNLIKE_MEMBERS = "Each of our two-class models picks its own automatic settings; scikit-learn's are alike."
WEIGHED_DIFFERENTLY = "Where the two-class models contradict each other, their scores are weighed differently."


class Solver(NamedTuple):
    """One way to solve a method's problem, and the series whose colour its path has."""

    name: str
    series: int
    method: Method


class Supports(NamedTuple):
    """The support vectors' rows among the training points, and their signed multipliers."""

    rows: NDArray[np.intp]
    multipliers: NDArray[np.float64]


class Neighbours(NamedTuple):
    """Rows among the training points, the nearest first, and how far each is."""

    rows: NDArray[np.intp]
    distances: NDArray[np.float64]


class Entry:
    """A classifier in the catalogue. Only `name` and `estimator` must be given.

    The methods that take a `fit` are asked about one model, never about a committee of two-class models.
    """

    name: str
    estimator: type[Classifier]
    family = "Classifier"
    summary = "Learns from the training points to predict a class."
    formula = ""  # in TeX: what the method minimises, or the rule that it follows
    arguments: tuple[Setting, ...] = ()  # its own settings, each passed to `make` under its key
    folded: tuple[Setting, ...] = ()  # those of them that wait behind the fold "Conventions"
    wants_counts = False  # whether it refuses only points that are not counts

    learns = True  # if not, its numbers are typed, and `make` returns the whole model, with any basis

    # Settings and fitting

    carried: tuple[Setting, ...] = SHARED  # those that it uses, and that survive a switch
    textbook: Values = MappingProxyType({})  # where a textbook's settings differ from the defaults

    @lazy
    def settings(self) -> tuple[Setting, ...]:
        shared = (each if each in self.carried else Fixed(each.key, each.label, "", each.default) for each in SHARED)
        return (*self.arguments, *shared, self.threshold)

    def variant(self, values: Values) -> "Entry":
        """The entry to ask, for a method with a setting that changes what kind of model it is."""
        return self

    @property
    def probabilistic(self) -> bool:
        return hasattr(self.estimator, "predict_proba")

    @property
    def scoring(self) -> bool:
        """Whether it gives a probability or a score, and not only a class."""
        return self.probabilistic or self.has_raw_scores

    @property
    def has_raw_scores(self) -> bool:
        """Whether it has scores from before any sigmoid or softmax."""
        return hasattr(self.estimator, "decision_function")

    @property
    def threshold(self) -> Number:
        if self.probabilistic:
            return hp.PROBABILITY_THRESHOLD
        return hp.SCORE_THRESHOLD if self.scoring else hp.NO_THRESHOLD

    def classes(self, points: Points) -> tuple[int, ...]:
        """Those that it can predict."""
        return points.training_classes if self.learns else tuple(range(points.class_count))

    def in_force(self, method: Method, points: Points) -> list[Setting]:
        """The settings that have an effect on points of these classes and this width, wherever they lie.

        Each `read`s the value in force from the method's.
        """
        deciding = hp.MULTICLASS if len(self.classes(points)) > 2 else self.threshold
        idle: list[Setting] = (
            [hp.STANDARDIZE] if method.values["basis"] == "identity" and self.ignores_units(method) else []
        )
        settings = (*self.arguments, *(hp.FEATURES_OF_ONE if points.one_feature else hp.FEATURES), deciding)
        idle += [each for each in SHARED if each not in self.carried]
        return [setting for setting in settings if setting.applies(method.values) and setting not in idle]

    def worth_trying(self, setting: Quantity, size: int) -> Sequence[float]:
        """The values of one of its settings that an experiment with samples of this size picks from."""
        return setting.notches

    def adjusted(self, method: Method, scene: Scene, name: str, value: Any) -> Method:
        """Answer one of its controls or handles. Raises `Refused` for a value that makes no sense on these points."""
        changed = method.changed(**{name: value})
        ticked = set(changed.values[name]) - set(method.values[name]) if name == hp.TERMS.key else ()
        if ticked and (reason := why_undefined(changed.changed(terms=tuple(ticked)), scene.points)):
            raise Refused(reason)
        return changed

    def rearranged(self, method: Method, order: Sequence[int], points: Points) -> Method:
        """Its settings once the classes of these points are in another order. Each keeps its typed numbers."""
        typed = [each for each in self.in_force(method, points) if isinstance(each, Matrix) and each.classes]
        moved = {each.key: each.in_order(method.values, order) for each in typed}
        return method.changed(**{key: rows if any(rows) else () for key, rows in moved.items()})

    def entered(self, method: Method, scene: Scene, before: Method) -> Method:
        """Its settings when it is first chosen, in place of the method `before`."""
        return method

    def ignores_units(self, method: Method) -> bool:
        """Whether shifting and scaling the axes only shifts and scales the fit."""
        return False

    def make(self, arguments: dict[str, Any], method: Method, points: Points) -> Classifier:
        """Return the estimator, not yet fitted, from the values of `self.arguments`."""
        return self.estimator(**arguments)

    def arguments_of(self, model: Any) -> dict[str, Any]:
        """Undo `make`, for an estimator that someone has made in a notebook."""
        given = model.get_params()
        return {each.key: given[each.key] for each in self.arguments if each.key in given}

    def weights(self, model: Any) -> NDArray[np.float64] | None:
        """A fitted estimator's weights on (1, φ), if its scores are linear in φ."""
        return weights_of(model)

    def cut(self, fit: Fit) -> float:
        """For two classes, the score above which its weights predict the second."""
        return fit.cut

    def status(self, model: Any) -> Status | None:
        """How a fitted estimator's solver ended, if it has one."""
        return getattr(model, "status_", None)

    def ranking(self, fit: Fit, X: NDArray[np.float64]) -> NDArray[np.float64]:
        """What orders places on a two-class curve: log odds where there are any, as probabilities round to 1."""
        scores = fit.decisions(X) if self.has_raw_scores else fit.scores(X)
        return ranked_with_ties(scores, np.abs(scores) if fit.weights is None else fit.score_sizes(X))

    def varies_in_confidence(self, fit: Fit) -> bool:
        """Whether it is surer in some places than in others, so that shading shows something."""
        return self.probabilistic

    # Words

    def title(self, fit: Fit) -> str:
        return self.name

    def conventions(self, method: Method, points: Points) -> list[str]:
        """Short phrases for the choices in which courses differ, as they stand: "through the origin", "no penalty"."""
        return []

    def formula_lines(self, scene: Scene, fit: Fit) -> list[str]:
        """The fitted model in TeX, with its numbers."""
        if fit.weights is not None:
            return linear_formula(scene, fit)
        return [self.formula or decision_rule(scene, fit)]

    def ending(self, shot: Shot, fit: Fit) -> Verdict:
        """How the fit ended, in a plain sentence."""
        status = self.status(fit.estimator)
        if status is None:
            return f"Fitted to {count(len(fit.points.training[1]), 'point')}.", "muted"
        steps = count(fit.estimator.n_iter_, "step")
        if status is Status.CONVERGED:
            return f"Converged in {steps}.", "good"
        if status is Status.STEP_LIMIT:
            return f"Stopped at its limit of {steps}, before it had settled.", "warning"
        return f"{status.capitalize()}. It was stopped after {steps}.", "warning"

    # The worksheet

    loss = ""  # what it minimises on two classes, if that is the "perceptron", "hinge" or "squared" loss of the score

    def working(self, scene: Scene, fit: Fit, place: NDArray[np.float64]) -> list[Block]:
        """The arithmetic that classifies a place, shape (1, 2)."""
        return scores_working(fit, place) if fit.weights is None else linear_working(scene, fit, place, fit.weights)

    def numbers(self, scene: Scene, fit: Fit) -> list[Block]:
        """What was fitted, as tables to copy."""
        return weight_tables(scene, fit)

    # Questions about its structure. Each answer is None for a method that has no such thing

    def supports(self, fit: Fit) -> Supports | None:
        return None

    def neighbours(self, fit: Fit, place: NDArray[np.float64], extra: int = 0) -> Neighbours | None:
        """The training points that vote on a place, shape (1, 2), and so many `extra` that come next."""
        return None

    def corrections(self, fit: Fit) -> PerceptronTrace | None:
        """Its trace, if each step corrects one mistake."""
        return None

    # The board

    readout: Choice | None = None  # a control that chooses what `read_out` says

    def marks(self, fit: Fit) -> Sequence[Mark]:
        """The method's own structure, such as margins or Gaussians."""
        return []

    def handles(self, scene: Scene, fit: Fit, prefix: str) -> list[Spec]:
        """What can be dragged to set the method. One named `prefix.name` is answered by `adjusted` under that name."""
        return []

    def probe_marks(self, fit: Fit, place: NDArray[np.float64]) -> list[Spec]:
        """What decides the class of a hovered place, shape (1, 2). Not asked of a model that is linear in φ."""
        return []

    tie = "ambiguous"  # what to say of a hovered place that the estimator's survey calls ambiguous

    only_read_out: tuple[Setting, ...] = ()  # those of its settings that change nothing but what `read_out` says

    def read_out(self, fit: Fit, place: NDArray[np.float64], choice: Any) -> str:
        """What the Playground says of a hovered place, for a method that has a `readout`."""
        raise NotImplementedError

    def can_sample(self, fit: Fit) -> bool:
        """Whether the estimator's `sample` draws places on the board."""
        return False

    # Replay, for an estimator that records a trace

    step_name = "step"
    replayed_in_playground = False
    takes_a_start = False  # whether it has the setting in start.py

    @property
    def iterative(self) -> bool:
        return issubclass(self.estimator, IterativeClassifier)

    def step_rule(self, fit: Fit) -> str:
        return "Each step changes the weights."

    def step_details(self, fit: Fit, rows: NDArray[np.intp]) -> Spec:
        """What the browser needs to work through these rows of the trace, beyond their weights.

        static/js/replay/run.js describes the two forms, "updates" and "descent". With neither, it shows each change.
        """
        return {}

    def meets_a_tie(self, fit: Fit, steps: int | None = None) -> bool:
        """Whether its run, or so many steps of it, went one way where another convention would go the other."""
        return False

    def promise(self, shot: Shot, fit: Fit) -> str:
        """What theory says of this run, if anything."""
        return ""

    def landscape(self, fit: Fit) -> Objective:
        """The objective whose contours are drawn in weight space."""
        return fit.estimator.trace_.objective

    def solvers(self, method: Method) -> list[Solver]:
        """The ways to solve the same problem, where there is a choice."""
        return []

    # scikit-learn

    def equivalent(self, ours: Any) -> Equivalent | NoEquivalent:
        """From a fitted estimator to scikit-learn's, for the exported script and the cross-check."""
        return NoEquivalent(f"LinClass knows no equivalent of {self.name} in scikit-learn.")

    def member_equivalent(self, members: Sequence[Any]) -> Equivalent | NoEquivalent:
        """The one model of scikit-learn's that stands for all the two-class models of a committee."""
        equivalents = [self.equivalent(member) for member in members]
        if isinstance(first := equivalents[0], NoEquivalent):
            return first
        found = [each for each in equivalents if isinstance(each, Equivalent)]
        differences = [words for each in found for words in each.differences]
        if len({source(each.model) for each in found}) > 1:
            differences.append(UNLIKE_MEMBERS)
        if not first.same_scores or not self.members_score_alike:
            differences.append(WEIGHED_DIFFERENTLY)
        return replace(first, differences=tuple(dict.fromkeys(differences)))

    members_score_alike = True  # whether scikit-learn's committees weigh their members by the scores that ours do
