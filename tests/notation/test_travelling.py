"""The choice of symbols goes from page to page, and with scenes and decks."""

import json
from dataclasses import replace

import pytest

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.checks import Refused
from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.decks.editing import with_capture
from linclass_app.course.frame import GO
from linclass_app.course.questions.asking import GIVE_UP
from linclass_app.course.questions.kinds import question
from linclass_app.engine.workspace import Workspace
from linclass_app.notation import BISHOP, NOTATIONS
from linclass_app.sharing import link
from linclass_app.sharing.document import from_document, to_document
from linclass_app.sharing.scene_file import read_scene
from pages import decks, playground
from tests.decks.visitors import Visitor, six
from tests.rooms.hall import PAGES, Hall
from tests.sharing.scenes import FIXTURES
from tests.support.pictures import blocks_of, words_of
from tests.support.stage_client import DirectClient

THETA = NOTATIONS["theta"]
SCENE = replace(six(), notation=THETA)


def shown(client):
    return json.dumps(client.state["picture"], ensure_ascii=False)


def visitor(**first_request):
    workspace = Workspace(PAGES)
    client = DirectClient(workspace)
    client.ask(**first_request)
    return workspace, client


def go(client, page):
    client.page = client.scene = page
    client.ask()


def test_a_scene_keeps_its_notation_in_a_file_and_a_link():
    assert read_scene((FIXTURES / "scene-v5-notation.json").read_bytes()) == SCENE
    assert link.decode(link.encode(SCENE)) == SCENE
    assert (to_document(SCENE)["version"], to_document(six())["version"]) == (5, 2)


@pytest.mark.parametrize("notation", ["gamma", ["theta"], None])
def test_an_unknown_notation_is_refused(notation):
    with pytest.raises(Refused, match="notation must be one of"):
        from_document(to_document(SCENE) | {"notation": notation})


@pytest.mark.parametrize("key", CATALOGUE)
def test_every_classifier_has_the_one_control_among_its_conventions(key):
    controls = playground.controls(replace(SCENE, method=method(key)))
    [fold] = (each for each in blocks_of(controls, "fold") if each["name"] == "Conventions")
    assert [menu["value"] for menu in blocks_of(fold, "menu") if menu["name"] == "notation"] == ["theta"]


def test_the_choice_outlasts_undo_and_other_data_and_is_not_the_visitors_work():
    workspace, client = visitor()
    client.act("notation", "theta")
    assert (client.state["canUndo"], workspace.history("main").present.edited) == (False, False)
    for edit in {"kind": "load", "name": "moons"}, {"kind": "undo"}, {"kind": "redo"}:
        client.ask(edit)
        assert client.document["notation"] == client.state["notation"] == "theta"


def test_the_choice_holds_in_every_step_of_a_lesson_and_edits_none():
    workspace, client = visitor()
    client.act("notation", "theta")
    go(client, "geometry")
    assert "θ" in shown(client)
    client.act(GO, 0)
    assert not client.state["canUndo"]
    client.act(GO, 1)
    assert "θ_0" in shown(client)
    assert "w_0" not in shown(client)
    assert not workspace.history("geometry").present.edited


def test_the_browsers_choice_comes_before_that_of_its_stored_scene():
    stored = {"main": to_document(SCENE)}
    assert visitor(saved=stored)[0].notation == THETA
    assert visitor(saved=stored, notation="bishop")[0].scene().notation == BISHOP
    assert visitor(notation="damaged")[0].notation is None


def test_a_link_brings_its_notation_unless_it_names_none():
    workspace, client = visitor(notation="beta")
    for scene, wanted in (six(), "beta"), (SCENE, "theta"):
        workspace.post(lambda _, scene=scene: scene, "A link")
        client.ask()
        assert client.document["notation"] == client.state["notation"] == wanted


def test_a_deck_shows_its_questions_and_solutions_in_its_own_notation():
    step = DeckStep("", SCENE, question=question("number", figure="weights"))
    student = Visitor(notation="beta")
    student.opens(Deck("Quiz", (step,)))
    assert student.blocks("matrix")[0]["columns"] == ["θ₀", "θ₁", "θ₂"]
    student.act(GIVE_UP)
    assert "η y φ" in student.words
    assert not {"‹", "β"} & set(shown(student))
    assert student.state["notation"] == "beta"


def test_a_deck_has_one_notation_which_the_editor_changes_without_changing_the_questions():
    asked = DeckStep("", SCENE, question=question("number", figure="weights"))
    deck, _ = with_capture(with_capture(Deck(), asked, None)[0], DeckStep("", six()), None)
    assert [step.scene.notation for step in deck.steps] == [THETA, THETA]
    assert deck.in_notation(BISHOP).steps[0].problem.fingerprint == asked.problem.fingerprint
    teacher = Visitor(decks.PAGE)
    teacher.adds(SCENE)
    teacher.adds(six())
    teacher.act("edit.notation", "w_b")
    assert [step["scene"]["notation"] for step in teacher.steps] == ["w_b", "w_b"]
    assert teacher.document["notation"] == "w_b"


def test_a_question_that_was_solved_in_one_notation_is_not_reused_for_another():
    steps = [DeckStep("", scene, question=question("number", figure="weights")) for scene in (SCENE, six())]
    assert [step.problem.scene.notation for step in steps] == [THETA, BISHOP]


def test_phones_follow_the_projectors_notation():
    hall = Hall("geometry", notation="theta")
    hall.command("mode", "follow")
    words = words_of(hall.frames[-1].view.shared["picture"])
    assert "θ" in words
    assert "‹" not in hall.sent_to(0)
