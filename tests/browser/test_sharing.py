import io
import json
import zipfile
from dataclasses import replace
from urllib.parse import unquote

import numpy as np
import pytest
import segno
from playwright.sync_api import expect

from linclass_app.data.sources import recipe
from linclass_app.files import read_points
from linclass_app.opening import new_scene, opening_scene
from linclass_app.scene import edits
from linclass_app.sharing import link
from linclass_app.sharing.document import from_document
from linclass_app.sharing.scene_file import write_scene
from linclass_app.sharing.source import textbook_form
from linclass_core import LinearDiscriminant
from pages.lessons import LESSONS
from tests.sharing.scenes import FIXTURES, fixture_scene
from tests.support import chromium
from tests.support.board import Board, choose
from tests.support.dialogs import accept, close_dialog, code_box, download, open_dialog, share_link, upload
from tests.support.server import Server

OLD_LINK = "?scene=" + (FIXTURES / "link-v1.txt").read_text().strip()


def zipped(page):
    return zipfile.ZipFile(io.BytesIO(download(page, "Script (zip)")))


def test_a_link_opens_the_same_page_and_scene_in_a_new_browser(board, visit):
    board.click(-4, 4)
    board.expect_points(201)
    board.page.get_by_role("link", name="Compare").click()
    board.page.get_by_text("Overlaid").click()
    sent = board.wait_until("scene => scene.knobs.compare_layout === 'overlay'")
    url = share_link(board.page)
    shown = board.page.get_by_alt_text("QR code").get_attribute("src")
    assert unquote(shown) == unquote(segno.make_qr(url, error="l").svg_data_uri(light="#fff", omitsize=True))

    other = Board(visit("", at=url)).wait()
    assert other.scene() == sent
    other.page.wait_for_url("**/compare")
    other.click(4, -4)
    other.expect_points(202)
    other.page.reload()
    other.wait().expect_points(202)


@pytest.mark.parametrize(("unit", "parameter"), [("Updates", "step"), ("Every point", "visit")])
@pytest.mark.slow
def test_a_link_keeps_the_zoom_and_the_step_of_a_replay(visit, unit, parameter):
    board = Board(visit("/training")).wait()
    for label in "Zoom in", "Zoom in", unit, "Next step", "Next step", "Next step":
        board.page.get_by_role("button", name=label, exact=True).click()
    expect(board.area).to_have_attribute("data-step", "3")
    view, address = board.view, share_link(board.page)
    assert f"&{parameter}=3" in address

    opened = Board(visit("", at=address)).wait()
    expect(opened.area).to_have_attribute("data-step", "3")
    expect(opened.page.get_by_role("button", name=unit, exact=True)).to_have_attribute("aria-pressed", "true")
    assert opened.view == pytest.approx(view, abs=0.01)
    assert "?" not in opened.page.url


@pytest.mark.slow
def test_a_loopback_link_says_how_to_reach_phones_and_keeps_its_qr_code(board):
    dialog = open_dialog(board.page, "Share")
    warning = dialog.get_by_role("alert").filter(has_text="Phones and other computers cannot reach this address")
    expect(warning).to_contain_text("--server.address=0.0.0.0")
    expect(warning).to_be_in_viewport(ratio=0.9)
    expect(dialog.get_by_alt_text("QR code")).to_be_in_viewport(ratio=0.9)


@pytest.mark.slow
def test_a_link_to_a_lesson_keeps_its_step_and_spares_the_playground(visit):
    board = Board(visit(f"/{LESSONS[0].route}")).wait()
    board.page.get_by_role("button", name="Next", exact=True).click()
    sent = board.wait_until("scene => scene.knobs.step === 1")
    other = Board(visit("", at=share_link(board.page))).wait()
    assert other.scene() == sent
    other.page.get_by_role("link", name="Playground").click()
    assert from_document(other.wait_until("scene => !('step' in scene.knobs)")) == opening_scene()


@pytest.mark.slow
def test_a_link_keeps_a_sub_path(visit):
    with Server(base="course/ml") as server:
        board = Board(visit("/" + OLD_LINK, at=server.url)).wait()
        url = share_link(board.page)
        assert url.startswith(f"{server.url}/?scene=")
        assert from_document(Board(visit("", at=url)).wait().scene()) == fixture_scene()


@pytest.mark.slow
def test_a_refused_link_says_why_and_leaves_the_visitors_scene(board, server):
    board.click(-4, 4)
    board.expect_points(201)
    board.page.goto(f"{server.url}/{OLD_LINK[:-9]}")
    board.wait().expect_points(201)
    expect(board.page.get_by_role("dialog")).to_contain_text("damaged or cut short")
    close_dialog(board.page)


def test_the_scene_file_and_the_csv_hold_the_board(board, visit):
    board.click(-4, 4)
    board.expect_points(201)
    sent = board.scene()
    open_dialog(board.page, "Share")
    points = read_points(download(board.page, "CSV"))
    assert points.X.T.tolist() == [sent["points"]["x"], sent["points"]["y"]]
    assert points.held_out.tolist() == sent["points"]["held_out"]
    other = Board(visit()).wait()
    upload(other.page, download(board.page, "Scene file"), "scene.json")
    accept(other.page, "Open this scene")
    other.expect_points(201)
    assert other.scene() == sent


@pytest.mark.parametrize(("count", "words", "links"), [(400, "too big for a QR", 1), (3000, "too big for a link", 0)])
@pytest.mark.slow
def test_a_scene_too_big_says_so_and_offers_the_file(board, count, words, links):
    scene = edits.add(new_scene(recipe("empty")), np.random.RandomState(0).normal(size=(count, 2)).round(3), 0)
    upload(board.page, write_scene(scene))
    accept(board.page, "Open this scene")
    board.expect_points(count)
    dialog = open_dialog(board.page, "Share")
    assert from_document(json.loads(download(board.page, "Scene file"))) == scene
    expect(dialog).to_contain_text(words)
    expect(dialog.get_by_alt_text("QR code")).to_have_count(0)
    expect(code_box(dialog, "link")).to_have_count(links)


def test_the_script_runs_as_downloaded_for_either_library(board):
    dialog = open_dialog(board.page, "Share")
    assert b"from sklearn.linear_model import LogisticRegression" in download(board.page, "Script")
    dialog.get_by_role("button", name="linclass_core").click()
    expect(dialog).to_contain_text("from linclass_core import LogisticRegression")
    assert {"linclass_fit.py", "linclass_core/logistic.py"} <= set(zipped(board.page).namelist())
    close_dialog(board.page)
    choose(board.page, "Classifier", "Softmax, squared error")
    board.wait_until("scene => scene.method.name === 'softmax_squared'")
    open_dialog(board.page, "Share")
    assert b"SoftmaxSquaredError(" in zipped(board.page).read("linclass_fit.py")


@pytest.mark.slow
def test_the_script_of_training_has_the_method_that_is_replayed(visit):
    scene = opening_scene()
    board = Board(visit(f"/training?scene={link.encode(replace(scene, method=scene.method.switched('lda')))}")).wait()
    open_dialog(board.page, "Share")
    assert b"Perceptron(" in zipped(board.page).read("linclass_fit.py")


@pytest.mark.slow
def test_copying_works_at_a_plain_http_address(browser, server):
    with browser.new_page() as page:
        page.goto(server.url.replace("127.0.0.1", chromium.LAPTOP))
        Board(page).wait()
        assert not page.evaluate("isSecureContext")
        page.get_by_role("button", name="More settings").click()
        for button, name in ("Share", "link"), ("Source", "textbook form"):
            dialog = open_dialog(page, button)
            shown = code_box(dialog, name).text_content()
            dialog.get_by_role("button", name=f"Copy the {name}").click()
            close_dialog(page)
            field = page.evaluate_handle("document.body.appendChild(document.createElement('textarea'))").as_element()
            field.press("ControlOrMeta+v")
            assert field.input_value() == shown


def test_the_source_and_the_cross_check_are_of_the_method_in_use(board):
    choose(board.page, "Classifier", "Linear discriminant (LDA)")
    board.wait_until("scene => scene.method.name === 'lda'")
    board.click(-4, 4)
    board.expect_points(201)
    dialog = open_dialog(board.page, "Source")
    expect(dialog).to_contain_text("def linear_discriminant(")
    expect(dialog).not_to_contain_text("class LinearDiscriminant(")
    board.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    dialog.get_by_role("button", name="Copy").click()
    assert board.page.evaluate("navigator.clipboard.readText()") == textbook_form(LinearDiscriminant).strip()
    dialog.get_by_text("lda.py").click()
    expect(dialog).to_contain_text("class LinearDiscriminant(")
    close_dialog(board.page)
    dialog = open_dialog(board.page, "Cross-check")
    expect(dialog).to_contain_text("201 of 201")
    expect(dialog).to_contain_text("LinearDiscriminantAnalysis(")


@pytest.mark.slow
def test_a_lessons_scene_file_has_the_classifier_that_its_step_shows(visit):
    board = Board(visit("/margin")).wait()
    assert board.scene()["method"]["name"] == "svm"
    open_dialog(board.page, "Share")
    assert json.loads(download(board.page, "Scene file"))["method"]["name"] == "perceptron"
