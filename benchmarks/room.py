"""A lecture hall in one room: how soon it has joined and its edits are projected, and a phone's first load."""

import asyncio
import random
import resource
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, field

import numpy as np
import uvloop
from playwright.sync_api import Browser, sync_playwright

from benchmarks.dragging import distant
from benchmarks.pupils import Student, Teacher
from benchmarks.rows import Row
from benchmarks.sizes import sized
from benchmarks.slow_room import dragging_in_a_slow_room
from tests.support import chromium
from tests.support.board import Board
from tests.support.rooms import open_room
from tests.support.server import Server

CLASS, STALLED = sized((300, 10), tiny=(3, 1))
HALL = sized(1000, tiny=5)
JOIN_SECONDS, EDIT_SECONDS, PATIENCE_SECONDS = 10.0, sized(20, tiny=4), 10.0
TARGET_SECONDS = 0.25
POINTS_EACH = 3
LOADS = sized(5, tiny=1)

# Notes when each point's x was first on the projector, just after the frame that drew it.
WATCH = """() => {
    const { session } = document.querySelector(".lc-stage").stage;
    window.seen = {};
    session.on("picture", () => {
        const fresh = session.document.points.x.filter((x) => !(x in seen));
        for (const x of fresh) seen[x] = null;
        requestAnimationFrame(() => setTimeout(() => fresh.forEach((x) => (seen[x] = Date.now() / 1000))));
    });
}"""


@dataclass
class Outcome:
    joined_in: float = 0.0
    # By each edit's x, which no other has: when it was sent, and when the teacher's picture had it.
    sent: dict[float, float] = field(default_factory=dict)
    seen: dict[float, float] = field(default_factory=dict)
    refused: int = 0
    bytes_each_second: float = 0.0

    @property
    def lost(self) -> int:
        return self.refused + len(self.sent.keys() - self.seen.keys())

    @property
    def p95(self) -> float:
        return float(np.quantile([self.seen[x] - at for x, at in self.sent.items() if x in self.seen], 0.95))

    @property
    def holds(self) -> bool:
        return not self.lost and self.p95 < TARGET_SECONDS and self.joined_in < JOIN_SECONDS

    def row(self, figure: str) -> Row:
        found = (
            f"joined in {self.joined_in:.1f} s; p95 {1000 * self.p95:.0f} ms; "
            f"{self.lost} of {len(self.sent):,} edits lost; "
            f"{self.bytes_each_second / 1000:.1f} kB/s to a phone"
        )
        return Row(figure, found, "", "10 s; 250 ms; none lost", self.holds)


async def _keep_editing(student: Student, outcome: Outcome, chance: random.Random) -> None:
    """Once a second: place three points, and then move them in turn."""
    label, due = chance.randrange(2), time.monotonic() + chance.random()
    for second in range(EDIT_SECONDS):
        await asyncio.sleep(due + second - time.monotonic())
        x = 0.0
        while x == 0 or x in outcome.sent:
            x = round(min(4.9, max(-4.9, chance.gauss(2 * label - 1, 1.3))), 4)
        place, point = [x, round(chance.uniform(-4, 4), 2)], student.own["ids"][0] - second % POINTS_EACH
        outcome.sent[x] = time.time()
        adding = {"kind": "add", "places": [place], "label": label, "id": point}
        await student.edit(adding if second < POINTS_EACH else {"kind": "move", "place": place, "id": point})


async def _keep_reading(student: Student) -> None:
    while True:
        await student.hear(decodes=False)


async def _class_in(url: str, codes: Sequence[str], size: int, stalled: int, outcome: Outcome) -> None:
    """All arrive at once."""
    students = [Student(url, code) for code in codes for _ in range(size + stalled)]
    started, chance = time.perf_counter(), random.Random(0)
    await asyncio.gather(*(student.join() for student in students))
    outcome.joined_in = time.perf_counter() - started
    for student in students[:stalled]:
        student.socket.transport.pause_reading()
    awake = students[stalled:]
    readers, before = [asyncio.create_task(_keep_reading(student)) for student in awake], awake[0].bytes
    await asyncio.gather(*(_keep_editing(student, outcome, chance) for student in awake))
    deadline = time.monotonic() + PATIENCE_SECONDS
    while any(student.applied < student.edits for student in awake) and time.monotonic() < deadline:
        await asyncio.sleep(0.1)
    outcome.refused = sum(len(student.refusals) + student.edits - student.applied for student in awake)
    outcome.bytes_each_second = (awake[0].bytes - before) / EDIT_SECONDS
    for reader in readers:
        reader.cancel()
    for student in students:
        student.leave()


async def _watch(teacher: Teacher, outcome: Outcome) -> None:
    while True:
        if "drawn" in await teacher.answer():
            now = time.time()
            outcome.seen |= dict.fromkeys(set(teacher.document["points"]["x"]) - outcome.seen.keys(), now)


async def _simulated(url: str, rooms: int, size: int) -> Outcome:
    outcome = Outcome()
    async with AsyncExitStack() as stack:
        teachers = [await (await stack.enter_async_context(Teacher(url, seed))).open_room() for seed in range(rooms)]
        watchers = [asyncio.create_task(_watch(teacher, outcome)) for teacher in teachers]
        await _class_in(url, [teacher.claim["code"] for teacher in teachers], size, 0, outcome)
        for watcher in watchers:
            watcher.cancel()
    return outcome


def _projected(browser: Browser, url: str, size: int, stalled: int, apart: Callable[..., object]) -> Outcome:
    """With the teacher in a real browser."""
    outcome = Outcome()
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        page.goto(f"{url}/room")
        Board(page).wait()
        code = open_room(page).rpartition("=")[2]
        page.evaluate(WATCH)
        apart(_class_in(url, [code], size, stalled, outcome))
        outcome.seen = {float(x): at for x, at in page.evaluate("seen").items() if at}
    return outcome


def _first_load(browser: Browser, address: str) -> tuple[float, int]:
    """The seconds and the bytes until a board is painted, with an empty cache."""
    with browser.new_context(viewport={"width": 390, "height": 800}) as context:
        page, sizes = context.new_page(), list[int]()
        wire = context.new_cdp_session(page)
        wire.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        wire.on("Network.webSocketFrameReceived", lambda event: sizes.append(len(event["response"]["payloadData"])))
        wire.send("Network.enable")
        page.goto(address, wait_until="commit")
        painted = "document.querySelector('[data-testid=board][data-revision]') && performance.now()"
        return page.wait_for_function(painted, timeout=60_000).json_value() / 1000, sum(sizes)


def _loads(browser: Browser, server: Server) -> Iterator[Row]:
    with distant(server) as far, browser.new_context() as context:
        teacher = context.new_page()
        teacher.goto(f"{server.url}/room")
        Board(teacher).wait()
        joining = open_room(teacher).replace(server.url, far)
        rounds = [(*_first_load(browser, joining), *_first_load(browser, far)) for _ in range(LOADS)]
    seconds, size, full_seconds, full_size = map(statistics.median, zip(*rounds, strict=True))
    for figure, ours, theirs, unit in ("time", seconds, full_seconds, "s"), ("size", size / 1e6, full_size / 1e6, "MB"):
        found = f"{ours:.2f} {unit}, {ours / theirs:.0%}"
        yield Row(
            f"A phone's first load: {figure}", found, f"Playground {theirs:.2f} {unit}", "20%", ours <= theirs / 5
        )


@contextmanager
def _serving() -> Iterator[Server]:
    """The simulated students each need an open file. The server starts first, so it does not inherit their limit."""
    with Server() as server:
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * HALL), hard))
        try:
            yield server
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def report() -> Iterator[Row]:
    # Playwright has this thread's event loop, so the students have another thread's.
    with ThreadPoolExecutor(1) as thread, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        with Server() as server:
            yield from _loads(browser, server)
        for size, stalled in (CLASS, 0), (CLASS, STALLED), (HALL, 0):
            with _serving() as server:
                outcome = _projected(
                    browser, server.url, size, stalled, lambda work: thread.submit(uvloop.run, work).result()
                )
            yield outcome.row(f"{size:,} students, and {stalled} phones that have stopped reading")
    for rooms, size in sized((10, 30), tiny=(2, 2)), (1, HALL):
        with _serving() as server:
            outcome = uvloop.run(_simulated(server.url, rooms, size))
        yield outcome.row(f"{rooms} × {size:,} students, with simulated teachers")
    with _serving() as server:
        yield uvloop.run(dragging_in_a_slow_room(server.url, CLASS))
