"""Many fits are the single fits, and their error splits as it is defined."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import linclass_core as core
from linclass_core.estimator import clone
from linclass_core.repeats import Sample, expected_error, fit_each, split_error
from linclass_core.shared import together
from linclass_core.shared.together import fit_together
from linclass_core.solvers.side_by_side import FIRST_WORDS
from tests.core.problems import weights_of


def samples(count, size, noise=0.0, decimals=3):
    random = np.random.RandomState(size)
    X = random.uniform(-1, 1, (count, size, 2)).round(decimals)
    y = np.where(X @ [1.0, -2.0] + 0.35 + noise * random.randn(count, size) > 0, "yes", "no")
    return [Sample(*each, seed) for seed, each in enumerate(zip(X, y, strict=True)) if len(set(each[1])) == 2]


def made_together(model, drawn):
    return len(list(fit_together(model, *zip(*drawn, strict=True))))


@pytest.mark.parametrize(
    "settings",
    [{}, {"shuffle": True, "random_state": 3}, {"max_epochs": 4}, {"fit_intercept": False}, {"update": "error"}],
)
@pytest.mark.parametrize(("size", "noise", "decimals"), [(8, 0.0, 1), (30, 0.0, 3), (10, 0.3, 3)])
def test_perceptrons_side_by_side_are_the_single_fits_to_the_last_digit(settings, size, noise, decimals):
    model, drawn = core.Perceptron(0.1, **settings), samples(30, size, noise, decimals)
    assert made_together(model, drawn) or "fit_intercept" in settings
    for fit, (X, y, _) in zip(fit_each(model, drawn), drawn, strict=True):
        alone = clone(model).fit(X, y)
        assert_array_equal(weights_of(fit), weights_of(alone))
        assert (fit.status_, fit.n_updates_, fit.n_epochs_) == (alone.status_, alone.n_updates_, alone.n_epochs_)
        assert_array_equal(fit.predict(X), alone.predict(X))


@pytest.mark.parametrize("settings", [{}, {"max_epochs": 1}, {"fit_intercept": False}, {"update": "error"}])
@pytest.mark.parametrize(("features", "decimals"), [(1, 2), (2, 1), (2, 3), (7, 1), (60, 3)])
def test_random_mistakes_side_by_side_are_the_seeded_single_fits_to_the_last_digit(settings, features, decimals):
    X = np.random.RandomState(features).uniform(-1, 1, (12, 40, features)).round(decimals)
    drawn = [Sample(each, each.sum(axis=1) > 0.001, 2**32 - 1 - run) for run, each in enumerate(X)]
    drawn[3].y[:2] ^= True  # so that not every run ends
    model = core.Perceptron(0.1, shuffle="random_mistake", **{"max_epochs": 30, **settings})
    assert made_together(model, drawn) or "fit_intercept" in settings
    for fit, (X, y, seed) in zip(fit_each(model, drawn), drawn, strict=True):
        alone = clone(model).set_params(random_state=seed).fit(X, y)
        assert_array_equal(weights_of(fit), weights_of(alone))
        assert (fit.status_, fit.n_updates_, fit.n_epochs_) == (alone.status_, alone.n_updates_, alone.n_epochs_)
        assert fit.get_params() == alone.get_params()


@pytest.mark.parametrize("most_numbers", [1000, 10**6])
def test_long_runs_of_random_mistakes_on_paper_take_the_same_steps_in_groups_of_any_size(most_numbers, monkeypatch):
    monkeypatch.setattr(together, "MOST_NUMBERS", most_numbers)
    model, drawn = core.Perceptron(shuffle="random_mistake", on_paper=True), samples(30, 100, decimals=2)
    fits = fit_each(model, drawn)
    assert max(fit.n_updates_ for fit in fits if not hasattr(fit, "trace_")) > FIRST_WORDS
    for fit, (X, y, seed) in zip(fits, drawn, strict=True):
        alone = clone(model).set_params(random_state=seed).fit(X, y)
        assert (fit.status_, fit.n_updates_) == (alone.status_, alone.n_updates_)
        assert_allclose(weights_of(fit), weights_of(alone), atol=1e-12)


@pytest.mark.parametrize("settings", [{}, {"l2": 1e-4}, {"l2": 100.0}, {"max_epochs": 5}])
@pytest.mark.parametrize(("size", "noise"), [(4, 0.0), (40, 0.0), (200, 1.0)])
def test_newtons_side_by_side_are_the_single_fits(settings, size, noise):
    model, drawn = core.LogisticRegression(**settings), samples(30, size, noise)
    assert made_together(model, drawn) or "max_epochs" in settings
    for fit, (X, y, _) in zip(fit_each(model, drawn), drawn, strict=True):
        alone = clone(model).fit(X, y)
        assert_allclose(weights_of(fit), weights_of(alone), rtol=1e-8, atol=1e-10)
        assert (fit.status_, fit.n_iter_) == (alone.status_, alone.n_iter_)


@pytest.mark.parametrize("model", [core.Perceptron(), core.LogisticRegression(), core.GaussianNB()])
def test_a_sample_of_one_class_is_refused_and_the_others_are_fitted(model):
    drawn = samples(8, 20)
    drawn[2] = drawn[2]._replace(y=np.full(20, "yes"))
    assert [isinstance(fit, ValueError) for fit in fit_each(model, drawn)] == [run == 2 for run in range(8)]


def test_bad_settings_are_refused_for_every_sample():
    assert all("learning_rate" in str(fit) for fit in fit_each(core.Perceptron(-1), samples(8, 20)))


def test_an_order_that_is_drawn_as_training_goes_takes_each_samples_seed():
    X, y, _ = samples(1, 30)[0]
    model = core.WithBasis(core.PolynomialBasis(2), core.Perceptron(shuffle="random_mistake"))
    first, again, other = fit_each(model, [Sample(X, y, seed) for seed in (1, 1, 2)])
    assert first.estimator_.coef_.tolist() == again.estimator_.coef_.tolist() != other.estimator_.coef_.tolist()


def test_the_split_of_a_case_worked_by_hand():
    truth = np.array([[0.9, 0.1], [0.4, 0.6]])
    predictions = np.array([[0, 0], [0, 0], [1, 1], [0, 0]])
    errors = [expected_error(each, truth) for each in predictions]
    assert errors == pytest.approx([0.35, 0.35, 0.65, 0.35])
    assert split_error(np.mean(errors), np.array([[3, 1], [3, 1]]), truth) == pytest.approx((0.25, 0.1, 0.075))
