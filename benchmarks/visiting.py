"""Opening a page in a browser that has the benchmark's timers in it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page

from linclass_app.catalogue import method
from linclass_app.data.sources import recipe
from linclass_app.opening import new_scene
from linclass_app.scene.layout import HELD_OUT_SHARE
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from tests.support.saved_scene import open_scene


@contextmanager
def visiting(browser: Browser, url: str, chosen: Method | None = None, size: int = 200) -> Iterator[Page]:
    """Open the first page, with its fit painted. LinClass finds the scene in the browser's storage."""
    chosen = chosen or method("logistic")
    data = recipe("counts" if chosen.key == "multinomial_nb" else "blobs", {"size": size})
    with showing(browser, url, new_scene(data, chosen, HELD_OUT_SHARE.default)) as page:
        yield page


@contextmanager
def showing(browser: Browser, url: str, scene: Scene) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.add_init_script(path=Path(__file__).with_name("painting.js"))
        page = context.new_page()
        open_scene(page, url, scene)
        page.wait_for_function(f"fitted() === {len(scene.points)}", timeout=60_000)
        yield page
