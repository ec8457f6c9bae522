"""The doors of a real server's rooms."""

import asyncio
import json
from urllib.error import HTTPError

import pytest
from websockets.exceptions import ConnectionClosed

from benchmarks.pupils import Student, Teacher, new_room
from linclass_app.hosts.server.rooms import codes
from linclass_app.hosts.server.rooms.attending import NO_SUCH_ROOM
from linclass_app.hosts.server.rooms.guards import Tries
from linclass_app.hosts.server.wire import WINDOW_MESSAGES
from tests.deploy.conversation import conversation
from tests.sharing.scenes import FIXTURES
from tests.support.server import Server, with_limits


async def refusal(attempt):
    with pytest.raises(ConnectionClosed) as closed:
        await attempt
    return closed.value.rcvd.reason


async def until_closed(student):
    while True:
        await student.hear()


def add(student, x=1.0):
    return {"kind": "add", "places": [[x, 1]], "label": 0, "id": student.own["ids"][0]}


def move(student, x):
    return {"kind": "move", "place": [x, 1], "id": student.own["ids"][0]}


def erase(student):
    return {"kind": "erase", "ids": [student.own["ids"][0]]}


async def watching(teacher):
    while True:
        await teacher.answer()


def test_the_code_of_a_key_never_changes_and_starts_with_the_teachers_replica_cookie():
    kept = json.loads((FIXTURES / "room-v1.json").read_text())
    assert codes.code_of(kept["key"]) == kept["code"]
    assert codes.CODE.fullmatch(kept["code"])
    assert codes.new_key("a7").startswith("a7")
    assert codes.KEY.fullmatch(codes.new_key("not a cookie"))


@conversation
async def test_only_the_key_opens_a_code_whether_its_room_is_open_or_not(server):
    claim, other = new_room(server.url), new_room(server.url)
    async with Teacher(server.url) as teacher, Teacher(server.url, 1) as stranger:
        for _ in "before", "after":
            for key in claim["key"][:2] + other["key"][2:], claim["code"], None:
                assert "does not hold the key" in await refusal(stranger.open_room({**claim, "key": key}))
            await teacher.open_room(claim)
        assert "kept" in teacher.stage.state["room"]


@conversation
async def test_no_phone_is_ever_sent_the_key_or_anothers_secret(server):
    async with Teacher(server.url) as teacher:
        await teacher.open_room()
        first, second = [await Student(server.url, teacher.claim["code"]).join() for _ in range(2)]
        await second.does(add(second))
        await first.does(add(first))
        seen = json.dumps([first.shared, first.own])
        assert teacher.claim["key"] not in seen
        assert second.secret not in seen + json.dumps(teacher.stage.state)


@conversation
async def test_edits_beyond_the_rate_are_refused_and_the_phone_stays(server):
    async with Teacher(server.url) as teacher:
        await teacher.open_room()
        student = await Student(server.url, teacher.claim["code"]).join()
        refusals = await student.does(*[add(student), erase(student)] * 30)
        assert 15 <= len(refusals) <= 20
        assert set(refusals) == {"That was too many changes at once. Try again in a moment."}
        await asyncio.sleep(0.2)
        assert await student.does(add(student), move(student, 4)) == []


@conversation
async def test_the_moves_of_a_drag_that_arrive_together_are_not_refused(server):
    async with Teacher(server.url) as teacher:
        await teacher.open_room()
        student = await Student(server.url, teacher.claim["code"]).join()
        assert await student.does(add(student), *(move(student, x / 20) for x in range(59))) == []
        assert student.shared["document"]["points"]["x"] == [58 / 20]


@conversation
async def test_a_phone_that_stops_reading_is_skipped_and_then_gets_the_present(server):
    async with Teacher(server.url) as teacher:
        await teacher.open_room()
        reading = asyncio.create_task(watching(teacher))
        busy, asleep = [await Student(server.url, teacher.claim["code"]).join() for _ in range(2)]
        await busy.does(add(busy))
        for x in range(1, 2 * WINDOW_MESSAGES + 1):
            await busy.does(move(busy, x / 10))
        heard = 0
        while asleep.shared["document"]["points"]["x"] != [2 * WINDOW_MESSAGES / 10]:
            await asleep.hear()
            heard += 1
        assert heard <= WINDOW_MESSAGES + 2
        assert asleep.shared == busy.shared
        reading.cancel()


@conversation
async def test_edits_made_while_the_teacher_is_away_are_applied_when_they_are_back(server):
    async with Teacher(server.url) as teacher:
        await teacher.open_room()
        student = await Student(server.url, teacher.claim["code"]).join()
        await teacher.board.close()
        while not student.shared["isAway"]:
            await student.hear()
        await student.edit(add(student, 2.5))
        await asyncio.sleep(0.1)
        await teacher.open_room(teacher.claim)
        assert teacher.document["points"]["x"] == [2.5]


@conversation
async def test_a_phone_with_too_many_edits_waiting_costs_no_other_its_place(server):
    async with Teacher(server.url) as teacher:
        await teacher.open_room()
        eager, calm = [await Student(server.url, teacher.claim["code"]).join() for _ in range(2)]
        await teacher.board.close()
        while not calm.shared["isAway"]:
            await calm.hear()
        for _ in range(3):
            await eager.edit(*[add(eager), erase(eager)] * 12)
        assert "Too many of your changes" in await refusal(until_closed(eager))
        await calm.edit(add(calm, 2.5))
        await asyncio.sleep(0.1)
        await teacher.open_room(teacher.claim)
        assert teacher.document["points"]["x"] == [2.5]


@conversation
async def test_a_phone_that_comes_back_hears_how_far_its_edits_got_and_what_was_refused(server):
    async with Teacher(server.url) as teacher:
        await teacher.open_room()
        student = await Student(server.url, teacher.claim["code"]).join()
        await student.does(move(student, 1))
        again = await Student(server.url, teacher.claim["code"], student.secret).join()
        assert (again.applied, again.refusals) == (1, ["That point is not yours."])


@conversation
async def test_a_room_that_went_on_at_another_replica_replaces_the_one_that_was_left_here(server):
    async with Teacher(server.url) as teacher:
        await teacher.open_room()
        student = await Student(server.url, teacher.claim["code"]).join()
        kept = teacher.stage.state["room"]["kept"]
        elsewhere = kept | {"settings": kept["settings"] | {"allowance": 7}}
        await teacher.open_room(teacher.claim, elsewhere)
        assert teacher.stage.state["room"]["kept"]["settings"]["allowance"] == 3
        await teacher.open_room(teacher.claim, elsewhere | {"hostings": 3})
        assert teacher.stage.state["room"]["kept"]["settings"]["allowance"] == 7
        with pytest.raises(ConnectionClosed) as closed:
            await until_closed(student)
        assert closed.value.rcvd.code == NO_SUCH_ROOM  # on which a phone tries again


@conversation
@pytest.mark.slow
async def test_copies_leave_sessions_for_others_and_are_given_back():
    async def copy(student, wish="new"):
        await student.send({"copy": wish})
        while "copy" not in (news := await student.hear()):
            pass
        return news["copy"]

    with Server(command=with_limits(MAX_SESSIONS=3, SESSIONS_KEPT_FROM_COPIES=1)) as own:
        async with Teacher(own.url, page="") as teacher:
            code = (await teacher.open_room()).claim["code"]
            first, second = [await Student(own.url, code).join() for _ in range(2)]
            assert "token" in await copy(first)
            assert "no room for more copies" in (await copy(second))["refusal"]
            await first.send({"copy": "drop"})
            await asyncio.sleep(0.1)
            assert "token" in await copy(second)
            second.leave()
            await asyncio.sleep(0.1)
            assert "token" in await copy(first)


@conversation
@pytest.mark.slow
async def test_the_limits_on_members_rooms_and_wrong_codes_are_said():
    limits = {"MAX_MEMBERS": 2, "MAX_ROOMS": 1, "MAX_WRONG_CODES": 3}
    with Server(command=with_limits(**limits)) as own:
        async with Teacher(own.url) as teacher:
            code = (await teacher.open_room()).claim["code"]
            with pytest.raises(HTTPError) as full:
                new_room(own.url)
            assert "it takes 1 rooms" in json.loads(full.value.read())["refusal"]

            for wrong in "00bbbbbb", "00cccccc", "00dddddd", "00bbbbbb":
                assert "no room with that code" in await refusal(Student(own.url, wrong).join())
            assert "Too many wrong codes" in await refusal(Student(own.url, "00ffffff").join())
            # The class shares this address with whoever was guessing, and with its teacher.
            first, _ = [await Student(own.url, code).join() for _ in range(2)]
            assert "room is full" in await refusal(Student(own.url, code).join())
            await Student(own.url, code, first.secret).join()
            assert "another tab" in await refusal(until_closed(first))
        assert "Traceback" not in own.log


@conversation
async def test_an_address_that_has_guessed_too_much_is_told_nothing_of_a_right_code():
    with Server(command=with_limits(MAX_WRONG_CODES=1)) as own:
        async with Teacher(own.url) as teacher:
            code = (await teacher.open_room()).claim["code"]
            # As a proxy on this machine would say it.
            elsewhere = {"additional_headers": {"X-Forwarded-For": "127.0.0.2"}}
            await refusal(Student(own.url, "00bbbbbb").join(**elsewhere))
            assert "Too many wrong codes" in await refusal(Student(own.url, code).join(**elsewhere))


@pytest.mark.parametrize("limit", ["ROOM_IDLE_SECONDS", "ROOM_DESERTED_SECONDS"])
@conversation
@pytest.mark.slow
async def test_an_idle_or_deserted_room_ends(limit):
    with Server(command=with_limits(**{limit: 2})) as own:
        async with Teacher(own.url) as teacher:
            student = await Student(own.url, (await teacher.open_room()).claim["code"]).join()
            if "DESERTED" in limit:
                await teacher.board.close()
            assert await refusal(until_closed(student)) == "This room has ended."
            while "IDLE" in limit and teacher.stage.state["room"] != {"ending": "idle"}:
                await teacher.answer()


def test_tries_are_forgotten_in_time():
    tries = Tries(1, seconds=-1)
    tries.note("address", "first")
    assert tries.allows("address", "second")
