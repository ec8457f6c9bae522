"""Making, answering and grading a deck as a teacher and a student do."""

from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page, expect

from linclass_app.scene.model import Scene
from linclass_app.sharing import link
from tests.support.board import Board, choose
from tests.support.dialogs import close_dialog, code_box, download, open_dialog


def settle(page: Page) -> dict[str, Any]:
    """Return the scene's document once every edit has been pictured."""
    return Board(page).scene()


def press(page: Page, label: str) -> None:
    page.get_by_role("button", name=label, exact=True).click()


def go(page: Page, section: str, entry: str) -> None:
    """Through the menu, so that the tab keeps its session."""
    page.get_by_role("button", name=section, exact=True).click()
    page.get_by_text(entry, exact=True).filter(visible=True).click()


def show_scene(page: Page, site: str, route: str, scene: Scene) -> Board:
    page.goto(link.link_to(f"{site}/{route}", scene))
    board = Board(page).wait()
    board.expect_points(len(scene.points))
    return board


def add_to_deck(page: Page, title: str) -> None:
    dialog = open_dialog(page, "Add to deck")
    dialog.get_by_label("Step's title").fill(title)
    dialog.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator(".lc-banner")).to_contain_text("This is now step")


def write(page: Page, label: str, words: str) -> None:
    page.get_by_role("textbox", name=label, exact=True).fill(words)
    settle(page)


def tab(page: Page, name: str) -> None:
    page.get_by_role("group", name="Edit", exact=True).get_by_role("button", name=name).click()
    settle(page)


def tick(page: Page, label: str, wanted: bool = True) -> None:
    page.locator(".lc-editor").get_by_role("checkbox", name=label, exact=True).set_checked(wanted)
    settle(page)


def edit_step(page: Page, number: int) -> None:
    page.locator(".lc-step-list button").nth(number - 1).click()
    settle(page)


def ask(page: Page, kind: str, settings: dict[str, str | float] | None = None) -> None:
    """Give the chosen step a question. A setting's value is an option's label, words, or a number."""
    tab(page, "Question")
    choose(page, "Question", kind)
    for label, value in (settings or {}).items():
        settle(page)
        form = page.locator(".lc-form")
        if not isinstance(value, str):
            box = form.locator(".lc-slider", has=page.get_by_role("slider", name=label)).get_by_role("textbox")
            box.fill(str(value))
            box.press("Enter")
        elif form.get_by_role("combobox", name=label, exact=True).count():
            choose(page, label, value)
        elif form.get_by_role("group", name=label, exact=True).count():
            form.get_by_role("group", name=label, exact=True).get_by_role("button", name=value, exact=True).click()
        else:
            write(page, label, value)
    settle(page)


def handed_out(page: Page) -> tuple[str, bytes]:
    """The deck's link, and its file."""
    dialog = open_dialog(page, "Hand out")
    expect(dialog.get_by_role("button", name="Deck file")).to_be_visible()
    address = "".join(code_box(dialog, "link").all_inner_texts())
    file = download(page, "Deck file")
    close_dialog(page)
    return address, file


def sign(page: Page, student: str) -> None:
    box = page.get_by_role("textbox", name="Your name or code")
    box.fill(student)
    box.press("Enter")
    settle(page)


def type_answer(page: Page, *numbers: object) -> None:
    expect(page.locator(".lc-inputs input")).to_have_count(len(numbers))
    for box, number in zip(page.locator(".lc-inputs input").all(), numbers, strict=True):
        box.fill(str(number))


def check(page: Page) -> Locator:
    """Return the verdict."""
    press(page, "Check")
    verdict = page.locator(".lc-worked > .lc-text").first
    expect(verdict).to_be_visible()
    return verdict


def onward(page: Page) -> None:
    press(page, "Next")
    settle(page)


def saved(page: Page, label: str) -> bytes:
    with page.expect_download() as file:
        press(page, label)
    return Path(file.value.path()).read_bytes()


def choose_files(scope: Page | Locator, files: dict[str, bytes]) -> None:
    scope.locator(".lc-files input").set_input_files(
        [{"name": name, "mimeType": "application/json", "buffer": data} for name, data in files.items()]
    )
