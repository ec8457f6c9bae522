"""Three features in 3-D: a plane that is turned by hand, with a box round the points and the boundary inside it."""

from itertools import combinations, product

import numpy as np
from numpy.typing import ArrayLike

from linclass_app.fitting import Fit
from linclass_app.scene.model import Points, Scene
from linclass_app.scene.plane import Plane
from linclass_app.stage import marks
from linclass_app.stage.blocks import Spec
from linclass_app.stage.markup import figure
from linclass_app.stage.method_drawing import Drawing
from linclass_app.stage.views.choice import SOLID
from linclass_app.stage.views.view import Floats, View, feature_weights

# The box is drawn as the cube from −1 to 1, which this holds at every angle.
FRAME = (-1.8, 1.8, -1.8, 1.8)
CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
EDGES = np.array([pair for pair in combinations(CORNERS, 2) if np.count_nonzero(pair[0] != pair[1]) == 1])
WALLS = np.column_stack([np.ones(6), np.vstack([np.eye(3), -np.eye(3)])])
SURFACE: marks.Pen = {"colour": "accent", "width": 2}
FILL = 0.18


def turned(points: Points, angles: tuple[float, ...]) -> View:
    """Turned about the third feature, which points up, and then tilted towards the viewer."""
    turn, tilt = np.radians(angles)
    across = [np.cos(turn), -np.sin(turn), 0.0]
    up = [np.sin(turn) * np.sin(tilt), np.cos(turn) * np.sin(tilt), np.cos(tilt)]
    axes, (middle, units) = np.array([across, up]), box_of(points)
    return View(Plane(middle, axes * units, axes / units), SOLID, None, units, angles=angles)


def box_of(points: Points) -> tuple[Floats, Floats]:
    """Its middle, and half its size along each feature."""
    if not len(points):
        return np.zeros(3), np.ones(3)
    low, high = points.X.min(axis=0), points.X.max(axis=0)
    return (low + high) / 2, np.where(high - low > 1e-12 * np.abs(high) + 1e-90, (high - low) / 2, 1.0)


def box_marks(scene: Scene, view: View) -> list[Spec]:
    """The edges of the box. Of each four, the one nearest the lower left has its feature's name and two values."""
    middle, half = box_of(scene.points)
    ends = view.plane.places(middle + half * EDGES)
    drawn = [marks.segments(ends[:, 0], ends[:, 1], colour="muted", width=1, opacity=0.6)]
    for feature, name in enumerate(scene.feature_names):
        parallel = ends[EDGES[:, 0, feature] != EDGES[:, 1, feature]]
        outward = (-1.0, 0.0) if feature == 2 else (0.0, -1.0)
        start, end = parallel[(parallel.sum(axis=1) @ outward).argmax()]
        drawn.append(marks.arrow(start, end, colour="muted", width=1.5, above=False))
        if feature == 2:
            drawn.append(marks.label(end, name, offset=(0, -16)))
        else:
            drawn.append(marks.label((start + end) / 2, name, offset=(0, 40)))
        for share in (0.15, 0.85):
            words = figure(middle[feature] + (2 * share - 1) * half[feature])
            offset = (-20, 0) if feature == 2 else (0, 16)
            drawn.append(marks.label(start + share * (end - start), words, offset=offset, colour="muted"))
    return drawn


def boundary_marks(fit: Fit, view: View) -> list[Spec]:
    """Within the box, the flat piece of boundary between each two classes, if the model is linear."""
    weights = feature_weights(fit)
    if weights is None:
        return []
    if len(weights) == 1:
        return outline(fit, view, weights[0], Drawing.of(fit.method).cut(fit), SURFACE, FILL)
    drawn = []
    for first, second in combinations(range(len(weights)), 2):
        leads = weights[first] - np.delete(weights, [first, second], axis=0)
        drawn += outline(fit, view, weights[second] - weights[first], 0.0, SURFACE, FILL, leads)
    return drawn


def outline(
    fit: Fit, view: View, weights: Floats, level: float, pen: marks.Pen, fill: float = 0.0, sides: ArrayLike = ()
) -> list[Spec]:
    """Where in the box the score of `weights` is `level`, and none of the scores of `sides` is negative."""
    middle, half = box_of(fit.points)
    rows = np.vstack([weights - [level, 0, 0, 0], np.reshape(sides, (-1, 4))])
    own, *others = np.column_stack([rows[:, 0] + rows[:, 1:] @ middle, rows[:, 1:] * half])
    polygon = _large_square(own)
    for side in (*WALLS, *others):
        polygon = _clipped(polygon, side)
    if len(polygon) < 3:
        return []
    return [marks.path(view.plane.places(middle + half * polygon), closed=True, fill=fill, **pen)]


def _large_square(weights: Floats) -> Floats:
    """The corners of a square on w₀ + wᵀz = 0, which covers all of that plane that is in the cube."""
    w0, w = weights[0], weights[1:]
    if not w.any():
        return np.zeros((0, 3))
    along = np.linalg.svd(w[None]).Vh[1:]
    return -w0 * w / (w @ w) + 2 * np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]]) @ along


def _clipped(polygon: Floats, side: Floats) -> Floats:
    """The part of a convex polygon where w₀ + wᵀz ≥ 0."""
    values = side[0] + polygon @ side[1:]
    kept = []
    for here in range(len(polygon)):
        before = here - 1
        if (values[before] < 0) != (values[here] < 0):
            share = values[before] / (values[before] - values[here])
            kept.append(polygon[before] + share * (polygon[here] - polygon[before]))
        if values[here] >= 0:
            kept.append(polygon[here])
    return np.reshape(kept, (-1, 3))
