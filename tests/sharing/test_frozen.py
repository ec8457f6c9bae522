"""What old links and files rely on. If one of these fails, undo the change: never update the expected value."""

import json
import zlib

import numpy as np
import pytest

from linclass_app.data.sources import SOURCES, recipe
from linclass_app.opening import new_scene
from linclass_app.scene.layout import stratified_split
from linclass_app.sharing import link
from linclass_app.sharing.changes import checksum
from linclass_app.sharing.document import from_document
from linclass_app.sharing.scene_file import read_scene
from tests.sharing.scenes import FIXTURES, coloured_scene, exercise_scene, fixture_scene, typed_scene, wide_scene

SETTINGS = {
    **{"size": 500, "noise": 0.4, "label_noise": 0.1, "seed": 3, "x": 1, "y": 3, "digits": ("1", "7")},
    **{"classes": 4, "spread": 1.2, "separation": 2.5, "correlation": 0.4, "imbalance": 0.3},
}
CHECKSUMS = {
    "blobs": 2166489765,
    "moons": 4092897419,
    "rings": 3600809441,
    "xor": 173704050,
    "spirals": 2518760437,
    "line": 778923556,
    "counts": 1052175689,
    "iris": 3276476375,
    "wine": 2807176229,
    "cancer": 2138464960,
    "digits": 154035010,
    "messages": 4207299143,
    "empty": 0,
}


@pytest.mark.parametrize("key", SOURCES)
def test_a_recipe_makes_the_points_it_always_has(key):
    values = {setting.key: SETTINGS[setting.key] for setting in SOURCES[key].settings}
    assert checksum(new_scene(recipe(key, values)).points) == CHECKSUMS[key]


def test_the_split_holds_out_the_points_it_always_has():
    splits = [stratified_split(np.arange(size) ** 2 % 7, share) for size in (10, 999) for share in (0.05, 0.3, 0.5)]
    assert zlib.crc32(np.concatenate(splits).tobytes()) == 1542078287


def test_a_version_1_file_opens_whole():
    assert read_scene((FIXTURES / "scene-v1.json").read_bytes()) == fixture_scene()


def test_a_version_1_link_opens_whole():
    code = (FIXTURES / "link-v1.txt").read_text().strip()
    assert link.unpack(code)["points"]["base"] is not None
    assert link.decode(code) == fixture_scene()


def test_a_version_1_scene_in_browser_storage_opens_whole():
    assert from_document(json.loads((FIXTURES / "storage-v1.json").read_bytes())["document"]) == fixture_scene()


def test_a_version_2_file_opens_whole():
    assert read_scene((FIXTURES / "scene-v2.json").read_bytes()) == exercise_scene()


def test_a_version_2_link_opens_whole():
    assert link.decode((FIXTURES / "link-v2.txt").read_text().strip()) == typed_scene()


def test_a_version_3_scene_opens_whole_from_a_file_and_a_link():
    assert read_scene((FIXTURES / "scene-v3.json").read_bytes()) == coloured_scene()
    assert link.decode((FIXTURES / "link-v2-scene-v3.txt").read_text().strip()) == coloured_scene()


def test_a_version_4_scene_opens_whole_from_a_file_and_a_link():
    assert read_scene((FIXTURES / "scene-v4.json").read_bytes()) == wide_scene()
    assert link.decode((FIXTURES / "link-v2-scene-v4.txt").read_text().strip()) == wide_scene()


@pytest.mark.parametrize(("version", "checksum"), [(1, 110576432), (2, 2040087137)])
def test_a_links_dictionary_is_as_it_was(version, checksum):
    assert zlib.crc32(link._DICTIONARIES[str(version)]) == checksum
