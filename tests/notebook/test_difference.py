"""Finding where a student's run parts from ours."""

import numpy as np
import pytest

from linclass_app.notebook import first_difference
from linclass_core import Adaline, LinearSVM, LogisticRegression, Perceptron
from tests.notebook.students import T, X, descent, perceptron

AND = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1]
LOGISTIC = LogisticRegression(l2=0, solver="gradient", learning_rate=0.1, max_epochs=30)
MODELS = [
    *(Perceptron(at_zero=tie, update=way) for tie in ("mistake", "positive", "negative") for way in ("label", "error")),
    Perceptron(learning_rate=0.1, shuffle=True, initial_weights=[1, -2, 0.5]),
    Perceptron(fit_intercept=False, max_epochs=7),
    *(
        kind(solver=solver, learning_rate=0.01, max_epochs=9, batch=batch)
        for kind in (Adaline, LogisticRegression)
        for solver, batch in [("gradient", "mean"), ("gradient", "sum"), ("stochastic", "mean")]
    ),
]


def trace_of(model, *data):
    return type(model)(**model.get_params()).fit(*data).trace_.weights[:, 0]


@pytest.mark.parametrize("model", MODELS, ids=repr)
@pytest.mark.parametrize("data", [(X, T), AND], ids=["blobs", "and"])
def test_a_models_own_run_has_no_difference(model, data):
    found = first_difference(trace_of(model, *data), model, *data)
    assert (found.step, bool(found)) == (None, False)


@pytest.mark.parametrize(
    "recorded",
    [
        lambda: perceptron()[1:],
        lambda: perceptron(each="visit"),
        lambda: perceptron(each="epoch")[1:],
        lambda: [np.roll(w, -1) for w in perceptron()],
        lambda: [(w[1:], w[0]) for w in perceptron()],
        lambda: np.array(perceptron(), np.float32),
    ],
    ids=["no start", "each visit", "each epoch", "bias last", "pairs", "single precision"],
)
def test_how_a_right_run_was_recorded_makes_no_difference(recorded):
    assert first_difference(recorded(), Perceptron(), X, T).step is None


@pytest.mark.parametrize(
    ("run", "model", "causes"),
    [
        (perceptron(t=(T + 1) // 2), Perceptron(), {"0/1 labels"}),
        (perceptron(is_mistake=lambda margin: margin < 0), Perceptron(), {"strict test"}),
        (perceptron(is_mistake=lambda margin: margin < 0)[1:], Perceptron(), {"strict test"}),
        (perceptron(is_mistake=lambda margin: margin < 0, each="epoch"), Perceptron(), {"strict test"}),
        (perceptron(bias=0), Perceptron(), {"bias not updated"}),
        ([w[1:] for w in perceptron(bias=0)], Perceptron(), {"bias not updated"}),
        (perceptron(bias=-1), Perceptron(), {"bias sign"}),
        (perceptron(rate=0.1, bias=10), Perceptron(0.1), {"bias rate"}),
        (perceptron(start=(0.1, -3, 0.2))[3:], Perceptron(), {"another start"}),
        ([(perceptron()[-1][1:], w[0]) for w in perceptron()], Perceptron(), {"not copied"}),
        ([[0, 0, 0]] * 30, LOGISTIC, {"never moves"}),
        (perceptron(rate=-1, epochs=3), Perceptron(), {"wrong sign"}),
        (perceptron(t=-T), Perceptron(), {"classes swapped"}),
        (perceptron(rate=2), Perceptron(), {"update: error"}),
        (perceptron(rate=0.3), Perceptron(), {"learning rate"}),
        (perceptron(rate=0.3, bias=0), Perceptron(), {"learning rate", "bias not updated"}),
        (perceptron(start=(0.1, -3, 0.2)), Perceptron(), {"another start"}),
        (perceptron(), Perceptron(shuffle=True), {"listed order"}),
        (perceptron(order=range(19, -1, -1)), Perceptron(), {"another order"}),
        (perceptron()[:3], Perceptron(), {"stops early"}),
        ([descent()[-1]] * 30, LOGISTIC, {"not copied"}),
        (descent(share=1), LOGISTIC, {"sum for mean"}),
        (descent(rate=-0.1), LOGISTIC, {"wrong sign"}),
        (descent(bias=0), LOGISTIC, {"bias not updated"}),
        (descent(t=T), LOGISTIC, {"±1 labels"}),
        (descent(), LogisticRegression(solver="gradient", learning_rate=0.1), {"no penalty"}),
        (descent(l2=(1, 1, 1)), LogisticRegression(solver="gradient", learning_rate=0.1), {"bias penalised"}),
        (descent(output=lambda a: a), Adaline(0.1, solver="gradient"), {"0/1 labels"}),
        (descent(T, lambda a: a, share=1), Adaline(0.1, solver="gradient"), {"sum for mean"}),
    ],
)
def test_each_slip_and_convention_is_named(run, model, causes):
    found = first_difference(run, model, X, T)
    assert found
    assert set(found.causes) == causes


@pytest.mark.parametrize("tie", ["positive", "negative"])
def test_another_rule_for_a_score_of_zero_is_a_convention(tie):
    found = first_difference(trace_of(Perceptron(at_zero=tie), *AND), Perceptron(), *AND)
    assert found.causes == (f"at zero: {tie}",)
    assert f'no mistake: give our model at_zero="{tie}"' in " ".join(str(found).split())


def test_a_strict_test_is_found_where_no_line_separates_the_points():
    assert first_difference([[0, 0, 0]], Perceptron(), AND[0], [-1, 1, 1, -1]).causes == ("strict test",)


def test_a_tie_that_rounding_decides_is_no_mistake():
    w, b, run = np.zeros(2), 0.0, []
    for x, t in list(zip(np.array(AND[0]), AND[1], strict=True)) * 20:
        if t * (x @ w + b) <= 0:
            w, b = w + 0.1 * t * x, b + 0.1 * t
            run.append((w, b))
    assert first_difference(run, Perceptron(0.1), *AND).causes == ("rounding",)


def test_an_unexplained_run_is_still_read_with_its_bias_where_it_is():
    found = first_difference([(w[1:], 5 * w[0]) for w in perceptron(bias=0.1)], Perceptron(), X, T)
    assert (found.causes, found.yours[1:].tolist()) == ((), found.ours[1:].tolist())


def test_another_order_is_not_claimed_for_a_run_that_goes_wrong_late():
    run = [*perceptron(t=np.tile([1, -1], 10), order=range(19, -1, -1))[:60], [9, 9, 9]]
    assert first_difference(run, Perceptron(), X, np.tile([1, -1], 10)).causes == ()


def test_both_sums_are_shown_at_the_first_step_that_differs():
    run = trace_of(Perceptron(), *AND)[:4].copy()
    run[3] += [0, 0, 7]
    found = first_difference(run, Perceptron(), *AND)
    assert (found.step, found.ours.tolist(), found.yours.tolist(), found.causes) == (3, [-1, 1, 1], [-1, 1, 8], ())
    assert "(0, 1, 1) + 1 × (−1) × (1, 0, 0) = (−1, 1, 1)   at row 0 of X, whose score was 0" in str(found)
    assert "(0, 1, 1) + (−1, 0, 7) = (−1, 1, 8)" in str(found)


def test_a_run_that_goes_on_after_ours_has_converged_differs_there():
    run = [*trace_of(Perceptron(), *AND), [9, 9, 9]]
    found = first_difference(run, Perceptron(), *AND)
    assert (found.step, found.ours) == (19, None)


@pytest.mark.parametrize(
    ("weights", "model", "words"),
    [
        ([1, 2, 3], Perceptron(), "a list with the weights after each step"),
        (None, Perceptron(), "a list with the weights after each step"),
        ([[1, 2, 3], [1, 2]], Perceptron(), "a list with the weights after each step"),
        ([[1, 2, 3, 4]], Perceptron(), "has 4 weights, but 2 features need 3"),
        ([[0, 0, 0]], LogisticRegression(), 'solver="gradient"'),
        ([[0, 0, 0]], Perceptron(shuffle="every_epoch"), "shuffle=False"),
        ([[0, 0, 0]], LinearSVM(), "Perceptron, Adaline or LogisticRegression"),
    ],
)
def test_what_cannot_be_compared_is_said(weights, model, words):
    with pytest.raises(ValueError, match=words):
        first_difference(weights, model, X, T)
