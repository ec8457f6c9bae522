"""The built wheel, installed away from the checkout and started from an unrelated folder."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests.support.board import Board
from tests.support.server import ROOT, Server


@pytest.fixture(scope="module")
def linclass(tmp_path_factory):
    """The command, in a new environment that borrows only the dependencies from this one."""
    home = tmp_path_factory.mktemp("installed")
    # With no target named, the wheel is built from the source archive, which must therefore be complete too.
    subprocess.run([sys.executable, "-m", "build", "--outdir", home / "dist", ROOT], check=True)
    venv.create(home / "env")
    paths = sysconfig.get_paths("venv", vars={"base": str(home / "env")})
    python = Path(paths["scripts"], Path(sys.executable).name)
    (wheel,) = (home / "dist").glob("*.whl")
    subprocess.run([sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", wheel], check=True)
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return [os.path.join(paths["scripts"], "linclass")]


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
