"""A scene of many features as one of two, for figures that are drawn outside the stage."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linclass_app.catalogue import method
from linclass_app.fitting import Fit, NoFit
from linclass_app.scene.model import Points, Scene
from linclass_app.scene.plane import AXES, Plane
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.choice import SOLID, ViewChoice, chosen_view
from linclass_app.stage.views.planes import view_of
from linclass_core.arrays import Floats

# The most numbers in the rows of a grid.
GRID_NUMBERS = 4_000_000


@dataclass(frozen=True)
class Flattened:
    scene: Scene  # with the points at their places in the plane
    plane: Plane
    width: int

    @staticmethod
    def of(scene: Scene, fit: Fit | NoFit | None) -> "Flattened":
        choice = chosen_view(scene)
        view = view_of(Shot(scene), fit, choice=ViewChoice() if choice.kind == SOLID else choice)
        if view is None:
            return Flattened(scene, AXES, scene.points.width)
        assert view.axes is not None
        points = Points.of(view.plane.places(scene.points.X), *scene.points.columns[1:])
        drawn = replace(scene, points=points, column_names=view.axes, features=(0, 1), queries=(), frame=view.frame)
        return Flattened(replace(drawn, equal_axes=view.has_equal_scales), view.plane, scene.points.width)

    def rows(self, places: Floats) -> Floats:
        """What a model is given for these places of the figure."""
        return self.plane.rows(places.reshape(-1, 2))[:, : self.width]

    def side(self, wanted: int) -> int:
        """How many nodes a grid can have each way."""
        return min(wanted, int(np.sqrt(GRID_NUMBERS / self.width)))

    def remark(self, is_exact: bool) -> str:
        """For a title. `is_exact` says whether each point lies in the region of its predicted class."""
        if self.width <= 2:
            return ""
        return f", in {'an exact view' if is_exact else 'a slice'} of {self.width:,} features"


def as_linear_fit(scene: Scene, model: Any) -> Fit | None:
    """Enough of a fit to find a model's own view, if its weights are on the scene's features and classes."""
    classes = len(scene.points.training_classes)
    shape = 1 if classes == 2 else classes, scene.points.width
    if np.shape(getattr(model, "coef_", ())) != shape or np.size(getattr(model, "intercept_", ())) != shape[0]:
        return None
    if len(getattr(model, "classes_", ())) != classes or hasattr(model, "basis_"):
        return None
    return Fit(scene.points, method("least_squares"), model, 0.0)
