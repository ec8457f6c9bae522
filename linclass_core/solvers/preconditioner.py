"""A cheap guess at H⁻¹, which lets conjugate gradients solve Newton's system in fewer products."""

import numpy as np

from linclass_core.arrays import Floats
from linclass_core.numerics.design import Design
from linclass_core.numerics.sparse_design import SparseDesign

# If a block for each class would take more numbers than this, the classes share one.
MOST_NUMBERS = 2_000_000
# Duplicate features make a block singular, so its diagonal is raised by this share.
DAMPING = 1e-10
# How many typical entries are added to the diagonal. From 10 to 100, pictures of digits need ever fewer products.
EVENING = 100
# Rare words seldom occur together, so texts need the fewest products with little of it.
SPARSE_EVENING = 1


class Preconditioner:
    """At first it divides by H's diagonal. Correlated features need more: the inverse of each class's block of H.

    The blocks are costly, so they are made, and later made again, only once the products have cost as much.
    """

    def __init__(self, design: Design, ridge: Floats) -> None:
        self.design, self.ridge = design, ridge
        self.products = 0
        self.inverses: Floats | None = None

    def update(self, curvatures: Floats) -> None:
        """Follow the points' y (1 − y), shape (C, N), to a new Newton step."""
        if self.products > self.design.cost_of_outer_products:
            if len(curvatures) * len(self.ridge) ** 2 > MOST_NUMBERS:
                curvatures = curvatures.mean(axis=0, keepdims=True)
            self.inverses, self.products = np.array([self._inverse_block(row) for row in curvatures]), 0
        if self.inverses is None:
            self.diagonal = self._evened_diagonal(curvatures)

    def __call__(self, residual: Floats) -> Floats:
        self.products += 1
        if self.inverses is None:
            guess = residual / self.diagonal
        elif len(self.inverses) == 1:
            guess = residual @ self.inverses[0]
        else:
            guess = (residual[:, None] @ self.inverses)[:, 0]
        if len(guess) > 1:
            guess -= guess.mean(axis=0)  # a change that all classes share changes no output
        return guess

    def _evened_diagonal(self, curvatures: Floats) -> Floats:
        """Dividing by the diagonal mends unlike units, but magnifies rare features. So raise its small entries."""
        diagonal = self.design.sums_of_squares(curvatures).mean(axis=0) + self.ridge + 1e-100
        squared_units = self.design.units**2
        evening = SPARSE_EVENING if isinstance(self.design, SparseDesign) else EVENING
        return diagonal + evening * np.median(diagonal[1:] / squared_units[1:]) * squared_units

    def _inverse_block(self, curvatures: Floats) -> Floats:
        # Most points are soon classified with confidence, and then add almost nothing.
        block = self.design.outer_products(curvatures, curvatures > 0.01 * curvatures.mean())
        diagonal = np.einsum("ii->i", block)
        diagonal += self.ridge + DAMPING * diagonal.max() + 1e-100
        return np.asarray(np.linalg.inv(block), np.float64)
