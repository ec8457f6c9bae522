"""Dialogs without a browser: what each host is offered, and what a call may hold."""

import json
from base64 import b64decode

import pytest

from linclass_app.dialogs import reading
from linclass_app.dialogs.base import Host
from linclass_app.dialogs.calls import Dialogs, titles
from linclass_app.dialogs.parts import python
from linclass_app.engine.workspace import Workspace
from linclass_app.files.limits import MAX_FILE_BYTES
from linclass_app.hosts.server.dialogs import ServerHost
from linclass_app.hosts.worker.dialogs import SiteHost
from linclass_app.notebook import models
from linclass_app.opening import opening_scene
from linclass_app.sharing.source import source_files
from pages import playground
from tests.support.dialog_client import PIECE_BYTES, DialogClient, DirectDialog, answering, workspace_with
from tests.support.pictures import blocks_of, words_of

TABLE = b"x,y,z,kind\n" + b"".join(b"%d.5,%d.5,%d.25,%c\n" % (i, i % 4, i * i, b"abc"[i % 3]) for i in range(12))


def test_each_host_has_the_dialogs_that_it_can_serve():
    assert set(titles(ServerHost)) == {"cross_check", "hand_out", "predictions", "share", "source", "upload"}
    assert set(titles(SiteHost)) == {"hand_out", "predictions", "share", "source", "upload"}
    assert set(titles(Host)) == {"predictions", "save", "source", "upload"}
    assert titles(ServerHost)["hand_out"] == "Hand out"
    refused = DirectDialog(answering(workspace_with()), "cross_check").use()
    assert "no dialog" in blocks_of(refused, "refusal")[0]["text"]


def test_an_upload_carries_on_with_a_new_engine_at_every_step():
    dialog = DirectDialog(None, "upload")
    steps = [("table", dialog.file(TABLE)), ("features", ["1", "2"]), ("keep", ["a", "c"])]
    for control, value in [*steps, ("test", dialog.pasted("x,y,z,kind\n1,2,3,c")), ("accept", None)]:
        dialog.answer = answering(workspace := workspace_with())
        blocks = dialog.use(control, value)
    assert blocks is None
    workspace.take_posted("main")
    scene = workspace.scene()
    assert (scene.feature_names, scene.class_names, len(scene.points)) == (("y", "z"), ("a", "c"), 9)


def test_a_table_too_large_to_hold_is_read_again_when_it_is_accepted(monkeypatch):
    monkeypatch.setattr(reading, "MOST_VALUES_HELD", 10)
    dialog = DirectDialog(answering(workspace := workspace_with()), "upload")
    assert dialog.use("table", dialog.file(TABLE)) == dialog.use()
    dialog.use("accept")
    workspace.take_posted("main")
    assert workspace.scene().points.X[:, 2].tolist() == [i * i + 0.25 for i in range(12)]


def test_a_dialog_waits_for_the_scene_that_the_browser_kept():
    assert Dialogs(Workspace([playground.PAGE])).answer(DialogClient("source").call(), Host()) == {"callAgain": True}


def test_a_file_is_held_only_whole_and_only_while_its_dialog_is_open():
    answer, dialog = answering(workspace_with()), DialogClient("upload")
    file = dialog.file(TABLE + b"\n" * 2 * PIECE_BYTES)
    call, missing = dialog.call("table", file), {"missing": file["id"]}
    first, second, third = dialog.pieces(file["id"])
    for piece in first, third, second:
        answer(piece)
    assert answer(call) == missing
    for piece in first, second, third:
        answer(piece)
    assert "12 points" in words_of(answer(call)["blocks"])
    answer({"isClosed": True})
    assert answer(call) == missing


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"size": MAX_FILE_BYTES + 1}, "A file's size"), ({"size": 5}, "larger than"), ({"data": "?"}, "arrive whole")],
)
def test_a_bad_piece_of_a_file_is_refused(change, cause):
    dialog = DialogClient("upload")
    [call] = dialog.pieces(dialog.file(TABLE)["id"])
    reply = answering(workspace_with())({"piece": call["piece"] | change})
    assert cause in blocks_of(reply["blocks"], "refusal")[0]["text"]


def test_a_test_set_that_is_too_large_costs_nothing_that_was_chosen():
    dialog = DirectDialog(answering(workspace_with()), "upload")
    dialog.use("table", dialog.file(TABLE))
    blocks = dialog.use("test", {"id": "big", "name": "big.csv", "size": MAX_FILE_BYTES + 1})
    assert "big.csv was not opened" in blocks_of(blocks, "refusal")[0]["text"]
    assert "12 points" in words_of(blocks)


def test_colouring_leaves_the_source_as_it_is():
    files = source_files(opening_scene().method, 3)
    for source in [*files.values(), 'x = f"{1:>{2}} é" if y else """a\nb"""  # ₁']:
        runs = python("source", source)["runs"]
        assert "".join(words for words, _ in runs) == source.strip()
    assert {("if", "keyword"), ('"""a\nb"""', "string"), ("# ₁", "comment")} <= set(runs)


def test_a_notebooks_own_model_has_no_source_or_script_and_its_scene_file_opens_anywhere():
    class Mine:
        def fit(self, X, y): ...

        def predict(self, X): ...

    answer = answering(workspace_with(models.with_models(opening_scene(), Mine(), lambda: (None, ()))))
    assert "comes from your notebook" in words_of(DirectDialog(answer, "source").use())
    saving = DirectDialog(answer, "save").use()
    assert "no script" in words_of(saving)
    scene_file, _ = blocks_of(saving, "saver")
    assert json.loads(b64decode(scene_file["data"]))["method"]["name"] == "logistic"
