"""A teacher's edits to a deck. Each is a step of undo, like any other edit."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.decks.copies import as_draft
from linclass_app.course.decks.corrections import corrected
from linclass_app.course.decks.deck import MOST_TICKS, NAME, OWN_NUMBERS, STEP_SETTINGS, Deck, DeckStep, new_id
from linclass_app.course.decks.session import DeckSession, opened
from linclass_app.course.questions.kinds import new_question
from linclass_app.course.questions.problem import ANSWER
from linclass_app.panels.notation_control import NOTATION
from linclass_app.scene.model import Scene
from linclass_app.sharing.document import read_notation
from linclass_app.stage.page import Page
from linclass_app.stage.view_state import ViewState

NO_QUESTION = "none"
_SETTINGS = {setting.key: setting for setting in STEP_SETTINGS}


def name_of(step: DeckStep, *path: str) -> str:
    """A control names its step, so that words that are still on their way never land on another."""
    return ".".join(["edit", step.id, *path])


def taken(page: Page, scene: Scene) -> Scene:
    """A scene as a step keeps it."""
    shown = page.as_shown(scene)
    return replace(shown, open_deck=None, knobs={key: knob for key, knob in shown.knobs.items() if key != ANSWER})


def with_steps(session: DeckSession, steps: list[DeckStep], position: int) -> Scene:
    deck = corrected(session.deck, replace(session.deck, steps=tuple(steps)))
    return opened(replace(session, deck=deck, sheets=()), position)


def edited(scene: Scene, session: DeckSession, pages: Mapping[str, Page], name: str, value: Any) -> Scene | None:
    match name.split(".", 3):
        case ["edit", NAME.key]:
            return replace(scene, open_deck=replace(session, deck=replace(session.deck, title=NAME.check(value))))
        case ["edit", OWN_NUMBERS.key]:
            deck = corrected(session.deck, replace(session.deck, own_numbers=OWN_NUMBERS.check(value)))
            return opened(replace(session, deck=deck, sheets=()), session.position)
        case ["edit", NOTATION.key]:
            notation = read_notation(value)
            return replace(
                scene, notation=notation, open_deck=replace(session, deck=session.deck.in_notation(notation))
            )
        case ["edit", step_id, *path] if path:
            index = next((i for i, step in enumerate(session.deck.steps) if step.id == step_id), None)
            return scene if index is None else _step_edited(scene, session, pages, index, path, value)
    return None


def _step_edited(
    scene: Scene, session: DeckSession, pages: Mapping[str, Page], index: int, path: list[str], value: Any
) -> Scene:
    steps = list(session.deck.steps)
    step = steps[index]
    match path:
        case ["move"]:
            wanted = min(max(index + checks.whole(value, "The move", -1, 1), 0), len(steps) - 1)
            steps.insert(wanted, steps.pop(index))
            return _keeping_board(scene, session, steps, wanted)
        case ["copy"]:
            steps.insert(index + 1, as_draft(replace(step, id=new_id())))
            return with_steps(session, steps, index + 1)
        case ["draft"]:
            steps[index] = as_draft(step)
        case ["delete"]:
            del steps[index]
            return with_steps(session, steps, index)
        case ["retake"] if index == session.position:
            steps[index] = replace(
                step, scene=taken(pages.get(step.page, pages[""]), scene), view_state=ViewState.read(value)
            )
        case ["kind"]:
            steps[index] = _with_kind(step, checks.name(value, "The kind of question"))
        case ["ask", key] if step.question and key in step.question.values:
            steps[index] = replace(step, question=step.question.kind.edited(step.question.values, key, value))
        case ["show", key] if len(step.shows) < MOST_TICKS:
            steps[index] = replace(step, shows={**step.shows, key: checks.flag(value, "A tick")})
            return _keeping_board(scene, session, steps, session.position)
        case [key] if key in _SETTINGS:
            steps[index] = replace(step, **{key: _SETTINGS[key].check(value)})
            return _keeping_board(
                scene, replace(session, is_revealed=session.is_revealed and key != "hidden"), steps, session.position
            )
        case _:
            return scene
    return with_steps(session, steps, session.position)


def _keeping_board(scene: Scene, session: DeckSession, steps: list[DeckStep], position: int) -> Scene:
    """What has been changed on the board stays there, for Retake."""
    return replace(scene, open_deck=replace(session, deck=replace(session.deck, steps=tuple(steps)), position=position))


def _with_kind(step: DeckStep, kind: str) -> DeckStep:
    if kind == NO_QUESTION:
        return replace(step, question=None, hidden=False)
    if step.question and step.question.kind.name == kind:
        return step
    asked = new_question(kind)
    # The fit would give most answers away, but a goal is reached by watching it.
    return replace(step, question=asked, hidden=not asked.kind(asked.values, step.scene).tools)


def with_capture(deck: Deck, step: DeckStep, in_place_of: object) -> tuple[Deck, int]:
    """Add a step at the end, or retake another with its scene. Return the deck, and where the step is.

    The first step decides the deck's notation.
    """
    steps = list(deck.steps)
    if steps:
        step = replace(step, scene=replace(step.scene, notation=deck.notation))
    if in_place_of is None:
        return replace(deck, steps=(*steps, as_draft(step))), len(steps)
    index = next((i for i, each in enumerate(steps) if each.id == in_place_of), None)
    if index is None:
        raise Refused("The step that this was to replace has been deleted.")
    steps[index] = replace(steps[index], page=step.page, scene=step.scene, view_state=step.view_state, title=step.title)
    return corrected(deck, replace(deck, steps=tuple(steps))), index
