"""Least squares."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.fitting import Fit, strategy_for
from linclass_app.methods.entry import Entry
from linclass_app.methods.entry.wording import CLOSED_FORM, Verdict
from linclass_app.methods.scikit_learn.calls import Call
from linclass_app.methods.scikit_learn.equivalent import Equivalent, sparse_ridge
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.methods.shared import phrases
from linclass_app.methods.shared.origin import BIAS, has_bias, intercept_of
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points
from linclass_app.settings import Choice, Setting
from linclass_app.stage.markup import chip, figure
from linclass_app.stage.shot import Shot
from linclass_core.scores import normalise

ENCODING = Choice(
    "encoding",
    "Targets",
    "The numbers that represent a class. The boundary is the same.",
    "one_hot",
    {"one_hot": "One-hot", "plus_minus": "±1"},
)
OUTPUTS = Choice(
    "outputs",
    "Outputs",
    "How the outputs are scaled where they are shown beside the pointer.",
    "raw",
    {"raw": "Raw outputs", "sum": "÷ their sum", "softmax": "Softmax"},
)
SOLVED_IN_STEPS: Verdict = "Solved by conjugate gradients, which keep the counts sparse.", "muted"


class LeastSquares(Entry):
    name = "Least squares"
    other_names = ("Linear regression", "Ridge classifier")
    family = "Discriminant"
    lesson_step = ("least-squares", 1)
    estimator = core.LeastSquares
    formula = r"\min \tfrac12 \lVert \Phi ‹W› - ‹T› \rVert^2"
    summary = "Gives each class a [[?target]] number, and makes the squared errors as small as it can."
    advanced = (ENCODING,)
    folded = (BIAS,)
    arguments = (ENCODING, hp.NO_L2, *folded)
    loss = "squared"
    readout = OUTPUTS
    only_read_out = (ENCODING,)

    def in_force(self, method: Method, points: Points) -> list[Setting]:
        """A two-class model has the same weights for both encodings, and a multiclass scheme shows no outputs."""
        alone = strategy_for(method, points) == "native"
        return [setting for setting in super().in_force(method, points) if alone or setting is not ENCODING]

    def ignores_units(self, method: Method) -> bool:
        return method.values["l2"] == 0 and has_bias(method)

    def conventions(self, method: Method, points: Points) -> list[str]:
        is_one_hot = method.values[ENCODING.key] == "one_hot" and strategy_for(method, points) == "native"
        targets = "one-hot targets" if is_one_hot and len(points.training_classes) > 2 else "weights for targets of ±1"
        return [phrases.bias(method), phrases.penalty(method), targets]

    def ending(self, shot: Shot, fit: Fit) -> Verdict:
        return SOLVED_IN_STEPS if fit.points.has_texts else CLOSED_FORM

    def read_out(self, fit: Fit, place: NDArray[np.float64], choice: Any) -> str:
        outputs = normalise(fit.estimator.outputs(fit.features(place)), choice)[0]
        words = (f"{chip(k, named=False)} {figure(y, 2)}" for k, y in zip(fit.classes, outputs, strict=True))
        return " ".join(["outputs", *words])

    def equivalent_on_texts(self, ours: Any) -> Equivalent:
        return Equivalent(sparse_ridge(ours.l2, **intercept_of(ours)))

    def equivalent(self, ours: Any) -> Equivalent:
        return Equivalent(
            Call("sklearn.linear_model.RidgeClassifier", alpha=ours.l2, solver="svd", **intercept_of(ours))
        )
