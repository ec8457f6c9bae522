"""`plot` draws the model that its user meant, on the columns and classes that it knows."""

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import linclass_core as core
from linclass_app.notebook import Board, plot
from linclass_app.stage import palette
from tests.notebook.students import Bits, Means, Signs, T, X

FRAME, LABELS = pd.DataFrame({"a": [0, 1, 8, 9], "b": [1, 0, 0, 1]}), [0, 0, 1, 1]
COPY, GIVEN = "a copy fitted to these points", "as you gave it"


def regions_at(figure, x, y):
    """The colours of those that cover a place."""
    regions = [each for each in figure.data if each.type == "contour"]
    row, column = np.abs(regions[0].y - y).argmin(), np.abs(regions[0].x - x).argmin()
    covering = [each.fillcolor for each in regions if each.z[row, column] > 0]
    return ["#" + bytes(map(int, colour[5:].split(",")[:3])).hex() for colour in covering]


@pytest.mark.parametrize("model", [core.Perceptron(), core.KNearestNeighbors(1), LogisticRegression()], ids=repr)
def test_columns_go_by_name(model):
    figure = plot(model.fit(FRAME, LABELS), FRAME[["b", "a"]], LABELS)
    assert (figure.layout.title.text.endswith(": 100% right"), figure.layout.xaxis.title.text) == (True, "b")
    assert regions_at(figure, 0, 9) + regions_at(figure, 1, 0) == [palette.LIGHT[1], palette.LIGHT[0]]
    with pytest.raises(ValueError, match=r"columns \['a', 'c'\], but the model was fitted on \['a', 'b'\]"):
        plot(model, FRAME.rename(columns={"b": "c"}), LABELS)


class Started(Signs):
    """It goes on from the weights that `__init__` sets."""

    def __init__(self, learning_rate=1.0):
        self.eta, self.w, self.b = learning_rate, np.array([-1.0, 1.0]), 0.0

    def fit(self, X, y):
        for _ in range(60):
            for x, t in zip(X, y, strict=True):
                if t * (x @ self.w + self.b) <= 0:
                    self.w, self.b = self.w + self.eta * t * x, self.b + self.eta * t


class Sized(Started):
    def __init__(self, n_inputs):
        self.eta, self.w, self.b = 1.0, np.ones(n_inputs), 0.0


class Drawn(Started):
    def __init__(self):
        self.eta, self.w, self.b = 1.0, -np.random.rand(2), np.random.rand()


class Passed(Started):
    def __init__(self, w, b):
        self.eta, self.w, self.b = 1.0, np.array(w), b


MAKERS = {
    "fixed weights": Started,
    "a setting under another name": lambda: Started(0.5),
    "a size that is not stored": lambda: Sized(2),
    "random weights": Drawn,
    "weights that are passed in": lambda: Passed([-1.0, 1.0], 0.0),
    "no weights": Signs,
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_a_hand_written_model_is_fitted_only_if_it_has_not_been(make):
    np.random.seed(0)
    model = make()
    assert plot(model, X, T).layout.title.text.endswith(f"{COPY}: 100% right")
    model.fit(X, T)
    for places, labels in (X[:8] + 0.1, T[:8]), (X[T > 0], T[T > 0]), (X, T > 0):
        assert plot(model, places, labels).layout.title.text.endswith(f"{GIVEN}: 100% right")


class Noting(Started):
    """It gains an attribute only if it ends with no mistakes."""

    def fit(self, X, y):
        super().fit(X, y)
        if np.all(self.predict(X) == y):
            self.converged = True


def test_a_fitted_model_is_not_fitted_again_because_the_test_points_would_give_it_a_new_attribute():
    model = Noting()
    model.fit(np.vstack([X, X[:1]]), np.append(T, -T[0]))
    assert GIVEN in plot(model, X, T).layout.title.text
    assert COPY in plot(Noting(), X, T).layout.title.text


@pytest.mark.parametrize("kind", [Started, Signs, Means])
def test_a_fitted_model_that_puts_all_the_test_points_in_one_class_is_not_fitted_again(kind):
    model = kind()
    model.fit(X, T)
    assert plot(model, X + 50, T).layout.title.text.endswith(f"{GIVEN}: 50% right")
    assert COPY in plot(model, X + 50, T, fit=True).layout.title.text
    assert GIVEN in plot(Started(), X, T, fit=False).layout.title.text


@pytest.mark.parametrize("model", [core.Perceptron(), LogisticRegression(), Signs(), Bits()], ids=type)
def test_points_of_one_class_have_the_colour_of_their_region(model):
    y = (T > 0).astype(int) if isinstance(model, Bits) else T
    model.fit(X, y)
    places = np.vstack([X[T > 0], [-3, -3]])
    figure = plot(model, places, np.ones(11, int))
    (dots,) = (each for each in figure.data if each.name == "1")
    assert [dots.marker.color] == regions_at(figure, 5, 5) == [palette.LIGHT[1]]
    assert regions_at(figure, -3, -3) == [palette.LIGHT[0]]


def test_a_pipeline_is_drawn_where_it_is_defined():
    logged = make_pipeline(FunctionTransformer(np.log), StandardScaler(), LogisticRegression())
    first, second, *_ = plot(logged, [[1, 1], [100, 100]], [0, 1]).data
    positive = (first.x > 0) & (first.y[:, None] > 0)
    assert np.array_equal((first.z > 0) | (second.z > 0), positive)

    difference = make_pipeline(FunctionTransformer(lambda X: np.log(X[:, :1] - X[:, 1:])), LogisticRegression())
    figure = plot(difference, [[50, 49], [100, 0], [1, 0], [100, 99]], [0, 1, 0, 0])
    assert [len(regions_at(figure, *place)) for place in ((20, 5), (105, 90), (20, 60))] == [1, 1, 0]


def test_long_names_are_shortened_and_the_model_still_has_them_whole():
    first, second = "x" * 65 + "1", "x" * 65 + "2"
    frame, y = FRAME.set_axis([first, second], axis=1), [first, first, second, second]
    by_name = make_pipeline(make_column_transformer(("passthrough", [first])), LogisticRegression())
    layout = plot(by_name, frame, y).layout
    assert (layout.xaxis.title.text, layout.yaxis.title.text) == ("x" * 59 + "…", "x" * 55 + "… (2)")
    board = Board(frame, y, by_name)
    assert board.y.tolist() == board.model.predict(frame).tolist() == y
