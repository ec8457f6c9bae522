import numpy as np
import pytest

import linclass_core as core
from linclass_core.theory.dimensions import distances_with_noise, gaussian_parameter_counts


@pytest.mark.parametrize(("n_classes", "n_features"), [(2, 2), (3, 5), (4, 1)])
def test_parameter_counts_are_those_of_the_fitted_models(n_classes, n_features):
    X, y = np.random.RandomState(0).standard_normal((60, n_features)), np.arange(60) % n_classes
    models = core.GaussianNB(), core.LinearDiscriminant(), core.QuadraticDiscriminant()
    assert gaussian_parameter_counts(n_classes, n_features) == tuple(model.fit(X, y).n_parameters_ for model in models)


def test_with_no_added_features_distances_are_the_plain_ones():
    assert distances_with_noise(np.array([[3.0, 4.0], [0.0, 1.0]]), np.zeros(2), 2).tolist() == [[5, 1]]


def test_the_draws_spread_as_those_of_explicit_noise_features_do():
    random = np.random.RandomState(1)
    X = random.standard_normal((100, 2))
    noise = X.var(axis=0).mean() ** 0.5 * random.standard_normal((400, 101, 8))
    explicit = np.sqrt((X**2).sum(axis=1) + ((noise[:, 1:] - noise[:, :1]) ** 2).sum(axis=2))
    for summary in np.min, np.std, np.max:
        ours = summary(distances_with_noise(X, np.zeros(2), 10), axis=1)
        assert ours.mean() == pytest.approx(summary(explicit, axis=1).mean(), rel=0.04)


def test_each_noise_feature_adds_twice_the_mean_variance_to_a_squared_distance():
    X = 3 * np.random.RandomState(1).standard_normal((200, 2))
    squares = distances_with_noise(X, np.zeros(2), 2000) ** 2
    assert squares.mean() / 2000 == pytest.approx(2 * X.var(axis=0).mean(), rel=0.05)
