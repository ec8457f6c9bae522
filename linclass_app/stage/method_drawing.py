"""What a classifier draws on the board, and what hovering over the board shows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit
from linclass_app.scene.definition import Definition
from linclass_app.scene.model import Scene
from linclass_app.scene.plane import Plane
from linclass_app.settings import Choice, Setting
from linclass_app.stage.blocks import Spec
from linclass_app.stage.marks import Mark
from linclass_app.stage.views.view import View


class Drawing(Definition):
    """The part of an entry that plots need."""

    readout: Choice | None = None  # a control that chooses what `read_out` says
    only_read_out: tuple[Setting, ...] = ()  # those of its settings that change nothing but what `read_out` says
    tie = "ambiguous"  # what to say of a hovered place that the estimator calls ambiguous

    def cut(self, fit: Fit) -> float:
        """For two classes, the score above which its weights predict the second."""
        return fit.cut

    def varies_in_confidence(self, fit: Fit) -> bool:
        """Whether it is surer in some places than in others, so that shading shows something."""
        return self.probabilistic

    def marks(self, fit: Fit) -> Sequence[Mark]:
        """The method's own structure, such as margins or Gaussians."""
        return []

    def marks_in(self, view: View, fit: Fit) -> Sequence[Mark]:
        """As much of that structure as is true in a view of many features."""
        return []

    def handles(self, scene: Scene, fit: Fit, prefix: str) -> list[Spec]:
        """What can be dragged to set the method. One named `prefix.name` is answered by `adjusted` under that name."""
        return []

    def probe_marks(self, fit: Fit, place: NDArray[np.float64]) -> list[Spec]:
        """What decides the class of a hovered place, shape (1, 2). Not asked of a model that is linear in φ."""
        return []

    def probe_marks_on(self, plane: Plane, fit: Fit, row: NDArray[np.float64]) -> list[Spec]:
        """The same for a row of many features, shape (1, D), drawn on a plane."""
        return []

    def read_out(self, fit: Fit, place: NDArray[np.float64], choice: Any) -> str:
        """What the Playground says of a hovered place, for a method that has a `readout`."""
        raise NotImplementedError

    def can_sample(self, fit: Fit) -> bool:
        """Whether the estimator's `sample` draws places on the board."""
        return False
