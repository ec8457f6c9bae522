"""The time to fit word counts, against scikit-learn on the same sparse matrix, on one thread.

The real sentences are read from files/ under LINCLASS_REFERENCE_DATA, if they are there.
"""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from sklearn import linear_model, naive_bayes
from sklearn.feature_extraction.text import CountVectorizer
from threadpoolctl import threadpool_limits

import linclass_core as core
from benchmarks.core import LEAST_AGREEMENT, median_times
from benchmarks.rows import Row
from benchmarks.sizes import sized
from linclass_core.arrays import Indices
from linclass_core.sparse import SparseRows
from linclass_core.tokens import split

MATCHES: dict[str, tuple[Any, Any]] = {
    "Logistic regression": (core.LogisticRegression(), linear_model.LogisticRegression()),
    "Ridge": (core.LeastSquares(l2=1.0), linear_model.RidgeClassifier()),
    "Multinomial naive Bayes": (core.MultinomialNB(), naive_bayes.MultinomialNB()),
    "Bernoulli naive Bayes": (core.BernoulliNB(), naive_bayes.BernoulliNB()),
}
ON_THE_LARGEST = {name: ours for name, (ours, _) in MATCHES.items()} | {
    "Logistic regression with l1": core.LogisticRegression(l2=0.0, l1=1.0),
    "Linear SVM": core.LinearSVM(),
    "Perceptron": core.Perceptron(),
    "Adaline": core.Adaline(),
}
MOST_MILLISECONDS = 1500


def against_scikit_learn() -> Iterator[Row]:
    folder = Path(os.environ.get("LINCLASS_REFERENCE_DATA", "")) / "files"
    paths = [folder / "amazon_cells_labelled.txt", folder / "yelp_labelled.txt"]
    if not all(path.exists() for path in paths):
        return
    rows = [line.rsplit("\t", 1) for path in paths for line in path.read_text("utf-8").splitlines()]
    texts, y = [text for text, _ in rows], np.array([int(label) for _, label in rows])
    X = CountVectorizer(analyzer=split, min_df=2, binary=True, dtype=float).fit_transform(texts)
    X.sort_indices()
    for name, (ours, theirs) in MATCHES.items():
        fits = partial(ours.fit, X, y), partial(theirs.fit, X, y)
        with threadpool_limits(1):
            our_time, their_time = median_times(*fits, least_rounds=sized(3, tiny=1), seconds=sized(1, tiny=0))
        same = ours.predict(X) == theirs.predict(X)
        result = f"{our_time:.1f} ms: {our_time / their_time:.2f}×, {np.sum(~same)} predictions differ"
        met = our_time <= their_time and same.mean() >= LEAST_AGREEMENT
        yield Row(f"{name}, {len(y):,} sentences", result, f"{their_time:.1f} ms", "≤ 1×", met)


def random_counts(n_texts: int, n_words: int) -> tuple[SparseRows, Indices]:
    """Texts of 20 words in two classes. A word's chance falls with its rank, as in a real language."""
    random, y = np.random.RandomState(0), np.arange(n_texts) % 2
    chances = np.exp(0.3 * random.randn(2, n_words)) / (np.arange(n_words) + 3)
    words = np.empty((n_texts, 20), dtype=np.intp)
    for code, chance in enumerate(chances):
        words[y == code] = random.choice(n_words, words[y == code].shape, p=chance / chance.sum())
    rows = np.arange(n_texts).repeat(20)
    counts = SparseRows.from_entries(rows, words.ravel(), np.ones(words.size), (n_texts, n_words))
    return counts.with_data(counts.data > 0), y


def fit_afresh(model: Any, X: SparseRows, y: Indices) -> None:
    model.fit(X.with_data(X.data), y)  # a new matrix, which has no cached transpose


def report() -> Iterator[Row]:
    yield from against_scikit_learn()
    X, y = random_counts(*sized((10_000, 5000), tiny=(40, 20)))
    for name, model in ON_THE_LARGEST.items():
        with threadpool_limits(1):
            [time] = median_times(partial(fit_afresh, model, X, y), least_rounds=sized(3, tiny=1), seconds=0)
        figure = f"{name}, {len(X):,} texts × {X.shape[1]:,} words"
        yield Row(figure, f"{time:.0f} ms", target=f"≤ {MOST_MILLISECONDS:,} ms", met=time <= MOST_MILLISECONDS)
