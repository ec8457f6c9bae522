"""The built wheel, installed away from the checkout and started from an unrelated folder."""

import psutil
import pytest
from playwright.sync_api import expect

from tests.support.board import Board
from tests.support.server import Server

pytestmark = pytest.mark.slow


@pytest.fixture
def linclass(installed):
    return [str(installed.with_name("linclass"))]


def listening(server):
    connections = psutil.Process(server.process.pid).net_connections()
    return {tuple(each.laddr) for each in connections if each.status == psutil.CONN_LISTEN}


def test_it_starts_from_any_folder_on_loopback_with_its_files_and_settings(linclass, tmp_path, visit):
    with Server(command=linclass, cwd=tmp_path) as server:
        assert listening(server) == {("127.0.0.1", server.port)}
        page = visit(at=server.url)
        board = Board(page).wait()
        page.mouse.click(*board.at(0.1, 0.1))
        board.expect_points(201)
        expect(page.locator("html")).to_have_css("font-size", "15px")  # from config.toml; Streamlit's own is 16
        server.process.terminate()
        assert server.process.wait(60) == 0
        assert "Traceback" not in server.log


def test_it_passes_flags_on_and_they_override_its_settings(linclass, tmp_path, visit):
    with Server("--theme.baseFontSize=18", command=linclass, base="course", cwd=tmp_path) as server:
        page = visit("/compare", at=server.url)
        Board(page).wait().expect_points(200)
        expect(page.locator("html")).to_have_css("font-size", "18px")
