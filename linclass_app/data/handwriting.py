"""From strokes of a pen to an image that is prepared as those of a data set were.

A classifier has seen only such images. A drawing of another size, slant or thickness would be unlike all of them.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linclass_app.data.images import ImageFormat

Floats = NDArray[np.float64]
# Each stroke is (n, 2): its places across and down, in any unit.
Strokes = Sequence[Floats]

# The 8 × 8 digits were bitmaps of 32 × 32, in which each digit filled 20 × 32. Each block of 4 × 4 was then counted.
BLOCK, WIDTH_SHARE = 4, 20 / 32
# A drawing that is narrower than this, for its height, is a 1. To stretch it would only enlarge the hand's wobble.
NARROW = 0.3
# Of a drawing's height: how much counts as its top and as its bottom.
END_SHARE = 0.08
STEEPEST_SHEAR = 0.5
# MNIST's pen, as a share of the box that holds the digit.
PEN_RADIUS = 1.25 / 20
MEASURED_ROWS = 200
# Of the pen. More would take time, and hardly change so small an image.
MOST_PLACES = 120


@dataclass(frozen=True)
class Preparation:
    """How a data set's images were prepared, as measured on them."""

    image: ImageFormat
    box: int  # the longer side of the ink, in pixels
    inked: float  # the share of the image that its ink would fill

    @staticmethod
    def of(image: ImageFormat, rows: Floats) -> "Preparation":
        pixels = rows[:: 1 + len(rows) // MEASURED_ROWS].reshape(-1, image.height, image.width)
        pixels = pixels[(pixels > 0).any(axis=(1, 2))]
        if not len(pixels):
            return Preparation(image, image.height, 0.3)
        heights, widths = ((pixels > 0).any(axis=axis).sum(axis=1) for axis in (2, 1))
        inked = pixels.clip(0, image.ink).mean() / image.ink
        return Preparation(image, int(np.median(np.maximum(heights, widths))), float(inked))

    def row_for(self, strokes: Strokes) -> Floats:
        """One or more strokes as a row of the table."""
        stride = 1 + sum(map(len, strokes)) // MOST_PLACES
        ends = np.concatenate([_segments(stroke, stride) for stroke in strokes])
        shares = self._counted_in_blocks(ends) if self.box >= self.image.height else self._centred_by_mass(ends)
        # As in the data, a pixel is a whole number, or else one of 256 shades.
        levels = self.image.ink if self.image.ink >= BLOCK**2 else 255
        return np.round(shares.ravel() * levels) * self.image.ink / levels

    def _counted_in_blocks(self, ends: Floats) -> Floats:
        """As NIST's programs do: upright, stretched to one size, and with the same amount of ink for every digit."""
        height, width = self.image.height, self.image.width
        block = max(1, BLOCK * 8 // height)
        size = np.array([width, height]) * block
        box, inked = size * [WIDTH_SHARE, 1.0], max(1, round(self.inked * size.prod()))
        radius = 0.08 * size[1]
        for _ in range(2):  # the room for the strokes depends on the pen, and the pen on their length
            room, spans = np.maximum(box - 2 * radius, 1.0), _spans(ends)
            scales = room / [max(spans[0], NARROW * spans[1]), max(spans[1], NARROW * spans[0])]
            distances = _distances(_centred(_upright(ends * scales), size), *size)
            radius = float(np.partition(distances.ravel(), inked - 1)[inked - 1])
        return (distances <= radius).reshape(height, block, width, block).mean(axis=(1, 3))

    def _centred_by_mass(self, ends: Floats) -> Floats:
        """As in MNIST: fitted into a box with its shape kept, and then moved so that its ink balances at the centre."""
        size, radius = np.array([self.image.width, self.image.height]), max(0.7, PEN_RADIUS * self.box)
        placed = _centred(ends * max(1.0, self.box - 2 * radius) / _spans(ends).max(), size)

        def ink(ends: Floats) -> Floats:
            return (radius + 0.5 - _distances(ends, *size)).clip(0, 1)

        first = ink(placed)
        centre = [np.average(np.arange(side), weights=first.sum(axis=axis)) for axis, side in enumerate(size)]
        return ink(placed + size // 2 - centre)


def _segments(stroke: Floats, stride: int) -> Floats:
    """The two ends of each straight part, shape (n, 2, 2). A dot is one part of no length."""
    places = np.vstack([stroke[::stride], stroke[-1]])
    return np.stack([places[:-1], places[1:]], axis=1)


def _spans(ends: Floats) -> Floats:
    return np.maximum(np.ptp(ends, axis=(0, 1)), 1e-9)


def _centred(ends: Floats, size: NDArray[np.int_]) -> Floats:
    return ends + (size - ends.min(axis=(0, 1)) - ends.max(axis=(0, 1))) / 2


def _upright(ends: Floats) -> Floats:
    """Shear it until the left end of its top is above the left end of its bottom."""
    x, y = ends.reshape(-1, 2).T
    height = _spans(ends)[1]
    top, bottom = x[y <= y.min() + END_SHARE * height].min(), x[y >= y.max() - END_SHARE * height].min()
    shear = np.clip((top - bottom) / height, -STEEPEST_SHEAR, STEEPEST_SHEAR)
    return ends @ np.array([[1.0, 0.0], [shear, 1.0]])


def _distances(ends: Floats, width: int, height: int) -> Floats:
    """From the centre of each pixel to the nearest segment, shape (height, width)."""
    # This runs at every move of the pen, and single precision is quicker.
    starts, stops = ends.astype(np.float32).transpose(1, 2, 0)[..., None, None]
    dx, dy = stops - starts
    x = np.arange(0.5, width, dtype=np.float32) - starts[0]
    y = np.arange(0.5, height, dtype=np.float32)[:, None] - starts[1]
    lengths = np.maximum(dx**2 + dy**2, 1e-12)
    along = (x * dx / lengths + y * dy / lengths).clip(0, 1)
    return np.sqrt(((x - along * dx) ** 2 + (y - along * dy) ** 2).min(axis=0), dtype=np.float64)
