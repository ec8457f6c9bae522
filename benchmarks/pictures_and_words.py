"""Pictures and texts: how closely the scores follow the hand, and the wait for a data set that is read on demand."""

from collections.abc import Iterator
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.dragging import ROUNDS, drag_point, follow
from benchmarks.interaction import baseline_click
from benchmarks.rows import Row
from benchmarks.sizes import all_or_first
from benchmarks.visiting import showing, visiting
from linclass_app.data.sources import SOURCES, recipe
from linclass_app.opening import new_scene
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.layout import HELD_OUT_SHARE
from tests.support import chromium
from tests.support.board import Board
from tests.support.server import Server

ON_DEMAND = [key for key, source in SOURCES.items() if source.thumbnail]
DRAWN_ON = {"two digits": "89", "ten digits": "0123456789"}


def draw_eights(page: Page) -> float:
    """Return how many frames a second showed new scores, in one long stroke."""
    box = page.get_by_test_id("pad").bounding_box()
    assert box is not None
    x, y, radius = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, 0.4 * box["height"]

    def eight(along: float) -> tuple[float, float]:
        return x + radius / 2 * np.sin(2 * along / radius), y + radius * np.sin(along / radius)

    return follow(page, eight)[0]


def stroke_rows(browser: Browser, url: str) -> Iterator[Row]:
    for name, digits in all_or_first(DRAWN_ON.items()):
        scene = new_scene(recipe("digits", {"digits": list(digits)}), held_out_share=HELD_OUT_SHARE.default)
        rounds = []
        for _ in range(ROUNDS):
            with visiting(browser, url) as page:
                drag = drag_point(page)[0]
            with showing(browser, url, with_knobs(scene, section="own")) as page:
                Board(page).wait()
                rounds.append((draw_eights(page), drag))
        ours, drag = map(median, zip(*rounds, strict=True))
        found, baseline = f"{ours:.0f} a second: {ours / drag:.0%}", f"{drag:.0f} in a drag"
        yield Row(f"Scores following a stroke, {name}", found, baseline, "≥ 80%", ours >= 0.8 * drag)


def choosing_time(browser: Browser, url: str, key: str) -> float:
    """The milliseconds from a click on a data set to its first picture, in a browser that has never had it."""
    with visiting(browser, url) as page:
        Board(page).wait().scene()
        page.wait_for_timeout(1000)
        page.evaluate("points => timeNextClick(points)", len(new_scene(recipe(key)).points))
        page.get_by_role("button", name=SOURCES[key].name, exact=True).click()
        return page.evaluate("clickTime")


def choosing_rows(browser: Browser, url: str, baseline: float, most_clicks: int, where: str = "") -> Iterator[Row]:
    for key in ON_DEMAND:
        took = median(choosing_time(browser, url, key) for _ in range(ROUNDS))
        figure, found = f"{where}{SOURCES[key].name} chosen → first picture", f"{took:.0f} ms: {took / baseline:.2f}×"
        yield Row(figure, found, f"{baseline:.0f} ms a click", f"≤ {most_clicks}×", took <= most_clicks * baseline)


def report() -> Iterator[Row]:
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        baseline = baseline_click(browser)
        with Server() as server:
            yield from choosing_rows(browser, server.url, baseline, 1)
            yield from stroke_rows(browser, server.url)
