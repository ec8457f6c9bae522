"""A scene of pictures in files and links."""

import pytest

from linclass_app.checks import Refused
from linclass_app.data.images import ImageFormat
from linclass_app.data.sources import Dataset, recipe
from linclass_app.opening import new_scene
from linclass_app.scene.columns import add_column, remove_column
from linclass_app.scene.layout import with_recipe
from linclass_app.sharing import link
from linclass_app.sharing.document import from_document, to_document
from linclass_app.sharing.scene_file import read_scene
from tests.sharing.scenes import FIXTURES

STROKES = [[9, 0, 0, 9, 0, 0], [0, 0, 4, 0, 0, 9], [9, 9, 9, 0, 0, 0]]
SCENE = new_scene(Dataset(STROKES, [0, 0, 1], ("upright", "flat"), image=ImageFormat(2, 3, 9.0)))


def test_a_version_5_file_of_pictures_opens_whole():
    assert read_scene((FIXTURES / "scene-v5-image.json").read_bytes()) == SCENE


def test_a_link_keeps_the_pictures_format():
    assert link.decode(link.encode(SCENE)) == SCENE


def test_a_table_that_is_no_longer_of_pictures_is_written_in_an_earlier_version():
    for scene in (add_column(SCENE), remove_column(SCENE, 1), with_recipe(SCENE, recipe("iris"))):
        assert scene.image is None
        assert to_document(scene)["version"] < 5


@pytest.mark.parametrize(
    ("image", "reason"),
    [({"height": 2, "width": 2, "ink": 9}, "does not fit"), ({"height": 2, "width": 3, "ink": 0}, "ink"), (3, "image")],
)
def test_a_damaged_format_is_refused(image, reason):
    with pytest.raises(Refused, match=reason):
        from_document(to_document(SCENE) | {"image": image})
