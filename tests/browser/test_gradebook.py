"""Grading a platform's zip in the editor."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.test_decks import editing
from tests.browser.test_lessons import assert_accessible_in_both_themes
from tests.decks.test_gradebook import DECK, class_of
from tests.support import decks
from tests.support.board import Board
from tests.support.decks import press
from tests.support.platforms import BLACKBOARD, zipped


@pytest.mark.slow
def test_a_large_zip_and_a_gradebook_give_the_gradebook_back_with_the_marks(visit):
    files = {name: each for student in class_of(8).items() for name, each in BLACKBOARD.files(*student).items()}
    # More than one message holds.
    files["Week_1_000_attempt_2026-10-02-09-30-00_photo.jpg"] = np.random.RandomState(0).bytes(3_000_000)
    teacher = editing(visit, DECK)
    press(teacher, "Grade")
    page = teacher.locator(".lc-marks")
    decks.choose_files(page, {"all.zip": zipped(files), "book.xls": BLACKBOARD.gradebook(9)})
    expect(page).to_contain_text("8 students, from 9 files.")
    marks = [line[BLACKBOARD.column] for line in BLACKBOARD.read(decks.saved(teacher, "Save the gradebook"))[1:]]
    assert marks == [*["0.00", "10.00", "20.00", "30.00"] * 2, "Needs Grading"]

    page.get_by_role("button", name="✗").first.click()
    Board(teacher).wait()
    expect(teacher.locator(".lc-worked")).to_contain_text("Not right.")
    press(teacher, "Back to the marks")
    press(teacher, "How the class did")
    expect(page).to_contain_text("The commonest mistakes")
    teacher.set_viewport_size({"width": 1280, "height": 1300})
    teacher.wait_for_timeout(500)
    assert_accessible_in_both_themes(teacher)
