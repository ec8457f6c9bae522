"""A supervisor can stop, cancel or merely watch long work."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import linclass_core as core
from linclass_core.budget import OutOfTime, should_stop, supervised, within
from linclass_core.metrics import cross_validate
from linclass_core.separability import is_separable, mistake_bound
from linclass_core.shared.status import Status
from tests.core.problems import AND, SQUARE, blobs, weights_of


def stop_after(calls):
    counter = itertools.count(1)
    return supervised(lambda: next(counter) > calls)


@pytest.mark.parametrize("calls", [0, 2])
@pytest.mark.parametrize(
    "model",
    [
        core.Perceptron(),
        core.Perceptron(variant="pocket"),
        core.Perceptron(variant="averaged"),
        core.Adaline(),
        core.LogisticRegression(),
        core.LogisticRegression(l2=0),
        core.LogisticRegression(solver="gradient"),
        core.SoftmaxSquaredError(),
        core.LinearSVM(),
    ],
    ids=repr,
)
def test_a_stopped_solver_keeps_its_last_step_and_says_so(model, calls):
    X, y = blobs()
    steps = model.fit(X, y).n_iter_
    assert not model.cut_short_
    with stop_after(calls):
        model.fit(X, y)
    assert (model.status_, model.cut_short_) == (Status.STEP_LIMIT, True)
    assert model.trace_.steps[-1] == model.n_iter_ < steps
    assert np.isfinite(weights_of(model)).all()


def test_wrappers_and_cross_validation_report_a_stopped_member():
    X, y = blobs()
    with stop_after(0):
        assert core.WithBasis(core.PolynomialBasis(), core.OneVsOne(core.LinearSVM())).fit(X, y).cut_short_
        assert cross_validate(core.LogisticRegression(), X, y).cut_short


@pytest.mark.parametrize("question", [is_separable, mistake_bound])
def test_separability_has_no_partial_answer(question):
    with stop_after(1), pytest.raises(OutOfTime):
        question(SQUARE, AND)


def test_prediction_gives_the_supervisor_turns_and_carries_on():
    X, y = blobs(n=3000)
    model, axis, turns = core.KNearestNeighbors().fit(X, y), np.linspace(-5, 5, 100), []
    with supervised(lambda: turns.append(1) or True):
        regions = core.decision_regions(model, axis, axis)
    assert len(turns) > 3
    assert_array_equal(regions, core.decision_regions(model, axis, axis))


def test_a_supervisors_exception_cancels_the_work_and_ends_the_supervision():
    def cancel():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), supervised(cancel):
        core.Perceptron().fit(*blobs())
    assert should_stop() is False


def test_a_time_limit_stops_solvers_and_still_asks_the_supervisor_outside():
    turns = []
    with supervised(lambda: turns.append(1)), within(-1):
        assert core.Perceptron().fit(*blobs()).cut_short_
    assert turns
    with stop_after(0), within(60):
        assert should_stop()
