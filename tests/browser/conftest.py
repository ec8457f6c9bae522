import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import chromium
from tests.support.board import PATIENCE_MS, Board
from tests.support.folds import open_the_folds
from tests.support.server import ROOT
from tests.support.shared_folder import shared_folder

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright, chromium.LIGHTEST_FIRST, chromium.SHORT_VISITS)


@pytest.fixture
def visit(browser, server):
    """Open a path in a fresh browser profile. Any script error, or request to another host, fails the test.

    The visitor has opened the folds of the first screen before, unless `is_new`.
    """
    contexts, faults = [], []

    def check_host(request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob") and address.hostname != "127.0.0.1":
            faults.append(f"request to {request.url}")

    def open_page(path="/", *, at=None, size=(1280, 720), is_new=False, **options):
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        contexts.append(context)
        if not is_new:
            open_the_folds(context)
        context.on("request", check_host)
        context.on("weberror", lambda report: faults.append(report.error.stack or report.error.message))
        page = context.new_page()
        page.goto((at or server.url) + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def board(visit):
    """The Playground, freshly opened."""
    return Board(visit()).wait()


def paths_of_environment(home):
    return sysconfig.get_paths("venv", vars={"base": str(home / "env")})


def python_in(home):
    return Path(paths_of_environment(home)["scripts"], Path(sys.executable).name)


def install_wheel(home):
    # With no target named, the wheel is built from the source archive, which must therefore be complete too.
    subprocess.run([sys.executable, "-m", "build", "--outdir", home / "dist", ROOT], check=True)
    venv.create(home / "env")
    (wheel,) = (home / "dist").glob("*.whl")
    subprocess.run(
        [sys.executable, "-m", "pip", "--python", python_in(home), "install", "--no-deps", wheel], check=True
    )
    Path(paths_of_environment(home)["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The Python of a new environment that has the wheel, and borrows only the dependencies from this one."""
    return python_in(shared_folder(tmp_path_factory, "installed", install_wheel))
