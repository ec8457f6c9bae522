"""The band around a line, and the points that touch it or enter it."""

import numpy as np
from numpy.typing import NDArray

from linclass_app.course.kit import signed_training
from linclass_app.fitting import Fit
from linclass_app.scene.model import Scene
from linclass_app.stage import marks
from linclass_app.stage.blocks import Spec
from linclass_app.stage.shot import Shot
from linclass_core.theory.hyperplane import nearest_place, score


def distances(scene: Scene, fit: Fit) -> NDArray[np.float64]:
    """Each training point's distance from the line: negative on the wrong side."""
    assert fit.line is not None
    X, t = signed_training(scene)
    return t * score(fit.line, X) / max(np.hypot(*fit.line[1:]), 1e-50)


def band(shot: Shot, fit: Fit, half_width: float, edge: str, tint: str, opacity: float) -> list[Spec]:
    """The band within `half_width` of the line."""
    assert fit.line is not None
    left, right, bottom, top = shot.scene.frame
    length = max(np.hypot(*fit.line[1:]), 1e-50)
    across, middle = fit.line[1:] / length, nearest_place(fit.line, [(left + right) / 2, (bottom + top) / 2])
    along = 20 * (right - left) * np.array([-across[1], across[0]])
    corners = [middle + a * along + b * half_width * across for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    sides = (fit.line + np.array([side * half_width * length, 0, 0]) for side in (-1, 1))
    return [
        marks.path(corners, fill=opacity, width=0, colour=tint),
        *(marks.line(side, colour=edge, dashed=True) for side in sides),
    ]


def line_in_band(shot: Shot, fit: Fit, half_width: float) -> list[Spec]:
    """The line, in a pale band between the two regions."""
    assert fit.line is not None
    return [*band(shot, fit, half_width, "ink", "paper", 0.75), marks.line(fit.line, width=3)]


def halos(places: NDArray[np.float64], meaning: str = marks.SUPPORT_VECTOR) -> Spec:
    return marks.dots(places, 13, colour="accent", opacity=0.35, above=False, meaning=meaning)


def spokes(line: NDArray[np.float64], places: NDArray[np.float64], colour: str) -> Spec:
    return marks.segments(places, nearest_place(line, places), colour=colour, width=3)
