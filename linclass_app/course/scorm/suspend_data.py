"""A student's answers in the few characters that a platform keeps. docs/reference/formats.md describes them."""

import struct
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace

from linclass_app.checks import Refused
from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.decks.sheet import Answers, AnswerSheet, Try
from linclass_app.course.questions import goal, pick
from linclass_app.course.questions.goal_edits import EDITINGS
from linclass_app.course.questions.line import LineProblem
from linclass_app.course.questions.problem import Problem, Response, read_numbers
from linclass_app.limits import MAX_NAME_LENGTH, MAX_TRIES

FORMAT, VERSION = "linclass", 1
MAX_CHARACTERS = 4096
PRACTICE, OPEN, SUBMITTED = "practice", "open", "submitted"
# Marks a number that is given by its eight bytes. A rounded one could change a mark.
EXACT = "x"
LONGEST_NUMBER = -9_999_999_999.5
DAMAGED = "The answers that the platform has kept are damaged or cut short."


def write(deck: Deck, sheet: AnswerSheet) -> str:
    state = PRACTICE
    if sheet.is_for_marks:
        state = SUBMITTED if sheet.is_handed_in else OPEN
    fields = [FORMAT, str(VERSION), deck.id, _to_base64(sheet.dealt_to.encode()), state, str(sheet.restarts)]
    fields += [_answers(step.id, sheet.answers[step.id]) for step in deck.questions if sheet.tries(deck, step)]
    text = "|".join(fields)
    return f"{text}|{_checksum(text)}"


def read(deck: Deck, data: str) -> AnswerSheet:
    """The sheet has no student's name. Raises `Refused` with the reason."""
    text, _, checksum = data.rpartition("|")
    try:
        format, version, *fields = text.split("|")
        if format == FORMAT and int(version) > VERSION:
            raise Refused("The answers that the platform has kept are from a newer LinClass.")
        if format != FORMAT or checksum != _checksum(text):
            raise Refused(DAMAGED)
        deck_id, dealt_to, state, restarts, *answers = fields
        sheet = AnswerSheet(
            deck_id,
            answers=dict(map(_read_answers, answers)),
            is_for_marks=state != PRACTICE,
            dealt_to=_from_base64(dealt_to).decode(),
            restarts=int(restarts),
            is_handed_in=state == SUBMITTED,
        )
    except Refused:
        raise
    except (ValueError, struct.error):
        raise Refused(DAMAGED) from None
    if sheet.deck != deck.id or sheet.is_for_marks != deck.is_for_marks:
        raise Refused("The platform has kept answers to another deck in this place.")
    return sheet


def check_fits(deck: Deck) -> None:
    """Raises `Refused` unless there is room for the longest answers that a student could give."""
    longest = {step.id: _longest_answers(deck, step) for step in deck.questions}
    sheet = replace(AnswerSheet.blank(deck), answers=longest, dealt_to="a" * MAX_NAME_LENGTH, is_handed_in=True)
    needed = len(write(deck, replace(sheet, restarts=999_999)))
    if needed <= MAX_CHARACTERS:
        return
    lengths = {
        n: len(_answers(step.id, longest[step.id])) for n, step in enumerate(deck.steps, 1) if step.id in longest
    }
    worst = max(lengths, key=lengths.__getitem__)
    advice = "Split the deck, or ask that question on fewer points."
    if not deck.is_for_marks:
        advice += f" A deck for marks needs less, as it keeps one answer to a question in place of {MAX_TRIES} tries."
    raise Refused(
        f"A student's answers could need {needed:,} characters, and a platform keeps only {MAX_CHARACTERS:,}. "
        f"Step {worst} needs the most: {lengths[worst]:,}. {advice}"
    )


def _longest_answers(deck: Deck, step: DeckStep) -> Answers:
    tries = 1 if deck.is_for_marks else MAX_TRIES
    versions = [
        Answers(name, (Try(_longest_response(problem)),) * tries)
        for name, edition in deck.editions(step).items()
        for problem in edition.problems
        if not problem.trouble
    ]
    return max(versions, key=lambda answers: len(_answers(step.id, answers)))


def _longest_response(problem: Problem) -> Response:
    if isinstance(problem, pick.PickProblem) and problem.values[pick.WHICH.key] != "next":
        return tuple(map(float, problem.scene.points.ids))
    numbers = len(problem.key)
    if isinstance(problem, LineProblem):
        numbers = 4
    if isinstance(problem, goal.GoalProblem):
        numbers = EDITINGS[problem.values[goal.EDIT.key]].numbers_each * problem.values[goal.MOST.key]
    return (LONGEST_NUMBER,) * numbers


def _answers(step: str, given: Answers) -> str:
    tries = ";".join(",".join(map(_number, each.response)) for each in given.tries)
    return f"{step}:{given.edition}:{tries}"


def _read_answers(text: str) -> tuple[str, Answers]:
    step, edition, tries = text.split(":")
    responses = ([_read_number(number) for number in each.split(",") if number] for each in tries.split(";"))
    return step, Answers(edition, tuple(Try(read_numbers(response)) for response in responses))


def _number(number: float) -> str:
    exact = EXACT + _to_base64(struct.pack(">d", number))
    return min(exact, repr(float(number)).removesuffix(".0"), key=len)


def _read_number(text: str) -> float:
    if text.startswith(EXACT):
        return float(struct.unpack(">d", _from_base64(text.removeprefix(EXACT)))[0])
    return float(text)


def _to_base64(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def _from_base64(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"
