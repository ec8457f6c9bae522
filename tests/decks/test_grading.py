"""From hand-in files to marks, by the command and in the editor."""

import csv
import io
import subprocess
import sys
from contextvars import copy_context
from dataclasses import replace

import orjson
import pytest

from linclass_app.course.decks import grading
from linclass_app.course.decks.saved import write_deck_file
from linclass_app.course.gradebook.rows import write_marks
from linclass_app.course.questions.problem import PATIENCE
from linclass_app.engine.workspace import Workspace
from linclass_app.hosts import grade
from linclass_app.stage.allowance import Allowance
from pages.decks import PAGE, SHIPPED
from tests.decks.visitors import Visitor, as_sent, quiz, six
from tests.support.pictures import blocks_of, words_of
from tests.support.problem_set import hand_in
from tests.support.server import ROOT
from tests.support.stage_client import DirectClient

HEAD = ["student", "Step 2: Count", "Step 3: Choose", "Step 4: Spoil", "total", "out of", "right first time"]


def sat(student, count=None, choice=None, deck=None):
    visitor = Visitor().opens(deck or quiz())
    visitor.act("deck.student", student)
    for position, value in (1, count and [[count]]), (2, choice):
        if value:
            visitor.act("step", position)
            visitor.answers(value)
    return visitor.hand_in()


def rows(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


def graded(*files, deck=None):
    deck = deck or quiz()
    marked = [grading.mark(deck, f"file {i}", grading.read_hand_in(file)) for i, file in enumerate(files)]
    return rows(write_marks(deck, marked))


def test_a_row_a_student_and_a_column_a_question():
    assert graded(sat("second", 5, 2), sat("First", 5, 1), sat("third")) == [
        [*HEAD, "file", "remarks"],
        ["First", "1", "1", "", "2", "3", "2", "file 1", "Practice."],
        ["second", "1", "0", "", "1", "3", "1", "file 0", "Practice."],
        ["third", "", "", "", "0", "3", "0", "file 2", "Practice."],
    ]


def test_editing_the_marks_in_a_file_changes_nothing():
    honest = sat("one", 4, 1)
    swapped = honest.replace(b"true", b"null").replace(b"false", b"true")
    assert swapped != honest
    assert graded(swapped) == graded(honest) == graded(orjson.dumps(orjson.loads(honest) | {"total": 3}))


def test_another_students_answers_are_checked_on_ones_own_numbers():
    deck = SHIPPED["deck-problem-set"]
    original = hand_in(deck, "original")
    copies = [original.replace(b"original", b"copier %d" % number) for number in range(10)]
    _, *copied, own = graded(original, *copies, deck=deck)
    assert own[11] == "10"
    assert sum(int(row[11]) for row in copied) / len(copied) < 5


def test_a_corrected_key_marks_old_answers_afresh_and_a_changed_board_is_remarked_on():
    look, count, choose, spoil = quiz().steps
    steps = (
        look,
        replace(count, scene=six(learning_rate=0.5)),
        replace(choose, question=choose.question.changed(right=2)),
    )
    _, row = graded(sat("one", 5, 2), deck=replace(quiz(), steps=(*steps, spoil)))
    assert row[1:3] == ["", "1"]
    assert row[-1] == "Practice. Step 2 has changed since it was answered."


def test_a_later_file_stands_for_an_earlier_and_namesakes_are_both_listed():
    early, late, other = sat("one", 5), sat("One", 5, 1), sat("one", 4)
    assert [row[-2:] for row in graded(late, early, late)[1:]] == [["file 0", "Practice."]]
    assert [row[-1] for row in graded(late, other)[1:]] == [
        "Practice. Another file has this name, with other answers."
    ] * 2


@pytest.mark.parametrize("name", ["=1+1", "+1", "@SUM(A1)", "-2+3", "a;=1+1", "1e5"])
def test_a_name_stays_text_in_a_spreadsheet(name):
    assert graded(sat(name))[1][0] == "'" + name.replace(";", ";'") + "'"


def test_an_ordinary_name_or_number_is_written_as_it_is():
    assert [row[0] for row in graded(sat("0012345"), sat('Zoë "Z", 李'))[1:]] == ["0012345", 'Zoë "Z", 李']


def test_a_variant_that_takes_too_long_costs_one_cell_and_a_student_can_go_past_it():
    file, impatient = sat("hurried", 5, 1, quiz(own_numbers=True)), copy_context()
    impatient.run(PATIENCE.set, -1.0)
    _, row = impatient.run(graded, file.replace(b"hurried", b"unseen"), deck=quiz(own_numbers=True))
    assert (row[1:3], row[-1]) == (["", "1"], "Practice. Step 2 took too long to check.")

    student = Visitor().opens(quiz(own_numbers=True))
    student.act("deck.student", "unseen")
    impatient.run(student.act, "step", 1)
    assert "took too long to make" in student.words


def test_a_question_that_cannot_be_asked_is_named_and_counts_for_nobody():
    look, count, choose, _ = quiz().steps
    deck = replace(quiz(), steps=(look, count, replace(choose, question=choose.question.changed(right=0))))
    teacher, student = Visitor().editing(deck), Visitor().opens(deck)
    teacher.press("Grade")
    student.press("Hand in")
    assert "Step 3 cannot be asked, and so is not marked. No option has been marked" in teacher.words
    assert "0 of 1 question right" in student.words


def bad_files():
    good = sat("one", 5)
    return {
        "cut.json": (good[:50], "damaged"),
        "other.json": (sat("two", deck=replace(quiz(), id="other")), "answers to another deck"),
        "newer.json": (good.replace(b'"version":1', b'"version":9'), "Please upgrade"),
        "deck.txt": (write_deck_file(quiz()), "This is a deck, not a student's answers."),
        "shape.json": (good.replace(b"[5.0]", b"[5,5]"), "step 2 cannot be checked"),
        "huge.json": (b" " * 600_000, "larger than 0.5 MB"),
    }


def test_the_command_names_each_bad_file_and_grades_the_rest(tmp_path):
    (tmp_path / "quiz.json").write_bytes(write_deck_file(quiz()))
    (folder := tmp_path / "in" / "nested").mkdir(parents=True)
    for name, (data, _) in {**bad_files(), "good.json": (sat("Zoë", 5, 1), "")}.items():
        (folder / name).write_bytes(data)
    command = [
        sys.executable,
        "-m",
        "linclass_app.hosts.command",
        "grade",
        tmp_path / "quiz.json",
        tmp_path,
        "lost.json",
    ]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)

    assert done.returncode == 1
    assert [row[:3] for row in rows(done.stdout.decode())] == [HEAD[:3], ["Zoë", "1", "1"]]
    lines = done.stderr.decode().splitlines()
    for name, (_, reason) in {**bad_files(), "lost.json": (b"", "No such file")}.items():
        assert any(f"{name} was not graded." in line and reason in line for line in lines), name
    assert lines[-1] == "1 student, from 8 files."


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["one.json", "one.json"], "This is a student's answers, not a deck."),
        (["quiz.json", ".", "-o", "one.json"], ".csv"),
    ],
)
def test_the_command_refuses_arguments_in_the_wrong_order(tmp_path, monkeypatch, capsys, arguments, reason):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "quiz.json").write_bytes(write_deck_file(quiz()))
    (tmp_path / "one.json").write_bytes(sat("one"))
    with pytest.raises(SystemExit):
        copy_context().run(grade.main, arguments)
    assert reason in capsys.readouterr().err
    assert (tmp_path / "one.json").read_bytes() == sat("one")


def drop(teacher, batch, files, name="deck.hand_ins"):
    return teacher.act(name, {"batch": batch, "files": files})


def test_grading_carries_on_after_a_reconnection(monkeypatch):
    workspace = Workspace([PAGE])
    teacher = DirectClient(workspace, page=PAGE.route)
    teacher.act("deck.open", {"key": "mine", "own": True, "deck": quiz().document})
    drop(teacher, "all", [as_sent(f"{i}.json", sat(f"s{i}", 5, 2)) for i in range(3)])
    while blocks_of(teacher.state["picture"], "progress"):
        teacher.answer()
    monkeypatch.setattr(Allowance, "time_slice", 1e-9)
    reconnected = DirectClient(workspace, page=PAGE.route)
    reconnected.ask()
    assert "3 students, from 3 files." in words_of(reconnected.state["picture"])


def test_a_new_engine_asks_for_the_files_again_and_says_how_many_are_gone():
    teacher = Visitor().editing(quiz())
    batches = {"a": [as_sent("1.json", sat("one"))], "b": [as_sent("2.json", sat("two"))] * 2}
    for batch, files in batches.items():
        drop(teacher, batch, files)
    teacher = teacher.after_a_restart()
    assert teacher.blocks("files")[0]["awaited"] == ["a", "b"]
    for _ in range(2):
        drop(teacher, "a", batches["a"], "deck.hand_ins_again")
    assert "1 of 3 files" in teacher.words
    assert teacher.button("Marks as CSV")["disabled"]
    drop(teacher, "b", None, "deck.hand_ins_again")
    assert "The reload cleared 2 files." in teacher.words
    assert not teacher.state["canUndo"]


def test_the_editor_gives_the_same_marks_and_names_the_same_files():
    files = {"file 0": sat("one", 5, 2), "file 1": sat("two", 4, 1)}
    teacher = Visitor().editing(quiz())
    drop(teacher, "bad", [as_sent(name, data) for name, (data, _) in bad_files().items()])
    drop(teacher, "good", [as_sent(*file) for file in files.items()])
    assert rows(teacher.button("Marks as CSV")["saves"][1]) == graded(*files.values())
    assert all(f"**{name}** was not graded." in teacher.words for name in bad_files())


def test_the_editor_shows_its_progress_and_offers_no_csv_until_it_is_done(monkeypatch):
    deck = SHIPPED["deck-problem-set"]
    teacher, done = Visitor().editing(deck), []
    files = [as_sent(f"{i}.json", hand_in(deck, f"s{i}")) for i in range(3)]
    monkeypatch.setattr(Allowance, "time_slice", 1e-9)
    drop(teacher, "all", files)
    while bars := teacher.blocks("progress"):
        done.append(bars[0]["done"])
        assert teacher.button("Marks as CSV")["disabled"]
        assert len(done) < 100
        teacher.answer()
    assert sorted(set(done)) == [0, 1, 2]
    assert [row[11] for row in rows(teacher.button("Marks as CSV")["saves"][1])[1:]] == ["10"] * 3
