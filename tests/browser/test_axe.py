"""axe finds nothing on any page or dialog. test_lessons.py runs it on every step of every lesson."""

import pytest
from playwright.sync_api import expect

from app import SECTIONS
from linclass_app.hosts.sections import JOIN_ROUTE, by_route
from pages.lessons import LESSONS
from tests.browser.test_lessons import DESCRIPTIONS, assert_plots_have_tables, settle
from tests.support import decks
from tests.support.axe import violations, violations_in_both_themes
from tests.support.dialogs import open_dialog, upload

pytestmark = pytest.mark.slow

ROUTES = [route for route in by_route(SECTIONS) if route not in {lesson.route for lesson in LESSONS}]
UNFOLD = "buttons => buttons.forEach(button => button.click())"
STAGE = "document.querySelector('.lc-stage').stage"
# These open a room, a page or the print view, which the tests below reach by their buttons.
NEED_MORE = {"room", "step_page", "print", "hand_out"}


def unfold(page):
    page.locator(".lc-fold-bar > [aria-expanded=false]").evaluate_all(UNFOLD)


def in_open_dialog(page, name):
    dialog = page.locator("dialog[open]").last
    expect(dialog.locator("button, p, a, input").nth(1)).to_be_attached()
    expect(dialog.locator("[aria-busy=true]")).to_have_count(0)
    found = [f"{name}, {each}" for each in violations_in_both_themes(page)]
    page.keyboard.press("Escape")
    return found


@pytest.mark.parametrize("route", ROUTES)
def test_axe_finds_nothing_on_a_page_with_its_folds_open_and_each_plot_has_a_table(visit, route):
    page = visit(f"/{route}")
    settle(page)
    unfold(page)
    settle(page)
    assert violations_in_both_themes(page) == []
    assert all("point" in board for board in page.get_by_test_id("board").evaluate_all(DESCRIPTIONS))
    assert_plots_have_tables(page)


def test_axe_finds_nothing_on_the_page_that_joins_a_room(visit):
    page = visit(f"/{JOIN_ROUTE}")
    expect(page.get_by_role("button", name="Join")).to_be_visible()
    assert violations(page) == []


def test_axe_finds_nothing_in_any_dialog(board):
    page, found = board.page, []
    for name in set(page.evaluate(f"Object.keys({STAGE}.dialogs)")) - NEED_MORE:
        page.evaluate(f"name => void {STAGE}.dialogs[name]()", name)
        found += in_open_dialog(page, name)
    expect(upload(page, b"a,b,class\n1,2,p\n3,4,q\n").get_by_role("button", name="Use these points")).to_be_visible()
    found += in_open_dialog(page, "a file")
    open_dialog(page, "Share").get_by_role("button", name="Figure").click()
    expect(page.get_by_role("img", name="Preview")).to_be_visible()
    found += in_open_dialog(page, "figure")

    page.reload()
    board.wait()
    decks.add_to_deck(page, "A step")
    decks.go(page, "Teaching", "My deck")
    expect(page.locator(".lc-editor")).to_be_visible()
    settle(page)
    found += violations_in_both_themes(page)
    open_dialog(page, "Hand out")
    found += in_open_dialog(page, "hand out")
    decks.press(page, "Print")
    expect(page.locator(".lc-printed-step")).to_be_visible()
    found += in_open_dialog(page, "print")
    assert found == []
