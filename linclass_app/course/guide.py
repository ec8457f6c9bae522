"""What leads someone who works alone through a step: a guess, a goal with its hint, and then the result.

The result is always in the picture, and only a guide that is on screen holds it back. So a projector, a deck, the
phones in a room and an exported figure, which show no guide, show the result at once.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from linclass_app.course.frame import Slide
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice, Number, Setting
from linclass_app.stage.block_types import GUIDE
from linclass_app.stage.blocks import Block, button, column, row, text
from linclass_app.stage.shot import Shot

SHOW_ME = "guide.show_me"
HINTED, SKIPPED, SOLVED = "hinted", "skipped", "solved"
REACHED = "You reached the goal."


@dataclass(frozen=True)
class Guess:
    """A question about what will happen. It earns no mark."""

    question: str
    # Each option, with what to tell someone who chose it once the result is shown. That may be nothing.
    options: Mapping[str, str]
    right: str

    def __post_init__(self) -> None:
        if self.right not in self.options:
            raise ValueError(f"The right guess, “{self.right}”, is not one of the options.")


@dataclass(frozen=True)
class Goal:
    """The step's `task` says what to do, and its slide says whether that `is_met`."""

    hint: str | Callable[[Shot], str]
    # One way to meet it from the prepared scene: values for the step's controls and handles, or an edit of the points.
    solution: Mapping[str, Any] | Callable[[Scene], Scene]


@dataclass(frozen=True)
class Guide:
    route: str
    step: int
    guess: Guess | None = None
    goal: Goal | None = None

    @property
    def _guessed(self) -> Number:
        options = len(self.guess.options) if self.guess else 0
        return Number(f"guide.guess.{self.step}", "Your guess", "Counted from 1.", 0, 0, options, 1)

    @property
    def _help(self) -> Choice:
        given = dict.fromkeys((None, HINTED, SKIPPED, SOLVED), "")
        return Choice(f"guide.help.{self.step}", "Help", "How much has been given.", None, given)

    @property
    def looks(self) -> list[Setting]:
        """Its knobs. Undo carries them from step to step, so each step has its own."""
        return [self._guessed, self._help] if self.guess or self.goal else []

    def solved(self, scene: Scene, prepared: Scene, send: Callable[[Scene, str, Any], Scene]) -> Scene:
        """The prepared scene with the goal met, and with the guess that was made in `scene`."""
        if self.goal is None:
            return scene
        if callable(self.goal.solution):
            prepared = self.goal.solution(prepared)
        else:
            for name, value in self.goal.solution.items():
                prepared = send(prepared, name, value)
        return with_knobs(prepared, **{self._guessed.key: self._guessed.read(scene.knobs), self._help.key: SOLVED})

    def draw(self, shot: Shot, slide: Slide) -> Block:
        guess = self.guess if slide.guess_applies else None
        chosen = None
        if guess and (number := shot.knob(self._guessed)):
            chosen = list(guess.options)[number - 1]
        is_guessing = guess is not None and chosen is None
        given = shot.knob(self._help)
        is_met = self.goal is not None and slide.is_met
        is_finished = is_met or given in (SKIPPED, SOLVED) or not (is_guessing or self.goal)
        before = None
        if guess and is_guessing:
            before = self._asking(guess)
        elif self.goal:
            before = self._waiting(shot, self.goal, chosen)
        outcome = None
        if given == SOLVED:
            outcome = text("This is one way to reach the goal.", "good") if is_met else None
        elif self.goal and (is_met or given != SKIPPED):
            outcome = text(f"**{REACHED}**", "good")
        after = column(outcome, _verdict(guess, chosen) if guess and chosen else None)
        return self._block(before, after, is_guessing, is_finished, REACHED if is_met and given != SOLVED else "")

    def unseen(self, is_finished: bool) -> Block:
        """For a step that has its own way to ask. It only tells the map when the step is done."""
        return self._block(None, column(), False, is_finished, "")

    def _block(self, before: Block | None, after: Block, is_guessing: bool, is_finished: bool, news: str) -> Block:
        return GUIDE.make(
            {
                "name": self.route,
                "tag": self.step,
                "head": before or column(),
                "body": after,
                "isGuessing": is_guessing,
                "isFinished": is_finished,
                "news": news,
            }
        )

    def _asking(self, guess: Guess) -> Block:
        numbered = enumerate(guess.options, 1)
        options = (button(words, self._guessed.key, number, style="option") for number, words in numbered)
        return column(
            text(f"**Guess first.** {guess.question}"),
            column(*options, style="options-list"),
            row(self._skip(), style="inline"),
        ) | {"tag": "guess"}

    def _waiting(self, shot: Shot, goal: Goal, chosen: str | None) -> Block:
        hint = None
        offer = button("Hint", self._help.key, HINTED, icon="lightbulb", help="Get some help with this goal.")
        if shot.knob(self._help) == HINTED:
            hint = text(f"**Hint.** {goal.hint(shot) if callable(goal.hint) else goal.hint}")
            offer = button("Show me", SHOW_ME, icon="visibility", help="Reset this step, and reach its goal for me.")
        said = f"Your guess: {_quoted(chosen)} Now try it." if chosen else "You have not reached the goal yet."
        return column(text(said, "muted"), hint, row(offer, self._skip(), style="inline")) | {"tag": "goal"}

    def _skip(self) -> Block:
        help = "Show now what this step teaches."
        return button("Skip to the result", self._help.key, SKIPPED, help=help, style="quiet")


def _quoted(option: str) -> str:
    return f"“{option.removesuffix('.')}”."


def _verdict(guess: Guess, chosen: str) -> Block:
    if chosen == guess.right:
        words = f"Your guess was right: {_quoted(chosen)}"
    else:
        words = f"You guessed {_quoted(chosen)} The answer is {_quoted(guess.right)}"
    return text(f"{words} {guess.options[chosen]}".strip())


def result(*blocks: Block | None) -> Block:
    """What waits for the guess and the goal: words, or a whole plot. It must be true whether or not the goal is met."""
    return column(*blocks, style="result")
