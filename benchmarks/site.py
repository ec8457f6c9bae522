"""A static site against the app on a server, both at a distance: the first picture, a click, a drag, and the bytes.

LINCLASS_OTHER_SITE names the folder of another release's site, against which a later visit is measured.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.dragging import ROUNDS, distant, drag_point
from benchmarks.interaction import baseline_click, click_times
from benchmarks.pictures_and_words import choosing_rows
from benchmarks.rows import Row
from benchmarks.sizes import sized
from benchmarks.visiting import visiting
from linclass_app.catalogue import CATALOGUE, method
from tests.support import chromium
from tests.support.board import Board
from tests.support.server import Server
from tests.support.site import SUB_PATH, StaticHost, build, wait_until_kept_offline

PAINTED = "document.querySelector('[data-testid=board][data-revision]') && performance.now()"
REFITTED = "document.querySelector('[data-testid=board][data-points=\"201\"]') && performance.now()"
STARTED = "performance.getEntriesByType('mark').map((mark) => mark.startTime / 1000)"
LOADS = sized(5, tiny=1)


class Start(NamedTuple):
    """Seconds since the address was asked for."""

    picture: float
    python: float
    numpy: float
    app: float
    refit: float

    def __str__(self) -> str:
        stages = f"Python at {self.python:.1f}, NumPy at {self.numpy:.1f}, the app at {self.app:.1f}"
        return f"{self.refit:.2f} s (picture at {self.picture:.1f}, {stages})"


def _median(starts: list[Start]) -> Start:
    return Start(*map(median, zip(*starts, strict=True)))


def _first_picture(page: Page, address: str) -> float:
    page.goto(address, wait_until="commit")
    return page.wait_for_function(PAINTED, timeout=60_000).json_value() / 1000


def _start(page: Page, address: str) -> Start:
    """A point is added as soon as there is a board to add it to."""
    picture = _first_picture(page, address)
    page.mouse.click(*Board(page).at(0.1, 0.1))
    refit = page.wait_for_function(REFITTED, timeout=60_000).json_value() / 1000
    python, numpy, app = page.evaluate(STARTED)
    return Start(picture, python, numpy, app, refit)


def _bytes_sent(host: StaticHost, since: int) -> int:
    """The host compresses nothing, so each file that it has sent counts whole."""
    paths = (line.split()[6] for line in host.log.splitlines()[since:] if '" 200 ' in line)
    files = (host.folder / path.removeprefix(f"/{SUB_PATH}/") for path in paths)
    return sum((file / "index.html" if file.is_dir() else file).stat().st_size for file in files)


def _loads(browser: Browser, host: StaticHost, far_site: str, far_server: str) -> Iterator[Row]:
    first, app, sizes = [], [], []
    for _ in range(LOADS):
        with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
            app.append(_first_picture(context.new_page(), far_server))
        with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
            page, since = context.new_page(), len(host.log.splitlines())
            first.append(_start(page, far_site))
            wait_until_kept_offline(page)
            sizes.append(_bytes_sent(host, since))
    cold = _median(first)
    share, size = cold.picture / median(app), max(sizes) / 1e6
    yield Row(
        "Site: first picture", f"{cold.picture:.2f} s: {share:.0%}", f"{median(app):.2f} s", "≤ 33%", share <= 1 / 3
    )
    yield Row("Site: first refit on a first visit", str(cold))
    yield Row("Site: a first visit, with all that is kept for offline use", f"{size:.2f} MB", "", "≤ 12 MB", size <= 12)


def _later_starts(browser: Browser, addresses: list[str]) -> list[Start]:
    """Each site is visited once until it is stored, and then the sites take turns."""
    starts: dict[str, list[Start]] = {address: [] for address in addresses}
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.add_init_script("localStorage.clear()")
        for _ in range(1 + LOADS):
            for address in addresses:
                with context.new_page() as page:
                    starts[address].append(_start(page, address))
                    wait_until_kept_offline(page)
    return [_median(visits[1:]) for visits in starts.values()]


def _later_visit(browser: Browser, far_site: str) -> Row:
    figure, folder = "Site: first refit on a later visit", os.environ.get("LINCLASS_OTHER_SITE")
    if not folder:
        return Row(figure, str(_later_starts(browser, [far_site])[0]))
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        shutil.copytree(folder, root / SUB_PATH)
        far_host = stack.enter_context(distant(stack.enter_context(StaticHost(root))))
        ours, theirs = _later_starts(browser, [far_site, f"{far_host}/{SUB_PATH}/"])
    share = ours.refit / theirs.refit
    return Row(figure, f"{ours}: {share:.0%}", str(theirs), "≤ 60%", share <= 0.6)


def _use(browser: Browser, far_site: str, far_server: str, near_server: str) -> Iterator[Row]:
    def click(address: str, key: str) -> float:
        with visiting(browser, address, method(key)) as page:
            return median(click_times(page))

    def drag(address: str, key: str) -> float:
        with visiting(browser, address, method(key)) as page:
            if address == far_site:
                wait_until_kept_offline(page)
            return drag_point(page)[0]

    # The targets are for the classifier that the app opens on. k-NN's pictures are among the costliest.
    for key, is_target in ("logistic", True), ("knn", False):
        name = CATALOGUE[key].name
        ours, theirs = click(far_site, key), click(far_server, key)
        found, target = f"{ours:.0f} ms: {theirs / ours:.1f}× faster", ("≥ 2.5×", theirs >= 2.5 * ours)
        yield Row(
            f"Site: click → paint, {name}", found, f"{theirs:.0f} ms from afar", *(target if is_target else ("", None))
        )
        rounds = [(drag(far_site, key), drag(near_server, key)) for _ in range(ROUNDS)]
        ours, theirs = map(median, zip(*rounds, strict=True))
        found, target = f"{ours:.0f} a second: {ours / theirs:.0%}", ("≥ 80%", ours >= 0.8 * theirs)
        yield Row(
            f"Site: refits in a drag, {name}",
            found,
            f"{theirs:.0f} on loopback",
            *(target if is_target else ("", None)),
        )


def report() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as root, sync_playwright() as playwright, Server() as server:
        build(Path(root, SUB_PATH))
        with StaticHost(Path(root)) as host, distant(host) as far_host, distant(server) as far_server:
            browser, far_site = chromium.launch(playwright), f"{far_host}/{SUB_PATH}/"
            yield _later_visit(browser, far_site)
            yield from _loads(browser, host, far_site, far_server)
            yield from _use(browser, far_site, far_server, server.url)
            yield from choosing_rows(browser, far_site, baseline_click(browser), 3, "Site: ")
