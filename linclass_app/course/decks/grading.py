"""Marking hand-in files. Only the answers in them are read: each is checked afresh, on numbers dealt afresh."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from linclass_app.checks import Refused
from linclass_app.course.decks.deck import Deck, Step, read_json
from linclass_app.course.decks.sheet import Sheet, read_sheet
from linclass_app.course.questions.dealing import as_seed
from linclass_app.files.export import text_cell
from linclass_app.limits import MAX_HAND_IN_BYTES


@dataclass
class Marked:
    """One file's row, or the `fault` for which it has none."""

    file: str
    sheet: Sheet | None = None
    fault: str = ""
    # For each question: the try that earned the mark, counted from 1; 0 if none did; None if it was not answered.
    earned: list[int | None] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def total(self) -> int:
        return sum(map(bool, self.earned))


def read_hand_in(data: bytes) -> Sheet | str:
    """The answers, or why the file has none."""
    try:
        return read_sheet(read_json(data, MAX_HAND_IN_BYTES))
    except Refused as refusal:
        return str(refusal)


def asked(deck: Deck) -> dict[int, Step]:
    """The steps that get a column, by their numbers. One whose question cannot be asked gets none."""
    return {n: step for n, step in enumerate(deck.steps, 1) if step.problem and not step.problem.trouble}


def marking(deck: Deck, marked: Marked, handed: Sheet | str) -> Iterator[None]:
    """Fill in `marked`, with a pause after each question."""
    if isinstance(handed, str):
        marked.fault = handed
    elif handed.deck != deck.id:
        marked.fault = "These are answers to another deck."
    elif not handed.student.strip():
        marked.fault = "It names no student."
    if marked.fault or isinstance(handed, str):
        return
    for number, step in asked(deck).items():
        tries = handed.tries(deck, step)
        if not tries and step.id in handed.answers:
            marked.remarks.append(f"Step {number} has changed since it was answered.")
        try:
            right = (n + 1 for n, each in enumerate(tries) if handed.earns(deck, step, n, each.response))
            marked.earned.append(next(right, 0) if tries else None)
        except Refused as refusal:
            marked.fault = f"Its answer to step {number} cannot be checked. {refusal}"
            return
        yield
    marked.sheet = handed


def mark(deck: Deck, file: str, handed: Sheet | str) -> Marked:
    marked = Marked(file)
    for _ in marking(deck, marked, handed):
        pass
    return marked


def rows_of(files: Iterable[Marked]) -> list[tuple[Marked, str]]:
    """A row for each student, by name, with its remarks. Of one student's files, a later stands for an earlier."""
    by_name: dict[str, list[Marked]] = {}
    for marked in files:
        if marked.sheet:
            same = by_name.setdefault(as_seed(marked.sheet.student), [])
            if not any(_carries_on(other, marked) for other in same):
                same[:] = [*(other for other in same if not _carries_on(marked, other)), marked]
    twice = "Another file has this name, with other answers."
    return [
        (marked, " ".join([*marked.remarks, *[twice] * (len(same) > 1)]))
        for _, same in sorted(by_name.items())
        for marked in same
    ]


def _carries_on(later: Marked, earlier: Marked) -> bool:
    def responses(marked: Marked, step: str) -> list[object]:
        given = marked.sheet.answers.get(step) if marked.sheet else None
        return [(given.edition, each.response) for each in given.tries] if given else []

    steps = earlier.sheet.answers if earlier.sheet else ()
    return all(responses(later, step)[: len(old := responses(earlier, step))] == old for step in steps)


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
        writer.writerow([text_cell(marked.sheet.student), *cells, *sums, text_cell(marked.file), remarks])
    return text.getvalue()
