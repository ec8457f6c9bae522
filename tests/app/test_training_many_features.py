"""What Training sends for more than two features."""

import numpy as np
import pytest

from linclass_app.hosts.server.wire import encode
from linclass_app.panels import progress, weight_space
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.features import with_features
from linclass_app.stage.fields import grid_over
from linclass_app.stage.shot import Shot
from pages import training
from tests.app.test_training import plots_of, run_of
from tests.support.pictures import blocks_of
from tests.support.wide import clouds, measured


def test_other_features_are_another_run():
    scene = measured("iris", "perceptron", max_epochs=1)
    scenes = [with_features(scene, columns) for columns in [(0, 1, 2), (0, 1, 3)]]
    assert len({run_of(training.draw(Shot(each)))["id"] for each in scenes}) == 2


def test_weight_space_names_the_features_of_its_weights():
    axes = plots_of(training.draw(Shot(measured("cancer"))))["weights"]["axes"]
    assert axes == ("w₁: mean radius", "w₂: mean texture")


@pytest.mark.parametrize("settings", [{"l2": 3.0}, {"l1": 2.0, "fit_intercept": False}], ids=str)
def test_the_contours_are_those_of_the_whole_loss(settings):
    fit = Shot(clouds(2, 7, **settings)).fit()
    field = weight_space.contours(fit, (-1, 1, -2, 2), fine=False)
    weights = np.tile(fit.weights, (field["values"].size, 1, 1))
    weights[:, 0, 1:3] = grid_over(field["box"], *field["values"].shape).reshape(-1, 2)
    losses = fit.estimator.trace_.objective.losses(weights)
    np.testing.assert_allclose(field["values"].ravel(), (losses - losses.min()) / np.ptp(losses), atol=1e-6)


def test_the_curves_measure_fewer_steps_of_more_features():
    fits = [Shot(clouds(2, width, "adaline", size=600, max_epochs=1)).fit() for width in (3, 200)]
    narrow, wide = (len(progress.measure(fit, fine=False).steps) for fit in fits)
    assert 2 <= wide < narrow / 4


@pytest.mark.parametrize(
    ("key", "settings"),
    [
        ("adaline", {"standardize": True, "max_epochs": 2}),
        ("adaline", {"solver": "gradient", "max_epochs": 40}),
        ("logistic", {"max_epochs": 6}),
        ("perceptron", {}),
    ],
)
def test_a_replay_and_a_key_of_7850_weights_stay_small(key, settings):
    scene = clouds(10, 784, key, size=60, **settings)
    shot = Shot(scene)
    assert len(encode(run_of(training.draw(shot)))) < 800_000
    [answer_key] = blocks_of(training.draw(Shot(with_knobs(scene, worksheet=True, sheet="steps"))), "answer_key")
    assert len(encode(answer_key)) < 2_500_000
