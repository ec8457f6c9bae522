"""Playing a deck in the lessons' frame: going from step to step, answering, and handing in."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import orjson

from linclass_app.checks import Refused
from linclass_app.course.decks.deck import Deck, Step
from linclass_app.course.decks.desk import MOST_SHEETS, Desk, at_hand, desk_of, left, opened, read_sheets, with_desk
from linclass_app.course.decks.formats import file_name
from linclass_app.course.decks.printing import PRINT, print_button, printed, unfolded
from linclass_app.course.decks.reminders import own_tab
from linclass_app.course.decks.sheet import STUDENT, Sheet, Try
from linclass_app.course.decks.showing import NAME_FIELD, REVEAL, START, Showing, name_field
from linclass_app.course.frame import ADVANCE, GO, Stop, top_row, wanted_step
from linclass_app.course.question_page import QuestionPage
from linclass_app.course.questions.asking import AGAIN, CHECK, GIVE_UP, Asking
from linclass_app.course.questions.dealing import as_seed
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
            with_papers=partial(with_desk, hosted=hosted),
        )

    def _page_at(self, scene: Scene) -> Page:
        step = desk.step if (desk := desk_of(scene)) else None
        return self.pages.get(step.page if step else "", self.pages[""])

    def showing(self, shot: Shot, desk: Desk) -> Showing | None:
        return Showing(shot, desk, desk.step, self._page_at(shot.scene)) if desk.step else None

    def act(self, scene: Scene, name: str, value: Any) -> Scene:
        desk = desk_of(scene)
        if desk is None:
            return scene
        if desk.before_printing:
            return self.act(desk.before_printing, name, value)
        if name == PRINT:
            return scene if value is None else printed(scene, desk, value)
        if name in (GO, ADVANCE):
            return _moved(scene, desk, name, value)
        if name == REVEAL:
            return replace(scene, papers=replace(desk, is_revealed=True))
        if changed := _signed(scene, desk, name, value):
            return changed
        if asking := desk.asking(scene):
            return _answered(scene, desk, asking, name) or asking.responded(scene, name, value) or scene
        if desk.step is None or desk.step.question or name.startswith(("deck.", "question.")):
            return scene
        act = self._page_at(scene).act
        return replace((act and act(scene, name, value)) or with_knobs(scene, **{name: value}), papers=desk)

    def draw(self, shot: Shot, *extras: Block | None) -> Block:
        """`extras` stand beside the buttons for the steps."""
        desk = desk_of(shot.scene)
        assert desk is not None
        if not desk.deck.steps:
            return column(
                row(heading(plain(desk.deck.title), 1), *extras, style="inline spread"), text("It has no steps.")
            )
        showing = self.showing(shot, desk)
        body = showing.body() if showing else _handing_in(desk)
        picture: Changes = {"scales": body.get("scales"), "cue": showing.cue() if showing else None}
        if desk.before_printing:
            return column(unfolded(body), style="deck printed") | picture
        if not desk.deck.is_alone:
            extras = (*extras, row(print_button(desk), style="inline secondary elsewhere"))
        holds_back = desk.step is not None and desk.step.hidden and not desk.step.question and not desk.is_revealed
        top = top_row(plain(desk.deck.title), _stops(desk), desk.position, {"disabled": not holds_back}, *extras)
        return column(top, own_tab(shot, desk), body, style="deck") | picture


def _question(scene: Scene) -> Step | None:
    desk = desk_of(scene)
    return replace(desk.step, scene=desk.problem.scene) if desk and desk.step and desk.problem else None


def vet(before: Scene, after: Scene) -> None:
    desk = desk_of(before)
    if desk and (asking := desk.asking(before)):
        asking.vet(after)
    elif desk is None or desk.step is None or desk.step.locked or desk.step.question:
        raise Refused("The points of this step are locked.")


def _moved(scene: Scene, desk: Desk, name: str, value: Any) -> Scene:
    step = desk.step
    if name == ADVANCE and value == 1 and step and step.hidden and not step.question and not desk.is_revealed:
        return replace(scene, papers=replace(desk, is_revealed=True))
    wanted = wanted_step(name, value, desk.position, max(1, desk.stops))
    if wanted is None:
        return scene
    if not desk.is_playing:  # a rehearsal in the editor leaves nothing behind
        return opened(replace(desk, sheets=()), wanted)
    return opened(desk, wanted, desk.attempt) if wanted == desk.position else opened(left(scene, desk), wanted)


def _answered(scene: Scene, desk: Desk, asking: Asking, name: str) -> Scene | None:
    assert desk.step is not None
    if name in (CHECK, GIVE_UP) and not asking.is_closed:
        response = asking.handed(name)
        made = Try(response, desk.sheet.earns(desk.deck, desk.step, desk.attempt, response))
        marked = desk.with_sheet(desk.sheet.with_try(desk.deck, desk.step, made))
        return replace(asking.problem.closed_on(scene, response), papers=marked)
    if name == AGAIN and asking.is_closed and len(desk.tries) < MAX_TRIES:
        return opened(desk, desk.position, len(desk.tries))
    return None


def _signed(scene: Scene, desk: Desk, name: str, value: Any) -> Scene | None:
    """Answer whatever changes whose answers these are."""
    if name == NAME_FIELD.key:
        return opened(_named(desk, STUDENT.check(value)), desk.position)
    if name == START and not desk.sheet.student:
        raise Refused("Type your name or code first.")
    if name == START_OVER:
        return opened(replace(desk.with_sheet(Sheet(desk.deck.id, desk.sheet.student)), drafts={}), 0)
    if name == KEPT_SHEETS:
        kept = replace(desk, sheets=read_sheets(value, desk.deck))
        if kept.sheet.student == desk.sheet.student and kept.tries == desk.tries and desk.sheets:
            return replace(scene, papers=kept)  # another tab has answered another question
        # A new tab carries on where the student left off.
        waiting = (
            i for i, step in enumerate(desk.deck.steps) if step.question and not kept.sheet.tries(desk.deck, step)
        )
        is_new = not desk.sheets and desk.position == 0 and kept.sheet.answers
        return scene if kept == desk else opened(kept, next(waiting, desk.stops - 1) if is_new else desk.position)
    return None


def _named(desk: Desk, student: str) -> Desk:
    """Where the name decides the numbers, another name is another student. The first one's answers are kept."""
    if not desk.deck.own_numbers or as_seed(student) == as_seed(desk.sheet.student):
        return desk.with_sheet(replace(desk.sheet, student=student))
    own = next((each for each in desk.sheets if as_seed(each.student) == as_seed(student)), Sheet(desk.deck.id))
    others = [each for each in desk.sheets if each is not own and each.answers]
    if len(others) >= MOST_SHEETS:
        raise Refused(
            f"This browser holds the answers of {MOST_SHEETS} students, and has no room for more. "
            "Use another, or ask a student who has handed in to erase theirs under Hand in."
        )
    return replace(desk, sheets=(replace(own, student=student), *others), drafts={})


def _outcomes(desk: Desk) -> list[str]:
    outcomes = []
    for step in desk.deck.steps:
        tries = desk.sheet.tries(desk.deck, step)
        outcomes.append("" if not tries else "right" if any(each.is_right for each in tries) else "wrong")
    return outcomes


def _stops(desk: Desk) -> list[Stop]:
    stops = [
        Stop(f"{number}{SIGNS[outcome]}", step.title, outcome)
        for number, (step, outcome) in enumerate(zip(desk.deck.steps, _outcomes(desk), strict=True), 1)
    ]
    return [*stops, Stop(HAND_IN, "Your answers, and the file to hand in.", has_board=False)][: desk.stops]


def _handing_in(desk: Desk) -> Block:
    deck, sheet, outcomes = desk.deck, desk.sheet, _outcomes(desk)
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
    # The name has dealt the numbers, so to correct it here would hand in an empty sheet.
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
