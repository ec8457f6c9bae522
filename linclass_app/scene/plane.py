"""A plane through the space of a scene's features. With more than two features, a board shows one."""

import binascii
from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linclass_app.checks import Refused
from linclass_core.sparse import SparseRows

OTHER_FEATURES = "The features have changed since that point was placed. Please place it again."


@dataclass(frozen=True, eq=False)
class Plane:
    """`readers @ directions.T` is the identity, so a place that is turned into a row is read back as that place."""

    origin: NDArray[np.float64]  # (D,), the row at the board's (0, 0)
    directions: NDArray[np.float64]  # (2, D), what one unit across, and one unit up, adds to a row
    readers: NDArray[np.float64]  # (2, D), the weights that give a row's two coordinates

    def places(self, X: ArrayLike | SparseRows) -> NDArray[np.float64]:
        """Where rows are drawn, shape (N, 2)."""
        rows = X if isinstance(X, SparseRows) else np.asarray(X)
        return rows @ self.readers.T - self.readers @ self.origin

    def rows(self, places: ArrayLike) -> NDArray[np.float64]:
        """The rows that lie in the plane at these places, shape (N, D)."""
        return self.origin + np.asarray(places) @ self.directions

    def moved(self, row: NDArray[np.float64], place: ArrayLike) -> NDArray[np.float64]:
        """Move a row along the plane until it is drawn at `place`. What the board does not show stays as it is."""
        # In this order, a plane of two features gives them exactly the numbers of the place.
        return row - self.places(row) @ self.directions + np.asarray(place) @ self.directions

    def on_plane(self, weights: NDArray[np.float64]) -> NDArray[np.float64]:
        """Turn (C, D+1) weights on (1, x) into (C, 3) weights that give the same scores on the board."""
        slopes = weights[:, 1:]
        return np.column_stack([weights[:, 0] + slopes @ self.origin, slopes @ self.directions.T])

    def of_features(self, is_kept: NDArray[np.bool_]) -> "Plane":
        """The same plane for `rows` and `on_plane`, as a model sees it that has only these features."""
        return Plane(self.origin[is_kept], self.directions[:, is_kept], self.readers[:, is_kept])

    def packed(self) -> str:
        return b64encode(np.vstack([self.origin, self.directions, self.readers]).astype("<f8").tobytes()).decode()

    @staticmethod
    def unpacked(text: Any, width: int) -> "Plane":
        """Undo `packed`, for rows of `width` features. Raises `Refused`."""
        try:
            parts = np.frombuffer(b64decode(text, validate=True), "<f8").reshape(5, width)
        except (TypeError, ValueError, binascii.Error):
            raise Refused(OTHER_FEATURES) from None
        return Plane(parts[0], parts[1:3], parts[3:])


# That of a scene of two features.
AXES = Plane(np.zeros(2), np.eye(2), np.eye(2))
