"""A plot's summary says no more than its picture shows."""

from dataclasses import replace

import pytest

from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.questions.kinds import question
from linclass_app.scene.edits import relabel
from linclass_app.stage.parts import LARGE_FIGURES
from tests.decks.visitors import Visitor, six

STEP = DeckStep("", relabel(six("logistic"), [2], 1), id="only")
POINTS_ALONE = "x₂ against x₁. 6 points: 2 of class A, 4 of class B."


def board_of(step):
    [board] = Visitor().opens(Deck("Deck", (step,), id="deck")).blocks("plot")
    return board


def test_a_step_that_shows_everything_names_its_classifier():
    assert board_of(STEP)["description"] == f"{POINTS_ALONE} Logistic regression draws a straight line."


@pytest.mark.parametrize(
    "change", [{"shows": {LARGE_FIGURES.id: False}}, {"question": question("number")}, {"hidden": True}]
)
def test_a_step_that_holds_something_back_describes_the_points_alone(change):
    assert board_of(replace(STEP, **change))["description"] == POINTS_ALONE


def test_a_board_that_hides_its_mistakes_does_not_say_that_there_are_none():
    assert board_of(replace(STEP, hidden=True))["wrong"] is None
    separated = replace(STEP, scene=six("svm", C="hard"))
    assert board_of(separated)["wrong"] == []
    assert board_of(replace(separated, question=question("pick", which="supports")))["wrong"] is None
