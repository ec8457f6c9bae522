"""One student's answers to one deck. Its saved form is the file that they hand in."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import orjson

from linclass_app import checks
from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.decks.formats import ANSWERS, read_id, read_versioned
from linclass_app.course.decks.versions import Edition
from linclass_app.course.questions.problem import Problem, Response, read_numbers
from linclass_app.course.questions.variants import as_seed
from linclass_app.limits import MAX_DECK_STEPS, MAX_TRIES
from linclass_app.settings import Name
from linclass_core.shared.lazy import lazy

VERSION = 2
STUDENT = Name("student", "Your name or code", "As your teacher knows you.", "")


class Try(NamedTuple):
    response: Response  # empty if they asked for the answer
    is_right: bool = False  # what a practice deck said at the time. Marking never reads it


class Answers(NamedTuple):
    edition: str  # of the question that was answered
    tries: tuple[Try, ...]


@dataclass(frozen=True)
class AnswerSheet:
    deck: str  # its id
    student: str = ""
    answers: Mapping[str, Answers] = field(default_factory=dict)  # by the step's id
    is_for_marks: bool = False
    dealt_to: str = ""  # the name that gave the numbers, if the student has corrected it since
    restarts: int = 0  # how often a student has started a practice deck over
    is_handed_in: bool = False  # then answers for marks can no longer be changed
    lock: str = ""  # the hash of the student's secret word. It stays in the browser

    @staticmethod
    def blank(deck: Deck, student: str = "") -> "AnswerSheet":
        return AnswerSheet(deck.id, student, is_for_marks=deck.is_for_marks)

    def edition(self, deck: Deck, step: DeckStep) -> Edition:
        """The one that was answered, if the deck has it, and otherwise the present one."""
        editions, given = deck.editions(step), self.answers.get(step.id)
        if given and given.edition in editions:
            return editions[given.edition]
        return next(iter(editions.values()))

    def has_earlier_version(self, deck: Deck, step: DeckStep) -> bool:
        return self.edition(deck, step).name != next(iter(deck.editions(step)))

    def tries(self, deck: Deck, step: DeckStep) -> tuple[Try, ...]:
        given = self.answers.get(step.id) if step.question else None
        return given.tries if given and given.edition in deck.editions(step) else ()

    def problem(self, deck: Deck, step: DeckStep, attempt: int) -> Problem:
        edition = self.edition(deck, step)
        return edition.variant(self._seed(edition.own_numbers), attempt)

    def _seed(self, own_numbers: bool) -> str:
        """No name holds the character 0, so no practice deck gives the numbers of a deck for marks."""
        name = (self.dealt_to or self.student) if own_numbers else ""
        if self.is_for_marks and name:
            return f"{as_seed(name)}\0marks {self.deck}"
        if self.restarts:
            return f"{as_seed(name)}\0{self.restarts}"
        return name

    def earned(self, deck: Deck, step: DeckStep) -> int | None:
        """The try that earns the mark, counted from 1; 0 if none does; None if there is none. Raises `Refused`."""
        tries = self.tries(deck, step)
        if not tries:
            return None
        return next((n + 1 for n, each in enumerate(tries) if self.earns(deck, step, n, each.response)), 0)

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
        return self._with_tries(deck, step, (*self.tries(deck, step), made))

    def with_answer(self, deck: Deck, step: DeckStep, response: Response) -> "AnswerSheet":
        """For marks: a question has one answer, and this one replaces it. An empty one takes it away."""
        if response:
            return self._with_tries(deck, step, (Try(response),))
        if not self.tries(deck, step):
            return self
        return replace(self, answers={key: given for key, given in self.answers.items() if key != step.id})

    def _with_tries(self, deck: Deck, step: DeckStep, tries: tuple[Try, ...]) -> "AnswerSheet":
        answers = {**self.answers, step.id: Answers(self.edition(deck, step).name, tries)}
        # Answers to steps that only another version of the deck has are kept, while there is room.
        strays = [key for key in answers if all(each.id != key for each in deck.steps)]
        for key in strays[: max(0, len(answers) - MAX_DECK_STEPS)]:
            del answers[key]
        return replace(self, answers=answers)

    def renamed(self, student: str) -> "AnswerSheet":
        """Under a corrected name, with the same numbers."""
        first = self.dealt_to or self.student
        return replace(self, student=student, dealt_to="" if as_seed(first) == as_seed(student) else first)

    @lazy
    def document(self) -> dict[str, Any]:
        """In the oldest version that can hold it."""
        head: dict[str, Any] = {"format": ANSWERS, "version": 1, "deck": self.deck, "student": self.student}
        if self.is_for_marks or self.dealt_to or self.restarts or self.lock:
            head |= {"version": VERSION, "for_marks": self.is_for_marks, "dealt_to": self.dealt_to}
            head |= {"restarts": self.restarts, "handed_in": self.is_handed_in, "lock": self.lock}
        answers = {
            step: {"edition": given.edition, "tries": [self._try_document(each) for each in given.tries]}
            for step, given in self.answers.items()
        }
        return {**head, "answers": answers}

    def _try_document(self, made: Try) -> dict[str, Any]:
        if self.is_for_marks:
            return {"answer": list(made.response)}
        return {"answer": list(made.response), "right": made.is_right}

    @property
    def file(self) -> bytes:
        """What is handed in."""
        return orjson.dumps(replace(self, lock="").document)


def read_sheet(raw: Any) -> AnswerSheet:
    """Raises `Refused` with the reason."""
    given = read_versioned(raw, ANSWERS, VERSION)
    sheet = AnswerSheet(read_id(given.get("deck"), "The deck's id"), _read_name(given.get("student")))
    if given["version"] > 1:
        is_for_marks = checks.flag(given.get("for_marks"), "“for_marks”")
        sheet = replace(
            sheet,
            is_for_marks=is_for_marks,
            dealt_to=_read_name(given.get("dealt_to")),
            restarts=checks.whole(given.get("restarts"), "“restarts”", 0, 0 if is_for_marks else 1e9),
            is_handed_in=checks.flag(given.get("handed_in"), "“handed_in”"),
            lock=checks.words(given.get("lock"), "“lock”", 100),
        )
    answers = checks.mapping(given.get("answers"), "The answers")
    checks.sequence(list(answers), "The answers", 0, MAX_DECK_STEPS)
    most_tries = 1 if sheet.is_for_marks else MAX_TRIES
    return replace(
        sheet, answers={read_id(step, "A step's id"): _read_answers(each, most_tries) for step, each in answers.items()}
    )


def _read_name(raw: Any) -> str:
    return "" if raw == "" else checks.name(raw, "The student's name")


def _read_answers(raw: Any, most_tries: int) -> Answers:
    given = checks.mapping(raw, "An answer")
    tries = (checks.mapping(each, "A try") for each in checks.sequence(given.get("tries"), "The tries", 1, most_tries))
    return Answers(
        read_id(given.get("edition"), "A question's edition"),
        tuple(Try(read_numbers(each.get("answer")), each.get("right") is True) for each in tries),
    )
