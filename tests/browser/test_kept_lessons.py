"""A lesson's edits outlast its tab."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_keeping import new_tab
from tests.browser.test_my_scenes import add, go_offline, press
from tests.engine.test_lesson_edits import LESSON
from tests.sharing.scenes import FIXTURES
from tests.support.board import Board
from tests.support.guides import show_all_tools
from tests.support.my_scenes import entries, open_list

pytestmark = pytest.mark.on_any_host

PREPARED = [len(LESSON.scene(step).points) for step in range(len(LESSON.steps))]


def added_on(board, step):
    """Go to a step, counted from 1, and return how many more points it has than it was prepared with."""
    press(board.page, str(step))
    return len(board.scene()["points"]["id"]) - PREPARED[step - 1]


def in_a_new_tab(board, address):
    board.page.close()
    return new_tab(board, address)


@pytest.mark.slow
def test_edited_steps_come_back_in_a_new_tab_and_from_my_scenes_until_they_are_reset(visit, server):
    address = server.address_of(LESSON.route)
    board = Board(visit("", at=address)).wait()
    add(board)
    added_on(board, 2)
    add(board)
    add(board, 0.1)
    board = in_a_new_tab(board, server.url)
    board.expect_points(200)
    press(open_list(board.page), f"Open Lesson: {LESSON.name}, step 2")
    expect(board.page.get_by_role("heading", name=LESSON.steps[1].title)).to_be_visible()
    board.expect_points(PREPARED[1] + 2)
    press(board.page, "Reset")
    assert added_on(board, 1) == 1
    board = in_a_new_tab(board, address)
    assert [added_on(board, step) for step in (1, 2)] == [1, 0]
    assert [entry["title"] for entry in entries(board.page) if "lesson" in entry] == [f"Lesson: {LESSON.name}, step 1"]


@pytest.mark.needs_server
@pytest.mark.slow
def test_edits_made_to_a_lesson_offline_outlive_their_tab(visit, server):
    address = server.address_of(LESSON.route)
    board = Board(visit("", at=address)).wait()
    added_on(board, 2)
    show_all_tools(board.page)
    go_offline(board)
    board.page.mouse.click(*board.at(0.03, 0.03))
    press(board.page, "Next")
    board = in_a_new_tab(board, address)
    assert [added_on(board, step) for step in (1, 2, 3)] == [0, 1, 0]
    assert [entry["pending"] for entry in entries(board.page)] == [[]]


@pytest.mark.needs_server
def test_what_version_3_kept_opens_with_its_lessons_steps(visit, server):
    page = visit("/_stcore/health")
    kept = json.loads((FIXTURES / "storage-v3.json").read_text(encoding="utf-8"))["localStorage"]
    page.evaluate("kept => void Object.assign(localStorage, kept)", kept)
    page.goto(server.address_of(LESSON.route))
    assert added_on(Board(page).wait(), 2) == 1


@pytest.mark.slow
def test_a_step_that_two_tabs_edit_carries_on_in_a_copy_and_says_so(visit, server):
    address = server.address_of(LESSON.route)
    first = Board(visit("", at=address)).wait()
    add(first)
    first.page.wait_for_function("Object.keys(localStorage).some((key) => key.includes('v3/step/'))")
    second = new_tab(first, address)
    add(second, 0.1)
    second.page.evaluate("document.querySelector('.lc-stage').stage.session.save()")
    add(first, 0.2)
    expect(first.page.locator(".lc-banner")).to_contain_text("Another tab")
