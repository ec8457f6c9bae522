import json

import pytest
from playwright.sync_api import expect

from linclass_app.opening import opening_scene
from linclass_app.scene import edits
from linclass_app.sharing import link
from linclass_app.sharing.document import from_document
from tests.sharing.scenes import FIXTURES, fixture_scene
from tests.support.board import Board, choose
from tests.support.my_scenes import entries, open_list, wait_until_kept
from tests.support.server import Server

KEY = "linclass:/:main"
KEPT = (FIXTURES / "storage-v1.json").read_text(encoding="utf-8")
KEPT_SCENE = edits.add(fixture_scene(), [[3, -3]], 0)
# Lets a test cut every socket of the page, and keep new ones from opening.
CABLE = """
const sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    sockets.push(this);
    if (window.unplugged) this.close();
  }
};
const plugged = window.fetch;
window.fetch = (...given) => (window.unplugged ? Promise.reject(new TypeError("unplugged")) : plugged(...given));
window.unplug = () => {
  window.unplugged = true;
  for (const socket of sockets) socket.close();
};
"""


@pytest.fixture
def returning(visit, server):
    """Open the app in a browser that has kept `text` from an earlier visit."""

    def open_with(text, path="/"):
        origin = {"origin": server.url, "localStorage": [{"name": KEY, "value": text}]}
        return Board(visit(path, storage_state={"cookies": [], "origins": [origin]}))

    return open_with


def new_tab(board, url):
    page = board.page.context.new_page()
    page.goto(url)
    return Board(page).wait()


@pytest.mark.slow
def test_a_restart_keeps_points_settings_undo_and_edits_made_while_the_server_was_down(visit):
    with Server() as server:
        board = Board(visit(at=server.url)).wait()
        choose(board.page, "Classifier", "Linear SVM")
        board.wait_until("scene => scene.method.name === 'svm'")
        board.click(-4, 4)
        board.expect_points(201)
        server.kill()
        expect(board.page.get_by_test_id("stage")).to_contain_text("Reconnecting")
        board.click(4, -4)
        server.start()
        board.expect_points(202)
        assert board.scene()["method"]["name"] == "svm"
        expect(board.page.get_by_role("region", name="Data and classifier")).to_contain_text("Cost C")
        choose(board.page, "Classifier", "Perceptron")
        assert len(board.wait_until("scene => scene.method.name === 'perceptron'")["points"]["id"]) == 202
        board.page.get_by_role("button", name="Clear").click()
        board.expect_points(0)
        server.kill()
        board.page.get_by_role("button", name="Undo").click()
        server.start()
        board.expect_points(202)
        assert "Traceback" not in server.log


@pytest.mark.parametrize("recovery", ["window.unplugged = false", "location.reload()"])
@pytest.mark.slow
def test_edits_made_without_a_connection_are_applied_once(board, recovery):
    board.page.add_init_script(CABLE)
    board.page.reload()
    board.wait().click(-4, 4)
    board.expect_points(201)
    board.page.evaluate("unplug()")
    expect(board.page.get_by_test_id("stage")).to_contain_text("Reconnecting")
    board.click(4, -4)
    board.click(4, 4)
    board.page.evaluate(recovery)
    board.expect_points(203)
    assert board.scene()["points"]["id"][200:] == [-1, -2, -3]


@pytest.mark.slow
def test_two_tabs_keep_their_own_scenes_and_a_third_starts_from_the_latest(board, server):
    second = new_tab(board, server.url)
    board.click(-4, 4)
    wait_until_kept(board.page, 201)
    second.page.get_by_role("button", name="Iris").click()
    wait_until_kept(second.page, 150)
    for tab, points in ((second, 150), (board, 201)):
        tab.page.reload()
        tab.wait().expect_points(points)
    new_tab(board, server.url).expect_points(150)


def test_a_scene_kept_by_version_1_opens_with_its_unsent_edits(returning):
    board = returning(KEPT).wait()
    assert from_document(board.scene()) == KEPT_SCENE
    assert [from_document(entry["document"]) for entry in entries(board.page)] == [KEPT_SCENE]


@pytest.mark.slow
def test_a_tab_that_was_open_during_the_upgrade_lists_its_scene_once(visit, server):
    page = visit("/_stcore/health")
    page.evaluate("([key, text]) => { localStorage[key] = sessionStorage[key] = text }", [KEY, KEPT])
    page.goto(server.url)
    assert from_document(Board(page).wait().scene()) == KEPT_SCENE
    assert len(entries(page)) == 1


def test_what_version_2_kept_opens_with_its_names_undo_and_unsent_edits(visit, server):
    page = visit("/_stcore/health")
    kept = json.loads((FIXTURES / "storage-v2.json").read_text(encoding="utf-8"))
    page.evaluate("kept => Object.entries(kept).forEach(([name, items]) => Object.assign(window[name], items))", kept)
    page.goto(server.url)
    board = Board(page).wait()
    assert from_document(board.scene()) == KEPT_SCENE
    for _ in range(2):
        page.get_by_role("button", name="Undo").click()
    board.expect_points(0)
    expect(open_list(page).locator("strong")).to_have_text(["Drawn by hand", "Week 3"])


@pytest.mark.slow
def test_a_link_neither_takes_unsent_edits_nor_displaces_the_visitors_work(returning, server):
    board = returning(KEPT, f"/?scene={link.encode(opening_scene())}").wait()
    assert from_document(board.scene()) == opening_scene()
    wait_until_kept(board.page, 200)
    assert from_document(new_tab(board, server.url).scene()) == KEPT_SCENE
    board.page.get_by_role("button", name="Undo").click()
    assert from_document(board.wait_until("scene => scene.classes.length === 3")) == KEPT_SCENE


@pytest.mark.parametrize(
    "text",
    [KEPT[:300], KEPT.replace('"version":1', '"version":2'), '{"document":{"points":7},"pending":[]}', "[]"],
    ids=["cut short", "newer", "wrong shape", "not an object"],
)
@pytest.mark.slow
def test_damaged_storage_is_reported_and_put_aside(returning, text):
    board = returning(text)
    expect(board.page.get_by_test_id("stage")).to_contain_text("could not be opened")
    board.wait().click(-4, 4)
    wait_until_kept(board.page, 201)
    assert board.page.evaluate(f"localStorage.getItem('{KEY}:unreadable')") == text


def test_damaged_unsent_edits_do_not_cost_the_scene(returning):
    damaged = {**json.loads(KEPT), "pending": [None, *[{"kind": "add"}, {"kind": "move", "id": 1}] * 150]}
    assert from_document(returning(json.dumps(damaged)).wait().scene()) == fixture_scene()
