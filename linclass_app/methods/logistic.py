"""Logistic regression, and softmax regression for more than two classes."""

import math
from dataclasses import replace
from types import MappingProxyType
from typing import Any

import linclass_core as core
from linclass_app.fitting import Fit
from linclass_app.methods.scikit_learn.calls import Call, Respelled
from linclass_app.methods.scikit_learn.equivalent import Equivalent, if_unfinished
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.methods.shared.descent import BATCH, DESCENTS, SHUFFLE, Descent, Output
from linclass_app.methods.shared.origin import BIAS, intercept_of
from linclass_app.methods.shared.start import START
from linclass_app.settings import Choice

SOLVER = Choice(
    "solver", "Solver", "Newton also uses the loss's curvature.", "newton", {"newton": "Newton", **DESCENTS}
)
RATE = replace(hp.RATE, applies=lambda values: values["solver"] != "newton")


class Logistic(Descent):
    name = "Logistic regression"
    family = "Discriminative"
    estimator = core.LogisticRegression
    formula = r"\min -\sum \ln p(t \mid x) + \tfrac12 l_2 \lVert w \rVert^2"
    summary = "Models the probability of each class directly; softmax for more than two."
    folded = (BIAS, SHUFFLE, BATCH, START)
    arguments = (hp.L2, SOLVER, RATE, hp.EPOCHS, *folded)
    textbook = MappingProxyType({hp.L2.key: 0.0, SHUFFLE.key: False})
    solver = SOLVER
    output = Output("softmax", "error")

    def title(self, fit: Fit) -> str:
        return "Softmax regression" if len(fit.classes) > 2 else self.name

    def equivalent(self, ours: Any) -> Equivalent:
        penalties = {"C": 1 / ours.l2 if ours.l2 else math.inf}, {"alpha": ours.l2}
        path = "sklearn.linear_model.LogisticRegression"
        rest = {"solver": "newton-cholesky", "tol": 1e-10, **intercept_of(ours)}
        older, newer = (Call(path, **penalty, **rest) for penalty in penalties)
        model = Respelled(older, (1, 10), newer)
        return Equivalent(model, if_unfinished(ours))
