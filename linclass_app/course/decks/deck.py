"""A deck and its steps."""

import hashlib
import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from secrets import token_hex
from typing import Any

import orjson

from linclass_app.checks import Refused
from linclass_app.course.decks.formats import DECK
from linclass_app.course.decks.versions import Edition, Version, edition_name
from linclass_app.course.questions.kinds import question_document
from linclass_app.course.questions.problem import Problem, Question
from linclass_app.course.questions.variants import posed
from linclass_app.limits import MAX_DECK_BYTES, MAX_DECK_STEPS
from linclass_app.notation import BISHOP, Notation
from linclass_app.scene.model import Scene
from linclass_app.settings import Flag, Prose, Setting
from linclass_app.sharing.document import to_document
from linclass_app.stage.view_state import ViewState
from linclass_core.shared.lazy import lazy

VERSION = 2
MOST_TICKS = 200

NAME = Prose("title", "Deck's title", "Shown above every step.", "", 80)
OWN_NUMBERS = Flag(
    "own_numbers",
    "Own numbers for each student, in every question",
    "Make them from the name or code that a student types. A deck for marks always does.",
    False,
)
TITLE = Prose("title", "Title", "Shown above the step's words.", "", 80)
WORDS = Prose("words", "Words", "Markdown, with $TeX$ and live figures such as {{accuracy}}.", "", 4000, 7)
AFTERWORD = Prose("afterword", "Words after the answer", "Shown after Reveal, or with the worked answer.", "", 4000, 3)
LOCKED = Flag("locked", "Lock the points", "Nobody can add, move or erase one.", False)
HIDDEN = Flag("hidden", "Hide the fit until Reveal", "Show the points alone until Reveal, or until the answer.", False)
STEP_SETTINGS: tuple[Setting, ...] = TITLE, WORDS, AFTERWORD, LOCKED, HIDDEN


class Purpose(StrEnum):
    """A deck for marks has three copies."""

    PRACTICE = "practice"
    MARKS = "marks"  # the teacher's, with the key
    QUESTIONS = "questions"  # the students', without it
    ANSWERS = "answers"  # the one that is released afterwards


def new_id() -> str:
    return token_hex(4)


@dataclass(frozen=True)
class DeckStep:
    """A scene, the page to show it on, what of that page shows, and some words."""

    page: str
    scene: Scene  # its method is the one that the page shows
    view_state: ViewState = field(default_factory=ViewState)
    title: str = ""
    words: str = ""
    afterword: str = ""
    shows: Mapping[str, bool] = field(default_factory=dict)  # the parts that differ from the page's usual
    locked: bool = False
    hidden: bool = False
    question: Question | None = None
    id: str = field(default_factory=new_id)
    earlier: tuple[Version, ...] = ()  # of its question, the oldest first
    is_draft: bool = False  # its question has not been handed out as it is now

    @lazy
    def problem(self) -> Problem | None:
        return posed(self.question, self.scene) if self.question else None

    @lazy
    def document(self) -> dict[str, Any]:
        document = {
            "id": self.id,
            "page": self.page,
            **{setting.key: getattr(self, setting.key) for setting in STEP_SETTINGS},
            "shows": dict(self.shows),
            "vantage": self.view_state.document,
            "question": self.question and question_document(self.question),
            "scene": to_document(self.scene),
        }
        if self.earlier:
            document["earlier"] = self.earlier_documents(to_document)
        if self.is_draft:
            document["draft"] = True
        return document

    def earlier_documents(self, write_scene: Callable[[Scene], Any]) -> list[dict[str, Any]]:
        return [
            {
                "question": question_document(version.question),
                "own_numbers": version.own_numbers,
                "scene": None if version.scene == self.scene else write_scene(version.scene),
            }
            for version in self.earlier
        ]

    @lazy
    def size(self) -> int:
        return len(orjson.dumps(self.document))


@dataclass(frozen=True)
class Deck:
    title: str = "Untitled deck"
    steps: tuple[DeckStep, ...] = ()
    own_numbers: bool = False
    id: str = field(default_factory=new_id)  # hand-in files name it
    purpose: Purpose = Purpose.PRACTICE
    based_on: str = ""  # the id of the example that it was made from. Practice answers to that one count too

    def __post_init__(self) -> None:
        if len(self.steps) > MAX_DECK_STEPS:
            raise Refused(f"A deck holds at most {MAX_DECK_STEPS} steps.")
        if sum(step.size for step in self.steps) > MAX_DECK_BYTES:
            raise Refused(f"A deck holds at most {MAX_DECK_BYTES // 10**6} MB. Fewer steps or points would fit.")

    @property
    def is_for_marks(self) -> bool:
        return self.purpose != Purpose.PRACTICE

    @property
    def has_key(self) -> bool:
        return self.purpose != Purpose.QUESTIONS

    @property
    def hides_answers(self) -> bool:
        """Whether a student who plays it learns nothing of what is right."""
        return self.purpose in (Purpose.MARKS, Purpose.QUESTIONS)

    @property
    def has_own_numbers(self) -> bool:
        return self.own_numbers or self.is_for_marks

    def version_of(self, step: DeckStep) -> Version | None:
        """The present version of a step's question."""
        if step.question is None:
            return None
        return Version(step.question, step.scene, self.own_numbers and step.question.kind.has_new_numbers)

    def editions(self, step: DeckStep) -> dict[str, Edition]:
        """Those of a question, by name. The present one comes first."""
        assert step.problem is not None
        versions = [(step.problem, self.own_numbers), *((v.problem, v.own_numbers) for v in reversed(step.earlier))]
        editions: dict[str, Edition] = {}
        for problem, own_numbers in versions:
            is_own = own_numbers or self.is_for_marks
            name = edition_name(problem, is_own)
            later = editions[name].problems if name in editions else []
            editions[name] = Edition(name, [problem, *later], is_own)
        return editions

    @property
    def notation(self) -> Notation:
        """That of all its steps."""
        return self.steps[0].scene.notation if self.steps else BISHOP

    def in_notation(self, notation: Notation) -> "Deck":
        steps = list(self.steps)
        for index, step in enumerate(steps):
            if step.scene.notation != notation:
                steps[index] = replace(step, scene=replace(step.scene, notation=notation))
        return replace(self, steps=tuple(steps))

    @property
    def questions(self) -> list[DeckStep]:
        """The steps that count. One whose question cannot be asked does not."""
        return [step for step in self.steps if step.problem and not step.problem.trouble]

    @property
    def troubles(self) -> list[str]:
        whys = ((number, step.problem.trouble) for number, step in enumerate(self.steps, 1) if step.problem)
        return [f"Step {number} cannot be asked, and so is not marked. {why}" for number, why in whys if why]

    @lazy
    def document(self) -> dict[str, Any]:
        """In the oldest version that can hold it."""
        head = {"format": DECK, "version": 1, "id": self.id, "title": self.title, "own_numbers": self.own_numbers}
        if self.is_for_marks or self.based_on or any(step.earlier or step.is_draft for step in self.steps):
            head |= {"version": VERSION, "purpose": self.purpose.value, "based_on": self.based_on}
        return {**head, "steps": [step.document for step in self.steps]}

    @lazy
    def digest(self) -> str:
        """Browsers keep decks by it. orjson would not do: a static site has none, and its floats vary by release."""
        written = json.dumps(self.document, ensure_ascii=False, separators=(",", ":"))
        return hashlib.sha256(written.encode(errors="replace")).hexdigest()[:12]

    @property
    def is_alone(self) -> bool:
        """Whether it is a single step, such as a figure in a course page."""
        return len(self.steps) == 1 and not self.title

    def alone(self, step: DeckStep) -> "Deck":
        """One step as a deck of its own, with no title. Its answers do not count for this one."""
        return replace(self, title="", steps=(step,), id=f"{self.id}-{step.id}"[-32:], based_on="")


def shown_on(routes: Collection[str], deck: Deck) -> Deck:
    """Return the deck if these pages can show every step. Raises `Refused` otherwise."""
    for number, step in enumerate(deck.steps, 1):
        if step.page not in routes:
            raise Refused(f"Step {number} is shown on the page “/{step.page}”, which this LinClass does not have.")
    return deck
