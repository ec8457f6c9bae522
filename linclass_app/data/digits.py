"""The handwritten digits that scikit-learn ships: E. Alpaydin and C. Kaynak, UCI Machine Learning Repository."""

import gzip
from functools import cache

import numpy as np
from numpy.typing import NDArray

from linclass_app.data import on_demand
from linclass_app.data.images import ImageFormat
from linclass_app.settings import Ticks

FORMAT = ImageFormat(8, 8, 16.0)
PIXEL_NAMES = tuple(f"row {row}, column {column}" for row in range(1, 9) for column in range(1, 9))
DIGITS = Ticks(
    "digits", "Digits in use", "Each ticked digit is a class.", ("8", "9"), {digit: digit for digit in "0123456789"}
)
HELP = "Handwritten digits of 8 × 8 pixels, collected by E. Alpaydin and C. Kaynak."
THUMBNAIL = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9' fill='#7a8499'>"
    "<path d='M3 1h3v1H3zM2 2h1v2H2zM6 2h1v2H6zM3 4h3v1H3zM2 5h1v2H2zM6 5h1v2H6zM3 7h3v1H3z'/>"
    "<path opacity='.4' d='M2 1h1v1H2zM6 1h1v1H6zM3 3h1v1H3zM5 5h1v1H5zM2 7h1v1H2zM6 7h1v1H6z'/></svg>"
)


def pictures_of(digits: tuple[str, ...]) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
    """The pixels of these digits, which are in rising order, and the position of each one's digit among them."""
    wanted, table = list(map(int, digits)), _table()
    rows = table[np.isin(table[:, -1], wanted)]
    return rows[:, :-1], np.searchsorted(wanted, rows[:, -1])


@cache
def _table() -> NDArray[np.uint8]:
    lines = gzip.decompress(on_demand.read(on_demand.DIGITS)).decode().splitlines()
    return np.loadtxt(lines, np.uint8, delimiter=",")
