"""The core fits into scikit-learn's tools without depending on it, and refuses bad input by name."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_classifiers_train, check_estimator

import linclass_core as core
from tests.core.problems import AND, MODELS, SQUARE, blobs, every_model


@pytest.mark.filterwarnings("ignore:Estimator .* does not inherit")
@pytest.mark.parametrize("model", [*MODELS, core.PolynomialBasis(), core.GaussianBasis()], ids=repr)
@pytest.mark.slow
def test_scikit_learns_estimator_checks_pass(model):
    results = check_estimator(model, on_fail=None, on_skip=None)
    assert len(results) > 40
    failures = {result["check_name"]: str(result["exception"]) for result in results if result["status"] == "failed"}
    if isinstance(model, core.MultinomialNB):
        # This one check ignores the tag that says the model takes no negative values.
        failures.pop("check_decision_proba_consistency", None)
    if isinstance(getattr(model, "estimator", model), core.KNearestNeighbors) and hasattr(model, "predict_proba"):
        # This one wants a tied vote to go to the first class, and ours goes to the nearest. So it runs without ties.
        failures.pop("check_classifiers_train", None)
        weights = next(key for key in model.get_params() if key.endswith("weights"))
        check_classifiers_train(type(model).__name__, clone(model).set_params(**{weights: "distance"}))
    assert failures == {}


def test_grid_search_tunes_a_nested_setting_inside_a_pipeline():
    X = np.random.RandomState(0).randn(120, 2)
    y = np.hypot(*X.T) > 1.1
    pipeline = make_pipeline(StandardScaler(), core.WithBasis(core.PolynomialBasis(), core.LogisticRegression()))
    search = GridSearchCV(pipeline, {"withbasis__basis__degree": [1, 2]}, scoring="roc_auc").fit(X, y)
    assert search.best_params_ == {"withbasis__basis__degree": 2}
    assert core.decision_regions(search, [0, 3], [0]).tolist() == [[False, True]]


@pytest.mark.parametrize("classes", [2, 3])
def test_decision_boundary_display_draws_every_model(classes):
    axes = pytest.importorskip("matplotlib.figure").Figure().subplots()
    X, y = blobs(classes=classes)
    for model in MODELS:
        fitted = clone(model).fit(np.abs(X), y)
        display = DecisionBoundaryDisplay.from_estimator(fitted, np.abs(X), grid_resolution=12, ax=axes)
        assert display.response.shape[:2] == (12, 12)


def test_the_core_loads_nothing_but_numpy_and_the_standard_library():
    script = """
import importlib, pkgutil, sys, numpy.random
before = set(sys.modules)
import linclass_core
for module in pkgutil.walk_packages(linclass_core.__path__, "linclass_core."):
    importlib.import_module(module.name)
linclass_core.LinearSVM().fit([[0], [1]], [0, 1]).predict([[2]])
print(*{name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names - {"numpy"})
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["linclass_core"]


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([[0, 1], [np.nan, 1]], [0, 1], r"NaN, first at X\[1, 0\]"),
        ([[0, 1], [None, 1]], [0, 1], "NaN"),
        (pd.DataFrame({"a": pd.array([1, None], dtype="Int64"), "b": [0.5, 1]}), [0, 1], "NaN"),
        ([[0, 1], [1, -np.inf]], [0, 1], "infinity"),
        ([[0, 1], [1, 1e300]], [0, 1], "too large"),
        ([[0, 1], [1]], [0, 1], "different lengths"),
        ([["a", 1], [1, 2]], [0, 1], "numbers only"),
        ([0, 1], [0, 1], "must be 2-D"),
        (np.empty((0, 2)), [], "empty"),
        (SQUARE, [0, 1], "4 points but 2 labels"),
        (SQUARE, np.eye(4), "1d array"),
        (SQUARE, [0, 1, np.nan, 1], "NaN"),
        (SQUARE, ["a", "b", np.nan, "a"], "missing label"),
        (SQUARE, ["a", None, "b", "a"], "missing label"),
        (SQUARE, ["a", 1, 1, "a"], "mixes labels"),
        (SQUARE, [1, 1, 1, 1], "only one class"),
    ],
)
def test_bad_data_is_refused_by_name(X, y, cause):
    for model in MODELS:
        with pytest.raises(ValueError, match=cause):
            clone(model).fit(X, y)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (core.LeastSquares(encoding="binary"), "encoding must be one of"),
        (core.LeastSquares(l2=-1), "l2"),
        (core.Perceptron(learning_rate=0), "learning_rate"),
        (core.Perceptron(max_epochs=2.5), "max_epochs"),
        (core.Perceptron(variant="voted"), "variant"),
        (core.Adaline(initial_weights=[1, 2]), r"shape \(1, 3\)"),
        (core.LogisticRegression(l2=np.nan), "l2"),
        (core.LogisticRegression(solver="lbfgs"), "solver"),
        (core.GaussianNB(priors=[0.5, 0.6]), "sum to 1"),
        (core.GaussianNB(priors=[1.0]), "each of the 2 classes"),
        (core.LinearDiscriminant(priors="flat"), "priors"),
        (core.LinearDiscriminant(priors={0: 0.5, 1: 0.5}), "one number for each class"),
        (core.QuadraticDiscriminant(ddof=-1), "ddof"),
        (core.BernoulliNB(binarize=[0, 1, 2]), "binarize"),
        (core.KNearestNeighbors(k=0), "whole number"),
        (core.KNearestNeighbors(metric="cosine"), "metric"),
        (core.LinearSVM(C=0), "C must be"),
        (core.OneVsRest(core.Perceptron), "must be a classifier"),
        (core.WithBasis(core.PolynomialBasis(degree=500), core.Perceptron()), "Lower the degree"),
        (core.WithBasis(core.GaussianBasis(centres=[1, 2]), core.Perceptron()), "centres"),
    ],
    ids=repr,
)
def test_bad_settings_are_refused_by_name(model, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(SQUARE, AND)


@every_model
def test_a_fitted_model_does_not_depend_on_the_callers_arrays(model):
    X, y = blobs()
    X = np.abs(X)
    queries, fitted = X.copy(), clone(model).fit(X, y)
    before = fitted.predict(queries)
    X[:], y[:] = 0, 0
    assert (fitted.predict(queries) == before).all()


def test_a_refused_fit_leaves_the_earlier_one_in_place():
    model = core.MultinomialNB().fit([[3, 0], [0, 3]], ["a", "b"])
    with pytest.raises(ValueError, match="a count cannot be negative"):
        model.fit([[-1], [2], [3]], [0, 1, 2])
    assert model.predict([[0, 5]]).tolist() == ["b"]


@every_model
def test_a_data_frame_with_its_columns_in_another_order_is_refused(model):
    frame = pd.DataFrame(SQUARE, columns=["a", "b"])
    fitted = clone(model).fit(frame, AND)
    assert fitted.predict(frame).tolist() == fitted.predict(SQUARE).tolist()
    with pytest.raises(ValueError, match="names and their order"):
        fitted.predict(frame[["b", "a"]])
    assert not hasattr(fitted.fit(SQUARE, AND), "feature_names_in_")
