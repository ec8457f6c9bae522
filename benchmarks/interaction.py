"""What one visitor feels: click to paint, refits in a drag, and the wait after a cold start."""

import time
from collections.abc import Callable, Iterator
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.baseline import baseline_server
from benchmarks.dragging import drag_point
from benchmarks.rows import Row
from benchmarks.sizes import all_or_first, sized
from benchmarks.visiting import visiting
from linclass_app.catalogue import CATALOGUE, method
from tests.support import chromium
from tests.support.server import Server

CLICKS = sized(30, tiny=2)
WARM_UP_CLICKS = sized(3, tiny=0)
COLD_STARTS = sized(3, tiny=1)
PLOTTING_AREA = "[data-testid=board], .nsewdrag"


def click_times(page: Page, rest_ms: int = 250) -> list[float]:
    """Return the milliseconds from each click to its paint. The pauses vary, to sample every phase of a frame."""
    page.wait_for_timeout(1000)
    random = np.random.RandomState(0)
    times: list[float] = []
    for _ in range(2 * CLICKS):
        box = page.locator(PLOTTING_AREA).bounding_box()
        assert box is not None
        # Inside the first class, which is the one that a click adds.
        across, down = random.uniform([0.3, 0.5], [0.5, 0.7])
        page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"], steps=2)
        page.evaluate("timeNextClick()")
        page.wait_for_timeout(rest_ms + random.uniform(0, 17))
        page.mouse.down()
        page.wait_for_timeout(random.uniform(40, 57))
        page.mouse.up()
        if (took := page.evaluate("clickTime")) is not None:  # the baseline loses a click now and then
            times.append(took)
        if len(times) == WARM_UP_CLICKS + CLICKS:
            break
    return times[WARM_UP_CLICKS:]


def cold_start(browser: Browser, server: Callable[[], Server]) -> float:
    """Return the seconds from launching the server to the first painted fit, in a browser with an empty cache."""
    started = time.perf_counter()
    with server() as running, visiting(browser, running.url):
        return time.perf_counter() - started


def report() -> Iterator[Row]:
    with sync_playwright() as playwright:
        yield from _rows(chromium.launch(playwright))


def baseline_click(browser: Browser) -> float:
    """Its times vary widely. The lower quartile, against our median, shows it at its best."""
    with baseline_server() as server, visiting(browser, server.url) as page:
        return float(np.percentile(click_times(page, rest_ms=1000), 25))


def _rows(browser: Browser) -> Iterator[Row]:
    baseline = baseline_click(browser)
    with Server() as server:
        with visiting(browser, server.url) as page:
            logistic = median(click_times(page))
            refits = drag_point(page)[0]
        speed_up, per_click = baseline / logistic, refits * baseline / 1000
        yield Row(
            "Click → paint", f"{logistic:.0f} ms: {speed_up:.1f}× faster", f"{baseline:.0f} ms", "≥ 20×", speed_up >= 20
        )
        yield Row(
            "Drag refits in one baseline click",
            f"{per_click:.1f} ({refits:.0f} a second)",
            "cannot drag",
            "≥ 15",
            per_click >= 15,
        )
        cases = [(entry.name, key, 200) for key, entry in CATALOGUE.items() if key != "logistic"]
        for name, key, size in [("2,000 points", "logistic", 2000), *all_or_first(cases)]:
            with visiting(browser, server.url, method(key), size) as page:
                took = median(click_times(page))
            yield Row(
                f"Click → paint, {name}",
                f"{took:.0f} ms: {took / logistic:.2f}× logistic",
                "",
                "≤ 2×",
                took <= 2 * logistic,
            )

    rounds = [[cold_start(browser, server) for server in (Server, baseline_server)] for _ in range(COLD_STARTS)]
    ours, theirs = np.median(rounds, axis=0)
    yield Row("Cold start to first board", f"{ours:.2f} s", f"{theirs:.2f} s", "no longer", ours <= theirs)
