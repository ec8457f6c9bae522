import numpy as np
import pytest

from linclass_app.scene import edits
from linclass_app.stage.shot import Shot
from pages.lessons.logistic import LESSON, LOGISTIC
from pages.steps.long_weights import LENGTH, PENALTY, UNPENALISED, losses_along
from tests.lessons.visiting import after, figures, plots, words


def test_the_probe_reads_one_half_anywhere_on_the_boundary():
    scene = LESSON.scene(0)
    w0, w1, w2 = Shot(scene).fit(LOGISTIC).line
    for y in (-2.0, 3.0):
        assert figures(LESSON, after(LESSON, scene, probe=[-(w0 + w2 * y) / w1, y])) == ["50%", "50%"]


def test_the_dashed_lines_lie_where_the_probability_is_a_tenth_and_nine_tenths():
    scene = LESSON.scene(0)
    lines = [mark["weights"] for mark in plots(LESSON, scene)["board"]["marks"] if mark["type"] == "line"]
    places = np.array([(-w0 / w1, 0) for w0, w1, _ in lines])
    assert Shot(scene).fit(LOGISTIC).scores(places) == pytest.approx([0.1, 0.9])


def test_moving_any_ringed_point_to_its_own_side_steepens_the_ramp():
    scene = LESSON.scene(1)
    X, labels, _, ids = scene.points.columns
    ringed = np.flatnonzero(Shot(scene).fit(LOGISTIC).predicted != labels)
    moved = [edits.move(scene, ids[i], *X[labels == labels[i]].mean(axis=0)) for i in ringed]
    assert min(float(figures(LESSON, other)[0]) for other in moved) > float(figures(LESSON, scene)[0])


def test_on_separable_points_every_longer_w_has_a_lower_loss():
    scene = LESSON.scene(2)
    line = Shot(scene).fit(UNPENALISED).line
    assert (np.diff(losses_along(scene, line / np.hypot(*line[1:]), np.array(LENGTH.stops))) < 0).all()
    assert "no minimum" in words(LESSON, scene)


def test_one_point_among_the_other_class_withdraws_the_claim_of_no_minimum():
    assert "no minimum" not in words(LESSON, edits.add(LESSON.scene(2), [(2, 0.7)], 0))


def test_a_higher_penalty_gives_a_shorter_w():
    lengths = [float(figures(LESSON, after(LESSON, LESSON.scene(3), l2=l2))[0]) for l2 in PENALTY.stops]
    assert (np.diff(lengths) < 0).all()


@pytest.mark.parametrize("l2", PENALTY.stops)
def test_the_marked_minimum_is_the_lowest_point_of_the_drawn_sum(l2):
    _, _, total, dot, *_ = plots(LESSON, after(LESSON, LESSON.scene(3), l2=l2))["loss"]["marks"]
    assert dot["places"][0, 1] <= total["places"][:, 1].min() < 1.01 * dot["places"][0, 1]


def test_softmax_gives_each_class_a_third_where_the_three_regions_meet():
    scene = LESSON.scene(4)
    weights = Shot(scene).fit(LOGISTIC).weights
    gaps = weights[1:] - weights[0]
    meeting = np.linalg.solve(gaps[:, 1:], -gaps[:, 0])
    assert words(LESSON, after(LESSON, scene, probe=meeting.tolist())).count("33%") == 3
