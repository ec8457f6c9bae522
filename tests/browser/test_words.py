"""Texts in the browser: the board, a typed message, storage, uploads, figures and rooms."""

import re
from base64 import b64decode

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from linclass_app.scene.layout import stratified_split
from tests.browser.test_figures import PANELS, open_figure, saved
from tests.sharing.fits import run
from tests.support.board import Board
from tests.support.decks import press
from tests.support.dialogs import accept, download, open_dialog, upload
from tests.support.rooms import gather, set_mode
from tests.words.test_reading import real_sentences

MESSAGE = "Buy our **free** <b>zzyzx</b> $x$"


def with_messages(board):
    press(board.page, "Messages")
    board.expect_points(605)
    return board


def type_message(page, message):
    press(page, "Type")
    page.get_by_role("textbox", name="Type a message").press_sequentially(message)


def leftmost(board):
    places = np.frombuffer(b64decode(board.spec()["view"]["places"]), "<f4").reshape(-1, 2)
    return places[places[:, 0].argmin()].tolist()


@pytest.mark.on_any_host
def test_a_message_is_tinted_while_it_is_typed_and_is_still_in_the_training_set_after_a_reload(board):
    page = with_messages(board).page
    type_message(page, MESSAGE)
    tinted = page.get_by_test_id("tinted-text")
    expect(tinted).to_have_text(re.compile(r"Buy\+\d\.\d\d our\+.* \*\*free\+.*\*\* <b\?>zzyzx\?</b\?> \$x\?\$"))
    expect(board.stage.get_by_text("Prediction:")).to_contain_text("spam")
    press(page, "Add as wanted")
    board.expect_points(606)
    board.scene()
    page.reload()
    board.wait().expect_points(606)
    expect(page.get_by_role("textbox", name="Type a message")).to_have_value(MESSAGE)
    press(page, "Undo")
    board.expect_points(605)


def test_a_text_can_be_chosen_and_erased_but_not_added_or_dragged(board):
    page = with_messages(board).page
    before = board.scene()["points"]
    expect(board.area).not_to_have_attribute("data-turning", "")
    expect(page.get_by_role("button", name="Choose", exact=True)).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("button", name=re.compile("^(Add|Brush|Outlier|Add outliers)$"))).to_have_count(0)
    page.mouse.click(*board.at(0.02, 0.02))
    x, y = leftmost(board)
    board.drag((x, y), (x + 0.1, y))
    assert board.scene()["points"] == before
    board.click(x, y)
    expect(page.get_by_test_id("tinted-text")).to_be_visible()
    press(page, "Erase")
    board.click(*leftmost(board))
    board.wait_until("({ points }) => points.id.length < 605")
    expect(board.stage.get_by_role("alert").filter(has_text="texts")).to_have_count(0)


@pytest.mark.slow
def test_the_real_sentences_get_scikit_learns_test_accuracy_and_their_script_prints_it(board, capsys):
    data = b"".join(real_sentences())
    expect(upload(board.page, data, "sentences.txt")).to_contain_text("2,000 texts: 0 (1,000), 1 (1,000).")
    accept(board.page)
    board.expect_points(2000)
    shown = board.stage.locator(".lc-stats dd").all_inner_texts()

    texts, labels = np.array([line.split("\t") for line in data.decode().splitlines()]).T
    is_test = stratified_split(labels.astype(int), 0.25)
    counter = CountVectorizer(binary=True, min_df=2, token_pattern=r"\w+(?:'\w+)*")
    model = LogisticRegression().fit(counter.fit_transform(texts[~is_test]), labels[~is_test])
    theirs = model.score(counter.transform(texts[is_test]), labels[is_test])
    assert float(shown[1].removesuffix("%")) == pytest.approx(100 * theirs, abs=0.5)

    open_dialog(board.page, "Share")
    run(download(board.page, "Script").decode())
    assert capsys.readouterr().out == "Training accuracy: {}\nTest accuracy: {}\n".format(*shown)


@pytest.mark.slow
def test_a_figure_has_the_tinted_words(board):
    type_message(with_messages(board).page, "free zzyzx")
    expect(board.page.get_by_test_id("tinted-text")).to_contain_text("zzyzx")
    figure = saved(open_figure(board.page), show=PANELS, format="SVG").decode()
    assert ">+1.13<" in figure
    assert "your message" in figure


@pytest.mark.slow
def test_a_phone_follows_a_typed_message(visit):
    teacher, phone = gather(visit, 1, "/")
    set_mode(teacher, "Follow")
    press(teacher, "Code and settings")
    with_messages(Board(teacher))
    Board(phone).expect_points(605)
    type_message(teacher, "free zzyzx")
    expect(phone.get_by_test_id("tinted-text")).to_contain_text("zzyzx?")
