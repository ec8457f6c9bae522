"""Scripts and the cross-check on the installed scikit-learn. `make test-oldest` runs this file on the oldest."""

import re
import warnings

import numpy as np
import pytest
import sklearn.linear_model

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.checks import Refused
from linclass_app.data.sources import recipe
from linclass_app.fitting import fit_points
from linclass_app.methods.entry import Entry
from linclass_app.methods.scikit_learn import releases
from linclass_app.methods.scikit_learn.calls import Call, source
from linclass_app.methods.scikit_learn.equivalent import Equivalent, NoEquivalent
from linclass_app.opening import new_scene
from linclass_app.scene import edits
from linclass_app.sharing import cross_check
from linclass_app.sharing.models import in_scikit_learn, known_differences
from linclass_app.sharing.script import write_script
from tests.sharing.fits import fits, overlapping, run
from tests.support.server import ROOT

# An entry that says nothing of scikit-learn has no equivalent, and this one says that it has none.
WITH_EQUIVALENTS = [
    key
    for key, entry in CATALOGUE.items()
    if type(entry).equivalent is not Entry.equivalent and key != "softmax_squared"
]


def agreement(scene, fit, equivalent=None):
    places = cross_check.places_to_ask(fit, scene.frame)
    theirs = cross_check.their_answers(fit, equivalent or in_scikit_learn(fit), places)
    return cross_check.compare(fit, cross_check.our_answers(fit, places), theirs)


@pytest.mark.filterwarnings("ignore:This needs scikit-learn", "error::FutureWarning")
@pytest.mark.parametrize("key", WITH_EQUIVALENTS)
@pytest.mark.slow
def test_scikit_learn_agrees_unless_a_difference_is_stated_and_its_script_does_what_was_measured(key):
    identical = 0
    unbiased = key in ("lda", "qda") and releases.installed() < (1, 9, 1)
    for scene, fit in fits(key, **({"ddof": 1} if unbiased else {})):
        equivalent = in_scikit_learn(fit)
        if isinstance(equivalent, NoEquivalent):
            continue
        found, script = agreement(scene, fit), write_script(scene, fit, equivalent)
        assert "linclass_core" not in script
        assert np.sum(run(script)["predicted"] == fit.predicted) == found.same_points, fit.method
        identical += found.same_predictions
        if not known_differences(equivalent):
            assert found.same_points == found.points, fit.method
            # libsvm keeps its kernel in single precision.
            assert found.places - found.same_places <= (2 if key == "svm" else 0), fit.method
            assert (found.probability_gap or 0) < 1e-6, fit.method
            assert (found.weight_gap or 0) < (1e-3 if key == "svm" else 1e-6), fit.method
    assert identical >= 6


def test_the_cross_check_notices_a_different_model():
    scene = overlapping(2)
    other = Equivalent(Call("sklearn.linear_model.LogisticRegression", C=0.01))
    found = agreement(scene, fit_points(scene.points, method("logistic")), other)
    assert found.same_points < found.points == 100
    assert found.same_places < found.places
    assert min(found.probability_gap, found.weight_gap) > 0.1


def test_libsvm_is_stopped_on_data_that_would_keep_it_for_minutes(monkeypatch):
    monkeypatch.setattr(cross_check, "MOST_SVM_WORK", 1_000_000)
    scene = new_scene(recipe("cancer", {"x": 3, "y": 23}))
    found = agreement(scene, fit_points(scene.points, method("svm", C=1000.0)))
    assert any("terminated early" in remark for remark in found.remarks)


def test_a_refusal_by_scikit_learn_is_a_sentence():
    scene = edits.add(edits.add_class(new_scene(recipe("blobs"))), [[4, 4]], 2)
    with pytest.raises(Refused, match="scikit-learn could not fit these points: y has only 1 sample"):
        agreement(scene, fit_points(scene.points, method("qda")))


@pytest.mark.parametrize("key", ["lda", "qda"])
@pytest.mark.parametrize("ddof", [0, 1])
def test_a_script_says_which_release_it_needs_exactly_when_its_own_differs(key, ddof):
    scene = overlapping(3)
    fit = fit_points(scene.points, method(key, ddof=ddof))
    equivalent = in_scikit_learn(fit)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        model = run(write_script(scene, fit, equivalent))["model"]
    differs = np.abs(model.predict_proba(fit.points.X) - fit.model.predict_proba(fit.points.X)).max() > 1e-9
    said = [str(warning.message) for warning in caught if "1.9.1" in str(warning.message)]
    assert said == list(known_differences(equivalent))
    assert len(said) == differs


@pytest.mark.parametrize(
    ("release", "penalty"), [("1.9.1", "C=0.25"), ("1.10.0", "alpha=4.0"), ("1.10.dev0", "alpha=4.0")]
)
def test_logistic_regressions_penalty_is_named_as_the_readers_release_names_it(monkeypatch, release, penalty):
    scene = overlapping(2)
    fit = fit_points(scene.points, method("logistic", l2=4.0, standardize=True))
    equivalent, given = in_scikit_learn(fit), {}
    real = sklearn.linear_model.LogisticRegression
    monkeypatch.setattr(sklearn, "__version__", release)
    monkeypatch.setattr("sklearn.linear_model.LogisticRegression", lambda **settings: given.update(settings) or real())
    names = run(write_script(scene, fit, equivalent))
    assert [f"{key}={given[key]}" for key in ("C", "alpha") if key in given] == [penalty]
    assert f"LogisticRegression({penalty}," in source(equivalent.model.on(names["VERSION"]))


def test_an_unpenalised_logistic_regression_agrees():
    scene = overlapping(2)
    assert agreement(scene, fit_points(scene.points, method("logistic", l2=0.0))).weight_gap < 1e-6


def test_a_script_asks_for_the_oldest_release_that_is_tested():
    scene = overlapping(2)
    fit = fit_points(scene.points, method("lda"))
    allowed = re.search(r"scikit-learn>=[\d.]+", (ROOT / "requirements.txt").read_text())[0]
    script = write_script(scene, fit, in_scikit_learn(fit))
    assert f'pip install "{allowed}"' in script
    assert run(script)["VERSION"] == releases.installed()


def test_a_cross_check_that_runs_out_of_time_compares_a_sample_of_both_points_and_places():
    scene = new_scene(recipe("blobs", {"size": 2000}))
    fit = fit_points(scene.points, method("logistic"))
    places = cross_check.places_to_ask(fit, scene.frame)
    for our_seconds, their_seconds in (0, 60), (60, 0):
        theirs = cross_check.their_answers(fit, in_scikit_learn(fit), places, their_seconds)
        found = cross_check.compare(fit, cross_check.our_answers(fit, places, our_seconds), theirs)
        assert found.cut_short
        assert found.same_predictions
        assert found.points + found.places == cross_check.FIRST_BATCH
        assert min(found.points, found.places) > 5
    whole = agreement(scene, fit)
    assert (whole.cut_short, whole.points, whole.places) == (False, 2000, 3600)
