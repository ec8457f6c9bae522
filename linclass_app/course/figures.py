"""Figures of a fit that a teacher can name: in words that stay true, as a question, or as a goal to reach."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from linclass_app.checks import Refused
from linclass_app.features import logged_axes, term_names
from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.methods.entry.structure import Supports
from linclass_app.methods.shared.digits import terms_in_axis_units
from linclass_app.methods.shared.stepping import first_weight, training_mistakes
from linclass_app.scene.model import Scene
from linclass_app.stage.markup import count, figure, percent
from linclass_core import metrics
from linclass_core.arrays import Floats
from linclass_core.shared.trace import Trace
from linclass_core.sparse import as_dense
from linclass_core.theory.hyperplane import signed_distance

DIGITS = 4


@dataclass(frozen=True)
class Reading:
    """A fit, and which of its steps or queries is meant. Each part raises `Refused` if the fit has no such thing."""

    scene: Scene
    fit: Fit
    index: int = 0

    @property
    def trace(self) -> Trace:
        if self.fit.has_two_class_models or not self.fit.method.entry.iterative:
            raise Refused(f"{self.fit.method.name} takes no steps here.")
        return self.fit.estimator.trace_

    @property
    def row(self) -> int:
        """The step's place in the trace."""
        steps, name = self.trace.steps, Entry.of(self.fit.method).step_name
        if self.index > steps[-1]:
            raise Refused(f"{self.fit.method.name} makes only {count(steps[-1], name)} here.")
        if self.index not in steps:
            raise Refused(f"The replay of so long a run leaves out {name} {self.index:,}.")
        return int(np.searchsorted(steps, self.index))

    @property
    def positive(self) -> int:
        if len(self.fit.classes) != 2:
            raise Refused(f"This needs two classes, and the board has {len(self.fit.classes)}.")
        return self.fit.classes[1]

    @property
    def line(self) -> Floats:
        """The weights of the boundary, bias first. With many features it is a hyperplane."""
        line = self.fit.hyperplane if self.fit.points.has_many_features else self.fit.line
        if line is None or not line[1:].any():
            shape = "flat boundary" if self.fit.points.has_many_features else "straight line"
            raise Refused(f"{self.fit.method.name} draws no single {shape} here.")
        return line

    @property
    def query(self) -> Floats:
        """One row, in the form of `points.X`."""
        if self.scene.points.has_texts and (self.index != 1 or not self.scene.queries):
            raise Refused("Texts have one query, Q1. Write it under “Type a message”.")
        if not 0 < self.index <= len(self.scene.queries):
            raise Refused(f"The board has no query Q{self.index}. Pin one under Worksheet, Queries.")
        place = as_dense(self.scene.query_X[[self.index - 1]])
        if (place[0, logged_axes(self.fit.method, self.fit.points.width)] <= 0).any():
            raise Refused(f"A logarithm among the terms is undefined at Q{self.index}.")
        return place

    @property
    def _supports(self) -> Supports:
        found = None if self.fit.has_two_class_models else Entry.of(self.fit.method).supports(self.fit)
        if found is None:
            raise Refused(f"{self.fit.method.name} has no support vectors here.")
        return found

    @property
    def supports(self) -> list[int]:
        """Their rows among the scene's points."""
        return np.flatnonzero(~self.fit.points.held_out)[self._supports.rows].tolist()

    @property
    def has_spare_support(self) -> bool:
        """Whether a point lies on the margin without being needed there, so that solvers differ on it."""
        fit = self.fit
        if fit.weights is None or len(fit.weights) > 1:
            return False
        on_margin = np.isclose(np.abs(fit.decisions(fit.points.X[self.supports])), 1, atol=1e-4).sum()
        multipliers = np.abs(self._supports.multipliers)
        return bool(on_margin > len(self.terms) or multipliers.min() < 1e-3 * multipliers.max())

    @property
    def terms(self) -> list[str]:
        return ["1", *term_names(self.fit.method, self.fit.points)][first_weight(self.fit) :]

    def as_shown(self, weights: Floats | None) -> Floats:
        """One row of weights in the units of the axes, without a bias that is held at 0."""
        if weights is None or len(weights) > 1:
            raise Refused(f"{self.fit.method.name} has no single vector of weights here.")
        return self.fit.in_axis_units(self.fit.without_noise(weights))[0, first_weight(self.fit) :]


@dataclass(frozen=True)
class Figure:
    label: str
    asks: str  # may hold {index}, {step} for what the method calls a step, and {positive}
    form: Literal["whole", "share", "number", "vector"]
    measure: Callable[[Reading], ArrayLike]
    takes: Literal["", "after", "at"] = ""  # a step, or a query
    is_of_texts: bool = True

    def of(self, reading: Reading) -> tuple[float, ...]:
        """Raises `Refused` with the reason why there is no such figure."""
        if reading.scene.points.has_texts and not self.is_of_texts:
            raise Refused(f"“{self.label}” is not offered for texts. Use another figure, such as the accuracy.")
        values = np.ravel(self.measure(reading)).astype(float)
        if not np.isfinite(values).all():
            raise Refused(f"{self.label} is undefined for these points.")
        return tuple(values.tolist())

    def written(self, values: tuple[float, ...]) -> str:
        if self.form == "vector":
            return f"({', '.join(figure(value, DIGITS) for value in values)})"
        return percent(values[0], 1) if self.form == "share" else figure(values[0], DIGITS)


def _of_positives(measure: Callable[..., Floats]) -> Callable[[Reading], float]:
    return lambda of: measure(of.fit.confusion())[of.fit.shown_classes.index(of.positive)]


def _held_out_accuracy(of: Reading) -> float:
    if not of.fit.points.held_out.any():
        raise Refused("There is no test set.")
    return of.fit.accuracy(held_out=True)


def _margin(of: Reading) -> float:
    distances = signed_distance(of.line, of.fit.points.X[~of.fit.points.held_out])
    if training_mistakes(of.fit) or not len(distances):
        raise Refused(f"{of.fit.method.name} does not separate these points, so it has no margin.")
    return np.abs(distances).min()


def _probability(of: Reading) -> float:
    if not of.fit.has_probabilities:
        raise Refused(f"{of.fit.method.name} gives no probabilities here.")
    return of.fit.probabilities(of.query)[0, of.fit.classes.index(of.positive)]


def _score(of: Reading) -> Floats:
    return of.as_shown(of.fit.weights) @ terms_in_axis_units(of.fit, of.query)[first_weight(of.fit) :, 0]


FIGURES = {
    "mistakes": Figure(
        "Mistakes", "How many training points does it get wrong?", "whole", lambda of: training_mistakes(of.fit)
    ),
    "accuracy": Figure(
        "Accuracy", "What is its accuracy on the training points?", "share", lambda of: of.fit.accuracy()
    ),
    "held-out accuracy": Figure(
        "Test accuracy", "What is its accuracy on the test set, the hollow points?", "share", _held_out_accuracy
    ),
    "precision": Figure(
        "Precision",
        "What is its precision for {positive} on the training points?",
        "share",
        _of_positives(metrics.precision),
    ),
    "recall": Figure(
        "Recall", "What is its recall for {positive} on the training points?", "share", _of_positives(metrics.recall)
    ),
    "F1": Figure("F1", "What is its F1 for {positive} on the training points?", "share", _of_positives(metrics.f1)),
    "updates": Figure("Updates", "How many {step}s does it make?", "whole", lambda of: of.trace.steps[-1]),
    "weights": Figure(
        "Weights", "What are its final weights?", "vector", lambda of: of.as_shown(of.fit.weights), is_of_texts=False
    ),
    "weights after": Figure(
        "Weights after a step",
        "What are its weights after {step} {index}?",
        "vector",
        lambda of: of.as_shown(of.trace.weights[of.row]),
        "after",
        is_of_texts=False,
    ),
    "margin": Figure(
        "Margin", "How far is its boundary from the nearest training point?", "number", _margin, is_of_texts=False
    ),
    "support vectors": Figure(
        "Support vectors",
        "How many support vectors does it have?",
        "whole",
        lambda of: len(of.supports),
        is_of_texts=False,
    ),
    "probability at": Figure(
        "Probability at a query", "What probability does it give {positive} at Q{index}?", "share", _probability, "at"
    ),
    "score at": Figure("Score at a query", "What is its score $‹y›$ at Q{index}?", "number", _score, "at"),
    "distance at": Figure(
        "Distance of a query",
        "What is the signed distance from its boundary to Q{index}, positive on the side of {positive}?",
        "number",
        lambda of: signed_distance(of.line, of.query),
        "at",
        is_of_texts=False,
    ),
}
