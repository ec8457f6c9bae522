"""A visitor can edit any step into any state, and a link can carry any scene to it."""

from dataclasses import replace

import numpy as np
import orjson
import pytest

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.checks import Refused
from linclass_app.data.sources import Dataset, recipe
from linclass_app.data.texts import text_column
from linclass_app.engine.edits import edited
from linclass_app.scene import edits
from linclass_app.scene.layout import with_dataset, with_held_out_share, with_recipe
from linclass_app.sharing.document import from_document, to_document
from linclass_app.stage.shot import Shot
from linclass_core.sparse import as_dense
from pages.lessons import LESSONS
from tests.lessons.visiting import every_step
from tests.support.pictures import blocks_of, words_of

JUNK = [None, True, "junk", -1, 0, 1e12, -1e12, 1e-300, [], [0, 0], [1e12, -1e12], [1e-300, 0], [1, 2, 3]]
JUNK_MATRICES = [[[]], [[1e12, -1e12, 1e12]] * 3, [[1e-300, 0, 1e-300]] * 2, [[1e12, 0, 1e-20], [1e-20, 0, 1e12]]]


def holding(X, labels):
    return lambda scene: with_dataset(scene, Dataset(X, labels))


def with_classes(count):
    def edit(scene):
        while len(scene.class_names) < count:
            scene = edits.add_class(scene)
            row = np.resize((len(scene.class_names) / 3, 1.0), len(scene.column_names))
            scene = edits.add(scene, ["a new text" if scene.points.has_texts else row], len(scene.class_names) - 1)
        return scene

    return edit


def without_first_class(scene):
    scene = with_classes(3)(scene)
    return edits.erase(scene, scene.points.ids[scene.points.labels == 0])


def scaled(factor, shift=0.0):
    return lambda scene: holding(as_dense(scene.points.X) * factor + shift, scene.points.labels)(scene)


def with_a_class_held_out(scene):
    scene = with_classes(3)(scene)
    return with_dataset(
        scene,
        Dataset(scene.points.values if scene.points.has_texts else scene.points.X, scene.points.labels),
        scene.points.labels == 1,
    )


EDITS = {
    "prepared": lambda scene: scene,
    "cleared": edits.clear,
    "one class": lambda scene: edits.relabel(scene, scene.points.ids, 1),
    "a third class": with_classes(3),
    "a tenth class": with_classes(10),
    "no first class": without_first_class,
    "two points": holding([(0, 0), (1, 1)], [0, 1]),
    "two classes in one place": holding([(1, 1)] * 4, [0, 1, 0, 1]),
    "three classes at the origin": holding([(0, 0)] * 6, [0, 1, 2] * 2),
    "two classes at the origin": holding([(0, 0)] * 2, [0, 1]),
    "two collinear classes": holding([(x, 2 * x) for x in range(6)], [0, 0, 0, 1, 1, 1]),
    "three collinear classes": holding([(0, y) for y in range(6)], [0, 0, 1, 1, 2, 2]),
    "xor": holding([(-1, -1), (1, 1), (-1, 1), (1, -1)], [0, 0, 1, 1]),
    "huge": scaled(1e9),
    "tiny": scaled(1e-9),
    "remote": scaled(1, 1e9),
    "at the limit": holding([(-1e12, 1e12), (1e12, 1e12), (1e12, -1e12), (1e12, 0)], [0, 1, 0, 1]),
    "half held out": lambda scene: with_held_out_share(scene, 0.5),
    "a class held out": with_a_class_held_out,
    "one feature": lambda scene: replace(scene, features=scene.features[:2], one_feature=True),
    "texts": holding(text_column(["a b", "a c", "a b", "?"]), [0, 1, 0, 1]),
    "iris": lambda scene: with_recipe(scene, recipe("iris")),
}


def plots_of(picture):
    return blocks_of(picture, "plot")


def drawn(lesson, scene, at_rest=True):
    """Draw a scene, and check that the browser would get a sound picture."""
    picture = lesson.draw(Shot(scene, at_rest=at_rest))
    orjson.dumps(picture, default=lambda array: array.tolist(), option=orjson.OPT_SERIALIZE_NUMPY)
    for plot in plots_of(picture):
        left, right, bottom, top = plot["frame"]
        assert np.isfinite(plot["frame"]).all()
        assert left < right
        assert bottom < top
        assert plot["description"]
        for mark in plot["marks"]:
            assert all(np.isfinite(part).all() for part in mark.values() if isinstance(part, np.ndarray)), mark["type"]
    names = [plot["name"] for plot in plots_of(picture)]
    assert len(names) == len(set(names))
    assert not {"nan", "inf", "nan%", "None"} & set(words_of(picture).replace("*", " ").replace("$", " ").split())
    return picture


def inputs_of(picture):
    """The names under which a picture's controls and handles send values."""
    controls = [
        block["name"]
        for kind in ("slider", "choice", "menu", "switch", "matrix", "pad", "writing")
        for block in blocks_of(picture, kind)
    ]
    buttons = [block["edit"].get("name") for block in blocks_of(picture, "button")]
    handles = [mark["name"] for plot in plots_of(picture) for mark in plot["marks"] if mark["type"] == "handle"]
    clicks = [plot["click"] for plot in plots_of(picture)]
    cells = [cell for table in blocks_of(picture, "table") for row in table["rows"] for cell in row]
    clicks += [cell["action"][0] for cell in cells if isinstance(cell, dict) and cell["action"]]
    return sorted({*controls, *buttons, *handles, *clicks} - {None, "step", "open_step", "advance"})


def sent(lesson, scene, name, value):
    try:
        return edited(scene, {"kind": "act", "name": name, "value": value}, lesson.answer)
    except Refused:
        return scene


def test_lessons_have_distinct_numbers_and_routes_and_three_to_five_steps():
    assert len({lesson.number for lesson in LESSONS}) == len({lesson.route for lesson in LESSONS}) == len(LESSONS)
    assert all(3 <= len(lesson.steps) <= 5 for lesson in LESSONS)


@every_step
def test_a_prepared_scene_survives_a_link(lesson, step):
    scene = lesson.scene(step)
    assert words_of(drawn(lesson, from_document(to_document(scene)))) == words_of(drawn(lesson, scene))


@every_step
@pytest.mark.slow
def test_a_step_draws_whatever_points_are_on_the_board(lesson, step):
    for name, edit in EDITS.items():
        for at_rest in (False, True):
            try:
                drawn(lesson, scene := edit(lesson.scene(step)), at_rest)
                assert lesson.as_shown(scene).points is scene.points
            except Exception as error:
                error.add_note(f"The board: {name}")
                raise


@every_step
@pytest.mark.slow
def test_a_step_draws_whatever_classifier_a_link_names(lesson, step):
    others = [*map(method, CATALOGUE), method("logistic", basis="gaussian", multiclass="one_vs_one", threshold=0.9)]
    for other in others:
        drawn(lesson, replace(lesson.scene(step), method=other), at_rest=False)


@every_step
@pytest.mark.slow
def test_a_step_draws_whatever_its_knobs_hold(lesson, step):
    scene = lesson.scene(step)
    names = {*inputs_of(drawn(lesson, scene)), *scene.knobs} - {"step"}
    for junk in JUNK:
        drawn(lesson, edits.with_knobs(scene, **dict.fromkeys(names, junk)), at_rest=False)


@every_step
@pytest.mark.slow
def test_junk_from_a_control_is_refused_or_drawn_even_on_a_cleared_board(lesson, step):
    scene = lesson.scene(step)
    for name in inputs_of(drawn(lesson, scene)):
        for start in (scene, edits.clear(scene)):
            for junk in [*JUNK, *JUNK_MATRICES, {"a": 1}]:
                drawn(lesson, sent(lesson, start, name, junk), at_rest=False)


@every_step
@pytest.mark.slow
def test_every_choice_and_both_ends_of_every_slider_draw(lesson, step):
    scene = lesson.scene(step)
    picture = drawn(lesson, scene)
    offers = [(block["name"], value) for block in blocks_of(picture, "choice") for value, _ in block["options"]]
    offers += [(block["name"], block["stops"][end][0]) for block in blocks_of(picture, "slider") for end in (0, -1)]
    offers += [(block["name"], not block["value"]) for block in blocks_of(picture, "switch")]
    for name, value in offers:
        drawn(lesson, edited(scene, {"kind": "act", "name": name, "value": value}, lesson.answer))


@every_step
@pytest.mark.slow
def test_a_number_typed_between_a_sliders_notches_is_taken_as_it_is(lesson, step):
    scene = lesson.scene(step)
    for slider in blocks_of(drawn(lesson, scene), "slider"):
        low, high = slider["range"]
        value = round(low + 0.377 * (high - low), None if slider["whole"] else 9)
        picture = drawn(lesson, sent(lesson, scene, slider["name"], value))
        shown = {block["name"]: block["value"] for block in blocks_of(picture, "slider")}
        assert shown[slider["name"]] == pytest.approx(value)


@pytest.mark.parametrize("lesson", LESSONS[:1], ids=lambda lesson: lesson.route)
def test_pressing_the_present_steps_number_keeps_the_edits(lesson):
    scene = edits.add(lesson.scene(1), [[1, 1]], 0)
    [own] = (each["edit"] for each in blocks_of(lesson.draw(Shot(scene)), "button") if each["label"] == "2")
    assert lesson.answer(scene, own["name"], own["value"]) == scene
