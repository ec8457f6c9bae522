"""Cases small enough to work out by hand."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import make_blobs

import linclass_core as core
from linclass_core import metrics
from linclass_core.separability import is_separable
from linclass_core.shared.status import Status
from tests.core.problems import AND, SQUARE, XOR, blobs, on_a_line, weights_of


def crossing(model):
    return -model.intercept_[0] / model.coef_[0, 0]


@pytest.mark.parametrize("labels", [[0, 1], [-1, 1], [99, 100], ["no", "yes"], [False, True], [0.5, 1.5]])
def test_perceptron_needs_two_updates_for_two_points_whatever_the_labels(labels):
    model = core.Perceptron().fit([[-1, 0], [1, 0]], labels)
    assert (model.n_updates_, model.n_epochs_, model.status_) == (2, 2, Status.CONVERGED)
    assert weights_of(model).tolist() == [[0, 2, 0]]
    assert model.predict([[-1, 0], [1, 0]]).tolist() == labels


@pytest.mark.parametrize("rate", [1.0, 0.1, 7.3])
def test_perceptron_learns_and_in_18_updates_at_any_rate(rate):
    model = core.Perceptron(learning_rate=rate).fit(SQUARE, AND)
    assert model.n_updates_ == 18
    assert_allclose(weights_of(model), rate * np.array([[-4, 3, 2]]))


def test_perceptron_learns_two_blobs_in_8_updates():
    model = core.Perceptron().fit(*make_blobs(random_state=0, centers=2, cluster_std=0.5))
    assert model.n_updates_ == 8
    assert_allclose(weights_of(model), [[2, 5.71984, -5.22893]], atol=1e-5)


def test_perceptron_stops_at_its_limit_on_xor_which_no_line_separates():
    assert core.Perceptron().fit(SQUARE, XOR).status_ is Status.STEP_LIMIT
    assert not is_separable(SQUARE, XOR)
    assert core.Perceptron(max_epochs=2).fit(SQUARE, AND).status_ is Status.STEP_LIMIT
    assert is_separable(SQUARE, AND)


def test_far_outlier_moves_least_squares_but_not_logistic():
    X, y = on_a_line([-2, -1], [1, 2, 30])
    least_squares = core.LeastSquares().fit(X, y)
    assert crossing(least_squares) == pytest.approx(1.1333, abs=1e-4)
    assert "".join(least_squares.predict(X)) == "AAABB"
    assert "collinear" in least_squares.notes_[0]
    assert crossing(core.LogisticRegression().fit(X, y)) == pytest.approx(0, abs=1e-6)


def test_least_squares_masks_the_middle_class_and_lda_does_not():
    X, y = on_a_line([-4, -3, -2], [-1, 1], [2, 3, 4])
    assert "B" not in core.decision_regions(core.LeastSquares().fit(X, y), np.linspace(-9, 9, 181), [-1, 0, 1])
    assert core.LinearDiscriminant().fit(X, y).score(X, y) == 1


@pytest.mark.parametrize("solver", ["newton", "gradient", "stochastic"])
def test_unpenalised_logistic_reports_no_finite_optimum_on_separable_points(solver):
    X, y = on_a_line([-1], [1])
    model = core.LogisticRegression(l2=0, solver=solver).fit(X, y)
    assert model.status_ == "separable: no finite optimum"
    assert np.isfinite(weights_of(model)).all()
    assert model.score(X, y) == 1


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("rate", [1e4, 1e12, 1e308])
@pytest.mark.parametrize(
    "model",
    [
        core.Adaline(),
        core.Adaline(solver="gradient"),
        core.LogisticRegression(solver="gradient"),
        core.LogisticRegression(solver="gradient", l2=0),
        core.LogisticRegression(solver="stochastic"),
        core.LogisticRegression(solver="stochastic", l2=0),
        core.SoftmaxSquaredError(),
    ],
    ids=repr,
)
def test_a_step_far_too_large_diverges_and_leaves_everything_finite(model, rate, classes):
    X, y = blobs(classes=classes)
    model.set_params(learning_rate=rate).fit(X, y)
    assert model.status_ is Status.DIVERGED
    for values in (model.trace_.weights, model.trace_.losses, model.decision_function(X)):
        assert np.isfinite(values).all()


@pytest.mark.parametrize("method", [core.GaussianNB, core.LinearDiscriminant, core.QuadraticDiscriminant])
def test_one_point_shared_by_both_classes_gives_the_priors(method):
    model = method().fit([[1, 1]] * 4, [0, 1, 1, 1])
    assert_allclose(model.predict_proba([[1, 1], [50, -7]]), [[0.25, 0.75]] * 2, rtol=1e-12)
    assert model.notes_


def test_gaussian_nb_reports_its_variance_floor():
    assert "variance floor" in core.GaussianNB().fit([[1, 1], [1, 1]], [0, 1]).notes_[0]


@pytest.mark.parametrize("labels", [["a", "b"], ["b", "a"]])
def test_a_tied_vote_goes_to_the_nearest_neighbour_and_is_reported(labels):
    model = core.KNearestNeighbors(k=2).fit([[0, 0], [2, 0]], labels)
    assert model.predict([[0.1, 0]])[0] == labels[0]
    assert model.predict_proba([[0.1, 0]]).tolist() == [[0.5, 0.5]]
    assert model.ambiguous([[0.1, 0]])[0]


def test_k_above_the_number_of_points_is_lowered_with_a_note():
    model = core.KNearestNeighbors(k=9).fit(SQUARE, AND)
    assert (model.k, model.k_) == (9, 4)
    assert "lowered" in model.notes_[0]


@pytest.mark.parametrize(
    "method",
    [core.LeastSquares, core.LogisticRegression, core.LinearSVM, core.LinearDiscriminant, core.FisherDiscriminant],
)
def test_weights_are_in_the_units_of_the_input(method):
    assert crossing(method().fit(*on_a_line([10], [20]))) == pytest.approx(15)


def test_adaline_reports_weights_in_the_units_of_the_input():
    assert crossing(core.Adaline().fit(*on_a_line([10], [20]))) == pytest.approx(15, abs=1e-4)


def test_precision_is_undefined_with_no_positive_predictions():
    precision = metrics.precision(metrics.confusion_matrix([0, 1], [0, 0], [0, 1]))
    assert_allclose(precision, [0.5, np.nan])
    assert metrics.macro(precision) == 0.5


def test_the_remaining_classes_refit_when_one_is_erased():
    X, y = on_a_line([-4, -3], [0], [3, 4])
    model = core.LogisticRegression().fit(X, y).fit(X[y != "B"], y[y != "B"])
    assert "".join(model.predict(X[y != "B"])) == "AACC"
    with pytest.raises(ValueError, match="at least two classes"):
        model.fit(X[y == "A"], y[y == "A"])
