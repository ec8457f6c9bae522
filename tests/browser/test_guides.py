"""A step's guess and goal, for someone who works alone and for a lecturer."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.sharing.scenes import FIXTURES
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


@pytest.mark.on_any_host
def test_the_map_leads_to_the_start_then_follows_another_tab_and_goes_on_at_the_first_step_not_done(visit, server):
    page = visit("", at=server.address_of("lessons"))
    expect(page.get_by_role("link", name="Start here")).to_have_attribute("href", "start")
    other = page.context.new_page()
    other.goto(server.address_of("start"))
    Board(other).wait()
    assert not other.evaluate("Object.keys(localStorage).some((key) => key.includes('/done/'))")
    press(other, "Skip to the result")
    expect(page.locator(".lc-link").first).to_contain_text("1 of 6 done")
    written = other.evaluate("Object.entries(localStorage).filter(([key]) => key.includes('/done/'))")
    other.close()

    # Each key names the app's folder.
    folder = urlsplit(server.url).path.rstrip("/") + "/"
    stored = (FIXTURES / "storage-v5-lessons.json").read_text(encoding="utf-8")
    kept = json.loads(stored.replace("linclass:/:", f"linclass:{folder}:"))["localStorage"]
    assert dict(written).items() < kept.items()
    page.evaluate("kept => void Object.assign(localStorage, kept)", kept)
    page.reload()
    expect(page.locator(".lc-link").first).to_contain_text("Done")
    page.get_by_role("link", name="Go on with 2. Geometry").click()
    Board(page).wait().wait_until("scene => scene.knobs.step === 1")
