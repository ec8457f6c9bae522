"""How often a student who works nothing out would still be right."""

from linclass_app.course.questions.problem import Problem, Response
from linclass_app.course.questions.variants import variant_of

TRIAL_STUDENTS = 24
# Above this chance, the editor warns.
TOO_LIKELY = 1 / 3


def trial_variants(problem: Problem) -> list[Problem]:
    return [variant_of(problem, f"trial {number}", 0) for number in range(TRIAL_STUDENTS)]


def chance_of_a_guess(variants: list[Problem]) -> float:
    """The chance that an answer copied from another student is right, for the best answer to copy."""

    def others_right(owner: Problem, key: Response) -> int:
        return sum(bool(each.judge(key).is_right) for each in variants if each is not owner)

    owners = {each.key: each for each in variants}
    return max(others_right(owner, key) for key, owner in owners.items()) / (len(variants) - 1)
