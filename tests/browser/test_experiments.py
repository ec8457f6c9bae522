"""Experiments as a visitor meets them."""

import csv
from statistics import mean

import pytest
from PIL import Image
from playwright.sync_api import expect

from linclass_app.limits import EXPERIMENT_SECONDS
from tests.support.board import PATIENCE_MS, Board, choose
from tests.support.worksheet import press

pytestmark = pytest.mark.on_any_host


@pytest.fixture
def lab(visit):
    return Board(visit("/experiments")).wait()


def made(page):
    return page.get_by_role("progressbar").evaluate("bar => bar.value")


def expect_runs(page, words):
    """On a static site they take up to five times as long, so this waits for as long as an experiment may run."""
    expect(page.get_by_text(f"{words} runs", exact=True)).to_be_visible(timeout=1000 * EXPERIMENT_SECONDS + PATIENCE_MS)


def downloaded(page):
    with page.expect_download() as saving:
        press(page, "Runs as CSV")
    return list(csv.DictReader(saving.value.path().read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.slow
def test_the_example_ends_and_its_file_has_the_runs_that_the_table_sums_up_also_after_a_reload(lab):
    page = lab.page
    press(page, "Example")
    expect_runs(page, "1,000")
    runs = downloaded(page)
    assert [row["run"] for row in runs] == [str(run) for run in range(1, 1001)]
    updates = page.get_by_role("row", name="Updates").get_by_role("cell").first
    expect(updates).to_have_text(f"{mean(float(row['steps']) for row in runs):.0f}")
    expect(page.locator("[data-testid=chart][data-drawn]")).to_have_count(2)
    page.reload()
    expect_runs(page, "1,000")
    assert downloaded(page) == runs


def test_results_fill_in_until_stop_and_an_edit_starts_them_again(lab):
    page = lab.page
    choose(page, "Classifier", "k-nearest neighbours")
    choose(page, "Runs", "1,000")
    page.wait_for_function(
        "bar => bar.max === 1000 && bar.value > 20", arg=page.get_by_role("progressbar").element_handle()
    )
    expect(page.get_by_role("button", name="CSV")).to_be_disabled()
    press(page, "Stop")
    expect(page.get_by_role("button", name="Continue")).to_be_visible()
    assert len(downloaded(page)) == made(page) < 1000
    lab.click(-4, 4)
    expect(page.get_by_role("button", name="Stop")).to_be_enabled()
    expect(lab.stage).to_contain_text("151 points from the training points")


@pytest.mark.slow
def test_a_click_on_the_curve_gives_the_classifier_that_value(lab):
    page = lab.page
    press(page, "Which setting is best?")
    press(page, "Example")
    expect_runs(page, "700")  # 50 runs at each of 11 values, and at 3 more near the best
    tick = page.locator(".xtick").get_by_text("75").bounding_box()
    page.mouse.move(tick["x"] + tick["width"] / 2, tick["y"] - 60, steps=3)
    expect(page.locator(".hovertext").first).to_contain_text("at 75")
    page.mouse.down()
    page.mouse.up()
    expect(lab.area).to_have_accessible_name("Neighbours k = 75")
    assert lab.scene()["method"]["settings"]["k"] == 75


@pytest.mark.slow
def test_share_saves_a_chart_as_a_slide(lab):
    page = lab.page
    expect_runs(page, "200")
    expect(page.locator("[data-testid=chart][data-drawn]")).to_have_count(2)
    page.get_by_role("button", name="Share").click()
    with page.expect_download() as saving:
        press(page, "Chart 1")
    picture = Image.open(saving.value.path())
    assert (picture.size, picture.getpixel((0, 0))) == ((2560, 1440), (255, 255, 255, 255))


PARTED_AT = """legend => {
  const parted = (swatch) => {
    const letter = new Range();
    letter.setStart(swatch.nextSibling, 1);
    letter.setEnd(swatch.nextSibling, 2);
    return letter.getBoundingClientRect().left < swatch.getBoundingClientRect().right;
  };
  return Array.from({ length: 300 }, (_, more) => 300 + more).filter((width) => {
    legend.style.width = `${width}px`;
    return [...legend.querySelectorAll(".lc-swatch")].some(parted);
  });
}"""


@pytest.mark.slow
def test_a_swatch_stays_with_its_words_at_any_width(lab):
    expect_runs(lab.page, "200")
    legend = lab.page.get_by_text("Bayes boundary")
    expect(legend.locator(".lc-swatch")).to_have_count(3)
    assert legend.evaluate(PARTED_AT) == []
