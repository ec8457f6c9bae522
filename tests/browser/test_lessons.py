"""Every lesson, as a lecturer, a student and a course page meet it."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from linclass_app.notation import BISHOP
from pages.lessons import LESSONS
from tests.support.axe import violations_in_both_themes
from tests.support.board import Board
from tests.support.guides import press_if_shown, show_all_tools
from tests.support.server import Server

pytestmark = pytest.mark.on_any_host

every_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.route)

OVERFLOWING = """() => [...document.querySelectorAll(
    'html, .lc-stage, .lc-panel, .lc-formula, .lc-plot-title, [data-testid=stMain]'
)].filter(box => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1)
    .map(box => `${box.className} by ${box.scrollWidth - box.clientWidth} × ${box.scrollHeight - box.clientHeight}`)"""
DESCRIPTIONS = """areas => areas.map(area =>
    document.getElementById(area.getAttribute('aria-describedby').split(' ')[0]).textContent)"""
READ_TABLES = """buttons => buttons.map(button => {
    button.click();
    const dialog = [...document.querySelectorAll('.lc-plot-tables[open]')].at(-1);
    const [summary, ...cells] = [...dialog.querySelectorAll('header + p, tbody tr > *')].map(each => each.textContent);
    dialog.close();
    return [summary, cells];
})"""
TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def expect_step(page, step):
    expect(page.locator(".lc-panel h2").first).to_have_text(BISHOP.write(step.title))


def settle(page):
    """Wait for the last picture, its charts and its fonts."""
    Board(page).scene()
    expect(page.locator(".lc-chart:not([data-drawn])")).to_have_count(0)
    page.evaluate("document.fonts.ready.then(() => null)")


def walk(page, lesson):
    """Show each step in turn, as a presenter's remote does."""
    for index, step in enumerate(lesson.steps):
        if index:
            page.keyboard.press("PageDown")
        expect_step(page, step)
        settle(page)
        yield step


def assert_sound(page, step):
    assert page.locator(".lc-banner.lc-warning, [data-testid=stException]").all_inner_texts() == [], step.title
    # KaTeX marks bad syntax with a class, and an unknown command only with its error colour.
    assert page.locator('.katex-error, .katex [mathcolor="#cc0000"]').all_text_contents() == [], step.title
    assert not any(mark in page.locator(".lc-panel").inner_text() for mark in ("$", "**", "[[")), step.title


def assert_fits(page, step):
    assert page.evaluate(OVERFLOWING) == [], step.title


def assert_accessible_in_both_themes(page):
    assert violations_in_both_themes(page) == []


def assert_plots_have_tables(page):
    assert all(page.get_by_test_id("plot").evaluate_all(DESCRIPTIONS))
    for summary, cells in page.locator(".lc-on-focus:visible").evaluate_all(READ_TABLES):
        assert summary
        assert cells or "0 points" in summary, summary
        assert not [cell for cell in cells if "undefined" in cell.split() or "NaN" in cell], summary


@every_lesson
@pytest.mark.slow
def test_every_step_fits_is_accessible_and_survives_clearing(visit, lesson):
    page = visit(f"/{lesson.route}")
    expect(page.get_by_role("heading", level=1)).to_have_text(lesson.question)
    for step in walk(page, lesson):
        assert_sound(page, step)
        assert_fits(page, step)
        assert_accessible_in_both_themes(page)
        for board in page.get_by_test_id("board").evaluate_all(DESCRIPTIONS):
            assert f"{len(step.scene().points)} points" in board
        if step.guess:
            page.get_by_test_id("guide").locator(".lc-option").first.click()
        if step.goal:
            settle(page)
            assert_fits(page, step)
            press_if_shown(page, "Hint")
            assert_sound(page, step)
            press_if_shown(page, "Show me")
        settle(page)
        assert_sound(page, step)
        assert_plots_have_tables(page)
        show_all_tools(page)
        page.get_by_role("button", name="Clear", exact=True).click()
        settle(page)
        expect(page.locator('[data-testid=board]:not([data-points="0"])')).to_have_count(0)
        assert_sound(page, step)
    page.get_by_text("The derivation").click()
    expect(page.locator("[data-testid=stExpanderDetails], footer > details").locator(".katex").first).to_be_visible()
    assert_sound(page, lesson.steps[-1])


@pytest.mark.slow
def test_every_step_of_every_lesson_fits_a_wide_and_a_square_projector(visit):
    page = visit("/lessons?projector=true", size=(1024, 768))
    for lesson in LESSONS:
        page.get_by_role("link", name=lesson.question).click()
        for step in walk(page, lesson):
            for width, height in (1920, 1080), (1024, 768):
                page.set_viewport_size({"width": width, "height": height})
                page.evaluate(TWO_FRAMES)
                assert_fits(page, step)
        expect(page.locator(".lc-takeaway")).to_be_in_viewport(ratio=1)
        expect(page.get_by_test_id("stHeader")).to_be_hidden()
        page.go_back()


@pytest.mark.slow
def test_a_projector_enlarges_all_the_type_alike(visit):
    def sizes(query):
        page = Board(visit(f"/metrics{query}", size=(1920, 1080))).wait().page
        parts = page.locator(".lc-panel :is(h2, p, dt, dd, button, .katex)")
        return parts.evaluate_all("parts => parts.map(part => parseFloat(getComputedStyle(part).fontSize))")

    growth = [large / small for large, small in zip(sizes("?projector=true"), sizes(""), strict=True)]
    assert min(growth) == pytest.approx(max(growth), rel=0.01)
    assert min(growth) > 1.4


def test_page_keys_work_while_a_slider_has_the_focus_and_stop_at_a_lessons_start_and_at_the_courses_end(visit):
    [lesson] = (each for each in LESSONS if each.route == "many-features")
    page = Board(visit(f"/{lesson.route}?projector=true")).wait().page
    moves = [("PageUp", 1, 0), ("PageDown", 2, 2), ("PageDown", 2, -1), ("PageUp", 1, -2), ("PageDown", 1, -1)]
    for key, presses, index in moves:
        if index == -2:
            page.get_by_role("slider").first.focus()
        for _ in range(presses):
            page.keyboard.press(key)
        settle(page)
        expect_step(page, lesson.steps[index])
    page = Board(visit(f"/{LESSONS[-1].route}?projector=true")).wait().page
    for _ in range(9):
        page.keyboard.press("PageDown")
    settle(page)
    expect(page.locator(".lc-panel h2")).to_have_text("Your turn")


@contextmanager
def course_site(folder):
    """Serve a folder from another origin."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{site.server_port}"
        finally:
            site.shutdown()


@pytest.mark.slow
def test_every_lesson_works_inside_a_course_page(visit, server, tmp_path):
    (tmp_path / "index.html").write_text('<iframe width="1100" height="720"></iframe>')
    with course_site(tmp_path) as site:
        page = visit("/", at=site, size=(1280, 800))
        inside = page.frames[1]
        for lesson in LESSONS:
            inside.goto(f"{server.url}/{lesson.route}?embed=true")
            expect_step(inside, lesson.steps[0])
            inside.get_by_role("button", name="Next", exact=True).click()
            expect_step(inside, lesson.steps[1])
            settle(inside)
            assert_fits(inside, lesson.steps[1])
            show_all_tools(inside)
            inside.get_by_role("button", name="Clear", exact=True).click()
            expect(inside.get_by_test_id("board").first).to_have_attribute("data-points", "0")


def test_a_presenter_can_change_lesson_without_leaving_projector_mode(visit, server):
    page = visit("/lessons?projector=true")
    for lesson in LESSONS[:2]:
        page.get_by_role("link", name=lesson.question).click()
        expect_step(page, lesson.steps[0])
        expect(page.get_by_test_id("stHeader")).to_be_hidden()
        expect(page).to_have_url(f"{server.address_of(lesson.route)}?projector=true")
        page.go_back()


def open_from_the_map(page, lesson):
    page.get_by_role("button", name="Lessons").click()
    page.get_by_text("Map of the course").filter(visible=True).click()
    page.get_by_role("link", name=lesson.question).click()
    expect_step(page, lesson.steps[0])


@pytest.mark.needs_server
@pytest.mark.slow
def test_the_map_opens_first_on_a_new_server_and_shows_every_lesson_at_once(visit):
    with Server() as fresh:
        page = visit("/lessons", at=fresh.url)
        for lesson in LESSONS:
            link = page.get_by_role("link", name=lesson.question)
            expect(link).to_be_in_viewport(ratio=1)
            assert link.get_attribute("href").endswith(lesson.route)
        assert_accessible_in_both_themes(page)
        assert "Traceback" not in fresh.log


def test_a_lesson_leaves_the_visitors_scene_alone(board):
    board.click(4, 4)
    own, page = board.scene(), board.page
    open_from_the_map(page, LESSONS[0])
    show_all_tools(page)
    page.get_by_role("button", name="Clear", exact=True).click()
    board.expect_points(0)
    page.get_by_role("link", name="Playground").click()
    expect(page.locator(".lc-steps")).to_have_count(0)
    assert board.wait().scene() == own


def test_opening_a_lesson_in_the_playground_can_be_undone(board):
    board.click(4, 4)
    own, page, lesson = board.scene(), board.page, LESSONS[-1]
    size = board.number("points")
    open_from_the_map(page, lesson)
    page.get_by_role("button", name="Open in the Playground").click()
    expect(page.locator(".lc-steps")).to_have_count(0)
    board.expect_points(len(lesson.scene(0).points))
    page.get_by_role("button", name="Undo").click()
    board.expect_points(size)
    assert board.scene() == own
