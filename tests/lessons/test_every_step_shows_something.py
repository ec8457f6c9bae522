"""A lesson that shows nothing survives any edit, so these checks ask that it shows something, and responds."""

from dataclasses import replace

import orjson

from linclass_app.course.lesson import Slide
from linclass_app.fitting import NoFit
from linclass_app.settings import Flag
from linclass_app.stage import marks
from linclass_app.stage.blocks import button, column, control
from linclass_app.stage.shot import Shot
from linclass_core.sparse import as_dense
from pages.lessons import LESSONS
from tests.lessons.visiting import after, every_step
from tests.support.pictures import blocks_of

CONTROLS = ("slider", "choice", "switch", "matrix")


def slide_of(lesson, scene):
    """What a step draws, without the frame that every lesson shares."""
    slide = lesson.steps[lesson.step_of(scene)].draw(Shot(scene))
    return column(slide.picture, *slide.words) if isinstance(slide, Slide) else None


def places_in(plot):
    left, right, bottom, top = map(float, plot["frame"])
    return [[left + share * (right - left), bottom + share * (top - bottom)] for share in (0.2, 0.7)]


def offers(picture):
    """Yield the name of each control, handle and clickable part, with values that a visitor could send from it."""
    for slider in blocks_of(picture, "slider"):
        yield slider["name"], [slider["stops"][end][0] for end in (0, -1)]
    for choice in blocks_of(picture, "choice"):
        yield from ((choice["name"], [value]) for value, _ in choice["options"] if value != choice["value"])
    for switch in blocks_of(picture, "switch"):
        yield switch["name"], [not switch["value"]]
    for matrix in blocks_of(picture, "matrix"):
        yield matrix["name"], [[list(row) for row in matrix["value"][::-1]]]
    for block in blocks_of(picture, "button"):
        if not block["disabled"] and not block["chosen"]:
            yield block["edit"]["name"], [block["edit"]["value"]]
    for table in blocks_of(picture, "table"):
        cells = [cell for row in table["rows"] for cell in row if isinstance(cell, dict) and cell["action"]]
        yield from ((cell["action"][0], [cell["action"][1]]) for cell in cells if not cell["chosen"])
    for plot in blocks_of(picture, "plot"):
        names = [plot["click"], *(mark["name"] for mark in plot["marks"] if mark["type"] == "handle")]
        yield from ((name, places_in(plot)) for name in names if name)


def without(name, block):
    """A control or a handle that only moves itself has changed nothing."""
    if block is None or (block["type"] in (*CONTROLS, "handle") and block["name"] == name):
        return None
    return block | {key: [without(name, part) for part in block[key]] for key in ("children", "marks") if key in block}


def seen(lesson, scene, apart_from):
    shown = [without(apart_from, slide_of(lesson, scene)), as_dense(scene.points.X), scene.points.labels]
    return orjson.dumps(shown, default=lambda array: array.tolist(), option=orjson.OPT_SERIALIZE_NUMPY)


def faults(lesson, step):
    scene = lesson.scene(step)
    picture = slide_of(lesson, scene)
    if picture is None:
        return ["no slide"]

    def responds(name, values):
        before = seen(lesson, scene, name)
        return any(seen(lesson, after(lesson, scene, **{name: value}), name) != before for value in values)

    return [f"{name} changes nothing" for name, values in offers(picture) if not responds(name, values)]


@every_step
def test_a_prepared_step_draws_a_slide_on_which_every_control_changes_something(lesson, step):
    assert faults(lesson, step) == []


def drawing(draw):
    """The first lesson, with `draw` for every step."""
    return replace(LESSONS[0], steps=[replace(step, draw=draw) for step in LESSONS[0].steps], act=None)


def test_a_lesson_that_never_fits_is_found_out():
    lesson = drawing(lambda shot: NoFit("Add points."))
    assert all(faults(lesson, step) == ["no slide"] for step in range(len(lesson.steps)))


def test_controls_that_nothing_reads_are_found_out():
    flag = Flag("flag", "Flag", "", False)

    def draw(shot):
        slide = LESSONS[0].steps[0].draw(shot)
        handle = marks.handle("grip", shot.scene.knobs.get("grip", (0, 0)))
        plot = {**blocks_of(slide.picture, "plot")[0], "marks": [handle]}
        return Slide(plot, [control(flag, shot.knob(flag)), button("Press", "press", 1)])

    assert faults(drawing(draw), 0) == [f"{name} changes nothing" for name in ("flag", "press", "grip")]
