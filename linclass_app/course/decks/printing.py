"""Showing a deck's steps in turn for the print view, and then putting back what was on the board."""

from dataclasses import replace
from typing import Any

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.decks.desk import Desk, desk_of, opened
from linclass_app.course.decks.sheet import Sheet, Try
from linclass_app.course.questions.on_paper import ORDER
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block, column, dialog_button, text

# static/js/decks/printing.js sends it.
PRINT = "deck.print"


def print_button(desk: Desk) -> Block:
    help = "Every step, with or without answers." if desk.is_own else "Every step, without answers."
    about = {"title": desk.deck.title, "steps": len(desk.deck.steps), "hasAnswers": desk.is_own}
    button = dialog_button("Print", "print", icon="print", help=help, disabled=not desk.deck.steps)
    return button | {"style": "", "about": about}


def printed(scene: Scene, desk: Desk, value: Any) -> Scene:
    """`value` is a step and whether to show its answer. A student who has given a name gets their own numbers."""
    position, answers = checks.sequence(value, "The step to print", 2, 2)
    if answers and not desk.is_own:
        raise Refused("Only a deck of your own can be printed with its answers.")
    step = desk.deck.steps[checks.whole(position, "The step", 0, len(desk.deck.steps) - 1)]
    sheet = Sheet(desk.deck.id, "" if desk.is_own else desk.sheet.student)
    if answers and step.question:
        sheet = sheet.with_try(desk.deck, step, Try((), False))
    shown = opened(replace(desk, before_printing=scene, sheets=(sheet,), drafts={}), int(position))
    return replace(shown, papers=replace(desk_of(shown) or desk, is_revealed=bool(answers)))


def unfolded(block: Block) -> Block:
    """Nothing opens on paper, so a question's list of the points' order comes out of its fold."""
    if block["type"] == "fold" and block["name"] == ORDER:
        return column(text(f"**{ORDER}**"), block["body"])
    if block["type"] == "group":
        return block | {"children": [child and unfolded(child) for child in block["children"]]}
    return block
