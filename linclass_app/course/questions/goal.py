"""Reach a goal by editing. goal_edits.py has the kinds of edit, and the form of a response."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from linclass_app.checks import Refused
from linclass_app.course.figures import FIGURES, Reading
from linclass_app.course.questions import hints
from linclass_app.course.questions.goal_edits import EDITINGS, Editing, Erasing
from linclass_app.course.questions.hints import Hint
from linclass_app.course.questions.on_paper import typing_button
from linclass_app.course.questions.problem import VARY_WIDELY, Problem, Response, TooSlow, Verdict, fitted, name_of
from linclass_app.fitting import Fit, fit_points
from linclass_app.methods.shared.stepping import training_mistakes
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_app.settings import Choice, Ladder, Number
from linclass_app.stage import marks
from linclass_app.stage.block import Changes
from linclass_app.stage.blocks import Block, Spec, instruction, text
from linclass_app.stage.markup import chip, figure
from linclass_core.budget import OutOfTime
from linclass_core.separability import is_separable
from linclass_core.shared.lazy import lazy

MOST_TRIED = 400
# The knob that says that the edits on the board are the answer's, and not the student's.
IS_SHOWN = "answer_shown"
# A variant with fewer than the teacher's board has, up to this many, would be a needle in a haystack.
ENOUGH_SOLUTIONS = 3
GOAL = Choice(
    "goal",
    "Goal",
    "What must be true after the edits. The first two classifiers are those of Compare.",
    "inseparable",
    {
        "inseparable": "No line separates the classes",
        "separable": "A line separates the classes",
        "differ": "Classifier 1 errs, and 2 does not",
        "flip": "Q1 changes class",
        "at_least": "A figure is at least…",
        "at_most": "A figure is at most…",
    },
)
FIGURE = Choice(
    "figure",
    "Figure",
    "The figure that must reach the target.",
    "mistakes",
    {key: each.label for key, each in FIGURES.items() if each.form != "vector"},
    applies=lambda values: values["goal"].startswith("at_"),
)
TARGET = Ladder(
    "target",
    "Target",
    "A share runs from 0 to 1. Any number can be typed.",
    1.0,
    (0.0, 0.1, 0.25, 0.5, 0.75, 0.9, 1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0),
    applies=FIGURE.applies,
    valid=(-1e12, 1e12),
)
EDIT = Choice("edit", "Students may", "The one kind of edit.", "add", {verb: verb.title() for verb in EDITINGS})
MOST = Number("most", "Points, at most", "How many they may add, move or erase.", 1, 1, 10, 1)


class GoalProblem(Problem):
    name = "goal"
    label = "Reach a goal by editing"
    settings = (GOAL, FIGURE, TARGET, EDIT, MOST, VARY_WIDELY)
    fit_tells_all = True
    missing = "Edit the board first."

    @lazy
    def _editing(self) -> Editing:
        return EDITINGS[self.values[EDIT.key]](self.scene, self.values[MOST.key])

    @property
    def tools(self) -> tuple[str, ...]:
        return self._editing.tools

    @property
    def methods(self) -> Sequence[Method]:
        goal = self.values[GOAL.key]
        if goal == "differ":
            return self.scene.compared[:2]
        return [] if goal in ("separable", "inseparable") else super().methods

    def _standing(self, points: Points) -> Verdict:
        """Whether these points meet the goal. Raises `Refused` where it has no meaning for them."""
        goal, scene = self.values[GOAL.key], replace(self.scene, points=points)
        if scene.points.training_classes != self.scene.points.training_classes or len(points.training_classes) < 2:
            raise Refused("It needs points of each class that the question began with, and of two at least.")
        fits = [fitted(scene.points, method) for method in self.methods]
        if goal == "differ":
            first, second = map(training_mistakes, fits)
            words = f"Mistakes: {fits[0].method.name} {first}, {fits[1].method.name} {second}."
            return Verdict(first > 0 and second == 0, words)
        if goal == "flip":
            place = Reading(scene, fits[0], 1).query
            (now,), (before,) = fits[0].predict(place), self.fit.predict(place)
            return Verdict(now != before, f"Q1 is {chip(now)}.")
        if FIGURE.applies(self.values):
            wanted, target = FIGURES[self.values[FIGURE.key]], self.values[TARGET.key]
            value = wanted.of(Reading(scene, fits[0], 1))
            is_met = value[0] >= target if goal == "at_least" else value[0] <= target
            return Verdict(is_met, f"{wanted.label}: {wanted.written(value)}.")
        try:
            parted = is_separable(*scene.points.training)
        except OutOfTime:
            raise TooSlow from None
        return Verdict(parted == (goal == "separable"), f"{'A' if parted else 'No'} line separates the classes.")

    def judge(self, response: Response) -> Verdict:
        try:
            return self._standing(self._editing.applied(response))
        except TooSlow:
            raise
        except Refused as refusal:
            return Verdict(False, str(refusal))

    def hint(self, response: Response) -> Hint:
        goal = self.values[GOAL.key]
        if goal == "inseparable":
            return Hint("No line can separate a point from the points that surround it.", hints.SEPARABLE)
        if goal == "separable":
            return Hint("Imagine the best line. Which points are on the wrong side of it?", hints.SEPARABLE)
        first, topic = name_of(self.methods[0]), hints.topic_of(self.methods[0])
        if goal == "differ":
            second = fit_points(replace(self.scene, points=self._editing.applied(response)).points, self.methods[1])
            if isinstance(second, Fit) and training_mistakes(second):
                return Hint(f"{name_of(self.methods[1])} must get every point right, the edited ones too.", topic)
            return Hint(f"Try a larger change. Which points move the boundary of {first} the most?", topic)
        return Hint(f"Make a small edit, and see which way the result of {first} moves. Then go further.", topic)

    def solve(self) -> Response:
        """Empty if the search finds none, which does not prove that there is none."""
        if len(self.scene.column_names) > 2:
            raise Refused("Students can edit only a table of two columns, and this one has unticked columns too.")
        if (standing := self._standing(self.scene.points)).is_right:
            raise Refused(f"The goal is met before any edit. {standing.remark}")
        # Read back from the board, which with one feature takes no second coordinate.
        return self.response_in(self.laid_on(self.scene, self._solutions[0])) if self._solutions else ()

    @lazy
    def _solutions(self) -> list[Response]:
        hopeful = filter(self._may_do, islice(self._editing.candidates(), MOST_TRIED))
        return list(islice((each for each in hopeful if self.judge(each).is_right), ENOUGH_SOLUTIONS))

    def is_as_hard_as(self, teachers: Problem) -> bool:
        assert isinstance(teachers, GoalProblem)
        return len(self._solutions) >= len(teachers._solutions) and self._starts_right == teachers._starts_right

    @lazy
    def _starts_right(self) -> list[bool]:
        """Whether each classifier makes no mistake before the edits."""
        return [not training_mistakes(fitted(self.scene.points, method)) for method in self.methods]

    def _may_do(self, response: Response) -> bool:
        """Most edits leave the first of two classifiers right, and the second need not then be fitted."""
        if self.values[GOAL.key] != "differ":
            return True
        first = fit_points(replace(self.scene, points=self._editing.applied(response)).points, self.methods[0])
        return isinstance(first, Fit) and training_mistakes(first) > 0

    def doubt(self) -> str:
        return "" if self.key else "No solution was found within the board. Make sure that there is one."

    def checked(self, numbers: Response) -> Response:
        editing = self._editing
        edited, rest = divmod(len(numbers), editing.numbers_each)
        if rest or edited > editing.most:
            raise Refused(f"Here you may only {editing.allowance}.{editing.when_spent}")
        for row in editing.rows(numbers):
            editing.check(row)
        return numbers

    def response_in(self, scene: Scene) -> Response:
        response = self.read(self._editing.found_in(scene.points).ravel().tolist())
        # The ids of added points depend on who added them.
        is_alike = all(map(np.array_equal, self._editing.applied(response).columns[:3], scene.points.columns))
        if not is_alike or scene.queries != self.scene.queries or scene.class_names != self.scene.class_names:
            raise Refused(f"Here you may only {self._editing.allowance}.")
        return () if scene.knobs.get(IS_SHOWN) is True and response == self.key else response

    def laid_on(self, scene: Scene, response: Response) -> Scene:
        knobs = {name: value for name, value in scene.knobs.items() if name != IS_SHOWN}
        return replace(scene, points=self._editing.applied(response), queries=self.scene.queries, knobs=knobs)

    def closed_on(self, scene: Scene, response: Response) -> Scene:
        """For a student who gave no answer, the board shows what ours does."""
        if response:
            return self.laid_on(scene, response)
        return with_knobs(self.laid_on(scene, self.key), **{IS_SHOWN: True})

    @property
    def asks(self) -> str:
        goal, names = self.values[GOAL.key], [f"**{name_of(method)}**" for method in self.methods]
        if goal == "differ":
            outcome = f"{names[0]} gets a training point wrong, and {names[1]} does not"
        elif goal == "flip":
            outcome = f"{names[0]} changes its mind about Q1"
        elif FIGURE.applies(self.values):
            wanted, bound = FIGURES[self.values[FIGURE.key]], goal.replace("_", " ")
            subject = wanted.label.lower().replace("a query", "Q1").replace("f1", "F1")
            subject = f"number of {subject}" if wanted.form == "whole" else subject
            outcome = f"the {subject} of {names[0]} is {bound} {figure(self.values[TARGET.key], 12)}"
        else:
            outcome = f"{'a' if goal == 'separable' else 'no'} line separates the classes"
        return f"**{self._editing.allowance.capitalize()}** so that {outcome}."

    def givens(self) -> list[Block | None]:
        return self.conditions

    def inputs(self, response: Response, is_closed: bool) -> list[Block | None]:
        return [] if is_closed else [instruction(self._editing.how), typing_button()]

    def on_board(self, response: Response, is_closed: bool) -> Changes:
        drawn = [marks.dots(self._editing.places(response), 14, colour="accent", hollow=True, meaning="your edit")]
        if is_closed and not (response and self.judge(response).is_right):
            drawn.append(
                marks.dots(self._editing.places(self.key), 16, colour="good", opacity=0.35, meaning="a solution")
            )
        return {"marks": drawn, "edits": self._editing.typed_edits}

    def written(self, response: Response) -> str:
        return f"{self._editing.verb} " + " ".join(f"({x:.6g} {y:.6g})" for x, y in self._editing.places(response))

    def spread(self, responses: Sequence[Response]) -> tuple[list[Spec], Block | None]:
        places = np.vstack([self._editing.places(each) for each in responses])
        dots = marks.dots(places, 16 if isinstance(self._editing, Erasing) else 7, colour="accent", opacity=0.35)
        return [dots], text("A purple dot shows where a student edited.", "muted")

    def answer(self) -> str:
        if not self.key:
            return "LinClass knows no solution of its own."
        edit = f"{self._editing.verb} {self._editing.described(self.key)}"
        return f"One way: {edit}. After that: {self.judge(self.key).remark}"
