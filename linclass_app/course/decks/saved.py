"""A deck in a file, in a link and in the browser's storage. docs/reference/formats.md describes them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import orjson

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.decks.copies import without_key
from linclass_app.course.decks.deck import (
    MOST_TICKS,
    NAME,
    OWN_NUMBERS,
    STEP_SETTINGS,
    VERSION,
    Deck,
    DeckStep,
    Purpose,
)
from linclass_app.course.decks.formats import DECK, file_name, read_id, read_json, read_versioned
from linclass_app.course.decks.versions import Version
from linclass_app.course.questions.kinds import read_question
from linclass_app.limits import MAX_DECK_BYTES, MAX_DECK_STEPS, MAX_QUESTION_VERSIONS
from linclass_app.scene.model import Scene
from linclass_app.sharing import link
from linclass_app.sharing.document import from_document
from linclass_app.stage.view_state import ViewState

PARAMETER = "deck"
# A file may be indented, or saved in UTF-16.
MAX_FILE_BYTES = 5 * MAX_DECK_BYTES


def read_deck(raw: Any, read_scene: Callable[[Any], Scene] = from_document) -> Deck:
    """Rebuild a deck, trusting nothing. Raises `Refused` with the reason."""
    given = read_versioned(raw, DECK, VERSION)
    deck = Deck(
        NAME.check(given.get("title")),
        (),
        OWN_NUMBERS.check(given.get("own_numbers")),
        read_id(given.get("id"), "The deck's id"),
    )
    if given["version"] > 1:
        based_on = given.get("based_on") and read_id(given["based_on"], "“based_on”")
        deck = replace(deck, purpose=_read_purpose(given.get("purpose")), based_on=based_on or "")
    for number, each in enumerate(checks.sequence(given.get("steps"), "The steps", 0, MAX_DECK_STEPS), 1):
        try:
            step = read_step(checks.mapping(each, "It"), read_scene)
            if not deck.has_key:
                step = without_key(step)
            if any(other.id == step.id for other in deck.steps):
                raise Refused("An earlier step has the same id.")
        except Refused as refusal:
            raise Refused(f"Step {number} is damaged. {refusal}") from None
        # Step by step, so that a link that unpacks to too much is refused early.
        deck = replace(deck, steps=(*deck.steps, step))
    return deck


def _read_purpose(raw: Any) -> Purpose:
    if raw not in list(Purpose):
        raise Refused(f"A deck has no purpose called {checks.quoted(raw)}.")
    return Purpose(raw)


def read_step(given: Mapping[str, Any], read_scene: Callable[[Any], Scene] = from_document) -> DeckStep:
    shows = checks.mapping(given.get("shows"), "“shows”")
    checks.sequence(list(shows), "“shows”", 0, MOST_TICKS)
    scene = read_scene(given.get("scene"))
    earlier = checks.sequence(given.get("earlier", []), "The earlier versions", 0, MAX_QUESTION_VERSIONS)
    return DeckStep(
        page=checks.words(given.get("page"), "page", 60),
        scene=scene,
        view_state=ViewState.read(given.get("vantage")),
        shows={checks.name(key, "A part's name"): checks.flag(tick, "A part's tick") for key, tick in shows.items()},
        question=None if given.get("question") is None else read_question(given["question"]),
        id=read_id(given.get("id"), "Its id", 12),
        earlier=tuple(_read_version(each, scene, read_scene) for each in earlier),
        is_draft=checks.flag(given.get("draft", False), "“draft”"),
        **{setting.key: setting.check(given.get(setting.key)) for setting in STEP_SETTINGS},
    )


def _read_version(raw: Any, present: Scene, read_scene: Callable[[Any], Scene]) -> Version:
    given = checks.mapping(raw, "An earlier version")
    scene = present if given.get("scene") is None else read_scene(given["scene"])
    return Version(read_question(given.get("question")), scene, OWN_NUMBERS.check(given.get("own_numbers")))


def read_deck_file(data: bytes) -> Deck:
    return read_deck(read_json(data, MAX_FILE_BYTES))


def name_of_file(deck: Deck) -> str:
    """A file that holds the key to a deck for marks says so."""
    ending = {Purpose.MARKS: "-teacher-only", Purpose.ANSWERS: "-answers"}.get(deck.purpose, "")
    return f"{file_name(deck.title)}{ending}.deck.json"


def write_deck_file(deck: Deck) -> bytes:
    """Write one part of each step on each line, so that two versions of a deck can be compared."""

    def lines(document: Mapping[str, Any], indent: bytes) -> bytes:
        return b",\n".join(
            b"%s%s: %s" % (indent, orjson.dumps(key), orjson.dumps(part)) for key, part in document.items()
        )

    head = {key: part for key, part in deck.document.items() if key != "steps"}
    steps = b",\n".join(b"    {\n%s\n    }" % lines(step.document, b"      ") for step in deck.steps)
    return b'{\n%s,\n  "steps": [\n%s\n  ]\n}\n' % (lines(head, b"  "), steps)


def encode(deck: Deck) -> str:
    """For a link, which may be too long to hand out."""
    return link.pack(deck.document | {"steps": [_in_brief(step) for step in deck.steps]})


def _in_brief(step: DeckStep) -> dict[str, Any]:
    document = step.document | {"scene": link.in_brief(step.scene)}
    if step.earlier:
        document["earlier"] = step.earlier_documents(link.in_brief)
    return document


def decode(code: str) -> Deck:
    return read_deck(link.unpack(code), link.from_brief)
