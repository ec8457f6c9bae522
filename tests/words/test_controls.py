"""The controls beside a board of texts."""

from dataclasses import replace

import pytest

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.fitting import Fit, fit_points
from linclass_app.panels.method_controls import change_method, method_controls
from linclass_app.panels.why.texts.message import ADD, add_buttons, change_message, with_message
from linclass_app.stage.block_types import BLOCK_TYPES
from tests.support.pictures import blocks_of, words_of
from tests.words.texts import few


@pytest.mark.parametrize("key", [key for key, entry in CATALOGUE.items() if not entry.takes_texts])
def test_a_classifier_that_cannot_take_texts_can_be_chosen_and_has_no_live_settings(key):
    scene = change_method(few(), "method", key)
    assert "cannot take the sparse counts" in fit_points(scene.points, scene.method).reason
    names = [block.get("name", "") for kind in BLOCK_TYPES for block in blocks_of(method_controls(scene), kind)]
    assert "method" in names
    assert not [name for name in names if name.startswith(f"method.{key}.")]


def test_a_classifier_that_was_standardised_on_numbers_is_fitted_to_texts():
    scene = replace(few(), method=method("svm", standardize=True).switched("logistic").for_texts())
    for key in "own_weights", "svm":
        scene = change_method(scene, "method", key)
    assert isinstance(fit_points(scene.points, scene.method), Fit)


def test_a_class_name_on_a_button_is_not_markup():
    buttons = blocks_of(add_buttons(replace(few(), class_names=("$5 to $9", "**"))), "button")
    assert [button["label"] for button in buttons] == [r"Add as \$5 to \$9", r"Add as \*\*"]


@pytest.mark.parametrize(("message", "can_add"), [("", False), ("  ", False), ("lunch", True)])
def test_a_blank_message_cannot_be_added(message, can_add):
    buttons = blocks_of(add_buttons(with_message(few(), message)), "button")
    assert [not button["disabled"] for button in buttons] == [can_add] * 2


def test_the_page_says_that_a_message_was_added():
    scene = change_message(with_message(few(), "zebra"), ADD, 1)
    assert words_of(add_buttons(scene)) == "This message is in the training set, as [[1]]."
