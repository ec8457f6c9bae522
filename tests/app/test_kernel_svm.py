"""The kernel SVM in the Playground."""

import re
from base64 import b64decode

import numpy as np
import pytest

from linclass_app.catalogue import method
from linclass_app.data.sources import recipe
from linclass_app.opening import new_scene
from linclass_app.sharing import cross_check
from linclass_app.sharing.models import in_scikit_learn
from linclass_app.stage.fields import grid_over
from linclass_app.stage.shot import Shot
from linclass_core import kernel_svm
from pages import playground
from tests.support.pictures import blocks_of, words_of

kernels = pytest.mark.parametrize("values", [{"gamma": 0.3}, {"kernel": "poly", "kernel_degree": 2, "gamma": 0.3}])


def shot_of(data="moons", **values):
    return Shot(new_scene(recipe(data), method("kernel_svm", **values), 0.25))


@kernels
def test_the_halos_are_the_support_vectors_and_the_dashes_are_where_the_score_is_one(values):
    shot = shot_of(**values)
    fit, (halos, *dashes) = shot.fit(), blocks_of(playground.draw(shot), "plot")[0]["marks"]
    assert np.array_equal(halos["places"], fit.estimator.support_vectors_)
    for level, field in zip((-1, 1), (mark["field"] for mark in dashes), strict=True):
        nodes = grid_over(field["box"], field["columns"], field["rows"]).reshape(-1, 2)
        assert np.array_equal(np.frombuffer(b64decode(field["labels"]), np.uint8), fit.scores(nodes) > level)


@kernels
def test_the_formula_shown_gives_the_models_scores(values):
    shot = shot_of(**values)
    total, kernel, _ = blocks_of(playground.draw(shot), "formula")[0]["lines"]
    terms, sign, bias = re.fullmatch(r"y = .*\^\{(\d+)\} a_n k_n (.) ([\d.]+)", total).groups()
    gamma, model, X = float(re.search(r"[\d.]+", kernel)[0]), shot.fit().estimator, shot.scene.points.X
    supports = model.support_vectors_
    if r"\exp" in kernel:
        k = np.exp(-gamma * np.square(X[:, None] - supports).sum(axis=2))
    else:
        k = (gamma * X @ supports.T + 1) ** int(kernel[-1])
    assert int(terms) == len(supports)
    assert k @ model.dual_coef_[0] + float(sign + bias) == pytest.approx(shot.fit().scores(X), abs=0.01)


def test_the_kernels_degree_is_not_the_basiss():
    fit = shot_of(kernel="poly", kernel_degree=2, basis="polynomial", degree=3, standardize=True).fit()
    assert (fit.estimator.degree, fit.basis.degree) == (2, 3)


def test_the_formula_says_when_the_kernel_sees_other_features():
    assert r"\lVert z - z_n" in words_of(playground.draw(shot_of(standardize=True)))
    assert r"\lVert \phi - \phi_n" in words_of(playground.draw(shot_of(basis="gaussian")))


def test_the_ending_tells_convergence_from_learning_by_heart_and_from_giving_up(monkeypatch):
    assert re.search(r"Converged in \d+ steps, on \d+ support vectors\.\n", words_of(playground.draw(shot_of())))
    assert "every training point" in words_of(playground.draw(shot_of(gamma=100.0, C=0.01)))
    monkeypatch.setattr(kernel_svm, "STEPS_A_POINT", 0.1)
    assert "before it had converged" in words_of(playground.draw(shot_of()))


@kernels
@pytest.mark.parametrize("data", ["moons", "iris"])
def test_scikit_learn_predicts_the_same(values, data):
    shot = shot_of(data, standardize=True, **values)
    fit = shot.fit()
    places = cross_check.places_to_ask(fit, shot.scene.frame)
    theirs = cross_check.their_answers(fit, in_scikit_learn(fit), places)
    assert cross_check.compare(fit, cross_check.our_answers(fit, places), theirs).same_predictions


def test_each_class_sums_over_its_own_support_vectors():
    shot = shot_of("iris", kernel="poly", kernel_degree=2)
    model = shot.fit().estimator
    terms = [int(count) for count in re.findall(r"n=1}\^{(\d+)}", words_of(playground.draw(shot)))]
    assert terms == (np.abs(model.dual_coef_) > 1e-5).sum(axis=1).tolist()
    assert terms[0] < len(model.support_)


@pytest.mark.parametrize(("standardize", "said"), [(False, True), (True, False)])
def test_it_says_when_the_sum_shown_would_drown_in_rounding(standardize, said):
    shot = shot_of("cancer", kernel="poly", kernel_degree=4, standardize=standardize)
    assert ("too large to add up" in words_of(playground.draw(shot))) == said
