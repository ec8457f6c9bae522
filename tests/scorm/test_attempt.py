"""A student's visit to a package, with no browser."""

from dataclasses import replace

import orjson
import pytest

from linclass_app.course.decks import grading
from linclass_app.course.decks.sheet import read_sheet
from linclass_app.course.questions.kinds import question
from linclass_app.course.scorm import attempt
from linclass_app.engine.workspace import Workspace
from linclass_app.hosts.worker import contents
from linclass_app.hosts.worker.calls import Calls
from pages.decks import SHIPPED
from tests.decks.visitors import Visitor, for_marks, quiz
from tests.support import problem_set
from tests.support.stage_client import DirectClient

MARKS = for_marks(quiz())
PAGE = contents.package_page()


def launch(**given):
    return {"id": "s1042", "name": "Student, A", "mode": "normal", "data": "", "isCompleted": False} | given


class Student(Visitor):
    def __init__(self, deck, **given):
        workspace = Workspace([PAGE])
        self.calls = Calls(workspace)
        self.calls.open_package(deck.document, launch(**given))
        DirectClient.__init__(self, workspace, page=PAGE.route)
        self.ask()

    @property
    def report(self):
        return self.calls.report_to_platform()


def test_a_deck_for_marks_is_scored_only_on_submission_and_then_takes_no_answer():
    student = Student(MARKS)
    student.gives(2, [1])
    assert student.report | {"data": ""} == {"data": "", "interactions": [], "score": None, "isCompleted": False}
    student.press("Hand in")
    student.press("Submit")
    submitted = student.report
    assert (submitted["score"], submitted["isCompleted"]) == (33.33, True)
    for visit in student, Student(MARKS, data=submitted["data"]):
        visit.ask({"kind": "undo"})
        visit.act("deck.start_over")
        visit.gives(2, [2])
        assert visit.report == submitted


@pytest.mark.parametrize("given", [{"mode": "review"}, {"isCompleted": True}])
def test_a_deck_for_marks_cannot_be_started_over_where_the_platform_kept_no_answers(given):
    student = Student(MARKS, **given)
    assert "Your answers are final" in student.words
    assert not student.button("Submit")
    student.act("step", 2)
    assert student.act("answer", 1)["refused"]


def test_a_question_does_not_claim_that_its_answer_is_saved():
    student = Student(MARKS)
    student.gives(2, [1])
    assert "until you submit" in student.words
    assert "saved" not in student.words


def test_a_right_and_a_wrong_answer_for_marks_look_the_same():
    seen = []
    for option in 1, 2:
        student = Student(MARKS)
        student.gives(2, [option])
        words = [student.words]
        for label in "Hand in", "Submit":
            student.press(label)
            words.append(student.state["picture"])
        seen.append(words)
    assert seen[0] == seen[1]


def test_a_practice_deck_is_completed_once_every_question_is_tried_and_can_be_started_over():
    student, scores = Student(quiz()), []
    for position in 1, 2, 3:
        student.act("step", position)
        if position == 2:
            student.answers(1)
        else:
            student.press("Show the answer")
        scores.append((student.report["score"], student.report["isCompleted"]))
    assert scores == [(0, False), (33.33, False), (33.33, True)]
    assert [each["result"] for each in student.report["interactions"]] == ["neutral", "correct", "neutral"]
    student.press("My results")
    student.press("Erase my answers")
    student.act("step", 2)
    student.answers(2)
    assert student.report["score"] == 0
    assert student.report["interactions"] == [{"id": "step-3-round-2-try-1", "response": "No", "result": "wrong"}]


def test_a_long_response_is_cut_to_255_characters_as_a_platform_counts_them():
    step = replace(quiz().steps[2], question=question("choice", options="𝐰" * 200 + "\nNo", right=1))
    student = Student(replace(quiz(), steps=(step,)))
    student.answers(1)
    assert student.report["interactions"][0]["response"] == "𝐰" * 127


def test_the_score_of_the_problem_set_is_the_graders():
    deck = SHIPPED["deck-problem-set"]
    sheet = read_sheet(orjson.loads(problem_set.hand_in(deck, "s7", wrong=lambda index: index % 3 == 0)))
    kept = attempt.report(deck, replace(sheet, dealt_to="s7"))["data"]
    # The platform has given the student another id since.
    report = Student(deck, id="renamed", data=kept).report
    assert report["score"] == 60 == 10 * grading.mark(deck, "", sheet).total
    assert [each["result"] == "wrong" for each in report["interactions"]] == [index % 3 == 0 for index in range(10)]


@pytest.mark.parametrize("deck", [*SHIPPED.values(), MARKS], ids=[*SHIPPED, "marks"])
def test_no_step_has_a_way_to_another_page_or_asks_for_a_name(deck):
    linked = replace(deck.steps[0], words="See [the notes](https://school.example/notes).")
    student = Student(replace(deck, steps=(linked, *deck.steps[1:])))
    assert "(https://school.example/notes)" in str(student.blocks("prose"))
    for position in range(len(deck.steps) + 1):
        student.act("step", position)
        picture = orjson.dumps(student.state["picture"]).decode()
        for sign in '"link"', '"own_tab"', '"download"', '"href"', '"route"', '"saves"', '"deck.student"':
            assert sign not in picture
        assert {each.get("dialog") for each in student.blocks("button")} <= {None, "table"}


def test_a_hint_has_no_link_to_its_lesson():
    for visitor, links in (Visitor().opens(quiz()), 1), (Student(quiz()), 0):
        visitor.act("step", 1)
        visitor.answers([[99]])
        assert "Hint." in visitor.words
        assert len(visitor.blocks("link")) == links


def test_long_ids_that_start_alike_get_their_own_numbers_and_a_name_stays_text():
    one, other = (Student(MARKS, id="é" * 254 + last, name="**A**\n" * 50) for last in "12")
    for student in one, other:
        student.act("step", 1)
    assert one.document["points"] != other.document["points"]
    assert r"\*\*A\*\* " in one.words


def test_a_launch_with_no_id_or_with_unreadable_answers_is_refused():
    calls = Calls(Workspace([PAGE]))
    assert "who you are" in calls.open_package(MARKS.document, launch(id=" "))["refusal"]
    assert "damaged" in calls.open_package(MARKS.document, launch(data="page=3"))["refusal"]
    assert calls.report_to_platform() is None
