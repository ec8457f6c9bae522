"""What the Playground shows, and whether it fits the screen."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from linclass_app.catalogue import CATALOGUE
from linclass_app.fitting import fit_points
from linclass_app.sharing.document import from_document
from tests.support.board import SCROLLER, Board, choose

pytestmark = pytest.mark.on_any_host


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
@pytest.mark.slow
def test_board_tools_picker_and_accuracy_show_without_scrolling(visit, size, scheme):
    page = visit(size=size, color_scheme=scheme)
    board = Board(page).wait()
    assert board.area.bounding_box()["height"] >= 460 * size[1] / 720
    for part in (
        board.area,
        page.get_by_role("button", name="Clear", exact=True),
        page.get_by_role("combobox", name="Classifier"),
        page.get_by_text("Test accuracy"),
    ):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_phone_stacks_the_page_without_sideways_scrolling(visit):
    page = visit(size=(390, 800), has_touch=True, is_mobile=True)
    expect(Board(page).wait().area).to_be_in_viewport(ratio=1)
    assert page.locator(SCROLLER).evaluate("main => main.scrollWidth <= main.clientWidth")


def test_formulas_are_typeset_with_small_subscripts(board):
    sizes = board.page.locator(".lc-formula .katex-html .mord").evaluate_all(
        "parts => parts.map(part => parseFloat(getComputedStyle(part).fontSize))"
    )
    assert min(sizes) < 0.8 * max(sizes)


def test_projector_mode_hides_the_sidebar_grows_the_board_and_can_be_left(board):
    page, usual = board.page, board.area.bounding_box()["height"]
    page.get_by_role("button", name="Projector").click()
    expect(page.get_by_role("region", name="Data and classifier")).to_be_hidden()
    page.wait_for_function(f"document.querySelector('[data-testid=board]').clientHeight > {usual}")
    assert "projector=true" in page.url
    page.get_by_role("button", name="Leave projector mode").click()
    expect(page.get_by_role("region", name="Data and classifier")).to_be_visible()


def test_the_roc_curve_is_drawn(board):
    board.page.get_by_role("button", name="ROC").click()
    curve = board.page.get_by_role("img", name="ROC: area 0.9")
    expect(curve.and_(board.page.locator("[data-revision]"))).to_be_in_viewport(ratio=1)
    assert curve.bounding_box()["height"] > 100


@pytest.mark.parametrize("basis", ["None", "Polynomial", "Gaussian"])
@pytest.mark.slow
def test_the_painted_regions_are_the_models_own(board, basis):
    """Reads the screen's pixels, so it covers the browser's evaluation of wᵀφ and the tracing of outlines."""
    page = board.page
    for switch in ("Shading", "Structure"):
        page.get_by_label(switch, exact=True).uncheck()
    page.get_by_role("button", name="Moons").click()
    board.wait_until("scene => scene.recipe.name === 'moons'")
    page.get_by_role("button", name=basis, exact=True).click()
    board.wait_until(f"scene => scene.method.settings.basis === '{basis.lower().replace('none', 'identity')}'")
    for key in ("logistic", "qda", "knn"):
        choose(page, "Classifier", CATALOGUE[key].name)
        board.wait_until(f"scene => scene.method.name === '{key}'")
        scene = from_document(board.scene())
        picture = np.asarray(Image.open(io.BytesIO(board.area.screenshot())).convert("RGB"), dtype=int)
        rows, columns = np.mgrid[8 : picture.shape[0] - 8 : 9, 8 : picture.shape[1] - 8 : 9].reshape(2, -1)
        left, right, bottom, top = board.view
        x = left + (columns + 0.5) / picture.shape[1] * (right - left)
        y = top - (rows + 0.5) / picture.shape[0] * (top - bottom)
        places, (red, _, blue) = np.column_stack([x, y]), picture[rows, columns].T
        clear_of_points = np.linalg.norm(places[:, None] - scene.points.X, axis=2).min(axis=1) > 0.25
        predicted = fit_points(scene.points, scene.method).model.predict(places)
        assert np.mean(((red > blue) == predicted)[clear_of_points]) > 0.985, key


@pytest.mark.needs_server
@pytest.mark.slow
def test_the_menu_starts_beyond_the_controls(board):
    controls = board.page.locator(".lc-drawer").bounding_box()
    first = board.page.get_by_role("link", name="Playground").first.bounding_box()
    assert first["x"] > controls["x"] + controls["width"]
