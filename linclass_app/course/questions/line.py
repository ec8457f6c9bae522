"""Draw the line. A response is two places on it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.figures import Reading
from linclass_app.course.kit import signed_training
from linclass_app.course.questions import hints, on_paper
from linclass_app.course.questions.hints import Hint
from linclass_app.course.questions.problem import ANSWER, VARY_WIDELY, Problem, Response, TooSlow, Verdict
from linclass_app.methods.shared.margins import widest_margin
from linclass_app.panels.formulas import fitted_formula
from linclass_app.scene.method import Method
from linclass_app.settings import Choice, Ladder, Number
from linclass_app.stage import marks
from linclass_app.stage.block import Changes
from linclass_app.stage.blocks import Block, Spec, instruction
from linclass_app.stage.markup import count, figure, percent
from linclass_core.arrays import Floats
from linclass_core.shared.lazy import lazy
from linclass_core.theory.hyperplane import nearest_place, signed_distance

# Lines are compared where they cross this circle, on a board that has been made a unit square.
RADIUS = 0.4
# A margin that only the very best line has could not be drawn by hand.
LEEWAY = 0.015
HOW = "**Drag** across the board to draw your line. Its handles then turn it."

TASK = Choice(
    "task",
    "Ask for",
    "The classifier's own boundary, or any line that separates the classes.",
    "boundary",
    {"boundary": "The classifier's boundary", "separate": "A line that separates"},
)
TOLERANCE = Number(
    "tolerance",
    "Tolerance, %",
    "How far the line may stray, as a share of the board.",
    6,
    1,
    20,
    1,
    applies=lambda values: values["task"] == "boundary",
)
MARGIN = Ladder(
    "margin",
    "Least margin",
    "How far the line must keep from every training point.",
    0.0,
    (0.0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.75, 1.0, 1.5, 2.0),
    applies=lambda values: values["task"] == "separate",
    valid=(0, 1e12),
)


def line_through(ends: Sequence[float] | Floats) -> Floats:
    x0, y0, x1, y1 = np.ravel(ends)
    w1, w2 = y0 - y1, x1 - x0
    return np.array([-w1 * x0 - w2 * y0, w1, w2])


class LineProblem(Problem):
    name = "line"
    label = "Draw the line"
    settings = (TASK, TOLERANCE, MARGIN, VARY_WIDELY)
    marking = (TOLERANCE,)
    fit_tells_all = True
    missing = "Draw a line first: drag across the board."

    @property
    def _separates(self) -> bool:
        return self.values[TASK.key] == "separate"

    @property
    def methods(self) -> Sequence[Method]:
        return [] if self._separates else super().methods

    @lazy
    def _square(self) -> tuple[Floats, Floats]:
        """The middle and the sides of the board."""
        box = np.reshape(self.scene.frame, (2, 2))
        return box.mean(axis=1), np.ptp(box, axis=1)

    @lazy
    def _best(self) -> Floats:
        if self.scene.one_feature:
            raise Refused("A line needs two features, and the board has one.")
        if not self._separates:
            return Reading(self.scene, self.fit).line
        if len(self.scene.points.training_classes) != 2:
            raise Refused(f"A line parts two classes, and the board has {len(self.scene.points.training_classes)}.")
        try:
            widest = widest_margin(self.scene.points)
        except ValueError:
            raise Refused("No line separates these points.") from None
        if widest.cut_short_:
            raise TooSlow
        return np.r_[widest.intercept_, widest.coef_[0]]

    def _on_square(self, line: Floats) -> Floats:
        middle, sides = self._square
        return np.r_[line[0] + line[1:] @ middle, line[1:] * sides]

    def _margins(self, line: Floats) -> Floats:
        """Each training point's distance, negative on the wrong side. Either side may be either class's."""
        X, t = signed_training(self.scene)
        margins = t * signed_distance(line, X)
        return margins if (margins > 0).sum() >= (margins < 0).sum() else -margins

    def solve(self) -> Response:
        line, (middle, sides) = self._on_square(self._best), self._square
        if self._separates and (widest := self._margins(self._best).min()) < self.values[MARGIN.key]:
            raise Refused(f"No line has so wide a margin here: the widest is {figure(widest)}.")
        foot = nearest_place(line, np.zeros(2))
        if not self._separates and np.linalg.norm(foot) > 0.9 * RADIUS:
            raise Refused("The boundary lies at the edge of the board, or beyond it.")
        half = np.sqrt(max(RADIUS**2 - float(foot @ foot), 0.01)) * line[:0:-1] * [-1, 1] / np.linalg.norm(line[1:])
        return tuple((middle + sides * [foot + half, foot - half]).ravel().tolist())

    def judge(self, response: Response) -> Verdict:
        line, (middle, sides) = line_through(response), self._square
        if self._separates:
            margins = self._margins(line)
            if wrong := int((margins <= 0).sum()):
                return Verdict(False, f"Your line leaves {count(wrong, 'point')} on the wrong side.")
            return Verdict(margins.min() >= self.values[MARGIN.key], f"Its margin is {figure(margins.min(), 4)}.")
        ends = (np.reshape(self.key, (2, 2)) - middle) / sides
        stray, allowed = np.abs(signed_distance(self._on_square(line), ends)).max(), self.values[TOLERANCE.key]
        remark = f"Your line is off by {percent(stray, 1)} of the board, and {allowed}% is allowed."
        return Verdict(100 * stray <= allowed, remark)

    def hint(self, response: Response) -> Hint:
        line, ends = line_through(response), np.reshape(response, (2, 2))
        if self._separates and self._margins(line).min() > 0:
            return Hint("Your line separates the classes. Move it away from the point nearest to it.", hints.MARGIN)
        # The same line, slid to the middle of the right one.
        middle = np.reshape(self.key, (2, 2)).mean(axis=0)
        slid = ends + middle - nearest_place(line, middle)
        if self.judge(tuple(slid.ravel().tolist())).is_right:
            return Hint("The direction is good. Slide the line without turning it, as the bias does.", hints.BIAS)
        if self._separates:
            return Hint("Turn the line, so that it runs along the gap between the classes.", hints.WEIGHTS)
        return Hint("Turn the line. Think of what this classifier tries to do.", hints.topic_of(self.scene.method))

    @property
    def telling_figure(self) -> str:
        return "weights"

    def doubt(self) -> str:
        if self._separates:
            room = self._margins(self._best).min() - self.values[MARGIN.key]
            return "Hardly any line will do." if room < LEEWAY * self._square[1].min() else ""
        return self.doubt_of_the_fit()

    def checked(self, numbers: Response) -> Response:
        if np.linalg.norm(line_through(checks.sequence(numbers, "A line", 4, 4))[1:] / self._square[1][::-1]) < 1e-9:
            raise Refused("A line needs two different places.")
        return numbers

    def respond(self, response: Response, name: str, value: Any) -> Response:
        part = name.removeprefix(ANSWER)
        if not part:
            ends = checks.numbers(checks.sequence(value, "A line", 4, 4), "A coordinate").reshape(2, 2)
        else:
            place = np.array(checks.place(value))
            ends = np.reshape(response, (2, 2)) if response else place + self._square[1] * [[-0.2, 0], [0.2, 0]]
            if part == ".slide":
                ends += place - nearest_place(line_through(ends), place)
            elif response:
                ends[{".0": 0, ".1": 1}.get(part, int(np.linalg.norm(ends - place, axis=1).argmin()))] = place
        return response if (ends[0] == ends[1]).all() else self.read(ends.ravel().tolist())

    @property
    def asks(self) -> str:
        if not self._separates:
            return f"{self.subject} Where will it put the boundary?"
        if margin := self.values[MARGIN.key]:
            return f"Separate the classes with a line, with a margin of at least {figure(margin, 12)}."
        return "Separate the classes with a line."

    def givens(self) -> list[Block | None]:
        return [] if self._separates else [on_paper.typed_model(self.scene, self.fit), *self.conditions]

    def inputs(self, response: Response, is_closed: bool) -> list[Block | None]:
        return [] if is_closed else [instruction(HOW), on_paper.typing_button()]

    def on_board(self, response: Response, is_closed: bool) -> Changes:
        pen: marks.Pen = {"colour": "accent", "width": 3, "dashed": is_closed, "meaning": "your line"}
        drawn = [marks.line(line_through(response), **pen)] if response else []
        if is_closed:
            return {"marks": [*drawn, marks.line(self._best, colour="good", width=3, meaning="the green line")]}
        if response:
            ends = np.reshape(response, (2, 2))
            drawn += [marks.handle(f"{ANSWER}.{i}", end, hollow=True) for i, end in enumerate(ends)]
            drawn.append(marks.handle(f"{ANSWER}.slide", ends.mean(axis=0), body=drawn[:1]))
        return {"marks": drawn, "sketch": ANSWER, "tap": f"{ANSWER}.nearest"}

    def answer(self) -> str:
        if self._separates:
            return f"The green line has the widest margin, **{figure(self._margins(self._best).min(), 4)}**."
        return "The boundary is the **green** line."

    def written(self, response: Response) -> str:
        return "through ({:.6g} {:.6g}) and ({:.6g} {:.6g})".format(*response)

    def spread(self, responses: Sequence[Response]) -> tuple[list[Spec], Block | None]:
        opacity = max(0.12, min(0.7, 2 / np.sqrt(len(responses))))
        return [
            marks.lines([line_through(each) for each in responses], colour="accent", opacity=opacity, width=2)
        ], None

    def working(self) -> list[Block | None]:
        return [] if self._separates else [fitted_formula(self.scene, self.fit)[0]]
