"""Doing a course's exercise: its conventions, its worked steps and its answer key."""

import csv
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from linclass_app.catalogue import method
from linclass_app.data.sources import Dataset, recipe
from linclass_app.opening import new_scene
from linclass_app.stage.shot import Shot
from tests.support.board import Board, choose
from tests.support.saved_scene import open_scene

pytestmark = pytest.mark.on_any_host

PERCEPTRON = method("perceptron", shuffle=False)
SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
AND, XOR = Dataset(SQUARE, [0, 0, 0, 1]), Dataset(SQUARE, [0, 1, 1, 0])
THREE = Dataset([[1, 1], [-1, 0], [1, -6]], [1, 0, 1])
FOUR = Dataset([[0, 0], [0, 2], [2, 0], [3, 2]], [0, 0, 1, 1])
HOURS = Dataset([[1], [2], [4], [5]], [0, 0, 1, 1])


@pytest.fixture
def opened(visit, server):
    def open_board(data, classifier, path="/training", share=0.0, **knobs):
        page = visit("/_stcore/health", permissions=["clipboard-read", "clipboard-write"])
        knobs = {"sheet": "steps", **knobs}
        open_scene(page, server.url + path, replace(new_scene(data, classifier, share), knobs=knobs))
        return Board(page).wait()

    return open_board


def press(board, name):
    board.page.get_by_role("button", name=name, exact=True).click()


def type_in(board, name, words):
    box = board.page.get_by_role("textbox", name=name, exact=True)
    box.fill(words)
    box.press("Enter")


def copied(board, form="CSV"):
    board.scene()
    press(board, f"Copy the steps as {form}")
    expect(board.page.get_by_text(f"Copied as {form}.")).to_be_visible()
    return board.page.evaluate("navigator.clipboard.readText()").splitlines()


def test_three_points_through_the_origin_give_the_courses_key(opened):
    board = opened(THREE, method("perceptron"), "/")
    expect(board.page.get_by_role("checkbox", name="Bias w₀")).to_be_hidden()
    press(board, "Conventions")
    board.page.get_by_role("checkbox", name="Bias w₀").uncheck()
    choose(board.page, "Visiting order", "As listed")
    press(board, "Worksheet")
    expect(board.page.get_by_text("Updates per epoch: 2, 1, 1, 0.")).to_be_visible()
    assert copied(board) == [
        "update,epoch,point,x₁,x₂,t,score,verdict,w₁,w₂",
        "0,,,,,,,,0,0",
        "1,1,1,1,1,1,0,mistake,1,1",
        "2,1,3,1,-6,1,-5,mistake,2,-5",
        "3,2,1,1,1,1,-3,mistake,3,-4",
        "4,3,1,1,1,1,-1,mistake,4,-3",
    ]
    press(board, "Every visit")
    assert copied(board, "Markdown")[4] == "| 2 | 1 | 2 | -1 | 0 | -1 | -1 | correct | 1 | 1 |"
    assert copied(board, "LaTeX")[-2].startswith("$12$ & $4$ & $3$")


@pytest.mark.slow
def test_a_typed_start_is_refused_beside_its_field_or_else_used(opened):
    board = opened(AND, PERCEPTRON, worksheet=True)
    press(board, "Conventions")
    type_in(board, "w₀", "half")
    expect(board.page.get_by_role("alert").filter(has_text="“half” is not a number")).to_be_visible()
    type_in(board, "w₀", "-1/2")
    assert copied(board)[1] == "0,,,,,,,,-0.5,0,0"


@pytest.mark.slow
def test_a_score_of_zero_is_positive_on_the_board_in_the_step_and_in_the_key(opened):
    board = opened(AND, PERCEPTRON.changed(at_zero="positive", update="error", learning_rate=0.05))
    press(board, "Next step")
    card = board.page.get_by_test_id("worked-step")
    expect(card).to_contain_text("A score of 0 gives ŷ = +1: a mistake, so add η (t − ŷ) φ = 2η t φ")
    press(board, "Every point")
    board.page.keyboard.press("End")
    expect(card).to_contain_text("A score of 0 gives ŷ = +1: correct")
    expect(board.page.get_by_test_id("mistakes-reading")).to_contain_text("0")
    assert board.spec()["wrong"] == []
    press(board, "Worksheet")
    press(board, "Every visit")
    assert copied(board)[-1] == "24,6,4,1,1,1,0,correct,-0.3,0.2,0.1"


@pytest.mark.slow
def test_the_hard_margin_is_the_last_stop_of_the_cost(opened):
    board = opened(FOUR, method("svm"), "/")
    board.page.get_by_role("slider", name="Cost C").press("End")
    expect(board.page.get_by_role("textbox", name="Cost C, as a number")).to_have_value("hard")
    board.scene()
    assert board.spec()["field"]["weights"] == [[-1, 1, 0]]
    type_in(board, "Cost C, as a number", "1e6")
    assert board.scene()["method"]["settings"]["C"] == 1e6
    board.page.get_by_role("slider", name="Cost C").press("ArrowRight")
    assert board.scene()["method"]["settings"]["C"] == "hard"


@pytest.mark.parametrize("shuffle", [True, "every_epoch", "random_mistake"])
@pytest.mark.slow
def test_the_key_numbers_points_among_all_and_its_verdicts_follow_from_its_scores(opened, shuffle):
    data, classifier = (
        recipe("blobs", {"size": 20, "separation": 1.0}),
        PERCEPTRON.changed(shuffle=shuffle, max_epochs=3),
    )
    scene = new_scene(data, classifier, 0.25)
    rows = list(csv.DictReader(copied(opened(data, classifier, share=0.25, worksheet=True, key_rows="visits"))))[1:]
    assert len(rows) == Shot(scene).fit().estimator.trace_.total_visits
    for row in rows:
        point = int(row["point"]) - 1
        assert not scene.points.held_out[point]
        assert [float(row["x₁"]), float(row["x₂"])] == scene.points.X[point].tolist()
        assert (float(row["t"]) * float(row["score"]) <= 0) == (row["verdict"] == "mistake")


@pytest.mark.slow
def test_the_key_of_a_batch_descent_has_the_gradient_that_eta_multiplies(opened):
    classifier = method("logistic", l2=0.0, solver="gradient", learning_rate=0.1, batch="sum", max_epochs=3)
    head, *rows = copied(opened(HOURS, classifier, "/", worksheet=True))
    assert (head, rows[1]) == ("step,gradient₀,gradient₁,w₀,w₁", "1,0,-3,0,0.3")
    table = np.array([[float(cell or 0) for cell in row.split(",")] for row in rows])
    np.testing.assert_allclose(np.diff(table[:, 3:], axis=0), -0.1 * table[1:, 1:3], atol=1e-15)


@pytest.mark.slow
def test_a_key_beyond_its_limit_has_every_row_up_to_there_and_says_so(opened):
    board = opened(Dataset(SQUARE * 2, XOR.labels * 2), PERCEPTRON.changed(max_epochs=5000), worksheet=True)
    key = board.page.get_by_test_id("answer-key")
    expect(key).to_contain_text("This run has 40,000 updates, and its key can hold only the first 20,000.")
    assert [int(row.partition(",")[0]) for row in copied(board)[1:]] == list(range(20_001))


@pytest.mark.slow
def test_a_long_key_is_whole_is_paged_and_follows_the_replay(opened):
    board = opened(XOR, PERCEPTRON.changed(max_epochs=1000), worksheet=True)
    key = board.page.get_by_test_id("answer-key")
    expect(key).to_contain_text("0–59 of 4,000")
    expect(key.locator(".lc-warning")).to_be_hidden()
    expect(key.locator("tbody tr")).to_have_count(60)
    press(board, "Later rows")
    expect(key).to_contain_text("60–119 of")
    board.page.get_by_role("slider", name="Step", exact=True).fill("500")
    expect(key.locator("[aria-current] td").first).to_have_text("500")
    expect(key.locator("[aria-current]")).to_be_in_viewport()
    press(board, "Next step")
    board.page.keyboard.press("End")
    expect(key.locator("[aria-current] td").first).to_have_text("4000")


@pytest.mark.slow
def test_one_feature_is_replayed_with_one_coordinate(opened):
    board = opened(HOURS, PERCEPTRON)
    press(board, "Next step")
    expect(board.page.get_by_test_id("worked-step")).to_contain_text("at (1), so t = −1.")
    assert board.spec("weights")["axes"] == ["w₀", "w₁"]
