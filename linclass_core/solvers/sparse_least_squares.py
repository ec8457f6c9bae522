"""The normal equations of least squares on sparse points, solved by conjugate gradients."""

import numpy as np

from linclass_core.arrays import Floats
from linclass_core.numerics.sparse_design import SparseDesign
from linclass_core.solvers.conjugate_gradients import conjugate_gradients
from linclass_core.sparse import SparseRows, design_matrix

TOLERANCE = 1e-7
MOST_PRODUCTS = 5000


def sparse_least_squares(X: SparseRows, targets: Floats, l2: float, fit_intercept: bool) -> tuple[Floats, bool]:
    """Return the (K, D+1) weights for targets (K, N) whose sum is the same at every point, and whether they are final.

    Where many weights fit equally well, these are the shortest on standardised features, as they are for an array.
    """
    design = SparseDesign(design_matrix(X, fit_intercept), l2, fit_intercept)
    ridge = l2 * design.units**2

    def times(weights: Floats) -> Floats:
        return design.sums(design.scores(weights)) + ridge * weights

    rows, solved = [], True
    # A bias fits the targets' sum exactly, and so the last row follows from the others.
    for right in design.sums(targets[:-1] if fit_intercept else targets):
        rows.append(conjugate_gradients(times, np.copy, right, TOLERANCE, MOST_PRODUCTS))
        solved &= bool(np.linalg.norm(times(rows[-1]) - right) <= 10 * TOLERANCE * np.linalg.norm(right))
    if fit_intercept:
        rows.append(-np.sum(rows, axis=0))
        rows[-1][0] += targets[:, 0].sum()
    return design.to_input(np.array(rows)), solved
