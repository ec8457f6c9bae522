"""The recipe in the docs, and classifiers that give even less, work everywhere and are described truly."""

import importlib
import re
import sys
from dataclasses import replace

import numpy as np
import pytest

import linclass_core as core
from linclass_app import methods
from linclass_app.catalogue import CATALOGUE, method
from linclass_app.data.sources import recipe
from linclass_app.methods.entry import Entry
from linclass_app.methods.scikit_learn.equivalent import NoEquivalent
from linclass_app.opening import new_scene
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.method import Method
from linclass_app.sharing import link
from linclass_app.sharing.models import in_scikit_learn
from linclass_app.sharing.script import write_script
from linclass_app.sharing.source import source_files, textbook_form
from linclass_app.stage.shot import Probe, Shot, Viewing
from linclass_core.arrays import against_first
from linclass_core.estimator import Classifier, LinearClassifier, ProbabilisticClassifier
from linclass_core.shared.iterative import IterativeClassifier
from pages import compare, playground, training
from tests.support.pictures import blocks_of, words_of
from tests.support.server import ROOT

SETUPS = [
    (2, {}),
    (2, {"threshold": 0.7}),
    (2, {"basis": "polynomial", "standardize": True}),
    (4, {}),
    (4, {"basis": "gaussian"}),
    (4, {"multiclass": "one_vs_one"}),
    (4, {"multiclass": "one_vs_rest", "basis": "polynomial"}),
]


@pytest.fixture(params=["docs/adding-a-classifier.md", "tests/fixtures/examples-v2.md"], ids=["present", "released"])
def nearest_mean(request, tmp_path, monkeypatch):
    """Follow the recipe: its files join their packages, and its last block runs on the catalogue."""
    if "nearest_mean" in CATALOGUE:  # a reader has followed it, and the other tests need their entry
        yield method("nearest_mean")
        return
    text = (ROOT / request.param).read_text(encoding="utf-8").split("## adding-a-classifier.md")[-1]
    *files, (_, listing) = re.findall(r"```python\n# (\S+)\n(.*?)```", text, re.DOTALL)
    for path, code in files:
        (tmp_path / path).parent.mkdir(parents=True)
        (tmp_path / path).write_text(code, encoding="utf-8")
    for package in (core, methods):
        folder = tmp_path.joinpath(*package.__name__.split("."))
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(folder)])
    importlib.invalidate_caches()
    exec(listing, {"CATALOGUE": CATALOGUE})
    yield method("nearest_mean")
    del CATALOGUE["nearest_mean"]
    for package in (core, methods):
        del sys.modules[f"{package.__name__}.nearest_mean"], package.nearest_mean


class Bare(Classifier):
    def _fit(self, X, codes):
        self.centres_ = np.array([X[codes == k].mean(axis=0) for k in range(len(self.classes_))])

    def _scores(self, X):
        return against_first(-np.square(X - self.centres_[:, None]).sum(axis=2))


class Odds(Bare, ProbabilisticClassifier):
    pass


class Flat(LinearClassifier):
    def _fit(self, X, codes):
        means = Bare().fit(X, codes).centres_
        self._set_weights(against_first(np.c_[-0.5 * np.square(means).sum(axis=1), means]))


class Stepping(IterativeClassifier):
    def _fit(self, X, codes):
        teacher = core.Adaline(max_epochs=2).fit(X, codes)
        vars(self).update({name: getattr(teacher, name) for name in ("trace_", "status_", "n_iter_", "cut_short_")})
        self._set_weights(self.trace_.weights[-1])


def words_on_every_page(chosen, classes):
    """Draw each page and report, check the exported script, and return the Playground's words."""
    scene = replace(new_scene(recipe("blobs", {"classes": classes, "size": 20}), chosen, 0.25), compared=(chosen,) * 2)
    viewing, words = Viewing(probe=Probe("board", (0.5, 0.5))), []
    for report in ("counts", "roc", "precision_recall", "more"):
        words.append(words_of(playground.draw(Shot(with_knobs(scene, report=report, samples=True), viewing))))
    for page in (training, compare):
        picture = page.draw(Shot(with_knobs(scene, disagreement=True, solvers=True, start=(1.0, 1.0)), viewing))
        assert blocks_of(picture, "plot")[0]["field"]
    fit, names = Shot(scene).fit(), {}
    assert fit.accuracy() > 1 / classes
    exec(write_script(scene, fit), names)
    assert np.array_equal(names["predicted"], fit.predicted)
    assert isinstance(in_scikit_learn(fit), NoEquivalent)
    assert not re.search(r"\b(nan|None|Solved directly)\b", " ".join(words))
    return " ".join(words)


@pytest.mark.parametrize(("classes", "values"), SETUPS)
def test_the_recipe_works_on_every_page(nearest_mean, classes, values):
    words = words_on_every_page(nearest_mean.changed(power=1, **values), classes)
    assert ("two-class models" if "multiclass" in values else "Fitted to ") in words


def test_the_recipes_formula_follows_the_threshold(nearest_mean):
    assert r"\text{B}\text{ where } y > 0.7" in words_on_every_page(nearest_mean.changed(threshold=0.7), 2)


def test_the_recipe_travels_in_a_link(nearest_mean):
    scene = new_scene(recipe("blobs"), method("knn").switched("nearest_mean").changed(power=1))
    assert link.decode(link.encode(scene)) == scene


def test_the_recipes_textbook_function_is_shown_and_agrees_with_its_class(nearest_mean):
    fit, names = Shot(new_scene(recipe("iris"), nearest_mean)).fit(), {}
    exec(textbook_form(nearest_mean.entry.estimator), names)
    assert np.array_equal(names["nearest_mean"](*fit.points.training, fit.points.X), fit.predicted)
    assert list(source_files(nearest_mean, 3)) == ["nearest_mean.py"]


@pytest.mark.parametrize(("classes", "values"), SETUPS)
@pytest.mark.parametrize("estimator", [Bare, Odds, Flat, Stepping])
def test_a_name_and_an_estimator_are_enough_even_outside_the_catalogue(estimator, classes, values):
    entry = type("Mine", (Entry,), {"name": "Mine", "estimator": estimator})()
    words_on_every_page(Method.of({**CATALOGUE, "mine": entry}, "mine", values), classes)
