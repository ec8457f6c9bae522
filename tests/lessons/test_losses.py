import re

import numpy as np

from linclass_app.course.kit import signed_training
from linclass_app.stage.shot import Shot
from pages.lessons.losses import LESSON, LOSSES, where_to_point
from tests.lessons.visiting import after, figures, plots, words


def test_the_count_is_the_number_of_ringed_points():
    scene = LESSON.scene(0)
    ringed = len(plots(LESSON, scene)["board"]["wrong"])
    assert ringed > 0
    assert figures(LESSON, scene) == [f"{ringed} of 20"]


def test_every_point_sits_on_every_curve_at_its_margin():
    scene = LESSON.scene(1)
    X, targets = signed_training(scene)
    margins = targets * (X @ scene.knobs["w"])
    for name, (loss, _) in LOSSES.items():
        (points,) = (mark for mark in plots(LESSON, scene)[name]["marks"] if mark["type"] == "markers")
        assert np.allclose(points["places"], np.column_stack([margins, loss(margins)]))


def test_only_the_squared_loss_rises_for_correct_points():
    assert [name for name, (loss, _) in LOSSES.items() if np.diff(loss(np.linspace(0.1, 5))).max() > 0] == ["Squared"]


def test_nudging_w_leaves_the_count_alone_although_a_better_wedge_exists():
    scene = LESSON.scene(2)
    here, best = figures(LESSON, scene)
    assert int(here) > int(best) + 3
    for nudge in ([0.03, 0], [-0.03, 0], [0, 0.03], [0, -0.03]):
        assert figures(LESSON, after(LESSON, scene, w=np.add(scene.knobs["w"], nudge).tolist()))[0] == here


def test_descent_goes_nowhere_on_the_count_and_nearly_solves_the_problem_on_every_other_loss():
    count, *others = re.findall(r"(\d+) → \*\*(\d+)\*\*", words(LESSON, LESSON.scene(3)))
    assert count[0] == count[1]
    assert int(count[0]) > 10
    assert len(others) == 4
    assert all(int(end) <= 2 for _, end in others)


def test_the_hint_says_that_w_points_the_wrong_way_only_when_most_points_are_wrong():
    hints = [where_to_point(Shot(after(LESSON, LESSON.scene(0), w=w))) for w in ([-2, -1], [2, -1])]
    assert ["wrong way" in hint for hint in hints] == [True, False]
