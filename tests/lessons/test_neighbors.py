import numpy as np
import pytest

from linclass_core.neighbors import errors_by_k
from linclass_core.numerics.neighbor_search import METRICS, distances
from pages.lessons.neighbors import LESSON
from pages.steps.noisy_moons import DIMENSIONS, ODD_KS
from tests.lessons.visiting import after, figures, plots, words


@pytest.mark.parametrize("k", [1, 5, 15])
def test_the_probe_is_joined_to_its_k_nearest_points(k):
    scene = after(LESSON, LESSON.scene(0), k=k, probe=[0.5, -0.5])
    spokes = [mark["ends"][:, 2:] for mark in plots(LESSON, scene)["board"]["marks"] if mark["type"] == "segments"]
    nearest = scene.points.X[np.hypot(*(scene.points.X - (0.5, -0.5)).T).argsort()[:k]]
    assert sorted(np.vstack(spokes).tolist()) == sorted(nearest.tolist())


def test_three_classes_tie_with_an_odd_k_and_the_nearest_voter_decides():
    scene = LESSON.scene(1)
    assert figures(LESSON, scene) == ["1 vote"] * 3
    assert "[[2]] has the nearest voter" in words(LESSON, scene)
    assert "A tie" not in words(LESSON, after(LESSON, scene, k=1))


def test_the_metrics_disagree_at_the_probe_and_the_words_follow_when_they_agree():
    assert "all three agree" not in words(LESSON, LESSON.scene(2))
    assert "Manhattan\n2 : 1\n[[0]]\nChebyshev\n1 : 2\n[[1]]" in words(LESSON, LESSON.scene(2))
    assert "all three agree" in words(LESSON, after(LESSON, LESSON.scene(2), probe=[-3, -1]))


@pytest.mark.parametrize("metric", METRICS)
def test_the_outline_is_as_far_away_as_the_last_voter(metric):
    scene = after(LESSON, LESSON.scene(2), metric=metric, probe=[0, 0])
    outline, origin = plots(LESSON, scene)["board"]["marks"][0]["places"], np.zeros((2, 1))
    third = np.sort(distances(scene.points.X.T, origin, metric))[2]
    np.testing.assert_allclose(distances(outline.T, origin, metric), third)


def test_training_error_favours_one_neighbour_and_cross_validation_a_middle_k():
    scene = LESSON.scene(3)
    training, left_out = errors_by_k(*scene.points.training, ODD_KS)
    assert training[0] == 0
    assert min(left_out[0], left_out[-1]) > 2 * left_out.min()
    assert f"k = {ODD_KS[left_out.argmin()]}**" in words(LESSON, scene)


def test_noise_dimensions_even_out_the_distances_and_lose_the_true_neighbours():
    (flat, all_found), (deep, few_found) = (
        figures(LESSON, after(LESSON, LESSON.scene(4), dimensions=size)) for size in (2, 1000)
    )
    assert int(flat[:-1]) < 15
    assert int(deep[:-1]) > 80
    assert all_found == "5 of 5"
    assert int(few_found[0]) <= 2


@pytest.mark.parametrize("probe", [[-3, 2], [0, 0], [2, -1], [4.5, 3.5]])
def test_more_noise_never_finds_more_true_neighbours_or_more_contrast(probe):
    scenes = [after(LESSON, LESSON.scene(4), probe=probe, dimensions=size) for size in DIMENSIONS.stops]
    ratios, found = zip(*(figures(LESSON, scene) for scene in scenes), strict=True)
    assert list(found) == sorted(found, reverse=True)
    assert list(ratios) == sorted(ratios, key=lambda ratio: float(ratio[:-1]))
