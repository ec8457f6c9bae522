"""Boards and figures of more than two features."""

import json

import numpy as np
import pytest
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import linclass_core as core
from linclass_app.notebook import Board, animate, painting, plot
from linclass_app.stage.shot import Shot
from tests.notebook.test_board import View
from tests.notebook.test_saved import holding, run
from tests.sharing.scenes import FIXTURES

__all__ = ["run"]

WINE, CULTIVARS = load_wine(return_X_y=True)
IRIS = load_iris(as_frame=True).frame
GATE = [[0, 0, 1], [0, 1, 1], [1, 0, 0], [1, 1, 1]], [0, 0, 0, 1]


def test_a_board_fits_all_features_and_follows_the_ticks():
    board = Board(WINE, CULTIVARS, core.LinearDiscriminant())
    assert (board.X.shape, board.model.score(WINE, CULTIVARS)) == ((178, 13), 1.0)
    View(board).act("data.features", ["0", "6", "12"])
    assert np.array_equal(board.X, WINE[:, [0, 6, 12]])
    assert board.model.coef_.shape == (3, 3)


def test_a_pipeline_gets_the_ticked_columns_by_name():
    scaling = make_column_transformer((StandardScaler(), ["petal width (cm)"]), remainder="passthrough")
    board = (
        View(Board(IRIS, model=make_pipeline(scaling, LogisticRegression())))
        .act("data.features", ["1", "2", "3"])
        .board
    )
    assert list(board.model.feature_names_in_) == list(IRIS.columns[1:4])


@pytest.mark.parametrize("model", [core.LogisticRegression(), LogisticRegression(max_iter=1000)])
@pytest.mark.parametrize("two_classes", [False, True])
def test_a_linear_model_is_plotted_in_an_exact_view(model, two_classes):
    figure = plot(model, IRIS.iloc[50 * two_classes :])
    assert figure.layout.title.text.endswith("right, in an exact view of 4 features")


def test_any_other_is_plotted_on_a_slice_with_the_whole_models_mistakes():
    model = KNeighborsClassifier().fit(WINE, CULTIVARS)
    figure = plot(model, WINE, CULTIVARS)
    (rings,) = (trace for trace in figure.data if trace.name == "misclassified")
    assert figure.layout.title.text.endswith("in a slice of 13 features")
    assert len(rings.x) == (model.predict(WINE) != CULTIVARS).sum()


def test_an_animation_has_a_frame_for_each_update():
    figure = animate(core.Perceptron(), *GATE)
    assert len(figure.frames) == 1 + core.Perceptron().fit(*GATE).n_updates_
    assert figure.frames[-1].layout.title.text.endswith("0 misclassified, in a slice of 3 features")


def test_the_saved_picture_is_painted():
    scene = Board(WINE, CULTIVARS)._engine.scene
    assert painting.picture(scene, [Shot(scene).fit()]).startswith(b"\x89PNG")


def edited_gate():
    board = View(Board(*GATE)).act("data.value.2.1", 0.5).act("method", "lda").board
    assert isinstance(board.model, core.LinearDiscriminant)
    return board


def test_an_edit_comes_back_and_the_cells_data_stay_out_of_the_metadata(run):
    board = edited_gate()
    assert json.loads(board._wide_scene)["points"]["values"] == [None, None, [1, 0.5, 0], None]
    run(holding({**board._saved["label"], "scene": board._wide_scene}))
    assert Board(*GATE)._engine.scene == board._engine.scene


def test_a_stored_board_of_many_features_opens_whole(run):
    run(json.loads((FIXTURES / "notebook-v1-scene-v4.json").read_text(encoding="utf-8")))
    board = Board(*GATE)
    assert (board.X[2].tolist(), board.y.tolist()) == ([1, 0.5, 0], GATE[1])
    assert isinstance(board.model, core.LinearDiscriminant)
