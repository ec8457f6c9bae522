"""Asking a room a question."""

import csv
import io
import json
from dataclasses import replace

import pytest

from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.questions.kinds import question
from linclass_app.engine.workspace import Workspace
from linclass_app.hosts.server.wire import encode
from linclass_app.room.phones import copy_of
from pages import decks
from pages.lessons import LESSONS
from tests.decks.visitors import quiz, six
from tests.rooms.hall import PAGES, Hall, asked
from tests.support.pictures import blocks_of, words_of
from tests.support.stage_client import DirectClient


@pytest.mark.parametrize("step", decks.SHIPPED["deck-problem-set"].steps, ids=lambda step: step.title)
def test_any_question_is_asked_counted_revealed_and_recorded(step):
    hall, problem = asked(step), step.problem
    before = hall.sent_to(0)
    hall.room.poll.responses[0] = problem.key
    hall.answer()
    assert "Answered 1 of 1" in hall.words
    assert problem.answer() not in hall.words
    assert hall.sent_to(1) == before.replace(str(hall.first_id(0)), str(hall.first_id(1)))

    hall.command("reveal")
    assert "Right 1" in hall.words
    assert "**Right.**" in hall.sent_to(0)
    assert "You did not answer" in hall.sent_to(1)
    [recorded] = hall.room.record
    assert (recorded.title, recorded.rows) == (step.title, ((0, problem.written(problem.key), True),))


def pairs_that_differ_only_in_their_answer():
    choice = DeckStep("", six(), question=question("choice", right=1), afterword="One", hidden=True, id="same")
    yield choice, replace(choice, question=question("choice", right=2), afterword="Two")
    count = replace(choice, question=question("number", figure="weights"), shows={"Table of points": False})
    yield count, replace(count, scene=six(learning_rate=0.5))
    line = replace(choice, question=question("line"), hidden=False, scene=six("logistic", l2=1.0))
    yield line, replace(line, scene=six("logistic", l2=30.0))


@pytest.mark.parametrize("steps", list(pairs_that_differ_only_in_their_answer()), ids=["choice", "number", "line"])
def test_until_the_reveal_a_phone_is_sent_the_same_whatever_the_answer_is(steps):
    halls = [asked(step) for step in steps]
    # The setting by which they differ is given with the question.
    second = halls[1].sent_to(0).replace("η = 0.5", "η = 1").replace("penalty l2 = 30", "no penalty")
    assert halls[0].sent_to(0) == second
    for hall in halls:
        hall.command("reveal")
    assert halls[0].sent_to(0) != halls[1].sent_to(0)


def test_neither_following_nor_a_copy_gives_a_decks_answers_away():
    step = DeckStep("", six(), question=question("choice", right=2), afterword="Because of this", hidden=True)
    for is_own in False, True:  # played, and in the editor
        hall = Hall("deck")
        hall.act("deck.open", {"key": "mine", "own": is_own, "deck": Deck("Talk", (step,)).document})
        hall.act("deck.tab", "question")
        for sent in (
            hall.sent_to(0),
            encode(copy_of(hall.conversation.page, hall.conversation.workspace.scene(hall.scene))),
        ):
            assert not any(secret in sent for secret in ('"right"', "The answer", "Because of this"))


@pytest.mark.parametrize("mode", ["follow", "add"])
def test_printing_a_deck_with_its_answers_shows_the_phones_nothing(mode):
    step = DeckStep("", six(), afterword="Because of this.", question=question("choice", right=1))
    hall = Hall("deck")
    hall.act("deck.open", {"key": "mine", "own": True, "deck": Deck("Talk", (DeckStep("", six()), step)).document})
    hall.command("mode", mode)
    before = hall.sent_to(0), hall.frames[-1].round
    hall.act("deck.print", [1, True])
    paper = encode(hall.state["picture"])
    assert ("Because of this." in paper, "room-bar" in paper) == (True, False)
    assert (hall.sent_to(0), hall.frames[-1].round) == before


@pytest.mark.parametrize("index", range(len(decks.SHIPPED["deck-problem-set"].steps)))
def test_phones_that_follow_a_question_have_its_sentence_and_no_order_that_they_cannot_obey(index):
    hall = Hall("deck-problem-set")
    hall.act("deck.student", "teacher")
    hall.act("step", index)
    followed = [each["text"] for each in blocks_of(hall.frames[-1].view.shared["picture"], "text")]
    problem = hall.conversation.page.question(hall.conversation.workspace.scene(hall.scene)).problem
    assert problem.asks in [*followed, ""]
    assert not [each for each in problem.inputs((), False) if each and each.get("text") in followed]


def test_phones_that_follow_keep_a_figure_in_bold_type():
    followed = words_of(Hall("compare").frames[-1].view.shared["picture"])
    assert ("They disagree on **" in followed, "Drag a point" in followed) == (True, False)


def test_a_question_cannot_be_copied():
    hall = Hall(LESSONS[0].route)
    assert hall.frames[-1].view.shared["canTry"]
    hall.act("step", len(LESSONS[0].steps))
    assert not hall.frames[-1].view.shared["canTry"]
    assert hall.frames[-1].view.original is None


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.route)
def test_a_copy_of_a_lesson_holds_only_the_step_shown(lesson):
    workspace = Workspace(PAGES)
    hall, copy = Hall(lesson.route), DirectClient(workspace, page="deck")
    hall.act("step", 1)
    # As the server gives a copy its large table.
    workspace.tables.update(hall.frames[-1].view.tables)
    copy.ask(saved={copy.scene: json.loads(encode(copy_of(*hall.frames[-1].view.original)))})
    for name, value in ("step", len(lesson.steps)), ("advance", 1), ("question.give_up", None), ("step", 0):
        copy.act(name, value)
        assert (copy.document["knobs"]["step"], copy.document["points"]) == (1, hall.document["points"])
        assert not {"?", "Next", "Show the answer"} & {
            each["label"] for each in blocks_of(copy.state["picture"], "button")
        }


def test_the_reveal_lays_every_line_over_the_board_and_the_answers_download():
    hall = Hall("")
    hall.command("mode", "ask")
    assert "cannot change" in hall.ask({"kind": "clear"})["notice"]
    hall.answers(0, list(hall.room.poll.problem.key))
    hall.answers(1, [-4, -4, 4, 4])
    hall.answers(2, [0, 0, 1, 0])
    hall.answers(2, None, "afresh")
    assert not any(mark["type"] == "lines" for mark in blocks_of(hall.state["picture"], "plot")[0]["marks"])
    hall.command("reveal")
    assert "no longer change" in hall.answers(1, [0, 0, 1, 1])
    [lines] = (mark for mark in blocks_of(hall.state["picture"], "plot")[0]["marks"] if mark["type"] == "lines")
    assert len(lines["weights"]) == 2

    hall.command("card", True)
    [saving] = (each for each in blocks_of(hall.state["picture"], "button") if "saves" in each)
    _, first, second = csv.reader(io.StringIO(saving["saves"][1]))
    assert (first[2], first[4]) == ("1", "1")
    assert second == ["1", "Draw the boundary", "2", "through (-4 -4) and (4 4)", "0"]


def test_many_different_numbers_are_a_histogram_and_a_few_a_table():
    step = quiz().steps[1]
    for size, plots in (3, 1), (20, 2):
        hall = asked(step)
        hall.room.poll.responses |= {member: (float(member),) for member in range(size)}
        hall.command("reveal")
        assert len(blocks_of(hall.state["picture"], "plot")) == plots


def test_a_goal_is_reached_on_the_students_own_copy_of_the_points():
    hall = asked(quiz().steps[3])
    hall.adds(0, 3, 3)
    assert "only add one point" in hall.adds(0, 3, 4)
    hall.does(0, {"kind": "move", "id": -1, "place": [-1, -3.2]})
    assert (len(hall.places), hall.room.poll.responses) == (6, {0: (-1, -3.2, 0)})
    assert "-3.2" in hall.sent_to(0)
    assert "-3.2" not in hall.sent_to(1)


def test_what_cannot_be_asked_is_refused_with_the_reason():
    hall = Hall("")
    hall.act("method", "knn")
    assert "draws no single straight line" in hall.command("mode", "ask")["notice"]
    assert hall.room.mode == "follow"
