"""Doing literally what a lesson says."""

import numpy as np
import pytest
from playwright.sync_api import expect

from linclass_app.notation import BISHOP
from pages.lessons import LESSONS
from tests.support.board import Board
from tests.support.dialogs import close_dialog, open_dialog
from tests.support.guides import show_all_tools, skip_to_the_result

pytestmark = pytest.mark.on_any_host

CAMERA = "chart => Object.values(chart.firstChild._fullLayout.scene._scene.getCamera().eye)"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_step(page, route, number):
    """Go to a step without loading the app again."""
    lesson = next(lesson for lesson in LESSONS if lesson.route == route)
    page.get_by_test_id("stage").evaluate("(element, route) => element.stage.navigate(route)", route)
    expect(page.get_by_role("heading", level=1)).to_have_text(lesson.question)
    press(page, str(number))
    expect(page.locator(".lc-panel h2")).to_have_text(BISHOP.write(lesson.steps[number - 1].title))
    skip_to_the_result(page)
    show_all_tools(page)
    return Board(page)


def named_plot(page, name):
    plot = Board(page)
    plot.area = page.locator(f'.lc-area[data-name="{name}"]')
    return plot


def places(board):
    points = board.scene()["points"]
    return np.column_stack([points["x"], points["y"]])


@pytest.mark.slow
def test_lines_arrows_bars_and_clumps_are_dragged_by_any_part_and_counts_stop_at_zero(board):
    page = board.page
    open_step(page, "geometry", 2)
    view, before = board.view, places(board)
    board.drag((4.5, -1), (3.5, -1))  # on 1.2 x + 0.9 y = 4.5, far from its dot
    assert board.scene()["knobs"]["bias"] == pytest.approx(-3.3, abs=0.05)
    board.drag((0.4, 0.3), (0.4, 1.3))
    assert board.scene()["knobs"]["w"] == pytest.approx([1.2, 1.9], abs=0.05)
    assert board.view == view
    assert np.array_equal(places(board), before)
    press(page, "Reset")
    show_all_tools(page)
    board.click(4.5, -1)
    board.expect_points(len(before) + 1)
    board.drag((4.5, -1), (4.5, -2))  # the point, and not the line beneath it
    assert board.scene()["knobs"]["bias"] == -4.5

    before = places(open_step(page, "least-squares", 1))
    outermost = max(before[-10:], key=lambda place: place[0])
    board.drag(outermost, outermost + np.array([1, -1]))
    assert places(board) - before == pytest.approx(np.array([(0, 0)] * 50 + [(1, -1)] * 10), abs=0.05)

    open_step(page, "encodings", 3)
    named_plot(page, "First").drag((0.2, 0.6), (0.2, 0.1))
    assert board.scene()["knobs"]["First0"] == pytest.approx(1.3, abs=0.03)

    open_step(page, "metrics", 3)
    named_plot(page, "strip").drag((0.5, 0.95), (0.2, 0.95))
    assert board.scene()["knobs"]["threshold"] == pytest.approx(0.2, abs=0.011)

    before = places(open_step(page, "generative", 5))
    board.drag(before[before[:, 0].argmax()], (5.5, -0.5))
    board.click(-0.5, 8.5)
    assert places(board).min() == 0
    assert len(places(board)) == len(before) + 1
    expect(page.locator(".lc-plot-title").first).to_contain_text("Multinomial")


@pytest.mark.slow
def test_reset_and_a_change_of_step_restore_the_zoom_the_pan_and_a_turned_solid(visit):
    board = Board(visit("/logistic")).wait()
    page, chart = board.page, board.page.get_by_test_id("chart")
    open_step(page, "logistic", 2)
    expect(chart).to_have_attribute("data-drawn", "true")
    view, eye = board.area.get_attribute("data-view"), chart.evaluate(CAMERA)
    press(page, "Zoom in")
    board.drag((0, 3), (2, 1))
    chart.drag_to(chart, source_position={"x": 150, "y": 200}, target_position={"x": 250, "y": 260}, steps=5)
    expect(board.area).not_to_have_attribute("data-view", view)
    assert chart.evaluate(CAMERA) != pytest.approx(eye, abs=0.05)
    press(page, "Reset")
    expect(board.area).to_have_attribute("data-view", view)
    restored = f"([chart, eye]) => ({CAMERA})(chart).every((part, i) => Math.abs(part - eye[i]) < 0.01)"
    page.wait_for_function(restored, arg=[chart.element_handle(), eye])

    view = open_step(page, "geometry", 1).area.get_attribute("data-view")
    press(page, "Zoom in")
    expect(board.area).not_to_have_attribute("data-view", view)
    press(page, "Next")
    expect(board.area).to_have_attribute("data-view", view)


def test_a_projector_puts_a_hidden_tool_down_and_pages_on_to_the_next_lesson(board, server):
    page, first = board.page, LESSONS[1]
    open_step(page, first.route, len(first.steps))
    size = board.number("points")
    press(page, "Erase")
    page.get_by_role("button", name="Projector").click()
    expect(page.get_by_role("button", name="Erase")).to_be_hidden()
    board.scene()
    page.mouse.click(*board.at(0.1, 0.9))
    board.expect_points(size + 1)

    page.keyboard.press("PageDown")
    expect(page.locator(".lc-panel h2")).to_have_text("Your turn")
    page.keyboard.press("PageDown")
    expect(page.locator(".lc-worked")).to_be_visible()
    board.scene()
    entries = page.evaluate("history.length")
    page.evaluate("for (const _ of 'ab') document.dispatchEvent(new KeyboardEvent('keydown', {key: 'PageDown'}))")
    expect(page.locator(".lc-panel h2")).to_have_text(LESSONS[2].steps[0].title)
    expect(page).to_have_url(f"{server.address_of(LESSONS[2].route)}?projector=true")
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    assert page.evaluate("history.length") == entries + 1


@pytest.mark.slow
def test_share_and_the_playground_get_what_the_step_shows(board):
    page = board.page
    open_step(page, "geometry", 1)
    dialog = open_dialog(page, "Share")
    expect(dialog).to_contain_text("set by hand")
    expect(dialog.get_by_role("button", name="Script")).to_have_count(0)
    close_dialog(page)

    open_step(page, "neighbors", 3)
    press(page, "Manhattan")
    board.wait_until("scene => scene.knobs.metric")
    page.get_by_role("button", name="Open in the Playground").click()
    expect(page.locator(".lc-steps")).to_have_count(0)
    opened = board.wait_until("scene => scene.method.name === 'knn'")["method"]["settings"]
    assert (opened["k"], opened["metric"]) == (3, "manhattan")


@pytest.mark.slow
def test_on_a_phone_the_instruction_comes_first_and_the_board_stays_put(visit):
    page = Board(visit("/losses", size=(390, 844))).wait().page
    board = open_step(page, "losses", 2)
    top = board.area.bounding_box()["y"]
    tasks = page.locator(".lc-task").all()
    assert len(tasks) == 2
    assert all(task.bounding_box()["y"] < top for task in tasks)
    assert page.locator(".lc-table").bounding_box()["y"] > top
    for name in "Relabel", "Erase", *["New class"] * 8, "Class A":
        press(page, name)
        board.scene()
        assert board.area.bounding_box()["y"] == top, name
    page.get_by_text("The derivation").click()
    assert page.locator("[data-testid=stExpander], footer > details").bounding_box()["width"] > 360


@pytest.mark.slow
def test_the_keyboards_focus_stays_on_a_button_that_is_rebuilt_or_disabled(board):
    page = board.page

    def enter(name, times=1):
        button = page.get_by_role("button", name=name, exact=True)
        button.focus()
        for _ in range(times):
            page.keyboard.press("Enter")
            board.scene()
        return button

    expect(enter("New class", 2)).to_be_focused()
    assert len(board.scene()["classes"]) == 4
    enter("New class", 6)
    expect(page.get_by_role("button", name="Class J")).to_be_focused()
    undo = enter("Undo", 9)
    expect(undo).to_be_disabled()
    expect(undo).to_be_focused()

    open_step(page, "margin", 2)
    previous = enter("Previous", 2)
    expect(previous).to_be_disabled()
    expect(previous).to_be_focused()
    skip_to_the_result(page)
    page.keyboard.press("Tab")  # so that the focus is the keyboard's, and not where a click left it
    page.get_by_role("slider").focus()
    page.keyboard.press("PageDown")
    expect(page.locator(".lc-panel")).to_be_focused()
