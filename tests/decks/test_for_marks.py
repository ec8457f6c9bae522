"""A deck that is handed out for marks."""

import base64
import json
from dataclasses import replace

import orjson
import pytest

from linclass_app.checks import Refused
from linclass_app.course.decks import copies, grading
from linclass_app.course.decks.deck import Purpose
from linclass_app.course.decks.folder import decks_in
from linclass_app.course.decks.saved import decode, encode, read_deck, read_deck_file, write_deck_file
from linclass_app.course.decks.sheet import AnswerSheet, read_sheet
from linclass_app.course.questions import number, pick
from linclass_app.course.questions.kinds import KINDS, question
from linclass_app.room.poll import Poll
from linclass_app.stage.view_state import ViewState
from pages.decks import PAGE, PLAYER, SHIPPED
from tests.decks.visitors import Visitor, as_sent, for_marks, marks_of, quiz, six
from tests.sharing.scenes import FIXTURES
from tests.support.pictures import blocks_of, words_of
from tests.support.problem_set import hand_in

PROBLEMS = for_marks(SHIPPED["deck-problem-set"])
UNDO, REDO = {"kind": "undo"}, {"kind": "redo"}
# What a practice deck answers to. None of it may work here.
PRACTICE_EDITS = ["question.check", "question.give_up", "question.again", "deck.reveal", "deck.start_over"]
TEACHERS_EDITS = [("deck.tab", "question"), ("deck.hand_out", False), ("deck.print", [0, True])]


def sitting(deck, student="Ada"):
    return Visitor().opens(copies.for_students(deck)).signs(student)


def quiz_with_secrets():
    look, count, choose, spoil = quiz().steps
    count = replace(count, afterword="SECRET", words="It takes {{updates}}.", view_state=ViewState(None, 5))
    choose = replace(choose, afterword="SECRET", question=question("choice", right=1, hints="\nSECRET"))
    spoil = replace(spoil, words="It makes {{mistakes}} mistakes, with a margin of {{margin}}.")
    return for_marks(replace(quiz(), steps=(look, replace(count, hidden=False), choose, spoil)))


def with_key(deck, right):
    look, count, choose, spoil = deck.steps
    return replace(deck, steps=(look, count, replace(choose, question=choose.question.changed(right=right)), spoil))


def saved_file(blocks, label):
    [saver] = [each for each in blocks_of(blocks, "saver") if each["name"] == label]
    return base64.b64decode(saver["data"])


def links(blocks):
    return [each["runs"][0][0] for each in blocks_of(blocks, "code") if each["name"] == "link"]


def test_the_students_file_and_link_are_the_same_whichever_option_is_right():
    first, second = (copies.for_students(with_key(quiz_with_secrets(), right)) for right in (1, 2))
    assert (write_deck_file(first), encode(first)) == (write_deck_file(second), encode(second))
    assert b"SECRET" not in write_deck_file(first)
    assert first.steps[1].view_state.step is None
    assert read_deck_file(write_deck_file(first)) == decode(encode(first)) == first


def test_a_folder_serves_the_students_copy_of_a_teachers_file(tmp_path):
    (tmp_path / "test.json").write_bytes(write_deck_file(PROBLEMS))
    assert decks_in(tmp_path, PLAYER.pages) == {"deck-test": copies.for_students(PROBLEMS)}


def test_hand_out_asks_and_the_editor_keeps_the_choice():
    teacher = Visitor().editing(quiz())
    assert saved_file(teacher.dialog("hand_out"), "Deck file") == write_deck_file(quiz())
    blocks = teacher.dialog("hand_out", for_marks=True)
    assert (
        read_deck(teacher.open_deck["deck"])
        == read_deck_file(saved_file(blocks, "Teacher's file"))
        == for_marks(quiz())
    )
    students = read_deck_file(saved_file(blocks, "Students' file"))
    assert decode(links(blocks)[0].partition("deck=")[2]) == students == copies.for_students(for_marks(quiz()))
    assert (
        read_deck_file(saved_file(teacher.dialog("hand_out", release=True), "Answers file")).purpose == Purpose.ANSWERS
    )


def test_hand_out_warns_that_the_menu_shows_the_answer_to_an_examples_choice():
    teacher = Visitor()
    teacher.act("deck.example", "deck-problem-set")
    for is_for_marks in False, True:
        words = words_of(teacher.dialog("hand_out", for_marks=is_for_marks))
        assert ("The example in the menu" in words) == is_for_marks
        assert ("Delete step 6 " in words) == is_for_marks


def test_a_goal_shows_the_fit_before_the_edits_and_says_so():
    step = replace(quiz().steps[3], scene=six("lda", (1, 1)), question=question("goal", goal="flip"))
    student = sitting(for_marks(replace(quiz(), steps=(step,))))
    before = student.blocks("plot")[0]["field"]
    student.gives(0, [-4.5, -4.5, 0])
    assert before
    assert (student.blocks("plot")[0]["field"], student.blocks("plot")[0]["points"]) == (before, 7)
    assert "The regions are those before your edits" in student.words


def edits_on(picture):
    """Of every button, link and table cell."""
    if isinstance(picture, list):
        return [edit for each in picture for edit in edits_on(each)]
    if not isinstance(picture, dict):
        return []
    assert picture.get("type") != "link"
    assert "route" not in picture
    assert picture.get("dialog") in (None, "decks", "print", "table")
    found = [picture["edit"]] if picture.get("edit") else []
    if picture.get("action"):
        found.append({"kind": "act", "name": picture["action"][0], "value": picture["action"][1]})
    return found + edits_on(list(picture.values()))


@pytest.fixture
def nothing_may_be_marked(monkeypatch):
    """Fail if anything asks for a mark, a worked answer or a hint."""
    judged, told = [], []
    for kind in KINDS.values():
        for name in "answer", "working", "hint":
            monkeypatch.setattr(kind, name, lambda *_, name=name: told.append(name))
    monkeypatch.setattr(AnswerSheet, "earns", lambda *arguments: judged.append(arguments))
    yield
    assert (judged, told) == ([], [])


@pytest.mark.parametrize(
    "deck", [pytest.param(PROBLEMS, marks=pytest.mark.slow), quiz_with_secrets()], ids=["problem set", "quiz"]
)
@pytest.mark.parametrize("is_finished", [False, True])
def test_no_button_or_link_of_a_deck_for_marks_leads_to_an_answer_or_a_verdict(
    deck, is_finished, nothing_may_be_marked, caplog
):
    student = sitting(deck)
    for position, step in enumerate(deck.steps):
        if step.question:
            student.gives(position, AnswerSheet.blank(deck, "Ada").problem(deck, step, 0).key)
    file = student.hand_in() if is_finished else None
    pressed = set()
    for position in range(len(deck.steps) + 1):
        student.act("step", position)
        start = student.after_a_restart()
        acts = [*((name, None) for name in PRACTICE_EDITS), *TEACHERS_EDITS, ("deck.print", [position, False])]
        edits = [{"kind": "act", "name": name, "value": value} for name, value in acts]
        for edit in [*edits_on(start.state["picture"]), *edits, UNDO, REDO]:
            if edit.get("name") == "open_step" and edit["value"] != position and json.dumps(edit) in pressed:
                continue
            pressed.add(json.dumps(edit))
            walker = student.after_a_restart()
            walker.ask(edit)
            edits_on(walker.state["picture"])
            assert_tells_nothing(walker, deck)
            if file and walker.open_deck["sheets"][0]["student"]:
                assert read_sheet(walker.open_deck["sheets"][0]).file == file
    assert len(pressed) > 2 * len(deck.steps)
    assert not caplog.records


def assert_tells_nothing(student, deck):
    sent = orjson.dumps(student.state).decode()
    for sign in "SECRET", '"right":', "Right.", "Not right", "✓", "✗", "The answer":
        assert sign not in sent
    position = student.open_deck["position"]
    step = deck.steps[position] if position < len(deck.steps) else None
    if step and step.question and step.question.kind.name != "choice":
        assert student.blocks("stats") + student.blocks("player") + student.blocks("chart") == []
        for board in student.blocks("plot"):
            assert (board["wrong"], board["probed"]) == (None, False)
            assert "right" not in board["description"]


def test_the_other_ways_out_of_a_deck_for_marks_are_closed():
    student = sitting(PROBLEMS)
    scene = student.workspace.scene(student.scene)
    shared = student.dialog("share", what="This step alone", release=True, for_marks=False)
    assert [decode(link.partition("deck=")[2]).purpose for link in links(shared)] == [Purpose.QUESTIONS]
    assert blocks_of(shared, "button") == blocks_of(shared, "choice") == []
    assert [each["name"] for each in blocks_of(shared, "saver")] == ["Students' file"]
    for name in "source", "predictions", "hand_out":
        assert "not offered in a deck for marks" in blocks_of(student.dialog(name), "refusal")[0]["text"]
    with pytest.raises(Refused, match="A room would show the answer"):
        Poll.of(PAGE, scene)
    for claim in "edit", "own":
        entry = {"key": "other", "deck": student.open_deck["deck"], claim: True}
        assert "holds no answers" in student.act("deck.open", entry)["notice"]
    assert "cannot be a step" in student.adds(replace(scene, open_deck=None), "deck")["notice"]


def without_the_answer(picture):
    """A picture but for what shows the student's own response."""
    if isinstance(picture, list):
        return [
            without_the_answer(each) for each in picture if not isinstance(each, dict) or each.get("colour") != "accent"
        ]
    if not isinstance(picture, dict):
        return picture
    own = "value", "chosen", "place"
    return {key: without_the_answer(part) for key, part in picture.items() if key not in own}


def wrong_answer(problem):
    key = problem.key
    if problem.tools == ("erase",):  # another of the same class, since the board's words count each class
        ids, labels = problem.scene.points.ids, problem.scene.points.labels
        return (float(ids[(labels == labels[ids == key[0]]) & (ids != key[0])][0]),)
    if problem.name == "pick":
        return tuple(float(each) for each in problem.scene.points.ids if each not in key)[: len(key)]
    if problem.name == "goal":
        return (*problem.scene.points.X[problem.scene.points.labels == key[2]].mean(axis=0), key[2])
    if problem.name == "line":
        return (-4.0, 4.9, 4.0, 4.8)
    return (float(key[0] == 0), *key[1:]) if problem.name == "number" else (key[0] % 2 + 1,)


@pytest.mark.parametrize("deck", [PROBLEMS, quiz_with_secrets()], ids=["problem set", "quiz"])
def test_a_right_answer_and_a_wrong_one_give_the_same_picture(deck):
    student = sitting(deck)
    for position, step in enumerate(deck.steps):
        if not step.question:
            continue
        problem, pictures = AnswerSheet.blank(deck, "Ada").problem(deck, step, 0), []
        for response, is_right in (problem.key, True), (wrong_answer(problem), False):
            assert problem.judge(problem.read(response)).is_right == is_right
            student.gives(position, response)
            pictures.append(without_the_answer(student.state["picture"] | {"viewState": None}))
        assert pictures[0] == pictures[1], step.title


def test_a_fit_that_the_teacher_shows_is_sent_only_where_the_question_is_to_count_in_its_regions():
    asked = [question("number", figure=name) for name in number.FIGURE.options]
    asked += [question("line"), *(question("pick", which=which) for which in pick.WHICH.options)]
    shown = []
    for each in asked:
        step = replace(quiz().steps[1], page="", scene=six("svm", (1, 1)), question=each, hidden=False)
        student = sitting(for_marks(replace(quiz(), steps=(step,))))
        if student.blocks("plot")[0]["field"]:
            shown.append(each.values["figure"])
    assert shown == ["mistakes", "accuracy", "precision", "recall", "F1"]


def test_an_answer_is_saved_at_once_and_can_be_changed_until_the_student_finishes():
    student = sitting(for_marks(quiz()))
    student.gives(2, [2])
    student.act("answer", 1)
    assert student.open_deck["sheets"][0]["answers"]["choose"]["tries"] == [{"answer": [1]}]
    student.ask(UNDO)
    assert student.open_deck["sheets"][0]["answers"]["choose"]["tries"] == [{"answer": [2]}]
    student.gives(3, [1, 1, 0])
    file = student.hand_in()
    student.ask(UNDO)
    for position, edit in (2, {"kind": "act", "name": "answer", "value": 1}), (3, {"kind": "erase", "ids": [-1]}):
        student.act("step", position)
        assert student.ask(edit)["notice"] == "You have finished, so nothing can be changed."
    assert student.after_a_restart().hand_in() == file
    assert [given["tries"] for given in orjson.loads(file)["answers"].values()] == [
        [{"answer": [2]}],
        [{"answer": [1, 1, 0]}],
    ]


def sat_the_problem_set(student="Ada"):
    """With the second and the last answer wrong, and the third left out."""
    visitor = sitting(PROBLEMS, student)
    for position, step in enumerate(PROBLEMS.steps):
        problem = AnswerSheet.blank(PROBLEMS, student).problem(PROBLEMS, step, 0)
        if position != 2:
            visitor.gives(position, wrong_answer(problem) if position in (1, 9) else problem.key)
    return visitor


def test_the_released_answers_show_the_marks_that_the_grader_gives_with_the_working():
    student = sat_the_problem_set()
    file = student.hand_in()
    assert marks_of(PROBLEMS, file) == [1, 0, None, 1, 1, 1, 1, 1, 1, 0]
    here, elsewhere = (Visitor().opens(copies.released(PROBLEMS)) for _ in range(2))
    assert here.open_deck["id"] == student.open_deck["id"]
    here.act("deck.sheets", student.open_deck["sheets"])
    elsewhere.act("deck.own_file", [as_sent("mine.json", file)])
    for visitor in here, elsewhere.after_a_restart():
        assert "7 of 10 questions right" in visitor.words
        assert all(map(visitor.button, ["1✓", "2✗", "3", "10✗"]))
        for position, said in (0, "**Right.**"), (2, "You gave no answer."), (9, "**Not right.**"):
            visitor.act("step", position)
            assert said in visitor.words
            assert "The answer is" in visitor.words
            assert visitor.button("Try again") is None
        assert "notice" in visitor.act("answer", [[0.5]])
    assert elsewhere.open_deck["sheets"] == []


def test_a_file_cannot_be_opened_before_the_answers_are_released():
    student = sitting(PROBLEMS, "Bo")
    student.act("deck.own_file", [as_sent("friend.json", sat_the_problem_set().hand_in())])
    assert "file" not in student.open_deck
    assert student.open_deck["sheets"][0]["answers"] == {}


def test_a_practice_file_is_refused_and_has_other_numbers_if_it_is_made_to_look_like_one_for_marks():
    practice = hand_in(SHIPPED["deck-problem-set"], "Ada")
    assert "practice answers" in grading.mark(PROBLEMS, "", grading.read_hand_in(practice)).fault
    disguised = replace(grading.read_hand_in(practice), is_for_marks=True, is_handed_in=True)
    assert sum(marks_of(PROBLEMS, disguised.file)) <= 4


def test_a_file_for_marks_holds_one_try_and_no_verdict_that_is_read():
    document = orjson.loads(sat_the_problem_set().hand_in())
    tries = document["answers"][PROBLEMS.steps[1].id]["tries"]
    tries[0]["right"] = True
    assert marks_of(PROBLEMS, orjson.dumps(document))[1] == 0
    tries.append(tries[0])
    assert "The tries" in grading.read_hand_in(orjson.dumps(document))


def test_the_students_copy_cannot_grade():
    file = sitting(PROBLEMS).hand_in()
    assert "holds no answers" in grading.mark(copies.for_students(PROBLEMS), "", grading.read_hand_in(file)).fault


def test_the_teacher_prints_with_or_without_answers_and_the_deck_stays_as_it_was():
    teacher = Visitor().editing(for_marks(quiz()))
    for answers in True, False:
        teacher.act("deck.print", [1, answers])
        assert ("The answer is **5**" in teacher.words) == answers
        assert teacher.open_deck["deck"]["purpose"] == "marks"


def test_version_2_of_a_deck_its_copies_and_its_answers_still_give_the_same_marks():
    deck = read_deck_file((FIXTURES / "deck-v2.json").read_bytes())
    students = read_deck_file((FIXTURES / "deck-v2-questions.json").read_bytes())
    assert decode((FIXTURES / "deck-link-v2.txt").read_text().strip()) == students == copies.for_students(deck)
    marked = grading.mark(deck, "", grading.read_hand_in((FIXTURES / "answers-v2.json").read_bytes()))
    assert marked.earned == [1, 1, 0]
    assert marked.remarks == [
        "The student started under the name “s1402”.",
        "Step 2 is marked on its earlier version.",
        "Step 3 is marked on its earlier version.",
    ]


def test_the_numbers_for_marks_and_after_starting_over_never_change():
    deck = read_deck_file((FIXTURES / "deck-v1.json").read_bytes())
    assert marks_of(for_marks(deck), (FIXTURES / "answers-v2-marks.json").read_bytes()) == [1] * 10
    assert marks_of(deck, (FIXTURES / "answers-v2-practice.json").read_bytes()) == [1] * 10


def test_a_double_click_on_the_way_to_a_step_does_not_erase_its_answer():
    student = sitting(for_marks(quiz()))
    student.gives(2, [2])
    student.press("Hand in")
    name, position = student.blocks("table")[0]["rows"][1][0]["action"]
    for edit in student.button("3•")["edit"], {"kind": "act", "name": name, "value": position}:
        student.ask(edit)
        student.ask(edit)
        assert student.open_deck["position"] == 2
        assert list(student.open_deck["sheets"][0]["answers"]) == ["choose"]
        student.press("Hand in")
