"""Using a board as a visitor does, and reading back what it holds."""

from typing import Any

from playwright.sync_api import Page, expect

PATIENCE_MS = 30_000
# What scrolls, on Streamlit's page and on a static site's.
SCROLLER = "[data-testid=stMain], html:has(.lc-site-header)"
# On the page until the engine has taken over from the opening picture.
STARTING = ".lc-site-starting:not([hidden]), .lc-opening"


class Board:
    def __init__(self, page: Page, index: int = 0, stage: int = 0) -> None:
        self.page = page
        self.stage = page.get_by_test_id("stage").nth(stage)
        self.area = self.stage.get_by_test_id("board").nth(index)

    def wait(self) -> "Board":
        """Wait until the first fit is painted, and the engine has taken over."""
        self.stage.locator("[data-testid=board][data-revision]").first.wait_for(timeout=PATIENCE_MS)
        self.page.locator(STARTING).wait_for(state="detached", timeout=PATIENCE_MS)
        return self

    def number(self, name: str) -> int:
        return int(self.area.get_attribute(f"data-{name}") or "")

    def expect_points(self, count: int) -> None:
        expect(self.area).to_have_attribute("data-points", str(count), timeout=PATIENCE_MS)

    @property
    def view(self) -> list[float]:
        return [float(edge) for edge in (self.area.get_attribute("data-view") or "").split()]

    def at(self, across: float, down: float) -> tuple[float, float]:
        """The pixel at these fractions of the board's width and height."""
        box = self.area.bounding_box()
        assert box is not None
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        left, right, bottom, top = self.view
        return self.at((x - left) / (right - left), (top - y) / (top - bottom))

    def click(self, x: float, y: float) -> None:
        self.page.mouse.click(*self.pixel(x, y))

    def drag(self, start: tuple[float, float], end: tuple[float, float], steps: int = 8) -> None:
        target = self.pixel(*end)
        self.page.mouse.move(*self.pixel(*start))
        self.page.mouse.down()
        self.page.mouse.move(*target, steps=steps)
        self.page.mouse.up()

    def scene(self) -> dict[str, Any]:
        """The scene as the server last described it, once every edit so far has been applied and pictured."""
        return self.wait_until("scene => true")

    def wait_until(self, claim: str) -> dict[str, Any]:
        """Return the scene once a JavaScript function of it is true."""
        self.stage.wait_for()
        self.page.locator(STARTING).wait_for(state="detached", timeout=PATIENCE_MS)
        session = self.stage.evaluate_handle("element => element.stage.session")
        settled = f"session => session.isSettled && ({claim})(session.document) && session.document"
        return self.page.wait_for_function(settled, arg=session, timeout=PATIENCE_MS).json_value()

    def spec(self, name: str = "board") -> dict[str, Any]:
        """What a plot is drawing now: its field, marks and so on."""
        return self.stage.evaluate("(element, name) => element.stage.plots.get(name).spec", name)


def choose(page: Page, label: str, option: str) -> None:
    """Pick an option in a menu among the page's controls."""
    page.get_by_role("combobox", name=label, exact=True).select_option(label=option)
