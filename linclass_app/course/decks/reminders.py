"""Ways to keep a deck and its answers where a browser will not clear them. static/js/decks/reminders.js shows them."""

from linclass_app.course.decks import saved
from linclass_app.course.decks.session import DeckSession
from linclass_app.sharing.link import MAX_LINK_LENGTH
from linclass_app.stage.block_types import DECK_COPY, OWN_TAB
from linclass_app.stage.blocks import Block
from linclass_app.stage.shot import Shot

# For the part of the address that comes before the deck.
ADDRESS_ROOM = 200


def save_a_copy(session: DeckSession) -> Block:
    return DECK_COPY.make({"file": saved.name_of_file(session.deck), "private": True})


def own_tab(shot: Shot, session: DeckSession) -> Block | None:
    """For a student in another site's frame, who has answers to hand in and has given none yet."""
    if session.is_own or session.stops == len(session.deck.steps) or session.sheet.answers:
        return None
    query = "" if session.is_hosted else shot.ongoing("own tab", session.deck.digest, lambda: _query(session))
    return OWN_TAB.make({"query": query, "private": True})


def _query(session: DeckSession) -> str | None:
    """None if the deck is too large for a link."""
    query = f"?{saved.PARAMETER}={saved.encode(session.deck)}"
    return query if len(query) + ADDRESS_ROOM <= MAX_LINK_LENGTH else None
