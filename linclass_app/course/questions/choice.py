"""A choice, of which the teacher marks the right one. A response is its number."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.prose import with_tex
from linclass_app.course.questions.hints import Hint, topic_of
from linclass_app.course.questions.problem import ANSWER, Problem, Question, Response, Verdict
from linclass_app.course.questions.tallies import tally_table
from linclass_app.settings import Choice, Prose, Setting, Values
from linclass_app.stage.blocks import Block, Spec, button, column
from linclass_app.stage.markup import plain

MOST_OPTIONS = 8

OPTIONS = Prose("options", "Options, one on each line", "They may hold $TeX$.", "Yes\nNo", 1000, 4)
RIGHT = Choice(
    "right", "The right one", "The option that earns the mark.", 0, dict.fromkeys(range(MOST_OPTIONS + 1), "")
)
HINTS = Prose(
    "hints", "Hints, one on each line", "Each is for a student who chose the option on that line.", "", 2000, 4
)
NO_HINT = "Take each of the other options, and check it against the points on the board."


def _hints(values: Values) -> list[str]:
    """One for each option."""
    lines = [line.strip() for line in values[HINTS.key].splitlines()]
    return (lines + [""] * MOST_OPTIONS)[: len(options_of(values))]


def options_of(values: Values) -> list[str]:
    return [line.strip() for line in values[OPTIONS.key].splitlines() if line.strip()]


class ChoiceProblem(Problem):
    name = "choice"
    label = "A choice"
    settings: ClassVar[tuple[Setting, ...]] = (OPTIONS, RIGHT, HINTS)
    marking: ClassVar[tuple[Setting, ...]] = (RIGHT, HINTS)
    # Other numbers might make another option the right one.
    has_new_numbers = False
    takes_many_features = True
    missing = "Choose an option first."

    @classmethod
    def form(cls, values: Values) -> Sequence[Setting]:
        offered = dict(enumerate(map(plain, options_of(values)[:MOST_OPTIONS]), 1))
        return OPTIONS, replace(RIGHT, options={0: "Not marked yet: choose it here", **offered}), HINTS

    @classmethod
    def edited(cls, values: Values, key: str, value: Any) -> Question:
        """The mark and the hints follow their options to other lines, stay through rewording, and go with them."""
        asked, place = super().edited(values, key, value), values[RIGHT.key] - 1
        before, after = options_of(values), options_of(asked.values)[:MOST_OPTIONS]
        if key == OPTIONS.key and (len(after) != len(before) or {*after} == {*before}):
            hint_of = dict(zip(before, _hints(values), strict=False))
            asked = asked.changed(hints="\n".join(hint_of.get(option, "") for option in after).rstrip())
        if key != OPTIONS.key or not 0 <= place < len(before) or after[place : place + 1] == [before[place]]:
            return asked
        if before[place] in after:
            return asked.changed(right=after.index(before[place]) + 1)
        is_reworded = len(after) == len(before) and after[place] not in before
        return asked if is_reworded else asked.changed(right=0)

    @property
    def _labels(self) -> list[str]:
        return [with_tex(option) for option in options_of(self.values)]

    def solve(self) -> Response:
        if not 2 <= len(options := options_of(self.values)) <= MOST_OPTIONS:
            raise Refused(f"A choice needs 2 to {MOST_OPTIONS} options, and this has {len(options)}.")
        if not 0 < self.values[RIGHT.key] <= len(options):
            raise Refused("No option has been marked as the right one.")
        return (float(self.values[RIGHT.key]),)

    def judge(self, response: Response) -> Verdict:
        return Verdict(response == self.key)

    def hint(self, response: Response) -> Hint:
        return Hint(with_tex(_hints(self.values)[int(response[0]) - 1]) or NO_HINT, topic_of(self.scene.method))

    def checked(self, numbers: Response) -> Response:
        checks.whole(checks.sequence(numbers, "A choice", 1, 1)[0], "A choice", 1, len(options_of(self.values)))
        return numbers

    def respond(self, response: Response, name: str, value: Any) -> Response:
        return self.read([value])

    @property
    def asks(self) -> str:
        return ""

    def inputs(self, response: Response, is_closed: bool) -> list[Block | None]:
        options = (
            button(words, ANSWER, number, chosen=response == (number,), disabled=is_closed, style="option")
            for number, words in enumerate(self._labels, 1)
        )
        return [column(*options, style="options-list")]

    def written(self, response: Response) -> str:
        return options_of(self.values)[int(response[0]) - 1]

    def options(self) -> Block | None:
        return self.inputs((), is_closed=True)[0]

    def spread(self, responses: Sequence[Response]) -> tuple[list[Spec], Block | None]:
        numbered = enumerate(self._labels, 1)
        return [], tally_table(
            ((words, responses.count((n,)), (n,) == self.key) for n, words in numbered), len(responses)
        )

    def answer(self) -> str:
        return f"**The answer:** {self._labels[int(self.key[0]) - 1]}"
