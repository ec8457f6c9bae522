from base64 import b64decode
from dataclasses import replace

import numpy as np
import pytest

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.data.sources import SOURCES, Dataset, recipe
from linclass_app.engine.workspace import Workspace
from linclass_app.fitting import fit_points
from linclass_app.hosts.server.wire import encode
from linclass_app.opening import new_scene, opening_scene
from linclass_app.panels import progress, replay, weight_space
from linclass_app.sharing import cross_check, link
from linclass_app.sharing.document import from_document, to_document
from linclass_app.sharing.models import in_scikit_learn
from linclass_app.sharing.script import write_script
from linclass_app.stage.fields import grid_over
from linclass_app.stage.shot import Shot
from pages import playground, training
from tests.support.pictures import blocks_of, words_of
from tests.support.stage_client import DirectClient

PERCEPTRON = method("perceptron", shuffle=False)
AND = Dataset([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1])
XOR = Dataset(AND.X, [0, 1, 1, 0])
PAIR = Dataset([[-1, 0], [1, 0]], [0, 1])


def picture_of(data, classifier=PERCEPTRON, **knobs):
    return training.draw(Shot(replace(new_scene(data, classifier), knobs=knobs)))


def run_of(picture):
    return blocks_of(picture, "player")[0]["run"]


def weights_of(run):
    return np.frombuffer(b64decode(run["weights"])).reshape(-1, *run["field"]["weights"].shape)


def plots_of(picture):
    return {plot["name"]: plot for plot in blocks_of(picture, "plot")}


@pytest.mark.parametrize(
    ("data", "classifier", "sentence"),
    [
        (AND, PERCEPTRON, "Converged after 18 updates"),
        (PAIR, PERCEPTRON, "(R/γ)² = (1.41 / 1)² = **2**"),
        (AND, PERCEPTRON.changed(max_epochs=2), "Separable, but it reached its epoch limit"),
        (XOR, PERCEPTRON, "Not separable"),
        (PAIR, method("logistic", l2=0.0), "no finite optimum"),
        (AND, method("adaline", learning_rate=100.0), "Diverged"),
        (XOR, PERCEPTRON, "Some steps are skipped: after step 2,000"),
        (AND, method("knn"), "k-nearest neighbours has no steps to replay, so this is the perceptron"),
        (recipe("iris"), PERCEPTRON.changed(multiclass="one_vs_rest"), "one model for all classes"),
        (recipe("empty"), PERCEPTRON, "The board is empty"),
        (Dataset([[0, 0]], [0]), PERCEPTRON, "needs two classes"),
    ],
)
def test_the_page_explains_the_run(data, classifier, sentence):
    assert sentence in words_of(picture_of(data, classifier))


@pytest.mark.parametrize("worksheet", [False, True])
def test_the_page_says_that_it_ignores_a_moved_threshold(worksheet):
    moved, usual = (picture_of(AND, method("logistic", threshold=each), worksheet=worksheet) for each in (0.9, 0.5))
    assert "ignores the threshold of 0.9: this page classifies at 0.5" in words_of(moved)
    assert "threshold" not in words_of(usual)


@pytest.mark.parametrize(
    ("data", "classifier", "listed"),
    [
        (XOR, PERCEPTRON.changed(max_epochs=1000), 4000),
        (XOR, PERCEPTRON.changed(max_epochs=1000, shuffle="random_mistake"), 4000),
        (AND, method("adaline", solver="gradient", learning_rate=1e-4, max_epochs=5000), 5000),
        (recipe("blobs"), method("logistic", solver="stochastic", max_epochs=200), 20_000),
    ],
)
def test_an_answer_key_leaves_out_no_step_up_to_its_limit(data, classifier, listed):
    picture = picture_of(data, classifier, worksheet=True, sheet="steps")
    key, replayed = blocks_of(picture, "answer_key")[0]["run"], run_of(picture)
    assert key["steps"].tolist() == sorted({*range(listed + 1), replayed["steps"][-1]})
    shared = np.isin(key["steps"], replayed["steps"]), np.isin(replayed["steps"], key["steps"])
    assert np.array_equal(weights_of(key)[shared[0]], weights_of(replayed)[shared[1]])


def test_named_columns_say_which_is_x1_and_which_x2():
    assert plots_of(picture_of(recipe("wine")))["board"]["axes"] == ["x₁: alcohol", "x₂: flavanoids"]
    assert plots_of(picture_of(AND))["board"]["axes"] == ["x₁", "x₂"]


def test_a_large_learning_rate_is_written_in_full():
    assert run_of(picture_of(AND, method("adaline", learning_rate=1000.0)))["rule"].endswith("η = 1000.")


def test_a_chosen_start_is_the_first_row_and_withdraws_the_bound():
    picture = picture_of(AND, start=(2.0, -1.0))
    assert weights_of(run_of(picture))[0].tolist() == [[0, 2, -1]]
    assert "holds only for a start at zero" in words_of(picture)


def test_weight_space_holds_still_while_the_start_moves_within_it():
    first, second = (plots_of(picture_of(AND, start=start))["weights"] for start in [(1.0, 1.0), (2.0, -1.0)])
    assert (first["frame"], first["title"]) == (second["frame"], "Loss on the slice w₀ = −4")


@pytest.mark.parametrize("classifier", [PERCEPTRON, method("logistic")])
def test_contours_are_those_of_the_loss_on_the_slice(classifier):
    fit = Shot(new_scene(AND, classifier)).fit()
    field = weight_space.contours(fit, (-1, 5, -1, 5))
    places = grid_over(field["box"], *field["values"].shape).reshape(-1, 2)
    weights = np.column_stack([np.full(len(places), fit.weights[0, 0]), places])[:, None]
    losses = fit.estimator.loss(AND.X, AND.labels, weights)
    assert np.corrcoef(losses, np.maximum(0, field["values"].ravel()))[0, 1] == pytest.approx(1, abs=1e-9)


def test_overlaid_solvers_share_a_start_and_an_optimum():
    picture = picture_of(recipe("blobs"), method("logistic"), solvers=True, start=(-1.0, 2.0))
    paths = [mark["places"] for mark in plots_of(picture)["weights"]["marks"] if mark["type"] == "path"]
    assert [path[0].tolist() for path in paths] == [[-1, 2]] * 3
    assert len({len(path) for path in paths}) > 1
    np.testing.assert_allclose([path[-1] for path in paths], [paths[0][-1]] * 3, rtol=0.05)


@pytest.mark.parametrize("classes", [2, 4])
def test_curves_end_on_the_fitted_accuracies(classes):
    fit = Shot(new_scene(recipe("blobs", {"classes": classes}), method("logistic", basis="gaussian"), 0.25)).fit()
    ends = [curve[-1] for curve in progress.measure(fit).accuracies]
    assert ends == pytest.approx([100 * fit.accuracy(), 100 * fit.accuracy(held_out=True)])


@pytest.mark.parametrize("page", [playground, training])
def test_a_gesture_gets_the_exact_count_but_not_the_whole_trace(page):
    scene = replace(opening_scene(), method=method("perceptron"))
    updates = Shot(scene).fit().estimator.n_updates_
    quick, full = (page.draw(Shot(scene, at_rest=at_rest)) for at_rest in (False, True))
    assert plots_of(quick)["board"]["steps"] == updates
    assert (len(weights_of(run_of(quick))), len(weights_of(run_of(full)))) == (2, updates + 1)
    assert run_of(quick)["id"] == run_of(full)["id"]


def test_the_largest_problem_sends_and_measures_a_bounded_amount():
    data = recipe("blobs", {"classes": 10, "size": 5000})
    picture = picture_of(data, method("perceptron", basis="polynomial", degree=6, max_epochs=2))
    run = run_of(picture)
    assert weights_of(run).size <= replay.MOST_WEIGHTS_SENT < run["steps"][-1] * 280
    assert len(plots_of(picture)["loss"]["marks"][0]["places"]) * 5000 * 10 <= progress.FINE_SCORES


@pytest.mark.parametrize("key", training.ITERATIVE)
@pytest.mark.parametrize("source", [key for key in SOURCES if key != "empty"])
def test_every_frame_and_curve_is_finite_even_when_training_diverges(source, key):
    settings = {setting.key for setting in CATALOGUE[key].arguments}
    reckless = {"learning_rate": 10.0, "max_epochs": 3} if "learning_rate" in settings else {}
    basis = "identity" if SOURCES[source].thumbnail else "polynomial"  # which would have too many terms
    picture = picture_of(recipe(source), method(key, basis=basis, **reckless), solvers=True, start=(1e9, -3.0))
    plots = plots_of(picture)
    assert {"board", "loss", "mistakes", "accuracy"} <= plots.keys()
    for plot in plots.values():
        left, right, bottom, top = plot["frame"]
        assert 0 < right - left < np.inf
        assert 0 < top - bottom < np.inf
        assert all(np.isfinite(mark["places"]).all() for mark in plot["marks"])


def visitor(scene=None):
    """Clients on the Playground and on Training, with one scene between them."""
    workspace = Workspace([playground.PAGE, training.PAGE])
    if scene:
        workspace.restore("main", to_document(scene))
    return DirectClient(workspace, "first"), DirectClient(workspace, "second", "training")


def replayed(client):
    client.ask()
    return run_of(client.state["picture"])["title"]


def test_a_first_visit_replays_the_perceptron_and_leaves_the_scene_alone():
    on_playground, on_training = visitor()
    on_playground.ask({"kind": "add", "places": [[0, 0]], "label": 0})
    assert replayed(on_training) == "Perceptron"
    assert "The Playground keeps logistic regression" in words_of(on_training.state["picture"])
    assert from_document(on_training.document).method == method("logistic")


@pytest.mark.parametrize(("page", "choices"), [(0, ["knn", "logistic"]), (1, ["logistic"])])
def test_a_visitor_who_chose_logistic_regression_keeps_it_even_after_a_reload(page, choices):
    clients = visitor()
    for key in choices:
        clients[page].act("method", key)
    assert replayed(clients[1]) == "Logistic regression"
    assert replayed(visitor(from_document(clients[1].document))[1]) == "Logistic regression"


def test_a_setting_put_back_on_training_does_not_bring_the_perceptron_back():
    on_playground, on_training = visitor()
    on_playground.act("method.logistic.l2", 3.0)
    on_training.act("method.logistic.l2", 1.0)
    assert replayed(on_training) == "Logistic regression"


def test_a_scene_from_elsewhere_is_replayed_with_its_own_classifier():
    scene = link.decode(link.encode(new_scene(recipe("blobs"), method("logistic"), 0.25)))
    assert replayed(visitor(scene)[1]) == "Logistic regression"


@pytest.mark.parametrize(
    ("data", "classifier"),
    [
        (AND, method("knn")),
        (AND, method("knn", basis="polynomial", standardize=True)),
        (recipe("moons", {"size": 20}), method("adaline", basis="gaussian", learning_rate=0.01, threshold=0.5)),
        (recipe("iris"), method("logistic", multiclass="one_vs_one")),
    ],
)
def test_what_is_exported_is_the_model_that_is_replayed(data, classifier):
    scene = replace(new_scene(data, classifier), knobs={"start": (2.0, -1.0)})
    run, shown = run_of(training.draw(Shot(scene))), training.PAGE.as_shown(scene)
    fit = fit_points(shown.points, shown.method)
    equivalent = in_scikit_learn(fit)
    assert fit.weights.tolist() == run["field"]["weights"].tolist()
    assert fit.estimator.trace_.weights[0].tolist() == weights_of(run)[0].tolist()
    for script in write_script(shown, fit), write_script(shown, fit, equivalent):
        exec(script, names := {})
        assert f"{fit.method.entry.step_name} {run['steps'][-1]:,} in LinClass" in names["__doc__"]
        model = names["model"]
        last = model[-1] if hasattr(model, "steps") else getattr(model, "estimator_", model)
        np.testing.assert_allclose(last.coef_, fit.weights[:, 1:], atol=1e-6)
    places = cross_check.places_to_ask(fit, scene.frame)
    answers = cross_check.our_answers(fit, places), cross_check.their_answers(fit, equivalent, places)
    found = cross_check.compare(fit, *answers)
    assert found.same_predictions
    assert (found.weight_gap or 0) < 1e-9


LONG_RUNS = {
    "four points": (XOR, PERCEPTRON),
    "ten classes": (recipe("blobs", {"classes": 10}), method("perceptron", max_epochs=300)),
    "many weights": (recipe("blobs", {"classes": 10}), method("adaline", basis="polynomial", degree=6)),
    "three solvers": (recipe("moons"), method("logistic", solver="stochastic", basis="polynomial", degree=3)),
}


@pytest.mark.parametrize("name", LONG_RUNS)
def test_a_refit_sends_a_bounded_amount_and_a_zoom_does_not_send_it_again(name):
    scene = replace(new_scene(*LONG_RUNS[name], 0.25), knobs={"solvers": True})
    client = visitor(scene)[1]
    client.ask(holding=True)
    point = int(scene.points.ids[~scene.points.held_out][0])
    dragged = client.ask({"kind": "move", "id": point, "place": [0.2, 0.1]})
    let_go = client.ask(holding=False)
    zoomed = [client.ask(windows={"board": [-1, 1, -1, 1]}, holding=True), client.ask(holding=False)]
    assert run_of(client.state["picture"])["complete"]
    assert len(encode(dragged)) < 50_000
    assert len(encode(let_go)) < 800_000
    assert len(encode({"both": zoomed})) < 20_000
