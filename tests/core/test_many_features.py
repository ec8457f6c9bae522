"""The solvers for many features reach the textbook's answers, in bounded memory."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import datasets, linear_model

import linclass_core as core
from linclass_core import logistic, svm
from linclass_core.arrays import with_constant
from linclass_core.budget import supervised
from linclass_core.lda import linear_discriminant
from linclass_core.perceptron import perceptron
from linclass_core.separability import is_separable
from linclass_core.shared.status import Status
from tests.core.problems import weights_of


def wide(n, features, classes, awkward=False):
    """If awkward, the features have unlike units, one is constant and one is a duplicate."""
    random = np.random.RandomState(0)
    y = np.arange(n) % classes
    X = random.randn(n, features) + 0.1 * random.randn(classes, features)[y]
    if awkward:
        X = X * np.geomspace(0.03, 30, features) + 5
        X[:, 0], X[:, 1] = 7.0, X[:, -1]
    return X, y


shapes = pytest.mark.parametrize(("n", "awkward"), [(60, False), (60, True), (700, False), (700, True)])


@shapes
def test_conjugate_gradients_reach_the_textbooks_logistic_regression(n, awkward):
    X, y = wide(n, 310, 2, awkward)
    model = core.LogisticRegression().fit(X, y)
    phi = with_constant(X).T
    *_, expected = logistic.logistic_regression(phi, y, steps=50)
    assert (model.trace_.approximate, model.status_) == (True, Status.CONVERGED)
    assert model.trace_.losses[-1] == pytest.approx(model.loss(X, y, expected[None, None])[0], rel=1e-8)
    assert_allclose(model.decision_function(X), phi @ expected, atol=0.01)
    assert (np.diff(model.trace_.losses) <= 1e-9).all()


@pytest.mark.parametrize(
    "settings", [{}, {"fit_intercept": False}, {"l2": 100.0}, {"initial_weights": np.tri(5, 61)}], ids=list("abcd")
)
@pytest.mark.parametrize(("n", "awkward"), [(40, True), (400, False), (400, True)])
def test_softmax_by_conjugate_gradients_ends_where_exact_steps_do(n, awkward, settings, monkeypatch):
    X, y = wide(n, 60, 5, awkward)
    quick = core.LogisticRegression(**settings).fit(X, y)
    monkeypatch.setattr(logistic, "suits_exact_steps", lambda _: True)
    exact = core.LogisticRegression(**settings).fit(X, y)
    assert (quick.trace_.approximate, exact.trace_.approximate) == (True, False)
    assert quick.trace_.losses[-1] == pytest.approx(exact.trace_.losses[-1], rel=1e-8)
    assert_allclose(quick.predict_proba(X), exact.predict_proba(X), atol=1e-3)


def test_softmax_on_digits_ends_below_scikit_learns_objective():
    X, y = datasets.load_digits(return_X_y=True)
    ours, theirs = core.LogisticRegression().fit(X / 16, y), linear_model.LogisticRegression().fit(X / 16, y)
    assert ours.trace_.losses[-1] < ours.loss(X / 16, y, weights_of(theirs)[None])[0]


@pytest.mark.parametrize(("n", "status"), [(40, Status.NO_FINITE_OPTIMUM), (1500, Status.CONVERGED)])
def test_many_weights_without_a_penalty_have_an_optimum_only_if_the_classes_overlap(n, status):
    assert core.LogisticRegression(l2=0).fit(*wide(n, 60, 5, awkward=True)).status_ is status


@pytest.mark.parametrize(("classes", "C", "fit_intercept"), [(2, 1.0, True), (3, 0.01, True), (2, 1.0, False)])
@shapes
def test_the_augmented_lagrangian_ends_where_the_interior_point_does(
    n, awkward, classes, C, fit_intercept, monkeypatch
):
    X, y = wide(n // 3, 40, classes, awkward)
    expected = core.LinearSVM(C, fit_intercept).fit(X, y)
    monkeypatch.setattr(svm, "MOST_INTERIOR_FEATURES", 0)
    model = core.LinearSVM(C, fit_intercept).fit(X, y)
    assert (model.solver_, model.status_) == ("augmented Lagrangian", Status.CONVERGED)
    assert model.trace_.losses[-1] == pytest.approx(expected.trace_.losses[-1], rel=1e-7)
    assert_allclose(model.coef_, expected.coef_, atol=1e-3)
    assert_allclose(model.dual_coef_ @ X[model.support_], model.coef_, atol=1e-3)


def test_the_svm_on_ten_digits_ends_where_the_interior_point_does(monkeypatch):
    X, y = (part[:600] for part in datasets.load_digits(return_X_y=True))
    model = core.LinearSVM().fit(X / 16, y)
    monkeypatch.setattr(svm, "MOST_INTERIOR_WEIGHTS", 1000)
    expected = core.LinearSVM().fit(X / 16, y)
    assert (model.solver_, expected.solver_) == ("augmented Lagrangian", "interior point")
    assert model.trace_.losses[-1] == pytest.approx(expected.trace_.losses[-1], rel=1e-8)
    assert_array_equal(model.predict(X / 16), expected.predict(X / 16))


def test_high_powers_of_many_classes_keep_the_interior_point():
    X = np.random.RandomState(0).randn(60, 2) * 3
    model = core.WithBasis(core.PolynomialBasis(10), core.LinearSVM()).fit(X, np.arange(60) % 10)
    assert model.estimator_.solver_ == "interior point"


def test_the_augmented_lagrangian_reaches_the_textbooks_svm():
    X, y = wide(60, 310, 2)
    model = core.LinearSVM().fit(X, y)
    w, bias = svm.linear_svm(X, 2.0 * y - 1)
    assert model.solver_ == "augmented Lagrangian"
    assert_allclose(weights_of(model)[0], [bias, *w], atol=1e-5)
    assert model.trace_.systems.gradients.shape == model.trace_.weights.shape


@pytest.mark.parametrize("features", [40, 400])
def test_the_perceptron_takes_the_textbooks_steps(features):
    X, y = wide(900, features, 2)
    model = core.Perceptron(max_epochs=4).fit(X, y)
    path = list(perceptron(with_constant(X).T, 2 * y - 1, epochs=4))
    assert model.n_updates_ == len(path)
    assert_allclose(model.trace_.weights[1:, 0], np.array(path)[model.trace_.steps[1:] - 1])


def test_lda_gives_the_textbooks_classes():
    X, y = wide(400, 100, 4)
    W, biases = linear_discriminant(X, y)
    assert_array_equal(core.LinearDiscriminant().fit(X, y).predict(X), (X @ W.T + biases).argmax(axis=1))


def test_random_labels_are_separable_only_with_under_two_points_a_feature():
    X, y = np.random.RandomState(0).randn(300, 100), np.arange(300) % 2
    assert is_separable(X[:150], y[:150])
    assert not is_separable(X, y)


def test_the_gaussian_kernel_is_exact_for_near_points_far_from_the_others():
    X, y = wide(20, 40, 2)
    X = 0.1 * X + 1e7 * (np.arange(20) >= 10)[:, None]
    model = core.KernelSVM().fit(X, y)
    kernel = np.exp(-((model.support_vectors_[:, None] - X) ** 2).sum(axis=2))
    assert_allclose(model.decision_function(X), (model.dual_coef_ @ kernel + model.intercept_)[0], atol=1e-9)


def test_weights_on_many_standardised_monomials_give_the_same_scores_in_the_inputs_units():
    X, _ = wide(10, 20, 2)
    basis = core.PolynomialBasis(2, standardize=True).fit(X + 3)
    weights = np.random.RandomState(1).randn(231)
    raw = with_constant(core.PolynomialBasis(2).fit_transform(X + 3))
    assert_allclose(basis.in_input_units(weights) @ raw, weights @ with_constant(basis.transform(X + 3)))


def test_a_basis_of_too_many_monomials_is_refused_with_their_number():
    with pytest.raises(ValueError, match="Degree 2 on 784 features gives 308,504 monomials"):
        core.PolynomialBasis(2).fit(np.ones((2, 784)))


@pytest.mark.parametrize(
    "model", [core.LogisticRegression(), core.LogisticRegression(l1=1), core.LinearSVM()], ids=repr
)
def test_a_stopped_fit_of_many_features_says_so(model):
    turns = []
    with supervised(lambda: turns.append(1) or len(turns) > 3):
        model.fit(*wide(100, 310, 3))
    assert (model.status_, model.cut_short_) == (Status.STEP_LIMIT, True)


@pytest.mark.parametrize(
    "model",
    [core.LogisticRegression(), core.LinearSVM(), core.Perceptron(max_epochs=3), core.LinearDiscriminant()],
    ids=repr,
)
def test_ten_classes_with_1000_features_take_less_memory_than_half_a_matrix_for_each(model):
    X, y = wide(150, 1000, 10)
    tracemalloc.start()
    try:
        model.fit(X, y)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 5 * 1000**2 * X.itemsize
    assert model.score(X, y) > 0.9


def test_a_feature_that_only_one_class_has_leaves_no_finite_optimum_among_hundreds():
    random = np.random.RandomState(0)
    X = random.randn(3000, 300)
    y = (X[:, 0] + 2 * random.randn(3000) > 0).astype(int)
    assert core.LogisticRegression(l2=0).fit(X, y).status_ is Status.CONVERGED
    X[:, -1] = 0
    X[np.flatnonzero(y)[:3], -1] = 1
    assert core.LogisticRegression(l2=0).fit(X, y).status_ is Status.NO_FINITE_OPTIMUM
