import re

import pytest

from linclass_app.scene import edits
from pages.lessons.bias_variance import LESSON
from tests.lessons.visiting import after, figures, words


def shares(step, **inputs):
    scene = after(LESSON, LESSON.scene(step), **inputs)
    return [float(share.replace("−", "-")[:-1]) for share in figures(LESSON, scene)], words(LESSON, scene)


def test_one_neighbour_has_no_training_error_and_errs_differently_on_each_sample():
    (training, test), (training_again, other) = shares(0)[0], shares(0, another=None)[0]
    assert training == training_again == 0
    assert 10 < test != other


@pytest.mark.parametrize(("step", "flexible", "simple"), [(1, {"k": 1}, {"k": 55}), (2, {"degree": 6}, {"degree": 1})])
def test_the_flexible_end_has_the_variance_and_the_simple_end_the_bias(step, flexible, simple):
    (whole, noise, bias, variance), said = shares(step, **flexible)
    assert whole == pytest.approx(noise + bias + variance)
    assert variance > 2 * bias
    assert "Variance is larger" in said
    (_, same_noise, bias, variance), said = shares(step, **simple)
    assert same_noise == noise
    assert bias > 2 * variance
    assert "Bias is larger" in said


def test_a_cubic_is_the_first_to_follow_the_moons():
    biases = [shares(2, degree=degree)[0][2] for degree in (1, 2, 3)]
    assert min(biases[:2]) > 4 * biases[2]


def test_the_best_k_lies_between_the_ends():
    assert 1 < int(re.search(r"lowest at \*\*k = (\d+)", words(LESSON, LESSON.scene(3)))[1]) < 31


def test_more_points_remove_variance_and_leave_the_noise():
    few, many = shares(4, size=20)[0], shares(4, size=500)[0]
    assert few[1] == many[1]
    assert few[3] > 5 * many[3]
    assert "Both are small" in shares(4, size=500)[1]


def test_an_edit_of_this_sample_leaves_the_fresh_ones_alone():
    scene = LESSON.scene(1)
    assert figures(LESSON, edits.add(scene, [[0, 0]], 0)) == figures(LESSON, scene)
