"""How a number is written for the screen. static/js/text/number_format.js writes single numbers alike.

A value that is not 0 never reads 0, a share short of the whole never reads as the whole, and 0 has no sign.
A half that binary holds exactly, such as 12.5, rounds away from 0.
"""

import math
import re
from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

# Outside these sizes, a number has an exponent.
SMALLEST_IN_FULL, LARGEST_IN_FULL = 1e-4, 1e9
# Nearer to the whole than this, a share's nines are too many to count.
ALL_BUT = 1e-8


def figure(value: float, digits: int = 3) -> str:
    """Write this many significant digits, and all those before the point: 0.0123, 12.3, 12,346."""
    if math.isnan(value):
        return "–"
    if value < 0:
        return "−" + figure(-value, digits)
    if math.isinf(value):
        return "∞"
    if value == 0:
        return "0"
    rounded = _significant(value, digits)
    if not SMALLEST_IN_FULL <= float(rounded) < max(LARGEST_IN_FULL, 10**digits):
        return f"{rounded:e}".replace("+", "").replace("-", "−")
    if rounded >= 10**digits:
        return f"{int(_with_decimals(value, 0)):,}"
    return f"{rounded:f}"


def fixed(value: float, decimals: int = 2) -> str:
    """Write this many decimals. A value that is too small for them gets one significant digit: 0.50, 0.003."""
    if value < 0:
        return "−" + fixed(-value, decimals)
    if not value < LARGEST_IN_FULL:
        return figure(value)
    if value > 0 and _leading_decimal(value) > decimals:
        return figure(value, 1)
    return _with_decimals(abs(value), decimals)


def probability(share: float, decimals: int = 2) -> str:
    """Write a share of 1, with more decimals near both ends: 0.003, 0.50, 0.997."""
    return _share(float(share), 1, decimals)


def percent(share: float, decimals: int = 0) -> str:
    """Write a share of 1 in per cent, with more decimals near both ends: 0.3%, 50%, 99.7%."""
    if math.isnan(share):
        return "–"
    return _share(100 * float(share), 100, decimals) + "%"


def distribution(shares: Sequence[float], write: Callable[[float], str] = percent) -> list[str]:
    """Write shares that add up to 1. One that is all but the whole is told by what it lacks: 100% − 3e−18%."""
    written = []
    for index, share in enumerate(shares):
        rest = math.fsum([*shares[:index], *shares[index + 1 :]])
        written.append(f"{write(1)} − {write(rest)}" if 0 < rest < ALL_BUT else write(share))
    return written


def tex(written: str) -> str:
    """Set a written number inside a formula."""
    signed = written.replace("−", "-").replace(",", r"\,").replace("%", r"\%")
    return re.sub(r"e(-?\d+)", r"{\\cdot}10^{\1}", signed)


def tex_figure(value: float, digits: int = 3) -> str:
    return tex(figure(value, digits))


# A drag writes the same few shares again and again.
@lru_cache(maxsize=1024)
def _share(part: float, whole: int, decimals: int) -> str:
    if whole / 2 < part < whole:
        decimals = max(decimals, _leading_decimal(whole - part))
    return fixed(part, decimals)


def _leading_decimal(size: float) -> int:
    """The decimal place of its first significant digit: 3 for 0.004."""
    return -_significant(size, 1).adjusted()


def _significant(size: float, digits: int) -> Decimal:
    return Context(digits, ROUND_HALF_UP).normalize(Decimal(float(size)))


def _with_decimals(size: float, decimals: int) -> str:
    return f"{Decimal(float(size)).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP):f}"
