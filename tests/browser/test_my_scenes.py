"""My scenes: whatever a visitor does, a scene that they edited can be opened again."""

import json
import re

import pytest
from playwright.sync_api import expect

from linclass_app.data.sources import recipe
from linclass_app.opening import new_scene
from linclass_app.sharing import link
from tests.browser.test_keeping import CABLE, new_tab
from tests.browser.test_lessons import assert_accessible_in_both_themes
from tests.support.board import Board
from tests.support.dialogs import download, open_dialog
from tests.support.guides import show_all_tools
from tests.support.my_scenes import entries, open_list, sizes, wait_until_kept

pytestmark = pytest.mark.on_any_host

LINK = f"/?scene={link.encode(new_scene(recipe('moons', {'size': 50})))}"
FILL_STORAGE = """() => {
  for (let size = 2 ** 20, n = 0; size >= 1; )
    try { localStorage[`filler${n++}`] = 'x'.repeat(size) } catch { size /= 2 }
}"""


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def add(board, across=0.03):
    show_all_tools(board.page)
    size = len(board.scene()["points"]["id"])
    board.page.mouse.click(*board.at(across, 0.03))
    board.expect_points(size + 1)


def open_with(board, points):
    open_list(board.page).get_by_role("listitem").filter(has_text=f"{points} points").get_by_role(
        "button", name="Open"
    ).click()
    board.expect_points(points)


def test_a_scene_is_named_copied_opened_deleted_and_brought_back(board):
    page, name = board.page, "<b>Week 3</b> & $x$"
    add(board)
    dialog = open_list(page)
    expect(dialog.get_by_role("listitem")).to_have_text([re.compile(r"Blobs201 points · .*\d.* · on the board")])
    assert_accessible_in_both_themes(page)
    press(dialog, "Rename")
    page.keyboard.type(f"{name}\n")
    press(dialog, "Copy")
    expect(dialog.locator("strong")).to_have_text([f"{name} (copy)", name])
    press(dialog, f"Open {name} (copy)")
    add(board, 0.1)
    assert sizes(page) == [202, 201]
    dialog = open_list(page)
    press(dialog.get_by_role("listitem").last, "Delete")
    assert sizes(page) == [202]
    press(dialog, "Bring it back")
    press(dialog, f"Open {name}")
    board.expect_points(201)
    assert [entry["name"] for entry in entries(page)] == [f"{name} (copy)", name]


@pytest.mark.slow
def test_a_link_a_look_and_a_reload_leave_the_visitors_scene(board, server):
    add(board)
    own, page = board.scene(), board.page
    page.goto(server.url + LINK)
    board.expect_points(50)
    press(page, "ROC")
    board.scene()
    page.reload()
    board.expect_points(50)
    open_with(board, 201)
    assert board.scene() == own


@pytest.mark.slow
def test_a_lessons_points_start_an_entry_of_their_own(board, server):
    add(board)
    board.page.goto(f"{server.url}/margin")
    add(board.wait())
    size = board.number("points")
    board.page.get_by_role("button", name="Open in the Playground").click()
    expect(board.page.get_by_role("button", name="My scenes")).to_be_visible()
    board.expect_points(size)
    board.page.reload()
    board.expect_points(size)
    assert [(entry["title"][:7], entry["edited"], entry.get("lesson")) for entry in entries(board.page)] == [
        ("Lesson:", True, None),
        ("Lesson:", True, "margin"),
        ("Blobs", True, None),
    ]
    open_with(board, 201)


@pytest.mark.slow
def test_looking_in_an_older_tab_writes_nothing_and_editing_there_keeps_both(board, server):
    add(board)
    wait_until_kept(board.page, 201)
    older = new_tab(board, server.url)
    add(board, 0.1)
    add(board, 0.2)
    board.page.close()
    press(older.page, "More")
    older.scene()
    assert sizes(older.page) == [203]
    add(older, 0.3)
    expect(older.stage).to_contain_text("My scenes keeps both")
    add(older, 0.4)
    add(older, 0.5)
    assert sizes(older.page) == [204, 203]


@pytest.mark.slow
def test_back_does_not_open_a_link_again_over_its_edits(visit):
    board = Board(visit(LINK)).wait()
    add(board)
    board.page.get_by_role("link", name="Compare").click()
    expect(board.page.get_by_test_id("board")).to_have_count(2)
    board.page.go_back()
    expect(board.page.get_by_test_id("board")).to_have_count(1)
    assert len(board.scene()["points"]["id"]) == 51


def test_undo_and_redo_survive_a_reload(board):
    for across in 0.03, 0.1, 0.2:
        add(board, across)
    press(board.page, "Undo")
    board.expect_points(202)
    board.page.reload()
    board.expect_points(202)
    for name, points in ("Redo", 203), ("Undo", 202), ("Undo", 201), ("Undo", 200):
        press(board.page, name)
        board.expect_points(points)
    assert sizes(board.page) == [200]


def go_offline(board):
    board.page.add_init_script(CABLE)
    board.page.reload()
    board.wait().page.evaluate("unplug()")
    expect(board.stage).to_contain_text("Reconnecting")


@pytest.mark.needs_server
def test_edits_made_offline_outlive_their_tab_unless_they_were_undone(board, server):
    go_offline(board)
    board.click(4, 4)
    for name in "Clear", "ROC", "Undo", "Iris":
        press(board.page, name)
    assert [edit["kind"] for edit in entries(board.page)[0]["pending"]] == ["add", "load"]
    board.page.close()
    again = new_tab(board, server.url)
    again.expect_points(150)
    open_with(again, 201)


@pytest.mark.needs_server
@pytest.mark.slow
def test_an_undo_made_offline_shows_at_once_and_outlives_its_tab(board, server):
    add(board)
    add(board, 0.1)
    press(board.page, "Iris")
    add(board)
    go_offline(board)
    for _ in range(3):
        press(board.page, "Undo")
    assert board.stage.evaluate("element => element.stage.session.points.id.length") == 201
    board.page.close()
    again = new_tab(board, server.url)
    again.expect_points(201)
    assert sizes(again.page) == [201, 150]


@pytest.mark.needs_server
@pytest.mark.slow
def test_an_entry_that_is_opened_has_the_edits_of_the_tab_that_closed_offline(board, server):
    press(board.page, "Moons")
    board.scene()
    other = new_tab(board, server.url)
    press(other.page, "Rings")
    other.scene()
    go_offline(board)
    for across in 0.03, 0.1, 0.2:
        board.page.mouse.click(*board.at(across, 0.03))
    board.page.close()
    press(open_list(other.page), "Open Moons")
    open_dialog(other.page, "Share")
    assert len(json.loads(download(other.page, "Scene file"))["points"]["id"]) == 203


@pytest.mark.needs_server
@pytest.mark.slow
def test_a_data_set_chosen_offline_does_not_stick_to_the_entry_before_it(board):
    go_offline(board)
    press(board.page, "Iris")
    assert entries(board.page)[0]["pending"]
    board.page.evaluate("unplugged = false")
    board.expect_points(150)
    assert [(entry["title"], entry["pending"]) for entry in entries(board.page)] == [("Iris", []), ("Blobs", [])]


@pytest.mark.slow
def test_undo_across_entries_forks_nothing_and_decides_what_a_new_tab_opens(board, server):
    add(board)
    press(board.page, "Clear")
    board.expect_points(0)
    open_with(board, 201)
    add(board, 0.1)
    for points in 201, 0, 201:
        press(board.page, "Undo")
        board.expect_points(points)
        entries(board.page)
    new_tab(board, server.url).expect_points(201)
    press(board.page, "Undo")
    board.expect_points(200)
    assert sizes(board.page) == [200, 0]


@pytest.mark.slow
def test_a_duplicated_tab_cannot_undo_away_what_this_one_shows(board, server):
    add(board)
    wait_until_kept(board.page, 201)
    with board.page.expect_popup() as opened:
        board.page.evaluate("void open(location.href)")
    duplicate = Board(opened.value).wait()
    press(duplicate.page, "Undo")
    wait_until_kept(duplicate.page, 200)
    press(board.page, "Iris")
    board.expect_points(150)
    assert sorted(sizes(board.page)) == [150, 200, 201]


@pytest.mark.slow
def test_only_entries_that_nobody_edited_or_named_are_dropped(board):
    add(board)
    press(board.page, "Iris")
    board.expect_points(150)
    dialog = open_list(board.page)
    press(dialog.get_by_role("listitem", name="Iris"), "Rename")
    board.page.keyboard.type("Mine\n")
    press(dialog, "Close")
    for thumbnail in board.page.locator(".lc-thumbnails button").all():
        thumbnail.click()
        board.scene()
        kept = entries(board.page)
    assert [(entry["name"], entry["edited"]) for entry in kept] == [("", False)] * 5 + [("Mine", False), ("", True)]


@pytest.mark.slow
def test_entries_written_in_one_millisecond_keep_their_order(board):
    board.page.evaluate("() => { const now = Date.now(); Date.now = () => now }")
    add(board)
    for name, points in ("Iris", 150), ("Clear", 0):
        press(board.page, name)
        board.expect_points(points)
    kept = entries(board.page)
    assert sizes(board.page)[-1] == 201
    assert len({entry["time"] for entry in kept}) == len(kept) > 1


@pytest.mark.slow
def test_full_storage_is_reported_and_the_scene_is_kept_once_there_is_room(board):
    add(board)
    press(board.page, "Iris")
    board.expect_points(150)
    add(board)
    assert sizes(board.page) == [151, 201]
    board.page.evaluate(FILL_STORAGE)
    add(board, 0.1)
    expect(board.stage).to_contain_text("storage is full")
    assert sizes(board.page) == [151, 201]
    dialog = open_list(board.page)
    expect(dialog.get_by_role("alert")).to_contain_text("storage is full")
    press(dialog.get_by_role("listitem", name="Blobs"), "Delete")
    expect(dialog.get_by_role("alert")).to_be_hidden()
    assert sizes(board.page) == [152]


@pytest.mark.slow
def test_without_storage_the_app_works_and_the_list_says_why_it_is_empty(visit, server):
    page = visit("/_stcore/health")
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})"
    )
    page.goto(server.url)
    add(Board(page).wait())
    expect(open_list(page)).to_contain_text("store nothing")
