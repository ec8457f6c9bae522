"""Getting past a lesson's guide in the browser, for tests that are about something else."""

from playwright.sync_api import Page

from tests.support.board import Board


def press_if_shown(page: Page, name: str) -> None:
    Board(page).scene()
    button = page.get_by_role("button", name=name, exact=True)
    if button.is_visible():
        button.click()
        Board(page).scene()


def skip_to_the_result(page: Page) -> None:
    """A step's controls wait for its guess, and its result for its goal."""
    press_if_shown(page, "Skip to the result")


def show_all_tools(page: Page) -> None:
    """It does nothing on a page that is no lesson."""
    if page.get_by_test_id("guide").count():
        press_if_shown(page, "More tools")
