"""The engine with no host."""

import json
import random
import subprocess
import sys
import weakref
from dataclasses import replace
from unittest.mock import Mock

import numpy as np

from linclass_app.data.sources import recipe
from linclass_app.engine import conversation
from linclass_app.engine.conversation import Conversation
from linclass_app.engine.workspace import Workspace
from linclass_app.fitting import fit_points
from linclass_app.opening import new_scene, opening_scene
from linclass_app.scene import edits
from linclass_app.sharing.document import from_document, to_document
from linclass_app.stage.allowance import Allowance, Overrun
from pages import playground
from tests.support.pictures import blocks_of
from tests.support.server import ROOT
from tests.support.stage_client import DirectClient

UNDO, REDO = {"kind": "undo"}, {"kind": "redo"}
WITHOUT_A_HOST = """
import os, sys
sys.modules.update(dict.fromkeys(["streamlit", "starlette", "linclass_app.hosts"]))
from linclass_app.engine.conversation import Conversation
from linclass_app.engine.workspace import Workspace
from linclass_app.stage.allowance import Allowance
from pages import compare, lesson_map, playground, training
from pages.lessons import LESSONS

pages = [playground.PAGE, training.PAGE, compare.PAGE, lesson_map.PAGE, *(lesson.page for lesson in LESSONS)]
for page in pages:
    if hasattr(os, "fork") and os.fork():
        assert os.wait()[1] == 0, page.route
        continue
    conversation = Conversation(Workspace(pages), "client")
    conversation.receive({"request": 1, "page": page.route})
    conversation.apply()
    assert conversation.answer(conversation.draw(Allowance()))["drawn"], page.route
    if hasattr(os, "fork"):
        os._exit(0)
"""


def add(x, y=0, **more):
    return {"kind": "add", "places": [[x, y]], "label": 0, **more}


def move(point, x, **more):
    return {"kind": "move", "id": point, "place": [x, 0], **more}


def test_every_page_and_lesson_draws_first_in_its_process_with_streamlit_absent():
    subprocess.run([sys.executable, "-c", WITHOUT_A_HOST], cwd=ROOT, check=True)


def test_requests_that_pile_up_get_one_answer_with_every_edit_made(client):
    for x in range(30):
        client.conversation.receive(client.request(add(x), move(0, x, gesture=1)))
    assert client.answer()["request"] == client.requests
    assert client.document["points"]["x"][200:] == list(range(30))
    assert client.document["points"]["x"][0] == 29
    assert not client.conversation.has_news


def test_a_drag_among_5000_points_sends_one_of_them(workspace):
    client = DirectClient(workspace)
    client.ask(saved={"main": to_document(new_scene(recipe("blobs", {"size": 5000, "separation": 8.0})))})
    answer = client.ask(move(7, -4.25), holding=True)
    assert answer["changes"]["documents"] == {"main": {"points": {"x": [[7], [-4.25], 5000], "y": [[7], [0], 5000]}}}
    assert len(json.dumps(answer)) < 1500


def test_the_changes_add_up_to_what_a_new_client_is_sent_whole(workspace, client):
    choices = [
        *(add(x) for x in (1, 2)),
        move(3, 1),
        {"kind": "erase", "ids": [-1, 5]},
        {"kind": "load", "name": "iris"},
        *({"kind": "act", "name": "method", "value": key} for key in ("knn", "svm", "perceptron")),
        {"kind": "act", "name": "report", "value": "roc"},
        UNDO,
    ]
    for number, edit in enumerate(random.Random(0).choices(choices, k=25)):
        client.ask(edit)
        newcomer = DirectClient(workspace, f"newcomer {number}")
        newcomer.ask()
        assert all(client.state[part] == newcomer.state[part] for part in ("documents", "controls", "picture"))


def test_an_edit_sent_again_after_a_reconnection_is_made_once(workspace, client):
    client.ask(add(1))
    again = DirectClient(workspace)
    again.ask(add(1), add(2))
    assert again.document["points"]["x"][200:] == [1, 2]


def test_two_clients_add_and_move_their_own_points_without_hearing_of_each_other(workspace, client):
    other = DirectClient(workspace, "other")
    other.ask()
    for each, x in (client, 10), (other, 20):
        first = each.state["ids"][0]
        each.conversation.receive(each.request(add(x, id=first), add(x, id=first - 1), move(first, x + 1)))
    client.answer()
    other.answer()
    assert client.conversation.has_news
    client.answer()
    assert client.document == other.document
    assert client.document["points"]["x"][200:] == [11, 10, 21, 20]


def test_two_clients_gestures_of_one_number_are_two_steps_of_undo(workspace, client):
    client.ask(move(0, 7, gesture=1))
    DirectClient(workspace, "other").ask(move(1, 8, gesture=1))
    client.ask(UNDO)
    assert client.document["points"]["x"][:2] == [7, opening_scene().points.X[1, 0]]


def test_an_edit_that_is_answered_on_the_next_page_still_reaches_the_browsers_copy(client):
    client.conversation.receive(client.request(add(1)))
    client.page = "margin"
    client.ask()
    assert len(client.state["documents"]["main"]["points"]["x"]) == 201


def test_what_is_posted_opens_on_top_of_the_saved_scene_and_its_unsent_edits(workspace):
    own, linked = new_scene(recipe("moons")), new_scene(recipe("iris"))
    workspace.post(lambda _: linked, "From a link")
    client = DirectClient(workspace)
    client.ask(add(1, kept=True), saved={"main": to_document(own)})
    assert from_document(client.document) == linked
    client.ask(UNDO)
    assert from_document(client.document) == edits.add(own, np.array([[1, 0]]), 0)


def test_looking_is_no_step_of_undo_and_keeps_redo(client):
    def report():
        return next(c["value"] for c in blocks_of(client.state["picture"], "choice") if c["name"] == "report")

    client.act("shading", False)
    assert not client.state["canUndo"]
    client.ask(add(1), add(2), UNDO)
    client.act("report", "roc")
    client.ask(REDO)
    assert (len(client.document["points"]["x"]), report()) == (202, "roc")
    client.ask(UNDO, UNDO)
    assert (len(client.document["points"]["x"]), report()) == (200, "roc")
    assert not client.state["canUndo"]


def test_the_manuals_smallest_host_runs_with_streamlit_absent():
    manual = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    example = manual.split("```python\n")[1].split("```")[0]
    code = f"import sys\nsys.modules['streamlit'] = None\n{example}\nassert answer['changes']['applied'] == [1]"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def test_edits_given_up_after_an_overrun_are_not_left_pending(client, monkeypatch):
    monkeypatch.setattr(conversation, "should_stop", Mock(side_effect=Overrun))
    assert client.ask(*[{"kind": "add", "places": [[0, 0]], "label": 0}] * 3)["notice"] == conversation.TOO_SLOW
    assert client.state["applied"] == client.edits


def test_controls_that_fail_cost_neither_the_picture_nor_the_conversation():
    answer = DirectClient(Workspace([replace(playground.PAGE, controls=Mock(side_effect=KeyError))])).ask()
    assert (answer["drawn"], answer["notice"]) == (True, conversation.NOT_MADE)


def test_hovering_beyond_where_points_may_lie_is_no_fault(client):
    assert client.ask(probe={"plot": "board", "place": [5e12, 0]})["drawn"]


def test_an_edit_lets_go_of_the_old_fit_before_the_next_picture_is_drawn(workspace, monkeypatch):
    fits = []

    def watched(*arguments):
        fits.append(weakref.ref(fit := fit_points(*arguments)))
        return fit

    monkeypatch.setattr("linclass_app.stage.shot.fit_points", watched)
    conversation = Conversation(workspace, "first")
    conversation.receive({"request": 1, "page": ""})
    conversation.apply()
    conversation.draw(Allowance())
    assert fits[0]() is not None
    conversation.receive({"request": 2, "page": "", "edits": [{"number": 1, "page": "", "kind": "clear"}]})
    conversation.apply()
    assert fits[0]() is None
