"""A room's points, its guards and what it keeps."""

import random

import pytest

from linclass_app.checks import Refused
from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.room import state
from linclass_app.room.state import DoorLocked, Sent, door_number
from pages import decks
from pages.lessons import LESSONS
from tests.decks.visitors import quiz, six
from tests.rooms.hall import PAGES, REDO, UNDO, Hall, asked
from tests.support.pictures import blocks_of


def test_a_room_starts_on_an_empty_board_gathering_points_but_elsewhere_by_following(hall):
    assert (hall.room.mode, hall.places) == ("add", [])
    elsewhere = Hall("")
    elsewhere.command("begin")
    assert (elsewhere.room.mode, len(elsewhere.places)) == ("follow", 200)


def test_a_board_that_the_teacher_has_prepared_stays():
    hall = Hall()
    hall.ask({"kind": "add", "places": [[1, 1]], "label": 0})
    hall.command("begin")
    assert len(hall.places) == 201


def test_a_burst_of_edits_is_one_picture(hall):
    for student in range(3):
        edit = {"kind": "add", "places": [[student, 0]], "label": student % 2, "round": hall.room.round}
        hall.room.inbox.append(Sent(hall.members[student], 1, edit))
    before = len(hall.frames)
    hall.answer()
    assert (len(hall.frames) - before, len(hall.places)) == (1, 3)


def test_the_allowance_the_freeze_and_the_assigned_classes(hall):
    hall.command("allowance", 1)
    hall.command("dealt", True)
    assert [hall.adds(student, student, 0, label=1) for student in range(3)] == [""] * 3
    assert hall.document["points"]["label"] == [0, 1, 0]
    assert hall.adds(0, 4, 4) == "You have placed your 1 point. Drag one, or erase one."
    hall.command("frozen", True)
    assert hall.does(0, {"kind": "erase", "ids": [hall.first_id(0)]}) == "The teacher has frozen the board."
    assert len(hall.places) == 3


def test_a_student_can_neither_steer_nor_touch_anothers_points(hall):
    hall.ask({"kind": "add", "places": [[3, 3]], "label": 1})
    hall.adds(0, 1, 1)
    before, settings = hall.document, dict(hall.room.settings)
    for point in hall.first_id(0), -1:
        assert hall.does(1, {"kind": "move", "id": point, "place": [0, 0]}) == "That point is not yours."
        assert hall.does(1, {"kind": "erase", "ids": [point]}) == "That point is not yours."
    steering = {"room.mode": "ask", "room.end": None, "method": "knn", "data.class.0": "words", "step": 1}
    edits = [{"kind": "act", "name": name, "value": value} for name, value in steering.items()]
    edits += [
        {"kind": kind, "ids": [-1], "class": "words", "text": "1,2,words"}
        for kind in ("clear", "undo", "relabel", "paste")
    ]
    assert all(hall.does(1, edit) for edit in edits)
    assert (hall.document, dict(hall.room.settings)) == (before, settings)


def test_an_added_point_cannot_take_anothers_id(hall):
    hall.does(1, {"kind": "add", "places": [[1, 1]], "label": 0, "id": hall.first_id(0)})
    assert hall.document["points"]["id"] == [hall.room.ids_of(hall.members[1])[-1]]


def test_junk_from_a_phone_raises_nothing_in_any_mode(hall, caplog):
    junk = [None, True, "x", -1, 1e300, [], [[]], [[1e300, 0]], [None], {}, [[1, 2], [3, 4]]]
    halls = [hall, *(asked(step) for step in decks.SHIPPED["deck-problem-set"].steps)]
    chance = random.Random(0)
    for each in halls:
        for _ in range(60):
            edit = {key: chance.choice(junk) for key in ("id", "ids", "place", "places", "label", "value")}
            name = chance.choice(["answer", "answer.slide", "point", "send", 7])
            each.does(0, {**edit, "kind": chance.choice(["add", "move", "erase", "act", []]), "name": name})
    assert not caplog.records


def test_named_axes_and_typed_values_make_a_data_set(hall):
    hall.command("data.axis.0", "height")
    hall.command("ranges", [[140, 210], [30, 50]])
    typed = {"kind": "act", "name": "point", "label": 1}
    assert hall.does(0, {**typed, "value": [[1.72, 41]]}) == "“height” runs from 140 to 210 on this board."
    assert hall.does(0, {**typed, "value": [[172.5, 41]]}) == ""
    hall.adds(1, 1e9, 0)
    assert hall.places == [(172.5, 41), (210, 30)]
    assert "height" in hall.sent_to(2)


def test_the_teacher_undoes_their_own_edits_and_not_the_students(hall):
    hall.adds(0, 1, 1)
    hall.ask({"kind": "add", "places": [[-4, -4]], "label": 1})
    hall.adds(1, 2, 2)
    hall.does(0, {"kind": "move", "id": hall.first_id(0), "place": [1, 3]})
    hall.ask(UNDO)
    assert hall.places == [(1, 3), (2, 2)]
    hall.adds(2, 3, 3)
    hall.ask(REDO)
    assert hall.places == [(-4, -4), (1, 3), (2, 2), (3, 3)]


def test_undoing_a_clear_brings_the_students_points_back_beside_newer_ones(hall):
    hall.adds(0, 1, 1)
    hall.ask({"kind": "clear"})
    hall.adds(1, 2, 2)
    hall.ask(UNDO)
    assert hall.places == [(1, 1), (2, 2)]


def test_undo_never_takes_away_what_a_student_has_placed_since(hall):
    hall.adds(0, 1, 1)
    hall.ask({"kind": "clear"})
    hall.ask({"kind": "add_class"})
    hall.adds(0, 2, 2, label=2)
    for edit in UNDO, UNDO, REDO, REDO:
        hall.ask(edit)
        assert (hall.places, hall.document["points"]["label"]) == ([(2, 2)], [2])


def test_a_typed_point_is_neither_doubled_nor_in_the_way_of_a_tap(hall):
    typed = {"kind": "act", "name": "point", "label": 0, "value": [[1, 1]]}
    assert [hall.does(0, typed) for _ in range(2)] == ["", "You have a point at those values already."]
    hall.does(0, {"kind": "add", "places": [[2, 2]], "label": 0, "id": hall.first_id(0)})
    assert hall.places == [(1, 1), (2, 2)]


def test_a_student_never_runs_out_of_ids(hall):
    hall.adds(0, 0, 0)
    for turn in range(1, 100):
        assert hall.adds(0, turn / 100, 0) == ""
        hall.does(0, {"kind": "erase", "ids": hall.document["points"]["id"][:1]})
    assert hall.places == [(0.99, 0)]


def test_a_full_room_gives_out_the_place_of_someone_who_left_nothing(hall, monkeypatch):
    monkeypatch.setattr(state, "MAX_MEMBERS", 3)
    hall.adds(0, 1, 1)
    hall.members[1].is_here = True
    hall.room.admit("a latecomer").is_here = True
    assert hall.room.member("a latecomer").number == 2
    with pytest.raises(Refused, match="room is full"):
        hall.room.admit("another")


def test_a_point_keeps_its_class_when_a_change_of_the_positive_class_is_undone(hall):
    hall.adds(0, 1, 1, 0)
    hall.adds(1, 2, 2, 1)
    hall.act("data.positive", 0)
    hall.adds(2, 3, 3, hall.document["classes"].index("A"))
    hall.ask(UNDO)
    points = hall.document["points"]
    assert {x: hall.document["classes"][k] for x, k in zip(points["x"], points["label"], strict=True)} == {
        1: "A",
        2: "B",
        3: "A",
    }


def test_a_point_or_a_student_is_removed_and_can_be_let_back(hall):
    for student, x in (0, 1), (0, 2), (1, 3), (1, 4):
        hall.adds(student, x, 0)
    hall.command("removing", "point")
    hall.command("remove", hall.first_id(1))
    hall.command("removing", "member")
    hall.command("remove", hall.first_id(0))
    assert hall.places == [(4, 0)]
    assert hall.adds(0, 1, 1)
    with pytest.raises(Refused, match="removed you"):
        hall.room.admit("secret 0")
    hall.command("readmit")
    assert hall.room.admit("secret 0") is hall.members[0]


def test_after_a_removal_newcomers_wait_until_the_teacher_lets_each_in(hall):
    hall.adds(0, 1, 1)
    hall.command("removing", "member")
    hall.command("remove", hall.first_id(0))
    for secret in "the same student in a private tab", "a latecomer":
        with pytest.raises(DoorLocked, match=str(door_number(secret))):
            hall.room.admit(secret)
    hall.command("let_in", door_number("a latecomer"))
    assert hall.room.admit("a latecomer").number == 3
    with pytest.raises(DoorLocked):
        hall.room.admit("the same student in a private tab")


def test_ranges_that_would_hide_points_are_refused(hall):
    hall.adds(0, 1, 1)
    assert "leave 1 point off the board" in hall.command("ranges", [[140, 210], [30, 50]])["notice"]


def test_a_late_edit_lands_on_nothing_else():
    hall = asked(quiz().steps[3])
    assert "gone to another step" in hall.does(
        0, {"kind": "add", "places": [[1, 1]], "label": 0, "round": "question 0"}
    )
    assert hall.room.poll.responses == {}


def test_a_locked_step_takes_no_points():
    hall = Hall("deck")
    hall.act("deck.open", {"key": "mine", "deck": Deck("Talk", (DeckStep("", six(), locked=True),)).document})
    hall.command("mode", "add")
    assert hall.adds(0, 1, 1) == "The points of this step are locked."
    assert "No points can be added" in hall.sent_to(0)


def every_page():
    for page in PAGES[:5]:
        yield pytest.param(page.route, None, id=page.route or "playground")
    for lesson in LESSONS:
        yield from (pytest.param(lesson.route, i, id=f"{lesson.route}-{i}") for i in range(len(lesson.titles)))


@pytest.mark.parametrize(("route", "step"), list(every_page()))
def test_every_page_can_be_followed_added_to_and_left_by_the_remote(route, step, caplog):
    hall = Hall(route)
    if route == "experiments":
        hall.act("experiment_presses", 1)
    if step:
        hall.act("step", step)
    followed = hall.frames[-1].view.shared["picture"]
    assert any(blocks_of(followed, kind) for kind in ("plot", "chart", "images"))
    assert all(plot["locked"] and not plot["click"] for plot in blocks_of(followed, "plot"))
    assert not [
        each for kind in ("slider", "switch", "choice", "menu", "toolbar") for each in blocks_of(followed, kind)
    ]
    assert all(button["disabled"] for button in blocks_of(followed, "button"))
    hall.command("next")
    hall.adds(0, 0.5, 0.5)
    for _ in range(3):
        hall.command("next")
        if hall.room.mode == "follow":
            break
    assert hall.room.mode == "follow"
    assert not caplog.records
