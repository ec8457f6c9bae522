"""Principal components and Fisher's directions."""

import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from linclass_core.theory.directions import fisher_directions, principal_components


def centred(X):
    return X - X.mean(axis=0)


@pytest.mark.parametrize("shape", [(100, 5), (8, 40), (300, 400), (3, 400)])
def test_principal_components_are_those_of_scikit_learn(shape):
    random = np.random.RandomState(0)
    X = centred(random.standard_normal(shape) / np.sqrt(np.arange(1, shape[1] + 1)))
    variances, directions = principal_components(X, 2)
    theirs = PCA(2, svd_solver="full").fit(X)
    assert variances == pytest.approx(theirs.explained_variance_ * (len(X) - 1) / len(X), rel=1e-5)
    assert np.abs(directions @ theirs.components_.T) == pytest.approx(np.eye(2), abs=1e-3)


@pytest.mark.parametrize("width", [4, 400])
def test_points_on_a_line_have_one_principal_component(width):
    direction = np.full(width, width**-0.5)
    variances, directions = principal_components(np.outer([-1.0, 0.0, 1.0], direction), 2)
    assert variances == pytest.approx([2 / 3])
    assert directions == pytest.approx(direction[None])


def test_fishers_directions_on_wine_are_those_of_scikit_learn():
    X, labels = load_wine(return_X_y=True)
    weights, moves = fisher_directions(centred(X), labels, 2)
    theirs = LinearDiscriminantAnalysis(solver="eigen").fit(X, labels).scalings_[:, :2].T
    assert np.abs(weights) == pytest.approx(np.abs(theirs), rel=1e-6)
    assert weights @ moves.T == pytest.approx(np.eye(2), abs=1e-9)


def test_with_more_features_than_points_fisher_separates_the_classes_without_collapsing_them():
    X, labels = centred(np.random.RandomState(0).standard_normal((12, 60))), np.repeat([0, 2], 6)
    (weights,), _ = fisher_directions(X, labels, 2)
    first, second = (X @ weights).reshape(2, 6)
    assert first.max() < second.min()
    assert first.std() > 1e-3


def test_classes_with_the_same_mean_have_no_direction():
    X = np.array([[1.0, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0]])
    assert len(fisher_directions(X, np.array([0, 0, 1, 1]), 2)[0]) == 0
