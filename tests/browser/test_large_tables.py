"""A large table stays with the browser: through reloads and restarts, in other tabs and in My scenes."""

import json

import pytest
from playwright.sync_api import expect

from linclass_app.sharing.document import TABLE_GONE
from linclass_app.sharing.scene_file import read_scene, write_scene
from tests.sharing.scenes import FIXTURES
from tests.support.board import PATIENCE_MS, Board
from tests.support.decks import press
from tests.support.dialogs import accept, close_dialog, download, open_dialog, upload
from tests.support.my_scenes import open_list, wait_until_kept
from tests.support.rooms import gather, set_mode
from tests.support.server import Server
from tests.support.tables import large_scene

# More than a message holds, and more than localStorage does.
ROWS, COLUMNS = 3000, 100
SCENE = large_scene(ROWS, COLUMNS, key="gaussian_nb")
# Calls `use` with the stored tables, and gives the result of the request that it returns.
WITH_TABLES = """async (use, base = "/") => {
    const done = request => new Promise(resolve => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open(`linclass:${base}:v4`));
    return done(use(database.transaction("tables", "readwrite").objectStore("tables")));
}"""
NO_ROOM = "IDBObjectStore.prototype.put = function () { this.transaction.abort(); return {}; }"


def with_tables(page, use):
    return page.evaluate(f"() => ({WITH_TABLES})({use})")


def opened(board, scene=SCENE):
    upload(board.page, write_scene(scene), "wide.json")
    accept(board.page, "Open this scene")
    board.expect_points(len(scene.points))
    return board.page


def values_of(board, point):
    board.scene()
    return board.stage.evaluate("(element, id) => element.stage.session.valuesOf(id)", point)


def type_row(board, point, value):
    edit = {"kind": "move", "typed": True, "id": point, "place": [value] * COLUMNS}
    board.stage.evaluate("(element, edit) => element.stage.session.edit(edit)", edit)


def expect_whole(board):
    board.expect_points(ROWS)
    assert values_of(board, 5) == [1.5] * COLUMNS
    assert values_of(board, ROWS - 1) == SCENE.points.values[-1].tolist()


def test_it_comes_back_with_its_edits_and_their_undo_after_a_reload_and_in_a_second_tab(board):
    page = opened(board)
    type_row(board, 5, 1.5)
    expect_whole(board)
    page.reload()
    expect_whole(board)
    assert page.evaluate("JSON.stringify([localStorage, sessionStorage]).length") < 200_000
    second = page.context.new_page()
    second.goto(page.url)
    expect_whole(Board(second))
    page.get_by_role("button", name="Undo").click()
    assert values_of(board, 5) == SCENE.points.values[5].tolist()
    open_dialog(page, "Share")
    assert read_scene(download(page, "Scene file")).points == SCENE.points


@pytest.mark.slow
def test_edits_wait_for_a_restarted_server_and_are_made_once_it_has_the_table(visit):
    with Server() as server:
        board = Board(visit(at=server.url)).wait()
        page = opened(board)
        server.kill()
        expect(page.locator(".lc-banner")).to_contain_text("Reconnecting")
        type_row(board, 5, 1.5)
        server.start()
        expect_whole(board)
        assert "Traceback" not in server.log


@pytest.mark.slow
def test_a_site_keeps_it_too(visit, site):
    board = Board(visit("/", at=site.url)).wait()
    page = opened(board)
    type_row(board, 5, 1.5)
    expect_whole(board)
    page.reload()
    expect_whole(board)


@pytest.mark.slow
def test_it_opens_from_my_scenes_and_is_deleted_with_the_last_scene_that_needs_it(board):
    page = opened(board)
    type_row(board, 5, 1.5)
    board.stage.evaluate("element => element.stage.session.edit({kind: 'load', name: 'moons'})")
    board.expect_points(200)
    wait_until_kept(page, 200)
    second = Board(page.context.new_page())
    second.page.goto(page.url)
    second.expect_points(200)
    open_list(second.page).get_by_role("button", name="Open wide").click()
    expect_whole(second)

    second.page.get_by_role("button", name="Undo").click()
    second.expect_points(200)
    second.page.get_by_role("button", name="My scenes").click()
    second.page.get_by_role("listitem", name="wide").get_by_role("button", name="Delete").click()
    close_dialog(second.page)
    assert with_tables(page, "tables => tables.count()") == 1, "Undo in either tab can still reach it"
    later, address = page.context.new_page(), page.url
    for each in page, second.page:
        each.goto("about:blank")
    later.add_init_script("{ const now = Date.now; Date.now = () => now() + 5 * 60_000; }")
    later.goto(address)
    Board(later).expect_points(200)
    assert with_tables(later, "tables => tables.count()") == 0


@pytest.mark.slow
def test_a_table_that_is_gone_is_said_to_be(board):
    page = opened(board)
    wait_until_kept(page, ROWS)
    with_tables(page, "tables => tables.clear()")
    page.reload()
    expect(page.locator(".lc-banner")).to_contain_text(TABLE_GONE)
    expect(open_list(page).get_by_role("listitem", name="wide")).to_contain_text("no longer stored")


@pytest.mark.slow
def test_full_storage_is_said_to_be_and_the_table_is_stored_once_there_is_room(board):
    board.page.evaluate(f"() => {{ window.put = IDBObjectStore.prototype.put; {NO_ROOM}; }}")
    page = opened(board)
    expect(page.locator(".lc-banner")).to_contain_text("no room for the table")
    type_row(board, 5, 1.5)
    expect_whole(board)
    page.evaluate("() => { IDBObjectStore.prototype.put = window.put; }")
    open_list(page)
    close_dialog(page)
    for _ in range(PATIENCE_MS // 100):
        if with_tables(page, "tables => tables.count()"):
            break
        page.wait_for_timeout(100)
    page.reload()
    expect_whole(board)


@pytest.mark.slow
def test_a_deck_takes_a_table_that_fits_and_refuses_one_that_does_not(board):
    page = opened(board)
    dialog = open_dialog(page, "Add to deck")
    dialog.get_by_role("button", name="Add", exact=True).click()
    expect(dialog).to_contain_text("This table is too large for a deck")
    close_dialog(page)
    smaller = large_scene(600, 40, key="gaussian_nb")
    opened(board, smaller)
    open_dialog(page, "Add to deck").get_by_role("button", name="Add", exact=True).click()
    expect(page.locator(".lc-banner")).to_contain_text("This is now step 1")
    page.goto(page.url.rstrip("/") + "/deck")
    board.expect_points(600)
    assert values_of(board, 599) == smaller.points.values[-1].tolist()


@pytest.mark.slow
def test_storage_of_version_4_opens_whole(board):
    page, kept = board.page, json.loads((FIXTURES / "storage-v4.json").read_bytes())
    ((name, data),) = kept["indexedDB"].items()
    page.evaluate("items => Object.assign(localStorage, items) && null", kept["localStorage"])
    with_tables(page, f"tables => tables.put(Uint8Array.from(atob('{data}'), c => c.charCodeAt(0)).buffer, '{name}')")
    open_list(page).get_by_role("button", name="Open sevens.csv").click()
    board.expect_points(21)
    assert values_of(board, 2)[4:7] == [2004 % 7, 0.5, 2006 % 7]


@pytest.mark.slow
def test_a_phone_follows_it_and_tries_it_on_a_copy(visit):
    teacher, phone = gather(visit, 1, "/")
    set_mode(teacher, "Follow")
    # More than one piece.
    opened(Board(teacher), large_scene(2000, 40))
    Board(phone).expect_points(2000)
    assert values_of(Board(phone), 1999) == values_of(Board(teacher), 1999)
    press(phone, "Try it yourself")
    Board(phone, stage=1).wait().expect_points(2000)
