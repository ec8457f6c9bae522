"""A scene of texts: its vocabulary, its edits and its saved forms."""

import json
import struct
from dataclasses import replace

import numpy as np
import pytest

from linclass_app.catalogue import method
from linclass_app.checks import Refused
from linclass_app.data.sources import recipe
from linclass_app.engine.edits import edited
from linclass_app.engine.workspace import Workspace
from linclass_app.fitting import fit_points
from linclass_app.limits import MAX_POINTS, MAX_WORDS
from linclass_app.opening import new_scene
from linclass_app.panels.data_controls import data_controls
from linclass_app.panels.scorecard import cross_validated
from linclass_app.panels.why.texts.message import with_message
from linclass_app.scene import edits
from linclass_app.scene.layout import with_recipe
from linclass_app.scene.table import Table
from linclass_app.sharing import link
from linclass_app.sharing.document import from_document, to_document
from linclass_app.sharing.scene_file import read_scene, write_scene
from linclass_app.stage.shot import Shot
from linclass_core.sparse import SparseRows
from pages import playground
from tests.sharing.scenes import FIXTURES
from tests.support.pictures import words_of
from tests.support.tables import TableClient
from tests.words.texts import AWKWARD, SPAM, WANTED, few, messages, of_texts


def test_the_vocabulary_follows_the_split_and_the_edits():
    scene = few()
    assert {"home", "claim"} <= set(scene.feature_names)
    assert "home" not in edits.hold_out(scene, [3], True).feature_names
    assert "claim" not in edits.erase(scene, [6]).feature_names
    assert "zebra" in edits.add(scene, ["a Zebra"], 0).feature_names


def test_each_row_has_the_counts_of_its_own_text_wherever_the_test_rows_lie():
    scene = edits.hold_out(few(repeats=True), [1, 4], True)
    expected = [[text.split().count(word) for word in scene.feature_names] for text in WANTED + SPAM]
    assert scene.points.X.toarray().tolist() == expected


def test_cross_validation_learns_the_vocabulary_without_the_fold():
    # Each word is in two texts. Were one of them counted in the fold, no feature would be left.
    scene = of_texts([f"a{i // 2}" for i in range(20)], [f"b{i // 2}" for i in range(20)], min_count=2)
    shot = Shot(scene)
    assert shot.fit().accuracy() == 1
    confusion = cross_validated(shot, shot.fit())
    assert confusion.trace() == confusion.sum() / 2


def test_messages_bring_a_test_set_and_a_classifier_that_can_take_them():
    scene = with_recipe(new_scene(recipe("wine"), method("lda", standardize=True)), recipe("messages"))
    fit = fit_points(scene.points, scene.method)
    assert (scene.method.key, scene.points.held_out.mean()) == ("logistic", pytest.approx(0.25, abs=0.01))
    assert 0.8 < fit.accuracy(held_out=True) < 0.95
    assert "made up and model-labelled" in words_of(data_controls(scene))


@pytest.mark.parametrize("kind", ["add", "move", "append", "paste", "outliers"])
def test_an_edit_of_numbers_is_refused_with_the_way_to_add_a_text(kind):
    with pytest.raises(Refused, match="Type a message"):
        edited(few(), {"kind": kind}, None)


def test_beyond_the_limit_the_commonest_words_are_kept_and_it_says_so():
    texts = [f"common w{i % 6000} v{i % 7}" for i in range(MAX_POINTS)]
    scene = of_texts(texts[::2], texts[1::2])
    assert isinstance(scene.points.X, SparseRows)
    assert scene.points.X.shape == (MAX_POINTS, MAX_WORDS)
    assert {"common", "v0", "w3999"} <= set(scene.feature_names)
    assert "commonest of 6,008" in words_of(data_controls(scene))


def scenes():
    small = with_message(of_texts(WANTED, SPAM, AWKWARD, unit="characters", repeats=True), AWKWARD[0])
    large = edits.relabel(edits.add(edits.erase(messages(), [3, 9]), AWKWARD, 1), [5], 0)
    return small, large, edits.clear(small)


@pytest.mark.parametrize("index", range(3))
def test_a_scene_comes_back_from_its_file_and_from_its_link(index):
    scene = scenes()[index]
    assert read_scene(write_scene(scene)) == scene
    assert len(code := link.encode(scene)) < 1000
    assert link.decode(code) == scene


def test_the_first_file_of_texts_still_opens():
    scene = read_scene((FIXTURES / "scene-v5-texts.json").read_bytes())
    assert scene.points.values[:, 0].tolist() == WANTED + SPAM + AWKWARD[-1:]
    assert (scene.counting.repeats, scene.counting.min_count, scene.queries) == (True, 1, (("a free lunch",),))
    assert fit_points(scene.points, scene.method).accuracy() == 1


@pytest.mark.parametrize(
    "damage",
    [{"texts": {"unit": "bytes"}}, {"axes": ["a", "b"]}, {"queries": [[1]]}, {"one_feature": True}, {"version": 4}],
)
def test_a_damaged_document_is_refused(damage):
    with pytest.raises(Refused):
        from_document(to_document(few()) | damage)


def test_many_texts_are_stored_once_and_come_back_with_their_edits_and_their_undo():
    workspace = Workspace([playground.PAGE])
    client = TableClient(workspace)
    client.ask({"kind": "load", "name": "messages"})
    client.act("message", "Größe <b>")
    client.act("message.add", 1)
    client.ask({"kind": "erase", "ids": [0]})
    assert len(client.stored) == 1
    assert client.document["points"]["changed_values"] == [["Größe <b>"]]
    assert len(json.dumps(client.document)) < 10_000
    later = Workspace([playground.PAGE])
    TableClient(later, client.stored).ask(saved={"main": client.document})
    assert later.history("main").scene == workspace.history("main").scene
    client.ask({"kind": "undo"}, {"kind": "undo"})
    assert np.array_equal(workspace.history("main").scene.points.values, messages().points.values)


def test_a_table_of_texts_is_read_as_the_reference_describes_it():
    data = struct.pack("<IIii", 2, 0, 7, -1) + "één\0two".encode()
    assert data == (FIXTURES / "table-v5-texts.bin").read_bytes()
    table = Table.read(data)
    assert (table.ids.tolist(), table.values.tolist()) == ([7, -1], [["één"], ["two"]])
    for damaged in data + b"\0", data + b"\xff", data + b"\n", data[:12]:
        with pytest.raises(Refused):
            Table.read(damaged)


def test_a_scene_that_a_link_gives_a_basis_says_why_it_has_no_fit():
    scene = replace(few(), method=method("logistic", standardize=True))
    assert "no standardising" in fit_points(scene.points, scene.method).reason
