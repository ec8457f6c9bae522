"""The kernel SVM against its textbook form and scikit-learn, on awkward data, and when it cannot finish."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from linclass_core import KernelSVM, kernel_svm
from linclass_core.budget import supervised
from linclass_core.shared.status import Status
from tests.core.problems import SQUARE, XOR, blobs

pytestmark = pytest.mark.filterwarnings("error")

# The last has too many monomials to be solved on them.
kernels = pytest.mark.parametrize(
    ("settings", "features"),
    [
        ({"kernel": "rbf", "gamma": 1.0}, 2),
        ({"kernel": "rbf", "gamma": 0.2}, 5),
        ({"kernel": "poly", "gamma": 0.5, "degree": 3}, 2),
        ({"kernel": "poly", "gamma": 0.3, "degree": 2}, 4),
        ({"kernel": "poly", "gamma": 0.05, "degree": 3}, 12),
    ],
    ids=str,
)


def gram(A, B, kernel, **settings):
    return pairwise_kernels(A, B, kernel, filter_params=True, coef0=1, **settings)


@kernels
@pytest.mark.parametrize("seed", range(2))
def test_the_fit_equals_its_textbook_form(settings, features, seed):
    X, y = blobs(seed, n=41, classes=2, features=features, distance=0.7)
    a, w0 = kernel_svm.kernel_svm(gram(X, X, **settings), 2 * y - 1, C=2)
    model = KernelSVM(C=2, **settings).fit(X, y)
    assert_allclose(model.decision_function(X), gram(X, X, **settings) @ a + w0, atol=1e-4)


@kernels
@pytest.mark.parametrize(("seed", "C"), [(0, 0.3), (1, 1), (2, 20)])
def test_two_classes_agree_with_svc(settings, features, seed, C):
    X, y = blobs(seed, n=121, classes=2, features=features, distance=0.7)
    ours, theirs = KernelSVM(C, **settings).fit(X, y), SVC(C=C, coef0=1, tol=1e-8, **settings).fit(X, y)
    assert ours.status_ is Status.CONVERGED
    assert_allclose(ours.decision_function(-X), theirs.decision_function(-X), atol=1e-3, rtol=1e-3)
    assert_array_equal(ours.support_, np.sort(theirs.support_))
    assert_allclose(ours.dual_coef_, theirs.dual_coef_[:, theirs.support_.argsort()], atol=2e-3 * C)


@kernels
def test_more_classes_are_one_vs_rest_and_scores_are_sums_over_the_support_vectors(settings, features):
    X, y = blobs(classes=4, features=features)
    ours, theirs = KernelSVM(**settings).fit(X, y), OneVsRestClassifier(SVC(coef0=1, tol=1e-8, **settings)).fit(X, y)
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-3)
    sums = gram(X, ours.support_vectors_, **settings) @ ours.dual_coef_.T + ours.intercept_
    assert_allclose(ours.decision_function(X), sums, atol=1e-4)


@pytest.mark.parametrize("gamma", [1, 30])
def test_more_points_than_one_working_set_agree_with_svc(gamma):
    X, y = blobs(n=600, classes=2, distance=1)
    ours = KernelSVM(gamma=gamma).fit(X, y)
    assert ours.status_ is Status.CONVERGED
    assert_allclose(ours.decision_function(X), SVC(gamma=gamma, tol=1e-6).fit(X, y).decision_function(X), atol=1e-2)


@pytest.mark.parametrize("kernel", ["rbf", "poly"])
def test_either_kernel_learns_xor(kernel):
    assert KernelSVM(10, kernel).fit(SQUARE, XOR).predict(SQUARE).tolist() == XOR


def test_the_gaussian_kernel_ignores_the_origin_and_a_far_outlier():
    X, y = blobs(classes=2)
    near, far = (KernelSVM().fit(np.r_[[[place, place]], X] + 1e6, np.r_[0, y]) for place in (30, 1e12))
    expected = KernelSVM().fit(np.r_[[[30, 30]], X], np.r_[0, y]).decision_function(X)
    assert_allclose([near.decision_function(X + 1e6), far.decision_function(X + 1e6)], [expected] * 2, atol=1e-5)


def test_the_polynomial_kernel_converges_on_unscaled_features():
    X, y = blobs(classes=2)
    model = KernelSVM(kernel="poly").fit(30 * X + 500, y)
    assert model.status_ is Status.CONVERGED
    assert model.score(30 * X + 500, y) > 0.9


@pytest.mark.parametrize("features", [2, 12])
def test_powers_that_would_overflow_are_refused(features):
    X, y = blobs(features=features)
    with pytest.raises(ValueError, match="too large to raise to the power 3"):
        KernelSVM(kernel="poly").fit(1e60 * X, y)


@pytest.mark.parametrize("setting", [{"C": 0}, {"kernel": "sigmoid"}, {"gamma": "scale"}, {"degree": 1.5}], ids=str)
def test_bad_settings_are_refused_by_name(setting):
    with pytest.raises(ValueError, match=f"{next(iter(setting))} must be"):
        KernelSVM(**setting).fit(SQUARE, XOR)


def test_running_out_of_steps_is_not_called_convergence(monkeypatch):
    monkeypatch.setattr(kernel_svm, "STEPS_A_POINT", 1)
    model = KernelSVM(C=1e12, gamma=0.01).fit(*blobs(classes=2, distance=0.3))
    assert (model.status_, model.cut_short_) == (Status.STEP_LIMIT, False)


@pytest.mark.parametrize("kernel", ["rbf", "poly"])
def test_a_large_fit_can_be_stopped_and_never_holds_the_whole_kernel_matrix(kernel):
    X, y = blobs(n=5000, classes=10, distance=4)
    tracemalloc.start()
    try:
        with supervised(lambda: True):
            model = KernelSVM(kernel=kernel).fit(X, y)
        scores, peak = model.decision_function(X), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (model.status_, model.cut_short_) == (Status.STEP_LIMIT, True)
    assert np.isfinite(scores).all()
    assert peak < 8 * len(X) ** 2 / 10
