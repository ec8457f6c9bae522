"""The worksheet with more than two columns."""

import csv
import io

import pytest
from playwright.sync_api import expect

from linclass_app.sharing.scene_file import write_scene
from tests.support.board import Board, choose
from tests.support.dialogs import accept, upload
from tests.support.tables import large_scene
from tests.support.worksheet import Keyboard, box, copied, enter, paste, press

pytestmark = pytest.mark.on_any_host


def open_empty(visit):
    board = Board(visit()).wait()
    press(board.page, "Empty")
    press(board.page, "Worksheet")
    return board


def test_an_exercise_with_three_inputs_is_typed_from_empty(visit):
    board = open_empty(visit)
    page = board.page
    press(page, "Add column")
    Keyboard(page).type("x₁ of a new point", "4\t3\t6\t-\n2\t-2\t3\t+\n1\t0\t-3\t+\n4\t2\t9\t-\n")
    enter(page, "x₃ of point 4", "3")
    assert board.scene()["points"]["values"] == [[4, 3, 6], [2, -2, 3], [1, 0, -3], [4, 2, 3]]

    choose(page, "Classifier", "Your own weights")
    paste(box(page, "w₀"), "5, -1, -2, 0.5")
    press(page, "Queries")
    Keyboard(page).type("x₁ of New query", "1\t1\t2\n")
    expect(page.locator(".lc-query annotation").first).to_contain_text(
        r"5 - 1 \times 1 - 2 \times 1 + 0.5 \times 2 = 3"
    )

    press(page, "Points")
    press(page, "Remove the column x₂")
    scene = board.scene()
    assert (scene["points"]["y"], scene["method"]["settings"]["line"]) == ([6, 3, -3, 3], [[5, -1, 0.5]])
    expect(box(page, "x₂ of point 1")).to_have_value("6")


@pytest.mark.slow
def test_of_many_columns_one_page_is_drawn_and_all_are_copied(visit):
    board = open_empty(visit)
    page = board.page
    rows = [[str((n * j) % 11 + n / 2).removesuffix(".0") for j in range(40)] + ["AB"[n % 2]] for n in range(6)]
    paste(box(page, "x₁ of a new point"), "\n".join(map("\t".join, rows)))
    expect(box(page, "x₁₆ of point 6")).to_be_attached()
    expect(box(page, "x₁₇ of point 6")).not_to_be_attached()
    box(page, "x₁ of a new point").fill("7")
    choose(page, "Columns shown", "Columns 33–40 of 40")
    enter(page, "x₄₀ of point 2", "99")
    rows[1][39] = "99"
    assert [row[:41] for row in csv.reader(io.StringIO(copied(page, "Copy the points as CSV")))][1:] == rows

    press(page, "Add row")
    expect(box(page, "x₂ of a new point")).to_be_focused()
    expect(box(page, "x₁ of a new point")).to_have_value("7")
    press(page, "Add column")
    expect(box(page, "x₄₁ of point 1")).to_have_value("0")


@pytest.mark.slow
def test_many_weights_are_typed_by_name_and_a_query_is_pinned_on_the_plane(visit):
    board = Board(visit()).wait()
    page = board.page
    for name in "Wine", "Use all 13", "Worksheet":
        press(page, name)
    choose(page, "Classifier", "Your own weights")
    names = board.scene()["axes"]
    weight = page.get_by_label(f"w₇·{names[6]} of").nth(1)
    weight.fill("2.5")
    weight.press("Enter")
    assert board.scene()["method"]["settings"]["matrix"][1][7] == 2.5
    press(page, "Queries")
    page.mouse.click(*board.at(0.08, 0.08))
    [query] = board.wait_until("scene => scene.queries.length === 1")["queries"]
    expect(page.locator(".lc-query .lc-working").first).to_contain_text(names[6])
    press(page, "Values of Q1")
    page.locator(".lc-query").get_by_label(names[0], exact=True).fill("12")
    page.keyboard.press("Enter")
    assert board.scene()["queries"] == [[12, *query[1:]]]


@pytest.mark.slow
def test_a_large_table_has_few_boxes_and_its_last_column_can_be_changed(board):
    page, scene = board.page, large_scene(300, 1000, key="gaussian_nb")
    upload(page, write_scene(scene), "wide.json")
    accept(page, "Open this scene")
    board.expect_points(300)
    press(page, "Worksheet")
    choose(page, "Columns shown", "Columns 977–992 of 1,000")
    assert page.locator(".lc-points input").count() < 500
    choose(page, "Columns shown", "Columns 993–1,000 of 1,000")
    enter(page, "x₁₀₀₀ of point 2", "7")
    press(page, "Remove the column x₉₉₉")
    expect(box(page, "x₉₉₉ of point 2")).to_have_value("7")
    values = board.stage.evaluate("element => [...element.stage.session.valuesOf(1)]")
    assert values == [*scene.points.values[1, :998].tolist(), 7]
