"""The question that ends each lesson."""

from dataclasses import replace

import pytest

from linclass_app.checks import Refused
from linclass_app.course.questions.variants import variant_of
from linclass_app.scene import edits
from pages.lessons import LESSONS
from tests.lessons.test_every_lesson import EDITS, drawn
from tests.lessons.visiting import buttons, plots, pressed, words

BY_ROUTE = {lesson.route: lesson for lesson in LESSONS}
every_lesson = pytest.mark.parametrize("lesson", [each for each in LESSONS if each.check], ids=lambda each: each.route)


def test_every_built_in_lesson_has_one():
    assert sum(lesson.check is not None for lesson in LESSONS) >= 14


@every_lesson
def test_its_answer_is_held_back_then_marked_and_another_try_has_new_numbers(lesson):
    scene, problem = lesson.scene(len(lesson.steps)), lesson.check.problem
    assert (problem.trouble, problem.doubt()) == ("", "")
    assert problem.answer() not in words(lesson, scene)

    checked = pressed(lesson, problem.laid_on(scene, problem.key), "Check")
    assert "**Right.**" in words(lesson, checked)
    again = pressed(lesson, checked, "Try again")
    assert "Check" in buttons(lesson, again)
    assert (again.points != scene.points) == problem.has_new_numbers
    assert all((variant_of(problem, "", attempt) != problem) == problem.has_new_numbers for attempt in range(1, 10))


@every_lesson
def test_other_points_from_a_link_are_not_marked_as_the_questions(lesson):
    scene = lesson.scene(len(lesson.steps))
    for name in "cleared", "iris", "huge", "texts":
        drawn(lesson, EDITS[name](scene))
        assert "not the question's points" in words(lesson, EDITS[name](scene))
    with pytest.raises(Refused):
        lesson.vet(scene, edits.clear(scene))
    drawn(lesson, replace(scene, knobs={**scene.knobs, "answer": "junk", "attempt": -1}))


@pytest.mark.parametrize("label", ["Check", "Show the answer"])
def test_the_board_has_the_weights_that_were_asked_for_and_not_the_finished_runs(label):
    lesson = BY_ROUTE["perceptron"]
    problem = lesson.check.problem
    board = plots(lesson, pressed(lesson, problem.laid_on(lesson.scene(len(lesson.steps)), problem.key), label))[
        "board"
    ]
    [arrow] = (mark for mark in board["marks"] if mark["type"] == "normal")
    assert board["field"]["weights"].tolist() == [arrow["weights"].tolist()] == [[-2, 1, 0]]
    assert (board["title"], board["wrong"].tolist()) == ("After update 2", [5])


def test_the_answer_to_a_goal_is_made_on_the_boards_and_is_not_taken_for_the_students():
    lesson = BY_ROUTE["least-squares"]
    scene = lesson.scene(len(lesson.steps))
    shown = pressed(lesson, scene, "Show the answer")
    assert "Mistakes: Least squares 2, Logistic regression 0." in words(lesson, shown)
    assert [len(board["wrong"]) for board in plots(lesson, shown).values()] == [2, 0]
    assert "Right." not in words(lesson, shown)

    again = pressed(lesson, shown, "Try again")
    problem = lesson.check.asking(again).problem
    assert len(again.points) == len(scene.points)
    assert "**Right.**" in words(lesson, pressed(lesson, problem.laid_on(again, problem.key), "Check"))


def test_only_a_students_picks_are_ringed_beside_the_answer():
    lesson = BY_ROUTE["neighbors"]
    shown = pressed(lesson, lesson.scene(len(lesson.steps)), "Show the answer")
    assert plots(lesson, shown)["board"]["wrong"] is None
