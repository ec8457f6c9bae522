from dataclasses import replace

import numpy as np
import pytest

from linclass_app.checks import Refused
from linclass_app.engine.pasting import CHOOSE_THE_MARK
from linclass_app.engine.workspace import Workspace
from linclass_app.opening import is_unchosen, opening_scene
from linclass_app.scene.textbook import MOST_POINTS, is_textbook
from linclass_app.sharing import link
from linclass_app.stage.shot import Shot
from pages import compare, playground
from tests.exercises.working import act, chosen, edit, empty, names_of, sheet, typed
from tests.support.pictures import blocks_of, words_of

THREE = (1, 1, "+"), (-1, 0, "-"), (1, -6, "+")


def iris():
    return edit(opening_scene(), "load", name="iris")


@pytest.mark.parametrize(("first", "second"), [("+", "-"), ("+1", "-1"), ("1", "0"), ("yes", "no"), ("2", "1")])
def test_the_positive_class_is_second_whichever_is_typed_first(first, second):
    for names in (first, second), (second, first):
        scene = typed((0, 0, names[0]), (1, 1, names[1]))
        assert (scene.class_names, names_of(scene)) == ((second, first), list(names))


def test_a_class_typed_in_another_case_or_with_another_minus_is_the_same():
    scene = typed((0, 0, "Cat"), (1, 1, "−1"), (2, 2, "cat"), (3, 3, "-1"), (4, 4, "+1"), (5, 5, "1"))
    assert names_of(scene) == ["Cat", "−1", "Cat", "−1", "+1", "+1"]


def corrected(scene, row, name):
    return edit(scene, "relabel", ids=[int(scene.points.ids[row])], **{"class": name})


@pytest.mark.parametrize("name", ["1", "-1"])
def test_a_mistyped_class_goes_when_its_last_row_is_corrected(name):
    scene = corrected(typed((0, 0, "1"), (1, 1, "l"), (2, 2, "-1")), 1, name)
    assert (scene.class_names, names_of(scene)) == (("-1", "1"), ["1", name, "-1"])


@pytest.mark.parametrize("name", ["1", "-1"])
def test_a_mistyped_second_class_leaves_its_place_to_the_next_name(name):
    scene = typed((2, 2, "-1"), scene=corrected(typed((0, 0, "1"), (1, 1, "l")), 1, name))
    assert (scene.class_names, names_of(scene)) == (("-1", "1"), ["1", name, "-1"])


def test_a_mistyped_class_goes_with_its_last_row_but_the_eraser_keeps_a_class():
    scene = typed((0, 0, "1"), (1, 1, "l"), (2, 2, "-1"))
    ids = [int(scene.points.ids[1])]
    assert edit(scene, "erase", ids=ids, typed=True).class_names == ("-1", "1")
    assert edit(scene, "erase", ids=ids).class_names == ("-1", "1", "l")


def test_a_correction_keeps_classes_that_still_have_points_or_never_had_any():
    scene = edit(typed((0, 0, "1"), (1, 1, "l"), (2, 2, "l")), "add_class")
    assert corrected(scene, 1, "1").class_names == ("1", "l", "C")


@pytest.mark.parametrize(
    ("text", "x", "said"),
    [
        (
            "pay;age;kind\n12.500;30;a\n7.250;41;b",
            [12500, 7250],
            "In the column “pay”, “12.500” was read as 12500, not as 12.5.",
        ),
        (
            "12.500\t30\ta\n7.250\t41\tb",
            [12.5, 7.25],
            "In the column “column 1”, “12.500” was read as 12.5, not as 12500.",
        ),
        ("9/8;1;a\n11/8;2;b", [1.125, 1.375], None),
        ("(1.125, 1) +, (1.375, 2) -", [1.125, 1.375], None),
    ],
)
def test_a_paste_says_how_it_read_a_number_that_can_be_read_both_ways(text, x, said):
    workspace = Workspace([playground.PAGE])
    client = workspace.client("tab")
    workspace.apply({"number": 1, "page": "", "kind": "clear"}, client)
    news = workspace.apply({"number": 2, "page": "", "kind": "paste", "text": text}, client)
    assert workspace.scene().points.X[:, 0].tolist() == x
    assert news == (f"{said} {CHOOSE_THE_MARK}" if said else "")


def test_an_eleventh_class_is_refused():
    with pytest.raises(Refused, match="at most 10 classes"):
        typed(*((k, k, f"class {k}") for k in range(11)))


def test_typed_points_start_as_a_textbook_has_them_for_every_classifier_chosen_later():
    scene = typed((3, 4, "A"), (5, 7, "B"))
    left, right, bottom, top = scene.frame
    assert left < 0 < 5 < right
    assert bottom < 0 < 7 < top
    assert not scene.points.held_out.any()
    assert scene.method.values["l2"] == 0
    assert chosen(link.decode(link.encode(scene)), "perceptron").method.values["shuffle"] is False
    assert "no test set; unscaled" in words_of(playground.draw(Shot(scene)))


def test_a_setting_chosen_before_typing_stays():
    assert typed(*THREE, scene=chosen(empty(), "logistic", l2=3.0)).method.values["l2"] == 3


def test_a_data_set_chosen_after_an_exercise_has_the_usual_settings_and_no_queries():
    scene = edit(act(typed(*THREE), "data.query.new", [[1, 2]]), "load", name="blobs")
    assert scene == opening_scene()


def test_a_point_typed_into_a_data_set_changes_no_setting_and_comes_into_view():
    scene = typed((40, 0, "B"), scene=opening_scene())
    assert (is_textbook(scene), len(scene.points)) == (False, 201)
    assert scene.frame[1] > 40


def test_an_exercise_shows_a_boundary_that_misses_its_points():
    scene = chosen(typed(*THREE), "own_weights", line=[[-10, 1, 0]])
    [board] = blocks_of(playground.draw(Shot(scene)), "plot")
    assert scene.frame[1] < 10 < board["frame"][1]


def test_pasted_rows_bring_their_header_and_their_order():
    scene = edit(empty(), "paste", text="hours\tsleep\tresult\n2\t7,5\tpass\n1\t6\tfail\n3\t8\tpass\n")
    assert (scene.feature_names, names_of(scene)) == (("hours", "sleep"), ["pass", "fail", "pass"])
    assert scene.points.X.tolist() == [[2, 7.5], [1, 6], [3, 8]]
    assert is_textbook(scene)
    assert edit(scene, "paste", text="4\t4\tfail").points.X.tolist()[3:] == [[4, 4]]


def test_a_long_paste_is_data_and_not_an_exercise():
    rows = "\n".join(f"{n},{n % 7},{'ab'[n % 2]}" for n in range(100, 101 + MOST_POINTS))
    scene = edit(empty(), "paste", text=f"x,y,class\n{rows}")
    assert not is_textbook(scene)
    assert scene.frame[0] > 50


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\t2\ta\n3\tfour\tb\n5\t6\ta\n7\t8\tb\n9\t1\tb", "line 2"),
        ("1,0,2,+\n1,3,four,-\n1,2,1,+\n2,2,1,+\n3,2,1,-", "line 2"),
        ("1o\t3\t-\n7\t7\t+\n8\t8\t+", "first row|line 1"),
        ("just\nwords", "column"),
        ("1,2,a\n" * 60_000, "at most 300,000 characters"),
    ],
    ids=["a bad cell", "a bad third cell", "a bad first row", "no table", "too long"],
)
def test_a_paste_that_cannot_be_read_whole_is_refused(text, cause):
    with pytest.raises(Refused, match=cause):
        edit(empty(), "paste", text=text)


def test_the_rows_order_is_the_order_of_training_and_travels_in_a_link():
    scene = chosen(typed((1, 0, "+"), (0, 1, "+"), (-1, -2, "-")), "perceptron")
    moved = edit(scene, "reorder", ids=[-3], row=0)
    assert moved.points.X.tolist() == [[-1, -2], [1, 0], [0, 1]]
    assert [Shot(each).fit().estimator.trace_.weights[1, 0].tolist() for each in (scene, moved)] == [
        [1, 1, 0],
        [-1, 1, 2],
    ]
    assert link.decode(link.encode(moved)) == moved


def test_a_point_that_is_held_out_is_not_trained_on():
    scene = edit(typed(*THREE), "hold_out", ids=[-3], value=True)
    assert scene.points.training[0].tolist() == [[1, 1], [-1, 0]]


def test_choosing_the_positive_class_turns_the_weights_and_keeps_every_marker():
    scene = opening_scene()
    turned = act(scene, "data.positive", 0)
    assert (turned.class_names, turned.markers, names_of(turned)) == (("B", "A"), (1, 0), names_of(scene))
    np.testing.assert_allclose(Shot(turned).fit().weights, -Shot(scene).fit().weights)
    assert act(turned, "data.positive", 0) == scene


def test_a_removed_class_takes_its_points_and_the_others_keep_their_markers():
    scene = act(iris(), "data.remove", 1)
    assert (scene.class_names, scene.markers, len(scene.points)) == (("setosa", "virginica"), (0, 2), 100)
    assert edit(scene, "add_class").markers == (0, 2, 1)
    assert link.decode(link.encode(scene)) == scene
    with pytest.raises(Refused, match="at least two"):
        act(scene, "data.remove", 0)


def test_one_class_against_the_rest_is_the_positive_one():
    scene = act(iris(), "data.versus", 0)
    assert scene.class_names == ("the rest", "setosa")
    assert np.bincount(scene.points.labels).tolist() == [100, 50]
    assert Shot(scene).fit().accuracy() == 1


@pytest.mark.parametrize(
    ("name", "cause"),
    [("B", "already"), ("  ", "cannot be empty"), ("x" * 61, "1 to 60 characters"), ("x" * 61, "1 to 60")],
)
def test_a_bad_name_is_refused(name, cause):
    with pytest.raises(Refused, match=cause):
        act(opening_scene(), "data.class.0", name)


def test_renamed_classes_and_axes_reach_the_formula():
    scene = act(act(opening_scene(), "data.class.1", " spam "), "data.axis.0", "length")
    words = words_of(sheet(scene, "classes"))
    assert r"p(\text{spam})" in words
    assert r"\text{length}" in words
    assert "x_2" in words


def test_decimals_give_the_perceptron_the_steps_that_they_give_on_paper():
    scene = typed((0.6, -0.7, "−"), (0.4, 0.1, "+"), (0.4, -0.2, "−"))
    model = Shot(chosen(scene, "perceptron", fit_intercept=False)).fit().estimator
    assert model.n_updates_ == 3
    assert model.coef_[0] == pytest.approx([0.2, 0.9])


def test_typing_the_first_point_keeps_what_was_set_for_other_classifiers():
    scene = chosen(chosen(empty(), "own_weights", line=[[-3, 1, 0.5]]), "perceptron", at_zero="positive")
    scene = typed((0, 0, "−"), scene=act(scene, "method", "svm"))
    assert act(scene, "method", "own_weights").method.values["line"] == ((-3, 1, 0.5),)
    perceptron = act(scene, "method", "perceptron").method.values
    assert (perceptron["at_zero"], perceptron["shuffle"]) == ("positive", False)


def test_typing_a_point_does_not_choose_a_classifier():
    assert is_unchosen(typed((0, 0, "−")))


def test_typing_on_a_cleared_data_set_leaves_none_of_its_classes():
    scene = typed((0, 0, "+"), (1, 1, "−"), scene=edit(iris(), "clear"))
    assert scene.class_names == ("−", "+")
    assert typed((0, 0, "setosa"), scene=edit(iris(), "clear")).class_names == iris().class_names


def test_a_paste_on_one_feature_takes_no_second_number_for_the_class():
    scene = edit(act(empty(), "data.one_feature", True), "paste", text="0.5,0\n1.5,1\n2.5,1")
    assert (scene.one_feature, names_of(scene)) == (True, ["0", "1", "1"])
    with pytest.raises(Refused, match="1 feature, and these rows have 1 more"):
        edit(scene, "paste", text="3,7,0\n4,8,1")
    assert not edit(edit(scene, "clear"), "paste", text="3,7,0\n4,8,1").one_feature


@pytest.mark.parametrize("has_bias", [True, False])
def test_starting_weights_stay_with_their_classes_when_one_is_removed(has_bias):
    scene = typed(*((k, k * k, name) for k, name in enumerate("pqrst")))
    scene = chosen(edit(scene, "hold_out", ids=[-1], value=True), "perceptron", fit_intercept=has_bias)
    scene = act(scene, "method.perceptron.initial_weights", [[k] * (2 + has_bias) for k in (1, 2, 3, 4)])
    scene = act(act(act(scene, "method", "svm"), "data.remove", 2), "method", "perceptron")
    assert [row[-1] for row in scene.method.values["initial_weights"]] == [1, 3, 4]


def test_a_standardised_hard_margin_names_its_units():
    scene = chosen(typed((0, 0, "−"), (0, 2, "−"), (2, 0, "+"), (3, 2, "+")), "svm", C="hard")
    assert "= 1 on each side." in words_of(playground.draw(Shot(scene)))
    scene = act(scene, "method.svm.standardize", True)
    assert "on each side, in standardised units." in words_of(playground.draw(Shot(scene)))


@pytest.mark.parametrize(
    "text",
    [
        "1/2\t-1/4\t+\n2\t3\t-",
        "(1/2, -1/4) +, (2, 3) -",
        "\\begin{tabular}{rrr}\n$0.5$ & $-1/4$ & + \\\\\n\\hline\n$2$ & $3$ & - \\\\\n\\end{tabular}",
        "x₁,x₂,class,held out,score,predicted,loss\n0.5,-0.25,+,no,1.5,+,0\n2,3,-,no,-2.5,-,0",
    ],
    ids=["fractions", "an exercise's fractions", "LaTeX", "the table's own copy"],
)
def test_rows_are_pasted_as_courses_write_them(text):
    scene = edit(empty(), "paste", text=text)
    assert (scene.points.X.tolist(), names_of(scene)) == ([[0.5, -0.25], [2, 3]], ["+", "-"])


def test_typed_weights_keep_their_boundary_through_another_reading_or_count_of_classes():
    def line_of(scene):
        return Shot(scene).fit().line.tolist()

    scene = chosen(typed((0, 0, "A"), (3, 2, "B")), "own_weights", line=[[-3, 1, 0.5]])
    assert line_of(act(scene, "method.own_weights.reading", "softmax")) == [-3, 1, 0.5]
    three = edit(scene, "add_class")
    assert Shot(three).fit().predicted.tolist() == [0, 1]
    three = act(three, "method.own_weights.matrix", [[9, 9, 9], [1, 0, 1], [0, 2, 4]])
    assert line_of(act(three, "data.remove", 0)) == [-1, 2, 3]


def test_a_compared_classifier_starts_from_the_weights_typed_on_the_playground():
    scene = chosen(typed((0, 0, "A"), (3, 2, "B")), "own_weights", line=[[-3, 1, 0.5]])
    assert act(scene, "rival.0", "own_weights", compare.PAGE).compared[0] == scene.method


def test_own_gaussians_start_from_the_means_where_a_class_is_too_small_for_a_covariance():
    scene = chosen(typed((0, 0, "A"), (0, 2, "A"), (3, 2, "B"), (5, 2, "B"), (4, 5, "B")), "own_gaussians")
    assert (scene.method.values["means"], scene.method.values["shares"]) == (((0, 1), (4, 3)), ((0.4,), (0.6,)))


def test_a_query_on_one_feature_is_pinned_to_the_curve():
    scene = edit(act(empty(), "data.one_feature", True), "paste", text="0,0\n1,1\n2,0\n3,1\n4,1")
    shot = Shot(replace(scene, queries=((1.0, 0.0),)))
    (pin,) = (
        mark for mark in next(iter(blocks_of(playground.draw(shot), "plot")))["marks"] if mark["type"] == "handle"
    )
    assert pin["place"][1] == pytest.approx(shot.fit().scores([[1.0, 0.0]])[0], abs=1e-4)


def test_beside_a_replay_the_worksheet_says_that_its_figures_are_the_last():
    scene = typed((0, 0, "A"), (3, 2, "B"))
    assert "at the end of training" in words_of(sheet(chosen(scene, "perceptron"), "points"))
    assert "at the end of training" not in words_of(sheet(chosen(scene, "lda"), "points"))
