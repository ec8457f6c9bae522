"""The worksheet, and typed numbers, on more than two columns."""

import json
from dataclasses import replace

import numpy as np
import pytest

from linclass_app.catalogue import CATALOGUE
from linclass_app.checks import Refused
from linclass_app.engine.edits import edited
from linclass_app.features import term_count, term_names, with_own_names
from linclass_app.fitting import Fit
from linclass_app.limits import MAX_TYPED_COLUMNS
from linclass_app.methods.own_gaussians import MOST_FEATURES
from linclass_app.methods.shared.start import start_in_force
from linclass_app.panels import per_point
from linclass_app.panels.method_controls import method_controls
from linclass_app.panels.queries import PIN
from linclass_app.panels.worksheet import TAB
from linclass_app.sharing import link
from linclass_app.stage.markup import chip
from linclass_app.stage.plots import QUERY
from linclass_app.stage.shot import Shot
from tests.exercises.working import act, chosen, edit, empty, names_of, sheet, typed
from tests.support.pictures import blocks_of, words_of
from tests.support.wide import clouds, measured

ROWS = (4, 3, 6, "-"), (2, -2, 3, "+"), (1, 0, -3, "+"), (4, 2, 3, "-")


def exercise():
    return typed(*ROWS, scene=act(empty(), "data.add_column"))


def ticking(scene, *columns):
    return act(scene, "data.features", list(map(str, columns)))


def number(words):
    return float(words.strip("*").replace("−", "-").replace(",", ""))


def table_with(picture, heading):
    [found] = [each for each in blocks_of(picture, "table") if each["head"][0] == heading]
    return found["rows"]


def test_an_exercise_with_three_inputs_is_typed_from_empty_and_travels_in_a_link():
    scene = chosen(exercise(), "perceptron")
    assert scene.feature_names == ("x₁", "x₂", "x₃")
    assert scene.points.X.tolist() == [list(row[:3]) for row in ROWS]
    assert Shot(scene).fit().estimator.trace_.weights[1, 0].tolist() == [-1, -4, -3, -6]
    assert link.decode(link.encode(scene)) == scene


def test_a_removed_column_takes_its_values_its_weights_and_its_part_of_a_query():
    scene = act(chosen(exercise(), "own_weights", line=[[9, 1, 2, 3]]), PIN, [[5, 6, 7]])
    scene = act(scene, "data.remove_column", 1)
    assert (scene.column_names, scene.queries) == (("x₁", "x₂"), ((5, 7),))
    assert scene.points.X.tolist() == [[4, 6], [2, 3], [1, -3], [4, 3]]
    assert Shot(scene).fit().weights.tolist() == [[9, 1, 3]]
    with pytest.raises(Refused, match="three or more"):
        act(scene, "data.remove_column", 1)
    assert Shot(act(scene, "data.add_column")).fit().weights.tolist() == [[9, 1, 3, 0]]


def test_a_column_added_to_a_data_set_leaves_its_other_columns_on_offer():
    scene = act(edit(empty(), "load", name="iris"), "data.add_column")
    assert (len(scene.column_names), scene.points.width) == (5, 3)
    assert link.decode(link.encode(scene)) == scene


@pytest.mark.parametrize(
    "text",
    [
        "1\t0\t1\t1\n0\t1\t1\t0",
        "1,0,1,1\n0,1,1,0",
        "(1, 0, 1) 1, (0, 1, 1) 0",
        "((1, 0, 1), 1)\n((0, 1, 1), 0)",
        "(1, 0, 1, 1), (0, 1, 1, 0)",
        "x₁,x₂,x₃,class,held out,score,predicted,loss\n1,0,1,1,no,1.5,1,0\n0,1,1,0,no,-2.5,0,0",
    ],
)
def test_rows_pasted_on_an_empty_board_set_its_width(text):
    scene = edit(empty(), "paste", text=text)
    assert (scene.points.X.tolist(), names_of(scene)) == ([[1, 0, 1], [0, 1, 1]], ["1", "0"])
    assert scene.feature_names == ("x₁", "x₂", "x₃")
    assert link.decode(link.encode(scene)) == scene
    assert edit(edit(scene, "clear"), "paste", text="1,2,a\n3,4,b").points.values.tolist() == [[1, 2], [3, 4]]


def test_a_pasted_header_names_the_columns_and_later_rows_may_have_them_in_any_order():
    scene = edit(empty(), "paste", text="id,score,hours,age,result\n1,7,2,20,pass\n2,3,1,30,fail")
    assert (scene.feature_names, scene.column_names[0]) == (("score", "hours", "age"), "id")
    scene = edit(scene, "paste", text="age,score,hours,result\n40,5,6,pass")
    assert scene.points.values[-1].tolist() == [1.5, 5, 6, 40]
    assert edit(scene, "paste", text="9,8,7,6,fail").points.values[-1].tolist() == [9, 8, 7, 6]


@pytest.mark.parametrize(("text", "cause"), [("1,2,+", "these rows have 2\\."), ("1,2,3,4,+", "have 1 more")])
def test_rows_of_another_width_are_refused_beneath_others(text, cause):
    with pytest.raises(Refused, match=f"The board has 3 features.*{cause}"):
        edit(exercise(), "paste", text=text)


def test_a_pasted_constant_is_pointed_out():
    notes = []
    edited(empty(), {"kind": "paste", "text": "1,0,2,+\n1,3,4,-\n1,2,1,+"}, None, notes=notes)
    assert "“x₁” is 1 in every row" in " ".join(notes)


@pytest.mark.parametrize("columns", [(6,), (6, 9), (2, 6, 9)])
def test_a_query_is_in_the_ticked_features_and_keeps_its_other_columns(columns):
    scene, place = ticking(measured("wine"), *columns), [1.5, 7.0, 2.0][: len(columns)]
    scene = act(act(scene, PIN, [[3.0] * len(columns)]), f"{QUERY}.0", [place])
    expected = scene.points.values[~scene.points.held_out].mean(axis=0)
    expected[list(columns)] = place
    assert scene.queries == (tuple(expected),)
    predicted = Shot(scene).fit().predict(np.array([place]))[0]
    assert f"Predicted: {chip(predicted)}" in [each["text"] for each in blocks_of(sheet(scene, "queries"), "text")]


def test_a_long_working_lists_the_largest_terms_by_name_and_adds_up_to_the_score():
    scene = measured("cancer", standardize=True)
    scene = replace(scene, queries=(tuple(scene.points.values[3].tolist()),))
    *terms, others, bias, score = table_with(sheet(scene, "queries"), "term")
    assert others[0] == "15 others"
    for name, value, weight, product in terms:
        assert number(value) == pytest.approx(scene.points.values[3, scene.column_names.index(name)], rel=1e-3)
        assert number(value) * number(weight) == pytest.approx(number(product), rel=1e-3)
    exact = Shot(scene).fit().decisions(scene.query_X)[0]
    assert [sum(number(row[3]) for row in [*terms, others, bias]), number(score[3])] == pytest.approx([exact] * 2, 1e-3)


def test_a_query_too_wide_for_boxes_is_pasted_as_a_text():
    scene = clouds(2, 150)
    assert "Paste its 150 numbers" in words_of(sheet(scene, "queries"))
    assert act(scene, PIN, ", ".join(map(str, range(150)))).queries == (tuple(range(150)),)
    with pytest.raises(Refused, match="needs 150 numbers, and this has 2"):
        act(scene, PIN, "1 2")
    with pytest.raises(Refused, match="'x' is not a number"):
        act(scene, PIN, "x " * 150)


def test_numbers_have_the_features_own_names_and_few_covariances():
    scene = ticking(measured("wine", "lda"), 6, 9)
    classes, weights = blocks_of(sheet(scene, "numbers"), "copyable")
    assert [row[1] for row in weights["rows"]] == ["1", *scene.feature_names]
    assert f"covariance of {', '.join(scene.feature_names)}" in [row[0] for row in classes["rows"]]
    wide = sheet(clouds(2, 40, "lda"), "numbers")
    assert len(next(iter(blocks_of(wide, "copyable")))["rows"]) == 1 + 40 + 40
    assert "780 covariances" in words_of(wide)
    assert with_own_names(["x₁²x₂", "z₂"], ["a b", "x₁"]) == ["(a b)² · x₁", "standardised x₁"]


def test_many_features_share_one_box_for_their_names():
    scene = act(clouds(2, 40), "named_feature", 33)
    boxes = [each for each in blocks_of(sheet(scene, "classes"), "name") if "axis" in each["name"]]
    assert [box["value"] for box in boxes] == ["x₃₄"]
    assert act(scene, boxes[0]["name"], "age").column_names[33] == "age"
    with pytest.raises(Refused, match="Another column"):
        act(scene, boxes[0]["name"], "x₂")


def test_typed_weights_follow_their_features_when_ticks_change():
    scene = chosen(ticking(clouds(2, 6), 1, 3, 4), "perceptron", initial_weights=[[9, 1, 3, 4]])
    scene = ticking(chosen(scene, "own_weights", line=[[8, 10, 30, 40]]), 0, 3, 4, 5)
    assert Shot(scene).fit().weights.tolist() == [[8, 0, 30, 40, 0]]
    assert start_in_force(chosen(scene, "perceptron").method, scene.points) == ((9, 0, 3, 4, 0),)


def test_typed_weights_of_products_follow_their_features():
    scene = chosen(ticking(clouds(2, 4), 1, 2), "own_weights", basis="polynomial", degree=2, line=[[1, 2, 3, 4, 5, 6]])
    wider = ticking(scene, 0, 1, 2)
    np.testing.assert_allclose(*(Shot(each).fit().decisions(each.points.X) for each in (scene, wider)))


def test_own_gaussians_on_many_features_start_as_qda_and_follow_their_features():
    scene = chosen(clouds(3, 4), "own_gaussians")
    ours, fitted = Shot(scene).fit().model, Shot(chosen(scene, "qda")).fit().model
    np.testing.assert_allclose(ours.covariances_, fitted.covariances_, rtol=1e-2)
    kept = [0, 2, 3]
    fewer = Shot(ticking(scene, *kept)).fit().model
    assert fewer.means_.tolist() == ours.means_[:, kept].tolist()
    assert fewer.covariances_.tolist() == ours.covariances_[:, kept][:, :, kept].tolist()
    with pytest.raises(Refused, match="not positive definite"):
        chosen(ticking(scene, *kept), "own_gaussians", covariances=[[1, 0.9, 1, 0.9, -0.9, 1]])


def test_too_many_numbers_to_type_are_said_to_be_so():
    scene = clouds(3, 200)
    own = chosen(scene, "own_weights")
    assert Shot(own).fit().predicted.tolist() == Shot(scene).fit().predicted.tolist()
    for each in own, chosen(scene, "perceptron"):
        assert "201 numbers are too many to type" in json.dumps(method_controls(each))
    assert f"at most {MOST_FEATURES} features" in Shot(chosen(scene, "own_gaussians")).fit().reason
    curved = chosen(own, "own_weights", basis="polynomial", degree=3)
    assert "Lower the degree" in Shot(curved).fit().reason
    for each in curved, chosen(curved, "perceptron"):
        assert "Degree" in json.dumps(method_controls(each))


def test_the_most_weights_that_can_be_typed_have_boxes_named_for_their_features():
    [matrix] = blocks_of(method_controls(chosen(clouds(2, MAX_TYPED_COLUMNS - 1), "own_weights")), "matrix")
    assert len(matrix["columns"]) == MAX_TYPED_COLUMNS
    scene = chosen(measured("iris"), "own_weights")
    [matrix] = blocks_of(method_controls(scene), "matrix")
    assert matrix["columns"][3] == f"w₃·{scene.feature_names[2]}"


@pytest.mark.parametrize("basis", ["identity", "polynomial", "gaussian"])
def test_terms_are_counted_without_being_named(basis):
    scene = clouds(2, 5, basis=basis)
    assert term_count(scene.method, 5) == len(term_names(scene.method, scene.points))


def test_a_distance_among_many_features_is_to_the_nearest_edge():
    fit = Shot(clouds(4, 7)).fit()
    for x, predicted, distance in zip(fit.points.X, fit.predicted, per_point.distances(fit), strict=True):
        gaps = np.delete(fit.weights[predicted] - fit.weights, predicted, axis=0)
        assert abs(distance) == pytest.approx(min(gap @ [1, *x] / np.linalg.norm(gap[1:]) for gap in gaps))


SCENES = {
    "3": lambda: clouds(2, 3, size=24),
    "13": lambda: measured("wine"),
    "2 of 13": lambda: ticking(measured("wine"), 6, 9),
}


@pytest.mark.slow
@pytest.mark.parametrize("key", CATALOGUE)
@pytest.mark.parametrize("shape", SCENES)
def test_every_classifier_fills_every_tab(shape, key):
    scene = chosen(SCENES[shape](), key)
    scene = act(scene, PIN, [scene.points.X[5].tolist()])
    fit = Shot(scene).fit()
    assert isinstance(fit, Fit), fit.reason
    assert scene.method.name in json.dumps(method_controls(scene), ensure_ascii=False)
    pictures = {tab: sheet(scene, tab) for tab in TAB.options}
    [points] = blocks_of(pictures["points"], "point_table")
    [predicted] = [each["values"] for each in points["columns"] if each["name"] == "predicted"]
    assert predicted.tolist() == fit.predicted.tolist()
    assert {each["value"] for each in blocks_of(pictures["classes"], "name")} >= set(scene.feature_names)
    verdict = f"Predicted: {chip(fit.predicted[5])}"
    assert any(each["text"].startswith(verdict) for each in blocks_of(pictures["queries"], "text"))
    cells = json.dumps(
        [[each["head"], each["rows"]] for each in blocks_of(pictures["numbers"], "copyable")], ensure_ascii=False
    )
    assert key in ("knn", "kernel_svm") or all(name in cells for name in scene.feature_names)
