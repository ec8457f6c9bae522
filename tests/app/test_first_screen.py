"""What is folded away at first, and which scene each page opens on."""

from dataclasses import replace

import pytest

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.data.sources import recipe
from linclass_app.engine.keeping import kept_document
from linclass_app.engine.workspace import Workspace
from linclass_app.hosts.openings import opening
from linclass_app.hosts.server.wire import encode
from linclass_app.opening import new_scene, opening_scene, training_scene
from linclass_app.scene.edits import with_knobs
from linclass_app.sharing import link
from linclass_app.sharing.document import to_document
from linclass_app.stage.allowance import Allowance
from linclass_app.stage.shot import Shot
from pages import playground, training
from tests.support.pictures import blocks_of, words_of
from tests.support.stage_client import DirectClient


def folds_in_use(scene):
    folds = blocks_of(playground.controls(scene), "fold") + blocks_of(playground.draw(Shot(scene)), "fold")
    return [fold["name"] for fold in folds if fold["inUse"]]


def visitor(page=""):
    workspace = Workspace([playground.PAGE, training.PAGE])
    return workspace, DirectClient(workspace, page=page)


def go(client, page):
    client.page = page
    client.ask()


def test_a_fold_opens_by_itself_only_when_the_scene_uses_what_is_in_it():
    scene = opening_scene()
    assert folds_in_use(scene) == []
    assert folds_in_use(new_scene(recipe("rings"))) == ["More data"]
    assert folds_in_use(replace(scene, method=method("logistic", threshold=0.7))) == ["More settings"]
    assert folds_in_use(with_knobs(scene, report="roc")) == ["Details"]


@pytest.mark.parametrize("key", CATALOGUE)
def test_no_classifier_opens_more_settings_by_itself(key):
    controls = playground.controls(replace(opening_scene(), method=method(key)))
    assert not any(fold["inUse"] for fold in blocks_of(controls, "fold"))


def test_the_menu_has_the_other_names_of_the_classifiers_that_it_offers():
    def found_as_gda(page):
        (menu,) = (each for each in blocks_of(page.controls(opening_scene()), "menu") if each["name"] == "method")
        return {key for key, name in menu["otherNames"] if name.startswith("GDA")}

    assert found_as_gda(playground) == {"lda", "qda"}
    assert found_as_gda(training) == set()


def test_training_opens_on_a_perceptron_that_converges_in_ten_updates():
    _, client = visitor("training")
    client.ask()
    assert len(client.document["points"]["id"]) == 10
    assert "Converged after 10 updates" in words_of(client.state["picture"])


def test_trainings_first_scene_travels_in_a_link_and_the_next_data_set_has_a_test_set():
    assert link.decode(link.encode(training_scene())).points == training_scene().points
    workspace, client = visitor("training")
    client.ask({"kind": "load", "name": "blobs"})
    assert workspace.scene().points == opening_scene().points


def test_each_page_shows_its_own_scene_to_a_visitor_who_has_only_looked():
    workspace, client = visitor()
    client.act("report", "roc")
    for page, scene in ("training", training_scene()), ("", opening_scene()):
        go(client, page)
        assert workspace.scene() == with_knobs(scene, report="roc")
        assert not client.state["canUndo"]


@pytest.mark.parametrize(("first", "second"), [("", "training"), ("training", "")])
@pytest.mark.parametrize(
    "edits",
    [
        [{"kind": "add", "places": [[1, 1]], "label": 0}],
        [{"kind": "load", "name": "moons"}],
        [{"kind": "act", "name": "method", "value": "adaline"}],
        [{"kind": "clear"}, {"kind": "undo"}],
    ],
    ids=["a point", "a data set", "a classifier", "something to redo"],
)
def test_a_scene_that_the_visitor_has_changed_follows_them(first, second, edits):
    workspace, client = visitor(first)
    client.ask(*edits)
    made = workspace.scene()
    go(client, second)
    assert workspace.scene() is made


def test_an_edit_of_trainings_opening_picture_is_made_on_its_points():
    workspace, client = visitor("training")
    client.ask({"kind": "add", "places": [[1, 1]], "label": 0})
    assert len(workspace.scene().points) == 11


def test_a_link_to_the_playgrounds_first_scene_opens_that_scene_in_training():
    workspace, client = visitor("training")
    workspace.post(lambda _: opening_scene(), "Link")
    for page in "training", "", "training":
        go(client, page)
        assert workspace.scene() == opening_scene()


@pytest.mark.parametrize(("is_edited", "size"), [(False, 10), (True, 200)])
def test_a_kept_first_scene_gives_way_unless_it_is_the_visitors_work(is_edited, size):
    workspace, client = visitor("training")
    present = {"id": "a", "entry": "b", "title": "Blobs", "edited": is_edited}
    history = {"present": present, "past": [], "future": []}
    client.ask(saved={"main": to_document(opening_scene())}, histories={"main": history})
    assert len(workspace.scene().points) == size


def test_trainings_opening_picture_has_its_own_scene_and_replaces_the_playgrounds():
    drawn = opening(training.PAGE, Allowance(), in_full=False)
    assert encode(drawn["documents"][0]["main"]) == encode(kept_document(training_scene()))
    assert encode(drawn["replaces"]) == encode([kept_document(opening_scene())])
