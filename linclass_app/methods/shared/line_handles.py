"""Dragging a line. Its body slides it, and a handle near either end turns it about the other.

The ends are where it crosses the largest ellipse in the scene's frame, so the one that is not held stays still.
"""

import numpy as np
from numpy.typing import NDArray

from linclass_app.methods.shared.digits import as_printed
from linclass_app.scene.model import Scene
from linclass_app.stage import marks
from linclass_app.stage.blocks import Spec

Floats = NDArray[np.float64]

SLIDE, HEAD, TAIL = NAMES = "slide", "head", "tail"
RADIUS = 0.8  # as a share of the frame


def handles(line: Floats, scene: Scene, prefix: str) -> list[Spec]:
    middle, ends = _places(line, scene)
    turning = (marks.handle(f"{prefix}.{name}", end, hollow=True) for name, end in ends.items())
    return [marks.handle(f"{prefix}.{SLIDE}", middle, body=[marks.line(line)]), *turning]


def dragged(line: Floats, scene: Scene, name: str, place: tuple[float, float]) -> Floats:
    """Return (w₀, w₁, w₂) for the line through `place`. ‖w‖ stays as it was, and the digits few."""
    w, (centre, radii), (_, ends) = line[1:], _ellipse(scene), _places(line, scene)
    digits = 3 + int(np.log10(1 + np.abs(centre / radii).max()))
    if name in ends:
        head, tail = (np.array(place), ends[TAIL]) if name == HEAD else (ends[HEAD], np.array(place))
        across = (head - tail)[::-1] * [1, -1]
        w = as_printed(across * np.linalg.norm(w) / np.linalg.norm(across), digits + 1) if across.any() else w
    return np.r_[as_printed(-w @ place, digits + 1), w]


def _ellipse(scene: Scene) -> tuple[Floats, Floats]:
    box = np.reshape(scene.view, (2, 2))
    return box.mean(axis=1), RADIUS * np.ptp(box, axis=1) / 2


def _places(line: Floats, scene: Scene) -> tuple[Floats, dict[str, Floats]]:
    """The middle of the line, and its ends if it has any. They are worked out where the ellipse is the unit circle."""
    centre, radii = _ellipse(scene)
    length = np.hypot(*(line[1:] * radii))
    normal, offset = line[1:] * radii / length, -(line[0] + line[1:] @ centre) / length
    middle = centre + radii * offset * normal
    if abs(offset) > 0.98 or scene.one_feature:
        return middle, {}
    half = radii * np.sqrt(1 - offset**2) * normal[::-1] * [-1, 1]
    return middle, {HEAD: middle + half, TAIL: middle - half}
