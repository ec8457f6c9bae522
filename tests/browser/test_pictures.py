"""Digits in the browser: thumbnails, the pad, the replay's weights, figures and uploads."""

import gzip
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.linear_model import LogisticRegression

from tests.browser.test_figures import PANELS, open_figure, saved
from tests.pictures.scenes import LABELS, PIXELS, enlarged
from tests.pictures.strokes import STYLES, places
from tests.support.board import Board
from tests.support.decks import press
from tests.support.dialogs import accept, download, open_dialog, upload
from tests.support.rooms import gather, set_mode
from tests.support.site import SUB_PATH, StaticHost, wait_until_kept_offline

MNIST = Path(os.environ.get("LINCLASS_REFERENCE_DATA", ""), "files", "mnist_5k.csv.gz")
EIGHT, NINE = STYLES["school print"][8:]
# The shade of each pixel, from the squares that a tile has drawn.
SHADES = """svg => {
  const shades = Array(64).fill(0);
  for (const path of svg.children) {
    const shade = path.getAttribute("fill-opacity") * (path.matches(".lc-negative") ? -1 : 1);
    for (const [, x, y] of path.getAttribute("d").matchAll(/M(\\d+) (\\d+)/g)) shades[8 * y + +x] = shade;
  }
  return shades;
}"""


def with_digits(board):
    press(board.page, "Digits")
    board.expect_points(354)
    return board


def on_pad(page, drawing):
    box = page.get_by_test_id("pad").bounding_box()
    return [(stroke * box["width"] / 99 + [box["x"], box["y"]]).tolist() for stroke in places(drawing)]


def draw(page, drawing):
    """The pen stays down at the end."""
    for stroke in on_pad(page, drawing):
        page.mouse.up()
        page.mouse.move(*stroke[0])
        page.mouse.down()
        for place in stroke[1:]:
            page.mouse.move(*place)


def expect_prediction(board, digit):
    expect(board.stage.get_by_text("Prediction:")).to_have_text(re.compile(rf"Prediction:\s*{digit}"))


@pytest.mark.on_any_host
def test_a_digit_is_read_while_it_is_drawn_and_can_join_the_training_set(board):
    page = with_digits(board).page
    expect(page.get_by_role("img", name="The weights of 9")).to_be_visible()
    press(page, "Draw")
    draw(page, EIGHT)
    expect_prediction(board, 8)
    page.mouse.up()
    expect(page.get_by_role("status").filter(has_text="The prediction is 8.")).to_be_attached()
    press(page, "Add as 8")
    board.expect_points(355)
    press(page, "Clear the pad")
    expect(page.get_by_text("Prediction:")).to_have_count(0)

    page.get_by_test_id("pad").focus()
    loop_and_stem = {"ArrowLeft": 5, "ArrowDown": 5, "ArrowRight": 5, "ArrowUp": 5}
    for key, count in [(" ", 1), *loop_and_stem.items(), ("ArrowDown", 13), (" ", 1)]:
        for _ in range(count):
            page.keyboard.press(key)
    expect_prediction(board, 9)


@pytest.mark.slow
def test_a_finger_draws_without_scrolling_the_page(visit):
    board = Board(visit(size=(390, 800), has_touch=True, is_mobile=True)).wait()
    press(board.page, "Controls")
    page = with_digits(board).page
    page.keyboard.press("Escape")
    press(page, "Draw")
    page.get_by_test_id("pad").scroll_into_view_if_needed()
    box, screen = page.get_by_test_id("pad").bounding_box(), page.context.new_cdp_session(page)
    for stroke in on_pad(page, NINE):
        for number, (x, y) in enumerate(stroke):
            touch = {"type": "touchMove" if number else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            screen.send("Input.dispatchTouchEvent", touch)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect_prediction(board, 9)
    assert page.get_by_test_id("pad").bounding_box() == box


@pytest.mark.slow
def test_the_perceptron_adds_or_subtracts_the_digit_that_it_got_wrong(visit):
    page = with_digits(Board(visit("/training")).wait()).page
    press(page, "Restart")
    card, signs = page.locator(".lc-weight-steps"), set()
    weights = np.zeros(64)
    for step in range(1, 4):
        press(page, "Next step")
        expect(page.get_by_test_id("worked-step")).to_contain_text(f"Update {step} of")
        _, digit, after = card.locator("figure > * > svg[role=img]").all()
        found = re.match(r"Example (\d+), a picture of (\d)\..* so it is (\w+)", digit.get_attribute("aria-label"))
        assert found[3] == {"9": "added", "8": "subtracted"}[found[2]]
        signs.add(found[3])
        pixels = PIXELS[LABELS > 7][int(found[1]) - 1]
        weights += pixels if found[2] == "9" else -pixels
        assert digit.evaluate(SHADES) == pytest.approx(pixels / pixels.max(), abs=0.04)
        assert np.corrcoef(after.evaluate(SHADES), weights)[0, 1] > 0.99
    assert len(signs) == 2


@pytest.mark.slow
def test_a_figure_has_the_thumbnails_of_a_few_points_and_the_weights(board):
    rows = np.flatnonzero(LABELS < 2)[:40]
    table = np.column_stack([LABELS[rows], enlarged(PIXELS[rows])]).astype(int)
    dialog = upload(board.page, "\n".join(",".join(map(str, row)) for row in table.tolist()).encode())
    expect(dialog).to_contain_text("Each row is a picture of 28 × 28 pixels.")
    accept(board.page)
    board.expect_points(40)
    figure = saved(open_figure(board.page), show=PANELS, format="SVG").decode()
    assert figure.count("<image") >= 40
    assert 'aria-label="The weights of 1' in figure


@pytest.mark.slow
def test_a_phone_follows_a_drawing(visit):
    teacher, phone = gather(visit, 1, "/")
    set_mode(teacher, "Follow")
    press(teacher, "Code and settings")
    with_digits(Board(teacher))
    Board(phone).expect_points(354)
    press(teacher, "Draw")
    draw(teacher, EIGHT)
    teacher.mouse.up()
    expect_prediction(Board(phone), 8)
    expect(phone.get_by_role("img", name="Your drawing")).to_be_visible()


@pytest.mark.slow
def test_a_site_downloads_digits_only_when_it_is_chosen_and_then_has_it_offline(visit, site):
    with StaticHost(site.folder.parents[SUB_PATH.count("/")]) as host:
        board = Board(visit("/", at=host.url)).wait()
        wait_until_kept_offline(board.page)
        assert "digits" not in host.log
        host.kill()
        press(board.page, "Digits")
        expect(board.stage).to_contain_text("This data set could not be downloaded.")
        host.start()
        with_digits(board)
        press(board.page, "Iris")
        board.expect_points(150)
        host.kill()
        board.page.reload()
        with_digits(board.wait())


@pytest.mark.slow
@pytest.mark.skipif(not MNIST.exists(), reason="LINCLASS_REFERENCE_DATA has no files/mnist_5k.csv.gz")
def test_2000_of_mnist_give_scikit_learns_test_accuracy_and_the_script_prints_it(board, tmp_path):
    lines = gzip.decompress(MNIST.read_bytes()).splitlines()
    chosen = [lines[row] for row in np.random.RandomState(0).permutation(5000)[:2000]]
    expect(upload(board.page, b"\n".join(chosen))).to_contain_text("Each row is a picture of 28 × 28 pixels.")
    accept(board.page)
    board.expect_points(2000)
    is_test = np.array(board.scene()["points"]["held_out"], bool)
    shown = board.stage.locator(".lc-stats dd").last.inner_text()

    table = np.loadtxt(chosen, delimiter=",")
    X, labels = table[:, :-1], table[:, -1]
    theirs = LogisticRegression().fit(X[~is_test], labels[~is_test])
    assert float(shown.removesuffix("%")) == pytest.approx(100 * theirs.score(X[is_test], labels[is_test]), abs=0.5)

    open_dialog(board.page, "Share")
    (script := tmp_path / "fit.py").write_bytes(download(board.page, "Script"))
    printed = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True).stdout
    assert f"Test accuracy: {shown}" in printed
