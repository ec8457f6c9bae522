"""What a platform says of a student when a package opens, and what it is told of their answers."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.decks import grading
from linclass_app.course.decks.deck import Deck
from linclass_app.course.decks.session import DeckSession, opened
from linclass_app.course.decks.sheet import AnswerSheet
from linclass_app.course.questions.problem import TooSlow
from linclass_app.course.scorm import suspend_data
from linclass_app.limits import MAX_NAME_LENGTH
from linclass_app.scene.model import Scene

MAX_RESPONSE_LENGTH = 255
NOT_MARKED = "The answers could not be marked."


def resumed(deck: Deck, launch: Mapping[str, Any]) -> Scene:
    """The deck at the student's first open question. `launch` is that of static/hosts/scorm/platform.js."""
    sheet = _sheet(deck, launch)
    waiting = [number - 1 for number, step in grading.asked(deck).items() if not sheet.tries(deck, step)]
    position = waiting[0] if sheet.answers and waiting else 0
    if sheet.is_handed_in or not waiting:
        position = len(deck.steps)
    return opened(DeckSession(deck, deck.digest, sheets=(sheet,)), position)


def _sheet(deck: Deck, launch: Mapping[str, Any]) -> AnswerSheet:
    student_id = launch["id"].strip()
    if not student_id:
        raise Refused("The platform did not say who you are.")
    if launch["data"]:
        # These hold the id that gave the numbers, since a platform may change a student's id.
        sheet = suspend_data.read(deck, launch["data"])
    else:
        sheet = replace(AnswerSheet.blank(deck), dealt_to=_as_name(student_id))
    name = checks.words((launch["name"].strip() or student_id)[:MAX_NAME_LENGTH], "name", MAX_NAME_LENGTH)
    is_final = deck.is_for_marks and (sheet.is_handed_in or launch["isCompleted"] or launch["mode"] == "review")
    return replace(sheet, student=name, is_handed_in=is_final)


def _as_name(student_id: str) -> str:
    """A usual id gives the same numbers as it does when it is typed as a name."""
    if len(student_id) <= MAX_NAME_LENGTH and student_id.isascii() and student_id.isprintable():
        return student_id
    return hashlib.sha256(student_id.encode(errors="replace")).hexdigest()[:32]


def report(deck: Deck, sheet: AnswerSheet) -> dict[str, Any]:
    """A deck for marks has no `score` and no `interactions` until it is submitted."""
    data = suspend_data.write(deck, sheet)
    unmarked: dict[str, Any] = {"data": data, "interactions": [], "score": None, "isCompleted": False}
    if deck.is_for_marks and not sheet.is_handed_in:
        return unmarked
    marked = grading.mark(deck, "", sheet)
    if marked.fault:
        return unmarked | {"fault": f"{NOT_MARKED} {marked.fault}"}
    try:
        interactions = list(_interactions(deck, sheet))
    except TooSlow:
        interactions = []
    answered = sum(bool(sheet.tries(deck, step)) for step in deck.questions)
    # A slow computer must not cost a mark.
    if answered and (not interactions or answered > sum(earned is not None for earned in marked.earned)):
        return unmarked | {"fault": f"{NOT_MARKED} This computer took too long."}
    score = round(100 * marked.total / len(deck.questions), 2)
    is_completed = sheet.is_handed_in or answered == len(deck.questions)
    return unmarked | {"interactions": interactions, "score": score, "isCompleted": is_completed}


def _interactions(deck: Deck, sheet: AnswerSheet) -> Iterator[dict[str, str]]:
    """For marks there is one for every question, so that the columns of a platform's report line up."""
    for number, step in grading.asked(deck).items():
        tries = sheet.tries(deck, step)
        if deck.is_for_marks and not tries:
            yield {"id": f"step-{number}", "response": "", "result": "wrong"}
        for attempt, made in enumerate(tries):
            name = f"step-{number}"
            if not deck.is_for_marks:
                name += f"-round-{sheet.restarts + 1}-try-{attempt + 1}"
            if not made.response or sheet.is_practice(deck, step, attempt):
                result = "neutral"
            else:
                result = "correct" if sheet.earns(deck, step, attempt, made.response) else "wrong"
            written = sheet.problem(deck, step, attempt).written(made.response) if made.response else ""
            yield {"id": name, "response": _cut_to_fit(written), "result": result}


def _cut_to_fit(response: str) -> str:
    """A platform counts as JavaScript does, where a letter such as 𝐰 is two characters."""
    return response.encode("utf-16-le")[: 2 * MAX_RESPONSE_LENGTH].decode("utf-16-le", errors="ignore")
