"""A room, as a teacher and their students use it."""

from collections.abc import Callable
from typing import Any

from playwright.sync_api import Locator, Page, expect

from tests.support.board import Board
from tests.support.dialogs import open_dialog

PHONE: dict[str, Any] = {"size": (390, 800), "has_touch": True, "is_mobile": True}


def open_room(teacher: Page) -> str:
    """Return the address that joins it."""
    teacher.get_by_role("button", name="Open a room").click()
    return teacher.get_by_test_id("join-link").get_attribute("href") or ""


def bar(teacher: Page) -> Locator:
    return teacher.locator(".lc-room-bar")


def expect_places(page: Page, *places: tuple[float, float]) -> None:
    """To the nearest half, as a finger is not exact."""
    rounded = "x.map((_, i) => [x[i], y[i]].map(part => Math.round(2 * part) / 2).join()).sort().join(' ')"
    wanted = " ".join(sorted(f"{x:g},{y:g}" for x, y in places))
    Board(page).wait_until(f"({{points: {{x, y}}}}) => {rounded} === '{wanted}'")


def gather(visit: Callable[..., Page], size: int = 2, path: str = "/room", at: str | None = None) -> tuple[Page, ...]:
    """Open a room, and return its teacher and some phones."""
    teacher = Board(visit(path, at=at)).wait().page
    if not path.startswith("/room"):
        open_dialog(teacher, "Share")
    link = open_room(teacher)
    phones = [Board(visit("", at=link, **PHONE)).wait().page for _ in range(size)]
    expect(bar(teacher)).to_contain_text(f"{size} student")
    return teacher, *phones


def set_mode(teacher: Page, mode: str) -> None:
    button = teacher.get_by_role("group", name="The room").get_by_role("button", name=mode)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    teacher.wait_for_function("!document.querySelector('.lc-stage').stage.session.isBehind")


def tap(phone: Page, x: float, y: float) -> None:
    board = Board(phone).wait()
    board.area.scroll_into_view_if_needed()
    phone.touchscreen.tap(*board.pixel(x, y))


def swipe(phone: Page, *places: tuple[float, float]) -> None:
    board, touch = Board(phone).wait(), phone.context.new_cdp_session(phone)
    board.area.scroll_into_view_if_needed()
    for index, (x, y) in enumerate(board.pixel(*place) for place in places):
        kind = "touchMove" if index else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
