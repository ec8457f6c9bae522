"""The page's figures against direct computations, and how a run starts, stops and ends."""

import re
from dataclasses import replace

import numpy as np
import pytest

import linclass_core as core
from linclass_app.catalogue import CATALOGUE, method
from linclass_app.data.sources import Dataset, recipe
from linclass_app.engine.edits import edited
from linclass_app.experiments import experiment, plan
from linclass_app.experiments.experiment import PRESSES
from linclass_app.experiments.world import BOOTSTRAP, FRESH, World
from linclass_app.hosts.server.wire import encode
from linclass_app.opening import new_scene, opening_scene
from linclass_app.sharing import link
from linclass_app.stage.shot import Memory, Shot
from pages.experiments import PAGE
from tests.support.pictures import blocks_of, words_of


def act(scene, **knobs):
    for name, value in knobs.items():
        scene = edited(scene, {"kind": "act", "name": name, "value": value}, PAGE.act)
    return scene


def example(question):
    return act(opening_scene(), experiment=question, load_example=None)


def draw(scene):
    return PAGE.draw(Shot(scene))


def summary(picture):
    (table,) = blocks_of(picture, "table")
    return {name: [float(cell.strip("%").replace(",", "")) for cell in cells] for name, *cells in table["rows"]}


def runs_of(picture):
    """The CSV's columns, for each series."""
    (saved,) = blocks_of(picture, "download")
    return [dict(zip(saved["head"], part, strict=True)) for part in saved["parts"]]


def curve(picture, name):
    (chart,) = blocks_of(picture, "chart")
    trace = next(trace for trace in chart["traces"] if trace.get("name", "").startswith(name))
    return dict(zip(trace["customdata"], trace["y"].tolist(), strict=True))


def made(picture):
    return next(iter(blocks_of(picture, "progress")))["done"]


@pytest.mark.parametrize(
    ("size", "updates", "median", "error"), [(10, (10, 10), 6, (10.5, 11.5)), (100, (110, 140), 60, (1.25, 1.35))]
)
@pytest.mark.slow
def test_the_random_line_gives_its_known_figures(size, updates, median, error):
    found = summary(draw(act(example(plan.SPREAD), **{"data.line.size": size})))
    for (mean, _, standard_error), (low, high) in (found["Updates"], updates), (found["Test error"], error):
        assert low - 2 * standard_error <= mean <= high + 2 * standard_error
    assert found["Updates"][1] == pytest.approx(median, rel=0.1, abs=1)


def test_the_split_of_the_error_is_that_of_a_direct_computation():
    scene = act(example(plan.SETTING), runs=20, pick_value=3)
    world = World(scene, FRESH)
    samples = [world.draw(run, 100).sample for run in range(20)]
    said = np.array([core.KNearestNeighbors(3).fit(X, y).predict(world.places) for X, y, _ in samples])
    p = world.truth[:, 1]
    error, of_vote = (100 * np.where(each, 1 - p, p).mean() for each in (said, said.mean(axis=0) > 0.5))
    noise, picture = 100 * np.minimum(p, 1 - p).mean(), draw(scene)
    wanted = {"test": error, "Bayes": noise, "bias": of_vote - noise, "variance": error - of_vote}
    assert {name: curve(picture, name)[3] for name in wanted} == pytest.approx(wanted, abs=0.006)
    whole, *parts = (float(share[:-1]) for _, share in next(iter(blocks_of(picture, "stats")))["figures"])
    assert whole == pytest.approx(sum(parts)) == round(error, 1)


def test_more_neighbours_trade_variance_for_bias():
    picture = draw(act(example(plan.SETTING), runs=20))
    test, bias, variance = (curve(picture, name) for name in ("test", "bias", "variance"))
    assert variance[1] > 3 * variance[75]
    assert bias[75] > 3 * bias[1]
    assert f"lowest at **Neighbours k = {min(test, key=test.get)}**" in words_of(picture)
    assert 1 < min(test, key=test.get) < 75


def test_a_sweep_of_k_tries_the_odd_values_beside_its_best():
    scene = act(example(plan.SETTING), runs=20, **{"data.moons.size": 200})
    picture = draw(scene)
    best = int(re.search(r"Neighbours k = (\d+)", words_of(picture))[1])
    tried = list(curve(picture, "test"))
    assert {best - 2, best + 2} <= set(tried)
    assert tried == sorted(set(tried)) == [runs["k"] for runs in runs_of(picture)]


@pytest.mark.slow
def test_naive_bayes_is_ahead_on_few_points_and_logistic_regression_on_many():
    picture = draw(example(plan.SIZE))
    naive, logistic = curve(picture, "Gaussian"), curve(picture, "Logistic")
    assert naive[20] < logistic[20] - 1
    assert naive[500] - 1 > logistic[500] >= curve(picture, "Bayes")[500]
    for errors, (_, last, level) in zip(
        (naive, logistic), next(iter(blocks_of(picture, "table")))["rows"], strict=True
    ):
        assert float(last[:-1]) == pytest.approx(errors[500], abs=0.06)
        assert int(level[4:]) > max(size for size, error in errors.items() if error > errors[500] + 1)


def test_share_speaks_of_the_classifier_on_the_board():
    scene = act(example(plan.SIZE), shown_rival=1)
    assert PAGE.as_shown(scene).method == scene.compared[1]


def test_no_bar_of_the_histogram_reaches_below_the_bayes_error():
    errors = next(iter(blocks_of(draw(act(opening_scene(), runs=50)), "chart")))
    assert errors["traces"][0]["x"][0] - errors["traces"][0]["width"] / 2 >= errors["layout"]["shapes"][0]["x0"]


def test_the_summary_is_that_of_the_downloaded_runs():
    picture = draw(act(opening_scene(), runs=50))
    errors = 100 * runs_of(picture)[0]["test error"]
    wanted = [errors.mean(), np.median(errors), errors.std(ddof=1) / np.sqrt(50)]
    assert summary(picture)["Test error"] == pytest.approx(wanted, abs=0.006)
    assert [chart["traces"][0]["y"].sum() for chart in blocks_of(picture, "chart")] == [50, 50]


@pytest.mark.parametrize("key", ["perceptron", "logistic", "knn"])
def test_a_link_gives_the_same_runs_however_they_are_shared_among_pictures(key):
    scene = act(new_scene(recipe("line", {"size": 50}), method(key)), runs=50)
    memory, reopened = Memory(), link.decode(link.encode(scene))
    while made(picture := PAGE.draw(Shot(reopened, memory=memory, at_rest=False))) < 50:
        pass
    assert encode({"runs": runs_of(picture)}) == encode({"runs": runs_of(draw(scene))})


def test_stop_holds_the_runs_until_continue_and_an_edit_starts_them_again():
    scene, memory = act(replace(opening_scene(), method=method("knn")), runs=1000), Memory()

    def glance(scene):
        shot = Shot(scene, memory=memory, at_rest=False)
        return made(PAGE.draw(shot)), shot.unfinished

    begun, _ = glance(scene)
    stopped = act(scene, **{PRESSES.key: 1})
    assert glance(stopped) == glance(stopped) == (begun, False)
    assert glance(act(scene, **{PRESSES.key: 2}))[0] > begun
    assert glance(act(stopped, **{"method.knn.k": 3}))[1]


def test_a_run_ends_at_its_limit_and_says_so(monkeypatch):
    monkeypatch.setattr(experiment, "EXPERIMENT_SECONDS", 0.0)
    picture = draw(opening_scene())
    assert "1 of 200 runs: an experiment may take" in words_of(picture)
    assert len(runs_of(picture)[0]["run"]) == 1


def test_edited_points_are_resampled_and_have_no_floor():
    scene = edited(act(opening_scene(), runs=20), {"kind": "add", "places": [[0, 0]], "label": 0}, None)
    assert list(plan.varies(scene).options) == ["bootstrap", "order"]
    words = words_of(draw(scene))
    assert "151 points from the training points, with replacement, and is tested on the test set of 50 points" in words
    assert "Bayes" not in words


def test_with_none_held_out_a_run_is_tested_on_the_points_that_it_missed():
    scene = act(new_scene(recipe("iris"), method("knn", k=1)), runs=20)
    X, labels = scene.points.training
    (sample, _, missed, *_), picture = World(scene, BOOTSTRAP).draw(0, 150), draw(scene)
    assert 40 < missed.sum() < 70
    wanted = 1 - core.KNearestNeighbors(1).fit(sample.X, sample.y).score(X[missed], labels[missed])
    assert runs_of(picture)[0]["test error"][0] == pytest.approx(wanted, abs=1e-6)
    assert "and so no test error" in words_of(draw(act(scene, varies="order")))


def test_only_a_method_with_an_order_varies_with_it():
    def spread(key):
        scene = act(new_scene(recipe("line", {"size": 50}), method(key)), runs=20, varies="order")
        return summary(draw(scene))["Test error"][2]

    assert spread("lda") == 0 < spread("perceptron")


def test_degree_is_on_offer_before_a_basis_is_chosen_and_a_click_sets_it():
    scene = act(new_scene(recipe("rings", {"size": 50})), experiment=plan.SETTING, runs=20, swept="degree")
    test = curve(draw(scene), "test")
    assert list(test) == [1, 2, 3, 4, 5, 6]
    assert test[1] > 10 * test[2]
    assert act(scene, pick_value=3).method == method("logistic", basis="polynomial", degree=3)
    assert act(scene, pick_value=1).method == scene.method


def test_a_method_that_refuses_every_sample_says_why():
    words = words_of(draw(act(replace(opening_scene(), method=method("multinomial_nb")), runs=20)))
    assert "20 runs had no fit" in words
    assert "negative" in words


def typed(*labels):
    scene = edited(opening_scene(), {"kind": "load", "name": "empty"}, None)
    for n, label in enumerate(labels):
        scene = edited(scene, {"kind": "append", "place": [n, n % 2], "class": label}, None)
    return scene


AWKWARD = [
    typed(),
    typed("A"),
    typed("A", "B"),
    typed("A", "C", "B", "C"),
    replace(typed("A", "B", "B"), one_feature=True),
]


@pytest.mark.parametrize("key", CATALOGUE)
@pytest.mark.slow
def test_every_question_can_be_asked_of_every_method_on_awkward_boards(key):
    for scene in (*AWKWARD, replace(new_scene(recipe("counts", {"size": 20})), one_feature=True)):
        for question in plan.QUESTION.options:
            asked = act(scene, method=key, experiment=question)
            picture = PAGE.draw(Shot(asked, at_rest=False))
            assert not re.search(r"\bnan\b", words_of(picture))
            assert encode(picture | {"controls": PAGE.controls(asked)})


@pytest.mark.parametrize("strategy", ["native", "one_vs_rest"])
def test_a_threshold_that_is_not_in_force_stays_idle_for_a_sample_that_lacks_a_class(strategy):
    def errors(threshold):
        scene = new_scene(recipe("iris"), method("logistic", threshold=threshold, multiclass=strategy))
        return curve(draw(act(scene, experiment=plan.SIZE, runs=20)), "test")

    assert errors(0.95) == errors(0.5)


def test_the_smallest_samples_have_their_share_of_wrong_labels():
    world = World(new_scene(recipe("blobs", {"separation": 8.0, "label_noise": 0.1})), FRESH)
    samples = [world.draw(run, 4).sample for run in range(500)]
    assert np.mean([y != world.truth_at(X).argmax(axis=1) for X, y, _ in samples]) == pytest.approx(0.1, abs=0.03)


def test_the_perceptrons_learning_rate_has_no_best_value():
    scene = act(new_scene(recipe("line", {"size": 20}), method("perceptron")), experiment=plan.SETTING, runs=20)
    assert "the same at every value" in words_of(draw(scene))


def test_points_on_a_boundary_fall_the_same_way_however_many_runs_are_made_together(monkeypatch):
    grid = [(x / 10, y / 10) for x in (1, 2, 3) for y in (1, 2, 3)]
    scene = act(new_scene(Dataset(grid, [0, 0, 1, 0, 1, 1, 0, 1, 1])), experiment=plan.SIZE)
    together = encode({"runs": runs_of(draw(scene))})
    monkeypatch.setattr(experiment, "MOST_IN_A_BATCH", 1)
    assert encode({"runs": runs_of(draw(scene))}) == together


def test_fresh_samples_do_not_need_two_classes_on_the_board():
    scene = act(example(plan.SPREAD), runs=20, **{"data.line.size": 10, "data.line.seed": 0})
    assert len(scene.points.training_classes) == 1
    assert made(draw(scene)) == 20


def test_stop_holds_the_board_beside_a_curve_too():
    scene, memory = example(plan.SETTING), Memory()
    PAGE.draw(Shot(scene, memory=memory, at_rest=False))
    PAGE.draw(shot := Shot(act(scene, **{PRESSES.key: 1}), memory=memory, at_rest=False))
    assert not shot.unfinished
