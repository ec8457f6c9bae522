"""Every step prints figures and claims that follow from the others beside them, wherever a visitor takes it.

recomputing/ has a module for each lesson, whose `CHECKS` has a function for each step.
"""

from importlib import import_module
from itertools import product

import pytest

from linclass_app.engine.edits import edited
from linclass_app.stage.shot import Memory
from pages.lessons import LESSONS
from tests.lessons.recomputing.screen import Printed, Screen, add_up_to_one, follows
from tests.lessons.visiting import after, every_step, solved, words
from tests.support.pictures import blocks_of


def checks_of(lesson):
    return import_module(f"tests.lessons.recomputing.{lesson.route.replace('-', '_')}").CHECKS


def corners(plot):
    return [list(place) for place in product(plot["frame"][:2], plot["frame"][2:])]


def moves(picture):
    """Each control at its ends or on its other options, each button, and each handle at its plot's corners."""
    settings = [(each["name"], each["stops"][end][0]) for each in blocks_of(picture, "slider") for end in (0, -1)]
    for choice in blocks_of(picture, "choice"):
        settings += [(choice["name"], value) for value, _ in choice["options"] if value != choice["value"]]
    pressed = (each["edit"] for each in blocks_of(picture, "button") if not each["disabled"])
    settings += [(edit["name"], edit["value"]) for edit in pressed]
    drags = {
        mark["name"]: corners(plot)
        for plot in blocks_of(picture, "plot")
        for mark in plot["marks"]
        if mark["type"] == "handle"
    }
    return settings, [(name, place) for name, places in drags.items() for place in places]


def visits(lesson, step, memory):
    """Yield what was done, and the scene that it leaves."""
    opened = lesson.scene(step)
    picture = Screen(lesson, opened, memory).picture
    settings, drags = moves(picture)
    if lesson.steps[step].goal:
        yield "Show me", solved(lesson, step)
    for made in product([None, *settings], [None, *drags]):
        scene = opened
        for name, value in filter(None, made):
            scene = after(lesson, scene, **{name: value})
        yield made, scene
    if opened.points.has_texts:  # they cannot be moved
        return
    for board in [plot for plot in blocks_of(picture, "plot") if plot.get("editable")][:1]:
        for place in corners(board):
            move = {"kind": "move", "id": int(opened.points.ids[0]), "place": place}
            plane = {"plane": board["view"]["plane"]} if "view" in board else {}
            yield f"the first point at {place}", edited(opened, move | plane, None)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.route)
def test_every_step_has_a_check(lesson):
    assert len(checks_of(lesson)) == len(lesson.steps)


@every_step
@pytest.mark.slow
def test_what_a_step_prints_follows_from_the_figures_beside_it(lesson, step):
    memory = Memory()
    for done, scene in visits(lesson, step, memory):
        screen = Screen(lesson, scene, memory)
        if screen.picture is None:  # it says why there is nothing to show
            assert scene.points != lesson.scene(step).points
            continue
        try:
            assert not screen.has_signed_zero
            checks_of(lesson)[step](screen)
        except AssertionError as error:
            error.add_note(f"After: {done}\n{screen.text}")
            raise


@pytest.mark.parametrize(
    ("route", "step", "place", "written"),
    [("logistic", 4, [3.5, -2.5], ["0.009%", "99.98%", "0.007%"]), ("generative", 0, [-2, 2], ["**0.0002%**"])],
)
def test_a_tiny_probability_is_printed_as_it_is(route, step, place, written):
    [lesson] = (each for each in LESSONS if each.route == route)
    assert set(written) <= set(words(lesson, after(lesson, lesson.scene(step), probe=place)).split())


def test_the_checks_allow_for_rounding_and_for_nothing_more():
    assert follows(Printed("0.67"), lambda a, b: a / b, Printed("2.01"), Printed("3.02"))
    assert not follows(Printed("0.68"), lambda a, b: a / b, Printed("2.01"), Printed("3.02"))
    assert not follows(Printed("0.00"), lambda: 0.001)
    assert not follows(Printed("100%"), lambda: 0.999)
    assert not add_up_to_one([Printed("1%"), Printed("99%"), Printed("1%"), Printed("2%")])
