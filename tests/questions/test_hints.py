"""A wrong answer gets a hint that fits its mistake, and the solution only on request."""

import math
from dataclasses import replace

import numpy as np
import pytest

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.course.figures import FIGURES
from linclass_app.course.kit import exercise
from linclass_app.course.questions import hints
from linclass_app.course.questions.kinds import question
from linclass_app.course.questions.variants import posed
from pages.lessons import LESSONS
from pages.steps.your_turn import APART, SQUARE, typed
from tests.lessons.visiting import after, buttons, plots, pressed, words
from tests.questions.test_kinds import wrong_response

BY_ROUTE = {lesson.route: lesson for lesson in LESSONS}
# At (3, 2) the score is −2 + 12 + 6 = 16, and the weights have length 5.
AT_A_QUERY = exercise(APART, typed(-2, 4, 3), SQUARE, (3.0, 2.0))
# At (1, 1) the score is 0.7.
SQUASHED = exercise(APART, typed(-0.5, 0.8, 0.4, "sigmoid"), SQUARE, (1.0, 1.0))
# With the line x₁ = 0: 3 true positives, 2 false negatives, 1 false positive and 2 true negatives.
COUNTED = exercise(([(-1, 0), (-2, 1), (1, 3)], [(1, 1), (2, 2), (3, 0), (-3, 1), (-1, -2)]), typed(0, 1, 0), SQUARE)
# The updates give (−1, 2, −3), and then (−2, 1, 0) at point 3.
RUN = exercise(([(-2, 3), (-3, -1), (1, -3)], [(3, 3), (4, 0), (1, 2)]), method("perceptron"), SQUARE)
SIDE_BY_SIDE = exercise(([(-2, 2), (-2, -2)], [(2, 2), (2, -2)]), method("least_squares"), SQUARE)
WITH_TEST_SET = replace(COUNTED, points=replace(COUNTED.points, held_out=np.arange(8) == 4))
VOTED = replace(AT_A_QUERY, method=method("knn", k=3))
CURVED = replace(AT_A_QUERY, method=method("logistic", basis="polynomial"))


@pytest.mark.parametrize(
    ("scene", "asked", "response", "said"),
    [
        (AT_A_QUERY, question("number", figure="score at"), [-16], "sign of each term"),
        (AT_A_QUERY, question("number", figure="score at"), [18], "left out the bias"),
        (AT_A_QUERY, question("number", figure="score at"), [20], "sign of the bias"),
        (AT_A_QUERY, question("number", figure="score at"), [15], "which weight goes with which input"),
        (AT_A_QUERY, question("number", figure="score at"), [99], "Multiply each input"),
        (AT_A_QUERY, question("number", figure="distance at"), [16], "That is the score"),
        (AT_A_QUERY, question("number", figure="distance at"), [3.6], "left out the bias"),
        (AT_A_QUERY, question("number", figure="distance at"), [16 / math.sqrt(29)], "bias is not part"),
        (SQUASHED, question("number", figure="probability at"), [0.33], "the other class"),
        (SQUASHED, question("number", figure="probability at"), [0.7], "That is the score"),
        (SQUASHED, question("number", figure="probability at"), [0.77], "left out the bias"),
        (COUNTED, question("number", figure="recall"), [3 / 4], "That is the precision"),
        (COUNTED, question("number", figure="precision"), [3 / 5], "That is the recall"),
        (COUNTED, question("number", figure="recall"), [2 / 3], "the recall for [[0]]"),
        (COUNTED, question("number", figure="recall"), [5 / 8], "That is the accuracy"),
        (COUNTED, question("number", figure="accuracy"), [3 / 8], "share of mistakes"),
        (COUNTED, question("number", figure="mistakes"), [5], "counted the correct"),
        (WITH_TEST_SET, question("number", figure="accuracy"), [0.05], "Do not count the hollow points"),
        (WITH_TEST_SET, question("number", figure="recall"), [0.05], "Do not count the hollow points"),
        (VOTED, question("number", figure="probability at"), [0.5], "how this classifier finds"),
        (CURVED, question("number", figure="score at"), [99], "each term of the formula"),
        (RUN, question("pick", which="next", after=0), [3], "how a tie is counted"),
        (COUNTED, question("pick", which="mistakes"), [6, 7], "points of [[0]] too"),
        (COUNTED, question("pick", which="mistakes"), [0, 1, 3, 4, 5], "which class is on which side"),
        (RUN, question("number", figure="weights after", step=2), [2, -1, 0], "Every sign"),
        (RUN, question("number", figure="weights after", step=2), [-1, 2, -3], "one update too early"),
        (RUN, question("number", figure="weights after", step=2), [1, 0, -2], "bias goes in the first box"),
        (RUN, question("number", figure="weights after", step=2), [0, 1, 0], "Only the bias"),
        (RUN, question("pick", which="next"), [3], "another is reached first"),
        (RUN, question("pick", which="next"), [1], "Work out its score"),
        (SIDE_BY_SIDE, question("line"), [1.5, -3, 1.5, 3], "Slide the line"),
        (SIDE_BY_SIDE, question("line"), [-3, -3, 3, 3], "Turn the line"),
        (SIDE_BY_SIDE, question("line", task="separate", margin=1.0), [1.5, -3, 1.5, 3], "away from the point"),
        (RUN, question("choice", options="a\nb\nc", right=2, hints="Not a.\n\nNot c."), [3], "Not c."),
    ],
)
def test_the_hint_names_the_mistake(scene, asked, response, said):
    problem = posed(asked, scene)
    assert not problem.judge(problem.read(response)).is_right
    assert said in problem.hint(problem.read(response)).words


def test_every_link_leads_to_a_step_that_exists():
    topics = [each for each in vars(hints).values() if isinstance(each, hints.Topic)]
    topics += [hints.topic_of(method(key)) for key in CATALOGUE]
    topics += [lesson.check.topic for lesson in LESSONS if lesson.check and lesson.check.topic]
    assert [each for each in topics if each and each.step >= len(BY_ROUTE[each.route].steps)] == []


@pytest.mark.parametrize("key", ["bernoulli_nb", "multinomial_nb"])
def test_naive_bayes_on_counts_links_to_a_step_that_shows_it(key):
    topic = hints.topic_of(method(key))
    lesson = BY_ROUTE[topic.route]
    assert "naive Bayes" in lesson.as_shown(lesson.scene(topic.step)).method.name


def test_a_link_is_named_after_its_classifier():
    assert hints.topic_of(method("own_gaussians")) == ("Your own Gaussians", "generative", 0)


@pytest.mark.parametrize("name", FIGURES)
def test_every_figure_has_a_hint_for_an_answer_that_fits_no_usual_mistake(name):
    scene = replace(AT_A_QUERY, points=replace(AT_A_QUERY.points, held_out=np.arange(len(AT_A_QUERY.points)) == 0))
    problems = [posed(question("number", figure=name), replace(scene, method=method(key))) for key in CATALOGUE]
    problem = next(each for each in problems if not each.trouble)
    assert problem.hint(tuple(each + 123.4 for each in problem.key)).words


@pytest.mark.parametrize("lesson", [each for each in LESSONS if each.check], ids=lambda each: each.route)
def test_a_lesson_gives_a_hint_and_another_try_before_the_solution(lesson):
    problem = lesson.check.problem
    answered = problem.laid_on(lesson.scene(len(lesson.steps)), wrong_response(problem))
    hinted = pressed(lesson, answered, "Check")
    assert "**Hint.**" in words(lesson, hinted)
    assert problem.answer() not in words(lesson, hinted)
    for before, now in zip(plots(lesson, answered).values(), plots(lesson, hinted).values(), strict=True):
        assert (now["field"] is None) == (before["field"] is None)
        assert len(now["marks"]) <= len(before["marks"])
        assert now["locked"]
        assert not any(now.get(gesture) for gesture in ("pick", "sketch", "tap"))

    again = pressed(lesson, hinted, "Try again")
    assert "Check" in buttons(lesson, again)
    assert again.points == answered.points
    assert problem.answer() in words(lesson, pressed(lesson, hinted, "Show the answer"))


def test_a_link_opens_its_step_and_does_not_reset_it():
    lesson = BY_ROUTE["geometry"]
    opened = after(lesson, lesson.scene(0), open_step=1)
    assert lesson.step_of(opened) == 1
    edited = after(lesson, opened, bias=2.0)
    assert after(lesson, edited, open_step=1) == edited != opened


def test_hints_follow_their_options():
    asked = question("choice", options="a\nb\nc", right=2, hints="Not a.\n\nNot c.")
    assert asked.kind.edited(asked.values, "options", "c\na\nb").values["hints"] == "Not c.\nNot a."
    assert asked.kind.edited(asked.values, "options", "b\nc").values["hints"] == "\nNot c."
    assert asked.kind.edited(asked.values, "options", "a.\nb\nc").values["hints"] == "Not a.\n\nNot c."
