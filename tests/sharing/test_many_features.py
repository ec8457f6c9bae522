"""Scripts and the cross-check, on more than two features."""

import numpy as np
import pytest

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.data.sources import recipe
from linclass_app.fitting import fit_points
from linclass_app.opening import new_scene
from linclass_app.panels.feature_controls import NAME, change_features
from linclass_app.sharing import cross_check
from linclass_app.sharing.models import in_scikit_learn
from linclass_app.sharing.script import write_script
from tests.sharing.fits import run

TICKED = ["0", "2", "6", "9", "10", "11"]
ALIKE = ["least_squares", "svm", "kernel_svm", "logistic", "gaussian_nb", "bernoulli_nb", "lda", "qda"]


def wine(key, **settings):
    scene = change_features(new_scene(recipe("wine"), method(key, **settings), 0.25), NAME, TICKED)
    return scene, fit_points(scene.points, scene.method)


@pytest.mark.parametrize("key", [key for key, entry in CATALOGUE.items() if entry.learns])
def test_the_script_holds_the_ticked_features_and_predicts_as_the_board_does(key):
    scene, fit = wine(key, standardize=key != "multinomial_nb")
    names = run(write_script(scene, fit))
    assert (names["X"].tolist(), tuple(names["AXES"])) == (scene.points.X.tolist(), scene.feature_names)
    assert np.array_equal(names["predicted"], fit.predicted)


@pytest.mark.parametrize("key", ALIKE)
def test_scikit_learn_agrees_at_the_points_and_between_them(key):
    scene, fit = wine(key, standardize=True)
    equivalent, places = in_scikit_learn(fit), cross_check.places_to_ask(fit, scene.frame)
    ours, theirs = cross_check.our_answers(fit, places), cross_check.their_answers(fit, equivalent, places)
    found = cross_check.compare(fit, ours, theirs)
    assert found.same_points == found.points == 178
    assert found.same_places >= 0.999 * found.places
    assert np.array_equal(run(write_script(scene, fit, equivalent))["predicted"], fit.predicted)
