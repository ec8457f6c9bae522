"""The teacher's conversation while a room is open. The students' edits join theirs, and one picture serves all."""

import logging
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.engine.conversation import Conversation, Message
from linclass_app.engine.drawing import Drawn
from linclass_app.engine.edits import Edit
from linclass_app.engine.requests import Request
from linclass_app.engine.workspace import Workspace
from linclass_app.room import commands, console, phones, students
from linclass_app.room.boards import Board, board_name, is_being_printed, takes_points, why_no_points, with_board
from linclass_app.room.console import Console
from linclass_app.room.draft import Draft
from linclass_app.room.state import ADD, FOLLOW, Member, Room, Sent
from linclass_app.scene import guests
from linclass_app.scene.history import History, Snapshot
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block
from linclass_app.stage.page import MAIN, Page
from linclass_app.stage.shot import Shot
from linclass_app.stage.view_state import ViewState

_log = logging.getLogger(__name__)

# They wait for the next picture, which a teacher's stalled page holds back.
MOST_REFUSALS = 10_000
MOVED_ON = "The room had gone to another step, so that was not accepted."
POINTS_ARE_BACK = "The room has brought the class's points back. Undo gives the board as it was."


@dataclass(frozen=True)
class Frame:
    """One state of a room, for the phones."""

    view: phones.View
    round: str
    applied: Mapping[Member, int]  # the number of each one's last edit that this includes
    refused: list[Sent]  # since the frame before


class Hosting(Conversation):
    """Its host calls `stir` when the room has news, and is handed each frame once the teacher's picture is ready."""

    def __init__(
        self, workspace: Workspace, client: str, room: Room, join_address: str, publish: Callable[[Frame], None]
    ) -> None:
        super().__init__(workspace, client)
        self.room = room
        room.hostings += 1
        self.ending = ""  # why it no longer hosts the room, for the teacher's browser
        self._console = Console(room, join_address)
        self._publish = publish
        self._is_stirred = False
        self._has_begun = False
        self._view_state = ViewState()
        self._pages: dict[Page, Page] = {}
        # By the name of a scene: what it was when last compared with the room, and the room's board for it then.
        self._matched: dict[str, tuple[Scene, Board | None]] = {}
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

    def receive(self, raw: Mapping[str, Any]) -> Message | None:
        if "viewState" in raw:
            self._view_state = ViewState.read(raw["viewState"])
        return super().receive(raw)

    # Edits

    def _restore(self, request: Request) -> None:
        super()._restore(request)
        if self.ending:
            return
        pages = {page.scene: page for page in self._workspace.pages}
        for name in pages.keys() & request.saved.keys():
            self._matched_history(pages[name])

    def _make(self, edit: Edit) -> None:
        if self.ending:
            super()._make(edit)
            return
        self._take_inbox()  # the students made these before they could see this edit
        page, name = self.page, str(edit.get("name"))
        history = self._matched_history(page)
        if edit.get("kind") == "act" and name.startswith(console.PREFIX):
            if self._client.is_new(edit):
                commands.obey(self.room, page, history, name, edit.get("value"))
                self.ending = "ended" if self.room.has_ended else self.ending
        elif self.room.poll and self._client.last_edit < checks.whole(edit.get("number"), "An edit's number", 1, 1e15):
            self._client.is_new(edit)
            raise Refused("The room is answering about this board, so it cannot change.")
        else:
            super()._make(edit)
            page = self._workspace.page(edit.get("page"))
        self._matched_history(page)

    def _after_edits(self, page: Page) -> None:
        self._is_stirred, self._has_begun = False, True
        if self.ending:
            return
        self._take_inbox()
        room, scene = self.room, self._matched_history(page).scene
        if room.poll and not room.poll.fits(scene):  # the teacher has gone to another page
            commands.turn_to(room, page, FOLLOW, scene)

    def _matched_history(self, page: Page) -> History:
        """The page's history, once its scene and the room have the same students' points.

        A step that has just opened, or a scene that a browser has brought back, takes the room's. After that, the room
        takes the scene's, since the teacher can change them too.
        """
        room, history = self.room, self._workspace.history(page.scene)
        history.guests = room.ids
        if is_being_printed(history.scene):
            return history
        name = board_name(page, history.scene)
        if page is self.page:
            room.shown = name
        board = room.boards.get(name)
        known_scene, known_board = self._matched.get(page.scene, (None, None))
        if history.scene is known_scene and board is known_board:
            return history
        if board and board.is_of(history.scene, room.ids):
            room.boards = with_board(room.boards, name, board)
        elif takes_points(page, history.scene):
            if board and board is not known_board and _lacks_points(history.scene, name, board, room.ids):
                self._bring_back(history, board, is_reopening=name == MAIN and known_scene is None)
            board = Board.of(history.scene, room.ids)
            room.boards = with_board(room.boards, name, board)
        self._matched[page.scene] = history.scene, board
        return history

    def _bring_back(self, history: History, board: Board, is_reopening: bool) -> None:
        """A room may be opened again on any of My scenes. One that has none of its points must not be written over."""
        lacking = guests.changed(board.scene, history.scene, self.room.ids)
        scene = guests.carried(board.scene, history.scene, self.room.ids)
        if not is_reopening or not lacking.issuperset(board.scene.points.ids.tolist()):
            history.amend(scene)
        elif len(board.scene.points):
            history.enter(Snapshot(scene, commands.ENTRY_TITLE, edited=True))
            self._remarks["news"] = POINTS_ARE_BACK

    def _take_inbox(self) -> None:
        room, page = self.room, self.page
        if not room.inbox:
            return
        history = self._matched_history(page)
        scene = history.scene
        if is_being_printed(scene):
            return
        draft, why_locked = Draft(scene), why_no_points(page, scene)
        for sent in room.inbox.take_all():
            sent.member.applied = sent.number
            try:
                self._take(sent, draft, why_locked)
            except Refused as refusal:
                self._refused.append(replace(sent, edit={}, refusal=str(refusal)))
            except Exception:
                _log.exception("A student's edit could not be applied")
                self._refused.append(replace(sent, edit={}, refusal=students.NOT_NOW))
        history.amend(draft.finished())
        self._matched_history(page)

    def _take(self, sent: Sent, draft: Draft, why_locked: str) -> None:
        """Make a student's edit. The `draft` is of the board on the projector."""
        room, member, made_in = self.room, sent.member, str(sent.edit.get("round"))
        if sent.refusal:
            raise Refused(sent.refusal)
        if member.is_removed or room.mode == FOLLOW:
            raise Refused(MOVED_ON)
        if room.poll and made_in == room.round:
            responses = room.poll.responses
            responses[member.number] = students.answered(room.poll, responses.get(member.number, ()), sent.edit)
            if not responses[member.number]:
                del responses[member.number]
        elif made_in == room.round:
            if why_locked:
                raise Refused(why_locked)
            students.place(room, member, draft, sent.edit)
        elif room.mode == ADD and made_in in room.boards:  # it comes late, for a board that the teacher has left
            earlier = Draft(room.boards[made_in].scene)
            students.place(room, member, earlier, sent.edit)
            room.boards[made_in] = Board(earlier.finished())
        else:
            raise Refused(MOVED_ON)

    # Pictures

    def _to_draw(self, page: Page) -> Page:
        if self.ending:
            return page
        return self._pages.setdefault(page, replace(page, draw=lambda shot: self._draw(page, shot)))

    def _controls(self, page: Page, scene: Scene) -> Block | None:
        return None if self.room.poll and not self.ending else super()._controls(page, scene)

    def _draw(self, page: Page, shot: Shot) -> Block:
        room, poll, scene = self.room, self.room.poll, shot.scene
        if is_being_printed(scene):  # the phones keep their view, and the paper has nothing of the room
            return page.draw(shot)
        if poll:
            shown, known = console.poll_board(shot, poll), self._answering
            is_stale = not known or known.poll is not poll or known.was_revealed != poll.is_revealed
            if known is None or is_stale or known.was_coarse:
                known = self._answering = phones.Answering(poll, shot, shown)
            picture, self._view = console.asking(shot, room, poll, shown), known.view()
        elif room.mode == ADD:
            picture = page.draw(shot)
            self._view = phones.adding(room, shot, scene.written(picture), takes_points(page, scene))
        else:
            picture = page.draw(shot)
            self._view = phones.following(page, scene, scene.written(picture), self._view_state)
        return self._console.around(picture, scene)

    def answer(self, drawn: Drawn | None = None, busy: str | None = None) -> Message:
        self._state["room"] = self._news()
        if drawn and self._view and not self.ending:
            refused = [self._refused.popleft() for _ in range(len(self._refused))]
            applied = {member: member.applied for member in self.room.members.values()}
            self._publish(Frame(self._view, self.room.round, applied, refused))
        return super().answer(drawn, busy)

    def _news(self) -> Message:
        """For static/js/room/host.js."""
        if self.room.has_ended:
            return {"ending": "ended", "answers": console.answers_file(self.room)}
        return {"ending": self.ending} if self.ending else {"kept": self.room.document}


def _lacks_points(scene: Scene, name: str, board: Board, ids: range) -> bool:
    # A teacher who opens the room again on other data does not want the class's points there. My scenes has them.
    if name == MAIN and scene.recipe != board.scene.recipe:
        return False
    return bool(guests.changed(board.scene, scene, ids))
