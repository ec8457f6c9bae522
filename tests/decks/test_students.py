"""A student's name, and several students in one browser."""

from dataclasses import replace

import orjson
import pytest

from linclass_app.course.decks import copies, grading
from linclass_app.course.decks.corrections import corrected
from linclass_app.course.decks.sheet import read_sheet
from linclass_app.course.gradebook.rows import rows_of
from tests.decks.visitors import Visitor, for_marks, marks_of, quiz
from tests.support.pictures import blocks_of

DECKS = {"practice": quiz(own_numbers=True), "marks": for_marks(quiz())}
both = pytest.mark.parametrize("deck", DECKS.values(), ids=DECKS)


def answer(visitor):
    """Step 2, rightly."""
    visitor.act("step", 1)
    visitor.act("answer", [list(visitor.workspace.scene(visitor.scene).open_deck.problem.key)])
    if visitor.button("Check"):
        visitor.press("Check")
    return visitor


def started(deck, student="Ada"):
    return answer(Visitor().opens(copies.for_students(deck)).signs(student))


def leave(visitor, secret="tulip"):
    visitor.press("Hand in")
    if "deck.secret" in [each["name"] for each in visitor.blocks("name")]:
        visitor.act("deck.secret", secret)
    assert "notice" not in visitor.press("Change student")
    return visitor


def present(visitor):
    sheet = visitor.open_deck["sheets"][0]
    return sheet["student"], list(sheet["answers"])


@both
def test_the_name_is_on_every_step_and_a_correction_keeps_the_numbers_and_the_marks(deck):
    student = started(deck, "Adda")
    points = student.document["points"]
    student.press("Adda")
    student.act("deck.student", "Ada")
    for position in 4, 3, 2, 0, 1:
        student.act("step", position)
        assert student.button("Ada")
    assert student.after_a_restart().document["points"] == points
    assert marks_of(deck, student.hand_in()) == [1, None, None]


@both
def test_a_friends_file_under_ones_own_name_is_pointed_out(deck):
    sheet = read_sheet(orjson.loads(started(deck).hand_in()))
    rows = rows_of(grading.mark(deck, "", each) for each in (sheet, sheet.renamed("Bo")))
    assert [row.remarks for row in rows] == [
        ["The same answers were handed in by Bo."],
        ["The student started under the name “Ada”.", "The same answers were handed in by Ada."],
    ]


@both
def test_the_next_student_begins_at_the_first_step_and_one_who_comes_back_stays_at_hand_in(deck):
    browser = leave(started(deck)).signs("Bo", "rose")
    assert browser.open_deck["position"] == 0
    assert leave(browser).signs("Ada").open_deck["position"] == len(deck.steps)


def test_finish_needs_a_second_press_while_a_question_has_no_answer():
    student = started(DECKS["marks"])
    student.press("Hand in")
    [fold] = [each for each in student.blocks("fold") if each["name"] == "Finish with 2 questions not answered"]
    finish = [each for each in student.blocks("button") if each["label"] == "Finish"]
    assert finish == blocks_of(fold["body"], "button")
    student.press("Go to step 3")
    assert student.open_deck["position"] == 2

    student.gives(2, [1])
    student.gives(3, [0, 0, 0])
    student.press("Hand in")
    assert [each["name"] for each in student.blocks("fold")] == ["Another student"]
    assert student.button("Finish")


def test_a_finished_sheet_cannot_be_given_another_name():
    student = started(DECKS["marks"])
    student.hand_in()
    assert "You have finished" in student.act("deck.student", "Bo")["notice"]


@both
def test_typing_a_name_neither_opens_nor_erases_its_answers_and_the_secret_word_opens_them(deck):
    browser = started(deck)
    points = browser.document["points"]
    answer(leave(browser).signs("Bo", "rose"))
    assert browser.document["points"] != points
    assert "has that name" in browser.act("deck.student", "ada")["notice"]

    leave(browser).act("deck.student", "Ada")
    assert browser.act("deck.secret", "rose")["notice"] == "That is not the secret word."
    browser.act("deck.start_over")
    assert present(browser) == ("", [])
    browser.press("Hand in")
    browser.press("Start with no answers")
    browser.act("deck.secret", "lily")
    browser.act("deck.start_over")
    assert present(browser) == ("Ada", [])

    browser = leave(browser).after_a_restart().signs(" ADA ", "Tulip")
    assert present(browser) == ("Ada", ["count"])
    browser.act("step", 1)
    assert browser.document["points"] == points
    assert present(leave(browser).signs("Bo", "rose")) == ("Bo", ["count"])


@both
def test_the_secret_word_is_stored_as_a_hash_that_is_not_handed_in(deck):
    student = leave(started(deck)).signs("Ada")
    lock = student.open_deck["sheets"][0]["lock"]
    assert lock
    assert b"tulip" not in orjson.dumps(student.state)
    assert lock.encode() not in student.hand_in()


def test_answers_with_no_secret_word_get_one_from_their_owner_or_stay_open_to_them():
    browser = started(DECKS["practice"])
    browser.press("Hand in")
    assert "Choose a secret word first" in browser.press("Change student")["notice"]
    browser.press("I am not Ada")
    browser.act("deck.student", "Ada")
    assert present(browser) == ("Ada", ["count"])


@pytest.mark.parametrize("own_numbers", [False, True])
def test_starting_over_deals_new_numbers_which_the_grader_knows(own_numbers):
    deck = quiz(own_numbers)
    student, seen = started(deck), []
    for _ in range(3):
        seen.append(student.document["points"])
        student.act("deck.start_over")
        assert present(student) == ("Ada", [])
        assert answer(student).document["points"] not in seen
    assert marks_of(deck, student.hand_in()) == [1, None, None]
    assert "Practice: 1 of 3 questions right" in student.words


def test_a_41st_student_is_refused_and_nobody_loses_their_answers():
    browser = leave(started(DECKS["practice"]))
    blank, sheet = browser.open_deck["sheets"]
    sheets = [blank, *(sheet | {"student": f"s{i}"} for i in range(40))]
    browser.act("deck.sheets", sheets)
    browser.act("deck.student", "s40")
    assert "40 students" in browser.act("deck.secret", "rose")["notice"]
    assert browser.open_deck["sheets"] == sheets
    browser.press("Another name")
    assert present(browser.signs("s39")) == ("s39", ["count"])


def test_answers_whose_name_someone_typed_over_still_open_with_the_first_name_and_its_secret_word():
    browser = started(DECKS["marks"])
    browser.act("deck.student", "Bo")
    leave(browser).signs("Ada")
    assert "notice" not in browser.act("deck.student", "Ada")
    assert present(browser) == ("Ada", ["count"])


def test_a_corrected_name_keeps_the_marks_after_the_teacher_has_turned_own_numbers_off():
    deck = DECKS["practice"]
    later = corrected(deck, replace(deck, own_numbers=False))
    before, student = started(deck, "Adda"), Visitor().opens(later)
    student.act("deck.sheets", before.open_deck["sheets"])
    student.act("deck.student", "Ada")
    student.act("step", 1)
    assert student.document["points"] == before.document["points"]
    assert marks_of(later, student.hand_in()) == [1, None, None]
