"""A replay on a board of many features."""

from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from linclass_app.scene.edits import with_knobs
from linclass_app.scene.plane import Plane
from linclass_app.sharing import link
from linclass_app.stage.shot import Shot
from linclass_app.stage.views import solid
from linclass_app.stage.views.choice import SOLID
from linclass_app.stage.views.planes import view_of
from linclass_core.arrays import winners, with_constant
from tests.support.board import Board, choose
from tests.support.rooms import gather
from tests.support.saved_scene import open_scene
from tests.support.wide import clouds, measured, table

EXERCISE = table([[4, 3, 6], [2, -2, 3], [1, 0, -3], [4, 2, 3]], [0, 1, 1, 0], "perceptron", shuffle=False)


@pytest.fixture
def opened(visit, server):
    def open_board(scene, path="/training"):
        page = visit("/_stcore/health")
        open_scene(page, server.url + path, scene)
        return Board(page).wait()

    return open_board


def go_to(board, step):
    board.stage.evaluate("(element, step) => element.stage.player.goTo({step})", step)
    expect(board.area).to_have_attribute("data-step", str(step))
    return board.spec()


def scores_of(field, places):
    exponents = field["basis"]["exponents"] if field["basis"] else np.eye(2)
    return field["weights"] @ with_constant((places[:, None] ** np.array(exponents)).prod(axis=2))


@pytest.mark.parametrize(
    "scene",
    [
        measured("cancer", "perceptron", standardize=True),
        pytest.param(clouds(5, 6, "logistic", seed=1, fit_intercept=False), marks=pytest.mark.slow),
        clouds(3, 4, "perceptron", basis="polynomial", degree=3, standardize=True, max_epochs=3),
    ],
    ids=["cancer", "five classes", "cubic"],
)
def test_a_step_is_drawn_on_the_final_plane_and_ringed_by_the_whole_model(opened, scene):
    board, shot = opened(scene), Shot(scene)
    fit, points = shot.fit(), scene.points
    trace, view = fit.estimator.trace_, board.spec()["view"]
    plane = Plane.unpacked(view["plane"], points.width)
    places = plane.places(points.X)
    for step in (1, 3):
        spec, weights = go_to(board, step), trace.weights[step]
        assert spec["view"] == view
        shown = weights[spec["field"]["classes"]] if len(weights) > 1 else weights
        on_plane = shown @ with_constant(fit.features(plane.rows(places)))
        np.testing.assert_allclose(scores_of(spec["field"], places), on_plane, rtol=1e-8, atol=1e-8)
        predicted = winners(weights @ with_constant(fit.features(points.X)), 0)
        assert spec["wrong"] == points.ids[predicted != points.labels].tolist()
        if scene.method.key == "perceptron":
            assert spec["marks"][0]["places"][0] == pytest.approx(places[~points.held_out][trace.points[step]])
        expect(board.page.get_by_test_id("caption").first).to_contain_text("A slice")


def test_three_inputs_read_like_two_and_only_the_last_step_is_exact(opened):
    board = opened(with_knobs(EXERCISE, sheet="steps"))
    page = board.page
    caption, card = page.get_by_test_id("caption").first, page.get_by_test_id("worked-step")
    expect(caption).to_contain_text("no boundary yet")
    box = board.area.bounding_box()
    assert go_to(board, 2)["axes"][0] == "distance to the final boundary"
    expect(caption).to_contain_text("A slice")
    expect(card).to_contain_text("at (2, −2, 3), so t = +1")
    expect(card).to_contain_text("wᵀφ = −1 + (−4) × 2 + (−3) × (−2) + (−6) × 3 = −21")
    go_to(board, board.number("steps"))
    expect(caption).to_contain_text("Exact")
    assert board.area.bounding_box() == box

    go_to(board, 2)
    choose(page, "View", "Two features")
    expect(caption).to_contain_text("the third feature is held at its mean")
    assert board.spec()["field"]["weights"] == [[-3 * 2.25, -2, -5]]

    page.get_by_role("button", name="Worksheet", exact=True).click()
    rows = page.get_by_test_id("answer-key").locator("tr")
    head = "update epoch point x₁ x₂ x₃ t score verdict w₀ w₁ w₂ w₃"
    expect(rows.nth(0).locator("th")).to_have_text(head.split())
    second = "2 1 2 2 −2 3 1 −21 mistake 0 −2 −5 −3"
    expect(rows.nth(3).locator("td")).to_have_text(second.split())


@pytest.mark.slow
def test_a_phone_follows_the_replay(visit):
    teacher, phone = gather(visit, 1, f"/training?scene={link.encode(EXERCISE)}")
    shown = go_to(Board(teacher), 2)
    expect(Board(phone).area).to_have_attribute("data-step", "2")
    followed = Board(phone).spec()
    assert (followed["field"], followed["wrong"]) == (shown["field"], shown["wrong"])
    expect(phone.get_by_test_id("caption").first).to_contain_text("A slice")


@pytest.mark.parametrize("classes", [2, pytest.param(3, marks=pytest.mark.slow)])
def test_in_3d_a_step_has_its_own_surfaces(opened, classes):
    scene = with_knobs(clouds(classes, 3, seed=1, standardize=True), view_kind=SOLID)
    board, shot = opened(scene), Shot(scene)
    view, early = view_of(shot, shot.fit()), replace(shot.fit())
    vars(early)["weights"] = early.estimator.trace_.weights[1]
    drawn = [mark["places"] for mark in go_to(board, 1)["marks"] if mark.get("fill")]
    expected = [mark["places"] for mark in solid.boundary_marks(early, view)]
    assert len(drawn) == len(expected) > 0
    for ours, theirs in zip(drawn, expected, strict=True):
        np.testing.assert_allclose(sorted(ours), sorted(theirs.tolist()), atol=1e-9)


@pytest.mark.slow
def test_the_playgrounds_player_says_why_gaussian_bumps_have_no_regions(opened):
    board = opened(clouds(2, 4, "perceptron", basis="gaussian", max_epochs=3), "/")
    assert go_to(board, 2)["field"] is None
    expect(board.page.get_by_test_id("caption").first).to_contain_text("only the final regions are drawn")
    assert go_to(board, board.number("steps"))["field"]["kind"] == "grid"
    expect(board.page.get_by_test_id("caption").first).to_contain_text("A slice")


@pytest.mark.slow
def test_a_wide_answer_key_names_every_column_a_page_at_a_time(opened):
    scene = with_knobs(clouds(3, 60, "perceptron"), worksheet=True, sheet="steps")
    key = opened(scene).page.get_by_test_id("answer-key")
    expect(key).to_contain_text("columns 1–200 of 250")
    expect(key.locator("th").nth(62)).to_have_text("x₆₀")
    key.get_by_role("button", name="Later columns").click()
    expect(key.locator("th").last).to_have_text("C w₆₀")
    expect(key.locator("th")).to_have_count(51)
