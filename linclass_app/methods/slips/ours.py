"""The rule that one of our fitted models followed."""

from dataclasses import replace
from typing import Any

import numpy as np

import linclass_core as core
from linclass_app.methods.slips.rules import Rule
from linclass_core.arrays import Flags
from linclass_core.shared.trace import PerceptronTrace

KINDS = {core.Perceptron: "perceptron", core.Adaline: "adaline", core.LogisticRegression: "logistic"}


def rule_of(model: Any) -> Rule:
    kind, trace = KINDS.get(type(model)), getattr(model, "trace_", None)
    if kind is None or trace is None:
        raise ValueError("The model must be LinClass's Perceptron, Adaline or LogisticRegression.")
    if len(model.classes_) > 2:
        raise ValueError(f"Runs are compared on two classes, and y has {len(model.classes_)}.")
    if getattr(model, "solver", "") == "newton":
        raise ValueError('This model takes Newton\'s steps. For gradient descent, give it solver="gradient".')
    if isinstance(model.shuffle, str):
        raise ValueError(f"With shuffle={model.shuffle!r} no two runs are alike. Use shuffle=False.")
    if trace.preconditioner is not None:
        raise ValueError("Give the model the learning_rate that you used.")
    phi = trace.objective.phi.T.copy()
    phi[:, 0] = 1
    if model.fit_intercept and (phi[:, 1:] == 1).all(axis=0).any():
        raise ValueError("X has a column of ones, and our model adds its own. Leave that column out here.")

    start, rate = trace.weights[0, 0], model.learning_rate_
    rule = Rule(kind, phi, trace.objective.codes == 1, start, rate, trace.order, -1, float(model.fit_intercept))
    if kind == "adaline":
        rule = replace(rule, negative_target=0 if model.encoding == "zero_one" else -1)
        return replace(rule, error_factor=2.0) if model.mean_loss else replace(rule, batch=model.batch)
    if kind == "logistic":
        return replace(rule, batch=model.batch, l2=model.l2, negative_target=0, has_sigmoid=True)
    reach = np.abs(phi).max(axis=0)
    tie = 1e-12 * float((np.abs(start) + rate * reach) @ reach)
    return replace(rule, tie=tie, at_zero=model.at_zero, update=model.update, recorded=_updated_visits(trace))


def _updated_visits(trace: PerceptronTrace) -> Flags:
    """Return whether each visit made an update, as far as the trace holds every step."""
    visits = trace.visits[trace.steps == np.arange(len(trace.steps))][1:]
    is_updated = np.zeros(visits[-1] + 1 if trace.thinned else trace.total_visits, bool)
    is_updated[visits] = True
    return is_updated
