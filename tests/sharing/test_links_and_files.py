import contextlib
import copy
import json
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.checks import Refused
from linclass_app.data.sources import SOURCES, recipe
from linclass_app.opening import new_scene, opening_scene
from linclass_app.scene import edits
from linclass_app.scene.layout import with_held_out_share
from linclass_app.sharing import link
from linclass_app.sharing.document import from_document, to_document
from linclass_app.sharing.scene_file import MAX_SCENE_BYTES, looks_like_scene, read_scene, write_scene
from pages.lessons import LESSONS
from tests.sharing.scenes import fixture_scene, scenes

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)
CODE = link.encode(fixture_scene())
FILE = write_scene(fixture_scene())
junk = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.integers(-3, 30) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=5,
)


@seeded
@given(scenes())
def test_a_scene_comes_back_exactly_from_its_file_and_its_link(scene):
    assert looks_like_scene(write_scene(scene))
    assert read_scene(write_scene(scene)) == scene
    code = link.encode(scene)
    if len(code) <= link.MAX_LINK_LENGTH:
        assert link.decode(code) == scene


def test_the_largest_scene_fits_in_a_file():
    scene = edits.add(new_scene(recipe("empty")), np.random.RandomState(0).normal(size=(5000, 2)) * 1e-100, 0)
    assert read_scene(write_scene(scene)) == scene


@pytest.mark.parametrize("key", SOURCES)
def test_a_link_to_any_data_set_and_classifier_is_short(key):
    assert max(len(link.encode(new_scene(recipe(key), method(name), 0.25))) for name in CATALOGUE) < 150


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.route)
def test_every_step_of_a_lesson_goes_into_a_link(lesson):
    for scene in map(lesson.scene, range(len(lesson.steps))):
        assert link.decode(link.encode(scene)) == scene


def test_a_link_grows_with_the_edits_and_not_with_the_data_set():
    scene = edits.erase(new_scene(recipe("moons", {"size": 5000})), np.arange(100, 400))
    scene = edits.add(with_held_out_share(scene, 0.3), np.random.RandomState(0).normal(size=(20, 2)).round(2), 0)
    assert len(link.encode(scene)) < 400


def test_a_link_spells_out_every_setting():
    content, document = link.unpack(link.encode(opening_scene())), json.loads(write_scene(opening_scene()))
    assert {**content, "points": None} == {**document, "points": None}


def test_a_link_cut_short_anywhere_is_refused():
    for length in range(len(CODE)):
        with pytest.raises(Refused, match="damaged or cut short"):
            link.decode(CODE[:length])


def test_a_mistyped_link_never_opens_another_scene():
    for position in range(len(CODE)):
        for character in "Aq_ é":
            with contextlib.suppress(Refused):
                assert link.decode(CODE[:position] + character + CODE[position + 1 :]) == fixture_scene()


def with_junk(data, content):
    content = part = copy.deepcopy(content)
    while True:
        key = data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
        if not (isinstance(part[key], dict | list) and part[key] and data.draw(st.integers(0, 4))):
            part[key] = data.draw(junk)
            return content
        part = part[key]


@settings(seeded, max_examples=400)
@given(st.data())
@pytest.mark.slow
def test_junk_in_any_field_is_refused_or_gives_a_sound_scene(data):
    content = link.unpack(CODE)
    attempts = [
        (link.decode, link.pack(with_junk(data, content))),
        (link.decode, link.pack({**content, "points": with_junk(data, content["points"])})),
        (read_scene, json.dumps(with_junk(data, json.loads(FILE))).encode()),
    ]
    for read, damaged in attempts:
        try:
            scene = read(damaged)
        except Refused:
            continue
        assert from_document(to_document(scene)) == scene


def changed_link(**points):
    content = link.unpack(CODE)
    return link.pack({**content, "points": {**content["points"], **points}})


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("3." + CODE[2:], "format version 3"),
        (link.pack({**link.unpack(CODE), "version": 6}), "format version 6"),
        ("1." + "A" * 8000, "longer than 7,000"),
        (link.pack([1]), "named values"),
        (changed_link(base=1), "data set differs"),
        (changed_link(moved=[99]), "does not exist"),
        (changed_link(x=[0, 0, 1e13]), "x must be a number"),
        (changed_link(label=[0, 0, 7]), "label must be"),
        (changed_link(added=[-1, 0]), "same id"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_link_is_refused_with_the_reason(code, cause):
    with pytest.raises(Refused, match=cause):
        link.decode(code)


def test_a_link_that_unpacks_to_megabytes_is_refused_without_unpacking_them():
    code = link.pack(" " * 4_500_000)
    tracemalloc.start()
    with pytest.raises(Refused, match="unpacks to more"):
        link.decode(code)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * link.MAX_UNPACKED_BYTES


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (FILE[:-200], "cut short"),
        pytest.param(FILE + b" " * MAX_SCENE_BYTES, "larger than 50 MB", id="too large"),
        (FILE.replace(b'"version": 2', b'"version": 6'), "format version 6"),
        (FILE.replace(b'"C":10.0', b'"C":-1'), "Cost C must be"),
        (b'{"a":' + b"[" * 100_000, "damaged"),
        (b'{"name": "other"}', "not a LinClass scene"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_reason(data, cause):
    with pytest.raises(Refused, match=cause):
        read_scene(data)


def test_a_file_saved_again_by_a_windows_editor_opens():
    data = b"\xef\xbb\xbf" + FILE.replace(b"\n", b"\r\n")
    assert looks_like_scene(data)
    assert read_scene(data) == fixture_scene()
