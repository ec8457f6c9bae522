"""Zips of submissions and gradebooks, in the forms that learning platforms give them."""

import csv
import io
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass


def zipped(files: dict[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


@dataclass(frozen=True)
class Platform:
    """Its students are numbered from 0."""

    files: Callable[[int, bytes], dict[str, bytes]]  # what its zip holds of a student's file
    account: Callable[[int], str]
    head: Sequence[Sequence[str]]
    line: Callable[[int], Sequence[str]]
    column: int
    highest: int
    encoding: str = "utf-8-sig"
    delimiter: str = ","

    def zip(self, files: dict[int, bytes]) -> bytes:
        return zipped({name: each for number, file in files.items() for name, each in self.files(number, file).items()})

    def gradebook(self, students: int) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self.delimiter, quoting=csv.QUOTE_ALL)
        writer.writerows([*self.head, *map(self.line, range(students))])
        return text.getvalue().encode(self.encoding)

    def read(self, gradebook: bytes) -> list[list[str]]:
        return list(csv.reader(io.StringIO(gradebook.decode(self.encoding), newline=""), delimiter=self.delimiter))


def _moodle_files(number: int, file: bytes) -> dict[str, bytes]:
    ending = ("/", "_/", "_")[number % 3]
    return {f"Élève {number}_{900 + number}_assignsubmission_file{ending}quiz.answers.json": file}


def _username(number: int) -> str:
    return (f"00{number}", f"a_b{number}", f"b{number - 1}")[number % 3]


def _blackboard_files(number: int, file: bytes) -> dict[str, bytes]:
    stem = f"Week_1_{_username(number)}_attempt_2026-10-02-09-30-00"
    return {f"{stem}_quiz.answers.json": file, f"{stem}.txt": b"Name: a receipt"}


MOODLE = Platform(
    _moodle_files,
    lambda n: str(900 + n),
    ["Identifier,Full name,ID number,Status,Grade,Maximum Grade,Grade can be changed,Feedback comments".split(",")],  # noqa: SIM905
    lambda n: [f"Participant {900 + n}", f"Élève {n}", f"{n:07}", "Submitted", "", "100.00", "Yes", '=a, "b"\nc'],
    column=4,
    highest=100,
)
GERMAN_MOODLE = Platform(
    _moodle_files,
    MOODLE.account,
    [["ID", "Vollständiger Name", "Status", "Gruppe", "Bewertung", "Bestwertung", "Feedback als Kommentar"]],
    lambda n: [f"Teilnehmer/in{900 + n}", f"Élève {n}", "Abgegeben", "", "", "10,00", ""],
    column=4,
    highest=10,
    encoding="cp1252",
    delimiter=";",
)
CANVAS = Platform(
    lambda n, file: {f"{n}student{'_LATE' * (n % 2)}_{70 + n}_{5000 + n}_quiz_1_2_a.answers.json": file},
    lambda n: str(70 + n),
    [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Essay (11)", "Quiz (12)", "Current Score"],
        ["", "", "", "", "", "Manual Posting", "", ""],
        ["    Points Possible", "", "", "", "", "20.00", "6.00", "(read only)"],
    ],
    lambda n: [f"{n}, Student", str(70 + n), f"{n:07}", f"s{n}", "A", "17.50", "", "87.5"],
    column=6,
    highest=6,
)
BLACKBOARD = Platform(
    _blackboard_files,
    _username,
    [
        [
            *("Last Name", "First Name", "Username", "Student ID", "Total [Total Pts: up to 130 Score] |1"),
            *("Essay [Total Pts: 100 Score] |2", "Week_1 [Total Pts: 30 Score] |1344236"),
        ]
    ],
    lambda n: [str(n), "Student", _username(n), f"{n:07}", "80.00", "80.00", "Needs Grading"],
    column=6,
    highest=30,
    encoding="utf-16",
    delimiter="\t",
)
PLATFORMS = {"Moodle": MOODLE, "Moodle in German": GERMAN_MOODLE, "Canvas": CANVAS, "Blackboard": BLACKBOARD}
