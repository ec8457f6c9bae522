"""A question put to a room. It is a step of a deck, whether it came from one, from a lesson or on the spot."""

from dataclasses import dataclass, field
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
from linclass_app.limits import MAX_MEMBERS
from linclass_app.room.record import Record, extended
from linclass_app.scene.model import Scene
from linclass_app.stage.page import Page

ON_THE_SPOT = "Draw the boundary"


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
            try:
                self._verdicts[response] = self.problem.judge(response)
            except Refused as refusal:  # one answer must not keep the room from the reveal
                self._verdicts[response] = Verdict(False, f"It could not be checked. {refusal}")
        return self._verdicts[response]

    def added_to(self, record: Record) -> Record:
        given = sorted(self.responses.items())
        rows = tuple((member, self.problem.written(each), bool(self.verdict(each).is_right)) for member, each in given)
        return extended(record, self.step.title, rows)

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
