"""Digits, and uploaded tables of pixels."""

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

from linclass_app.data import digits, on_demand
from linclass_app.data.images import ImageFormat
from linclass_app.data.sources import recipe
from linclass_app.engine.edits import edited
from linclass_app.files import read_points
from linclass_app.files.placing import with_points
from linclass_app.opening import opening_scene
from linclass_app.panels import data_controls
from linclass_app.scene import edits
from linclass_app.sharing import link
from tests.pictures.scenes import LABELS, PIXELS, enlarged
from tests.sharing.scenes import FIXTURES

RANDOM = np.random.RandomState(0)


def chosen():
    return edited(opening_scene(), {"kind": "load", "name": "digits"}, None)


def uploaded(*columns, head=""):
    rows = "\n".join(",".join(f"{value:g}" for value in row) for row in np.column_stack(columns).tolist())
    return read_points(f"{head}\n{rows}".strip().encode(), features="all")


def test_digits_opens_on_two_of_scikit_learns_with_a_test_set():
    scene, kept = chosen(), np.isin(LABELS, [8, 9])
    assert (scene.class_names, scene.image) == (("8", "9"), ImageFormat(8, 8, 16.0))
    assert np.array_equal(scene.points.X, PIXELS[kept])
    assert np.array_equal(scene.points.labels, LABELS[kept] - 8)
    assert scene.points.held_out.mean() == pytest.approx(0.25, abs=0.01)


def test_any_digit_can_be_added():
    scene = data_controls.change_data(chosen(), "data.digits.digits", list("9876543210"))
    assert scene.class_names == tuple("0123456789")
    assert np.array_equal(scene.points.labels, LABELS)


def test_the_first_screen_reads_no_digits(monkeypatch):
    for remembered in (digits._table, data_controls._data_controls, data_controls._choice):
        remembered.cache_clear()
    monkeypatch.setattr(on_demand, "_reader", lambda file: pytest.fail(f"{file} was read"))
    assert "Digits" in str(data_controls.data_controls(opening_scene()))


def test_a_link_to_digits_keeps_every_edit():
    scene = edits.erase(edits.add(chosen(), PIXELS[3], 1), [4, 5])
    assert link.decode(link.encode(scene)) == scene


def test_a_stored_link_to_digits_opens_whole():
    scene = link.decode((FIXTURES / "link-v2-scene-v5-digits.txt").read_text().strip())
    assert (scene.recipe, scene.image) == (recipe("digits", {"digits": ["8", "9"]}), ImageFormat(8, 8, 16.0))
    assert (scene.column_names[10], scene.features) == ("row 2, column 3", tuple(range(64)))
    assert np.array_equal(scene.points.X, PIXELS[LABELS > 7])


@pytest.mark.parametrize("label_first", [False, True])
@pytest.mark.parametrize(("pixels", "image"), [(PIXELS[:200], (8, 8, 16)), (enlarged(PIXELS[:60]), (28, 28, 240))])
def test_a_table_of_pixels_is_recognised_with_its_label_at_either_end(pixels, image, label_first):
    labels = LABELS[: len(pixels)]
    points = uploaded(labels, pixels) if label_first else uploaded(pixels, labels)
    scene = with_points(opening_scene(), points, textbook=False)
    assert scene.image == ImageFormat(*image)
    assert np.array_equal(scene.points.X, pixels)
    assert not any("could also come from" in note for note in points.notes)


def test_an_id_beside_the_pixels_is_left_out():
    head = ",".join(["id", "label", *(f"pixel{j}" for j in range(64))])
    points = uploaded(np.arange(100), LABELS[:100], PIXELS[:100] / 16, head=head)
    scene = with_points(opening_scene(), points, textbook=False)
    assert (scene.image, scene.column_names[0]) == (ImageFormat(8, 8, 1.0), "pixel0")


CANCER = load_breast_cancer().data[:200]
NOT_PICTURES = {
    "counts": RANDOM.poisson(1.0, (200, 64)),
    "answers that go together": (RANDOM.normal(size=(200, 1)) + RANDOM.normal(size=(200, 49))).clip(0, 4).round(),
    "spectra": RANDOM.normal(size=(200, 64)).cumsum(axis=1).clip(0).round(2),
    "eight measurements on eight days": np.tile(RANDOM.poisson(1.0, (200, 8)), 8) * RANDOM.randint(1, 3, (200, 64)),
    "measurements": np.hstack([CANCER, CANCER[:, :6] ** 2]),
    "pixels in no order": PIXELS[:200, RANDOM.permutation(64)],
}


@pytest.mark.parametrize("name", NOT_PICTURES)
def test_a_square_number_of_columns_does_not_make_a_picture(name):
    values = NOT_PICTURES[name]
    head = ",".join([*(f"v{j}" for j in range(values.shape[1])), "label"])
    points = uploaded(values, np.arange(200) % 2, head=head)
    assert (points.X.shape, points.image) == (values.shape, None)


@pytest.mark.slow
def test_of_more_than_2500_large_pictures_a_sample_is_taken_that_leaves_room_to_draw():
    rows = np.arange(2600) % len(LABELS)
    with pytest.warns(UserWarning, match="sample of 2,500 of the 2,600 rows, stratified by class"):
        points = uploaded(enlarged(PIXELS[rows]), LABELS[rows])
    scene = with_points(opening_scene(), points, textbook=False)
    assert len(edits.add(scene, np.zeros(784), 0).points) == 2501
