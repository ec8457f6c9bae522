"""Training loops as students write them, and one-line bugs to plant in them. Nothing here uses LinClass."""

from functools import cache
from typing import NamedTuple

import numpy as np

PERCEPTRON = """
def train(X, y, w, b, rate, epochs, note):
    t = np.where(y == y.max(), 1, -1)
    for epoch in range(epochs):
        for i in range(len(X)):
            x = X[i]
            score = x @ w + b
            if TEST:
                w = w + rate * STEP * x
                b = b + rate * STEP
                note("update", w, b)
            note("visit", w, b)
        note("epoch", w, b)
"""
STOCHASTIC = """
def train(X, y, w, b, rate, epochs, note):
    t = np.where(y == y.max(), 1, LOW)
    for epoch in range(epochs):
        for i in range(len(X)):
            x = X[i]
            score = x @ w + b
            error = t[i] - OUTPUT
            w = w + rate * (error * x - L2 * w / len(X))
            b = b + rate * error
            note("update", w, b)
        note("epoch", w, b)
"""
BATCH = """
def train(X, y, w, b, rate, epochs, note):
    t = np.where(y == y.max(), 1, LOW)
    for epoch in range(epochs):
        score = X @ w + b
        error = t - OUTPUT
        w = w + rate * (error @ X - L2 * w) / len(X)
        b = b + rate * error.mean()
        note("update", w, b)
"""
TESTS = {
    "mistake": "t[i] * score <= 0",
    "positive": "(1 if score >= 0 else -1) != t[i]",
    "negative": "(1 if score > 0 else -1) != t[i]",
}
STEPS = {"label": "t[i]", "error": "2 * t[i]"}


class Bug(NamedTuple):
    line: str
    becomes: str
    names: tuple[str, ...] = ()  # what it may truly be called; none if first_difference does not know it


W, B, BOTH = "w = w + rate * STEP * x", "b = b + rate * STEP", "rate * STEP"
LOOP, SCORE = "range(len(X))", "x @ w + b"
PERCEPTRON_BUGS = {
    "no label": Bug("STEP", "abs(STEP)", ("label missing",)),
    "no label for w": Bug(W, "w = w + rate * abs(STEP) * x", ("label missing",)),
    "no label for b": Bug(B, "b = b + rate * abs(STEP)", ("label missing",)),
    "no label in the test": Bug("TEST", "score <= 0", ("test lacks label",)),
    "strict test": Bug("TEST", "t[i] * score < 0", ("strict test",)),
    "inverted test": Bug("TEST", "not TEST", ("inverted test",)),
    "inverted test with ties": Bug("TEST", "t[i] * score >= 0", ("inverted test",)),
    "no test": Bug("TEST", "True", ("updates on correct points",)),
    "0/1 prediction": Bug("TEST", "int(score > 0) != t[i]", ("0/1 predictions",)),
    "0/1 labels": Bug("1, -1)", "1, 0)", ("0/1 labels", "negative class ignored")),
    "swapped labels": Bug("y.max()", "y.min()", ("classes swapped",)),
    "minus": Bug("+ rate", "- rate", ("wrong sign",)),
    "minus for w": Bug("w + rate", "w - rate", ("weights sign",)),
    "minus for b": Bug("b + rate", "b - rate", ("bias sign",)),
    "b is lost": Bug(B, "b + rate * STEP", ("bias not updated",)),
    "w is lost": Bug(W, "w + rate * STEP * x", ("weights not updated",)),
    "no rate for b": Bug(B, "b = b + STEP", ("bias rate",)),
    "no rate for w": Bug(W, "w = w + STEP * x", ("weights rate",)),
    "no rate": Bug(BOTH, "STEP", ("learning rate",)),
    "b once a feature": Bug(B, "for _ in x: b = b + rate * STEP", ("bias step",)),
    "no b in the score": Bug(SCORE, "x @ w", ("bias not in score",)),
    "from row 1": Bug(LOOP, "range(1, len(X))", ("first row skipped",)),
    "not to the last row": Bug(LOOP, "range(len(X) - 1)", ("last row skipped",)),
    "one epoch": Bug("range(epochs)", "range(1)", ("stops early",)),
    "half the rows": Bug(LOOP, "range(len(X) // 2)"),
    "every second row": Bug(LOOP, "range(0, len(X), 2)"),
    "w is replaced": Bug(W, "w = rate * STEP * x"),
    "b is replaced": Bug(B, "b = rate * STEP"),
    "no x": Bug(W, "w = w + rate * STEP"),
    "x squared": Bug(W, "w = w + rate * STEP * x * x"),
    "x reversed": Bug(W, "w = w + rate * STEP * x[::-1]"),
    "x for b": Bug(B, "b = b + rate * STEP * x[0]"),
    "the row before": Bug("X[i]", "X[i - 1]"),
    "the first label": Bug("STEP", "(STEP * t[i] * t[0])"),
    "b is subtracted in the score": Bug(SCORE, "x @ w - b"),
    "b is summed in the score": Bug(SCORE, "np.sum(x * w + b)"),
    "a margin of 1": Bug("TEST", "t[i] * score <= 1"),
    "a threshold of 0.5": Bug("TEST", "(1 if score > 0.5 else -1) != t[i]"),
    "the score for the prediction": Bug("STEP", "(t[i] - score)"),
    "a falling rate": Bug(BOTH, "rate / (epoch + 1) * STEP"),
    "w decays": Bug("w = w +", "w = 0.9 * w +"),
    "whole numbers": Bug(W, "w = np.trunc(w + rate * STEP * x)"),
}
DESCENT_BUGS = {
    "uphill": Bug("+ rate", "- rate", ("wrong sign",)),
    "uphill for w": Bug("w + rate", "w - rate", ("weights sign",)),
    "uphill for b": Bug("b + rate", "b - rate", ("bias sign",)),
    "b is lost": Bug("b = b +", "b +", ("bias not updated",)),
    "no rate for b": Bug("b + rate *", "b +", ("bias rate",)),
    "the other labels": Bug("LOW", "-1 - LOW", ("0/1 labels", "±1 labels")),
    "swapped labels": Bug("y.max()", "y.min()", ("classes swapped",)),
    "no b in the score": Bug("@ w + b", "@ w", ("bias not in score",)),
    "no sigmoid": Bug("OUTPUT", "score", ("no sigmoid",)),
    "a penalty on b": Bug("b = b +", "b = b - rate * L2 * b / len(X) +", ("bias penalised",)),
    "half the rate": Bug("rate *", "rate / 2 *", ("learning rate",)),
    "an epoch too few": Bug("range(epochs)", "range(1, epochs)", ("stops early",)),
    "the output is added": Bug("- OUTPUT", "+ OUTPUT"),
    "the score is negated": Bug("score = ", "score = -2 * b - "),
    "the output is rounded": Bug("OUTPUT", "np.round(OUTPUT)"),
    "the penalty is added": Bug("- L2", "+ L2"),
    "w is replaced": Bug("w = w +", "w ="),
    "a falling rate": Bug("rate *", "rate / (epoch + 1) *"),
}


@cache
def program(source, bug=None, **words):
    """Return `train`, with the bug planted and the capital words filled in."""
    if bug:
        assert bug.line in source
        source = source.replace(bug.line, bug.becomes)
    for word, code in words.items():
        source = source.replace(word, code)
    names = {"np": np}
    exec(source, names)
    return names["train"]


def history(train, X, y, start, rate, epochs, each):
    """Return the weights after each update, visit or epoch, bias first, from the start on."""
    rows = [start]

    def note(moment, w, b):
        if moment == each:
            rows.append([b, *w])

    with np.errstate(all="ignore"):
        train(X, y, start[1:], start[0], rate, epochs, note)
    return np.array(rows)


def changes(rows):
    return rows[np.r_[True, np.abs(rows[1:] - rows[:-1]).max(axis=1) > 1e-13 * np.abs(rows[:-1]).max(axis=1)]]


def first_wrong_step(theirs, right, right_for_longer):
    """Compare two histories to five digits. A step that the right loop would take in a later epoch is not wrong."""
    theirs, ours = changes(theirs), changes(right_for_longer)
    for step, row in enumerate(theirs):
        if step == len(ours) or not np.abs(row - ours[step]).max() <= 1e-5 * np.abs(ours[step]).max() + 1e-12:
            return step
    return len(theirs) if len(theirs) < len(changes(right)) else None


def data_set(random, kind):
    """Return a gate, or a few rows of 1 to 4 features that a plane separates, or nearly."""
    while True:
        features = random.randint(1, 5)
        if kind == "gate":
            features = random.randint(2, 4)
            X = np.array(list(np.ndindex(*[2] * features)), float)
            X = 2 * X - 1 if random.rand() < 0.3 else X
        elif kind == "integers":
            X = random.randint(-4, 6, (random.randint(4, 11), features)).astype(float)
        else:
            X = random.normal(random.normal(size=features), 1.5, (random.randint(4, 13), features))
        is_positive = (X - X.mean(axis=0)) @ random.normal(size=features) > random.normal(0, 0.5)
        is_positive[-1] ^= random.rand() < 0.2
        if is_positive.any() and not is_positive.all() and np.ptp(X, axis=0).all():
            return X, np.where(is_positive, 1, random.choice([0, -1]))
