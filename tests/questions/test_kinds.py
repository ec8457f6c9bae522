"""Every kind of question, on many scenes."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import orjson
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.checks import Refused
from linclass_app.course.figures import FIGURES
from linclass_app.course.kit import exercise
from linclass_app.course.questions import goal, line, pick
from linclass_app.course.questions.asking import Asking
from linclass_app.course.questions.kinds import question
from linclass_app.course.questions.variants import posed
from linclass_app.opening import opening_scene
from linclass_app.scene import edits
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from tests.decks.visitors import SQUARE, six
from tests.lessons.test_every_lesson import EDITS

QUESTIONS = [
    *(question("number", figure=figure) for figure in FIGURES),
    *(question("line", task=task) for task in line.TASK.options),
    *(question("pick", which=which) for which in pick.WHICH.options),
    question("choice", right=2),
]
GOALS = [question("goal", goal=each, edit=edit) for each in goal.GOAL.options for edit in goal.EDIT.options]


def wrong_response(problem):
    """None if none of a few simple ones is wrong."""
    near = np.add(problem.key, 1), np.multiply(problem.key, 0.5), np.roll(problem.key, 1)
    for numbers in *near, [0], [1], [0, -1, 0]:
        with suppress(Refused):
            response = problem.read(list(map(float, numbers)))
            if response and not problem.judge(response).is_right:
                return response
    return None


def is_sound(asked, scene):
    """Return whether it can be asked. If so, its own answer is right, and all that it shows can be sent."""
    problem = posed(asked, scene)
    if problem.trouble:
        return False
    assert not problem.key or problem.judge(problem.key).is_right
    assert problem.response_in(problem.laid_on(scene, problem.key)) == problem.key
    problem.doubt()
    if wrong := wrong_response(problem):
        assert problem.hint(wrong).words
    for response, is_closed in ((), False), (problem.key, False), ((), True), (problem.key, True):
        asking = Asking(problem, response, is_closed)
        shown = asking.words("Again"), asking.on(board(Shot(scene), None))
        sent = orjson.dumps(shown, default=lambda array: array.tolist(), option=orjson.OPT_SERIALIZE_NUMPY)
        assert b"nan" not in sent.lower().replace(b"discriminant", b"")
    return True


@pytest.mark.parametrize("classifier", CATALOGUE)
@pytest.mark.slow
def test_every_question_is_sound_or_refused_with_any_classifier(classifier):
    plain = six(classifier, (1.0, 1.0))
    others = {"basis": "polynomial"}, {"standardize": True}, {"fit_intercept": False}, {"threshold": 0.3}
    settings = [each for each in others if each.keys() <= plain.method.values.keys()]
    scenes = [
        plain,
        replace(plain, one_feature=True),
        *(replace(plain, method=plain.method.changed(**s)) for s in settings),
    ]
    assert sum(is_sound(asked, scene) for asked in QUESTIONS for scene in scenes) >= len(scenes)


@pytest.mark.parametrize("board_name", EDITS)
@pytest.mark.slow
def test_every_question_is_sound_or_refused_on_any_board(board_name):
    scenes = [EDITS[board_name](six(key, (1.0, 1.0))) for key in ("logistic", "svm", "knn")]
    scenes.append(EDITS[board_name](six("perceptron", (1.0, 1.0), max_epochs=20)))
    sound = [is_sound(asked, scene) for asked in QUESTIONS for scene in scenes]
    sound += [is_sound(asked, replace(scenes[0], method=method("least_squares"))) for asked in GOALS[::2]]
    assert any(sound)


def test_shares_are_scikit_learns():
    scene = opening_scene()
    X, labels, held_out, _ = scene.points.columns
    said = LogisticRegression(tol=1e-9).fit(X[~held_out], labels[~held_out]).predict(X)
    measures = {"accuracy": "accuracy", "precision": "precision", "recall": "recall", "F1": "f1"}
    for figure, theirs in measures.items():
        expected = getattr(metrics, f"{theirs}_score")(labels[~held_out], said[~held_out])
        assert posed(question("number", figure=figure), scene).key == pytest.approx([expected])
    held = posed(question("number", figure="held-out accuracy"), scene)
    assert held.key == pytest.approx([np.mean(said[held_out] == labels[held_out])])


def typed(figure, **settings):
    return posed(question("number", figure=figure, **settings), six("own_weights", (3.0, 2.0), line=((-2, 4, 3),)))


def test_a_number_at_the_very_edge_of_its_tolerance_is_right():
    problem = typed("distance at", tolerance=0.1)
    assert typed("score at").key == (16,)
    assert [problem.judge((value,)).is_right for value in (3.09, 3.1, 3.3, 3.31)] == [False, True, True, False]


@pytest.mark.parametrize("tolerance", [1e-6, 0.01, 5])
def test_the_answer_as_it_is_printed_is_marked_right(tolerance):
    scene = six("own_weights", (3.0, 2.0), line=((1000 / 3, 40.7, 3),))
    problem = posed(question("number", figure="score at", tolerance=tolerance), scene)
    assert problem.judge((float(problem.answer().split("**")[1]),)).is_right


def test_a_percentage_without_its_sign_is_refused_and_not_marked_wrong():
    with pytest.raises(Refused, match="share from 0 to 1"):
        typed("accuracy").read([75])


def test_a_separating_line_may_be_drawn_from_either_end_but_not_through_a_point():
    problem = posed(question("line", task="separate"), six())
    assert problem.judge((-5, 0, 5, -5)).is_right
    assert problem.judge((5, -5, -5, 0)).is_right
    assert problem.judge((4, -3, 0, -2)) == (False, "Your line leaves 1 point on the wrong side.")


def test_a_line_is_drawn_turned_by_an_end_and_slid():
    problem = posed(question("line"), six())
    drawn = problem.respond((), "answer", [0, 0, 2, 0])
    assert (
        problem.respond(drawn, "answer.1", [2, 2]) == problem.respond(drawn, "answer.nearest", [2, 2]) == (0, 0, 2, 2)
    )
    assert problem.respond(drawn, "answer.slide", [7, 1]) == (0, 1, 2, 1)
    assert problem.respond(drawn, "answer.1", [0, 0]) == drawn


@pytest.mark.parametrize(
    ("asked", "scene", "reason"),
    [
        (question("line", task="separate", margin=2.0), six(), "No line has so wide a margin"),
        (question("line", task="separate"), edits.add(six(), [(-1, -3.2)], 0), "No line separates"),
        (question("number", figure="weights after", step=6), six(), "makes only 5 updates"),
        (question("pick", which="next"), six(shuffle="random_mistake"), "a matter of chance"),
        (question("goal", goal="separable"), six(), "met before any edit"),
        (question("choice"), six(), "No option has been marked"),
    ],
    ids=range(6),
)
def test_a_question_that_makes_no_sense_says_why(asked, scene, reason):
    assert reason in posed(asked, scene).trouble


def test_a_tie_is_in_doubt_only_once_the_run_has_met_it():
    # After (1, 1) has been corrected, w = (−1, −1, −1), which gives (−1, 0) the score 0.
    scene = exercise(([(1, 1)], [(-1, 0), (-3, -3)]), method("perceptron"), SQUARE)
    first, second = (posed(question("number", figure="weights after", step=step), scene) for step in (1, 2))
    assert (first.doubt(), second.doubt()) == ("", "The answer hangs on a tie.")


@pytest.mark.parametrize("edit", goal.EDIT.options)
def test_a_goal_has_a_worked_solution_for_each_kind_of_edit(edit):
    spoilt = edits.add(six(), [(-1, -3.2)], 0)
    scene, wanted = (six(), "inseparable") if edit == "add" else (spoilt, "separable")
    problem = posed(question("goal", goal=wanted, edit=edit), scene)
    assert problem.judge(problem.key).is_right
    assert problem.answer().startswith(f"One way: {edit} ")


def test_erasing_a_whole_class_reaches_no_goal():
    scene = exercise(([(0, 0)], [(-1, 0), (1, 0)]), method("perceptron"), SQUARE)
    assert not posed(question("goal", goal="separable", edit="erase"), scene).judge((0,)).is_right
