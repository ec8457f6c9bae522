"""The board of a scene with many features: its plane, its regions and its caption."""

from base64 import b64decode
from dataclasses import replace

import numpy as np
import pytest

from linclass_app.catalogue import CATALOGUE
from linclass_app.course.decks.parts import part_of
from linclass_app.engine.workspace import Workspace
from linclass_app.fitting import Fit
from linclass_app.methods.shared.outliers import add_outliers
from linclass_app.opening import opening_scene
from linclass_app.panels.structure import structure
from linclass_app.scene import edits
from linclass_app.scene.plane import Plane
from linclass_app.stage.fields import AMBIGUOUS, grid_over
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Probe, Shot, Viewing
from linclass_app.stage.views.choice import COMPONENTS, FEATURES, FISHER, KIND, OWN, SOLID, ViewChoice
from linclass_app.stage.views.planes import plane_of, view_of
from pages import compare, experiments, playground
from tests.support.stage_client import DirectClient
from tests.support.wide import clouds, measured, table

LINEAR = ["logistic", "least_squares", "perceptron", "svm", "lda", "fisher", "multinomial_nb"]


def drawn(scene, **options):
    shot = Shot(scene)
    fit = shot.fit()
    return fit, board(shot, fit, marks=structure(fit, view_of(shot, fit)) if isinstance(fit, Fit) else (), **options)


def plane_in(picture):
    return Plane.unpacked(picture["view"]["plane"], picture["features"])


def regions_at(field, places):
    scores = np.column_stack([np.ones(len(places)), places]) @ np.transpose(field["weights"])
    winners = scores.argmax(axis=1) if scores.shape[1] > 1 else (scores[:, 0] > field["cut"]).astype(int)
    return np.array(field["classes"])[winners]


def blocks_in(block, kind):
    found = [block] if block["type"] == kind else []
    return found + [each for child in block.get("children", ()) if child for each in blocks_in(child, kind)]


def opened(scene, page=playground.PAGE):
    client = DirectClient(Workspace([replace(page, opening=lambda: scene)]), page=page.route)
    client.ask(holding=True)
    return client


def boards_of(client):
    return blocks_in(client.state["picture"], "plot")


@pytest.mark.parametrize("key", LINEAR)
@pytest.mark.parametrize("classes", [2, 3])
def test_in_the_classifiers_own_view_every_point_lies_in_the_region_of_its_predicted_class(key, classes):
    for seed, width in enumerate([3, 4, 12, 30, 120, 7]):
        standardize = seed > 2 and key != "multinomial_nb"
        scene = clouds(classes, width, key, seed, standardize=standardize)
        if classes == 2 and seed % 3 == 1:
            scene = replace(scene, method=scene.method.changed(threshold=0.3))
        fit, picture = drawn(scene)
        assert picture["caption"].startswith("**Exact**:")
        assert (regions_at(picture["field"], plane_in(picture).places(scene.points.X)) == fit.predicted).all()


@pytest.mark.parametrize("picked", [(4, 1, -1), (5, 0, 3)])
def test_with_many_classes_the_own_view_is_exact_for_those_that_are_picked(picked):
    scene = edits.with_knobs(clouds(6, 10, seed=1), view_classes=picked)
    fit, picture = drawn(scene)
    is_given = np.isin(fit.predicted, picked)
    regions = regions_at(picture["field"], plane_in(picture).places(scene.points.X))
    assert (regions == fit.predicted)[is_given].all()
    assert set(scene.points.labels[picture["lit"]]) == set(picked) - {-1}
    assert picture["caption"].startswith("**Exact** for B and E" if -1 in picked else "**Exact** for A, D and F")


def test_a_cell_of_the_confusion_matrix_turns_the_own_view_to_its_two_classes():
    client = opened(clouds(6, 10))
    client.act("cell", [4, 2])
    assert boards_of(client)[0]["axes"][0] == "from E towards C"
    menus = [menu for menu in blocks_in(client.state["picture"], "menu") if menu["name"] == "view_classes"]
    shown = [name for menu in menus for value, name in menu["options"] if value == menu["value"]]
    assert shown == ["E", "C", "no other"]


def test_across_is_the_signed_distance_to_the_boundary():
    scene = clouds(2, 5)
    fit, picture = drawn(scene)
    distances = fit.decisions(scene.points.X) / np.linalg.norm(fit.weights[0, 1:])
    assert plane_in(picture).places(scene.points.X)[:, 0] == pytest.approx(distances)
    assert picture["axes"][0] == "signed distance to the boundary"


def test_proline_does_not_swamp_the_principal_components_of_wine():
    scene = measured("wine")
    X = scene.points.training[0]
    variances = np.linalg.eigvalsh(np.corrcoef(X.T))[:-3:-1]
    picture = drawn(scene, choice=ViewChoice(COMPONENTS))[1]
    assert plane_in(picture).places(X).var(axis=0) == pytest.approx(variances)
    assert picture["axes"][0] == "principal component 1 (standardised)"
    assert f"{variances.sum() / 13:.0%} of the variance" in picture["caption"]


@pytest.mark.parametrize("key", CATALOGUE)
@pytest.mark.parametrize("kind", [OWN, FEATURES, COMPONENTS, FISHER])
def test_every_classifier_draws_its_predictions_on_the_slice_through_the_chosen_example(key, kind):
    scene = edits.with_knobs(clouds(3, 5, key, seed=1), view_kind=kind, example=7)
    shot = Shot(scene, at_rest=False)
    fit = shot.fit()
    picture = blocks_in(playground.draw(shot), "plot")[0]
    if not isinstance(fit, Fit):
        assert fit.reason in picture["description"]
        return
    plane, field = plane_in(picture), picture["field"]
    assert plane.rows(plane.places(scene.points.X[7])) == pytest.approx(scene.points.X[7])
    if field["kind"] == "weights":
        places = plane.places(scene.points.X)
        regions = regions_at(field, places)
    else:
        places = grid_over(field["box"], field["columns"], field["rows"]).reshape(-1, 2)
        regions = np.frombuffer(b64decode(field["labels"]), np.uint8)
        assert "**A slice**: the other 3" in picture["caption"]
        assert "chosen example's values" in picture["caption"]
    is_known = (regions != AMBIGUOUS) & ((plane.rows(places) >= 0).all(axis=1) | (key != "multinomial_nb"))
    assert (regions[is_known] == fit.predict(plane.rows(places[is_known]))).all()


def test_two_features_are_drawn_at_their_own_values_with_the_others_at_their_means():
    scene = edits.with_knobs(measured("wine"), view_kind=FEATURES, view_across=12, view_up=6)
    picture = drawn(scene)[1]
    plane, expected = plane_in(picture), scene.points.training[0].mean(axis=0)
    expected[[12, 6]] = 700.1, 0.3
    assert (plane.places(scene.points.X) == scene.points.X[:, [12, 6]]).all()
    assert plane.rows([700.1, 0.3]) == pytest.approx(expected)
    assert plane.moved(scene.points.X[0], [700.1, 0.3])[[12, 6]].tolist() == [700.1, 0.3]
    assert picture["caption"].startswith("**A slice**: the other 11 features are held at their means.")


ODD_TABLES = {
    "empty": (np.zeros((0, 3)), []),
    "one point": ([[1, 2, 3]], [0]),
    "one class": ([[1, 2, 3], [2, 0, 1], [0, 0, 4]], [0, 0, 0]),
    "all alike": ([[1, 2, 3]] * 4, [0, 1, 0, 1]),
    "on a line": ([[0, 0, 0], [1, 1, 1], [2, 2, 2], [3, 3, 3], [4, 4, 4], [5, 5, 5]], [0, 0, 1, 1, 2, 2]),
    "constant columns": ([[5, 0, 7], [5, 1, 7], [5, 2, 7], [5, 3, 7]], [0, 0, 1, 1]),
    "no weights": ([[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0]], [0, 0, 1, 1]),
    "far out": (1e11 + np.random.RandomState(0).rand(9, 3), [0, 1, 2] * 3),
    "more features than points": (np.random.RandomState(0).rand(5, 200), [0, 1, 2, 0, 1]),
}


@pytest.mark.parametrize("name", ODD_TABLES)
def test_any_table_has_a_plane_in_every_view(name):
    for key in ("logistic", "least_squares", "lda", "knn", "own_weights"):
        for kind in KIND.options:
            scene = edits.with_knobs(table(*ODD_TABLES[name], key), view_kind=kind)
            picture = blocks_in(playground.draw(Shot(scene, at_rest=False)), "plot")[0]
            plane, (left, right, bottom, top) = plane_in(picture), picture["frame"]
            assert plane.readers @ plane.directions.T == pytest.approx(np.eye(2), abs=1e-6)
            places = plane.places(scene.points.X)
            assert ((places > [left, bottom]) & (places < [right, top])).all()


def test_a_threshold_far_beyond_every_score_leaves_the_points_apart():
    scene = clouds(2, 4, "svm", threshold=1e100)
    picture = drawn(scene)[1]
    assert len(np.unique(plane_in(picture).places(scene.points.X)[:, 0])) == len(scene.points)
    assert picture["caption"].endswith("The boundary is very far away.")


def test_a_view_that_does_not_exist_gives_way_and_says_why():
    assert "All weights are 0" in drawn(table(*ODD_TABLES["no weights"]))[1]["caption"]
    picture = drawn(measured("iris", "knn"))[1]
    assert "no plane of its own" in picture["caption"]
    assert picture["axes"][0] == "Fisher's direction 1"


def test_the_plane_holds_still_in_a_drag_and_the_caption_says_that_it_is_then_a_slice():
    scene = measured("cancer", standardize=True)
    client = opened(scene)
    (before,) = boards_of(client)
    point, plane = int(np.flatnonzero(~scene.points.held_out)[0]), plane_in(before)
    move = {"kind": "move", "id": point, "place": [4.0, 3.0], "plane": before["view"]["plane"]}
    client.ask(move, holding=True, held={"board": before["view"]["id"]})
    (during,) = boards_of(client)
    X = np.array(client.document["points"]["values"])
    places = plane.places(scene.points.X)
    places[point] = 4, 3
    assert plane_in(during).places(X) == pytest.approx(places)
    assert X[point] - plane.rows([4, 3]) == pytest.approx(plane.moved(scene.points.X[point], [0, 0]) - plane.origin)
    assert during["caption"].startswith("**A slice**: the other 28 directions are held at their means.")
    assert during["field"] != before["field"]

    client.ask(holding=False, held={})
    (after,) = boards_of(client)
    assert after["caption"] == before["caption"]
    assert after["view"]["id"] != before["view"]["id"]


def test_a_gesture_may_erase_a_class_that_the_held_view_is_about():
    scene = clouds(4, 5)
    client = opened(scene)
    held = {"board": boards_of(client)[0]["view"]["id"]}
    client.ask({"kind": "erase", "ids": scene.points.ids[scene.points.labels == 1].tolist()}, held=held)
    assert boards_of(client)[0]["field"]["classes"] == [0, 2, 3]


def test_an_edit_never_mirrors_the_board():
    client = opened(edits.with_knobs(clouds(2, 6), view_kind=COMPONENTS))
    for place in np.random.RandomState(0).uniform(-9, 9, (25, 2)).tolist():
        (before,) = boards_of(client)
        client.ask({"kind": "add", "label": 0, "places": [place], "plane": before["view"]["plane"]})
        assert (np.vecdot(plane_in(boards_of(client)[0]).readers, plane_in(before).directions) >= 0).all()


def test_choosing_a_view_or_an_example_is_no_step_of_undo():
    client = opened(measured("iris"), compare.PAGE)
    client.act("view_kind", FEATURES)
    client.act("example", 3)
    assert not client.state["canUndo"]
    assert [each["view"]["example"] for each in boards_of(client)] == [3, 3]


def test_the_example_button_of_experiments_is_a_step_of_undo_and_keeps_its_part_in_decks():
    client = opened(opening_scene(), experiments.PAGE)
    (example,) = (each for each in blocks_in(client.state["picture"], "button") if each["label"] == "Example")
    client.ask(example["edit"])
    assert client.state["canUndo"]
    assert part_of(example).id == "example"


def test_counts_stay_counts_wherever_a_point_is_put():
    client = opened(clouds(2, 5, "multinomial_nb"))
    (picture,) = boards_of(client)
    on_plane = {"plane": picture["view"]["plane"], "nonNegative": picture["nonNegative"]}
    client.ask({"kind": "add", "label": 0, "places": [[90, 90]], **on_plane})
    assert min(client.document["points"]["values"][-1]) == 0
    assert boards_of(client)[0]["field"]


def test_support_vectors_lie_on_the_margins_in_the_own_view():
    scene = table(np.random.RandomState(0).randn(30, 6) + 3 * (np.arange(30) % 2)[:, None], [0, 1] * 15, "svm", C=1000)
    halos, *margins, arrow = drawn(scene)[1]["marks"]
    sides = [(margin["field"]["cut"] - margin["field"]["weights"][0, 0]) for margin in margins]
    width = margins[0]["field"]["weights"][0, 1]
    assert sides == pytest.approx([-1, 1])
    assert np.abs(halos["places"][:, 0]) == pytest.approx(1 / width, rel=1e-4)
    assert arrow["type"] == "normal"


def test_on_compare_each_board_has_its_own_exact_plane_and_the_overlay_has_one_for_all():
    scene = edits.with_knobs(measured("wine"), disagreement=True)
    shot = Shot(scene, at_rest=False)
    boards = blocks_in(compare.draw(shot), "plot")
    assert len({each["view"]["id"] for each in boards}) == 2
    for method, each in zip(scene.compared, boards, strict=True):
        assert (regions_at(each["field"], plane_in(each).places(scene.points.X)) == shot.fit(method).predicted).all()

    picture = compare.draw(Shot(edits.with_knobs(scene, compare_layout="overlay"), at_rest=False))
    (overlay,), (menu,) = blocks_in(picture, "plot"), blocks_in(picture, "menu")
    assert menu["value"] == FISHER
    assert OWN not in dict(menu["options"])
    for method, mark in zip(scene.compared, overlay["marks"][1:], strict=True):
        plane = plane_in(overlay)
        places = plane.places(scene.points.X)
        assert (regions_at(mark["field"], places) == shot.fit(method).predict(plane.rows(places))).all()


@pytest.mark.parametrize("classes", [2, 3])
def test_in_three_dimensions_the_surface_is_the_boundary(classes):
    scene = clouds(classes, 3, seed=1)
    shot = Shot(scene)
    fit = shot.fit()
    # From the front and from the side, the two pictures give all three coordinates of each corner.
    choices = [ViewChoice(SOLID, angles=(turn, 0.0)) for turn in (0.0, 90.0)]
    front, side = (board(shot, fit, choice=choice) for choice in choices)
    planes = [plane_of(shot, fit, choice=choice) for choice in choices]
    pieces = [(a, b) for a, b in zip(front["marks"], side["marks"], strict=True) if a["type"] == "path"]
    assert len(pieces) == classes * (classes - 1) // 2
    assert front["field"] is None
    for seen, beside in pieces:
        corners = planes[0].rows(seen["places"])
        corners[:, 1] = planes[1].rows(beside["places"])[:, 1]
        best, second = np.sort(fit.probabilities(corners))[:, :-3:-1].T
        assert best == pytest.approx(second)


@pytest.mark.parametrize("name", ["cancer", "wine"])
@pytest.mark.parametrize("wrong_side", [False, True])
def test_outliers_of_many_features_lie_on_the_side_asked_for_and_stay_positive(name, wrong_side):
    scene = measured(name, "lda")
    added = add_outliers(scene, 0, wrong_side).points.X[len(scene.points) :]
    assert ((Shot(scene).fit().predict(added) == 0) != wrong_side).all()
    assert len(added) == 6
    assert (added >= 0).all()


def test_a_hovered_point_gets_the_whole_models_prediction_and_its_own_neighbours():
    scene = edits.with_knobs(measured("wine", "knn"), view_kind=FEATURES)
    for point in (3, 70, 150):
        shot = Shot(scene, Viewing(probe=Probe("board", (0.0, 0.0), point)), at_rest=False)
        fit = shot.fit()
        probe = board(shot, fit)["probe"]
        X = scene.points.training[0]
        nearest = np.linalg.norm(X - scene.points.X[point], axis=1).argsort()[: fit.estimator.k_]
        ends = np.vstack([mark["ends"] for mark in probe["marks"] if "ends" in mark])[:, 2:]
        assert probe["text"].startswith(f"[[{fit.predicted[point]}]]")
        assert sorted(ends.tolist()) == sorted(X[nearest, :2].tolist())


def test_a_gaussians_ellipse_is_that_of_its_class_as_drawn():
    scene = edits.with_knobs(measured("wine", "qda", standardize=True), view_kind=COMPONENTS)
    picture = drawn(scene)[1]
    X, labels = scene.points.training
    places, outline = plane_in(picture).places(X[labels == 0]), picture["marks"][0]["places"]
    assert outline.mean(axis=0) == pytest.approx(places.mean(axis=0))
    assert 2 * np.cov(outline.T, ddof=0) == pytest.approx(np.cov(places.T, ddof=0), rel=0.03)


@pytest.mark.parametrize("key", ["lda", "qda", "gaussian_nb", "own_gaussians"])
def test_covariances_are_projected_without_being_formed(key):
    model = Shot(clouds(3, 4, key, seed=1)).fit().estimator
    directions = np.random.RandomState(0).standard_normal((2, 4))
    assert model.projected_covariances(directions) == pytest.approx(directions @ model.covariances_ @ directions.T)


@pytest.mark.parametrize(("kind", "is_live"), [(OWN, True), (COMPONENTS, False)])
def test_the_structure_switch_is_offered_only_where_w_lies_in_the_plane(kind, is_live):
    picture = playground.draw(Shot(edits.with_knobs(clouds(2, 4), view_kind=kind), at_rest=False))
    assert ("structure" in [switch["name"] for switch in blocks_in(picture, "switch")]) == is_live
