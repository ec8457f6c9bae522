"""A classifier's settings outlast a switch to another and a reload, and stay out of what is shared."""

import json

import pytest

from linclass_app.engine.workspace import Workspace
from linclass_app.room.phones import copy_of
from linclass_app.sharing import link
from linclass_app.sharing.document import from_document, to_document
from pages import compare, playground, training
from tests.sharing.scenes import FIXTURES
from tests.support.stage_client import DirectClient

PAGES = [playground.PAGE, training.PAGE, compare.PAGE]
TYPED = [[-0.3, 0.1, 0.2]]


def opened(document=None, page="", workspace=None):
    client = DirectClient(workspace or Workspace(PAGES), page=page)
    client.ask(saved={"main": document})
    return client


def typed_and_left(workspace=None):
    client = opened(workspace=workspace)
    client.act("method", "own_weights")
    client.act("method.own_weights.line", TYPED)
    client.act("method", "lda")
    return client


def weights_on_return(document):
    client = opened(document)
    client.act("method", "own_weights")
    return client.document["method"]["settings"]["line"]


def test_typed_weights_outlast_a_switch_and_a_reload():
    assert weights_on_return(typed_and_left().document) == TYPED


def test_they_outlast_a_change_to_the_perceptron_that_stands_in_on_training():
    client = opened(typed_and_left().document, page="training")
    client.act("method.perceptron.max_epochs", 5)
    assert client.document["method"]["name"] == "perceptron"
    assert weights_on_return(client.document) == TYPED


def test_each_compared_classifier_keeps_its_own():
    client = opened(page="compare")
    for name, value in ("rival.1", "knn"), ("rival.1.knn.k", 9), ("rival.1", "lda"):
        client.act(name, value)
    client = opened(client.document, page="compare")
    for each in "rival.0", "rival.1":
        client.act(each, "knn")
    assert [each["settings"]["k"] == 9 for each in client.document["rivals"][:2]] == [False, True]


def test_links_files_and_a_students_copy_leave_them_out():
    workspace = Workspace(PAGES)
    plain = from_document(typed_and_left(workspace).document)
    scene = workspace.scene()
    assert "own_weights" in scene.method.earlier
    assert (to_document(scene), link.encode(scene)) == (to_document(plain), link.encode(plain))
    assert copy_of(playground.PAGE, scene).keys() == to_document(plain).keys()


@pytest.mark.parametrize("damaged", [{"trees": {}}, {"knn": {"k": "many"}}, {"knn": 3}])
def test_damaged_settings_cost_no_others(damaged):
    document = typed_and_left().document
    document["earlier_settings"][0] |= damaged
    assert weights_on_return(document) == TYPED


@pytest.mark.parametrize("damaged", ["text", [], [1, 2, 3, 4, 5]])
def test_a_damaged_list_does_not_cost_the_scene(damaged):
    document = typed_and_left().document | {"earlier_settings": damaged}
    assert opened(document).document["method"] == document["method"]


def test_those_that_version_3_kept_come_back():
    kept = json.loads((FIXTURES / "storage-v3-earlier-settings.json").read_bytes())["localStorage"]
    assert weights_on_return(json.loads(kept["linclass:/:v2/entry/k2m9x4q7r1z"])["document"]) == TYPED
