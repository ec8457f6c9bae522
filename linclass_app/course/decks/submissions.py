"""What the editor's Grade page does: taking files, marking them a time slice at a time, and opening an answer."""

import time
from dataclasses import replace
from typing import Any

from linclass_app import checks
from linclass_app.course.decks import grading
from linclass_app.course.decks.deck import Deck
from linclass_app.course.decks.formats import read_id
from linclass_app.course.decks.grading import Marked
from linclass_app.course.decks.session import GRADING, DeckSession, opened
from linclass_app.course.gradebook.received import HandIn, Received
from linclass_app.limits import MAX_SUBMISSIONS, MAX_TRIES
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice, Flag, Number

HAND_INS, CLEAR = "deck.hand_ins", "deck.clear_pile"
COLUMN, EXAMINE, BACK, REVIEW = "deck.column", "deck.examine", "deck.back", "deck.review"
# The browser sends a batch once more to an engine that has lost it. That is no step of undo.
SENT_AGAIN = Flag("deck.hand_ins_again", "", "", False)
MARKS, CLASS = "marks", "class"
TAB = Choice(
    "deck.results",
    "Show",
    "Each student's marks, or how the whole class did.",
    MARKS,
    {MARKS: "Each student", CLASS: "How the class did"},
)
PAGE = Number("deck.rows", "Students", "Which students the table shows.", 0, 0, MAX_SUBMISSIONS, 1)
LOOKS = SENT_AGAIN, TAB, PAGE


def acted(scene: Scene, session: DeckSession, name: str, value: Any) -> Scene | None:
    """Answer one of the Grade page's own controls."""
    received = session.received
    if name == HAND_INS:
        given = checks.mapping(value, "The files")
        session = replace(session, lost=0, mode=GRADING)
        received = received.with_batch(_batch_of(given), given)
    elif name == SENT_AGAIN.key:
        return replace(scene, open_deck=_with_files_again(session, checks.mapping(value, "The files")))
    elif name == CLEAR:
        session, received = replace(session, awaited={}, lost=0), Received()
    elif name == TAB.key:
        received = replace(received, tab=TAB.check(value))
    elif name == PAGE.key:
        received = replace(received, page=int(PAGE.check(value)))
    elif name == COLUMN:
        received = replace(received, column=checks.words(value, "The column", 1000))
    elif name == EXAMINE:
        return _examined(session, value)
    else:
        return None
    return replace(scene, open_deck=replace(session, received=received))


def _batch_of(given: Any) -> str:
    return read_id(given.get("batch"), "Their batch's id")


def _with_files_again(session: DeckSession, given: Any) -> DeckSession:
    """A page that has been reloaded no longer has the batch, and sends no files."""
    batch = _batch_of(given)
    if batch not in session.awaited:
        return session
    awaited = {key: size for key, size in session.awaited.items() if key != batch}
    if given.get("files") is None:
        return replace(session, awaited=awaited, lost=session.lost + session.awaited[batch])
    return replace(session, awaited=awaited, received=session.received.with_batch(batch, given))


def _examined(session: DeckSession, value: Any) -> Scene:
    """One student's answer, on their own numbers."""
    file, position, attempt = checks.sequence(value, "The answer", 3, 3)
    sheet = session.received.hand_ins[checks.whole(file, "The file", 0, len(session.received.hand_ins) - 1)].contents
    step = session.deck.steps[checks.whole(position, "The step", 0, len(session.deck.steps) - 1)]
    if isinstance(sheet, str) or checks.whole(attempt, "The try", 0, MAX_TRIES) >= len(sheet.tries(session.deck, step)):
        raise checks.Refused("That file has no such answer.")
    scene = opened(replace(session, mode=GRADING, from_file=sheet, drafts={}), int(position), int(attempt))
    assert isinstance(scene.open_deck, DeckSession)
    return replace(scene, open_deck=replace(scene.open_deck, is_revealed=True))


def without_student(session: DeckSession) -> Scene:
    """The teacher's own board again, after a student's."""
    return opened(replace(session, from_file=None), session.position)


class Marker:
    """Marks a question at a time, and carries on while files are added to the end of the list."""

    def __init__(self, deck: Deck) -> None:
        self.done: list[Marked] = []
        self._deck = deck
        self._seen: tuple[HandIn, ...] = ()
        self._underway: Marked | None = None

    def advance(self, hand_ins: tuple[HandIn, ...], seconds: float) -> None:
        if hand_ins[: len(self._seen)] != self._seen:
            self.done, self._underway = [], None
        self._seen, began = hand_ins, time.thread_time()
        while len(self.done) < len(hand_ins):
            path, handed, _ = hand_ins[len(self.done)]
            marked = self._underway = self._underway or grading.begun(self._deck, path, handed)
            if not marked.mark_next(self._deck):
                self.done.append(marked)
                self._underway = None
            if time.thread_time() - began > seconds:
                return
