"""Fisher's discriminant."""

from typing import Any

import numpy as np

import linclass_core as core
from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.methods.entry.wording import CLOSED_FORM, Verdict
from linclass_app.methods.scikit_learn.calls import Call
from linclass_app.methods.scikit_learn.equivalent import Equivalent
from linclass_app.scene.method import Method
from linclass_app.stage import marks
from linclass_app.stage.blocks import Spec
from linclass_app.stage.shot import Shot


class Fisher(Entry):
    name = "Fisher's discriminant"
    family = "Discriminant"
    lesson_step = ("fisher", 0)
    estimator = core.FisherDiscriminant
    formula = r"‹w› \propto S_W^{-1}(m_2 - m_1)"
    summary = "Finds the direction in which the classes lie farthest apart, compared with their spread."

    def ignores_units(self, method: Method) -> bool:
        return True

    def ending(self, shot: Shot, fit: Fit) -> Verdict:
        return CLOSED_FORM

    def marks(self, fit: Fit) -> list[Spec]:
        """The training points projected on a line along w, drawn beside the data."""
        if fit.line is None or fit.points.one_feature or not (length := np.linalg.norm(fit.line[1:])):
            return []
        X, labels = fit.points.training
        along = fit.line[1:] / length
        across = np.array([along[1], -along[0]])
        offset = (X @ across).max() + 0.08 * np.ptp(X @ along)
        projected = np.outer(X @ along, along) + offset * across
        return [marks.line([-offset, *across], colour="muted", width=1), marks.markers(projected, labels, opacity=0.3)]

    def equivalent(self, ours: Any) -> Equivalent:
        """With equal priors, LDA also puts the boundary halfway between the projected means."""
        priors = [1 / len(ours.classes_)] * len(ours.classes_)
        model = Call("sklearn.discriminant_analysis.LinearDiscriminantAnalysis", priors=priors, tol=1e-9)
        return Equivalent(model, same_scores=False)
