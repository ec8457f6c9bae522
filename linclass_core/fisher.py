"""Fisher's discriminant: project so that the classes lie far apart for their spread."""

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats, Indices, against_first
from linclass_core.estimator import LinearClassifier
from linclass_core.gaussians import ClassGaussians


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
