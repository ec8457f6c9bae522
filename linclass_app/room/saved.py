"""Reading what a teacher's browser kept of a room."""

from collections.abc import Mapping
from typing import Any

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.limits import MAX_MEMBERS, MAX_RECORDED_ANSWERS
from linclass_app.room.boards import read_boards
from linclass_app.room.poll import Poll
from linclass_app.room.record import read_record
from linclass_app.room.state import ASK, FORMAT, MODE, SETTINGS, VERSION, Member, Room
from linclass_app.settings import complete


def read_room(code: str, raw: Any) -> Room:
    """Undo `Room.document`, trusting nothing. Raises `Refused` with the reason."""
    given = checks.mapping(raw, "The kept room")
    if given.get("format") != FORMAT or given.get("version") not in (1, VERSION):
        raise Refused("The kept room is of a format that this LinClass does not read.")
    if given["version"] == 1:
        given = _from_version_1(given)
    settings = complete(SETTINGS, checks.mapping(given.get("settings"), "The room's settings"), "A room")
    return Room(
        code,
        settings,
        _read_members(given),
        poll=Poll.read(given.get("poll")) if settings[MODE.key] == ASK else None,
        record=read_record(given.get("record")),
        questions=checks.whole(given.get("questions"), "The number of questions", 0, 1e9),
        boards=read_boards(given.get("boards")),
        hostings=hostings_of(given),
    )


def hostings_of(raw: Any) -> int:
    """`Room.hostings`, without reading the rest."""
    return checks.whole(checks.mapping(raw, "The kept room").get("hostings", 0), "“hostings”", 0, 1e9)


def _read_members(given: Mapping[str, Any]) -> dict[str, Member]:
    digests = checks.mapping(given.get("members"), "The members")
    removed = checks.sequence(given.get("removed"), "The removed members", 0, MAX_MEMBERS)
    applied = checks.mapping(given.get("applied"), "The members' last edits")
    members = {}
    for number in range(len(checks.sequence(list(digests), "The members", 0, MAX_MEMBERS))):
        last = checks.whole(applied.get(str(number), 0), "An edit's number", 0, 1e15)
        digest = checks.name(digests.get(str(number)), "A member")
        members[digest] = Member(number, is_removed=number in removed, last_edit=last, applied=last)
    if len(members) < len(digests):
        raise Refused("Two members are the same.")
    return members


def _from_version_1(given: Mapping[str, Any]) -> Mapping[str, Any]:
    """Its questions had no numbers, and its points were in the teacher's scene alone."""
    record = {}
    for number, each in enumerate(checks.sequence(given.get("record"), "The record", 0, MAX_RECORDED_ANSWERS), 1):
        title, rows = checks.sequence(each, "A question", 2, 2)
        record[str(number)] = {"title": title, "rows": rows, "identity": "", "responses": {}}
    questions = len(record) + 1
    poll = given.get("poll") and {**checks.mapping(given["poll"], "The open question"), "number": questions}
    return {**given, "record": record, "questions": questions, "poll": poll, "applied": {}, "boards": {}}
