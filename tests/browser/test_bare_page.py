"""Two stages on a page that has no Streamlit, whose transport calls the engine directly."""

import json
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from linclass_app.engine.conversation import Conversation
from linclass_app.engine.workspace import Workspace
from linclass_app.hosts.server import assets
from linclass_app.hosts.server.wire import encode
from linclass_app.stage import palette
from linclass_app.stage.allowance import Allowance
from pages import playground
from tests.support.board import Board

HOST = """async palette => {
  const { createStage } = await import("/js/stage.js");
  const listeners = [];
  window.held = [];
  window.deliver = async (index, request) => {
    for (const [to, answer] of await engine(index, request)) listeners[to].received(JSON.parse(answer));
  };
  for (const [index, element] of document.querySelectorAll("div").entries()) {
    const transport = {
      connect: (handlers) => setTimeout((listeners[index] = handlers).opened),
      send: (request) => (window.isCut ? held.push([index, request]) : deliver(index, request)),
      close() {},
    };
    const storage = { load: () => ({ document: null, pending: [] }), save() {}, setAside() {} };
    const theme = { dark: false, paper: "white", font: "sans-serif", projector: false, palette };
    createStage(element, { transport, storage, theme }).show({ page: "", scene: "main" });
  }
}"""


@pytest.fixture
def two_stages(browser):
    context, faults = browser.new_context(viewport={"width": 1280, "height": 1200}), []
    context.on("weberror", lambda report: faults.append(report.error.stack))

    def serve(route):
        if name := urlsplit(route.request.url).path[1:]:
            file = assets.files()[name]
            body = file if isinstance(file, bytes) else file.read_bytes()
            route.fulfill(body=body, content_type=assets.MEDIA_TYPES[Path(name).suffix])
        else:
            route.fulfill(content_type="text/html", body="<!doctype html><div></div><div></div>")

    def open_on(*workspaces):
        conversations = [Conversation(workspace, str(index)) for index, workspace in enumerate(workspaces)]

        def answer(conversation):
            conversation.apply()
            return encode(conversation.answer(conversation.draw(Allowance(), paused=True)))

        def engine(index, request):
            conversations[index].receive(json.loads(json.dumps(request)))
            return [(to, answer(conversations[to])) for to in (index, 1 - index) if conversations[to].has_news]

        page = context.new_page()
        page.route("**/*", serve)
        page.expose_function("engine", engine)
        page.goto("http://127.0.0.1/")
        page.evaluate(HOST, {"light": palette.LIGHT, "dark": palette.DARK})
        boards = [Board(page, stage=index) for index in (0, 1)]
        for board in boards:
            board.expect_points(200)
        return boards

    yield open_on
    context.close()
    assert not faults


def test_two_stages_keep_their_own_scenes_tools_views_and_keys(two_stages):
    first, second = two_stages(Workspace([playground.PAGE]), Workspace([playground.PAGE]))
    view = second.view
    for name in ("Class B", "Zoom out"):
        first.stage.get_by_role("button", name=name).click()
    for board in first, second:
        board.click(-4, 4)
    assert [board.scene()["points"]["label"][200:] for board in (first, second)] == [[1], [0]]
    assert first.view != second.view == view
    first.page.keyboard.press("Control+z")
    assert [len(board.scene()["points"]["id"]) for board in (first, second)] == [201, 200]


def test_formulas_and_icons_show_and_dialogs_that_the_host_lacks_are_left_out(two_stages):
    board, _ = two_stages(Workspace([playground.PAGE]), Workspace([playground.PAGE]))
    expect(board.stage.locator(".lc-formula .katex")).to_be_visible()
    expect(board.stage.get_by_role("button", name="Undo").locator(".lc-icon")).to_be_visible()
    board.stage.get_by_role("button", name="More settings").click()
    expect(board.stage.get_by_role("button", name="Source")).to_have_count(0)


@pytest.mark.slow
def test_two_stages_on_one_scene_each_drag_the_point_that_they_added(two_stages):
    boards = two_stages(*[Workspace([playground.PAGE])] * 2)
    page = boards[0].page
    page.evaluate("window.isCut = true")
    for board, side in zip(boards, (-1, 1), strict=True):
        board.click(4 * side, 4)
        board.drag((4 * side, 4), (4 * side, -4), steps=2)
    page.evaluate("async () => { isCut = false; for (const each of held) await deliver(...each) }")
    points = boards[1].scene()["points"]
    assert [*points["x"][200:], *points["y"][200:]] == pytest.approx([-4, 4, -4, -4], abs=0.1)
    assert boards[0].scene()["points"] == points
