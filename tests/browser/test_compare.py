import re

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.costly import costly_document
from linclass_app.sharing.document import from_document
from tests.support.board import Board, choose
from tests.support.saved_scene import open_scene

pytestmark = pytest.mark.on_any_host


def angle(board, name):
    _, across, up = board.spec(name)["field"]["weights"][0]
    return np.degrees(np.arctan2(up, across))


def test_a_dragged_outlier_swings_least_squares_while_logistic_regression_stays(visit):
    page = visit("/compare")
    left, right = Board(page).wait(), Board(page, 1)
    expect(left.area).to_have_accessible_name("Least squares")
    expect(right.area).to_have_accessible_name("Logistic regression")
    left.click(-3, -3)
    right.expect_points(201)
    for _ in range(5):
        opening = right.area.get_attribute("data-view")
        page.get_by_role("button", name="Zoom out").first.click()
        expect(right.area).not_to_have_attribute("data-view", opening)
    before = [angle(left, name) for name in ("board0", "board1")]

    right.drag((-3, -3), (-24, 4))

    assert left.scene()["points"]["x"][-1] == pytest.approx(-24, abs=0.5)
    swings = np.abs(np.subtract([angle(left, name) for name in ("board0", "board1")], before))
    assert swings[0] > 15
    assert swings[1] < 0.5


@pytest.mark.slow
def test_six_classifiers_and_their_table_fit_the_screen(visit):
    page = visit("/compare")
    board = Board(page).wait()
    for count in range(3, 7):
        page.get_by_role("button", name="Add a classifier").click()
        expect(page.get_by_test_id("board")).to_have_count(count)
    expect(page.get_by_role("button", name="Add a classifier")).to_be_disabled()
    table = page.locator(".lc-scoreboard")
    expect(table).not_to_contain_text("…")
    for part in (*page.get_by_test_id("board").all(), table, page.get_by_role("combobox", name="Classifier 6")):
        expect(part).to_be_in_viewport(ratio=1)

    page.get_by_role("button", name="Overlaid").click()
    page.get_by_label("Shade disagreement").check()
    board.scene()
    assert [mark["type"] for mark in board.spec("board0")["marks"]] == ["shade"] + ["boundary"] * 6


@pytest.mark.slow
def test_the_same_method_twice_is_told_apart_by_its_settings(visit):
    page = visit("/compare")
    board = Board(page).wait()
    choose(page, "Classifier 1", "Logistic regression")
    expect(board.area).to_have_accessible_name("Logistic regression")
    page.get_by_role("button", name="Settings 2").click()
    page.get_by_role("button", name="Polynomial", exact=True).click()
    expect(Board(page, 1).area).to_have_accessible_name("Logistic regression, basis polynomial")
    assert [each["settings"]["basis"] for each in board.scene()["rivals"]] == ["identity", "polynomial"]


@pytest.mark.slow
def test_the_costliest_scene_shows_progress_and_its_points_can_be_edited_meanwhile(visit):
    page = visit("/lessons")
    open_scene(page, page.url.replace("lessons", "compare"), from_document(costly_document()))
    expect(page.locator(".lc-banner")).to_contain_text(re.compile("^(?!Waiting for the server).+…"))
    expect(page.get_by_test_id("board")).to_have_count(1)
    page.get_by_role("button", name="Clear", exact=True).click()
    Board(page, 5).expect_points(0)


@pytest.mark.slow
def test_edits_in_flight_survive_a_change_of_page(board):
    for i in range(8):
        board.page.mouse.click(*board.at(0.1 + 0.1 * i, 0.05))
    board.page.get_by_role("link", name="Compare").click()
    Board(board.page, 1).expect_points(208)
