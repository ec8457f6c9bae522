"""Each course's conventions, as the pages offer, state and export them."""

from dataclasses import replace

import numpy as np
import pytest

from linclass_app.catalogue import method
from linclass_app.data.sources import Dataset, recipe
from linclass_app.engine.edits import edited
from linclass_app.fitting import NoFit
from linclass_app.opening import new_scene
from linclass_app.panels.comparison import distinct_names
from linclass_app.panels.conventions import conventions_line
from linclass_app.scene.textbook import as_textbook
from linclass_app.sharing import cross_check
from linclass_app.sharing.document import from_document, to_document
from linclass_app.sharing.models import in_scikit_learn
from linclass_app.sharing.script import write_script
from linclass_app.stage.shot import Shot
from pages import playground, training
from tests.app.test_training import AND, PERCEPTRON, XOR, picture_of, plots_of, run_of, weights_of
from tests.support.pictures import blocks_of, words_of

THREE = Dataset([[1, 1], [-1, 0], [1, -6]], [1, 0, 1])
FOUR = Dataset([[0, 0], [0, 2], [2, 0], [3, 2]], [0, 0, 1, 1])
HOURS = Dataset([[1], [2], [3], [4]], [0, 1, 0, 1])
APART = recipe("blobs", {"size": 30, "separation": 8.0})
ORIGIN = {"fit_intercept": False}
START = {"initial_weights": [[0.5, -1, 2]]}


def acted(scene, name, value, page=playground):
    return edited(scene, {"kind": "act", "name": name, "value": value}, page.PAGE.act)


def folded(scene, page=playground):
    (fold,) = (each for each in blocks_of(page.controls(scene), "fold") if each["name"] == "Conventions")
    return {block["name"].rpartition(".")[2]: block for block in fold["body"]["children"][0]["children"] if block}


@pytest.mark.parametrize(
    ("data", "classifier", "keys"),
    [
        (AND, PERCEPTRON, "fit_intercept at_zero update shuffle initial_weights"),
        (recipe("iris"), method("perceptron"), "fit_intercept update shuffle random_state initial_weights"),
        (recipe("iris"), PERCEPTRON.changed(multiclass="one_vs_one"), "fit_intercept at_zero update shuffle"),
        (AND, method("logistic"), "fit_intercept initial_weights"),
        (AND, method("logistic", solver="gradient", learning_rate=0.1), "fit_intercept batch initial_weights"),
        (AND, method("svm"), "fit_intercept"),
    ],
)
def test_the_conventions_that_have_an_effect_wait_behind_one_fold(data, classifier, keys):
    assert list(folded(new_scene(data, classifier))) == keys.split()


def test_training_offers_the_start_of_the_one_model_that_it_replays():
    scene = new_scene(recipe("iris"), PERCEPTRON.changed(multiclass="one_vs_one"))
    assert np.shape(folded(scene, training)["initial_weights"]["value"]) == (3, 3)


def test_a_typed_start_keeps_its_weights_while_the_bias_comes_and_goes():
    scene = acted(new_scene(AND, PERCEPTRON.changed(**START)), "method.perceptron.fit_intercept", False)
    start = folded(scene)["initial_weights"]
    assert (start["columns"], start["value"]) == (("w₁", "w₂"), ((-1, 2),))
    scene = acted(scene, start["name"], [[3, 4]])
    assert Shot(scene).fit().estimator.trace_.weights[0].tolist() == [[0, 3, 4]]
    scene = acted(scene, "method.perceptron.fit_intercept", True)
    assert Shot(from_document(to_document(scene))).fit().estimator.trace_.weights[0].tolist() == [[0.5, 3, 4]]


def test_a_click_moves_only_the_plotted_weights_of_the_start():
    scene = acted(new_scene(AND, PERCEPTRON.changed(**START)), training.CLICK.key, [3, 4], training)
    assert scene.method.values["initial_weights"] == ((0.5, 3, 4),)
    scene = acted(new_scene(HOURS, PERCEPTRON), training.CLICK.key, [3, 4], training)
    assert scene.method.values["initial_weights"] == ((3, 4),)


def test_the_start_of_a_version_1_scene_is_trainings_alone_until_a_setting_is_changed_there():
    scene = replace(new_scene(AND, PERCEPTRON), knobs={"start": (2.0, -1.0)})
    assert not Shot(scene).fit().estimator.trace_.weights[0].any()
    assert folded(scene, training)["initial_weights"]["value"] == ((0, 2, -1),)
    scene = acted(scene, "method.perceptron.variant", "pocket", training)
    assert (scene.knobs, scene.method.values["initial_weights"]) == ({}, ((0, 2, -1),))


def test_compared_classifiers_are_told_apart_by_their_starts():
    names = distinct_names([PERCEPTRON, PERCEPTRON.changed(**START)], new_scene(AND).points)
    assert names[0] != names[1]


@pytest.mark.parametrize(
    ("classifier", "words"),
    [
        (method("perceptron"), "with a bias; a score of 0 is a mistake; update η t φ; η = 1; points in their listed"),
        (method("perceptron", **ORIGIN, **START, at_zero="positive"), "through the origin; a score of 0 predicts pos"),
        (method("perceptron", **ORIGIN, **START), "start at (−1, 2)."),
        (method("logistic"), "with a bias; no penalty; Newton's steps; start at zero."),
        (method("adaline", solver="gradient", learning_rate=0.25, batch="sum"), "the sum of the gradients; η = 0.25"),
        (method("least_squares", **ORIGIN, basis="polynomial"), "no bias; no penalty"),
        (method("svm", C="hard"), "with a bias; hard margin."),
    ],
)
def test_one_line_says_how_an_exercise_is_done(classifier, words):
    assert words in words_of(conventions_line(Shot(as_textbook(new_scene(AND, classifier))).fit()))


@pytest.mark.parametrize(
    ("data", "classifier", "sentence"),
    [
        (AND, PERCEPTRON.changed(**ORIGIN), "no line through the origin separates these points"),
        (AND, PERCEPTRON.changed(**ORIGIN, at_zero="positive"), "has each class strictly on one side"),
        (THREE, PERCEPTRON.changed(**ORIGIN), "(R/γ)² = (6.08 / 1)² = **37**"),
        (XOR, PERCEPTRON.changed(shuffle="random_mistake"), "Stopped after 1,000 updates."),
        (FOUR, method("svm", C="hard"), "The hard margin is 1 / ‖w‖ = 1 on each side."),
        (XOR, method("svm", C="hard"), "There is no hard margin"),
    ],
)
def test_endings_are_true_of_the_conventions(data, classifier, sentence):
    assert sentence in words_of(picture_of(data, classifier))


def test_the_playground_gives_a_score_of_zero_to_the_chosen_class():
    picture = playground.draw(Shot(new_scene(AND, PERCEPTRON.changed(at_zero="positive", learning_rate=0.1))))
    board = plots_of(picture)["board"]
    assert (len(board["wrong"]), -1e-12 < board["field"]["cut"] < 0) == (0, True)
    assert r"y \ge 0" in words_of(picture)


@pytest.mark.parametrize(
    ("data", "values", "axes", "title", "count"),
    [
        (HOURS, {}, ("w₀", "w₁"), "Loss", 2),
        (AND, {"basis": "terms", "terms": ["x1 x2"]}, ("w₀", "w₁"), "Loss", 2),
        (THREE, ORIGIN, ("w₁", "w₂"), "Loss", 2),
        (HOURS, ORIGIN, None, None, 1),
    ],
)
@pytest.mark.parametrize("key", training.ITERATIVE)
def test_weight_space_is_over_the_weights_that_there_are(key, data, values, axes, title, count):
    if set(values) <= set(method(key).values):
        picture = picture_of(data, method(key, **values), solvers=True)
        space = plots_of(picture).get("weights", {})
        assert (space.get("axes"), space.get("title"), len(run_of(picture)["terms"])) == (axes, title, count)


def test_a_short_exercise_is_sent_whole_even_in_a_drag():
    assert len(weights_of(run_of(training.draw(Shot(new_scene(AND, PERCEPTRON), at_rest=False))))) == 19


@pytest.mark.parametrize(
    ("data", "words"),
    [(AND, "Updates per epoch: 2, 3, 3, 2, 2, 3, 2, 1, 0."), (XOR, "4, 4, … (the first 30 of 4,000).")],
)
def test_the_answer_key_counts_the_updates_of_each_epoch(data, words):
    assert words in words_of(picture_of(data, worksheet=True, sheet="steps"))


@pytest.mark.parametrize(
    "classifier",
    [
        PERCEPTRON.changed(**ORIGIN, **START, update="error", learning_rate=0.3),
        PERCEPTRON.changed(**ORIGIN, variant="averaged", update="error"),
        method("adaline", **ORIGIN, **START, shuffle=False, learning_rate=0.01),
        method("adaline", **ORIGIN, solver="gradient", learning_rate=0.001, batch="sum"),
        method("least_squares", **ORIGIN),
        method("logistic", **ORIGIN, **START),
        method("svm", **ORIGIN),
        method("svm", **ORIGIN, C="hard"),
        method("svm", C="hard"),
    ],
    ids=lambda each: each.key,
)
def test_scripts_and_the_cross_check_follow_the_conventions(classifier):
    scene = new_scene(APART, classifier)
    fit = Shot(scene).fit()
    assert not isinstance(fit, NoFit)
    equivalent = in_scikit_learn(fit)
    assert not equivalent.differences
    for script in write_script(scene, fit), write_script(scene, fit, equivalent):
        exec(script, names := {})
        np.testing.assert_allclose(np.append(names["model"].intercept_, names["model"].coef_), *fit.weights, atol=1e-4)
    places = cross_check.places_to_ask(fit, scene.frame)
    answers = cross_check.our_answers(fit, places), cross_check.their_answers(fit, equivalent, places)
    assert cross_check.compare(fit, *answers).weight_gap < 1e-4


@pytest.mark.parametrize("values", [{"at_zero": "negative"}, {"shuffle": "every_epoch"}, {"shuffle": "random_mistake"}])
def test_what_scikit_learn_cannot_do_is_said_and_still_exported(values):
    scene = new_scene(AND, PERCEPTRON.changed(**values))
    fit = Shot(scene).fit()
    assert "scikit-learn" in in_scikit_learn(fit).reason
    exec(write_script(scene, fit), names := {})
    assert names["model"].coef_.tolist() == fit.weights[:, 1:].tolist()
