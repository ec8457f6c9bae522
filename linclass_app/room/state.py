"""A room: who is in it, and what it is doing. The teacher's browser keeps its `document`, and no server does."""

import hashlib
import zlib
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app.checks import Refused
from linclass_app.engine.edits import Edit
from linclass_app.limits import MAX_MEMBERS
from linclass_app.room.boards import Board
from linclass_app.room.poll import Poll
from linclass_app.room.record import Record
from linclass_app.scene.edits import FIRST_GUEST_ID
from linclass_app.scene.guests import among
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice, Flag, Number, Values, complete

FORMAT, VERSION = "linclass-room", 2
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
ASSIGNS_CLASSES = Flag(
    "dealt", "Assign the classes", "Give each student a class, in turn. Otherwise they choose.", False
)
FROZEN = Flag("frozen", "Freeze", "Stop students from adding, moving or erasing points.", False)
LOCKED = Flag("locked", "Lock the door", "Newcomers wait until you let them in. Those who joined can come back.", False)
CARD = Flag("card", "Code and settings", "Show how to join, and the room's settings.", True)
REMOVING = Choice(
    "removing",
    "A click removes",
    "Pick a student's point to erase it, or to remove that student and all their points.",
    "nothing",
    {"nothing": "Nothing", "point": "A point", "member": "Its student"},
)
SETTINGS = MODE, ALLOWANCE, ASSIGNS_CLASSES, FROZEN, LOCKED, CARD, REMOVING

IS_LOCKED = "The teacher has locked the door. Wait here until they let you in. Your number at the door is {}."
IS_FULL = f"This room is full: it takes {MAX_MEMBERS:,} students."
WAS_REMOVED = "The teacher has removed you from this room."


class DoorLocked(Refused):
    """A newcomer must wait until the teacher lets them in."""


@dataclass(eq=False)
class Member:
    number: int
    is_removed: bool = False
    is_here: bool = False
    # A phone's edits have rising numbers. These are of the last that was taken in, and the last that was dealt with.
    last_edit: int = 0
    applied: int = 0


@dataclass(frozen=True, eq=False)
class Sent:
    """One edit from a phone, or in its place the `refusal` of one that was not taken in."""

    member: Member
    number: int
    edit: Edit
    refusal: str = ""


class Inbox:
    """The phones' edits that wait for the next picture. A move replaces the waiting move of its point.

    One thread may fill it while another calls `take_all`. Whichever pops an edit first has it, so no lock is needed.
    """

    def __init__(self) -> None:
        self._waiting: dict[Sent, bool] = {}  # in order of arrival
        # By a member's number. Only the thread that fills uses this, so it may list edits that were taken since.
        self._recent: dict[int, list[Sent]] = {}

    def __len__(self) -> int:
        return len(self._waiting)

    def edits_of(self, member: Member) -> list[Sent]:
        return [sent for sent in self._recent.get(member.number, ()) if sent in self._waiting]

    def move_replaced_by(self, member: Member, edit: Edit) -> Sent | None:
        if edit.get("kind") != "move":
            return None
        for earlier in reversed(self.edits_of(member)):
            if earlier.edit.get("kind") != "move":
                return None  # it may depend on the moves before it, or give their ids to other points
            if all(earlier.edit.get(key) == edit.get(key) for key in ("id", "round")):
                return earlier
        return None

    def append(self, sent: Sent) -> None:
        if earlier := self.move_replaced_by(sent.member, sent.edit):
            self._waiting.pop(earlier, False)
        self._recent[sent.member.number] = [*self.edits_of(sent.member), sent]
        self._waiting[sent] = True

    def take_all(self) -> list[Sent]:
        return [sent for sent in list(self._waiting) if self._waiting.pop(sent, False)]


@dataclass(eq=False)
class Room:
    """Its host adds members, and fills the `inbox` and `waiting`. The teacher's conversation changes all else."""

    code: str
    settings: Values = field(default_factory=lambda: complete(SETTINGS, {}, "A room"))
    members: dict[str, Member] = field(default_factory=dict)  # by a digest of the phone's secret
    poll: Poll | None = None  # while it asks
    record: Record = ()  # the answers to earlier questions
    questions: int = 0  # how many it has asked
    boards: dict[str, Board] = field(default_factory=dict)  # by `board_name`
    hostings: int = 0  # how often a teacher's page has connected, which tells the newer of two copies of a room
    inbox: Inbox = field(default_factory=Inbox)
    waiting: list[int] = field(default_factory=list)  # the `door_number` of each phone at the locked door
    invited: set[int] = field(default_factory=set)  # those of them whom the teacher has let in
    shown: str = ""  # the name of the board on the projector
    has_ended: bool = False

    @property
    def mode(self) -> str:
        return self.settings[MODE.key]

    @property
    def round(self) -> str:
        """What the phones are doing. Each edit names its round, so that a late one lands on nothing else."""
        if self.poll:
            return f"question {self.poll.number}"
        return self.shown if self.mode == ADD else ""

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
            if self.settings[LOCKED.key] and door_number(secret) not in self.invited:
                raise DoorLocked(IS_LOCKED.format(door_number(secret)))
            number = len(self.members) if len(self.members) < MAX_MEMBERS else self._vacated()
            member = self.members[_digest(secret)] = Member(number)
        if member.is_removed:
            raise Refused(WAS_REMOVED)
        return member

    def _vacated(self) -> int:
        """Take the number of someone who has gone and left nothing behind."""
        busy = {number for board in list(self.boards.values()) for number in self.owners(board.scene).tolist()}
        busy.update(self.poll.responses if self.poll else ())
        busy.update(number for asked in self.record for number, _, _ in asked.rows)
        for digest, each in self.members.items():
            if not (each.is_here or each.is_removed or each.number in busy or each.last_edit > each.applied):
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
            "applied": {str(member.number): member.applied for member in members.values()},
            "hostings": self.hostings,
            "questions": self.questions,
            "poll": self.poll and self.poll.document,
            "record": {str(asked.number): asked.document for asked in self.record},
            "boards": {name: board.document for name, board in self.boards.items()},
        }


def door_number(secret: str) -> int:
    """Three digits that a waiting phone shows, so that the teacher can let in one student and not another."""
    return 100 + int(_digest(secret), 16) % 900


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:16]
