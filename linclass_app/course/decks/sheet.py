"""One student's answers to one deck. Its saved form is the file that they hand in."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from linclass_app import checks
from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.decks.formats import ANSWERS, read_id, read_versioned
from linclass_app.course.questions.problem import Problem, Response, read_numbers
from linclass_app.course.questions.variants import variant_of
from linclass_app.limits import MAX_DECK_STEPS, MAX_TRIES
from linclass_app.settings import Name
from linclass_core.shared.lazy import lazy

VERSION = 1
STUDENT = Name("student", "Your name or code", "As your teacher knows you.", "")


class Try(NamedTuple):
    response: Response  # empty if they asked for the answer
    is_right: bool  # whether it earned the mark, for the student's own eyes. Grading never reads it


class Answers(NamedTuple):
    edition: str  # of the question that was answered
    tries: tuple[Try, ...]


def edition(deck: Deck, step: DeckStep) -> str:
    """It changes when answers that were given to this step no longer fit it."""
    assert step.problem is not None
    is_personal = deck.own_numbers and step.problem.has_new_numbers
    return f"{step.problem.fingerprint}-own" if is_personal else step.problem.fingerprint


@dataclass(frozen=True)
class AnswerSheet:
    deck: str  # its id
    student: str = ""
    answers: Mapping[str, Answers] = field(default_factory=dict)  # by the step's id

    def tries(self, deck: Deck, step: DeckStep) -> tuple[Try, ...]:
        given = self.answers.get(step.id) if step.question else None
        return given.tries if given and given.edition == edition(deck, step) else ()

    def problem(self, deck: Deck, step: DeckStep, attempt: int) -> Problem:
        assert step.problem is not None
        return variant_of(step.problem, self.student if deck.own_numbers else "", attempt)

    def earns(self, deck: Deck, step: DeckStep, attempt: int, response: Response) -> bool:
        """Whether a try earns the mark."""
        problem = self.problem(deck, step, attempt)
        if not response or not problem.judge(problem.read(response)).is_right:
            return False
        return not self.is_practice(deck, step, attempt)

    def is_practice(self, deck: Deck, step: DeckStep, attempt: int) -> bool:
        """Whether a try is on numbers whose answer the student has been shown."""
        return self.problem(deck, step, attempt) in (self.problem(deck, step, earlier) for earlier in range(attempt))

    def with_try(self, deck: Deck, step: DeckStep, made: Try) -> "AnswerSheet":
        answers = {**self.answers, step.id: Answers(edition(deck, step), (*self.tries(deck, step), made))}
        # Answers to steps that only another version of the deck has are kept, while there is room.
        strays = [key for key in answers if all(each.id != key for each in deck.steps)]
        for key in strays[: max(0, len(answers) - MAX_DECK_STEPS)]:
            del answers[key]
        return replace(self, answers=answers)

    @lazy
    def document(self) -> dict[str, Any]:
        answers = {
            step: {"edition": given.edition, "tries": [{"answer": list(r), "right": right} for r, right in given.tries]}
            for step, given in self.answers.items()
        }
        return {"format": ANSWERS, "version": VERSION, "deck": self.deck, "student": self.student, "answers": answers}


def read_sheet(raw: Any) -> AnswerSheet:
    """Raises `Refused` with the reason."""
    given = read_versioned(raw, ANSWERS, VERSION)
    answers = checks.mapping(given.get("answers"), "The answers")
    checks.sequence(list(answers), "The answers", 0, MAX_DECK_STEPS)
    return AnswerSheet(
        read_id(given.get("deck"), "The deck's id"),
        "" if given.get("student") == "" else checks.name(given.get("student"), "The student's name"),
        {
            read_id(step, "A step's id"): _read_answers(checks.mapping(each, "An answer"))
            for step, each in answers.items()
        },
    )


def _read_answers(given: Mapping[str, Any]) -> Answers:
    tries = (checks.mapping(each, "A try") for each in checks.sequence(given.get("tries"), "The tries", 1, MAX_TRIES))
    return Answers(
        read_id(given.get("edition"), "A question's edition"),
        tuple(Try(read_numbers(each.get("answer")), each.get("right") is True) for each in tries),
    )
