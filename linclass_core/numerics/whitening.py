"""A change of coordinates that keeps solvers accurate on features that are collinear, far out or of unlike size."""

import numpy as np

from linclass_core.arrays import Floats
from linclass_core.budget import chunks, should_stop

EPSILON = float(np.finfo(float).eps)

# How the note on constant or collinear features begins.
FEWER_DIRECTIONS = "The points vary in only"


def centre(X: Floats, out: Floats | None = None) -> tuple[Floats, Floats, Floats]:
    """Return the means (D,), the centred features (D, N) and their standard deviations (D,).

    A feature that varies by no more than rounding comes back as exactly constant. `out` receives the features.
    """
    centred = np.subtract(X.T, X[0][:, None], out=out, order="C")  # exact for a constant feature, unlike the mean
    offset = centred.sum(axis=1) / len(X)
    centred -= offset[:, None]
    mean, spread = X[0] + offset, np.sqrt(np.vecdot(centred, centred) / len(X))
    constant = spread <= 4 * EPSILON * np.abs(mean)
    if constant.any():
        centred[constant] = spread[constant] = 0.0
    return mean, centred, spread


def about_the_origin(X: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the same as `centre`, with the means taken as 0."""
    return np.zeros(X.shape[1]), X.T, np.sqrt((X * X).mean(axis=0))


class Whitening:
    """The map z = A(x − mean) under which (Σ zzᵀ + l2·AAᵀ) / N is the identity.

    Directions in which the points do not vary are dropped, so z has R ≤ D coordinates.
    Without `fit_intercept` the origin must stay where it is: the mean is taken as 0, and so is the constant of φ.

    forward: A, shape (R, D). backward: shape (D, R), from z to x − mean.
    """

    def __init__(self, X: Floats, l2: float = 0.0, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept
        self.mean, centred, spread = centre(X) if fit_intercept else about_the_origin(X)
        should_stop()
        varies = spread > 0
        ridge = l2 / len(X)
        scale = np.sqrt(spread * spread + ridge)[varies]
        self._scale, self._magnitudes = scale, (np.abs(self.mean) + spread)[varies] / scale
        self._lengths, axes = _principal_axes(centred[varies] / scale[:, None], ridge / scale**2, self._magnitudes)

        self.forward = np.zeros((len(axes), X.shape[1]))
        self.forward[:, varies] = axes / self._lengths[:, None] / scale
        self.backward = np.zeros((X.shape[1], len(axes)))
        self.backward[varies] = axes.T * self._lengths * scale[:, None]
        if l2 and np.vdot(self.forward, self.forward) * np.vdot(self.backward, self.backward) > 1e8:
            # The penalty then spans many orders of magnitude. Along its own axes the large ones cannot swamp the small.
            rotation = np.linalg.svd(self.forward, full_matrices=False).U
            self.forward, self.backward = rotation.T @ self.forward, self.backward @ rotation

    @property
    def log_volume(self) -> float:
        """ln |det backward|, by which a log density in z exceeds the one in x."""
        return float(np.log(self._lengths).sum() + np.log(self._scale).sum())

    @property
    def rounding(self) -> float:
        """A bound on the input's rounding errors, measured in z."""
        return 4 * EPSILON * float(np.linalg.norm(self._magnitudes) / self._lengths.min(initial=1.0))

    def apply(self, X: Floats) -> Floats:
        """Return z for each row of X, shape (R, N)."""
        return self.forward @ np.subtract(X.T, self.mean[:, None], order="C")

    def design(self, X: Floats) -> Floats:
        """Return φ = (1, z), shape (R+1, N)."""
        should_stop()
        phi = np.empty((len(self.forward) + 1, len(X)))
        phi[0], phi[1:] = self.fit_intercept, self.apply(X)
        should_stop()
        return phi

    def penalty(self, l2: float) -> Floats:
        """Return P, shape (R+1, R+1), such that vᵀPv is l2‖w‖² for weights v on (1, z). The bias is free."""
        matrix = np.zeros((len(self.forward) + 1,) * 2)
        if l2:
            matrix[1:, 1:] = l2 * self.forward @ self.forward.T
        return matrix

    def to_input(self, weights: Floats) -> Floats:
        """Turn (..., R+1) weights on (1, z) into (..., D+1) weights on (1, x) that give the same scores."""
        slopes = weights[..., 1:] @ self.forward
        return np.concatenate([weights[..., :1] - slopes @ self.mean[:, None], slopes], axis=-1)

    def from_input(self, weights: Floats) -> Floats:
        """Turn (..., D+1) weights on (1, x) into (..., R+1) weights that give the training points the same scores."""
        slopes = weights[..., 1:]
        return np.concatenate([weights[..., :1] + slopes @ self.mean[:, None], slopes @ self.backward], axis=-1)

    def gradient_to_input(self, gradients: Floats) -> Floats:
        """Turn (..., R+1) derivatives by the weights on (1, z) into (..., D+1) derivatives by those on (1, x)."""
        bias = gradients[..., :1]
        return np.concatenate([bias, bias * self.mean + gradients[..., 1:] @ self.backward.T], axis=-1)

    def notes(self) -> list[str]:
        rank, features = self.forward.shape
        if rank == features:
            return []
        return [
            f"{FEWER_DIRECTIONS} {rank} of {features} directions (a feature is constant, or features are "
            "collinear), so the other directions are ignored."
        ]


def _principal_axes(standard: Floats, ridge: Floats, magnitudes: Floats) -> tuple[Floats, Floats]:
    """Return the root eigenvalues and the eigenvectors, as rows, of the covariance plus diag(ridge).

    Axes are left out if their spread is only the rounding error of features as large as `magnitudes`.
    """
    n_features, n_points = standard.shape
    if n_features <= n_points or ridge.any():
        variances, axes = np.linalg.eigh(standard @ standard.T / n_points + np.diag(ridge))
        noise = (4 * EPSILON) ** 2 * magnitudes.dot(magnitudes)
        if n_features == 0 or variances[0] > 1e-5 * variances[-1] + noise:
            return np.sqrt(variances), axes.T
    # Squaring the data loses half its digits, so a nearly singular case is factorised directly.
    factor = np.diag(np.sqrt(ridge))[ridge > 0]
    for part in chunks(n_points, min(4 * n_features, 128)):
        rows = np.vstack([factor, standard[:, part].T / np.sqrt(n_points)])
        factor = np.asarray(np.linalg.qr(rows, mode="r"))
    _, lengths, axes = np.linalg.svd(factor, full_matrices=False)
    kept = lengths > np.maximum(1e-13, 4 * EPSILON * np.abs(axes) @ magnitudes)
    return lengths[kept], axes[kept]
