"""How a classifier's training is replayed, step by step."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit
from linclass_app.scene.definition import Definition
from linclass_app.scene.method import Method
from linclass_app.stage.blocks import Spec
from linclass_app.stage.shot import Shot
from linclass_core.shared.trace import Objective


class Solver(NamedTuple):
    """One way to solve a method's problem, and the series whose colour its path has."""

    name: str
    series: int
    method: Method


class Replay(Definition):
    """The part of an entry that is asked only if its estimator records a trace."""

    step_name = "step"
    replayed_in_playground = False
    takes_a_start = False  # whether it has the setting in start.py

    def step_rule(self, fit: Fit) -> str:
        return "Each step changes the weights."

    def step_details(self, fit: Fit, rows: NDArray[np.intp]) -> Spec:
        """What the browser needs to work through these rows of the trace, beyond their weights.

        static/js/replay/run.js describes the two forms, "updates" and "descent". With neither, it shows each change.
        """
        return {}

    def meets_a_tie(self, fit: Fit, steps: int | None = None) -> bool:
        """Whether its run, or so many steps of it, went one way where another convention would go the other."""
        return False

    def promise(self, shot: Shot, fit: Fit) -> str:
        """What theory says of this run, if anything."""
        return ""

    def landscape(self, fit: Fit) -> Objective:
        """The objective whose contours are drawn in weight space."""
        return fit.estimator.trace_.objective

    def solvers(self, method: Method) -> list[Solver]:
        """The ways to solve the same problem, where there is a choice."""
        return []
