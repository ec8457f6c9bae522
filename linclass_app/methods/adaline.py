"""Adaline."""

from types import MappingProxyType
from typing import Any

import linclass_core as core
from linclass_app.methods.scikit_learn.calls import Call
from linclass_app.methods.scikit_learn.equivalent import Equivalent, start_of, stepwise, when
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.methods.shared.descent import BATCH, DESCENTS, SHUFFLE, Descent, Output
from linclass_app.methods.shared.origin import BIAS, intercept_of
from linclass_app.methods.shared.start import START
from linclass_app.settings import Choice
from linclass_core.shared.status import Status

DESCENT = Choice(
    "solver",
    "Descent",
    "Take one step for all the points together, or one step for each point.",
    "stochastic",
    DESCENTS,
)


class Adaline(Descent):
    name = "Adaline"
    family = "Discriminant"
    lesson_step = ("least-squares", 0)
    estimator = core.Adaline
    formula = r"‹w+› \leftarrow ‹w+› + \eta\, (‹t› - ‹w+›^\top\phi)\, \phi"
    summary = "Reaches least squares by small steps: the delta rule."
    folded = (BIAS, SHUFFLE, BATCH, START)
    arguments = (DESCENT, hp.RATE, hp.EPOCHS, *folded)
    textbook = MappingProxyType({SHUFFLE.key: False})
    loss = "squared"
    solver = DESCENT
    output = Output("identity", "error")

    def equivalent(self, ours: Any) -> Equivalent:
        # scikit-learn cannot follow steps on whitened features.
        if ours.solver == "stochastic" and ours.trace_.preconditioner is None:
            model = stepwise("squared_error", ours.learning_rate_, ours.trace_.epochs[-1], **intercept_of(ours))
            diverged = "The steps diverge, and the two libraries stop at different steps."
            differences = when(ours.status_ is Status.DIVERGED, diverged)
            seed = ours.random_state if ours.shuffle else None
            return Equivalent(model, differences, order_seed=seed, fit_arguments=start_of(ours))
        outright = "scikit-learn directly solves the least-squares problem that Adaline's steps are still approaching."
        model = Call("sklearn.linear_model.RidgeClassifier", alpha=0.0, solver="svd", **intercept_of(ours))
        return Equivalent(model, when(ours.status_ is not Status.CONVERGED, outright))
