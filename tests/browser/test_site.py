"""A static site under a sub-path: its menu, its dialogs and its long fits."""

import pytest
from playwright.sync_api import expect

from benchmarks.costly import costly_document
from linclass_app.course.decks.saved import write_deck_file
from linclass_app.sharing.document import from_document
from pages.lessons import LESSONS
from tests.browser.test_lessons import assert_accessible_in_both_themes
from tests.decks.visitors import quiz
from tests.files.test_workbook import END, ROWS, edited, workbook
from tests.support import decks
from tests.support.board import STARTING, Board
from tests.support.dialogs import accept, close_dialog, download, open_dialog, share_link, tick_feature, upload
from tests.support.saved_scene import open_scene
from tests.support.site import BLANK, go

# Resolves after this many frames, if the picture is still being worked on.
FRAMES_WHILE_BUSY = """async ({stage: {session}}) => {
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
    return !session.isFinished;
}"""


@pytest.fixture
def board(visit, site):
    return Board(visit("/", at=site.url)).wait()


def link_of(page):
    address = open_dialog(page, "Share").get_by_role("region", name="The link").inner_text()
    close_dialog(page)
    return address


def test_pages_and_back_share_one_python(board):
    page, workers = board.page, []
    page.on("worker", workers.append)
    board.click(-4, 4)
    go(page, "Compare")
    expect(page.get_by_test_id("board")).to_have_count(2)
    board.expect_points(201)
    go(page, "Map of the course", "Lessons")
    assert_accessible_in_both_themes(page)
    page.locator(".lc-link").first.click()
    expect(page).to_have_title(f"{LESSONS[0].page.title} · LinClass")
    page.get_by_text("The derivation").click()
    expect(page.locator("footer .katex").first).to_be_visible()
    for _ in range(3):
        page.go_back()
    expect(page.get_by_role("button", name="My scenes")).to_be_visible()
    board.expect_points(201)
    assert workers == []
    expect(page.locator(STARTING)).to_have_count(0)


@pytest.mark.slow
def test_nothing_is_offered_that_needs_a_server(board):
    page = board.page
    expect(open_dialog(page, "Share").get_by_role("button", name="Scene file")).to_be_visible()
    assert_accessible_in_both_themes(page)
    for name in "Open a room", "Add to deck", "Cross-check":
        expect(page.get_by_role("button", name=name)).to_have_count(0)
    close_dialog(page)
    expect(open_dialog(page, "Source")).to_contain_text("import numpy as np")
    close_dialog(page)
    go(page, "Open a deck", "Teaching")
    dialog = open_dialog(page, "My decks")
    decks.choose_files(dialog, {"quiz.json": write_deck_file(quiz())})
    expect(page.get_by_role("heading", name="Quiz")).to_be_visible()
    dialog = open_dialog(page, "My decks")
    expect(dialog.get_by_role("button", name="Open Quiz")).to_be_visible()
    for name in "New deck", "Edit":
        expect(dialog.get_by_role("button", name=name)).to_have_count(0)


@pytest.mark.parametrize(("query", "has_menu"), [("", True), ("?embed=true", False), ("?projector=true", False)])
@pytest.mark.slow
def test_projector_mode_and_embedding_put_the_menu_away_and_last_to_the_next_lesson(visit, site, query, has_menu):
    page = visit(f"/{LESSONS[0].route}{query}", at=site.url)
    Board(page).wait()
    expect(page.get_by_role("navigation", name="Pages")).to_be_visible(visible=has_menu)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    Board(page).stage.evaluate("(element, route) => element.stage.navigate(route)", LESSONS[1].route)
    expect(page).to_have_url(f"{site.url}/{LESSONS[1].route}/{query}")
    expect(page.locator(".lc-projector")).to_have_count(int("projector" in query))


@pytest.mark.slow
def test_on_a_phone_the_menu_folds_away(visit, site):
    page = visit("/", at=site.url, size=(390, 800), has_touch=True)
    Board(page).wait()
    expect(page.get_by_role("navigation", name="Pages")).to_be_hidden()
    page.get_by_role("button", name="Menu").tap()
    go(page, LESSONS[0].page.title, "Lessons")
    expect(page.get_by_role("navigation", name="Pages")).to_be_hidden()
    expect(open_dialog(page, "Share").get_by_role("button", name="CSV")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
def test_links_and_scene_files_pass_both_ways(board, visit, site, server):
    board.click(-4, 4)
    board.expect_points(201)
    there = Board(visit(link_of(board.page).removeprefix(site.url))).wait()
    there.expect_points(201)
    there.click(4, 4)
    there.expect_points(202)
    address, file = share_link(there.page), download(there.page, "Scene file")
    board.page.goto(address.replace(server.url, site.url))
    board.expect_points(202)
    decks.press(board.page, "Clear")
    board.expect_points(0)
    upload(board.page, file, "scene.json")
    accept(board.page, "Open this scene")
    board.expect_points(202)
    assert board.scene()["points"] == there.scene()["points"]
    open_dialog(board.page, "Share")
    file = download(board.page, "Scene file")
    close_dialog(there.page)
    expect(upload(there.page, file, "scene.json")).to_contain_text("A scene with 202 points")
    assert download(board.page, "Script").startswith(b'"""')


@pytest.mark.slow
def test_a_damaged_link_says_so_and_leaves_the_scene(visit, site):
    page = visit("/training/?scene=2.abcz", at=site.url)
    expect(page.get_by_role("dialog", name="The link was not opened")).to_contain_text("damaged")
    Board(page).expect_points(10)


@pytest.mark.slow
def test_workbooks_are_read_and_no_file_costs_the_scene(board):
    page = board.page
    board.click(-4, 4)
    huge = edited(END, b'<row><c r="XFD1048576"><v>1</v></c></row>' + END)
    for data, cause in (huge, "too large"), (b'{"a":' + b"[" * 100_000, "not opened"), (b"PK\x03\x04", "damaged"):
        expect(upload(page, data).get_by_role("alert")).to_contain_text(cause)
        close_dialog(page)
    board.expect_points(201)
    expect(upload(page, workbook(ROWS), "points.xlsx")).to_contain_text("3 points")
    assert_accessible_in_both_themes(page)
    tick_feature(page, "height", False)
    accept(page)
    assert board.wait_until("scene => scene.one_feature")["points"]["x"] == [1.234, 3.456, 5.678]


@pytest.mark.slow
def test_a_long_fit_leaves_the_page_alive_and_gives_way(visit, site):
    page = visit(BLANK, at=site.url)
    open_scene(page, f"{site.url}/compare/", from_document(costly_document()))
    board = Board(page)
    expect(page.locator(".lc-banner")).to_contain_text("…")
    assert board.stage.evaluate(FRAMES_WHILE_BUSY)
    first = "({stage: {session}}) => void session.on('picture', (shown) => (window.first ??= JSON.stringify(shown)))"
    board.stage.evaluate(first)
    decks.press(page, "Clear")
    board.expect_points(0)
    # Had it been drawn to its end, a picture of the 5,000 points would have come before this one.
    assert "5,000" not in page.evaluate("first")
