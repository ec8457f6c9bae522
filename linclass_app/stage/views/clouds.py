"""The training points about their mean, from which a view takes its directions."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from linclass_app.scene.model import Points
from linclass_app.scene.plane import Plane
from linclass_app.stage.views.view import Floats
from linclass_core.numerics.whitening import centre
from linclass_core.sparse import SparseRows
from linclass_core.theory.directions import FEW_FEATURES, principal_components

# Features have like units if the widest range is at most this many times that of the narrow quarter of them.
LIKE_RANGES = 4
# What is left of a vector or of the points, as a share, when it is only rounding.
ROUNDING = 1e-10


@dataclass(frozen=True)
class Cloud:
    """Features in unlike units are measured in standard deviations."""

    mean: Floats
    units: Floats
    centred: Any  # (N, D)

    @staticmethod
    def of(points: Points) -> "Cloud":
        X: Any = points.training[0]
        if not len(X):
            return Cloud(np.zeros(points.width), np.ones(points.width), np.zeros(X.shape))
        if points.has_texts:
            return _of_counts(X)
        mean, centred, spreads = centre(X)
        ranges = np.sort(np.ptp(centred, axis=1)[spreads > 0])
        if not len(ranges) or ranges[-1] <= LIKE_RANGES * ranges[len(ranges) // 4]:
            return Cloud(mean, np.ones(points.width), centred.T)
        units = np.where(spreads > 0, spreads, 1.0)
        centred /= units[:, None]
        return Cloud(mean, units, centred.T)

    @property
    def scatter(self) -> float:
        """The sum of the squared distances from the mean."""
        return float(np.linalg.norm(self.centred) ** 2)

    @property
    def reach(self) -> float:
        """About how far a feature strays from its mean."""
        return float(np.abs(self.centred).max(initial=0.0))

    def named(self, axis: str) -> str:
        if (self.units == 1).all():
            return axis
        return f"{axis} (standardised)"

    def plane(self, readers: Floats, directions: Floats) -> Plane:
        """Through the mean. Given only one axis, the second has the largest spread that is left."""
        if len(readers) == 1:
            second = self._largest_left(readers[0], directions[0])
            readers = np.array([readers[0], second - (second @ directions[0]) * readers[0]])
            directions = np.array([directions[0], second])
        return Plane(self.mean, directions * self.units, readers / self.units)

    def _largest_left(self, reader: Floats, direction: Floats) -> Floats:
        left = self._without(reader, direction)
        if left is None:
            found = np.eye(1, len(reader), int(np.abs(reader).argmin()))[0]
        else:
            found = principal_components(left, 1)[1][0]
        found = found - reader * (found @ reader) / (reader @ reader)
        return found / np.linalg.norm(found)

    def _without(self, reader: Floats, direction: Floats) -> Any:
        """The points without their parts along one axis, or None if nothing is left of them."""
        left = self.centred - np.outer(self.centred @ reader, direction)
        return left if np.linalg.norm(left) > ROUNDING * np.linalg.norm(self.centred) else None


@dataclass(frozen=True)
class _Shifted:
    """The matrix X − U V, known only by its products. Subtracting would fill in the zeros of X."""

    X: SparseRows
    U: Floats  # (N, R)
    V: Floats  # (R, D)

    __array_ufunc__ = None  # so that NumPy leaves `array @ matrix` to this class

    @property
    def shape(self) -> tuple[int, int]:
        return self.X.shape

    def __len__(self) -> int:
        return len(self.X)

    def __matmul__(self, other: Floats) -> Floats:
        return self.X @ other - self.U @ (self.V @ other)

    def __rmatmul__(self, other: Floats) -> Floats:
        return other @ self.X - (other @ self.U) @ self.V


class _SparseCloud(Cloud):
    """Its axes must be orthonormal."""

    @property
    def scatter(self) -> float:
        X = self.centred.X
        return max(0.0, float(X.data @ X.data - len(X) * self.mean @ self.mean))

    @property
    def reach(self) -> float:
        return float(self.centred.X.data.max(initial=0.0))

    def _without(self, reader: Floats, direction: Floats) -> Any:
        old, along = self.centred, self.centred @ reader
        if along @ along >= (1 - ROUNDING) * self.scatter:
            return None
        return _Shifted(old.X, np.column_stack([old.U, along]), np.vstack([old.V, direction]))


def _of_counts(X: SparseRows) -> Cloud:
    mean, units = X.sum(axis=0) / len(X), np.ones(X.shape[1])
    if X.shape[1] <= FEW_FEATURES:
        return Cloud(mean, units, X.toarray() - mean)
    return _SparseCloud(mean, units, _Shifted(X, np.ones((len(X), 1)), mean[None]))
