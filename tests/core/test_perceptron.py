"""The fast perceptron against the textbook's loop."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris

import linclass_core as core
from linclass_core.separability import mistake_bound
from linclass_core.shared.status import Status
from tests.core.problems import blobs, weights_of


def textbook(X, y, order, weights, rate, max_epochs):
    """Return the updates as (visit, point, rival, before, after), and the weights after every visit."""
    updates, history, rows = [], [], np.c_[np.ones(len(X)), X]
    for _ in range(max_epochs):
        clean = True
        for point in order:
            phi, own, after = rows[point], y[point], weights.copy()
            scores = weights @ phi
            if len(weights) == 1:
                rival, t = 1 - own, 2 * own - 1
                wrong = t * scores[0] <= 0
                after[0] += rate * t * phi
            else:
                rival = max((k for k in range(len(weights)) if k != own), key=scores.__getitem__)
                wrong = scores[rival] >= scores[own]
                after[own] += rate * phi
                after[rival] -= rate * phi
            if wrong:
                updates.append((len(history), point, rival, weights, after))
                weights, clean = after, False
            history.append(weights)
        if clean:
            break
    return updates, history


@pytest.mark.parametrize(("classes", "features"), [(2, 1), (2, 2), (2, 5), (3, 2), (5, 4)])
@pytest.mark.parametrize("distance", [0.3, 6])
def test_every_variant_matches_the_textbook_loop(classes, features, distance):
    X, y = blobs(seed=4, n=130, classes=classes, features=features, distance=distance)
    start = np.random.RandomState(0).randn(1 if classes == 2 else classes, features + 1)
    classic, pocket, averaged = (
        core.Perceptron(0.3, 70, True, variant, 5, start).fit(X, y) for variant in ("classic", "pocket", "averaged")
    )
    order = np.random.RandomState(5).permutation(130)
    updates, history = textbook(X, y, order, start, 0.3, 70)

    trace = classic.trace_
    assert (classic.n_updates_, trace.total_visits) == (len(updates), len(history))
    assert classic.n_epochs_ == len(history) / 130
    assert_array_equal(trace.order, order)
    columns = (trace.visits, trace.points, trace.rivals, trace.previous, trace.weights)
    for ours, theirs in zip(columns, zip(*updates, strict=True), strict=True):
        assert_allclose(ours[1:], np.array(theirs)[trace.steps[1:] - 1], atol=1e-9)
    assert (trace.points[0], trace.epochs[0], trace.epochs[-1]) == (-1, 0, updates[-1][0] // 130 + 1)

    assert_allclose(weights_of(averaged), np.mean(history, axis=0), atol=1e-9)
    fewest = trace.objective.mistakes(np.array([start] + [update[-1] for update in updates])).min()
    assert (pocket.predict(X) != y).sum() == fewest
    assert_array_equal(pocket.trace_.weights, trace.weights)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("seed", range(5))
def test_updates_never_exceed_the_mistake_bound(classes, seed):
    random = np.random.RandomState(seed)
    X = random.randn(40, 2)
    y = (X @ random.randn(2, classes)).argmax(axis=1)
    model = core.Perceptron().fit(X, y)
    assert model.status_ is Status.CONVERGED
    assert model.n_updates_ <= mistake_bound(X, y).bound


@pytest.mark.parametrize("first_row", [0, 50])
def test_the_default_epochs_are_enough_for_a_pocket_to_learn_iris(first_row):
    X, y = (values[first_row:] for values in load_iris(return_X_y=True))
    assert core.Perceptron(variant="pocket").fit(X, y).score(X, y) >= 0.95
