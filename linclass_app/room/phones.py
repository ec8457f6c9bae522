"""What the phones are shown. Nearly all of it is `shared`, and so drawn and encoded once; the rest is each one's `own`.

static/js/room/phone-transport.js puts the two together.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.decks.editing import taken
from linclass_app.course.decks.parts import instructs, parts_in
from linclass_app.course.decks.session import DeckSession, opened, session_of
from linclass_app.course.prose import Quoter
from linclass_app.course.question_page import question_on
from linclass_app.course.questions.asking import Asking, fixed
from linclass_app.course.questions.problem import Response
from linclass_app.engine import earlier_settings
from linclass_app.engine.keeping import kept_document
from linclass_app.room.boards import TAKES_NO_POINTS, board_name
from linclass_app.room.poll import Poll
from linclass_app.room.state import ALLOWANCE, FROZEN, Member, Room
from linclass_app.room.students import AFRESH, IS_FROZEN, SEND, TYPED_POINT, assigned_class
from linclass_app.scene.edits import FIRST_IDS
from linclass_app.scene.model import Scene
from linclass_app.scene.table import Table
from linclass_app.settings import Matrix
from linclass_app.sharing.document import document_of_arrays
from linclass_app.stage.block import Changes
from linclass_app.stage.block_types import type_of
from linclass_app.stage.blocks import Block, Cell, button, column, control, heading, row, text, toolbar
from linclass_app.stage.hints import CLICK, with_tools
from linclass_app.stage.markup import chip, plain
from linclass_app.stage.page import MAIN, Page
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_app.stage.view_state import ViewState

State = dict[str, Any]

# Of a scene's document. Its classifier, knobs and open deck might hold an answer.
SEEN = (
    "classes",
    "class_looks",
    "class_colours",
    "axes",
    "features",
    "one_feature",
    "frame",
    "equal_axes",
    "texts",
    "points",
)
IS_IN = "Your answer was received. You can change it until the teacher shows the right answer."
NOT_SENT = "This answer has not been sent yet."
WAITING = column(text("The teacher is preparing the next step.", "muted"))


@dataclass(frozen=True)
class View:
    shared: State
    own: Callable[[Member], State]
    tables: Mapping[str, Table]  # any large table that the document names, which each phone fetches once
    original: tuple[Page, Scene] | None = None  # what a student may have a copy of


def _seen(scene: Scene) -> State:
    document = document_of_arrays(scene, by_hash=True)
    return {key: document[key] for key in SEEN if key in document}


def _tables_of(scene: Scene) -> dict[str, Table]:
    table = scene.points.table
    return {table.digest: table} if table else {}


def following(page: Page, scene: Scene, picture: Block, view_state: ViewState) -> View:
    """The projector's picture, without anything to press."""
    keyed = {**view_state.document, "key": f"{page.route} {view_state}"}
    watched = _watched(picture)
    # A copy would show a question's answer, or a hidden fit.
    session = session_of(scene)
    is_hidden = bool(session and session.step and session.step.hidden and not session.is_revealed)
    can_try = bool(_board_in(watched)) and question_on(page, scene) is None and not is_hidden
    # One step's board and player must not serve the next.
    watched = watched and watched | {"tag": f"{page.route} {board_name(page, scene)}"}
    shared = {"document": _seen(scene), "picture": watched or WAITING, "viewState": keyed, "canTry": can_try}
    return View(shared, lambda _: {}, _tables_of(scene), (page, scene) if can_try else None)


def _watched(block: Block | None) -> Block | None:
    if block is None or block.get("private"):
        return None
    # Phones show no buttons, except that the options of a question are part of its words.
    if block["type"] == "button" and block["style"] == "option":
        return block | {"disabled": True}
    if block["type"] == "fold" and block["remembered"]:  # the projector may well have it open
        return _watched(block["body"])
    if not type_of(block).on_phones:
        return None
    match block["type"]:
        case "group":
            children = [_watched(child) for child in block["children"]]
            return block | {"children": children, "viewState": None, "scales": None} if any(children) else None
        case "plot":
            inert: Changes = {"pick": None, "sketch": None, "probed": False, "probe": None, "mistakenFor": None}
            return fixed(block, everything=True) | inert
        case "player":
            return block | {"tag": "still"}
        case "chart":
            return block | {"click": ""}
        case "text" if instructs(block):
            return None
        case "images":
            return block | {"tiles": [_inert(tile) for tile in block["tiles"]]}
        case "table":
            return block | {"rows": [[_inert(cell) for cell in cells] for cells in block["rows"]]}
    return block


def _inert(cell: Cell) -> Cell:
    return cell if isinstance(cell, str) else cell | {"action": None}


def _board_in(block: Block | None) -> Block | None:
    if block is None or block.get("editable"):
        return block
    return next(filter(None, map(_board_in, block.get("children", ()))), None)


def adding(room: Room, shot: Shot, picture: Block, takes_points: bool) -> View:
    """The projector's first board, on which each student's own points can be moved."""
    scene, allowance = shot.scene, room.settings[ALLOWANCE.key]
    shown = _board_in(_watched(picture)) or fixed(board(shot, None), everything=True)
    why_locked = "" if takes_points else TAKES_NO_POINTS
    if room.settings[FROZEN.key]:
        why_locked = IS_FROZEN
    # Rings on everybody's mistakes would hide the rings on one's own points, and change in every picture.
    changes: Changes = {
        "name": "board",
        "title": "",
        "frame": list(scene.view),
        "wrong": None,
        "lit": None,
        "description": "The room's points.",
        "contents": "",
    }
    shared = {"document": _seen(scene), "board": shown | changes | {"locked": bool(why_locked), "grow": 1}}
    placed = np.bincount(room.owners(scene)).tolist()
    axes = scene.feature_names[: scene.points.width]

    def own(member: Member) -> State:
        had, mine = placed[member.number] if member.number < len(placed) else 0, room.ids_of(member)
        words = _placing(had, allowance, assigned_class(room, member, scene), why_locked, axes)
        return {"ids": (mine[0], room.tapped_ids_of(member)[-1]), "board": {"mine": (mine[0], mine[-1])}, **words}

    return View(shared, own, _tables_of(scene))


@lru_cache(maxsize=256)
def _placing(had: int, allowance: int, label: int | None, why_locked: str, axes: tuple[str, ...]) -> State:
    if why_locked:
        return {"above": [text(why_locked, "warning"), None], "below": []}
    what = (
        f"**{CLICK}** to add a point{'' if label is None else f' of {chip(label)}'}."
        if had < allowance
        else "**Drag** your points."
    )
    tools = toolbar(compact=True) | {"only": [*["classes"] * (label is None), "add", "erase"], "label": label}
    typed = Matrix(
        TYPED_POINT, "Or type its values, and press Enter", "A point at exactly these values.", None, columns=axes
    )
    return {
        "above": [text(f"{with_tools(what, 'add')} You have placed {had} of {allowance}.", "task"), tools],
        "below": [column(control(typed, None) | {"needsEnter": True}, style="inputs") if had < allowance else None],
    }


class Answering:
    """The phones' views of one question. Each student's is drawn again only when their response changes."""

    def __init__(self, poll: Poll, shot: Shot, shown: Block) -> None:
        step, quoter = poll.step, Quoter(shot, poll.step.scene)
        self.poll, self.was_revealed = poll, poll.is_revealed
        self.was_coarse = shot.unfinished
        self._board = shown = step.scene.written(shown)
        self._opening = [heading(plain(step.title)) if step.title else None, quoter.prose(step.words)]
        self._afterword = quoter.prose(step.afterword) if poll.is_revealed else None
        self._shared = {"document": _seen(step.scene), "board": shown, "isQuestion": not poll.is_revealed}
        self._drawn: Mapping[Response, State] = {}

    def view(self) -> View:
        responses = dict(self.poll.responses)
        drawn = self._drawn = {each: self._drawn.get(each) or self._own(each) for each in {(), *responses.values()}}
        return View(
            self._shared, lambda member: drawn[responses.get(member.number, ())], _tables_of(self.poll.step.scene)
        )

    def _own(self, response: Response) -> State:
        asking, problem = self.poll.asking(response), self.poll.problem
        tools = asking.toolbar()
        dressed = {key: part for key, part in asking.on(self._board).items() if part is not self._board.get(key)}
        edited = {"document": _seen(problem.laid_on(problem.scene, response))} if problem.tools else {}
        # The usual tag is a digest of the answer.
        answering = [asking.inputs() | {"tag": "asked"}, self._outcome(response)]
        # Beneath the board, a phone would not show that a typed number has yet to be sent.
        early, late = (answering, []) if _is_typed(asking) else ([], answering)
        own = {
            "ids": (FIRST_IDS[0], FIRST_IDS[-1]),
            "above": [*self._opening, *asking.question(), tools and tools | {"only": problem.tools}, *early],
            "board": dressed | {"grow": 1},
            "below": late,
            **edited,
        }
        return self.poll.step.scene.written(own)

    def _outcome(self, response: Response) -> Block:
        if self.was_revealed:
            missed = None if response else text("You did not answer.", "muted")
            judged = self.poll.verdict(response) if response else None
            return column(missed, self.poll.asking(response).worked(self._afterword, judged=judged)) | {"tag": "closed"}
        state = text(IS_IN, "good") if response else text("You have not answered yet.", "muted")
        is_typed = _is_typed(self.poll.asking(response))
        buttons = row(
            button("Send", SEND, icon="check", help="Send what you have typed.", style="primary") if is_typed else None,
            button("Remove my answer", AFRESH, icon="undo", help="Start again, with no answer.", disabled=not response),
            style="inline",
        )
        # Only the phone knows of an answer that has yet to arrive, so its style sheet chooses between these.
        return column(buttons, column(state, style="if-sent"), column(text(NOT_SENT, "warning"), style="if-unsent"))


def _is_typed(asking: Asking) -> bool:
    return any(block["type"] == "matrix" for _, block in parts_in(asking.inputs()))


def copy_of(page: Page, scene: Scene) -> State:
    """A document for a student to try things on. A lesson's or a deck's step becomes a deck of one step."""
    scene = earlier_settings.forgotten(scene)
    if page.scene == MAIN:
        return kept_document(scene)
    session = session_of(scene)
    if session and session.step:
        step = replace(session.step, scene=replace(scene, open_deck=None))
        alone = session.deck.alone(replace(step, question=None, afterword="", locked=False, hidden=False))
    else:
        alone = Deck("", (DeckStep(page.route, taken(page, scene), shows={look.key: True for look in page.looks}),))
    return kept_document(opened(DeckSession(alone, alone.digest), 0))
