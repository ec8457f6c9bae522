"""Scores that are equal on paper are equal, and the earlier class has them. Whole numbers stand for the paper."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.metrics import roc_auc_score

import linclass_core as core
from linclass_core.given import GivenGaussians, GivenLogOdds
from linclass_core.numerics.ties import ranked_with_ties
from linclass_core.repeats import Sample, fit_each
from linclass_core.theory.hyperplane import score
from tests.core.problems import blobs

GRID = np.array(list(product(range(-6, 7), repeat=2)))


@pytest.mark.parametrize("rows", [1, 2, 3, 5])
def test_decimal_weights_classify_as_in_exact_arithmetic(rows):
    random, ties = np.random.RandomState(rows), 0
    for _ in range(30):
        tenths = random.randint(-5, 6, (rows, 3)) + 1000 * (rows == 2)
        exact = tenths @ np.c_[np.full(len(GRID), 10), GRID].T
        exact = np.vstack([0 * exact, exact]) if rows == 1 else exact
        tied = exact == exact.max(axis=0)
        model = GivenLogOdds(tenths / 10).fit(GRID / 10)
        probabilities = model.predict_proba(GRID / 10).T
        assert_array_equal(model.predict(GRID / 10), exact.argmax(axis=0))
        assert_array_equal(probabilities == probabilities.max(axis=0), tied)
        ties += (tied.sum(axis=0) > 1).sum()
    assert ties > 30


def test_a_point_on_a_line_scores_zero_and_one_beside_it_does_not():
    line = np.array([-0.3, 0.1, 0.2])
    assert score(line, [1, 1]) == 0
    assert score(line, [1, 1 + 1e-12]) > 0
    assert score(1e-30 * line, [1, 2]) > 0


@pytest.mark.parametrize(
    "model",
    [
        core.LeastSquares(),
        core.FisherDiscriminant(),
        core.LinearDiscriminant(),
        core.QuadraticDiscriminant(),
        core.GaussianNB(),
        core.LinearSVM(C=np.inf),
    ],
    ids=repr,
)
def test_the_centre_of_mirrored_classes_is_a_tie(model):
    random = np.random.RandomState(0)
    for _ in range(10):
        centre, own = random.randint(-9, 10, 2), np.array([[2, 1], [5, 2], [3, 6], [7, 7]])
        model.fit(np.r_[centre - own, centre + own] / 10, [0] * 4 + [1] * 4)
        assert model.decision_function([centre / 10]).tolist() == [0]
        assert core.decision_regions(model, [centre[0] / 10], [centre[1] / 10]).tolist() == [[0]]


def test_given_gaussians_tie_halfway_between_their_means():
    for left in range(1, 20):
        model = GivenGaussians([[left / 10, 0], [(left + 14) / 10, 0]], [0.1 * np.eye(2)] * 2).fit(np.eye(2))
        assert model.decision_function([[(left + 7) / 10, 0]]).tolist() == [0]


def test_scores_that_are_equal_on_paper_rank_together():
    ranked = ranked_with_ties(np.array([0.1 + 0.2, 0.7, 0.3, 0.3 + 1e-9]), np.ones(4))
    assert ranked.tolist() == [0.3, 0.7, 0.3, 0.3 + 1e-9]


def test_two_neighbours_give_the_area_of_their_printed_probabilities():
    X, y = blobs(classes=2, distance=0.5)
    model = core.KNearestNeighbors(2).fit(X, y)
    probabilities = model.predict_proba(X)[:, 1]
    assert set(probabilities.tolist()) == {0, 0.5, 1}
    assert roc_auc_score(y, probabilities) < 0.99
    assert_array_equal(model.predict(X), y)
    assert_array_equal(core.OneVsOne(model).fit(X, y).predict(X), y)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_neighbours_in_decimals_are_those_in_whole_numbers(metric, weights):
    random = np.random.RandomState(0)
    X, y, queries = random.randint(44, 57, (60, 2)), random.randint(3, size=60), GRID + 50
    whole, decimal = (core.KNearestNeighbors(4, metric, weights).fit(X / unit, y) for unit in (1, 10))
    assert_array_equal(decimal.kneighbors(queries / 10)[1], whole.kneighbors(queries)[1])
    assert_array_equal(decimal.predict(queries / 10), whole.predict(queries))


@pytest.mark.parametrize("classes", [2, 3])
def test_a_perceptron_on_paper_trains_counts_and_predicts_as_in_whole_numbers(classes):
    random = np.random.RandomState(0)
    for _ in range(40):
        X, y = random.randint(-4, 5, (9, 2)), np.arange(9) % classes
        model = core.Perceptron(max_epochs=5, fit_intercept=False, on_paper=True)
        whole = model.fit(X, y).trace_, model.predict(GRID)
        decimal = model.fit(X / 10, y).trace_, model.predict(GRID / 10)
        assert_array_equal(decimal[0].rivals, whole[0].rivals)
        assert_array_equal(decimal[0].mistakes, whole[0].mistakes)
        assert_array_equal(decimal[1], whole[1])


def test_a_perceptron_that_compares_exactly_predicts_as_it_trained():
    X, y = np.array([[1.0, 1.0], [-1.0, -1.0]]), [1, 0]
    model = core.Perceptron(initial_weights=[-0.3, 0.1, 0.2]).fit(X, y)
    assert (model.n_updates_, model.score(X, y)) == (0, 1)
    assert not model.trace_.objective.wrong(model.trace_.weights)[..., 1].any()


def test_perceptrons_on_paper_take_the_same_steps_side_by_side():
    points = GRID[GRID.sum(axis=1) != 3]
    chosen = [np.random.RandomState(seed).permutation(points)[:20] for seed in range(60)]
    samples = [Sample(X / 10, X.sum(axis=1) > 3) for X in chosen]
    model = core.Perceptron(on_paper=True)
    together = list(fit_each(model, samples))
    assert sum(not hasattr(each, "trace_") for each in together) > 30
    assert [each.n_updates_ for each in together] == [model.fit(*each[:2]).n_updates_ for each in samples]
