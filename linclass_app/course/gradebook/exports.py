"""Reading the gradebook that a learning platform has exported, so that it can be written back as it was."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from linclass_app.checks import Refused
from linclass_app.course.gradebook.accounts import BLACKBOARD, CANVAS, MOODLE
from linclass_app.files.decoding import find_encoding
from linclass_app.limits import MAX_GRADEBOOK_BYTES, MAX_GRADEBOOK_CELLS, MAX_GRADEBOOK_COLUMNS, MAX_GRADEBOOK_ROWS

# Blackboard calls its text with tabs .xls.
SUFFIXES = (".csv", ".tsv", ".xls", ".xlsx", ".ods")
UNKNOWN = (
    "This is no gradebook that LinClass knows. In Moodle, use the assignment's “Download grading worksheet”. "
    "In Canvas, use Grades › Export. In Blackboard, download the Grade Center."
)
TOO_MANY_CELLS = (
    f"A gradebook has at most {MAX_GRADEBOOK_ROWS:,} rows, {MAX_GRADEBOOK_COLUMNS:,} columns "
    f"and {MAX_GRADEBOOK_CELLS:,} cells. Export fewer."
)
_NUMBER = r"\d[\d.,]*"
# A column that Blackboard works out, such as the total, says "up to" before its number.
_BLACKBOARD_COLUMN = re.compile(rf"(?P<title>.*?) *\[[^\[\]:]*: *(?P<most>{_NUMBER})(?P<shown>[^\[\]]*)\] *\|\d+")
_CANVAS_COLUMN = re.compile(r"(?P<title>.*) \(\d+\)")

Table = Sequence[Sequence[str]]


class Column(NamedTuple):
    """One that takes marks."""

    position: int
    title: str
    most: str  # the highest mark, as it is written; empty if none is given

    @property
    def has_decimal_comma(self) -> bool:
        return "," in self.most and "." not in self.most.rpartition(",")[2]

    @property
    def highest(self) -> float:
        if self.has_decimal_comma:
            return float(self.most.replace(".", "").replace(",", "."))
        return float(self.most.replace(",", "") or 0)


class Student(NamedTuple):
    row: int
    id: str  # as in the names of the submissions
    name: str


class Layout(NamedTuple):
    platform: str
    columns: list[Column]
    students: list[Student]


@dataclass(frozen=True, eq=False)
class Gradebook:
    name: str
    table: Table
    layout: Layout
    encoding: str
    delimiter: str
    line_end: str

    def written(self, table: Table) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter, lineterminator=self.line_end).writerows(table)
        return text.getvalue().encode(self.encoding, "surrogateescape")


def read_gradebook(name: str, data: bytes) -> Gradebook:
    """Raises `Refused` with the reason."""
    if len(data) > MAX_GRADEBOOK_BYTES:
        raise Refused(f"The file is larger than {MAX_GRADEBOOK_BYTES // 10**6} MB.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refused("This is a spreadsheet's own file. Use the CSV file that your platform exports.")
    try:
        encoding = find_encoding(data, None, None, [])
        # Bytes that the encoding lacks are written back as they were.
        text = data.decode(encoding, "surrogateescape")
        # This raises for UTF-16 that ends within a character, which could not be written back.
        text.encode(encoding, "surrogateescape")
        delimiter = max(",;\t", key=lambda each: len(next(_reader(text, each), [])))
        table = list(islice(_reader(text, delimiter, strict=True), MAX_GRADEBOOK_ROWS + 1))
    except (ValueError, csv.Error):
        raise Refused("The file is damaged, cut short or no CSV file. Export it again.") from None
    width = max(map(len, table), default=0)
    if len(table) > MAX_GRADEBOOK_ROWS or width > MAX_GRADEBOOK_COLUMNS or len(table) * width > MAX_GRADEBOOK_CELLS:
        raise Refused(TOO_MANY_CELLS)
    # What is shown must be whole text, and rows that a spreadsheet has cut short get their empty cells back.
    cells = [
        [cell.encode(errors="replace").decode().strip() for cell in row] + [""] * (width - len(row)) for row in table
    ]
    layout = len(cells) > 1 and width > 2 and (_blackboard(cells) or _canvas(cells) or _moodle(cells))
    if not layout:
        raise Refused(UNKNOWN)
    return Gradebook(name, table, layout, encoding, delimiter, "\r\n" if "\r\n" in text else "\n")


def _reader(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=strict)


def _is_number(cell: str) -> bool:
    """Such as 10, 2.5 or 2,5; or 1,000.5 or 1.000,5."""
    return bool(re.fullmatch(r"\d{1,9}([.,]|,\d{3}\.|\.\d{3},)\d{1,9}|\d{1,9}", cell, re.ASCII))


def _position(head: Sequence[str], english: str, usual: int) -> int:
    """Headings are in the teacher's language, and their order is the same in all."""
    return head.index(english) if english in head else usual


def _blackboard(cells: Table) -> Layout | None:
    head, columns = cells[0], []
    for position, heading in enumerate(head):
        if (found := _BLACKBOARD_COLUMN.fullmatch(heading[-300:])) and _is_number(found["most"]):
            columns.append(Column(position, found["title"], _highest_in_blackboard(found["most"], found["shown"])))
    username = _position(head, "Username", 2)
    students = [Student(i, row[username], f"{row[1]} {row[0]}") for i, row in enumerate(cells) if i and row[username]]
    return Layout(BLACKBOARD, columns, students) if columns else None


def _highest_in_blackboard(most: str, shown_as: str) -> str:
    if "Percent" in shown_as:
        return "100"
    # Blackboard ends no fraction with a zero, so 1,000 and 1.500 are whole numbers.
    return re.sub(r"^([1-9]\d?)[.,](\d\d0)$", r"\1\2", most)


def _canvas(cells: Table) -> Layout | None:
    head, user = cells[0], _position(cells[0], "ID", 1)
    students = []
    for i, row in enumerate(cells):
        if row[user].isdigit():
            # "Last, First", in one cell or in two.
            last, _, first = ", ".join(row[:user]).partition(", ")
            students.append(Student(i, row[user], f"{first} {last}".strip()))
    # Above the students are the points possible, and at times a row on how marks are posted.
    above = cells[1 : students[0].row] if students else []
    columns = []
    for position, heading in enumerate(head):
        if found := _CANVAS_COLUMN.fullmatch(heading):
            most = next((row[position] for row in above if _is_number(row[position])), "")
            columns.append(Column(position, found["title"], most))
    return Layout(CANVAS, columns, students) if columns and students else None


def _moodle(cells: Table) -> Layout | None:
    rows = {i: row for i, row in enumerate(cells) if i and any(row)}
    students = []
    for i, row in rows.items():
        if not (found := re.fullmatch(r"\D+(\d+)", row[0])):
            return None
        students.append(Student(i, found[1], row[1]))

    def is_the_maximum(position: int) -> bool:
        """It is the same for everyone, and follows the mark."""
        most, *others = {row[position] for row in rows.values()}
        follows_marks = all(not row[position - 1] or _is_number(row[position - 1]) for row in rows.values())
        return not others and _is_number(most) and follows_marks

    position = next(filter(is_the_maximum, range(len(cells[0]) - 1, 1, -1)), None) if rows else None
    if position is None:
        if rows and "Scale" in cells[0]:
            raise Refused("This assignment is graded on a scale. In Moodle, set its grade's type to “Point”.")
        return None
    return Layout(MOODLE, [Column(position - 1, cells[0][position - 1], cells[students[0].row][position])], students)
