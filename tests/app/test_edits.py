from contextlib import suppress
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from linclass_app.catalogue import method
from linclass_app.checks import Refused
from linclass_app.data.sources import recipe
from linclass_app.fitting import fit_points
from linclass_app.limits import MAX_CLASSES, MAX_POINTS, MAX_UNDO_CELLS, MAX_UNDO_STEPS
from linclass_app.methods.shared.outliers import add_outliers
from linclass_app.opening import new_scene, opening_scene
from linclass_app.scene import edits
from linclass_app.scene.history import History, Snapshot
from linclass_app.scene.layout import with_held_out_share

SCENE = opening_scene()


def held_out_ids(scene):
    return set(scene.points.ids[scene.points.held_out].tolist())


def test_an_edit_never_reshuffles_the_split():
    scene = edits.add(SCENE, [[0, 0], [1, 1]], 1)
    scene = edits.move(scene, 5, 3.0, 3.0)
    scene = edits.relabel(scene, range(20), 1)
    scene = add_outliers(scene, 0, wrong_side=True)
    scene = edits.erase(scene, range(90, 110))
    assert held_out_ids(scene) == held_out_ids(SCENE) - set(range(90, 110))


def test_points_added_by_hand_stay_in_training_when_the_share_changes():
    scene = with_held_out_share(edits.add(SCENE, np.zeros((30, 2)), 0), 0.5)
    assert len(held_out_ids(scene)) == 100
    assert min(held_out_ids(scene)) >= 0


def test_edits_leave_the_old_scene_untouched():
    edits.move(SCENE, 0, 9.0, 9.0)
    assert opening_scene() == SCENE
    with pytest.raises(ValueError, match="read-only"):
        SCENE.points.X[0, 0] = 1


def test_an_id_that_is_taken_is_not_given_again():
    scene = edits.add(edits.add(SCENE, [[0, 0]], 0), [[1, 1]], 0)
    assert scene.points.ids[-2:].tolist() == [-1, -2]


@pytest.mark.parametrize("data", ["blobs", "cancer"])
@pytest.mark.parametrize("label", [0, 1])
@pytest.mark.parametrize("wrong_side", [False, True])
def test_outliers_land_in_view_on_the_side_asked_for(data, label, wrong_side):
    scene = new_scene(recipe(data))
    after = add_outliers(scene, label, wrong_side)
    added = after.points.X[len(scene.points) :]
    assert (fit_points(scene.points, method("logistic")).model.predict(added) == label ^ wrong_side).all()
    left, right, bottom, top = after.frame
    assert ((added > [left, bottom]) & (added < [right, top])).all()


@pytest.mark.parametrize(("data", "label"), [("iris", 2), ("wine", 0), ("wine", 1), ("wine", 2)])
@pytest.mark.parametrize("key", ["logistic", "least_squares", "lda", "knn"])
def test_among_three_classes_outliers_land_on_the_correct_side(data, label, key):
    scene = new_scene(recipe(data))
    added = add_outliers(scene, label, wrong_side=False).points.X[len(scene.points) :]
    assert (fit_points(scene.points, method(key, standardize=True)).model.predict(added) == label).all()


@pytest.mark.parametrize(("data", "label", "name"), [("iris", 1, "versicolor"), ("rings", 0, "A")])
def test_a_class_with_no_far_side_says_so_and_still_has_a_wrong_one(data, label, name):
    scene = new_scene(recipe(data))
    with pytest.raises(Refused, match=f"{name} has no far side"):
        add_outliers(scene, label, wrong_side=False)
    added = add_outliers(scene, label, wrong_side=True).points.X[len(scene.points) :]
    assert (fit_points(scene.points, method("knn")).model.predict(added) != label).all()


@pytest.mark.parametrize("data", ["counts", "iris", "wine", "cancer"])
def test_outliers_are_values_that_the_data_could_have_or_are_refused(data):
    scene, added = new_scene(recipe(data)), []
    for label, wrong_side in product(scene.points.training_classes, (False, True)):
        with suppress(Refused):
            added.append(add_outliers(scene, label, wrong_side).points.X[len(scene.points) :])
    assert len(added) >= 3
    added = np.vstack(added)
    assert ((added >= 0) & (added % 1 == 0) if data == "counts" else added > 0).all()


def test_setosa_has_no_outliers_on_its_own_side_where_petals_would_be_negative():
    with pytest.raises(Refused, match="would need values of 0 or less"):
        add_outliers(new_scene(recipe("iris")), 0, wrong_side=False)


def test_outliers_on_an_empty_board_are_refused_with_advice():
    with pytest.raises(Refused, match="first add points"):
        add_outliers(edits.clear(SCENE), 0, wrong_side=False)


def test_points_and_classes_are_bounded():
    with pytest.raises(Refused, match="at most 10,000 points"):
        edits.add(SCENE, np.zeros((MAX_POINTS, 2)), 0)
    scene = replace(SCENE, class_names=("C", "A"))
    while len(scene.class_names) < MAX_CLASSES:
        scene = edits.add_class(scene)
    assert len(set(scene.class_names)) == MAX_CLASSES
    with pytest.raises(Refused, match="at most 10 classes"):
        edits.add_class(scene)


def test_a_gesture_is_one_step_of_undo():
    history = History(Snapshot(SCENE, ""))
    for gesture, x in [(1, 1.0), (1, 2.0), (2, 3.0), (2, 4.0)]:
        history.record(edits.move(history.scene, 0, x, 0.0), gesture)
    history.undo()
    assert history.scene.points.X[0, 0] == 2
    history.undo()
    assert history.scene == SCENE
    history.redo()
    assert history.scene.points.X[0, 0] == 2


@pytest.mark.parametrize(("size", "steps"), [(200, MAX_UNDO_STEPS), (5000, MAX_UNDO_CELLS // 10_000)])
def test_undo_history_is_bounded(size, steps):
    history = History(Snapshot(new_scene(recipe("blobs", {"size": size})), ""))
    for x in range(MAX_UNDO_STEPS + 20):
        history.record(edits.move(history.scene, 0, x, 0.0))
    assert len(history.past) == steps
