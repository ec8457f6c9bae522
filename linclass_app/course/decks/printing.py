"""Showing a deck's steps in turn for the print view, and then putting back what was on the board."""

from dataclasses import replace
from typing import Any

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.decks.copies import released
from linclass_app.course.decks.session import DeckSession, opened, session_of
from linclass_app.course.decks.sheet import AnswerSheet, Try
from linclass_app.course.questions.on_paper import ORDER
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block, column, dialog_button, text

# static/js/decks/printing.js sends it.
PRINT = "deck.print"


def print_button(session: DeckSession) -> Block:
    help = "Every step, without answers."
    if session.is_own:
        help = "Every step, with or without answers."
    elif session.is_released:
        help = "Every step, with your marks."
    about = {"title": session.deck.title, "steps": len(session.deck.steps), "hasAnswers": session.is_own}
    button = dialog_button("Print", "print", icon="print", help=help, disabled=not session.deck.steps)
    return button | {"style": "", "about": about}


def printed(scene: Scene, session: DeckSession, value: Any) -> Scene:
    """`value` is a step and whether to show its answer. A student who has given a name gets their own numbers."""
    position, answers = checks.sequence(value, "The step to print", 2, 2)
    if answers and not session.is_own:
        raise Refused("Only a deck of your own can be printed with its answers.")
    step = session.deck.steps[checks.whole(position, "The step", 0, len(session.deck.steps) - 1)]
    deck, sheet = session.deck, session.sheet
    if session.is_own:
        sheet = AnswerSheet.blank(deck)
    elif not session.is_released:
        sheet = replace(sheet, answers={}, is_handed_in=False)
    if answers and deck.is_for_marks:
        deck = released(deck)
    elif answers and step.question:
        sheet = sheet.with_try(deck, step, Try(()))
    shown = opened(replace(session, deck=deck, before_printing=scene, sheets=(sheet,), drafts={}), int(position))
    return replace(shown, open_deck=replace(session_of(shown) or session, is_revealed=bool(answers)))


def unfolded(block: Block) -> Block:
    """Nothing opens on paper, so a question's list of the points' order comes out of its fold."""
    if block["type"] == "fold" and block["name"] == ORDER:
        return column(text(f"**{ORDER}**"), block["body"])
    if block["type"] == "group":
        return block | {"children": [child and unfolded(child) for child in block["children"]]}
    return block
