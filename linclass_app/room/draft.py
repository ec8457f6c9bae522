"""A board's points while a batch of students' edits is made."""

from dataclasses import replace

import numpy as np

from linclass_app.scene.features import whole_rows
from linclass_app.scene.layout import check_size
from linclass_app.scene.model import Points, Scene

Place = tuple[float, float]


class Draft:
    """Does what `scene.edits` does, but in place. Those copy all the points at each edit, and a hall makes many."""

    def __init__(self, scene: Scene) -> None:
        self.original = scene
        _, labels, held_out, ids = scene.points.columns
        places = np.empty((0, 2)) if scene.points.has_texts else scene.points.X[:, :2]  # students add no texts
        self._x, self._y = places.T.tolist()
        self._labels, self._held_out, self._ids = labels.tolist(), held_out.tolist(), ids.tolist()
        self._rows = {point: row for row, point in enumerate(self._ids)}  # of the points that are not erased
        self._is_changed = False

    @property
    def growth(self) -> int:
        """How many more points it has than the original."""
        return len(self._rows) - len(self.original.points)

    def present(self, ids: range) -> list[int]:
        return [point for point in ids if point in self._rows]

    def place_of(self, point: int) -> Place:
        return self._x[self._rows[point]], self._y[self._rows[point]]

    def add(self, point: int, place: Place, label: int) -> None:
        check_size(len(self._rows) + 1, len(self.original.column_names))
        self._rows[point] = len(self._ids)
        self._x.append(0.0)
        self._y.append(0.0)
        self._labels.append(label)
        self._held_out.append(False)
        self._ids.append(point)
        self.move(point, place)

    def move(self, point: int, place: Place) -> None:
        row = self._rows[point]
        self._x[row] = place[0]
        if not self.original.one_feature:
            self._y[row] = place[1]
        self._is_changed = True

    def erase(self, point: int) -> None:
        self._rows.pop(point, None)
        self._is_changed = True

    def finished(self) -> Scene:
        if not self._is_changed:
            return self.original
        scene, X = self.original, np.column_stack([self._x, self._y])
        earlier = scene.points.with_X(X[: len(scene.points)]).values
        values = np.concatenate([earlier, whole_rows(scene, X[len(earlier) :])])
        points = Points.of(values, self._labels, self._held_out, self._ids)
        if len(self._rows) < len(points):
            points = points.where(np.array(list(self._rows.values()), np.intp))
        return replace(scene, points=points)
