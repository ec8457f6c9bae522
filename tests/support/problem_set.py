"""The shipped problem set, worked without LinClass's mathematics. Each solver gives a right answer and a near miss."""

import math
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import numpy as np
import orjson
from scipy.optimize import linprog
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import recall_score
from sklearn.svm import SVC

from linclass_app.course.decks.deck import Deck
from linclass_app.course.decks.sheet import AnswerSheet, Try
from linclass_app.scene.model import Scene

Answers = tuple[list[float], list[float]]


def _signed(scene: Scene) -> tuple[Any, Any]:
    return scene.points.X, 2 * scene.points.labels.astype(int) - 1


def _updates(scene: Scene) -> Iterator[tuple[int, list[int]]]:
    """The row that is corrected, and the weights after it, in whole numbers. It insists that no score is a tie."""
    X, t = _signed(scene)
    assert (X.round() == X).all()
    w, is_clean = [0, 0, 0], False
    while not is_clean:
        is_clean = True
        for row, (x1, x2) in enumerate(X.astype(int).tolist()):
            score = w[0] + w[1] * x1 + w[2] * x2
            assert score != 0 or not any(w)
            if t[row] * score <= 0:
                w, is_clean = [int(old + t[row] * part) for old, part in zip(w, (1, x1, x2), strict=True)], False
                yield row, w


def _two_places(w: Any, bias: float, shift: float = 0.0) -> list[float]:
    """On the line wᵀx + bias = 0, once it has been moved by `shift`."""
    normal = w / np.linalg.norm(w)
    foot, along = normal * (shift - bias / np.linalg.norm(w)), np.array([-normal[1], normal[0]])
    return [*(foot + along), *(foot - along)]


def _widest(scene: Scene) -> SVC:
    return SVC(kernel="linear", C=1e6, tol=1e-8).fit(*_signed(scene))


def probability(scene: Scene) -> Answers:
    ((x1, x2),) = scene.queries
    p = round(1 / (1 + math.exp(1 - 0.6 * x1 - 0.3 * x2)), 3)
    return [p], [p - 0.012]


def roomy_line(scene: Scene) -> Answers:
    widest = _widest(scene)
    w, bias = widest.coef_[0], widest.intercept_[0]
    spare = 1 / np.linalg.norm(w) - 0.75
    return _two_places(w, bias, spare - 0.01), _two_places(w, bias, spare + 0.01)


def next_mistake(scene: Scene) -> Answers:
    _, _, _, (row, _) = islice(_updates(scene), 4)
    return [int(scene.points.ids[row])], [int(scene.points.ids[row - 1])]


def third_weights(scene: Scene) -> Answers:
    *_, (_, w) = islice(_updates(scene), 3)
    return [*w], [*w[:2], w[2] + 0.02]


def updates(scene: Scene) -> Answers:
    count = len(list(_updates(scene)))
    return [count], [count + 1]


def convergence(scene: Scene) -> Answers:
    X, t = _signed(scene)
    found = linprog([0, 0, 0], -t[:, None] * np.c_[np.ones(len(X)), X], -np.ones(len(X)), bounds=(None, None))
    return ([1], [2]) if found.success else ([2], [3])


def least_squares_line(scene: Scene) -> Answers:
    fitted, allowed = LinearRegression().fit(*_signed(scene)), 0.08 * (scene.frame[1] - scene.frame[0])
    right, near = (_two_places(fitted.coef_, fitted.intercept_, share * allowed) for share in (0.98, 1.02))
    return right, near


def misleading_point(scene: Scene) -> Answers:
    X, t = _signed(scene)

    def least_margin(erased: int) -> float:
        """It is negative if least squares still errs."""
        rest, targets = np.delete(X, erased, axis=0), np.delete(t, erased)
        return (targets * LinearRegression().fit(rest, targets).predict(rest)).min()

    margins = np.array([least_margin(row) for row in range(len(X))])
    near = np.where(margins < 0, margins, -np.inf).argmax()
    return [int(scene.points.ids[margins.argmax()])], [int(scene.points.ids[near])]


def support_vectors(scene: Scene) -> Answers:
    ids = scene.points.ids[_widest(scene).support_].tolist()
    return ids, ids[1:]


def recall(scene: Scene) -> Answers:
    X, t = _signed(scene)
    share = recall_score(t, LogisticRegression(tol=1e-9).fit(X, t).predict(X))
    return [round(share, 2)], [abs(share - 1 / (t > 0).sum())]


SOLVERS: list[Callable[[Scene], Answers]] = [
    probability,
    roomy_line,
    next_mistake,
    third_weights,
    updates,
    convergence,
    least_squares_line,
    misleading_point,
    support_vectors,
    recall,
]


def hand_in(deck: Deck, student: str, wrong: Callable[[int], bool] = lambda _: False) -> bytes:
    """The file of a student who tries each question once, and narrowly misses those at the `wrong` indices."""
    sheet = AnswerSheet(deck.id, student)
    for index, (step, solver) in enumerate(zip(deck.steps, SOLVERS, strict=True)):
        response = solver(sheet.problem(deck, step, 0).scene)[wrong(index)]
        sheet = sheet.with_try(deck, step, Try(tuple(map(float, response)), not wrong(index)))
    return orjson.dumps(sheet.document)
