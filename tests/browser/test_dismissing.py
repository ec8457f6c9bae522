"""A press that closes a menu, a tooltip or a dialog does nothing else, by mouse and by touch."""

import pytest
from playwright.sync_api import expect

from tests.support.board import Board
from tests.support.dialogs import chosen_option, open_dialog, upload
from tests.support.rooms import PHONE

DEVICES = pytest.mark.parametrize("has_touch", [False, True], ids=["mouse", "touch"])


class Hand:
    def __init__(self, page, has_touch):
        self.press_at = page.touchscreen.tap if has_touch else page.mouse.click
        self.page, self.has_touch = page, has_touch

    def press(self, target):
        if self.has_touch:
            target.tap()
        else:
            target.click()

    def closes(self, opener, is_open, place):
        board = Board(self.page)
        before = board.scene()
        self.press(opener)
        expect(is_open).to_be_visible()
        self.press_at(*place)
        expect(is_open).to_be_hidden()
        assert board.scene() == before


def middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@DEVICES
@pytest.mark.on_any_host
@pytest.mark.slow
def test_the_press_that_closes_something_does_nothing_else_and_the_next_one_acts(visit, has_touch):
    page = visit(has_touch=has_touch)
    board, hand = Board(page).wait(), Hand(page, has_touch)
    on_board, on_moons = board.at(0.05, 0.95), middle(button(page, "Moons"))
    on_slider = middle(page.get_by_role("slider", name="Penalty l2"))
    for place in on_board, on_moons, on_slider:
        hand.closes(button(page, "Add outliers"), button(page, "On the wrong side"), place)
        hand.closes(button(page, "Lessons"), page.locator("[aria-expanded=true]:not(.lc-stage *)"), place)
    hand.closes(page.locator(".lc-help:visible").first, page.locator(".lc-help:focus"), on_board)
    hand.closes(button(page, "My scenes"), page.get_by_role("dialog"), on_moons)
    hand.closes(page.get_by_role("button", name="Share"), page.get_by_role("dialog"), on_moons)
    hand.closes(page.get_by_role("combobox", name="Classifier"), page.locator("select:open"), on_board)
    if has_touch:  # the keyboard on the screen
        hand.closes(page.get_by_role("textbox", name="Penalty l2"), page.locator("input:focus"), on_board)
    hand.press_at(*board.at(0.1, 0.9))  # in the same place it would be a double click
    board.expect_points(201)


@pytest.mark.on_any_host
def test_a_double_click_that_closes_a_menu_adds_no_point_and_a_later_click_there_does(board):
    page, place, before = board.page, board.at(0.05, 0.95), board.scene()
    button(page, "Add outliers").click()
    page.mouse.dblclick(*place)
    expect(button(page, "On the wrong side")).to_be_hidden()
    assert board.scene() == before
    page.wait_for_timeout(600)
    page.mouse.click(*place)
    board.expect_points(201)


@DEVICES
@pytest.mark.slow
def test_streamlits_main_menu_and_a_dialogs_menu_take_the_press_that_closes_them(visit, has_touch):
    page = visit("/compare", has_touch=has_touch)
    board, hand = Board(page).wait(), Hand(page, has_touch)
    hand.closes(button(page, "Main menu"), page.get_by_role("menu"), board.at(0.1, 0.9))
    dialog = open_dialog(page, "Share")
    expect(dialog.get_by_role("combobox")).to_be_visible()
    on_close = middle(button(dialog, "Close"))
    dialog.get_by_role("combobox").scroll_into_view_if_needed()
    is_open = page.locator("select:open")
    hand.closes(dialog.get_by_role("combobox"), is_open, on_close)
    hand.press(dialog.get_by_role("combobox"))
    expect(is_open).to_be_visible()
    page.keyboard.press("Escape")
    expect(is_open).to_be_hidden()
    dialog.get_by_role("combobox").select_option(index=1)
    expect(chosen_option(dialog, "Python script")).not_to_have_text("Least squares")


@pytest.mark.slow
def test_several_classes_are_ticked_in_a_row_and_the_next_click_acts(board):
    page = board.page
    dialog = upload(page, "\n".join(["a,b,class", *(f"{i},{i * i},c{i % 11}" for i in range(44))]).encode())
    for name in "c1", "c2":
        dialog.get_by_role("checkbox", name=name, exact=True).click()
    button(dialog, "Use these points").click()
    board.expect_points(8)


@pytest.mark.slow
def test_the_tap_that_closes_streamlits_menu_on_a_phone_adds_no_point(visit):
    page = visit(**PHONE)
    place = Board(page).wait().at(0.97, 0.5)
    opener, is_open = page.get_by_test_id("stExpandSidebarButton"), page.locator("[data-collapsed=false]")
    Hand(page, has_touch=True).closes(opener, is_open, place)


@pytest.mark.slow
def test_a_sites_menu_on_a_phone_folds_nothing_until_the_tap_is_over(visit, site):
    page = visit(at=site.url, **PHONE)
    board, hand = Board(page).wait(), Hand(page, has_touch=True)
    before = board.scene()
    for name in "Menu", "Lessons", "Teaching":
        hand.press(button(page, name))
    expect(button(page, "Teaching")).to_have_attribute("aria-expanded", "true")
    expect(button(page, "Lessons")).to_have_attribute("aria-expanded", "false")
    hand.press_at(*board.at(0.99, 0.9))
    expect(page.get_by_role("navigation", name="Pages")).to_be_hidden()
    assert board.scene() == before


@pytest.mark.on_any_host
@pytest.mark.slow
def test_the_help_of_a_switch_does_not_work_the_switch(board):
    button(board.page, "Data settings").click()
    before = board.scene()
    board.page.locator(".lc-switch", has_text="Equal scales").locator(".lc-help").click()
    assert board.scene() == before
