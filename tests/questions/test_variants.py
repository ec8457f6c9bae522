"""A student's own numbers."""

import hashlib
from contextvars import copy_context
from dataclasses import replace

import numpy as np
import pytest

from linclass_app.catalogue import method
from linclass_app.course.decks.saved import read_deck_file
from linclass_app.course.questions import problem
from linclass_app.course.questions.kinds import question
from linclass_app.course.questions.variants import posed, variant_of
from linclass_app.data.sources import recipe
from linclass_app.opening import new_scene
from linclass_app.scene import edits
from linclass_core.separability import is_separable
from pages.decks import SHIPPED
from tests.decks.visitors import six
from tests.sharing.scenes import FIXTURES

UPDATES = posed(question("number", figure="updates"), six())
ACCURACY = question("number", figure="accuracy")


def variants(asked, count=30):
    return [variant_of(asked, f"student {number}", 0) for number in range(count)]


@pytest.mark.parametrize(
    ("deck", "digest"),
    [
        (read_deck_file((FIXTURES / "deck-problem-set-v1.json").read_bytes()), "73cf6bebb16b"),
        (SHIPPED["deck-problem-set"], "f5f3470cd040"),
    ],
    ids=["as first released", "varied widely"],
)
def test_the_numbers_of_a_name_never_change(deck, digest):
    # Files that were handed in hold only answers, and are graded on these.
    steps, students = deck.steps, [f"s{number}" for number in range(8)]
    found = [
        variant_of(step.problem, student, n).fingerprint for step in steps for student in students for n in range(3)
    ]
    assert hashlib.sha256(" ".join(found).encode()).hexdigest()[:12] == digest


def test_capitals_spaces_and_the_form_of_an_accent_make_no_other_student():
    assert (
        variant_of(UPDATES, "Zoe\u0308  B", 0)
        == variant_of(UPDATES, "zo\u00eb b", 0)
        != variant_of(UPDATES, "zoe b", 0)
    )


def test_without_a_name_the_first_try_has_the_teachers_numbers():
    assert variant_of(UPDATES, "", 0) == UPDATES != variant_of(UPDATES, "", 1)


def test_whole_numbers_stay_whole_apart_on_the_board_and_about_as_much_work():
    for each in variants(UPDATES):
        X = each.scene.points.X
        assert (X.round() == X).all()
        assert np.abs(X).max() < 5
        assert len(np.unique(X, axis=0)) == 6
        assert 3 <= each.key[0] <= 8


@pytest.mark.parametrize("scene", [six("least_squares"), edits.add(six("least_squares"), [(-1, -4), (3, 1)], [0, 1])])
def test_points_stay_separable_or_not_as_the_teachers_were(scene):
    found = variants(posed(ACCURACY, scene))
    assert {is_separable(*each.scene.points.training) for each in found} == {is_separable(*scene.points.training)}
    assert len(set(found)) == 30


def test_counts_stay_counts():
    scene = new_scene(recipe("counts", {"size": 20}), method("multinomial_nb"))
    for each in variants(asked := posed(ACCURACY, scene), 10):
        assert each != asked
        assert (np.abs(each.scene.points.X).round() == each.scene.points.X).all()


def test_one_feature_moves_along_its_axis_alone():
    scene = replace(six("logistic"), one_feature=True)
    [moved] = variants(posed(ACCURACY, scene), 1)
    assert (np.sort(moved.scene.points.X, axis=0) != np.sort(scene.points.X, axis=0)).any(axis=0).tolist() == [
        True,
        False,
    ]


def test_a_choice_and_a_large_scene_keep_the_teachers_numbers():
    for asked in posed(question("choice", right=1), six()), posed(ACCURACY, new_scene(recipe("blobs", {"size": 500}))):
        assert variants(asked, 1) == [asked]


def test_a_point_far_off_the_board_stays_far_off():
    for each in variants(posed(ACCURACY, edits.add(six("least_squares"), [(20, 20)], 0)), 10):
        assert np.abs(each.scene.points.X).min(axis=1).max() >= 18


def test_a_goal_with_no_known_solution_keeps_the_teachers_numbers():
    hopeless = posed(question("goal", goal="at_least", target=50), six("least_squares"))
    assert (hopeless.trouble, variants(hopeless, 1)) == ("", [hopeless])


def test_running_out_of_time_is_said_and_never_gives_other_numbers():
    assert not UPDATES.trouble
    impatient = copy_context()
    impatient.run(problem.PATIENCE.set, -1.0)
    with pytest.raises(problem.TooSlow):
        impatient.run(variant_of, UPDATES, "late", 0)
