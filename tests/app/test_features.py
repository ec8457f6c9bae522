"""Scenes of more than two columns: ticking features, editing through a plane, and saving."""

from dataclasses import replace

import numpy as np
import pytest

from linclass_app.checks import Refused
from linclass_app.data import measured
from linclass_app.data.sources import Dataset, recipe
from linclass_app.engine.edits import edited
from linclass_app.fitting import fit_points
from linclass_app.opening import new_scene
from linclass_app.panels.data_controls import change_data
from linclass_app.scene import edits
from linclass_app.scene.plane import Plane
from linclass_app.sharing import link
from linclass_app.sharing.scene_file import read_scene, write_scene

WINE = new_scene(recipe("wine"), held_out_share=0.25)
ROWS = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 15]]
TABLE = new_scene(Dataset(ROWS, [0, 1, 1], features=(1, 2, 3), column_notes={0: "It numbers the rows."}))
PLANE = Plane(np.array([1.0, 1, 1]), np.array([[2.0, 0, 0], [0, 1, 1]]), np.array([[0.5, 0, 0], [0, 0.5, 0.5]]))


def ticking(scene, *columns):
    return change_data(scene, "data.features", [str(column) for column in columns])


def with_all(scene):
    return change_data(scene, "data.all_features", None)


def test_all_of_wines_features_do_better_than_two():
    everything = with_all(WINE)
    assert np.array_equal(everything.points.X, measured.WINE.table()[:, :-1])
    assert everything.feature_names == measured.WINE.columns
    assert np.array_equal(everything.points.held_out, WINE.points.held_out)
    method = WINE.method.changed(standardize=True)
    on_two, on_all = (fit_points(scene.points, method).accuracy(held_out=True) for scene in (WINE, everything))
    assert on_two < 0.9 < 0.95 < on_all


def test_ticking_keeps_edits_queries_and_names():
    scene = edits.add(edits.move(WINE, 3, 12.5, 4.5), [[11, 1]], 2)
    scene = replace(change_data(scene, "data.axis.1", "flav"), queries=((13.0, 2.0),))
    back = ticking(ticking(with_all(scene), 4, 5), 0, 6)
    assert np.array_equal(back.points.X, scene.points.X)
    assert (back.feature_names, back.query_X.tolist()) == (("alcohol", "flav"), [[13, 2]])


def test_one_tick_gives_a_board_of_one_feature_and_none_is_refused():
    scene = ticking(TABLE, 3)
    assert (scene.one_feature, scene.points.training[0].tolist()) == (True, [[4], [8], [15]])
    with pytest.raises(Refused, match="At least one"):
        ticking(scene)


def test_use_all_leaves_out_a_column_with_a_reason_against_it():
    assert with_all(ticking(TABLE, 1, 2)).features == (1, 2, 3)


def test_a_drag_moves_a_point_within_the_plane_and_leaves_the_rest():
    moved = edited(TABLE, {"kind": "move", "id": 0, "place": [2, 3.5], "plane": PLANE.packed()}, None)
    assert moved.points.values.tolist() == [[1, 5, 4, 5], *ROWS[1:]]


def test_an_added_point_lies_in_the_plane_with_the_means_of_unticked_columns():
    added = edited(TABLE, {"kind": "add", "label": 0, "places": [[2, 3]], "plane": PLANE.packed()}, None)
    assert added.points.values[-1].tolist() == [5, 5, 4, 4]


def test_an_added_point_takes_nothing_from_the_held_out_ones():
    added = edited(
        edits.hold_out(TABLE, [2], True), {"kind": "add", "label": 0, "places": [[2, 3]], "plane": PLANE.packed()}, None
    )
    assert added.points.values[-1, 0] == 3
    widened = with_all(edits.add(WINE, [[11, 1]], 2)).points
    assert widened.values[-1, 12] == pytest.approx(widened.values[:-1, 12][~WINE.points.held_out].mean())


@pytest.mark.parametrize(
    ("scene", "plane"), [(TABLE, {}), (TABLE, {"plane": 3}), (ticking(TABLE, 1, 2), {"plane": PLANE.packed()})]
)
def test_an_edit_from_a_board_of_other_features_is_refused(scene, plane):
    with pytest.raises(Refused, match="features have changed"):
        edited(scene, {"kind": "add", "label": 0, "places": [[2, 3]], **plane}, None)


@pytest.mark.parametrize(
    ("basis", "reason"),
    [
        ({"basis": "polynomial", "degree": 4}, "Degree 4 on 13 features makes 2,379 terms"),
        ({"basis": "terms"}, "is for one or two features"),
    ],
)
def test_a_basis_that_does_not_suit_many_features_is_refused_with_a_way_on(basis, reason):
    refusal = fit_points(with_all(WINE).points, WINE.method.changed(**basis)).reason
    assert reason in refusal
    assert "tick fewer features" in refusal


def test_a_table_is_limited_by_its_cells():
    full = new_scene(Dataset(np.zeros((2_000, 1_000)), np.arange(2_000) % 2))
    with pytest.raises(Refused, match="With 1,000 columns the board holds at most 2,000 points"):
        edits.add(full, np.zeros(1_000), 0)


@pytest.mark.parametrize(
    "scene", [TABLE, ticking(TABLE, 2), edits.add(with_all(new_scene(recipe("cancer"))), np.ones(30), 1)]
)
def test_files_and_links_keep_every_column(scene):
    code = link.encode(scene)
    assert read_scene(write_scene(scene)) == link.decode(code) == scene
    assert len(code) < 1_500
