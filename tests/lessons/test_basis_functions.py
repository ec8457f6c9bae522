import numpy as np

from linclass_app.scene import edits
from linclass_app.stage.shot import Shot
from pages.lessons.basis_functions import LESSON, errors_by_degree
from tests.lessons.visiting import after, figures, guide_of, plots, words
from tests.support.pictures import blocks_of


def test_no_line_separates_the_ring_until_half_of_it_is_erased():
    scene = LESSON.scene(0)
    assert "No line separates" in words(LESSON, scene)
    X, labels, _, ids = scene.points.columns
    assert "A line can separate" in words(LESSON, edits.erase(scene, ids[(labels == 1) & (X[:, 0] < 2)]))


def test_the_lift_separates_the_ring_and_no_lift_is_the_line_again():
    assert figures(LESSON, LESSON.scene(1))[0] == "100%"
    lifted, flat = figures(LESSON, after(LESSON, LESSON.scene(1), lift=0))
    assert lifted == flat != "100%"


def test_the_circle_in_space_lies_on_the_bowl_and_on_the_boards_boundary():
    scene = after(LESSON, LESSON.scene(1), lift=0.5)
    (chart,) = blocks_of(LESSON.draw(Shot(scene)), "chart")
    x, y, z = (chart["traces"][-1][axis] for axis in "xyz")
    (weights,) = plots(LESSON, scene)["board"]["field"]["weights"]
    np.testing.assert_allclose(z, 0.5 * (x**2 + y**2))
    np.testing.assert_allclose(weights @ [x**0, x, y, x * x, x * y, y * y], 0, atol=1e-9)


def test_two_bumps_separate_the_four_corners_where_a_line_only_guesses():
    assert figures(LESSON, LESSON.scene(2)) == ["100%", "50%"]


def test_both_spaces_show_the_same_boundary_and_the_same_mistakes():
    scene = LESSON.scene(3)
    inputs, features = plots(LESSON, scene).values()
    (weights,) = features["field"]["weights"]
    wrong = (features["marks"][0]["places"] @ weights[1:] + weights[0] > 0) != scene.points.labels
    assert (inputs["field"]["weights"] == weights).all()
    assert inputs["wrong"].tolist() == scene.points.ids[wrong].tolist() != []


def test_one_bump_on_the_centre_solves_the_ring():
    assert "every point right" not in words(LESSON, LESSON.scene(3))
    assert "every point right" in words(LESSON, after(LESSON, LESSON.scene(3), centre1=[0, 0]))


def test_the_highest_degree_is_best_in_training_and_far_worse_than_a_cubic_when_held_out():
    training, held_out = errors_by_degree(Shot(LESSON.scene(4)))
    assert training[-1] == 0 < training[2]
    assert held_out.argmin() == 2
    assert held_out[-1] > 2 * held_out[2]


def test_the_advice_on_the_bumps_names_what_is_amiss():
    scene = LESSON.scene(2)
    narrow = words(LESSON, after(LESSON, scene, width=0.5))
    assert "**Raise the width**" in narrow
    assert "Drag each centre" not in narrow
    assert "Drag each centre" in words(LESSON, after(LESSON, scene, centre1=[0, 0], centre2=[0.2, 0.1]))
    assert "Both centres are on one class" in words(LESSON, edits.add(scene, [(1.8, 1.8)], 1))


def test_only_the_degree_with_the_lowest_test_error_meets_the_goal():
    scenes = [after(LESSON, LESSON.scene(4), degree=degree) for degree in range(1, 7)]
    assert [guide_of(LESSON, scene)["isFinished"] for scene in scenes] == [False, False, True, False, False, False]


def test_the_hint_for_the_ring_fits_the_mistake():
    hinted = after(LESSON, LESSON.scene(3), **{"guide.help.3": "hinted"})
    assert "One bump can be enough" in words(LESSON, hinted)
    assert "**Raise the width**" in words(LESSON, after(LESSON, hinted, centre1=[0.5, 0.5], width=0.5))
