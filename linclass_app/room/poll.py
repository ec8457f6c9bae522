"""A question put to a room. It is a step of a deck, whether it came from one, from a lesson or on the spot."""

import csv
import io
import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.decks.deck import Step
from linclass_app.course.decks.editing import taken
from linclass_app.course.decks.saved import read_step
from linclass_app.course.questions.asking import Asking
from linclass_app.course.questions.kinds import question
from linclass_app.course.questions.on_paper import LISTING
from linclass_app.course.questions.problem import Problem, Response, Verdict, read_numbers
from linclass_app.files.export import text_cell
from linclass_app.limits import MAX_MEMBERS, MAX_RECORDED_ANSWERS
from linclass_app.scene.model import Scene
from linclass_app.stage.page import Page

# For each question that has ended: its title, and each (member, answer in words, whether it was right).
Record = tuple[tuple[str, tuple[tuple[int, str, bool], ...]], ...]

ON_THE_SPOT = "Draw the boundary"
_NUMBER = re.compile(r"-?[0-9.]+(e[-+][0-9]+)?")


@dataclass(eq=False)
class Poll:
    step: Step
    responses: dict[int, Response] = field(default_factory=dict)  # by member
    is_revealed: bool = False
    _verdicts: dict[Response, Verdict] = field(default_factory=dict)

    @staticmethod
    def of(page: Page, scene: Scene) -> "Poll":
        """The page's own question, or else where its boundary lies. Raises `Refused` if that cannot be asked."""
        step = page.question(scene)
        if step is None and (reason := page.why_no_script(scene)):
            raise Refused(f"There is no fitted boundary to ask for. {reason}")
        poll = Poll(
            step or Step(page.route, taken(page, scene), title=ON_THE_SPOT, hidden=True, question=question("line"))
        )
        if poll.problem.trouble:
            raise Refused(f"That cannot be asked here. {poll.problem.trouble}")
        if not poll.fits(scene):
            raise Refused("The board has been edited. Press Reset, and ask again.")
        return poll

    @property
    def problem(self) -> Problem:
        assert self.step.problem is not None
        return self.step.problem

    def fits(self, scene: Scene) -> bool:
        return scene.points == self.step.scene.points

    @property
    def shows_fit(self) -> bool:
        return self.is_revealed or not (self.step.hidden or self.problem.fit_tells_all)

    def asking(self, response: Response = ()) -> Asking:
        return Asking(self.problem, response, self.is_revealed, self.step.shows.get(LISTING, True))

    def verdict(self, response: Response) -> Verdict:
        if response not in self._verdicts:
            self._verdicts[response] = self.problem.judge(response)
        return self._verdicts[response]

    def added_to(self, record: Record) -> Record:
        """The oldest questions give way."""
        given = sorted(self.responses.items())
        rows = tuple((member, self.problem.written(each), bool(self.verdict(each).is_right)) for member, each in given)
        record = (*record, (self.step.title, rows)) if rows else record
        while sum(len(rows) for _, rows in record) > MAX_RECORDED_ANSWERS:
            record = record[1:]
        return record

    @property
    def document(self) -> dict[str, Any]:
        responses = {str(member): response for member, response in self.responses.items()}
        return {"step": self.step.document, "responses": responses, "revealed": self.is_revealed}

    @staticmethod
    def read(raw: Any) -> "Poll":
        given = checks.mapping(raw, "The open question")
        step = read_step(checks.mapping(given.get("step"), "Its step"))
        if step.problem is None or step.problem.trouble:
            raise Refused("The open question cannot be asked.")
        kept = checks.mapping(given.get("responses"), "The answers")
        responses = {n: step.problem.read(read_numbers(kept[str(n)])) for n in range(MAX_MEMBERS) if kept.get(str(n))}
        return Poll(step, responses, checks.flag(given.get("revealed"), "“revealed”"))


def read_record(raw: Any) -> Record:
    def row(each: Any) -> tuple[int, str, bool]:
        member, words, is_right = checks.sequence(each, "An answer", 3, 3)
        number = checks.whole(member, "A member", 0, MAX_MEMBERS)
        return number, checks.words(words, "An answer", 2000), checks.flag(is_right, "A mark")

    asked = (
        checks.sequence(each, "A question", 2, 2)
        for each in checks.sequence(raw, "The record", 0, MAX_RECORDED_ANSWERS)
    )
    return tuple(
        (checks.words(title, "A title", 80), tuple(map(row, checks.sequence(rows, "The answers", 1, MAX_MEMBERS))))
        for title, rows in asked
    )


@lru_cache(maxsize=16)
def write_record(record: Record) -> str:
    """A CSV with a row for each answer. Without the byte-order mark, Excel assumes a legacy encoding."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["question", "title", "student", "answer", "right"])
    for number, (title, rows) in enumerate(record, 1):
        for member, words, is_right in rows:
            cell = words if _NUMBER.fullmatch(words) else text_cell(words)
            writer.writerow([number, title and text_cell(title), member + 1, cell, int(is_right)])
    return "\ufeff" + text.getvalue()
