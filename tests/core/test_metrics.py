"""Metrics against scikit-learn's; score normalisations and losses against their definitions."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics as theirs
from sklearn.model_selection import PredefinedSplit, cross_val_score

import linclass_core as core
from linclass_core import metrics, scores
from linclass_core.theory import losses
from tests.core.problems import blobs


def test_figures_from_the_confusion_matrix_agree():
    y, predicted = np.random.RandomState(0).choice(["a", "b", "c"], (2, 60))
    confusion = metrics.confusion_matrix(y, predicted, ["c", "a", "b"])
    assert_array_equal(confusion, theirs.confusion_matrix(y, predicted, labels=["c", "a", "b"]))
    assert metrics.accuracy(confusion) == theirs.accuracy_score(y, predicted)
    expected = theirs.precision_recall_fscore_support(y, predicted, labels=["c", "a", "b"])[:3]
    assert_allclose([metrics.precision(confusion), metrics.recall(confusion), metrics.f1(confusion)], expected)
    assert metrics.macro(metrics.f1(confusion)) == pytest.approx(theirs.f1_score(y, predicted, average="macro"))


def test_losses_of_probabilities_agree():
    X, y = blobs()
    probabilities = core.GaussianNB().fit(X, y).predict_proba(X)
    assert metrics.log_loss(y, probabilities, [0, 1, 2]) == pytest.approx(theirs.log_loss(y, probabilities))
    assert metrics.squared_error([1], [[0.25, 0.75]], [0, 1]) == 0.125
    assert np.isfinite(metrics.log_loss([0], [[0, 1]], [0, 1]))


def test_curves_and_their_areas_agree_when_scores_tie():
    X, y = blobs(classes=2, distance=0.5)
    tied = X[:, 1].round(1)
    roc, curve = metrics.roc_curve(y == 1, tied), metrics.precision_recall_curve(y == 1, tied)
    assert_allclose(roc, theirs.roc_curve(y, tied, drop_intermediate=False))
    assert metrics.area(*roc[:2]) == pytest.approx(theirs.roc_auc_score(y, tied))
    assert_allclose(curve, [part[: len(curve.recall)][::-1] for part in theirs.precision_recall_curve(y, tied)])
    assert metrics.average_precision(curve) == pytest.approx(theirs.average_precision_score(y, tied))


@pytest.mark.filterwarnings("error")
def test_figures_without_the_points_to_define_them_are_nan():
    nothing = metrics.confusion_matrix([], [], ["a", "b"])
    assert np.isnan([metrics.accuracy(nothing), metrics.macro(metrics.recall(nothing))]).all()
    assert np.isnan(metrics.area(*metrics.roc_curve([True, True], [0.1, 0.2])[:2]))
    assert np.isnan(metrics.area(*metrics.roc_curve([], [])[:2]))


def test_a_label_outside_the_classes_is_named():
    with pytest.raises(ValueError, match="label 7"):
        metrics.confusion_matrix([0, 7], [0, 0], [0, 1])


def test_folds_are_even_within_each_class_and_overall():
    y = np.repeat([0, 1, 2], [23, 11, 3])
    folds = metrics.stratified_folds(y, 5, 0)
    for members in (y == 0, y == 1, y == 2, y >= 0):
        assert np.ptp(np.bincount(folds[members], minlength=5)) <= 1
    assert (folds != metrics.stratified_folds(y, 5, 1)).any()


def test_cross_validation_agrees_on_the_same_folds():
    X, y = blobs()
    expected = cross_val_score(core.GaussianNB(), X, y, cv=PredefinedSplit(metrics.stratified_folds(y, 4, 2)))
    assert_allclose(metrics.cross_validate(core.GaussianNB(), X, y, 4, 2).accuracies, expected)


def test_each_point_is_hidden_once_and_gets_the_label_given_then():
    y, hidden = np.array(list("aaaabbbbbb")), []
    result = metrics.out_of_fold(y, lambda seen: hidden.append(~seen) or "ab"[len(hidden) - 1], k=2)
    assert np.sum(hidden, axis=0).tolist() == [1] * 10
    assert (result.predicted == "a").tolist() == hidden[0].tolist()
    assert result.accuracies.tolist() == [0.4, 0.6]


def test_cross_validation_survives_a_class_of_one_point():
    result = metrics.cross_validate(core.KNearestNeighbors(1), [[0], [1], [2], [9]], [0, 0, 0, 1], k=2)
    assert result.predicted.tolist() == [0, 0, 0, 0]


@pytest.mark.filterwarnings("error")
def test_softmax_keeps_the_winner_and_dividing_by_the_sum_may_not():
    assert_allclose(scores.normalise([-1, -3], "raw"), [-1, -3])
    assert_allclose(scores.normalise([-1, -3], "sum"), [0.25, 0.75])
    assert_allclose(scores.normalise([-1, -3], "softmax"), scores.sigmoid([2, -2]))
    assert np.isnan(scores.normalise([0.1, 0.2, -0.3], "sum")).all()
    assert_allclose(scores.softmax([1e6, 0]), scores.sigmoid([1e6, -1e6]), atol=1e-300)


def test_losses_at_a_wrong_a_borderline_and_a_safe_margin():
    margins = np.array([-1.0, 0.0, 3.0])
    assert losses.zero_one(margins).tolist() == [1, 1, 0]
    assert losses.perceptron(margins).tolist() == [1, 0, 0]
    assert losses.squared(margins).tolist() == [4, 1, 4]
    assert losses.hinge(margins).tolist() == [2, 1, 0]
    assert_allclose(losses.log(margins), np.log(1 + np.exp(-margins)))
    assert losses.log(-1e6) == 1e6


def test_logit_undoes_the_sigmoid():
    assert_allclose([scores.logit(float(p)) for p in scores.sigmoid([-3, 0, 2])], [-3, 0, 2], atol=1e-12)
