"""On a sparse matrix each method gives what it gives on the same array, and what scikit-learn gives."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn import linear_model, naive_bayes, svm

import linclass_core as core
from linclass_core.budget import supervised
from linclass_core.estimator import clone
from linclass_core.metrics import cross_validate
from linclass_core.neighbors import errors_by_k
from linclass_core.shared.status import Status
from linclass_core.shared.trace import recording
from linclass_core.sparse import SparseRows

SAME_OPTIMUM = [
    core.MultinomialNB(),
    core.BernoulliNB(),
    core.BernoulliNB(binarize=1.5),
    core.LogisticRegression(),
    core.LogisticRegression(l2=0.1, fit_intercept=False),
    core.LogisticRegression(l1=0.3, l2=0.1),
    core.LeastSquares(),
    core.LeastSquares(l2=1, encoding="plus_minus"),
    core.LeastSquares(l2=1, fit_intercept=False),
    core.LinearSVM(),
    core.LinearSVM(C=0.1, fit_intercept=False),
    core.KNearestNeighbors(),
    core.KNearestNeighbors(k="cv", metric="manhattan", weights="distance"),
    core.OneVsRest(core.LogisticRegression()),
    core.OneVsOne(core.MultinomialNB()),
]
SAME_STEPS = [
    core.Perceptron(),
    core.Perceptron(max_epochs=5, variant="averaged", shuffle="every_epoch"),
    core.Perceptron(max_epochs=2, variant="pocket", shuffle=True, fit_intercept=False),
    core.Perceptron(max_epochs=1, shuffle="random_mistake"),
    core.Perceptron(max_epochs=3, at_zero="positive", on_paper=True, learning_rate=0.1),
    core.Adaline(learning_rate=0.01, max_epochs=3),
    core.Adaline(learning_rate=0.1, max_epochs=30, solver="gradient"),
    core.LogisticRegression(solver="stochastic", learning_rate=0.1, max_epochs=3),
    core.LogisticRegression(solver="gradient", learning_rate=0.001, max_epochs=30, batch="sum"),
    core.SoftmaxSquaredError(l2=1, learning_rate=0.5, max_epochs=30),
]
two_and_more = pytest.mark.parametrize("classes", [2, 3])


def counts(classes, n=150, features=40, seed=0):
    """Word counts, with an empty text, and a word that no text has."""
    random = np.random.RandomState(seed)
    y = np.arange(n) % classes
    X = random.poisson(random.gamma(2, 3 / features, (classes, features))[y]).astype(float)
    X[7] = X[:, 3] = 0
    return X, y


@two_and_more
@pytest.mark.parametrize("model", SAME_OPTIMUM + SAME_STEPS, ids=repr)
def test_every_answer_equals_the_one_for_the_array(model, classes):
    X, y = counts(classes)
    dense, fitted = clone(model).fit(X, y), clone(model).fit(SparseRows.from_dense(X), y)
    queries = counts(classes, seed=1)[0]
    assert_array_equal(fitted.predict(sparse.csr_array(queries)), dense.predict(queries))
    methods = "decision_function", "predict_proba", "predict_log_proba", "predict_joint_log_proba", "outputs"
    for name in (*methods, "ambiguous", "kneighbors"):
        if hasattr(dense, name):
            wanted = getattr(dense, name)(queries)
            assert_allclose(getattr(fitted, name)(SparseRows.from_dense(queries)), wanted, atol=2e-3)
            assert_allclose(getattr(fitted, name)(queries), wanted, atol=2e-3)
            assert_allclose(getattr(dense, name)(SparseRows.from_dense(queries)), wanted, atol=1e-10)


@two_and_more
@pytest.mark.parametrize("model", SAME_STEPS, ids=repr)
def test_the_trace_holds_true_steps_although_it_skips_most(model, classes, monkeypatch):
    X, y = counts(classes)
    model = clone(model).set_params(max_epochs=model.max_epochs or 4)
    with recording(1000):
        whole = clone(model).fit(X, y)
    monkeypatch.setattr("linclass_core.shared.trace.MOST_ROWS", 12)
    monkeypatch.setattr("linclass_core.solvers.perceptron_training.FEW_WEIGHTS", 0)
    fitted = clone(model).fit(SparseRows.from_dense(X), y)
    steps = fitted.trace_.steps
    assert steps[:9].tolist() == list(range(9))
    assert (fitted.n_iter_, fitted.status_) == (whole.n_iter_, whole.status_)
    for name in ("weights", "previous", "epochs", "losses", "mistakes", "points", "rivals", "visits"):
        if hasattr(whole.trace_, name):
            assert_allclose(getattr(fitted.trace_, name), getattr(whole.trace_, name)[steps], atol=1e-9)
    assert_allclose(fitted.coef_, whole.coef_, atol=1e-9)
    last = whole.trace_.weights[-1:]
    assert_allclose(fitted.loss(sparse.csr_array(X), y, last), whole.loss(X, y, last))


@two_and_more
@pytest.mark.parametrize(
    ("ours", "theirs", "method"),
    [
        (core.MultinomialNB(), naive_bayes.MultinomialNB(), "predict_proba"),
        (core.BernoulliNB(), naive_bayes.BernoulliNB(), "predict_proba"),
        (core.LogisticRegression(), linear_model.LogisticRegression(tol=1e-10, max_iter=1000), "predict_proba"),
        (core.LeastSquares("plus_minus", l2=1), linear_model.RidgeClassifier(tol=1e-10), "decision_function"),
    ],
    ids=repr,
)
def test_a_scipy_matrix_gives_scikit_learns_answers(ours, theirs, method, classes):
    X, y = counts(classes, features=300)
    X = sparse.csr_matrix(X)
    assert_allclose(getattr(ours.fit(X, y), method)(X), getattr(theirs.fit(X, y), method)(X), atol=1e-4)


@pytest.mark.parametrize("C", [0.1, 10])
def test_the_svm_has_scikit_learns_weights_and_multipliers_that_make_them(C):
    X, y = counts(2, features=300)
    X = sparse.csr_matrix(X)
    ours, theirs = core.LinearSVM(C).fit(X, y), svm.SVC(C=C, kernel="linear", tol=1e-8).fit(X, y)
    assert ours.status_ is Status.CONVERGED
    assert_allclose(ours.coef_, theirs.coef_.toarray(), atol=1e-4)
    assert_allclose(ours.dual_coef_ @ X[ours.support_], ours.coef_, atol=1e-3)


def test_a_hard_margin_is_found_in_a_small_matrix_and_refused_in_a_large_one():
    hard, y = core.LinearSVM(C=np.inf), np.arange(400) % 2
    assert hard.fit(sparse.eye_array(2), y[:2]).coef_.tolist() == [[-1, 1]]
    with pytest.raises(ValueError, match="too large for a hard margin"):
        hard.fit(sparse.eye_array(400), y)


def test_l1_zeroes_the_same_weights_as_in_scikit_learn():
    X, y = counts(2)
    X = sparse.csr_matrix(X)
    theirs = linear_model.LogisticRegression(l1_ratio=1, solver="saga", tol=1e-9, max_iter=5000, random_state=0)
    ours = core.LogisticRegression(l1=1, l2=0, fit_intercept=False).fit(X, y)
    theirs.set_params(fit_intercept=False).fit(X, y)
    assert_array_equal(ours.coef_ == 0, theirs.coef_ == 0)
    assert_allclose(ours.coef_, theirs.coef_, atol=1e-3)


@pytest.mark.parametrize(
    "model",
    [
        core.MultinomialNB(),
        core.BernoulliNB(),
        core.LogisticRegression(l1=0.1),
        core.LogisticRegression(l2=0),
        core.LeastSquares(l2=1),
        core.LinearSVM(),
        core.Perceptron(),
        core.Adaline(max_epochs=1),
        core.KNearestNeighbors(),
        core.OneVsOne(core.LogisticRegression()),
    ],
    ids=repr,
)
def test_nothing_as_large_as_the_array_is_made(model):
    n, features, random = 1500, 10_000, np.random.RandomState(0)
    y, rows = np.arange(n) % 2, np.arange(n).repeat(5)
    columns = 2 * random.randint(features // 2, size=len(rows)) + y[rows]
    X = SparseRows.from_entries(rows, columns, np.ones(len(rows)), (n, features))
    tracemalloc.start()
    try:
        accuracy = clone(model).fit(X, y).score(X, y)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert accuracy > 0.8
    assert peak < 8 * n * features / 10


def test_least_squares_picks_the_same_of_many_exact_fits():
    X, y = counts(2, n=30, features=100)
    assert_allclose(
        core.LeastSquares().fit(sparse.csr_array(X), y).coef_, core.LeastSquares().fit(X, y).coef_, atol=1e-5
    )


def test_least_squares_says_when_it_was_stopped():
    X, y = counts(2)
    with supervised(lambda: True):
        stopped = core.LeastSquares().fit(sparse.csr_array(X), y)
    assert stopped.cut_short_
    assert "stopped early" in stopped.notes_[0]


@pytest.mark.parametrize("features", [40, 1000])
def test_a_word_of_one_class_leaves_no_finite_optimum_without_a_penalty(features):
    X, y = counts(2, features=features)
    X[:8], X[10, 3] = 0, 1  # equal texts of both classes, so that the loss stays high
    assert core.LogisticRegression(l2=0).fit(sparse.csr_array(X), y).status_ is Status.NO_FINITE_OPTIMUM


@pytest.mark.parametrize("solver", ["stochastic", "gradient"])
def test_descent_chooses_a_rate_that_learns_and_sees_one_that_diverges(solver):
    X, y = counts(2)
    X = sparse.csr_array(X)
    assert core.Adaline(solver=solver).fit(X, y).score(X, y) >= core.LeastSquares().fit(X, y).score(X, y) - 0.03
    wild, dense = (core.Adaline(3.0, solver=solver).fit(each, y) for each in (X, X.toarray()))
    assert (wild.status_, wild.n_iter_) == (Status.DIVERGED, dense.n_iter_)


def test_cross_validation_takes_a_sparse_matrix():
    X, y = counts(3)
    model = core.MultinomialNB()
    assert_array_equal(cross_validate(model, sparse.csr_array(X), y)[1], cross_validate(model, X, y)[1])
    assert_array_equal(errors_by_k(sparse.csr_array(X), y, [1, 5]), errors_by_k(X, y, [1, 5]))


def test_any_scipy_layout_is_read_and_repeated_entries_add_up():
    repeated = sparse.csr_array(([1, 2, 1, 4], [1, 0, 1, 2], [0, 3, 4]), shape=(2, 3))
    wanted = core.BernoulliNB().fit([[2, 2, 0], [0, 0, 4]], [0, 1]).feature_log_prob_
    for X in (repeated, repeated.tocoo(), repeated.tocsc()):
        assert_allclose(core.BernoulliNB().fit(X, [0, 1]).feature_log_prob_, wanted)


@pytest.mark.parametrize(
    "model",
    [
        core.FisherDiscriminant(),
        core.GaussianNB(),
        core.KernelSVM(),
        core.LinearDiscriminant(),
        core.QuadraticDiscriminant(),
        core.KNearestNeighbors(metric="chebyshev"),
        core.OneVsRest(core.GaussianNB()),
        core.WithBasis(core.PolynomialBasis(1), core.Perceptron()),
    ],
    ids=repr,
)
def test_every_other_method_refuses_by_name(model):
    X, y = counts(2, n=20, features=5)
    refusal = rf"^{type(model).__name__}\(.*\) cannot take a sparse matrix: pass X.toarray\(\)"
    with pytest.raises(ValueError, match=refusal):
        model.fit(SparseRows.from_dense(X), y)
    with pytest.raises(ValueError, match=refusal):
        model.fit(X, y).predict(sparse.csr_array(X))


@pytest.mark.parametrize(
    ("model", "value", "cause"),
    [
        (core.Perceptron(), np.nan, r"NaN, first at X\[1, 2\]"),
        (core.Perceptron(), 1j, "Complex"),
        (core.MultinomialNB(), -1, "Negative values"),
        (core.BernoulliNB(binarize=None), 2, "must be 0 or 1"),
        (core.BernoulliNB(binarize=-1), 1, "binarize must be 0 or more"),
    ],
)
def test_bad_values_are_refused_with_their_cause(model, value, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(sparse.csr_array([[1, 0, 0], [0, 0, value]]), [0, 1])
