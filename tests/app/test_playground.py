"""The Playground's picture, without a browser."""

import re
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pytest

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.data.sources import Dataset, recipe
from linclass_app.opening import new_scene, opening_scene
from linclass_app.panels.comparison import distinct_names
from linclass_app.scene import edits
from linclass_app.scene.layout import with_dataset
from linclass_app.settings import Choice, Fixed, Flag, Ladder, Matrix, Ticks
from linclass_app.stage.fields import AMBIGUOUS, grid_field, grid_over
from linclass_app.stage.marks import LevelCurves
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Probe, Shot, Viewing
from linclass_core.estimator import Predictions
from pages import compare, playground
from tests.support.pictures import blocks_of, words_of

AWKWARD = {
    "empty": Dataset(np.empty((0, 2)), []),
    "one class": Dataset([[0, 0], [1, 1]], [0, 0]),
    "one point each": Dataset([[0, 0], [1, 1], [2, 0]], [0, 1, 2]),
    "all the same": Dataset(np.ones((6, 2)), [0, 1] * 3),
    "collinear": Dataset([[x, 0] for x in (1, 2, 3, 4, 30)], [0, 0, 1, 1, 1]),
    "far and tiny": Dataset([[1e12 - x, 1e-9 * x * x] for x in range(8)], [0, 0, 0, 1, 0, 1, 1, 1]),
}
XOR = Dataset([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1])


def picture(data, key, **values):
    return playground.draw(Shot(new_scene(data, method(key, **values))))


def board_of(drawn):
    return blocks_of(drawn, "plot")[0]


def assert_sound(drawn):
    assert board_of(drawn)["editable"]
    assert not re.search(r"\b(nan|inf|None)\b", words_of(drawn))
    for plot in blocks_of(drawn, "plot"):
        assert np.isfinite((plot["field"] or {}).get("weights", 0)).all()


@pytest.mark.parametrize("key", CATALOGUE)
@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.slow
def test_awkward_points_give_a_sentence_and_an_editable_board(key, name):
    for basis, report in [("identity", "counts"), ("polynomial", "more"), ("gaussian", "roc")]:
        scene = edits.with_knobs(new_scene(AWKWARD[name], method(key, basis=basis)), report=report, samples=True)
        scene = edits.with_knobs(replace(scene, compared=(scene.method, method("logistic"))), disagreement=True)
        shot = Shot(scene, Viewing(probe=Probe("board", (0.5, 0.5))))
        for page in (playground, compare):
            assert_sound(page.draw(shot))


@pytest.mark.parametrize("key", CATALOGUE)
@pytest.mark.parametrize("data", [recipe("counts", {"size": 20}), recipe("blobs", {"size": 20, "classes": 4})])
@pytest.mark.slow
def test_every_extreme_of_every_setting_draws(key, data):
    for setting in CATALOGUE[key].settings:
        if isinstance(setting, Flag | Choice):
            values = getattr(setting, "options", (False, True))
        elif isinstance(setting, Ladder):
            values = (*setting.named, setting.stops[0], min(setting.stops[-1], 1000))
        elif isinstance(setting, Ticks):
            values = [*([option] for option in setting.options), list(setting.options)]
        elif isinstance(setting, Matrix):
            values = [], [[0.0] * 6] * 4, [[1e12, 1e-12, 1e12]] * 4, [[-1e12] * 6] * 4
        elif isinstance(setting, Fixed):
            continue
        else:
            values = setting.low, setting.high
        for value in values:
            basis = {"basis": "terms"} if isinstance(setting, Ticks) else {}
            assert_sound(picture(data, key, **basis, **{setting.key: value}))


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("origin", [0, 1e6])
def test_the_equation_shown_crosses_halfway_between_two_points(standardize, origin):
    drawn = picture(Dataset([[origin + 10, 0], [origin + 20, 0]], [0, 1]), "logistic", standardize=standardize)
    tex = blocks_of(drawn, "formula")[0]["lines"][0].replace(r"\,", "")
    slope, bias = re.search(r"\(([\d.]+)x_1 . 0x_2 - ([\d.]+)\)", tex).groups()
    assert float(bias) / float(slope) - origin == pytest.approx(15, abs=0.1)


def test_the_perceptron_tells_never_from_not_yet():
    assert "no line separates these points" in words_of(picture(XOR, "perceptron"))
    conjunction = replace(XOR, labels=[0, 1, 0, 0])
    assert "Separable, but it reached its epoch limit" in words_of(picture(conjunction, "perceptron", max_epochs=1))
    assert "Converged" in words_of(picture(XOR, "perceptron", basis="polynomial"))


def test_failures_are_explained():
    pair = Dataset([[-1, 0], [1, 0]], [0, 1])
    assert "no finite optimum" in words_of(picture(pair, "logistic", l2=0))
    assert "Diverged" in words_of(picture(recipe("blobs"), "adaline", learning_rate=1000))
    assert "lowered from 5 to 2" in words_of(picture(pair, "knn"))


def test_precision_without_positive_predictions_is_undefined_with_the_reason():
    words = words_of(picture(recipe("blobs"), "least_squares", threshold=5.0))
    assert "Precision is undefined for [[1]]: none of these points is predicted to be in it." in words


@pytest.mark.parametrize("report", ["roc", "precision_recall"])
def test_a_curve_marks_the_threshold_where_the_counts_put_it(report):
    shot = Shot(edits.with_knobs(new_scene(recipe("blobs"), method("logistic", threshold=0.8)), report=report))
    (rejected, false_alarms), (misses, hits) = shot.fit().confusion()
    recall, precision = hits / (hits + misses), hits / (hits + false_alarms)
    here = (false_alarms / (false_alarms + rejected), recall) if report == "roc" else (recall, precision)
    assert blocks_of(playground.draw(shot), "plot")[1]["marks"][-1]["places"][0] == pytest.approx(here)


def test_without_positive_predictions_the_precision_curve_has_no_dot_and_says_why():
    scene = edits.with_knobs(
        new_scene(recipe("blobs"), method("least_squares", threshold=5.0)), report="precision_recall"
    )
    drawn = playground.draw(Shot(scene))
    assert "dots" not in [mark["type"] for mark in blocks_of(drawn, "plot")[1]["marks"]]
    assert "Nothing is predicted positive" in words_of(drawn)


def test_a_curve_ranks_points_whose_probabilities_all_round_to_one():
    square = np.array([[0, 0], [0.1, 0], [0, 0.1], [0.1, 0.1]])
    data = Dataset([*square, *(square + 5), [3, 3], [3.2, 3.1], [4.5, 4.4], [6, 6]], [0] * 4 + [1] * 4 + [0, 0, 1, 1])
    scene = with_dataset(new_scene(data, method("lda")), data, np.arange(12) >= 8)
    assert (Shot(scene).fit().scores(scene.points.X[8:]) == 1).all()
    for report in ("roc", "precision_recall"):
        drawn = playground.draw(Shot(edits.with_knobs(scene, report=report, measured_on="held_out")))
        assert blocks_of(drawn, "plot")[1]["title"].endswith("area 1.000")


def test_erasing_a_class_leaves_the_others_their_colours():
    scene = new_scene(recipe("blobs", {"classes": 3}))
    scene = edits.erase(scene, scene.points.ids[scene.points.labels == 1])
    assert board_of(playground.draw(Shot(scene)))["field"]["classes"] == [0, 2]


@pytest.mark.parametrize("key", ["logistic", "qda", "knn"])
def test_the_threshold_moves_predictions(key):
    shot = Shot(new_scene(recipe("blobs"), method(key, threshold=0.9)))
    fit = shot.fit()
    np.testing.assert_array_equal(fit.predicted, fit.model.predict_proba(fit.points.X)[:, 1] > 0.9)
    assert fit.predicted.sum() < shot.fit(method(key)).predicted.sum()


def test_held_out_points_do_not_move_the_fit():
    scene = opening_scene()
    moved = edits.move(scene, scene.points.ids[scene.points.held_out][0], 50.0, 50.0)
    np.testing.assert_array_equal(Shot(moved).fit().weights, Shot(scene).fit().weights)


@pytest.mark.parametrize(("key", "values"), [("knn", {"k": 2}), ("logistic", {"multiclass": "one_vs_rest"})])
def test_ties_and_ambiguous_regions_are_hatched(key, values):
    field = board_of(picture(recipe("blobs", {"classes": 3}), key, **values))["field"]
    assert AMBIGUOUS in b64decode(field["labels"])


def test_a_boundary_from_predictions_is_placed_far_more_finely_than_its_grid():
    field = grid_field(lambda X: Predictions((X[:, 0] > 0.123).astype(int), None, None), (0, 1), (-1, 1, -1, 1))
    xs = grid_over(field["box"], field["columns"], field["rows"])[0, :, 0]
    along = np.frombuffer(b64decode(field["crossings"]), np.uint8) / 255
    cell = xs[1] - xs[0]
    assert xs[xs < 0.123][-1] + along * cell == pytest.approx(np.full(field["rows"], 0.123), abs=cell / 30)


def test_a_board_traces_level_curves_of_a_curved_score_across_its_window():
    window = (-3.0, 6.0, -4.0, 2.0)
    shot = Shot(new_scene(recipe("rings"), method("qda")), Viewing({"board": window}))
    fit = shot.fit()
    picture = board(shot, None, marks=[LevelCurves(fit, (0.3, 0.6), {"dashed": True})])
    assert picture["followsWindow"]
    for level, mark in zip((0.3, 0.6), picture["marks"], strict=True):
        field = mark["field"]
        assert field["box"] == pytest.approx(window, abs=0.3)
        nodes = grid_over(field["box"], field["columns"], field["rows"])
        labels = np.frombuffer(b64decode(field["labels"]), np.uint8).reshape(nodes.shape[:2])
        crossed = nodes[:, :-1][labels[:, :-1] != labels[:, 1:]]
        along = np.frombuffer(b64decode(field["crossings"]), np.uint8)[: len(crossed), None] / 255
        assert len(crossed) > 20
        assert fit.scores(crossed + along * (nodes[0, 1] - nodes[0, 0])) == pytest.approx(level, abs=0.002)


def test_an_svm_that_gives_up_on_the_middle_class_says_so_and_prints_no_rounding_noise():
    words = words_of(playground.draw(Shot(new_scene(recipe("iris"), method("svm"), held_out_share=0.25))))
    assert "No boundary usefully separates [[1]] from the rest" in words
    assert "10^" not in words


def test_compare_names_a_setting_that_is_not_the_usual_one():
    names = distinct_names([method("least_squares"), method("logistic", basis="polynomial")], opening_scene().points)
    assert names == ["Least squares", "Logistic regression, basis polynomial"]
