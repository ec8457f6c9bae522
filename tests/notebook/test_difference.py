"""Finding where a student's run parts from ours."""

import numpy as np
import pytest

from linclass_app.notebook import first_difference
from linclass_core import Adaline, LinearSVM, LogisticRegression, Perceptron
from tests.notebook.planted import PERCEPTRON, PERCEPTRON_BUGS, TESTS, history, program
from tests.notebook.students import T, X, descent, perceptron

AND = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1]
MIXED = np.array([[2, 1], [1, 3], [-1, 2], [3, -2], [-2, -1], [1, 1], [0, -3]]), np.array([1, 1, 1, 1, -1, -1, 1])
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
        (perceptron(bias=0), Perceptron(), {"bias not updated"}),
        ([w[1:] for w in perceptron(bias=0)], Perceptron(), {"bias not updated"}),
        (perceptron(rate=0.1, bias=10), Perceptron(0.1), {"bias rate"}),
        (perceptron(start=(0.1, -3, 0.2))[3:], Perceptron(), {"another start"}),
        ([(perceptron()[-1][1:], w[0]) for w in perceptron()], Perceptron(), {"not copied"}),
        (perceptron(rate=-1, epochs=3), Perceptron(), {"wrong sign"}),
        (perceptron(t=-T), Perceptron(), {"classes swapped"}),
        (perceptron(rate=0.3), Perceptron(), {"learning rate"}),
        (perceptron(rate=0.3, bias=0), Perceptron(), {"learning rate", "bias not updated"}),
        (perceptron(start=(0.1, -3, 0.2)), Perceptron(), {"another start"}),
        ([descent()[-1]] * 30, LOGISTIC, {"not copied"}),
        (descent(rate=-0.1), LOGISTIC, {"wrong sign"}),
        (descent(bias=0), LOGISTIC, {"bias not updated"}),
        (descent(t=T), LOGISTIC, {"±1 labels"}),
        (descent(), LogisticRegression(solver="gradient", learning_rate=0.1), {"no penalty"}),
        (descent(l2=(1, 1, 1)), LogisticRegression(solver="gradient", learning_rate=0.1), {"bias penalised"}),
        (descent(output=lambda a: a), Adaline(0.1, solver="gradient"), {"0/1 labels"}),
    ],
)
def test_each_slip_and_convention_is_named(run, model, causes):
    found = first_difference(run, model, X, T)
    assert found
    assert set(found.causes) == causes


@pytest.mark.parametrize(
    ("run", "model", "cause"),
    [
        (perceptron(t=(T + 1) // 2), Perceptron(), "negative class ignored"),
        (perceptron(is_mistake=lambda margin: margin < 0), Perceptron(), "strict test"),
        (perceptron(is_mistake=lambda margin: margin < 0)[1:], Perceptron(), "strict test"),
        (perceptron(is_mistake=lambda margin: margin < 0, each="epoch"), Perceptron(), "strict test"),
        (perceptron(bias=-1), Perceptron(), "bias sign"),
        (perceptron(rate=2), Perceptron(), "update: error"),
        (perceptron(), Perceptron(shuffle=True), "listed order"),
        (perceptron()[:3], Perceptron(), "stops early"),
        ([[0, 0, 0]] * 30, LOGISTIC, "never moves"),
        (descent(share=1), LOGISTIC, "sum for mean"),
        (descent(T, lambda a: a, share=1), Adaline(0.1, solver="gradient"), "sum for mean"),
    ],
)
def test_where_several_causes_give_the_same_run_each_is_offered_and_none_is_claimed(run, model, cause):
    found = first_difference(run, model, X, T)
    assert found.causes == ()
    assert {cause} < set(found.possible_causes)
    assert "Each of these fits your run" in str(found)


def test_a_run_of_right_updates_may_be_in_another_order():
    found = first_difference(perceptron(order=range(19, -1, -1)), Perceptron(), X, T)
    assert (found.causes, found.possible_causes) == ((), ("another order",))


def test_a_slip_is_named_beside_a_model_that_shuffles_and_has_a_penalty():
    model = LogisticRegression(solver="stochastic", learning_rate=0.1)
    run = trace_of(LogisticRegression(0, "stochastic", 0.1, 3, shuffle=False, fit_intercept=False), X, T)
    assert set(first_difference(run, model, X, T).causes) == {"listed order", "no penalty", "bias not updated"}


@pytest.mark.parametrize("tie", ["positive", "negative"])
def test_another_rule_for_a_score_of_zero_is_a_convention(tie):
    found = first_difference(trace_of(Perceptron(at_zero=tie), *AND), Perceptron(), *AND)
    assert (*found.causes, *found.possible_causes)[0] == f"at zero: {tie}"
    assert f'no mistake: give our model at_zero="{tie}"' in " ".join(str(found).split())
    assert "still wrong" not in str(found)


def test_a_strict_test_is_found_where_no_line_separates_the_points():
    assert first_difference([[0, 0, 0]], Perceptron(), AND[0], [-1, 1, 1, -1]).possible_causes[0] == "strict test"


def with_bug(name, X, t, start=(0.0, 0.0, 0.0)):
    train = program(PERCEPTRON, PERCEPTRON_BUGS[name], TEST=TESTS["mistake"], STEP="t[i]")
    return history(train, np.array(X, float), np.array(t), np.array(start), 1, 10, "update")


@pytest.mark.parametrize("has_start", [True, False])
@pytest.mark.parametrize(
    ("name", "step", "cause"),
    [
        ("no label", 2, "label missing"),
        ("no label for w", 2, "label missing"),
        ("no label in the test", 2, "test lacks label"),
        ("minus for w", 1, "weights sign"),
        ("inverted test with ties", 2, "inverted test"),
        ("from row 1", 1, "first row skipped"),
    ],
)
def test_a_slip_is_named_alone_at_its_step(name, step, cause, has_start):
    found = first_difference(with_bug(name, *MIXED)[not has_start :], Perceptron(), *MIXED)
    assert (found.step, found.causes, found.possible_causes) == (step, (cause,), ())


def test_labels_of_zero_and_one_are_the_first_cause_offered():
    found = first_difference(perceptron(t=(T + 1) // 2), Perceptron(), X, (T + 1) // 2)
    assert (*found.causes, *found.possible_causes)[0] == "0/1 labels"


def test_labels_of_minus_one_and_one_are_never_said_to_be_zero_and_one():
    points, t = [[1, 3], [2, 4], [3, 1], [5, 2]], [1, 1, -1, -1]
    found = first_difference(with_bug("no label in the test", points, t), Perceptron(), points, t)
    assert (found.step, found.causes, found.possible_causes[0]) == (2, (), "test lacks label")
    assert "0 and 1" not in str(found)


def test_updates_on_correct_points_are_found_in_a_list_of_epochs():
    found = first_difference([(0, 4 * n) for n in range(5)], Perceptron(), [[1], [2], [3], [4]], [-1, -1, 1, 1])
    assert (found.step, found.unit, found.causes) == (1, "epoch", ("updates on correct points",))


def test_a_run_from_another_start_that_stops_with_a_row_wrong_is_told_both():
    run = [(0.15, 0.02, 0.01), (0.05, 0.02, 0.01), (-0.05, 0.02, -0.09)]
    found = first_difference(run, Perceptron(0.1, at_zero="negative"), AND[0], [0, 0, 0, 1])
    assert (found.step, found.causes) == (0, ("another start",))
    assert "stops early" in found.possible_causes
    assert "Your run stops with row 3 of X still wrong." in str(found)


@pytest.mark.parametrize("rows", [2, 3, None])
def test_after_another_start_the_first_wrong_update_is_shown_too(rows):
    found = first_difference(with_bug("b once a feature", *AND, (0.7, 0.9, 0.2))[:rows], Perceptron(), *AND)
    assert (found.step, found.yours.tolist()) == (0, [0.7, 0.9, 0.2])
    assert "the runs part at update 1" in str(found)
    assert "yours is −1.3 where it should be −0.3" in str(found)
    assert rows or found.causes == ("another start", "bias step")


def test_two_slips_together_are_offered_and_not_claimed():
    train = program(PERCEPTRON.replace("x @ w + b", "x @ w"), TEST="int(score > 0) != t[i]", STEP="t[i]")
    run = history(train, *MIXED, np.zeros(3), 1, 10, "update")
    found = first_difference(run, Perceptron(), *MIXED)
    assert found.causes == ()
    assert {"0/1 predictions", "bias not in score"} <= set(found.possible_causes)


def test_a_run_that_becomes_nan_differs_there():
    assert first_difference([*trace_of(Perceptron(), *AND)[:3], [np.nan] * 3], Perceptron(), *AND).step == 3


def test_a_learning_rate_that_makes_rounding_grow_does_not_part_a_right_run_from_ours():
    model = LogisticRegression(l2=0, solver="gradient", learning_rate=40, max_epochs=200)
    t, phi, run = np.tile([1, 0], 10), np.c_[np.ones(20), X], [np.zeros(3)]
    for _ in range(200):
        run.append(run[-1] + 40 * (t - 1 / (1 + np.exp(-phi @ run[-1]))) @ phi / 20)
    assert not first_difference(run, model, X, t)


def test_a_tie_that_rounding_decides_is_no_mistake():
    w, b, run = np.zeros(2), 0.0, []
    for x, t in list(zip(np.array(AND[0]), AND[1], strict=True)) * 20:
        if t * (x @ w + b) <= 0:
            w, b = w + 0.1 * t * x, b + 0.1 * t
            run.append((w, b))
    assert first_difference(run, Perceptron(0.1), *AND).possible_causes[0] == "rounding"


def test_an_unexplained_run_is_still_read_with_its_bias_where_it_is():
    found = first_difference([(w[1:], 5 * w[0]) for w in perceptron(bias=0.1)], Perceptron(), X, T)
    assert (found.causes, found.yours[1:].tolist()) == ((), found.ours[1:].tolist())


def test_another_order_is_not_claimed_for_a_run_that_goes_wrong_late():
    run = [*perceptron(t=np.tile([1, -1], 10), order=range(19, -1, -1))[:60], [9, 9, 9]]
    assert first_difference(run, Perceptron(), X, np.tile([1, -1], 10)).possible_causes == ()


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
