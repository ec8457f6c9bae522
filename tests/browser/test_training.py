import csv
import math
import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from playwright.sync_api import expect

from linclass_app.catalogue import method
from linclass_app.data.sources import Dataset, recipe
from linclass_app.opening import new_scene
from linclass_app.sharing.document import from_document
from linclass_app.stage.shot import Shot
from linclass_core.scores import activation
from tests.support.board import SCROLLER, Board, choose
from tests.support.saved_scene import open_scene

pytestmark = pytest.mark.on_any_host

PERCEPTRON = method("perceptron")
BLOBS = new_scene(recipe("blobs"), PERCEPTRON, 0.25)
CURVED = new_scene(recipe("moons"), PERCEPTRON.changed(basis="gaussian", learning_rate=0.3), 0.25)
THREE = new_scene(recipe("blobs", {"classes": 3}), PERCEPTRON, 0.25)
SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
AND = new_scene(Dataset(SQUARE, [0, 0, 0, 1]), PERCEPTRON.changed(shuffle=False))
XOR = new_scene(Dataset(SQUARE, [0, 1, 1, 0]), PERCEPTRON.changed(shuffle=False))
LARGE = new_scene(Dataset([[42, 120], [40, 152], [1234, 56789]], [0, 1, 0]), AND.method.changed(max_epochs=9))
WINE = new_scene(recipe("wine"), PERCEPTRON, 0.25)
# Counts what goes out on every WebSocket, and can hold the board's messages back.
WIRETAP = """{
    const send = WebSocket.prototype.send, held = [];
    window.sent = 0;
    window.release = () => { window.holding = false; held.splice(0).forEach((go) => go()); };
    WebSocket.prototype.send = function (data) {
        window.sent++;
        if (window.holding && this.url.includes('linclass/socket')) held.push(() => send.call(this, data));
        else send.call(this, data);
    };
}"""


@pytest.fixture
def opened(visit, server):
    def open_board(scene, path="/training", **options):
        page = visit("/_stcore/health", **options)
        page.add_init_script(WIRETAP)
        open_scene(page, server.url + path, scene)
        return Board(page).wait()

    return open_board


def press(board, name):
    board.page.get_by_role("button", name=name, exact=True).click()


def expect_step(board, step):
    expect(board.area).to_have_attribute("data-step", str(step))


def scrub(board, position):
    board.page.get_by_role("slider", name="Step").fill(str(position))


def await_trace(board):
    """A step is taken only once the whole trace has arrived."""
    press(board, "Restart")
    press(board, "Next step")
    expect_step(board, 1)


def table_of(board):
    rows = board.page.get_by_test_id("worked-step").locator("tbody tr")
    cells = rows.evaluate_all("rows => rows.map(row => [...row.children].map(cell => cell.textContent))")
    return {name: [float(cell.lstrip("≈").replace("−", "-")) for cell in numbers if cell] for name, *numbers in cells}


def trace_of(scene):
    return Shot(scene).fit().estimator.trace_


@pytest.mark.parametrize("scene", [BLOBS, CURVED, THREE, replace(BLOBS, method=method("adaline"))])
@pytest.mark.needs_server
@pytest.mark.slow
def test_the_weights_at_each_step_are_those_of_the_cores_trace(opened, scene):
    board, trace = opened(scene), trace_of(scene)
    assert (board.number("step"), board.number("steps")) == (0, trace.steps[-1])
    await_trace(board)
    for row in (1, 2, 17, len(trace.steps) - 1):
        scrub(board, row)
        expect_step(board, trace.steps[row])
        assert board.spec()["field"]["weights"] == trace.weights[row].tolist()
        expect(board.page.get_by_test_id("mistakes-reading").locator("strong")).to_have_text(str(trace.mistakes[row]))
        if scene is not THREE:
            np.testing.assert_allclose(table_of(board)["new w"], trace.weights[row, 0], rtol=1e-3, atol=1e-12)


def exactly(numeral):
    return Fraction(numeral.strip("≈() ").replace("−", "-"))


@pytest.mark.parametrize("scene", [LARGE, BLOBS])
@pytest.mark.slow
def test_a_printed_sum_is_exact_or_says_that_it_is_not(opened, scene):
    board, signs = opened(scene), set()
    await_trace(board)
    card = board.page.get_by_test_id("worked-step")
    for row in range(1, 12):
        scrub(board, row)
        expect_step(board, row)
        terms, sign, result = re.search(r"^wᵀφ = (.+) ([=≈])\s(\S+)$", card.inner_text(), re.MULTILINE).groups()
        total = sum(math.prod(map(exactly, term.split("×"))) for term in terms.split("+"))
        assert (sign == "=") == (total == exactly(result))
        signs.add(sign)
        old, change, new = (card.locator("tbody tr").nth(i).locator("td").all_inner_texts() for i in (1, 2, 3))
        for a, b, c in zip(old, change, new, strict=True):
            assert c.startswith("≈") == (exactly(a) + exactly(b) != exactly(c))
    assert signs == ({"="} if scene is LARGE else {"=", "≈"})


@pytest.mark.slow
def test_a_logarithmic_loss_is_read_as_its_logarithm(opened):
    scene = replace(BLOBS, method=method("adaline", learning_rate=1000.0))
    board, trace = opened(scene), trace_of(scene)
    await_trace(board)
    reading = board.page.get_by_test_id("loss-reading").inner_text()
    assert float(reading) == pytest.approx(np.log10(trace.objective.losses(trace.weights[1:2])[0]), rel=1e-3)


@pytest.mark.parametrize(("scene", "width"), [(BLOBS, 1024), (WINE, 1024), (THREE, 390)])
@pytest.mark.slow
def test_a_narrow_card_cuts_off_no_word_or_digit(opened, scene, width):
    board = opened(scene)
    await_trace(board)
    board.page.set_viewport_size({"width": width, "height": 768})
    parts = board.page.get_by_test_id("worked-step").locator(".lc-text, .lc-numbers, td")
    for row in (0, 3):
        scrub(board, row)
        expect_step(board, row)
        cut = "parts => parts.filter(part => part.scrollWidth > part.clientWidth).map(part => part.textContent)"
        assert parts.evaluate_all(cut) == []


@pytest.mark.slow
def test_a_step_with_a_basis_adds_up_by_hand(opened):
    board = opened(CURVED)
    await_trace(board)
    scrub(board, 9)
    fit, trace = Shot(CURVED).fit(), trace_of(CURVED)
    X, labels = CURVED.points.training
    point, table = trace.points[9], table_of(board)
    phi = np.array([1, *fit.features(X[[point]])[0]])
    np.testing.assert_allclose(table["φ"], phi, rtol=1e-3)
    np.testing.assert_allclose(table["w × φ"], trace.weights[8, 0] * phi, rtol=1e-3, atol=1e-12)
    np.testing.assert_allclose(table["+ η t φ"], 0.3 * (2 * labels[point] - 1) * phi, rtol=1e-3)


@pytest.mark.slow
def test_a_step_with_three_classes_raises_its_own_and_lowers_the_best_rival(opened):
    board, trace = opened(THREE), trace_of(THREE)
    await_trace(board)
    scrub(board, 9)
    table = table_of(board)
    own, rival = THREE.points.training[1][trace.points[9]], trace.rivals[9]
    for k, sign in [(own, "+"), (rival, "−")]:
        *weights, score = table[f"w {'ABC'[k]}"]
        assert score == pytest.approx(np.dot(weights, table["φ"]), rel=0.011)
        np.testing.assert_allclose(table[f"w {'ABC'[k]} {sign} η φ"], trace.weights[9, k], rtol=1e-3, atol=1e-12)


def test_a_step_marks_its_point_the_old_boundary_and_the_sum_of_arrows(opened):
    board, trace = opened(BLOBS), trace_of(BLOBS)
    await_trace(board)
    scrub(board, 5)
    marks = board.spec()["marks"]
    assert marks[0]["places"] == [BLOBS.points.training[0][trace.points[5]].tolist()]
    assert [mark["field"]["weights"] for mark in marks if mark["type"] == "boundary"] == [trace.weights[4].tolist()]
    old, new, change = (np.subtract(mark["end"], mark["start"]) for mark in marks if mark["type"] == "arrow")
    np.testing.assert_allclose(old + change, new, atol=0.03)
    w = trace.weights[4, 0, 1:]
    np.testing.assert_allclose(old / np.linalg.norm(old), w / np.linalg.norm(w), atol=0.02)


@pytest.mark.slow
def test_stepping_by_point_follows_the_rule_through_the_clean_epoch(opened):
    board = opened(AND)
    press(board, "Every point")
    expect(board.area).to_have_attribute("data-steps", "36")
    w = np.zeros(3)
    for visit in range(36):
        phi, t = np.array([1, *SQUARE[visit % 4]]), 1 if visit % 4 == 3 else -1
        mistake = t * w @ phi <= 0
        w += mistake * t * phi
        board.page.keyboard.press("PageDown")
        table = table_of(board)
        assert (table["φ"], table["new w" if mistake else "w stays"]) == (phi.tolist(), w.tolist())
    press(board, "Updates")
    expect_step(board, 18)


@pytest.mark.slow
def test_a_thinned_run_keeps_exact_counts_and_true_arithmetic(opened):
    board, trace = opened(XOR), trace_of(XOR)
    await_trace(board)
    scrub(board, 2100)
    expect_step(board, trace.steps[2100])
    assert trace.steps[2100] > 2100
    assert table_of(board)["old w"] == trace.previous[2100, 0].tolist()
    with board.page.expect_download() as download:
        press(board, "Download updates")
    saved = len(download.value.path().read_text(encoding="utf-8-sig").splitlines()) - 2
    expect(board.page.locator(".lc-banner-rail")).to_contain_text(f"has {saved:,} of the {trace.steps[-1]:,} steps")
    press(board, "Every point")
    expect_step(board, trace.visits[2100] + 1)
    assert board.number("steps") == trace.total_visits


def test_keys_step_jump_and_play_to_the_end_and_over_again(opened):
    board, trace = opened(AND), trace_of(AND)
    ends = [int((trace.epochs[1:] <= epoch).sum()) for epoch in (1, 2)]
    keys = {"ArrowRight": 1, "PageDown": 2, "ArrowLeft": 1, "PageUp": 0, "End": 18, "Home": 0}
    for key, step in [*keys.items(), ("]", ends[0]), ("]", ends[1]), ("[", ends[0])]:
        board.page.keyboard.press(key)
        expect_step(board, step)
    scrub(board, 17)
    board.page.keyboard.press("Space")
    expect_step(board, 18)
    play = board.page.get_by_role("button", name="Play", exact=True)
    expect(play).to_have_attribute("aria-pressed", "false")
    assert play.evaluate("play => (play.click(), document.querySelector('[data-step]').dataset.step)") == "0"
    press(board, "Pause")
    expect(play).to_have_attribute("aria-pressed", "false")


@pytest.mark.needs_server
@pytest.mark.slow
def test_replaying_and_downloading_send_nothing_to_the_server(opened):
    board = opened(CURVED)
    page = board.page
    await_trace(board)
    board.scene()
    requests = []
    page.on("request", lambda request: request.resource_type in ("fetch", "xhr") and requests.append(request.url))
    sent = page.evaluate("sent")
    for name in ("Next step", "Previous step", "Next epoch", "Every point", "Updates", "Restart"):
        press(board, name)
    scrub(board, 30)
    board.area.hover()
    page.locator("[data-name=weights]").hover()
    page.locator("[data-name=loss]").click()
    page.get_by_role("slider", name="Speed").press("End")
    with page.expect_download():
        press(board, "Download updates")
    press(board, "Play")
    expect_step(board, board.number("steps"))
    assert sent > 0
    assert (page.evaluate("sent"), requests) == (sent, [])


@pytest.mark.parametrize("scene", [AND, THREE])
@pytest.mark.slow
def test_the_download_holds_every_update_and_no_formula(opened, scene):
    names = ("=1+1", 'a;=2,"b"', "@c")[: len(scene.class_names)]
    board, trace = opened(replace(scene, class_names=names, column_names=("+x", "y"))), trace_of(scene)
    with board.page.expect_download() as download:
        press(board, "Download updates")
    header, *rows = csv.reader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert {len(row) for row in rows} == {len(header)}
    weights = [[float(cell) for cell in row[-trace.weights[0].size :]] for row in rows]
    assert weights == trace.weights.reshape(len(rows), -1).tolist()
    words = [*header, *(row[header.index("class")] for row in rows[1:])]
    assert "'=1+1'" in words
    assert not [word for word in words if word[0] in "=+-@" or ";=" in word]


@pytest.mark.slow
def test_a_click_in_weight_space_sets_the_start_until_it_is_taken_back(opened):
    board = opened(BLOBS)
    space = Board(board.page)
    space.area = board.page.locator("[data-name=weights][data-view]")
    space.click(-1, 3)
    assert board.scene()["method"]["settings"]["initial_weights"] == [pytest.approx([0, -1, 3], abs=0.1)]
    press(board, "Restart")
    expect_step(board, 0)
    assert table_of(board)["w"] == pytest.approx([0, -1, 3], abs=0.1)
    press(board, "Start from zero")
    expect_step(board, trace_of(BLOBS).steps[-1])


@pytest.mark.parametrize("path", ["/", "/training"])
@pytest.mark.needs_server
@pytest.mark.slow
def test_a_step_asked_for_during_an_edit_waits_for_the_new_trace(opened, path):
    board = opened(BLOBS, path)
    await_trace(board)
    last = board.number("steps")
    board.page.evaluate("holding = true")
    board.click(3.5, -3)
    press(board, "Previous step")
    assert board.number("step") == last
    board.page.evaluate("release()")
    trace = trace_of(from_document(board.scene()))
    assert trace.steps[-1] != last
    expect_step(board, trace.steps[-2])
    assert board.spec()["field"]["weights"] == trace.weights[-2].tolist()


@pytest.mark.slow
def test_the_playground_rests_on_the_final_model_and_replays_beneath_a_tall_board(opened):
    scene = replace(BLOBS, method=PERCEPTRON.changed(variant="pocket"))
    board, fit = opened(scene, "/"), Shot(scene).fit()
    trace = fit.estimator.trace_
    assert board.area.bounding_box()["height"] >= 460
    assert board.number("step") == board.number("steps") == trace.steps[-1]
    assert board.spec()["field"]["weights"] == fit.weights.tolist() != trace.weights[-1].tolist()
    await_trace(board)
    assert board.spec()["field"]["weights"] == trace.weights[1].tolist()
    assert board.spec()["marks"][0]["places"] == [scene.points.training[0][trace.points[1]].tolist()]
    choose(board.page, "Classifier", "Least squares")
    expect(board.page.get_by_role("button", name="Play", exact=True)).to_have_count(0)
    assert board.area.get_attribute("data-step") is None


@pytest.mark.slow
def test_the_first_two_points_on_an_empty_board_are_fitted_at_once(opened):
    board = opened(new_scene(recipe("empty"), PERCEPTRON))
    expect(board.page.get_by_role("button", name="Play", exact=True)).to_be_disabled()
    board.click(-2, -1)
    board.page.keyboard.press("2")
    board.click(2, 1)
    trace = trace_of(from_document(board.scene()))
    expect_step(board, trace.steps[-1])
    assert board.spec()["field"]["weights"] == trace.weights[-1].tolist()


@pytest.mark.slow
def test_the_stand_in_perceptron_is_adopted_only_when_a_setting_changes(opened):
    board = opened(replace(BLOBS, method=method("knn")))
    await_trace(board)
    assert from_document(board.scene()).method == method("knn")
    board.page.get_by_text("Pocket", exact=True).click()
    expect_step(board, board.number("steps"))
    assert from_document(board.scene()).method == PERCEPTRON.changed(variant="pocket")


@pytest.mark.needs_server
@pytest.mark.slow
def test_points_and_settings_survive_page_changes_with_edits_in_flight(opened):
    scene = replace(BLOBS, method=PERCEPTRON.changed(variant="averaged", learning_rate=0.3))
    board = opened(scene, "/")
    page = board.page
    signs = {
        "Training": page.get_by_test_id("worked-step"),
        "Compare": page.get_by_role("button", name="Side by side"),
        "Playground": page.get_by_test_id("step-caption"),
    }
    for added, (name, sign) in enumerate(signs.items(), start=1):
        page.evaluate("holding = true")
        page.mouse.click(*board.at(0.15, 0.1 * added))
        page.mouse.click(*board.at(0.85, 1 - 0.1 * added))
        page.get_by_role("link", name=name).click()
        expect(page.get_by_test_id("board")).to_have_count(0)
        page.evaluate("release()")
        expect(sign).to_be_visible()
        board.expect_points(200 + 2 * added)
    assert from_document(board.scene()).method == scene.method


@pytest.mark.parametrize(
    "scene",
    [
        CURVED,
        replace(BLOBS, method=method("logistic"), knobs={"solvers": True, "start": (1.0, -1.0)}),
        new_scene(recipe("blobs", {"classes": 5}), PERCEPTRON.changed(variant="pocket")),
        new_scene(recipe("blobs", {"classes": 10}), PERCEPTRON.changed(variant="pocket", basis="gaussian")),
    ],
)
@pytest.mark.slow
def test_everything_fits_a_small_screen_without_scrolling(opened, scene):
    board = opened(scene)
    await_trace(board)
    overflow = "element => element.scrollHeight - element.clientHeight"
    assert [board.page.locator(part).evaluate(overflow) for part in (".lc-training", SCROLLER)] == [0, 0]
    heights = board.page.get_by_test_id("plot").evaluate_all("plots => plots.map(plot => plot.clientHeight)")
    assert min(heights) >= 40
    assert board.area.bounding_box()["height"] >= 460


@pytest.mark.parametrize(
    ("scene", "path"),
    [
        (new_scene(recipe("cancer"), method("logistic", solver="gradient")), "/training?projector=1"),
        (new_scene(recipe("iris"), method("logistic")), "/training"),
    ],
)
@pytest.mark.slow
def test_a_descents_card_fits_whole_and_its_point_is_marked(opened, scene, path):
    board, trace = opened(scene, path), trace_of(scene)
    await_trace(board)
    scrub(board, 2)
    expect_step(board, 2)
    expect(board.page.locator(".lc-too-tall, .lc-overflowing")).to_have_count(0)
    assert board.page.locator(".lc-training").evaluate("panel => panel.scrollHeight - panel.clientHeight") == 0
    errors = activation(trace.weights[1] @ trace.objective.phi) - trace.objective.targets
    worst = scene.points.X[np.abs(errors).max(axis=0).argmax()].tolist()
    assert board.spec()["marks"][0]["places"] == [worst]
    assert table_of(board)["φ"] == [1, *worst]
