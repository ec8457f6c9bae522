"""The nearest point of a cone, by Lawson and Hanson's active-set method for non-negative least squares."""

from collections.abc import Callable, Iterator

import numpy as np

from linclass_core.arrays import Floats
from linclass_core.budget import OutOfTime, should_stop

ROUNDING = 1e-14
BLOCK = 64


def cone_residuals(
    target: Floats, products: Callable[[Floats], Floats], generator: Callable[[int], Floats]
) -> Iterator[tuple[Floats, Floats]]:
    """Yield ever shorter residuals r = target − Σ λᵢaᵢ with λ ≥ 0, each with its products aᵢᵀr. The last is the least.

    The aᵢ, of length about 1, need not be stored: `generator(i)` builds one, and `products(r)` gives every aᵢᵀr.
    """
    size = len(target)
    # The generators in use, as columns, equal basis.T @ triangle: a QR factorisation that is kept up to date.
    basis, triangle = np.empty((0, size)), np.empty((0, 0))
    amounts: Floats = np.empty(0)
    residual = target
    for _ in range(100 + 50 * size):  # the method is finite; the limit only keeps rounding from making it cycle
        if should_stop():
            raise OutOfTime("The test of separability was stopped before it had an answer.")
        gains = products(residual)
        yield residual, gains
        best, length = int(gains.argmax()), np.sqrt(residual @ residual)
        if length <= ROUNDING or gains[best] <= ROUNDING * length or len(basis) == size:
            return

        entering = generator(best)
        across = _orthogonal_part(entering, basis)
        grown = np.zeros((len(basis) + 1,) * 2)
        grown[:-1, :-1], grown[:-1, -1], grown[-1, -1] = triangle, basis @ entering, np.sqrt(across @ across)
        basis, triangle = np.concatenate([basis, across[None] / grown[-1, -1]]), grown
        amounts = np.concatenate([amounts, [0.0]])

        wanted = _back_substitute(triangle, basis @ target)
        if wanted[-1] <= 0:  # only rounding can make the newcomer useless
            return
        while (wanted < 0).any():
            # Move towards the unconstrained answer until one amount reaches 0, and drop that generator.
            should_stop()
            falling = np.flatnonzero(wanted < 0)
            shares = amounts[falling] / (amounts[falling] - wanted[falling])
            leaving = int(falling[shares.argmin()])
            amounts = np.delete(np.maximum(amounts + shares.min() * (wanted - amounts), 0.0), leaving)
            basis, triangle = _without_column(basis, triangle, leaving)
            wanted = _back_substitute(triangle, basis @ target)
        amounts, residual = wanted, _orthogonal_part(target, basis)


def _back_substitute(triangle: Floats, right: Floats) -> Floats:
    """NumPy's solver cannot know that a matrix is triangular, so give it only small blocks of the diagonal."""
    if len(right) <= BLOCK:
        return np.asarray(np.linalg.solve(triangle, right), dtype=float)
    half = len(right) // 2
    later = _back_substitute(triangle[half:, half:], right[half:])
    earlier = _back_substitute(triangle[:half, :half], right[:half] - triangle[:half, half:] @ later)
    return np.concatenate([earlier, later])


def _orthogonal_part(vector: Floats, basis: Floats) -> Floats:
    # The second pass keeps the direction accurate when almost nothing is left.
    once = vector - (basis @ vector) @ basis
    return once - (basis @ once) @ basis


def _without_column(basis: Floats, triangle: Floats, column: int) -> tuple[Floats, Floats]:
    rotation, tail = np.linalg.qr(triangle[column:, column + 1 :])
    smaller = np.delete(triangle[:-1], column, axis=1)
    smaller[column:, column:] = tail
    return np.concatenate([basis[:column], rotation.T @ basis[column:]]), smaller
