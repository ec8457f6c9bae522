"""One go at a question, as a lesson or a deck shows it: open for an answer, and then closed.

A closed question shows the working, except that a wrong answer first gets a hint.
"""

from dataclasses import dataclass, replace
from typing import Any

from linclass_app.checks import Refused
from linclass_app.course.figures import Reading
from linclass_app.course.questions.hints import Topic
from linclass_app.course.questions.on_paper import at_step
from linclass_app.course.questions.problem import ANSWER, Problem, Response, Verdict
from linclass_app.scene.model import Scene
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec, button, column, row, text, toolbar
from linclass_app.stage.parts import LISTING
from linclass_app.stage.plots import without_findings
from linclass_core.shared.lazy import lazy

CHECK, GIVE_UP, AGAIN = "question.check", "question.give_up", "question.again"
CLOSED = "This answer has been checked."


@dataclass(frozen=True)
class Asking:
    problem: Problem
    response: Response
    is_closed: bool
    lists_points: bool = True
    wants_solution: bool = True  # if not, a wrong answer gets a hint
    topic: Topic | None = None  # where a hint leads, in place of the problem's own choice

    @lazy
    def is_hinted(self) -> bool:
        is_answered = self.is_closed and bool(self.response)
        return is_answered and not self.wants_solution and not self.problem.judge(self.response).is_right

    @property
    def is_out(self) -> bool:
        """Whether the solution is shown."""
        return self.is_closed and not self.is_hinted

    @property
    def locks_points(self) -> bool:
        return self.is_closed or not self.problem.tools

    def words(self, again: str, explanation: Block | None = None) -> list[Block | None]:
        """`again` is the help of the button for another go, which is left out if that is empty."""
        if self.is_hinted:
            outcome = self._hinted(again)
        elif self.is_closed:
            outcome = self.worked(explanation, again)
        else:
            outcome = self._buttons()
        return [*self.question(), self.inputs(), outcome]

    def question(self) -> list[Block | None]:
        asks, givens = self.problem.asks, filter(self._is_given, self.problem.givens())
        return [text(asks, "task") if asks else None, column(*givens, style="givens")]

    def inputs(self) -> Block:
        inputs = self.problem.inputs(self.response, self.is_closed)
        return column(*inputs, style="inputs") | {"tag": self.problem.fingerprint}

    def _is_given(self, block: Block | Spec | None) -> bool:
        return block is not None and (self.lists_points or block.get("part") != LISTING.id)

    def toolbar(self) -> Block | None:
        return None if self.locks_points else toolbar(compact=True) | {"only": self.problem.tools}

    def _buttons(self) -> Block:
        check = button("Check", CHECK, icon="check", help="See whether this answer is right.", style="primary")
        give_up = button("Show the answer", GIVE_UP, help="Show the working. It counts as a try.")
        check |= {"waitsFor": ANSWER, "submits": True}
        # A presenter's remote marks the answer if there is one, and otherwise shows the true one.
        check |= {"projectorKeys": ["PageDown"], "keyEdit": None if self.response else give_up["edit"]}
        return row(check, give_up, style="inline asking") | {"tag": "open"}

    def _hinted(self, again: str) -> Block:
        verdict, hint = self.problem.judge(self.response), self.problem.hint(self.response)
        topic = self.topic or hint.topic
        another = button("Try again", AGAIN, icon="refresh", help=again, style="primary") if again else None
        solution = button("Show the answer", GIVE_UP, help="Show the working.") | {"projectorKeys": ["PageDown"]}
        return column(
            text(f"**Not right.** {verdict.remark}", "warning"),
            text(f"**Hint.** {hint.words}"),
            topic.link() if topic else None,
            row(another, solution, style="inline asking"),
            style="worked",
        ) | {"tag": "hinted", "arrives": True}

    def worked(self, explanation: Block | None, again: str = "", judged: Verdict | None = None) -> Block:
        """`judged` spares it judging the response, where that has been done."""
        problem, verdict = self.problem, None
        if self.response:
            is_right, remark = judged or problem.judge(self.response)
            verdict = text(f"**{'Right' if is_right else 'Not right'}.** {remark}", "good" if is_right else "warning")
        # Below the working, so that a second press of Check does not land on it.
        another = button("Try again", AGAIN, icon="refresh", help=again) if again else None
        parts = verdict, text(problem.answer()), *problem.working(), explanation, row(another, style="inline asking")
        return column(*parts, style="worked") | {"tag": "closed", "arrives": True}

    def on(self, board: Block, is_replayed: bool = False) -> Block:
        """A board that `is_replayed` is taken to the step in question by its player."""
        problem = self.problem
        if self.is_hinted:
            return frozen(replace(self, is_closed=False).on(board))
        if self.is_closed and problem.replay_step is not None and not is_replayed:
            board = at_step(board, Reading(problem.scene, problem.fit, problem.replay_step))
        own = problem.on_board(self.response, self.is_closed)
        # The worked answer names the points by their numbers. Marks that stay do so through a replay.
        added = [mark | {"stays": True} for mark in own.get("marks", ()) if self.is_closed or self._is_given(mark)]
        board = fixed(board, everything=True) | {"locked": self.locks_points}
        if not self.is_closed:
            board = without_findings(board)
        return board | own | {"marks": [*board["marks"], *added]}

    def responded(self, scene: Scene, name: str, value: Any) -> Scene | None:
        """Answer one of the question's own controls."""
        if name.partition(".")[0] != ANSWER:
            return None
        if self.is_closed or self.problem.tools:
            raise Refused(CLOSED)
        return self.problem.laid_on(scene, self.problem.respond(self.response, name, value))

    def handed(self, name: str) -> Response:
        """The response that Check or Show the answer closes it with."""
        if name == CHECK and not self.response:
            raise Refused(self.problem.missing)
        return self.response if name == CHECK else ()

    def vet(self, edited: Scene) -> None:
        """Raises `Refused` for an edit of the points that the question does not allow."""
        if self.locks_points:
            raise Refused(CLOSED if self.is_closed else "The points of this question are fixed.")
        self.problem.response_in(edited)


def frozen(plot: Block) -> Block:
    """A board that shows an answer which can no longer be changed."""
    drawn = [mark for mark in plot["marks"] if mark["type"] != "handle"]
    return plot | {"marks": drawn, "locked": True, "pick": None, "sketch": None, "tap": None}


def fixed(plot: Block, *, everything: bool) -> Block:
    """A plot whose points and queries cannot be moved, nor its other handles if `everything` is fixed."""

    def held_still(mark: Spec) -> list[Spec]:
        is_pin = mark["type"] == "handle" and mark.get("stays", False)
        if not is_pin:
            return [] if everything and mark["type"] == "handle" else [mark]
        pin = marks.dots(mark["place"], 5), marks.label(mark["place"], mark["text"], offset=(0, -17))
        return [each | {"stays": True} for each in pin]

    still = [each for mark in plot["marks"] for each in held_still(mark)]
    return plot | {"marks": still, "locked": True, "tap": None, "click": None if everything else plot["click"]}
