"""The page on which a deck of one's own is made. It also plays any other, as reader.py does."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.decks import editing, forms, pile
from linclass_app.course.decks.deck import TITLE, Deck, Step, new_id
from linclass_app.course.decks.desk import GRADING, MODES, PLAYING, TAB, Desk, desk_of, opened
from linclass_app.course.decks.formats import read_id
from linclass_app.course.decks.player import Player
from linclass_app.course.decks.reader import WAYS_IN, Reader, read_beside
from linclass_app.course.question_page import question_on
from linclass_app.scene.model import Scene
from linclass_app.sharing.document import from_document
from linclass_app.stage.block import Changes
from linclass_app.stage.blocks import Block, button, column, heading, row, text
from linclass_app.stage.markup import plain
from linclass_app.stage.page import Page
from linclass_app.stage.shot import Shot
from linclass_app.stage.vantage import Vantage

# static/js/decks sends the first two.
NEW, ADD, EXAMPLE = "deck.new", "deck.add", "deck.example"
HOW_TO_ADD = "Set up a board on any page or in any lesson, and press **Add to deck** at the top. It becomes a step."


class Studio(Reader):
    def __init__(self, player: Player, examples: Mapping[str, Deck]) -> None:
        super().__init__(player)
        self._examples = examples

    def page(self, route: str, title: str) -> Page:
        return replace(super().page(route, title), looks=[pile.SENT_AGAIN])

    def act(self, scene: Scene, name: str, value: Any) -> Scene:
        desk = desk_of(scene)
        if name == NEW:
            return opened(_editing(Deck()), 0)
        if name == EXAMPLE and isinstance(value, str) and value in self._examples:
            return opened(_editing(replace(self._examples[value], id=new_id())), 0)
        if name == ADD:
            return self._added(desk, checks.mapping(value, "The step"))
        if desk and desk.is_own and (changed := self._as_teacher(scene, desk, name, value)):
            return changed
        return scene if name.startswith("edit.") else super().act(scene, name, value)

    def _desk_for(self, deck: Deck, key: str, entry: Mapping[str, Any]) -> Desk:
        """To edit one that was handed out is to start a copy of one's own."""
        if entry.get("own"):
            return replace(_editing(deck), key=key)
        return _editing(deck) if entry.get("edit") else super()._desk_for(deck, key, entry)

    def _way_out(self, desk: Desk) -> Block | None:
        edit = button("Edit", forms.MODE, TAB.default, icon="edit", help="Go back to the editor.")
        return edit if desk.is_own else super()._way_out(desk)

    def _added(self, desk: Desk | None, given: Mapping[str, Any]) -> Scene:
        route = checks.words(given.get("page"), "The page", 60)
        if route not in self._player.pages:
            raise Refused("This page cannot be a step of a deck.")
        scene, page = from_document(given.get("scene")), self._player.pages[route]
        step = question_on(page, scene) or Step(route, editing.taken(page, scene), Vantage.read(given.get("vantage")))
        into = given.get("into") and checks.mapping(given["into"], "The deck")
        deck, key = (read_beside(desk, into), read_id(into.get("key"), "Its key")) if into else (Deck(), new_id())
        deck, position = editing.with_capture(
            deck, replace(step, title=TITLE.check(given.get("title"))), given.get("over")
        )
        mode = desk.mode if desk and desk.mode in TAB.options else TAB.default
        return opened(Desk(deck, key, is_own=True, mode=mode, openings=desk.openings if desk else 0), position)

    def _as_teacher(self, scene: Scene, desk: Desk, name: str, value: Any) -> Scene | None:
        if name == forms.MODE and value in MODES:
            changed = replace(desk, mode=value)
            if PLAYING not in (desk.mode, value):
                return replace(scene, papers=changed)
            return opened(replace(changed, sheets=(), drafts={}), 0 if value == PLAYING else desk.position)
        if name == pile.HAND_INS:
            return replace(scene, papers=pile.with_files(desk, value))
        if name == pile.SENT_AGAIN.key:
            return replace(scene, papers=pile.with_files_again(desk, value))
        if name == pile.CLEAR:
            return replace(scene, papers=pile.cleared(desk))
        return editing.edited(scene, desk, self._player.pages, name, value)

    def draw(self, shot: Shot) -> Block:
        desk = desk_of(shot.scene)
        if desk is None or desk.is_playing or desk.before_printing:
            return super().draw(shot)
        showing = self._player.showing(shot, desk)
        if desk.mode == GRADING:
            return column(forms.bar(desk), pile.marks(shot, desk), style="deck")
        if showing is None or desk.step is None:
            return column(forms.bar(desk), text(f"This deck has no steps yet. {HOW_TO_ADD}", "takeaway"), style="deck")
        body = showing.body()
        picture: Changes = {"scales": body["scales"], "cue": showing.cue()}
        form = column(
            forms.step_list(desk),
            forms.step_actions(desk, desk.step),
            forms.tab(shot, desk, desk.step, showing),
            style="editor",
        ) | {"private": True}
        dropping = pile.drop_target(desk)
        return (
            column(forms.bar(desk), row(form, column(body, style="rehearsal", grow=1), grow=1), dropping, style="deck")
            | picture
        )

    def _welcome(self) -> Block:
        examples = (
            button(plain(deck.title), EXAMPLE, key, icon="content_copy", help="Edit a copy of this deck.")
            for key, deck in self._examples.items()
        )
        return column(
            heading("Your own lecture or homework", 1),
            text("A deck is a row of live boards, with your words, and with questions that mark themselves."),
            text(HOW_TO_ADD, "takeaway"),
            row(
                button("New deck", NEW, icon="add", help="Start an empty deck.", style="primary"),
                *WAYS_IN,
                style="inline",
            ),
            text("Or change a copy of one of ours:", "muted"),
            row(*examples, style="inline"),
            style="welcome",
        )


def _editing(deck: Deck) -> Desk:
    return Desk(deck, new_id(), is_own=True, mode=TAB.default)
