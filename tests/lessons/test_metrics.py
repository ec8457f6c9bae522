import numpy as np
import pytest

from linclass_app.scene import edits
from linclass_app.stage.shot import Shot
from pages.lessons.metrics import LESSON, LOGISTIC
from tests.lessons.visiting import after, figures, guide_of, plots, pressed, words
from tests.support.pictures import words_of


def test_always_saying_no_is_95_per_cent_accurate_and_finds_nobody():
    assert figures(LESSON, LESSON.scene(0)) == ["95%", "0 of 15"]


def test_accuracy_barely_notices_a_classifier_that_finds_some():
    accuracy, found = figures(LESSON, after(LESSON, LESSON.scene(0), rule="fitted"))
    assert 95 <= int(accuracy[:-1]) <= 97
    assert int(found.split()[0]) >= 4


@pytest.mark.parametrize(("cell", "truth", "said"), [("TN", 0, 0), ("FP", 0, 1), ("FN", 1, 0), ("TP", 1, 1)])
def test_a_cell_lights_exactly_its_points(cell, truth, said):
    scene = after(LESSON, LESSON.scene(1), lit=cell)
    own = scene.points.ids[(scene.points.labels == truth) & (Shot(scene).fit(LOGISTIC).predicted == said)]
    assert plots(LESSON, scene)["board"]["lit"].tolist() == own.tolist() != []
    assert f"{cell} **{len(own)}**" in words(LESSON, scene)


@pytest.mark.parametrize("threshold", [0.1, 0.5, 0.9])
def test_the_boundary_the_counts_and_the_roc_point_follow_one_threshold(threshold):
    scene = after(LESSON, LESSON.scene(2), threshold=threshold)
    fit, shown = Shot(scene).fit(LOGISTIC.changed(threshold=threshold)), plots(LESSON, scene)
    (rejected, false_alarms), (misses, hits) = fit.confusion()
    assert shown["board"]["field"]["cut"] == pytest.approx(fit.cut)
    assert rf"\dfrac{{{hits}}}{{{hits + false_alarms}}}" in words(LESSON, scene)
    here = shown["roc"]["marks"][-1]["places"][0]
    assert here == pytest.approx([false_alarms / (false_alarms + rejected), hits / (hits + misses)])
    assert np.isclose(shown["roc"]["marks"][0]["places"], here).all(axis=1).any()


@pytest.mark.parametrize(("across", "threshold"), [(0.234, 0.23), (-1, 0.01), (2, 0.99)])
def test_dragging_the_handle_sets_the_threshold(across, threshold):
    assert after(LESSON, LESSON.scene(2), cut=[across, 0.9]).knobs["threshold"] == threshold


def test_precision_is_undefined_when_nothing_is_called_positive():
    scene = edits.add(edits.add(edits.clear(LESSON.scene(2)), [(0, 0)], 0), [(1, 0)], 1)
    assert "undefined" in words(LESSON, after(LESSON, scene, threshold=0.99))


def test_rare_positives_ruin_precision_and_leave_the_roc_area_alone():
    rare, common = (after(LESSON, LESSON.scene(3), share=share) for share in (5, 50))
    areas = [float(plots(LESSON, scene)["roc"]["title"].split()[-1]) for scene in (rare, common)]
    assert abs(areas[0] - areas[1]) < 0.03
    assert int(figures(LESSON, rare)[2][:-1]) < 40
    assert int(figures(LESSON, common)[2][:-1]) > 80


@pytest.mark.parametrize(("cell", "hint"), [("FN", "opposite mistake"), ("TP", "predicted correctly")])
def test_the_hint_fits_the_cell_that_was_chosen(cell, hint):
    scene = pressed(LESSON, after(LESSON, LESSON.scene(1), lit=cell), "Hint")
    assert hint in words_of(guide_of(LESSON, scene)["head"])
