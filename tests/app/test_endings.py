"""An ending must agree with the accuracy beside it and with the trace."""

import re
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from linclass_app.catalogue import method
from linclass_app.data.sources import Dataset, recipe
from linclass_app.opening import new_scene
from linclass_app.panels.status import ending
from linclass_app.stage.shot import Shot
from linclass_core.separability import is_separable
from linclass_core.shared.status import Status
from pages.training import as_shown

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
AND, XOR = Dataset(SQUARE, [0, 0, 0, 1]), Dataset(SQUARE, [0, 1, 1, 0])
BLOBS, IRIS = recipe("blobs"), recipe("iris")
DATA = {
    "and": AND,
    "xor": XOR,
    "overlapping": recipe("blobs", {"size": 20, "separation": 1.5}),
    "apart": recipe("blobs", {"size": 20, "separation": 8.0, "classes": 3}),
    "iris": IRIS,
}
RATES, EPOCHS = (None, 0.0001, 0.3, 1000.0), (1, 20)


def grid(key, **choices):
    return [method(key, **dict(zip(choices, values, strict=True))) for values in product(*choices.values())]


METHODS = [
    *grid("perceptron", variant=("classic", "pocket", "averaged"), max_epochs=EPOCHS, threshold=(0.0, 3.0)),
    *grid("adaline", solver=("gradient", "stochastic"), learning_rate=RATES, max_epochs=EPOCHS),
    *grid("logistic", l2=(0.0, 1.0), solver=("gradient", "stochastic"), learning_rate=RATES, max_epochs=EPOCHS),
    *grid("logistic", l2=(0.0, 1.0), max_epochs=(1, None)),
    *grid("softmax_squared", l2=(0.0, 1.0), learning_rate=RATES, max_epochs=(1, None)),
]


def ended(scene):
    shot = Shot(scene)
    return shot.fit(), *ending(shot, shot.fit())


@pytest.mark.parametrize(
    ("data", "classifier", "words"),
    [
        (IRIS, method("logistic", l2=0.0), "only partly separable. It was stopped after .*, with 6 points wrong"),
        (AND, method("logistic", l2=0.0, solver="gradient", max_epochs=1), "can be separated.* with 1 point wrong"),
        (BLOBS, method("adaline", learning_rate=0.0001, max_epochs=1), "before it had converged"),
        (BLOBS, method("logistic", solver="stochastic", learning_rate=0.0001, max_epochs=5), "before it had converged"),
        (BLOBS, method("adaline"), "keeps going up and down"),
        (BLOBS, method("logistic", solver="stochastic"), "keeps going up and down"),
        (DATA["overlapping"], method("perceptron", variant="averaged"), "their average, which it keeps, gets 2 wrong"),
        (AND, method("perceptron", threshold=3.0), "the moved threshold gets 1 wrong"),
        (IRIS, method("softmax_squared", learning_rate=1000.0, standardize=True), "Stopped moving after 1 step"),
        (BLOBS, method("softmax_squared", learning_rate=1000.0), "a step was so long"),
        (XOR, method("logistic", solver="gradient"), "already 0 at the start"),
    ],
)
def test_the_ending_names_what_happened(data, classifier, words):
    assert re.search(words, ended(new_scene(data, classifier))[1])


def test_a_start_that_saturates_the_outputs_is_not_called_converged():
    scene = replace(new_scene(recipe("cancer"), method("softmax_squared")), knobs={"start": (300.0, 400.0)})
    fit, words, _ = ended(as_shown(scene))
    assert fit.estimator.status_ is Status.STALLED
    assert words.endswith("Start nearer zero.")


@pytest.mark.parametrize("name", DATA)
def test_no_ending_contradicts_the_accuracy_or_the_trace(name):
    scene = new_scene(DATA[name])
    can_be_separated = is_separable(*scene.points.training)
    for classifier in METHODS:
        fit, words, style = ended(replace(scene, method=classifier))
        trace, wrong = fit.estimator.trace_, int((fit.predicted != scene.points.labels).sum())
        case = words, dict(classifier.values)
        if words.startswith(("Separable: ", "Converged after")):
            assert wrong == 0, case
        if re.search("^Separable|can be separated|separate the points", words):
            assert can_be_separated, case
        if re.search("Not separable|only partly", words):
            assert not can_be_separated, case
        if counted := re.search(r"(\d+) (points? )?wrong", words):
            assert int(counted[1]) == wrong, case
        if "up and down" in words:
            assert trace.epochs[-1] > 1, case
            assert (np.diff(trace.losses[len(trace.losses) // 2 :]) > 0).any(), case
        if re.search("Diverged|above its start", words):
            assert trace.losses[-1] > trace.losses[0], case
        if words.startswith("Converged in"):
            assert trace.losses[-1] <= lowest_loss(scene, classifier) * 1.001 + 1e-9, case
        assert (style == "good") == words.startswith("Converged"), case


def lowest_loss(scene, classifier):
    best = {"adaline": {"solver": "gradient"}, "logistic": {"solver": "newton"}}.get(classifier.key, {})
    patient = classifier.changed(learning_rate=None, max_epochs=2000, **best)
    return Shot(scene).fit(patient).estimator.trace_.losses[-1]
