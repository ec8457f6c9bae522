"""A plot's summary says no more than its picture shows."""

from dataclasses import replace

import numpy as np
import pytest

from linclass_app.catalogue import method
from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.kit import exercise
from linclass_app.course.questions.kinds import question
from linclass_app.scene.edits import relabel
from linclass_app.stage.marks import SUPPORT_VECTOR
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
    "classes",
    [
        [[(-3, 0), (-3, 1)], [(0, 0), (0, 1)], [(3, 0), (3, 1)]],  # the middle class gets no region
        [[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]],  # every weight is 0
    ],
)
def test_a_board_claims_no_region_or_line_that_is_not_there(classes):
    step = replace(STEP, scene=exercise(classes, method("least_squares"), (-5.0, 5.0, -5.0, 5.0)))
    assert board_of(step)["description"].endswith(". The classifier is Least squares.")


def test_a_test_point_at_the_place_of_a_support_vector_is_not_called_one():
    scene = exercise([[(-1, 0), (-1, 0)], [(1, 0)]], method("svm"), (-5.0, 5.0, -5.0, 5.0))
    scene = replace(scene, points=replace(scene.points, held_out=np.array([True, False, False])))
    [halos] = [each for each in board_of(replace(STEP, scene=scene))["marks"] if each.get("meaning") == SUPPORT_VECTOR]
    assert list(halos["ids"]) == list(scene.points.ids[1:])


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
