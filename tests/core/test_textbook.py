"""Each method's module opens with its textbook form, which runs by itself and gives what the class gives."""

import ast
import builtins
import dis
import inspect

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import linclass_core as core
from linclass_core.scores import softmax
from tests.core.problems import blobs, weights_of

EXPORTED = [value for value in map(vars(core).get, core.__all__) if isinstance(value, type)]

seeded = pytest.mark.parametrize(("seed", "features"), [(0, 1), (1, 2), (2, 2), (3, 4)])
two_and_more = pytest.mark.parametrize("classes", [2, 4])


def opening_source(estimator):
    module = inspect.getsource(inspect.getmodule(estimator))
    first = next(node for node in ast.parse(module).body if isinstance(node, ast.FunctionDef | ast.ClassDef))
    assert isinstance(first, ast.FunctionDef)
    return ast.get_source_segment(module, first)


def textbook(estimator):
    """The opening function, as it is when copied into an empty file."""
    names = {}
    exec(f"from __future__ import annotations\nimport numpy as np\n{opening_source(estimator)}", names)
    return list(names.values())[-1]


def globals_read(code):
    inner = [globals_read(constant) for constant in code.co_consts if inspect.iscode(constant)]
    return {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}.union(*inner)


def design(X):
    return np.c_[np.ones(len(X)), X]


def regress(phi, t):
    return np.linalg.lstsq(phi, t)[0]


@pytest.mark.parametrize("estimator", EXPORTED)
def test_every_module_opens_with_a_short_function_that_needs_only_numpy(estimator):
    assert 10 <= len(opening_source(estimator).splitlines()) <= 30
    function = textbook(estimator)
    assert "(N, " in function.__doc__
    assert globals_read(function.__code__) <= {"np", *vars(builtins)}


@seeded
@two_and_more
@pytest.mark.parametrize("l2", [0, 3])
def test_least_squares_equals_its_textbook_form(seed, features, classes, l2):
    X, y = blobs(seed, classes=classes, features=features)
    W = textbook(core.LeastSquares)(design(X), y, l2)
    assert_allclose(core.LeastSquares(l2=l2).fit(X, y).outputs(X), design(X) @ W, atol=1e-12)


@seeded
def test_fisher_equals_its_textbook_form(seed, features):
    X, y = blobs(seed, n=91, classes=2, features=features)
    w, w0 = textbook(core.FisherDiscriminant)(X, y)
    assert_allclose(weights_of(core.FisherDiscriminant().fit(X, y)), [[w0, *w]])


@seeded
@pytest.mark.parametrize("distance", [0.5, 5])
def test_perceptron_equals_its_textbook_form(seed, features, distance):
    X, y = blobs(seed, classes=2, features=features, distance=distance)
    path = list(textbook(core.Perceptron)(design(X), 2 * y - 1, 0.5, 20))
    assert_allclose(core.Perceptron(0.5, 20).fit(X, y).trace_.weights[1:, 0], path, atol=1e-12)


@seeded
def test_adaline_equals_its_textbook_form(seed, features):
    X, y = blobs(seed, classes=2, features=features)
    order = np.random.RandomState(0).permutation(len(X))
    path = list(textbook(core.Adaline)(design(X)[order], 2 * y[order] - 1, 0.01, 20))
    assert_allclose(core.Adaline(0.01, 20).fit(X, y).trace_.weights[1:, 0], path, atol=1e-12)


@seeded
@pytest.mark.parametrize("C", [0.1, 3])
def test_linear_svm_equals_its_textbook_form(seed, features, C):
    X, y = blobs(seed, n=41, classes=2, features=features, distance=0.8)
    w, w0 = textbook(core.LinearSVM)(X, 2 * y - 1, C)
    model = core.LinearSVM(C).fit(X, y)
    assert_allclose(model.coef_[0], w, atol=1e-4)
    # A range of biases can be equally good.
    assert model.loss(X, y, [[[w0, *w]]]) == pytest.approx(model.trace_.losses[-1], rel=1e-5)


@seeded
@pytest.mark.parametrize("l2", [0, 2])
def test_logistic_regression_equals_its_textbook_form(seed, features, l2):
    X, y = blobs(seed, classes=2, features=features, distance=0.6)
    path = list(textbook(core.LogisticRegression)(design(X), y, l2))
    assert_allclose(core.LogisticRegression(l2).fit(X, y).trace_.weights[1:, 0], path, atol=1e-10)


@seeded
@two_and_more
def test_softmax_squared_error_equals_its_textbook_form(seed, features, classes):
    X, y = blobs(seed, classes=classes, features=features)
    *_, W = textbook(core.SoftmaxSquaredError)(design(X), y, 0.2, 40)
    # Two classes share one score, the difference of their two, which moves twice as far as either.
    model = core.SoftmaxSquaredError(learning_rate=0.4 if classes == 2 else 0.2, max_epochs=40).fit(X, y)
    assert_allclose(model.predict_proba(X), softmax(design(X) @ W))


@seeded
@two_and_more
@pytest.mark.parametrize("estimator", [core.GaussianNB, core.QuadraticDiscriminant])
def test_gaussian_classes_equal_their_textbook_forms(estimator, seed, features, classes):
    X, y = blobs(seed, n=91, classes=classes, features=features)
    assert_allclose(estimator().fit(X, y).predict_joint_log_proba(2 * X), textbook(estimator)(X, y, 2 * X))


@seeded
@two_and_more
def test_linear_discriminant_equals_its_textbook_form(seed, features, classes):
    X, y = blobs(seed, n=91, classes=classes, features=features)
    W, w0 = textbook(core.LinearDiscriminant)(X, y)
    assert_allclose(core.LinearDiscriminant().fit(X, y).predict_proba(X), softmax(X @ W.T + w0))


@two_and_more
def test_naive_bayes_on_bits_and_counts_follows_the_rule_in_its_docstring(classes):
    X, y = blobs(n=91, classes=classes, features=4)
    bits, counts, log_priors = (X > 0).astype(int), np.abs(X).round(), np.log(np.bincount(y) / len(y))
    on, off = textbook(core.BernoulliNB)(bits, y, 0.5)
    joint = log_priors + bits @ on.T + (1 - bits) @ off.T
    assert_allclose(core.BernoulliNB(0.5).fit(X, y).predict_proba(X), softmax(joint))
    joint = log_priors + counts @ textbook(core.MultinomialNB)(counts, y, 0.5).T
    assert_allclose(core.MultinomialNB(0.5).fit(counts, y).predict_proba(counts), softmax(joint))


@seeded
@pytest.mark.parametrize("k", [1, 4, 7])
def test_nearest_neighbors_equals_its_textbook_form_even_on_ties(seed, features, k):
    X, y = blobs(seed, classes=4, features=features)
    X, queries, classify = X.round(), (2 * X).round() / 2, textbook(core.KNearestNeighbors)
    assert_array_equal(core.KNearestNeighbors(k).fit(X, y).predict(queries), [classify(X, y, q, k) for q in queries])


@seeded
@pytest.mark.parametrize("scheme", [core.OneVsRest, core.OneVsOne])
def test_schemes_equal_their_textbook_forms(scheme, seed, features):
    X, y = blobs(seed, classes=4, features=features)
    model, queries = scheme(core.LeastSquares()).fit(X, y), np.random.RandomState(seed).randn(300, features)
    expected = textbook(scheme)(regress, design(X), y, design(queries))
    assert_array_equal(np.where(model.ambiguous(queries), -1, model.predict(queries)), expected)


@seeded
def test_bases_equal_their_textbook_forms(seed, features):
    X, y = blobs(seed, classes=2, features=features)
    monomials, bumps = textbook(core.PolynomialBasis), textbook(core.GaussianBasis)
    assert_allclose(design(core.PolynomialBasis(3).fit_transform(X)), monomials(X, 3))
    assert_allclose(design(core.GaussianBasis(width=2, centres=X[:5]).fit_transform(X)), bumps(X, X[:5], 2))
    scores = textbook(core.WithBasis)(monomials, regress, X, 2 * y - 1, -X)
    assert_allclose(core.WithBasis(core.PolynomialBasis(), core.LeastSquares()).fit(X, y).decision_function(-X), scores)
