"""Typed weights and Gaussians."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal

from linclass_app.catalogue import method
from linclass_app.checks import Refused
from linclass_app.opening import opening_scene
from linclass_app.stage.shot import Shot
from pages import compare, playground
from tests.exercises.working import act, chosen, edit, empty, sheet, typed
from tests.support.pictures import blocks_of, words_of

LINEAR = ["least_squares", "fisher", "perceptron", "adaline", "svm", "logistic", "softmax_squared", "lda"]


def handles(scene, page=playground):
    marks = [mark for board in blocks_of(page.draw(Shot(scene)), "plot") for mark in board["marks"]]
    return {mark["name"]: mark["place"] for mark in marks if mark["type"] == "handle"}


def test_typed_weights_need_no_points():
    scene = act(chosen(empty(), "own_weights", line=[[-3, 1, 0.5]]), "data.query.new", [[2, 1]])
    words = words_of(sheet(scene, "queries"))
    assert r"y = -3 + 1 \times 2 + 0.5 \times 1 = -0.5" in words
    assert "1 / (1 + e^{0.5}) = 0.3775" in words
    assert "Predicted: [[0]]" in words


@pytest.mark.parametrize("key", LINEAR)
@pytest.mark.parametrize("data", ["cancer", "iris"])
@pytest.mark.parametrize("features", [{}, {"basis": "polynomial", "standardize": True}], ids=["flat", "curved"])
def test_own_weights_start_from_any_linear_fit_with_its_predictions(key, data, features):
    scene = replace(edit(opening_scene(), "load", name=data), method=method(key, **features))
    fitted, copied = Shot(scene).fit(), Shot(chosen(scene, "own_weights")).fit()
    assert copied.predicted.tolist() == fitted.predicted.tolist()
    assert copied.has_probabilities == fitted.has_probabilities
    assert chosen(chosen(scene, "own_weights"), key).method == scene.method


def test_the_menu_copies_another_methods_weights_or_says_why_not():
    scene = chosen(typed((0, 0, "-"), (0, 2, "-"), (2, 0, "+"), (2, 2, "+")), "own_weights", source="least_squares")
    assert (scene.method.values["line"], scene.method.values["reading"]) == (((-1, 1, 0),), "sign")
    with pytest.raises(Refused, match="not one linear model"):
        chosen(scene, "own_weights", source="knn")


def test_copied_weights_are_not_called_a_fit_of_other_points_and_can_be_copied_again():
    copied = chosen(opening_scene(), "own_weights", source="logistic")
    stored = replace(copied, method=copied.method.changed(source="logistic"))
    for scene in edit(copied, "load", name="moons"), act(copied, "data.positive", 0), edit(stored, "load", name="xor"):
        (menu,) = (each for each in blocks_of(playground.controls(scene), "menu") if each["name"].endswith("source"))
        assert menu["value"] is None
        assert chosen(scene, "own_weights", source="logistic").method.values["line"] != scene.method.values["line"]


def test_a_reading_brings_its_own_kind_of_threshold():
    scene = chosen(opening_scene(), "own_weights", threshold=0.9, reading="sign")
    assert (scene.method.values["threshold"], Shot(scene).fit().has_probabilities) == (0, False)
    assert chosen(scene, "own_weights", threshold=7.0, reading="softmax").method.values["threshold"] == 0.5


def test_a_softmax_of_two_rows_shows_both_scores():
    scene = chosen(empty(), "own_weights", reading="softmax", matrix=[[0, 1, 0], [1, 0, 1]])
    words = words_of(sheet(act(scene, "data.query.new", [[1, 2]]), "queries"))
    assert all(part in words for part in ("= 1$", "= 3$", "0.1192", "0.8808"))


def test_each_classs_row_follows_it():
    rows = [[1.0, 2, 3], [4, 5, 6], [7, 8, 9]]
    scene = chosen(edit(opening_scene(), "load", name="iris"), "own_weights", matrix=rows)
    assert act(scene, "data.remove", 0).method.values["matrix"] == ((4, 5, 6), (7, 8, 9))
    assert Shot(edit(scene, "add_class")).fit().weights.tolist() == [*rows, [0, 0, 0]]


@pytest.mark.parametrize("data", ["blobs", "cancer"])
def test_the_line_follows_the_hand_and_its_other_end_stays(data):
    scene = chosen(edit(opening_scene(), "load", name=data), "own_weights")
    before, size = handles(scene), np.ptp(np.reshape(scene.frame, (2, 2)), axis=1)
    target = before["method.own_weights.head"] + 0.1 * size
    turned = act(scene, "method.own_weights.head", target.tolist())
    old, line = Shot(scene).fit().line, Shot(turned).fit().line
    assert abs(line @ [1, *target]) / np.linalg.norm(line[1:] * size) < 1e-3
    assert_allclose(handles(turned)["method.own_weights.tail"], before["method.own_weights.tail"], atol=0.05)
    assert np.linalg.norm(line[1:]) == pytest.approx(np.linalg.norm(old[1:]), rel=1e-3)
    assert line[1:] @ old[1:] > 0
    slid = Shot(act(scene, "method.own_weights.slide", target.tolist())).fit().line
    assert slid[1:].tolist() == old[1:].tolist()
    assert abs(slid @ [1, *target]) / np.linalg.norm(slid[1:] * size) < 1e-3


def test_two_typed_lines_are_compared_with_names_and_handles_of_their_own():
    compared = method("own_weights", line=[[0, 1, 0]]), method("own_weights", line=[[0, 0, 1]])
    scene = replace(opening_scene(), compared=compared)
    assert "Your own weights, weights (0, 0, 1)" in words_of(compare.draw(Shot(scene)))
    assert {"rival.0.own_weights.slide", "rival.1.own_weights.slide"} <= set(handles(scene, compare))
    moved = act(scene, "rival.1.own_weights.slide", [0, 2], compare.PAGE)
    assert [each.values["line"] for each in moved.compared] == [((0, 1, 0),), ((-2, 0, 1),)]


def test_typed_gaussians_give_bayes_posterior():
    means, spreads, shares = [[0, 0], [2, 1], [-1, 3]], [[1, 0.5, 2], [3, -1, 1], [0.5, 0, 0.5]], [2, 1, 1]
    numbers = {"means": means, "covariances": spreads, "shares": [[share] for share in shares]}
    fit = Shot(chosen(edit(empty(), "add_class"), "own_gaussians", **numbers)).fit()
    X = np.random.RandomState(0).normal(0, 2, (50, 2))
    densities = [
        multivariate_normal(mean, [[a, b], [b, c]]).pdf(X) for mean, (a, b, c) in zip(means, spreads, strict=True)
    ]
    joint = np.transpose(densities) * shares
    assert_allclose(fit.probabilities(X), joint / joint.sum(axis=1, keepdims=True), atol=1e-12)


def test_two_typed_gaussians_print_their_boundary_which_equal_covariances_straighten():
    scene = chosen(empty(), "own_gaussians", means=[[0, 0], [2, 1]])
    assert r"\ln \text{odds} = 2\,x_1 + 1\,x_2 - 2.5" in words_of(playground.draw(Shot(scene)))
    curved = chosen(scene, "own_gaussians", means=[[0, 0], [0, 0]], covariances=[[1, 0, 1], [2, 0, 2]])
    assert r"0.25\,x_1^2 + 0.25\,x_2^2 - 0.6931" in words_of(playground.draw(Shot(curved)))


@pytest.mark.parametrize(
    ("numbers", "cause"),
    [
        ({"covariances": [[1, 2, 1], [1, 0, 1]]}, "not positive definite: Σ₁₂² = 4 must be below Σ₁₁Σ₂₂ = 1"),
        ({"covariances": [[1, 0, 1], [-1, 0, 1]]}, "variance must be above 0, not −1"),
        ({"shares": [[-1], [2]]}, "cannot be negative"),
        ({"shares": [[0], [0]]}, "one must be above 0"),
        ({"means": [["far", 0], [0, 0]]}, "must be a number"),
    ],
)
def test_gaussians_that_make_no_sense_are_refused(numbers, cause):
    with pytest.raises(Refused, match=cause):
        chosen(empty(), "own_gaussians", **numbers)


def test_a_class_with_no_prior_is_worked_through_and_never_wins():
    scene = act(chosen(empty(), "own_gaussians", shares=[[1], [0]]), "data.query.new", [[1, 0]])
    [working] = blocks_of(sheet(scene, "queries"), "table")
    assert working["rows"][1] == ["[[1]]", "0", "0.1592", "0", "0"]


def test_a_typed_mean_comes_into_view():
    [board] = blocks_of(playground.draw(Shot(chosen(empty(), "own_gaussians", means=[[0, 0], [30, 0]]))), "plot")
    assert board["frame"][1] > 30
