"""Making a deck."""

import re
from dataclasses import replace

import pytest

from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.data.sources import recipe
from linclass_app.limits import MAX_DECK_STEPS
from linclass_app.opening import new_scene, opening_scene
from pages.lessons import LESSONS
from tests.decks.visitors import Visitor, quiz, six

UNDO = {"kind": "undo"}
A_POINT = {"kind": "add", "places": [[1, 1]], "label": 0}


@pytest.fixture
def teacher():
    return Visitor().editing(quiz())


def titles(teacher):
    return [step["title"] for step in teacher.steps]


def test_the_first_capture_starts_a_deck_and_keeps_the_page_the_view_and_the_replays_step():
    teacher = Visitor()
    teacher.adds(six(), "training", "First", vantage={"view": [0, 1, 0, 2], "step": 3})
    [step] = teacher.steps
    assert (step["page"], step["title"], step["vantage"]) == ("training", "First", {"view": [0, 1, 0, 2], "step": 3})
    assert teacher.state["picture"]["viewState"].items() >= step["vantage"].items()


def test_a_step_has_the_classifier_that_its_page_shows():
    teacher = Visitor()
    for page in "", "training", "compare":
        teacher.adds(opening_scene(), page)
    assert [step["scene"]["method"]["name"] for step in teacher.steps] == ["logistic", "perceptron", "least_squares"]


def test_steps_are_moved_copied_and_deleted_and_undo_takes_each_back(teacher):
    before = teacher.steps
    teacher.sets("move", 1)
    assert titles(teacher) == ["Count", "Look", "Choose", "Spoil"]
    teacher.sets("copy")
    teacher.sets("title", "Again")
    assert titles(teacher) == ["Count", "Look", "Again", "Choose", "Spoil"]
    assert len({step["id"] for step in teacher.steps}) == 5
    teacher.act("edit.count.delete")
    assert titles(teacher) == ["Look", "Again", "Choose", "Spoil"]
    teacher.ask(*[UNDO] * 4)
    assert teacher.steps == before


def test_a_deleted_step_can_be_brought_back_after_the_deck_was_played(teacher):
    teacher.sets("delete")
    teacher.press("Play deck")
    teacher.press("Edit")
    teacher.ask(*[UNDO] * 3)
    assert len(teacher.steps) == 4


@pytest.mark.slow
def test_undo_holds_a_bounded_amount_of_decks():
    def large(seed):
        return Deck(
            steps=tuple(DeckStep("", new_scene(recipe("blobs", {"size": 5000, "seed": seed}))) for _ in range(8))
        )

    teacher = Visitor()
    for seed in range(6):
        teacher.editing(large(seed))
    assert 1 < len(teacher.state["histories"]["/deck"]["past"]) <= 3


def test_words_that_arrive_late_go_to_their_own_step(teacher):
    teacher.act("step", 2)
    teacher.act("edit.look.words", "Late")
    assert [step["words"] for step in teacher.steps] == ["Late", "", "", ""]


def test_an_edit_of_the_board_changes_the_step_only_at_retake_and_outlasts_typing(teacher):
    teacher.ask(A_POINT)
    teacher.sets("words", "Seven")
    assert len(teacher.steps[0]["scene"]["points"]["x"]) == 6
    teacher.sets("retake", {"step": 2})
    assert (len(teacher.steps[0]["scene"]["points"]["x"]), teacher.steps[0]["vantage"]) == (7, {"step": 2})


def test_a_capture_in_place_of_a_step_keeps_its_words_and_its_question(teacher):
    teacher.act("edit.count.words", "Mine")
    teacher.adds(six(learning_rate=0.5), "", "New", over="count")
    step = teacher.steps[1]
    assert (step["title"], step["words"], step["question"]["kind"]) == ("New", "Mine", "number")
    assert step["scene"]["method"]["settings"]["learning_rate"] == 0.5


def test_a_ticked_control_shows_and_works_and_an_unticked_panel_goes(teacher):
    assert (len(teacher.blocks("slider")), len(teacher.blocks("formula"))) == (0, 1)
    teacher.sets("show.method.learning_rate", True)
    teacher.sets("show.Formula", False)
    [slider] = teacher.blocks("slider")
    assert teacher.blocks("formula") == []
    teacher.act(slider["name"], 0.1)
    assert teacher.document["method"]["settings"]["learning_rate"] == 0.1


def every_kind_of_step():
    yield from (pytest.param(route, opening_scene(), id=route) for route in ("", "training", "compare"))
    yield pytest.param("", replace(six(), knobs={"worksheet": True}), id="worksheet")
    for lesson in LESSONS:
        yield from (
            pytest.param(lesson.route, lesson.scene(i), id=f"{lesson.route}-{i}") for i in range(len(lesson.steps))
        )


@pytest.mark.parametrize(("route", "scene"), list(every_kind_of_step()))
@pytest.mark.slow
def test_every_tick_of_any_page_changes_what_the_step_shows(route, scene):
    teacher = Visitor()
    teacher.adds(scene, route, "Title")
    teacher.act("deck.tab", "show")

    def shown():
        return teacher.state["picture"]["children"][1]["children"][1]

    ticks = [each for each in teacher.blocks("switch") if ".show." in each["name"]]
    assert ticks
    assert not any(each["label"] in ("Next", "Reset") for each in teacher.blocks("button"))
    for each in ticks:
        before = shown()
        assert "notice" not in teacher.act(each["name"], not each["value"])
        assert shown() != before, each["label"]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.route)
def test_a_lessons_question_is_added_as_a_question(lesson):
    teacher = Visitor()
    teacher.adds(lesson.scene(len(lesson.steps)), lesson.route)
    teacher.press("Show the answer")
    assert lesson.check.problem.answer() in teacher.words


def test_the_editor_says_why_a_question_cannot_be_asked_and_when_its_answer_is_in_doubt(teacher):
    teacher.act("deck.tab", "question")
    teacher.sets("kind", "number")
    teacher.sets("ask.figure", "probability at")
    assert "Perceptron gives no probabilities here." in teacher.words
    teacher.adds(new_scene(recipe("xor", {"size": 20}), six().method), over="look")
    teacher.sets("ask.figure", "updates")
    assert "Perceptron does not converge on these points." in teacher.words
    assert "Fair new numbers were found for 0 of 24" in teacher.words
    assert "lucky guess:** about 100%" in teacher.words


def test_the_editor_gives_the_chance_of_a_lucky_guess_and_a_new_question_varies_widely(teacher):
    teacher.act("deck.tab", "question")
    teacher.sets("kind", "line")
    wide = int(re.search(r"lucky guess:\*\* about (\d+)%", teacher.words)[1])
    teacher.sets("ask.vary_widely", False)
    assert wide < int(re.search(r"lucky guess:\*\* about (\d+)%", teacher.words)[1])
    teacher.sets("kind", "choice")
    teacher.sets("ask.right", 1)
    assert "lucky guess:** 1 in 2" in teacher.words


def test_the_editor_names_a_figure_that_the_board_does_not_have(teacher):
    teacher.sets("words", "{{acuracy}} {{support vectors}}")
    assert "{{acuracy}}: There is no such figure" in teacher.words
    assert "Perceptron has no support vectors" in teacher.words


def test_a_step_too_many_or_too_large_is_refused_and_the_deck_stays():
    full = Visitor().editing(Deck(steps=tuple(DeckStep("", six()) for _ in range(MAX_DECK_STEPS))))
    assert full.adds(six())["notice"] == "A deck holds at most 60 steps."
    assert len(full.steps) == MAX_DECK_STEPS

    heavy, large = Visitor(), new_scene(recipe("blobs", {"size": 5000}))
    notices = [heavy.adds(large).get("notice", "") for _ in range(11)]
    assert "at most 1 MB" in notices[-1]
    assert len(heavy.steps) == notices.count("") > 5


def test_printing_leaves_the_board_and_undo_as_they_were(teacher):
    teacher.ask(A_POINT)
    before, history = teacher.document, teacher.state["histories"]

    def printed(value):
        teacher.ask({"kind": "act", "name": "deck.print", "value": value, "gesture": 1000})
        return teacher.words

    assert "The answer is" not in printed([1, False])
    assert "The answer is **5**" in printed([1, True])
    printed(None)
    assert (teacher.document, teacher.state["histories"]) == (before, history)


def test_a_deck_that_was_handed_out_takes_no_edits():
    student = Visitor().opens(quiz())
    student.act("edit.look.delete")
    student.act("deck.tab", "question")
    assert (len(student.steps), student.open_deck["mode"]) == (4, "playing")


JUNK = [None, True, "junk", -1, 1e12, [], [0, 0], [[]], [["a", "!"]], {"a": 1}, {"page": ""}]


@pytest.mark.slow
def test_junk_from_any_control_of_the_editor_is_refused_with_a_reason_or_taken(teacher, caplog):
    names = [
        f"deck.{each}" for each in ("open", "file", "add", "print", "example", "hand_ins", "sheets", "student", "tab")
    ]
    names += [f"edit.count.{each}" for each in ("move", "retake", "kind", "ask.figure", "show.x", "title", "hidden")]
    for name in [*names, "edit.title", "edit.own_numbers", "step", "advance", "answer", "answer.slide"]:
        for junk in JUNK:
            teacher.editing(quiz()).act("step", 1)
            teacher.act(name, junk)
    assert not caplog.records


@pytest.mark.parametrize(
    ("options", "right"),
    [
        ("Ant\nCat\nDog\nEel", 3),
        ("Dog\nCat\nEel", 1),
        ("Cat\nDogs\nEel", 2),
        ("Dog\nDog\nEel", 2),
        ("Cat\nEel", 0),
        ("Cat\nEel\nFox", 0),
    ],
)
def test_the_mark_follows_its_option_or_is_cleared(teacher, options, right):
    teacher.act("step", 2)
    teacher.sets("ask.options", "Cat\nDog\nEel")
    teacher.sets("ask.right", 2)
    teacher.sets("ask.options", options)
    assert teacher.steps[2]["question"]["settings"]["right"] == right


def test_the_editor_warns_of_words_that_quote_the_answer(teacher):
    teacher.act("step", 1)
    for words, warns in {"{{points}} points": False, "It takes {{ Updates }}.": True}.items():
        teacher.sets("words", words)
        assert ("quote the answer" in teacher.words) == warns


def test_the_editor_says_when_the_board_awaits_a_retake(teacher):
    assert "You have changed the board" not in teacher.words
    teacher.ask(A_POINT)
    assert "You have changed the board" in teacher.words
    teacher.sets("retake", {})
    assert "You have changed the board" not in teacher.words
