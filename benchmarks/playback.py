"""Frame rates while the Training page plays 2,000 steps, beside the same page's rate at rest."""

from collections.abc import Iterator

from playwright.sync_api import Browser, sync_playwright

from benchmarks.rows import Row
from benchmarks.sizes import sized
from linclass_app.catalogue import method
from linclass_app.data.sources import recipe
from linclass_app.opening import new_scene
from linclass_app.scene.model import Scene
from tests.support import chromium
from tests.support.board import Board
from tests.support.saved_scene import open_scene
from tests.support.server import Server

STEPS = sized(2000, tiny=50)
# Faster than the display, so that every frame has a new step to draw.
SPEED = "200 steps a second"
IDLE_MS = sized(2000, tiny=200)

FRAME_RATE = """([steps, milliseconds]) => new Promise((resolve) => {
    const board = document.querySelector('[data-testid=board]');
    let frames = 0, started;
    requestAnimationFrame(function count(now) {
        started ??= now;
        const done = Number(board.dataset.step) >= steps && now - started >= milliseconds;
        if (done) return resolve((1000 * frames) / (now - started));
        frames++;
        requestAnimationFrame(count);
    });
})"""


def scenes() -> dict[str, Scene]:
    """200 points that overlap, so that the perceptron never stops updating."""
    perceptron = method("perceptron", max_epochs=300)
    return {
        "plain": new_scene(recipe("blobs"), perceptron, 0.25),
        "basis": new_scene(recipe("blobs", {"label_noise": 0.1}), perceptron.changed(basis="gaussian"), 0.25),
        "many classes": new_scene(recipe("blobs", {"classes": 10}), perceptron, 0.25),
    }


def report() -> Iterator[Row]:
    with Server() as server, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for name, scene in scenes().items():
            idle, playing = _frame_rates(browser, server.url, scene)
            rates = f"{playing:.1f} frames a second: {playing / idle:.0%}", f"{idle:.1f} when idle"
            yield Row(f"Playing {STEPS:,} steps, {name}", *rates, "≥ 90%", playing >= 0.9 * idle)


def _frame_rates(browser: Browser, url: str, scene: Scene) -> tuple[float, float]:
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        open_scene(page, f"{url}/training", scene)
        if (steps := Board(page).wait().number("steps")) < STEPS:
            raise RuntimeError(f"The run has only {steps} steps, and {STEPS} are needed.")
        page.get_by_role("button", name="Next step").click()
        page.locator("[data-testid=board][data-step='1']").wait_for()
        speed = page.get_by_role("slider", name="Speed")
        speed.press("End")
        while speed.get_attribute("aria-valuetext") != SPEED:
            speed.press("ArrowLeft")
        idle = page.evaluate(FRAME_RATE, [0, IDLE_MS])
        page.get_by_role("button", name="Play", exact=True).click()
        playing = page.evaluate(FRAME_RATE, [STEPS, 0])
    return idle, playing
