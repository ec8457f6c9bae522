"""Playing a deck and answering its questions."""

from dataclasses import replace

import pytest

from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.questions.kinds import question
from linclass_app.limits import MAX_TRIES
from pages.decks import PLAYER
from pages.lessons import LESSONS
from tests.decks.visitors import Visitor, quiz, six

UNDO = {"kind": "undo"}


def add(x, y, label=0):
    return {"kind": "add", "places": [[x, y]], "label": label}


def playing(*steps):
    return Visitor().opens(Deck("Talk", steps))


@pytest.fixture
def student():
    student = Visitor().opens(quiz())
    student.act("step", 1)
    return student


def test_quoted_figures_follow_the_board_and_reset_puts_it_back():
    viewer = playing(DeckStep("", six(), words="{{points}} points take {{updates}} updates."))

    def said():
        return viewer.blocks("prose")[0]["nodes"][0]["children"]

    assert said() == ["6 points take 5 updates."]
    viewer.ask({"kind": "erase", "ids": [1, 2, 4, 5]})
    assert said() == ["2 points take 1 updates."]
    viewer.press("Reset")
    assert said() == ["6 points take 5 updates."]


def test_a_hidden_fit_is_not_sent_until_the_remote_reveals_it_and_the_next_press_moves_on():
    viewer = playing(DeckStep("", six(), hidden=True, afterword="Now"), DeckStep("", six()))
    [board] = viewer.blocks("plot")
    assert (board["field"], viewer.blocks("formula"), viewer.blocks("player"), viewer.blocks("prose")) == (
        None,
        [],
        [],
        [],
    )
    viewer.press("Next")
    assert viewer.open_deck["position"] == 0
    assert viewer.blocks("plot")[0]["field"]
    assert viewer.blocks("prose")
    viewer.press("Next")
    assert viewer.open_deck["position"] == 1


def test_the_remote_reveals_the_last_step_too():
    viewer = playing(DeckStep("", six()), DeckStep("", six(), hidden=True))
    viewer.press("Next")
    assert not viewer.button("Next")["disabled"]
    viewer.press("Next")
    assert viewer.button("Next")["disabled"]


def test_locked_points_have_no_tools_and_refuse_edits():
    viewer = playing(DeckStep("", six(), locked=True))
    assert viewer.blocks("toolbar") == []
    assert viewer.ask(add(0, 0))["notice"] == "The points of this step are locked."
    assert len(viewer.document["points"]["x"]) == 6


def test_a_lessons_step_keeps_its_own_controls_and_stays_in_the_deck():
    lesson = next(each for each in LESSONS if each.route == "perceptron")
    viewer = playing(DeckStep(lesson.route, lesson.scene(2)))
    before = viewer.document["points"]
    viewer.act("gap", 0.1)
    assert viewer.document["points"] != before
    assert viewer.open_deck["deck"]["title"] == "Talk"


def test_a_wrong_answer_gets_a_hint_then_the_working_on_request_and_undo_does_not_take_it_back(student):
    assert "The answer is" not in student.words
    student.answers([[4]])
    assert "**Not right.**" in student.words
    assert "**Hint.**" in student.words
    assert "The answer is" not in student.words
    student.press("Show the answer")
    assert "The answer is **5**" in student.words
    assert len(student.open_deck["sheets"][0]["answers"].popitem()[1]["tries"]) == 1
    student.ask(UNDO, UNDO)
    assert student.act("answer", [[5]])["notice"] == "This answer has been checked."
    assert student.button("2✗")


def test_check_with_no_answer_says_so_and_costs_no_try(student):
    assert student.press("Check")["notice"] == "Every box needs a valid number first."
    assert student.open_deck["sheets"] == []


def test_another_try_has_new_numbers_and_can_earn_the_mark(student):
    first = student.document["points"]
    student.press("Show the answer")
    student.press("Try again")
    assert student.document["points"] != first
    student.answers([[student.conversation._workspace.scene(student.scene).open_deck.problem.key[0]]])
    assert student.button("2✓")


def test_a_choice_earns_its_mark_only_at_the_first_try(student):
    student.act("step", 2)
    student.answers(2)
    student.press("Try again")
    student.answers(1)
    assert "**Right.**" in student.words
    assert student.button("3✗")


def test_tries_end(student):
    for _ in range(MAX_TRIES - 1):
        student.press("Show the answer")
        student.press("Try again")
    student.press("Show the answer")
    assert student.button("Try again") is None


def test_an_answer_that_was_left_unchecked_waits(student):
    student.act("answer", [[7]])
    student.act("step", 3)
    student.ask(add(-1, -3.2))
    student.act("step", 1)
    assert student.blocks("matrix")[0]["value"] == [[7]]
    student.act("step", 3)
    assert student.document["points"]["y"][6:] == [-3.2]


def test_a_goal_takes_only_the_edits_that_it_allows(student):
    student.act("step", 3)
    for edit in {"kind": "move", "id": 0, "place": [0, 0]}, {"kind": "clear"}, {"kind": "add_class"}:
        assert student.ask(edit)["notice"].startswith("Here you may only add one point.")
    student.ask(add(3, 3))
    assert "Drag it, or erase it" in student.ask(add(3, 4))["notice"]
    student.ask({"kind": "move", "id": -1, "place": [-1, -3.2]})
    student.press("Check")
    assert "**Right.** No line separates the classes." in student.words


def test_the_answer_to_a_goal_stays_on_the_board_and_earns_nothing(student):
    student.act("step", 3)
    student.press("Show the answer")
    for _ in range(2):
        assert [board["points"] for board in student.blocks("plot")] == [7]
        assert "One way: add" in student.words
        assert "Right." not in student.words
        student.act("step", 0)
        student.act("step", 3)


@pytest.mark.parametrize(
    ("page", "classifier", "title"),
    [("training", "perceptron", ""), ("", "perceptron", ""), ("", "logistic", "After step 1")],
)
def test_a_board_with_no_player_shows_the_step_that_was_asked_about(page, classifier, title):
    student = playing(DeckStep(page, six(classifier), question=question("number", figure="weights after")))
    student.press("Show the answer")
    assert [plot["title"] for plot in student.blocks("plot") if plot.get("editable")] == [title]


def test_a_question_takes_no_change_of_classifier(student):
    student.act("method", "svm")
    assert student.document["method"]["name"] == "perceptron"


def test_own_numbers_wait_for_a_name():
    student = Visitor().opens(quiz(own_numbers=True))
    student.act("step", 1)
    assert student.button("Check") is None
    assert student.press("Start")["notice"] == "Type your name or code first."
    student.act("deck.student", "code 17")
    assert student.button("Check")


def test_a_new_engine_carries_on_from_what_the_browser_kept(student):
    student.answers([[4]])
    student.press("Try again")
    student.act("answer", [[6]])
    again = student.after_a_restart()
    assert (again.document, again.words) == (student.document, student.words)


def test_a_new_tab_goes_to_the_first_question_that_has_no_answer(student):
    student.answers([[5]])
    tab = Visitor().opens(quiz())
    tab.act("deck.sheets", student.open_deck["sheets"])
    assert tab.open_deck["position"] == 2
    assert tab.button("2✓")


def test_an_answer_from_another_tab_leaves_the_edits_on_this_board(student):
    student.answers([[5]])
    other = student.after_a_restart()
    student.act("step", 3)
    student.ask(add(3, 3))
    other.act("step", 2)
    other.answers(1)
    student.act("deck.sheets", other.open_deck["sheets"])
    assert (len(student.document["points"]["x"]), bool(student.button("3✓"))) == (7, True)


def test_answering_in_another_version_of_the_deck_keeps_the_answers_to_this_one(student):
    student.answers([[5]])
    other = Visitor().opens(replace(quiz(), steps=quiz().steps[2:]))
    other.act("deck.sheets", student.open_deck["sheets"])
    other.answers(1)
    assert list(other.open_deck["sheets"][0]["answers"]) == ["count", "choose"]


def test_when_a_host_changes_one_question_the_other_answers_stay():
    student = Visitor(PLAYER.page("deck-quiz", quiz()))
    for position, value in (1, [[5]]), (2, 1):
        student.act("step", position)
        student.answers(value)
    assert student.open_deck["deck"] is None

    look, count, choose, spoil = quiz().steps
    steps = look, replace(count, scene=six(learning_rate=0.5)), replace(choose, words="Reworded"), spoil
    later = student.after_a_restart(PLAYER.page("deck-quiz", replace(quiz(), steps=steps)))
    assert later.button("2")
    assert later.button("3✓")


def test_a_single_step_has_no_way_to_other_steps_and_a_lone_slider_lies_beneath_its_board():
    bare = dict.fromkeys(["Drawing tools", "Formula", "Large figures", "Tables", "The page's own words"], False)
    step = DeckStep("", six("svm"), shows={**bare, "method.C": True})
    viewer = Visitor().opens(Deck(steps=(step,)).alone(step))
    assert [each["label"] for each in viewer.blocks("button")] == ["Reset"]
    assert [each["label"] for each in viewer.blocks("slider")] == ["Cost C"]
    assert not any(group["layout"] == "panel" for group in viewer.blocks("group"))


def test_a_try_that_cannot_earn_the_mark_says_so():
    student = Visitor().opens(quiz())
    student.act("step", 2)
    student.answers(2)
    assert "earns no mark" not in student.words
    student.press("Try again")
    student.answers(1)
    assert "earns no mark" in student.words
