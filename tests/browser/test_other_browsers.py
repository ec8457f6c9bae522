"""One short visit in Firefox and in WebKit, and one without what the oldest supported browsers lack."""

import io
import os

import pytest
from PIL import Image
from playwright.sync_api import expect
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import element_to_be_clickable
from selenium.webdriver.support.wait import WebDriverWait

from linclass_app.stage import palette
from tests.support import other_browsers
from tests.support.board import PATIENCE_MS, Board

pytestmark = pytest.mark.slow

BOARD = "[data-testid=board][data-revision]"
SETTLED = """
const session = document.querySelector("[data-testid=stage]")?.stage.session;
return session?.isSettled && session.page === arguments[0] && session.document;
"""
WATCH_FOR_ERRORS = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
"""
# How far each class name in running text lies above a letter put beside it.
RAISED = """
const bottom = (text) => {
  const range = new Range();
  range.selectNode(text);
  return range.getBoundingClientRect().bottom;
};
return [...document.querySelectorAll(".lc-text .lc-name")].map((name) => {
  const letter = new Text("x");
  name.before(letter);
  return bottom(letter) - bottom(name.firstChild);
});
"""
AS_IN_SAFARI_16_4 = """
for (const [owner, names] of [
  [CanvasRenderingContext2D.prototype, "reset"],
  [OffscreenCanvasRenderingContext2D.prototype, "reset"],
  [HTMLElement.prototype, "popover showPopover hidePopover togglePopover"],
  [HTMLButtonElement.prototype, "popoverTargetElement"],
  [Element.prototype, "checkVisibility"],
  [Iterator.prototype, "drop every filter find flatMap forEach map reduce some take toArray"],
  [Set.prototype, "difference intersection isDisjointFrom isSubsetOf isSupersetOf symmetricDifference union"],
  [AbortSignal, "any"],
  [Map, "groupBy"],
  [Object, "groupBy"],
  [Promise, "try withResolvers"],
  [RegExp.prototype, "unicodeSets"],
  [URL, "canParse parse"],
  [window, "Iterator requestIdleCallback"],
]) for (const name of names.split(" ")) delete owner[name];
const checked = (given) => {
  if (given[1]?.includes("v")) throw new SyntaxError("Invalid flags supplied to RegExp constructor.");
  return given;
};
window.RegExp = new Proxy(RegExp, {
  apply: (target, self, given) => Reflect.apply(target, self, checked(given)),
  construct: (target, given, subclass) => Reflect.construct(target, checked(given), subclass),
});
"""


class Visitor:
    def __init__(self, driver):
        self.driver = driver
        self.until = WebDriverWait(driver, PATIENCE_MS / 1000, 0.05, [StaleElementReferenceException]).until

    def find(self, selector):
        return self.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector))

    def scene(self, claim=bool, route=""):
        """Return the scene once it is pictured and `claim` is true of it."""
        return self.until(lambda driver: (scene := driver.execute_script(SETTLED, route)) and claim(scene) and scene)

    def mouse(self):
        return ActionChains(self.driver, duration=0)

    def on_board(self, x, y):
        """Return the board, and the offset of this place from its centre."""
        board = self.find(BOARD)
        left, right, bottom, top = map(float, board.get_attribute("data-view").split())
        across, down = (x - left) / (right - left) - 0.5, (top - y) / (top - bottom) - 0.5
        return board, round(across * board.rect["width"]), round(down * board.rect["height"])


@pytest.fixture(params=other_browsers.PROGRAMS)
def visitor(request):
    if missing := other_browsers.missing(request.param):
        give_up = pytest.fail if os.environ.get("LINCLASS_ALL_BROWSERS") else pytest.skip
        give_up(f"{request.param} is not tested without {' and '.join(missing)}, which .ci/run installs")
    with other_browsers.launch(request.param) as driver:
        driver.set_window_size(1280, 800)
        yield Visitor(driver)


def shows_both_classes(screenshot):
    picture = Image.open(io.BytesIO(screenshot)).convert("RGB")
    counts = {"#" + bytes(colour).hex(): count for count, colour in picture.getcolors(2**24)}
    return all(counts.get(colour.lower(), 0) > 500 for colour in palette.LIGHT[:2])


def last_place(scene):
    return [scene["points"][axis][-1] for axis in "xy"]


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's WebKit driver warns of its own code
@pytest.mark.parametrize("host", ["server", "site"])
def test_a_visitor_clicks_drags_slides_opens_a_lesson_and_reloads(visitor, host, request):
    driver, server = visitor.driver, request.getfixturevalue(host)
    driver.get(server.url)
    opening = visitor.scene()
    driver.execute_script(WATCH_FOR_ERRORS)
    visitor.until(lambda _: shows_both_classes(visitor.find(BOARD).screenshot_as_png))
    formula = visitor.find("[data-testid=formula]").text

    visitor.mouse().move_to_element_with_offset(*visitor.on_board(-4, 4)).click().perform()
    assert last_place(visitor.scene(lambda scene: len(scene["points"]["id"]) == 201)) == pytest.approx([-4, 4], abs=0.1)

    drag = visitor.mouse().click_and_hold()
    for place in (-2, 4), (1, 4), (4, 3):
        drag.move_to_element_with_offset(*visitor.on_board(*place))
    drag.release().perform()
    visitor.scene(lambda scene: last_place(scene) == pytest.approx([4, 3], abs=0.1))
    visitor.until(lambda _: visitor.find("[data-testid=formula]").text != formula)

    slider = visitor.find("[role=slider][aria-label^=Penalty]")
    visitor.mouse().click_and_hold(slider).move_by_offset(-30, 0).move_by_offset(-30, 0).release().perform()
    edited = visitor.scene(lambda scene: scene["method"] != opening["method"])
    assert not driver.execute_script("return document.querySelector('[data-testid=stage]').stage.session.holding")

    visitor.until(lambda _: driver.find_element(By.XPATH, "//header//*[text()='Lessons']")).click()
    visitor.until(element_to_be_clickable((By.CSS_SELECTOR, "a[href*=geometry]"))).click()
    visitor.scene(route="geometry")
    visitor.until(lambda _: shows_both_classes(visitor.find(BOARD).screenshot_as_png))
    raised = driver.execute_script(RAISED)
    assert raised
    assert max(map(abs, raised)) <= 1
    driver.back()
    visitor.scene()
    assert driver.execute_script("return faults") == []

    driver.refresh()
    assert visitor.scene() == edited


def test_the_board_and_its_menu_work_without_what_safari_16_4_lacks(visit, server):
    page = visit("/_stcore/health")
    page.add_init_script(AS_IN_SAFARI_16_4)
    page.goto(server.url)
    board = Board(page).wait()
    assert shows_both_classes(board.area.screenshot())

    opener, item = (page.get_by_role("button", name=name) for name in ("Add outliers", "On the wrong side"))
    expect(item).to_be_hidden()
    for close in (
        lambda: page.keyboard.press("Escape"),
        page.get_by_test_id("formula").click,
        opener.click,
        item.click,
    ):
        opener.click()
        expect(item).to_be_in_viewport(ratio=1)
        close()
        expect(item).to_be_hidden()
    board.expect_points(206)
