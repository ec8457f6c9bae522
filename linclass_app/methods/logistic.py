"""Logistic regression, and softmax regression for more than two classes."""

import math
from dataclasses import replace
from types import MappingProxyType
from typing import Any

import linclass_core as core
from linclass_app.fitting import Fit
from linclass_app.methods.entry.replay import Solver
from linclass_app.methods.scikit_learn.calls import Call, Respelled
from linclass_app.methods.scikit_learn.equivalent import Equivalent, if_unfinished
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.methods.shared.descent import BATCH, DESCENTS, SHUFFLE, Descent, Output
from linclass_app.methods.shared.origin import BIAS, intercept_of
from linclass_app.methods.shared.start import START
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points
from linclass_app.settings import Choice, Ladder
from linclass_core.estimator import Classifier

# With more, as for ten classes of 28 × 28 pixels, scikit-learn takes minutes to factorise the Hessian.
MOST_WEIGHTS_FOR_CHOLESKY = 2_000

SOLVER = Choice(
    "solver",
    "Solver",
    "How the weights are found. Newton's method needs few steps. "
    "The others are gradient descent: on all the points, or on one at a time.",
    "newton",
    {"newton": "Newton", **DESCENTS},
)
RATE = replace(hp.RATE, applies=lambda values: values["solver"] != "newton")
L1 = Ladder(
    "l1",
    "Penalty l1",
    "Makes the weights of the least useful features exactly 0.",
    0.0,
    hp.L2.stops,
    valid=hp.L2.valid,
    applies=lambda values: values["solver"] == "newton",
    is_saved_at_default=False,
)
PATH = "sklearn.linear_model.LogisticRegression"
SAGA = "For an l1 penalty scikit-learn uses SAGA, which can stop before the optimum on unscaled features."


class Logistic(Descent):
    name = "Logistic regression"
    other_names = ("Maximum entropy", "Softmax regression")
    family = "Discriminative"
    lesson_step = ("logistic", 0)
    estimator = core.LogisticRegression
    formula = r"\min -\sum \ln p(‹t› \mid x) + \tfrac12 l_2 \lVert ‹w› \rVert^2 + l_1 \lVert ‹w› \rVert_1"
    summary = "Learns how probable each class is at every place on the board."
    advanced = (L1, SOLVER, RATE, hp.EPOCHS)
    folded = (BIAS, SHUFFLE, BATCH, START)
    arguments = (hp.L2, L1, SOLVER, RATE, hp.EPOCHS, *folded)
    textbook = MappingProxyType({hp.L2.key: 0.0, SHUFFLE.key: False})
    solver = SOLVER
    output = Output("softmax", "error")

    def make(self, arguments: dict[str, Any], method: Method, points: Points) -> Classifier:
        return super().make({**arguments, L1.key: _l1_in_force(method)}, method, points)

    def solvers(self, method: Method) -> list[Solver]:
        """Only Newton's method takes an l1 penalty, and paths down different losses cannot be compared."""
        if _l1_in_force(method):
            return []
        return super().solvers(method.changed(l1=0.0))

    def title(self, fit: Fit) -> str:
        return "Softmax regression" if len(fit.classes) > 2 else self.name

    def equivalent_on_texts(self, ours: Any) -> Equivalent:
        return _solved_by(ours, "newton-cg", 1e-10)

    def equivalent(self, ours: Any) -> Equivalent:
        if ours.l1 or ours.coef_.size <= MOST_WEIGHTS_FOR_CHOLESKY:
            return _solved_by(ours, "newton-cholesky", 1e-10)
        # Centring changes only the biases, and spares conjugate gradients most of their steps.
        centring = (Call("sklearn.preprocessing.StandardScaler", with_std=False),) if ours.fit_intercept else ()
        return replace(_solved_by(ours, "newton-cg", 1e-8), preparation=centring)


def _solved_by(ours: Any, solver: str, tolerance: float) -> Equivalent:
    if ours.l1:
        return Equivalent(_elastic_net(ours), (SAGA,))
    penalties = {"C": 1 / ours.l2 if ours.l2 else math.inf}, {"alpha": ours.l2}
    rest = {"solver": solver, "tol": tolerance, **intercept_of(ours)}
    older, newer = (Call(PATH, **penalty, **rest) for penalty in penalties)
    return Equivalent(Respelled(older, (1, 10), newer), if_unfinished(ours))


def _l1_in_force(method: Method) -> float:
    return method.values[L1.key] if L1.applies(method.values) else 0.0


def _elastic_net(ours: Any) -> Call:
    """scikit-learn takes the sum of the two penalties, and the share of l1 in it."""
    total = ours.l1 + ours.l2
    rest = {"l1_ratio": ours.l1 / total, "solver": "saga", "tol": 1e-10, "max_iter": 10_000, "random_state": 0}
    rest |= intercept_of(ours)
    older = Respelled(Call(PATH, penalty="elasticnet", C=1 / total, **rest), (1, 8), Call(PATH, C=1 / total, **rest))
    return Respelled(older, (1, 10), Call(PATH, alpha=total, **rest))
