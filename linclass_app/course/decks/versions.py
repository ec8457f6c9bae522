"""The versions of a question that students may have answered."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from linclass_app.course.questions.problem import Problem, Question
from linclass_app.course.questions.variants import posed, variant_of
from linclass_app.scene.model import Scene
from linclass_core.shared.lazy import lazy

TOLERANCE = "tolerance"
# Ends the name of an edition in which each student has their own numbers.
OWN = "-own"


@dataclass(frozen=True)
class Version:
    """A question as it was handed out, before the teacher changed it."""

    question: Question
    scene: Scene
    own_numbers: bool

    @lazy
    def problem(self) -> Problem:
        return posed(self.question, self.scene)


class Edition(NamedTuple):
    """The versions that have the same numbers. They differ only in how an answer is marked."""

    name: str  # in hand-in files
    problems: Sequence[Problem]  # the oldest first
    own_numbers: bool

    def variant(self, seed: str, attempt: int) -> Problem:
        """A tolerance helps to choose a later try's numbers, so the first one chooses them. The widest one marks."""
        dealt = variant_of(self.problems[0], seed, attempt)
        widest = max(reversed(self.problems), key=lambda problem: problem.values.get(TOLERANCE, 0))
        if widest is self.problems[0]:
            return dealt
        return posed(Question(type(widest), widest.values), dealt.scene)


def edition_name(problem: Problem, own_numbers: bool) -> str:
    """It changes when answers that were given to a question no longer fit it."""
    if own_numbers and problem.has_new_numbers:
        return problem.fingerprint + OWN
    return problem.fingerprint
