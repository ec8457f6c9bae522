"""Whole exercises, from an empty board to the published answer."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.dialogs import accept, upload
from tests.support.worksheet import Keyboard, press

pytestmark = pytest.mark.on_any_host


@pytest.fixture
def keys(board):
    """An empty board with the worksheet open, reached by keyboard."""
    keys = Keyboard(board.page)
    keys.press("Empty")
    keys.press("Worksheet")
    return keys


def weights(page):
    """As the Numbers tab shows them, by name."""
    rows = page.get_by_role("group", name="Weights").locator("tbody tr")
    expect(rows.first).to_be_visible()
    return {row.split("\t")[0]: row.split("\t")[-1] for row in rows.all_inner_texts()}


@pytest.mark.slow
def test_three_points_through_the_origin_by_keyboard_alone(keys):
    keys.type("x₁ of a new point", "1\t1\t+\n-1\t0\t-\n1\t-6\t+\n")
    keys.choose("Classifier", "Perceptron")
    keys.press("Conventions")
    keys.press("Bias w₀", "checkbox")
    keys.press("Steps")
    sheet = keys.page.locator(".lc-worksheet")
    expect(sheet).to_contain_text("Converged after 4 updates")
    expect(sheet).to_contain_text("through the origin")
    keys.press("Numbers")
    assert weights(keys.page) == {"w₀": "0", "w₁": "4", "w₂": "−3"}


@pytest.mark.slow
def test_the_hard_margin_of_four_points_by_keyboard_alone(keys):
    keys.type("x₁ of a new point", "0\t0\t-\n0\t2\t-\n2\t0\t+\n3\t2\t+\n")
    keys.choose("Classifier", "Linear SVM")
    keys.type("Cost C, as a number", "hard\n")
    keys.press("Numbers")
    expect(keys.page.locator(".lc-worksheet")).to_contain_text("hard margin")
    assert weights(keys.page) == {"w₀": "−1", "w₁": "1", "w₂": "0"}


@pytest.mark.slow
def test_the_probability_for_typed_weights_by_keyboard_alone(keys):
    keys.choose("Classifier", "Your own weights")
    keys.type("w₀", "-3\t1\t0.5\n")
    keys.press("Queries")
    keys.type("x₁ of New query", "2\t1\n")
    expect(keys.page.locator(".lc-query")).to_contain_text("=0.3775")
    assert keys.page.locator(".lc-query").count() == 1


def test_the_hours_of_study_load_as_one_feature_with_the_published_weights_and_their_curve(board):
    if not (folder := os.environ.get("LINCLASS_REFERENCE_DATA")):
        pytest.skip("LINCLASS_REFERENCE_DATA is not set")
    upload(board.page, (Path(folder) / "reference" / "wikipedia_hours.csv").read_bytes())
    accept(board.page)
    board.expect_points(20)
    formula = board.page.get_by_test_id("formula")
    expect(formula).to_contain_text("1.505")
    expect(formula).to_contain_text("−4.078")
    [curve] = (mark["places"] for mark in board.spec()["marks"] if mark["type"] == "path")
    assert next(x for x, p in curve if p > 0.5) == pytest.approx(4.078 / 1.505, abs=0.03)
    press(board.page, "Worksheet")
    press(board.page, "Numbers")
    assert float(weights(board.page)["w₁"]) == pytest.approx(1.504645, abs=1e-6)
