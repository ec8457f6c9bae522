"""From marked files to a row for each student, and to the CSV of marks."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from linclass_app.course.decks.deck import Deck
from linclass_app.course.decks.grading import Marked, asked
from linclass_app.course.gradebook.accounts import shown_ids
from linclass_app.course.questions.variants import as_seed
from linclass_app.files.export import text_cell

NAMESAKE = "Another file has this name, with other answers."
SEVERAL_FILES = "This account has several files with different answers. The last one counts."
PRACTICE = "Practice."
# Of the files that have one name. Comparing each with all would take time by the square of their number.
MOST_COMPARED = 10
MOST_NAMED = 3
# So many equal answers, each to numbers of one's own, are no accident.
TELLING_ANSWERS = 3


@dataclass(eq=False)
class Row:
    marked: Marked  # with no sheet, if an account handed in nothing that can be marked
    account_id: str = ""
    remarks: list[str] = field(default_factory=list)
    is_suspected: bool = False  # of sharing a file with another

    @property
    def student(self) -> str:
        """The name that they typed."""
        return self.marked.sheet.student if self.marked.sheet else ""

    @property
    def label(self) -> str:
        """The platform knows best who it is."""
        if self.marked.account is None:
            return self.student
        name = self.marked.account.name or self.student
        return f"{name} ({self.account_id})" if name else self.account_id


def rows_of(files: Iterable[Marked]) -> list[Row]:
    """A row for each account. Files that came with no account get a row for each typed name."""
    by_account: dict[tuple[str, str], list[Marked]] = defaultdict(list)
    by_name: dict[str, list[Marked]] = defaultdict(list)
    for marked in files:
        if marked.account:
            by_account[marked.account.key].append(marked)
        elif marked.sheet:
            _add_namesake(by_name[as_seed(marked.sheet.student)], marked)

    ids = shown_ids(own[0].account for own in by_account.values() if own[0].account)
    rows = [_row_of_account(own, ids[key]) for key, own in by_account.items()]
    for namesakes in by_name.values():
        rows += [Row(each, remarks=each.remarks + [NAMESAKE] * (len(namesakes) > 1)) for each in namesakes]
    _point_out_copies([row for row in rows if row.marked.sheet])
    return sorted(rows, key=lambda row: as_seed(row.label))


def _add_namesake(namesakes: list[Marked], marked: Marked) -> None:
    """A later file stands for an earlier one."""
    recent = namesakes[-MOST_COMPARED:]
    if not any(_carries_on(other, marked) for other in recent):
        namesakes[-MOST_COMPARED:] = [*(other for other in recent if not _carries_on(marked, other)), marked]


def _carries_on(later: Marked, earlier: Marked) -> bool:
    return all(later.responses.get(step, [])[: len(given)] == given for step, given in earlier.responses.items())


def _row_of_account(own: list[Marked], account_id: str) -> Row:
    readable = [each for each in own if each.sheet]
    if not readable:
        return Row(own[-1], account_id, [f"Not graded. {own[-1].fault}"])

    def lateness(marked: Marked) -> tuple[int, int]:
        return marked.account.order if marked.account else 0, sum(map(len, marked.responses.values()))

    last = max(reversed(readable), key=lateness)
    differ = not all(_carries_on(last, each) for each in readable)
    return Row(last, account_id, last.remarks + [SEVERAL_FILES] * differ)


def _point_out_copies(rows: list[Row]) -> None:
    """Each keeps its row and its marks. Only the teacher can tell whose work it is."""
    by_numbers: dict[str, list[Row]] = defaultdict(list)
    by_answers: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in rows:
        by_numbers[row.marked.numbers].append(row)
        if row.marked.responses:
            is_telling = row.marked.answers_to_own_numbers >= TELLING_ANSWERS
            by_answers["" if is_telling else row.marked.numbers, repr(sorted(row.marked.responses.items()))].append(row)

    for group in by_answers.values():
        for row in group if len(group) > 1 else ():
            _suspect(row, f"The same answers were handed in by {_others(group, row)}.")
    for group in by_numbers.values():
        # Namesakes with no account have their own remark.
        if len({(row.account_id, as_seed(row.student)) for row in group}) > 1:
            for row in (row for row in group if not row.is_suspected):
                _suspect(row, f"This file was started under the same name as that of {_others(group, row)}.")


def _suspect(row: Row, remark: str) -> None:
    row.remarks.append(remark)
    row.is_suspected = True


def _others(group: list[Row], row: Row) -> str:
    names = [other.label for other in group[: MOST_NAMED + 1] if other is not row][:MOST_NAMED]
    more = len(group) - 1 - len(names)
    return ", ".join(names) + (f" and {more:,} more" if more else "")


def write_marks(deck: Deck, files: Sequence[Marked]) -> str:
    """The CSV: 1 for a right answer, 0 for a wrong one, and nothing for none."""
    questions = [f"Step {number}: {step.title}".removesuffix(": ") for number, step in asked(deck).items()]
    rows = rows_of(files)
    has_accounts = any(row.account_id for row in rows)
    text = io.StringIO()
    writer = csv.writer(text)
    head = ["student", *map(text_cell, questions), "total", "out of", "right first time", "file", "remarks"]
    writer.writerow(head + ["account id", "account name"] * has_accounts)
    for row in rows:
        marked = row.marked
        marks: list[int | str] = [""] * (len(questions) + 3)
        if marked.sheet:
            marks = ["" if earned is None else int(earned > 0) for earned in marked.earned]
            marks += [marked.total, len(questions), marked.earned.count(1)]
        remarks = " ".join(row.remarks if deck.is_for_marks else [PRACTICE, *row.remarks])
        account = [_id_cell(row.account_id), _id_cell(marked.account.name if marked.account else "")]
        writer.writerow(
            [_id_cell(row.student), *marks, text_cell(marked.file), _id_cell(remarks), *account * has_accounts]
        )
    return text.getvalue()


def _id_cell(words: str) -> str:
    """An id of digits alone cannot be a formula, and must match the platform's to its leading zeros."""
    return words if not words or (words.isascii() and words.isdigit()) else text_cell(words)
