"""Pictures for slides and handouts: the one-click buttons of Share, and its Figure dialog."""

import base64
import io
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageSequence
from playwright.sync_api import expect
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from linclass_app.catalogue import method
from linclass_app.data.sources import Dataset, recipe
from linclass_app.opening import new_scene, opening_scene
from linclass_app.sharing import link
from linclass_app.stage import palette
from tests.browser.test_other_browsers import visitor  # noqa: F401
from tests.support.board import Board, choose
from tests.support.dialogs import close_dialog, download, open_dialog

pytestmark = pytest.mark.on_any_host

ALONE, PANELS = "The board alone", "The board with its panels"
STRIP, GIF = "A strip of replay steps", "An animated GIF"
TYPED = "Your own, in pixels"
# The perceptron takes 18 updates over it.
AND = new_scene(Dataset([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]), method("perceptron", shuffle=False), 0.0)
KEEP_SAVED_FILE = """
HTMLAnchorElement.prototype.click = async function () {
  const reader = new FileReader();
  reader.onload = () => (window.savedFile = reader.result.split(",")[1]);
  reader.readAsDataURL(await (await fetch(this.href)).blob());
};
"""


def at(route, scene):
    return f"/{route}?scene={link.encode(scene)}"


def words_in(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def svg_words(page):
    return words_in(download(page, "SVG"))


def pixels_of(picture):
    image = Image.open(io.BytesIO(picture)) if isinstance(picture, bytes) else picture
    return np.array(image.convert("RGB")).astype(int)


def is_light_with_both_classes(pixels):
    counts = [(pixels == ImageColor.getrgb(colour)).all(axis=2).sum() for colour in palette.LIGHT[:2]]
    return (pixels[0] == 255).all() and pixels.mean() > 200 and min(counts) > 50


def open_figure(page):
    open_dialog(page, "Share").get_by_role("button", name="Figure…").click()
    return page.get_by_role("dialog", name="Figure", exact=True)


def fill(dialog, **choices):
    for name, value in choices.items():
        box = dialog.get_by_label(name.replace("_", " ").capitalize(), exact=True)
        if box.evaluate("box => box.matches('select')"):
            box.select_option(label=value)
        else:
            box.fill(str(value))


def saved(dialog, **choices):
    fill(dialog, **choices)
    with dialog.page.expect_download() as file:
        dialog.get_by_role("button", name="Save").click()
    return Path(file.value.path()).read_bytes()


def press(page, *buttons):
    for name in buttons:
        page.get_by_role("button", name=name, exact=True).click()


def test_the_png_is_opaque_slide_sized_and_shows_both_regions(board):
    open_dialog(board.page, "Share")
    pixels = np.array(Image.open(io.BytesIO(download(board.page, "PNG"))).convert("RGBA")).astype(int)
    height, width, _ = pixels.shape
    assert height == 1440 or width == 2560
    assert (pixels[..., 3] == 255).all()
    lower_left, upper_right = pixels[int(0.8 * height), int(0.15 * width)], pixels[int(0.1 * height), int(0.9 * width)]
    assert lower_left[2] - lower_left[0] > 20
    assert upper_right[0] - upper_right[2] > 20


@pytest.mark.slow
def test_the_picture_of_the_playground_has_the_classifier_the_open_curve_and_a_replays_step(board):
    board.page.get_by_role("button", name="ROC").click()
    expect(board.page.get_by_test_id("plot")).to_be_visible()
    open_dialog(board.page, "Share")
    words = svg_words(board.page)
    assert words[0] == "Logistic regression"
    assert {"false-positive rate", board.spec("roc")["title"]} <= set(words)
    close_dialog(board.page)
    choose(board.page, "Classifier", "Perceptron")
    board.page.get_by_role("button", name="Restart").click()
    expect(board.area).to_have_attribute("data-step", "0")
    open_dialog(board.page, "Share")
    assert svg_words(board.page)[0] == f"Perceptron · Step 0 of {board.number('steps'):,}"


@pytest.mark.slow
def test_the_picture_of_training_names_the_step_and_has_no_blank_corner(visit):
    scene = opening_scene()
    without_steps = replace(scene, method=scene.method.switched("lda"))
    board = Board(visit(f"/training?scene={link.encode(without_steps)}")).wait()
    for name, step in [("Restart", "0"), ("Next step", "1")]:
        board.page.get_by_role("button", name=name).click()
        expect(board.area).to_have_attribute("data-step", step)
    open_dialog(board.page, "Share")
    assert svg_words(board.page)[0] == f"Perceptron · Update 1 of {board.number('steps'):,} · epoch 1"
    pixels = np.array(Image.open(io.BytesIO(download(board.page, "PNG"))).convert("L"))
    height, width = pixels.shape
    beside_the_board = pixels[int(0.12 * height) : int(0.85 * height), int(0.6 * width) :]
    assert all(np.ptp(strip) > 50 for strip in np.array_split(beside_the_board, 8))


@pytest.mark.slow
def test_the_picture_of_compare_has_every_board_and_a_legend(visit):
    board = Board(visit(f"/compare?scene={link.encode(opening_scene())}")).wait()
    names = {"Least squares", "Logistic regression", "A", "B"}
    open_dialog(board.page, "Share")
    words = svg_words(board.page)
    assert names <= set(words)
    assert words.count("x₁") == 2
    close_dialog(board.page)
    board.page.get_by_text("Overlaid").click()
    expect(board.page.get_by_test_id("board")).to_have_count(1)
    open_dialog(board.page, "Share")
    assert names <= set(svg_words(board.page))


@pytest.mark.slow
def test_pictures_and_charts_are_light_in_the_dark_theme(visit):
    page = Board(visit("/experiments", color_scheme="dark")).wait().page
    expect(page.get_by_text("200 runs", exact=True)).to_be_visible()
    expect(page.locator(".lc-chart[data-drawn]")).to_have_count(2)
    assert pixels_of(page.screenshot()).mean() < 100
    dialog = open_figure(page)
    assert is_light_with_both_classes(pixels_of(saved(dialog, show=PANELS)))
    assert {"Test error", "runs", "steps"} <= set(words_in(saved(dialog, format="SVG")))
    page.keyboard.press("Escape")
    assert is_light_with_both_classes(pixels_of(download(page, "PNG")))
    chart = pixels_of(download(page, "Chart 1"))
    assert chart.shape == (1440, 2560, 3)
    assert chart.mean() > 200
    assert (chart.max(axis=2) < 60).sum() > 1000


@pytest.mark.needs_server
@pytest.mark.slow
def test_the_first_screen_fetches_nothing_for_figures(board):
    fetched = board.page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    bundled = board.page.evaluate("Object.keys(JSON.parse(document.querySelector('[type=importmap]').text).imports)")
    fetched += bundled
    assert any("plot/plot.js" in name for name in fetched)
    assert not any("/js/export/" in name or "export.css" in name for name in fetched)


@pytest.mark.slow
def test_a_figure_has_the_chosen_size_and_the_preview_follows(board):
    dialog = open_figure(board.page)
    expect(dialog.get_by_label("Show").locator("option")).to_have_text([ALONE, PANELS])
    for size, shape in {"Slide, 4:3": (1440, 1920), "Handout, one column": (1200, 1200)}.items():
        assert pixels_of(saved(dialog, size=size)).shape[:2] == shape
    picture = pixels_of(saved(dialog, size=TYPED, width=701, height="1,003"))
    assert picture.shape[:2] == (1003, 701)
    expect(dialog.locator("[aria-busy=false]")).to_be_visible()
    preview = dialog.get_by_role("img", name="Preview").evaluate("canvas => canvas.toDataURL().split(',')[1]")
    assert np.abs(pixels_of(base64.b64decode(preview)) - picture).mean() < 1
    svg = ElementTree.fromstring(saved(dialog, format="SVG"))
    assert (svg.get("width"), svg.get("height")) == ("701", "1003")


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (390, 800)])
@pytest.mark.slow
def test_panels_stand_beside_the_board_without_controls_in_any_window(visit, size):
    dialog = open_figure(Board(visit(size=size)).wait().page)
    expect(dialog.get_by_role("button", name="Save")).to_be_in_viewport(ratio=1)
    svg = saved(dialog, show=PANELS, format="SVG")
    root = ElementTree.fromstring(svg)
    lefts = {text.text: float(text.get("x", 0)) for text in root.iterfind(".//{*}text")}
    width = float(root.get("viewBox").split()[2])
    assert all(0.6 * width < lefts[words] < width for words in ["95.3%", "2.01", "σ", "precision", "71"])
    assert not {"ROC", "Brush", "Shading"} & set(lefts)
    assert b"@font-face{font-family:KaTeX_Math" in svg
    assert b"foreignObject" not in svg


@pytest.mark.slow
def test_a_long_table_has_the_rows_that_are_on_screen(visit):
    page = Board(visit(at("", replace(opening_scene(), knobs={"worksheet": True})))).wait().page
    expect(page.get_by_role("table", name="Points")).to_contain_text("−5.315")
    words = words_in(saved(open_figure(page), show=PANELS, format="SVG"))
    assert "0.248" in words
    assert 5 <= words.count("A") <= 20


@pytest.mark.parametrize("kind", [ALONE, PANELS, STRIP])
@pytest.mark.slow
def test_a_caption_and_class_names_stay_text(visit, kind):
    name, caption = "<b>$x$</b>", "</text><script>**1** & $x$"
    dialog = open_figure(Board(visit(at("training", replace(AND, class_names=(name, "B"))))).wait().page)
    assert {name, caption} <= set(words_in(saved(dialog, show=kind, format="SVG", caption=caption)))


@pytest.mark.slow
def test_a_caption_is_typed_after_a_click_and_is_there_next_time(board):
    caption = open_figure(board.page).get_by_label("Caption")
    caption.click()
    board.page.keyboard.type("Two blobs")
    board.page.keyboard.press("Escape")
    press(board.page, "Figure…")
    expect(caption).to_have_value("Two blobs")


@pytest.mark.slow
def test_a_long_caption_wraps_and_the_title_can_go(board):
    dialog = open_figure(board.page)
    dialog.get_by_label("Title").uncheck()
    caption = " ".join(["boundary"] * 33)
    words = words_in(saved(dialog, format="SVG", caption=caption))
    lines = [line for line in words if "boundary" in line]
    assert len(lines) > 1
    assert " ".join(lines) == caption
    assert "Logistic regression" not in words


@pytest.mark.parametrize(("width", "height"), [(1600, 500), (500, 1600)])
@pytest.mark.slow
def test_regions_from_a_prediction_grid_fill_their_frame_in_any_shape(visit, width, height):
    board = Board(visit(at("", new_scene(recipe("blobs"), method("knn"))))).wait()
    board.scene()
    pixels = pixels_of(saved(open_figure(board.page), size=TYPED, width=width, height=height))
    tinted = np.abs(pixels[..., 0] - pixels[..., 2]) > 12
    frame = (pixels.max(axis=2) < 235).astype(int)
    for axis in 0, 1:
        sides = np.flatnonzero(frame.sum(axis) > 300)
        regions = np.flatnonzero(tinted.sum(axis) > 200)
        assert regions[[0, -1]] == pytest.approx(sides[[0, -1]], abs=4)


@pytest.mark.slow
def test_a_strip_names_its_steps_and_says_when_some_are_skipped(visit):
    dialog = open_figure(Board(visit(at("training", AND))).wait().page)

    def steps(**choices):
        return [words.split(" of")[0] for words in words_in(saved(dialog, **choices)) if " of 18" in words]

    assert steps(show=STRIP, format="SVG", boards=4) == ["Update 6", "Update 12", "Update 18"]
    expect(dialog.get_by_role("status")).to_contain_text("4 updates from 0 to 18; 15 between them are skipped.")
    assert steps(**{"from": 2, "to": 4}) == ["Update 2", "Update 3", "Update 4"]
    expect(dialog.get_by_role("status")).to_contain_text("Every update from 2 to 4.")


def test_a_gif_plays_the_steps_that_the_board_shows(visit):
    board = Board(visit(at("training", opening_scene()))).wait()
    dialog = open_figure(board.page)
    size = {"size": TYPED, "width": 900, "height": 600}
    gif = Image.open(io.BytesIO(saved(dialog, show=GIF, to=4, frames_a_second="2", **size)))
    frames, lengths = zip(
        *((pixels_of(each), each.info["duration"]) for each in ImageSequence.Iterator(gif)), strict=True
    )
    assert (gif.size, gif.info["loop"], lengths) == ((900, 600), 0, (500, 500, 500, 500, 2000))
    assert all(map(is_light_with_both_classes, frames))

    board.page.keyboard.press("Escape")
    close_dialog(board.page)
    press(board.page, *["Next step"] * 3)
    third = pixels_of(saved(open_figure(board.page), show=ALONE))

    # The frames have one more line of words, so only the colours of the regions are compared.
    def shares(pixels):
        warmth = pixels[..., 0] - pixels[..., 2]
        return np.array([(warmth > 12).mean(), (warmth < -12).mean()])

    assert np.argmin([np.abs(shares(frame) - shares(third)).sum() for frame in frames]) == 3


@pytest.mark.needs_server
@pytest.mark.slow
def test_the_gif_writer_loses_nothing_of_a_noisy_picture(board):
    """Noise fills the table of codes many times over."""
    frames = np.random.RandomState(0).randint(1, 256, (2, 150, 200))
    frames[1, :70] = frames[0, :70]
    write = """async (frames) => {
        const { GifWriter } = await import(new URL("js/export/gif.js", document.getElementById("lc-essentials").href));
        const gif = new GifWriter(200, 150, Array.from({length: 256}, (_, i) => i << 16));
        for (const frame of frames) gif.add(Uint8Array.from(frame.flat()), 100);
        return [...new Uint8Array(await gif.blob().arrayBuffer())];
    }"""
    gif = Image.open(io.BytesIO(bytes(board.page.evaluate(write, frames.tolist()))))
    np.testing.assert_array_equal([pixels_of(frame)[..., 0] for frame in ImageSequence.Iterator(gif)], frames)


@pytest.mark.slow
def test_making_figures_leaves_the_page_as_it_was(visit):
    board = Board(visit("/training", color_scheme="dark")).wait()
    press(board.page, "Zoom in", "Next step", "Next step")
    scene = board.scene()
    look = """stage => [
        ...[stage.cloneNode(), ...stage.querySelectorAll(":scope > :not(dialog)")].map((each) => each.outerHTML),
        ...[...stage.querySelectorAll("canvas:not(dialog *)")].map((each) => each.toDataURL()),
    ]"""
    dialog = open_figure(board.page)
    before = board.stage.evaluate(look)
    for kind in ALONE, PANELS, STRIP:
        assert is_light_with_both_classes(pixels_of(saved(dialog, show=kind)))
    saved(dialog, show=GIF, frames=3)
    board.page.keyboard.press("Escape")
    expect(board.page.get_by_role("dialog")).to_have_count(1)
    assert board.stage.evaluate(look) == before
    assert board.scene() == scene
    expect(board.page.locator("iframe")).to_have_count(0)


@pytest.mark.slow
def test_a_hidden_player_offers_no_steps(visit):
    board = Board(visit("/training")).wait()
    board.stage.evaluate("element => element.stage.player.element.hidden = true")
    expect(open_figure(board.page).get_by_label("Show").locator("option")).to_have_text([ALONE, PANELS])


@pytest.mark.slow
def test_bad_choices_are_refused_with_the_reason(visit):
    dialog = open_figure(Board(visit(at("training", AND))).wait().page)
    fill(dialog, show=GIF, size=TYPED)
    save = dialog.get_by_role("button", name="Save")
    for name, bad, good, reason in [
        ("width", 1601, 1600, "“Width” must be a whole number from 320 to 1,600."),
        ("height", "tall", 320, "“Height” must be a whole number from 320 to 1,600."),
        ("from", -1, 5, "“From” must be a whole number from 0 to 17."),
        ("to", 5, 6, "“To” must be a whole number from 6 to 18."),
        ("frames", 2.5, 2, "“Frames” must be a whole number from 2 to 120."),
        ("caption", "x" * 301, "x" * 300, "This caption has 301 characters, and the most is 300."),
    ]:
        fill(dialog, **{name: bad})
        expect(dialog.get_by_role("status")).to_have_text(reason)
        expect(save).to_be_disabled()
        fill(dialog, **{name: good})
        expect(save).to_be_enabled()


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's WebKit driver warns of its own code
@pytest.mark.slow
def test_panels_and_a_gif_come_out_in_other_browsers(visitor, server):  # noqa: F811
    driver = visitor.driver
    driver.get(server.url + at("", replace(opening_scene(), method=method("perceptron"))))
    visitor.scene(lambda shown: shown["method"]["name"] == "perceptron")
    visitor.find("button[aria-label=Details]").click()
    driver.execute_script(KEEP_SAVED_FILE)
    visitor.find(".st-key-share_button button, .lc-site-header [aria-label=Share]").click()
    # The button moves while Share is still filling, so a pointer might miss it.
    visitor.find(".lc-export button:last-of-type").send_keys(Keys.ENTER)

    def made(kind):
        Select(visitor.find("[aria-label=Show]")).select_by_visible_text(kind)
        driver.execute_script("window.savedFile = null")
        visitor.find(".lc-figure-dialog footer button").click()
        return Image.open(
            io.BytesIO(base64.b64decode(visitor.until(lambda _: driver.execute_script("return savedFile"))))
        )

    panels = pixels_of(made(PANELS))
    assert panels.shape == (1440, 2560, 3)
    assert is_light_with_both_classes(panels)
    bands_of_words = np.array_split(panels[40:800, 1800:].max(axis=2) < 130, 6)
    assert all(band.sum() > 300 for band in bands_of_words)
    frames = [pixels_of(frame) for frame in ImageSequence.Iterator(made(GIF))]
    assert len(frames) == 40
    assert is_light_with_both_classes(frames[-1])
    assert (frames[0] != frames[-1]).any(axis=2).mean() > 0.3
