"""Playing a deck in the lessons' frame: going from step to step, answering, and handing in."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from linclass_app.checks import Refused
from linclass_app.course.decks import for_marks, handing_in, students
from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.decks.printing import PRINT, print_button, printed, unfolded
from linclass_app.course.decks.reminders import own_tab
from linclass_app.course.decks.session import DeckSession, at_hand, left, opened, read_sheets, session_of, with_session
from linclass_app.course.decks.sheet import Try
from linclass_app.course.decks.showing import REVEAL, Showing
from linclass_app.course.frame import ADVANCE, GO, OPEN, Stop, top_row, wanted_step
from linclass_app.course.question_page import QuestionPage
from linclass_app.course.questions.asking import AGAIN, CHECK, GIVE_UP, Asking
from linclass_app.course.questions.problem import ANSWER
from linclass_app.limits import MAX_TRIES
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.model import Scene
from linclass_app.stage.block import Changes
from linclass_app.stage.blocks import Block, button, column, heading, row, text
from linclass_app.stage.markup import plain
from linclass_app.stage.page import Page
from linclass_app.stage.shot import Shot

KEPT_SHEETS = "deck.sheets"
HAND_IN = "Hand in"
SIGNS = {handing_in.RIGHT: "✓", handing_in.WRONG: "✗", handing_in.ANSWERED: "•", handing_in.UNANSWERED: ""}


class Player:
    """Shows steps on the pages that it is given, by their routes."""

    def __init__(self, pages: Mapping[str, Page]) -> None:
        self.pages = pages

    def page(self, route: str, hosted: Deck | None) -> Page:
        """The page of a deck that the server has."""
        return QuestionPage(
            route,
            (hosted and hosted.title) or route,
            lambda: opened(at_hand(hosted or Deck()), 0),
            self.draw,
            act=self.act,
            scene=f"/{route}",
            as_shown=lambda scene: self._page_at(scene).as_shown(scene),
            why_no_script=lambda scene: self._page_at(scene).why_no_script(scene),
            vet=vet,
            after_edit=for_marks.with_answer_saved,
            question=_question,
            with_open_deck=partial(with_session, hosted=hosted),
        )

    def _page_at(self, scene: Scene) -> Page:
        step = session.step if (session := session_of(scene)) else None
        return self.pages.get(step.page if step else "", self.pages[""])

    def showing(self, shot: Shot, session: DeckSession) -> Showing | None:
        return Showing(shot, session, session.step, self._page_at(shot.scene)) if session.step else None

    def act(self, scene: Scene, name: str, value: Any) -> Scene:
        session = session_of(scene)
        if session is None:
            return scene
        if session.before_printing:
            return self.act(session.before_printing, name, value)
        if name == PRINT:
            return scene if value is None else printed(scene, session, value)
        if name in (GO, ADVANCE, OPEN):
            return _moved(scene, session, name, value)
        if name == REVEAL:
            return replace(scene, open_deck=replace(session, is_revealed=True))
        if name == KEPT_SHEETS:
            return _with_kept_sheets(scene, session, value)
        if changed := students.acted(scene, session, name, value) or handing_in.acted(scene, session, name, value):
            return changed
        if asking := session.asking(scene):
            return _answered(scene, session, asking, name) or asking.responded(scene, name, value) or scene
        if session.step is None or session.step.question or name.startswith(("deck.", "question.")):
            return scene
        act = self._page_at(scene).act
        return replace((act and act(scene, name, value)) or with_knobs(scene, **{name: value}), open_deck=session)

    def draw(self, shot: Shot, *extras: Block | None) -> Block:
        """`extras` stand beside the buttons for the steps."""
        session = session_of(shot.scene)
        assert session is not None
        if not session.deck.steps:
            return column(
                row(heading(plain(session.deck.title), 1), *extras, style="inline spread"), text("It has no steps.")
            )
        showing = self.showing(shot, session)
        outcomes = handing_in.outcomes(shot, session)
        body = showing.body() if showing else self._last_page(session, outcomes)
        picture: Changes = {"scales": body.get("scales"), "viewState": showing.view_state() if showing else None}
        if session.before_printing:
            return column(unfolded(body), style="deck printed") | picture
        if not session.deck.is_alone:
            extras = (*extras, row(print_button(session), style="inline secondary elsewhere"))
        holds_back = (
            session.step is not None and session.step.hidden and not session.step.question and not session.is_revealed
        )
        stops = [*_stops(session, outcomes), self._last_stop(session)][: session.stops]
        beyond = Changes(disabled=not holds_back)
        top = top_row(plain(session.deck.title), stops, session.position, beyond, self._name_tag(session), *extras)
        return column(top, own_tab(shot, session), body, style="deck") | picture

    # A SCORM package replaces these three.

    def _name_tag(self, session: DeckSession) -> Block | None:
        student = plain(session.sheet.student)
        if not student:
            return None
        if session.stops == len(session.deck.steps):
            return text(f"**{student}**")
        help = "Change student." if session.sheet.is_handed_in else "Correct your name, or change student."
        return button(student, GO, session.stops - 1, icon="person", help=help, style="quiet student")

    def _last_stop(self, session: DeckSession) -> Stop:
        if session.is_released:
            return Stop("My marks", "Your marks for all the questions.", has_board=False)
        return Stop(HAND_IN, "Your answers, and the file to hand in.", has_board=False)

    def _last_page(self, session: DeckSession, results: list[str]) -> Block:
        return handing_in.page(session, results)


def _question(scene: Scene) -> DeckStep | None:
    session = session_of(scene)
    return replace(session.step, scene=session.problem.scene) if session and session.step and session.problem else None


def vet(before: Scene, after: Scene) -> None:
    session = session_of(before)
    if session and (asking := session.asking(before)):
        if session.sheet.is_handed_in:
            raise Refused(students.HANDED_IN)
        asking.vet(after)
    elif session is None or session.step is None or session.step.locked or session.step.question:
        raise Refused("The points of this step are locked.")


def _moved(scene: Scene, session: DeckSession, name: str, value: Any) -> Scene:
    step = session.step
    if name == ADVANCE and value == 1 and step and step.hidden and not step.question and not session.is_revealed:
        return replace(scene, open_deck=replace(session, is_revealed=True))
    wanted = wanted_step(name, value, session.position, max(1, session.stops))
    if wanted is None:
        return scene
    if not session.is_playing:  # a rehearsal in the editor leaves nothing behind
        return opened(replace(session, sheets=()), wanted)
    if wanted != session.position:
        return opened(left(scene, session), wanted)
    if step and session.hides_answers and not session.sheet.is_handed_in:  # Reset
        session = session.with_sheet(session.sheet.with_answer(session.deck, step, ()))
    return opened(session, wanted, session.attempt)


def _answered(scene: Scene, session: DeckSession, asking: Asking, name: str) -> Scene | None:
    assert session.step is not None
    if session.sheet.is_handed_in and name.startswith(ANSWER):
        raise Refused(students.HANDED_IN)
    if session.hides_answers or session.is_released:
        return None
    if name in (CHECK, GIVE_UP) and not asking.is_closed:
        response = asking.handed(name)
        made = Try(response, session.sheet.earns(session.deck, session.step, session.attempt, response))
        marked = session.with_sheet(session.sheet.with_try(session.deck, session.step, made))
        return replace(asking.problem.closed_on(scene, response), open_deck=marked)
    if name == GIVE_UP:
        return replace(scene, open_deck=replace(session, is_revealed=True))
    if name == AGAIN and asking.is_closed and len(session.tries) < MAX_TRIES:
        return opened(session, session.position, len(session.tries))
    return None


def _with_kept_sheets(scene: Scene, session: DeckSession, value: Any) -> Scene:
    """Take in the answers that the browser has kept."""
    kept = replace(session, sheets=read_sheets(value, session.deck))
    is_same_student = replace(kept.sheet, answers={}) == replace(session.sheet, answers={})
    if is_same_student and kept.tries == session.tries and session.sheets:
        return replace(scene, open_deck=kept)  # another tab has answered another question
    if kept == session:
        return scene
    if session.sheets or session.position or not kept.sheet.answers:
        return opened(kept, session.position)
    # A new tab carries on where the student left off.
    waiting = [i for i, step in enumerate(kept.deck.steps) if step.question and not kept.sheet.tries(kept.deck, step)]
    is_done = not waiting or kept.sheet.is_handed_in or kept.is_released
    return opened(kept, kept.stops - 1 if is_done else waiting[0])


def _stops(session: DeckSession, outcomes: list[str]) -> list[Stop]:
    stops = []
    for number, (step, outcome) in enumerate(zip(session.deck.steps, outcomes, strict=True), 1):
        title = f"{step.title} (answered)".strip() if outcome == handing_in.ANSWERED else step.title
        is_final = step.question is not None and (session.sheet.is_handed_in or session.is_released)
        stops.append(Stop(f"{number}{SIGNS[outcome]}", title, outcome, has_board=not is_final))
    return stops
