"""Conjugate gradients: solving H d = b from products with H, which is never written out."""

from collections.abc import Callable

import numpy as np

from linclass_core.arrays import Floats
from linclass_core.budget import should_stop

Product = Callable[[Floats], Floats]

# A rough answer will do for a Newton step, since the next step corrects it.
TOLERANCE = 0.25
MOST_PRODUCTS = 100


def conjugate_gradients(
    times: Product, precondition: Product, b: Floats, tolerance: float = TOLERANCE, most_products: int = MOST_PRODUCTS
) -> Floats:
    """Return a d for which b − H d is at most `tolerance` times as long as b, or the best after `most_products`.

    times: v ↦ H v, for a positive semi-definite H.
    precondition: a cheap guess at v ↦ H⁻¹v, which also measures lengths.
    Every step lowers ½ dᵀH d − bᵀd, so an early answer is still a way downhill.
    """
    solution, residual = np.zeros_like(b), b
    direction = precondition(residual)
    error = first_error = np.vdot(residual, direction)
    for _ in range(most_products):
        product = times(direction)
        curvature = np.vdot(direction, product)
        if curvature <= 0:
            return solution if solution.any() else direction
        solution = solution + error / curvature * direction
        residual = residual - error / curvature * product
        guess = precondition(residual)
        previous_error, error = error, np.vdot(residual, guess)
        if error <= tolerance**2 * first_error or should_stop():
            break
        direction = guess + error / previous_error * direction
    return solution
