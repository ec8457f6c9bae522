"""Models built from other models."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.preprocessing import PolynomialFeatures

import linclass_core as core
from tests.core.problems import SQUARE, XOR, blobs

PLACES = np.random.RandomState(0).uniform(-8, 8, (4000, 2))


def claims(model):
    return np.array([member.predict(PLACES) for member in model.estimators_])


@pytest.mark.parametrize("member", [core.LogisticRegression(), core.KNearestNeighbors(4), core.GaussianNB()], ids=repr)
def test_one_vs_rest_is_ambiguous_unless_exactly_one_model_claims_a_place(member):
    model = core.OneVsRest(member).fit(*blobs())
    clear = claims(model).sum(axis=0) == 1
    assert not clear.all()
    assert_array_equal(model.ambiguous(PLACES), ~clear)
    assert_array_equal(model.predict(PLACES)[clear], claims(model).argmax(axis=0)[clear])


@pytest.mark.parametrize("classes", [2, 3])
def test_with_one_model_fewer_the_last_class_takes_what_nobody_claims(classes):
    model = core.OneVsRest(core.LeastSquares(), drop_last=True).fit(*blobs(classes=classes))
    assert len(model.estimators_) == classes - 1
    assert_array_equal(model.predict(PLACES) == classes - 1, claims(model).sum(axis=0) == 0)
    assert_array_equal(model.ambiguous(PLACES), claims(model).sum(axis=0) > 1)


def test_one_vs_one_is_ambiguous_where_three_classes_beat_each_other_in_a_circle():
    model = core.OneVsOne(core.LeastSquares()).fit(*blobs(n=12, distance=3))
    b_beats_a, c_beats_a, c_beats_b = claims(model)
    circle = (b_beats_a == c_beats_b) & (b_beats_a != c_beats_a)
    assert circle.any()
    assert_array_equal(model.ambiguous(PLACES), circle)


@pytest.mark.parametrize("features", [1, 2, 4])
def test_monomials_are_scikit_learns_in_the_same_order(features):
    X, _ = blobs(features=features)
    ours, theirs = core.PolynomialBasis(4).fit(X), PolynomialFeatures(4, include_bias=False).fit(X)
    assert_array_equal(ours.exponents_, theirs.powers_)
    assert_allclose(ours.transform(X), theirs.transform(X))


def test_weights_in_input_units_give_the_same_scores_on_raw_monomials():
    X = blobs()[0] * [3, 0.5] + [10, -2]
    basis = core.PolynomialBasis(3, standardize=True).fit(X)
    weights = np.random.RandomState(0).randn(4, 2, 10)
    raw = PolynomialFeatures(3).fit_transform(X)
    assert_allclose(basis.in_input_units(weights) @ raw.T, weights @ np.c_[raw[:, 0], basis.transform(X)].T)


def test_bumps_at_given_centres_follow_their_formula():
    basis = core.GaussianBasis(width=2, centres=[[0, 0], [3, 4]]).fit(SQUARE)
    assert_allclose(basis.transform([[0, 0]]), [[1, np.exp(-25 / 8)]])


@pytest.mark.parametrize("count", [1, 2, 5, 9, 27])
def test_automatic_centres_are_distinct_and_barely_move_with_one_point(count):
    X, _ = blobs()
    before = core.GaussianBasis(count).fit(X).centres_
    X[0] += 0.1
    assert len(np.unique(before, axis=0)) == count
    assert_allclose(core.GaussianBasis(count).fit(X).centres_, before, atol=0.01)


@pytest.mark.parametrize("basis", [core.PolynomialBasis(), core.GaussianBasis(4, width=0.5)], ids=repr)
def test_a_basis_lets_the_perceptron_learn_xor(basis):
    assert core.WithBasis(basis, core.Perceptron()).fit(SQUARE, XOR).predict(SQUARE).tolist() == XOR
