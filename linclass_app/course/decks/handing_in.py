"""The last stop of a deck: the student's name, how each question stands, and the file to hand in."""

from dataclasses import replace
from typing import Any

from linclass_app.checks import Refused
from linclass_app.course.decks import grading, students
from linclass_app.course.decks.deck import DeckStep
from linclass_app.course.decks.formats import file_name
from linclass_app.course.decks.sent_files import files_button, read_files
from linclass_app.course.decks.session import DeckSession, opened
from linclass_app.course.frame import OPEN
from linclass_app.limits import MAX_HAND_IN_BYTES
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block, Cell, button, cell, column, fold, heading, row, table, text
from linclass_app.stage.markup import count, plain
from linclass_app.stage.shot import Shot

START_OVER, FINISH, OWN_FILE = "deck.start_over", "deck.finish", "deck.own_file"
RIGHT, WRONG, ANSWERED, UNANSWERED = "right", "wrong", "answered", ""
RESULTS = {RIGHT: "✓ right", WRONG: "✗ not right", ANSWERED: "answered", UNANSWERED: "not answered"}
SEND = "Save the file, and send it to your teacher. Nothing is sent for you."
NOT_FINISHED = "You did not finish in this browser. These marks count only if your teacher has the same answers."


def acted(scene: Scene, session: DeckSession, name: str, value: Any) -> Scene | None:
    sheet = session.sheet
    if name == START_OVER and not session.deck.is_for_marks:
        erased = replace(sheet, answers={}, restarts=sheet.restarts + 1)
        return opened(replace(session.with_sheet(erased), drafts={}), 0)
    if name == FINISH and session.hides_answers and sheet.student:
        return replace(scene, open_deck=session.with_sheet(replace(sheet, is_handed_in=True)))
    if name == OWN_FILE and session.is_released:
        return opened(_with_file(session, value), session.stops - 1)
    return None


def _with_file(session: DeckSession, raw: Any) -> DeckSession:
    [(_, data)] = read_files(raw, 1)
    sheet = "It is too large." if data is None else grading.read_hand_in(data)
    if fault := grading.mark(session.deck, "", sheet).fault:
        raise Refused(f"The file was not opened. {fault}")
    assert not isinstance(sheet, str)
    return replace(session, from_file=sheet, arrival=None)


def own_file_button() -> Block:
    return files_button("Open the file that I handed in", OWN_FILE, MAX_HAND_IN_BYTES, "See how it is marked.")


def outcomes(shot: Shot, session: DeckSession) -> list[str]:
    """One for each step. They are marked as the grader marks them, so that the two agree after a correction."""
    key = session.deck.digest, session.hides_answers, session.sheet
    return shot.ongoing("outcomes", key, lambda: [_outcome(session, step) for step in session.deck.steps])


def _outcome(session: DeckSession, step: DeckStep) -> str:
    if not step.problem or not session.sheet.tries(session.deck, step) or step.problem.trouble:
        return UNANSWERED
    if session.hides_answers:
        return ANSWERED
    try:
        return RIGHT if session.sheet.earned(session.deck, step) else WRONG
    except Refused:
        return ANSWERED


def page(session: DeckSession, results: list[str]) -> Block:
    parts: list[Block | None]
    if session.deck.has_own_numbers and not session.sheet.student:
        parts = [students.starting(session), row(own_file_button(), style="inline") if session.is_released else None]
    elif session.is_released:
        parts = _marked(session, results)
    elif session.hides_answers:
        parts = _for_marks(session, results)
    else:
        parts = _practice(session, results)
    if session.deck.has_own_numbers and session.sheet.student:
        parts.append(students.another_student(session))
    return column(*parts, style="handing-in", grow=1) | {"private": True}


def _practice(session: DeckSession, results: list[str]) -> list[Block | None]:
    return [
        heading(f"Practice: {tally(session, results, RIGHT)} right"),
        text(f"These marks are for practice. {SEND}"),
        row(students.name_field(session.sheet.student), _save_button(session), style="inline"),
        results_table(session, results),
        starting_over(session),
    ]


def starting_over(session: DeckSession) -> Block | None:
    again = button("Erase my answers", START_OVER, icon="delete", help="They cannot be brought back.")
    warning = text("This erases every answer and mark under this name, and gives you new numbers.")
    return fold("Start over", warning, row(again, style="inline")) if session.sheet.answers else None


def _for_marks(session: DeckSession, results: list[str]) -> list[Block | None]:
    sheet = session.sheet
    if sheet.is_handed_in:
        return [
            heading("One more step: send your file"),
            text(f"{SEND} You see your marks when your teacher releases the answers."),
            row(text(f"**{plain(sheet.student)}**"), _save_button(session), style="inline"),
            results_table(session, results),
        ]
    finish = button("Finish", FINISH, icon="check", help="Then nothing can be changed.", style="primary")
    return [
        heading(f"{tally(session, results, ANSWERED)} answered"),
        text("Check your name and your answers. After **Finish** you cannot change them, and you save your file."),
        row(students.name_field(sheet.student), style="inline"),
        finishing(session, results, finish | {"waitsFor": students.NAME_FIELD.key}),
        results_table(session, results),
    ]


def finishing(session: DeckSession, results: list[str], finish: Block) -> Block:
    """`finish` cannot be taken back, so it needs a second press while a question has no answer."""
    waiting = [number for number in grading.asked(session.deck) if results[number - 1] == UNANSWERED]
    if not waiting:
        return row(finish, style="inline")
    help = "The first question with no answer."
    onward = button(f"Go to step {waiting[0]}", OPEN, waiting[0] - 1, icon="arrow_forward", help=help, style="primary")
    label = f"{finish['label']} with {count(len(waiting), 'question')} not answered"
    warning = text("A question with no answer gets no mark, and you cannot answer it later.", "warning")
    return column(row(onward | {"reframes": True}, style="inline"), fold(label, warning, row(finish, style="inline")))


def _marked(session: DeckSession, results: list[str]) -> list[Block | None]:
    return [
        heading(f"{tally(session, results, RIGHT)} right"),
        text(f"These are the marks of **{plain(session.sheet.student)}**. Choose a step to see its working."),
        None if session.sheet.is_handed_in else text(NOT_FINISHED, "warning"),
        results_table(session, results),
        row(own_file_button(), style="inline"),
    ]


def tally(session: DeckSession, results: list[str], outcome: str) -> str:
    return f"{results.count(outcome)} of {count(len(session.deck.questions), 'question')}"


def _save_button(session: DeckSession) -> Block:
    sheet = session.sheet
    file = f"{file_name(session.deck.title, sheet.student)}.answers.json"
    # It is live with no name too, since pressing it is what sends a name that has just been typed.
    save = button("Save my answers", students.START, icon="download", help="The file to hand in.", style="primary")
    return save | {"waitsFor": students.NAME_FIELD.key, "saves": [file, sheet.file.decode()] if sheet.student else None}


def results_table(session: DeckSession, results: list[str]) -> Block:
    deck, rows = session.deck, []
    for number, step in grading.asked(deck).items():
        cells: list[Cell] = [cell(f"{number}. {plain(step.title)}", action=(OPEN, number - 1))]
        cells.append(RESULTS[results[number - 1]])
        if not deck.is_for_marks:
            cells.append(str(len(session.sheet.tries(deck, step))))
        rows.append(cells)
    return table(["step", "result"] if deck.is_for_marks else ["step", "result", "tries"], rows, style="outcomes")
