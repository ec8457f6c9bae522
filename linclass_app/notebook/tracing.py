"""The steps of a fit: as a table, and against a student's own."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from linclass_app.methods.slips.difference import compared
from linclass_app.methods.slips.telling import Difference
from linclass_app.notebook import models, points
from linclass_core.estimator import Classifier, clone
from linclass_core.trace import PerceptronTrace, Trace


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


def steps(model: Any, X: Any, y: Any = None) -> pd.DataFrame:
    """Fit a copy of `model`, on any number of features, and return a row for each update.

    A row has the weights after it, with the bias as w0, and their mistakes and loss. A perceptron's also has the row
    of X that it corrected, with its label and, for two classes, its score before the update.
    """
    fitted, trace = traced(model, *points.split(X, y))
    if trace.thinned:
        warnings.warn(f"Only {len(trace.steps) - 1:,} of the {trace.steps[-1]:,} steps were kept.", stacklevel=2)
    columns: dict[str, Any] = {"epoch": trace.epochs}
    if isinstance(trace, PerceptronTrace):
        columns |= {"point": trace.points, "label": fitted.classes_[trace.objective.codes[trace.points]]}
        if trace.weights.shape[1] == 1:
            columns["score"] = np.einsum("sm,ms->s", trace.previous[:, 0], trace.objective.phi[:, trace.points]) + 0.0
    _, rows, width = trace.weights.shape
    for row, j in np.ndindex(rows, width):
        columns[f"w{j}" if rows == 1 else f"w{j} ({fitted.classes_[row]})"] = trace.weights[:, row, j] + 0.0
    columns |= {"mistakes": trace.mistakes, "loss": trace.losses + 0.0}
    return pd.DataFrame(columns, index=pd.Index(trace.steps, name="step")).iloc[1:]


def first_difference(weights: Any, model: Any, X: Any, y: Any = None) -> Difference:
    """Compare the weights that your own perceptron or gradient descent went through with those of `model`.

    weights: a copy after each update, visit or epoch, with or without the start. The bias may be first or last, and
        each may be a pair (w, b).
    model: our Perceptron, Adaline or LogisticRegression, with the settings that you meant to use.
    """
    fitted, _ = traced(model, *points.split(X, y))
    return compared(weights, fitted)
