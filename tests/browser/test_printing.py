"""A deck on paper is whole."""

import pytest
from playwright.sync_api import expect

from linclass_app.catalogue import method
from linclass_app.course.decks import saved
from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.kit import cloud, prepared
from linclass_app.course.questions.kinds import question
from pages.decks import SHIPPED
from pages.lessons.basis_functions import LESSON
from tests.decks.visitors import six
from tests.support.board import Board
from tests.support.dialogs import open_dialog

WIDE = "$$" + " + ".join(f"w_{{{i}}} x_{{{i}}}" for i in range(16)) + "$$\n\n$\\boxed{" + "x + " * 30 + "x}$"
BEYOND_THE_PAGE = """step => [...step.querySelectorAll(".katex-html > *")].filter((part) => {
  const [own, room] = [part, part.closest(".lc-prose, .lc-panel")].map((each) => each.getBoundingClientRect());
  return own.right > room.right + 1 || own.left < room.left - 1;
}).length"""
COLOURS = """image => {
  const canvas = new OffscreenCanvas(100, 100).getContext("2d");
  canvas.drawImage(image, 0, 0, 100, 100);
  return new Set(new Uint32Array(canvas.getImageData(0, 0, 100, 100).data.buffer)).size;
}"""


def print_view(page):
    Board(page).wait()
    view = open_dialog(page, "Print")
    expect(view.get_by_role("button", name="Print")).to_be_enabled()
    return view


def test_a_shipped_deck_prints_without_its_answers(visit):
    view = print_view(visit("/deck-lecture"))
    expect(view.locator("h1").first).not_to_be_empty()
    expect(view.locator("section:has(.lc-plot > img, .lc-chart)")).to_have_count(len(SHIPPED["deck-lecture"].steps))
    expect(view.get_by_label("With answers")).to_have_count(0)


@pytest.mark.slow
def test_a_wide_formula_and_a_3d_view_are_printed_whole(visit):
    steps = DeckStep("", six(), title="Wide", words=WIDE), DeckStep(LESSON.route, LESSON.scene(1), title="Lifted")
    view = print_view(visit(f"/deck?{saved.PARAMETER}={saved.encode(Deck('Paper', steps))}"))
    expect(view.locator(".katex-display")).to_have_count(1)
    view.page.set_viewport_size({"width": 1000, "height": 1400})  # the shape of paper
    assert view.locator("section").first.evaluate(BEYOND_THE_PAGE) == 0
    assert view.locator(".lc-chart > img").evaluate(COLOURS) > 50
    board, solid = (view.locator(f"section:last-child .lc-{name}").bounding_box() for name in ("plot", "chart"))
    assert board["y"] == solid["y"]


@pytest.mark.slow
def test_a_long_order_of_points_is_printed_whole(visit):
    scene = prepared([cloud((-2, 0), 30), cloud((2, 0), 30, seed=1)], method("perceptron"))
    steps = DeckStep("", scene, question=question("number", figure="updates")), DeckStep("", six())
    view = print_view(visit(f"/deck?{saved.PARAMETER}={saved.encode(Deck('Paper', steps))}"))
    first, second = view.locator("section").all()
    numbers = first.locator(".lc-givens thead th:not(:first-child)")
    assert sorted(map(int, numbers.all_inner_texts())) == list(range(1, 61))
    expect(numbers.last).to_be_visible()
    last, panel = first.locator(".lc-givens table").last.bounding_box(), first.locator(".lc-panel").bounding_box()
    assert last["y"] + last["height"] <= second.bounding_box()["y"]
    assert last["x"] + last["width"] <= panel["x"] + panel["width"]
