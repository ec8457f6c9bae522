"""The question that ends each lesson."""

from dataclasses import replace

import pytest

from linclass_app.checks import Refused
from linclass_app.course.questions.dealing import dealt
from linclass_app.scene import edits
from pages.lessons import LESSONS
from tests.lessons.test_every_lesson import EDITS, drawn
from tests.lessons.visiting import buttons, pressed, words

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
    assert all((dealt(problem, "", attempt) != problem) == problem.has_new_numbers for attempt in range(1, 10))


@every_lesson
def test_other_points_from_a_link_are_not_marked_as_the_questions(lesson):
    scene = lesson.scene(len(lesson.steps))
    for name in "cleared", "iris", "huge":
        drawn(lesson, EDITS[name](scene))
        assert "not the question's points" in words(lesson, EDITS[name](scene))
    with pytest.raises(Refused):
        lesson.vet(scene, edits.clear(scene))
    drawn(lesson, replace(scene, knobs={**scene.knobs, "answer": "junk", "attempt": -1}))
