"""A student's variant of a question: the teacher's points, mirrored and moved a little, until it is fair.

The same name must give the same numbers on every machine and in every release, since a hand-in file holds only answers.
tests/questions/test_variants.py pins them.
"""

import hashlib
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

import numpy as np

from linclass_app.checks import Refused
from linclass_app.course.questions.problem import PATIENCE, VARY_WIDELY, Problem, Question, TooSlow
from linclass_app.data.sources import plain_names
from linclass_app.limits import MAX_VARIANT_POINTS
from linclass_app.scene.layout import frame_around
from linclass_app.scene.model import Scene
from linclass_core.arrays import Floats
from linclass_core.budget import OutOfTime, within
from linclass_core.separability import is_separable

MOST_DRAWS = 150
# Of the fair draws, in looking for one on which the earlier answers are wrong.
MOST_CHOICES = 8
# As shares of the board: how far each point moves by itself, how far they all move together, and how near two may come.
SCATTER, SHIFT, APART = 0.06, 0.06, 0.03
# The first of these, for a question that varies widely.
WIDE_SCATTER = 0.09
# Such a question takes each different answer among so many draws with the same chance.
DRAWS_COMPARED = 6
# With more points than this, some will always touch.
FEW = 30


def posed(question: Question, scene: Scene) -> Problem:
    """The teacher's own numbers."""
    return _known(question.kind(question.values, replace(scene, open_deck=None)))


@lru_cache(maxsize=128)
def _known(problem: Problem) -> Problem:
    """An equal problem that may have been solved already."""
    return problem


def as_seed(student: str) -> str:
    """Capitals and spacing make no other student."""
    return " ".join(unicodedata.normalize("NFKC", student).casefold().split())


def has_variants(problem: Problem) -> bool:
    if problem.scene.points.has_texts:
        return False
    is_solved = not problem.trouble and bool(problem.key)
    return problem.has_new_numbers and is_solved and len(problem.scene.points) <= MAX_VARIANT_POINTS


@lru_cache(maxsize=256)
def variant_of(problem: Problem, student: str, attempt: int) -> Problem:
    """With no `student`, the first attempt has the teacher's numbers. So has any for which no others are found."""
    if not (student or attempt) or not has_variants(problem):
        return problem
    shown = [variant_of(problem, student, earlier).key for earlier in reversed(range(attempt))]
    seed = hashlib.sha256(f"{problem.fingerprint} {attempt} {as_seed(student)}".encode()).digest()
    best, fewest = problem, [True] * (attempt + 1)
    try:
        with within(PATIENCE.get()):
            for other in _choices(problem, np.random.RandomState(np.frombuffer(seed, "<u4"))):
                # An answer that the student has been shown should be wrong now, and the latest above all.
                still_right = [bool(other.judge(key).is_right) for key in shown]
                if not any(still_right):
                    return other
                if still_right < fewest:
                    best, fewest = other, still_right
    except OutOfTime:
        raise TooSlow from None
    return best


def _choices(problem: Problem, random: np.random.RandomState) -> Iterator[Problem]:
    draws = islice(_fair_draws(problem, random), MOST_CHOICES)
    if problem.values[VARY_WIDELY.key] and problem.has_few_answers:
        different: list[Problem] = []
        for other in islice(draws, DRAWS_COMPARED):
            if not any(other.judge(each.key).is_right for each in different):
                different.append(other)
        yield from (different[i] for i in random.permutation(len(different)))
    yield from draws


def _fair_draws(problem: Problem, random: np.random.RandomState) -> Iterator[Problem]:
    parted = _is_separable(problem.scene)
    may_mirror = problem.scene.feature_names == plain_names(len(problem.scene.features)) and all(
        each.entry.learns for each in problem.methods
    )
    for _ in range(MOST_DRAWS):
        scene = _moved(problem.scene, random, may_mirror, problem.values[VARY_WIDELY.key])
        # The teacher's words may well say whether a line separates the classes.
        if scene and _is_separable(scene) == parted and _is_fair(other := problem.on(scene), problem):
            yield other


def _is_separable(scene: Scene) -> bool:
    return len(scene.points.training_classes) < 2 or is_separable(*scene.points.training)


def _is_fair(problem: Problem, teachers: Problem) -> bool:
    try:
        return bool(problem.read(problem.key)) and problem.is_as_hard_as(teachers) and not problem.doubt()
    except TooSlow:
        raise
    except Refused:
        return False


def _moved(scene: Scene, random: np.random.RandomState, may_mirror: bool, is_wide: bool) -> Scene | None:
    """None if nothing has moved, or if two places have come too near to be told apart."""
    X, (_, labels, held_out, _) = scene.points.X, scene.points.columns
    old = np.vstack([X, scene.query_X])
    box = _ranges(old) if scene.points.has_many_features else np.reshape(scene.frame, (2, 2))
    sides = np.ptp(box, axis=1)
    grid = np.array([_grid_of(column, side) for column, side in zip(old.T, sides, strict=True)])
    steps = np.round(old / grid)

    # They stay on the board, or as far off it as the teacher's are. Counts stay counts.
    is_count = old.min(axis=0) >= 0
    low = np.ceil(np.maximum(box[:, 0] + APART * sides, np.where(is_count, 0, -np.inf)) / grid)
    high = np.floor((box[:, 1] - APART * sides) / grid)
    if may_mirror:
        steps = np.where((random.random_sample(len(box)) < 0.5) & ~is_count, low + high - steps, steps)
    if is_wide and may_mirror and scene.points.width == 2 and scene.equal_axes and not is_count.any():
        steps = np.round(_turned(steps * grid, box, random.uniform(0, 2 * np.pi)) / grid)
    low, high = np.minimum(low, steps), np.maximum(high, steps)
    for share, least, shape in (WIDE_SCATTER if is_wide else SCATTER, 1, old.shape), (SHIFT, 0, (1, len(box))):
        reach = np.maximum(least, np.round(share * sides / grid))
        steps += np.floor(random.random_sample(shape) * (2 * reach + 1)) - reach

    new = np.array([float(f"{part:.14g}") for part in (steps.clip(low, high) * grid).ravel()]).reshape(old.shape) + 0.0
    new[:, scene.points.width :] = old[:, scene.points.width :]
    if (new == old).all() or (len(old) <= FEW and _closest(new / sides) < min(APART, _closest(old / sides))):
        return None
    # The rows of a class change places, so that neither the order of training nor a point's number stays.
    places, groups = np.empty_like(X), 2 * labels + held_out
    places[np.argsort(groups, kind="stable")] = new[np.lexsort((random.random_sample(len(X)), groups))]
    queries = np.array(scene.queries, float).reshape((-1, len(scene.column_names)))
    queries[:, scene.features] = new[len(X) :]
    return replace(scene, points=scene.points.with_X(places), queries=tuple(map(tuple, queries.tolist())))


def _turned(places: Floats, box: Floats, angle: float) -> Floats:
    """About the middle of the board, and moved back onto it as far as they fit."""
    middle, cos, sin = box.mean(axis=1), np.cos(angle), np.sin(angle)
    turned = (places - middle) @ np.array([[cos, sin], [-sin, cos]]) + middle
    low, high = box[:, 0] + APART * np.ptp(box, axis=1), box[:, 1] - APART * np.ptp(box, axis=1)
    shift = np.maximum(0, low - turned.min(axis=0)) - np.maximum(0, turned.max(axis=0) - high)
    return (turned + shift).clip(low, high)


def _ranges(rows: Floats) -> Floats:
    """For each of many features, what a frame would show of it: shape (D, 2)."""
    return np.array([frame_around(np.column_stack([column, column]), 0.25)[:2] for column in rows.T])


def _grid_of(values: Floats, side: float) -> float:
    """Whole numbers stay whole, and halves halves, so that the arithmetic stays as easy as the teacher made it."""
    finest = 10.0 ** np.floor(np.log10(side / 200))
    for grid in 1000 * finest, 100 * finest, 50 * finest, 10 * finest:
        if grid <= side / 2.5 and np.allclose(values / grid, np.round(values / grid), 0, 1e-6):
            return grid
    return finest


def _closest(places: Floats) -> float:
    distances = np.linalg.norm(places[:, None] - places, axis=2)
    return distances[np.triu_indices(len(places), 1)].min(initial=np.inf)
