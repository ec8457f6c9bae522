"""A lesson's steps keep their edits, in the engine and through what a browser hands to a new one."""

import pytest

from linclass_app.engine.workspace import Workspace
from linclass_app.sharing.document import to_document
from pages.lessons import LESSONS
from tests.support.stage_client import DirectClient

LESSON = next(lesson for lesson in LESSONS if lesson.route == "least-squares")
ADD, UNDO = {"kind": "add", "places": [[1, 1]], "label": 0}, {"kind": "undo"}


def go(step):
    return {"kind": "act", "name": "step", "value": step}


def new_client():
    return DirectClient(Workspace([LESSON.page]), page=LESSON.route)


def added(client):
    """How many more points the step has than it was prepared with."""
    return len(client.document["points"]["id"]) - len(LESSON.scene(client.document["knobs"]["step"]).points)


def history(client):
    return client.state["histories"][LESSON.route]


def test_each_step_opens_as_it_was_left():
    client = new_client()
    client.ask(ADD, go(1), ADD, ADD, go(2))
    for step, points in (0, 1), (2, 0), (1, 2):
        client.ask(go(step))
        assert added(client) == points


def test_each_edited_step_is_one_entry_with_its_last_edit():
    client = new_client()
    client.ask(ADD, go(1), go(0), {"kind": "clear"}, ADD, go(2), ADD, go(1))
    left = history(client)["left"].values()
    assert [(snapshot["title"], len(snapshot["document"]["points"]["id"])) for snapshot in left] == [
        (f"Lesson: {LESSON.name}, step 1", 1),
        (f"Lesson: {LESSON.name}, step 3", len(LESSON.scene(2).points) + 1),
    ]


@pytest.mark.parametrize("taking_back", [go(0), UNDO], ids=["Reset", "Undo"])
def test_edits_that_were_taken_back_do_not_return(taking_back):
    client = new_client()
    client.ask(ADD, go(1), UNDO, taking_back)
    assert not history(client)["present"]["edited"]
    client.ask(go(1), go(0))
    assert added(client) == 0


def test_the_browser_is_told_of_a_step_that_was_reset_and_left_between_two_answers():
    client = new_client()
    client.ask(ADD)
    entry = history(client)["present"]["entry"]
    client.ask(go(0), go(1))
    assert [(snapshot["entry"], snapshot["edited"]) for snapshot in history(client)["left"].values()] == [
        (entry, False)
    ]


def test_a_new_engine_opens_the_kept_steps_and_passes_over_a_damaged_one():
    first = new_client()
    first.ask(ADD, go(1), ADD, ADD, go(2))
    steps = [{"document": 7}, *history(first)["left"].values()]
    client = new_client()
    assert "notice" not in client.ask(saved={LESSON.route: None}, histories={LESSON.route: {"steps": steps}})
    assert added(client) == 1
    client.ask(go(1))
    assert added(client) == 2


def test_a_link_that_nobody_edited_displaces_no_edits():
    client = new_client()
    linked = {"id": "a", "entry": "b", "title": "A link", "edited": False, "document": to_document(LESSON.scene(0))}
    client.ask(ADD, {"kind": "open", "moment": linked}, go(1), go(0))
    assert added(client) == 1


def test_the_closing_question_is_asked_afresh():
    client, last = new_client(), len(LESSON.steps)
    client.ask(go(last), {"kind": "act", "name": "question.give_up"})
    assert client.document["knobs"]["answered"]
    client.ask(go(0), go(last))
    assert "answered" not in client.document["knobs"]
    assert not history(client)["left"]
