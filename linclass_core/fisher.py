"""Fisher's discriminant: project so that the classes lie far apart for their spread."""

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats, Indices, Matrix, Vector, against_first
from linclass_core.estimator import LinearClassifier
from linclass_core.shared.gaussians import ClassGaussians


def fisher(X: Matrix, labels: Indices) -> tuple[Vector, float]:
    """Return w = S_W⁻¹(m₂ − m₁), shape (D,), and w₀. This w maximises (wᵀm₂ − wᵀm₁)² / wᵀS_W w.

    X: (N, D), a row for each point. labels: (N,), each 0 or 1. Class 1 wins where wᵀx + w₀ > 0.
    """
    X1, X2 = X[labels == 0], X[labels == 1]
    m1, m2 = X1.mean(axis=0), X2.mean(axis=0)
    within_scatter = (X1 - m1).T @ (X1 - m1) + (X2 - m2).T @ (X2 - m2)
    w = np.linalg.solve(within_scatter, m2 - m1)
    w0 = -w @ (m1 + m2) / 2  # the boundary lies halfway between the projected means
    return w, w0


class FisherDiscriminant(LinearClassifier):
    """Maximise wᵀS_B w / wᵀS_W w. For two classes, w = S_W⁻¹(m₂ − m₁).

    The criterion gives directions but no threshold. A point goes to the class whose projected mean is nearest,
    measured in within-class spreads: for two classes the boundary is halfway between the means.

    `directions_` holds up to K − 1 unit vectors as rows, the best first, and `means_` the class means.
    """

    def _fit(self, X: Floats, codes: Indices) -> None:
        gaussians = ClassGaussians(X, codes, ddof=0, pooled=True)
        self.means_ = gaussians.means()
        self._set_weights(against_first(gaussians.linear_weights()) / len(X))  # S_W is N times the covariance

        # Where S_W is the identity, the best directions are the principal axes of the class means.
        sphering = gaussians.sphering(0)
        weighted_means = np.sqrt(np.bincount(codes))[:, None] * gaussians.centres @ sphering.T
        axes = np.linalg.svd(weighted_means, full_matrices=False).Vh[: len(self.classes_) - 1]
        # If all the points coincide, any direction will do.
        directions = axes @ sphering @ gaussians.whitening.forward if len(axes) else np.eye(1, X.shape[1])
        directions[directions @ (self.means_[-1] - self.means_[0]) < 0] *= -1
        self.directions_ = directions / np.linalg.norm(directions, axis=1, keepdims=True)

        self.notes_ += gaussians.whitening.notes()
        if gaussians.floored.any():
            self.notes_.append(
                "The classes have no spread in some direction, so a tiny variance floor stands in for it."
            )

    def transform(self, X: ArrayLike) -> Floats:
        """Return the projections wᵀx, a column for each of `directions_`."""
        return self._check_queries(X) @ self.directions_.T

    def fit_transform(self, X: ArrayLike, y: ArrayLike) -> Floats:
        return self.fit(X, y).transform(X)
