"""A static site before Python has started, when it cannot, and without a network."""

import csv
import io
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from linclass_app.course.decks.saved import write_deck_file
from linclass_app.course.decks.sheet import AnswerSheet
from linclass_app.data.sources import recipe
from linclass_app.hosts.site.files import POLICY
from linclass_app.opening import new_scene
from linclass_app.sharing import link
from pages.lessons import LESSONS
from tests.decks.visitors import quiz
from tests.support import decks
from tests.support.board import STARTING, Board, choose
from tests.support.dialogs import open_dialog
from tests.support.my_scenes import sizes
from tests.support.site import (
    BLANK,
    SUB_PATH,
    StaticHost,
    build,
    go,
    started_from_memory_image,
    wait_for_memory_image,
    wait_until_kept_offline,
)

pytestmark = pytest.mark.slow

COUNT_ANSWERS = """window.answers = 0;
const dispatch = EventTarget.prototype.dispatchEvent;
EventTarget.prototype.dispatchEvent = function (event) {
    answers += event.type === "answer";
    return dispatch.call(this, event);
}"""
INSTALLING = """async () => {
    const { installing } = await navigator.serviceWorker.register("offline.js");
    while (installing?.state === "installing") await new Promise((resolve) => (installing.onstatechange = resolve));
    return installing?.state ?? ((await navigator.serviceWorker.getRegistration())?.active ? "active" : "redundant");
}"""
SPOIL_IMAGE = """async () => {
    const [cache, address] = [await caches.open(LINCLASS_BUILD), new URL("stored/memory-image", LINCLASS_BUILD)];
    const image = await cache.match(address);
    const layout = JSON.parse(image.headers.get("About"));
    layout.checksum += 1;
    await cache.put(address, new Response(await image.blob(), { headers: { About: JSON.stringify(layout) } }));
}"""
LINKED = f"/?scene={link.encode(new_scene(recipe('moons', {'size': 60})))}"
# A later visit downloads no Python, so it is held back here.
WORKER = "**/worker.js"
FIRST_PICTURE = "[data-testid=board][data-revision]"


@pytest.fixture
def held_back(visit, site):
    """Open a route while Python's download waits, and return the page and what lets it go on."""

    def open_page(path="/"):
        page = visit(BLANK, at=site.url, service_workers="block")
        page.route("**/wasm-*.bin", lambda _: None)
        with page.expect_request("**/wasm-*.bin"):
            page.goto(site.url + path)
        return page, lambda: page.unroute("**/wasm-*.bin")

    return open_page


def test_pictures_show_before_python_and_edits_made_meanwhile_are_applied(held_back):
    page, release = held_back()
    board = Board(page)
    board.expect_points(200)
    expect(page.get_by_role("progressbar", name="Starting Python")).to_be_attached()
    board.click(-4, 4)
    board.drag((-4, 4), (4, 4), steps=40)
    choose(page, "Classifier", "Linear SVM")
    expect(board.stage).to_contain_text("Your edits are kept, but the faded results are out of date")
    for lesson in LESSONS:
        go(page, lesson.page.title, "Lessons")
        expect(page.get_by_role("heading", name=lesson.steps[0].title.partition("$")[0]).last).to_be_visible()
        expect(board.stage).not_to_contain_text("out of date")
    go(page, "Playground")
    expect(page.get_by_text("Starting Python in your browser")).to_be_visible()
    release()
    board.expect_points(201)
    scene = board.scene()
    assert (scene["method"]["name"], scene["points"]["x"][-1]) == ("svm", pytest.approx(4, abs=0.1))
    expect(board.stage).not_to_contain_text("out of date")


def test_undo_and_redo_act_before_python_and_look_live_only_while_they_can(held_back):
    page, release = held_back()
    board = Board(page)
    board.expect_points(200)
    undo, redo = (page.get_by_role("button", name=name) for name in ("Undo", "Redo"))
    board.click(-4, 4)
    for pressed, other, count in (undo, redo, 200), (redo, undo, 201), (undo, redo, 200):
        expect(other).to_be_disabled()
        pressed.click()
        assert board.stage.evaluate("element => element.stage.session.points.x.length") == count
        expect(pressed).to_be_disabled()
    page.get_by_role("button", name="ROC").click()
    expect(page.get_by_role("button", name="ROC")).to_have_attribute("aria-pressed", "true")
    release()
    assert len(board.scene()["points"]["x"]) == 200
    redo.click()
    board.expect_points(201)


def test_the_builds_picture_never_stands_in_for_a_visitors_own_scene(held_back):
    page, release = held_back(LINKED)
    expect(page.get_by_text("Starting Python in your browser")).to_be_visible()
    assert "scene=" in page.url
    release()
    linked = Board(page).wait().scene()
    assert "scene=" not in page.url
    page.route(WORKER, lambda _: None)
    page.add_init_script(COUNT_ANSWERS)
    with page.expect_request(WORKER):
        page.reload()
    page.wait_for_function("answers > 0")
    expect(page.locator(FIRST_PICTURE)).to_have_count(0)
    page.unroute(WORKER)
    assert Board(page).wait().scene() == linked


def test_a_student_never_sees_the_builds_empty_sheet_in_place_of_their_own(visit, site):
    page = visit("/deck-problem-set/", at=site.url, service_workers="block")
    decks.sign(page, "s1")
    page.wait_for_function("Object.keys(localStorage).some((key) => key.includes('answers'))")
    other = page.context.new_page()
    other.route(WORKER, lambda _: None)
    other.add_init_script(COUNT_ANSWERS)
    other.goto(f"{site.url}/deck-problem-set/")
    other.wait_for_function("answers > 0")
    expect(other.get_by_text("Starting Python in your browser")).to_be_visible()
    expect(other.get_by_role("textbox")).to_have_count(0)


def test_a_link_that_is_left_during_the_start_is_not_opened_later(held_back):
    page, release = held_back(LINKED)
    go(page, "Compare")
    go(page, "Playground")
    board = Board(page)
    expect(page.get_by_test_id("board")).to_have_count(1)
    board.expect_points(200)
    release()
    for size, x in (201, -4), (202, 4):
        board.wait().click(x, 4)
        board.expect_points(size)


def test_share_pressed_while_a_link_loads_has_the_links_scene(held_back):
    page, release = held_back(LINKED)
    dialog = open_dialog(page, "Share")
    expect(dialog).to_contain_text("Waiting for Python")
    release()
    assert len(link.decode(dialog.get_by_role("region", name="The link").inner_text().split("=")[1]).points) == 60


def test_a_file_that_was_half_uploaded_is_reported_and_not_kept(visit, site, tmp_path):
    shutil.copytree(site.folder, tmp_path / SUB_PATH)
    (bundle,) = tmp_path.rglob("plotly-*.bin")
    whole = bundle.read_bytes()
    bundle.write_bytes(whole[:1000])
    with StaticHost(tmp_path) as host:
        page = visit("/experiments/", at=host.url)
        expect(page.locator(".lc-banner")).to_contain_text("library that draws charts")
        assert page.evaluate(INSTALLING) == "redundant"
        bundle.write_bytes(whole)
        page.reload()
        expect(page.locator(".lc-chart[data-drawn]")).to_have_count(2)


def test_a_worker_that_dies_is_started_again_with_the_scene(visit, site):
    page = visit("/", at=site.url)
    board = Board(page).wait()
    board.click(-4, 4)
    board.expect_points(201)
    page.workers[0].evaluate("postMessage({failure: 'Out of memory'})")
    expect(page.locator(STARTING)).to_have_count(1)
    board.click(4, 4)
    board.expect_points(202)


@pytest.mark.parametrize(
    ("answer", "cause"), [({"status": 404}, "the host answered 404"), ({"body": "<html>"}, "damaged or cut short")]
)
def test_a_runtime_that_cannot_load_says_why_and_can_be_tried_again(visit, site, answer, cause):
    page = visit(BLANK, at=site.url, service_workers="block")
    page.route("**/libraries-*.bin", lambda route: route.fulfill(**answer))
    page.goto(f"{site.url}/")
    expect(page.get_by_role("alert")).to_contain_text(cause)
    board = Board(page)
    board.click(-4, 4)
    page.unroute("**/libraries-*.bin")
    decks.press(page, "Try again")
    board.expect_points(201)


def test_without_webassembly_the_page_says_so(visit, site):
    page = visit(BLANK, at=site.url)
    page.add_init_script("delete window.WebAssembly")
    page.goto(f"{site.url}/")
    expect(page.get_by_role("alert")).to_contain_text("WebAssembly")


def under_policy(visit, site, policy):
    def with_policy(route):
        response = route.fetch()
        route.fulfill(response=response, headers=response.headers | {"content-security-policy": policy})

    page = visit(BLANK, at=site.url, service_workers="block")
    page.route(re.compile(r"^http.*(/|worker\.js)$"), with_policy)
    page.goto(f"{site.url}/")
    return page


@pytest.mark.parametrize("policy", ["default-src 'self'", "default-src 'self' 'unsafe-inline'"])
def test_a_host_that_forbids_its_scripts_is_told_what_to_allow(visit, site, policy):
    expect(under_policy(visit, site, policy).locator("#blocked")).to_contain_text(POLICY)


def test_a_host_that_forbids_webassembly_is_told_so(visit, site):
    page = under_policy(visit, site, POLICY.removesuffix(" 'wasm-unsafe-eval'"))
    expect(page.get_by_role("alert")).to_contain_text("Content Security")


def test_it_runs_under_the_policy_that_it_asks_for(visit, site):
    board = Board(under_policy(visit, site, POLICY)).wait()
    board.click(-4, 4)
    board.expect_points(201)
    expect(board.page.get_by_role("alert")).to_have_count(0)


def test_a_later_visit_starts_from_the_memory_image_and_fits_as_the_first_did(visit, site):
    def results():
        board = Board(page).wait()
        for name in "Linear SVM", "Least squares":
            choose(page, "Classifier", name)
        return board.wait().scene(), page.locator(".lc-formula").all_inner_texts()

    page = visit("/", at=site.url)
    first = results()
    wait_for_memory_image(page)
    page.add_init_script("localStorage.clear(); sessionStorage.clear()")
    page.reload()
    assert results() == first
    assert started_from_memory_image(page)
    expect(open_dialog(page, "Share").get_by_role("region", name="The link")).to_contain_text("scene=")


def test_a_memory_image_that_does_not_fit_is_not_used(visit, site):
    page = visit("/", at=site.url)
    board = Board(page).wait()
    wait_for_memory_image(page)
    page.evaluate(SPOIL_IMAGE)
    page.reload()
    board.wait().click(-4, 4)
    board.expect_points(201)
    assert not started_from_memory_image(page)


def test_it_works_offline_and_a_new_build_with_a_deck_takes_over_whole(visit, site, installed, tmp_path):
    shutil.copytree(site.folder, tmp_path / SUB_PATH)
    (deck_file := tmp_path / "Week 3.json").write_bytes(write_deck_file(deck := quiz(own_numbers=True)))
    with StaticHost(tmp_path) as host:
        page = visit("/", at=host.url)
        board = Board(page).wait()
        board.click(-4, 4)
        board.expect_points(201)
        wait_until_kept_offline(page)
        wait_for_memory_image(page)
        host.kill()
        page.reload()
        board.wait().expect_points(201)
        assert started_from_memory_image(page)

        # From the installed wheel, and away from the checkout.
        build(host.folder, deck_file, python=installed, cwd=tmp_path)
        host.start()
        newer = page.context.new_page()
        newer.goto(f"{host.url}/deck-week-3")
        Board(newer).wait()
        assert not started_from_memory_image(newer)
        wait_until_kept_offline(newer)
        wait_for_memory_image(newer)
        host.kill()

        # The older tab still has its own files, those that it has not yet used among them.
        assert page.evaluate("LINCLASS_BUILD.href") != newer.evaluate("LINCLASS_BUILD.href")
        go(page, "Experiments")
        expect(page.locator("[data-testid=chart] .main-svg").first).to_be_visible()
        open_dialog(page, "Share").get_by_role("button", name="Figure…").click()
        expect(page.get_by_role("dialog", name="Figure")).to_be_visible()
        page.goto(f"{host.url}/training")
        assert page.evaluate("LINCLASS_BUILD.href") == newer.evaluate("LINCLASS_BUILD.href")
        board.wait().expect_points(201)
        assert 201 in sizes(page)

        newer.reload()
        Board(newer).wait()
        assert started_from_memory_image(newer)
        decks.onward(newer)
        decks.sign(newer, "s17")
        decks.type_answer(newer, int(AnswerSheet(deck.id, "s17").problem(deck, deck.steps[1], 0).key[0]))
        expect(decks.check(newer)).to_contain_text("Right")
        newer.reload()
        expect(newer.locator(".lc-worked")).to_contain_text("Right")
        decks.press(newer, "Hand in")
        (answers := tmp_path / "answers.json").write_bytes(decks.saved(newer, "Save my answers"))
    marks = subprocess.run(
        [installed.with_name("linclass"), "grade", deck_file, answers], capture_output=True, check=True
    )
    (row,) = csv.DictReader(io.StringIO(marks.stdout.decode("utf-8-sig")))
    assert (row["student"], row["total"]) == ("s17", "1")
