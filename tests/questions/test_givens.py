"""A question gives all that its answer depends on."""

from dataclasses import replace

import pytest

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.course.kit import cloud, exercise, prepared
from linclass_app.course.questions.asking import Asking
from linclass_app.course.questions.kinds import question
from linclass_app.course.questions.variants import posed
from linclass_app.methods.shared.stepping import visiting_order
from linclass_app.notation import BISHOP
from linclass_app.settings import Choice, Flag, Quantity
from linclass_app.stage.blocks import column
from pages.decks import SHIPPED
from pages.lessons import LESSONS
from tests.decks.visitors import SQUARE, six
from tests.support.pictures import blocks_of, words_of

ABOUT_THE_FIT = [
    question("number", figure="weights"),
    question("line"),
    question("pick", which="supports"),
    question("goal", goal="flip"),
]
LEARNERS = [key for key in CATALOGUE if method(key).entry.learns]


def given(problem):
    """What a student sees, even with the table of points unticked."""
    return column(*Asking(problem, (), is_closed=False, lists_points=False).question())


def other_values(setting, value):
    if isinstance(setting, Flag):
        return [not value]
    if isinstance(setting, Choice):
        return [each for each in setting.options if each != value]
    if isinstance(setting, Quantity):
        return [each for each in setting.notches[1:3] if each != value]
    return []


@pytest.mark.parametrize("asked", ABOUT_THE_FIT, ids=lambda asked: asked.kind.name)
def test_every_kind_of_question_about_an_svm_gives_its_cost(asked):
    problem = posed(asked, six("svm", (0.0, -1.0), C=0.3))
    assert not problem.trouble
    assert "soft margin, C = 0.3" in words_of(given(problem))


@pytest.mark.parametrize("key", LEARNERS)
def test_a_change_to_any_setting_in_force_changes_what_is_given(key):
    scene = prepared([cloud((3, 3), 6), cloud((5, 4), 6, seed=1)], method(key))

    def words(chosen):
        problem = posed(question("number", figure="mistakes"), replace(scene, method=chosen))
        return problem.trouble or words_of(given(problem))

    usual = words(scene.method)
    for setting in scene.method.entry.in_force(scene.method, scene.points):
        for value in other_values(setting, setting.read(scene.method.values)):
            assert words(scene.method.changed(**{setting.key: value})) != usual, (setting.key, value)


@pytest.mark.parametrize("size", [4, 30])
@pytest.mark.parametrize("asked", ABOUT_THE_FIT[:2], ids=lambda asked: asked.kind.name)
def test_a_question_about_a_shuffled_perceptron_lists_the_points_as_they_are_visited(asked, size):
    problem = posed(asked, prepared([cloud((-2, 0), size), cloud((2, 0), size, seed=1)], method("perceptron")))
    listed = [int(number) for table in blocks_of(given(problem), "table") for number in table["head"][1:]]
    assert listed == (visiting_order(problem.fit) + 1).tolist()


def test_the_shipped_questions_state_the_conventions_of_each_classifier_that_they_are_about():
    steps = [step for deck in SHIPPED.values() for step in deck.steps if step.question]
    problems = [*(step.problem for step in steps), *(lesson.check.problem for lesson in LESSONS if lesson.check)]
    for problem in (each for each in problems if each.name != "choice"):
        for chosen in problem.methods:
            for phrase in chosen.entry.conventions(chosen, problem.scene.points):
                assert BISHOP.write(phrase) in words_of(given(problem))


@pytest.mark.parametrize(("at_zero", "wrong"), [("positive", []), ("negative", [1])])
def test_the_board_of_a_step_gives_a_point_on_its_line_to_the_side_that_the_perceptron_does(at_zero, wrong):
    # After one update the weights are (−1, −0.1, −0.7), and the positive point scores 0 on paper.
    chosen = method("perceptron", at_zero=at_zero, shuffle=False, initial_weights=[[0, 0.1, 0.1]])
    problem = posed(
        question("number", figure="weights after", step=1), exercise(([(0.2, 0.8)], [(-3.7, -0.9)]), chosen, SQUARE)
    )
    assert problem.key == pytest.approx((-1, -0.1, -0.7))
    board = Asking(problem, (), is_closed=True).on({"type": "plot", "marks": []})
    assert board["wrong"].tolist() == wrong
    assert (board["field"]["cut"] < 0) == (at_zero == "positive")
