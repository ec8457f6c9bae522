"""Changing a deck that students already have."""

from dataclasses import replace

import pytest

from linclass_app.course.decks import copies, grading
from linclass_app.course.decks.saved import decode, encode, read_deck, read_deck_file, write_deck_file
from linclass_app.course.decks.sheet import AnswerSheet, Try
from linclass_app.course.questions.kinds import question
from pages.decks import SHIPPED
from tests.decks.visitors import Visitor, for_marks, marks_of, quiz, six
from tests.support.problem_set import hand_in

ANIMALS = question("choice", options="Cat\nDog\nEel", right=2)
DISTANCE = question("number", figure="distance at", tolerance=0.1)
WARNING = "Students may have this question."


def asking(asked, own_numbers=False):
    step = replace(quiz().steps[1], page="", scene=six("lda", (1, 1)), question=asked)
    return replace(quiz(own_numbers), steps=(step,))


def changed(deck, *edits):
    """The deck's file after these edits in the editor, as it is read again."""
    teacher = Visitor().editing(deck)
    for path, value in edits:
        if path == "board":
            teacher.adds(value, over="count")
        elif path == "hand out":
            teacher.dialog("hand_out")
        elif path == "own_numbers":
            teacher.act("edit.own_numbers", value)
        else:
            assert "notice" not in teacher.sets(path, value)
    return read_deck_file(write_deck_file(read_deck(teacher.open_deck["deck"])))


def answered(deck, *responses):
    sheet = AnswerSheet.blank(deck, "Ada")
    for response in responses:
        is_right = sheet.earns(deck, deck.steps[0], len(sheet.tries(deck, deck.steps[0])), response)
        sheet = sheet.with_try(deck, deck.steps[0], Try(response, is_right))
    return sheet


def is_right_for_both(deck, sheet):
    """What the grader says, once the student's page has been seen to say the same."""
    [earned] = marks_of(deck, sheet.file)
    student = Visitor().opens(copies.released(deck) if deck.is_for_marks else deck)
    student.act("deck.sheets", [sheet.document])
    assert f"{int(bool(earned))} of 1 question right" in student.words
    student.press("1✓" if earned else "1✗")
    assert ("**Right.**" if earned else "**Not right.**") in student.words
    return bool(earned)


@pytest.mark.parametrize("purpose", [lambda deck: deck, for_marks], ids=["practice", "marks"])
@pytest.mark.parametrize(
    ("edits", "right"),
    [
        ([("ask.options", "Cat\nDog.\nEel")], 2),
        ([("ask.options", "Cat\nA hound\nEel"), ("hand out", None), ("ask.options", "Ant\nCat\nA hound\nEel")], 2),
        ([("ask.options", "Eel\nCat\nDog")], 2),
        ([("ask.right", 3)], 3),
        ([("ask.options", "Eel\nCat\nDog"), ("ask.right", 1)], 3),
        ([("ask.options", "A kitten\nDog\nEel"), ("ask.right", 1)], 1),
        ([("ask.options", "Ant\nCat.\nDog.\nEel."), ("ask.right", 2)], 1),
        ([("ask.options", "One\nTwo\nThree"), ("ask.right", 1)], 2),
        ([("board", six(learning_rate=0.5)), ("ask.right", 3)], 2),
        ([("kind", "line")], 2),
        ([("ask.options", "Dog.\nCat.\nEel"), ("ask.right", 1)], 2),
        ([("ask.options", "Cat\nA hound\nEel\nFox"), ("ask.right", 1), ("ask.right", 2)], 2),
    ],
    ids=range(12),
)
def test_rewording_keeps_the_marks_and_a_corrected_key_follows_its_option(purpose, edits, right):
    deck = purpose(asking(ANIMALS))
    later = changed(deck, *edits)
    marks = [is_right_for_both(later, answered(deck, (option,))) for option in (1.0, 2.0, 3.0)]
    assert marks == [option == right for option in (1, 2, 3)]


@pytest.mark.parametrize("own_numbers", [False, True])
@pytest.mark.parametrize("edit", [("board", six("svm", (2, 2))), ("ask.figure", "score at"), ("own_numbers", None)])
def test_answers_to_each_version_are_marked_on_that_version(own_numbers, edit):
    deck = asking(DISTANCE, own_numbers)
    later = changed(deck, ("own_numbers", not own_numbers) if edit[1] is None else edit)
    assert decode(encode(later)) == later
    keys = [answered(each).problem(each, each.steps[0], 0).key for each in (deck, later)]
    for version, own, other in (deck, *keys), (later, *reversed(keys)):
        assert is_right_for_both(later, answered(version, own))
        assert not is_right_for_both(later, answered(version, other))


@pytest.mark.parametrize("tolerance", [0.001, 1.0])
def test_another_tolerance_takes_no_mark_away_and_changes_no_later_numbers(tolerance):
    deck = asking(DISTANCE, own_numbers=True)
    later = changed(deck, ("ask.tolerance", tolerance))
    sheet = answered(deck, (), ())
    [key] = sheet.problem(deck, deck.steps[0], 2).key
    assert marks_of(later, answered(deck, (), (), (key + 0.09,)).file) == [3]
    assert marks_of(later, answered(deck, (), (), (key + 0.5,)).file) == [3 if tolerance == 1 else 0]


def test_a_student_who_has_not_finished_keeps_their_version_until_they_reset_it():
    deck = for_marks(asking(ANIMALS))
    student = Visitor().opens(copies.for_students(changed(deck, ("ask.options", "Ant\nCat\nDog\nEel"))))
    student.act("deck.sheets", [answered(deck, (2.0,)).document])
    student.act("step", 0)
    assert "Your answer still counts" in student.words
    assert (student.button("Dog")["chosen"], student.button("Ant")) == (True, None)
    student.press("Reset")
    assert student.button("Ant")


def test_only_a_version_that_may_have_been_handed_out_is_kept_and_warned_of():
    teacher = Visitor()
    teacher.adds(six())
    teacher.sets("kind", "choice")
    for path, value in ("ask.right", 1), ("ask.options", "Yes\nNo!"):
        teacher.sets(path, value)
    assert WARNING not in teacher.words
    for send in lambda: teacher.dialog("hand_out"), lambda: teacher.act("deck.saved", True):
        kept = teacher.steps[0].get("earlier", [])
        options = teacher.steps[0]["question"]["settings"]["options"]
        send()
        assert WARNING in teacher.words
        for typed in "?", "??":
            teacher.sets("ask.options", options + typed)
        assert [each["question"]["settings"]["options"] for each in teacher.steps[0]["earlier"][len(kept) :]] == [
            options
        ]
    teacher.act("deck.tab", "question")
    teacher.press("No student has it")
    assert "earlier" not in teacher.steps[0]
    assert WARNING not in teacher.words


def test_undo_does_not_go_back_past_a_hand_out():
    teacher = Visitor().editing(asking(ANIMALS))
    teacher.sets("ask.options", "Cat\nDog!\nEel")
    assert teacher.state["canUndo"]
    teacher.dialog("hand_out")
    assert not teacher.state["canUndo"]


def test_the_editors_copy_of_the_problem_set_marks_answers_to_the_one_in_the_menu_and_a_copy_of_that_does_not():
    teacher = Visitor()
    teacher.act("deck.example", "deck-problem-set")
    file = hand_in(SHIPPED["deck-problem-set"], "Ada")
    assert marks_of(read_deck(teacher.open_deck["deck"]), file) == [1] * 10
    teacher.act("deck.open", {"key": "copy", "own": True, "copy": True, "deck": teacher.open_deck["deck"]})
    marked = grading.mark(read_deck(teacher.open_deck["deck"]), "", grading.read_hand_in(file))
    assert marked.fault == "These are answers to another deck."


def test_the_example_is_handed_out_for_marks_without_its_earlier_questions():
    teacher = Visitor()
    teacher.act("deck.example", "deck-problem-set")
    assert any("earlier" in step for step in teacher.steps)
    teacher.act("deck.hand_out", True)
    assert not any("earlier" in step for step in teacher.steps)
    assert teacher.open_deck["deck"]["based_on"]
