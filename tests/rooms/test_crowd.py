"""Many students, whose edits come faster than the teacher's pictures."""

import asyncio
import json
import random
from dataclasses import replace

import numpy as np
import pytest

from linclass_app.data.sources import recipe
from linclass_app.hosts.server.rooms import live
from linclass_app.opening import new_scene
from linclass_app.room.boards import TAKES_NO_POINTS
from linclass_app.room.draft import Draft
from linclass_app.room.state import Inbox, Member, Sent
from linclass_app.scene import edits
from linclass_app.scene.model import Points
from linclass_app.sharing.document import to_document
from tests.deploy.conversation import conversation
from tests.rooms.hall import Hall
from tests.support.stage_client import patched


class Screen:
    """In place of a phone's wire."""

    has_room = True

    def __init__(self):
        self.shared, self.applied, self.refused = None, 0, []
        self.heard = asyncio.Event()

    async def send_encoded(self, text):
        news, changes = json.loads(text)
        self.shared = patched(self.shared, changes)
        self.applied = news.get("applied", self.applied)
        self.refused += news.get("refused", [])
        self.heard.set()

    async def until_applied(self, number):
        while self.applied < number:
            self.heard.clear()
            await self.heard.wait()


def move(point, x=0.0, made_in="main"):
    return {"kind": "move", "id": point, "place": [x, 1], "round": made_in}


@conversation
async def test_300_who_drag_through_a_slow_picture_all_stay_and_end_where_they_let_go():
    hall = Hall(size=300)
    hall.command("begin")
    room = live.LiveRoom(hall.room, "key", "address")
    room.publish(hall.frames[-1])
    phones = [room.enter(Screen(), member) for member in hall.members]
    senders = [asyncio.create_task(phone.send_all()) for phone in phones]
    for student, phone in enumerate(phones):
        point = {"id": hall.first_id(student), "places": [[0, 0]], "label": student % 2}
        room.take(phone, [{"kind": "add", "number": 1, "round": "main", **point}])

    last = 2 * live.MOST_WAITING_EDITS
    for numbers in range(2, 10), range(10, last + 1):  # each comes during one picture
        for number in numbers:
            for student, phone in enumerate(phones):
                room.take(phone, [move(hall.first_id(student), (student + number) / 100) | {"number": number}])
        assert len(hall.room.inbox) <= 2 * 300
        hall.answer()
        room.publish(hall.frames[-1])
        for phone in phones:
            await phone.wire.until_applied(numbers[-1])

    expected = [(student + last) / 100 for student in range(300)]
    assert hall.document["points"]["x"] == expected
    assert set(hall.state["room"]["kept"]["applied"].values()) == {last}
    for phone, sender in zip(phones, senders, strict=True):
        assert (phone.wire.applied, phone.wire.refused, sender.done()) == (last, [], False)
        assert phone.wire.shared["document"]["points"]["x"] == expected


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ([move(-1), move(-1), move(-1)], [3]),
        ([move(-1), move(-2), move(-1)], [2, 3]),
        ([move(-1), {"kind": "erase", "ids": [-2]}, move(-1)], [1, 2, 3]),
        ([move(-1), move(-1, made_in="another step")], [1, 2]),
    ],
)
def test_a_move_replaces_only_a_move_of_its_point_that_nothing_depends_on(sent, kept):
    inbox, first, second = Inbox(), Member(0), Member(1)
    for member in first, second:
        for number, edit in enumerate(sent, 1):
            inbox.append(Sent(member, number, edit))
    assert [each.number for each in inbox.edits_of(first)] == kept
    assert [each.number for each in inbox.take_all()] == kept + kept
    assert (len(inbox), inbox.edits_of(first), inbox.move_replaced_by(first, sent[-1])) == (0, [], None)


def of_four_columns(scene, features):
    values, *others = scene.points.columns
    points = Points.of(np.hstack([values, values + 1]), *others)
    return replace(scene, points=points, column_names=tuple("abcd"), features=features, recipe=None)


def test_a_tap_is_put_in_the_columns_that_are_features_and_refused_if_they_are_more_than_two():
    scene = of_four_columns(new_scene(recipe("blobs", {"size": 10})), (1, 3))
    hall = Hall(saved={"main": to_document(scene)})
    hall.command("mode", "add")
    assert hall.does(0, {"kind": "add", "places": [[1, 2]], "label": 0, "id": hall.first_id(0)}) == ""
    assert hall.does(0, move(hall.first_id(0), 0.5)) == ""
    points = hall.conversation.workspace.scene().points
    assert points.X[-1].tolist() == [0.5, 1]
    assert points.where(np.arange(10)) == scene.points

    hall = Hall(saved={"main": to_document(of_four_columns(new_scene(recipe("blobs")), (0, 1, 3)))})
    hall.command("mode", "add")
    assert hall.does(0, {"kind": "add", "places": [[1, 2]], "label": 0}) == TAKES_NO_POINTS
    assert TAKES_NO_POINTS in hall.sent_to(0)


@pytest.mark.parametrize("one_feature", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_a_draft_ends_as_the_same_edits_made_one_at_a_time(seed, one_feature):
    chance = random.Random(seed)
    scene = replace(new_scene(recipe("blobs", {"size": 10})), one_feature=one_feature)
    draft = Draft(scene)
    assert draft.finished() is scene
    for _ in range(60):
        point, place, label = chance.randrange(-6, 0), (chance.random(), chance.random()), chance.randrange(2)
        if point not in scene.points.ids:
            scene = edits.add(scene, [place], label, range(point, point - 1, -1))
            draft.add(point, place, label)
        elif chance.random() < 0.7:
            scene = edits.move(scene, point, *place)
            draft.move(point, place)
        else:
            scene = edits.erase(scene, [point])
            draft.erase(point)
        assert draft.finished() == scene
