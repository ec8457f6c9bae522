"""The steps of a fit: as a table, and against a student's own."""

from typing import Any

import numpy as np
import pandas as pd

from linclass_app.methods.slips.difference import compared
from linclass_app.methods.slips.telling import Difference
from linclass_app.notebook import models, points
from linclass_core.arrays import Floats
from linclass_core.estimator import Classifier, clone
from linclass_core.shared.trace import PerceptronTrace, Trace, recording

MOST_STEPS, MOST_WEIGHTS = 100_000, 10_000_000


def traced(model: Any, X: Any, y: Any) -> tuple[Classifier, Trace]:
    """Return a fitted copy of one of our iterative models, and its trace."""
    fitted = clone(models.checked(model)).fit(X, y) if isinstance(model, Classifier) else models.checked(model)
    trace = getattr(getattr(fitted, "estimator_", fitted), "trace_", None)
    if not isinstance(trace, Trace):
        raise ValueError(
            f"{type(model).__name__} records no steps. LinClass's Perceptron, Adaline, LogisticRegression, LinearSVM "
            "and SoftmaxSquaredError do. To check a run of your own, use first_difference."
        )
    return fitted, trace


def _with_every_step(model: Any, X: Any, y: Any) -> tuple[Classifier, Trace]:
    fitted, trace = traced(model, X, y)
    if not trace.thinned:
        return fitted, trace
    most = min(MOST_STEPS, MOST_WEIGHTS // trace.weights[0].size)
    if trace.steps[-1] <= most:
        with recording(most):
            fitted, trace = traced(model, X, y)
    if trace.thinned or trace.steps[-1] > most:
        raise ValueError(
            f"This run has {trace.steps[-1]:,} steps, and a table of them can hold at most {most:,}. "
            "Lower max_epochs, or read a sample of the steps from the fitted model's trace_."
        )
    return fitted, trace


def steps(model: Any, X: Any, y: Any = None) -> pd.DataFrame:
    """Fit a copy of `model`, on any number of features, and return a row for each update.

    A row has the weights after it, with the bias as w0, and their mistakes and loss. A perceptron's also has the row
    of X that it corrected, with its label and, for two classes, its score before the update.
    """
    fitted, trace = _with_every_step(model, *points.split(X, y))
    columns: dict[str, Any] = {"epoch": trace.epochs}
    if isinstance(trace, PerceptronTrace):
        columns |= {"point": trace.points, "label": fitted.classes_[trace.objective.codes[trace.points]]}
        if trace.weights.shape[1] == 1:
            columns["score"] = _scores_before(trace)
    _, rows, width = trace.weights.shape
    for row, j in np.ndindex(rows, width):
        columns[f"w{j}" if rows == 1 else f"w{j} ({fitted.classes_[row]})"] = trace.weights[:, row, j] + 0.0
    columns |= {"mistakes": trace.mistakes, "loss": trace.losses + 0.0}
    return pd.DataFrame(columns, index=pd.Index(trace.steps, name="step")).iloc[1:]


def _scores_before(trace: PerceptronTrace) -> Floats:
    """As training compared them: one that it counted as 0 is 0."""
    scores = np.einsum("sm,ms->s", trace.previous[:, 0], trace.objective.phi[:, trace.points])
    return np.where(np.abs(scores) <= trace.rounding, 0.0, scores)


def first_difference(weights: Any, model: Any, X: Any, y: Any = None, *, each: str | None = None) -> Difference:
    """Compare the weights that your own perceptron or gradient descent went through with those of `model`.

    weights: a copy after each update, visit or epoch, with or without the start. The bias may be first or last, and
        each may be a pair (w, b).
    model: our Perceptron, Adaline or LogisticRegression, with the settings that you meant to use.
    each: "update" or "epoch", if the list has the weights after each of those. Left out, the list itself must show it.
    """
    if each not in (None, "update", "epoch"):
        raise ValueError(f'each must be "update" or "epoch", not {each!r}.')
    fitted, _ = traced(model, *points.split(X, y))
    return compared(weights, fitted, each)
