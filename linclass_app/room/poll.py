"""A question put to a room. It is a step of a deck, whether it came from one, from a lesson or on the spot."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.decks.deck import DeckStep
from linclass_app.course.decks.editing import taken
from linclass_app.course.decks.saved import read_step
from linclass_app.course.decks.session import session_of
from linclass_app.course.question_page import question_on
from linclass_app.course.questions.asking import Asking
from linclass_app.course.questions.kinds import question
from linclass_app.course.questions.problem import Problem, Response, Verdict
from linclass_app.room.record import LONGEST_ANSWER, Asked, read_responses, write_responses
from linclass_app.scene.model import Scene
from linclass_app.stage.page import Page
from linclass_app.stage.parts import LISTING

ON_THE_SPOT = "Draw the boundary"


@dataclass(eq=False)
class Poll:
    step: DeckStep
    responses: dict[int, Response] = field(default_factory=dict)  # by member
    is_revealed: bool = False
    number: int = 0  # among the room's questions
    _verdicts: dict[Response, Verdict] = field(default_factory=dict)

    @staticmethod
    def of(page: Page, scene: Scene) -> "Poll":
        """The page's own question, or else where its boundary lies. Raises `Refused` if that cannot be asked."""
        session = session_of(scene)
        if session and session.hides_answers and not session.is_own:
            raise Refused("A room would show the answer, so a deck for marks cannot be asked in one.")
        step = question_on(page, scene)
        if step is None and (reason := page.why_no_script(scene)):
            raise Refused(f"There is no fitted boundary to ask for. {reason}")
        poll = Poll(
            step or DeckStep(page.route, taken(page, scene), title=ON_THE_SPOT, hidden=True, question=question("line"))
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

    @property
    def identity(self) -> str:
        """The same whenever this question is asked. It depends on the answer, so no phone may see it."""
        parts = "\n".join([self.problem.fingerprint, self.step.title, self.step.words])
        return hashlib.sha256(parts.encode(errors="replace")).hexdigest()[:16]

    def fits(self, scene: Scene) -> bool:
        return scene.points == self.step.scene.points

    @property
    def shows_fit(self) -> bool:
        return self.is_revealed or not (self.step.hidden or self.problem.fit_tells_all)

    def asking(self, response: Response = ()) -> Asking:
        return Asking(self.problem, response, self.is_revealed, self.step.shows.get(LISTING.id, True))

    def verdict(self, response: Response) -> Verdict:
        if response not in self._verdicts:
            try:
                self._verdicts[response] = self.problem.judge(response)
            except Refused as refusal:  # one answer must not keep the room from the reveal
                self._verdicts[response] = Verdict(False, f"It could not be checked. {refusal}")
        return self._verdicts[response]

    def as_asked(self) -> Asked:
        rows = tuple(
            (member, self.problem.written(response)[:LONGEST_ANSWER], bool(self.verdict(response).is_right))
            for member, response in sorted(self.responses.items())
        )
        if self.is_revealed:
            return Asked(self.number, self.step.title, rows)
        return Asked(self.number, self.step.title, rows, self.identity, dict(self.responses))

    @property
    def document(self) -> dict[str, Any]:
        responses = write_responses(self.responses)
        return {"step": self.step.document, "responses": responses, "revealed": self.is_revealed, "number": self.number}

    @staticmethod
    def read(raw: Any) -> "Poll":
        given = checks.mapping(raw, "The open question")
        step = read_step(checks.mapping(given.get("step"), "Its step"))
        if step.problem is None or step.problem.trouble:
            raise Refused("The open question cannot be asked.")
        responses = {member: step.problem.read(each) for member, each in read_responses(given.get("responses")).items()}
        number = checks.whole(given.get("number"), "Its number", 0, 1e9)
        return Poll(step, responses, checks.flag(given.get("revealed"), "“revealed”"), number)
