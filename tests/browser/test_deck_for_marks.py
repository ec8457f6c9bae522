"""A deck for marks, from the teacher to a student and back."""

import csv
import io

import pytest
from playwright.sync_api import expect

from linclass_app.course.decks.saved import read_deck_file
from linclass_app.course.decks.sheet import AnswerSheet
from tests.browser.test_decks import another_tab, editing, title
from tests.decks.visitors import quiz
from tests.support import decks
from tests.support.board import Board
from tests.support.decks import press, settle
from tests.support.dialogs import close_dialog, code_box, download, open_dialog


@pytest.mark.slow
def test_a_deck_is_handed_out_for_marks_answered_graded_and_released(visit):
    teacher = editing(visit, quiz())
    dialog = open_dialog(teacher, "Hand out")
    dialog.get_by_role("button", name="For marks").click()
    deck = read_deck_file(download(teacher, "Teacher's file"))
    address = code_box(dialog, "link").inner_text()
    close_dialog(teacher)

    student = Board(visit("", at=address)).wait().page
    press(student, "2")
    student.get_by_role("textbox", name="Your name or code").fill("s1042")
    press(student, "Start")
    expect(student.get_by_label("Secret word")).to_be_focused()
    expect(student.get_by_text("Type a secret word first.")).to_have_count(0)
    student.keyboard.type("tulip\n")
    decks.type_answer(student, int(AnswerSheet.blank(deck, "s1042").problem(deck, deck.steps[1], 0).key[0]))
    press(student, "Save and go on")
    expect(title(student)).to_have_text("Choose")
    press(student, "No")
    press(student, "4")
    expect(title(student)).to_have_text("Spoil")
    points = AnswerSheet.blank(deck, "s1042").problem(deck, deck.steps[3], 0).scene.points
    # Among its own class, so a line still separates the classes.
    Board(student).click(*points.X[points.labels == 0].mean(axis=0))
    expect(student.get_by_role("button", name="4•")).to_be_visible()
    student.reload()
    Board(student).wait().expect_points(7)
    expect(open_dialog(student, "My decks").get_by_role("button", name="Edit")).to_have_count(0)
    close_dialog(student)
    press(student, "Hand in")
    expect(student.get_by_role("heading", name="3 of 3 questions answered")).to_be_visible()
    press(student, "Finish")
    file = decks.saved(student, "Save my answers")
    assert '"right"' not in student.evaluate("[localStorage, sessionStorage].flatMap(Object.values).join()")

    press(teacher, "Grade")
    decks.choose_files(teacher.locator(".lc-marks"), {"s1042.json": file})
    expect(teacher.locator(".lc-marks")).to_contain_text("1 student, from 1 file.")
    _, row = csv.reader(io.StringIO(decks.saved(teacher, "Marks as CSV").decode("utf-8-sig")))
    assert row[:5] == ["s1042", "1", "0", "0", "1"]

    dialog = open_dialog(teacher, "Hand out")
    dialog.get_by_role("button", name="Release the answers").click()
    expect(dialog.get_by_role("button", name="Answers file")).to_be_visible()
    marked = another_tab(student, code_box(dialog, "link").inner_text())
    expect(marked.get_by_role("heading", name="1 of 3 questions right")).to_be_visible()
    press(marked, "3✗")
    settle(marked)
    expect(marked.locator(".lc-worked")).to_contain_text("The answer: Yes")
