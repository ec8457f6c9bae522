"""What a board of many features shows, and how a linear model looks there."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit
from linclass_app.scene.model import Box
from linclass_app.scene.plane import Plane
from linclass_app.stage.views.choice import OWN, SOLID

Floats = NDArray[np.float64]
# The share of a weight vector that may point out of the plane, while the regions still count as exact.
ROUNDING = 1e-9
# A view's axes have equal scales while one side of its frame is less than this many times the other.
LIKE_SIDES = 2


@dataclass(frozen=True, eq=False)
class View:
    plane: Plane
    kind: str  # of those in choice.py. If the wanted one does not exist for these points, it is another
    axes: tuple[str, str] | None
    units: Floats  # (D,), what counts as a distance of 1 along each feature
    among: tuple[int, ...] = ()  # if it shows the contest of only some of the classifier's classes, those
    signed_axes: int = 0  # how many of the axes, from the first, have a sign that means something
    angles: tuple[float, ...] | None = None  # those of a 3-D view
    held_axes: tuple[str, str] | None = None  # their names during a gesture, if `axes` would then be untrue
    remark: str = ""  # a sentence for the caption
    frame: Box = (0, 1, 0, 1)
    # Views with the same key differ only by how the points and the fit have turned them. They share a zoom.
    key: str = ""
    id: str = ""  # the same for views that draw every point at the same place
    is_held: bool = False  # whether it is kept from before the gesture that is under way
    words: tuple[str, ...] = ()  # of texts, the vocabulary that its plane is about

    @property
    def is_solid(self) -> bool:
        return self.kind == SOLID

    @property
    def has_equal_scales(self) -> bool:
        left, right, bottom, top = self.frame
        return self.kind != OWN and 1 / LIKE_SIDES < (right - left) / (top - bottom) < LIKE_SIDES

    def shown_rows(self, fit: Fit, weights: Floats) -> Floats:
        """Of a row for each class, those of the classes in view."""
        if not self.among:
            return weights
        return weights[[fit.classes.index(label) for label in self.among]]

    def is_exact(self, fit: Fit) -> bool:
        """Whether a point's place on the board alone decides which of the classes in view wins."""
        weights = feature_weights(fit)
        if weights is None:
            return False
        slopes = self.shown_rows(fit, weights)[:, 1:]
        if len(slopes) > 1:
            slopes = slopes[1:] - slopes[0]
        unseen = slopes - slopes @ self.plane.directions.T @ self.plane.readers
        return bool(np.linalg.norm(unseen * self.units) <= ROUNDING * np.linalg.norm(slopes * self.units))


def feature_weights(fit: Fit, weights: Floats | None = None) -> Floats | None:
    """A fit's weights, or those of one of its two-class models, on (1, x). None if they are not linear in x."""
    if weights is None:
        weights = fit.weights
    if weights is None or not fit.is_flat:
        return None
    shift, scale = fit.standardising
    slopes = weights[:, 1:] / scale
    return np.column_stack([weights[:, 0] - slopes @ shift, slopes])
