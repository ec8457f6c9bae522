"""What a change to a deck does to the questions that students already have."""

from dataclasses import replace
from difflib import get_close_matches

from linclass_app.checks import Refused
from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.decks.versions import Version
from linclass_app.course.questions.choice import RIGHT, ChoiceProblem, options_of
from linclass_app.course.questions.problem import Question
from linclass_app.limits import MAX_QUESTION_VERSIONS

TOO_MANY = f"A question keeps at most {MAX_QUESTION_VERSIONS} earlier versions. Copy the step, and change the copy."


def corrected(before: Deck, after: Deck) -> Deck:
    """Return `after`, in which each changed question keeps the version that was handed out."""
    known = {step.id: step for step in before.steps}
    steps = []
    for step in after.steps:
        old = known.get(step.id)
        if old and (old is not step or before.own_numbers != after.own_numbers):
            steps.append(_corrected(step, before.version_of(old), after.version_of(step)))
        else:
            steps.append(step)
    return replace(after, steps=tuple(steps))


def _corrected(step: DeckStep, old: Version | None, new: Version | None) -> DeckStep:
    if old == new:
        return step
    if old and new and _differ_only_in_marking_a_choice(old, new):
        return replace(step, earlier=tuple(_with_key_of(new, version) for version in step.earlier))
    earlier = step.earlier
    if old and not step.is_draft and not old.problem.trouble:
        if len(earlier) == MAX_QUESTION_VERSIONS:
            raise Refused(TOO_MANY)
        earlier = (*earlier, old)
    return replace(step, earlier=earlier, is_draft=new is not None)


def _differ_only_in_marking_a_choice(old: Version, new: Version) -> bool:
    is_choice = old.question.kind is ChoiceProblem and new.question.kind is ChoiceProblem
    return is_choice and old.scene == new.scene and old.problem.fingerprint == new.problem.fingerprint


def _with_key_of(present: Version, earlier: Version) -> Version:
    """A corrected key holds for an earlier wording too. On another board, another option may have been right."""
    is_same_board = (earlier.scene.points, earlier.scene.method) == (present.scene.points, present.scene.method)
    if earlier.question.kind is not ChoiceProblem or not is_same_board:
        return earlier
    place = _place_of_right_option(present.question, options_of(earlier.question.values))
    if place is None:
        return earlier
    return replace(earlier, question=earlier.question.changed(right=place + 1))


def _place_of_right_option(present: Question, earlier: list[str]) -> int | None:
    """Where the right option stood among the earlier ones, in the same words or in others."""
    options, place = options_of(present.values), present.values[RIGHT.key] - 1
    if not 0 <= place < len(options):
        return None
    if options[place] in earlier:
        return earlier.index(options[place])
    reworded = [option for option in earlier if option not in options]
    for option in reworded:
        if _bare(option) == _bare(options[place]):
            return earlier.index(option)
    lines_agree = len(options) == len(earlier) > len(reworded) or len(reworded) == 1
    if lines_agree and place < len(earlier) and earlier[place] in reworded:
        return place
    similar = get_close_matches(options[place], reworded, 1)
    return earlier.index(similar[0]) if similar else None


def _bare(option: str) -> str:
    return option.casefold().rstrip(" .!?")
