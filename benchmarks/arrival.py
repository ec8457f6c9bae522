"""Getting there: one first load from afar, and a whole class that opens the address at once."""

import asyncio
import io
import math
import subprocess
import tarfile
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
from playwright.sync_api import Browser, sync_playwright

from benchmarks.baseline import baseline_server
from benchmarks.dragging import distant
from benchmarks.first_loads import QUIET_MS, Newcomer, Recording, VisitorOfAnyRelease, record
from benchmarks.load import processor_seconds
from benchmarks.rows import Row
from benchmarks.sizes import IS_TINY, sized
from benchmarks.visitors import BoardVisitor
from tests.support import chromium
from tests.support.board import Board
from tests.support.server import ROOT, Server

# The last release that read and compressed each file for each visitor.
EARLIER = "670dd8d"
CLASS = sized(120, tiny=2)
LOADS = sized(5, tiny=1)
ROUNDS = sized(2, tiny=1)
IDLE_SECONDS = sized(3, tiny=0.2)
EDIT_GAP_SECONDS = 0.05
PATIENCE_SECONDS = 120
PAINTED = "fitted() >= 200 && performance.now()"
REFITTED = "fitted() === 201 && performance.now()"


class Load(NamedTuple):
    picture: float
    refit: float
    megabytes: float
    requests: int


def _load(browser: Browser, address: str, *, is_linclass: bool) -> Load:
    """On LinClass, a point is added as soon as there is a board. Sizes are counted until the page has gone quiet."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.add_init_script(path=Path(__file__).with_name("painting.js"))
        page = context.new_page()
        page.goto(address, wait_until="commit")
        picture, refit = page.wait_for_function(PAINTED, timeout=60_000).json_value(), math.nan
        if is_linclass:
            page.mouse.click(*Board(page).at(0.1, 0.1))
            refit = page.wait_for_function(REFITTED, timeout=60_000).json_value()
        page.wait_for_timeout(QUIET_MS)
        sizes = page.evaluate("performance.getEntries().flatMap((entry) => entry.transferSize ?? [])")
        return Load(picture / 1000, refit / 1000, sum(sizes) / 1e6, len(sizes))


def one_visitor(browser: Browser) -> Iterator[Row]:
    with Server() as server, baseline_server() as baseline, distant(server) as far, distant(baseline) as far_baseline:
        rounds = [
            (_load(browser, far, is_linclass=True), _load(browser, far_baseline, is_linclass=False))
            for _ in range(1 + LOADS)
        ]
    # The first round pays for the servers' imports.
    ours, theirs = (Load(*map(median, zip(*each, strict=True))) for each in zip(*rounds[1:], strict=True))
    share = ours.picture / theirs.picture
    yield Row("First picture", f"{ours.picture:.2f} s: {share:.2f}", f"{theirs.picture:.2f} s", "≤ 0.45", share <= 0.45)
    yield Row("First refit", f"{ours.refit:.2f} s: {ours.refit / theirs.picture:.2f} of the baseline's first picture")
    yield Row("First load", f"{ours.megabytes:.2f} MB", f"{theirs.megabytes:.2f} MB", "≤ 1.5 MB", ours.megabytes <= 1.5)
    yield Row("First load: requests", str(ours.requests), str(theirs.requests), "≤ 40", ours.requests <= 40)


class Rush(NamedTuple):
    loaded: int
    seconds: float
    processor_ms_each: float
    idle_p95_ms: float
    busy_p95_ms: float


async def _arrive_together(url: str, recording: Recording, size: int) -> int:
    """Return how many got their picture. Nobody leaves before all have finished."""
    newcomers = [Newcomer(url, recording, seed) for seed in range(size)]
    loads = (asyncio.wait_for(each.load(), PATIENCE_SECONDS) for each in newcomers)
    outcomes = await asyncio.gather(*loads, return_exceptions=True)
    await asyncio.gather(*(each.leave() for each in newcomers))
    return outcomes.count(None)


def _class_arrives(url: str, recording: Recording, size: int) -> int:
    return asyncio.run(_arrive_together(url, recording, size))


async def _waits_ms_until(visitor: BoardVisitor, over: asyncio.Future) -> list[float]:
    waits: list[float] = []
    while not (waits and over.done()):
        started = time.perf_counter()
        await visitor.ask(visitor.nudge())
        await visitor.until("drawn")
        waits.append(1000 * (time.perf_counter() - started))
        await asyncio.sleep(EDIT_GAP_SECONDS)
    return waits


async def rush(server: Server, recording: Recording) -> Rush:
    """The class has a process of its own, so that its work is not counted in the bystander's waits."""
    loop = asyncio.get_running_loop()
    with ProcessPoolExecutor(1, get_context("spawn")) as apart:
        await loop.run_in_executor(apart, _class_arrives, server.url, recording, 1)  # pays for the imports
        async with VisitorOfAnyRelease(server.url) as bystander:
            spent = processor_seconds(server)
            idle = await _waits_ms_until(bystander, asyncio.ensure_future(asyncio.sleep(IDLE_SECONDS)))
            an_edit = (processor_seconds(server) - spent) / len(idle)
            started, spent = time.perf_counter(), processor_seconds(server)
            arriving = loop.run_in_executor(apart, _class_arrives, server.url, recording, CLASS)
            busy = await _waits_ms_until(bystander, arriving)
            seconds, spent = time.perf_counter() - started, processor_seconds(server) - spent
    each = (spent - len(busy) * an_edit) / CLASS  # without the bystander's edits
    return Rush(arriving.result(), seconds, 1000 * each, float(np.percentile(idle, 95)), float(np.percentile(busy, 95)))


@contextmanager
def earlier_release() -> Iterator[Path]:
    """A tiny run compares nothing, and may be in a copy that has no history."""
    if IS_TINY:
        yield ROOT
        return
    archive = subprocess.run(["git", "archive", EARLIER], cwd=ROOT, check=True, capture_output=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder)


def _recorded(server: Server) -> Recording:
    with sync_playwright() as playwright:
        return record(chromium.launch(playwright), server.url)


def whole_class() -> Iterator[Row]:
    with earlier_release() as folder, Server(cwd=folder, open_files=8192) as server:
        theirs = asyncio.run(rush(server, _recorded(server)))
    with Server() as server:
        recording = _recorded(server)
    rushes = []
    for limit in 1024, 256:
        for _ in range(ROUNDS):
            with Server(open_files=limit) as server:
                rushes.append(asyncio.run(rush(server, recording)))
        loaded = min(each.loaded for each in rushes[-ROUNDS:])
        yield Row(f"{CLASS} at once, at {limit:,} open files: loaded", str(loaded), "", "all", loaded == CLASS)
    ours = Rush(*map(median, zip(*rushes, strict=True)))
    share = ours.processor_ms_each / theirs.processor_ms_each
    slowing = ours.busy_p95_ms / ours.idle_p95_ms
    yield Row(f"{CLASS} at once: all have a fit after", f"{ours.seconds:.1f} s", f"{theirs.seconds:.1f} s at {EARLIER}")
    yield Row(
        f"{CLASS} at once: processor time each",
        f"{ours.processor_ms_each:.0f} ms: {share:.2f}",
        f"{theirs.processor_ms_each:.0f} ms at {EARLIER}",
        "≤ 0.2",
        share <= 0.2,
    )
    yield Row(
        f"{CLASS} at once: a bystander's p95",
        f"{ours.idle_p95_ms:.1f} → {ours.busy_p95_ms:.0f} ms: {slowing:.1f}×",
        f"{theirs.idle_p95_ms:.1f} → {theirs.busy_p95_ms:.0f} ms at {EARLIER}",
        "< 5×",
        slowing < 5,
    )


def report() -> Iterator[Row]:
    with sync_playwright() as playwright:
        yield from one_visitor(chromium.launch(playwright))
    yield from whole_class()
