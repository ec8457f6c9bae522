import numpy as np
import pytest

from linclass_app.scene import edits
from linclass_app.stage.shot import Shot
from pages.lessons.multiclass import LESSON
from pages.steps.weight_matrix import FIRST
from tests.lessons.visiting import after, buttons, plots, pressed, words

SCENE = LESSON.scene(4)
PLACES = np.random.RandomState(0).uniform(-4, 4, (2000, 2))


def probabilities(scene):
    return Shot(LESSON.as_shown(scene)).fit().probabilities(PLACES)


@pytest.mark.parametrize(
    ("matrix", "claim"),
    [
        (FIRST + np.array([0.3, -2.1, 0.7]), "the same probabilities"),
        (3 * FIRST + 0.1, "less equal"),
        (FIRST / 10, "more equal"),
        (-FIRST, "so have the regions"),
        (FIRST + np.diag([0.5, 0, 0]), "so have the regions"),
        (FIRST * [1, 2, 1], "so have the regions"),
        (np.ones((3, 3)), "ties everywhere"),
    ],
)
def test_what_is_said_of_a_typed_matrix_is_true_across_the_plane(matrix, claim):
    scene = after(LESSON, SCENE, matrix=matrix.tolist())
    said, old, new = words(LESSON, scene), probabilities(SCENE), probabilities(scene)
    assert claim in said
    assert ("same boundaries" in said) == np.array_equal(old.argmax(axis=1), new.argmax(axis=1))
    assert ("same probabilities" in said) == np.allclose(old, new)
    if "same boundaries" in said:
        assert ("less equal" in said) == (new.max(axis=1) > old.max(axis=1) + 1e-9).any()


@pytest.mark.parametrize("label", ["+ 1", "× 2", "÷ 2"])
def test_each_button_changes_the_scores_and_keeps_the_boundaries(label):
    scene = pressed(LESSON, SCENE, label)
    assert "same boundaries" in words(LESSON, scene)
    assert plots(LESSON, scene)["Scores"]["description"] != plots(LESSON, SCENE)["Scores"]["description"]
    same_softmax = plots(LESSON, scene)["Softmax"]["description"] == plots(LESSON, SCENE)["Softmax"]["description"]
    assert same_softmax == (label == "+ 1")


def test_a_button_that_would_do_nothing_or_be_refused_is_disabled():
    for weight, idle in (0, {"× 2", "÷ 2"}), (1e12, {"+ 1", "× 2"}):
        offered = buttons(LESSON, after(LESSON, SCENE, matrix=[[weight] * 3] * 3))
        assert {label for label in ("+ 1", "× 2", "÷ 2") if offered[label]["disabled"]} == idle


def test_a_class_with_no_row_is_pointed_out():
    assert "about 3 classes, not 4" in words(LESSON, edits.add_class(SCENE))
