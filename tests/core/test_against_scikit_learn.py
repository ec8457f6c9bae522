"""The same answers as scikit-learn on seeded random problems."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import datasets, discriminant_analysis, linear_model, multiclass, naive_bayes, neighbors, svm

import linclass_core as core
from linclass_core.shared.status import Status
from tests.core.problems import blobs, weights_of


@pytest.fixture(params=[(2, 2), (2, 5), (3, 2), (5, 4), (3, 1)], ids=lambda p: f"K={p[0]},D={p[1]}")
def problem(request):
    classes, features = request.param
    X, y = blobs(seed=classes + features, n=401, classes=classes, features=features, distance=0.8)
    return X[:201], y[:201], X[201:]


@pytest.mark.parametrize("l2", [0.0, 3.0])
def test_least_squares_is_ridge(problem, l2):
    X, y, queries = problem
    theirs = linear_model.RidgeClassifier(alpha=l2).fit(X, y)
    ours = core.LeastSquares("plus_minus", l2).fit(X, y)
    assert_allclose(ours.decision_function(queries), theirs.decision_function(queries), atol=1e-10)
    one_hot = core.LeastSquares("one_hot", l2).fit(X, y)
    assert_array_equal(one_hot.predict(queries), theirs.predict(queries))
    assert_allclose(2 * one_hot.outputs(queries) - 1, ours.outputs(queries), atol=1e-10)
    assert_allclose(one_hot.outputs(queries).sum(axis=1), 1)


@pytest.mark.parametrize(("solver", "tolerance"), [("newton", 1e-7), ("gradient", 1e-3)])
@pytest.mark.parametrize("l2", [0.01, 1.0, 100.0])
def test_logistic_weights_agree(problem, l2, solver, tolerance):
    X, y, queries = problem
    theirs = linear_model.LogisticRegression(C=1 / l2, solver="newton-cg", tol=1e-11).fit(X, y)
    ours = core.LogisticRegression(l2, solver).fit(X, y)
    assert ours.status_ is Status.CONVERGED
    assert_allclose(weights_of(ours), weights_of(theirs), atol=tolerance)
    assert_allclose(ours.predict_proba(queries), theirs.predict_proba(queries), atol=tolerance)


def test_stochastic_descent_ends_near_the_optimum(problem):
    X, y, _ = problem
    best = core.LogisticRegression().fit(X, y).trace_.losses[-1]
    assert core.LogisticRegression(solver="stochastic").fit(X, y).trace_.losses[-1] < 1.02 * best


def test_adaline_approaches_least_squares(problem):
    X, y, _ = problem
    best = weights_of(core.LeastSquares("plus_minus").fit(X, y))
    assert_allclose(weights_of(core.Adaline(solver="gradient").fit(X, y)), best, atol=1e-5)
    stochastic = core.Adaline().fit(X, y)
    assert stochastic.trace_.losses[-1] < 1.03 * stochastic.loss(X, y, best[None])[0]


def test_perceptron_weights_agree(problem):
    X, y, _ = problem
    theirs = linear_model.Perceptron(max_iter=30, tol=None, shuffle=False).fit(X, y == 0)
    assert_allclose(weights_of(core.Perceptron(max_epochs=30).fit(X, y == 0)), weights_of(theirs), atol=1e-9)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (core.GaussianNB(), naive_bayes.GaussianNB(var_smoothing=0)),
        (core.BernoulliNB(alpha=0.5, binarize=0.3), naive_bayes.BernoulliNB(alpha=0.5, binarize=0.3)),
        (core.BernoulliNB(priors="equal"), naive_bayes.BernoulliNB(fit_prior=False)),
        (core.MultinomialNB(alpha=2), naive_bayes.MultinomialNB(alpha=2)),
    ],
    ids=repr,
)
def test_naive_bayes_joint_probabilities_agree(problem, ours, theirs):
    X, y, queries = (np.abs(part) for part in problem)
    for method in ("predict_joint_log_proba", "predict_log_proba", "predict_proba", "predict"):
        assert_allclose(getattr(ours.fit(X, y), method)(queries), getattr(theirs.fit(X, y), method)(queries), atol=1e-9)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (core.LinearDiscriminant(), discriminant_analysis.LinearDiscriminantAnalysis(solver="lsqr")),
        (core.QuadraticDiscriminant(), discriminant_analysis.QuadraticDiscriminantAnalysis()),
        (core.KNearestNeighbors(7), neighbors.KNeighborsClassifier(7)),
        (
            core.KNearestNeighbors(4, "manhattan", "distance"),
            neighbors.KNeighborsClassifier(4, p=1, weights="distance"),
        ),
        (core.KNearestNeighbors(9, "chebyshev"), neighbors.KNeighborsClassifier(9, metric="chebyshev")),
    ],
    ids=repr,
)
def test_probabilities_agree(problem, ours, theirs):
    X, y, queries = problem
    assert_allclose(ours.fit(X, y).predict_proba(queries), theirs.fit(X, y).predict_proba(queries), atol=1e-9)


def test_fisher_directions_agree(problem):
    X, y, _ = problem
    ours = core.FisherDiscriminant().fit(X, y)
    theirs = discriminant_analysis.LinearDiscriminantAnalysis().fit(X, y).scalings_.T
    assert_allclose(np.abs(ours.directions_), np.abs(theirs) / np.linalg.norm(theirs, axis=1)[:, None], atol=1e-9)
    assert_allclose(ours.transform(X), X @ ours.directions_.T)


@pytest.mark.parametrize("C", [0.1, 1.0, 50.0])
def test_svm_is_as_good_as_libsvm_and_has_its_support_vectors(C):
    X, y = blobs(seed=1, n=150, classes=2, features=3, distance=1)
    theirs, ours = svm.SVC(kernel="linear", C=C, tol=1e-9).fit(X, y), core.LinearSVM(C).fit(X, y)
    assert ours.status_ is Status.CONVERGED
    assert ours.trace_.losses[-1] <= ours.loss(X, y, weights_of(theirs)[None])[0] * (1 + 1e-9)
    assert_allclose(weights_of(ours), weights_of(theirs), atol=1e-3)
    assert_array_equal(ours.support_, np.sort(theirs.support_))


def test_svm_for_many_classes_is_one_vs_rest():
    X, y = blobs()
    members = core.OneVsRest(core.LinearSVM()).fit(X, y).estimators_
    model = core.LinearSVM().fit(X, y)
    assert_allclose(weights_of(model), np.vstack([weights_of(member) for member in members]), atol=1e-7)
    assert set(model.support_) == {index for member in members for index in member.support_}


@pytest.mark.parametrize("member", [core.LogisticRegression(), linear_model.RidgeClassifier()], ids=repr)
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(core.OneVsRest, multiclass.OneVsRestClassifier), (core.OneVsOne, multiclass.OneVsOneClassifier)],
)
def test_multiclass_schemes_agree(problem, ours, theirs, member):
    X, y, queries = problem
    assert_array_equal(ours(member).fit(X, y).predict(queries), theirs(member).fit(X, y).predict(queries))


@pytest.mark.parametrize("load", [datasets.load_iris, datasets.load_wine, datasets.load_breast_cancer])
def test_logistic_agrees_on_unscaled_real_data(load):
    X, y = load(return_X_y=True)
    theirs = linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-11).fit(X, y)
    assert_allclose(core.LogisticRegression().fit(X, y).predict_proba(X), theirs.predict_proba(X), atol=1e-7)
