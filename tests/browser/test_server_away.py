"""What the whole page shows while the server is away."""

import pytest
from playwright.sync_api import expect

from linclass_app.sharing import link
from pages.lessons.least_squares import LESSON
from tests.exercises.working import act, typed
from tests.support.board import Board
from tests.support.decks import press
from tests.support.guides import show_all_tools, skip_to_the_result
from tests.support.rooms import PHONE
from tests.support.server import Server
from tests.support.worksheet import box, enter

# Streamlit shows its dialog once it has asked for the server's health in vain a few times.
FAILED_CHECKS = 7


@pytest.mark.slow
def test_a_typed_row_shows_at_once_and_only_the_board_says_that_the_server_is_away(visit):
    scene = act(act(typed((0, 0, "no"), (2, 0, "yes")), "worksheet", True), "sheet", "points")
    with Server() as server:
        board = Board(visit(f"/?scene={link.encode(scene)}", at=server.url)).wait()
        page = board.page
        board.wait_until("scene => scene.knobs.worksheet")
        server.kill()
        for _ in range(FAILED_CHECKS):
            page.wait_for_event("requestfailed", lambda request: request.url.endswith("_stcore/host-config"))
        expect(page.get_by_role("dialog")).to_have_count(0)
        for number, name in (3, "yes"), (4, "maybe"):
            box(page, "x₁ of a new point").fill(str(number))
            box(page, "x₂ of a new point").fill("1")
            enter(page, "Class of a new point", name)
            expect(box(page, f"x₁ of point {number}")).to_have_value(str(number))
            expect(box(page, f"Class of point {number}")).to_have_value(name)
        enter(page, "x₂ of point 4", "7")
        expect(page.locator(".lc-banner")).to_contain_text("Reconnecting… Your edits are kept")
        server.start()
        board.expect_points(4)
        points = board.scene()["points"]
        assert (points["x"], points["y"]) == ([0, 2, 3, 4], [0, 0, 1, 7])


def test_the_board_says_that_an_address_has_no_page(visit):
    page = visit("/deck-of-last-year")
    expect(page.locator(".lc-banner")).to_contain_text("There is no page at that address")


@pytest.mark.parametrize("device", [{}, PHONE], ids=["laptop", "phone"])
@pytest.mark.slow
def test_a_point_goes_to_the_step_on_screen_and_the_notice_leaves_the_tools_free(visit, device):
    with Server() as server:
        board = Board(visit(f"/{LESSON.route}", at=server.url, **device)).wait()
        page, banner = board.page, board.page.locator(".lc-banner")
        skip_to_the_result(page)
        show_all_tools(page)
        server.kill()
        expect(banner).to_contain_text("Reconnecting")
        press(page, "Next")
        page.mouse.click(*board.at(0.05, 0.95))
        expect(banner).to_contain_text("Your edits are kept")
        expect(banner).to_be_in_viewport(ratio=1)
        tools = page.locator(".lc-toolbar").bounding_box()
        assert banner.bounding_box()["y"] > tools["y"] + tools["height"]
        server.start()
        assert len(board.wait_until("scene => scene.knobs.step === 1")["points"]["id"]) == len(LESSON.scene(1).points)
        press(page, "Previous")
        board.expect_points(len(LESSON.scene(0).points) + 1)
