"""Recognise a table whose rows are square images."""

import math

import numpy as np
from numpy.typing import NDArray

from linclass_app.data.images import ImageFormat

SHORTEST_SIDE = 6
# The rows that are looked at.
FEWEST_ROWS, MOST_ROWS = 10, 300
LEAST_BLANK_SHARE = 0.2
# By how much a pixel's correlation with its neighbours must pass that with a far pixel.
LEAST_LEAD = 0.1


def side_of(columns: int) -> int | None:
    """The side of a square image with this many pixels, if there is one."""
    side = math.isqrt(columns)
    return side if side * side == columns and side >= SHORTEST_SIDE else None


def image_side(rows: NDArray[np.float64]) -> int | None:
    """The side of the images, if these rows are ink on a blank background of 0.

    In an image, a pixel is like the next one and like the one beneath it, which is a whole side further on in the
    row. It is less like the one halfway between them. A spectrum or a questionnaire has no such rise at one side.
    """
    side = side_of(rows.shape[1])
    if side is None or len(rows) < FEWEST_ROWS or rows.min() < 0 or (rows == 0).mean() < LEAST_BLANK_SHARE:
        return None
    centred = rows - rows.mean(axis=0)
    beside, beneath, far = (np.sum(centred[:, lag:] * centred[:, :-lag]) for lag in (1, side, side // 2))
    return side if min(beside, beneath) - max(far, 0) > LEAST_LEAD * np.sum(centred**2) else None


def format_of(side: int, pixels: NDArray[np.float64]) -> ImageFormat:
    return ImageFormat(side, side, float(pixels.max()))
