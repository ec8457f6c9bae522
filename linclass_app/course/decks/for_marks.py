"""A question for marks, before its answer is released. Nothing here depends on whether an answer is right."""

from dataclasses import replace

import numpy as np

from linclass_app.course.decks.deck import DeckStep
from linclass_app.course.decks.session import DeckSession, opened, session_of
from linclass_app.course.frame import ADVANCE
from linclass_app.course.prose import Quoter, quotes
from linclass_app.course.questions.asking import Asking
from linclass_app.course.questions.choice import ChoiceProblem
from linclass_app.course.questions.number import FIGURE, NumberProblem
from linclass_app.course.questions.problem import ANSWER, Problem, fitted
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block, button, column, row, text, toolbar
from linclass_app.stage.fields import field_of
from linclass_app.stage.markup import plain
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot

# A student finds these by counting the points in the fit's regions, so the regions are a part of the question.
COUNTED = ("mistakes", "accuracy", "held-out accuracy", "precision", "recall", "F1")
BEFORE_EDITS = "The regions are those before your edits. They do not move."
SAVED = "Your answer is saved. You can change it until you finish."
EARLIER = "Your teacher has changed this question. Your answer still counts. Reset erases it, and shows the new one."


def keeps_its_page(step: DeckStep) -> bool:
    """The teacher chose what a choice is about. Of any other question, a page's panels may tell the answer."""
    return step.question is None or issubclass(step.question.kind, ChoiceProblem)


def boards(shot: Shot, problem: Problem) -> Block:
    """For a question whose fit is not hidden. No mistake is ringed, and no fit follows the student's edits."""
    if _is_about_a_refit(problem):
        return column(toolbar(), row(*_before_edits(shot, problem), grow=1))
    if not isinstance(problem, NumberProblem) or problem.values[FIGURE.key] not in COUNTED:
        return column(toolbar(), board(shot, None))
    with_regions = board(shot, shot.fit(), wrong=np.zeros(len(shot.scene.points), bool))
    return column(toolbar(), with_regions | {"wrong": None, "probed": False, "probe": None})


def _is_about_a_refit(problem: Problem) -> bool:
    return bool(problem.tools and problem.methods)


def _before_edits(shot: Shot, problem: Problem) -> list[Block]:
    fits = shot.ongoing("before edits", problem, lambda: [fitted(problem.scene.points, m) for m in problem.methods])
    drawn = []
    for index, fit in enumerate(fits):
        name, title = f"board{index or ''}", fit.method.name if len(fits) > 1 else ""
        drawn.append(board(shot, None, name, title=title, field=field_of(shot, fit, name)))
    return drawn


def quoter(step: DeckStep, problem: Problem) -> Quoter:
    """Its figures are those before the student's edits."""
    is_hidden = step.hidden or quotes(step.words, problem.telling_figure)
    return Quoter(Shot(problem.scene), problem.scene, is_hidden=is_hidden)


def words(session: DeckSession, asking: Asking) -> list[Block | None]:
    assert session.step is not None
    sheet, question = session.sheet, asking.question()
    if _is_about_a_refit(asking.problem) and not session.step.hidden:
        question.append(text(BEFORE_EDITS))
    if sheet.is_handed_in:
        given = plain(asking.problem.written(asking.response)) if asking.response else "none"
        return [*question, text(f"**Your answer:** {given}"), text("You have finished.", "muted")]
    onward = button("Save and go on", ADVANCE, 1, icon="arrow_forward", help="Go to the next step.", style="primary")
    state = EARLIER if sheet.has_earlier_version(session.deck, session.step) else SAVED
    return [
        *question,
        asking.inputs(),
        row(onward | {"waitsFor": ANSWER, "submits": True, "reframes": True}, style="inline asking"),
        text(state, "muted") if asking.response else None,
    ]


def with_answer_saved(scene: Scene) -> Scene:
    """There is no Check, so whatever is on the board after an edit is the answer."""
    session = session_of(scene)
    if session is None or not session.hides_answers or not session.is_playing or session.sheet.is_handed_in:
        return scene
    asking, deck, step = session.asking(scene), session.deck, session.step
    if asking is None or step is None or asking.response == session.saved_response:
        return scene
    saved = session.with_sheet(session.sheet.with_answer(deck, step, asking.response))
    if saved.sheet.edition(deck, step).name != session.sheet.edition(deck, step).name:
        return opened(saved, session.position)
    return replace(scene, open_deck=saved)
