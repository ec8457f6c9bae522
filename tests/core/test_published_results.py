"""Results from textbooks and courses, on their own data."""

import os
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_iris

import linclass_core as core
from linclass_core.shared.status import Status
from tests.core.problems import weights_of


def reference(name, label_column=-1):
    folder = os.environ.get("LINCLASS_REFERENCE_DATA")
    if not folder:
        pytest.skip("LINCLASS_REFERENCE_DATA is not set, so the published data sets are not available")
    table = np.loadtxt(Path(folder, "reference", name), delimiter=",", skiprows=1, dtype=str)
    return np.delete(table, label_column, axis=1).astype(float), table[:, label_column]


def errors(model, X, y):
    return int((model.predict(X) != y).sum())


@pytest.mark.parametrize(
    ("model", "error"),
    [(core.LeastSquares(), 0.270), (core.KNearestNeighbors(k=15), 0.155), (core.KNearestNeighbors(k=1), 0)],
    ids=repr,
)
def test_training_errors_on_the_esl_mixture(model, error):
    X, y = reference("esl_mixture.csv")
    assert errors(model.fit(X, y), X, y) / len(y) == error


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        (core.LeastSquares(), (252, 308)),
        (core.LinearDiscriminant(), (167, 257)),
        (core.FisherDiscriminant(), (167, 257)),
        (core.QuadraticDiscriminant(), (6, 244)),
        (core.LogisticRegression(l2=0), (118, 237)),
    ],
    ids=repr,
)
def test_error_counts_on_the_esl_vowels(model, expected):
    train, test = reference("esl_vowel_train.csv", 0), reference("esl_vowel_test.csv", 0)
    model.fit(*train)
    assert (errors(model, *train), errors(model, *test)) == expected


@pytest.mark.parametrize("solver", ["newton", "gradient"])
def test_logistic_weights_on_the_exam_scores(solver):
    model = core.LogisticRegression(l2=0, solver=solver).fit(*reference("ex2data1.csv"))
    assert model.status_ is Status.CONVERGED
    assert_allclose(weights_of(model), [[-25.1613, 0.20623, 0.20147]], rtol=5e-5)
    assert model.predict_proba([[45, 85]])[0, 1] == pytest.approx(0.7763, abs=5e-5)


def test_accuracy_of_a_degree_six_polynomial_on_the_microchips():
    X, y = reference("ex2data2.csv")
    model = core.WithBasis(core.PolynomialBasis(degree=6), core.LogisticRegression(l2=1)).fit(X, y)
    assert model.score(X, y) == pytest.approx(0.8305, abs=5e-5)


def test_logistic_weights_on_hours_of_study():
    model = core.LogisticRegression(l2=0).fit(*reference("wikipedia_hours.csv"))
    assert_allclose(weights_of(model), [[-4.077713, 1.504645]], atol=1e-6)


def test_joint_densities_of_the_person_to_classify():
    model = core.GaussianNB(ddof=1).fit(*reference("wikipedia_person.csv"))
    assert model.classes_.tolist() == ["female", "male"]
    assert_allclose(np.exp(model.predict_joint_log_proba([[6, 130, 8]])), [[5.378e-4, 6.198e-9]], rtol=1e-3)


def test_default_perceptron_is_patient_enough_for_the_narrow_gap_between_iris_sepals():
    X, y = load_iris(return_X_y=True)
    model = core.Perceptron().fit(X[:100, :2], y[:100])
    assert model.status_ is Status.CONVERGED
    assert model.n_epochs_ > 500


def test_unpenalised_softmax_on_iris_notices_that_setosa_alone_is_separable():
    X, y = load_iris(return_X_y=True)
    model = core.LogisticRegression(l2=0).fit(X, y)
    assert model.status_ is Status.NO_FINITE_OPTIMUM
    assert "others overlap" in model.notes_[0]
    assert errors(model, X, y) == 2
