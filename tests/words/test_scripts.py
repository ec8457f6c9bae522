"""Scripts and the cross-check, on texts."""

from dataclasses import replace

import numpy as np
import pytest

from linclass_app.catalogue import method
from linclass_app.fitting import fit_points
from linclass_app.scene.layout import with_held_out_share
from linclass_app.sharing import cross_check
from linclass_app.sharing.models import in_scikit_learn
from linclass_app.sharing.script import write_script
from tests.sharing.fits import run
from tests.words.texts import AWKWARD, SPAM, WANTED, messages, of_texts

METHODS = [
    *map(method, ("logistic", "multinomial_nb", "bernoulli_nb", "svm")),
    method("least_squares", l2=1.0),
    method("perceptron"),
    method("logistic", threshold=0.8),
]
SCRIPTS = ["Straße STRASSE étée\u0301", "می‌خواهم a_b 3.5 don't l’été", "免费领取 ก็ได้ 한국어"]


def some_messages(classifier):
    scene = with_held_out_share(messages(), 0.25)
    return replace(scene, points=scene.points.where(scene.points.ids < 200), method=classifier)


@pytest.mark.parametrize("classifier", METHODS, ids=lambda each: each.key)
def test_both_scripts_print_the_accuracies_on_screen(classifier, capsys):
    scene = some_messages(classifier)
    fit = fit_points(scene.points, classifier)
    for equivalent in None, in_scikit_learn(fit):
        assert np.array_equal(run(write_script(scene, fit, equivalent))["predicted"], fit.predicted)
        printed = capsys.readouterr().out
        assert printed == f"Training accuracy: {fit.accuracy():.1%}\nTest accuracy: {fit.accuracy(True):.1%}\n"


@pytest.mark.parametrize("counting", [{}, {"unit": "characters", "repeats": True, "min_count": 2}])
def test_a_script_keeps_the_texts_and_counts_them_as_the_board_does(counting):
    scene = of_texts(WANTED + SCRIPTS, SPAM + AWKWARD, **counting)
    fit = fit_points(scene.points, scene.method)
    for equivalent in None, in_scikit_learn(fit):
        names = run(write_script(scene, fit, equivalent))
        assert list(names["texts"]) == scene.points.values[:, 0].tolist()
        assert np.array_equal(names["X"].toarray(), scene.points.X.toarray())


@pytest.mark.parametrize("classifier", METHODS, ids=lambda each: each.key)
def test_the_cross_check_agrees_on_every_text(classifier):
    scene = some_messages(classifier)
    fit = fit_points(scene.points, classifier)
    places = cross_check.places_to_ask(fit, scene.frame)
    theirs = cross_check.their_answers(fit, in_scikit_learn(fit), places)
    found = cross_check.compare(fit, cross_check.our_answers(fit, places), theirs)
    assert (found.same_points, found.places, found.cut_short) == (200, 0, False)
    assert (found.weight_gap or 0) < 1e-3
