"""What was done on a board comes back from its cell's metadata. The page's part is tested in the browser."""

import copy
import json
from itertools import count

import numpy as np
import pytest

import linclass_core as core
from linclass_app.notebook import Board, board, saved
from linclass_app.sharing.document import to_document
from tests.notebook.students import Means, T, X
from tests.notebook.test_board import View
from tests.sharing.scenes import FIXTURES

RUNS = count()
CORNERS = [[-2, -2], [-2, 2], [2, -2], [2, 2]], [-1, -1, 1, 1]


@pytest.fixture
def run(monkeypatch):
    """Start a run of a cell that has this metadata."""

    def start(metadata):
        request = {"msg_id": str(next(RUNS)), "metadata": {"cellId": "first", **copy.deepcopy(metadata)}}
        for module in board, saved:
            monkeypatch.setattr(module, "running_cell", lambda: request)

    start({})
    return start


def record_of(board):
    return {**board._saved["label"], "scene": json.dumps(to_document(board._engine.scene))}


def holding(*records):
    return {"linclass": {"boards": list(records)}}


def test_version_1_opens_whole(run):
    cells = json.loads((FIXTURES / "notebook-v1.json").read_text(encoding="utf-8"))
    run(cells["Board(), Board()"])
    one, two = Board(), Board()
    assert (one.X.round().tolist(), two.X.round().tolist()) == ([[1, 2]], [[-2, 1], [2, -1]])
    assert (two.y.tolist(), type(two.model)) == ([-1, 1], core.Perceptron)
    run(cells["Board(X, y, Mine())"])
    own = Board(*CORNERS, Means())
    assert (own.X.round().tolist(), own.y.tolist()) == ([*CORNERS[0][:3], [1, 1]], CORNERS[1])
    assert isinstance(own.model, Means)
    own.X = 2 * np.array(CORNERS[0])
    assert own.X.round().tolist() == [[-4, -4], [-4, 4], [4, -4], [4, 4], [0, 3]]


def test_the_points_and_the_chosen_classifier_come_back_and_undo_gives_the_cells(run):
    y = np.where(T > 0, "yes", "no")
    drawn = View(Board(X, y)).adds(9, 9, 1).act("method", "lda").board
    run(holding(record_of(drawn)))
    again = Board(X, y)
    assert (again.X[-1].tolist(), again.y[-1], type(again.model)) == ([9, 9], "yes", core.LinearDiscriminant)
    View(again).ask({"kind": "undo"})
    assert again.X.tolist() == X.tolist()


def test_a_cell_that_gives_other_points_or_another_model_gets_them(run):
    run(holding(record_of(View(Board(X, T)).adds(9, 9, 1).act("method", "lda").board)))
    assert Board(X + 1, T).X.tolist() == (X + 1).tolist()
    assert Board(X, -T).y.tolist() == (-T).tolist()
    assert Board(X, T > 0).y.tolist() == (T > 0).tolist()
    other = Board(X, T, core.Perceptron())
    assert (len(other.X), type(other.model)) == (21, core.Perceptron)


def test_what_a_later_cell_sets_is_done_once_and_what_was_drawn_after_it_comes_back(run):
    view = View(first := Board(X, T)).adds(9, 9, 1)
    before = record_of(first)
    first.X *= 2
    view.adds(7, 7, 0)
    metadata = holding(before, record_of(first))

    run(metadata)
    again = Board(X, T)
    assert again.X[20:].tolist() == [[9, 9]]
    again.X *= 2
    assert again.X[20:].tolist() == [[18, 18], [7, 7]]

    run(metadata)
    without_that_cell = View(Board(X, T)).ask({"kind": "undo"}).board
    assert without_that_cell.X[20:].tolist() == [[18, 18], [7, 7]]


def test_a_lesson_comes_back_at_its_step(run):
    run(holding(record_of(View(Board(page="margin")).act("advance", 1).board)))
    assert Board(page="margin")._engine.scene.knobs["step"] == 1


@pytest.mark.parametrize(
    ("change", "words"),
    [({"version": 2}, "Please upgrade"), ({"scene": "{"}, "damaged"), ({"scene": '{"points": 1}'}, "damaged")],
)
def test_a_record_that_cannot_be_read_is_named_and_not_written_over(run, change, words):
    record = record_of(Board()) | change
    run(holding(record))
    with pytest.warns(UserWarning, match=words):
        assert Board()._saved["label"]["board"] != record["board"]


def test_the_picture_has_points_that_lie_outside_the_frame(monkeypatch):
    from linclass_app.notebook import painting

    views = []
    monkeypatch.setattr(painting, "_points", lambda _, scene: views.append(scene.view))
    painting.picture(View(Board(X, T)).adds(90, -90, 0).board._engine.scene, [None])
    assert views[0][1] > 90 > -90 > views[0][2]
