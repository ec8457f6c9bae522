"""A control is offered only where it does something, and a name gives only settings that are in force."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.checks import Refused
from linclass_app.data.sources import Dataset, recipe
from linclass_app.engine.edits import edited
from linclass_app.fitting import Fit, NoFit, fit_points
from linclass_app.methods.entry.controls import SHARED
from linclass_app.methods.shared.hyperparameters import MULTICLASS
from linclass_app.opening import new_scene
from linclass_app.panels.comparison import distinct_names
from linclass_app.scene.edits import add, with_knobs
from linclass_app.settings import Fixed, Flag, Ladder, Matrix, Ticks
from linclass_app.stage.markup import plain
from linclass_app.stage.shot import Shot
from pages import compare, experiments, playground, training
from tests.support.pictures import blocks_of, words_of

SETUPS = [(2, "native"), (2, "one_vs_one"), *((3, strategy) for strategy in MULTICLASS.options)]
PLACES = np.random.RandomState(0).uniform(3, 17, (200, 2))
# Every way in which one setting decides whether another has an effect.
GOVERNING = [
    {},
    {"k": 1},
    {"l2": 1.0},
    {"binarize": 10.0},
    {"solver": "gradient", "learning_rate": 0.01},
    {"kernel": "poly", "gamma": 0.01},
]
# Typed numbers must lie among the points, where a threshold can show.
BRIEF_AND_NEAR = {
    "max_epochs": 3,
    "line": [[-20, 1, 1]],
    "matrix": [[0, 0, 0], [-10, 1, 0], [-10, 0, 1]],
    "means": [[9, 10], [11, 10], [10, 12]],
}


def uneven(classes):
    """Positive, overlapping, and of unlike sizes and spreads, so that no setting is idle by chance."""
    random, labels = np.random.RandomState(1), np.arange(35) ** 2 % 7 % classes
    centres = 10 + 2 * np.column_stack([np.cos(2 * labels), np.sin(2 * labels)])
    return Dataset(centres + random.normal(size=(35, 2)) * [2.0, 0.7], labels)


def controls_of(picture):
    return {
        block["name"]: block
        for kind in ("slider", "choice", "menu", "switch", "matrix", "ticks")
        for block in blocks_of(picture, kind)
    }


def behaviour(points, chosen):
    """The classes, scores and outputs at many places."""
    fit = fit_points(points, chosen)
    if isinstance(fit, NoFit):
        return np.zeros(1)
    found = [fit.predictions(PLACES).winner, [fit.has_two_class_models]]
    found += [
        getattr(fit.model, name)(PLACES) for name in ("decision_function", "predict_proba") if hasattr(fit.model, name)
    ]
    found += [fit.estimator.outputs(fit.features(PLACES))] if hasattr(fit.estimator, "outputs") else []
    # Only the differences between several classes' scores have a meaning.
    return np.concatenate([np.ravel(np.diff(part) if np.ndim(part) == 2 else part) for part in found])


def differ(one, other):
    return one.shape != other.shape or not np.allclose(one, other, rtol=1e-6, atol=1e-9)


def others(setting):
    if isinstance(setting, Fixed):
        return others(next(each for each in SHARED if each.key == setting.key))
    if isinstance(setting, Flag):
        return [not setting.default]
    if isinstance(setting, Matrix):
        return [np.random.RandomState(0).normal(size=(3, 3)).tolist()]
    if isinstance(setting, Ticks):
        return [["x1^2"]]
    if hasattr(setting, "options"):
        return list(setting.options)[::-1]
    return [setting.notches[0], setting.notches[-1], *(setting.named if isinstance(setting, Ladder) else ())]


def set_to(scene, setting, value):
    """As its control would, unless that would refuse the value."""
    with suppress(Refused):
        return scene.method.entry.adjusted(scene.method, scene, setting.key, value)
    return scene.method.changed(**{setting.key: value})


@pytest.mark.parametrize("key", CATALOGUE)
@pytest.mark.slow
def test_a_setting_has_a_control_exactly_when_it_changes_the_model(key):
    entry = CATALOGUE[key]
    known = {setting.key for setting in entry.settings}
    brief = {name: value for name, value in BRIEF_AND_NEAR.items() if name in known}
    for (classes, strategy), values in product(SETUPS, (each for each in GOVERNING if set(each) <= known)):
        scene = new_scene(uneven(classes), method(key, multiclass=strategy, **brief, **values))
        offered, usual = controls_of(playground.controls(scene)), behaviour(scene.points, scene.method)
        live = {setting.key: setting for setting in entry.in_force(scene.method, scene.points)}
        for setting in entry.settings:
            changed = (set_to(scene, setting, value) for value in others(live.get(setting.key, setting)))
            acts = any(differ(usual, behaviour(scene.points, each)) for each in changed)
            assert (f"method.{key}.{setting.key}" in offered) == acts, (setting.key, classes, strategy, values)


@pytest.mark.parametrize("key", CATALOGUE)
def test_a_switch_beside_the_board_is_offered_exactly_when_it_changes_the_board(key):
    def seen(scene):
        board = blocks_of(playground.draw(Shot(scene, at_rest=False)), "plot")[0]
        field = board["field"]
        return repr([board["marks"], field.get("certainty"), field.get("shaded") and field.get("probabilistic")])

    brief = {"max_epochs": 3} if CATALOGUE[key].takes_a_start else {}
    for classes, values in (2, {}), (2, {"basis": "polynomial"}), (3, {}), (3, {"multiclass": "one_vs_one"}):
        scene = new_scene(uneven(classes), method(key, **brief, **values))
        offered, usual = controls_of(playground.draw(Shot(scene, at_rest=False))), seen(scene)
        for switch in playground.STRUCTURE, playground.SHADING, playground.SAMPLES:
            acts = seen(with_knobs(scene, **{switch.key: not switch.default})) != usual
            assert (switch.key in offered) == acts, (switch.key, classes, values)


def test_a_scheme_offers_only_the_priors_that_its_members_can_take():
    scene = new_scene(recipe("iris"), method("lda", priors=0.9, multiclass="one_vs_one"))
    priors = controls_of(playground.controls(scene))["method.lda.priors"]
    assert (priors["value"], dict(priors["options"])) == (None, {None: "From data", "equal": "Equal"})


@pytest.mark.parametrize("data", ["iris", "cancer"])
def test_training_offers_neither_a_strategy_nor_a_threshold(data):
    offered = controls_of(training.controls(new_scene(recipe(data), method("perceptron"))))
    assert {name.rpartition(".")[2] for name in offered} & {"variant", "multiclass", "threshold"} == {"variant"}


def test_targets_are_offered_only_where_the_outputs_can_be_read():
    scene = replace(new_scene(recipe("blobs"), method("least_squares")), compared=(method("least_squares"),) * 2)
    pages = playground, compare, experiments
    offered = [any(name.endswith("encoding") for name in controls_of(page.controls(scene))) for page in pages]
    assert offered == [True, False, False]


def test_held_out_splits_points_that_were_all_drawn_by_hand():
    def slider(scene):
        return controls_of(playground.controls(scene)).get("data.held_out_share")

    empty = new_scene(recipe("empty"))
    drawn = add(empty, PLACES[:16], np.arange(16) % 2)
    split = edited(drawn, {"kind": "act", "name": "data.held_out_share", "value": 0.25}, playground.PAGE.act)
    assert slider(empty) is None
    assert (slider(drawn)["value"], drawn.points.held_out.sum()) == (0, 0)
    assert (slider(split)["value"], split.points.held_out.sum()) == (0.25, 4)


def test_compare_gives_each_board_with_no_fit_its_own_reason():
    compared = method("multinomial_nb"), method("svm", C="hard"), method("lda")
    lines = words_of(compare.draw(Shot(replace(new_scene(recipe("xor")), compared=compared)))).splitlines()
    for each in compared[:2]:
        reason = plain(fit_points(new_scene(recipe("xor")).points, each).reason)
        assert sum(each.name in line and reason in line for line in lines) == 1
    assert words_of(compare.draw(Shot(new_scene(recipe("empty"))))).count("The board is empty") == 1


def test_each_button_beside_a_refusal_of_negative_counts_removes_one_cause():
    scene, pressed = new_scene(recipe("blobs"), method("multinomial_nb", standardize=True)), []
    for _ in range(2):
        _worksheet, offer = blocks_of(playground.draw(Shot(scene)), "button")
        scene = edited(scene, offer["edit"], playground.PAGE.act)
        pressed.append(offer["label"])
    assert pressed == ["Stop standardising", "Load count data"]
    assert isinstance(Shot(scene).fit(), Fit)


@pytest.mark.parametrize("key", ["fisher", "least_squares", "perceptron", "adaline", "svm", "kernel_svm"])
@pytest.mark.parametrize("data", ["blobs", "cancer"])
def test_a_score_thresholds_notches_span_the_scores_in_small_steps(key, data):
    scene = new_scene(recipe(data), method(key, standardize=True))
    shot = Shot(replace(scene, compared=(method("lda"), scene.method)), at_rest=False)
    ((name, scale),) = playground.draw(shot)["scales"].items()
    assert name in controls_of(playground.controls(scene))
    assert compare.draw(shot)["scales"] == {f"rival.1.{key}.threshold": scale}
    notches = np.array([scene.method.changed(threshold=notch).values["threshold"] for notch, _ in scale["stops"]])
    shares = (shot.fit().scores(scene.points.X) > notches[:, None]).mean(axis=1)
    assert 0 in notches
    assert shares[0] - shares[-1] > 0.97
    assert np.abs(np.diff(shares))[98:102].max() < 0.04


def test_compared_classifiers_are_named_by_the_settings_in_force_and_alike_only_when_they_are_alike():
    two, three = new_scene(recipe("blobs")).points, new_scene(recipe("iris")).points
    compared = [method("logistic", threshold=0.99), method("lda", priors=0.9, multiclass="one_vs_one")]
    assert distinct_names(compared, two) == [
        "Logistic regression, threshold 0.99",
        "Linear discriminant (LDA), priors 0.9",
    ]
    assert distinct_names(compared, three) == [
        "Logistic regression",
        "Linear discriminant (LDA), multiclass one-vs-one",
    ]
    features = [
        {},
        {"standardize": True},
        {"basis": "gaussian"},
        *({"basis": "polynomial", "degree": n} for n in (2, 3)),
    ]
    every = [
        method("knn", k=k, metric=metric, **values)
        for k, metric, values in product((3, 5), ("euclidean", "manhattan"), features)
    ]
    random = np.random.RandomState(0)
    for _ in range(100):
        assert len(set(distinct_names([every[i] for i in random.permutation(len(every))[:6]], two))) == 6


@pytest.mark.parametrize(("count", "columns"), [(2, 2), (3, 3), (4, 2), (5, 3), (6, 3)])
def test_compares_boards_fill_their_grid_and_name_their_axes(count, columns):
    scene = replace(new_scene(recipe("iris")), compared=(method("lda"),) * count)
    picture = compare.draw(Shot(scene, at_rest=False))
    assert [group["columns"] for group in blocks_of(picture, "group") if "columns" in group] == [columns]
    assert [board["axes"] for board in blocks_of(picture, "plot")] == [scene.feature_names] * count
