"""The Hessian of penalised cross-entropy at some weights: as a matrix if it is small, and otherwise by its products.

Both kinds act on weights of shape (C, M+1). `ridge` is the l2 penalty's curvature for each column, shape (M+1,).
"""

import numpy as np

from linclass_core.arrays import Flags, Floats
from linclass_core.numerics.design import Design
from linclass_core.shared.lazy import lazy
from linclass_core.solvers.conjugate_gradients import conjugate_gradients
from linclass_core.solvers.curvature import cross_entropy_hessian

# Without an l2 penalty H can be singular, so its diagonal is raised by a share: more for conjugate gradients.
DAMPING, ROUGH_DAMPING = 1e-12, 1e-6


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

    def __init__(self, design: Design, probabilities: Floats, ridge: Floats) -> None:
        self.design, self.probabilities, self.ridge = design, probabilities, ridge
        # Most points are soon classified with confidence, and then add almost nothing to H.
        curvatures = (probabilities * (1 - probabilities)).sum(axis=0)
        counting = curvatures >= design.negligible * curvatures.mean()
        self._points = design.rough(counting)
        self._outputs = probabilities.compress(counting, axis=1)

    def times(self, vector: Floats) -> Floats:
        """Return H v: how the gradient changes as the weights move along v."""
        y, size = self._outputs, np.abs(vector).max() or 1.0
        weighted = y * self._points.scores(vector / size)
        changes = weighted - y * weighted.sum(axis=0)
        # Single precision has a narrow range, and is very slow near its lower end.
        changes[np.abs(changes) < 1e-25] = 0.0
        return size * self._points.sums(changes.astype(np.float32)).astype(float) + self.ridge * vector

    def solve(self, gradient: Floats, free: Flags) -> Floats:
        """Return a d with H d ≈ gradient in the `free` weights. It is 0 in the others."""
        inverse = free / self._diagonal

        def damped(vector: Floats) -> Floats:
            return self.times(vector) + ROUGH_DAMPING * self._diagonal * vector

        return conjugate_gradients(damped, lambda residual: inverse * residual, gradient)

    @lazy
    def _diagonal(self) -> Floats:
        return self.design.sums_of_squares(self.probabilities * (1 - self.probabilities)) + self.ridge + 1e-100


Hessian = HessianMatrix | HessianProducts
