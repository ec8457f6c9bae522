"""A number or a vector, within a tolerance."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.figures import DIGITS, FIGURES, Figure, Reading
from linclass_app.course.questions import on_paper, tallies
from linclass_app.course.questions.hints import Hint
from linclass_app.course.questions.number_hints import hint_for
from linclass_app.course.questions.problem import ANSWER, VARY_WIDELY, Problem, Response, Verdict
from linclass_app.limits import MAX_QUERIES
from linclass_app.methods.entry import Entry
from linclass_app.notation import weight_name
from linclass_app.panels.formulas import fitted_formula
from linclass_app.panels.scorecard import confusion_table
from linclass_app.panels.why.texts.working import working as working_of_text
from linclass_app.settings import Choice, Ladder, Matrix, Number, Values
from linclass_app.stage.block import Changes
from linclass_app.stage.blocks import Block, Spec, control, formula, text
from linclass_app.stage.markup import chip, count, figure, tex_figure
from linclass_app.stage.shot import Shot
from linclass_core.shared.lazy import lazy
from linclass_core.theory.hyperplane import score

MOST_WEIGHTS = 6


def _takes(values: Values) -> str:
    return FIGURES[values["figure"]].takes


FIGURE = Choice(
    "figure", "Ask for", "The figure to be worked out.", "accuracy", {key: each.label for key, each in FIGURES.items()}
)
STEP = Number(
    "step",
    "After step",
    "How many have been made.",
    1,
    1,
    20,
    1,
    applies=lambda v: _takes(v) == "after",
    valid=(1, 1e6),
)
QUERY = Number("query", "Query", "Which pinned query.", 1, 1, MAX_QUERIES, 1, applies=lambda v: _takes(v) == "at")
TOLERANCE = Ladder(
    "tolerance",
    "Tolerance",
    "How far each number may be off. A share runs from 0 to 1.",
    0.01,
    (0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0),
    applies=lambda values: FIGURES[values["figure"]].form != "whole",
    valid=(1e-9, 1e12),
)


class NumberProblem(Problem):
    name = "number"
    label = "A number or vector"
    settings = (FIGURE, STEP, QUERY, TOLERANCE, VARY_WIDELY)
    marking = (TOLERANCE,)
    takes_many_features = True
    has_few_answers = True
    missing = "Every box needs a valid number first."

    @property
    def _figure(self) -> Figure:
        return FIGURES[self.values[FIGURE.key]]

    @property
    def _tolerance(self) -> float:
        return self.values[TOLERANCE.key] if TOLERANCE.applies(self.values) else 0.0

    @lazy
    def _reading(self) -> Reading:
        return Reading(self.scene, self.fit, self.values[STEP.key if self._figure.takes == "after" else QUERY.key])

    @property
    def _is_of_the_run(self) -> bool:
        return self.values[FIGURE.key] in ("updates", "weights after")

    def solve(self) -> Response:
        key = self._figure.of(self._reading)
        if len(key) > MOST_WEIGHTS:
            raise Refused(f"That would be {len(key)} numbers, and a question asks for at most {MOST_WEIGHTS}.")
        return key

    def judge(self, response: Response) -> Verdict:
        # 0.31 − 0.3 is a little more than 0.01.
        off = np.abs(np.subtract(response, self.key)) > self._tolerance + 1e-12 * np.abs(self.key)
        if len(off) == 1 or not off.any():
            return Verdict(not off.any())
        return Verdict(False, f"Check {', '.join(np.array(self._boxes)[off])}.")

    def hint(self, response: Response) -> Hint:
        return hint_for(self.values[FIGURE.key], self._reading, response, self._tolerance)

    def doubt(self) -> str:
        if self.values[FIGURE.key] == "support vectors" and self._reading.has_spare_support:
            return "A point on the margin may or may not be counted."
        return self.doubt_of_the_fit()

    @property
    def telling_figure(self) -> str:
        name, takes = self.values[FIGURE.key].lower(), self._figure.takes
        return f"{name} {self._reading.index}" if takes else name

    def is_as_hard_as(self, teachers: Problem) -> bool:
        return self.values[FIGURE.key] != "updates" or teachers.key[0] / 2 <= self.key[0] <= 1.5 * teachers.key[0] + 1

    def checked(self, numbers: Response) -> Response:
        checks.sequence(numbers, "The answer", len(self.key), len(self.key))
        if self._figure.form == "share" and not 0 <= numbers[0] <= 1:
            raise Refused("Give a share from 0 to 1, such as 0.25, 1/4 or 25%.")
        return numbers

    def respond(self, response: Response, name: str, value: Any) -> Response:
        return self.read(checks.sequence(value, "The answer", 1, 1)[0])

    @property
    def _boxes(self) -> tuple[str, ...]:
        if self._figure.form != "vector":
            return (self._figure.label.split(" at ")[0].split(" of ")[0],)
        terms = self._reading.terms
        if self.fit.is_flat:
            first = 0 if terms[0] == "1" else 1
            return tuple(map(weight_name, range(first, first + len(terms))))
        return tuple("bias" if term == "1" else f"on {term}" for term in terms)

    @property
    def asks(self) -> str:
        names = {"index": self._reading.index, "step": Entry.of(self.fit.method).step_name}
        words = self._figure.asks.format(**names, positive=chip(self.fit.classes[-1]))
        within = f" Answer to within {figure(self._tolerance, 12)}." if self._tolerance else ""
        return f"{self.subject} {words}{within}"

    def givens(self) -> list[Block | None]:
        return [on_paper.typed_model(self.scene, self.fit), on_paper.listing(self.scene, self.fit), *self.conditions]

    def inputs(self, response: Response, is_closed: bool) -> list[Block | None]:
        if is_closed:
            given = ", ".join(figure(each, 12) for each in response)
            return [text(f"You gave {given if len(response) == 1 else f'({given})'}.")] if response else []
        boxes = Matrix(ANSWER, "Your answer", "A decimal, or a fraction such as 1/3.", None, columns=self._boxes)
        return [control(boxes, [response] if response else None)]

    def on_board(self, response: Response, is_closed: bool) -> Changes:
        return {"marks": on_paper.numbered(self.scene)}

    def answer(self) -> str:
        # With digits enough that the answer as it is printed would be marked right.
        precision = max(map(abs, self.key)) / (self._tolerance or 1.0)
        digits = min(15, max(DIGITS, int(np.log10(1 + precision)) + 2))
        numbers = ", ".join(figure(value, digits) for value in self.key)
        if self._figure.form == "share":
            about = "" if round(self.key[0], 3) == self.key[0] else "about "
            return f"The answer is **{numbers}**, or {about}{self._figure.written(self.key)}."
        return f"The answer is **{f'({numbers})' if self._figure.form == 'vector' else numbers}**."

    @property
    def replay_step(self) -> int | None:
        return self._reading.index if self._figure.takes == "after" else None

    def working(self) -> list[Block | None]:
        reading, fit, name = self._reading, self.fit, self.values[FIGURE.key]
        if self._is_of_the_run:
            return on_paper.steps_table(reading, len(reading.trace.steps) - 1 if name == "updates" else reading.row)
        if self._figure.takes == "at" and fit.points.has_texts:
            return working_of_text(Shot(self.scene), fit, self.scene.queries[0][0])
        if self._figure.takes == "at":
            return [
                *Entry.of(fit.method).working(self.scene, fit, reading.query),
                self._division(name == "distance at"),
            ]
        if name == "margin":
            return self._nearest()
        if name == "support vectors":
            names = ", ".join(on_paper.named(self.scene, row) for row in reading.supports[: on_paper.MOST_LISTED])
            return [text(f"They are {names}{'…' if len(reading.supports) > on_paper.MOST_LISTED else '.'}")]
        if name == "weights":
            return [fitted_formula(self.scene, fit)[0]]
        return [confusion_table(fit, name == "held-out accuracy"), self._counting(name)]

    def spread(self, responses: Sequence[Response]) -> tuple[list[Spec], Block | None]:
        given = Counter(responses)
        if len(self.key) == 1 and len(given) > tallies.MOST_ROWS:
            return [], tallies.histogram([each[0] for each in responses], self.key[0], self._tolerance, self._boxes[0])
        common = given.most_common(tallies.MOST_ROWS)
        rows = ((", ".join(figure(part, 6) for part in each), n, self.judge(each).is_right) for each, n in common)
        return [], tallies.tally_table(rows, len(responses))

    def _division(self, is_wanted: bool) -> Block | None:
        return self._distance(self._reading.query[0], "‹y›") if is_wanted else None

    def _distance(self, place: np.ndarray, above: str) -> Block:
        line = self._reading.line
        y, length = float(score(line, place)), float(np.linalg.norm(line[1:]))
        numbers = (tex_figure(each, DIGITS) for each in (y if above == "‹y›" else abs(y), length, self.key[0]))
        return formula(rf"{above} / \lVert ‹w› \rVert = " + "{} / {} = {}".format(*numbers))

    def _nearest(self) -> list[Block | None]:
        points = self.scene.points
        row = int(np.where(points.held_out, np.inf, np.abs(score(self._reading.line, points.X))).argmin())
        return [
            fitted_formula(self.scene, self.fit)[0],
            text(f"None is nearer than {on_paper.named(self.scene, row)}:"),
            self._distance(points.X[row], r"\lvert ‹y› \rvert"),
        ]

    def _counting(self, name: str) -> Block:
        counts = self.fit.confusion(name == "held-out accuracy")
        right, total = int(counts.trace()), int(counts.sum())
        if name == "mistakes":
            return text(f"Off the diagonal: {count(total - right, 'point')}.")
        if "accuracy" in name:
            return formula(rf"\text{{right}} / \text{{all}} = {right} / {total}")
        k = self.fit.shown_classes.index(self._reading.positive)
        hits, said, are = counts[k, k], counts[:, k].sum(), counts[k].sum()
        sums = {
            "precision": rf"TP / (TP + FP) = {hits} / {said}",
            "recall": rf"TP / (TP + FN) = {hits} / {are}",
            "F1": rf"2\,TP / (2\,TP + FP + FN) = {2 * hits} / {said + are}",
        }
        return formula(sums[name])
