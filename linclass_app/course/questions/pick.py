"""Pick points. A response is their ids, in order."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.figures import DIGITS, Reading
from linclass_app.course.questions import hints, on_paper
from linclass_app.course.questions.hints import Hint
from linclass_app.course.questions.problem import ANSWER, VARY_WIDELY, Problem, Response, Verdict
from linclass_app.methods.entry import Entry
from linclass_app.methods.shared.stepping import among_all
from linclass_app.panels.formulas import fitted_formula
from linclass_app.settings import Choice, Number
from linclass_app.stage import marks
from linclass_app.stage.block import Changes
from linclass_app.stage.blocks import Block, Spec, instruction, text
from linclass_app.stage.fields import weights_field
from linclass_app.stage.hints import CLICK
from linclass_app.stage.markup import chip, count, figure
from linclass_core.arrays import Indices
from linclass_core.shared.lazy import lazy
from linclass_core.shared.trace import PerceptronTrace
from linclass_core.theory.hyperplane import signed_distance

MOST_PICKED = 30
# Nearer than this, no eye can tell: to the margin in its own widths, and to the boundary in widths of the board.
CLEAR_OF_MARGIN, CLEAR_OF_BOUNDARY = 0.15, 0.01
CLEARLY_FARTHER = 1.1

WHICH = Choice(
    "which",
    "Ask for",
    "The points to be picked.",
    "mistakes",
    {
        "mistakes": "The misclassified points",
        "next": "The point corrected next",
        "supports": "The support vectors",
        "neighbours": "The neighbours of Q1",
    },
)
AFTER = Number(
    "after",
    "After update",
    "How many have been made.",
    1,
    0,
    20,
    1,
    applies=lambda values: values["which"] == "next",
    valid=(0, 1e6),
)


class PickProblem(Problem):
    name = "pick"
    label = "Pick points"
    settings = (WHICH, AFTER, VARY_WIDELY)
    has_few_answers = True
    missing = "Pick a point on the board first."

    @property
    def _which(self) -> str:
        return self.values[WHICH.key]

    @lazy
    def _next(self) -> tuple[PerceptronTrace, int]:
        """The trace, and the row of the update that is asked about."""
        reading = Reading(self.scene, self.fit, self.values[AFTER.key] + 1)
        start = reading.trace.weights[0]
        if (trace := Entry.of(self.fit.method).corrections(self.fit)) is None:
            raise Refused(f"{self.fit.method.name} does not correct one mistake at a time.")
        reading.as_shown(start)
        if trace.order is None or len(trace.order) != len(self.scene.points.training[1]):
            raise Refused("In this visiting order, the next point is a matter of chance.")
        return trace, reading.row

    def _nearest(self, extra: int = 0) -> tuple[np.ndarray, np.ndarray]:
        fit = self.fit
        found = None
        if not fit.has_two_class_models:
            found = Entry.of(fit.method).neighbours(fit, Reading(self.scene, fit, 1).query, extra)
        if found is None:
            raise Refused(f"{fit.method.name} asks no neighbours here.")
        return found.distances, among_all(fit, found.rows)

    @lazy
    def _rows(self) -> list[int]:
        if self._which == "next":
            trace, row = self._next
            return [int(among_all(self.fit, trace.points[row]))]
        if self._which == "supports":
            return sorted(Reading(self.scene, self.fit).supports)
        if self._which == "neighbours":
            return sorted(self._nearest()[1].tolist())
        return np.flatnonzero(self.fit.predicted != self.scene.points.labels).tolist()

    def solve(self) -> Response:
        if not 0 < len(self._rows) <= MOST_PICKED:
            raise Refused(
                f"That would be {count(len(self._rows), 'point')}, and a question asks for 1 to {MOST_PICKED}."
            )
        return tuple(sorted(map(float, self.scene.points.ids[self._rows])))

    def judge(self, response: Response) -> Verdict:
        missed, extra = len({*self.key} - {*response}), len({*response} - {*self.key})
        slips = [
            words
            for words, n in ((f"missed {count(missed, 'point')}", missed), (f"picked {extra} too many", extra))
            if n
        ]
        return Verdict(not slips, f"You {' and '.join(slips)}." if slips and self._which != "next" else "")

    def hint(self, response: Response) -> Hint:
        picked = np.flatnonzero(np.isin(self.scene.points.ids, response))
        if self._which == "next":
            return Hint(self._hint_for_next(int(picked[0])), hints.UPDATE)
        if self._which == "neighbours":
            if len(picked) != len(self._rows):
                return Hint(f"Exactly {count(len(self._rows), 'point')} must vote.", hints.NEIGHBOURS)
            return Hint("Measure the distance from Q1 to each point. Its class does not matter.", hints.NEIGHBOURS)
        labels, topic = self.scene.points.labels, hints.SUPPORT_VECTORS if self._which == "supports" else hints.MISTAKES
        if left_out := sorted({*labels[self._rows].tolist()} - {*labels[picked].tolist()}):
            return Hint(f"Look at the points of {chip(left_out[0])} too.", topic)
        if self._which == "supports":
            return Hint("Imagine that you erase a point. If the boundary stays, it is no support vector.", topic)
        if not np.isin(picked, self._rows).any():
            return Hint("All your picks are predicted correctly. Check which class is on which side.", hints.WEIGHTS)
        return Hint("Find the prediction for each point, and compare it with its true class.", topic)

    def _hint_for_next(self, picked: int) -> str:
        (trace, row), points = self._next, self.scene.points
        if points.held_out[picked]:
            return "That point is in the test set, so it is never used in training."
        column = np.count_nonzero(~points.held_out[:picked])
        scores = trace.previous[row] @ trace.objective.phi[:, column]
        scores = np.r_[0, scores] if len(scores) == 1 else scores
        if scores[trace.objective.codes[column]] < scores.max():
            return "That point is a mistake, but another is reached first. Follow the order of the points."
        if np.count_nonzero(scores == scores.max()) > 1:
            return "That point is on the boundary. Check how a tie is counted, and follow the order of the points."
        return "That point is predicted correctly. Work out its score with the present weights."

    def doubt(self) -> str:
        fit, points = self.fit, self.scene.points
        is_close = False
        if self._which == "supports" and len(fit.classes) == 2:
            others = np.delete(fit.decisions(points.X), [*self._rows, *np.flatnonzero(points.held_out)])
            is_close = (
                np.abs(others).min(initial=np.inf) < 1 + CLEAR_OF_MARGIN or Reading(self.scene, fit).has_spare_support
            )
        elif self._which == "mistakes" and fit.line is not None and fit.line[1:].any():
            is_close = np.abs(signed_distance(fit.line, points.X)).min() < CLEAR_OF_BOUNDARY * np.ptp(
                self.scene.frame[:2]
            )
        elif self._which == "neighbours" and len(self._rows) < len(points.training[1]):
            last, following = self._nearest(extra=1)[0][-2:]
            is_close = following < CLEARLY_FARTHER * last
        return "One point is too close to call by eye." if is_close else self.doubt_of_the_fit()

    def checked(self, numbers: Response) -> Response:
        if not np.isin(numbers, self.scene.points.ids).all():
            raise Refused("There is no such point.")
        return tuple(sorted(set(numbers)))

    def respond(self, response: Response, name: str, value: Any) -> Response:
        picked = {checks.number(value, "A point")}
        return self.read([*(picked - {*response} if self._which == "next" else picked ^ {*response})])

    @property
    def asks(self) -> str:
        has_held_out = bool(self.scene.points.held_out.any())
        return (
            f"{self.subject} "
            + {
                "mistakes": f"Which points does it get wrong{', in the training set and the test set' * has_held_out}?",
                "next": "Which point does it correct next?",
                "supports": "Which points are its support vectors?",
                "neighbours": f"Which points vote on Q1, with $k = {len(self.key)}$?",
            }[self._which]
        )

    def givens(self) -> list[Block | None]:
        if self._which != "next":
            return [on_paper.typed_model(self.scene, self.fit), *self.conditions]
        (trace, row), reading = self._next, Reading(self.scene, self.fit)
        weights = ", ".join(figure(w, DIGITS) for w in reading.as_shown(trace.previous[row]))
        last = on_paper.named(self.scene, int(among_all(self.fit, trace.points[row - 1])))
        state = f"Update {self.values[AFTER.key]} corrected {last}, and left" if row > 1 else "It starts at"
        words = text(f"{state} the weights ({weights}).{' It carries on from there.' if row > 1 else ''}")
        return [words, *self.conditions]

    def inputs(self, response: Response, is_closed: bool) -> list[Block | None]:
        if is_closed:
            return [text("Purple rings mark your picks.", "muted")] if response else []
        which = "the point" if self._which == "next" else "each point, and again to put it back"
        how = f"**{CLICK}** {which}."
        return [instruction(f"{how} Picked so far: {len(response)}."), on_paper.typing_button()]

    def on_board(self, response: Response, is_closed: bool) -> Changes:
        points = self.scene.points
        picked = np.flatnonzero(np.isin(points.ids, response))

        def discs(rows: Indices | list[int], radius: float, **pen: Unpack[marks.Pen]) -> Spec:
            # By their ids too, since two points may share a place.
            return marks.dots(points.places[rows], radius, **pen) | {"ids": points.ids[rows]}

        rings = discs(picked, 15, colour="accent", meaning=marks.PICKED) | {"hollow": True}
        drawn = [*on_paper.numbered(self.scene), rings]
        if is_closed:
            answer = discs(self._rows, 18, colour="good", opacity=0.35, meaning="in the right answer")
            # The rings of the fit's mistakes would pass for picks.
            return {"marks": [*drawn, answer], "wrong": None}
        drawn.append(discs(picked, 15, colour="accent", opacity=0.25))
        board: Changes = {"marks": drawn, "pick": ANSWER, "wrong": None}
        if self._which == "next" and (weights := self._next[0].previous[self._next[1]]).any():
            board["field"] = weights_field(weights, self.fit.classes, basis=self.fit.basis)
        return board

    def answer(self) -> str:
        names = ", ".join(on_paper.named(self.scene, row) for row in self._rows).replace(", point ", ", ")
        return f"The answer is **{names.replace('point ', 'points ') if len(self._rows) > 1 else names}**."

    @property
    def replay_step(self) -> int | None:
        return self.values[AFTER.key] + 1 if self._which == "next" else None

    def written(self, response: Response) -> str:
        rows = np.flatnonzero(np.isin(self.scene.points.ids, response)) + 1
        return f"point{'s' if len(rows) > 1 else ''} {' '.join(map(str, rows))}"

    def spread(self, responses: Sequence[Response]) -> tuple[list[Spec], Block | None]:
        picks, points, drawn = Counter(each for response in responses for each in response), self.scene.points, []
        for point, times in picks.most_common(MOST_PICKED):
            [place] = points.places[points.ids == point]
            drawn.append(marks.dots(place, 12 + 22 * np.sqrt(times / len(responses)), colour="accent", opacity=0.25))
            drawn.append(marks.label(place, f"×{times}", offset=(0, 26), colour="accent"))
        return drawn, text("A purple disc, with its count, shows how many picked that point.", "muted")

    def working(self) -> list[Block | None]:
        return [text("Green discs mark the answer.", "muted"), *self._reasons()]

    def _reasons(self) -> list[Block | None]:
        if self._which == "next":
            return on_paper.steps_table(Reading(self.scene, self.fit), self._next[1])
        if self._which == "neighbours":
            return [*Entry.of(self.fit.method).working(self.scene, self.fit, Reading(self.scene, self.fit, 1).query)]
        why = "These lie on the margin, inside it or on the wrong side, so that $‹t›\\,‹y› \\le 1$."
        return [fitted_formula(self.scene, self.fit)[0], text(why) if self._which == "supports" else None]
