import pytest

from linclass_app.stage.shot import Shot
from linclass_core.metrics import recall
from linclass_core.theory.hyperplane import angle_between, score
from pages.lessons.least_squares import LESSON, LOGISTIC, SQUARES, both_ways, mistakes
from tests.lessons.visiting import after, figures, plots, words


def test_least_squares_is_right_until_the_clump_is_dragged_deep_into_its_own_side():
    scene = LESSON.scene(0)
    assert figures(LESSON, scene) == ["0"]
    assert figures(LESSON, after(LESSON, scene, clump=[6.3, -3.8])) != ["0"]


def test_a_too_correct_clump_swings_least_squares_but_not_logistic():
    shot = Shot(LESSON.scene(1))
    (squares, squares_before), (logistic, logistic_before) = both_ways(shot, SQUARES), both_ways(shot, LOGISTIC)
    assert angle_between(squares.line, squares_before) > 25
    assert angle_between(logistic.line, logistic_before) < 1
    assert mistakes(squares) >= 4
    assert mistakes(logistic) == 0
    assert "**too correct**" in words(LESSON, shot.scene)


@pytest.mark.parametrize("place", [[0.9, -0.9], [-3, 3]])
def test_a_clump_that_is_near_or_on_the_wrong_side_is_not_called_too_correct(place):
    assert "**too correct**" not in words(LESSON, after(LESSON, LESSON.scene(1), clump=place))


def test_the_line_with_more_mistakes_has_the_smaller_squared_error():
    scene = LESSON.scene(2)
    without_clump, with_clump = map(float, figures(LESSON, scene))
    assert with_clump < without_clump / 5
    assert mistakes(Shot(scene).fit(SQUARES)) >= 3
    assert "costliest point is correct" in words(LESSON, scene)


@pytest.mark.parametrize("step", [3, 4])
def test_least_squares_masks_the_middle_class_and_softmax_does_not(step):
    shot = Shot(LESSON.scene(step))
    assert recall(shot.fit(SQUARES).confusion())[1] < 0.3
    assert recall(shot.fit(LOGISTIC).confusion())[1] > 0.9
    assert "[[1]] is **masked**" in words(LESSON, shot.scene)


def test_the_middle_class_comes_back_once_it_leaves_the_row():
    assert "No class is masked" in words(LESSON, after(LESSON, LESSON.scene(3), middle=[2.5, -2]))


def test_the_middle_output_lies_flat_at_its_share_of_the_points():
    assert "[[1]] has the flattest score, from 0.33 to 0.33" in words(LESSON, LESSON.scene(4))


def test_the_wrong_side_is_that_of_least_squares_own_dashes():
    for place in [-2.75, -3], *([x, x + gap] for x in (-3, 3) for gap in (-1.5, -1, -0.5, 0)):
        scene = after(LESSON, LESSON.scene(1), clump=place)
        dashes = plots(LESSON, scene)["least_squares"]["marks"][0]["weights"]
        is_wrong = (score(dashes, scene.points.X[-10:]) <= 0).any()
        assert ("wrong side of least squares' dashes" in words(LESSON, scene)) == is_wrong, place
