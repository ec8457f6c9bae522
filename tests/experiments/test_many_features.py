"""Experiments on more than two features, and the weights against a penalty."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from linclass_app.catalogue import method
from linclass_app.data.sources import recipe
from linclass_app.experiments.experiment import Experiment
from linclass_app.experiments.series import Case, Series
from linclass_app.experiments.world import BOOTSTRAP, FRESH, ORDER, World
from linclass_app.opening import new_scene
from linclass_app.stage.shot import Memory, Shot
from linclass_app.stage.views.planes import view_of
from pages.experiments import PAGE
from tests.experiments.test_page import act
from tests.support.pictures import blocks_of, words_of


def with_all(data, classifier, **knobs):
    return act(new_scene(recipe(data), classifier, 0.25), **{"data.all_features": None}, **knobs)


def finished(scene):
    memory = Memory()
    while True:
        picture = PAGE.draw(shot := Shot(scene, memory=memory))
        if not shot.unfinished:
            return picture


@pytest.mark.parametrize("question", ["spread", "size", "setting"])
@pytest.mark.parametrize("key", ["least_squares", "knn"])
def test_every_question_is_answered_on_all_of_iris(question, key):
    (bar,) = blocks_of(finished(with_all("iris", method(key), experiment=question, runs=20)), "progress")
    assert bar["done"] == bar["total"] >= 20


def test_a_runs_boundary_and_map_are_its_fit_in_the_plane_and_its_error_is_that_of_all_features():
    scene = with_all("cancer", method("lda", threshold=0.3))
    shot = Shot(scene)
    fit, view = shot.fit(), view_of(shot, None)
    series = Series(world := World(scene, ORDER, view), Case(scene.method, world.size, mapped=True))
    series.extend(1)
    expected = fit.predict(view.plane.rows(world.nodes))
    assert 0 < expected.mean() < 1
    assert np.array_equal(series.map_votes[:, 1], expected)
    assert np.array_equal(series.lines[0][0] + world.nodes @ series.lines[0][1:] > 0, expected)
    assert series.values("test_error") == pytest.approx(1 - fit.accuracy(held_out=True))


def test_ticking_other_features_starts_the_runs_again():
    scene = act(with_all("wine", method("lda")), **{"data.features": ["0", "1"]})
    other = act(scene, **{"data.features": ["0", "1", "2"]})
    assert World(scene, BOOTSTRAP).key != World(other, BOOTSTRAP).key


def test_the_weights_against_l1_are_scikit_learns_and_end_at_zero():
    scene = with_all("cancer", method("logistic", l2=0.0, standardize=True), experiment="setting", swept="l1")
    picture = finished(act(scene, curve="weights"))
    (chart,) = blocks_of(picture, "chart")
    drawn = {trace["name"]: dict(zip(trace["customdata"], trace["y"], strict=True)) for trace in chart["traces"]}
    X, labels = scene.points.training
    theirs = LogisticRegression(C=0.1, l1_ratio=1, solver="saga", tol=1e-7, max_iter=10_000)
    weights = theirs.fit(StandardScaler().fit_transform(X), labels).coef_[0]
    assert [drawn[name][10.0] for name in scene.feature_names] == pytest.approx(weights, abs=5e-3)
    assert not any(each[1000.0] for each in drawn.values())
    assert f"Of the 30 weights, {(weights == 0).sum()} are exactly 0." in words_of(
        finished(act(scene, curve="weights", pick_value=10))
    )


@pytest.mark.slow
def test_ten_thousand_runs_are_all_counted():
    scene = act(new_scene(recipe("blobs", {"size": 10}), method("least_squares")), runs=10_000)
    experiment = Experiment(World(scene, FRESH), [Case(scene.method, 10)], scene.knobs["runs"])
    while experiment.is_running:
        experiment.advance(1.0)
    assert (experiment.series[0].votes.sum(axis=1) == 10_000).all()


@pytest.mark.parametrize(
    ("classifier", "reason"),
    [
        (method("least_squares", basis="polynomial", degree=3), "Degree 3 on 30 features makes 5,455 terms"),
        (method("least_squares", basis="terms"), "is for one or two features"),
    ],
)
def test_an_experiment_fits_nothing_that_the_playground_refuses(classifier, reason):
    words = words_of(finished(with_all("cancer", classifier, runs=20)))
    assert "20 runs had no fit" in words
    assert reason in words


def test_a_sweep_of_the_degree_runs_as_far_as_the_terms_are_allowed():
    words = words_of(finished(with_all("wine", method("gaussian_nb"), experiment="setting", swept="degree", runs=20)))
    assert "Degree 4 on 13 features makes 2,379 terms" in words


@pytest.mark.parametrize("key", ["own_weights", "own_gaussians"])
def test_a_typed_model_of_many_features_ends_its_runs(key):
    (bar,) = blocks_of(finished(with_all("cancer", method(key), runs=20)), "progress")
    assert bar["done"] == bar["total"] == 20
