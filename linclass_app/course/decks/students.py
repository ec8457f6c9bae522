"""Whose answers these are: giving a name, correcting it, and sharing a browser with other students."""

import hashlib
from dataclasses import replace
from secrets import token_hex
from typing import Any

from linclass_app.checks import Refused
from linclass_app.course.decks.session import MOST_SHEETS, Arrival, DeckSession, opened
from linclass_app.course.decks.sheet import STUDENT, AnswerSheet
from linclass_app.course.decks.versions import OWN
from linclass_app.course.questions.variants import as_seed
from linclass_app.scene.model import Scene
from linclass_app.settings import Name
from linclass_app.stage.blocks import Block, button, column, control, fold, instruction, row, text
from linclass_app.stage.markup import plain

NAME_FIELD = replace(STUDENT, key="deck.student")
SECRET = Name("deck.secret", "Secret word", "It keeps other students out of your answers in this browser.", "")
START, LEAVE, AFRESH = "deck.start", "deck.leave", "deck.afresh"
WHY_A_NAME = "This deck gives you numbers of your own. **Type** your name or code, as your teacher knows it."
CHOOSE = (
    "**Choose** a secret word, and remember it. If another student uses this browser, you need it to open your "
    "answers again. Do not use a password that you use elsewhere."
)
LOCKED = "This browser has answers under this name. **Type** the secret word that goes with them."
HANDED_IN = "You have finished, so nothing can be changed."


def acted(scene: Scene, session: DeckSession, name: str, value: Any) -> Scene | None:
    """Answer one of the controls in this module."""
    if name == NAME_FIELD.key:
        return _shown(scene, session, _named(session, STUDENT.check(value)))
    if name == SECRET.key:
        return _shown(scene, session, _with_secret(session, SECRET.check(value)))
    if name == AFRESH and session.arrival:
        return replace(scene, open_deck=replace(session, arrival=session.arrival._replace(is_new=True)))
    if name == LEAVE and session.deck.has_own_numbers:
        return _shown(scene, session, _left(session, is_owner=value is True))
    if name == START and not session.sheet.student:
        raise Refused("Type a secret word first." if session.arrival else "Type your name or code first.")
    return None


def _shown(scene: Scene, before: DeckSession, after: DeckSession) -> Scene:
    if before.sheet.student and after.sheet.student:  # the same student, whose board stays as it is
        return replace(scene, open_deck=after)
    sheet = after.sheet
    is_new = sheet.student and not sheet.answers and not sheet.is_handed_in
    if is_new and after.step is None and after.deck.has_own_numbers:  # the last student left the deck at Hand in
        return opened(after, 0)
    return opened(after, after.position)


def _named(session: DeckSession, student: str) -> DeckSession:
    sheet = session.sheet
    if not session.deck.has_own_numbers:
        # An earlier version of the deck may have had them.
        if any(given.edition.endswith(OWN) for given in sheet.answers.values()):
            return session.with_sheet(sheet.renamed(student))
        return session.with_sheet(replace(sheet, student=student))
    if not sheet.student:
        return _arriving(session, student)
    if sheet.is_handed_in or session.is_released:
        raise Refused(HANDED_IN)
    if as_seed(student) != as_seed(sheet.student) and _sheets_of(session, student):
        raise Refused("Another student in this browser has that name. To change student, use “Another student”.")
    return session.with_sheet(sheet.renamed(student))


def _arriving(session: DeckSession, student: str) -> DeckSession:
    if _locked_sheets_of(session, student):
        return replace(session, arrival=Arrival(student, is_new=False))
    if found := _sheets_of(session, student):
        return _present(session, found[0])
    if session.is_released and not session.is_own:
        raise Refused("This browser has no answers under that name. Open the file that you handed in.")
    is_shared = any(sheet.student for sheet in _worth_keeping(session))
    if (session.deck.is_for_marks or is_shared) and not session.is_own:
        return replace(session, arrival=Arrival(student, is_new=True))
    # A deck may have got its own numbers after some questions were answered.
    return session.with_sheet(replace(session.sheet, student=student))


def _with_secret(session: DeckSession, secret: str) -> DeckSession:
    arrival = session.arrival
    if arrival is None:
        if not session.sheet.student or session.sheet.lock or session.is_released:
            return session
        return session.with_sheet(replace(session.sheet, lock=_hashed(secret, token_hex(8))))
    for sheet in _locked_sheets_of(session, arrival.student):
        if sheet.lock == _hashed(secret, sheet.lock.partition(":")[0]):
            return _present(session, sheet)
    if not arrival.is_new:
        raise Refused("That is not the secret word.")
    if len(_worth_keeping(session)) >= MOST_SHEETS:
        raise Refused(f"This browser holds the answers of {MOST_SHEETS} students, and has no room for more.")
    sheet = AnswerSheet.blank(session.deck, arrival.student)
    return _present(session, replace(sheet, lock=_hashed(secret, token_hex(8))))


def _left(session: DeckSession, is_owner: bool) -> DeckSession:
    """Someone who finds another's answers open puts them away as they are, so that their owner is not locked out."""
    if is_owner and _needs_secret(session):
        raise Refused("Choose a secret word first, so that nobody else can open your answers.")
    return _present(session, AnswerSheet.blank(session.deck))


def _needs_secret(session: DeckSession) -> bool:
    return bool(session.sheet.answers) and not session.sheet.lock and not session.is_released


def _hashed(secret: str, salt: str) -> str:
    return f"{salt}:{hashlib.sha256(f'{salt} {as_seed(secret)}'.encode()).hexdigest()[:32]}"


def _worth_keeping(session: DeckSession) -> list[AnswerSheet]:
    return [sheet for sheet in session.sheets if sheet.answers or sheet.is_handed_in]


def _sheets_of(session: DeckSession, student: str) -> list[AnswerSheet]:
    return [sheet for sheet in _worth_keeping(session) if as_seed(sheet.student) == as_seed(student)]


def _locked_sheets_of(session: DeckSession, student: str) -> list[AnswerSheet]:
    """Also by the first name, since someone who found the answers open may have typed their own over it."""
    locked = (sheet for sheet in _worth_keeping(session) if sheet.lock)
    return [sheet for sheet in locked if as_seed(student) in (as_seed(sheet.student), as_seed(sheet.dealt_to))]


def _present(session: DeckSession, sheet: AnswerSheet) -> DeckSession:
    others = [each for each in _worth_keeping(session) if each is not sheet]
    return replace(session, sheets=(sheet, *others), drafts={}, arrival=None, from_file=None)


def name_field(student: str) -> Block:
    return control(NAME_FIELD, student) | {"placeholder": NAME_FIELD.label}


def _secret_field() -> Block:
    return control(SECRET, "") | {"placeholder": SECRET.label, "secret": True}


def starting(session: DeckSession) -> Block:
    """What a student sees until LinClass knows who they are."""
    arrival = session.arrival
    start = button("Start", START, icon="arrow_forward", help="Get your own numbers.", style="primary")
    start |= {"waitsFor": SECRET.key if arrival else NAME_FIELD.key}
    if arrival is None:
        why = "To see your marks, **type** the name or code that you used." if session.is_released else WHY_A_NAME
        return column(instruction(why), row(name_field(""), start, style="inline")) | {"tag": "name"}
    back = button("Another name", LEAVE, help="Type a name again.")
    afresh = button("Start with no answers", AFRESH, help="The answers that are here stay as they are.")
    return column(
        text(f"**{plain(arrival.student)}**"),
        instruction(CHOOSE if arrival.is_new else LOCKED),
        row(_secret_field() | {"takesFocus": True}, start, style="inline signing"),
        row(back, None if arrival.is_new or session.is_released else afresh, style="inline"),
    ) | {"tag": f"secret {arrival.is_new}"}


def another_student(session: DeckSession) -> Block:
    sheet = session.sheet
    student = plain(sheet.student)
    leave = button("Change student", LEAVE, True, icon="swap_horiz", help="Put these answers away.")
    words, secret, stranger = text("Another student gets other numbers."), None, None
    if sheet.lock:
        words = text(f"This puts away the answers of **{student}**. Their name and secret word open them again.")
    elif _needs_secret(session):
        words, secret = instruction(CHOOSE), _secret_field()
        stranger = button(f"I am not {student}", LEAVE, False, help="Put these answers away, with no secret word.")
    return fold("Another student", words, row(secret, leave, stranger, style="inline"))
