"""No stored deck locks its owner out."""

import pytest
from playwright.sync_api import expect

from linclass_app.course.decks.saved import encode
from tests.decks.visitors import quiz
from tests.support.board import Board
from tests.support.dialogs import open_dialog

# As if drawing the deck had frozen the tab, which then runs no timer of ours.
NO_SHORT_TIMERS = "{ const real = setTimeout; window.setTimeout = (run, ms) => ms === 500 ? 0 : real(run, ms); }"
NOTES = "Object.keys(localStorage).filter((key) => key.endsWith('opening-deck')).length"


@pytest.mark.slow
def test_a_deck_that_stopped_one_tab_is_not_opened_by_the_next(visit, server):
    first = visit(f"/deck?deck={encode(quiz())}")
    Board(first).wait()
    healthy, frozen, later = (first.context.new_page() for _ in range(3))
    healthy.goto(f"{server.url}/deck")
    Board(healthy).wait()
    healthy.wait_for_function(f"{NOTES} === 0")
    frozen.add_init_script(NO_SHORT_TIMERS)
    frozen.goto(f"{server.url}/deck")
    frozen.wait_for_function(f"{NOTES} === 1")
    later.wait_for_timeout(2000)
    later.goto(f"{server.url}/deck")
    expect(later.locator(".lc-banner")).to_contain_text("It is in My decks.")
    expect(later.get_by_test_id("board")).to_have_count(0)
    expect(open_dialog(later, "My decks")).to_contain_text("Quiz")
