"""The words on screen name the gestures of the device and the tool in hand."""

import pytest
from playwright.sync_api import expect

from tests.support.board import Board, choose
from tests.support.guides import show_all_tools, skip_to_the_result
from tests.support.rooms import PHONE


def choose_tool(page, tool):
    if tool == "Outlier":
        page.get_by_role("button", name="Add outliers").click()
        page.get_by_role("button", name="Where I click").click()
    else:
        page.get_by_role("group", name="Tool").get_by_role("button", name=tool).click()


@pytest.mark.slow
def test_the_hint_follows_the_tool(board):
    hints = {"Brush": "many points", "Outlier": "five points", "Relabel": "their class", "Erase": "erase them"}
    for method in "Logistic regression", "Perceptron":
        choose(board.page, "Classifier", method)
        board.scene()
        hint, size = board.stage.locator(".lc-hint", has_text="Ringed points"), board.area.bounding_box()
        for tool, words in {**hints, "Add": "Click to add a point"}.items():
            choose_tool(board.page, tool)
            expect(hint).to_contain_text(words)
            assert ("to add a point" in hint.inner_text()) == (tool == "Add")
            assert board.area.bounding_box() == size


def test_a_phone_is_told_to_tap(visit):
    page = visit(**PHONE)
    stage = Board(page).wait().stage
    expect(stage).to_contain_text("Tap to add a point")
    choose_tool(page, "Erase")
    expect(stage).to_contain_text("Tap or drag over points to erase them")


@pytest.mark.slow
def test_a_lesson_says_what_any_tool_but_add_does(visit):
    page = visit("/least-squares")
    panel = Board(page).wait().stage.locator(".lc-panel")
    skip_to_the_result(page)
    show_all_tools(page)
    choose_tool(page, "Erase")
    expect(panel).to_contain_text("over points to erase them")
    choose_tool(page, "Add")
    expect(panel).not_to_contain_text("erase")
