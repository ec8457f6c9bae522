"""What a classifier says: its title, its formula, how its fit ended, and its worksheet."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit
from linclass_app.methods.shared.formulas import decision_rule, linear_formula
from linclass_app.methods.shared.numbers import weight_tables
from linclass_app.methods.shared.working import linear_working, scores_working
from linclass_app.scene.definition import Definition
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_app.stage.blocks import Block
from linclass_app.stage.markup import count
from linclass_app.stage.shot import Shot
from linclass_core.shared.status import Status

Verdict = tuple[str, Literal["good", "warning", "muted"]]
CLOSED_FORM: Verdict = "Solved directly by a formula, with no steps.", "muted"


class Smoothing(NamedTuple):
    """How naive Bayes finds the chance of a word in a class: (count + alpha) / total."""

    counts: NDArray[np.float64]  # (K, D)
    alpha: float
    totals: NDArray[np.float64]  # (K,)
    explanation: str


class Wording(Definition):
    """The part of an entry that puts a fit into words and numbers."""

    # The route of the lesson that teaches it, and the step, counted from 0.
    lesson_step: tuple[str, int] | None = None

    def title(self, fit: Fit) -> str:
        return self.name

    def conventions(self, method: Method, points: Points) -> list[str]:
        """Short phrases for the choices in which courses differ, as they stand: "through the origin", "no penalty"."""
        return []

    def formula_lines(self, scene: Scene, fit: Fit) -> list[str]:
        """The fitted model in TeX, with its numbers."""
        if fit.weights is not None:
            return linear_formula(scene, fit)
        return [self.formula or decision_rule(scene, fit)]

    def ending(self, shot: Shot, fit: Fit) -> Verdict:
        """How the fit ended, in a plain sentence."""
        status = self.status(fit.estimator)
        if status is None:
            return f"Fitted to {count(len(fit.points.training[1]), 'point')}.", "muted"
        steps = count(fit.estimator.n_iter_, "step")
        if status is Status.CONVERGED:
            return f"Converged in {steps}.", "good"
        if status is Status.STEP_LIMIT:
            return f"Stopped at its limit of {steps}, before it had converged.", "warning"
        return f"{status.capitalize()}. It was stopped after {steps}.", "warning"

    def working(self, scene: Scene, fit: Fit, place: NDArray[np.float64]) -> list[Block]:
        """The arithmetic that classifies a place, shape (1, 2)."""
        return scores_working(fit, place) if fit.weights is None else linear_working(scene, fit, place, fit.weights)

    def smoothing(self, fit: Fit) -> Smoothing | None:
        """For a fit to texts, if its weights come from counting words."""
        return None

    def numbers(self, scene: Scene, fit: Fit) -> list[Block]:
        """What was fitted, as tables to copy."""
        return weight_tables(scene, fit)
