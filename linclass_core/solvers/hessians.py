"""The Hessian of penalised cross-entropy at some weights: as a matrix if it is small, and otherwise by its products.

Both kinds act on weights of shape (C, M+1). `ridge` is the l2 penalty's curvature for each column, shape (M+1,).
"""

import numpy as np

from linclass_core.arrays import Flags, Floats
from linclass_core.numerics.design import Design
from linclass_core.solvers.conjugate_gradients import conjugate_gradients
from linclass_core.solvers.curvature import cross_entropy_hessian

# Without an l2 penalty H can be singular, so its diagonal is raised by this share.
DAMPING = 1e-12
MOST_PRODUCTS = 50


class HessianMatrix:
    exact = True

    def __init__(self, design: Design, probabilities: Floats, ridge: Floats) -> None:
        self.matrix = cross_entropy_hessian(design.phi, probabilities)
        diagonal = np.einsum("ii->i", self.matrix)
        diagonal += np.tile(ridge, len(probabilities))
        diagonal += DAMPING * diagonal + 1e-100

    def times(self, vector: Floats) -> Floats:
        return self.matrix.dot(vector.ravel()).reshape(vector.shape)

    def solve(self, gradient: Floats, free: Flags) -> Floats:
        """Return the d with H d = gradient in the `free` weights. It is 0 in the others."""
        chosen, step = np.flatnonzero(free), np.zeros_like(gradient)
        step[free] = np.linalg.solve(self.matrix[chosen[:, None], chosen], gradient[free])
        return step


class HessianProducts:
    exact = False

    def __init__(self, design: Design, probabilities: Floats, ridge: Floats, damping: float) -> None:
        self.design, self.probabilities = design, probabilities
        diagonal = design.sums_of_squares(probabilities * (1 - probabilities))
        self.ridge = ridge + damping * diagonal + 1e-100
        self.diagonal = diagonal + self.ridge

    def times(self, vector: Floats) -> Floats:
        """Return H v: how the gradient changes as the weights move along v."""
        y = self.probabilities
        weighted = y * self.design.scores(vector)
        return self.design.sums(weighted - y * weighted.sum(axis=0)) + self.ridge * vector

    def solve(self, gradient: Floats, free: Flags) -> Floats:
        """Return a d with H d ≈ gradient in the `free` weights. It is 0 in the others."""
        inverse = free / self.diagonal
        return conjugate_gradients(self.times, lambda residual: inverse * residual, gradient, 0.1, MOST_PRODUCTS)


Hessian = HessianMatrix | HessianProducts
