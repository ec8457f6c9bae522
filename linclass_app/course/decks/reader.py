"""The page on which any deck from a link or a file is played. Where a host has the editor, studio.py adds it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.decks.deck import Deck, shown_on
from linclass_app.course.decks.formats import read_id
from linclass_app.course.decks.player import Player
from linclass_app.course.decks.saved import MAX_FILE_BYTES, read_deck, read_deck_file
from linclass_app.course.decks.sent_files import files_button, read_files
from linclass_app.course.decks.session import DeckSession, opened, session_of
from linclass_app.limits import MAX_MESSAGE_BYTES
from linclass_app.opening import opening_scene
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block, column, dialog_button, heading, row, text
from linclass_app.stage.page import Page
from linclass_app.stage.shot import Shot

SCENE = "/deck"
# static/js/decks sends these.
OPEN, FILE, CLOSE = "deck.open", "deck.file", "deck.close"
# In base64, and in one message.
LARGEST_SENT = min(MAX_FILE_BYTES, MAX_MESSAGE_BYTES * 7 // 10)
MY_DECKS = dialog_button("My decks", "decks", icon="folder_open", help="The decks that this browser keeps.")
WAYS_IN = (
    files_button("Open a deck file", FILE, LARGEST_SENT, "Play a deck that you were given."),
    MY_DECKS | {"style": ""},
)


class Reader:
    def __init__(self, player: Player) -> None:
        self._player = player

    def page(self, route: str, title: str) -> Page:
        plain_page = self._player.page(route, None)
        return replace(plain_page, title=title, scene=SCENE, opening=opening_scene, draw=self.draw, act=self.act)

    def act(self, scene: Scene, name: str, value: Any) -> Scene:
        if name == CLOSE:
            return opening_scene()
        if name not in (OPEN, FILE):
            return self._player.act(scene, name, value)
        try:
            return self._from_file(scene, value) if name == FILE else self._kept(scene, value)
        except Refused as refusal:
            raise Refused(f"The deck was not opened. {refusal}") from None

    def draw(self, shot: Shot) -> Block:
        session = session_of(shot.scene)
        if session is None:
            return self._welcome() | {"private": True}
        return self._player.draw(shot, row(self._way_out(session), style="inline secondary elsewhere"))

    def _from_file(self, scene: Scene, raw: Any) -> Scene:
        [(_, data)] = read_files(raw, 1)
        if data is None:
            raise Refused(f"The file is larger than {LARGEST_SENT / 1e6:g} MB, which no deck is.")
        return received(scene, shown_on(self._player.pages, read_deck_file(data)))

    def _kept(self, scene: Scene, raw: Any) -> Scene:
        """One from My decks."""
        session, entry = session_of(scene), checks.mapping(raw, "The deck")
        deck, key = shown_on(self._player.pages, read_beside(session, entry)), read_id(entry.get("key"), "Its key")
        if session and session.key == key and not entry.get("edit"):  # another tab has changed it
            return opened(replace(session, deck=deck), session.position)
        return opened(self._session_for(deck, key, entry), 0)

    # The editor extends these three.

    def _session_for(self, deck: Deck, key: str, entry: Mapping[str, Any]) -> DeckSession:
        return DeckSession(deck, key)

    def _way_out(self, session: DeckSession) -> Block | None:
        """A single step is a figure, and no place to keep decks."""
        return None if session.deck.is_alone else MY_DECKS

    def _welcome(self) -> Block:
        return column(
            heading("A deck that you were given", 1),
            text("A deck is a row of live boards, with a teacher's words, and with questions that mark themselves."),
            row(*WAYS_IN, style="inline"),
            text("Decks are made and graded in the full LinClass app, and not on this site.", "muted"),
            style="welcome",
        )


def received(scene: Scene, deck: Deck) -> Scene:
    """Play a deck from a link or a file. If it is open already, it stays where it is."""
    session = session_of(scene)
    return scene if session and session.key == deck.digest else opened(DeckSession(deck, deck.digest), 0)


def read_beside(session: DeckSession | None, entry: Mapping[str, Any]) -> Deck:
    """A stored deck, which shares its unchanged steps with the open one, so that undo holds each only once."""
    deck, known = read_deck(entry.get("deck")), {step.id: step for step in session.deck.steps} if session else {}
    return replace(deck, steps=tuple(known[step.id] if known.get(step.id) == step else step for step in deck.steps))
