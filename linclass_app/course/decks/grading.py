"""Marking hand-in files. Only the answers in them are read: each is checked afresh, on a variant made afresh."""

from contextlib import suppress
from dataclasses import dataclass, field

from linclass_app.checks import Refused
from linclass_app.course.decks.copies import NO_KEY
from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.decks.formats import file_name, read_json
from linclass_app.course.decks.sheet import AnswerSheet, read_sheet
from linclass_app.course.decks.versions import OWN
from linclass_app.course.gradebook.accounts import Account, account_of
from linclass_app.course.prose import with_tex
from linclass_app.course.questions.choice import ChoiceProblem
from linclass_app.course.questions.problem import Problem, Response, TooSlow
from linclass_app.course.questions.variants import as_seed
from linclass_app.files.names import shorten
from linclass_app.limits import MAX_HAND_IN_BYTES
from linclass_app.stage.markup import chip, plain
from linclass_core.shared.lazy import lazy

MOST_SHOWN_OF_A_PATH = 150


@dataclass
class Marked:
    """One file's row, or the `fault` for which it has none."""

    file: str
    sheet: AnswerSheet | None = None
    fault: str = ""
    # For each question: the try that earned the mark, counted from 1; 0 if none did; None if it was not answered.
    earned: list[int | None] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    has_stale_answers: bool = False  # to a version of a question that the deck does not have
    has_unchecked_answers: bool = False  # so the total may be too low
    account: Account | None = None
    mistakes: dict[str, str] = field(default_factory=dict)  # what was wrong with a first answer, by the step's id

    @property
    def total(self) -> int:
        return sum(map(bool, self.earned))

    @property
    def numbers(self) -> str:
        """The name that gave the student their numbers."""
        return as_seed(self.sheet.dealt_to or self.sheet.student) if self.sheet else ""

    @lazy
    def responses(self) -> dict[tuple[str, str], list[Response]]:
        """By the step and its edition."""
        answers = self.sheet.answers.items() if self.sheet else ()
        return {(step, given.edition): [each.response for each in given.tries] for step, given in answers}

    @property
    def answers_to_own_numbers(self) -> int:
        return sum(edition.endswith(OWN) and any(given) for (_, edition), given in self.responses.items())

    def mark_next(self, deck: Deck) -> bool:
        """Mark one more question, and return whether there was one."""
        waiting = list(asked(deck).items())[len(self.earned) :]
        if self.sheet is None or not waiting:
            return False
        (number, step), sheet = waiting[0], self.sheet
        if sheet.has_earlier_version(deck, step):
            self.remarks.append(f"Step {number} is marked on its earlier version.")
        elif step.id in sheet.answers and not sheet.tries(deck, step):
            self.remarks.append(f"Step {number} has changed since it was answered.")
            self.has_stale_answers = True
        try:
            earned = sheet.earned(deck, step)
        except TooSlow:
            self.remarks.append(f"Step {number} took too long to check.")
            earned, self.has_unchecked_answers = None, True
        except Refused as refusal:
            self.sheet, self.fault = None, f"Its answer to step {number} cannot be checked. {refusal}"
            return True
        self.earned.append(earned)
        if earned not in (None, 1) and (first := sheet.tries(deck, step)[0].response):
            with suppress(Refused):  # the mark does not depend on it
                self.mistakes[step.id] = _mistake(sheet.problem(deck, step, 0), first)
        return True


def _mistake(problem: Problem, response: Response) -> str:
    """In markup that needs no scene."""
    if isinstance(problem, ChoiceProblem):
        return f"Chose “{with_tex(problem.written(response))}”"
    words = problem.hint(problem.read(response)).words
    for label, name in enumerate(problem.scene.class_names):
        words = words.replace(chip(label), plain(name))
    return words


def read_hand_in(data: bytes) -> AnswerSheet | str:
    """The answers, or why the file has none."""
    try:
        return read_sheet(read_json(data, MAX_HAND_IN_BYTES))
    except Refused as refusal:
        return str(refusal)


def asked(deck: Deck) -> dict[int, DeckStep]:
    """The steps that get a column, by their numbers."""
    return {number: step for number, step in enumerate(deck.steps, 1) if step.problem and not step.problem.trouble}


def begun(deck: Deck, path: str, handed: AnswerSheet | str) -> Marked:
    """A file's row with no question marked yet, or its fault."""
    file = shorten("".join(each if each.isprintable() else "?" for each in path), MOST_SHOWN_OF_A_PATH)
    account = account_of(path, f"{file_name(deck.title)}-")
    if isinstance(handed, str):
        return Marked(file, fault=handed, account=account)
    if fault := why_not_marked(deck, handed):
        return Marked(file, fault=fault, account=account)
    marked = Marked(file, handed, account=account)
    if handed.dealt_to:
        marked.remarks.append(f"The student started under the name “{handed.dealt_to}”.")
    return marked


def why_not_marked(deck: Deck, sheet: AnswerSheet) -> str:
    """Why this deck cannot mark these answers; or nothing."""
    if not deck.has_key:
        return NO_KEY
    if sheet.deck != deck.id and (sheet.is_for_marks or sheet.deck != deck.based_on):
        return "These are answers to another deck."
    if deck.is_for_marks and not sheet.is_for_marks:
        return "These are practice answers, and the deck is for marks."
    if sheet.is_for_marks and not deck.is_for_marks:
        return "These answers are for marks, and the deck is for practice. Choose “For marks” under Hand out."
    return "" if sheet.student.strip() else "It names no student."


def mark(deck: Deck, file: str, handed: AnswerSheet | str) -> Marked:
    marked = begun(deck, file, handed)
    while marked.mark_next(deck):
        pass
    return marked
