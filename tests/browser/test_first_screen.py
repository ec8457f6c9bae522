"""What a new visitor sees, and what opens on request."""

import pytest
from playwright.sync_api import expect

from tests.support.board import Board
from tests.support.decks import press
from tests.support.rooms import PHONE

MOST_CONTROLS = 40
# All that can be pressed, dragged or typed in, and is in view: also marks of help, terms and the board.
CONTROLS_IN_VIEW = """() => {
  const kinds = "a[href], button, input, select, textarea, summary, .lc-help, [role=button], [role=application]";
  return [...document.querySelectorAll(kinds)].filter((control) => {
    const { left, top, width, height } = control.getBoundingClientRect();
    const onTop = document.elementFromPoint(left + width / 2, top + height / 2);
    return width > 1 && height > 1 && control.contains(onTop);
  }).map((control) => control.ariaLabel || control.textContent || control.className);
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_the_first_screen_has_at_most_forty_controls_and_folds_stay_open_once_opened(visit):
    page = visit(size=(1366, 768), is_new=True)
    board = Board(page).wait()
    expect(page.get_by_role("button", name="Share")).to_be_visible()
    controls = page.evaluate(CONTROLS_IN_VIEW)
    assert len(controls) <= MOST_CONTROLS, controls
    wanted = {"Playground", "Start here", "Digits", "Messages", "Class B", "Add outliers", "Classifier", "Penalty l2"}
    assert wanted <= set(controls)

    folded = {"More data": "Rings", "More settings": "Newton", "More tools": "Worksheet", "Details": "ROC"}
    for fold, inside in folded.items():
        expect(button(page, inside)).to_be_hidden()
        press(page, fold)
    press(page, "More data")
    page.reload()
    board.wait()
    for fold, inside in folded.items():
        expect(button(page, inside)).to_be_visible(visible=fold != "More data")

    menu = page.get_by_role("combobox", name="Classifier")
    menu.focus()
    page.keyboard.type("GDA")
    assert board.scene()["method"]["name"] == "qda"


def test_a_phone_shows_start_here_and_the_names_of_the_tools(visit):
    page = visit(is_new=True, **PHONE)
    board = Board(page).wait()
    for part in page.get_by_role("link", name="Start here"), board.area:
        expect(part).to_be_in_viewport(ratio=1)
    press(page, "More tools")
    for name in "Add", "Brush", "Relabel", "Erase", "Add outliers", "Undo", "Redo", "Clear", "Worksheet":
        expect(button(page, name).get_by_text(name)).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Start here").tap()
    page.wait_for_url("**/start")


def test_a_term_opens_its_meaning_by_a_press_or_a_key_and_the_press_that_closes_it_adds_no_point(board):
    page, before = board.page, board.scene()
    term, meaning = button(page, "test set"), page.get_by_role("alert")
    term.click()
    expect(meaning).to_contain_text("not used for training")
    expect(meaning).to_be_in_viewport(ratio=1)
    page.mouse.click(*board.at(0.05, 0.05))
    expect(meaning).to_have_count(0)
    for key, shown in ("Enter", 1), ("Escape", 0), ("Space", 1), ("Tab", 0):
        term.press(key)
        expect(meaning).to_have_count(shown)
    assert board.scene() == before
    page.emulate_media(media="print")
    expect(term).to_have_css("text-decoration-line", "none")


@pytest.mark.on_any_host
@pytest.mark.slow
def test_training_opens_on_a_few_points_and_play_ends_with_convergence(visit):
    page = visit(is_new=True)
    board = Board(page).wait()
    page.get_by_role("link", name="Training").click()
    board.expect_points(10)
    expect(board.area).to_have_attribute("data-step", "0")
    button(page, "Play").get_by_text("Play").click()
    expect(board.area).to_have_attribute("data-step", "10")
    expect(board.stage).to_contain_text("Converged after 10 updates")
    page.go_back()
    board.expect_points(200)
