"""What support vector machines share."""

import math
from typing import Any

import numpy as np

import linclass_core as core
from linclass_app.fitting import Fit
from linclass_app.methods.scikit_learn.calls import Call
from linclass_app.methods.scikit_learn.equivalent import Equivalent, if_unfinished
from linclass_app.scene.model import Points
from linclass_app.stage import marks
from linclass_app.stage.fields import weights_field
from linclass_app.stage.markup import count
from linclass_app.stage.views import solid
from linclass_app.stage.views.view import View, feature_weights

FEW_SUPPORTS = 80
MARGINS = (-1.0, 1.0)
DASHES: marks.Pen = {"colour": "accent", "dashed": True, "meaning": "edge of the margin"}


def margins(fit: Fit, view: View | None = None) -> list[marks.Mark]:
    """A halo on each support vector and, for two classes, dashes where the score is ±1."""
    rows = np.flatnonzero(~fit.points.held_out)[fit.estimator.support_]
    places, weights, basis = fit.points.places[rows], fit.weights, fit.basis
    if view:
        places, weights, basis = view.plane.places(places), feature_weights(fit), None
    radius, opacity = (12, 0.22) if len(places) <= FEW_SUPPORTS else (7, max(0.04, 0.22 * FEW_SUPPORTS / len(places)))
    halos = marks.dots(places, radius, colour="accent", opacity=opacity, above=False, meaning=marks.SUPPORT_VECTOR)
    halos["ids"] = fit.points.ids[rows]  # other points may be drawn at the same places
    if len(fit.classes) > 2:
        return [halos]
    if weights is None:
        return [halos, marks.LevelCurves(fit, MARGINS, DASHES)]
    if view and view.is_solid:
        return [halos, *(edge for cut in MARGINS for edge in solid.outline(fit, view, weights[0], cut, DASHES))]
    if view:
        weights = view.plane.on_plane(weights)
    return [halos, *(marks.boundary(weights_field(weights, basis=basis, cut=cut), **DASHES) for cut in MARGINS)]


def widest_margin(points: Points) -> core.LinearSVM:
    """Fit the line with the widest margin. Raises `ValueError` if no line separates the training points."""
    return core.LinearSVM(math.inf).fit(*points.training)


def converged_on_supports(fit: Fit) -> str:
    steps, supports = count(fit.estimator.n_iter_, "step"), count(len(fit.estimator.support_), "support vector")
    machines = f"{len(fit.classes)} one-vs-rest machines. " if len(fit.classes) > 2 else ""
    return f"{machines}Converged in {steps}, on {supports}{' in all' if machines else ''}."


def svc(ours: Any, cost: float | None = None, **kernel: Any) -> Equivalent:
    model = Call("sklearn.svm.SVC", **kernel, C=cost or ours.C, tol=1e-6)
    # Left to itself, SVC would be one-vs-one.
    model = Call("sklearn.multiclass.OneVsRestClassifier", model) if len(ours.classes_) > 2 else model
    return Equivalent(model, if_unfinished(ours))
