"""What the print view is shown, and what it leaves as it was."""

from tests.decks.visitors import Visitor, quiz

PRINT = "deck.print"


def answering():
    student = Visitor().opens(quiz(own_numbers=True))
    student.act("deck.student", "s17")
    student.press("3")
    student.answers(1)
    student.press("2")
    student.act("answer", [[4]])
    return student


def test_printing_shows_no_answer_and_never_stores_a_blank_sheet():
    student = answering()
    before, sheets = student.document, student.open_deck["sheets"]
    for position in range(4):
        student.act(PRINT, [position, False])
        assert "The answer" not in student.words
        assert student.open_deck["sheets"] == sheets
        assert student.after_a_restart().open_deck["sheets"] == sheets
    assert list(student.open_deck["drafts"]["count"]) == [4]
    student.act(PRINT, None)
    assert student.document == before


def test_a_student_prints_their_own_numbers():
    student = answering()
    own = student.document["points"]
    student.act(PRINT, [1, False])
    assert student.document["points"] == own != quiz().steps[1].document["scene"]["points"]


def test_only_a_teacher_prints_the_answers():
    assert "of your own" in answering().act(PRINT, [2, True])["notice"]
    teacher = Visitor().editing(quiz())
    teacher.act(PRINT, [2, True])
    assert "The answer" in teacher.words
