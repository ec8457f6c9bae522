"""The board and the plots, as a screen reader and a keyboard meet them."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from linclass_app.catalogue import method
from linclass_app.course.kit import exercise
from linclass_app.fitting import fit_points
from pages.lessons.losses import LESSON as LOSSES
from tests.support import decks
from tests.support.rooms import gather, set_mode
from tests.support.screen_reader import ScreenReader, number
from tests.support.wide import measured

SQUARE = (-5.0, 5.0, -5.0, 5.0)
# The last point of the first class lies among the second.
POINTS = [(-3, 0), (-1, 1), (-1, -1), (3, 0)], [(1, 1), (1, -1), (2, 3), (4, 2)]
RECORD_ANNOUNCEMENTS = """region => {
    window.said = [];
    new MutationObserver(() => said.push(region.textContent)).observe(region, {childList: true});
}"""
RECORD_TONES = """() => {
    window.OscillatorNode = class extends OscillatorNode {
        constructor(context) { super(context); window.wave = this; }
    };
}"""


@pytest.fixture
def on_board(visit, server):
    def show(scene, route=""):
        page = visit("/_stcore/health")
        board, reader = decks.show_scene(page, server.url, route, scene), ScreenReader(page)
        board.area.focus()
        return board, reader

    return show


def table_of(reader, caption):
    reader.press("t")
    rows = reader.table(caption)
    reader.press("Escape")
    return rows


@pytest.mark.on_any_host
def test_the_first_link_leads_to_the_board_whose_keys_are_shown_and_tab_reaches_help(board):
    page, reader = board.page, ScreenReader(board.page)
    reader.press("Tab")
    expect(page.get_by_role("link", name="Skip to the board")).to_be_focused()
    reader.press("Enter")
    expect(board.area).to_be_focused()
    shown = page.locator(".lc-focus-help")
    expect(shown).to_be_in_viewport(ratio=1)
    expect(shown).to_have_attribute("data-help", re.compile("M: next mistake"))
    reader.press("Escape")
    expect(shown).to_be_hidden()
    reader.reach("note", "Help")
    help = page.locator(".lc-help:focus")
    assert help.evaluate("mark => getComputedStyle(mark, '::after').display") == "block"
    assert reader.focus.description == help.get_attribute("data-help") != ""

    motion = "element => (element.style.transition = 'opacity 1s') && getComputedStyle(element).transitionDuration"
    assert board.area.evaluate(motion) == "1s"
    page.emulate_media(reduced_motion="reduce")
    assert board.area.evaluate(motion) == "0s"


def test_keys_reach_mistakes_and_support_vectors_and_a_drag_is_announced_once(on_board):
    scene = exercise(POINTS, method("svm", C=10.0), SQUARE)
    board, reader = on_board(scene)
    reader.press("m")
    assert reader.hears("Point").startswith("Point 4 at (3, 0): class A, prediction B, wrong, support vector, score")
    supports = fit_points(scene.points, scene.method).estimator.support_
    for row in sorted(supports, key=lambda row: scene.points.X[row, 0]):
        reader.press("v")
        assert "support vector" in reader.hears(f"Point {row + 1} at")

    board.page.get_by_test_id("announcement").evaluate(RECORD_ANNOUNCEMENTS)
    board.drag((3, 0), (-3, 3), steps=20)
    reader.hears("Now no mistakes.")
    assert board.page.evaluate("said") == ["Now no mistakes."]
    reader.press("m")
    reader.hears("The plot shows no mistakes.")

    board.page.evaluate(RECORD_TONES)
    reader.press("s")
    tones = []
    for x in -4, -2, 2, 4:
        board.page.mouse.move(*board.pixel(x, 0))
        tones.append(board.page.evaluate("[wave.frequency.value, wave.type]"))
    pitches, waves = zip(*tones, strict=True)
    assert pitches[0] < pitches[1] < 440 < pitches[2] < pitches[3]
    assert waves == ("sawtooth", "sawtooth", "sine", "sine")


def test_a_question_that_hides_its_mistakes_does_not_say_that_there_are_none(on_board):
    board, reader = on_board(LOSSES.scene(len(LOSSES.steps)), LOSSES.route)
    reader.press("m")
    reader.hears("This plot does not mark mistakes.")
    keys = board.area.get_attribute("data-keys")
    assert "Enter: pick" in keys
    assert not re.search("drag|erase|mistake", keys)


@pytest.mark.slow
def test_a_table_gives_the_true_predictions_on_a_grid_and_on_a_slice_of_many_features(on_board):
    scene = measured("wine", "knn")
    _, reader = on_board(scene)
    predicted = fit_points(scene.points, scene.method).predicted
    assert (predicted != scene.points.labels)[:100].any()
    assert [row["Prediction"] for row in table_of(reader, "Points")] == [scene.class_names[k] for k in predicted[:100]]

    scene = exercise(POINTS, method("knn", k=1), SQUARE)
    _, reader = on_board(scene)
    for row in table_of(reader, "Regions"):
        (_, y), *cells = row.items()
        for x, name in cells:
            distances = np.linalg.norm(scene.points.X - [number(x), number(y)], axis=1)
            assert distances[scene.points.labels == "AB".index(name)].min() < distances.min() + 0.1


@pytest.mark.slow
def test_a_replays_summary_and_table_are_those_of_its_present_step(on_board):
    board, reader = on_board(exercise(POINTS, method("perceptron"), SQUARE), "training")
    board.page.get_by_role("button", name="Next step").click()
    # The first update makes the weights (−1, 3, 0).
    assert "One mistake. The boundary runs from (0.33, " in reader.hears("Step 1 of")
    expect(board.area).to_have_accessible_description(re.compile(r"4 of class B\. Step 1 of \d+\. One mistake"))
    board.area.focus()
    assert [row["Score"] for row in table_of(reader, "Points")] == ["−10", "−4", "−4", "8", "2", "2", "5", "11"]


@pytest.mark.slow
def test_a_phone_in_a_room_answers_in_a_table_that_hides_the_fit_until_the_reveal(visit):
    teacher, phone = gather(visit, 1, "/deck-problem-set")
    reader = ScreenReader(phone)
    decks.press(teacher, "9")
    set_mode(teacher, "Ask")
    reader.use("Answer in a table")
    rows = reader.table("Points")
    assert list(rows[0]) == ["Point", "x₁", "x₂", "Class", "Notes", "Pick"]
    assert not any(row["Notes"] for row in rows)
    assert len(reader.tree().all("table")) == 1
    for point in 1, 2, 5:
        reader.use(f"Pick point {point}", "checkbox")
    reader.hears("3 points picked.")
    decks.press(teacher, "Reveal")
    reader.until(lambda _: "support vector" in reader.table("Points")[0]["Notes"])
    reader.press("Escape")
    reader.until(lambda tree: "Right." in tree.text)
