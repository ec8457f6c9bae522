"""Playing a deck in the lessons' frame: going from step to step, answering, and handing in."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import orjson

from linclass_app.checks import Refused
from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.decks.formats import file_name
from linclass_app.course.decks.printing import PRINT, print_button, printed, unfolded
from linclass_app.course.decks.reminders import own_tab
from linclass_app.course.decks.session import (
    MOST_SHEETS,
    DeckSession,
    at_hand,
    left,
    opened,
    read_sheets,
    session_of,
    with_session,
)
from linclass_app.course.decks.sheet import STUDENT, AnswerSheet, Try
from linclass_app.course.decks.showing import NAME_FIELD, REVEAL, START, Showing, name_field
from linclass_app.course.frame import ADVANCE, GO, Stop, top_row, wanted_step
from linclass_app.course.question_page import QuestionPage
from linclass_app.course.questions.asking import AGAIN, CHECK, GIVE_UP, Asking
from linclass_app.course.questions.variants import as_seed
from linclass_app.limits import MAX_TRIES
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.model import Scene
from linclass_app.stage.block import Changes
from linclass_app.stage.blocks import Block, Cell, button, cell, column, fold, heading, row, table, text
from linclass_app.stage.markup import count, plain
from linclass_app.stage.page import Page
from linclass_app.stage.shot import Shot

KEPT_SHEETS, START_OVER = "deck.sheets", "deck.start_over"
HAND_IN = "Hand in"
OTHER_NAME = "Another name has other numbers, and starts with no answers. Yours come back with your name."
SIGNS = {"right": "✓", "wrong": "✗", "": ""}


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
        if name in (GO, ADVANCE):
            return _moved(scene, session, name, value)
        if name == REVEAL:
            return replace(scene, open_deck=replace(session, is_revealed=True))
        if changed := _signed(scene, session, name, value):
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
        body = showing.body() if showing else _handing_in(session)
        picture: Changes = {"scales": body.get("scales"), "viewState": showing.view_state() if showing else None}
        if session.before_printing:
            return column(unfolded(body), style="deck printed") | picture
        if not session.deck.is_alone:
            extras = (*extras, row(print_button(session), style="inline secondary elsewhere"))
        holds_back = (
            session.step is not None and session.step.hidden and not session.step.question and not session.is_revealed
        )
        top = top_row(
            plain(session.deck.title), _stops(session), session.position, {"disabled": not holds_back}, *extras
        )
        return column(top, own_tab(shot, session), body, style="deck") | picture


def _question(scene: Scene) -> DeckStep | None:
    session = session_of(scene)
    return replace(session.step, scene=session.problem.scene) if session and session.step and session.problem else None


def vet(before: Scene, after: Scene) -> None:
    session = session_of(before)
    if session and (asking := session.asking(before)):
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
    return (
        opened(session, wanted, session.attempt) if wanted == session.position else opened(left(scene, session), wanted)
    )


def _answered(scene: Scene, session: DeckSession, asking: Asking, name: str) -> Scene | None:
    assert session.step is not None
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


def _signed(scene: Scene, session: DeckSession, name: str, value: Any) -> Scene | None:
    """Answer whatever changes whose answers these are."""
    if name == NAME_FIELD.key:
        return opened(_named(session, STUDENT.check(value)), session.position)
    if name == START and not session.sheet.student:
        raise Refused("Type your name or code first.")
    if name == START_OVER:
        return opened(replace(session.with_sheet(AnswerSheet(session.deck.id, session.sheet.student)), drafts={}), 0)
    if name == KEPT_SHEETS:
        kept = replace(session, sheets=read_sheets(value, session.deck))
        if kept.sheet.student == session.sheet.student and kept.tries == session.tries and session.sheets:
            return replace(scene, open_deck=kept)  # another tab has answered another question
        # A new tab carries on where the student left off.
        waiting = (
            i for i, step in enumerate(session.deck.steps) if step.question and not kept.sheet.tries(session.deck, step)
        )
        is_new = not session.sheets and session.position == 0 and kept.sheet.answers
        return (
            scene if kept == session else opened(kept, next(waiting, session.stops - 1) if is_new else session.position)
        )
    return None


def _named(session: DeckSession, student: str) -> DeckSession:
    """Where the name decides the numbers, another name is another student. The first one's answers are kept."""
    if not session.deck.own_numbers or as_seed(student) == as_seed(session.sheet.student):
        return session.with_sheet(replace(session.sheet, student=student))
    own = next(
        (each for each in session.sheets if as_seed(each.student) == as_seed(student)), AnswerSheet(session.deck.id)
    )
    others = [each for each in session.sheets if each is not own and each.answers]
    if len(others) >= MOST_SHEETS:
        raise Refused(
            f"This browser holds the answers of {MOST_SHEETS} students, and has no room for more. "
            "Use another, or ask a student who has handed in to erase theirs under Hand in."
        )
    return replace(session, sheets=(replace(own, student=student), *others), drafts={})


def _outcomes(session: DeckSession) -> list[str]:
    outcomes = []
    for step in session.deck.steps:
        tries = session.sheet.tries(session.deck, step)
        outcomes.append("" if not tries else "right" if any(each.is_right for each in tries) else "wrong")
    return outcomes


def _stops(session: DeckSession) -> list[Stop]:
    stops = [
        Stop(f"{number}{SIGNS[outcome]}", step.title, outcome)
        for number, (step, outcome) in enumerate(zip(session.deck.steps, _outcomes(session), strict=True), 1)
    ]
    return [*stops, Stop(HAND_IN, "Your answers, and the file to hand in.", has_board=False)][: session.stops]


def _handing_in(session: DeckSession) -> Block:
    deck, sheet, outcomes = session.deck, session.sheet, _outcomes(session)
    words = {"right": "✓ right", "wrong": "✗ not right", "": "not answered"}
    rows: list[list[Cell]] = [
        [cell(f"{i + 1}. {plain(step.title)}", action=(GO, i)), words[outcomes[i]], str(len(sheet.tries(deck, step)))]
        for i, step in enumerate(deck.steps)
        if step in deck.questions
    ]
    file, contents = f"{file_name(deck.title, sheet.student)}.answers.json", orjson.dumps(sheet.document).decode()
    # It is live with no name too, since pressing it is what sends a name that has just been typed.
    save = button("Save my answers", START, icon="download", help="The file to hand in.", style="primary")
    save |= {"waitsFor": NAME_FIELD.key, "saves": [file, contents] if sheet.student else None}
    # The name decides the variant, so to correct it here would hand in an empty sheet.
    is_signed = deck.own_numbers and bool(sheet.answers)
    again = button("Erase my answers", START_OVER, icon="delete", help="They cannot be brought back.")
    return column(
        heading(f"{outcomes.count('right')} of {count(len(deck.questions), 'question')} right"),
        text("Save the file under your name or code, and send it to your teacher. Nothing is sent for you."),
        row(text(f"**{plain(sheet.student)}**") if is_signed else name_field(sheet.student), save, style="inline"),
        table(["step", "result", "tries"], rows, style="outcomes"),
        fold("Another student", text(OTHER_NAME), row(name_field(sheet.student), style="inline"))
        if is_signed
        else None,
        fold("Start over", text("This erases every answer under this name."), row(again, style="inline"))
        if sheet.answers
        else None,
        style="handing-in",
        grow=1,
    ) | {"private": True}
