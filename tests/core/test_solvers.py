"""Gradients, steps, traces and endings of the iterative methods."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import linclass_core as core
from linclass_core import logistic
from linclass_core.arrays import with_constant, zero_one_targets
from linclass_core.shared.status import Status
from linclass_core.solvers.curvature import ManyClassCrossEntropy, TwoClassCrossEntropy
from linclass_core.solvers.descent import Descent
from linclass_core.solvers.shooting import Shooting
from tests.core.problems import blobs, on_a_line, weights_of

two_and_more = pytest.mark.parametrize("classes", [2, 4])


def numerical_gradient(function, weights):
    nudges = 1e-6 * np.eye(weights.size).reshape(-1, *weights.shape)
    return np.array([(function(weights + nudge) - function(weights - nudge)) / 2e-6 for nudge in nudges])


def random_weights(classes):
    return np.random.RandomState(1).randn(1 if classes == 2 else classes, 3)


@two_and_more
@pytest.mark.parametrize(
    "model",
    [core.Adaline(solver="gradient"), core.LogisticRegression(2.0, "gradient"), core.SoftmaxSquaredError(l2=0.5)],
    ids=repr,
)
def test_a_batch_step_is_the_rate_times_the_numerical_mean_gradient(model, classes):
    X, y = blobs(classes=classes)
    start = random_weights(classes)
    model.set_params(learning_rate=0.01, max_epochs=1, initial_weights=start).fit(X, y)
    gradient = numerical_gradient(lambda weights: model.loss(X, y, weights[None])[0], start)
    assert_allclose((start - weights_of(model)).ravel(), 0.01 * gradient / len(X), atol=1e-9)
    assert (model.n_iter_, model.status_, model.learning_rate_) == (1, Status.STEP_LIMIT, 0.01)


@two_and_more
@pytest.mark.parametrize("model", [core.Adaline(), core.LogisticRegression(2.0, "stochastic")], ids=repr)
def test_stochastic_steps_follow_one_points_gradient_in_one_fixed_order(model, classes):
    X, y = blobs(n=12, classes=classes)
    trace = model.set_params(learning_rate=0.01, max_epochs=2, random_state=3).fit(X, y).trace_
    for step, point in enumerate(np.tile(np.random.RandomState(3).permutation(12), 2)):
        # Twelve copies of a point carry the penalty once, so each carries its share.
        copies = [point] * 12
        gradient = numerical_gradient(lambda w, at=copies: model.loss(X[at], y[at], w[None])[0], trace.weights[step])
        assert_allclose((trace.weights[step] - trace.weights[step + 1]).ravel(), 0.01 * gradient / 12, atol=1e-9)
    assert trace.epochs.tolist() == [0] + [1] * 12 + [2] * 12


@two_and_more
def test_newtons_loss_gradient_and_hessian_are_each_others_derivatives(classes):
    X, y = blobs(classes=classes)
    form = TwoClassCrossEntropy if classes == 2 else ManyClassCrossEntropy
    problem = form(with_constant(X), zero_one_targets(y, classes), np.diag([0.0, 2.0, 2.0]))
    weights = problem.free_part(random_weights(classes))
    here = problem.evaluate(weights)
    assert here.loss == pytest.approx(core.LogisticRegression(l2=2).loss(X, y, problem.all_rows(weights)[None])[0])
    assert_allclose(problem.gradient(here), numerical_gradient(lambda w: problem.evaluate(w).loss, weights), atol=1e-6)
    numerical = numerical_gradient(lambda w: problem.gradient(problem.evaluate(w)), weights)
    assert_allclose(problem.hessian(here), numerical, atol=1e-6)


@two_and_more
@pytest.mark.parametrize(
    "model",
    [
        core.Adaline(solver="gradient"),
        core.LogisticRegression(),
        core.LogisticRegression(solver="gradient"),
        core.SoftmaxSquaredError(),
    ],
    ids=repr,
)
@pytest.mark.parametrize("shift", [0, 1000])
def test_the_chosen_step_never_raises_the_loss(model, classes, shift):
    X, y = blobs(classes=classes)
    trace = model.fit(X + shift, y).trace_
    assert (np.diff(trace.losses) <= 1e-9).all()
    assert trace.losses[-1] < 0.8 * trace.losses[0]


@two_and_more
@pytest.mark.parametrize("size", [1, 30, 1e4])
def test_newton_reaches_the_same_optimum_from_any_start(classes, size):
    X, y = blobs(classes=classes)
    start = size * random_weights(classes)
    model = core.LogisticRegression(initial_weights=start).fit(X, y)
    assert_array_equal(model.trace_.weights[0], start)
    assert_allclose(weights_of(model), weights_of(core.LogisticRegression().fit(X, y)), atol=1e-7)


@two_and_more
def test_a_whitened_step_is_the_gradient_times_the_traces_preconditioner(classes):
    X, y = blobs(classes=classes)
    model = core.LogisticRegression(solver="gradient", max_epochs=3).fit(X := X + 50, y)
    trace = model.trace_
    for old, new in zip(trace.previous[1:], trace.weights[1:], strict=True):
        gradient = numerical_gradient(lambda w: model.loss(X, y, w[None])[0], old).reshape(old.shape) / len(X)
        assert_allclose(old - model.learning_rate_ * gradient @ trace.preconditioner, new, rtol=1e-3, atol=1e-4)


@two_and_more
def test_the_svms_steps_solve_the_systems_in_its_trace(classes):
    X, y = blobs(classes=classes)
    trace = core.LinearSVM(C=3.0).fit(X * [1, 10] + 5, y).trace_
    early = slice(2, 6)
    directions = (trace.previous[early] - trace.weights[early]) / trace.sizes[early, :, None]
    pulls = (trace.systems.matrices[early] @ directions[..., None])[..., 0]
    assert_allclose(pulls, trace.systems.gradients[early], rtol=1e-6, atol=1e-6)


@pytest.mark.parametrize("solver", ["newton", "gradient"])
def test_classes_that_touch_have_no_finite_optimum_but_the_least_overlap_gives_one(solver):
    model = core.LogisticRegression(l2=0, solver=solver, max_epochs=100)
    assert model.fit(*on_a_line([-2, -1, 0], [0, 1, 2])).status_ is Status.NO_FINITE_OPTIMUM
    assert model.fit(*on_a_line([-2, -1, 1e-6], [0, 1, 2])).status_ is not Status.NO_FINITE_OPTIMUM


def test_softmax_with_squared_error_has_no_finite_optimum_on_separable_points():
    assert core.SoftmaxSquaredError().fit(*on_a_line([-1], [1])).status_ is Status.NO_FINITE_OPTIMUM


def test_a_step_just_too_large_for_adaline_diverges_and_one_just_small_enough_converges():
    X, y = blobs(classes=2)
    limit = 2 * core.Adaline(solver="gradient").fit(X, y).learning_rate_
    assert core.Adaline(1.02 * limit, 100, "gradient").fit(X, y).status_ is Status.DIVERGED
    assert core.Adaline(0.98 * limit, solver="gradient").fit(X, y).status_ is Status.CONVERGED


@two_and_more
@pytest.mark.parametrize(
    "model",
    [core.Perceptron(), core.Adaline(), core.LogisticRegression(), core.SoftmaxSquaredError(), core.LinearSVM()],
    ids=repr,
)
def test_a_trace_runs_from_zero_to_the_fitted_model(model, classes):
    X, y = blobs(classes=classes)
    trace = model.fit(X, y).trace_
    assert not trace.weights[0].any()
    assert_array_equal(trace.weights[-1], weights_of(model))
    assert (trace.steps[0], trace.steps[-1]) == (0, model.n_iter_)
    assert trace.mistakes[-1] == (model.predict(X) != y).sum()
    assert_allclose(trace.losses, model.loss(X, y, trace.weights))


def test_a_long_trace_keeps_its_first_2000_steps_and_thins_the_rest():
    X, y = blobs(classes=2)
    trace = core.Adaline(max_epochs=300).fit(X, y).trace_
    assert trace.thinned
    assert 2400 < len(trace.steps) <= 3000
    assert trace.steps[:2001].tolist() == list(range(2001))
    assert trace.steps[-1] == 27_000
    assert (np.diff(trace.steps) > 0).all()
    assert not core.Adaline(max_epochs=30).fit(X, y).trace_.thinned


def test_a_trace_of_many_weights_holds_at_most_100000_numbers():
    model = core.Perceptron(max_epochs=30).fit(*blobs(n=600, classes=10, features=27, distance=0.1))
    assert model.trace_.weights.size <= 100_000
    assert model.trace_.steps[-1] == model.n_updates_ > 3000


@pytest.mark.parametrize(("classes", "features"), [(2, 1), (2, 2), (3, 2)])
@pytest.mark.parametrize("units", [1, [30, 0.1]], ids=["plain", "whitened"])
@pytest.mark.parametrize(
    "model",
    [
        core.Adaline(max_epochs=300),
        core.LogisticRegression(solver="stochastic", max_epochs=40),
        core.LogisticRegression(0, "stochastic", max_epochs=40),
    ],
    ids=repr,
)
def test_epochs_side_by_side_take_the_same_steps_as_one_at_a_time(model, units, classes, features, monkeypatch):
    X, y = blobs(n=31, classes=classes, features=features)
    X = X * np.resize(units, features)
    with monkeypatch.context() as patch:
        patch.setattr(Descent, "_point_by_point", lambda *_: [])  # so that it cannot stand in
        together = model.fit(X, y).trace_
    monkeypatch.setattr(Shooting, "path", lambda *_: None)
    singly = model.fit(X, y).trace_
    assert_array_equal(together.steps, singly.steps)
    assert_allclose(together.weights, singly.weights, atol=1e-10)


def test_stochastic_descent_stops_at_the_first_epoch_that_ends_at_the_optimum(monkeypatch):
    model = core.Adaline(0.3, max_epochs=100)
    steps = model.fit([[-1], [2]], [0, 1]).n_iter_
    assert model.status_ is Status.CONVERGED
    monkeypatch.setattr(Shooting, "path", lambda *_: None)
    assert model.fit([[-1], [2]], [0, 1]).n_iter_ == steps < 200


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("l2", "distance"), [(0.01, 4), (1, 1), (100, 1)])
def test_the_safeguards_leave_a_sound_run_of_newtons_method_as_it_is(seed, l2, distance, monkeypatch):
    X, y = blobs(seed, classes=2, distance=distance)
    with monkeypatch.context() as patch:
        patch.delattr(logistic, "safeguarded_newton")
        plain = core.LogisticRegression(l2).fit(X + 50, y)
    monkeypatch.setattr(logistic, "plain_newton", lambda *_: None)
    assert_allclose(plain.trace_.weights, core.LogisticRegression(l2).fit(X + 50, y).trace_.weights, rtol=1e-8)


@two_and_more
def test_the_svms_weights_are_a_sum_over_its_support_vectors(classes):
    X, y = blobs(classes=classes)
    model = core.LinearSVM(C=3).fit(X, y)
    assert_allclose(model.dual_coef_ @ X[model.support_], model.coef_, atol=1e-6)
    assert_allclose(model.dual_coef_.sum(axis=1), 0, atol=1e-6)
    assert np.abs(model.dual_coef_).max() == pytest.approx(3)
