"""The time to fit many features, as a multiple of scikit-learn's. Both have their default settings and one thread.

Spambase and MNIST may not be redistributed. They are read from files/ under LINCLASS_REFERENCE_DATA, if they are there.
"""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from sklearn import datasets, discriminant_analysis, linear_model, preprocessing, svm
from threadpoolctl import threadpool_limits

import linclass_core as core
from benchmarks.core import median_times
from benchmarks.rows import Row
from benchmarks.sizes import all_or_first, sized
from linclass_core.arrays import Floats, Indices

# Each has our model, theirs, and a target of its own if that does not depend on the table.
MATCHES: dict[str, tuple[Any, Any, float | None]] = {
    "Logistic or softmax": (core.LogisticRegression(), linear_model.LogisticRegression(), None),
    "Least squares": (core.LeastSquares(), linear_model.RidgeClassifier(alpha=0), None),
    "LDA": (core.LinearDiscriminant(), discriminant_analysis.LinearDiscriminantAnalysis(), None),
    "Linear SVM": (core.LinearSVM(), svm.SVC(kernel="linear"), None),
    "Perceptron, 10 epochs": (
        core.Perceptron(max_epochs=10),
        linear_model.Perceptron(max_iter=10, tol=None, shuffle=False),
        3,
    ),
}


def tables() -> Iterator[tuple[str, Floats, Indices, float]]:
    """Yield each table with its target. Measurements are standardised, and pixels run from 0 to 1."""
    X, y = datasets.load_breast_cancer(return_X_y=True)
    yield "Cancer", preprocessing.scale(X), y, 1
    X, y = datasets.load_digits(return_X_y=True)
    yield "digits", X / 16, y, 1
    folder = Path(os.environ.get("LINCLASS_REFERENCE_DATA", "")) / "files"
    if (path := folder / "spambase.data").exists():
        table = np.loadtxt(path, delimiter=",")
        yield "spambase", preprocessing.scale(table[:, :-1]), table[:, -1].astype(np.intp), 1
    if (path := folder / "mnist_5k.csv.gz").exists():
        table = np.loadtxt(path, delimiter=",")[np.random.RandomState(0).permutation(5000)[:2000]]
        yield "MNIST, 2,000 × 784", table[:, :-1] / 255, table[:, -1].astype(np.intp), 2


def compare(figure: str, ours: Any, theirs: Any, X: Floats, y: Indices, target: float | None) -> Row:
    with threadpool_limits(1):
        fits = partial(ours.fit, X, y), partial(theirs.fit, X, y)
        our_time, their_time = median_times(*fits, least_rounds=sized(3, tiny=1), seconds=sized(0.5, tiny=0))
    result, is_as_low = f"{our_time:.1f} ms: {our_time / their_time:.2f}×", True
    # With more classes SVC fits each pair, so it has another objective.
    if isinstance(ours, core.LogisticRegression) or (isinstance(ours, core.LinearSVM) and len(ours.classes_) == 2):
        their_weights = np.column_stack([theirs.intercept_, theirs.coef_])
        our_loss, their_loss = ours.loss(X, y, [ours.trace_.weights[-1], their_weights])
        result, is_as_low = f"{result}, objective {our_loss / their_loss:.6f}×", our_loss <= their_loss
    row = Row(figure, result, f"{their_time:.1f} ms")
    if target is None:
        return row
    return row._replace(target=f"≤ {target}×", met=is_as_low and our_time <= target * their_time)


def report() -> Iterator[Row]:
    for table, X, y, target in all_or_first(tables()):
        for name, (ours, theirs, own_target) in MATCHES.items():
            yield compare(f"{name}, {table}", ours, theirs, X, y, own_target or target)
    random = np.random.RandomState(0)
    X = random.randn(*sized((4000, 2000), tiny=(40, 20)))
    y = (X @ random.randn(X.shape[1]) / 20 + random.randn(len(X)) > 0).astype(np.intp)
    ours, theirs, _ = MATCHES["Logistic or softmax"]
    yield compare(f"Logistic, random {len(X):,} × {X.shape[1]:,}", ours, theirs, X, y, None)
