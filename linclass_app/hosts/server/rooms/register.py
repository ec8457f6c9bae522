"""Which rooms are open in this process, who may open or enter one, and when one ends."""

import asyncio
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from linclass_app import limits
from linclass_app.checks import Refused
from linclass_app.hosts.server.jobs import Job
from linclass_app.hosts.server.rooms import codes
from linclass_app.hosts.server.rooms.guards import Tries
from linclass_app.hosts.server.rooms.live import LiveRoom
from linclass_app.room.saved import hostings_of, read_room
from linclass_app.room.state import Room

NOT_THE_KEY = "This browser does not hold the key of that room."
TOO_MANY_CODES = "Too many wrong codes have come from this network. Try again in ten minutes."
TOO_MANY_KEYS = "Too many rooms have been opened from this network. Try again in ten minutes."
TRIES_SECONDS = 600.0

_rooms: dict[str, LiveRoom] = {}
_wrong_codes = Tries(limits.MAX_WRONG_CODES, TRIES_SECONDS)
_keys = Tries(limits.MAX_KEYS_TRIED, TRIES_SECONDS)
# One at a time, as each takes 32 MB.
_hasher = ThreadPoolExecutor(1, "room-code")


class TryLater(Refused):
    """A limit has been reached, so it may work later."""


class NoSuchRoom(Refused):
    """It may yet come back, after a restart."""


async def code_of(key: str, address: str) -> str:
    if not _keys.allows(address, key):
        raise TryLater(TOO_MANY_KEYS)
    _keys.note(address, key)
    return await asyncio.get_running_loop().run_in_executor(_hasher, codes.code_of, key)


def check_space(address: str) -> None:
    if len(_rooms) >= limits.MAX_ROOMS:
        raise TryLater(f"This server is full: it takes {limits.MAX_ROOMS} rooms. Try again later.")
    if sum(live.opened_from == address for live in _rooms.values()) >= limits.MAX_ROOMS_AN_ADDRESS:
        raise TryLater(f"This network has {limits.MAX_ROOMS_AN_ADDRESS} rooms open, which is the limit. End one first.")


async def opened(code: object, key: object, kept: Any, address: str) -> LiveRoom:
    """The teacher's room: the one that is open, or one made from what their browser `kept` if that is newer."""
    if not isinstance(code, str) or not isinstance(key, str) or not codes.KEY.fullmatch(key):
        raise Refused(NOT_THE_KEY)
    if code not in _rooms:
        check_space(address)
        if await code_of(key, address) != code:
            raise Refused(NOT_THE_KEY)
        room = Room(code) if kept is None else await asyncio.to_thread(_read, code, kept)
        if code not in _rooms:  # another tab may have been quicker
            check_space(address)
            _rooms[code] = LiveRoom(room, key, address)
            _watch(code)
    live = _rooms[code]
    if not secrets.compare_digest(live.key, key):
        raise Refused(NOT_THE_KEY)
    if kept is not None and hostings_of(kept) > live.room.hostings:
        live.replace_room(await asyncio.to_thread(_read, code, kept))
    return live


def _read(code: str, kept: Any) -> Room:
    with Job().running():  # an open question is solved again
        return read_room(code, kept)


def entered(code: str, secret: str, address: str) -> LiveRoom:
    """Guessing from a classroom's shared address must not shut the class out of its own room."""
    live = _rooms.get(code)
    is_known = live is not None and (address in live.addresses or live.room.member(secret) is not None)
    if not is_known and not _wrong_codes.allows(address, code):
        raise Refused(TOO_MANY_CODES)
    if live is None or live.room.has_ended:
        _wrong_codes.note(address, code)
        raise NoSuchRoom("There is no room with that code. Check it against the screen.")
    if sum(len(each.phones) for each in _rooms.values()) >= limits.MAX_PHONES:
        raise Refused(f"This server is full: it takes {limits.MAX_PHONES:,} phones.")
    live.addresses.add(address)
    return live


def _watch(code: str) -> None:
    live, now = _rooms[code], time.monotonic()
    is_deserted = live.teacher is None and now - live.teacher_seen_at > limits.ROOM_DESERTED_SECONDS
    if live.room.has_ended or is_deserted or now - live.active_at > limits.ROOM_IDLE_SECONDS:
        _rooms.pop(code).close("ended" if live.room.has_ended else "idle")
    else:
        asyncio.get_running_loop().call_later(0.5, _watch, code)
