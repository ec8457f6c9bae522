"""Pictures and texts: how closely the scores follow the hand, and the wait for a data set that is read on demand."""

import time
from collections.abc import Callable, Iterator
from itertools import cycle
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.dragging import DRAG_SECONDS, ROUNDS, drag_point, follow
from benchmarks.interaction import baseline_click
from benchmarks.rows import Row
from benchmarks.sizes import all_or_first
from benchmarks.visiting import showing, visiting
from linclass_app.catalogue import method
from linclass_app.data.sources import SOURCES, recipe
from linclass_app.opening import new_scene
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.layout import HELD_OUT_SHARE
from linclass_app.scene.model import Scene
from tests.support import chromium
from tests.support.board import Board
from tests.support.server import Server

ON_DEMAND = [key for key, source in SOURCES.items() if source.thumbnail]
DRAWN_ON = {"two digits": "89", "ten digits": "0123456789"}
MESSAGE = "Claim your free prize now, or call me at home tomorrow"


def draw_eights(page: Page) -> float:
    """Return how many frames a second showed new scores, in one long stroke."""
    box = page.get_by_test_id("pad").bounding_box()
    assert box is not None
    x, y, radius = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, 0.4 * box["height"]

    def eight(along: float) -> tuple[float, float]:
        return x + radius / 2 * np.sin(2 * along / radius), y + radius * np.sin(along / radius)

    return follow(page, eight)[0]


def type_and_delete(page: Page) -> float:
    """Return how many frames a second showed new scores. Each key follows as soon as the last has been taken."""
    page.get_by_role("textbox", name="Type a message").focus()
    keys = cycle([*MESSAGE, *["Backspace"] * (len(MESSAGE) - 1)])
    page.evaluate("countRefits()")
    started = time.perf_counter()
    while (elapsed := time.perf_counter() - started) < DRAG_SECONDS:
        page.keyboard.press(next(keys))
    return page.evaluate("refits.stop = true, refits.whileHeld") / elapsed


def against_a_drag(browser: Browser, url: str, figure: str, scene: Scene, make: Callable[[Page], float]) -> Row:
    """`make` makes the visitor's own example."""
    rounds = []
    for _ in range(ROUNDS):
        with visiting(browser, url) as page:
            drag = drag_point(page)[0]
        with showing(browser, url, with_knobs(scene, section="own")) as page:
            Board(page).wait()
            rounds.append((make(page), drag))
    ours, drag = map(median, zip(*rounds, strict=True))
    return Row(figure, f"{ours:.0f} a second: {ours / drag:.0%}", f"{drag:.0f} in a drag", "≥ 80%", ours >= 0.8 * drag)


def key_rows(browser: Browser, url: str) -> Iterator[Row]:
    for classifier in all_or_first(map(method, ("logistic", "multinomial_nb"))):
        scene = new_scene(recipe("messages"), classifier)
        yield against_a_drag(browser, url, f"Scores following a key, {classifier.name}", scene, type_and_delete)


def stroke_rows(browser: Browser, url: str) -> Iterator[Row]:
    for name, digits in all_or_first(DRAWN_ON.items()):
        scene = new_scene(recipe("digits", {"digits": list(digits)}), held_out_share=HELD_OUT_SHARE.default)
        yield against_a_drag(browser, url, f"Scores following a stroke, {name}", scene, draw_eights)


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
            yield from key_rows(browser, server.url)
