import numpy as np
import pytest

from linclass_core.theory.hyperplane import score, signed_distance
from pages.lessons.geometry import LESSON, weights_of
from tests.lessons.visiting import after, figures, words


def test_the_offset_is_minus_the_bias_over_the_length_of_w():
    assert r"\dfrac{10}{5} = 2" in words(LESSON, after(LESSON, LESSON.scene(1), w=[3, 4], bias=-10))


def test_dragging_the_line_takes_it_through_the_pointer_without_turning_it():
    before = LESSON.scene(1)
    weights = weights_of(after(LESSON, before, grip=[-1, 0.5]))
    assert score(weights, (-1, 0.5)) == pytest.approx(0, abs=0.005)
    assert (weights[1:] == weights_of(before)[1:]).all()


def test_the_probe_has_a_negative_distance_behind_the_arrow():
    assert r"\dfrac{-10}{5} = -2" in words(LESSON, after(LESSON, LESSON.scene(2), w=[3, 4], bias=0, probe=[-2, -1]))


@pytest.mark.parametrize("factor", [2, 0.5, -1])
def test_scaling_the_weights_scales_the_score_but_keeps_the_line(factor):
    before, place = LESSON.scene(2), (4, 1)
    old, new = weights_of(before), weights_of(after(LESSON, before, factor=factor))
    assert score(new, place) == pytest.approx(factor * score(old, place))
    assert signed_distance(new, place) == pytest.approx(np.sign(factor) * signed_distance(old, place))


def test_a_zero_arrow_is_explained_and_no_right_angle_is_claimed():
    said = words(LESSON, after(LESSON, LESSON.scene(0), w=[0, 0]))
    assert "there is no line" in said
    assert "right angle" not in said


def test_the_fitted_line_leads_at_first_and_can_be_beaten_by_hand():
    scene = LESSON.scene(3)
    assert "fitted line is better" in words(LESSON, scene)
    won = after(LESSON, scene, w=[2.3, 1.9], grip=[0.55, 0.75])
    mine, fitted = map(int, figures(LESSON, won))
    assert mine < fitted
    assert "You win" in words(LESSON, won)
