"""The teacher's conversation while a room is open. The students' edits join theirs, and one picture serves all."""

import logging
from collections import deque
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.engine.conversation import Conversation, Message
from linclass_app.engine.drawing import Drawn
from linclass_app.engine.edits import Edit
from linclass_app.engine.workspace import Workspace
from linclass_app.room import commands, console, phones, students
from linclass_app.room.console import Console
from linclass_app.room.state import ADD, FOLLOW, Member, Room, Sent
from linclass_app.scene import edits, guests
from linclass_app.scene.history import History
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block
from linclass_app.stage.page import Page
from linclass_app.stage.shot import Shot
from linclass_app.stage.vantage import Vantage

_log = logging.getLogger(__name__)

# They wait for the next picture, which a teacher's stalled page holds back.
MOST_REFUSALS = 10_000


@dataclass(frozen=True)
class Frame:
    """One moment of a room, for the phones."""

    view: phones.View
    round: int
    # By member: the visit and number of their last edit that this includes.
    applied: Mapping[Member, tuple[str, int]]
    refused: list[Sent]  # since the frame before


class Hosting(Conversation):
    """Its host calls `stir` when the room has news, and is handed each frame once the teacher's picture is ready."""

    def __init__(
        self, workspace: Workspace, client: str, room: Room, join_address: str, publish: Callable[[Frame], None]
    ) -> None:
        super().__init__(workspace, client)
        self.room = room
        self.ending = ""  # why it no longer hosts the room, for the teacher's browser
        self._console = Console(room, join_address)
        self._publish = publish
        self._is_stirred = False
        self._has_begun = False
        self._vantage = Vantage()
        self._pages: dict[Page, Page] = {}
        self._left: dict[Hashable, Scene] = {}  # steps with students' points on them
        self._view: phones.View | None = None
        self._answering: phones.Answering | None = None
        self._refused: deque[Sent] = deque(maxlen=MOST_REFUSALS)

    @property
    def workspace(self) -> Workspace:
        return self._workspace

    @property
    def page(self) -> Page:
        return self._workspace.page(self._applied.route)

    def stir(self) -> None:
        self._is_stirred = True
        self.on_news()

    def stop(self, ending: str) -> None:
        """Carry on as an ordinary conversation."""
        self.ending = self.ending or ending
        self.stir()

    @property
    def has_news(self) -> bool:
        # Until its first request, the teacher's scene is still in their browser alone.
        return super().has_news or (self._is_stirred and self._has_begun)

    @property
    def is_interrupted(self) -> bool:
        """A slow fit would never end if each student's edit began it again."""
        return super().has_news

    def receive(self, raw: Mapping[str, Any]) -> None:
        if "vantage" in raw:
            self._vantage = Vantage.read(raw["vantage"])
        super().receive(raw)

    # Edits

    def _history(self, page: Page) -> History:
        history, room = self._workspace.history(page.scene), self.room
        history.guests = room.ids
        if not self._has_begun and room.shown and room.shown[0] == page.scene:
            # What a reloaded page brings back lacks the students' last moments.
            history.amend(guests.carried(room.shown[1], history.scene, room.ids))
        self._has_begun = True
        return history

    def _make(self, edit: Edit) -> None:
        if self.ending:
            super()._make(edit)
            return
        history, name = self._history(self.page), str(edit.get("name"))
        if edit.get("kind") == "act" and name.startswith(console.PREFIX):
            if self._client.is_new(edit):
                commands.obey(self.room, self.page, history, name, edit.get("value"))
                self.ending = "ended" if self.room.has_ended else self.ending
        elif self.room.poll and self._client.last_edit < checks.whole(edit.get("number"), "An edit's number", 1, 1e15):
            self._client.is_new(edit)
            raise Refused("The room is answering about this board, so it cannot change.")
        else:
            super()._make(edit)

    def _after_edits(self, page: Page) -> None:
        self._is_stirred = False
        if self.ending:
            return
        room, history = self.room, self._history(page)
        if room.poll and not room.poll.fits(history.scene):  # the teacher has gone to another page
            commands.turn_to(room, page, FOLLOW, history.scene)
        if room.shown and room.shown[0] != page.scene:
            room.round += 1
        scene = self._with_earlier_points(page, history.scene)
        for sent in [room.inbox.popleft() for _ in range(len(room.inbox))]:
            sent.member.applied = sent.visit, sent.number
            sent.member.edits_out += 1
            try:
                scene = self._taken(sent, page, scene)
            except Refused as refusal:
                self._refused.append(replace(sent, edit={}, refusal=str(refusal)))
            except Exception:
                _log.exception("A student's edit could not be applied")
                self._refused.append(replace(sent, edit={}, refusal=students.NOT_NOW))
        history.amend(scene)
        room.shown = page.scene, scene

    def _with_earlier_points(self, page: Page, scene: Scene) -> Scene:
        """A step opens as it was prepared, but one slip of the remote must not cost the class its points."""
        room, here = self.room, (page.scene, phones.step_of(scene))
        before = room.shown and (room.shown[0], phones.step_of(room.shown[1]))
        if room.shown is None or room.shown[0] != page.scene or before == here:
            return scene
        self._left[before] = replace(room.shown[1], papers=None)
        left = self._left.pop(here, None)
        self._left = {step: each for step, each in self._left.items() if len(room.owners(each))}
        return scene if left is None or page.question(scene) else guests.carried(left, scene, room.ids)

    def _taken(self, sent: Sent, page: Page, scene: Scene) -> Scene:
        room, member = self.room, sent.member
        if sent.refusal:
            raise Refused(sent.refusal)
        if member.is_removed or room.mode == FOLLOW or sent.edit.get("round") != room.round:
            raise Refused("The room had moved on, so that was not taken.")
        if room.poll:
            responses = room.poll.responses
            responses[member.number] = students.answered(room.poll, responses.get(member.number, ()), sent.edit)
            if not responses[member.number]:
                del responses[member.number]
            return scene
        after = students.placed(room, member, scene, sent.edit)
        page.vet(scene, after)
        return after

    # Pictures

    def _to_draw(self, page: Page) -> Page:
        if self.ending:
            return page
        return self._pages.setdefault(page, replace(page, draw=lambda shot: self._draw(page, shot)))

    def _controls(self, page: Page, scene: Scene) -> Block | None:
        return None if self.room.poll and not self.ending else super()._controls(page, scene)

    def _draw(self, page: Page, shot: Shot) -> Block:
        room, poll, scene = self.room, self.room.poll, shot.scene
        if poll:
            shown, known = console.poll_board(shot, poll), self._answering
            is_stale = not known or known.poll is not poll or known.was_revealed != poll.is_revealed
            if known is None or is_stale or known.was_coarse:
                known = self._answering = phones.Answering(poll, shot, shown)
            picture, self._view = console.asking(shot, room, poll, shown), known.view()
        elif room.mode == ADD:
            picture = page.draw(shot)
            self._view = phones.adding(room, shot, picture, _why_locked(page, scene))
        else:
            picture = page.draw(shot)
            self._view = phones.following(page, scene, picture, self._vantage)
        return self._console.around(picture, scene)

    def answer(self, drawn: Drawn | None = None, busy: str | None = None) -> Message:
        self._state["room"] = {"ending": self.ending} if self.ending else {"kept": self.room.document}
        if drawn and self._view and not self.ending:
            refused = [self._refused.popleft() for _ in range(len(self._refused))]
            applied = {member: member.applied for member in self.room.members.values()}
            self._publish(Frame(self._view, self.room.round, applied, refused))
        return super().answer(drawn, busy)


def _why_locked(page: Page, scene: Scene) -> str:
    try:
        page.vet(scene, edits.clear(scene))
    except Refused:
        return "No points can be added to this step."
    return ""
