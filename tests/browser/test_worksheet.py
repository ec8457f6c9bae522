import csv
import io

import pytest
from playwright.sync_api import expect

from linclass_app.catalogue import method
from linclass_app.data.sources import recipe
from linclass_app.fitting import fit_points
from linclass_app.opening import new_scene
from linclass_app.sharing import link
from tests.exercises.working import act, chosen, typed
from tests.sharing.scenes import HOSTILE_CLASSES
from tests.support.board import Board, choose
from tests.support.worksheet import box, copied, enter, paste, press

pytestmark = pytest.mark.on_any_host

SQUARE = (0, 0, "-"), (0, 2, "-"), (2, 0, "+"), (3, 2, "+")


@pytest.fixture
def opened(visit):
    def open_on(scene, tab="points", **options):
        scene = act(act(scene, "worksheet", True), "sheet", tab)
        board = Board(visit(f"/?scene={link.encode(scene)}", **options)).wait()
        board.wait_until("scene => scene.knobs.worksheet")
        return board

    return open_on


def places(board):
    points = board.scene()["points"]
    return list(zip(points["x"], points["y"], strict=True))


def test_the_table_and_the_board_follow_each_other(opened):
    board = opened(typed(*SQUARE))
    page = board.page
    enter(page, "x₁ of point 3", "5/2")
    assert places(board)[2] == (2.5, 0)
    expect(box(page, "x₁ of point 4")).to_be_focused()
    choose(page, "Snap", "0.5")
    board.scene()
    board.drag((0, 2), (0.56, 1.43))
    expect(box(page, "x₂ of point 2")).to_have_value("1.5")
    expect(box(page, "Row of point 2")).to_have_attribute("aria-pressed", "true")
    board.click(3, 2)
    expect(box(page, "Row of point 4")).to_have_attribute("aria-pressed", "true")
    assert places(board) == [(0, 0), (0.5, 1.5), (2.5, 0), (3, 2)]


@pytest.mark.slow
def test_text_in_place_of_a_number_is_refused_beside_it_and_changes_nothing(opened):
    board = opened(typed(*SQUARE))
    page, before = board.page, board.scene()
    for text, cause in ("two", "“two” is not a number"), ("1,200", "could mean two things"), ("1e99", "from −1e12"):
        enter(page, "x₂ of point 2", text)
        expect(page.locator(".lc-points [role=alert]")).to_contain_text(cause)
        expect(box(page, "x₂ of point 2")).to_have_value(text)
    assert board.scene() == before
    expect(page.locator(".lc-banner")).to_be_empty()
    box(page, "x₂ of point 2").press("Escape")
    expect(box(page, "x₂ of point 2")).to_have_value("2")


@pytest.mark.slow
def test_rows_are_reordered_held_out_relabelled_and_deleted_and_each_is_undone(opened):
    board = opened(typed(*SQUARE))
    page, start = board.page, board.scene()
    box(page, "x₁ of point 3").press("Alt+ArrowUp")
    assert places(board) == [(0, 0), (2, 0), (0, 2), (3, 2)]
    box(page, "Row of point 4").drag_to(box(page, "Row of point 1"))
    assert places(board) == [(3, 2), (0, 0), (2, 0), (0, 2)]
    assert page.locator("[role=rowgroup] [role=rowheader]").all_inner_texts() == ["1", "2", "3", "4"]
    box(page, "Use point 2 for testing").check()
    enter(page, "Class of point 4", "other")
    scene = board.wait_until("scene => scene.classes.length === 3")
    assert (scene["points"]["held_out"], scene["points"]["label"]) == ([0, 1, 0, 0], [1, 0, 1, 2])
    box(page, "Row of point 1").click()
    box(page, "Row of point 2").click(modifiers=["Shift"])
    press(page, "Delete rows")
    assert places(board) == [(2, 0), (0, 2)]
    for _ in range(5):
        press(page, "Undo")
    assert board.scene() == start


def test_pasted_rows_are_added_and_a_bad_paste_says_why(opened):
    board = opened(new_scene(recipe("empty")))
    paste(box(board.page, "x₁ of a new point"), "a\tb\n")
    expect(board.page.locator(".lc-points [role=alert]")).not_to_be_empty()
    paste(box(board.page, "x₁ of a new point"), "1\t1\t+\r\n-1\t0\t-\r\n1\t-6\t+\r\n")
    board.expect_points(3)
    assert (places(board), board.scene()["classes"]) == ([(1, 1), (-1, 0), (1, -6)], ["-", "+"])
    expect(board.page.locator(".lc-points [role=alert]")).to_be_empty()


@pytest.mark.slow
def test_of_five_thousand_rows_only_those_in_view_exist_and_have_their_results(opened):
    board = opened(new_scene(recipe("blobs", {"size": 5000})))
    table = board.page.get_by_role("table", name="Points")
    table.evaluate("table => table.scrollTop = table.scrollHeight")
    last = table.locator("[aria-rowindex='5001']")
    expect(last.get_by_label("x₁ of point 5000")).to_have_value(str(places(board)[-1][0]).replace("-", "−"))
    expect(last.locator(".lc-results")).to_contain_text("0.")
    assert table.get_by_role("row").count() < 40


@pytest.mark.slow
def test_a_double_click_adds_one_point(board):
    board.page.mouse.dblclick(*board.pixel(-4, 4))
    board.click(4, -4)
    assert len(board.scene()["points"]["id"]) == 202


@pytest.mark.slow
def test_a_class_keeps_its_colour_when_it_becomes_the_positive_one_and_takes_a_new_name(opened):
    board = opened(typed(*SQUARE), "classes")
    page = board.page
    fill = page.get_by_role("button", name="Class -").locator("polygon").get_attribute("fill")
    page.get_by_role("button", name="Positive").first.click()
    board.wait_until("scene => scene.classes[1] === '-'")
    enter(page, "Name of class 2", "+")
    expect(page.locator(".lc-worksheet [role=alert]:not(:empty)")).to_contain_text("already")
    enter(page, "Name of class 2", "left")
    expect(page.get_by_role("button", name="Class left").locator("polygon")).to_have_attribute("fill", fill)
    expect(board.stage).to_contain_text("left is positive")


@pytest.mark.slow
def test_a_click_pins_a_query_which_is_dragged_and_outlasts_a_reload(opened):
    board = opened(act(chosen(typed(*SQUARE), "knn", k=1), "snap", "1"), "queries")
    board.click(1.1, 0.9)
    board.wait_until("scene => scene.queries.length")
    board.drag((1, 1), (2.9, 1.1))
    board.wait_until("scene => scene.queries[0][0] === 3")
    board.page.reload()
    assert (board.wait().scene()["queries"], len(places(board))) == ([[3, 1]], 4)
    expect(board.page.locator(".lc-query")).to_contain_text("4: (3, 2)")


@pytest.mark.slow
def test_a_dragged_line_changes_the_typed_weights(opened):
    board = opened(act(chosen(typed(*SQUARE), "own_weights", line=[[-2, 2, 0]]), "snap", "0.5"))
    board.drag((1, 1), (1.5, 1))
    expect(box(board.page, "w₀")).to_have_value("−3")


@pytest.mark.slow
def test_a_covariance_that_needs_two_boxes_is_refused_until_both_are_typed(opened):
    board = opened(chosen(new_scene(recipe("empty")), "own_gaussians"))
    page, before = board.page, board.scene()
    enter(page, "Σ₁₂ of A", "2")
    expect(page.locator(".lc-matrix [role=alert]:not(:empty)")).to_contain_text("not positive definite")
    assert board.scene() == before
    enter(page, "Σ₂₂ of A", "9")
    board.wait_until("scene => String(scene.method.settings.covariances[0]) === '1,2,9'")
    expect(page.locator(".lc-matrix [role=alert]:not(:empty)")).to_have_count(0)


@pytest.mark.slow
def test_the_logarithm_of_a_negative_axis_is_refused_beside_its_tick(board):
    press(board.page, "Terms")
    before = board.wait_until("scene => scene.method.settings.basis === 'terms'")
    box(board.page, "ln x₁").click()
    expect(board.page.locator(".lc-ticks [role=alert]")).to_contain_text("ln x₁ needs every x₁ above 0")
    expect(box(board.page, "ln x₁")).not_to_be_checked()
    assert board.scene() == before


@pytest.mark.slow
def test_with_one_feature_a_click_takes_the_class_of_its_height(opened):
    board = opened(act(typed(*SQUARE), "data.one_feature", True))
    board.click(1, 0.9)
    points = board.wait_until("scene => scene.points.id.length === 5")["points"]
    assert (points["label"][-1], points["y"][-1]) == (1, 0)
    expect(box(board.page, "x₂ of point 1")).to_be_hidden()


@pytest.mark.slow
def test_copies_have_every_digit_and_keep_names_as_text(opened):
    rows = [(1 / 3, k, name) for k, name in enumerate(HOSTILE_CLASSES)]
    page = opened(chosen(typed(*rows), "own_weights")).page
    table = list(csv.DictReader(io.StringIO(copied(page, "Copy the points as CSV"))))
    assert [float(row["x₁"]) for row in table] == [1 / 3] * 3
    assert [row["class"] for row in table] == [*HOSTILE_CLASSES[:2], f"'{HOSTILE_CLASSES[2]}"]
    assert r"| \<img src=x onerror=alert(1)\>\</text\> |" in copied(page, "Copy the points as Markdown")
    latex = copied(page, "Copy the points as LaTeX")
    assert latex.startswith("\\begin{tabular}{rrrrrrrrr}\nx$_1$ & x$_2$ & class")
    assert r"=1+1 \textbackslash{}frac\{a\}\{" in latex


@pytest.mark.slow
def test_on_a_phone_the_worksheet_follows_the_board_and_nothing_overflows(opened):
    board = opened(typed(*SQUARE), size=(390, 800), has_touch=True, is_mobile=True)
    sheet, area = board.page.locator(".lc-worksheet").bounding_box(), board.area.bounding_box()
    assert sheet["y"] > area["y"] + area["height"]
    assert sheet["x"] + sheet["width"] <= 390


@pytest.mark.slow
def test_a_copy_of_a_long_table_has_the_results_of_every_row(opened):
    scene = new_scene(recipe("blobs", {"size": 500}), method("logistic"))
    page = opened(scene).page
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy the points as CSV").click()
    expect(page.locator(".lc-banner-rail")).to_contain_text("Copied as CSV.")
    table = csv.DictReader(io.StringIO(page.evaluate("navigator.clipboard.readText()")))
    scores = fit_points(scene.points, scene.method).decisions(scene.points.X)
    assert [float(row["score"]) for row in table] == pytest.approx(scores.tolist())
