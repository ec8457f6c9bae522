"""The question that ends a lesson. It is for practice: nothing is kept but the knobs of the lesson's scene."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from linclass_app.checks import Refused
from linclass_app.course.decks.deck import DeckStep
from linclass_app.course.frame import Slide
from linclass_app.course.questions.asking import AGAIN, CHECK, GIVE_UP, Asking
from linclass_app.course.questions.hints import Topic
from linclass_app.course.questions.problem import OTHER_POINTS, Problem, Question
from linclass_app.course.questions.variants import posed, variant_of
from linclass_app.fitting import NoFit
from linclass_app.panels.structure import structure
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.model import Scene
from linclass_app.settings import Flag, Number
from linclass_app.stage.blocks import Block, column, row, text
from linclass_app.stage.parts import LISTING
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_core.shared.lazy import lazy

CHECK_TITLE = "Your turn"
ATTEMPT = Number("attempt", "Attempt", "Which numbers are used. After the last they start again.", 0, 0, 9, 1)
IS_CLOSED = Flag("answered", "Answered", "Whether an answer has been checked.", False)
WANTS_HINT = Flag("hinted", "Hinted", "Whether a wrong answer gets a hint, and not yet the solution.", False)


@dataclass(frozen=True)
class Check:
    scene: Callable[[], Scene]
    question: Question
    words: str = ""  # above the question, and true of any numbers. A deck reads it as Markdown
    explanation: str = ""  # beneath the worked answer
    hidden: bool = True  # whether the fit waits until the answer is out
    lists_points: bool = True
    topic: Topic | None = None  # the step that a hint leads to, where the question cannot know it

    @lazy
    def problem(self) -> Problem:
        return posed(self.question, self.scene())

    def asking(self, scene: Scene) -> Asking:
        """Raises `Refused` for a scene that is not the question's, as a link may bring."""
        problem = variant_of(self.problem, "", ATTEMPT.read(scene.knobs))
        is_closed, wants_solution = IS_CLOSED.read(scene.knobs), not WANTS_HINT.read(scene.knobs)
        return Asking(problem, problem.response_in(scene), is_closed, self.lists_points, wants_solution, self.topic)

    def as_step(self, scene: Scene) -> DeckStep:
        """With the numbers that are on the board, as a deck or a room takes it."""
        problem = variant_of(self.problem, "", ATTEMPT.read(scene.knobs))
        page = "compare" if len(problem.methods) > 1 else ""
        words, afterword = scene.written(self.words), scene.written(self.explanation)
        asked = replace(problem.scene, notation=scene.notation)
        step = DeckStep(page, asked, title=CHECK_TITLE, words=words, afterword=afterword)
        return replace(step, shows={LISTING.id: self.lists_points}, hidden=self.hidden, question=self.question)

    def answer(self, scene: Scene, name: str, value: Any) -> Scene:
        asking = self.asking(scene)
        if name in (CHECK, GIVE_UP) and not asking.is_closed:
            closed = asking.problem.closed_on(scene, asking.handed(name))
            return with_knobs(closed, **{IS_CLOSED.key: True, WANTS_HINT.key: name == CHECK})
        if name == GIVE_UP:
            return with_knobs(scene, **{WANTS_HINT.key: False})
        if name == AGAIN and asking.is_hinted:
            return with_knobs(scene, **{IS_CLOSED.key: False})
        if name == AGAIN and asking.is_closed:
            attempt = ATTEMPT.read(scene.knobs) % int(ATTEMPT.high) + 1
            fresh = variant_of(self.problem, "", attempt).laid_on(scene, ())
            return with_knobs(fresh, **{ATTEMPT.key: attempt, IS_CLOSED.key: False})
        return asking.responded(scene, name, value) or scene

    def draw(self, shot: Shot) -> Slide | NoFit:
        if shot.scene.points.has_texts != self.problem.scene.points.has_texts:
            return NoFit(OTHER_POINTS)
        try:
            asking = self.asking(shot.scene)
        except Refused:
            return NoFit(OTHER_POINTS)
        has_new_numbers = self.problem.has_new_numbers and not asking.is_hinted
        again = "The same question on new numbers." if has_new_numbers else "Change your answer."
        words = asking.words(again, text(self.explanation) if self.explanation else None)
        boards = row(*_boards(shot, asking, self.hidden and not asking.is_out), grow=1)
        return Slide(
            column(asking.toolbar(), boards),
            [text(self.words) if self.words else None, *words],
        )


def _boards(shot: Shot, asking: Asking, is_hidden: bool) -> list[Block]:
    methods = [] if is_hidden else asking.problem.methods
    boards = []
    for index, method in enumerate(methods):
        fit, name = shot.fit(method), f"board{index or ''}"
        drawn = [] if isinstance(fit, NoFit) else structure(fit)
        boards.append(board(shot, fit, name, marks=drawn, title=method.name if len(methods) > 1 else ""))
    return [asking.on(each) for each in boards or [board(shot, None)]]
