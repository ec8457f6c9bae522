"""A step's guess and goal, for someone who works alone and for a lecturer."""

import pytest
from playwright.sync_api import expect

from tests.support.board import Board


def press(page, name):
    page.get_by_role("button", name=name, exact=True).focus()
    page.keyboard.press("Enter")
    Board(page).scene()


def test_by_keyboard_a_guess_leads_to_a_goal_whose_result_stays_until_reset_and_a_projector_waits_for_neither(visit):
    board = Board(visit("/perceptron")).wait()
    page = board.page
    guide, slider = page.get_by_test_id("guide"), page.get_by_role("slider")
    result = page.get_by_text("The bound", exact=True)
    press(page, "3")
    expect(slider).to_be_hidden()
    press(page, "Many more")
    expect(result).to_be_hidden()
    slider.focus()
    page.keyboard.press("Home")
    expect(guide).to_contain_text("You reached the goal.Your guess was right")
    expect(guide).to_have_attribute("aria-live", "polite")
    board.scene()
    page.keyboard.press("End")
    board.wait_until("scene => scene.points.x[0] === 0")
    expect(result).to_be_visible()

    press(page, "Reset")
    expect(result).to_be_hidden()
    page.get_by_role("button", name="Projector").click()
    expect(guide).to_be_hidden()
    expect(result).to_be_visible()
    expect(slider).to_be_visible()


@pytest.mark.slow
def test_a_click_adds_no_point_where_a_step_has_no_tool_for_that(visit):
    board = Board(visit("/perceptron")).wait()
    before = board.scene()["points"]
    board.click(4, 4)
    board.drag((before["x"][0], before["y"][0]), (-4, -3))
    moved = board.scene()["points"]
    assert (len(moved["x"]), moved["x"][0]) == (len(before["x"]), pytest.approx(-4, abs=0.1))
    press(board.page, "More tools")
    board.click(4, 4)
    board.expect_points(len(before["x"]) + 1)
