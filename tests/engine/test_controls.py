"""A page's controls, worked through the engine."""

import gc
import re
import weakref
from dataclasses import replace

import pytest

from linclass_app.catalogue import CATALOGUE
from linclass_app.data.sources import SOURCES
from linclass_app.limits import MAX_COMPARED
from linclass_app.opening import opening_scene
from linclass_app.stage.shot import Memory, Shot
from tests.support.pictures import blocks_of, words_of
from tests.support.stage_client import DirectClient

KINDS = ("slider", "choice", "menu", "switch")


def controls_of(client):
    return {block["name"]: block for kind in KINDS for block in blocks_of(client.state["controls"], kind)}


def another_value(block):
    if block["type"] == "switch":
        return not block["value"]
    offers = [value for value, _ in block.get("options") or block["stops"] if value != block["value"]]
    return offers[0]


def assert_each_is_one_step_of_undo(client, prefix):
    before = client.document
    for name, block in controls_of(client).items():
        if name.startswith(prefix):
            assert "notice" not in client.act(name, another_value(block)), name
            is_action = name == "method.own_weights.source"  # it copies weights, and keeps no choice
            assert controls_of(client)[name]["value"] == (None if is_action else another_value(block)), name
            assert client.document != before, name
            client.ask({"kind": "undo"})
            assert client.document == before, name


@pytest.mark.parametrize("key", CATALOGUE)
def test_every_setting_of_a_classifier_is_an_edit(client, key):
    client.act("method", key)
    assert_each_is_one_step_of_undo(client, "method.")


@pytest.mark.parametrize("key", SOURCES)
def test_every_setting_of_a_data_set_is_an_edit(client, key):
    client.ask({"kind": "load", "name": key})
    assert_each_is_one_step_of_undo(client, "data.")


def test_switching_classifier_and_back_keeps_its_settings(client):
    for name, value in ("method.logistic.l2", 0.037), ("method", "knn"), ("method.knn.k", 17), ("method", "logistic"):
        client.act(name, value)
    assert controls_of(client)["method.logistic.l2"]["value"] == 0.037
    client.act("method", "knn")
    assert controls_of(client)["method.knn.k"]["value"] == 17


@pytest.mark.parametrize("name", ["method.svm.C", "data.moons.noise", "rival.4.knn.k"])
def test_a_late_edit_from_a_control_that_has_gone_changes_nothing(workspace, name):
    client = DirectClient(workspace, page="compare" if "rival" in name else "")
    assert "notice" not in client.act(name, 1)
    assert client.document["knobs"] == opening_scene().knobs
    assert not client.state["canUndo"]


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("method.logistic.l2", -1, "Penalty l2 must be a number from 0 to 1e9"),
        ("method.logistic.nothing", 1, "no setting called"),
        ("method", "oracle", "no classifier called"),
        ("method", [], "must be text"),
        ("data.blobs.size", 12.5, "Points must be a whole number"),
        ("data.held_out_share", "half", "Test share must be a number"),
        ("data.equal_axes", 1, "true or false"),
    ],
)
def test_a_value_that_makes_no_sense_is_refused_with_its_cause(client, name, value, cause):
    assert cause in client.act(name, value)["notice"]
    assert not client.state["canUndo"]


def test_compared_classifiers_are_added_changed_and_removed_within_their_limits(workspace):
    client = DirectClient(workspace, page="compare")
    for _ in range(MAX_COMPARED):
        client.act("add_rival")
    assert len(client.document["rivals"]) == MAX_COMPARED
    client.act("rival.5", "knn")
    client.act("rival.5.knn.k", 1)
    for _ in range(MAX_COMPARED):
        client.act("remove_rival", 0)
    assert [each["name"] for each in client.document["rivals"]] == ["qda", "knn"]
    assert client.document["rivals"][1]["settings"]["k"] == 1


def test_trainings_stand_in_becomes_the_scenes_method_only_when_it_is_adjusted(workspace, client):
    client.act("method", "knn")
    training = DirectClient(workspace, "other", "training")
    training.act("data.blobs.seed", 2)
    assert (controls_of(training)["method"]["value"], training.document["method"]["name"]) == ("perceptron", "knn")
    training.act("method.perceptron.variant", "pocket")
    assert training.document["method"]["settings"]["variant"] == "pocket"


@pytest.mark.parametrize("key", CATALOGUE)
def test_the_least_and_greatest_numbers_that_may_be_typed_give_a_picture(client, key):
    client.act("data.blobs.size", 20)
    client.act("method", key)
    for name, block in controls_of(client).items():
        for value in block["range"] if block["type"] == "slider" and name.startswith("method.") else ():
            assert "notice" not in client.act(name, value), (name, value)
            assert controls_of(client)[name]["value"] == value
            assert not re.search(r"\b(nan|inf|None)\b", words_of(client.state["picture"])), (name, value)
            client.act(name, block["value"])


@pytest.mark.parametrize(("key", "setting", "value"), [("svm", "C", 1e6), ("perceptron", "learning_rate", 0.001)])
def test_a_number_may_be_typed_beyond_its_sliders_ends(client, key, setting, value):
    client.act("method", key)
    client.act(f"method.{key}.{setting}", value)
    assert client.document["method"]["settings"][setting] == value


def test_trainings_stand_in_is_the_one_that_a_reload_would_show(workspace, client):
    for name, value in ("method", "perceptron"), ("method.perceptron.variant", "pocket"), ("method", "lda"):
        client.act(name, value)
    training = DirectClient(workspace, "other", "training")
    training.ask()
    assert controls_of(training)["method.perceptron.variant"]["value"] == "classic"


def test_a_slider_dragged_back_to_where_it_began_leaves_no_step_of_undo(client):
    for value, can_undo in (3.0, True), (1.0, False), (0.3, True):
        client.ask({"kind": "act", "name": "method.logistic.l2", "value": value, "gesture": 1})
        assert client.state["canUndo"] == can_undo


def test_a_held_slider_keeps_only_its_last_two_fits():
    memory, scene, fits = Memory(), opening_scene(), []
    for l2 in range(1, 9):
        shot = Shot(replace(scene, method=scene.method.changed(l2=l2)), memory=memory)
        fits.append((weakref.ref(shot.fit()), shot.fit(scene.compared[0])))
    gc.collect()
    assert [moved() is not None for moved, _ in fits] == [False] * 6 + [True] * 2
    assert all(unmoved is fits[0][1] for _, unmoved in fits)
