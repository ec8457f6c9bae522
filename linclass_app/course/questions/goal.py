"""Reach a goal by editing. A response has (x, y, class) for each point added, (id, x, y) if moved, or its id."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations, islice, product

import numpy as np

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.figures import FIGURES, Reading
from linclass_app.course.questions.problem import Problem, Response, TooSlow, Verdict, fitted, name_of
from linclass_app.fitting import Fit, fit_points
from linclass_app.methods.stepping import training_mistakes
from linclass_app.scene import edits
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_app.settings import Choice, Ladder, Number
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, text
from linclass_app.stage.markup import chip, count, figure
from linclass_core.budget import OutOfTime
from linclass_core.lazy import lazy
from linclass_core.separability import is_separable

MOST_TRIED = 400
# A deal with fewer than the teacher's board has, up to this many, would be a needle in a haystack.
ENOUGH_SOLUTIONS = 3
NUMBERS_EACH = {"add": 3, "move": 3, "erase": 1}
HOW = {
    "add": "Choose a class above the board, and **click**. You can drag what you have added.",
    "move": "**Drag** a point. Undo puts it back.",
    "erase": "**Click** a point to erase it. Undo puts it back.",
}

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
EDIT = Choice("edit", "Students may", "The one kind of edit.", "add", {"add": "Add", "move": "Move", "erase": "Erase"})
MOST = Number("most", "Points, at most", "How many they may add, move or erase.", 1, 1, 10, 1)


class GoalProblem(Problem):
    name = "goal"
    label = "Reach a goal by editing"
    settings = (GOAL, FIGURE, TARGET, EDIT, MOST)
    fit_tells_all = True
    missing = "Edit the board first."

    @property
    def _edit(self) -> str:
        return self.values[EDIT.key]

    @property
    def tools(self) -> tuple[str, ...]:
        return {"add": ("classes", "add", "erase"), "move": ("add",), "erase": ("erase",)}[self._edit]

    @property
    def _allowance(self) -> str:
        most = self.values[MOST.key]
        return f"{self._edit} {'one point' if most == 1 else f'up to {most} points'}"

    @property
    def methods(self) -> Sequence[Method]:
        goal = self.values[GOAL.key]
        return self.scene.rivals[:2] if goal == "differ" else [] if "separable" in goal else super().methods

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
            return self._standing(self._edited(response))
        except TooSlow:
            raise
        except Refused as refusal:
            return Verdict(False, str(refusal))

    def solve(self) -> Response:
        """Empty if the search finds none, which does not prove that there is none."""
        if (standing := self._standing(self.scene.points)).is_right:
            raise Refused(f"The goal is met before any edit. {standing.remark}")
        return self._solutions[0] if self._solutions else ()

    @lazy
    def _solutions(self) -> list[Response]:
        hopeful = filter(self._may_do, islice(self._candidates(), MOST_TRIED))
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
        first = fit_points(replace(self.scene, points=self._edited(response)).points, self.methods[0])
        return isinstance(first, Fit) and training_mistakes(first) > 0

    def doubt(self) -> str:
        return "" if self.key else "No solution was found within the board. Make sure that there is one."

    def _candidates(self) -> Iterator[Response]:
        points, most = self.scene.points, self.values[MOST.key]
        if self._edit == "add":
            for copies, place, label in product(sorted({1, most}), self._grid(7), points.training_classes):
                yield (*place, label) * copies
            return
        rows = np.flatnonzero(~points.held_out)
        means = {k: points.X[points.labels == k].mean(axis=0).round(2) for k in points.training_classes}
        # Those nearest to another class's middle are the likeliest to be in the way.
        others = [[mean for k, mean in means.items() if k != points.labels[row]] for row in rows]
        rows = rows[np.argsort(np.linalg.norm(points.X[rows, None] - others, axis=2).min(axis=1), kind="stable")]
        groups = chain([tuple(rows[:most])], *(combinations(rows, size) for size in range(1, most + 1)))
        if self._edit == "erase":
            yield from (tuple(map(float, points.ids[list(group)])) for group in groups)
            return
        for group in islice(groups, MOST_TRIED // 4):
            yield tuple(float(part) for row in group for part in (points.ids[row], *means[points.labels[row]]))
        yield from ((float(points.ids[row]), *place) for row in rows for place in self._grid(4))

    def _grid(self, size: int) -> list[tuple[float, float]]:
        """Round places across the board, from its edges inwards."""
        box = np.reshape(self.scene.frame, (2, 2))
        decimals = 1 - int(np.floor(np.log10(np.ptp(box, axis=1).min() / 2)))
        shares = sorted(
            product(np.linspace(-0.45, 0.45, size), repeat=2), key=lambda share: -round(np.hypot(*share), 9)
        )
        places = (box.mean(axis=1) + np.ptp(box, axis=1) * shares).round(decimals) + 0.0
        return [(x, y) for x, y in places.tolist()]

    def _rows_of(self, response: Response) -> list[list[float]]:
        return np.reshape(response, (-1, NUMBERS_EACH[self._edit])).tolist()

    def _edited(self, response: Response) -> Points:
        scene = self.scene
        if self._edit == "erase":
            return edits.erase(scene, response).points
        for first, second, third in self._rows_of(response):
            is_added = self._edit == "add"
            scene = (
                edits.add(scene, [first, second], third) if is_added else edits.move(scene, int(first), second, third)
            )
        return scene.points

    def checked(self, numbers: Response) -> Response:
        edited, rest = divmod(len(numbers), NUMBERS_EACH[self._edit])
        if rest or edited > self.values[MOST.key]:
            raise Refused(f"Here you may only {self._allowance}.{' Drag it, or undo.' * (self._edit == 'add')}")
        for row in self._rows_of(numbers):
            if self._edit == "add":
                checks.whole(row[2], "The class", 0, len(self.scene.class_names) - 1)
            elif row[0] not in self.scene.points.ids:
                raise Refused("There is no such point.")
        return numbers

    def response_in(self, scene: Scene) -> Response:
        old, new = self.scene.points, scene.points
        parts = np.setdiff1d(old.ids, new.ids)
        if self._edit == "add":
            parts = np.column_stack([new.X, new.labels])[len(old) :]
        elif self._edit == "move":
            parts = np.column_stack([new.ids, new.X])[(new.X != old.X).any(axis=1) if len(new) == len(old) else []]
        response = self.read(parts.ravel().tolist())
        # The ids of added points depend on who added them.
        is_alike = all(map(np.array_equal, self._edited(response).columns[:3], new.columns))
        if not is_alike or scene.queries != self.scene.queries or scene.class_names != self.scene.class_names:
            raise Refused(f"Here you may only {self._allowance}.")
        return response

    def laid_on(self, scene: Scene, response: Response) -> Scene:
        return replace(scene, points=self._edited(response), queries=self.scene.queries)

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
        return f"**{self._allowance.capitalize()}** so that {outcome}."

    def inputs(self, response: Response, is_closed: bool) -> list[Block | None]:
        return [] if is_closed else [text(HOW[self._edit], "task")]

    def on_board(self, response: Response, is_closed: bool) -> Block:
        drawn = [marks.dots(self._places(response), 14, colour="accent", hollow=True)]
        if is_closed and not (response and self.judge(response).is_right):
            drawn.append(marks.dots(self._places(self.key), 16, colour="good", opacity=0.35))
        return {"marks": drawn}

    def written(self, response: Response) -> str:
        return f"{self._edit} " + " ".join(f"({x:.6g} {y:.6g})" for x, y in self._places(response))

    def spread(self, responses: Sequence[Response]) -> tuple[list[Block], Block | None]:
        places = np.vstack([self._places(each) for each in responses])
        dots = marks.dots(places, 7 if self._edit != "erase" else 16, colour="accent", opacity=0.35)
        return [dots], text("A purple dot shows where a student edited.", "muted")

    def _places(self, response: Response) -> np.ndarray:
        """Where the edits show: at the points added or moved, or where those erased were."""
        old, new = self.scene.points, replace(self.scene, points=self._edited(response)).points
        if self._edit == "erase":
            return old.places[np.isin(old.ids, response)]
        return new.places[len(old) :] if self._edit == "add" else new.places[np.isin(new.ids, response[::3])]

    def answer(self) -> str:
        if not self.key:
            return "LinClass knows no solution of its own."
        ways = []
        for row in dict.fromkeys(map(tuple, self._rows_of(self.key))):
            parts = row[:2] if self._edit == "add" else row[1:]
            place = f"({', '.join(figure(part, 6) for part in parts[: self.scene.points.width])})"
            if self._edit == "add":
                ways.append(f"{count(len(self.key) // 3, 'point')} of {chip(int(row[2]))} at {place}")
                continue
            [index] = np.flatnonzero(self.scene.points.ids == row[0])
            start = ", ".join(figure(part, 6) for part in self.scene.points.X[index, : self.scene.points.width])
            ways.append(f"({start}) to {place}" if self._edit == "move" else f"({start})")
        return f"One way: {self._edit} {' and '.join(ways)}. {self.judge(self.key).remark}"
