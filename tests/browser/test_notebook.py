"""Boards in a real JupyterLab, from the wheel."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from tests.support.board import PATIENCE_MS, Board
from tests.support.dialogs import accept, close_dialog, download, open_dialog, upload
from tests.support.lab import lab, run_cell, write_notebook

TALL = (1400, 1900)
START = """from linclass_app.notebook import Board
import linclass_core, numpy as np, time
X, y = [[-2, -2], [-2, 2], [2, -2], [2, 2]], [-1, -1, 1, 1]
class Mine:
    pause = 0
    def fit(self, X, y):
        time.sleep(self.pause)
        self.share = 1 / (6 - len(X))
        self.w = y @ X
    def predict(self, X):
        return np.where(X @ self.w > 0, 1, -1)
"""


@pytest.fixture(scope="module")
def served(installed, tmp_path_factory):
    with lab(folder := tmp_path_factory.mktemp("notebooks"), installed) as url:
        yield folder, url


@pytest.fixture
def notebook(served, visit, request):
    def open_with(*cells):
        folder, url = served
        page = visit(write_notebook(folder / f"{request.node.name[:30]}.ipynb", START, *cells), at=url, size=TALL)
        expect(run_cell(page, 0)).to_be_empty()
        return page

    return open_with


def shown(page, cell, stage=0):
    run_cell(page, cell)
    board = Board(page, stage=stage).wait()
    board.area.scroll_into_view_if_needed()
    return board


def test_two_boards_are_clicked_and_dragged_and_the_next_cell_reads_their_points(notebook):
    reading = "print(*(b.X.round().tolist()[3:] for b in (one, two)), two.y, linclass_core.__file__)"
    page = notebook(
        "one = Board(X, y); one", "two = Board(X, y, Mine()); two", reading, "one.X = one.X[:2]; one.y = y[1:3]"
    )
    first, second = shown(page, 1), shown(page, 2, stage=1)
    first.click(-1, 0)
    first.drag((2, 2), (1, 1))
    second.drag((2, 2), (2, 0))
    page.keyboard.press("2")
    second.click(1, -1)
    for board in first, second:
        board.expect_points(5)
    output = run_cell(page, 3)
    expect(output).to_contain_text("[[1.0, 1.0], [-1.0, ")
    assert output.inner_text().replace("-0.0", "0.0").count("[[2.0, 0.0], [1.0, -1.0]] [-1 -1  1  1  1]") == 1
    expect(output).to_contain_text("site-packages")
    expect(page.locator(".jp-CodeCell")).to_have_count(5)  # in the notebook, "2" makes a cell a heading

    second.click(0, 1)
    expect(second.stage).to_contain_text("ZeroDivisionError: division by zero. In fit, line 8: self.share")
    page.keyboard.press("Control+z")
    second.expect_points(5)
    run_cell(page, 4)
    first.expect_points(2)


@pytest.mark.slow
def test_a_board_leaves_the_notebook_its_keys_its_wheel_and_its_styles(notebook):
    page = notebook("Board(page='perceptron')", "Board(X, y, linclass_core.Perceptron(), page='training')", "1")
    widths = "[...document.querySelectorAll('.jp-Toolbar *, .cm-line')].slice(0, 99).map(each => each.offsetWidth)"
    before = page.evaluate(widths)
    lesson, training = shown(page, 1), shown(page, 2, stage=1)
    expect(lesson.stage.locator(".katex").first).to_be_visible()
    assert page.evaluate(widths) == before
    view, step = training.view, training.number("step")
    page.mouse.move(*training.at(0.5, 0.5))
    page.mouse.wheel(0, 50)
    page.locator(".jp-InputPrompt").last.click()
    for key in "ArrowRight", "PageDown", "b":
        page.keyboard.press(key)
    expect(page.locator(".jp-CodeCell")).to_have_count(5)
    assert (training.view, training.number("step"), lesson.scene()["knobs"]["step"]) == (view, step, 0)


@pytest.mark.slow
def test_the_point_follows_the_hand_while_a_slow_model_is_fitted(notebook):
    board = shown(notebook("Mine.pause = 1.5; Board(X, y, Mine())"), 1)
    revision = board.number("revision")
    board.drag((2, 2), (1, 0))
    assert board.stage.evaluate("stage => Math.round(stage.stage.session.points.x[3])") == 1
    assert board.number("revision") == revision
    assert round(board.scene()["points"]["x"][3]) == 1


@pytest.mark.slow
def test_a_drag_does_not_flash_the_notebooks_busy_sign(notebook):
    page = notebook("Board(X, y)")
    board = shown(page, 1)
    board.scene()
    page.mouse.move(*board.pixel(2, 2))
    page.mouse.down()
    page.get_by_text("| Idle").wait_for()
    page.locator(".jp-Notebook-ExecutionIndicator").evaluate(
        "sign => new MutationObserver(() => (window.flashed = true)).observe(sign, { attributes: true })"
    )
    for x in 1, 0, -1:
        page.mouse.move(*board.pixel(x, 1))
        board.wait_until(f"scene => Math.round(scene.points.x[3]) === {x}")
    assert page.evaluate("window.flashed") is None


def saved_with_the_keys(page, folder):
    with page.expect_response(lambda response: response.request.method == "PUT" and ".ipynb" in response.url) as saving:
        page.keyboard.press("Control+s")
    return nbformat.read(folder / saving.value.json()["name"], 4)


def pictures_in(notebook):
    outputs = [output["data"] for cell in notebook["cells"] for output in cell["outputs"] if "data" in output]
    return [data["text/plain"] for data in outputs if data.get("image/png", "").startswith("iVBOR")]


@pytest.mark.slow
def test_a_save_holds_what_is_on_the_boards_and_run_all_in_a_new_kernel_brings_it_back(notebook, served, visit):
    folder, url = served
    reading = "print([(b.X.round().astype(int).tolist(), b.y.tolist()) for b in (one, two, own)])"
    page = notebook("one, two = Board(), Board(); display(one, two)", "own = Board(X, y, Mine()); own", reading)
    one, two, own = shown(page, 1), Board(page, stage=1).wait(), shown(page, 2, stage=2)
    own.drag((2, 2), (1, 1))
    own.scene()
    for board, place in (one, (1, 2)), (two, (-2, 1)):
        board.area.scroll_into_view_if_needed()
        board.click(*place)
    assert pictures_in(saved_with_the_keys(page, folder)) == [f"A board with {count} points." for count in (1, 1, 4)]
    expect(page.get_by_alt_text("A board with 4 points.")).to_be_hidden()

    two.scene()
    page.get_by_text("Saving completed").wait_for()
    page.reload()
    two.wait().area.scroll_into_view_if_needed()
    two.click(2, -1)
    saved = saved_with_the_keys(page, folder)
    assert pictures_in(saved)[1] == "A board with 2 points."
    (record,) = saved["cells"][2]["metadata"]["linclass"]["boards"]
    assert json.loads(record["scene"])["points"]["x"][:3] == [None] * 3

    page.close()
    (folder / "copy.ipynb").write_text(json.dumps(saved))
    page = visit("/lab/workspaces/copy/tree/copy.ipynb", at=url, size=TALL)
    expect(page.get_by_alt_text("with 2 points")).to_be_visible(timeout=PATIENCE_MS)
    page.get_by_text("| Idle").wait_for()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()
    drawn = [([[1, 2]], [-1]), ([[-2, 1], [2, -1]], [-1, -1]), ([[-2, -2], [-2, 2], [2, -2], [1, 1]], [-1, -1, 1, 1])]
    expect(page.locator(".jp-OutputArea").nth(3)).to_contain_text(str(drawn), timeout=2 * PATIENCE_MS)
    Board(page, stage=1).wait().expect_points(2)


@pytest.mark.slow
def test_a_board_works_where_messages_from_its_thread_are_dropped(notebook):
    dropping = """import threading
board = Board(X, y, Mine())
send = board.send
board.send = lambda *message: threading.current_thread().name == "linclass-board" or send(*message)
board"""
    page = notebook(dropping, "board.X, board.y = X[1:], y[1:]")
    board = shown(page, 1)
    board.drag((2, 2), (1, 0))
    assert round(board.scene()["points"]["x"][3]) == 1
    run_cell(page, 2)
    board.expect_points(3)


@pytest.mark.slow
def test_a_table_is_uploaded_and_the_source_a_scene_file_and_a_script_are_offered(notebook):
    page = notebook("board = Board(X, y); board", "print(sorted(set(board.y.tolist())))")
    board = shown(page, 1)
    page.get_by_role("button", name="More settings").click()
    expect(page.get_by_role("button", name="Cross-check")).to_have_count(0)
    upload(page, b"x,y,pet\n1,2,cat\n2,1,cat\n5,6,dog\n".ljust(1_600_000, b"\n"))
    accept(page)
    board.expect_points(3)
    expect(open_dialog(page, "Source")).to_contain_text("import numpy as np")
    close_dialog(page)
    board.stage.get_by_role("button", name="Save", exact=True).click()
    assert json.loads(download(page, "Scene file"))["classes"] == ["cat", "dog"]
    assert download(page, "Script")
    close_dialog(page)
    expect(run_cell(page, 2)).to_have_text("['cat', 'dog']")


@pytest.mark.slow
def test_a_large_table_is_shown_and_a_save_holds_only_the_point_that_was_added(notebook, served):
    making = "wide = np.random.RandomState(0).normal(size=(500, 50)); board = Board(wide, wide[:, 0] > 0); board"
    page = notebook(making, "print(board.X.shape)")
    board = shown(page, 1)
    assert board.number("features") == 50
    page.mouse.click(*board.at(0.03, 0.03))
    board.expect_points(501)
    expect(run_cell(page, 2)).to_have_text("(501, 50)")
    (record,) = saved_with_the_keys(page, served[0])["cells"][1]["metadata"]["linclass"]["boards"]
    *given, added = json.loads(record["scene"])["points"]["values"]
    assert (given, len(added)) == ([None] * 500, 50)
