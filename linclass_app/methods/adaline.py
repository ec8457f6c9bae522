"""Adaline."""

from dataclasses import replace
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.fitting import Fit
from linclass_app.methods.scikit_learn.calls import Call
from linclass_app.methods.scikit_learn.equivalent import (
    Equivalent,
    NoEquivalent,
    sparse_ridge,
    start_of,
    stepwise,
    when,
    with_bias_as_a_feature,
)
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.methods.shared.descent import BATCH, DESCENTS, SHUFFLE, Descent, Output
from linclass_app.methods.shared.origin import BIAS, has_bias, intercept_of
from linclass_app.methods.shared.start import START
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points
from linclass_app.settings import Choice, Flag, Setting
from linclass_app.stage.blocks import Spec
from linclass_core.arrays import Floats
from linclass_core.estimator import Classifier
from linclass_core.shared.status import Status

DESCENT = Choice(
    "solver",
    "Descent",
    "Take one step for all the points together, or one step for each point.",
    "stochastic",
    DESCENTS,
)
TARGETS = Choice(
    "encoding",
    "Targets",
    "The numbers that the score should be near, for the two classes. With 0 and 1, the threshold is 0.5.",
    "plus_minus",
    {"plus_minus": "−1 and +1", "zero_one": "0 and 1"},
    is_saved_at_default=False,
)
# An automatic rate takes the same steps either way.
MEAN_LOSS = Flag(
    "mean_loss",
    "Mean squared error",
    "Use the mean of (‹t› − ‹y›)² as the loss, and not half their sum. Each step is then twice as long.",
    False,
    applies=lambda values: values["learning_rate"] is not None,
    is_saved_at_default=False,
)


def _has_mean_loss(method: Method) -> bool:
    return MEAN_LOSS.applies(method.values) and method.values[MEAN_LOSS.key]


class Adaline(Descent):
    name = "Adaline"
    other_names = ("Delta rule", "LMS", "Widrow–Hoff")
    family = "Discriminant"
    lesson_step = ("least-squares", 0)
    estimator = core.Adaline
    formula = r"‹w+› \leftarrow ‹w+› + \eta\, (‹t› - ‹w+›^\top\phi)\, \phi"
    summary = "Uses small steps to reach the same weights as [[?least squares]]."
    advanced = (DESCENT, hp.EPOCHS)
    folded = (BIAS, TARGETS, MEAN_LOSS, SHUFFLE, BATCH, START)
    arguments = (DESCENT, hp.RATE, hp.EPOCHS, *folded)
    textbook = MappingProxyType({SHUFFLE.key: False})
    loss = "squared"
    solver = DESCENT
    output = Output("identity", "error")

    def own_threshold(self, model: Any) -> float:
        return model.output_threshold_

    def weights(self, model: Any) -> Floats | None:
        return model.output_weights_ if model.output_threshold_ else super().weights(model)

    def make(self, arguments: dict[str, Any], method: Method, points: Points) -> Classifier:
        return super().make({**arguments, MEAN_LOSS.key: _has_mean_loss(method)}, method, points)

    def in_force(self, method: Method, points: Points) -> list[Setting]:
        settings = super().in_force(method, points)
        if method.values[TARGETS.key] == "zero_one":
            return [setting for setting in settings if setting is not self.threshold]
        return settings

    def conventions(self, method: Method, points: Points) -> list[str]:
        bias, *others = super().conventions(method, points)
        own = []
        if method.values[TARGETS.key] == "zero_one":
            # At a threshold of 0.5, no boundary passes through the origin.
            bias = bias if has_bias(method) else "no bias"
            own.append("targets 0 and 1, threshold 0.5" if len(self.classes(points)) == 2 else "targets 0 and 1")
        if _has_mean_loss(method):
            own.append("loss: the mean of (‹t› − ‹y›)²")
        return [bias, *own, *others]

    def step_details(self, fit: Fit, rows: NDArray[np.intp]) -> Spec:
        details, model = super().step_details(fit, rows), fit.estimator
        if model.encoding == "zero_one":
            details["descent"] |= {"otherTarget": 0, "cut": fit.own_threshold}
        if model.mean_loss:
            details["descent"]["slope"] = "doubled"
        return details

    def equivalent_on_texts(self, ours: Any) -> Equivalent | NoEquivalent:
        found = self.equivalent(ours)
        if isinstance(found, NoEquivalent):
            return found
        if found.model.name == "RidgeClassifier":
            return replace(found, model=sparse_ridge(0.0, **intercept_of(ours)))
        return with_bias_as_a_feature(found)

    def equivalent(self, ours: Any) -> Equivalent | NoEquivalent:
        if ours.encoding == "zero_one":
            return NoEquivalent("scikit-learn's classifiers always use the targets −1 and +1.")
        # scikit-learn cannot follow steps on whitened features.
        if ours.solver == "stochastic" and ours.trace_.preconditioner is None:
            rate = 2 * ours.learning_rate_ if ours.mean_loss else ours.learning_rate_
            model = stepwise("squared_error", rate, ours.trace_.epochs[-1], **intercept_of(ours))
            diverged = "The steps diverge, and the two libraries stop at different steps."
            differences = when(ours.status_ is Status.DIVERGED, diverged)
            seed = ours.random_state if ours.shuffle else None
            return Equivalent(model, differences, order_seed=seed, fit_arguments=start_of(ours))
        outright = "scikit-learn directly solves the least-squares problem that Adaline's steps are still approaching."
        model = Call("sklearn.linear_model.RidgeClassifier", alpha=0.0, solver="svd", **intercept_of(ours))
        return Equivalent(model, when(ours.status_ is not Status.CONVERGED, outright))
