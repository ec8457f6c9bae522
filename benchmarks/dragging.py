"""How closely the fit follows the hand: at a distance, on a slider, and for every classifier and solver."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Page, expect, sync_playwright

from benchmarks.rows import Row
from benchmarks.sizes import all_or_first, sized
from benchmarks.visiting import showing, visiting
from linclass_app.catalogue import CATALOGUE, method
from linclass_app.scene.method import Method
from linclass_app.settings import Choice
from tests.support import chromium
from tests.support.board import Board
from tests.support.server import Server, answers, free_port
from tests.support.wide import measured, pixel_of

DRAG_SECONDS = sized(4.0, tiny=0.5)
PIXELS_A_SECOND = 280
ROUND_TRIP_MS = 100
TABLE_POINTS = 5_000
ROUNDS = sized(3, tiny=1)

Pixel = tuple[float, float]


def follow(page: Page, path: Callable[[float], Pixel], start: Pixel | None = None) -> tuple[float, float]:
    """Drag along a path, given by the pixels travelled.

    Return how many frames a second showed a new fit, and the milliseconds from the release to the last of them.
    """
    page.mouse.move(*(start or path(0)))
    page.mouse.down()
    page.evaluate("countRefits()")
    started = time.perf_counter()
    while (elapsed := time.perf_counter() - started) < DRAG_SECONDS:
        page.mouse.move(*path(PIXELS_A_SECOND * elapsed))
    page.mouse.up()
    Board(page).scene()
    page.wait_for_timeout(100)
    refits = page.evaluate("refits.stop = true, refits")
    return refits["whileHeld"] / elapsed, max(0, refits["lastAt"] - refits["releasedAt"])


def drag_point(page: Page) -> tuple[float, float]:
    """Add a point, and drag it round a circle in the middle of the board."""
    board = Board(page)
    (x, y), radius = board.at(0.5, 0.5), PIXELS_A_SECOND / 2
    page.mouse.click(x + radius, y)
    points = board.scene()["points"]
    # With many features the plane now turns. The click may also have chosen a point, and added none.
    expect(board.area).not_to_have_attribute("data-turning", "")
    trained_on = [point for point, held_out in zip(points["id"], points["held_out"], strict=True) if not held_out]

    def circle(along: float) -> Pixel:
        return x + radius * np.cos(along / radius), y + radius * np.sin(along / radius)

    return follow(page, circle, start=pixel_of(board, trained_on[-1]))


def drag_slider(page: Page) -> tuple[float, float]:
    """Sweep the penalty to and fro, as fast as the point moves."""
    box = page.get_by_role("slider", name="Penalty l2").bounding_box()
    assert box is not None
    left, span, y = box["x"] + 0.1 * box["width"], 0.8 * box["width"], box["y"] + box["height"] / 2
    return follow(page, lambda along: (left + abs(along % (2 * span) - span), y))


@contextmanager
def distant(server: Server) -> Iterator[str]:
    """Yield the server's address through a relay. LINCLASS_RELAY names another script that takes the same arguments."""
    port, script = free_port(), os.environ.get("LINCLASS_RELAY") or Path(__file__).with_name("relay.py")
    with subprocess.Popen([sys.executable, script, str(port), str(server.port), str(ROUND_TRIP_MS)]) as relay:
        try:
            while (
                not answers(f"{server.url}/{server.HEALTH}".replace(str(server.port), str(port)))
                and relay.poll() is None
            ):
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            relay.kill()


def every_solver() -> Iterator[tuple[str, Method]]:
    for key, entry in CATALOGUE.items():
        ways = [each for each in entry.arguments if each.key in ("solver", "variant") and isinstance(each, Choice)]
        if not ways:
            yield entry.name, method(key)
        for way in ways:
            for value, name in way.options.items():
                yield f"{entry.name}, {name}", method(key, **{way.key: value})


def report() -> Iterator[Row]:
    with sync_playwright() as playwright, Server() as server, distant(server) as far_url:
        yield from _rows(chromium.launch(playwright), server.url, far_url)


def _rows(browser: Browser, url: str, far_url: str) -> Iterator[Row]:
    def measure(address: str, drag: Callable[[Page], tuple[float, float]], chosen: Method) -> tuple[float, float]:
        with visiting(browser, address, chosen) as page:
            return drag(page)

    def against_newton(figure: str, refits: float, least: float) -> Row:
        shown = f"{refits:.0f} a second: {refits / near:.0%}"
        return Row(figure, shown, "", f"≥ {least:.0%}", refits >= least * near)

    newton = method("logistic")
    cases = [(url, drag_point), (far_url, drag_point), (url, drag_slider)]
    rounds, on_cancer = [], []
    for _ in range(ROUNDS):
        rounds.append([measure(address, drag, newton) for address, drag in cases])
        with showing(browser, url, measured("cancer")) as page:
            on_cancer.append(drag_point(page)[0])
    near, far, slider = (median(taken[case][0] for taken in rounds) for case in range(len(cases)))
    trips = median(taken[1][1] for taken in rounds) / ROUND_TRIP_MS
    yield Row("Refits in a drag, Newton's method on loopback", f"{near:.0f} a second")
    yield against_newton(f"The same, {ROUND_TRIP_MS} ms away", far, 0.8)
    yield Row("Release → last picture, that far away", f"{trips:.2f} round trips", "", "≤ 1.5", trips <= 1.5)
    yield against_newton("Refits under a held slider", slider, 0.8)
    yield against_newton("Refits in a drag, on Cancer's 30 features", median(on_cancer), 0.5)
    # Each drag adds its point.
    with visiting(browser, url, newton, TABLE_POINTS - 2) as page:
        closed = drag_point(page)[0]
        page.get_by_role("button", name="More tools").click()
        page.get_by_role("button", name="Worksheet").click()
        page.get_by_role("table", name="Points").wait_for()
        beside = drag_point(page)[0]
    figure, shown = (
        f"Refits beside the table of {TABLE_POINTS:,} points",
        f"{beside:.0f} a second: {beside / closed:.0%}",
    )
    yield Row(figure, shown, f"{closed:.0f} with it closed", "≥ 50%", beside >= 0.5 * closed)
    for name, chosen in all_or_first(every_solver()):
        if chosen != newton:
            yield against_newton(f"Refits in a drag, {name}", measure(url, drag_point, chosen)[0], 0.5)
