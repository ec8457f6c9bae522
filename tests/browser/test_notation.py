"""A course's symbols in the texts that the browser writes, and from one visit to the next."""

import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from linclass_app.catalogue import method
from linclass_app.notation import NOTATIONS
from linclass_app.opening import new_scene
from tests.browser.test_conventions import AND, PERCEPTRON, copied, press
from tests.sharing.scenes import FIXTURES
from tests.support.board import Board, choose
from tests.support.saved_scene import open_scene

BISHOPS = re.compile(r"(?<![A-Za-z'])[tw](?![A-Za-z])|‹|undefined")
RECORD_WORDS = """window.shown = new Set();
new MutationObserver(() => shown.add(document.querySelector(".lc-wide")?.textContent))
  .observe(document, {subtree: true, childList: true})"""


def training(visit, server, scene):
    page = visit("/_stcore/health", permissions=["clipboard-read", "clipboard-write"])
    open_scene(page, f"{server.url}/training", replace(scene, knobs={"sheet": "steps"}))
    return Board(page).wait()


@pytest.mark.on_any_host
def test_the_choice_changes_the_step_and_its_key_and_holds_in_a_lesson_on_the_next_visit(visit, server):
    board = training(visit, server, new_scene(AND, PERCEPTRON))
    page, card = board.page, board.page.get_by_test_id("worked-step")
    press(board, "Next step")
    press(board, "Conventions")
    choose(page, "Symbols", "y, w, b")
    expect(card).to_contain_text("y w̃ᵀφ = 0 ≤ 0: a mistake, so add η y φ")
    press(board, "Next step")
    expect(card).to_contain_text("Update 2 of 18")
    press(board, "Worksheet")
    assert copied(board)[0] == "update,epoch,point,x₁,x₂,y,score,verdict,b,w₁,w₂"
    choose(page, "Symbols", "y, θ, θ₀")
    expect(page.get_by_test_id("answer-key").get_by_role("columnheader", name="θ₀")).to_be_visible()
    board.click(0.5, 0.5)
    board.expect_points(5)

    stored = page.evaluate("Object.entries(localStorage).map(([key, value]) => [key.split(':').pop(), value])")
    assert json.loads((FIXTURES / "storage-v5-notation.json").read_bytes()).items() <= dict(stored).items()
    page.evaluate("sessionStorage.clear()")
    page.goto(f"{server.url}/geometry")
    Board(page).wait()
    page.get_by_text("The derivation").click()
    expect(page.locator("details").last).to_contain_text("θ")


@pytest.mark.slow
@pytest.mark.parametrize(
    "classifier", [method("logistic"), method("adaline"), method("svm")], ids=lambda each: each.key
)
def test_a_descents_step_and_file_have_no_symbol_of_bishops(visit, server, classifier):
    board = training(visit, server, replace(new_scene(AND, classifier), notation=NOTATIONS["beta"]))
    card = board.page.get_by_test_id("worked-step")
    for button in "Next step", "Next step":
        expect(card).to_contain_text("β")
        assert not BISHOPS.search(card.inner_text())
        press(board, button)
    with board.page.expect_download() as download:
        press(board, "Download updates")
    assert download.value.path().read_text("utf-8-sig").splitlines()[0].endswith('"β0","β1","β2"')


@pytest.mark.slow
def test_a_lesson_never_opens_in_other_symbols_than_the_chosen_ones(visit, server):
    board = training(visit, server, replace(new_scene(AND, PERCEPTRON), notation=NOTATIONS["theta"]))
    expect(board.page.get_by_test_id("worked-step")).to_contain_text("θ")
    board.page.add_init_script(RECORD_WORDS)
    board.page.goto(f"{server.url}/geometry")
    expect(board.wait().stage.locator(".lc-wide")).to_contain_text("θ")
    assert [words for words in board.page.evaluate("[...shown]") if words and "θ" not in words] == []
