"""The choices in which courses differ: published cases, a naive loop in exact fractions, and scikit-learn."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model, svm
from sklearn.datasets import make_blobs

import linclass_core as core
from linclass_core.scores import sigmoid
from linclass_core.separability import is_separable, mistake_bound
from linclass_core.shared.status import Status
from tests.core.problems import AND, SQUARE, XOR, blobs, weights_of

THREE = np.array([[1, 1], [-1, 0], [1, -6]]), np.array([1, -1, 1])
FOUR = [[0, 0], [0, 2], [2, 0], [3, 2]], [-1, -1, 1, 1]
ORDERS = False, True, "every_epoch", "random_mistake"
HARD = float("inf")


@pytest.mark.parametrize("rate", [1.0, 0.1, 0.7])
@pytest.mark.parametrize(
    ("at_zero", "updates", "weights"),
    [("mistake", 18, [-4, 3, 2]), ("positive", 11, [-3, 2, 1]), ("negative", 10, [-2, 2, 1])],
)
def test_and_under_each_rule_at_zero(at_zero, updates, weights, rate):
    model = core.Perceptron(rate, at_zero=at_zero).fit(SQUARE, AND)
    assert (model.n_updates_, weights_of(model)[0].tolist()) == (updates, [rate * w for w in weights])
    assert model.predict(SQUARE).tolist() == core.decision_regions(model, [0, 1], [0, 1]).ravel().tolist() == AND
    assert model.trace_.mistakes[-1] == 0


def test_the_rule_at_zero_holds_under_a_basis_and_in_a_scheme():
    positive = core.Perceptron(at_zero="positive")
    for model in core.WithBasis(core.PolynomialBasis(1), positive), core.OneVsOne(positive), core.OneVsRest(positive):
        assert model.fit(SQUARE, AND).predict(SQUARE).tolist() == AND


@pytest.mark.parametrize(("first", "updates", "weights"), [(0, 4, [0, 4, -3]), (1, 1, [0, 1, 0])])
def test_three_points_through_the_origin(first, updates, weights):
    model = core.Perceptron(fit_intercept=False).fit(*(np.roll(part, -first, axis=0) for part in THREE))
    assert (model.n_updates_, weights_of(model)[0].tolist()) == (updates, weights)


def test_blobs_with_the_error_form():
    X, y = make_blobs(random_state=0, centers=2, cluster_std=0.5)
    model = core.Perceptron(0.01, at_zero="positive", update="error").fit(X, y)
    assert model.n_updates_ == 11
    assert_allclose(weights_of(model)[0], [0.06, 0.13070, -0.11133], atol=5e-6)


@pytest.mark.parametrize(
    ("size", "runs", "mean", "median", "disagreement"),
    [(10, 500, (8, 14), (5, 7), (0.10, 0.12)), (100, 200, (85, 160), (50, 70), (0.011, 0.015))],
)
def test_random_mistakes_on_points_labelled_by_a_random_line(size, runs, mean, median, disagreement):
    random, updates, errors = np.random.RandomState(0), [], []
    while len(updates) < runs:
        places = random.uniform(-1, 1, (2 + size + 1000, 2))
        across = (places[1] - places[0]) @ [[0, 1], [-1, 0]]
        X, y = places[2:], (places[2:] - places[0]) @ across > 0
        if 0 < y[:size].sum() < size:
            model = core.Perceptron(shuffle="random_mistake", random_state=len(updates)).fit(X[:size], y[:size])
            assert model.status_ is Status.CONVERGED
            updates.append(model.n_updates_)
            errors.append(1 - model.score(X[size:], y[size:]))
    assert mean[0] <= np.mean(updates) <= mean[1]
    assert median[0] <= np.median(updates) <= median[1]
    assert disagreement[0] <= np.mean(errors) <= disagreement[1]


def on_paper(values):
    return np.vectorize(lambda value: Fraction(str(value)), otypes=[object])(values)


def naive(X, y, start, rate, epochs, seed, shuffle, fit_intercept, at_zero, update):
    """Return each visit as (point, whether it was a mistake, the weights after it), and whether it converged."""
    random, phi, w = np.random.RandomState(seed), on_paper(np.c_[np.full(len(X), +fit_intercept), X]), on_paper(start)

    def error(n):
        """t − ŷ for each row of weights."""
        scores = w @ phi[n]
        if len(w) == 1:
            t = 2 * y[n] - 1
            tied = {"mistake": -t, "positive": 1, "negative": -1}[at_zero]
            return np.array([t - (np.sign(scores[0]) or tied)], dtype=int)
        rival = max((k for k in range(len(w)) if k != y[n]), key=scores.__getitem__)
        return 2 * (scores[rival] >= scores[y[n]]) * (np.eye(len(w), dtype=int)[[y[n], rival]].T @ [1, -1])

    def visit(n):
        nonlocal w
        wrong = error(n)
        w = w + Fraction(str(rate)) * np.outer((wrong if update == "error" else wrong // 2).astype(object), phi[n])
        visits.append((n, wrong.any(), w.astype(float)))
        return wrong.any()

    visits = []
    if shuffle == "random_mistake":
        while (wrong := [n for n in range(len(X)) if error(n).any()]) and len(visits) < epochs * len(X):
            visit(wrong[random.randint(len(wrong))])
        return visits, not wrong
    order = random.permutation(len(X)) if shuffle is True else range(len(X))
    for _ in range(epochs):
        if not sum(visit(n) for n in (random.permutation(len(X)) if shuffle == "every_epoch" else order)):
            return visits, True
    return visits, False


@pytest.mark.parametrize("shuffle", ORDERS)
@pytest.mark.parametrize(("classes", "features"), [(2, 1), (2, 2), (2, 3), (3, 2)])
def test_every_combination_matches_a_naive_loop(classes, features, shuffle):
    choices = product([True, False], ["mistake", "positive", "negative"], ["label", "error"], [False, True])
    for seed, (fit_intercept, at_zero, update, started) in enumerate(choices):
        # Small whole numbers and tenths, so that scores of exactly 0 are common.
        random, rows = np.random.RandomState(seed), 1 if classes == 2 else classes
        X, y = random.randint(-2, 3, (5, features)), random.permutation(5) % classes
        start = started * random.randint(-4, 5, (rows, features + 1)) * [fit_intercept, *[1] * features] / 10
        rate = 0.1 if classes == 2 else 1.0
        start = start if classes == 2 else 10 * start
        visits, converged = naive(X, y, start, rate, 6, seed, shuffle, fit_intercept, at_zero, update)
        classic, pocket, averaged = (
            core.Perceptron(rate, 6, shuffle, variant, seed, start, fit_intercept, at_zero, update, True).fit(X, y)
            for variant in ("classic", "pocket", "averaged")
        )
        trace = classic.trace_
        assert (classic.status_ is Status.CONVERGED, trace.total_visits) == (converged, len(visits))
        assert trace.points[1:].tolist() == [point for point, wrong, _ in visits if wrong]
        assert_allclose(trace.weights, [start, *(w for _, wrong, w in visits if wrong)], atol=1e-12)
        if shuffle != "random_mistake":
            assert np.resize(trace.order, len(visits)).tolist() == [point for point, _, _ in visits]
        assert_allclose(weights_of(averaged), np.mean([w for _, _, w in visits] or [start], axis=0), atol=1e-12)
        assert (pocket.predict(X) != y).sum() == pocket.trace_.mistakes.min()
        assert not converged or classic.score(X, y) == 1


@pytest.mark.parametrize("shuffle", ORDERS[2:])
def test_a_drawn_order_carries_on_from_one_stretch_to_the_next(shuffle):
    X = np.random.RandomState(0).randint(-5, 6, (7, 2))
    y, start = np.arange(7) % 2, np.zeros((1, 3))
    visits, _ = naive(X, y, start, 1, 70, 3, shuffle, True, "mistake", "label")
    trace = core.Perceptron(1, 70, shuffle, random_state=3).fit(X, y).trace_
    assert len(visits) == trace.total_visits == 490
    assert trace.points[1:].tolist() == [point for point, wrong, _ in visits if wrong]


def test_separability_and_the_bound_through_the_origin():
    assert is_separable(SQUARE, AND)
    assert not is_separable(SQUARE, AND, fit_intercept=False)
    assert not is_separable([[1, 1], [2, 2]], [0, 1], fit_intercept=False)
    assert mistake_bound([[1], [2]], [0, 1], fit_intercept=False) is None
    assert_allclose(mistake_bound([[-3, 0], [1, 0]], [0, 1], fit_intercept=False), (3, 1, 9))
    assert mistake_bound(*THREE, fit_intercept=False).bound >= 4


def test_logistic_regression_through_the_origin_has_an_optimum_where_only_a_bias_separates():
    X, y = [[1], [2]], [0, 1]
    assert core.LogisticRegression(0.0).fit(X, y).status_ is Status.NO_FINITE_OPTIMUM
    assert core.LogisticRegression(0.0, fit_intercept=False).fit(X, y).status_ is Status.CONVERGED


TWINS = [
    (core.LeastSquares("plus_minus", 0.5), linear_model.RidgeClassifier(0.5)),
    (core.Adaline(solver="gradient", max_epochs=5000), linear_model.RidgeClassifier(0.0)),
    (core.LogisticRegression(), linear_model.LogisticRegression(tol=1e-10)),
    (core.LogisticRegression(solver="gradient"), linear_model.LogisticRegression(tol=1e-10)),
    (core.LinearSVM(), svm.LinearSVC(loss="hinge", tol=1e-9, max_iter=10**6, random_state=0)),
    (
        core.Adaline(0.01, 5, shuffle=False),
        linear_model.SGDClassifier(
            "squared_error", penalty=None, learning_rate="constant", eta0=0.01, max_iter=5, tol=None, shuffle=False
        ),
    ),
]


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(("ours", "theirs"), TWINS, ids=[repr(ours) for ours, _ in TWINS])
def test_through_the_origin_matches_scikit_learn(ours, theirs, classes):
    X, y = blobs(classes=classes)
    for model in ours, theirs:
        model.set_params(fit_intercept=False).fit(X + 1, y)
    assert not ours.intercept_.any()
    assert_allclose(ours.coef_, np.atleast_2d(theirs.coef_), atol=1e-4)


@pytest.mark.parametrize("X", [[[0, 0], [0, 0]], [[1, 1], [2, 2]], [[0, 1], [0, -1]]])
@pytest.mark.parametrize("kind", [core.Perceptron, core.Adaline, core.LogisticRegression, core.LinearSVM])
def test_awkward_points_through_the_origin_give_finite_weights(kind, X):
    weights = weights_of(kind(fit_intercept=False).fit(X, [0, 1]))
    assert np.isfinite(weights).all()
    assert weights[0, 0] == 0


@pytest.mark.parametrize(("batch", "divisor"), [("sum", 1), ("mean", 4)])
def test_a_given_rate_takes_the_textbooks_batch_step(batch, divisor):
    X, t, start = 100 + np.array(SQUARE), np.array(AND), np.array([0.5, 0.01, -0.02])
    phi = np.c_[np.ones(4), X]
    model = core.LogisticRegression(0.0, "gradient", 1e-4, 1, initial_weights=start, batch=batch).fit(X, t)
    assert_allclose(weights_of(model)[0], start - 1e-4 * (sigmoid(phi @ start) - t) @ phi / divisor)
    assert model.learning_rate_ == 1e-4


def test_the_hard_margin_of_four_points_is_exact():
    model = core.LinearSVM(HARD).fit(*FOUR)
    assert weights_of(model).tolist() == model.trace_.weights[-1].tolist() == [[-1, 1, 0]]
    assert (model.support_.tolist(), model.dual_coef_.tolist()) == ([0, 2], [[-0.5, 0.5]])


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("scale", [1e-4, 1, 1e4])
def test_a_hard_margin_meets_the_conditions_of_the_optimum(scale, fit_intercept):
    random = np.random.RandomState(0)
    for size, features in product([4, 12, 200], [1, 2, 2, 2, 5]):
        X = random.randint(-4, 5, (size, features)).astype(float)
        scores = X @ random.randn(features) + fit_intercept * random.randn()
        X, t = scale * X[scores != 0], np.sign(scores[scores != 0])
        if len(set(t)) == 2:
            model = core.LinearSVM(HARD, fit_intercept).fit(X, t)
            margins, (a,), held = t * model.decision_function(X), model.dual_coef_, model.support_
            assert model.status_ is Status.CONVERGED
            assert margins.min() > 1 - 1e-11
            assert_allclose(margins[held], 1, atol=1e-11)
            assert_array_equal(np.sign(a), t[held])
            assert_allclose(a @ X[held] * scale, model.coef_[0] * scale, atol=1e-9)
            assert abs(a.sum() * scale**2 if fit_intercept else model.intercept_[0]) < 1e-9


@pytest.mark.parametrize(
    ("model", "y", "words"),
    [
        (core.LinearSVM(HARD), XOR, "no hard margin: .* the two classes"),
        (core.LinearSVM(HARD), [0, 1, 2, 0], "one of the classes from the rest"),
        (core.LinearSVM(HARD, fit_intercept=False), AND, "through the origin: .* takes a bias"),
        (core.LinearSVM(fit_intercept="no"), AND, "fit_intercept must be True or False"),
        (core.Perceptron(at_zero="zero"), AND, "at_zero must be one of"),
        (core.Perceptron(update="twice"), AND, "update must be one of"),
        (core.Perceptron(shuffle="often"), AND, "every_epoch"),
        (core.Perceptron(initial_weights=[1, 0, 0], fit_intercept=False), AND, "bias in initial_weights must be 0"),
        (core.Adaline(batch="all"), AND, "batch must be one of"),
    ],
)
def test_what_cannot_be_fitted_is_refused_with_its_cause(model, y, words):
    with pytest.raises(ValueError, match=words):
        model.fit(SQUARE, y)


def test_a_tie_in_decimals_is_a_mistake_on_paper_and_otherwise_goes_by_its_rounding():
    X, y = [[0.6, -0.7], [0.4, 0.1], [0.4, -0.2]], [-1, 1, -1]
    assert core.Perceptron(fit_intercept=False, on_paper=True).fit(X, y).coef_[0] == pytest.approx([0.2, 0.9])
    assert core.Perceptron(fit_intercept=False).fit(X, y).coef_[0] == pytest.approx([-0.2, 0.8])
