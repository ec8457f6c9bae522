"""scikit-learn's nearest equivalent of a fitted model, and where the two are known to differ.

It is only described here, so nothing imports scikit-learn until a cross-check runs.
"""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from linclass_app.methods.scikit_learn.calls import Call
from linclass_app.methods.scikit_learn.releases import Caveat
from linclass_core.shared.status import Status


@dataclass(frozen=True)
class Equivalent:
    model: Call
    differences: tuple[str, ...] = ()
    caveat: Caveat | None = None  # a difference that only some releases have
    same_scores: bool = True  # whether its weights and scores are on our scale
    preparation: tuple[Call, ...] = ()  # steps between the basis and the model
    order_seed: int | None = None  # it must be given the training points in this seed's permutation
    fit_arguments: dict[str, Any] = field(default_factory=dict)  # for its `fit`, after the points


@dataclass(frozen=True)
class NoEquivalent:
    reason: str


def when(applies: bool, difference: str) -> tuple[str, ...]:
    return (difference,) if applies else ()


def if_unfinished(ours: Any) -> tuple[str, ...]:
    words = (
        "Our solver stopped before an optimum, "
        "and scikit-learn's takes other steps, so they end with different weights."
    )
    return when(ours.status_ is not Status.CONVERGED, words)


def start_of(ours: Any) -> dict[str, Any]:
    """Our starting weights, as the `fit` of scikit-learn's stepwise models takes them."""
    if ours.initial_weights is None:
        return {}
    start = np.atleast_2d(ours.initial_weights)
    return {"coef_init": start[:, 1:].tolist(), "intercept_init": start[:, 0].tolist()}


def with_bias_as_a_feature(found: Equivalent) -> Equivalent:
    """On sparse data, scikit-learn's stepwise models take smaller steps for the bias than for the weights."""
    model = found.model
    if not model.keywords.get("fit_intercept", True):
        return found
    without_bias = Call(f"{model.module}.{model.name}", **model.keywords | {"fit_intercept": False})
    return replace(found, model=without_bias, preparation=(Call("sklearn.preprocessing.PolynomialFeatures", degree=1),))


def sparse_ridge(alpha: float, **more: Any) -> Call:
    return Call("sklearn.linear_model.RidgeClassifier", alpha=alpha, solver="lsqr", tol=1e-12, max_iter=20_000, **more)


def stepwise(loss: str, rate: float, epochs: int, **more: Any) -> Call:
    """Stochastic descent at a fixed rate, on the points in the order given."""
    steps = {"learning_rate": "constant", "eta0": float(rate), "max_iter": max(1, int(epochs)), "tol": None}
    return Call("sklearn.linear_model.SGDClassifier", loss=loss, penalty=None, **steps, shuffle=False, **more)
