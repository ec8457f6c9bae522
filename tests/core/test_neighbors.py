"""The pruned search and the vote, against comparing every pair."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

import linclass_core as core
from linclass_core.neighbors import errors_by_k
from tests.core.problems import blobs


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])
@pytest.mark.parametrize(
    ("n", "features", "k"), [(150, 2, 1), (150, 2, 6), (900, 2, 15), (500, 1, 4), (200, 3, 99), (300, 7, 4)]
)
@pytest.mark.parametrize("with_ties", [False, True])
def test_search_and_vote_match_brute_force(metric, n, features, k, with_ties):
    X, y = blobs(n=n, features=features)
    queries = np.random.RandomState(1).uniform(-7, 7, (2300, features))
    if with_ties:
        X, queries = X.round(), (2 * queries).round() / 2
    every = cdist(queries, X, "cityblock" if metric == "manhattan" else metric)
    nearest = every.argsort(axis=1, kind="stable")[:, :k]
    votes = (y[nearest][:, :, None] == np.arange(3)).sum(axis=1)
    leading = votes == votes.max(axis=1, keepdims=True)
    rows = np.arange(len(queries))

    model = core.KNearestNeighbors(k, metric).fit(X, y)
    distances, indices = model.kneighbors(queries)
    assert_array_equal(indices, nearest)
    assert_allclose(distances, every[rows[:, None], nearest])
    assert_allclose(model.predict_proba(queries), votes / k)
    assert_array_equal(model.ambiguous(queries), leading.sum(axis=1) > 1)
    assert_array_equal(model.predict(queries), y[nearest[rows, leading[rows[:, None], y[nearest]].argmax(axis=1)]])


def test_with_distance_weights_a_training_point_decides_its_own_place():
    X, y = blobs()
    assert_array_equal(core.KNearestNeighbors(9, weights="distance").fit(X, y).predict_proba(X), np.eye(3)[y])


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("with_ties", [False, True])
def test_errors_by_k_equal_those_of_refitting(weights, with_ties):
    X, y = blobs(n=40, distance=0.8)
    X = X.round() if with_ties else X
    ks = [1, 2, 5, 12, 39, 60]
    training, left_out = errors_by_k(X, y, ks, weights=weights)
    for place, k in enumerate(ks):
        model = core.KNearestNeighbors(k, weights=weights)
        assert training[place] == pytest.approx(1 - model.fit(X, y).score(X, y))
        wrong = [model.fit(np.delete(X, i, 0), np.delete(y, i)).predict(X[[i]])[0] != y[i] for i in range(40)]
        assert left_out[place] == pytest.approx(np.mean(wrong))


def test_cross_validation_picks_the_k_with_the_least_error():
    X, y = blobs(n=150, distance=0.8)
    left_out = errors_by_k(X, y, range(1, 32, 2))[1]
    assert left_out[core.KNearestNeighbors("cv").fit(X, y).k_ // 2] == left_out.min() < left_out[0]
