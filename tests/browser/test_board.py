"""The board, worked by mouse, touch and keyboard."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.board import SCROLLER, Board, choose

pytestmark = pytest.mark.on_any_host


def press(board, name):
    board.page.get_by_role("button", name=name, exact=True).click()


def last_point(board):
    points = board.scene()["points"]
    return {name: column[-1] for name, column in points.items()}


def click_twenty_times(board, meanwhile=lambda i: None):
    for i, pixel in enumerate([board.at(0.05 + 0.045 * i, 0.06) for i in range(20)]):
        board.page.mouse.click(*pixel)
        meanwhile(i)
        board.page.wait_for_timeout(30)


@pytest.mark.parametrize("density", [1, 2])
def test_a_click_lands_within_a_pixel_and_joins_the_training_set(visit, density):
    board = Board(visit(device_scale_factor=density)).wait()
    board.expect_points(200)
    press(board, "Class B")
    for count, where in enumerate([(0.13, 0.21), (0.99, 0.99), (0.01, 0.5)], start=201):
        pixel = tuple(round(part) for part in board.at(*where))
        board.page.mouse.click(*pixel)
        board.expect_points(count)
        point = last_point(board)
        assert board.pixel(point["x"], point["y"]) == pytest.approx(pixel, abs=0.5)
        assert (point["label"], point["held_out"]) == (1, 0)


def test_twenty_fast_clicks_give_twenty_points(board):
    click_twenty_times(board)
    board.expect_points(220)
    assert len(set(board.scene()["points"]["x"][200:])) == 20


@pytest.mark.slow
def test_fast_clicks_are_all_kept_while_a_control_is_changing(board):
    penalty = board.page.get_by_role("slider", name="Penalty l2")
    click_twenty_times(board, lambda i: i % 4 or penalty.press("ArrowRight"))
    board.expect_points(220)
    board.wait_until("scene => scene.method.settings.l2 > 1")
    assert len(board.scene()["points"]["x"]) == 220


def test_a_drag_refits_before_release_and_is_one_step_of_undo(board):
    board.click(4, -3)
    before, view, formula = board.scene(), board.view, board.page.get_by_test_id("formula").text_content()
    target = board.pixel(4, 4)
    board.page.mouse.move(*board.pixel(4, -3))
    board.page.mouse.down()
    revision = board.number("revision")
    board.page.mouse.move(*target, steps=10)

    assert (last_point(board)["x"], last_point(board)["y"]) == pytest.approx((4, 4), abs=0.05)
    assert board.number("revision") > revision
    expect(board.page.get_by_test_id("formula")).not_to_have_text(formula)
    assert board.view == view

    board.page.mouse.up()
    after = board.scene()
    press(board, "Undo")
    assert board.scene() == before
    board.page.keyboard.press("Control+Shift+z")
    assert board.scene() == after


def test_undo_restores_the_scene_exactly_after_every_tool(board):
    def sweep(tool):
        press(board, tool)
        board.drag((-2, -1), (2, 1))

    def outliers(side):
        press(board, "Add outliers")
        press(board, side)

    def replace_data():
        press(board, "Iris")
        board.expect_points(150)

    gestures = [
        lambda: sweep("Brush"),
        lambda: sweep("Relabel"),
        lambda: sweep("Erase"),
        lambda: (outliers("Where I click"), board.click(4, -4)),
        lambda: outliers("Far out on the correct side"),
        lambda: outliers("On the wrong side"),
        lambda: press(board, "New class"),
        lambda: press(board, "Clear"),
        replace_data,
    ]
    scenes = [board.scene()]
    for gesture in gestures:
        gesture()
        scenes.append(board.scene())
        assert scenes[-1] != scenes[-2]
    for earlier in reversed(scenes[:-1]):
        press(board, "Undo")
        assert board.scene() == earlier
    expect(board.page.get_by_role("button", name="Undo")).to_be_disabled()


@pytest.mark.slow
def test_undo_puts_the_sidebar_back_too(board):
    choose(board.page, "Classifier", "Linear SVM")
    expect(board.page.get_by_role("heading", name="Linear SVM")).to_be_visible()
    press(board, "Undo")
    expect(board.page.get_by_role("slider", name="Penalty l2")).to_be_attached()
    assert board.scene()["method"]["name"] == "logistic"


def test_touch_adds_drags_and_pinches(visit):
    page = visit(size=(390, 800), has_touch=True, is_mobile=True)
    board = Board(page).wait()
    devtools = page.context.new_cdp_session(page)

    def touch(kind, *places):
        fingers = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(places)]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    page.touchscreen.tap(*board.pixel(-4, 4))
    board.expect_points(201)

    touch("touchStart", board.pixel(-4, 4))
    for x in (-3, -1, 1, 3):
        touch("touchMove", board.pixel(x, 4))
    touch("touchEnd")
    assert (last_point(board)["x"], last_point(board)["y"]) == pytest.approx((3, 4), abs=0.1)

    width = board.view[1] - board.view[0]
    touch("touchStart", board.at(0.4, 0.9), board.at(0.6, 0.9))
    touch("touchMove", board.at(0.3, 0.9), board.at(0.7, 0.9))
    touch("touchEnd")
    expect(board.area).not_to_have_attribute("data-view", re.compile(f"^{-width / 2}"))
    assert board.view[1] - board.view[0] == pytest.approx(width / 2, rel=0.05)
    assert len(board.scene()["points"]["x"]) == 201


@pytest.mark.slow
def test_a_swipe_on_empty_space_scrolls_the_page_and_leaves_the_view(visit):
    page = visit("/compare", size=(390, 800), has_touch=True, is_mobile=True)
    board = Board(page).wait()
    view, (x, y) = board.view, board.at(0.9, 0.9)
    devtools = page.context.new_cdp_session(page)
    for kind, rise in [("touchStart", 0), *(("touchMove", rise) for rise in range(20, 200, 20))]:
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - rise}]})
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function(f"document.querySelector('{SCROLLER}').scrollTop > 50")
    assert board.view == view
    assert len(board.scene()["points"]["x"]) == 200


def test_the_keyboard_adds_moves_and_erases(board):
    press(board, "Clear")
    board.expect_points(0)
    keyboard = board.page.keyboard
    keyboard.press("Tab")
    expect(board.page.get_by_role("button", name="Worksheet")).to_be_focused()
    keyboard.press("Tab")
    expect(board.area).to_be_focused()
    for key in ("Enter", "2", "ArrowUp", "ArrowUp", "Enter"):
        keyboard.press(key)
    board.expect_points(2)
    assert board.scene()["points"]["label"] == [0, 1]

    start = last_point(board)
    keyboard.down("Shift")
    for _ in range(3):
        keyboard.press("ArrowRight")
    keyboard.up("Shift")
    moved = board.pixel(last_point(board)["x"], last_point(board)["y"])
    assert np.subtract(moved, board.pixel(start["x"], start["y"])) == pytest.approx([30, 0], abs=0.6)

    keyboard.press("n")
    keyboard.press("Delete")
    assert board.scene()["points"]["label"] == [1]


@pytest.mark.slow
def test_zoom_and_pan_keep_equal_scales_and_clicks_exact(board):
    opening = board.area.get_attribute("data-view")
    board.page.mouse.move(*board.at(0.3, 0.3))
    board.page.mouse.wheel(0, -120)
    expect(board.area).not_to_have_attribute("data-view", opening)
    zoomed = board.area.get_attribute("data-view")
    board.drag((-3.5, 3.5), (-2.5, 2.5), steps=1)
    expect(board.area).not_to_have_attribute("data-view", zoomed)

    box, (left, right, bottom, top) = board.area.bounding_box(), board.view
    assert (right - left) / box["width"] == pytest.approx((top - bottom) / box["height"])
    board.click(-3, 2)
    board.expect_points(201)
    assert (last_point(board)["x"], last_point(board)["y"]) == pytest.approx((-3, 2), abs=0.02)

    panned = board.area.get_attribute("data-view")
    press(board, "Fit to data")
    expect(board.area).not_to_have_attribute("data-view", panned)
    points, (left, right, bottom, top) = board.scene()["points"], board.view
    assert left < min(points["x"]) < max(points["x"]) < right
    assert bottom < min(points["y"]) < max(points["y"]) < top


@pytest.mark.slow
def test_a_point_placed_while_zoomed_out_is_in_view_after_a_reload(board):
    opening = board.area.get_attribute("data-view")
    press(board, "Zoom out")
    expect(board.area).not_to_have_attribute("data-view", opening)
    board.click(0, 6.5)
    board.expect_points(201)
    board.page.reload()
    board.expect_points(201)
    assert board.view[3] > 6.5


@pytest.mark.slow
def test_hovering_shows_the_prediction_and_the_neighbours(board):
    prediction = board.page.get_by_test_id("prediction")
    board.page.mouse.move(*board.pixel(3, 3))
    expect(prediction).to_contain_text("B, p(B) = 0.99")

    choose(board.page, "Classifier", "k-nearest neighbours")
    expect(board.page.get_by_role("heading", name="k-nearest neighbours")).to_be_visible()
    board.page.mouse.move(*board.pixel(-3, -3))
    expect(prediction).to_contain_text("A, p(B) = 0")
    spokes = [mark["ends"] for mark in board.spec()["probe"]["marks"] if mark["type"] == "segments"]
    assert sum(map(len, spokes)) == 5


def test_an_empty_board_says_what_to_add_and_stays_editable(board):
    stage = board.page.get_by_test_id("stage")
    press(board, "Empty")
    board.expect_points(0)
    expect(stage).to_contain_text("The board is empty")
    board.click(-1, 0)
    expect(stage).to_contain_text("needs two classes")
    press(board, "Class B")
    board.click(1, 0)
    expect(stage).to_contain_text("100.0%")


@pytest.mark.slow
def test_multinomial_naive_bayes_explains_negative_values_and_offers_counts(board):
    choose(board.page, "Classifier", "Multinomial naive Bayes")
    expect(board.page.get_by_test_id("stage")).to_contain_text("a count cannot be negative")
    press(board, "Load count data")
    expect(board.page.get_by_test_id("formula")).to_contain_text("word 1")
