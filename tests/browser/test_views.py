"""A board of many features, worked by mouse, touch and keyboard."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from linclass_app.scene.edits import with_knobs
from tests.support.board import Board, choose
from tests.support.dialogs import download, open_dialog
from tests.support.saved_scene import open_scene
from tests.support.wide import clouds, measured, pixel_of

NOTE_A_TURN = """area => {
  new MutationObserver(() => (window.turned = true)).observe(area, { attributeFilter: ["data-turning"] });
}"""


@pytest.fixture
def show(visit, server):
    def open_board(scene, **options):
        page = visit("/_stcore/health", **options)
        open_scene(page, server.url, scene)
        board = Board(page).wait()
        expect(board.area).to_have_attribute("data-features", str(scene.points.width))
        return settled(board)

    return open_board


def settled(board):
    board.scene()
    expect(board.area).not_to_have_attribute("data-turning", "")
    return board


def press(board, name):
    board.page.get_by_role("button", name=name, exact=True).click()


def test_the_plane_holds_still_in_a_drag_and_turns_afterwards(show):
    board = show(measured("cancer", standardize=True))
    page, caption = board.page, board.page.get_by_test_id("caption")
    expect(caption).to_contain_text("Exact")
    assert board.area.bounding_box()["height"] >= 460
    page.mouse.click(*board.at(0.9, 0.1))
    board.expect_points(570)
    settled(board)
    other, box, revision = pixel_of(board, 5), board.area.bounding_box(), board.number("revision")
    page.mouse.move(*pixel_of(board, -1))
    page.mouse.down()
    page.mouse.move(*board.at(0.6, 0.3), steps=8)
    board.scene()
    expect(caption).to_contain_text("A slice")
    assert board.number("revision") > revision
    assert board.area.bounding_box() == box
    assert pixel_of(board, -1) == pytest.approx(board.at(0.6, 0.3), abs=1)
    assert pixel_of(board, 5) == pytest.approx(other, abs=1e-6)

    board.area.evaluate(NOTE_A_TURN)
    page.mouse.up()
    expect(caption).to_contain_text("Exact")
    page.wait_for_function("window.turned")
    assert pixel_of(settled(board), 5) != pytest.approx(other, abs=1e-6)


def test_every_tool_works_and_a_click_on_a_point_chooses_it(show):
    board = show(with_knobs(clouds(2, 5, size=12), view_kind="components"), reduced_motion="reduce")
    page = board.page
    page.mouse.click(*pixel_of(board, 4))
    assert board.scene()["knobs"]["example"] == 4
    expect(page.get_by_test_id("caption")).to_contain_text("chosen example's values")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    page.mouse.move(*pixel_of(board, 3))
    expect(page.get_by_test_id("prediction")).to_contain_text(re.compile(r"This point, of\s*B →"))

    press(board, "Relabel")
    page.mouse.click(*pixel_of(board, 3))
    assert board.scene()["points"]["label"][3] == 0
    press(board, "Erase")
    page.mouse.click(*pixel_of(board, 6))
    assert 6 not in board.scene()["points"]["id"]
    press(board, "Brush")
    page.mouse.click(*board.at(0.5, 0.5))
    board.expect_points(14)

    press(board, "Add")
    choose(page, "View", "Two features")
    choose(page, "Up", "x₄")
    before = np.array(board.scene()["points"]["values"])
    board.area.focus()
    page.keyboard.press("n")
    page.keyboard.press("Shift+ArrowUp")
    moved = np.array(board.scene()["points"]["values"]) - before
    assert np.argwhere(np.abs(moved) > 0.02).tolist() == [[before[:, 0].argmin(), 3]]


def test_the_keyboards_cursor_stays_on_its_point_when_the_plane_turns(show):
    board = show(clouds(2, 5, size=12))
    board.area.focus()
    for _ in range(6):
        board.page.keyboard.press("n")
    moved = []
    for _ in range(2):
        before = np.array(board.scene()["points"]["values"])
        board.page.keyboard.down("Shift")
        for _ in range(8):
            board.page.keyboard.press("ArrowRight")
        board.page.keyboard.up("Shift")
        after = np.array(settled(board).scene()["points"]["values"])
        moved += np.flatnonzero((after != before).any(axis=1)).tolist()
    assert moved == [moved[0]] * 2


def test_an_exported_figure_has_the_view_and_its_caption(show):
    board = show(with_knobs(measured("wine"), view_kind="features", view_up=12))
    caption = board.page.get_by_test_id("caption").inner_text()
    open_dialog(board.page, "Share")
    words = [text.text for text in ElementTree.fromstring(download(board.page, "SVG")).iterfind(".//{*}text")]
    assert {"alcohol", "proline", "1000"} <= set(words)
    assert caption in " ".join(words)


def test_a_finger_drags_a_point_on_a_phone(show):
    board = show(clouds(3, 4, size=12), size=(390, 800), has_touch=True, reduced_motion="reduce")
    before, (x, y) = np.array(board.scene()["points"]["values"]), pixel_of(board, 2)
    touch = board.page.context.new_cdp_session(board.page)
    for kind, points in (("touchStart", [(x, y)]), ("touchMove", [(x + 25, y + 25)]), ("touchEnd", [])):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]})
    after = np.array(board.scene()["points"]["values"])
    assert np.flatnonzero((after != before).any(axis=1)).tolist() == [2]


def test_a_point_stays_where_it_was_dropped_while_no_picture_comes(show):
    board = show(clouds(2, 5, size=12))
    # The edits are made, as during a slow fit, but the pictures are not shown.
    board.stage.evaluate("element => (element.stage.plots.get('board').update = () => {})")
    target = board.at(0.5, 0.04)
    board.page.mouse.move(*pixel_of(board, 2))
    board.page.mouse.down()
    board.page.mouse.move(*target, steps=3)
    board.page.mouse.up()
    board.scene()
    assert pixel_of(board, 2) == pytest.approx(target, abs=1)

    # And with no engine at all.
    board.stage.evaluate("element => (element.stage.session.refresh = () => {})")
    board.page.mouse.down()
    board.page.mouse.move(*board.at(0.2, 0.96), steps=3)
    board.page.mouse.up()
    board.page.mouse.click(*board.at(0.98, 0.02))
    assert pixel_of(board, 2) == pytest.approx(board.at(0.2, 0.96), abs=1)
    assert pixel_of(board, -1) == pytest.approx(board.at(0.98, 0.02), abs=1)


def test_dragging_the_background_turns_three_features(show):
    board = show(clouds(2, 3, size=12))
    choose(board.page, "View", "3-D")
    before = settled(board).scene()
    board.page.mouse.move(*board.at(0.03, 0.5))
    board.page.mouse.down()
    board.page.mouse.move(*board.at(0.2, 0.6), steps=4)
    board.page.mouse.up()
    after = board.scene()
    assert after["points"] == before["points"]
    assert board.spec()["view"]["angles"] == after["knobs"]["view_angles"] != [-30, 20]
