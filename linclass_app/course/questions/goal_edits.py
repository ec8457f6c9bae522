"""The three kinds of edit by which a goal can be reached. A response has a few numbers for each edited point."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, combinations, islice, product
from typing import ClassVar

import numpy as np

from linclass_app import checks
from linclass_app.course.questions.problem import Response
from linclass_app.scene import edits
from linclass_app.scene.model import Points, Scene
from linclass_app.stage.hints import CLICK, CLICK_LOWER, with_tools
from linclass_app.stage.markup import chip, count, figure
from linclass_core.arrays import Floats

# Of the ways to move points home, before other places are tried.
MOST_GROUPS = 100


@dataclass(frozen=True)
class Editing:
    scene: Scene
    most: int

    verb: ClassVar[str]
    numbers_each: ClassVar[int]
    tools: ClassVar[tuple[str, ...]]
    typed_edits: ClassVar[tuple[str, ...]]  # the forms beside the board's table
    how: ClassVar[str]
    when_spent: ClassVar[str] = ""

    def applied(self, response: Response) -> Points:
        raise NotImplementedError

    def found_in(self, points: Points) -> Floats:
        """The edits of this kind that would lead to these points, if any would."""
        raise NotImplementedError

    def candidates(self) -> Iterator[Response]:
        """Edits to try in the search for a solution, the likeliest first."""
        raise NotImplementedError

    def places(self, response: Response) -> Floats:
        """Where the edits show on the board."""
        raise NotImplementedError

    def described(self, response: Response) -> str:
        raise NotImplementedError

    def check(self, row: list[float]) -> None:
        if row[0] not in self.scene.points.ids:
            raise checks.Refused("There is no such point.")

    @property
    def allowance(self) -> str:
        return f"{self.verb} {'one point' if self.most == 1 else f'up to {self.most} points'}"

    def rows(self, response: Response) -> list[list[float]]:
        return np.reshape(response, (-1, self.numbers_each)).tolist()

    def _written(self, place: Floats | list[float]) -> str:
        return f"({', '.join(figure(part, 6) for part in place[: self.scene.points.width])})"

    def _start_of(self, point_id: float) -> str:
        return self._written(self.scene.points.X[self.scene.points.ids == point_id][0])

    def _grid(self, size: int) -> list[list[float]]:
        """Round places across the board, from its edges inwards."""
        box = np.reshape(self.scene.frame, (2, 2))
        decimals = 1 - int(np.floor(np.log10(np.ptp(box, axis=1).min() / 2)))
        shares = sorted(product(np.linspace(-0.45, 0.45, size), repeat=2), key=lambda at: -round(np.hypot(*at), 9))
        return ((box.mean(axis=1) + np.ptp(box, axis=1) * shares).round(decimals) + 0.0).tolist()

    def _means(self) -> dict[int, Floats]:
        points = self.scene.points
        return {k: points.X[points.labels == k].mean(axis=0).round(2) for k in points.training_classes}

    def _suspects(self) -> list[int]:
        """The training rows. Those nearest to another class's middle come first, as the likeliest to be in the way."""
        points, means = self.scene.points, self._means()

        def nearness(row: int) -> float:
            return min(float(np.linalg.norm(points.X[row] - means[k])) for k in means if k != points.labels[row])

        return sorted(np.flatnonzero(~points.held_out).tolist(), key=lambda row: round(nearness(row), 9))

    def _groups(self) -> Iterator[tuple[int, ...]]:
        rows = self._suspects()
        return chain([tuple(rows[: self.most])], *(combinations(rows, size) for size in range(1, self.most + 1)))


class Adding(Editing):
    """x, y and the class."""

    verb, numbers_each, tools = "add", 3, ("classes", "add", "erase")
    typed_edits = "add", "move", "erase"
    how = with_tools(f"Choose a class above the board, and **{CLICK_LOWER}**. You can drag what you have added.", "add")
    when_spent = " Drag it, or erase it."

    def applied(self, response: Response) -> Points:
        rows = np.reshape(response, (-1, 3))
        return edits.add(self.scene, rows[:, :2], rows[:, 2]).points if response else self.scene.points

    def found_in(self, points: Points) -> Floats:
        return np.column_stack([points.X, points.labels])[len(self.scene.points) :]

    def candidates(self) -> Iterator[Response]:
        for copies, place, label in product(sorted({1, self.most}), self._grid(7), self.scene.points.training_classes):
            yield (*place, label) * copies

    def places(self, response: Response) -> Floats:
        return self.applied(response).places[len(self.scene.points) :]

    def described(self, response: Response) -> str:
        """For copies of one point, which is all that the search tries."""
        rows = self.rows(response)
        return f"{count(len(rows), 'point')} of {chip(int(rows[0][2]))} at {self._written(rows[0][:2])}"

    def check(self, row: list[float]) -> None:
        checks.whole(row[2], "The class", 0, len(self.scene.class_names) - 1)


class Moving(Editing):
    """The id, x and y."""

    verb, numbers_each, tools = "move", 3, ("add",)
    typed_edits = ("move",)
    how = "**Drag** a point."

    def applied(self, response: Response) -> Points:
        scene = self.scene
        for point_id, x, y in self.rows(response):
            scene = edits.move(scene, int(point_id), x, y)
        return scene.points

    def found_in(self, points: Points) -> Floats:
        if len(points) != len(self.scene.points):
            return np.empty((0, 3))
        return np.column_stack([points.ids, points.X])[(points.X != self.scene.points.X).any(axis=1)]

    def candidates(self) -> Iterator[Response]:
        points, means = self.scene.points, self._means()
        for group in islice(self._groups(), MOST_GROUPS):
            yield tuple(float(part) for row in group for part in (points.ids[row], *means[points.labels[row]]))
        yield from ((float(points.ids[row]), *place) for row in self._suspects() for place in self._grid(4))

    def places(self, response: Response) -> Floats:
        moved = self.applied(response)
        return moved.places[np.isin(moved.ids, response[::3])]

    def described(self, response: Response) -> str:
        return " and ".join(
            f"{self._start_of(point)} to {self._written(place)}" for point, *place in self.rows(response)
        )


class Erasing(Editing):
    """The id."""

    verb, numbers_each, tools = "erase", 1, ("erase",)
    typed_edits = ("erase",)
    how = f"**{CLICK}** a point to erase it."

    def applied(self, response: Response) -> Points:
        return edits.erase(self.scene, response).points

    def found_in(self, points: Points) -> Floats:
        return np.setdiff1d(self.scene.points.ids, points.ids).astype(float)

    def candidates(self) -> Iterator[Response]:
        return (tuple(map(float, self.scene.points.ids[list(group)])) for group in self._groups())

    def places(self, response: Response) -> Floats:
        return self.scene.points.places[np.isin(self.scene.points.ids, response)]

    def described(self, response: Response) -> str:
        return " and ".join(map(self._start_of, response))


EDITINGS: dict[str, type[Editing]] = {each.verb: each for each in (Adding, Moving, Erasing)}
