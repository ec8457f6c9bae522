"""Wherever its controls are, a step hands on the classifier that it shows, and gives orders that can be followed."""

import re
from dataclasses import replace

import numpy as np
import pytest

from linclass_app.catalogue import method
from linclass_app.course.syllabus import in_order
from linclass_app.hosts.server.wire import encode
from linclass_app.sharing.document import from_document, to_document
from linclass_app.stage.fields import field_of
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.planes import view_of
from linclass_app.stage.views.solid import boundary_marks
from pages.lessons import LESSONS
from tests.lessons.visiting import after, every_step, words
from tests.support.pictures import blocks_of

SET_BY_HAND = {
    "start": [0, 1, 2, 3],
    "geometry": [0, 1, 2],
    "perceptron": [0, 1, 4],
    "encodings": [2, 4],
    "losses": [0, 1, 2, 3, 4],
    "logistic": [2],
    "basis-functions": [1, 2, 3],
    "metrics": [0],
    "fisher": [0, 1, 2],
    "pictures": [2],
    "words": [0],
}
# These draw what a model does, and not its regions.
WITHOUT_REGIONS = {("generative", 3), ("neighbors", 4), ("pictures", 3), ("pictures", 4)}


class WatchedShot(Shot):
    def __init__(self, scene):
        super().__init__(scene)
        self.fitted = []

    def fit(self, method=None, **arguments):
        self.fitted.append((method, arguments))
        return super().fit(method, **arguments)


def with_controls_moved(lesson, step):
    """The prepared scene, and then the same with each slider at each end and each option chosen."""
    scene = lesson.scene(step)
    picture = lesson.draw(Shot(scene))
    moves = [{block["name"]: value} for block in blocks_of(picture, "choice") for value, _ in block["options"]]
    moves += [{block["name"]: block["stops"][end][0]} for block in blocks_of(picture, "slider") for end in (0, -1)]
    return [scene, *(after(lesson, scene, **move) for move in moves)]


def is_drawn(fit, plot, shot):
    """Whether a plot has this fit's line, or its regions."""
    field = plot["field"]
    if any(encode(field) == encode(field_of(shot, fit, plot["name"], shaded)) for shaded in (False, True)):
        return True
    if (view := view_of(shot, fit)) and view.is_solid:
        surface = boundary_marks(fit, view)
        return bool(surface) and encode(plot["marks"][: len(surface)]) == encode(surface)
    lines = [mark["weights"] for mark in plot["marks"] if mark["type"] == "line"]
    if field and field["kind"] == "weights":
        lines.append(field["weights"][0] - [field["cut"], 0, 0])
    return fit.line is not None and any(np.allclose(line, fit.line) for line in lines)


@every_step
@pytest.mark.slow
def test_the_classifier_that_a_step_hands_on_is_the_one_on_its_board(lesson, step):
    page = lesson.page
    assert bool(page.why_no_script(lesson.scene(step))) == (step in SET_BY_HAND.get(lesson.route, []))
    for moved in with_controls_moved(lesson, step):
        scene = replace(moved, method=method("fisher"))  # as a link may bring
        if page.why_no_script(scene):
            continue
        shot, handed_on = WatchedShot(scene), from_document(to_document(page.as_shown(scene)))
        plots = blocks_of(lesson.draw(shot), "plot")
        if (lesson.route, step) in WITHOUT_REGIONS:
            assert shot.fitted == [(handed_on.method, {})]
        else:
            assert any(is_drawn(Shot(handed_on).fit(), plot, shot) for plot in plots), scene.knobs


def test_a_step_that_names_no_classifier_hands_on_its_scenes_own():
    lesson = replace(LESSONS[0], steps=[replace(LESSONS[0].steps[0], shows=None)])
    assert lesson.page.as_shown(lesson.scene(0)) == lesson.scene(0)
    assert lesson.page.why_no_script(lesson.scene(0)) == ""


@every_step
@pytest.mark.slow
def test_no_step_asks_for_a_slider_to_go_past_its_end(lesson, step):
    scene = lesson.scene(step)
    impossible = {
        0: "Lower|Narrow|Shorten|Remove|Slide down",
        -1: "Raise|Lengthen|Widen|Add (?:more|features|dim)|Slide from rare",
    }
    for slider in blocks_of(lesson.draw(Shot(scene)), "slider"):
        for end, orders in impossible.items():
            said = words(lesson, after(lesson, scene, **{slider["name"]: slider["stops"][end][0]}))
            assert re.findall(rf"\*\*(?:{orders}).*", said.replace("Lower it", "**Lower it")) == []


def test_next_leads_from_each_last_step_to_the_question_and_then_to_the_following_lesson():
    def onward(lesson, step):
        buttons = blocks_of(lesson.draw(Shot(lesson.scene(step))), "button")
        return next((block.get("route"), block["disabled"]) for block in buttons if block["keys"] == ["PageDown"])

    first, second = in_order([LESSONS[6], LESSONS[1]])
    assert onward(first, 3) == (None, False)
    assert onward(first, 4) == (second.route, False)
    assert onward(second, 5) == (None, True)
    assert onward(replace(first, check=None), 3) == (second.route, False)
