"""Logistic regression with an l1 penalty."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import datasets, linear_model

import linclass_core as core
from linclass_core.arrays import with_constant, zero_one_targets
from linclass_core.scores import activation
from linclass_core.shared.status import Status
from linclass_core.shared.together import fit_together
from tests.core.problems import blobs, on_a_line, weights_of


def with_noise(n, classes, features, seed=0):
    """Only the first two features tell the classes apart."""
    X, y = blobs(seed, n, classes)
    return np.column_stack([X, np.random.RandomState(seed + 1).randn(n, features - 2)]), y


def awkward(n, classes, features):
    X, y = with_noise(n, classes, features)
    return np.column_stack([X * np.geomspace(30, 0.1, features) + 5, 30 * X[:, 0], np.full(n, 7.0)]), y


def smooth_gradient(model, X, y, weights):
    phi = with_constant(X, model.fit_intercept)
    gradient = (activation(weights @ phi) - zero_one_targets(y, y.max() + 1)) @ phi.T
    gradient[:, 1:] += model.l2 * weights[:, 1:]
    return gradient


PROBLEMS = {
    "two classes": with_noise(90, 2, 8),
    "four classes": with_noise(90, 4, 8),
    "constant and duplicate columns": awkward(90, 3, 8),
    "more features than points": awkward(20, 4, 40),
    "too many weights for a matrix": with_noise(200, 5, 80),
    "unscaled": datasets.load_breast_cancer(return_X_y=True),
}


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize(("l1", "l2"), [(3.0, 0.0), (1.0, 2.0), (0.3, 0.0)])
@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_weights_meet_the_conditions_for_a_minimum(problem, l1, l2, fit_intercept):
    X, y = PROBLEMS[problem]
    model = core.LogisticRegression(l2, fit_intercept=fit_intercept, l1=l1).fit(X, y)
    gradient, w = smooth_gradient(model, X, y, weights_of(model)), model.coef_
    assert model.status_ is Status.CONVERGED
    assert_allclose(gradient[:, 0], 0, atol=1e-3)
    assert_allclose(gradient[:, 1:][w != 0], -l1 * np.sign(w[w != 0]), atol=1e-3)
    assert (np.abs(gradient[:, 1:][w == 0]) <= l1 + 1e-3).all()
    assert (np.diff(model.trace_.losses) <= 1e-9).all()


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(("l1", "l2"), [(4.0, 0.0), (3.0, 1.0)])
def test_the_weights_and_their_zeros_are_scikit_learns(l1, l2, classes):
    X, y = with_noise(90, classes, 8)
    ours = core.LogisticRegression(l2, l1=l1).fit(X, y)
    settings = {"C": 1 / (l1 + l2), "l1_ratio": l1 / (l1 + l2), "solver": "saga", "tol": 1e-12, "max_iter": 10_000}
    theirs = linear_model.LogisticRegression(**settings, random_state=0).fit(X, y)
    assert 0 < np.count_nonzero(ours.coef_) < ours.coef_.size
    assert_array_equal(ours.coef_ == 0, theirs.coef_ == 0)
    assert_allclose(weights_of(ours), weights_of(theirs), atol=1e-6)


def test_a_large_penalty_leaves_only_the_bias_which_gives_the_classes_shares():
    X, y = on_a_line([-2, -1, 0], [1])
    model = core.LogisticRegression(l1=100, initial_weights=[3, -4, 5]).fit(X, y)
    assert not model.coef_.any()
    assert_allclose(model.predict_proba(X), [[0.75, 0.25]] * 4)


def test_an_l1_penalty_gives_separable_points_a_finite_optimum():
    model = core.LogisticRegression(l2=0, l1=0.5).fit(*on_a_line([-1], [1]))
    assert model.status_ is Status.CONVERGED
    assert_allclose(weights_of(model), [[0, np.log(3), 0]], atol=1e-7)  # 2 σ(−w) = l1
    assert model.trace_.losses[-1] == pytest.approx(2 * np.log(4 / 3) + 0.5 * np.log(3))


@pytest.mark.parametrize("classes", [2, 3])
def test_each_step_solves_newtons_system_with_the_traces_subgradient(classes):
    X, y = awkward(60, classes, 4)
    model = core.LogisticRegression(0.5, l1=2.0).fit(X, y)
    trace = model.trace_
    for old, new, g in zip(trace.weights[:3], trace.weights[1:], trace.subgradients[1:], strict=False):
        ahead, behind = (smooth_gradient(model, X, y, old + nudge * (old - new)) for nudge in (1e-5, -1e-5))
        assert_allclose((ahead - behind) / 2e-5, smooth_gradient(model, X, y, old) + 2.0 * g, atol=1e-4)
        assert_array_equal(g[:, 1:][new[:, 1:] != 0], np.sign(new[:, 1:][new[:, 1:] != 0]))


@pytest.mark.parametrize("solver", ["gradient", "stochastic"])
def test_the_descents_refuse_an_l1_penalty(solver):
    with pytest.raises(ValueError, match="An l1 penalty needs solver='newton'"):
        core.LogisticRegression(solver=solver, l1=1).fit(*blobs())


def test_a_negative_penalty_is_refused():
    with pytest.raises(ValueError, match="l1 must be a finite number, 0 or more"):
        core.LogisticRegression(l1=-1).fit(*blobs())


def test_fits_side_by_side_leave_an_l1_penalty_to_the_single_fit():
    X, y = blobs(classes=2)
    assert list(fit_together(core.LogisticRegression(), [X], [y], [0]))
    assert not list(fit_together(core.LogisticRegression(l1=1), [X], [y], [0]))
