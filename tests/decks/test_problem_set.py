"""The shipped decks."""

import pytest

from linclass_app.course.decks.saved import read_deck_file
from linclass_app.course.decks.session import at_hand, opened, session_of
from linclass_app.course.decks.sheet import AnswerSheet, Try
from linclass_app.course.decks.showing import Showing
from linclass_app.course.questions.kinds import KINDS
from linclass_app.stage.shot import Shot
from pages.decks import PLAYER, SHIPPED
from tests.sharing.scenes import FIXTURES
from tests.support.problem_set import SOLVERS

DECK = SHIPPED["deck-problem-set"]
STUDENTS = [f"student {number}" for number in range(200)]


@pytest.mark.parametrize("index", range(10), ids=[solver.__name__ for solver in SOLVERS])
@pytest.mark.slow
def test_each_of_200_students_has_an_independent_answer_accepted_and_a_near_miss_rejected(index):
    step, seen = DECK.steps[index], set()
    for student in STUDENTS:
        problem = AnswerSheet(DECK.id, student).problem(DECK, step, 0)
        right, near = map(problem.read, SOLVERS[index](problem.scene))
        assert problem.judge(right).is_right, student
        assert not problem.judge(near).is_right, student
        seen.add(problem.fingerprint)
    if step.problem.has_new_numbers:
        assert step.problem.fingerprint not in seen
        assert len(seen) > 190


@pytest.mark.parametrize("step", [step for step in DECK.steps if step.problem.has_new_numbers], ids=lambda s: s.title)
@pytest.mark.slow
def test_no_answer_fits_over_a_third_of_60_students(step):
    problems = [AnswerSheet(DECK.id, student).problem(DECK, step, 0) for student in STUDENTS[:60]]
    for guess in {problem.key for problem in problems}:
        assert sum(problem.judge(guess).is_right for problem in problems) <= 20


def test_answers_to_the_set_as_it_was_first_released_keep_their_marks():
    old = read_deck_file((FIXTURES / "deck-problem-set-v1.json").read_bytes())
    sheet = AnswerSheet(old.id, "s1")
    for step in old.steps:
        sheet = sheet.with_try(old, step, Try(sheet.problem(old, step, 0).key, True))
    assert [sheet.earned(DECK, step) for step in DECK.steps] == [1] * 10


def test_the_key_under_which_browsers_keep_a_deck_never_changes():
    assert read_deck_file((FIXTURES / "deck-v1.json").read_bytes()).digest == "5f9804af65ab"


@pytest.mark.slow
def test_an_answer_that_was_shown_is_seldom_right_on_the_next_numbers():
    for step in (step for step in DECK.steps if step.problem.has_new_numbers):
        sheets = [AnswerSheet(DECK.id, student) for student in STUDENTS[:12]]
        earned = [sheet.earns(DECK, step, 1, sheet.problem(DECK, step, 0).key) for sheet in sheets]
        assert sum(earned) <= 1, step.title


def test_the_problem_set_has_every_kind_of_question_and_none_is_in_doubt():
    assert {step.question.kind.name for step in DECK.steps} == set(KINDS)
    assert [(step.problem.trouble, step.problem.doubt()) for step in DECK.steps] == [("", "")] * 10


@pytest.mark.parametrize("route", SHIPPED)
def test_every_figure_that_a_shipped_deck_quotes_exists(route):
    for position, step in enumerate(SHIPPED[route].steps):
        scene = opened(at_hand(SHIPPED[route]), position)
        quoter = Showing(Shot(scene), session_of(scene), step, PLAYER.pages[step.page]).quoter
        assert step.words
        assert quoter.troubles_in(step.words, step.afterword) == {}
