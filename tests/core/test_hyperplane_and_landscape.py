import numpy as np
import pytest

from linclass_core.theory import losses
from linclass_core.theory.hyperplane import angle_between, nearest_place, score, signed_distance, unit_normal
from linclass_core.theory.landscape import SLOPES, descent_path, gradient, jump_angles, mean_loss

SIGNED = np.random.RandomState(0).standard_normal((30, 2)) * [3, 1] + 0.5


def test_a_place_is_its_signed_distance_along_w_from_the_boundary():
    weights, x = np.array([-10.0, 3, 4]), np.array([-2.0, -1])
    foot = nearest_place(weights, x)
    assert score(weights, foot) == pytest.approx(0)
    assert signed_distance(weights, x) == pytest.approx(-4)
    assert np.allclose(foot - 4 * unit_normal(weights), x)


def test_the_angle_between_boundaries_ignores_bias_and_length_and_needs_both():
    assert angle_between(np.array([5.0, 2, 0]), np.array([-1.0, 1, 1])) == pytest.approx(45)
    assert np.isnan(angle_between(np.array([1.0, 0, 0]), np.array([0.0, 1, 1])))


@pytest.mark.parametrize("loss", SLOPES)
def test_each_gradient_matches_finite_differences(loss):
    w, nudges = np.array([0.4, -0.7]), 1e-6 * np.eye(2)
    numerical = (mean_loss(loss, SIGNED, w + nudges) - mean_loss(loss, SIGNED, w - nudges)) / 2e-6
    assert np.allclose(gradient(loss, SIGNED, w), numerical, atol=1e-6)


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_descent_on_the_squared_loss_reaches_least_squares_in_any_units(scale):
    end = descent_path(losses.squared, scale * SIGNED, np.zeros(2), 500)[-1]
    assert np.allclose(scale * end, np.linalg.lstsq(SIGNED, np.ones(len(SIGNED)))[0])


def test_the_count_changes_at_every_jump_angle_and_nowhere_between():
    jumps = jump_angles(SIGNED)
    angles = np.linspace(jumps[:-1] + 1e-9, jumps[1:] - 1e-9, 5)
    shares = mean_loss(losses.zero_one, SIGNED, np.stack([np.cos(angles), np.sin(angles)], axis=-1))
    assert (shares == shares[0]).all()
    assert np.allclose(np.abs(np.diff(shares[0])), 1 / len(SIGNED))
