"""Experiments on texts."""

from dataclasses import replace

import numpy as np
import pytest

from linclass_app.catalogue import method
from linclass_app.experiments.series import Case, Series
from linclass_app.experiments.world import BOOTSTRAP, ORDER, World
from linclass_app.fitting import build
from linclass_app.scene import edits
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.planes import view_of
from linclass_core import BagOfWords
from tests.words.texts import few, messages


@pytest.mark.parametrize("classifier", ["multinomial_nb", "logistic"])
def test_a_run_learns_no_word_from_the_texts_that_it_is_tested_on(classifier):
    scene = messages(classifier)
    scene = edits.erase(scene, scene.points.ids[150:])
    scene = edits.hold_out(scene, scene.points.ids, False)
    view = view_of(Shot(scene), None)
    world, texts = World(scene, BOOTSTRAP, view), scene.points.values[:, 0]
    draw = world.draw(0, len(texts))
    bag = BagOfWords().fit(texts[~draw.tested])
    assert np.compress(draw.words, scene.feature_names).tolist() == list(bag.vocabulary_)

    series = Series(world, Case(scene.method, len(texts), mapped=True))
    series.extend(1)
    model = build(scene.method, scene.points).fit(draw.sample.X, draw.sample.y)
    assert np.array_equal(series.votes[draw.tested, 1], model.predict(bag.transform(texts[draw.tested])))
    places = np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]])
    [line], weights = series.lines, scene.method.entry.weights(model)[0]
    assert line[0] + places @ line[1:] == pytest.approx(
        weights[0] + view.plane.rows(places)[:, draw.words] @ weights[1:]
    )


def test_a_perceptron_that_picks_its_mistakes_at_random_is_repeated_on_texts():
    scene = replace(few(), method=method("perceptron", shuffle="random_mistake"))
    series = Series(World(scene, ORDER), Case(scene.method, len(scene.points)))
    series.extend(3)
    assert series.values("training_error").tolist() == [0, 0, 0]


def test_a_sample_with_no_vocabulary_has_no_fit():
    scene = few(min_count=4)
    series = Series(World(scene, BOOTSTRAP), Case(scene.method, 3))
    series.extend(2)
    assert (len(series.runs), series.fitted) == (2, 0)
    assert "Fewest texts" in series.refusal
