"""Figures and tables, and a student's class inside the core's wrappers."""

import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from PIL import Image, ImageColor
from sklearn.datasets import load_iris
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import linclass_core as core
from linclass_app.data.sources import Dataset
from linclass_app.notebook import Board, animate, painting, plot, steps
from linclass_app.opening import new_scene
from linclass_app.scene.colours import NAMES
from linclass_app.stage import palette
from tests.notebook.students import Bits, Means, Signs, T, X

AND = [[0, 0], [0, 1], [1, 0], [1, 1]], ["off", "off", "off", "on"]
CORNERS = np.array([[0, 0], [1, 0], [6, 0], [7, 1], [0, 6], [1, 7]]), np.array(list("aabbcc"))


def test_steps_has_a_row_for_each_update():
    table = steps(core.Perceptron(), *AND)
    assert table.index.tolist() == list(range(1, 19))
    assert table.loc[2].tolist() == [1, 3, "on", -1, 0, 1, 1, 2, 2]
    assert table.loc[18, ["w0", "w1", "w2", "mistakes"]].tolist() == [-4, 3, 2, 0]


def test_steps_has_every_row_of_a_long_run_or_refuses_it():
    xor = AND[0], [0, 1, 1, 0]
    assert steps(core.Perceptron(max_epochs=2000), *xor).index.tolist() == list(range(1, 8001))
    with pytest.raises(ValueError, match=r"120,000 steps.*at most 100,000"):
        steps(core.Perceptron(max_epochs=30_000), *xor)


def test_steps_takes_any_number_of_features_and_classes():
    frame = load_iris(as_frame=True).frame
    model = core.Adaline(max_epochs=2)
    table, fitted = steps(model, frame), core.Adaline(max_epochs=2).fit(frame.iloc[:, :4], frame.target)
    assert (len(table), hasattr(model, "coef_")) == (300, False)
    assert table["w4 (2)"].iloc[-1] == fitted.coef_[2, 3]


@pytest.mark.parametrize("model", [core.GaussianNB(), Signs()])
def test_a_model_with_no_steps_says_so(model):
    for function in steps, animate:
        with pytest.raises(ValueError, match="records no steps"):
            function(model, X, T)


@pytest.mark.parametrize(
    "model",
    [core.Perceptron(), core.KNearestNeighbors(1), make_pipeline(StandardScaler(), SVC()), Signs(), Bits(), Means()],
    ids=lambda model: type(model).__name__,
)
def test_plot_gives_each_class_its_colour_and_its_side(model):
    figure = plot(model, pd.DataFrame({"u": X[:, 0], "v": X[:, 1], "kind": np.where(T > 0, "yes", "no")}))
    first, second, rings, *dots = figure.data
    assert [(each.name, each.marker.color) for each in dots] == [("no", palette.LIGHT[0]), ("yes", palette.LIGHT[1])]
    assert (first.z[0, 0] > 0 > second.z[0, 0], second.z[-1, -1] > 0 > first.z[-1, -1]) == (True, True)
    assert (len(rings.x), figure.layout.xaxis.title.text) == (0, "u")


def test_figures_and_saved_pictures_draw_a_class_in_the_colour_that_it_is_named_for():
    names = np.where(T > 0, "Red", "Green")
    green, red = (palette.LIGHT[NAMES.index(name)] for name in ("green", "red"))
    for draw in plot, animate:
        figure = draw(core.Perceptron(), X, names)
        assert [(each.name, each.marker.color) for each in figure.data[-2:]] == [("Green", green), ("Red", red)]
        assert figure.data[1].fillcolor.startswith(f"rgba{ImageColor.getrgb(red)}".rstrip(")"))
    scene = new_scene(Dataset(X, T > 0, ("Green", "Red")))
    picture = Image.open(io.BytesIO(painting.picture(scene, [None]))).convert("RGB")
    assert {ImageColor.getrgb(green), ImageColor.getrgb(red)} <= {colour for _, colour in picture.getcolors(10**6)}


@pytest.mark.parametrize("model", [core.Perceptron(), Signs()], ids=["ours", "a student's"])
def test_plot_leaves_a_fitted_model_as_it_is(model):
    model.fit(X, -T)
    assert len(plot(model, X, T).data[2].x) == 20


@pytest.mark.parametrize("wrapper", [core.OneVsRest, core.OneVsOne])
def test_a_member_with_scores_is_given_the_labels_that_it_is_given_alone(wrapper):
    class Scored(Signs):
        def decision_function(self, X):
            return X @ self.w + self.b

    assert wrapper(Scored()).fit(*CORNERS).score(*CORNERS) == 1
    assert wrapper(Scored()).fit(X, T > 0).estimators_[0].w.tolist() == Board(X, T > 0, Scored()).model.w.tolist()


def test_animate_has_the_start_and_a_frame_for_each_step():
    figure = animate(core.Perceptron(), *AND)
    assert [frame.name for frame in figure.frames] == list(map(str, range(19)))
    assert (figure.frames[2].data[3].x.tolist(), len(figure.frames[-1].data[2].x)) == ([1], 0)
    curved = animate(core.WithBasis(core.PolynomialBasis(2), core.LogisticRegression()), *CORNERS)
    assert len(curved.frames[-1].data) == 4


@pytest.mark.parametrize("student", [Signs, Bits, Means])
def test_the_wrappers_take_a_class_with_only_fit_and_predict(student):
    squares = core.PolynomialBasis(2)
    for model in core.OneVsRest(student()), core.OneVsOne(student()), core.OneVsOne(core.WithBasis(squares, student())):
        assert model.fit(*CORNERS).score(*CORNERS) == 1
    xor = [[-1, -1], [-1, 1], [1, -1], [1, 1]], ["same", "differ", "differ", "same"]
    lifted = core.WithBasis(squares, student()).fit(*xor)
    assert (lifted.score(*xor), type(lifted.estimator_)) == (1, student)


@pytest.mark.parametrize("model", [core.LeastSquares(), SVC(), Means()], ids=lambda model: type(model).__name__)
def test_decision_regions_can_give_indices(model):
    model.fit(*CORNERS)
    labels, indices = (core.decision_regions(model, [0, 7], [0, 6], indices=wanted) for wanted in (False, True))
    assert indices.dtype.kind == "i"
    assert np.array(list("abc"))[indices].tolist() == labels.tolist()


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)


def test_importing_starts_neither_streamlit_nor_scikit_learn():
    code = "from linclass_app.notebook import *; import sys; Board([[0, 0], [1, 1]], [0, 1], page='training').model"
    assert run(f"{code}; print({{'streamlit', 'sklearn'}} & set(sys.modules))").stdout == "set()\n"


def test_without_the_extra_only_the_board_is_missing_and_says_why():
    code = "import sys; sys.modules['anywidget'] = None; from linclass_app.notebook import plot; print('found')"
    ended = run(f"{code}; from linclass_app.notebook import Board")
    assert ended.stdout == "found\n"
    assert 'pip install "linclass[notebook]"' in ended.stderr
