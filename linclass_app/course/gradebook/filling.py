"""Putting the marks into a teacher's own gradebook. Every other cell stays as it is."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from linclass_app.course.decks.deck import Deck
from linclass_app.course.decks.grading import asked
from linclass_app.course.gradebook.accounts import BLACKBOARD
from linclass_app.course.gradebook.exports import Column, Gradebook, Student
from linclass_app.course.gradebook.rows import SEVERAL_FILES, Row
from linclass_app.course.questions.variants import as_seed
from linclass_app.stage.markup import count

# What Blackboard writes in a cell that has no mark yet.
NO_MARKS = ("", "Needs Grading", "In Progress")
USE_MORE_TIME = "The command “linclass grade” allows more time than the editor."


@dataclass(frozen=True)
class Filled:
    contents: bytes
    summary: str
    # What the teacher should look into: each has a heading, and the students or files that it is about.
    lists: dict[str, list[str]]


def column_for(gradebook: Gradebook, deck: Deck, rows: Sequence[Row], wanted: str = "") -> Column | None:
    """The one with the `wanted` title or heading, or else the likely one. None if there is any doubt."""
    columns = gradebook.layout.columns
    if wanted:
        named = [each for each in columns if as_seed(wanted) in map(as_seed, (each.title, heading_of(gradebook, each)))]
        return named[0] if len(named) == 1 else None
    # Blackboard puts the assignment's title before each username.
    stems = [row.marked.account.id for row in rows if row.marked.account and row.marked.account.platform == BLACKBOARD]
    of_the_zip = [each for each in columns if stems and all(stem.startswith(f"{each.title}_") for stem in stems)]
    of_the_deck = [each for each in columns if as_seed(each.title) == as_seed(deck.title)]
    if gradebook.layout.platform == BLACKBOARD and len(of_the_zip) == 1:
        return of_the_zip[0]
    return next((found[0] for found in (columns, of_the_deck) if len(found) == 1), None)


def heading_of(gradebook: Gradebook, column: Column) -> str:
    return gradebook.table[0][column.position].encode(errors="replace").decode()


def filled(gradebook: Gradebook, column: Column, deck: Deck, rows: Sequence[Row]) -> Filled:
    claims: dict[Student, list[Row]] = defaultdict(list)
    strays = []
    finder = _Finder(gradebook)
    for row in rows:
        if student := finder.student_of(row):
            claims[student].append(row)
        else:
            strays.append(f"{row.label}: {row.marked.file}")

    table, questions = [list(cells) for cells in gradebook.table], len(asked(deck))
    absent, unmarked, replaced, suspected, doubtful, entered = [], [], [], [], [], 0
    for student in gradebook.layout.students:
        who, own = f"{student.name} ({student.id})", claims.get(student, [])
        if not own:
            absent.append(who)
        elif len(own) > 1:
            unmarked.append(f"{who}: {len(own)} different files have this student's name or id.")
        elif own[0].marked.sheet is None:
            unmarked.append(f"{who}: {own[0].marked.fault}")
        elif own[0].marked.has_unchecked_answers:
            unmarked.append(f"{who}: {' '.join(own[0].remarks)} {USE_MORE_TIME}")
        else:
            cells, mark = table[student.row], _mark(own[0].marked.total, questions, column)
            cells += [""] * (column.position + 1 - len(cells))
            if _is_another_mark(before := cells[column.position], mark):
                replaced.append(f"{who}: {before.strip()} is now {mark}.")
            if own[0].is_suspected:
                suspected.append(f"{who}: {' '.join(own[0].remarks)}")
            elif own[0].marked.has_stale_answers or SEVERAL_FILES in own[0].remarks:
                doubtful.append(f"{who}: {' '.join(own[0].remarks)}")
            cells[column.position] = mark
            entered += 1

    scale = f"{column.highest:g}" if column.highest else questions
    summary = (
        f"{gradebook.layout.platform}'s column “{column.title}” is filled in for {count(entered, 'student')}. "
        f"Each mark is out of {scale}."
    )
    if not deck.is_for_marks:
        summary += " These are marks for practice."
    lists = {
        "Students with no file": absent,
        "Files with no student": strays,
        "Students with a file but no mark": unmarked,
        "Marks that were entered, for files that may be copies": suspected,
        "Marks that were entered, but need a look": doubtful,
        "Earlier marks that were replaced": replaced,
    }
    return Filled(gradebook.written(table), summary, {title: names for title, names in lists.items() if names})


def _mark(total: int, questions: int, column: Column) -> str:
    """Scaled to the column's highest mark, if it has one."""
    mark = f"{total * (column.highest or questions) / questions:.2f}"
    return mark.replace(".", ",") if column.has_decimal_comma else mark


def _is_another_mark(before: str, mark: str) -> bool:
    """A mark may also be a letter or a word, such as Canvas's EX for a student who is excused."""
    try:
        return float(before.replace(",", ".")) != float(mark.replace(",", "."))
    except ValueError:
        return before.strip() not in NO_MARKS


class _Finder:
    """A file is found by its account. One that came with none is found by the name or id that the student typed."""

    def __init__(self, gradebook: Gradebook) -> None:
        self._platform, columns, students = gradebook.layout
        self._by_id = {student.id: student for student in students}
        self._by_words: dict[str, set[Student]] = defaultdict(set)
        for student in students:
            about_them = gradebook.table[student.row][: columns[0].position]
            # Blackboard's first two cells are only halves of a name.
            for words in student.name, *about_them[2 if self._platform == BLACKBOARD else 0 :]:
                self._by_words[as_seed(words)].add(student)

    def student_of(self, row: Row) -> Student | None:
        account = row.marked.account
        if account is None:
            found = self._by_words.get(as_seed(row.student), set())
            return next(iter(found)) if len(found) == 1 else None
        if account.platform != self._platform:
            return None
        ids = _endings(account.id, row.account_id) if account.platform == BLACKBOARD else [account.id]
        return next((self._by_id[each] for each in ids if each in self._by_id), None)


def _endings(stem: str, likeliest: str) -> Iterator[str]:
    """The usernames that a title and a username might end in, the longest first. None is shorter than the likeliest."""
    while len(stem := stem.partition("_")[2]) >= len(likeliest) and stem:
        yield stem
