"""The figures in the worksheet, worked out again by other means."""

import re
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.checks import Refused
from linclass_app.data.sources import recipe
from linclass_app.fitting import Fit
from linclass_app.hosts.server.wire import encode
from linclass_app.limits import MAX_QUERIES
from linclass_app.opening import new_scene, opening_scene
from linclass_app.panels.point_table import ROWS_SENT
from linclass_app.panels.worksheet import TAB
from linclass_app.stage.shot import Shot, Viewing
from pages import compare, playground, training
from tests.exercises.working import act, chosen, edit, empty, sheet, typed
from tests.support.pictures import blocks_of, words_of

SQUARE = (0, 0, "-"), (0, 2, "-"), (2, 0, "+"), (3, 2, "+")


def columns(scene):
    [table] = blocks_of(sheet(scene, "points"), "point_table")
    return {column["name"]: column["values"] for column in table["columns"]}


def number(words):
    return float(words.strip("*").replace("−", "-").replace(",", ""))


def evaluated(tex):
    """Work out a printed sum."""
    plain = re.sub(r"\{\\cdot\}10\^\{(-?\d+)\}", r"e\1", tex).replace(r"\times", "*").replace(r"\,", "")
    return eval(plain)


def test_the_table_has_each_points_score_prediction_probability_loss_and_distance():
    scene = chosen(typed(*SQUARE), "own_weights", line=[[-10, 3, 4]])
    found, y = columns(scene), np.array([-10, -2, -4, 7])
    assert_allclose(found["score"], y)
    assert found["predicted"].tolist() == [0, 0, 0, 1]
    assert_allclose(found["p"], 1 / (1 + np.exp(-y)))
    assert_allclose(found["loss"], -np.log([*(1 - found["p"][:2]), *found["p"][2:]]), rtol=1e-9)
    assert_allclose(found["distance"], [2, 0.4, -0.8, 1.4])
    for loss, expected in {"hinge": [0, 0, 5, 0], "perceptron": [0, 0, 4, 0], "squared": [81, 1, 25, 36]}.items():
        assert columns(act(scene, "loss", loss))["loss"].tolist() == expected


def test_typed_weights_have_a_margin_only_while_they_separate():
    scene = chosen(typed(*SQUARE), "own_weights", line=[[-1, 2, 0]])
    assert "Margin **0.5**" in words_of(sheet(scene, "points"))
    assert "Margin" not in words_of(sheet(chosen(scene, "own_weights", line=[[-5, 2, 0]]), "points"))


def test_with_three_classes_the_hinge_adds_up_every_rivals_lead():
    scene = typed((1, 0, "a"), (0, 1, "b"), (0, 0, "c"))
    scene = chosen(scene, "own_weights", matrix=[[0, 3.2, 1.3], [0, 5.1, 4.9], [0, -1.7, 2.0]])
    assert_allclose(columns(act(scene, "loss", "hinge"))["loss"], [2.9, 0, 2], atol=1e-12)
    assert columns(scene)["loss"][0] == pytest.approx(2.04, abs=0.005)
    assert columns(scene)["distance"][0] == pytest.approx(-1.9 / np.hypot(1.9, 3.6))


def test_only_the_rows_in_view_are_sent():
    scene = act(new_scene(recipe("blobs", {"size": 5000})), "worksheet", True)
    picture = playground.draw(Shot(scene, Viewing({"point_table": (3000, 3001, 0, 1)})))
    [table] = blocks_of(picture, "point_table")
    assert table["ids"].tolist() == list(range(3000, 3000 + ROWS_SENT))
    assert_allclose(table["columns"][0]["values"], Shot(scene).fit().decisions(scene.points.X[3000:3200]))


@pytest.mark.parametrize("key", ["least_squares", "perceptron", "logistic", "svm"])
@pytest.mark.parametrize("data", ["cancer", "iris"])
@pytest.mark.parametrize("features", [{}, {"basis": "polynomial", "degree": 3, "standardize": True}])
def test_a_querys_printed_sum_gives_its_printed_score(key, data, features):
    scene = new_scene(recipe(data), method(key, **features))
    place = scene.points.X[70] + 0.05
    lines = blocks_of(sheet(act(scene, "data.query.new", place.tolist()), "queries"), "formula")[0]["lines"]
    sums = [line.strip("$").split(" = ")[1:] for line in lines if "y = " in line]
    scores = np.ravel(Shot(scene).fit().decisions(place[None]))
    for (terms, total), score in zip(sums, scores, strict=True):
        assert evaluated(total) == pytest.approx(score, rel=1e-3)
        assert evaluated(terms) == pytest.approx(score, abs=2e-3 * np.abs(scores).max())


@pytest.mark.parametrize("key", ["gaussian_nb", "bernoulli_nb", "multinomial_nb", "lda", "qda", "own_gaussians"])
def test_prior_times_likelihoods_over_their_sum_is_the_models_probability(key):
    scene = act(chosen(new_scene(recipe("iris")), key), "data.query.new", [4.9, 1.6])
    [table] = blocks_of(sheet(scene, "queries"), "table")
    *rows, total = table["rows"]
    *factors, products, shares = np.array([[number(cell) for cell in row[1:]] for row in rows]).T
    assert_allclose(np.prod(factors, axis=0), products, rtol=2e-3)
    assert_allclose(products / number(total[-2]), shares, rtol=2e-3)
    assert_allclose(shares, Shot(scene).fit().probabilities(np.array([[4.9, 1.6]]))[0], rtol=1e-3)


def test_a_density_is_in_the_units_of_the_axes_even_if_they_were_standardised():
    scene = act(new_scene(recipe("cancer"), method("qda")), "data.query.new", [14, 20])
    tables = (blocks_of(sheet(each, "queries"), "table") for each in (scene, chosen(scene, "qda", standardize=True)))
    assert next(tables) == next(tables)


def test_a_far_query_is_worked_in_logarithms():
    words = words_of(sheet(act(chosen(opening_scene(), "qda"), "data.query.new", [[500, 0]]), "queries"))
    assert "these are their logarithms" in words


def test_the_neighbours_are_listed_with_their_distances_and_votes():
    scene = act(chosen(typed(*SQUARE), "knn", k=3, metric="manhattan", weights="distance"), "data.query.new", [0.5, 0])
    picture = sheet(scene, "queries")
    assert blocks_of(picture, "table")[0]["rows"] == [
        ["1: (0, 0)", "[[0]]", "0.5", "2"],
        ["3: (2, 0)", "[[1]]", "1.5", "0.6667"],
        ["2: (0, 2)", "[[0]]", "2.5", "0.4"],
    ]
    assert "[[0]] 2.4 of 3.067, [[1]] 0.6667 of 3.067" in words_of(picture)


@pytest.mark.parametrize("kernel", ["rbf", "poly"])
def test_a_kernel_machines_terms_add_up_to_its_score(kernel):
    scene = act(chosen(opening_scene(), "kernel_svm", kernel=kernel), "data.query.new", [0.3, -0.2])
    *terms, score = (number(row[-1]) for row in blocks_of(sheet(scene, "queries"), "table")[0]["rows"])
    assert sum(terms) == pytest.approx(score, abs=1e-3 * np.abs(terms).sum())


def test_queries_are_moved_removed_and_limited():
    scene = empty()
    for index in range(MAX_QUERIES):
        scene = act(scene, "data.query.new", [index, 0])
    with pytest.raises(Refused, match="at most 8 queries"):
        act(scene, "data.query.new", [9, 9])
    assert act(act(scene, "data.query.1", [[5, 6]]), "data.query.remove", 0).queries[:2] == ((5, 6), (2, 0))


def copied(scene):
    return {table["name"]: table["rows"] for table in blocks_of(sheet(scene, "numbers"), "copyable")}


def test_the_numbers_have_every_digit_in_the_units_of_the_axes():
    scene = new_scene(recipe("cancer"), method("lda", standardize=True))
    tables, (X, labels) = copied(scene), scene.points.training
    assert [row[2] for row in tables["Weights"]] == Shot(scene).fit().line.tolist()
    classes = {row[0]: row[1:] for row in tables["Classes"]}
    centred = X - np.array([X[labels == k].mean(axis=0) for k in (0, 1)])[labels]
    assert_allclose(
        classes[f"mean of {scene.feature_names[1]}"], [X[labels == k, 1].mean() for k in (0, 1)], rtol=1e-13
    )
    assert_allclose(
        classes["covariance of " + ", ".join(scene.feature_names)],
        [(centred[:, 0] * centred[:, 1]).mean()] * 2,
        rtol=1e-11,
    )


def test_the_support_vectors_multipliers_make_the_weights():
    scene = chosen(opening_scene(), "svm")
    tables = copied(scene)
    rows = tables["Support vectors"]
    assert all(scene.points.X[row - 1].tolist() == [x, y] for row, x, y, *_ in rows)
    w = sum(alpha * (1 if name == "B" else -1) * np.array([x, y]) for _, x, y, name, alpha in rows)
    assert_allclose(w, [row[2] for row in tables["Weights"][1:]], atol=1e-4)


def test_a_logarithm_of_a_negative_axis_is_refused_and_later_says_why_nothing_is_fitted():
    with pytest.raises(Refused, match=r"ln x₂ needs every x₂ above 0, and one point has x₂ = −\d"):
        chosen(opening_scene(), "logistic", basis="terms", terms=["x1", "ln x2"])
    scene = chosen(new_scene(recipe("iris")), "logistic", basis="terms", terms=["ln x1", "x2"])
    assert "undefined" in words_of(sheet(act(scene, "data.query.new", [-1, 1]), "queries"))
    assert "one point has x₁ = 0" in Shot(edit(scene, "move", id=0, place=[0, 1])).fit().reason


def test_ticked_terms_are_the_features():
    terms = ["x1 x2", "sin x1", "x2^2"]
    scene = chosen(new_scene(recipe("xor")), "logistic", basis="terms", terms=terms)
    assert_allclose(Shot(scene).fit().features(np.array([[2.0, 3.0]])), [[np.sin(2), 9, 6]])
    assert [row[1] for row in copied(scene)["Weights"]] == ["1", "sin x₁", "x₂²", "x₁x₂"]
    with pytest.raises(Refused, match="At least one"):
        chosen(scene, "logistic", terms=[])


def test_one_feature_uses_and_changes_nothing_of_the_second_coordinate():
    scene = act(new_scene(recipe("cancer"), method("logistic")), "data.one_feature", True)
    assert Shot(scene).fit().weights.shape == (1, 2)
    moved = act(edit(scene, "move", id=0, place=[20, 1]), "data.one_feature", False)
    assert moved.points.X[0].tolist() == [20, scene.points.X[0, 1]]


def test_one_feature_has_its_fitted_curve():
    scene = act(new_scene(recipe("cancer"), method("logistic")), "data.one_feature", True)
    [board] = blocks_of(playground.draw(Shot(scene)), "plot")
    [(x, p)] = (mark["places"].T for mark in board["marks"] if mark["type"] == "path")
    w0, w1 = Shot(scene).fit().weights[0]
    assert_allclose(p, 1 / (1 + np.exp(-w0 - w1 * x)))
    assert board["frame"][2] < 0 < 1 < board["frame"][3]


SITUATIONS = {
    "no points": empty,
    "one class": lambda: typed((1, 2, "A")),
    "an exercise": lambda: typed(*SQUARE),
    "a class with no points": lambda: edit(typed(*SQUARE), "add_class"),
    "all held out": lambda: edit(typed(*SQUARE), "hold_out", ids=[-1, -2, -3, -4], value=True),
    "three classes": lambda: new_scene(recipe("iris"), held_out_share=0.25),
}
FEATURES = [{}, {"basis": "terms", "terms": ["x2^2"]}, {"basis": "gaussian", "multiclass": "one_vs_one"}]


@pytest.mark.parametrize("key", CATALOGUE)
@pytest.mark.parametrize("situation", SITUATIONS)
@pytest.mark.parametrize("one_feature", [False, True], ids=["plane", "line"])
@pytest.mark.slow
def test_every_page_and_sheet_draws_for_every_method(key, situation, one_feature):
    start = act(act(SITUATIONS[situation](), "data.one_feature", one_feature), "data.query.new", [1, 1])
    for features in FEATURES:
        brief = {"max_epochs": 3} if "max_epochs" in method(key).values else {}
        own = method(key, **features, **brief)
        scene = replace(start, method=own, compared=(own, method("lda")))
        shot = Shot(scene, at_rest=False)
        pictures = [each.draw(shot) for each in (playground, training, compare)]
        pictures += [each.controls(scene) for each in (playground, training, compare)]
        pictures += [sheet(scene, tab) for tab in TAB.options]
        assert encode(pictures)
        assert not re.search(r"\bnan\b", "\n".join(map(words_of, pictures)))
        assert isinstance(shot.fit(), Fit) or shot.fit().reason.endswith(".")
