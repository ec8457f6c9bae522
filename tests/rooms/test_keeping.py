"""What a room keeps, through reloads, cuts and restarts."""

import json
import random
from dataclasses import replace

import pytest

from linclass_app.checks import Refused
from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.questions.kinds import question
from linclass_app.engine.workspace import Workspace
from linclass_app.hosts.server.wire import encode
from linclass_app.limits import MAX_KEPT_ROOM_BYTES, MAX_MEMBERS
from linclass_app.room import boards, record, students
from linclass_app.room.hosting import Hosting
from linclass_app.room.saved import read_room
from linclass_app.room.state import Room, Sent
from tests.decks.visitors import six
from tests.rooms.hall import CODE, PAGES, UNDO, Hall, asked
from tests.sharing.scenes import FIXTURES
from tests.support.stage_client import StageClient

LINE = [-4, -4, 4, 4]
CHOICES = [DeckStep("", six(), words=words, question=question("choice", right=1)) for words in ("This?", "That?")]
DECK = Deck("Talk", (DeckStep("", six()), DeckStep("", six()), *CHOICES))


def gathering_on_a_step(route):
    hall = Hall(route)
    hall.act("step", 2)
    hall.command("mode", "add")
    assert hall.adds(0, 0.5, 0.5) == ""
    return hall


@pytest.mark.parametrize("route", ["least-squares", "deck-lecture"])
@pytest.mark.parametrize("restarts", [False, True])
def test_a_step_has_the_classs_points_when_the_teacher_comes_back_to_it(route, restarts):
    hall = gathering_on_a_step(route)
    hall.act("advance", 1)
    hall = hall.restarted() if restarts else hall
    assert (0.5, 0.5) not in hall.places
    hall.act("advance", -1)
    assert (0.5, 0.5) in hall.places
    hall.act("step", 2)  # Reset
    assert (0.5, 0.5) not in hall.places


def test_undoing_a_change_of_step_leaves_each_steps_points_on_it():
    hall = gathering_on_a_step("least-squares")
    hall.act("advance", -1)
    hall.adds(1, 1.5, 1.5)
    hall.ask(UNDO)
    assert ((0.5, 0.5) in hall.places, (1.5, 1.5) in hall.places) == (True, False)
    hall.act("advance", -1)
    assert ((0.5, 0.5) in hall.places, (1.5, 1.5) in hall.places) == (False, True)


def test_a_removed_students_points_go_from_every_step():
    hall = gathering_on_a_step("least-squares")
    hall.act("advance", -1)
    hall.adds(0, 1.5, 1.5)
    hall.command("removing", "member")
    hall.command("remove", hall.first_id(0))
    hall.act("advance", 1)
    assert (0.5, 0.5) not in hall.places


def test_a_room_that_is_full_of_points_refuses_more(monkeypatch):
    monkeypatch.setattr(students, "MAX_ROOM_POINTS", 1)
    hall = gathering_on_a_step("least-squares")
    hall.act("advance", -1)
    assert "on all its steps together" in hall.adds(1, 1, 1)


def test_points_that_come_during_one_picture_count_towards_a_rooms_limit(hall, monkeypatch):
    monkeypatch.setattr(students, "MAX_ROOM_POINTS", 2)
    for member in hall.members:
        hall.room.inbox.append(Sent(member, 1, {"kind": "add", "places": [[1, 1]], "label": 0, "round": "main"}))
    hall.answer()
    assert len(hall.places) == 2
    assert [sent.member for sent in hall.frames[-1].refused] == hall.members[2:]


def test_a_room_that_is_opened_again_on_other_data_adds_nothing_to_it(hall):
    hall.adds(0, 1, 1)
    assert len(Hall("", kept=hall.room).places) == 200


def test_a_room_that_is_opened_again_on_an_earlier_scene_leaves_that_entry_whole(hall):
    hall.adds(0, 1, 1)
    earlier = hall.document
    hall.ask({"kind": "clear"})
    assert Hall(kept=read_room(CODE, hall.state["room"]["kept"]), saved={"main": earlier}).places == [(1, 1)]
    hall.adds(0, 2, 2)
    again = Hall(kept=hall.room, saved={"main": earlier})
    assert again.places == [(2, 2)]
    [left] = again.state["histories"]["main"]["left"].values()
    assert left["document"]["points"] == earlier["points"]
    again.ask(UNDO)
    assert again.places == [(1, 1)]


def gathering_on(deck):
    hall = Hall("deck")
    hall.act("deck.open", {"key": "mine", "own": True, "deck": deck.document})
    hall.command("mode", "add")
    assert hall.adds(0, 0.5, 0.5) == ""
    return hall


def test_a_copy_of_a_deck_does_not_have_the_points_of_the_original():
    hall = gathering_on(DECK)
    hall.act("deck.open", {"key": "copy", "deck": replace(DECK, id="copy").document})
    assert (0.5, 0.5) not in hall.places
    hall.act("deck.open", {"key": "mine", "deck": DECK.document})
    assert (0.5, 0.5) in hall.places


def test_a_point_that_is_added_while_the_deck_is_printed_goes_to_its_step():
    hall = gathering_on(DECK)
    hall.act("deck.print", [1, False])
    assert hall.adds(1, 1.5, 0.5) == ""
    hall.act("deck.print", None)
    assert {(0.5, 0.5), (1.5, 0.5)} <= set(hall.places)


def test_steps_that_were_only_shown_do_not_pile_up_in_a_room(monkeypatch):
    monkeypatch.setattr(boards, "MOST_EMPTY_BOARDS", 2)
    hall = gathering_on(Deck("Long", tuple(DeckStep("", six()) for _ in range(6))))
    for _ in range(5):
        hall.act("advance", 1)
    assert [len(board.scene.points) for board in hall.room.boards.values()] == [1, 0, 0]


def test_the_teachers_browser_has_nothing_to_store_when_only_the_classifier_changes(hall):
    hall.adds(0, 1, 1)
    kept, method = hall.state["room"]["kept"], hall.document["method"]
    hall.act("method", "least_squares")
    assert hall.document["method"] != method
    assert hall.state["room"]["kept"] == kept


def test_the_fullest_record_leaves_half_of_the_kept_rooms_message_free():
    rows = tuple((member, "−" * record.LONGEST_ANSWER, True) for member in range(MAX_MEMBERS))
    room = Room(CODE)
    while not record.is_full(room.record):
        room.record = record.extended(room.record, record.Asked(len(room.record), "Long", rows))
    assert len(encode(room.document).encode()) < MAX_KEPT_ROOM_BYTES / 2
    assert [each.rows for each in read_room(CODE, json.loads(encode(room.document))).record] == [rows, rows]


@pytest.mark.parametrize("restarts", [False, True])
def test_a_question_that_was_left_unrevealed_carries_on_and_is_recorded_once(restarts):
    hall = Hall("")
    hall.command("mode", "ask")
    hall.answers(0, LINE)
    hall.command("next")
    assert (hall.room.mode, len(hall.room.record)) == ("follow", 1)
    hall = hall.restarted() if restarts else hall
    hall.command("mode", "ask")
    hall.answers(1, LINE)
    hall.command("reveal")
    assert [[member for member, _, _ in each.rows] for each in hall.room.record] == [[0, 1]]


def test_a_room_that_is_full_of_answers_drops_none_and_asks_again_once_they_are_deleted():
    hall = Hall("")
    rows = tuple((member, "1", True) for member in range(1000))
    hall.room.record = full = tuple(record.Asked(number, "Earlier", rows) for number in range(10))
    assert "save them and then delete them" in hall.command("mode", "ask")["notice"]
    assert (hall.room.mode, hall.room.record) == ("follow", full)
    assert record.answers_in(hall.restarted().room.record) == 10_000
    assert "Delete 10,000 answers" in encode(hall.state["picture"])
    hall.command("delete_answers")
    hall.command("mode", "ask")
    assert (hall.room.mode, hall.room.record) == ("ask", ())


def test_ending_a_room_hands_over_every_answer_even_to_the_open_question():
    hall = asked(CHOICES[0])
    hall.answers(2, 1)
    hall.command("end")
    name, contents = hall.state["room"]["answers"]
    assert (name, contents.splitlines()[1].split(",")[2]) == (f"room-{CODE}-answers.csv", "3")


def test_a_new_server_carries_on_from_what_the_teachers_browser_kept(hall):
    hall.adds(0, -1, 0, 0)
    hall.adds(1, 1, 0, 1)
    hall.command("locked", True)
    hall.command("mode", "ask")
    hall.answers(1, [0, -1, 0, 1])
    again = hall.restarted()
    assert again.state["room"]["kept"] == hall.state["room"]["kept"] | {"hostings": 2}
    assert again.sent_to(1) == hall.sent_to(1)
    with pytest.raises(Refused, match="locked the door"):
        again.room.admit("a stranger")


def test_a_teacher_who_reloads_loses_none_of_the_students_last_edits(hall):
    hall.adds(0, 1, 1)
    kept = hall.document
    hall.adds(1, 2, 2)
    again = Hall(kept=hall.room, saved={"main": kept})
    assert (again.places, again.state["canUndo"]) == ([(1, 1), (2, 2)], False)


def kept_room(version):
    return json.loads((FIXTURES / f"room-v{version}.json").read_text())["kept"]


def test_version_1_of_a_kept_room_opens_whole():
    kept = kept_room(1)
    room = read_room(CODE, kept)
    assert (room.mode, room.poll.responses) == ("ask", {1: (0, -1, 0, 1)})
    assert (room.admit("secret 1").number, len(room.record)) == (1, 1)
    hall = Hall(kept=room, saved={"main": kept["poll"]["step"]["scene"]})
    hall.command("reveal")
    assert hall.places == [(-1, 0), (1, 0)]
    assert [each.rows for each in room.record] == [
        ((0, "through (0 0) and (1 1)", False),),
        ((1, "through (0 -1) and (0 1)", True),),
    ]


def test_version_2_of_a_kept_room_opens_whole():
    room = read_room("3fdpdgkv", kept_room(2))
    assert (room.poll.responses, room.admit("secret 1").last_edit) == ({1: (0, -1, 0, 1)}, 1)
    assert [each.responses for each in room.record] == [{0: tuple(LINE)}]
    hall = Hall("least-squares", kept=room)
    hall.act("step", 2)
    assert (0.5, 0.5) in hall.places


class Lecture(StageClient):
    """A teacher's browser and three phones do things at random. `points` and `answers` are what the room must have.

    Nothing is drawn, so it is quick. A phone sends its edits as static/js/room/phone-transport.js does.
    """

    BOARDS = (("room", None), ("least-squares", 0), ("least-squares", 1), ("deck", 0), ("deck", 1))
    QUESTIONS = (("deck", 2), ("deck", 3))

    def __init__(self, seed):
        super().__init__("room")
        self.random, self.room, self.workspace = random.Random(seed), Room(CODE), Workspace(PAGES)
        self.place, self.documents = self.BOARDS[0], {}
        self.outboxes = [[] for _ in range(3)]
        self.points = {board: {} for board in self.BOARDS}
        self.answers, self.revealed = {}, []
        self.connect({})
        self.act(("room.mode", "add"))

    # The teacher's browser

    def connect(self, saved):
        self.conversation, self.state = Hosting(self.workspace, "teacher", self.room, "", lambda _: None), {}
        self.conversation.receive(self.request(saved=saved))
        self.hear()

    def hear(self):
        self.conversation.apply()
        self.take(json.loads(encode(self.conversation.answer())))
        self.documents = {**self.documents, **self.state["documents"]}

    def act(self, *acts):
        self.conversation.receive(self.request(*({"kind": "act", "name": name, "value": each} for name, each in acts)))
        self.hear()

    def go(self, place):
        self.place, (self.page, step) = place, place
        self.scene = self.workspace.page(self.page).scene
        self.act()
        if self.page == "deck" and not self.document.get("papers"):
            self.act(("deck.open", {"key": "mine", "deck": DECK.document}))
        if step is not None:  # by way of another step, all in one request
            here = self.document["papers"]["position"] if self.page == "deck" else self.document["knobs"]["step"]
            detour = next(each for each in range(3) if each not in (here, step))
            self.act(("step", detour), ("step", step))

    def step(self):
        if self.room.mode != "add":
            self.deliver()
            self.act(("room.mode", "add"))
        self.go(self.random.choice(self.BOARDS))

    def ask(self):
        self.deliver()
        self.act(("room.mode", "follow"))
        self.go(self.random.choice(self.QUESTIONS))
        self.act(("room.mode", "ask"))
        assert self.room.poll.responses == self.answers.setdefault(self.place, {})

    def reveal(self):
        if self.room.poll and not self.room.poll.is_revealed:
            self.deliver()
            self.act(("room.reveal", None))
            self.revealed.append(self.answers.pop(self.place))

    # What goes wrong

    def cut(self):
        self.connect(self.documents)

    def reload(self):
        self.workspace = Workspace(PAGES)
        self.connect(self.documents)

    def close_the_tab(self):
        """The new one has the visitor's own scene, and none of a lesson's or a deck's."""
        self.deliver()
        self.documents, self.page, self.scene = {"main": self.documents["main"]}, "room", "main"
        self.reload()
        self.step()

    def restart(self):
        """The phones are told that their edits were applied, but the teacher's browser never hears of them."""
        self.send()
        self.conversation.apply()
        self.room = read_room(CODE, self.state["room"]["kept"])
        self.reload()

    # The phones

    def member(self, student):
        return [self.room.admit(f"secret {each}") for each in range(3)][student]

    def edit(self):
        """It waits in the phone's outbox until `send`."""
        student, place = self.random.randrange(3), [self.random.uniform(-1, 1) for _ in "xy"]
        if self.room.poll and self.room.poll.is_revealed:
            return
        if self.room.poll:
            edit = {"kind": "act", "name": "answer", "value": self.random.choice([1, 2])}
            self.answers[self.place][student] = (edit["value"],)
        else:
            points, point = self.points[self.place], self.random.choice(self.room.ids_of(self.member(student))[:3])
            kind = self.random.choice(["move", "erase"]) if point in points else "add"
            edit = {"kind": kind, "id": point, "ids": [point], "place": place, "places": [place], "label": student % 2}
            points[point] = tuple(place)
            if kind == "erase":
                del points[point]
        self.outboxes[student].append({**edit, "round": self.room.round})

    def send(self):
        for student, outbox in enumerate(self.outboxes):
            member = self.member(student)
            for number, edit in list(enumerate(outbox, 1))[member.last_edit :]:
                self.room.inbox.append(Sent(member, number, edit))
            member.last_edit = len(outbox)

    def deliver(self):
        self.send()
        self.hear()

    def students_points(self):
        points = self.document["points"]
        places = zip(points["id"], points["x"], points["y"], strict=True)
        return {point: (x, y) for point, x, y in places if point in self.room.ids}


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.slow
def test_every_point_and_answer_is_still_there_after_a_random_lecture(seed):
    lecture = Lecture(seed)
    moves = ["edit"] * 12 + ["step"] * 4 + ["send", "deliver", "ask"] * 2
    for move in lecture.random.choices([*moves, "reveal", "cut", "reload", "close_the_tab", "restart"], k=60):
        getattr(lecture, move)()
    lecture.deliver()
    lecture.act(("room.mode", "follow"))
    for board, points in lecture.points.items():
        lecture.go(board)
        assert lecture.students_points() == points
    given = [*lecture.revealed, *lecture.answers.values()]
    written = CHOICES[0].problem.written
    expected = [[(member, written(each), each == (1,)) for member, each in sorted(one.items())] for one in given]
    assert sorted(list(each.rows) for each in lecture.room.record) == sorted(expected)
