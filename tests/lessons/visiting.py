"""Doing to a lesson what a visitor does, and reading the result."""

import pytest

from linclass_app.course.guide import SHOW_ME
from linclass_app.engine.edits import edited
from linclass_app.stage.shot import Shot
from pages.lessons import LESSONS
from tests.support.pictures import blocks_of, words_of


def steps_with(has):
    """Run a test on each step that passes this."""
    steps = [(lesson, i) for lesson in LESSONS for i, step in enumerate(lesson.steps) if has(step)]
    return pytest.mark.parametrize(("lesson", "step"), steps, ids=[f"{lesson.route}-{i + 1}" for lesson, i in steps])


every_step = steps_with(lambda step: True)


def after(lesson, scene, **inputs):
    """The scene once these controls, buttons or handles have sent their values."""
    for name, value in inputs.items():
        scene = edited(scene, {"kind": "act", "name": name, "value": value}, lesson.answer)
    return scene


def solved(lesson, step):
    """The scene once Show me has met the step's goal."""
    return after(lesson, lesson.scene(step), **{SHOW_ME: None})


def guide_of(lesson, scene):
    [guide] = blocks_of(lesson.draw(Shot(scene)), "guide")
    return guide


def words(lesson, scene):
    return words_of(lesson.draw(Shot(scene)))


def figures(lesson, scene):
    """The large figures, in order."""
    return [value for block in blocks_of(lesson.draw(Shot(scene)), "stats") for _, value in block["figures"]]


def plots(lesson, scene):
    return {plot["name"]: plot for plot in blocks_of(lesson.draw(Shot(scene)), "plot")}


def marks_of(lesson, scene, plot, kind):
    return [mark for mark in plots(lesson, scene)[plot]["marks"] if mark["type"] == kind]


def buttons(lesson, scene):
    return {block["label"]: block for block in blocks_of(lesson.draw(Shot(scene)), "button")}


def pressed(lesson, scene, label):
    return edited(scene, buttons(lesson, scene)[label]["edit"], lesson.answer)
