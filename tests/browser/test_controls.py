"""A page's controls, worked by mouse, touch and keyboard."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from linclass_app.catalogue import method
from linclass_app.fitting import fit_points
from linclass_app.opening import opening_scene
from linclass_app.sharing import link
from tests.support.board import Board, choose

pytestmark = pytest.mark.on_any_host


def settings(board):
    return board.scene()["method"]["settings"]


def press(board, name):
    board.page.get_by_role("button", name=name, exact=True).click()


def type_number(board, label, text):
    field = board.page.get_by_role("textbox", name=label)
    field.fill(text)
    field.press("Enter")
    return field


def along(slider, share):
    box = slider.bounding_box()
    return box["x"] + share * box["width"], box["y"] + box["height"] / 2


def test_a_slider_refits_while_it_is_held_and_is_one_step_of_undo(board):
    slider, mouse = board.page.get_by_role("slider", name="Penalty l2"), board.page.mouse
    mouse.move(*along(slider, 0.6))
    mouse.down()
    seen = []
    for share in (0.7, 0.72, 0.9):
        mouse.move(*along(slider, share))
        seen.append((settings(board)["l2"], board.number("revision")))
    mouse.up()
    for earlier, later in pairwise(seen):
        assert earlier[0] < later[0]
        assert earlier[1] < later[1]
    press(board, "Undo")
    assert settings(board)["l2"] == 1
    expect(slider).to_have_attribute("aria-valuetext", "1")


@pytest.mark.slow
def test_a_number_can_be_typed_between_the_notches_and_arrows_go_on_from_it(board):
    for text, value in ("0.037", 0.037), (" 2,5 ", 2.5), ("1e-5", 1e-5), ("123.456789", 123.456789):
        type_number(board, "Penalty l2", text)
        assert settings(board)["l2"] == value
    board.page.get_by_role("slider", name="Penalty l2").press("ArrowLeft")
    assert settings(board)["l2"] == 100
    for text, value in ("1,234", 1234), ("Auto", None):
        type_number(board, "Epoch limit", text)
        assert settings(board)["max_epochs"] == value


def test_a_typed_value_that_makes_no_sense_is_refused_beside_its_field(board):
    before, alerts = board.scene(), board.page.get_by_role("alert")
    for label, text, cause in [
        *(("Penalty l2", text, "Type a number from 0 to 1e9.") for text in ("lots", "-1", "", "0x10", "1e999")),
        ("Penalty l2", "1,000", "That comma could mean two things."),
        ("Epoch limit", "2.5", "Type a whole number from 1 to 5000, or “auto”."),
    ]:
        field = type_number(board, label, text)
        expect(alerts).to_contain_text(cause)
        expect(field).to_have_value(text)
        field.press("Escape")
        expect(alerts).to_have_count(0)
    type_number(board, "Penalty l2", "lots")
    board.page.get_by_role("checkbox", name="Shading").focus()
    expect(board.page.get_by_role("textbox", name="Penalty l2")).to_have_value("1")
    expect(board.stage).to_contain_text("Penalty l2 is still 1. Type a number")
    assert board.scene() == before


@pytest.mark.slow
def test_undo_is_the_scenes_from_a_settled_number_and_from_a_menu(board):
    before = board.scene()
    field = type_number(board, "Penalty l2", "500")
    assert settings(board)["l2"] == 500
    field.press("Control+z")
    assert board.scene() == before
    expect(field).to_have_value("1")
    for key in "ArrowDown", "Control+z":
        board.page.get_by_role("combobox", name="Classifier").press(key)
        assert (board.scene() == before) == (key == "Control+z")


@pytest.mark.slow
def test_a_projector_opens_the_controls_on_request(visit):
    board = Board(visit("/?projector=true")).wait()
    expect(board.page.get_by_role("combobox", name="Classifier")).to_be_hidden()
    press(board, "Controls")
    press(board, "ROC")
    choose(board.page, "Classifier", "Linear SVM")
    for part in (
        board.area,
        board.page.get_by_role("slider", name="Cost C"),
        board.page.get_by_text("Training accuracy"),
    ):
        expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("path", "size"), [("/", (390, 800)), ("/training", (360, 640))])
@pytest.mark.slow
def test_on_a_phone_a_slider_and_the_board_that_it_moves_are_in_view_together(visit, path, size):
    page = visit(path, size=size, has_touch=True, is_mobile=True)
    board = Board(page).wait()
    page.get_by_role("button", name="Controls").tap()
    choose(page, "Classifier", "Logistic regression")
    slider = page.get_by_role("slider", name="Penalty l2")
    slider.scroll_into_view_if_needed()
    area, drawer = board.area.bounding_box(), page.locator(".lc-drawer").bounding_box()
    assert area["y"] > 50
    assert area["y"] + area["height"] <= drawer["y"]

    devtools = page.context.new_cdp_session(page)
    x, y = along(slider, 0.9)
    for kind, down in ("touchStart", [0]), ("touchMove", [20]), ("touchMove", [40]), ("touchEnd", []):
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y + d} for d in down]})
    assert settings(board)["l2"] == 1, "scrolling past it moved it"
    slider.tap(position={"x": 1, "y": 10})
    assert settings(board)["l2"] == 0
    slider.press("Control+z")
    assert settings(board)["l2"] == 1
    for kind, share in ("touchStart", 0.6), ("touchMove", 0.7), ("touchMove", 0.9):
        x, y = along(slider, share)
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    board.wait_until("scene => scene.method.settings.l2 > 50")
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.get_by_role("button", name="Close").tap()
    press(board, "Undo")
    assert settings(board)["l2"] == 1


@pytest.mark.slow
def test_the_address_is_tidied_without_adding_to_the_history(visit, server):
    page = visit(f"/compare?scene={link.encode(opening_scene())}")
    entries = page.evaluate("history.length")
    Board(page).wait()
    for button, query in ("Projector", "?projector=true"), ("Leave projector mode", ""):
        page.get_by_role("button", name=button).click()
        page.wait_for_url(lambda url, query=query: url == server.address_of("compare") + query)
    assert page.evaluate("history.length") == entries


@pytest.mark.slow
def test_the_view_waits_until_a_data_slider_is_let_go(board):
    press(board, "Data settings")
    slider, mouse, view = board.page.get_by_role("slider", name="Spread"), board.page.mouse, board.view
    mouse.move(*along(slider, 0.3))
    mouse.down()
    mouse.move(*along(slider, 1))
    assert board.scene()["frame"][1] > view[1]
    assert board.view == view
    mouse.up()
    assert board.scene()["frame"][1] <= board.view[1] + 1e-3


@pytest.mark.slow
def test_on_a_phone_a_compared_classifiers_settings_open_with_its_board_in_view(visit):
    page = visit("/compare", size=(390, 800), has_touch=True, is_mobile=True)
    Board(page).wait()
    for name in "Controls", "Settings 2":
        page.get_by_role("button", name=name).tap()
    area, drawer = Board(page, 1).area.bounding_box(), page.locator(".lc-drawer").bounding_box()
    assert 50 < area["y"] < drawer["y"] - area["height"]
    expect(page.get_by_role("slider", name="Penalty l2").last).to_be_in_viewport()


@pytest.mark.slow
def test_a_score_thresholds_notches_follow_the_scores(board):
    slider, points = board.page.get_by_role("slider", name="Threshold"), opening_scene().points
    for name, key in ("Fisher's discriminant", "fisher"), ("Least squares", "least_squares"):
        choose(board.page, "Classifier", name)
        board.wait_until(f"scene => scene.method.name === '{key}'")
        slider.press("ArrowRight")
        largest = abs(fit_points(points, method(key)).scores(points.X)).max()
        assert 0.01 < settings(board)["threshold"] / largest <= 0.02
