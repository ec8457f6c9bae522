"""Using the dialogs for data and sharing as a visitor does."""

from pathlib import Path

from playwright.sync_api import FilePayload, Locator, Page, expect


def open_dialog(page: Page, button: str) -> Locator:
    page.get_by_role("button", name=button).click()
    return page.get_by_role("dialog")


def close_dialog(page: Page) -> None:
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def upload(page: Page, data: bytes | Path, name: str = "points.csv") -> Locator:
    """Playwright takes a file of 50 MB only by its path."""
    dialog = open_dialog(page, "Your own")
    file = data if isinstance(data, Path) else FilePayload(name=name, mimeType="text/plain", buffer=data)
    dialog.locator("input[type=file]").set_input_files(file)
    return dialog


def choose_column(page: Page, label: str, column: str) -> None:
    """Choose the first option that has these words."""
    box = page.get_by_role("dialog").get_by_role("combobox", name=label).first
    box.select_option(label=box.locator("option", has_text=column).first.text_content())


def tick_feature(page: Page, name: str, wanted: bool = True) -> None:
    ticks = page.get_by_role("dialog").get_by_role("group", name="Features")
    ticks.get_by_role("checkbox", name=name, exact=True).set_checked(wanted)


def chosen_option(dialog: Locator, label: str) -> Locator:
    return dialog.get_by_role("combobox", name=label).locator("option:checked")


def code_box(dialog: Locator, name: str) -> Locator:
    return dialog.get_by_role("region", name=f"The {name}")


def accept(page: Page, button: str = "Use these points") -> None:
    page.get_by_role("button", name=button).click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def download(page: Page, button: str) -> bytes:
    with page.expect_download() as saved:
        page.get_by_role("dialog").get_by_role("button", name=button).click()
    return Path(saved.value.path()).read_bytes()


def share_link(page: Page) -> str:
    return code_box(open_dialog(page, "Share"), "link").inner_text()
