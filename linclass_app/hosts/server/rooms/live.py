"""One open room: it gathers the phones' edits for the teacher's conversation, and hands each picture round."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from linclass_app import checks, limits
from linclass_app.engine.patches import difference
from linclass_app.engine.tables import PIECES_AT_ONCE, piece_of
from linclass_app.hosts.server.rooms.guards import Bucket
from linclass_app.hosts.server.tickets import Ticket
from linclass_app.hosts.server.wire import Wire, encode
from linclass_app.room.hosting import Frame, Hosting
from linclass_app.room.state import WAS_REMOVED, Member, Room, Sent
from linclass_app.scene.model import Scene
from linclass_app.stage.page import Page

# Edits that come within this time are fitted together.
GATHER_SECONDS = 0.04
# Between rounds of pictures: at least this, and so much for each phone. A room of 300 gets four a second.
LEAST_GAP_SECONDS, GAP_EACH_SECONDS = 0.04, 0.0008
# A round goes to so many phones at a time. Sent to a whole hall at once, it would hold up everybody's edits.
PHONES_AT_ONCE = 40
MOST_WAITING_EDITS = 60
TOO_FAST = "That was too many changes at once. Try again in a moment."
HAS_ENDED = "This room has ended."
UNCHANGED = encode({})


class Dismissed(Exception):
    """A phone's socket is to close, for this reason."""


class Reopened(Dismissed):
    """The phone is to come in again."""


class Phone:
    """One socket. Only the newest message waits for it, so a slow phone skips pictures and holds up nobody."""

    def __init__(self, wire: Wire, member: Member, waiting_edits: int) -> None:
        self.wire, self.member = wire, member
        self.shared: object = None  # what it was last sent
        self.own: Mapping[str, Any] = {}
        self.applied = 0
        # It sends again every edit after the last that was taken, which a restarted server may have lost.
        self.remarks: dict[str, Any] = {"taken": member.last_edit, "waiting": waiting_edits}
        self.outbox: asyncio.Queue[str | Dismissed] = asyncio.Queue()
        self.is_sending = self.was_skipped = False

    def dismiss(self, reason: str) -> None:
        self.outbox.put_nowait(Dismissed(reason))

    async def send_all(self) -> None:
        while isinstance(text := await self.outbox.get(), str):
            await self.wire.send_encoded(text)
            self.is_sending = False
        raise text


class LiveRoom:
    def __init__(self, room: Room, key: str, address: str) -> None:
        self.room, self.key, self.opened_from = room, key, address
        self.addresses = {address}  # from which it has been entered
        self.teacher: Hosting | None = None
        self.phones: dict[Member, Phone] = {}
        self.copies: dict[Member, Ticket] = {}
        self.active_at = self.teacher_seen_at = time.monotonic()
        self._paces: dict[int, Bucket] = defaultdict(lambda: Bucket(limits.MAX_STUDENT_EDITS_A_SECOND))
        self.is_closed = False
        # The last few, as a phone may be away when its edit is refused.
        self._refusals: dict[Member, list[tuple[int, str]]] = {}
        self._frame: Frame | None = None
        self._is_gathering = False
        self._stirred = asyncio.Event()
        self._task = asyncio.create_task(self._hand_round())

    # The teacher

    def taught_by(self, teacher: Hosting | None) -> None:
        if self.teacher and teacher:
            self.teacher.stop("elsewhere")
        self.teacher, self.teacher_seen_at = teacher, time.monotonic()
        self._stirred.set()

    def publish(self, frame: Frame) -> None:
        self._frame, self.active_at = frame, time.monotonic()
        for sent in frame.refused:
            earlier = self._refusals.get(sent.member, [])[-MOST_WAITING_EDITS:]
            self._refusals[sent.member] = [*earlier, (sent.number, sent.refusal)]
            if phone := self.phones.get(sent.member):
                unsent = phone.remarks.get("refused", [])[-MOST_WAITING_EDITS:]
                phone.remarks["refused"] = [*unsent, (sent.number, sent.refusal)]
        self._stirred.set()

    def replace_room(self, room: Room) -> None:
        """The room has gone on at another replica since it was last here."""
        if self.teacher:
            self.teacher.stop("elsewhere")
        for phone in self.phones.values():
            phone.outbox.put_nowait(Reopened())
        self.room, self.teacher, self._frame = room, None, None
        self.phones, self.copies, self._refusals = {}, {}, {}

    def close(self, ending: str) -> None:
        self.is_closed = True
        self._task.cancel()
        for phone in self.phones.values():
            phone.dismiss(HAS_ENDED)
        if self.teacher:
            self.teacher.stop(ending)

    # The phones

    @contextmanager
    def at_the_door(self, number: int) -> Iterator[None]:
        """Show the teacher that a phone with this number is waiting."""
        room = self.room
        if len(room.waiting) >= limits.MAX_MEMBERS:
            raise Dismissed("The teacher has locked the door, and too many are waiting at it.")
        room.waiting.append(number)
        self._gather()
        try:
            yield
        finally:
            room.waiting.remove(number)
            room.invited.discard(number)
            self._gather()

    def enter(self, wire: Wire, member: Member) -> Phone:
        if earlier := self.phones.get(member):
            earlier.dismiss("You have joined in another tab.")
        phone = self.phones[member] = Phone(wire, member, len(self.room.inbox.edits_of(member)))
        phone.remarks["refused"] = self._refusals.get(member, [])
        member.is_here = True
        self._gather()
        self._stirred.set()
        return phone

    def leave(self, phone: Phone) -> None:
        if self.phones.get(phone.member) is phone:
            del self.phones[phone.member]
            self.copies.pop(phone.member, None)  # its page can fill another
            phone.member.is_here = False
            self._gather()

    def take(self, phone: Phone, edits: Any) -> None:
        """Each edit is taken in once, however often a reconnecting phone sends it."""
        member, inbox = phone.member, self.room.inbox
        for edit in (
            checks.mapping(each, "An edit") for each in checks.sequence(edits, "The edits", 0, MOST_WAITING_EDITS)
        ):
            number = checks.whole(edit.get("number"), "An edit's number", 1, 1e15)
            if number <= member.last_edit:
                continue
            # A move that replaces another adds no work, so it counts towards neither limit.
            is_replacement = inbox.move_replaced_by(member, edit) is not None
            if not is_replacement and len(inbox.edits_of(member)) >= MOST_WAITING_EDITS:
                raise Dismissed("Too many of your changes are waiting for the teacher's screen. Reload to come back.")
            member.last_edit = number
            if is_replacement or self._paces[member.number].allows():
                inbox.append(Sent(member, number, edit))
            else:
                inbox.append(Sent(member, number, {}, TOO_FAST))
        self._gather()

    @property
    def original(self) -> tuple[Page, Scene] | None:
        """What the phones were last shown, if a student may have a copy of it."""
        return self._frame.view.original if self._frame else None

    def ask_for_piece(self, phone: Phone, wanted: Mapping[str, Any]) -> None:
        """Only of the table that the phones are shown."""
        pieces = phone.remarks.setdefault("pieces", [])
        if len(pieces) >= PIECES_AT_ONCE:
            raise Dismissed("This phone asked for too much at once. Reload to come back.")
        pieces.append(piece_of(self._frame.view.tables if self._frame else {}, wanted))

    def nudge(self) -> None:
        """A phone that was skipped has been heard from, or has been left a remark."""
        self._stirred.set()

    def _gather(self) -> None:
        def hand_over() -> None:
            self._is_gathering = False
            if self.teacher:
                self.teacher.stir()

        if not self._is_gathering:
            self._is_gathering = True
            asyncio.get_running_loop().call_later(GATHER_SECONDS, hand_over)

    async def _hand_round(self) -> None:
        while not self.room.has_ended:
            await self._stirred.wait()
            self._stirred.clear()
            members, started = list(self.phones), time.monotonic()
            for first in range(0, len(members), PHONES_AT_ONCE):
                group = members[first : first + PHONES_AT_ONCE]
                self._send_present([self.phones[member] for member in group if member in self.phones])
                await asyncio.sleep(GAP_EACH_SECONDS * len(group))
            await asyncio.sleep(started + LEAST_GAP_SECONDS - time.monotonic())

    def _send_present(self, phones: list[Phone]) -> None:
        """Send each what has changed for it. Those that were last sent the same share one patch, encoded once."""
        frame = self._frame
        shared = {**(frame.view.shared if frame else {}), "round": frame and frame.round, "isAway": not self.teacher}
        patches: dict[int, str] = {}  # by the identity of what a phone had
        for phone in phones:
            if phone.member.is_removed:
                phone.dismiss(WAS_REMOVED)
                continue
            if phone.is_sending:  # no message will say when it has finished
                self._stirred.set()
            phone.was_skipped = phone.is_sending or not phone.wire.has_room
            if phone.was_skipped:
                continue
            base = id(phone.shared)
            if base not in patches:
                patches[base] = encode(difference(phone.shared, shared) or {})
            own, phone.shared = self._own_part(phone, frame), shared
            if own or patches[base] != UNCHANGED:
                phone.is_sending = True
                phone.outbox.put_nowait(f"[{encode(own)},{patches[base]}]")

    def _own_part(self, phone: Phone, frame: Frame | None) -> dict[str, Any]:
        part, phone.remarks = phone.remarks, {}
        applied = frame.applied.get(phone.member, 0) if frame else 0
        if applied != phone.applied:
            part["applied"] = phone.applied = applied
        own = frame.view.own(phone.member) if frame else {}
        if changes := difference(phone.own, own):
            part["own"], phone.own = changes, own
        return part
