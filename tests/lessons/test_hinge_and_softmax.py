import numpy as np
import pytest

from linclass_app.scene import edits
from pages.lessons.margin import LESSON
from pages.steps.hinge_and_softmax import ROWS
from tests.lessons.visiting import after, marks_of, plots, words

SCENE = LESSON.scene(4)


def heights(scene, plot):
    return [bar["places"][1, 1] for bar in marks_of(LESSON, scene, plot, "path")]


@pytest.mark.parametrize("matrix", [ROWS, [(1, 2, 0), (0, -1, 0.5), (-0.3, 0, 1)], [(0, 0, 0)] * 3])
def test_each_bar_is_what_its_numbered_point_pays(matrix):
    scene = edits.hold_out(after(LESSON, SCENE, matrix=[list(row) for row in matrix]), [1], True)
    hinges, logs = [], []
    for x, own in zip(*scene.points.training, strict=True):
        y = np.array(matrix) @ [1, *x]
        hinges.append(sum(max(0, 1 + y[k] - y[own]) for k in range(3) if k != own))
        logs.append(-np.log(np.exp(y[own]) / np.exp(y).sum()))
    assert heights(scene, "Hinge") == pytest.approx(hinges)
    assert heights(scene, "Softmax loss") == pytest.approx(logs)
    assert f"**no hinge:** {hinges.count(0)} of 5 here" in words(LESSON, scene)
    numbers = {mark["text"]: mark["place"].tolist() for mark in marks_of(LESSON, scene, "board", "label")}
    assert numbers == {str(n): x for n, x in enumerate(scene.points.training[0].tolist(), 1)}


def test_a_safe_point_pays_no_hinge_and_still_some_softmax_loss():
    safe, safer = (edits.move(SCENE, 1, x, -1.0) for x in (-2.0, -4.0))
    assert heights(SCENE, "Hinge")[1] > heights(safe, "Hinge")[1] == heights(safer, "Hinge")[1] == 0
    assert heights(safe, "Softmax loss")[1] > heights(safer, "Softmax loss")[1] > 0


def test_a_softmax_loss_too_small_to_hold_is_not_called_zero():
    scene = after(LESSON, edits.erase(SCENE, [3]), matrix=(1000 * np.array(ROWS)).tolist())
    titles = [plots(LESSON, scene)[name]["title"] for name in ("Hinge", "Softmax loss")]
    assert titles == ["Hinge: 0 in all", "Softmax loss: <1e−15 in all"]
