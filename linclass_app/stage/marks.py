"""Things drawn on a plot, in its own coordinates.

A colour is a class's index, or "ink", "muted", "accent", "good", "bad", "paper" or "series0" to "series5".
Widths and radii are in pixels, and grow on a projector.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from linclass_app.fitting import Fit
from linclass_app.stage.blocks import Spec

Colour = int | str
# Meanings that the board's keys and tables know, as in static/js/access/point_facts.js.
PICKED, SUPPORT_VECTOR = "picked", "support vector"


class Pen(TypedDict, total=False):
    colour: Colour
    width: float
    dashed: bool
    opacity: float
    above: bool  # drawn over the points, not under them
    meaning: str  # its name in the plot's table. Dots that have one give it to the points beneath them


@dataclass(frozen=True)
class LevelCurves:
    """Where a two-class fit's score takes these values. A board traces them, as only it knows what is in view."""

    fit: Fit
    levels: tuple[float, ...]
    pen: Pen


Mark = Spec | LevelCurves


def _pairs(places: ArrayLike) -> Any:
    return np.asarray(places, np.float64).reshape(-1, 2)


def path(places: ArrayLike, *, closed: bool = False, fill: float = 0.0, **pen: Unpack[Pen]) -> Spec:
    """A polyline; `fill` is the opacity of its inside."""
    return {"type": "path", "places": _pairs(places), "closed": closed, "fill": fill, **pen}


def hill(x: ArrayLike, y: ArrayLike, colour: Colour, base: float = 0.0, upright: bool = False) -> Spec:
    """A curve, filled down to `base`. `upright` swaps the axes, so that it stands on a vertical line."""
    across = np.asarray(x)
    outline = np.column_stack([np.r_[across[0], across, across[-1]], np.r_[base, y, base]])
    return path(outline[:, ::-1] if upright else outline, colour=colour, fill=0.22, width=2.5)


def segments(starts: ArrayLike, ends: ArrayLike, **pen: Unpack[Pen]) -> Spec:
    return {"type": "segments", "ends": np.hstack(np.broadcast_arrays(_pairs(starts), _pairs(ends))), **pen}


def arrow(start: ArrayLike, end: ArrayLike, label: str = "", **pen: Unpack[Pen]) -> Spec:
    return {"type": "arrow", "start": _pairs(start)[0], "end": _pairs(end)[0], "label": label, "above": True, **pen}


def line(weights: ArrayLike, **pen: Unpack[Pen]) -> Spec:
    """The endless line w₀ + w₁x₁ + w₂x₂ = 0."""
    return {"type": "line", "weights": np.asarray(weights, np.float64), **pen}


def lines(weights: ArrayLike, **pen: Unpack[Pen]) -> Spec:
    """A line for each row. Faint ones darken each other where they overlap."""
    return {**line(np.reshape(weights, (-1, 3)), **pen), "type": "lines"}


def normal(weights: ArrayLike, label: str = "‹w›", **pen: Unpack[Pen]) -> Spec:
    """An arrow of fixed length that stands on that line, in view, and points to its positive side.

    It lies beneath the points, since it may fall on any of them.
    """
    return {**line(weights, **pen), "type": "normal", "label": label}


def boundary(field: Spec, **pen: Unpack[Pen]) -> Spec:
    """The outline of a field's regions, without their colours."""
    return {"type": "boundary", "field": field, **pen}


def shade(field: Spec, label: int, **pen: Unpack[Pen]) -> Spec:
    """Colour the one region of a field that has this label."""
    return {"type": "shade", "field": field, "label": label, **pen}


def ellipse(mean: ArrayLike, covariance: ArrayLike, deviations: float = 1.0, **pen: Unpack[Pen]) -> Spec:
    """The places that lie `deviations` standard deviations from a Gaussian's mean."""
    variances, axes = np.linalg.eigh(np.asarray(covariance, np.float64))
    angles = np.linspace(0, 2 * np.pi, 72, endpoint=False)
    circle = deviations * np.column_stack([np.cos(angles), np.sin(angles)])
    return path(np.asarray(mean) + circle * np.sqrt(np.maximum(variances, 0)) @ axes.T, closed=True, **pen)


def dots(places: ArrayLike, radius: float = 4.0, *, hollow: bool = False, **pen: Unpack[Pen]) -> Spec:
    return {"type": "dots", "places": _pairs(places), "radius": radius, "hollow": hollow, "above": True, **pen}


def markers(places: ArrayLike, labels: ArrayLike, *, hollow: bool = False, opacity: float = 1.0) -> Spec:
    """Class markers that are not points of the scene: samples, projections, images in feature space."""
    options = {"hollow": hollow, "opacity": opacity, "above": True}
    return {"type": "markers", "places": _pairs(places), "labels": np.asarray(labels), **options}


def label(place: ArrayLike, words: str, *, offset: tuple[float, float] = (0, -14), colour: Colour = "ink") -> Spec:
    """Plain words, centred `offset` pixels (right, down) from a place and kept inside the plot."""
    return {
        "type": "label",
        "place": _pairs(place)[0],
        "text": words,
        "offset": offset,
        "colour": colour,
        "above": True,
    }


def handle(
    name: str,
    place: ArrayLike,
    words: str = "",
    *,
    colour: Colour = "accent",
    hollow: bool = False,
    body: Iterable[Spec] = (),
) -> Spec:
    """Something to drag. While it moves it sends (name, [x, y]) to the page's `act`, or else sets that knob.

    A `hollow` one shows what lies beneath it, such as an arrow's head. It can also be dragged by any part of its
    `body`: lines, paths and dots, which are not drawn. Held by a line, it sends the place on that line that is held.
    """
    options = {"text": words, "colour": colour, "hollow": hollow, "body": list(body), "above": True}
    return {"type": "handle", "name": name, "place": _pairs(place)[0], **options}
