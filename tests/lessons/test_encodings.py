import numpy as np
import pytest

from linclass_app.scene import edits
from linclass_app.stage.fields import grid_over
from linclass_app.stage.shot import Shot
from pages.lessons.encodings import LESSON, SOFTMAX_SQUARED, SQUARES
from pages.steps.outputs_by_hand import EXAMPLES
from tests.lessons.visiting import after, plots, words


def test_both_encodings_give_one_boundary_from_different_outputs():
    shot = Shot(LESSON.scene(0))
    places = grid_over(shot.scene.frame, 40, 40).reshape(-1, 2)
    one_hot, plus_minus = (shot.fit(method).estimator for method in SQUARES.values())
    assert (one_hot.predict(places) == plus_minus.predict(places)).all()
    assert np.allclose(plus_minus.outputs(places), 2 * one_hot.outputs(places) - 1)


def test_dividing_by_a_negative_sum_changes_the_winner_and_softmax_does_not():
    said = words(LESSON, LESSON.scene(1))
    assert "Winner\n[[0]]\n[[1]]\n[[0]]" in said
    assert "**reverses**" in said


def test_one_hot_outputs_sum_to_one_but_are_not_probabilities():
    said = words(LESSON, after(LESSON, LESSON.scene(1), encoding="one_hot"))
    assert "Winner\n[[0]]\n[[0]]\n[[0]]" in said
    assert "not probabilities" in said
    assert "not probabilities" not in words(LESSON, after(LESSON, LESSON.scene(1), encoding="one_hot", probe=[0, 0]))


def test_two_plus_minus_outputs_cannot_be_divided_by_their_sum():
    scene = LESSON.scene(1)
    two = edits.erase(scene, scene.points.ids[scene.points.labels == 2])
    assert "undefined" in words(LESSON, two)
    assert "undefined" in plots(LESSON, two)["÷ their sum"]["description"]


@pytest.mark.parametrize("example", EXAMPLES)
def test_a_right_answer_has_a_larger_squared_error_than_a_wrong_one(example):
    scene = after(LESSON, LESSON.scene(2), load_example=example)
    right, wrong = (plot["title"].split() for plot in plots(LESSON, scene).values())
    assert (right[2], wrong[2]) == ("right,", "wrong,")
    assert float(right[-1]) > float(wrong[-1])
    assert "prefers the **wrong** answer" in words(LESSON, scene)


def test_the_verdict_follows_the_bars():
    assert "prefers" not in words(LESSON, after(LESSON, LESSON.scene(2), First0=[0, 1.0]))
    assert "Both answers are right" in words(LESSON, after(LESSON, LESSON.scene(2), Second0=[0, 0.9]))


def test_softmax_with_squared_error_draws_a_line_through_curved_classes():
    fit = Shot(LESSON.scene(3)).fit(SOFTMAX_SQUARED)
    across = np.linspace(-5, 5, 11)
    on_line = np.column_stack([across, -(fit.line[0] + fit.line[1] * across) / fit.line[2]])
    assert np.allclose(fit.model.predict_proba(on_line), 0.5)
    assert 0.8 < fit.accuracy() < 0.95
