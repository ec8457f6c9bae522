import numpy as np
import pytest

from linclass_app.catalogue import method
from linclass_app.scene import edits
from linclass_app.stage.shot import Shot
from pages.lessons.margin import COST, LESSON, ORDERS, distances, perceptrons, widest
from tests.lessons.visiting import after, figures, words


def test_each_order_gives_the_perceptron_another_faultless_line():
    fits = perceptrons(Shot(LESSON.scene(0)), ORDERS.default)
    assert all(fit.accuracy() == 1 for fit in fits)
    assert len({tuple(fit.line) for fit in fits}) == ORDERS.default


def test_no_perceptron_nor_least_squares_has_as_wide_a_margin():
    shot = Shot(LESSON.scene(1))
    others = [*perceptrons(shot, ORDERS.high), shot.fit(method("least_squares"))]
    assert all(distances(shot.scene, fit).min() < distances(shot.scene, widest(shot)).min() for fit in others)


def test_erasing_all_but_the_support_vectors_keeps_the_line():
    scene = LESSON.scene(2)
    bare = after(LESSON, scene, keep_supports=None)
    assert len(bare.points) == 3
    assert widest(Shot(bare)).line == pytest.approx(widest(Shot(scene)).line, abs=1e-4)


def test_a_nudge_moves_the_line_only_if_it_is_given_to_a_support_vector():
    scene = LESSON.scene(2)
    fit = widest(Shot(scene))
    nudged = (edits.move(scene, i, x + 0.02, y) for i, (x, y) in zip(scene.points.ids, scene.points.X, strict=True))
    moved = [np.abs(widest(Shot(other)).line - fit.line).max() > 1e-4 for other in nudged]
    assert np.flatnonzero(moved).tolist() == fit.estimator.support_.tolist()


@pytest.mark.parametrize("step", [0, 1, 2])
def test_overlapping_classes_are_said_to_have_no_margin(step):
    assert "No line separates" in words(LESSON, edits.add(LESSON.scene(step), [(2.4, 0.5)], 0))


def test_a_higher_cost_narrows_the_margin_and_rests_it_on_fewer_points():
    shown = np.array([figures(LESSON, after(LESSON, LESSON.scene(3), C=cost)) for cost in COST.stops], float)
    margins, supports, mistakes = shown.T
    assert (np.diff(margins) <= 0).all()
    assert margins[0] > 5 * margins[-1]
    assert supports[0] > 5 * supports[-1]
    assert mistakes[0] > mistakes[-1] == 0
