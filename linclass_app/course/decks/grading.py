"""Marking hand-in files. Only the answers in them are read: each is checked afresh, on a variant made afresh."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from linclass_app.checks import Refused
from linclass_app.course.decks.copies import NO_KEY
from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.decks.formats import read_json
from linclass_app.course.decks.sheet import AnswerSheet, read_sheet
from linclass_app.course.questions.problem import Response, TooSlow
from linclass_app.course.questions.variants import as_seed
from linclass_app.files.export import text_cell
from linclass_app.limits import MAX_HAND_IN_BYTES
from linclass_core.shared.lazy import lazy

NAMESAKE = "Another file has this name, with other answers."
SAME_NUMBERS = "A file with another name has the same numbers."
PRACTICE = "Practice."
# Of the files that have one name. Comparing each with all would take time by the square of their number.
MOST_COMPARED = 10


@dataclass
class Marked:
    """One file's row, or the `fault` for which it has none."""

    file: str
    sheet: AnswerSheet | None = None
    fault: str = ""
    # For each question: the try that earned the mark, counted from 1; 0 if none did; None if it was not answered.
    earned: list[int | None] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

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
        try:
            self.earned.append(sheet.earned(deck, step))
        except TooSlow:
            self.remarks.append(f"Step {number} took too long to check.")
            self.earned.append(None)
        except Refused as refusal:
            self.sheet, self.fault = None, f"Its answer to step {number} cannot be checked. {refusal}"
        return True


def read_hand_in(data: bytes) -> AnswerSheet | str:
    """The answers, or why the file has none."""
    try:
        return read_sheet(read_json(data, MAX_HAND_IN_BYTES))
    except Refused as refusal:
        return str(refusal)


def asked(deck: Deck) -> dict[int, DeckStep]:
    """The steps that get a column, by their numbers."""
    return {number: step for number, step in enumerate(deck.steps, 1) if step.problem and not step.problem.trouble}


def begun(deck: Deck, file: str, handed: AnswerSheet | str) -> Marked:
    """A file's row with no question marked yet, or its fault."""
    if isinstance(handed, str):
        return Marked(file, fault=handed)
    if fault := why_not_marked(deck, handed):
        return Marked(file, fault=fault)
    marked = Marked(file, handed)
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


def rows_of(files: Iterable[Marked]) -> list[tuple[Marked, str]]:
    """A row for each student, by name, with its remarks. Of one student's files, a later stands for an earlier."""
    by_name: dict[str, list[Marked]] = {}
    for marked in files:
        if marked.sheet:
            namesakes = by_name.setdefault(as_seed(marked.sheet.student), [])
            recent = namesakes[-MOST_COMPARED:]
            if not any(_carries_on(other, marked) for other in recent):
                namesakes[-MOST_COMPARED:] = [*(other for other in recent if not _carries_on(marked, other)), marked]
    shared = shared_numbers(marked for namesakes in by_name.values() for marked in namesakes)
    rows = []
    for _, namesakes in sorted(by_name.items()):
        for marked in namesakes:
            remarks = list(marked.remarks)
            if len(namesakes) > 1:
                remarks.append(NAMESAKE)
            if marked.numbers in shared:
                remarks.append(SAME_NUMBERS)
            rows.append((marked, " ".join(remarks)))
    return rows


def shared_numbers(files: Iterable[Marked]) -> set[str]:
    """The `numbers` that files with different names have, as when a student has put their name on a friend's."""
    names = {(marked.numbers, as_seed(marked.sheet.student)) for marked in files if marked.sheet}
    return {numbers for numbers, times in Counter(numbers for numbers, _ in names).items() if times > 1}


def _carries_on(later: Marked, earlier: Marked) -> bool:
    return all(later.responses.get(step, [])[: len(given)] == given for step, given in earlier.responses.items())


def write_marks(deck: Deck, files: Sequence[Marked]) -> str:
    """The CSV: 1 for a right answer, 0 for a wrong one, and nothing for none."""
    questions = [f"Step {number}: {step.title}".removesuffix(": ") for number, step in asked(deck).items()]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["student", *map(text_cell, questions), "total", "out of", "right first time", "file", "remarks"])
    for marked, remarks in rows_of(files):
        assert marked.sheet is not None
        cells = ["" if earned is None else int(earned > 0) for earned in marked.earned]
        sums = marked.total, len(questions), marked.earned.count(1)
        labelled = remarks if deck.is_for_marks else f"{PRACTICE} {remarks}".strip()
        writer.writerow([text_cell(marked.sheet.student), *cells, *sums, text_cell(marked.file), text_cell(labelled)])
    return text.getvalue()
