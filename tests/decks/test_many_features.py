"""Decks and rooms whose scenes have more than two columns."""

import json
from dataclasses import replace

import numpy as np
import pytest

from linclass_app.catalogue import method
from linclass_app.course.decks import grading
from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.figures import FIGURES
from linclass_app.course.gradebook.rows import write_marks
from linclass_app.course.questions.kinds import KINDS, question
from linclass_app.course.questions.variants import posed, variant_of
from linclass_app.data.sources import Dataset, recipe
from linclass_app.opening import new_scene
from linclass_app.panels.feature_controls import NAME, change_features
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.textbook import as_textbook
from linclass_app.stage.view_state import ViewState
from tests.decks.visitors import Visitor
from tests.rooms.hall import Hall, asked
from tests.support.pictures import blocks_of

ROWS = [[4, 3, 6], [2, -2, 3], [1, 0, -3], [4, 2, 3]]


def paper(classifier="perceptron"):
    return replace(as_textbook(new_scene(Dataset(ROWS, [0, 1, 1, 0]), method(classifier))), queries=((1.0, 2.0, 2.0),))


def iris(*columns):
    return change_features(new_scene(recipe("iris"), method("lda"), 0.25), NAME, list(map(str, columns)))


def test_the_weights_after_a_step_are_those_worked_by_hand():
    # The first row is a mistake of the negative class, and the second is then one of the positive class.
    problem = posed(question("number", figure="weights after", step=2), paper())
    assert problem.key == (0, -2, -5, -3)


def test_a_distance_is_measured_in_all_the_features():
    bias, *weights = posed(question("number", figure="weights"), paper()).key
    [distance] = posed(question("number", figure="distance at"), paper()).key
    assert distance == pytest.approx((bias + np.dot(weights, [1, 2, 2])) / np.linalg.norm(weights))


@pytest.mark.parametrize("name", FIGURES)
def test_every_figure_can_be_asked_answered_and_graded_on_a_students_own_numbers(name):
    classifier = {"support vectors": "svm", "probability at": "logistic"}.get(name, "perceptron")
    scene = paper(classifier)
    if name == "held-out accuracy":
        scene = iris(0, 1, 2, 3)
    asking = question("number", figure=name)
    deck = Deck("Quiz", (DeckStep("", scene, hidden=True, question=asking, id="only"),), True, id="quiz")
    visitor = Visitor().opens(deck)
    visitor.act("deck.student", "first")
    visitor.answers([list(variant_of(posed(asking, scene), "first", 0).key)])
    assert "The answer is" in visitor.words
    marks = write_marks(deck, [grading.mark(deck, "file", grading.read_hand_in(visitor.hand_in()))])
    assert marks.splitlines()[1].startswith("first,1,1,1")


def test_students_get_other_whole_numbers_in_every_feature():
    problem = posed(question("number", figure="weights"), paper())
    tables = np.array([variant_of(problem, f"student {number}", 0).scene.points.X for number in range(6)])
    assert (tables == tables.round()).all()
    assert (np.ptp(np.sort(tables, axis=1), axis=0).max(axis=0) > 0).all()


def test_other_ticks_make_another_question():
    first, second = (posed(question("number"), iris(*columns)) for columns in [(0, 1, 2), (1, 2, 3)])
    assert first.fingerprint != second.fingerprint


@pytest.mark.parametrize("kind", ["line", "pick", "goal"])
def test_a_question_that_is_answered_on_the_board_says_that_it_needs_two_features(kind):
    assert "needs a board of one or two features" in posed(question(kind), paper()).trouble


@pytest.mark.parametrize("kind", KINDS)
def test_no_kind_of_question_fails_on_two_of_many_columns(kind):
    scene = iris(0, 1)
    visitor = Visitor().opens(Deck("Quiz", (DeckStep("", scene, question=question(kind), id="only"),), True, id="quiz"))
    assert "notice" not in visitor.act("deck.student", "first")
    assert visitor.blocks("plot")


def test_phones_that_follow_get_the_board_with_its_features():
    hall = Hall("")
    hall.ask({"kind": "load", "name": "wine"})
    hall.act(NAME, ["0", "6", "12"])
    hall.command("begin")
    shared, _ = json.loads(hall.sent_to(0))
    [board] = blocks_of(shared["picture"], "plot")
    assert shared["document"]["features"] == board["view"]["features"] == [0, 6, 12]
    assert np.shape(shared["document"]["points"]["values"]) == (178, 13)


def test_a_room_is_asked_for_a_number():
    hall = asked(DeckStep("", paper(), question=question("number", figure="weights after", step=2)))
    assert hall.answers(0, [[0, -2, -5, -3]]) == ""
    assert "notice" not in hall.command("reveal")
    assert "(0, −2, −5, −3)" in json.dumps(json.loads(hall.sent_to(0)), ensure_ascii=False)


def test_a_question_gives_the_typed_weights_that_are_too_many_for_a_formula():
    weights = [11.0, 12.0, 13.0, 14.0, 15.0, 16.0]
    scene = new_scene(Dataset(np.eye(2, 5), [0, 1]), method("own_weights", line=[weights]))
    visitor = Visitor().opens(Deck("Quiz", (DeckStep("", scene, hidden=True, question=question("number")),)))
    [given] = visitor.blocks("copyable")
    assert [row[-1] for row in given["rows"]] == weights


@pytest.mark.parametrize("locked", [False, True])
def test_a_locked_step_has_no_slider_that_changes_an_example(locked):
    scene = with_knobs(paper("logistic"), section="why", example=1)
    visitor = Visitor().opens(Deck("Talk", (DeckStep("", scene, locked=locked),)))
    assert "This training point is" in visitor.words
    assert [each["label"] for each in visitor.blocks("slider")] == ([] if locked else ["Change it"])


def test_a_zoom_in_the_classifiers_own_view_waits_until_the_fit_is_revealed():
    step = DeckStep("", paper(), hidden=True, view_state=ViewState((1.0, 2.0, 3.0, 4.0)))
    visitor = Visitor().opens(Deck("Talk", (step,)))
    assert "view" not in visitor.state["picture"]["viewState"]
    visitor.press("Reveal")
    assert visitor.state["picture"]["viewState"]["view"] == [1, 2, 3, 4]
