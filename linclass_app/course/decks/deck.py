"""A deck and its steps, and their saved form."""

import hashlib
import json
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from secrets import token_hex
from typing import Any

import orjson

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.questions.dealing import posed
from linclass_app.course.questions.kinds import question_document, read_question
from linclass_app.course.questions.problem import Problem, Question
from linclass_app.limits import MAX_DECK_BYTES, MAX_DECK_STEPS
from linclass_app.scene.model import Scene
from linclass_app.settings import Flag, Prose, Setting
from linclass_app.sharing import link
from linclass_app.sharing.document import from_document, to_document
from linclass_app.stage.vantage import Vantage
from linclass_core.lazy import lazy

FORMAT = "linclass-deck"
VERSION = 1
PARAMETER = "deck"
# A file may be indented, or saved in UTF-16.
MAX_FILE_BYTES = 5 * MAX_DECK_BYTES
MOST_TICKS = 200

NAME = Prose("title", "Deck's title", "Shown above every step.", "", 80)
OWN_NUMBERS = Flag(
    "own_numbers", "Own numbers for each student", "Deal each question from the name or code that they type.", False
)
TITLE = Prose("title", "Title", "Shown above the step's words.", "", 80)
WORDS = Prose("words", "Words", "Markdown, with $TeX$ and live figures such as {{accuracy}}.", "", 4000, 7)
AFTERWORD = Prose("afterword", "Words after the answer", "Shown after Reveal, or with the worked answer.", "", 4000, 3)
LOCKED = Flag("locked", "Lock the points", "Nobody can add, move or erase one.", False)
HIDDEN = Flag("hidden", "Hide the fit until Reveal", "Show the points alone until Reveal, or until the answer.", False)
STEP_SETTINGS: tuple[Setting, ...] = TITLE, WORDS, AFTERWORD, LOCKED, HIDDEN


def new_id() -> str:
    return token_hex(4)


@dataclass(frozen=True)
class Step:
    """A scene, the page to show it on, what of that page shows, and some words."""

    page: str
    scene: Scene  # its method is the one that the page shows
    vantage: Vantage = field(default_factory=Vantage)
    title: str = ""
    words: str = ""
    afterword: str = ""
    shows: Mapping[str, bool] = field(default_factory=dict)  # the parts that differ from the page's usual
    locked: bool = False
    hidden: bool = False
    question: Question | None = None
    id: str = field(default_factory=new_id)

    @lazy
    def problem(self) -> Problem | None:
        return posed(self.question, self.scene) if self.question else None

    @lazy
    def document(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "page": self.page,
            **{setting.key: getattr(self, setting.key) for setting in STEP_SETTINGS},
            "shows": dict(self.shows),
            "vantage": self.vantage.document,
            "question": self.question and question_document(self.question),
            "scene": to_document(self.scene),
        }

    @lazy
    def size(self) -> int:
        return len(orjson.dumps(self.document))


@dataclass(frozen=True)
class Deck:
    title: str = "Untitled deck"
    steps: tuple[Step, ...] = ()
    own_numbers: bool = False
    id: str = field(default_factory=new_id)  # hand-in files name it

    def __post_init__(self) -> None:
        if len(self.steps) > MAX_DECK_STEPS:
            raise Refused(f"A deck holds at most {MAX_DECK_STEPS} steps.")
        if sum(step.size for step in self.steps) > MAX_DECK_BYTES:
            raise Refused(f"A deck holds at most {MAX_DECK_BYTES // 10**6} MB. Fewer steps or points would fit.")

    @property
    def questions(self) -> list[Step]:
        return [step for step in self.steps if step.question]

    @lazy
    def document(self) -> dict[str, Any]:
        head = {"format": FORMAT, "version": VERSION, "id": self.id, "title": self.title}
        return {**head, "own_numbers": self.own_numbers, "steps": [step.document for step in self.steps]}

    @lazy
    def digest(self) -> str:
        return hashlib.sha256(orjson.dumps(self.document)).hexdigest()[:12]

    @property
    def is_alone(self) -> bool:
        """Whether it is a single step, such as a figure in a course page."""
        return len(self.steps) == 1 and not self.title

    def alone(self, step: Step) -> "Deck":
        """One step as a deck of its own, with no title. Its answers do not count for this one."""
        return replace(self, title="", steps=(step,), id=f"{self.id}-{step.id}"[-32:])


def shown_on(routes: Collection[str], deck: Deck) -> Deck:
    """Return the deck if these pages can show every step. Raises `Refused` otherwise."""
    for number, step in enumerate(deck.steps, 1):
        if step.page not in routes:
            raise Refused(f"Step {number} is shown on the page “/{step.page}”, which this LinClass does not have.")
    return deck


def read_id(value: Any, what: str, longest: int = 32) -> str:
    if not isinstance(value, str) or not re.fullmatch(rf"[A-Za-z0-9_-]{{1,{longest}}}", value):
        raise Refused(f"{what} must be 1 to {longest} letters, digits or dashes, not {checks.quoted(value)}.")
    return value


def read_versioned(raw: Any, format: str, newest: int, what: str) -> Mapping[str, Any]:
    if not isinstance(raw, dict) or raw.get("format") != format:
        others = {FORMAT: "a deck", "linclass-answers": "a student's answers", "linclass-scene": "a scene"}
        other = others.get(str(raw.get("format"))) if isinstance(raw, dict) else None
        raise Refused(f"This is {other}, not {what}." if other else f"This is not {what} from LinClass.")
    version = checks.whole(raw.get("version"), "The version", 1, 1e9)
    if version > newest:
        raise Refused(f"It has format version {version}; this LinClass reads up to {newest}. Please upgrade.")
    return raw


def read_json(data: bytes, largest: int) -> Any:
    if len(data) > largest:
        raise Refused(f"The file is larger than {largest / 1e6:g} MB.")
    if data.startswith(b"PK\x03\x04"):
        raise Refused("This is an archive or an office file. If it is a zip, unpack it first.")
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        raise Refused(f"The file is damaged, cut short or not JSON: it breaks off on line {error.lineno}.") from None
    except (ValueError, RecursionError):
        raise Refused("The file is not JSON text.") from None


def read_deck(raw: Any, read_scene: Callable[[Any], Scene] = from_document) -> Deck:
    """Rebuild a deck, trusting nothing. Raises `Refused` with the reason."""
    given = read_versioned(raw, FORMAT, VERSION, "a deck")
    deck = Deck(
        NAME.check(given.get("title")),
        (),
        OWN_NUMBERS.check(given.get("own_numbers")),
        read_id(given.get("id"), "The deck's id"),
    )
    for number, each in enumerate(checks.sequence(given.get("steps"), "The steps", 0, MAX_DECK_STEPS), 1):
        try:
            step = read_step(checks.mapping(each, "It"), read_scene)
            if any(other.id == step.id for other in deck.steps):
                raise Refused("An earlier step has the same id.")
        except Refused as refusal:
            raise Refused(f"Step {number} is damaged. {refusal}") from None
        # Step by step, so that a link that unpacks to too much is refused early.
        deck = replace(deck, steps=(*deck.steps, step))
    return deck


def read_step(given: Mapping[str, Any], read_scene: Callable[[Any], Scene] = from_document) -> Step:
    shows = checks.mapping(given.get("shows"), "“shows”")
    checks.sequence(list(shows), "“shows”", 0, MOST_TICKS)
    return Step(
        page=checks.words(given.get("page"), "page", 60),
        scene=read_scene(given.get("scene")),
        vantage=Vantage.read(given.get("vantage")),
        shows={checks.name(key, "A part's name"): checks.flag(tick, "A part's tick") for key, tick in shows.items()},
        question=None if given.get("question") is None else read_question(given["question"]),
        id=read_id(given.get("id"), "Its id", 12),
        **{setting.key: setting.check(given.get(setting.key)) for setting in STEP_SETTINGS},
    )


def read_deck_file(data: bytes) -> Deck:
    return read_deck(read_json(data, MAX_FILE_BYTES))


def write_deck_file(deck: Deck) -> bytes:
    """Write one part of each step on each line, so that two versions of a deck can be compared."""

    def lines(document: Mapping[str, Any], indent: bytes) -> bytes:
        return b",\n".join(
            b"%s%s: %s" % (indent, orjson.dumps(key), orjson.dumps(part)) for key, part in document.items()
        )

    head = {key: part for key, part in deck.document.items() if key != "steps"}
    steps = b",\n".join(b"    {\n%s\n    }" % lines(step.document, b"      ") for step in deck.steps)
    return b'{\n%s,\n  "steps": [\n%s\n  ]\n}\n' % (lines(head, b"  "), steps)


def file_name(*titles: str) -> str:
    """Without its ending."""
    return "-".join(re.findall(r"\w+", " ".join(titles).lower()))[:80] or "deck"


def encode(deck: Deck) -> str:
    """For a link, which may be too long to hand out."""
    steps = [step.document | {"scene": link.in_brief(step.scene)} for step in deck.steps]
    return link.pack(deck.document | {"steps": steps})


def decode(code: str) -> Deck:
    return read_deck(link.unpack(code), link.from_brief)
