"""A room, as a teacher and their students use it."""

from typing import Any

from playwright.sync_api import Page, expect

from tests.support.board import Board

PHONE: dict[str, Any] = {"size": (390, 800), "has_touch": True, "is_mobile": True}


def open_room(teacher: Page) -> str:
    """Return the address that joins it."""
    teacher.get_by_role("button", name="Open a room").click()
    return teacher.get_by_test_id("join-link").get_attribute("href") or ""


def set_mode(teacher: Page, mode: str) -> None:
    button = teacher.get_by_role("group", name="The room").get_by_role("button", name=mode)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")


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
