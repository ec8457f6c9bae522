"""What every kind of question has in common. A teacher's `Question`, asked of a scene, is a `Problem`."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from dataclasses import astuple, dataclass, replace
from typing import Any, ClassVar, NamedTuple

import numpy as np

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.questions.hints import Hint
from linclass_app.course.questions.on_paper import in_their_order
from linclass_app.fitting import Fit, NoFit, fit_points
from linclass_app.limits import MAX_KNOB_NUMBERS, MAX_QUESTION_POINTS, QUESTION_SECONDS
from linclass_app.methods.entry import Entry
from linclass_app.panels.conventions import conventions_line
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_app.settings import Flag, Setting, Values, complete
from linclass_app.stage.block import Changes
from linclass_app.stage.blocks import Block, Spec
from linclass_core.budget import should_stop, within
from linclass_core.shared.lazy import lazy
from linclass_core.shared.status import Status

# What a student gives: numbers, whose meaning depends on the kind. It is empty until they give something.
Response = tuple[float, ...]

# The knob that holds it, and the name under which its controls send.
ANSWER = "answer"
OTHER_POINTS = "These are not the question's points. Press Reset."
NUDGE = 1e-6
# The seconds that solving one problem, or making a variant of it, may take.
PATIENCE = ContextVar("patience", default=QUESTION_SECONDS)

# Off unless it is saved as on, because the numbers that a name gives must never change. The editor turns it on.
VARY_WIDELY = Flag(
    "vary_widely",
    "Vary the numbers widely",
    "Turn the points and move them further, so that fewer students have the same answer.",
    False,
)


class TooSlow(Refused):
    """Unlike another refusal, it says nothing of the numbers, so no other variant may be tried instead."""

    def __init__(self) -> None:
        super().__init__(f"A question may take {QUESTION_SECONDS:g} s to work out. Fewer points would do.")


class Verdict(NamedTuple):
    is_right: bool
    remark: str = ""


@dataclass(frozen=True)
class Question:
    kind: "type[Problem]"
    values: Values

    def changed(self, /, **values: Any) -> "Question":
        return self.kind.question(**{**self.values, **values})

    def __hash__(self) -> int:
        return hash((self.kind, *self.values.values()))


class Problem:
    """A kind of question is a subclass. All but `trouble` may assume that the question makes sense of the scene."""

    name: ClassVar[str]  # in files
    label: ClassVar[str]
    settings: ClassVar[tuple[Setting, ...]]
    # The settings that decide only how an answer is marked, so that answers already given outlast a change to them.
    marking: ClassVar[tuple[Setting, ...]] = ()
    has_new_numbers = True
    has_few_answers = False  # whether variants often have the very same answer, as a count does
    takes_many_features = False
    fit_tells_all = False  # whether a room must never be shown the fit before the answer
    missing = "Give an answer first."

    def __init__(self, values: Values, scene: Scene) -> None:
        self.values, self.scene = values, scene

    @classmethod
    def question(cls, /, **values: Any) -> Question:
        return Question(cls, complete(cls.settings, values, "This kind of question"))

    @classmethod
    def form(cls, values: Values) -> Sequence[Setting]:
        """The settings as the editor offers them."""
        return cls.settings

    @classmethod
    def edited(cls, values: Values, key: str, value: Any) -> Question:
        """The question once the teacher has changed one setting."""
        return cls.question(**{**values, key: value})

    @property
    def tools(self) -> tuple[str, ...]:
        """The toolbar's tools with which the points may be changed while it is open."""
        return ()

    # The answer

    def solve(self) -> Response:
        """Return a right response. Raises `Refused` if the question makes no sense of this scene."""
        raise NotImplementedError

    def judge(self, response: Response) -> Verdict:
        raise NotImplementedError

    def hint(self, response: Response) -> Hint:
        """For a wrong response: what fits its mistake, without the answer."""
        raise NotImplementedError

    def doubt(self) -> str:
        """Why these numbers would be an unfair variant, such as a tie; or nothing."""
        return ""

    @property
    def telling_figure(self) -> str:
        """The name of the live figure that would give the answer away, if there is one."""
        return ""

    def is_as_hard_as(self, teachers: "Problem") -> bool:
        """Whether these numbers take about as much work as those that they were made from."""
        return True

    @lazy
    def key(self) -> Response:
        return self.solve()

    @lazy
    def trouble(self) -> str:
        """Why it cannot be asked; or nothing."""
        if len(self.scene.points) > MAX_QUESTION_POINTS:
            return f"A question can have at most {MAX_QUESTION_POINTS:,} points."
        if self.scene.points.has_many_features and not self.takes_many_features:
            return f"“{self.label}” needs a board of one or two features. With more, ask for a number or a choice."
        try:
            with within(PATIENCE.get()):
                self.read(self.key)
        except Refused as refusal:
            return str(refusal)
        return ""

    @property
    def methods(self) -> Sequence[Method]:
        """The classifiers that it is about."""
        return [self.scene.method]

    @lazy
    def fit(self) -> Fit:
        return fitted(self.scene.points, self.scene.method)

    def doubt_of_the_fit(self) -> str:
        """For a question about the fit, or about the run up to its `replay_step`."""
        fit, entry, steps = self.fit, Entry.of(self.fit.method), self.replay_step
        if (
            not fit.has_two_class_models
            and steps is None
            and entry.status(fit.estimator) not in (None, Status.CONVERGED)
        ):
            return f"{fit.method.name} does not converge on these points."
        if fit.points.has_texts:  # they cannot be moved to find a tie
            return ""
        is_tied = not fit.has_two_class_models and entry.meets_a_tie(fit, steps)
        return "The answer hangs on a tie." if is_tied or not self._is_steady() else ""

    def _is_steady(self) -> bool:
        """Whether the answer survives the slightest move of the points, either way, as a tie would not."""
        X = self.scene.points.X
        # Upwards alone for a coordinate of 0, which may be a count.
        nudge = NUDGE * np.abs(X).max(initial=0) * np.random.RandomState(0).uniform(-1, 1, X.shape)
        for moved in np.where(X, X + nudge, np.abs(nudge)), np.where(X, X - nudge, 0):
            try:
                other = self.on(replace(self.scene, points=self.scene.points.with_X(moved))).key
            except TooSlow:
                raise
            except Refused:
                return False
            if len(other) != len(self.key) or not np.allclose(other, self.key, 1e-3, 1e-3):
                return False
        return True

    def on(self, scene: Scene) -> "Problem":
        return type(self)(self.values, scene)

    # The response

    def checked(self, numbers: Response) -> Response:
        """Return numbers from outside if a student could have given them. Raises `Refused` otherwise."""
        raise NotImplementedError

    def read(self, raw: Any) -> Response:
        numbers = read_numbers(raw)
        return numbers and self.checked(numbers)

    def respond(self, response: Response, name: str, value: Any) -> Response:
        """The response once one of its controls, whose names start with `ANSWER`, has sent a value."""
        raise NotImplementedError

    def response_in(self, scene: Scene) -> Response:
        """Raises `Refused` if the scene has strayed from the question."""
        if scene.points != self.scene.points or scene.queries != self.scene.queries:
            raise Refused(OTHER_POINTS)
        return self.read(scene.knobs.get(ANSWER, ()))

    def laid_on(self, scene: Scene, response: Response) -> Scene:
        """Give a scene this problem's numbers, and a response."""
        return with_knobs(replace(scene, points=self.scene.points, queries=self.scene.queries), **{ANSWER: response})

    def closed_on(self, scene: Scene, response: Response) -> Scene:
        """Like `laid_on`, once the answer is out."""
        return self.laid_on(scene, response)

    # What is shown

    @property
    def subject(self) -> str:
        """What opens a question about the scene's classifier."""
        return f"**{name_of(self.scene.method)}.**"

    @property
    def asks(self) -> str:
        raise NotImplementedError

    def givens(self) -> list[Block | None]:
        """What a student needs in order to work it out."""
        return []

    @lazy
    def conditions(self) -> list[Block | None]:
        """What decides a fit besides the points: their order, and the conventions and settings of each classifier."""
        blocks = []
        for method in self.methods:
            fit = self.fit if method == self.scene.method else fitted(self.scene.points, method)
            heading = name_of(method) if len(self.methods) > 1 else "Conventions"
            blocks += [in_their_order(self.scene, fit), conventions_line(fit, heading)]
        return blocks

    def inputs(self, response: Response, is_closed: bool) -> list[Block | None]:
        return []

    def on_board(self, response: Response, is_closed: bool) -> Changes:
        """Entries for the board's block. Its "marks" are added to those that the board has."""
        return {}

    def answer(self) -> str:
        """The right answer in a sentence."""
        raise NotImplementedError

    def working(self) -> list[Block | None]:
        return []

    @property
    def replay_step(self) -> int | None:
        """Where a replay should stand once the answer is out."""
        return None

    # What a room has answered

    def written(self, response: Response) -> str:
        """In plain words, for a table."""
        return " ".join(f"{number:.6g}" for number in response)

    def options(self) -> Block | None:
        """What there is to choose from, for the projector."""
        return None

    def spread(self, responses: Sequence[Response]) -> tuple[list[Spec], Block | None]:
        """Many responses at once: marks for the board, and a block for beside it."""
        raise NotImplementedError

    # Telling problems apart

    @lazy
    def fingerprint(self) -> str:
        """It changes with whatever decides the numbers or the answer. Hand-in files hold it, so its form is fixed."""
        scene, asked = self.scene, [each for each in self.settings if each not in self.marking]
        data: list[Any]
        if scene.points.has_texts:
            data = [[column.tolist() for column in scene.points.columns], scene.queries, astuple(scene.counting)]
        else:
            data = [
                # A browser's JSON drops the sign of a zero.
                [(column + 0.0).tolist() for column in scene.points.columns],
                [[part + 0.0 for part in each] for each in (scene.frame, *scene.queries)],
                scene.one_feature,
            ]
        parts = [
            self.name,
            _chosen(asked, self.values),
            [(method.key, _chosen(method.entry.settings, method.values)) for method in self.methods],
            *data,
        ]
        if len(scene.column_names) > 2:
            parts.append(scene.features)
        return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:12]

    @lazy
    def _identity(self) -> tuple[object, ...]:
        scene = self.scene
        wording = scene.class_names, scene.feature_names, scene.notation
        return self.fingerprint, *self.values.values(), scene.method, *wording

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Problem) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)


def name_of(method: Method) -> str:
    """A model that the teacher typed is not the student's own, whatever the menu calls it."""
    return method.name if method.entry.learns else "The given model"


def read_numbers(raw: Any) -> Response:
    return tuple(checks.number(each, "An answer") for each in checks.sequence(raw, "An answer", 0, MAX_KNOB_NUMBERS))


def _chosen(settings: Iterable[Setting], values: Values) -> dict[str, Any]:
    """Those that are in force and not at their defaults, so that a setting that is added later changes nothing."""
    return {
        each.key: values[each.key] for each in settings if each.applies(values) and values[each.key] != each.default
    }


def fitted(points: Points, method: Method) -> Fit:
    """Raises `Refused` where there is no fit, or no whole one."""
    fit = fit_points(points, method)
    if should_stop() or (isinstance(fit, Fit) and fit.cut_short):
        raise TooSlow
    if isinstance(fit, NoFit):
        raise Refused(fit.reason)
    return fit
