"""Awkward data gives finite answers, and what should not matter does not."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

import linclass_core as core
from linclass_core.regions import predictions_at, survey
from linclass_core.shared.status import Status
from tests.core.problems import blobs, every_model, suited

pytestmark = pytest.mark.filterwarnings("error")

AWKWARD = {
    "duplicates": lambda X, y: (X[np.arange(90) % 7], y),
    "one place": lambda X, y: (np.full_like(X, 0.1), y),
    "all zero": lambda X, y: (0 * X, y),
    "one-point class": lambda X, y: (X, np.r_[9, y[1:]]),
    "two points": lambda X, y: (X[:2], np.array([0, 1])),
    "constant column": lambda X, y: (np.c_[X, np.full(len(X), 1e6 + 0.1)], y),
    "collinear": lambda X, y: (np.c_[X[:, 0], 3 * X[:, 0] + 1], y),
    "label as a feature": lambda X, y: (np.c_[X, y], y),
    "wide": lambda X, y: (X.reshape(9, 20), y[:9]),
    "unlike sizes": lambda X, y: (X * [1e-6, 1e6], y),
    "tiny": lambda X, y: (X * 1e-6, y),
    "huge": lambda X, y: (X * 1e6, y),
    "far away": lambda X, y: (X + 1e6, y),
    "far outlier": lambda X, y: (np.r_[[[1e6, -1e6]], X[1:]], y),
}


@every_model
@pytest.mark.parametrize("classes", [2, 3])
def test_awkward_data_gives_finite_answers(model, classes):
    for name, spoil in AWKWARD.items():
        X, y = spoil(*blobs(classes=classes))
        fitted = clone(model).fit(suited(model, X), y)
        queries = np.r_[X, X + 1e6, -X]
        assert np.isin(fitted.predict(queries), y).all(), name
        assert getattr(fitted, "status_", None) is not Status.DIVERGED, name
        if hasattr(fitted, "decision_function"):
            assert np.isfinite(fitted.decision_function(queries)).all(), name
        if hasattr(fitted, "predict_proba"):
            assert_allclose(fitted.predict_proba(queries).sum(axis=1), 1, err_msg=name)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("model", [core.LogisticRegression(), core.LinearSVM(), core.LinearSVM(C=1e6)], ids=repr)
def test_second_order_solvers_converge_on_awkward_data(model, classes):
    for name, spoil in AWKWARD.items():
        assert model.fit(*spoil(*blobs(classes=classes))).status_ is Status.CONVERGED, name


@every_model
def test_renaming_the_classes_changes_nothing(model):
    X, y = blobs()
    X, names = suited(model, X), np.array(["ant", "bee", "cat"])
    # The K-class perceptron's first rival is a tie among zero scores, and K − 1 classifiers single out the last class.
    if not isinstance(model, core.Perceptron) and not getattr(model, "drop_last", False):
        names = names[[2, 0, 1]]
    assert_array_equal(clone(model).fit(X, names[y]).predict(X), names[clone(model).fit(X, y).predict(X)])


SCALE_FREE = [
    core.LeastSquares(),
    core.FisherDiscriminant(),
    core.LogisticRegression(l2=0),
    core.LogisticRegression(l2=0, solver="gradient"),
    core.Adaline(solver="gradient"),
    core.GaussianNB(),
    core.LinearDiscriminant(),
    core.QuadraticDiscriminant(),
    core.WithBasis(core.PolynomialBasis(3, standardize=True), core.LogisticRegression()),
    core.WithBasis(core.GaussianBasis(), core.LogisticRegression()),
]


@pytest.mark.parametrize("model", SCALE_FREE, ids=repr)
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "change",
    [
        lambda X: X * [1e-6, 1e6],
        lambda X: X * 1e-6,
        lambda X: X + 1e6,
        lambda X: X * [1e-3, 1e3] - [1e6, 1e-6],
    ],
)
def test_scale_free_methods_ignore_units_and_origin(model, classes, change):
    X, y = blobs(classes=classes, distance=0.7)
    plain, changed = (clone(model).fit(points, y).decision_function(points) for points in (X, change(X)))
    if classes > 2:  # only differences between scores matter: a log density shifts with the units
        plain, changed = np.diff(plain), np.diff(changed)
    assert_allclose(changed, plain, atol=1e-3 * np.abs(plain).max())


@pytest.mark.parametrize("model", [core.LogisticRegression(), core.LinearSVM(), core.KNearestNeighbors()], ids=repr)
def test_penalised_and_distance_methods_ignore_the_origin(model):
    X, y = blobs()
    assert_array_equal(clone(model).fit(X + 1e6, y).predict(X + 1e6), clone(model).fit(X, y).predict(X))


@pytest.mark.parametrize("model", [*SCALE_FREE[:-2], core.LogisticRegression(), core.LinearSVM()], ids=repr)
def test_a_constant_column_changes_nothing(model):
    X, y = blobs(distance=0.7)
    padded = np.c_[X, np.full(len(X), 0.3)]
    assert_array_equal(clone(model).fit(padded, y).predict(padded), clone(model).fit(X, y).predict(X))


@pytest.mark.parametrize("model", SCALE_FREE[:-2], ids=repr)
def test_doubling_every_point_changes_no_unpenalised_fit(model):
    X, y = blobs(distance=0.7)
    assert_array_equal(clone(model).fit(np.r_[X, X], np.r_[y, y]).predict(X), clone(model).fit(X, y).predict(X))


@pytest.mark.parametrize(
    "model", [core.LogisticRegression(), core.LogisticRegression(l2=0), core.LinearSVM()], ids=repr
)
def test_a_point_very_far_out_on_its_own_side_changes_nothing(model):
    X, y = blobs(classes=2)
    plain = clone(model).fit(X, y)
    assert_allclose(clone(model).fit(np.r_[X, 1e6 * plain.coef_], np.r_[y, 1]).coef_, plain.coef_, rtol=1e-4)


@every_model
def test_regions_and_grids_are_the_models_own_predictions(model):
    X, y = blobs()
    fitted = clone(model).fit(suited(model, X), y + 10)
    xs, ys = np.linspace(-4, 6, 47), np.linspace(6, -3, 31)
    points = np.array([[x, y] for y in ys for x in xs])
    labels = fitted.predict(points)
    assert_array_equal(core.decision_regions(fitted, xs, ys), labels.reshape(31, 47))
    for winner, confidence, ambiguous in (survey(fitted, xs, ys), predictions_at(fitted, points)):
        assert_array_equal(fitted.classes_[winner.ravel()], labels)
        assert (confidence is not None) == hasattr(fitted, "predict_proba")
        assert (ambiguous is not None) == hasattr(fitted, "ambiguous")
        if confidence is not None:
            assert_allclose(confidence.ravel(), fitted.predict_proba(points).max(axis=1))
        if ambiguous is not None:
            assert_array_equal(ambiguous.ravel(), fitted.ambiguous(points))
    assert predictions_at(fitted, np.empty((0, 2))).winner.shape == (0,)
