import numpy as np
import pytest

from linclass_app.scene import edits
from linclass_app.stage.shot import Shot
from pages.lessons.multiclass import END, LESSON, METHODS, START, ambiguous_share
from tests.lessons.visiting import after, guide_of, words


def test_every_scheme_leaves_a_visible_ambiguous_share_and_argmax_none():
    shot = Shot(LESSON.scene(2))
    shares = {strategy: ambiguous_share(shot, shot.fit(method)) for strategy, method in METHODS.items()}
    assert shares.pop("native") == 0
    assert shares["one_vs_rest"] > 0.15
    assert min(shares.values()) > 0.025
    assert shot.fit(METHODS["native"]).accuracy() == 1


def test_the_probe_starts_unclaimed_under_one_vs_rest_and_tied_under_one_vs_one():
    assert "no line says yes" in words(LESSON, LESSON.scene(0))
    assert "[[0]], [[1]] and [[2]] tie" in words(LESSON, LESSON.scene(1))


@pytest.mark.parametrize(("step", "strategy"), [(0, "one_vs_rest"), (0, "one_vs_rest_but_last"), (1, "one_vs_one")])
def test_the_probe_is_called_ambiguous_exactly_where_the_board_is_hatched(step, strategy):
    scene = after(LESSON, LESSON.scene(step), models=strategy)
    places = np.random.RandomState(0).uniform(-7, 7, (25, 2)) * np.linspace(0.1, 1.5, 25)[:, None]
    hatched = Shot(scene).fit(METHODS[strategy]).predictions(places).ambiguous
    said = ["No clear answer:" in words(LESSON, after(LESSON, scene, probe=place)) for place in places.tolist()]
    assert said == hatched.tolist()
    assert 0 < hatched.sum() < len(places)


def test_a_segment_between_two_places_of_an_argmax_region_stays_inside_it():
    fit = Shot(LESSON.scene(3)).fit(METHODS["native"])
    starts, ends = np.random.RandomState(0).uniform(-8, 8, (2, 500, 2))
    winners = np.array([fit.predictions(places).winner for places in np.linspace(starts, ends, 20)])
    together = winners[0] == winners[-1]
    assert together.sum() > 50
    assert (winners[:, together] == winners[0, together]).all()


def test_a_class_is_said_to_lead_all_the_way_only_while_it_holds_both_ends():
    scene = LESSON.scene(3)
    assert "all along the path" in words(LESSON, scene)
    assert "different regions" in words(LESSON, after(LESSON, scene, **{START.key: [-5, 1], END.key: [5, 1]}))


def test_no_guess_about_two_lines_that_say_yes_is_asked_where_they_never_do():
    scene = edits.clear(LESSON.scene(0))
    for label, x in enumerate((-3, 0, 3)):
        scene = edits.add(scene, [(x, -1), (x, 1)], label)
    assert not guide_of(LESSON, scene)["isGuessing"]
