"""Which entry of My scenes a change belongs to, and histories that come back from the browser."""

import pytest

from linclass_app.opening import opening_scene
from linclass_app.sharing.document import to_document
from tests.support.stage_client import DirectClient

ADD = {"kind": "add", "places": [[9, 9]], "label": 0}
IRIS, UNDO = {"kind": "load", "name": "iris"}, {"kind": "undo"}


def act(name, value):
    return {"kind": "act", "name": name, "value": value}


def present(client):
    return client.state["histories"]["main"]["present"]


def snapshot(name, **changes):
    return {
        "id": name,
        "entry": "e",
        "title": "Kept",
        "edited": True,
        "document": to_document(opening_scene()),
    } | changes


@pytest.mark.parametrize(
    ("before", "change", "title"),
    [
        ([], IRIS, "Iris"),
        ([], {"kind": "clear"}, "Drawn by hand"),
        ([ADD], act("data.blobs.seed", 5), "Blobs"),
        ([act("method", "knn")], act("data.blobs.seed", 5), None),
        ([ADD], act("data.held_out_share", 0.5), None),
        ([ADD], act("method", "knn"), None),
        ([], {"kind": "load", "name": "blobs"}, None),
    ],
)
def test_an_entry_starts_where_points_would_be_swept_away(client, before, change, title):
    client.ask(*before)
    entry = present(client)["entry"]
    client.ask(change)
    assert (present(client)["title"] if present(client)["entry"] != entry else None) == title
    client.ask(UNDO)
    assert present(client)["entry"] == entry


def test_looking_is_not_a_new_snapshot(client):
    client.ask()
    before = present(client)
    client.act("report", "roc")
    assert present(client) == before
    assert not before["edited"]


def test_an_entry_left_between_two_answers_is_sent_with_its_last_edit(client):
    client.ask(ADD, ADD, IRIS, {"kind": "load", "name": "moons"})
    (left,) = client.state["histories"]["main"]["left"].values()
    assert len(left["document"]["points"]["id"]) == 202


def test_a_kept_history_is_undone_by_a_new_engine(workspace):
    client = DirectClient(workspace)
    cleared = to_document(opening_scene()) | {"points": {key: [] for key in ("x", "y", "label", "held_out", "id")}}
    history = {"present": snapshot("now"), "past": [snapshot("then")], "future": []}
    client.ask(UNDO, saved={"main": cleared}, histories={"main": history})
    assert (present(client)["id"], len(client.document["points"]["id"])) == ("then", 200)


@pytest.mark.parametrize("past", [7, [7], [snapshot("then", document={})], [snapshot("then", title=None)]])
def test_a_damaged_history_costs_neither_the_scene_nor_its_entry(workspace, past):
    client = DirectClient(workspace)
    history = {"present": snapshot("now"), "past": past, "future": []}
    assert "notice" not in client.ask(saved={"main": snapshot("now")["document"]}, histories={"main": history})
    assert (present(client)["id"], client.state["canUndo"]) == ("now", False)


def test_a_damaged_entry_is_refused_and_leaves_the_board(client):
    assert "not a LinClass scene" in client.ask({"kind": "open", "moment": snapshot("bad", document=[])})["notice"]
    assert not client.state["canUndo"]


def test_a_data_slider_put_back_before_it_was_heard_leaves_the_points(client):
    client.ask(ADD, *({**act("data.blobs.spread", spread), "gesture": 9} for spread in (1.0, 0.9)))
    assert len(client.document["points"]["id"]) == 201


def test_an_entry_that_was_undone_and_left_between_two_answers_is_sent_without_the_edit(client):
    client.ask(IRIS, ADD)
    client.ask(UNDO, UNDO)
    (left,) = client.state["histories"]["main"]["left"].values()
    assert len(left["document"]["points"]["id"]) == 150


@pytest.mark.parametrize("change", [act("data.blobs.seed", 5), IRIS], ids=["a setting", "a data set"])
def test_replacing_points_placed_by_hand_is_said_with_the_way_back(client, change):
    assert "news" not in client.ask(change, UNDO)
    assert "Undo brings them back" in client.ask(ADD, change)["news"]
    assert "news" not in client.ask(UNDO)
    assert len(client.document["points"]["id"]) == 201


def test_a_step_of_undo_is_sent_only_if_no_answer_showed_it(client):
    client.ask(ADD)
    client.ask(ADD, ADD)
    (unseen,) = client.state["histories"]["main"]["unseen"].values()
    assert len(unseen["document"]["points"]["id"]) == 202
