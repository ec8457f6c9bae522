"""What a visitor asks for comes into view, and keeps its room."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.board import Board, choose
from tests.support.dialogs import accept, upload
from tests.support.rooms import PHONE

pytestmark = pytest.mark.on_any_host

# The parts of the card that are cut off, or that reach out of it.
CRAMPED = """card => [...card.children]
  .filter(part => part.scrollHeight > part.clientHeight + 2
    || part.getBoundingClientRect().bottom > card.getBoundingClientRect().bottom)
  .map(part => part.textContent)"""
ROOM_TO_SPARE = """cells => cells.map(cell => {
  const words = new Range();
  words.selectNodeContents(cell);
  return cell.getBoundingClientRect().width - words.getBoundingClientRect().width;
})"""
# The ticks that the lower edge of their list cuts through.
CUT_TICKS = """list => [...list.querySelectorAll("input")].filter(tick => {
  const [{ top, bottom }, edge] = [tick.getBoundingClientRect(), list.getBoundingClientRect().bottom];
  return top + 2 < edge && edge < bottom - 2;
}).length"""
# How many different values the canvas has in the line of the axis's name, where the buttons lie over it.
SHADES_UNDER = """buttons => {
  const canvas = buttons.parentElement.querySelector("canvas");
  const [width, height] = [buttons.offsetWidth, 12].map(size => size * canvas.width / canvas.clientWidth);
  const { data } = canvas.getContext("2d").getImageData(canvas.width - width, canvas.height - height, width, height);
  return new Set(new Uint32Array(data.buffer)).size;
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.slow
def test_a_data_set_that_is_chosen_or_brought_back_is_in_view(board):
    page, framed = board.page, board.view
    for go in (lambda: press(page, "Moons"), lambda: press(page, "Moons"), lambda: press(page, "Undo")):
        board.drag((-4.5, 4.5), (4.5, -4.5))
        page.evaluate("new Promise(requestAnimationFrame)")
        assert board.view != pytest.approx(framed)
        go()
        board.scene()
        page.evaluate("new Promise(requestAnimationFrame)")
        assert board.view == pytest.approx(framed)


@pytest.mark.slow
def test_the_arithmetic_keeps_its_room_in_a_short_window(visit):
    page = visit("/training")
    board = Board(page).wait()
    for data, method in ("Blobs", "Perceptron"), ("Blobs", "Logistic regression"), ("Iris", "Logistic regression"):
        page.set_viewport_size({"width": 1280, "height": 720})
        press(page, data)
        choose(page, "Classifier", method)
        board.scene()
        press(page, "Next step")
        for width, height in (1366, 625), (1280, 585), (844, 390):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise(requestAnimationFrame)")
            assert page.get_by_test_id("worked-step").evaluate(CRAMPED) == [], (data, method, height)


@pytest.mark.slow
def test_tiny_losses_stay_in_their_cells(visit):
    page = visit(size=(1280, 800))
    board = Board(page).wait()
    press(page, "Data settings")
    for name, key in ("Separation", "End"), ("Penalty l2", "Home"):
        page.get_by_role("slider", name=name).press(key)
    press(page, "Worksheet")
    board.scene()
    cells = page.locator(".lc-results > [role=cell]")
    expect(cells.filter(has_text="e−").first).to_be_visible()
    assert min(cells.evaluate_all(ROOM_TO_SPARE)) >= 6


@pytest.mark.slow
def test_experiments_has_its_controls_on_a_projector(visit):
    page = visit("/experiments?projector=true")
    press(page, "Controls")
    expect(page.get_by_role("button", name="Moons")).to_be_visible()


@pytest.mark.slow
def test_the_derivation_opens_in_view(visit):
    page = visit("/perceptron")
    Board(page).wait()
    page.get_by_text("The derivation").click()
    expect(page.locator("details p").first).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("The derivation")).to_be_in_viewport()


@pytest.mark.slow
def test_a_phones_toolbar_is_back_when_the_controls_close(visit):
    page = visit(**PHONE)
    Board(page).wait()
    opener = page.get_by_role("button", name="Controls")
    place = opener.bounding_box()
    opener.tap()
    page.get_by_role("button", name="Close").tap()
    assert opener.bounding_box()["y"] >= place["y"] - 5


def test_a_refusal_goes_when_a_later_edit_succeeds(board):
    page, banner = board.page, board.page.locator(".lc-banner")
    page.get_by_role("textbox", name="Penalty l2").fill("many")
    board.click(-4, 4)
    board.expect_points(201)
    assert "is still" in banner.inner_text()
    board.click(4, 4)
    board.expect_points(202)
    assert banner.inner_text() == ""


@pytest.mark.parametrize(("typed", "verdicts"), [("", 0), ("12345", 1)])
@pytest.mark.slow
def test_page_down_on_a_projector_marks_a_typed_answer_beside_the_true_one(visit, typed, verdicts):
    page = visit("/geometry?projector=true")
    Board(page).wait()
    press(page, "?")
    box = page.locator(".lc-inputs input")
    box.fill(typed)
    page.keyboard.press("PageDown")
    worked = page.locator(".lc-worked")
    expect(worked).to_be_visible()
    if typed:
        expect(worked).to_contain_text("Hint.")
        page.keyboard.press("PageDown")
    expect(worked).to_contain_text("The answer is")
    expect(worked.get_by_text("Not right")).to_have_count(verdicts)


@pytest.mark.slow
def test_a_phones_worksheet_shows_every_digit_of_the_opening_points(visit):
    page = Board(visit(**PHONE)).wait().page
    page.get_by_role("button", name="Worksheet").click()
    boxes = page.get_by_role("textbox", name="x₂ of point")
    expect(boxes.nth(1)).to_have_value(re.compile(r"−\d\.\d{3}"))
    assert boxes.evaluate_all("boxes => boxes.filter((box) => box.scrollWidth > box.clientWidth).length") == 0


@pytest.mark.slow
def test_a_wide_table_shows_its_button_its_names_and_that_its_lists_go_on(board):
    page, name = board.page, "ChestPain = asymptomatic"
    page.set_viewport_size({"width": 1366, "height": 600})
    rows = [["ChestPain", *(f"f{k}" for k in range(30)), "class"]]
    for i in range(40):
        pain = "asymptomatic" if i % 2 and i > 5 else ("typical", "nonanginal")[i % 4 // 2]
        rows.append([pain, *(str((i // 2 * k) % 7 / 100) for k in range(1, 31)), "AB"[i % 2]])
    dialog = upload(page, "\n".join(map(",".join, rows)).encode())
    expect(dialog.get_by_role("button", name="Use these points")).to_be_in_viewport(ratio=1)
    assert dialog.get_by_role("group", name="Features").evaluate(CUT_TICKS)
    accept(page)
    heading = page.get_by_role("rowheader", name=name)
    assert heading.evaluate("cell => cell.scrollWidth <= cell.clientWidth")
    press(page, "Features")
    assert page.get_by_role("group", name="Features in use").evaluate(CUT_TICKS)


@pytest.mark.slow
def test_a_phones_zoom_buttons_do_not_hide_a_long_name_of_an_axis(visit):
    board = Board(visit(**PHONE)).wait()
    for name in "Controls", "Cancer", "Use all 30":
        press(board.page, name)
    expect(board.area).to_have_attribute("data-features", "30")
    expect(board.area).not_to_have_attribute("data-turning", "")
    assert board.spec()["axes"][0] == "signed distance to the boundary (standardised)"
    assert board.page.locator(".lc-zoom").first.evaluate(SHADES_UNDER) == 1
