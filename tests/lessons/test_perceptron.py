import numpy as np
import pytest

from linclass_app.course.drawings.gap import efforts, gap_of
from linclass_app.scene import edits
from linclass_app.stage.shot import Shot
from pages.lessons.perceptron import LESSON
from pages.steps.narrow_gap import GAP, PERCEPTRON
from tests.lessons.visiting import after, figures, plots, words


@pytest.mark.parametrize("update", [1, 2, 3, 4])
def test_the_arrows_of_an_update_add_up_tip_to_tail(update):
    board = plots(LESSON, after(LESSON, LESSON.scene(0), update=update))["board"]
    point, old, added, new = (mark for mark in board["marks"] if mark["type"] == "arrow")
    assert np.allclose([added["start"], added["end"]], [old["end"], new["end"]])
    assert any(np.allclose(added["end"] - added["start"], t * point["end"]) for t in (-1, 1))
    assert np.allclose(board["field"]["weights"][0, 1:], new["end"])


def test_only_the_last_update_is_said_to_stop():
    assert "so it stops" not in words(LESSON, LESSON.scene(0))
    assert "so it stops" in words(LESSON, after(LESSON, LESSON.scene(0), update=100))


def test_the_prepared_update_raises_the_error_and_the_next_does_not():
    assert "**rose** from 1 to 5" in words(LESSON, LESSON.scene(1))
    assert "**rose**" not in words(LESSON, after(LESSON, LESSON.scene(1), update=3))


def test_a_narrower_gap_takes_far_more_updates_but_never_more_than_the_bound():
    found = efforts(LESSON.scene(2), PERCEPTRON, GAP.stops)
    assert len(found) == len(GAP.stops)
    assert all(updates <= ratio**2 for ratio, updates in found)
    assert found[0][1] > 100 * found[-1][1]


def test_the_slider_sets_the_gap_that_it_shows():
    assert [gap_of(after(LESSON, LESSON.scene(2), gap=gap)) for gap in GAP.stops] == list(GAP.stops)


def test_no_bound_is_claimed_for_points_that_no_line_separates():
    spoilt = edits.add(LESSON.scene(2), [(2.2, 0)], 0)
    assert "no bound" in words(LESSON, spoilt)
    assert figures(LESSON, spoilt) == []


def test_more_epochs_finish_the_slow_run_but_never_the_one_with_the_stray():
    scene = LESSON.scene(3)
    assert "**Without the extra point.** Separable, but it reached its epoch limit" in words(LESSON, scene)
    patient = after(LESSON, scene, epochs=500)
    assert "**Without the extra point.** Converged" in words(LESSON, patient)
    assert "**With the extra point.** Not separable" in words(LESSON, patient)
    assert "**With the extra point.** Converged" in words(LESSON, after(LESSON, patient, stray=[0, 0]))


def test_the_pocket_beats_the_latest_weights_and_matches_the_core():
    scene = LESSON.scene(4)
    pocket, latest = map(int, figures(LESSON, scene))
    assert latest > 4 * pocket
    fit = Shot(scene).fit(PERCEPTRON.changed(variant="pocket", max_epochs=10))
    assert np.allclose(plots(LESSON, scene)["board"]["field"]["weights"], fit.weights)


def test_with_mixed_classes_the_order_is_to_open_a_gap_and_that_brings_the_dot_back():
    mixed = edits.add(LESSON.scene(2), [(2.2, 0)], 0)
    assert "purple dot" not in words(LESSON, mixed)
    assert "**Open a gap**" in words(LESSON, mixed)
    assert "purple dot" in words(LESSON, after(LESSON, mixed, gap=0.5))


def test_the_first_update_has_no_dashed_line_to_speak_of():
    titles = [plots(LESSON, after(LESSON, LESSON.scene(0), update=k))["board"]["title"] for k in (1, 2)]
    assert ["dashed" in title for title in titles] == [False, True]
