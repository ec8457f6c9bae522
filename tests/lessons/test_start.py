import re

import pytest

from linclass_app.stage.shot import Shot
from pages.lessons import LESSONS
from pages.lessons.start import LESSON
from tests.lessons.recomputing.screen import Screen
from tests.lessons.visiting import after, figures, guide_of, plots, pressed, solved, words
from tests.support.pictures import blocks_of, words_of

TERMS = ("example", "feature", "class", "label", "classifier", "prediction", "boundary", "training", "weight", "score")


def hint(step, **inputs):
    scene = after(LESSON, LESSON.scene(step), **inputs, **{f"guide.help.{step}": "hinted", f"guide.guess.{step}": 1})
    return words_of(guide_of(LESSON, scene)["head"])


def test_it_is_the_first_lesson_and_leads_to_geometry():
    assert [lesson.route for lesson in LESSONS[:2]] == ["start", "geometry"]


def test_only_the_last_step_has_a_formula():
    pictures = [LESSON.draw(Shot(solved(LESSON, step))) for step in range(5)]
    assert [bool(blocks_of(each, "formula")) or "$" in words_of(each) for each in pictures] == [False] * 4 + [True]


@pytest.mark.parametrize("term", TERMS)
def test_a_term_first_appears_in_bold_where_it_is_explained(term):
    said = "\n".join(words(LESSON, LESSON.scene(step)) for step in range(5))
    assert said[: re.search(rf"\b{term}s?\b", said).start()].endswith("**")


def test_one_feature_leaves_four_mistakes_and_two_leave_none():
    assert [figures(LESSON, solved(LESSON, step)) for step in (1, 2)] == [["4"], ["0"]]


def test_the_computer_gets_every_known_flower_right_and_one_new_flower_wrong():
    scene, seen = LESSON.scene(3), []
    for label in *["Move the line"] * 3, "Try 20 new flowers":
        scene = pressed(LESSON, scene, label)
        seen.append(figures(LESSON, scene))
    assert seen == [["7 of 30"], ["3 of 30"], ["0 of 30"], ["0 of 30", "1 of 20"]]
    assert after(LESSON, scene, test=None) == scene


def test_a_hint_follows_the_mistake():
    assert "dot up" in hint(0)
    assert "move the dot right" in hint(0, place=[5, 4])
    assert "to the left" in hint(1)
    assert "to the right" in hint(1, limit=4.55)
    assert "changed sides" in hint(2, low=[5.45, 4.3])


def test_the_measurements_cannot_be_moved_until_more_tools_are_asked_for():
    scene = LESSON.scene(2)
    assert plots(LESSON, scene)["board"]["locked"]
    assert not plots(LESSON, pressed(LESSON, scene, "More tools"))["board"]["locked"]


@pytest.mark.parametrize("place", [(5.45, 4.09), (6.3, 2.5), (4.123, 1.987)])
def test_the_printed_results_add_up_exactly_to_the_printed_score(place):
    *parts, total = (row[3] for row in Screen(LESSON, after(LESSON, LESSON.scene(4), probe=place)).rows)
    assert sum(parts) == pytest.approx(total, abs=1e-9)
