"""What a student may do: place and move their own points, or answer. Their edits hold numbers, and never words."""

from typing import Any

import numpy as np

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.questions.problem import ANSWER, Response
from linclass_app.engine.edits import Edit, edited
from linclass_app.limits import MAX_ROOM_POINTS
from linclass_app.room.draft import Draft, Place
from linclass_app.room.poll import Poll
from linclass_app.room.state import ALLOWANCE, ASSIGNS_CLASSES, FROZEN, Member, Room
from linclass_app.scene.model import Scene
from linclass_app.stage.markup import count, figure

TYPED_POINT, SEND, AFRESH = "point", "send", "afresh"
NOT_NOW = "That cannot be done in this room just now."
NOT_YOURS = "That point is not yours."
IS_FROZEN = "The teacher has frozen the board."


def assigned_class(room: Room, member: Member, scene: Scene) -> int | None:
    return member.number % len(scene.class_names) if room.settings[ASSIGNS_CLASSES.key] else None


def place(room: Room, member: Member, draft: Draft, edit: Edit) -> None:
    """Make a student's edit of their points. Raises `Refused` with the reason, and then changes nothing."""
    if room.settings[FROZEN.key]:
        raise Refused(IS_FROZEN)
    scene, own_ids = draft.original, room.ids_of(member)
    own = draft.present(own_ids)
    match edit.get("kind"):
        case "add":
            [tapped] = checks.sequence(edit.get("places"), "The places", 1, 1)
            _add(room, member, draft, _on_board(scene, tapped), edit, own)
        case "act" if edit.get("name") == TYPED_POINT:
            typed = _typed(scene, edit.get("value"))
            if typed in map(draft.place_of, own):
                raise Refused("You have a point at those values already.")
            _add(room, member, draft, typed, edit, own)
        case "move" if edit.get("id") in own:
            draft.move(edit["id"], _on_board(scene, edit.get("place")))
        case "erase" if all(each in own for each in checks.sequence(edit.get("ids"), "The ids", 1, len(own_ids))):
            for point in edit["ids"]:
                draft.erase(point)
        case "move" | "erase":
            raise Refused(NOT_YOURS)
        case _:
            raise Refused(NOT_NOW)


def _add(room: Room, member: Member, draft: Draft, where: Place, edit: Edit, own: list[int]) -> None:
    if len(own) >= room.settings[ALLOWANCE.key]:
        raise Refused(f"You have placed your {count(len(own), 'point')}. Drag one, or erase one.")
    if sum(len(board.scene.points) for board in room.boards.values()) + draft.growth >= MAX_ROOM_POINTS:
        raise Refused(f"A room holds at most {MAX_ROOM_POINTS:,} points, on all its steps together.")
    *free, spare = (each for each in room.ids_of(member) if each not in own)
    point = next((each for each in free if each == edit.get("id")), spare)
    label = assigned_class(room, member, draft.original)
    if label is None:
        label = checks.whole(edit.get("label"), "The class", 0, len(draft.original.class_names) - 1)
    draft.add(point, where, label)


def _on_board(scene: Scene, raw: Any) -> Place:
    """One point far away could spoil everybody's fit, so a drag stops at the board's edge."""
    x, y = checks.place(raw)
    left, right, bottom, top = scene.frame
    return checks.place([min(max(x, left), right), min(max(y, bottom), top)])


def _typed(scene: Scene, raw: Any) -> Place:
    width = scene.points.width
    [typed] = checks.sequence(raw, "The values", 1, 1)
    x, y = checks.place([*checks.sequence(typed, "The values", width, width), 0][:2])
    for value, name, (low, high) in zip(
        (x, y)[:width], scene.feature_names, np.reshape(scene.frame, (2, 2)), strict=False
    ):
        if not low <= value <= high:
            raise Refused(f"“{name}” runs from {figure(low, 6)} to {figure(high, 6)} on this board.")
    return x, y


def answered(poll: Poll, response: Response, edit: Edit) -> Response:
    """Return a student's response after one of their edits. Raises `Refused` with the reason."""
    problem, kind, name = poll.problem, edit.get("kind"), edit.get("name")
    if poll.is_revealed:
        raise Refused("The answer has been shown, so yours can no longer change.")
    if kind == "act" and name == AFRESH:
        return ()
    if kind == "act" and name == SEND:
        if not response:
            raise Refused(problem.missing)
        return response
    if kind == "act" and isinstance(name, str) and name.partition(".")[0] == ANSWER and not problem.tools:
        return problem.respond(response, name, edit.get("value"))
    if kind in ("add", "move", "erase") and problem.tools:
        # With no id, an added point is numbered as `laid_on` will number it.
        own = {key: part for key, part in edit.items() if kind != "add" or key != "id"}
        return problem.response_in(edited(problem.laid_on(problem.scene, response), own, None))
    raise Refused(NOT_NOW)
