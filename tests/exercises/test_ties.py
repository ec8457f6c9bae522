"""A point that is on the boundary on paper scores 0 and has the earlier class, wherever it is shown or judged."""

import numpy as np
import pytest

from linclass_app.catalogue import method
from linclass_app.data.sources import recipe
from linclass_app.opening import new_scene
from linclass_app.panels import per_point
from linclass_app.sharing.models import TIE, in_scikit_learn
from linclass_app.sharing.script import write_script
from linclass_app.stage.shot import Shot
from linclass_core import metrics
from pages import playground
from tests.exercises.working import act, chosen, sheet, typed
from tests.support.pictures import blocks_of, words_of

POINTS = (1, 1, "A"), (0, 0, "A"), (3, 3, "B")
TIED = {
    "sigmoid": {"reading": "sigmoid", "line": [[-0.3, 0.1, 0.2]]},
    "threshold": {"reading": "sign", "line": [[0, 0.1, 0.2]], "threshold": 0.3},
    "softmax": {"reading": "softmax", "matrix": [[100.3, 0, 0], [100, 0.1, 0.2]]},
    "three classes": {"matrix": [[0.3, 0, 0], [0, 0.1, 0.2], [-9, -1, 0]]},
}


def tied(case):
    third = [(-20, 0, "C")] * (case == "three classes")
    return chosen(typed(*POINTS, *third), "own_weights", **TIED[case])


def area(fit):
    roc = metrics.roc_curve(fit.points.labels == 1, fit.method.entry.ranking(fit, fit.points.X))
    return metrics.area(roc.false_positive_rate, roc.true_positive_rate)


def test_a_query_on_the_boundary_is_worked_out_as_zero():
    words = words_of(sheet(act(tied("sigmoid"), "data.query.new", [[1, 1]]), "queries"))
    assert r"y = -0.3 + 0.1 \times 1 + 0.2 \times 1 = 0" + "\n" in words
    assert "Predicted: [[0]]" in words


@pytest.mark.parametrize("case", TIED)
def test_a_tied_point_of_the_earlier_class_is_right_and_at_no_distance(case):
    shot = Shot(tied(case))
    assert len(blocks_of(playground.draw(shot), "plot")[0]["wrong"]) == 0
    assert shot.fit().accuracy() == 1
    assert per_point.distances(shot.fit())[0] == 0


@pytest.mark.parametrize("case", TIED)
@pytest.mark.parametrize("library", ["core", "scikit-learn"])
def test_a_script_settles_a_tie_as_the_board_does(case, library):
    scene, names = tied(case), {}
    fit = Shot(scene).fit()
    equivalent = in_scikit_learn(fit)
    exec(write_script(scene, fit, None if library == "core" else equivalent), names)
    assert names["predicted"].tolist() == scene.points.labels.tolist()
    assert TIE in equivalent.differences


def test_points_whose_scores_are_equal_on_paper_share_a_step_of_the_roc_curve():
    scene = chosen(typed((3, 0, "A"), (0, 1, "B")), "own_weights", line=[[0, 0.1, 0.3]])
    assert area(Shot(scene).fit()) == 0.5


def test_the_roc_curve_of_two_neighbours_is_that_of_the_printed_probabilities():
    fit = Shot(new_scene(recipe("blobs", {"separation": 1.0}), method("knn", k=2))).fit()
    p, is_b = fit.probabilities(fit.points.X)[:, 1].round(2), fit.points.labels == 1
    assert area(fit) == pytest.approx(np.mean((np.sign(p[is_b, None] - p[~is_b]) + 1) / 2))
