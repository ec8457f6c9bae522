"""A trial of a question on imaginary students: whether each gets other numbers, and how often a guess is right."""

from linclass_app.checks import Refused
from linclass_app.course.questions.choice import ChoiceProblem, options_of
from linclass_app.course.questions.problem import VARY_WIDELY, Problem, Response
from linclass_app.course.questions.variants import has_variants, variant_of
from linclass_app.limits import MAX_VARIANT_POINTS
from linclass_app.stage.blocks import Block, column, text
from linclass_app.stage.markup import percent, plain

TRIAL_STUDENTS = 24
TOO_LIKELY = 1 / 3
SAME_NUMBERS = "Everyone gets these numbers, so a copied answer is always right. Only the first try counts."
HAS_VARIANTS = "This question can have new numbers. Show the answer, then Try again, to see some."


def chance_of_a_guess(variants: list[Problem]) -> float:
    """The share of the other students that one student's answer fits, for the answer that fits most."""

    def others_right(key: Response, owner: int) -> int:
        return sum(bool(each.judge(key).is_right) for index, each in enumerate(variants) if index != owner)

    owners = {each.key: index for index, each in enumerate(variants)}
    return max(others_right(key, owner) for key, owner in owners.items()) / (len(variants) - 1)


def trial_report(problem: Problem) -> Block:
    """For the editor."""
    if isinstance(problem, ChoiceProblem):
        chance = text(f"**Chance of a lucky guess:** 1 in {len(options_of(problem.values))}.", "hint")
        return column(chance, text(SAME_NUMBERS, "hint"))
    if not has_variants(problem):
        is_large = len(problem.scene.points) > MAX_VARIANT_POINTS
        why = f"New numbers need at most {MAX_VARIANT_POINTS} points. " if is_large else ""
        return text(f"**Chance of a lucky guess:** not known. {why}{SAME_NUMBERS}", "hint")
    try:
        variants = [variant_of(problem, f"trial {number}", 0) for number in range(TRIAL_STUDENTS)]
        return column(_chance(problem, chance_of_a_guess(variants)), _found(sum(each != problem for each in variants)))
    except Refused as refusal:
        return text(f"New numbers are slow to find. {plain(str(refusal))}", "warning")


def _chance(problem: Problem, chance: float) -> Block:
    words = f"**Chance of a lucky guess:** about {percent(chance, 0)}, for the best guess on {TRIAL_STUDENTS} trials."
    if chance <= TOO_LIKELY:
        return text(words, "hint")
    if problem.values[VARY_WIDELY.key]:
        return text(f"{words} More points, or a stricter answer, may lower it.", "warning")
    return text(f"{words} **{VARY_WIDELY.label}** may lower it.", "warning")


def _found(found: int) -> Block:
    if found == TRIAL_STUDENTS:
        return text(HAS_VARIANTS, "hint")
    words = f"Fair new numbers were found for {found} of {TRIAL_STUDENTS} trial students. The rest would get these."
    return text(words, "warning")
