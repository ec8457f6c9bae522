"""What the app takes from Streamlit beyond its documented API. Run this first on a new version of Streamlit."""

import re
import sys

import pytest
from playwright.sync_api import expect
from streamlit import net_util

from linclass_app.hosts.streamlit import internals
from tests.support.board import Board
from tests.support.server import ROOT, Server

# Notes every selector that ever matches, as some parts show only for a moment.
WATCH = """selectors => {
  window.unseen = new Set(selectors);
  const look = () => unseen.forEach(selector => document.querySelector(selector) && unseen.delete(selector));
  new MutationObserver(look).observe(document.body, {childList: true, subtree: true});
}"""


def test_streamlit_still_has_every_part_that_is_relied_on(board, tmp_path):
    assert callable(net_util.get_external_ip)
    assert callable(net_util.get_internal_ip)
    board.page.evaluate(WATCH, list(internals.SELECTORS.values()))
    board.page.get_by_test_id("stMainMenuButton").click()
    expect(board.page.get_by_role("menu")).to_be_visible()
    board.page.keyboard.press("Escape")
    assert set(board.page.evaluate("[...unseen]")) <= {internals.SELECTORS["running-sign"]}

    # That one shows only in a slow run, so this server's page takes its time.
    (tmp_path / "slow.py").write_text("import time\ntime.sleep(60)\n")
    with Server(command=[sys.executable, "-m", "streamlit", "run", str(tmp_path / "slow.py")]) as slow:
        board.page.goto(slow.url)
        expect(board.page.locator(internals.SELECTORS["running-sign"])).to_be_attached()


@pytest.mark.slow
def test_a_theme_chosen_on_one_page_holds_when_another_is_loaded(board, server):
    page, is_dark = board.page, "document.querySelector('.lc-stage').stage.theme.dark"
    page.get_by_test_id("stMainMenuButton").click()
    page.get_by_role("menuitemradio", name="Dark").click()
    page.wait_for_function(is_dark)
    other = page.context.new_page()
    other.goto(f"{server.url}/margin")
    assert Board(other).wait().page.evaluate(is_dark)


def test_no_other_file_relies_on_any():
    private = re.compile(r"data-testid=\W*st[A-Z]|\.st[A-Z]\w+|(from|import) streamlit(\.| import)")
    sources = [path for folder in ("linclass_app", "pages") for path in (ROOT / folder).rglob("*")]
    relying = [
        path.name
        for path in sources
        if path.suffix in (".py", ".js", ".css") and private.search(path.read_text(encoding="utf-8"))
    ]
    assert relying == ["internals.py"]
