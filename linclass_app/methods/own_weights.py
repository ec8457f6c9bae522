"""Weights that the visitor types, or sets by dragging the line."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app import checks
from linclass_app.features import basis_for, term_count, term_names
from linclass_app.fitting import Fit, NoFit, fit_points
from linclass_app.limits import FIT_SECONDS, MAX_COORDINATE, MAX_TYPED_COLUMNS
from linclass_app.methods.entry import Entry
from linclass_app.methods.entry.wording import Verdict
from linclass_app.methods.scikit_learn.calls import Call
from linclass_app.methods.scikit_learn.equivalent import Equivalent
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.methods.shared import line_handles
from linclass_app.methods.shared.digits import MOST_DIGITS, as_printed, digits_of_weights
from linclass_app.methods.shared.typed import can_hold_weights, moved_weights
from linclass_app.methods.shared.working import linear_working
from linclass_app.notation import weight_name
from linclass_app.scene.definition import Definition
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_app.settings import Choice, Matrix, Setting, Values
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.markup import chip
from linclass_app.stage.shot import Shot
from linclass_core import budget
from linclass_core.estimator import Classifier, LinearClassifier
from linclass_core.given import GivenLogOdds, GivenWeights, difference_on_paper

READING = Choice(
    "reading",
    "Read as",
    "A class by the score's sign, or a probability by its sigmoid. A softmax has a row of weights for each class.",
    "sigmoid",
    {"sign": "Sign", "sigmoid": "Sigmoid", "softmax": "Softmax"},
)
READING_OF_MANY = replace(
    READING,
    help="In both cases the largest score gives the class. A softmax also makes probabilities of them.",
    default="softmax",
    options={"sign": "Largest", "softmax": "Softmax"},
)
LINE = Matrix("line", "Weights", "Type them, or drag the line. ‹w₀› is the bias.", ((0.0, 1.0, 1.0),))
MATRIX = Matrix(
    "matrix",
    "Weights",
    "A row for each class. ‹w₀› is its bias.",
    ((0.0, -1.0, -1.0), (0.0, 1.0, -1.0), (0.0, 0.0, 1.0)),
)


class _Source(Choice):
    """A menu that acts, and never shows a choice: the points may since have changed. Older scenes hold a key in it."""

    def check(self, value: Any) -> Any:
        return value if value is None else checks.name(value, self.label)

    def read(self, values: Values) -> Any:
        return None


SOURCE = _Source(
    "source",
    "Copy a fit",
    "Copy the weights that a method fits to the points as they are now.",
    None,
    {None: "Choose a classifier…"},
)


class OwnWeights(Entry):
    """Read as a sigmoid or a softmax."""

    name = "Your own weights"
    family = "By hand"
    estimator: type[GivenWeights] = GivenLogOdds
    formula = r"‹y› = ‹w›^\top \phi + ‹w_0›"
    summary = "There is no training. You set the [[?weights]]."
    learns = False
    lesson_step = ("geometry", 0)
    arguments = (READING, LINE, MATRIX, SOURCE)
    carried = tuple(each for each in Entry.carried if each not in (hp.STANDARDIZE, hp.MULTICLASS))

    def variant(self, values: Values) -> Entry:
        return BY_SIGN if values.get(READING.key) == "sign" else self

    def in_force(self, method: Method, points: Points) -> list[Setting]:
        shared = [each for each in super().in_force(method, points) if each.key not in _OWN_KEYS]
        if not can_hold_weights(method, points):
            return shared
        linear = {key: entry.name for key, entry in method.catalogue.items() if _is_linear(entry)}
        can_fit = len(points.training_classes) == points.class_count
        sources = [replace(SOURCE, options={**SOURCE.options, **linear})] if can_fit else []
        return [READING if points.class_count == 2 else READING_OF_MANY, _typed(method, points), *sources, *shared]

    def make(self, arguments: dict[str, Any], method: Method, points: Points) -> Classifier:
        rows = _typed(method, points).read(method.values)
        return self.estimator([list(row) for row in rows], basis_for(method, points.width))

    def entered(self, method: Method, scene: Scene, before: Method) -> Method:
        if scene.method.key == method.key:
            return scene.method  # a compared classifier takes what was typed on the Playground
        fit = _fit_in_time(scene.points, before) if _is_linear(before.entry) else None
        return method if fit is None or _why_not_copied(fit) else _copied(method, fit)

    def adjusted(self, method: Method, scene: Scene, name: str, value: Any) -> Method:
        in_force = _typed(method, scene.points)
        if name == READING.key:
            return _in_step(method, in_force).changed(reading=value)
        changed = self._adjusted(method, scene, name, value)
        return _in_step(changed, _typed(changed, scene.points))

    def _adjusted(self, method: Method, scene: Scene, name: str, value: Any) -> Method:
        if name == SOURCE.key and value is not None:
            fit = _fit_in_time(scene.points, method.switched(checks.name(value, "The classifier")))
            if reason := _why_not_copied(fit):
                raise checks.Refused(f"There are no weights to start from. {reason}")
            return _copied(method, fit)
        if name in line_handles.NAMES:
            fit = fit_points(scene.points, method)
            if not _can_be_dragged(fit):
                return method
            assert isinstance(fit, Fit)
            assert fit.line is not None
            line = line_handles.dragged(fit.line, scene, name, checks.place(value))
            return method.changed(line=[np.add(line, [fit.cut, 0, 0])[: scene.points.width + 1].tolist()])
        return super().adjusted(method, scene, name, value)

    def rearranged(self, method: Method, order: Sequence[int], points: Points) -> Method:
        """A line's weights stay, since they favour whichever class is positive."""
        return _in_step(super().rearranged(method, order, points), _typed(method, points))

    def with_features_moved(
        self, method: Method, before: Points, after: Points, origins: Sequence[int | None]
    ) -> Method:
        keys = LINE.key, MATRIX.key
        return method.changed(
            **{key: moved_weights(method.values[key], method, before, after, origins) for key in keys}
        )

    def handles(self, scene: Scene, fit: Fit, prefix: str) -> list[Spec]:
        return line_handles.handles(fit.line, scene, prefix) if fit.line is not None and _can_be_dragged(fit) else []

    def ending(self, shot: Shot, fit: Fit) -> Verdict:
        if term_count(fit.method, fit.points.width) >= MAX_TYPED_COLUMNS:
            return "Nothing is fitted. These weights are too many to type, but you can copy a fit.", "muted"
        return f"Nothing is fitted: type the weights{', or drag the line' if _can_be_dragged(fit) else ''}.", "muted"

    def conventions(self, method: Method, points: Points) -> list[str]:
        if points.class_count > 2:
            return ["a tie goes to the earlier class"]
        return ["a point on the boundary counts as negative"]

    def working(self, scene: Scene, fit: Fit, place: NDArray[np.float64]) -> list[Block]:
        """With the rows as they were typed: the model keeps only the difference of two."""
        return linear_working(scene, fit, place, np.array(fit.model.weights))

    def equivalent(self, ours: Any) -> Equivalent:
        model = Call(f"sklearn.linear_model.{'LogisticRegression' if self.probabilistic else 'Perceptron'}")
        numbers = {name: getattr(ours, name).tolist() for name in ("classes_", "intercept_", "coef_")}
        return Equivalent(Call("linclass_app.methods.scikit_learn.scripted.preset", model, **numbers))


class _BySign(OwnWeights):
    estimator = GivenWeights


BY_SIGN = _BySign()
_OWN_KEYS = {setting.key for setting in OwnWeights.arguments}


def _is_linear(entry: Definition) -> bool:
    return issubclass(entry.estimator, LinearClassifier)


def _typed(method: Method, points: Points) -> Matrix:
    """The setting that holds the weights, with a column for each term and as many rows as the reading needs."""
    is_plain = method.values["basis"] == "identity" and not points.has_many_features
    columns = ["‹w₀›"]
    for j, name in enumerate(term_names(method, points) if can_hold_weights(method, points) else [], 1):
        letter = weight_name(j)
        columns.append(letter if is_plain else f"{letter}·{name}")
    if points.class_count == 2 and method.values[READING.key] != "softmax":
        return replace(LINE, columns=tuple(columns))
    classes = tuple(range(points.class_count))
    rows = tuple(chip(label, named=False) for label in classes)
    return replace(MATRIX, rows=rows, classes=classes, columns=tuple(columns))


def _in_step(method: Method, typed: Matrix) -> Method:
    """Give the other form of the weights the same boundary, ready for another reading or count of classes."""
    rows = np.array(typed.read(method.values))
    if typed.key == MATRIX.key:
        return method.changed(line=_differences(rows))
    kept = np.array(replace(MATRIX, rows=("", ""), columns=typed.columns).read(method.values))
    return method if _differences(kept) == rows.tolist() else method.changed(matrix=[(), rows[0].tolist()])


def _differences(rows: NDArray[np.float64]) -> list[list[float]]:
    """The second row less the first, as on paper."""
    difference = np.clip(difference_on_paper(rows[:2])[0], -MAX_COORDINATE, MAX_COORDINATE)
    return [[float(f"{each:.15g}") for each in difference]]


def _can_be_dragged(fit: Fit | NoFit) -> bool:
    if isinstance(fit, NoFit) or fit.line is None:
        return False
    return bool(fit.line[1:].any()) and fit.method.values[READING.key] != "softmax"


def _fit_in_time(points: Points, method: Method) -> Fit | NoFit:
    """An edit has no picture to time its fits for it."""
    with budget.within(FIT_SECONDS):
        return fit_points(points, method)


def _why_not_copied(fit: Fit | NoFit) -> str:
    if isinstance(fit, NoFit):
        return fit.reason
    if fit.weights is None:
        return f"As it was last set, {fit.method.name} is not one linear model."
    if len(fit.classes) < fit.points.class_count:
        return "A class has no training points."
    return "" if np.abs(fit.in_axis_units(fit.weights)).max() <= MAX_COORDINATE else "The fit's are too large."


def _copied(method: Method, fit: Fit | NoFit) -> Method:
    """Take a fit's weights, in the units of the axes, with as few digits as give its results."""
    assert isinstance(fit, Fit)
    assert fit.weights is not None
    shown = fit.in_axis_units(fit.without_noise(fit.weights))
    rows = as_printed(shown, max(4, digits_of_weights(fit, fit.weights, shown) or MOST_DIGITS)).tolist()
    copy = method.changed(
        reading="sigmoid" if fit.method.entry.probabilistic else "sign",
        threshold=fit.own_threshold or fit.method.values["threshold"],
        **{(LINE if len(rows) == 1 else MATRIX).key: rows},
    )
    return _in_step(copy, _typed(copy, fit.points))
