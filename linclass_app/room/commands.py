"""What the teacher's controls do to a room."""

from dataclasses import replace
from typing import Any

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.engine.edits import edited
from linclass_app.panels.class_controls import change_classes
from linclass_app.room import console, record
from linclass_app.room.boards import Board
from linclass_app.room.poll import Poll
from linclass_app.room.state import ADD, ASK, CARD, FOLLOW, LOCKED, MODE, REMOVING, Room
from linclass_app.scene import edits
from linclass_app.scene.history import History, Snapshot
from linclass_app.scene.layout import outside
from linclass_app.scene.model import Scene
from linclass_app.stage.markup import count
from linclass_app.stage.page import Page

ENTRY_TITLE = "A room's points"
IS_FULL = "The room holds all the answers that it can. Under Code and settings, save them and then delete them."


def obey(room: Room, page: Page, history: History, name: str, value: Any) -> None:
    key = name.removeprefix(console.PREFIX)
    if name == console.REVEAL and room.poll and not room.poll.is_revealed:
        room.poll.is_revealed = True
        room.record = record.extended(room.record, room.poll.as_asked())
    elif name == console.BEGIN and page.gathers_points:
        room.change(mode=ADD)
        if not history.present.edited:
            blank = edited(history.scene, {"kind": "load", "name": "empty"}, None)
            history.enter(Snapshot(blank, ENTRY_TITLE))
    elif name == console.NEXT:
        _next_mode(room, page, history.scene)
    elif name == console.DONE or key == MODE.key:
        turn_to(room, page, FOLLOW if name == console.DONE else MODE.check(value), history.scene)
    elif name == console.REMOVE:
        history.record(_without(room, history.scene, checks.whole(value, "The point", -edits.MAX_ID, edits.MAX_ID)))
    elif name == console.READMIT:
        for member in list(room.members.values()):
            member.is_removed = False
    elif name == console.LET_IN:
        room.invited.add(checks.whole(value, "The number at the door", 100, 999))
    elif name == console.DELETE_ANSWERS:
        room.record = ()
    elif name == console.END:
        turn_to(room, page, FOLLOW, history.scene)
        room.has_ended = True
    elif name == console.RANGES.key:
        history.record(_ranged(history.scene, value))
    elif key in room.settings:
        room.change(**{key: value})
    elif key.startswith(("data.axis.", "data.class.")):
        history.record(change_classes(history.scene, key, value) or history.scene)


def _next_mode(room: Room, page: Page, scene: Scene) -> None:
    try:
        turn_to(room, page, {FOLLOW: ADD, ADD: ASK, ASK: FOLLOW}[room.mode], scene)
    except Refused:  # a remote must get past a board of which nothing can be asked
        turn_to(room, page, FOLLOW, scene)
        raise


def turn_to(room: Room, page: Page, mode: str, scene: Scene) -> None:
    if mode == room.mode:
        return
    poll = _asked(room, Poll.of(page, scene)) if mode == ASK else None
    if room.poll and not room.poll.is_revealed:
        room.record = record.extended(room.record, room.poll.as_asked())
    room.poll = poll
    room.change(mode=mode, removing=REMOVING.default, card=room.settings[CARD.key] and not poll)


def _asked(room: Room, poll: Poll) -> Poll:
    """A question that was paused carries on."""
    identity = poll.identity
    if paused := next((asked for asked in room.record if asked.identity == identity), None):
        responses = {member: poll.problem.read(response) for member, response in paused.responses.items()}
        return replace(poll, number=paused.number, responses=responses)
    if record.is_full(room.record):
        raise Refused(IS_FULL)
    room.questions += 1
    return replace(poll, number=room.questions)


def _without(room: Room, scene: Scene, point_id: int) -> Scene:
    if room.settings[REMOVING.key] != "member":
        return edits.erase(scene, [point_id])
    if (member := room.owner_of(point_id)) is None:
        raise Refused("That point does not belong to a student.")
    member.is_removed = True
    # One more click must send nobody else out, and the student must not walk back in as a new one.
    room.change(**{REMOVING.key: REMOVING.default, LOCKED.key: True})
    for name, board in list(room.boards.items()):
        if name != room.shown:
            room.boards[name] = Board(edits.erase(board.scene, room.ids_of(member)))
    return edits.erase(scene, room.ids_of(member))


def _ranged(scene: Scene, raw: Any) -> Scene:
    width = scene.points.width
    if scene.points.has_many_features:
        raise Refused("Only a board of one or two features has ranges.")
    rows = (checks.sequence(row, "A range", 2, 2) for row in checks.sequence(raw, "The ranges", width, width))
    edges = [checks.number(edge, "An end of a range") for row in rows for edge in row]
    if any(low >= high for low, high in zip(edges[::2], edges[1::2], strict=True)):
        raise Refused("Each range must run from a smaller number to a larger.")
    left, right, bottom, top = frame = checks.box([*edges, *scene.frame[2:]][:4], "The ranges")
    if beyond := len(outside(replace(scene, frame=frame).view, scene.points.places)):
        raise Refused(f"That would leave {count(beyond, 'point')} off the board. Clear the board first.")
    return replace(scene, frame=frame, equal_axes=scene.equal_axes and 1 / 2 < (right - left) / (top - bottom) < 2)
