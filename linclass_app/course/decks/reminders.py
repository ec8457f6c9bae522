"""Ways to keep a deck and its answers where a browser will not clear them. static/js/decks/reminders.js shows them."""

from linclass_app.course.decks import saved
from linclass_app.course.decks.desk import Desk
from linclass_app.course.decks.formats import file_name
from linclass_app.sharing.link import MAX_LINK_LENGTH
from linclass_app.stage.block_types import DECK_COPY, OWN_TAB
from linclass_app.stage.blocks import Block
from linclass_app.stage.shot import Shot

# For the part of the address that comes before the deck.
ADDRESS_ROOM = 200


def save_a_copy(desk: Desk) -> Block:
    return DECK_COPY.make({"file": f"{file_name(desk.deck.title)}.deck.json", "private": True})


def own_tab(shot: Shot, desk: Desk) -> Block | None:
    """For a student in another site's frame, who has answers to hand in and has given none yet."""
    if desk.is_own or desk.stops == len(desk.deck.steps) or desk.sheet.answers:
        return None
    query = "" if desk.is_hosted else shot.ongoing("own tab", desk.deck.digest, lambda: _query(desk))
    return OWN_TAB.make({"query": query, "private": True})


def _query(desk: Desk) -> str | None:
    """None if the deck is too large for a link."""
    query = f"?{saved.PARAMETER}={saved.encode(desk.deck)}"
    return query if len(query) + ADDRESS_ROOM <= MAX_LINK_LENGTH else None
