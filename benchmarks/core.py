"""The core against scikit-learn: fit, then label a 200×200 grid.

Both sides get the same points and one thread, and take turns, so that a busy machine slows them alike.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from sklearn import linear_model, naive_bayes, neighbors, svm
from threadpoolctl import threadpool_limits

import linclass_core as core
from benchmarks.rows import Row
from benchmarks.sizes import sized
from linclass_core.arrays import Floats, Indices, Labels

SIZES = (200, 5000)
AXIS = np.linspace(-5, 5, 200)
GRID = np.column_stack([side.ravel() for side in np.meshgrid(AXIS, AXIS)])
LEAST_AGREEMENT = 0.999
ROUNDS = sized(5, tiny=1)
SECONDS = sized(4, tiny=0)


class Match(NamedTuple):
    name: str
    ours: Any
    theirs: Any
    targets: tuple[float, float] | None  # the least speed-up at each size, or None to report only


MATCHES = [
    Match("Least squares", core.LeastSquares(), linear_model.RidgeClassifier(alpha=0), (3, 2)),
    Match("Logistic", core.LogisticRegression(), linear_model.LogisticRegression(), (3, 2)),
    Match("Gaussian NB", core.GaussianNB(), naive_bayes.GaussianNB(), (3, 2)),
    Match("15-NN", core.KNearestNeighbors(15), neighbors.KNeighborsClassifier(15), (3, 2)),
    Match("SVM / SVC", core.LinearSVM(), svm.SVC(kernel="linear"), (10, 2)),
    Match("SVM / LinearSVC", core.LinearSVM(), svm.LinearSVC(), None),
    Match(
        "Perceptron, 50 epochs",
        core.Perceptron(max_epochs=50),
        linear_model.Perceptron(max_iter=50, tol=None, shuffle=False),
        None,
    ),
]


def overlapping_blobs(n: int) -> tuple[Floats, Indices]:
    random = np.random.RandomState(0)
    y = random.permutation(n) % 2
    return random.randn(n, 2) + np.array([[-1.0, -1.0], [1.0, 1.0]])[y], y


def our_regions(model: Any, X: Floats, y: Indices) -> Labels:
    return core.decision_regions(model.fit(X, y), AXIS, AXIS).ravel()


def their_regions(model: Any, X: Floats, y: Indices) -> Labels:
    return model.fit(X, y).predict(GRID)


def median_times(*runs: Callable[[], object], least_rounds: int = ROUNDS, seconds: float = SECONDS) -> Floats:
    """Return each run's median time in milliseconds, over at least so many rounds and seconds."""
    rounds: list[Floats] = []
    started = time.perf_counter()
    while len(rounds) < least_rounds or time.perf_counter() - started < seconds:
        marks = [time.perf_counter()]
        for run in runs:
            run()
            marks.append(time.perf_counter())
        rounds.append(np.diff(marks))
    return 1000 * np.median(rounds, axis=0)


def report() -> Iterator[Row]:
    for place, n in enumerate(SIZES):
        X, y = overlapping_blobs(n)
        for match in MATCHES:
            ours, theirs = partial(our_regions, match.ours, X, y), partial(their_regions, match.theirs, X, y)
            with threadpool_limits(1):
                agreement = np.mean(ours() == theirs())
                our_time, their_time = median_times(ours, theirs)
            ratio = their_time / our_time
            result = f"{our_time:.2f} ms: {ratio:.1f}×, {agreement:.2%} the same"
            row = Row(f"{match.name}, N = {n:,}", result, f"{their_time:.2f} ms")
            if match.targets:
                met = ratio >= match.targets[place] and agreement >= LEAST_AGREEMENT
                row = row._replace(target=f"≥ {match.targets[place]}×", met=met)
            yield row
