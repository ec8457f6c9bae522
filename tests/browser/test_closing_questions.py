"""The question that ends each lesson, on the screen."""

import re

import pytest
from playwright.sync_api import expect

from pages.lessons import LESSONS
from tests.browser.test_lessons import OVERFLOWING, settle
from tests.support.axe import violations
from tests.support.board import Board

pytestmark = pytest.mark.on_any_host

# Paints each board with a painter that only measures its labels, and lists those that reach a point's marker.
HIDING = """element => [...element.stage.plots.values()].flatMap(plot => {
    const {projection, spec, stage: {theme, session: {points}}} = plot;
    const ruler = document.createElement("canvas").getContext("2d");
    const hiding = [];
    const text = (words, x, y, {size, strong}) => {
        if (size !== 14 || !strong) return;
        ruler.font = `600 14px ${theme.font}`;
        const [across, down] = [ruler.measureText(words).width / 2 + 6, 7 + 6];
        const reaches = (_, i) =>
            Math.abs(projection.across(points.x[i]) - x) < across && Math.abs(projection.down(points.y[i]) - y) < down;
        if (points.x.some(reaches)) hiding.push(words);
    };
    const nothing = () => {};
    const painter = {theme, text, shape: nothing, stamps: nothing, image: nothing, clipped: (_, draw) => draw()};
    plot.paint(painter, projection, {...spec, field: null, axes: null, marks: spec.marks.filter(mark => !mark.field)});
    return hiding;
})"""


@pytest.mark.slow
def test_every_closing_question_fits_its_panel_is_accessible_and_no_label_hides_a_point(visit):
    page = visit("/lessons")
    for lesson in (each for each in LESSONS if each.check):
        page.get_by_role("link", name=lesson.question).click()
        page.get_by_role("button", name="?", exact=True).click()
        expect(page.locator(".lc-panel h2")).to_have_text("Your turn")
        settle(page)
        assert page.evaluate(OVERFLOWING) == [], lesson.route
        assert Board(page).stage.evaluate(HIDING) == [], lesson.route
        page.get_by_role("button", name="Show the answer").click()
        settle(page)
        assert Board(page).stage.evaluate(HIDING) == [], lesson.route
        assert violations(page) == [], lesson.route
        page.go_back()


@pytest.mark.slow
def test_a_hint_links_to_the_step_that_teaches_it_and_back_returns_to_the_hint(visit):
    page = Board(visit("/logistic")).wait().page
    page.get_by_role("button", name="?", exact=True).click()
    page.locator(".lc-inputs input").fill("0.77")
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".lc-worked")).to_contain_text("left out the bias")
    page.get_by_role("link", name="Learn this in the lesson").click()
    expect(page).to_have_url(re.compile("/geometry"))
    expect(page.get_by_role("button", name="2", exact=True)).to_have_attribute("aria-pressed", "true")
    page.go_back()
    expect(page.locator(".lc-worked")).to_contain_text("left out the bias")


@pytest.mark.slow
def test_back_returns_to_the_question_from_a_step_of_the_same_lesson(visit):
    page = Board(visit("/geometry")).wait().page
    title = page.locator(".lc-panel h2")
    page.get_by_role("button", name="?", exact=True).click()
    page.locator(".lc-inputs input").fill("16")
    page.get_by_role("button", name="Check").click()
    page.get_by_role("link", name="Learn this in the lesson").click()
    expect(title).to_have_text("The score measures distance")
    page.go_back()
    expect(title).to_have_text("Your turn")
    expect(page).to_have_url(re.compile("/geometry"))
