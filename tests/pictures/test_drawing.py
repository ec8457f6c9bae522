"""A drawing: how it is prepared, how it is read, and how it joins the training set."""

import numpy as np
import pytest

from linclass_app.checks import Refused
from linclass_app.data.handwriting import Preparation
from linclass_app.data.images import ImageFormat
from linclass_app.engine.keeping import starts_an_entry
from linclass_app.panels.why.images.drawing import drawn_pixels
from linclass_app.scene import edits
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.planes import plane_of
from pages import playground
from tests.pictures.scenes import ALL, PIXELS, acted, digits, enlarged
from tests.pictures.strokes import STYLES, on_pad, places
from tests.support.pictures import blocks_of, words_of

EIGHT = STYLES["slanted"][8]
SMALL = Preparation.of(ImageFormat(8, 8, 16.0), PIXELS)
LARGE = Preparation(ImageFormat(28, 28, 255.0), 20, 0.13)


def read(scene, drawings):
    rows = [drawn_pixels(Shot(acted(scene, drawing=on_pad(drawing)))) for drawing in drawings]
    return Shot(scene).fit().predict(np.array(rows))


def test_an_ordinary_drawn_digit_is_usually_read_rightly_in_every_style():
    right = read(digits(ALL), [drawing for style in STYLES.values() for drawing in style]).reshape(-1, 10) == range(10)
    assert right.mean() >= 0.85
    assert right.mean(axis=1).min() >= 0.7


def test_the_opening_pair_is_read_rightly():
    right = read(digits(), [drawing for style in STYLES.values() for drawing in style[8:]]).reshape(-1, 2) == [0, 1]
    assert right.mean() >= 0.9


@pytest.mark.parametrize("preparation", [SMALL, LARGE])
def test_size_and_place_on_the_pad_make_no_difference(preparation):
    elsewhere = [stroke / 4 + [60, 5] for stroke in places(EIGHT)]
    assert preparation.row_for(elsewhere) == pytest.approx(preparation.row_for(places(EIGHT)), abs=1)


def test_an_8_by_8_drawing_is_counted_in_blocks_and_fills_the_height_with_as_much_ink_as_the_data():
    for drawing in STYLES["continental"]:
        image = SMALL.row_for(places(drawing)).reshape(8, 8)
        assert set(image.ravel()) <= set(range(17))
        assert image.any(axis=1).all()
        assert image.sum() == pytest.approx(PIXELS.sum(axis=1).mean(), rel=0.05)


def test_a_28_by_28_drawing_fills_a_box_of_20_and_is_centred_by_mass():
    for drawing in STYLES["wide and hasty"]:
        image = LARGE.row_for(places(drawing)).reshape(28, 28)
        profiles = image.sum(axis=0), image.sum(axis=1)
        assert max(np.count_nonzero(profile) for profile in profiles) in (20, 21)
        assert [np.average(range(28), weights=profile) for profile in profiles] == pytest.approx([14, 14], abs=0.5)


def test_the_box_is_measured_on_the_data():
    assert (SMALL.box, Preparation.of(LARGE.image, enlarged(PIXELS[:50])).box) == (8, 24)


@pytest.mark.parametrize("preparation", [SMALL, LARGE, Preparation(ImageFormat(2, 3, 1.0), 1, 1.0)])
@pytest.mark.parametrize("strokes", [[[[5, 5]]], [[[0, 5], [99, 5]]], [[[0, 0]], [[99, 99]]], [[[5, 5], [5, 5]]]])
def test_a_dot_or_a_flat_line_is_a_picture_too(preparation, strokes):
    row = preparation.row_for([np.array(stroke, float) for stroke in strokes])
    assert row.min() >= 0
    assert 0 < row.max() <= preparation.image.ink


def test_the_drawing_stands_on_the_board_where_its_pixels_lie():
    shot = Shot(acted(digits(), section="own", drawing=on_pad(EIGHT)))
    [board] = blocks_of(playground.draw(shot), "plot")
    [mark] = [mark for mark in board["marks"] if mark["type"] == "thumbnail"]
    assert mark["place"] == pytest.approx(plane_of(shot, shot.fit()).places(drawn_pixels(shot)[None])[0])
    assert mark["place"][0] < 0  # on the side of 8


def test_it_joins_the_training_set_and_changes_the_fit():
    scene = acted(digits(), section="own", drawing=on_pad(EIGHT))
    pixels, taught = drawn_pixels(Shot(scene)), acted(scene, add_drawing=1)
    X, labels = taught.points.training
    assert (X[-1].tolist(), labels[-1]) == (pixels.tolist(), 1)
    before, after = (Shot(each).fit().scores(pixels[None])[0] for each in (scene, taught))
    assert after > 10 * before
    assert "This drawing is in the training set, as [[1]]." in words_of(playground.draw(Shot(taught)))


def test_drawings_keep_their_digit_when_other_digits_are_ticked():
    taught = acted(digits(), drawing=on_pad(EIGHT), add_drawing=0)
    more = acted(taught, **{"data.digits.digits": list("389")})
    assert len(more.points) == len(digits("389").points) + 1
    X, labels = more.points.training
    assert (X[-1].tolist(), more.class_names[labels[-1]]) == (taught.points.values[-1].tolist(), "8")
    assert not starts_an_entry("act", taught, more)


def test_a_drawing_or_an_edit_that_goes_with_a_tick_stays_in_my_scenes():
    taught = acted(digits(), drawing=on_pad(EIGHT), add_drawing=0)
    without = acted(taught, **{"data.digits.digits": list("39")})
    assert len(without.points) == len(digits("39").points)
    assert starts_an_entry("act", taught, without)
    erased = edits.erase(taught, [0])
    assert starts_an_entry("act", erased, acted(erased, **{"data.digits.digits": list("389")}))


@pytest.mark.parametrize(
    "controls", [{"add_drawing": 0}, {"drawing": [10_000]}, {"drawing": "8"}, {"drawing": [5], "add_drawing": 2}]
)
def test_what_is_no_drawing_or_no_class_is_refused(controls):
    with pytest.raises(Refused):
        acted(digits(), **controls)
