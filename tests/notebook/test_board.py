"""The board, with a page's part played directly."""

import json
import queue
import sys
import time
import types

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import linclass_core as core
from linclass_app.catalogue import CATALOGUE
from linclass_app.hosts import schedule
from linclass_app.notation import BISHOP
from linclass_app.notebook import Board, faults
from linclass_app.notebook.recognising import in_catalogue
from linclass_app.sharing import link
from pages.lessons import LESSONS
from tests.notebook.students import Bits, Means, Signs, T, X
from tests.sharing.scenes import FIXTURES
from tests.support.pictures import blocks_of, words_of
from tests.support.stage_client import patched


class View:
    beside_edits = None

    def __init__(self, board):
        self.board, self.state, self.number, self.heard = board, {}, 0, queue.Queue()
        self.last_heard, board.send = 0, self.hear
        self.ask()

    def hear(self, message):
        for self.last_heard, answer in message["answers"]:
            if answer:
                self.heard.put(json.loads(answer))

    def send(self, *edits):
        self.number += 1
        route = self.board._place["page"]
        numbered = [{"number": 100 * self.number + n, "page": route, **edit} for n, edit in enumerate(edits)]
        request = {"request": self.number, "page": route, "edits": numbered, **(self.beside_edits or {})}
        self.board._hear(None, {"view": "only", "heard": self.last_heard, "request": request}, [])

    def ask(self, *edits):
        self.send(*edits)
        while True:
            answer = self.heard.get(timeout=20)
            self.state = patched(self.state, answer["changes"])
            assert "notice" not in answer
            if answer.get("drawn") and answer["request"] == self.number:
                return self

    def act(self, name, value):
        return self.ask({"kind": "act", "name": name, "value": value})

    def adds(self, x, y, label):
        return self.ask({"kind": "add", "places": [[x, y]], "label": label})

    @property
    def words(self):
        return words_of(self.state["picture"])


def test_the_points_and_the_model_follow_the_hand_and_are_observed():
    board, changes = Board(X, np.where(T > 0, "yes", "no"), core.Perceptron()), []
    view = View(board)
    board.observe(lambda change: changes.append((change.name, len(board.X))), ["X", "y", "model"])
    view.adds(4, 4, 1)
    assert (board.X[-1].tolist(), board.y[-1], board.model.predict([[4, 4]]).tolist()) == ([4, 4], "yes", ["yes"])
    assert board.model.coef_.tolist() == core.Perceptron().fit(board.X, board.y).coef_.tolist()
    view.act("method", "lda")
    assert isinstance(board.model, core.LinearDiscriminant)
    assert changes == [("X", 21), ("y", 21), ("model", 21), ("model", 21)]


def test_all_three_can_be_set_and_undone():
    board = Board()
    view = View(board)
    assert (board.X.shape, board.model) == ((0, 2), None)
    board.X, board.y = X, T
    board.model = Means()
    assert board.model.labels.tolist() == [-1, 1]
    assert "Your Means" in view.ask().words
    view.ask({"kind": "undo"})
    assert (len(board.X), type(board.model)) == (20, core.LogisticRegression)
    with pytest.raises(ValueError, match="at most 1,000 columns"):
        board.X = np.ones((20, 1001))


def test_setting_in_place_or_by_halves_and_undoing_keep_the_labels_true():
    board = Board(X, T > 0)
    view = View(board)
    board.y = np.where(T > 0, "yes", "no")
    view.ask({"kind": "undo"})
    assert board.y.dtype == bool
    board.X = X[:5]
    with pytest.warns(UserWarning, match="differ in length"):
        assert len(board.X) == 20
    board.y = T
    board.y *= -1
    assert (board.y.tolist(), board.model.score(X, -T)) == ((-T).tolist(), 1)


def test_boards_can_observe_each_other():
    first, second, seen = Board(X, T), Board(X, T), []
    assert first.model is not second.model

    def mirror(change):
        second.X, second.y = change.new, -T

    first.observe(mirror, "X")
    second.observe(lambda _: seen.append(len(first.X)), "X")
    first.X = X + 1
    assert (second.X.tolist(), second.y.tolist(), seen) == ((X + 1).tolist(), (-T).tolist(), [20])


def test_an_empty_board_has_the_labels_that_a_perceptron_needs():
    board = Board(model=Signs())
    view = View(board).adds(-1, 0, 0).adds(1, 0, 1)
    assert (board.y.tolist(), board.model.w.tolist()) == ([-1, 1], [2, 0])
    view.ask({"kind": "load", "name": "blobs"})
    assert set(board.y) == {-1, 1}
    view.ask({"kind": "load", "name": "iris"})
    assert "setosa" in board.y


def test_it_opens_a_frame_a_file_and_a_link():
    frame = pd.DataFrame({"kind": T, "u": X[:, 0], "v": X[:, 1]})
    by_name = make_pipeline(make_column_transformer(("passthrough", ["v"])), LogisticRegression())
    board = Board(frame, "kind", by_name)
    assert (board.X.tolist(), board.model[-1].coef_.shape) == (X.tolist(), (1, 1))
    with pytest.warns(UserWarning, match="runs only here"):
        assert link.decode(board.link().partition("=")[2]).feature_names == ("u", "v")

    address = Board(X, T, core.Perceptron(at_zero="positive"), page="training").link("https://example.org/ml/")
    again = Board(address)
    assert address.startswith("https://example.org/ml/training?scene=")
    assert (again.y.tolist(), again.model.at_zero, again.link("https://example.org/ml")) == (
        T.tolist(),
        "positive",
        address,
    )
    file = FIXTURES / "scene-v1.json"
    assert len(Board(file).X) == json.loads(file.read_text())["points"]["held_out"].count(0)


@pytest.mark.parametrize("labels", [(-1.0, 1.0), (False, True), (1e-05, 0.5), (-3, 7), ("1.10", "1.20"), ("no", "yes")])
def test_a_link_keeps_the_labels(labels):
    y = np.where(T > 0, *labels)
    again = Board(Board(X, y).link()).y
    assert (again.tolist(), again.dtype.kind) == (y.tolist(), y.dtype.kind)


def test_a_pipeline_is_shown_where_it_is_defined():
    logged = make_pipeline(FunctionTransformer(np.log), LogisticRegression())
    view = View(Board([[1, 1], [100, 100]], [0, 1], logged))
    assert "Training accuracy 100.0%" in view.words
    for threshold in 0.5, 0.8:
        view.act(f"method.{view.board._engine.scene.method.key}.threshold", threshold)
        view.board._engine.catch_up()
        fit = view.board._shot.fit()
        assert fit.method.values["threshold"] == threshold
        assert fit.predictions(np.array([[-1.0, 5], [5, 5], [5, 0]])).ambiguous.tolist() == [True, False, True]
    assert view.board._still._bundle(view.board._shot)["image/png"].startswith("iVBOR")
    view.beside_edits = {"probe": {"plot": "board", "place": [-1, 5]}}
    assert blocks_of(view.ask().state["picture"], "plot")[0]["probe"]["text"] == "no prediction"


@pytest.mark.parametrize(
    "model",
    [
        *(entry.estimator() for entry in CATALOGUE.values() if entry.learns),
        core.LinearSVM(C=np.inf),
        core.Perceptron(0.3, 7, initial_weights=[1, 2, 3]),
        core.WithBasis(core.PolynomialBasis(3), core.OneVsOne(core.LeastSquares())),
        core.WithBasis(core.GaussianBasis(16), core.LogisticRegression(0.1)),
    ],
    ids=repr,
)
def test_one_of_ours_has_its_own_controls_and_is_fitted_as_it_was_given(model):
    assert in_catalogue(model) is not None
    places = np.abs(3 * X)
    assert Board(X + 3, T, model).model.predict(places).tolist() == model.fit(X + 3, T).predict(places).tolist()


@pytest.mark.parametrize(
    "model",
    [Signs(), Bits(), LogisticRegression(), core.Adaline(random_state=5), core.OneVsRest(Signs())],
    ids=lambda model: type(model).__name__,
)
def test_any_model_is_shown_in_every_report_and_beside_ours(model, caplog):
    board, before = Board(X, T, model), set(vars(model))
    view = View(board)
    for report in "roc", "precision_recall", "more", "counts":
        assert "Training accuracy 100.0%" in view.act("report", report).words
    view.act("data.positive", 0).act("method", "svm").ask({"kind": "undo"})
    assert "Training accuracy 100.0%" in view.words
    assert "Fitted to 20 points" in view.act("worksheet", True).words
    assert (type(board.model), set(vars(model))) == (type(model), before)
    compared = View(Board(X, T, [model, core.Perceptron()]))
    assert (len(blocks_of(compared.state["picture"], "plot")), len(compared.board.model)) == (2, 2)
    assert "perceptron" in View(Board(X, T, model, page="training")).words
    assert not caplog.records


class Clumsy(Means):
    def fit(self, X, y):
        self.share = 1 / (len(X) - 21)
        super().fit(X, y)

    def predict(self, X):
        assert len(X) < 100 or self.share < 0, "too many"
        return super().predict(X)


def test_an_exception_in_fit_or_predict_is_shown_with_its_line_until_it_has_gone(caplog):
    view = View(Board(X, T, Clumsy())).adds(0, 0, 0)
    line = Clumsy.fit.__code__.co_firstlineno + 1
    assert f"ZeroDivisionError: division by zero. In fit, line {line}: self.share = 1 / (len(X) - 21)" in view.words
    assert "In predict, line" in view.adds(0, 1, 0).words
    assert view.board.model is None
    assert "Training accuracy 100.0%" in view.ask({"kind": "undo"}, {"kind": "undo"}).words
    assert not caplog.records


class Endless(Means):
    def fit(self, X, y):
        while len(X) > 20:
            pass
        super().fit(X, y)


def test_an_endless_loop_is_stopped_and_meanwhile_the_page_hears_of_progress(monkeypatch):
    monkeypatch.setattr(faults, "PICTURE_SECONDS", 0.4)
    view = View(Board(X, T, Endless()))
    view.board.send, answers = lambda message: answers.append(message["answers"][0][1]), []
    view.send({"kind": "add", "places": [[0, 0]], "label": 0})
    assert len(view.board.X) == 21
    assert '"busy":"Fitting Your Endless"' in "".join(filter(None, answers))
    assert "stopped after 0.4 s" in answers[-1]


def test_a_slow_model_skips_the_moves_that_came_while_it_was_fitted():
    fits = []

    class Slow(Means):
        def fit(self, X, y):
            fits.append(X[0, 0])
            time.sleep(0.05 * (len(fits) > 1))
            super().fit(X, y)

    view = View(Board(X, T, Slow()))
    for x in range(50):
        view.send({"kind": "move", "id": 0, "place": [x, 0], "gesture": 1})
    assert view.board.X[0, 0] == fits[-1] == 49
    assert len(fits) < 15


def test_a_lesson_opens_though_the_notebook_has_a_package_called_pages(monkeypatch):
    monkeypatch.setitem(sys.modules, "pages", theirs := types.ModuleType("pages"))
    for lesson in LESSONS:
        board = Board(page=lesson.route)
        assert BISHOP.write(lesson.titles[1]) in View(board).act("advance", 1).words
        board._engine.catch_up()
        assert board._still._bundle(board._shot)["image/png"].startswith("iVBOR")
    assert sys.modules["pages"] is theirs


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"X": Signs()}, "model comes third"),
        ({"X": X}, "both X and y"),
        ({"X": X, "y": T[:5]}, "X has 20 rows, and y has 5 labels"),
        ({"X": np.ones((20, 1001)), "y": T}, "at most 1,000 columns, not 1,001"),
        ({"X": X * np.nan, "y": T}, "NaN"),
        ({"X": X, "y": range(20)}, "at most 10 classes"),
        ({"X": pd.DataFrame(X), "y": "kind"}, "no column 'kind'"),
        ({"X": "http://localhost:8501/"}, "holds no scene"),
        ({"model": Signs}, r"Signs\(\), with the brackets"),
        ({"model": "perceptron"}, "fit.* and predict"),
        ({"model": [Signs()]}, "2 to 6"),
        ({"page": "nowhere"}, "There are: playground, training, compare, start, geometry"),
        ({"page": "margin", "model": Signs()}, "its own points"),
    ],
)
def test_bad_input_is_named(arguments, words):
    with pytest.raises((ValueError, TypeError), match=words):
        Board(**arguments)


def test_the_fuller_picture_follows_the_end_of_a_drag_with_no_pause(monkeypatch):
    monkeypatch.setattr(schedule, "PAUSE_SECONDS", 60)  # longer than the view waits
    view = View(Board(X, T, core.KNearestNeighbors(3)))
    view.beside_edits = {"holding": True}
    view.ask({"kind": "add", "places": [[1, 1]], "label": 0})
    view.beside_edits = {"holding": False}
    view.send({"kind": "add", "places": [[2, 1]], "label": 0})
    unfinished = []
    while False not in unfinished:
        answer = view.heard.get(timeout=20)
        if answer.get("drawn"):
            unfinished.append(answer["unfinished"])
    assert unfinished == [True, False]
