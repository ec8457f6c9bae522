"""A built site, served by `python -m http.server` under a sub-path, for browser tests and benchmarks."""

import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Page

from tests.support.board import PATIENCE_MS
from tests.support.server import ROOT, Server

SUB_PATH = "course/ml"
BLANK = "/no-such-page"


def build(folder: Path, *decks: Path, python: str | Path = sys.executable, cwd: Path = ROOT) -> Path:
    command = [python, "-m", "linclass_app.hosts.command", "build", folder, *decks]
    subprocess.run(command, cwd=cwd, check=True)
    return folder


class StaticHost(Server):
    """Serves `root`, which has the site at `SUB_PATH`."""

    HEALTH = "index.html"

    def __init__(self, root: Path) -> None:
        super().__init__(base=SUB_PATH, cwd=root)
        self.folder = root / SUB_PATH
        self._command = [sys.executable, "-m", "http.server", str(self.port), "--bind", "127.0.0.1"]

    def address_of(self, route: str) -> str:
        return f"{self.url}/{route}/"

    @property
    def log(self) -> str:
        """Without its complaints of pages that were closed in the middle of a download."""
        return "\n".join(line for line in super().log.splitlines() if '"GET ' in line)


def go(page: Page, entry: str, section: str = "") -> None:
    if section:
        page.get_by_role("button", name=section, exact=True).click()
    page.get_by_role("navigation", name="Pages").get_by_role("link", name=entry).click()


def wait_until_kept_offline(page: Page) -> None:
    """Wait until the build that the page runs is the one that the service worker has."""
    kept = """async () => {
        const { active, installing, waiting } = (await navigator.serviceWorker.getRegistration()) ?? {};
        const last = await caches.match(new URL('worker.js', LINCLASS_BUILD));
        return Boolean(active?.state === 'activated' && !installing && !waiting && last);
    }"""
    _wait_for(page, kept, "The site was not kept for use offline.")


def wait_for_memory_image(page: Page) -> None:
    stored = "async () => Boolean(await caches.match(new URL('stored/memory-image', LINCLASS_BUILD)))"
    _wait_for(page, stored, "Python's memory was not stored.")


def started_from_memory_image(page: Page) -> bool:
    return page.workers[-1].evaluate("performance.getEntriesByName('restored').length > 0")


def _wait_for(page: Page, condition: str, failure: str) -> None:
    """Playwright's own wait takes any promise for true."""
    for _ in range(PATIENCE_MS // 100):
        if page.evaluate(condition):
            return
        page.wait_for_timeout(100)
    raise TimeoutError(failure)
