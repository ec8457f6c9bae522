"""The page on which a deck of one's own is made. It also plays any other, as reader.py does."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.decks import copies, editing, forms, grade_page, submissions
from linclass_app.course.decks.deck import TITLE, Deck, DeckStep, new_id
from linclass_app.course.decks.formats import read_id
from linclass_app.course.decks.player import Player
from linclass_app.course.decks.reader import WAYS_IN, Reader, read_beside
from linclass_app.course.decks.session import GRADING, HAND_OUT, MODES, PLAYING, TAB, DeckSession, opened, session_of
from linclass_app.course.gradebook import results
from linclass_app.course.question_page import question_on
from linclass_app.scene.model import Scene
from linclass_app.settings import Flag
from linclass_app.sharing.document import from_document
from linclass_app.stage.block import Changes
from linclass_app.stage.blocks import Block, button, column, heading, row, text
from linclass_app.stage.markup import plain
from linclass_app.stage.page import Page
from linclass_app.stage.shot import Shot
from linclass_app.stage.view_state import ViewState

# static/js/decks sends the first two.
NEW, ADD, EXAMPLE = "deck.new", "deck.add", "deck.example"
# Save a copy sends it.
SAVED = Flag("deck.saved", "", "", False)
HOW_TO_ADD = "Set up a board on any page or in any lesson, and press **Add to deck** at the top. It becomes a step."


class Studio(Reader):
    def __init__(self, player: Player, examples: Mapping[str, Deck]) -> None:
        super().__init__(player)
        self._examples = examples

    def page(self, route: str, title: str) -> Page:
        return replace(super().page(route, title), looks=[*submissions.LOOKS, SAVED])

    def act(self, scene: Scene, name: str, value: Any) -> Scene:
        session = session_of(scene)
        if session and session.before_printing:
            return self.act(session.before_printing, name, value)
        if session and session.is_own and session.from_file and name.startswith(("deck.", "edit.")):
            return self.act(submissions.without_student(session), name, value)
        if name == NEW:
            return opened(_editing(Deck()), 0)
        if name == EXAMPLE and isinstance(value, str) and value in self._examples:
            example = self._examples[value]
            return opened(_editing(replace(example, id=new_id(), based_on=example.id)), 0)
        if name == ADD:
            return self._added(session, checks.mapping(value, "The step"))
        if session and session.is_own and (changed := self._as_teacher(scene, session, name, value)):
            return changed
        return scene if name.startswith("edit.") else super().act(scene, name, value)

    def _session_for(self, deck: Deck, key: str, entry: Mapping[str, Any]) -> DeckSession:
        """To edit one that was handed out is to start a copy of one's own."""
        if not entry.get("own") and not entry.get("edit"):
            return super()._session_for(deck, key, entry)
        if not deck.has_key:
            raise Refused(copies.NO_KEY)
        if deck.is_for_marks:
            deck = copies.with_purpose(deck, is_for_marks=True)
        if not entry.get("own"):
            return _editing(copies.handed_out(deck))
        return replace(_editing(copies.as_new(deck) if entry.get("copy") else deck), key=key)

    def _way_out(self, session: DeckSession) -> Block | None:
        edit = button("Edit", forms.MODE, TAB.default, icon="edit", help="Go back to the editor.")
        return edit if session.is_own else super()._way_out(session)

    def _added(self, session: DeckSession | None, given: Mapping[str, Any]) -> Scene:
        route = checks.words(given.get("page"), "The page", 60)
        if route not in self._player.pages:
            raise Refused("This page cannot be a step of a deck.")
        scene, page = from_document(given.get("scene")), self._player.pages[route]
        step = question_on(page, scene) or DeckStep(
            route, editing.taken(page, scene), ViewState.read(given.get("vantage"))
        )
        into = given.get("into") and checks.mapping(given["into"], "The deck")
        deck, key = (read_beside(session, into), read_id(into.get("key"), "Its key")) if into else (Deck(), new_id())
        deck, position = editing.with_capture(
            deck, replace(step, title=TITLE.check(given.get("title"))), given.get("over")
        )
        mode = session.mode if session and session.mode in TAB.options else TAB.default
        added = DeckSession(deck, key, is_own=True, mode=mode)
        if session:
            added = replace(added, openings=session.openings, hand_outs=session.hand_outs)
        return opened(added, position)

    def _as_teacher(self, scene: Scene, session: DeckSession, name: str, value: Any) -> Scene | None:
        if name == forms.MODE and value in MODES:
            changed = replace(session, mode=value)
            if PLAYING not in (session.mode, value):
                return replace(scene, open_deck=changed)
            return opened(replace(changed, sheets=(), drafts={}), 0 if value == PLAYING else session.position)
        if name == HAND_OUT:
            example = next((each for each in self._examples.values() if each.id == session.deck.based_on), None)
            return _handed_out(scene, session, checks.flag(value, "“For marks”"), example)
        if name == SAVED.key:
            return replace(scene, open_deck=replace(session, deck=copies.handed_out(session.deck)))
        if name == submissions.REVIEW:
            wanted = checks.sequence(value, "The steps", 1, results.HARDEST)
            numbers = {checks.whole(each, "A step", 1, len(session.deck.steps)): None for each in wanted}
            return opened(_editing(results.deck_of(session.deck, list(numbers))), 0)
        if graded := submissions.acted(scene, session, name, value):
            return graded
        return editing.edited(scene, session, self._player.pages, name, value)

    def draw(self, shot: Shot) -> Block:
        session = session_of(shot.scene)
        if session is None or session.is_playing or session.before_printing:
            return super().draw(shot)
        showing = self._player.showing(shot, session)
        if session.from_file and showing:
            body = showing.body() | {"private": True}
            answer = column(forms.bar(session), grade_page.above_an_answer(session), body, style="deck")
            return answer | {"scales": body["scales"], "viewState": showing.view_state()}
        if session.mode == GRADING:
            return column(forms.bar(session), grade_page.page(shot, session), style="deck")
        if showing is None or session.step is None:
            return column(
                forms.bar(session), text(f"This deck has no steps yet. {HOW_TO_ADD}", "takeaway"), style="deck"
            )
        body = showing.body()
        picture: Changes = {"scales": body["scales"], "viewState": showing.view_state()}
        form = column(
            forms.step_list(session),
            forms.step_actions(session, session.step),
            forms.tab(shot, session, session.step, showing),
            style="editor",
        ) | {"private": True}
        dropping = grade_page.drop_target(session)
        return (
            column(
                forms.bar(session), row(form, column(body, style="rehearsal", grow=1), grow=1), dropping, style="deck"
            )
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


def _handed_out(scene: Scene, session: DeckSession, is_for_marks: bool, example: Deck | None) -> Scene:
    deck = copies.with_purpose(copies.handed_out(session.deck), is_for_marks)
    if is_for_marks and example:
        # Nobody has the example's earlier questions for marks. A changed file could name one, as easier to guess.
        old = [version for step in example.steps for version in step.earlier]
        steps = (replace(step, earlier=tuple(each for each in step.earlier if each not in old)) for step in deck.steps)
        deck = replace(deck, steps=tuple(steps))
    handed = replace(session, deck=deck, hand_outs=session.hand_outs + 1)
    if is_for_marks == session.deck.is_for_marks:
        return replace(scene, open_deck=handed)
    return opened(replace(handed, sheets=(), drafts={}), session.position)


def _editing(deck: Deck) -> DeckSession:
    return DeckSession(deck, new_id(), is_own=True, mode=TAB.default)
