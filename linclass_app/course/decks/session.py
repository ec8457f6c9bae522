"""A session with a deck: the deck that is open, the step that it is on, and the answers given so far."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from linclass_app import checks
from linclass_app.course.decks.deck import Deck, DeckStep, Purpose
from linclass_app.course.decks.formats import read_id
from linclass_app.course.decks.saved import read_deck
from linclass_app.course.decks.sheet import AnswerSheet, Try, read_sheet
from linclass_app.course.gradebook.received import Received
from linclass_app.course.questions.asking import Asking
from linclass_app.course.questions.problem import Problem, Response, TooSlow, read_numbers
from linclass_app.limits import MAX_DECK_STEPS, MAX_SUBMISSIONS, MAX_TRIES
from linclass_app.opening import opening_scene
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice
from linclass_app.stage.page import Page, is_of_a_deck
from linclass_app.stage.parts import LISTING

# Students who share one browser, in a deck that gives each their own numbers.
MOST_SHEETS = 40
PLAYING = "playing"
TAB = Choice(
    "deck.tab",
    "Edit",
    "The step's words, what it shows, or its question.",
    "words",
    {"words": "Words", "show": "Show", "question": "Question"},
)
GRADING = "grading"
# The Hand out dialog sends it, with whether the deck is for marks.
HAND_OUT = "deck.hand_out"
MODES = (PLAYING, GRADING, *TAB.options)


class Arrival(NamedTuple):
    """A student who has typed their name, and has still to type a secret word."""

    student: str
    is_new: bool  # they choose the word


@dataclass(frozen=True)
class DeckSession:
    deck: Deck
    key: str  # under which the browser keeps it
    is_own: bool = False  # a teacher's, whose answers are only a rehearsal
    is_hosted: bool = False  # the server has it, so the browser need not
    mode: str = PLAYING  # or one of the editor's
    position: int = 0  # one beyond the steps is for handing in
    attempt: int = 0
    is_revealed: bool = False
    sheets: tuple[AnswerSheet, ...] = ()  # the present student's first
    drafts: Mapping[str, Response] = field(default_factory=dict)  # unchecked answers that were left, by step
    openings: int = 0  # how often a step has been opened afresh
    awaited: Mapping[str, int] = field(default_factory=dict)  # batches of files that a new engine lacks, with counts
    lost: int = 0  # how many of those files the browser no longer had
    from_file: AnswerSheet | None = None  # a hand-in file that is shown, with the released answers or to the teacher
    # The rest lasts only as long as the engine.
    problem: Problem | None = field(default=None, compare=False)  # the student's variant
    received: Received = field(default_factory=Received)
    before_printing: Scene | None = None
    arrival: Arrival | None = None
    hand_outs: int = 0  # how often the teacher has handed it out

    @property
    def step(self) -> DeckStep | None:
        return self.deck.steps[self.position] if self.position < len(self.deck.steps) else None

    @property
    def is_playing(self) -> bool:
        return self.mode == PLAYING and self.before_printing is None

    @property
    def hides_answers(self) -> bool:
        """Whether nothing may say what is right. The editor's rehearsal of a step may."""
        return self.deck.hides_answers and (self.mode == PLAYING or self.before_printing is not None)

    @property
    def is_released(self) -> bool:
        return self.deck.purpose == Purpose.ANSWERS

    @property
    def stops(self) -> int:
        has_questions = any(step.question for step in self.deck.steps)
        return len(self.deck.steps) + (has_questions and not self.deck.is_alone and self.is_playing)

    @property
    def sheet(self) -> AnswerSheet:
        if self.from_file:
            return self.from_file
        return self.sheets[0] if self.sheets else AnswerSheet.blank(self.deck)

    @property
    def tries(self) -> tuple[Try, ...]:
        return self.sheet.tries(self.deck, self.step) if self.step else ()

    @property
    def saved_response(self) -> Response:
        """The one answer to a question for marks."""
        return self.tries[0].response if self.tries else ()

    @property
    def is_closed(self) -> bool:
        """Whether the question on screen has been marked."""
        if self.hides_answers:
            return False
        return self.is_released or self.attempt < len(self.tries)

    @property
    def needs_name(self) -> bool:
        has_numbers = self.step is not None and self.step.question is not None
        return has_numbers and self.is_playing and self.deck.has_own_numbers and not self.sheet.student

    def asking(self, scene: Scene) -> Asking | None:
        if self.problem is None or self.problem.trouble or self.needs_name:
            return None
        lists_points = self.step is None or self.step.shows.get(LISTING.id, True)
        wants_solution = self.is_revealed or self.is_released
        return Asking(self.problem, self.problem.response_in(scene), self.is_closed, lists_points, wants_solution)

    def with_sheet(self, sheet: AnswerSheet) -> "DeckSession":
        return replace(self, sheets=(sheet, *self.sheets[1:]))

    def with_variant(self) -> "DeckSession":
        step = self.step
        try:
            problem = self.sheet.problem(self.deck, step, self.attempt) if step and step.question else None
        except TooSlow:
            problem = None
        return replace(self, problem=problem)

    @property
    def _with_answers(self) -> "DeckSession":
        """The print view shows a blank sheet, which must never be stored in place of the student's."""
        before = self.before_printing
        return left(before, session_of(before) or self) if before else self

    @property
    def titles(self) -> list[str]:
        return [self.deck.title, *(step.title for step in self.deck.steps)]

    @property
    def undo_barrier(self) -> Hashable:
        """A student's checked answer stays checked, and a teacher's undo never loses a version that was handed out."""
        if self.is_own:
            return self.key, self.hand_outs
        session = self._with_answers
        sheets = list(session.sheets)
        if sheets and session.hides_answers and session.step and session.step.question:
            # The answer on screen is still open.
            sheets[0] = sheets[0].with_answer(session.deck, session.step, ())
        return self.key, repr([sheet.document for sheet in sheets])

    @property
    def bulk(self) -> Mapping[int, int]:
        received = self.received
        sizes = {id(step): step.size for step in self.deck.steps} | {id(each): len(each) for each in received.pieces}
        return sizes | {id(received.hand_ins): sum(each.size for each in received.hand_ins)}

    @property
    def document(self) -> dict[str, Any]:
        return {
            "key": self.key,
            # The browser keeps the answers under it.
            "id": f"{self.deck.id}-marks" if self.deck.is_for_marks else self.deck.id,
            "own": self.is_own,
            "deck": None if self.is_hosted else self._with_answers.deck.document,
            "mode": self.mode,
            "position": self.position,
            "attempt": self.attempt,
            "revealed": self.is_revealed,
            "sheets": [sheet.document for sheet in self._with_answers.sheets],
            "drafts": dict(self._with_answers.drafts),
            **({"file": self.from_file.document} if self.from_file and self.is_released else {}),
            "batches": {**self.awaited, **self.received.batches},
        }


def session_of(scene: Scene) -> DeckSession | None:
    return scene.open_deck if isinstance(scene.open_deck, DeckSession) else None


def is_of_decks(page: Page) -> bool:
    return is_of_a_deck(page.scene)


def opened(session: DeckSession, position: int, attempt: int | None = None) -> Scene:
    """The scene of a step as it was prepared, on the attempt that the student had reached, or on this one."""
    position = max(0, min(position, session.stops - 1))
    session = replace(session, position=position, is_revealed=False, openings=session.openings + 1)
    step, tries = session.step, session.tries
    if step is None:
        return replace(opening_scene(), open_deck=replace(session, problem=None))
    if session.hides_answers or session.is_released:
        attempt = 0
    elif attempt is None:
        attempt = len(tries) if step.id in session.drafts and len(tries) < MAX_TRIES else max(0, len(tries) - 1)
    response = tries[attempt].response if attempt < len(tries) else session.drafts.get(step.id, ())
    drafts = {key: draft for key, draft in session.drafts.items() if key != step.id}
    session = replace(session, attempt=attempt, drafts=drafts).with_variant()
    scene = replace(step.scene, open_deck=session)
    if session.problem is None or session.problem.trouble:
        return scene
    if session.needs_name:
        return session.problem.laid_on(scene, ())
    lay = session.problem.closed_on if session.is_closed else session.problem.laid_on
    try:
        return lay(scene, session.problem.read(response))
    except checks.Refused:  # it came from storage
        return session.problem.laid_on(scene, ())


def left(scene: Scene, session: DeckSession) -> DeckSession:
    """The session with a note of any unchecked answer on the board, for when the student comes back to it."""
    asking = session.asking(scene)
    if (
        not asking
        or asking.is_closed
        or session.hides_answers
        or not session.step
        or not session.is_playing
        or not (asking.response or session.attempt)
    ):
        return session
    return replace(session, drafts={**session.drafts, session.step.id: asking.response})


def read_sheets(raw: Any, deck: Deck) -> tuple[AnswerSheet, ...]:
    sheets = map(read_sheet, checks.sequence(raw, "The kept answers", 0, MOST_SHEETS + 1))  # and one with no name yet
    return tuple(sheet for sheet in sheets if sheet.deck == deck.id and sheet.is_for_marks == deck.is_for_marks)


def with_session(scene: Scene, raw: Any, hosted: Deck | None = None) -> Scene:
    """Undo `DeckSession.document`. Raises `Refused` with the reason."""
    if raw is None:
        return opened(at_hand(hosted), 0) if hosted else scene
    given = checks.mapping(raw, "The kept deck")
    deck = hosted or read_deck(given.get("deck"))
    drafts = list(checks.mapping(given.get("drafts"), "The drafts").items())[:MAX_DECK_STEPS]
    session = DeckSession(
        deck,
        read_id(given.get("key"), "The deck's key"),
        is_own=not hosted and checks.flag(given.get("own"), "“own”"),
        is_hosted=hosted is not None,
        mode=given["mode"] if given.get("mode") in MODES and not hosted else PLAYING,
        position=checks.whole(given.get("position"), "The step", 0, MAX_DECK_STEPS),
        attempt=checks.whole(given.get("attempt"), "The attempt", 0, MAX_TRIES),
        is_revealed=checks.flag(given.get("revealed"), "“revealed”"),
        sheets=read_sheets(given.get("sheets"), deck),
        drafts={read_id(step, "A step's id"): read_numbers(draft) for step, draft in drafts},
        awaited=_read_batches(given.get("batches", {})),
    )
    if given.get("file") and session.is_released:
        session = replace(session, from_file=read_sheet(given["file"]))
    if hosted and session.key != hosted.digest:  # the host has changed it since
        return opened(replace(session, key=hosted.digest, drafts={}), session.position)
    if session.position >= session.stops or session.attempt > len(session.tries):
        return opened(session, session.position)
    session = session.with_variant()
    try:
        session.asking(scene)
    except checks.Refused:
        return opened(session, session.position)
    return replace(scene, open_deck=session)


def _read_batches(raw: Any) -> dict[str, int]:
    batches = list(checks.mapping(raw, "The batches of files").items())[:MAX_SUBMISSIONS]
    return {read_id(key, "A batch's id"): checks.whole(size, "Its size", 0, MAX_SUBMISSIONS) for key, size in batches}


def at_hand(hosted: Deck) -> DeckSession:
    return DeckSession(hosted, hosted.digest, is_hosted=True)
