"""From a platform's zip to its gradebook, and how the class did."""

import base64
import zipfile
from contextvars import copy_context
from dataclasses import replace
from functools import cache

import pytest

from linclass_app.checks import Refused
from linclass_app.course.decks.saved import read_deck, write_deck_file
from linclass_app.course.decks.sheet import AnswerSheet, Try
from linclass_app.course.gradebook.accounts import account_of
from linclass_app.course.gradebook.exports import read_gradebook
from linclass_app.course.questions.problem import TooSlow
from linclass_app.hosts import grade
from tests.decks.test_grading import drop, rows
from tests.decks.visitors import Visitor, as_sent, for_marks, marks_of, quiz
from tests.support.platforms import BLACKBOARD, CANVAS, MOODLE, PLATFORMS, zipped

DECK = for_marks(quiz())
every_platform = pytest.mark.parametrize("platform", PLATFORMS.values(), ids=PLATFORMS)


@cache
def handed_in(name, right):
    """With so many of the three answers right. The count is then one too low, and the goal is left out."""
    sheet = AnswerSheet.blank(DECK, name)
    for index, step in enumerate(DECK.questions):
        key = sheet.problem(DECK, step, 0).key
        wrong = [(key[0] - 1,), (2.0,), ()][index]
        sheet = sheet.with_answer(DECK, step, key if index < right else wrong)
    return replace(sheet, is_handed_in=True).file


def class_of(size):
    return {number: handed_in(f"s{number}", number % 4) for number in range(size)}


def teacher_with(files):
    teacher = Visitor().editing(DECK)
    drop(teacher, "all", [as_sent(*each) for each in files.items()])
    while teacher.blocks("progress"):
        teacher.answer()
    return teacher


def saved_gradebook(teacher):
    return base64.b64decode(teacher.button("Save the gradebook")["saves"][1])


def marks_csv(teacher):
    head, *lines = rows(teacher.button("Marks as CSV")["saves"][1])
    return [dict(zip(head, line, strict=True)) for line in lines]


@every_platform
@pytest.mark.slow
def test_120_students_go_from_the_zip_to_the_gradebook_in_one_step_by_the_command_and_in_the_editor(
    platform, tmp_path, monkeypatch, capsys
):
    files = {"all.zip": platform.zip(class_of(120)), "book.csv": platform.gradebook(121)}
    monkeypatch.chdir(tmp_path)
    for name, data in {**files, "quiz.json": write_deck_file(DECK)}.items():
        (tmp_path / name).write_bytes(data)
    assert copy_context().run(grade.main, ["quiz.json", "all.zip", "--gradebook", "book.csv", "-o", "out.csv"]) == 0

    expected, written = platform.read(files["book.csv"]), (tmp_path / "out.csv").read_bytes()
    for number in range(120):
        mark = f"{number % 4 * platform.highest / 3:.2f}"
        expected[len(platform.head) + number][platform.column] = mark.replace(".", ",", platform.delimiter == ";")
    assert platform.read(written) == expected
    said = [line for line in capsys.readouterr().err.splitlines() if line and not line.startswith("Grading")]
    assert (said[0], said[-1], len(said)) == ("Students with no file:", "120 students, from 120 files.", 4)
    assert f"({platform.account(120)})" in said[1]

    teacher = teacher_with(files)
    assert saved_gradebook(teacher) == written
    assert {row["account id"]: row["total"] for row in marks_csv(teacher)} == {
        platform.account(number): str(number % 4) for number in range(120)
    }


@every_platform
def test_two_accounts_with_one_file_keep_their_rows_and_are_pointed_out(platform):
    files = {0: handed_in("s0", 3), 1: handed_in("s0", 3), 2: handed_in("s0", 1), 3: handed_in("s3", 3)}
    teacher = teacher_with({"all.zip": platform.zip(files), "book.csv": platform.gradebook(4)})
    remarks = {row["account id"]: row["remarks"] for row in marks_csv(teacher)}
    first, second, third, fourth = (remarks[platform.account(number)] for number in range(4))
    assert "same answers" in first
    assert platform.account(1) in first
    assert platform.account(0) in second
    assert "started under the same name" in third
    assert fourth == ""
    assert "files that may be copies" in teacher.words


def test_an_account_with_no_answers_has_a_row_and_no_mark_and_a_stranger_is_listed():
    files = {0: b"\x89PNG", 1: handed_in("s1", 3), 7: handed_in("s7", 3)}
    teacher = teacher_with({"all.zip": MOODLE.zip(files), "book.csv": MOODLE.gradebook(2)})
    assert [(row["account id"], row["total"]) for row in marks_csv(teacher)] == [
        ("900", ""),
        ("901", "3"),
        ("907", "3"),
    ]
    assert [line[4] for line in MOODLE.read(saved_gradebook(teacher))] == ["Grade", "", "100.00"]
    assert "Files with no student:\nÉlève 7 (907)" in teacher.words
    assert "Students with a file but no mark:\nÉlève 0 (900): The file is not JSON" in teacher.words


def test_of_an_accounts_attempts_the_last_counts_even_if_the_student_zipped_it():
    stem = "Week_1_s1_attempt_2026-10-0{}-09-30-00"
    last = zipped({"a.json": handed_in("s1", 1), "__MACOSX/._a.json": b"\0"})
    files = {f"{stem.format(3)}_a.zip": last, f"{stem.format(2)}_a.json": handed_in("s1", 3)}
    [row] = marks_csv(teacher_with({"all.zip": zipped(files)}))
    assert (row["account id"], row["total"]) == ("s1", "1")
    assert "The last one counts" in row["remarks"]


@every_platform
def test_a_file_with_no_account_is_found_by_the_name_that_was_typed(platform):
    name = "élève  1" if platform.files is MOODLE.files else "0000001"
    teacher = teacher_with({"a.json": handed_in(name, 3), "book.csv": platform.gradebook(3)})
    if platform is BLACKBOARD:
        assert teacher.button("Save the gradebook")["disabled"]
        teacher.act("deck.column", platform.head[0][platform.column])
    before, after = platform.read(platform.gradebook(3)), platform.read(saved_gradebook(teacher))
    assert [old == new for old, new in zip(before, after, strict=True)][-3:] == [True, False, True]


def test_two_files_with_one_students_name_give_no_mark_and_a_replaced_mark_is_listed():
    files = {"a.json": handed_in("s1", 3), "b.json": handed_in("0000001", 1), "c.json": handed_in("s2", 3)}
    teacher = teacher_with({**files, "book.csv": CANVAS.gradebook(3)})
    teacher.act("deck.column", "Essay (11)")
    assert [line[5] for line in CANVAS.read(saved_gradebook(teacher))[3:]] == ["17.50", "17.50", "20.00"]
    assert "2 different files" in teacher.words
    assert "Student 2 (72): 17.50 is now 20.00." in teacher.words


def test_one_platforms_ids_are_not_looked_up_in_anothers_gradebook():
    files = {"Student_70_assignsubmission_file_a.json": handed_in("s0", 3), "book.csv": CANVAS.gradebook(1)}
    assert CANVAS.read(saved_gradebook(teacher_with(files))) == CANVAS.read(files["book.csv"])


def test_a_students_own_name_for_a_file_is_no_account():
    assert account_of("in/hw_1_2_a-s1.answers.json", "hw_1_2_a-") is None
    assert account_of("term_2026_1_week/s1.json") is None


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "no gradebook that LinClass knows"),
        (b"name,mail,total\nA,a@example.org,3\n", "Download grading worksheet"),
        (b"Identifier,Full name,Grade,Scale\nParticipant 1,A,,Pass\n", "on a scale"),
        (zipped({"xl/workbook.xml": b""}), "spreadsheet's own file"),
        (MOODLE.gradebook(2)[:-5], "cut short"),
    ],
)
def test_a_gradebook_that_cannot_be_filled_is_refused_with_the_cause(data, reason):
    with pytest.raises(Refused, match=reason):
        read_gradebook("book.csv", data)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: zipped({f"{n}.json": bytes(490_000) for n in range(110)}), "unpacks to more than 50 MB"),
        (lambda: zipped({f"{n}": b"" for n in range(10_001)}), "more than 10,000 files"),
        (lambda: zipped({"a.json": bytes(5_000_000)}), "larger than 0.5 MB"),
        (lambda: zipped({"a.json": b"{}"}, zipfile.ZIP_BZIP2), "unusual way"),
        (lambda: zipped({"a.zip": zipped({f"{n}": bytes(400_000) for n in range(3)})}), "much more than a student's"),
        (lambda: zipped({"a.zip": b"PK\x06\x07" + b"\1" * 16 + zipped({})}), "This zip is damaged"),
        (lambda: MOODLE.zip(class_of(2))[:-30], "damaged or cut short"),
    ],
)
def test_what_a_zip_may_unpack_to_is_bounded_and_other_files_are_still_graded(make, reason):
    teacher = teacher_with({"all.zip": make(), "a.json": handed_in("s1", 3)})
    assert reason in teacher.words
    assert [row["total"] for row in marks_csv(teacher)] == ["3"]


def test_a_zip_comes_in_pieces_and_again_after_a_restart():
    data, teacher = MOODLE.zip(class_of(3)), Visitor().editing(DECK)
    pieces = {
        f"at{start}": {"files": [as_sent("all.zip", data[start : start + 1000])], "piece": [start, len(data)]}
        for start in range(0, len(data), 1000)
    }
    assert len(pieces) > 1
    for name in "deck.hand_ins", "deck.hand_ins_again":
        for batch, piece in pieces.items():
            teacher.act(name, {"batch": batch, **piece})
        assert "3 students, from 3 files." in teacher.words
        teacher = teacher.after_a_restart()
        assert teacher.blocks("files")[0]["awaited"] == list(pieces)


def test_the_results_are_of_all_the_students_and_name_their_mistakes():
    teacher = teacher_with({"all.zip": MOODLE.zip(class_of(120))})
    teacher.act("deck.rows", 1)
    assert len(teacher.blocks("table")[0]["rows"]) == 20
    teacher.act("deck.results", "class")
    [spread], (rates, mistakes) = teacher.blocks("plot"), teacher.blocks("table")
    assert "0 right: 30 students; 1 right: 30 students; 2 right: 30 students; 3 right: 30" in spread["description"]
    assert [(rate["text"], *rest) for _, rate, *rest in rates["rows"]] == [
        ("75%", "30", "0"),
        ("50%", "60", "0"),
        ("25%", "0", "90"),
    ]
    assert [(students, words[:13]) for _, students, words in mistakes["rows"]] == [
        ("30", "You are close"),
        ("60", "Chose “No”"),
    ]

    teacher.press("Make a deck of the hardest questions")
    review = read_deck(teacher.open_deck["deck"])
    assert [step.title for step in review.steps] == ["Spoil", "Choose", "Count"]
    assert (review.is_for_marks, review.id == DECK.id) == (False, False)


def test_an_answer_is_shown_on_the_students_own_board_and_leaves_nothing_in_the_deck():
    teacher = teacher_with({"all.zip": MOODLE.zip(class_of(2))})
    deck, own = teacher.open_deck["deck"], AnswerSheet.blank(DECK, "s0").problem(DECK, DECK.steps[1], 0)
    teacher.act(*teacher.blocks("table")[0]["rows"][0][1]["action"])
    assert teacher.document["points"]["x"] == own.scene.points.X[:, 0].tolist()
    assert f"You gave {own.key[0] - 1:g}." in teacher.words
    assert own.answer() in teacher.words
    assert teacher.button("Try again") is None
    assert "s0" not in str(teacher.open_deck)
    assert "Grade" in teacher.after_a_restart().words

    teacher.press("Back to the marks")
    assert "2 students, from 2 files." in teacher.words
    assert teacher.document["points"]["x"] == DECK.steps[1].scene.points.X[:, 0].tolist()
    assert teacher.open_deck["deck"] == deck


@pytest.mark.parametrize(
    ("path", "account"),
    [
        ("Quiz_ada_attempt_2026-10-02-09-30-00_bo_attempt_2026-10-03-09-30-00_a.json", "Quiz_ada"),
        ("Quiz_ada_attempt_2026-10-02-09-30-00_Bo_901_assignsubmission_file_a.json", "Quiz_ada"),
        ("Ada_900_assignsubmission_file_Quiz_bo_attempt_2026-10-02-09-30-00_a.json", "900"),
        ("Quiz_ada_intento_2026-10-02-09-30-00_a.json", "Quiz_ada"),
        ("gradebook_ML_Quiz_2026-10-02-09-30-00_copy/ada_70_5000_a.json", "70"),
        ("वर्माअनु_70_5000_a.json", "70"),
        ("élève".encode().decode("cp437") + "_LATE_70_5000_a.json", "70"),
    ],
)
def test_the_account_is_the_one_that_the_platform_wrote_in_any_language(path, account):
    assert account_of(path).id == account


@pytest.mark.parametrize("students", [1, 3])
def test_a_zip_and_a_gradebook_with_two_numbers_in_their_names_are_no_students_files(students):
    files = {"hw_1_2026_all.zip": CANVAS.zip(class_of(students)), "grades_2026_10_02.csv": CANVAS.gradebook(3)}
    teacher = teacher_with(files)
    assert [row["account id"] for row in marks_csv(teacher)] == ["70", "71", "72"][:students]
    assert CANVAS.read(saved_gradebook(teacher))[3][6] == "0.00"


def test_a_zip_is_one_accounts_only_if_it_may_be_one_students():
    loose = zipped({f"{name}.json": handed_in(name, 3) for name in ("s0", "s1")})
    own = zipped({"a.json": handed_in("s2", 1), "notes.txt": b"?"})
    teacher = teacher_with({"hw_1_2026_all.zip": loose, "student_72_5000_a.zip": own})
    assert [(row["student"], row["account id"]) for row in marks_csv(teacher)] == [("s0", ""), ("s1", ""), ("s2", "72")]


@pytest.mark.parametrize(
    ("most", "mark"), [("1,000", "1000.00"), ("1.500", "1500.00"), ("2,5", "2,50"), ("3.125", "3.12")]
)
def test_blackboards_highest_mark_may_have_a_thousands_separator(most, mark):
    book = f"Last\tFirst\tUsername\tQuiz [Total Pts: {most} Score] |1\nA\tB\ts1\t\n".encode()
    written = saved_gradebook(teacher_with({"a.json": handed_in("s1", 3), "book.xls": book}))
    assert written.decode().split()[-1] == mark


@pytest.mark.parametrize("most", ["1,000,000", "1.000.000", "1.000,000.5"])
def test_a_highest_mark_that_is_no_number_is_not_read_as_one(most):
    with pytest.raises(Refused, match="no gradebook"):
        read_gradebook("book.csv", f'Identifier,Full name,Grade,Maximum\nParticipant 1,A,,"{most}"\n'.encode())


@pytest.mark.parametrize(
    "data", [b"," * 3_000 + b"\n", b"\n" * 20_000, b"," * 1_000 + b"\n" * 2_000], ids=["wide", "long", "both"]
)
def test_a_small_file_cannot_be_filled_out_to_a_huge_gradebook(data):
    with pytest.raises(Refused, match="at most 10,000 rows"):
        read_gradebook("book.csv", data)


def test_a_gradebook_that_ends_within_a_character_is_refused():
    with pytest.raises(Refused, match="cut short"):
        read_gradebook("book.xls", BLACKBOARD.gradebook(2) + b"\xe9")


@pytest.mark.parametrize(("before", "is_listed"), [("EX", True), ("B+", True), ("6", False), ("Needs Grading", False)])
def test_a_replaced_mark_is_listed_even_if_it_is_no_number(before, is_listed):
    book = CANVAS.gradebook(1).replace(b'"17.50",""', f'"17.50","{before}"'.encode())
    teacher = teacher_with({"a.json": handed_in("s0", 3), "book.csv": book})
    assert (f"{before} is now 6.00." in teacher.words) == is_listed


def test_a_total_that_lacks_an_unchecked_answer_is_not_entered(monkeypatch):
    def too_slow(*_):
        raise TooSlow

    files = {"all.zip": MOODLE.zip({0: handed_in("s0", 3)}), "book.csv": MOODLE.gradebook(1)}
    monkeypatch.setattr(AnswerSheet, "earned", too_slow)
    teacher = teacher_with(files)
    assert MOODLE.read(saved_gradebook(teacher))[1][4] == ""
    assert "Students with a file but no mark:\nÉlève 0 (900): Step 2 took too long" in teacher.words


def test_a_mark_that_is_in_doubt_is_listed_with_the_gradebook():
    to_another_version = handed_in("s0", 3).replace(b'-own"', b'"', 1)
    files = MOODLE.files(0, to_another_version) | MOODLE.files(1, handed_in("s1", 3))
    files["Élève 1_901_assignsubmission_file/b.json"] = handed_in("s1", 1)
    words = teacher_with({"all.zip": zipped(files), "book.csv": MOODLE.gradebook(2)}).words
    assert (
        "need a look:\nÉlève 0 (900): Step 2 has changed since it was answered.\nÉlève 1 (901): This account" in words
    )


def test_a_hint_that_cannot_be_made_costs_no_mark(monkeypatch):
    def too_slow(*_):
        raise TooSlow

    deck, sheet = quiz(), AnswerSheet.blank(quiz(), "s0")
    sheet = sheet.with_try(deck, deck.steps[1], Try((99.0,)))
    sheet = sheet.with_try(deck, deck.steps[1], Try(sheet.problem(deck, deck.steps[1], 1).key))
    monkeypatch.setattr(deck.steps[1].question.kind, "hint", too_slow)
    assert marks_of(deck, sheet.file) == [2, None, None]
