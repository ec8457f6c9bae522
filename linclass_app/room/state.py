"""A room: who is in it, and what it is doing. The teacher's browser keeps its `document`, and no server does."""

import hashlib
import zlib
from collections import deque
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.engine.edits import Edit
from linclass_app.limits import MAX_MEMBERS
from linclass_app.room.poll import Poll
from linclass_app.room.record import Record, read_record
from linclass_app.scene.edits import FIRST_GUEST_ID
from linclass_app.scene.guests import among
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice, Flag, Number, Values, complete

FORMAT, VERSION = "linclass-room", 1
FOLLOW, ADD, ASK = "follow", "add", "ask"
# Ids for one member's points, members that a room has ids for, and rooms whose points are told apart.
IDS_A_MEMBER, NUMBERS, BLOCKS = 64, 2048, 8000

MODE = Choice(
    "mode",
    "The room",
    "What the phones do. The blank-screen key of a remote, B or the full stop, goes to the next.",
    FOLLOW,
    {FOLLOW: "Follow", ADD: "Add points", ASK: "Ask"},
)
ALLOWANCE = Number("allowance", "Points each", "How many points a student may place.", 3, 1, 10, 1)
DEALT = Flag("dealt", "Deal the classes", "Give each student a class, in turn. Otherwise they choose.", False)
FROZEN = Flag("frozen", "Freeze", "Stop students from adding, moving or erasing points.", False)
LOCKED = Flag("locked", "Lock the door", "Let nobody else in. Those who have joined can still come back.", False)
CARD = Flag("card", "Code and settings", "Show how to join, and the room's settings.", True)
REMOVING = Choice(
    "removing",
    "A click removes",
    "Click a student's point to erase it, or to send them out with all their points.",
    "nothing",
    {"nothing": "Nothing", "point": "A point", "member": "Its student"},
)
SETTINGS = MODE, ALLOWANCE, DEALT, FROZEN, LOCKED, CARD, REMOVING

IS_LOCKED = "The teacher has locked the door. Press Join once they have unlocked it."
IS_FULL = f"This room is full: it takes {MAX_MEMBERS:,} students."
WAS_REMOVED = "The teacher has removed you from this room."


@dataclass(eq=False)
class Member:
    number: int
    is_removed: bool = False
    is_here: bool = False
    # A phone numbers its edits afresh on each visit to the page.
    visit: str = ""
    last_edit: int = 0
    applied: tuple[str, int] = "", 0  # the visit and number of their last edit that has been dealt with
    # How many edits have gone into the inbox, and come out. Each is counted by one thread.
    edits_in: int = 0
    edits_out: int = 0


@dataclass(frozen=True)
class Sent:
    """One edit from a phone, or in its place the `refusal` of one that was not taken in."""

    member: Member
    visit: str
    number: int
    edit: Edit
    refusal: str = ""


@dataclass(eq=False)
class Room:
    """Its host adds members and fills the `inbox`. All else is changed by the teacher's conversation alone."""

    code: str
    settings: Values = field(default_factory=lambda: complete(SETTINGS, {}, "A room"))
    members: dict[str, Member] = field(default_factory=dict)  # by a digest of the phone's secret
    poll: Poll | None = None  # while it asks
    record: Record = ()  # the answers to earlier questions
    shelved: tuple[Poll, Record] | None = None  # one that was left unrevealed, and the record before it
    round: int = 0  # changes with what the phones are doing, so that a late edit lands on nothing else
    inbox: deque[Sent] = field(default_factory=deque)
    shown: tuple[str, Scene] | None = None  # the scene on the projector, and its name
    has_ended: bool = False

    @property
    def mode(self) -> str:
        return self.settings[MODE.key]

    def change(self, **values: Any) -> None:
        self.settings = complete(SETTINGS, {**self.settings, **values}, "A room")

    @property
    def ids(self) -> range:
        """Those of all its points. They depend on the code, so that last week's points are nobody's."""
        first = FIRST_GUEST_ID - zlib.crc32(self.code.encode()) % BLOCKS * NUMBERS * IDS_A_MEMBER
        return range(first, first - NUMBERS * IDS_A_MEMBER, -1)

    def ids_of(self, member: Member) -> range:
        return self.ids[member.number * IDS_A_MEMBER :][:IDS_A_MEMBER]

    def tapped_ids_of(self, member: Member) -> range:
        """Those that their phone gives out. The others are for points that the room must number, such as typed ones."""
        return self.ids_of(member)[: IDS_A_MEMBER // 2]

    def owners(self, scene: Scene) -> NDArray[np.int32]:
        """For each of its points, the member's number."""
        return (self.ids.start - scene.points.ids[among(scene.points, self.ids)]) // IDS_A_MEMBER

    @property
    def present(self) -> int:
        return sum(member.is_here for member in list(self.members.values()))

    def owner_of(self, point_id: int) -> Member | None:
        number = (self.ids.start - point_id) // IDS_A_MEMBER
        return next((member for member in list(self.members.values()) if member.number == number), None)

    def member(self, secret: str) -> Member | None:
        return self.members.get(_digest(secret))

    def admit(self, secret: str) -> Member:
        """Raises `Refused` with the reason."""
        if (member := self.member(secret)) is None:
            if self.settings[LOCKED.key]:
                raise Refused(IS_LOCKED)
            number = len(self.members) if len(self.members) < MAX_MEMBERS else self._vacated()
            member = self.members[_digest(secret)] = Member(number)
        if member.is_removed:
            raise Refused(WAS_REMOVED)
        return member

    def _vacated(self) -> int:
        """Take the number of someone who has gone and left nothing behind."""
        busy = {
            *(self.owners(self.shown[1]).tolist() if self.shown else ()),
            *(self.poll.responses if self.poll else ()),
        }
        busy |= {number for _, rows in self.record for number, _, _ in rows}
        for digest, each in self.members.items():
            if not (each.is_here or each.is_removed or each.number in busy or each.edits_in > each.edits_out):
                return self.members.pop(digest).number
        raise Refused(IS_FULL)

    @property
    def document(self) -> dict[str, Any]:
        members = dict(self.members)
        return {
            "format": FORMAT,
            "version": VERSION,
            "settings": dict(self.settings),
            "members": {str(member.number): digest for digest, member in members.items()},
            "removed": [member.number for member in members.values() if member.is_removed],
            "round": self.round,
            "poll": self.poll and self.poll.document,
            "record": self.record,
        }


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:16]


def read_room(code: str, raw: Any) -> Room:
    """Undo `Room.document`, trusting nothing. Raises `Refused` with the reason."""
    given = checks.mapping(raw, "The kept room")
    if (given.get("format"), given.get("version")) != (FORMAT, VERSION):
        raise Refused("The kept room is of a format that this LinClass does not read.")
    digests = checks.mapping(given.get("members"), "The members")
    removed = checks.sequence(given.get("removed"), "The removed members", 0, MAX_MEMBERS)
    count = len(checks.sequence(list(digests), "The members", 0, MAX_MEMBERS))
    members = {checks.name(digests.get(str(n)), "A member"): Member(n, is_removed=n in removed) for n in range(count)}
    if len(members) < count:
        raise Refused("Two members are the same.")
    settings = complete(SETTINGS, checks.mapping(given.get("settings"), "The room's settings"), "A room")
    poll = Poll.read(given.get("poll")) if settings[MODE.key] == ASK else None
    played = checks.whole(given.get("round"), "The round", 0, 1e9)
    return Room(code, settings, members, poll, read_record(given.get("record")), round=played)
