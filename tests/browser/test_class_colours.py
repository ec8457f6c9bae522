"""A class's colour reaches the board and the markers in text, light and dark, and is kept."""

import io

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from linclass_app.scene.colours import NAMES
from linclass_app.sharing import link
from linclass_app.stage import palette
from tests.exercises.working import act, typed
from tests.support.board import Board

pytestmark = pytest.mark.on_any_host


def colours_on(element, colours):
    pixels = np.asarray(Image.open(io.BytesIO(element.screenshot())).convert("RGB"))
    counts = [(pixels == ImageColor.getrgb(colour)).all(axis=2).sum() for colour in colours]
    return {name for name, count in zip(NAMES, counts, strict=True) if count > 20}


@pytest.mark.parametrize(("scheme", "colours"), [("light", palette.LIGHT), ("dark", palette.DARK)])
def test_a_named_and_a_chosen_colour_are_drawn_and_kept(visit, scheme, colours):
    scene = act(act(typed((0, 0, "Red"), (2, 2, "Blue"), (3, 0, "Green")), "worksheet", True), "sheet", "classes")
    board = Board(visit(f"/?scene={link.encode(scene)}", color_scheme=scheme)).wait()
    page = board.page
    board.wait_until("scene => scene.knobs.worksheet")
    page.get_by_role("combobox", name="Colour of class 2").select_option(label="Purple")
    expect(page.locator(".lc-naming polygon").nth(1)).to_have_css("fill", f"rgb{ImageColor.getrgb(colours[12])}")
    page.reload()
    board.wait().wait_until("scene => scene.knobs.worksheet")
    assert colours_on(page.get_by_test_id("board"), colours) - {"white"} == {"red", "blue", "purple"}
