"""The prepared scenes show what the lesson says that they show."""

from itertools import combinations

from linclass_app.scene import edits
from linclass_core.separability import is_separable
from pages.lessons.many_features import LESSON
from tests.lessons.recomputing.screen import Screen
from tests.lessons.visiting import after, guide_of


def screen(step, **controls):
    return Screen(LESSON, after(LESSON, LESSON.scene(step), **controls))


def test_each_step_to_more_features_makes_fewer_mistakes_and_no_pair_is_enough():
    two, three, thirteen = (screen(step).rings() for step in range(3))
    assert two > three > thirteen == 0
    X, labels = LESSON.scene(2).points.training
    assert not any(is_separable(X[:, pair], labels) for pair in combinations(range(13), 2))


def test_proline_has_a_large_effect_and_a_tiny_weight_until_it_is_standardised():
    ranks = "number # by weight, and number # by effect"
    assert screen(3).says("The numbers of proline vary most")
    assert screen(3).numbers(ranks) == [13, 2]
    assert screen(3, standardize=True).numbers(ranks) == [2, 2]


def test_useless_features_give_perfect_training_and_chance_on_the_test_points_until_l1_removes_them():
    clean, noisy, sparse = screen(4), screen(4, useless=300), screen(4, useless=300, l1=3.0)
    assert clean.number("Training accuracy #") < noisy.number("Training accuracy #") == 1
    assert noisy.number("Test accuracy #") < noisy.number("class gets #") + 0.1
    assert min(each.number("Test accuracy #") for each in (clean, sparse)) > 0.85
    assert sparse.number("Of the 302 weights, # are exactly 0") > 290


def test_the_goal_is_met_when_the_box_is_turned_to_the_planes_edge_from_either_side():
    scenes = [after(LESSON, LESSON.scene(1), view_angles=[turn, 0]) for turn in (-144, -54, 0, 36)]
    assert [guide_of(LESSON, scene)["isFinished"] for scene in scenes] == [True, False, False, True]


def test_the_guess_about_pairs_holds_for_any_pair_but_not_for_other_wines():
    scene = after(LESSON, LESSON.scene(0), second=3)
    assert guide_of(LESSON, scene)["isGuessing"]
    assert not guide_of(LESSON, edits.erase(scene, [0]))["isGuessing"]
