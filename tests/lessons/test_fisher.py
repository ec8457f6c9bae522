import re
from dataclasses import replace

import numpy as np
import pytest

from linclass_app.catalogue import method
from linclass_app.checks import Refused
from linclass_app.course.drawings.projecting import BINS
from linclass_app.data.sources import Dataset
from linclass_app.scene import edits
from linclass_app.scene.layout import with_dataset, with_held_out_share
from linclass_app.sharing.document import from_document, to_document
from linclass_app.stage.shot import Shot
from linclass_core.fisher import fisher
from pages.lessons.fisher import LESSON, NO_BEST
from tests.lessons.visiting import after, buttons, figures, marks_of, plots, pressed, words


def ratio(scene, degrees):
    """Straight from the projected points."""
    X, labels = scene.points.training
    along = X @ [np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]
    first, second = along[labels == 0], along[labels == 1]
    return (second.mean() - first.mean()) ** 2 / (len(first) * first.var() + len(second) * second.var())


def arrow_of(scene):
    [arrow] = marks_of(LESSON, scene, "board", "arrow")
    return (w := arrow["end"] - arrow["start"]) / np.linalg.norm(w)


@pytest.mark.parametrize("degrees", [-170, -50, 0, 55, 130])
def test_the_ratio_and_the_histograms_are_those_of_the_projected_training_points(degrees):
    scene = after(LESSON, with_held_out_share(LESSON.scene(0), 0.25), angle=degrees)
    assert f"= {ratio(scene, degrees):.2g}\n" in words(LESSON, scene)
    X, labels = scene.points.training
    along = (X - (X[labels == 0].mean(axis=0) + X[labels == 1].mean(axis=0)) / 2) @ arrow_of(scene)
    for label, hill in enumerate(marks_of(LESSON, scene, "histograms", "path")):
        edges, heights = hill["places"][::2, 0], hill["places"][1:-1:2, 1]
        assert len(heights) == BINS
        assert heights.tolist() == np.histogram(along[labels == label], edges)[0].tolist()
        assert heights.sum() == (labels == label).sum()


def test_dragging_w_points_it_at_the_pointer_and_its_opposite_makes_the_same_mistakes():
    scene, opposite = (after(LESSON, LESSON.scene(0), turn=place) for place in ([3, -3], [-3, 3]))
    assert arrow_of(scene) == pytest.approx([0.5**0.5, -(0.5**0.5)], abs=0.01)
    assert figures(LESSON, scene) == figures(LESSON, opposite) == [str(len(plots(LESSON, scene)["board"]["wrong"]))]
    assert int(figures(LESSON, scene)[0]) < int(figures(LESSON, LESSON.scene(0))[0]) / 4


def test_joining_the_means_gives_the_widest_gap_but_not_the_highest_ratio():
    def gap(scene):
        return float(re.search(r"lie (\S+) apart", plots(LESSON, scene)["histograms"]["description"])[1])

    scene = LESSON.scene(1)
    assert buttons(LESSON, scene)["Join the means"]["disabled"]
    assert "Another direction has a higher" in words(LESSON, scene)
    assert all(gap(after(LESSON, scene, angle=degrees)) <= gap(scene) for degrees in range(-180, 180, 15))
    turned = after(LESSON, scene, angle=-50)
    assert "the scatter has shrunk by more" in words(LESSON, turned)
    assert "the scatter has shrunk" not in words(LESSON, after(LESSON, scene, angle=30))
    assert words(LESSON, after(LESSON, turned, along_means=True)) == words(LESSON, scene)


def test_for_round_classes_joining_the_means_is_said_to_be_enough():
    cross = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
    scene = with_dataset(LESSON.scene(1), Dataset(np.vstack([cross, cross + 2]), [0] * 4 + [1] * 4))
    assert "about as good as any" in words(LESSON, scene)


def test_fishers_choice_is_the_peak_and_follows_the_points_until_w_is_turned():
    chosen = after(LESSON, LESSON.scene(2), chosen=True)
    for scene in chosen, edits.move(chosen, 0, -3.0, 2.5):
        w, _ = fisher(*scene.points.training)
        assert arrow_of(scene) == pytest.approx(w / np.linalg.norm(w))
        now, highest, _ = figures(LESSON, scene)
        assert now == highest == f"{max(ratio(scene, degrees) for degrees in np.arange(0, 180, 0.05)):.3g}"
    assert buttons(LESSON, chosen)["Let Fisher choose"]["disabled"]
    assert (LESSON.why_no_script(chosen), LESSON.as_shown(chosen).method) == ("", method("fisher"))
    turned = after(LESSON, chosen, angle=90)
    assert arrow_of(turned) == pytest.approx([0, 1])
    assert not buttons(LESSON, turned)["Let Fisher choose"]["disabled"]
    assert LESSON.why_no_script(turned)


@pytest.mark.parametrize("label", [0, 1])
@pytest.mark.parametrize("added", [0, 1, 70])
def test_least_squares_is_parallel_to_fisher_and_nearer_the_smaller_class(label, added):
    scene = LESSON.scene(3)
    for place in np.random.RandomState(added).uniform(-4, 4, (added, 2)).tolist():
        scene = edits.add(scene, [place], label)
    assert figures(LESSON, scene) == ["0.0°"]
    X, labels = scene.points.training
    smaller = np.bincount(labels).argmin()
    [dashes] = marks_of(LESSON, scene, "board", "line")
    halfway = np.r_[1, (X[labels == 0].mean(axis=0) + X[labels == 1].mean(axis=0)) / 2]
    distance = dashes["weights"] @ halfway / np.linalg.norm(dashes["weights"][1:])
    assert (distance > 0) == (smaller == 0)
    assert f"cuts {abs(distance):.2g} from halfway, towards the smaller class, [[{smaller}]]" in words(LESSON, scene)


def test_with_classes_of_one_size_the_two_lines_are_one():
    scene = edits.erase(LESSON.scene(3), range(50))
    assert "the two lines are the same" in words(LESSON, scene)
    [dashes], own = marks_of(LESSON, scene, "board", "line"), Shot(scene).fit(method("fisher")).line
    assert dashes["weights"] / dashes["weights"][1] == pytest.approx(own / own[1])


@pytest.mark.parametrize("X", [[(0, 0), (1, 1), (2, 2), (3, 3)], [(-1, -1), (1, 1), (-1, 1), (1, -1)]])
@pytest.mark.parametrize("step", range(4))
def test_with_no_best_direction_it_says_what_to_add(X, step):
    assert NO_BEST.reason in words(LESSON, with_dataset(LESSON.scene(step), Dataset(X, [0, 0, 1, 1])))


def log_odds(scene, places):
    logs = Shot(LESSON.as_shown(scene)).fit().model.predict_joint_log_proba(places)
    return logs[:, 1] - logs[:, 0]


def test_the_quadratic_part_is_that_of_the_log_odds():
    scene = after(LESSON, LESSON.scene(4), covariances=[[1, 0, 1], [2, 0, 0.5]])
    assert r"part: $0.25\,x_1^2 + 0\,x_1 x_2 - 0.5\,x_2^2$" in words(LESSON, scene)
    for axis, weight in zip(np.eye(2), (0.25, -0.5), strict=True):
        assert np.diff(log_odds(scene, np.outer([-1, 0, 1], axis)), 2) == pytest.approx([2 * weight])


def test_equal_covariances_give_a_line_with_fishers_direction_wherever_the_means_are():
    scene = LESSON.scene(4)
    assert "**line,**" not in words(LESSON, scene)
    scene = pressed(LESSON, scene, "Give both their average")
    scene = from_document(to_document(after(LESSON, scene, **{"own.mean_1": [0.5, 2]})))
    assert "**line,**" in words(LESSON, scene)
    assert buttons(LESSON, scene)["Give both their average"]["disabled"]
    places, w = np.random.RandomState(0).normal(size=(9, 2)), np.linalg.solve([[1, 0.4], [0.4, 1]], [2, 2])
    assert np.ptp(log_odds(scene, places) - places @ w) < 1e-9
    assert "no boundary" in words(LESSON, after(LESSON, scene, means=[[1, 1], [1, 1]]))


def test_an_impossible_covariance_is_refused():
    with pytest.raises(Refused, match="not positive definite"):
        after(LESSON, LESSON.scene(4), covariances=[[1, 2, 1], [1, 0, 1]])


def test_priors_that_a_link_brings_are_not_used_unseen():
    scene = LESSON.scene(4)
    assert LESSON.as_shown(replace(scene, method=scene.method.changed(shares=[[9], [1]]))) == scene


@pytest.mark.parametrize("step", range(5))
def test_a_scene_of_one_feature_is_turned_down(step):
    assert "needs two features" in words(LESSON, replace(LESSON.scene(step), one_feature=True))
