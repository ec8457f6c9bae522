"""A large table is held, sent and stored once. Scenes, undo and messages hold only what differs from it."""

import hashlib
import json
import random
import struct
import tracemalloc
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pytest

from linclass_app.checks import Refused
from linclass_app.engine.conversation import Conversation
from linclass_app.engine.workspace import Workspace
from linclass_app.limits import MAX_CHANGED_CELLS
from linclass_app.scene import classes, edits
from linclass_app.scene.features import with_features
from linclass_app.scene.history import History, Snapshot
from linclass_app.scene.layout import with_held_out_share
from linclass_app.scene.model import Points
from linclass_app.scene.table import DAMAGED, Table
from linclass_app.sharing.document import TABLE_GONE, from_document
from pages import playground
from tests.sharing.scenes import FIXTURES
from tests.support.stage_client import StageClient
from tests.support.tables import TableClient, large_scene, pieces

SCENE = large_scene()
WIDTH = len(SCENE.column_names)


def opened(scene=SCENE):
    workspace = Workspace([playground.PAGE])
    workspace.post(lambda _: scene, "A table", edited=True)
    client = TableClient(workspace)
    client.ask()
    return workspace, client


def restarted(client, *edits, **fields):
    workspace = Workspace([playground.PAGE])
    later = TableClient(workspace, client.stored)
    return workspace, later, later.ask(*edits, saved={"main": client.document}, **fields)


def snapshot(client):
    return {**client.state["histories"]["main"]["present"], "document": client.document}


def move(point, value):
    return {"kind": "move", "typed": True, "id": point, "place": [value] * WIDTH}


def random_edit(chance, scene):
    ids, width = scene.points.ids.tolist(), len(scene.column_names)
    some, rows = chance.sample(ids, 3), np.full((chance.choice([1, 3, 200]), width), chance.random())
    moved, value, share = chance.choice(ids[:5] + ids[-5:]), chance.random(), chance.choice([0.1, 0.3])
    ticked = chance.sample(range(width), 5)
    return chance.choice(
        [
            lambda scene: edits.add(scene, rows, 1),
            lambda scene: edits.set_values(scene, moved, [0, 7], [value, -value]),
            lambda scene: edits.erase(scene, some),
            lambda scene: edits.erase(scene, ids[20 : len(ids) // 4]),
            lambda scene: edits.relabel(scene, some, 0),
            lambda scene: edits.hold_out(scene, some, True),
            lambda scene: edits.reorder(scene, some, 2),
            lambda scene: classes.arranged(scene, [1, 0]),
            lambda scene: with_held_out_share(scene, share),
            lambda scene: with_features(scene, ticked),
            lambda scene: replace(scene, points=scene.points.with_X(scene.points.X * (1 + (value > 0.5)))),
            lambda scene: replace(scene, points=Points.of(*(column[::-1] for column in scene.points.columns))),
        ]
    )


@pytest.mark.parametrize("seed", range(5))
def test_edits_of_a_shared_table_give_what_they_give_on_a_plain_one(seed):
    chance, plain, history = random.Random(seed), SCENE, History(Snapshot(SCENE, ""))
    for _ in range(40):
        edit, before = random_edit(chance, plain), plain
        shared_before, plain = history.scene, edit(plain)
        history.record(edit(history.scene))
        points = history.scene.points
        assert all(map(np.array_equal, (*points.columns, points.X), (*plain.points.columns, plain.points.X)))
        assert (history.scene == shared_before) == (plain == before)
        assert (points.table is not None) == points.has_large_table


def test_edits_of_the_largest_table_copy_none_of_it_and_can_all_be_undone():
    first = large_scene(10_000, 200)
    history = History(Snapshot(first, ""))
    tracemalloc.start()
    for point in range(8):
        history.record(edits.set_values(history.scene, point, [3], [9.0]))
        history.record(edits.relabel(history.scene, [100 + 2 * point], 1))
        history.record(edits.erase(history.scene, [200 + point]))
        history.record(edits.add(history.scene, np.ones(200), 0))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < first.points.values.nbytes / 4
    assert (len(history.past), len(history.tables)) == (32, 1)
    for _ in range(32):
        history.undo()
    assert history.scene == first


def test_undo_reaches_one_other_table_of_the_largest_size_and_lets_go_of_older_ones():
    history = History(Snapshot(large_scene(10_000, 200), ""))
    for seed in 1, 2:
        history.enter(Snapshot(large_scene(10_000, 200, seed), ""))
    assert (len(history.past), len(history.tables)) == (1, 2)


def test_a_document_names_its_table_by_hash_and_a_drag_sends_one_row():
    _, client = opened()
    ((name, data),) = client.stored.items()
    assert client.document["points"]["table"] == name == hashlib.sha256(data).hexdigest()
    assert "values" not in client.document["points"]
    for point in 9, 3, 5:
        client.ask(move(point, 1.0))
    changes = client.ask(move(3, 2.0))["changes"]
    assert changes["documents"]["main"]["points"] == {"changed_values": [[1], [[2.0] * WIDTH], 3]}
    assert "tables" not in changes


def test_many_changed_rows_become_a_new_table_and_undo_returns_to_the_old():
    workspace, client = opened()
    rows = MAX_CHANGED_CELLS // WIDTH + 1
    client.ask(*(move(point, 1.0) | {"gesture": 1} for point in range(200)))
    client.ask(*(move(point, 1.0) | {"gesture": 1} for point in range(200, 400)))
    client.ask(*(move(point, 1.0) | {"gesture": 1} for point in range(400, rows)))
    assert (client.document["points"]["changed"], len(client.stored)) == ([], 2)
    assert restarted(client)[0].scene() == workspace.scene()
    client.ask({"kind": "undo"})
    assert restarted(client)[0].scene() == SCENE


def test_a_new_engine_is_given_the_table_and_then_makes_the_edits_that_waited():
    workspace, client = opened(large_scene(2000))
    client.ask(move(3, 1.0), {"kind": "erase", "ids": [4]})
    again, later, _ = restarted(client, move(5, 2.0))
    client.ask(move(5, 2.0))
    assert again.scene() == workspace.scene()
    assert later.asked_for == list(client.stored)
    assert later.document == client.document


def test_requests_behind_one_that_lacks_its_table_wait_their_turn():
    _, client = opened()
    stage, workspace = StageClient(), Workspace([playground.PAGE])
    conversation = Conversation(workspace, "tab")
    first, second = stage.request(move(1, 1.0), saved={"main": client.document}), stage.request(move(1, 2.0))
    assert conversation.receive(first) == {"table": {"missing": list(client.stored), "request": 1}}
    assert conversation.receive(second) is None
    assert not conversation.has_news
    for message in *pieces(*client.stored.values()), first, second:
        conversation.receive(message)
    conversation.apply()
    assert [each.scene.points.values[1, 0] for each in workspace.history("main").past[1:]] == [1.0]
    assert workspace.scene().points.values[1, 0] == 2.0


def test_an_entry_of_my_scenes_opens_with_its_table():
    _, client = opened()
    workspace = Workspace([playground.PAGE])
    TableClient(workspace, client.stored).ask({"kind": "open", "moment": snapshot(client)})
    assert workspace.scene() == SCENE


@pytest.mark.parametrize("spoil", [lambda data: b"", lambda data: data[:-8], lambda data: data[:20] + b"x" + data[21:]])
def test_a_scene_whose_table_is_gone_or_damaged_says_so(spoil):
    _, client = opened()
    client.stored = {name: spoil(data) for name, data in client.stored.items()}
    *_, answer = restarted(client)
    assert TABLE_GONE in answer["notice"]
    assert answer["unreadable"] == ["main"]


def test_a_lost_table_costs_only_the_steps_of_undo_that_need_it():
    workspace, client = opened()
    steps = [snapshot(client)]
    workspace.post(lambda _: large_scene(seed=1), "Another")
    client.ask()
    steps.append(snapshot(client))
    client.ask(move(1, 2.0))
    del client.stored[steps[0]["document"]["points"]["table"]]
    history = {"present": client.state["histories"]["main"]["present"], "past": steps, "future": []}
    again, *_ = restarted(client, histories={"main": history})
    assert [step.id for step in again.history("main").past] == [steps[1]["id"]]


def test_a_visitor_cannot_read_or_name_the_table_of_another():
    _workspace, client = opened()
    stranger = TableClient(Workspace([playground.PAGE]))
    (name,) = client.stored
    assert stranger.conversation.receive({"table": {"hash": name, "start": 0}}) == {"table": {"size": 0, "data": ""}}
    assert TABLE_GONE in stranger.ask(saved={"main": client.document})["notice"]


@pytest.mark.parametrize(
    "data",
    [
        b"",
        struct.pack("<II", 2**31, 2**31),
        struct.pack("<II2di", 1, 2, 0.0, float("nan"), 0),
        struct.pack("<II2di", 1, 2, 0.0, 1e13, 0),
        struct.pack("<II4d2i", 2, 2, 0.0, 0.0, 0.0, 0.0, 7, 7),
    ],
)
def test_a_table_that_no_scene_could_have_is_refused(data):
    with pytest.raises(Refused, match=DAMAGED):
        Table.read(data)


@pytest.mark.parametrize("damage", [{"id": list(range(1, 601))}, {"changed": [-5], "changed_values": [[0] * WIDTH]}])
def test_a_document_that_does_not_match_its_table_is_refused(damage):
    workspace, client = opened()
    with pytest.raises(Refused, match=DAMAGED):
        from_document(client.document | {"points": client.document["points"] | damage}, workspace.tables)


def test_a_stored_scene_of_version_4_opens_whole():
    kept = json.loads((FIXTURES / "storage-v4.json").read_bytes())
    (entry,) = (json.loads(text) for key, text in kept["localStorage"].items() if "v2/entry/" in key)
    workspace = Workspace([playground.PAGE])
    client = TableClient(workspace, {name: b64decode(data) for name, data in kept["indexedDB"].items()})
    client.ask(saved={"main": entry["document"]})
    table = np.arange(21_000.0).reshape(21, 1000) % 7
    table[2, 5] = 0.5
    assert np.array_equal(workspace.scene().points.values, np.vstack([np.delete(table, 4, axis=0), np.ones(1000)]))
