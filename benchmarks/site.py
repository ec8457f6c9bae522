"""A static site against the app on a server, both at a distance: the first picture, a click, a drag, and the bytes."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.dragging import ROUNDS, distant, drag_point
from benchmarks.interaction import click_times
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
    first, again, app, sizes = [], [], [], []
    for _ in range(LOADS):
        with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
            app.append(_first_picture(context.new_page(), far_server))
        with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
            page, since = context.new_page(), len(host.log.splitlines())
            first.append(_start(page, far_site))
            wait_until_kept_offline(page)
            sizes.append(_bytes_sent(host, since))
            page.close()
            page = context.new_page()
            page.add_init_script("localStorage.clear()")
            again.append(_start(page, far_site))
    cold, warm = (Start(*map(median, zip(*each, strict=True))) for each in (first, again))
    share, size = cold.picture / median(app), max(sizes) / 1e6
    yield Row(
        "Site: first picture", f"{cold.picture:.2f} s: {share:.0%}", f"{median(app):.2f} s", "≤ 33%", share <= 1 / 3
    )
    for visit, start in ("first", cold), ("later", warm):
        stages = f"Python at {start.python:.1f}, NumPy at {start.numpy:.1f}, the app at {start.app:.1f}"
        yield Row(f"Site: first refit on a {visit} visit", f"{start.refit:.1f} s ({stages})")
    yield Row("Site: a first visit, with all that is kept for offline use", f"{size:.2f} MB", "", "≤ 12 MB", size <= 12)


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
            yield from _loads(browser, host, far_site, far_server)
            yield from _use(browser, far_site, far_server, server.url)
