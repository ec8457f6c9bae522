"""A teacher's words can mark a term of the glossary, and otherwise stay as they were typed."""

from playwright.sync_api import expect

from linclass_app.course.decks import saved
from linclass_app.course.decks.deck import Deck, DeckStep
from tests.decks.visitors import six

WORDS = "A [[?margin]], `[[?bias]]`, [[?who knows]] and [a [[?loss]]](https://example.org)."


def test_code_links_and_unknown_terms_open_no_meaning(visit):
    deck = Deck("Terms", (DeckStep("", six(), words=WORDS),))
    prose = visit(f"/deck?{saved.PARAMETER}={saved.encode(deck)}").locator(".lc-prose")
    expect(prose).to_have_text("A margin, [[?bias]], [[?who knows]] and a loss.")
    expect(prose.get_by_role("button")).to_have_text(["margin"])
