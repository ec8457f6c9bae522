"""A student's own numbers: the teacher's points, each moved a little, until the question is a fair one.

The same name must give the same numbers on every machine and in every release, since a hand-in file holds only answers.
tests/questions/test_dealing.py pins them.
"""

import hashlib
import unicodedata
from dataclasses import replace
from functools import lru_cache

import numpy as np

from linclass_app.checks import Refused
from linclass_app.course.questions.problem import Problem, Question, TooSlow
from linclass_app.limits import MAX_DEALT_POINTS, QUESTION_SECONDS
from linclass_app.scene.model import Points, Scene
from linclass_core.arrays import Floats
from linclass_core.budget import OutOfTime, within
from linclass_core.separability import is_separable

MOST_DRAWS = 150
# As shares of the board: how far each point moves by itself, how far they all move together, and how near two may come.
SCATTER, SHIFT, APART = 0.06, 0.06, 0.03
# With more points than this, some will always touch.
FEW = 30


def posed(question: Question, scene: Scene) -> Problem:
    """The teacher's own numbers."""
    return _known(question.kind(question.values, replace(scene, papers=None)))


@lru_cache(maxsize=128)
def _known(problem: Problem) -> Problem:
    """An equal problem that may have been solved already."""
    return problem


def as_seed(student: str) -> str:
    """Capitals and spacing make no other student."""
    return " ".join(unicodedata.normalize("NFKC", student).casefold().split())


def can_deal(problem: Problem) -> bool:
    return problem.has_new_numbers and not problem.trouble and len(problem.scene.points) <= MAX_DEALT_POINTS


@lru_cache(maxsize=128)
def dealt(problem: Problem, student: str, attempt: int) -> Problem:
    """With no `student`, the first attempt has the teacher's numbers. So has any for which no others are found."""
    if not (student or attempt) or not can_deal(problem):
        return problem
    seed = hashlib.sha256(f"{problem.fingerprint} {attempt} {as_seed(student)}".encode()).digest()
    random = np.random.RandomState(np.frombuffer(seed, "<u4"))
    try:
        with within(QUESTION_SECONDS):
            parted = _is_separable(problem.scene)
            for _ in range(MOST_DRAWS):
                scene = _moved(problem.scene, random)
                # The teacher's words may well say whether a line separates the classes.
                if scene and _is_separable(scene) == parted and _is_fair(other := problem.on(scene), problem):
                    return other
    except OutOfTime:
        raise TooSlow from None
    return problem


def _is_separable(scene: Scene) -> bool:
    return len(scene.points.training_classes) < 2 or is_separable(*scene.points.training)


def _is_fair(problem: Problem, teachers: Problem) -> bool:
    try:
        return bool(problem.read(problem.key)) and problem.is_as_hard_as(teachers) and not problem.doubt()
    except TooSlow:
        raise
    except Refused:
        return False


def _moved(scene: Scene, random: np.random.RandomState) -> Scene | None:
    """None if nothing has moved, or if two places have come too near to be told apart."""
    X, *others = scene.points.columns
    old, box = np.vstack([X, np.reshape(scene.queries, (-1, 2))]), np.reshape(scene.frame, (2, 2))
    sides = np.ptp(box, axis=1)
    grid = np.array([_grid_of(column, side) for column, side in zip(old.T, sides, strict=True)])
    scatter, shift = (np.maximum(least, np.round(share * sides / grid)) for share, least in ((SCATTER, 1), (SHIFT, 0)))
    steps = np.round(old / grid)
    for reach, shape in (scatter, old.shape), (shift, (1, 2)):
        steps += np.floor(random.random_sample(shape) * (2 * reach + 1)) - reach
    # They stay on the board, and counts stay counts.
    low = np.where(old.min(axis=0) >= 0, np.maximum(box[:, 0] + APART * sides, 0), box[:, 0] + APART * sides)
    steps = steps.clip(np.ceil(low / grid), np.floor((box[:, 1] - APART * sides) / grid))
    new = np.array([float(f"{part:.14g}") for part in (steps * grid).ravel()]).reshape(-1, 2) + 0.0
    new[:, scene.points.width :] = old[:, scene.points.width :]
    if (new == old).all() or (len(old) <= FEW and _closest(new / sides) < min(APART, _closest(old / sides))):
        return None
    queries = tuple((x, y) for x, y in new[len(X) :].tolist())
    return replace(scene, points=Points.of(new[: len(X)], *others), queries=queries)


def _grid_of(values: Floats, side: float) -> float:
    """Whole numbers stay whole, and halves halves, so that the arithmetic stays as easy as the teacher made it."""
    finest = 10.0 ** np.floor(np.log10(side / 200))
    for grid in 1000 * finest, 100 * finest, 50 * finest, 10 * finest:
        if grid <= side / 4 and np.allclose(values / grid, np.round(values / grid), 0, 1e-6):
            return grid
    return finest


def _closest(places: Floats) -> float:
    distances = np.linalg.norm(places[:, None] - places, axis=2)
    return distances[np.triu_indices(len(places), 1)].min(initial=np.inf)
