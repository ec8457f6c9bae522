"""The types that make up a scene."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linclass_app.data.images import ImageFormat
from linclass_app.data.sources import Recipe
from linclass_app.data.texts import Counted, Counting, are_texts, cells_in, counted
from linclass_app.limits import LARGE_TABLE_CELLS
from linclass_app.notation import BISHOP, Notation
from linclass_app.scene.method import Method
from linclass_app.scene.table import EditedTable, Table
from linclass_app.settings import Values
from linclass_core.shared.lazy import lazy

T = TypeVar("T")
Box = tuple[float, float, float, float]  # xmin, xmax, ymin, ymax


@dataclass(frozen=True, eq=False)
class Points:
    """Parallel read-only arrays. Points from a data set have the ids 0, 1, …; those added by hand −1, −2, …

    Points may be texts. `values` then has one column of strings, and `X` has the sparse counts of their words.
    """

    cells: NDArray[np.float64] | EditedTable  # read them as `values`
    labels: NDArray[np.int16]
    held_out: NDArray[np.bool_]
    ids: NDArray[np.int32]
    # What a fit must know of the scene that holds these points, which sets all four.
    class_count: int = 2
    features: tuple[int, ...] = (0, 1)
    one_feature: bool = False
    counting: Counting = field(default_factory=Counting)

    @staticmethod
    def of(values: ArrayLike, labels: ArrayLike, held_out: ArrayLike, ids: ArrayLike) -> "Points":
        """Every column is a feature, until a scene says otherwise."""
        table = np.array(values, object if are_texts(values) else np.float64, order="C")
        table = table if table.ndim == 2 else table.reshape(-1, 2)
        points = Points(
            table,
            np.array(labels, np.int16),
            np.array(held_out, np.bool_),
            np.array(ids, np.int32),
            features=tuple(range(table.shape[1])),
        )
        for column in points.columns:
            column.flags.writeable = False
        return points

    @property
    def values(self) -> NDArray[np.float64]:
        """A row for each point, with every column, whether it is a feature or not."""
        return self.cells.values() if isinstance(self.cells, EditedTable) else self.cells

    @property
    def columns(self) -> tuple[NDArray[Any], ...]:
        return self.values, self.labels, self.held_out, self.ids

    @property
    def X(self) -> NDArray[np.float64]:
        """The values of the features, shape (N, D)."""
        if self.has_texts:
            return self.counted.counts
        if self.features == tuple(range(self.cells.shape[1])):
            return self.values
        if isinstance(self.cells, EditedTable):
            return self.cells.values(self.features)
        return self._ticked_values

    @lazy
    def _ticked_values(self) -> NDArray[np.float64]:
        return _frozen(self.values.take(self.features, axis=1))

    @property
    def has_texts(self) -> bool:
        return are_texts(self.cells.changed_values if isinstance(self.cells, EditedTable) else self.cells)

    @property
    def counted(self) -> Counted:
        """The vocabulary of texts. Only the last few are remembered, as for `values`."""
        return counted(self.values, self.held_out, self.counting)

    @property
    def size(self) -> int:
        """How many cells the table has."""
        return self.cells.size if isinstance(self.cells, EditedTable) else cells_in(self.cells)

    @property
    def has_large_table(self) -> bool:
        return self.size > LARGE_TABLE_CELLS

    @property
    def table(self) -> Table | None:
        """The large table that they share with other points, if they do."""
        return self.cells.table if isinstance(self.cells, EditedTable) else None

    def sharing(self, earlier: "Points | None" = None) -> "Points":
        """The same points. If they are many, they are held as changes to a table: that of `earlier`, if it is near."""
        if self.table or not self.has_large_table:
            return self
        if earlier and isinstance(earlier.cells, EditedTable):
            return replace(self, cells=earlier.cells.changed_to(self.values, self.ids))
        return replace(self, cells=EditedTable.of(self.values, self.ids))

    def with_labels(self, labels: ArrayLike) -> "Points":
        return replace(self, labels=_frozen(np.array(labels, np.int16)))

    def with_held_out(self, held_out: ArrayLike) -> "Points":
        return replace(self, held_out=_frozen(np.array(held_out, np.bool_)))

    def with_values(self, point_id: int, columns: Sequence[int], new: ArrayLike) -> "Points":
        is_changed = self.ids == point_id
        if isinstance(self.cells, EditedTable):
            rows = self.cells.rows(self.ids[is_changed])
            rows[:, columns] = new
            return replace(self, cells=self.cells.with_rows(self.ids[is_changed], rows))
        values = self.values.copy()
        values[np.ix_(is_changed, columns)] = new
        return replace(self, cells=_frozen(values))

    def followed_by(self, more: "Points") -> "Points":
        """`more` must have other ids."""
        pairs = (self.labels, more.labels), (self.held_out, more.held_out), (self.ids, more.ids)
        labels, held_out, ids = (_frozen(np.concatenate(pair)) for pair in pairs)
        longer = replace(self, labels=labels, held_out=held_out, ids=ids)
        if isinstance(self.cells, EditedTable):
            return replace(longer, cells=self.cells.with_rows(more.ids, more.values))
        return replace(longer, cells=_frozen(np.concatenate([self.values, more.values])))

    def with_X(self, X: ArrayLike) -> "Points":
        values = self.values.copy()
        values[:, self.features] = X
        return replace(self, cells=_frozen(values))

    @property
    def width(self) -> int:
        """How many features a classifier is given."""
        if self.has_texts:
            return len(self.counted.words)
        return 1 if self.one_feature else len(self.features)

    @property
    def has_many_features(self) -> bool:
        """Whether there are more than a board has axes."""
        return self.has_texts or self.width > 2

    @property
    def training(self) -> tuple[NDArray[np.float64], NDArray[np.int16]]:
        """The features and labels that a classifier may learn from."""
        if self.has_texts:
            return self.X[~self.held_out], self.labels[~self.held_out]
        return self.X[~self.held_out, : self.width], self.labels[~self.held_out]

    @property
    def places(self) -> NDArray[np.float64]:
        """Where points of two features are drawn. With one feature, each class has its own height from 0 to 1."""
        if not self.one_feature:
            return self.X
        return np.column_stack([self.X[:, 0], self.labels / max(1, self.class_count - 1)])

    @lazy
    def training_classes(self) -> tuple[int, ...]:
        return tuple(np.flatnonzero(np.bincount(self.labels[~self.held_out])).tolist())

    def where(self, keep: NDArray[np.bool_] | NDArray[np.intp]) -> "Points":
        labels, held_out, ids = (_frozen(column[keep]) for column in (self.labels, self.held_out, self.ids))
        kept = replace(self, labels=labels, held_out=held_out, ids=ids)
        if not isinstance(self.cells, EditedTable):
            return replace(kept, cells=_frozen(self.cells[keep]))
        if (fewer := self.cells.only(ids)).size > LARGE_TABLE_CELLS:
            return replace(kept, cells=fewer)
        return replace(kept, cells=_frozen(self.cells.rows(ids)))

    def __len__(self) -> int:
        return len(self.ids)

    def __eq__(self, other: object) -> bool:
        if self is other or not isinstance(other, Points):
            return self is other
        pairs = (self.ids, other.ids), (self.labels, other.labels), (self.held_out, other.held_out)
        if not all(np.array_equal(*pair) for pair in pairs):
            return False
        if isinstance(self.cells, EditedTable) and isinstance(other.cells, EditedTable):
            return self.cells.equals(other.cells)
        return np.array_equal(self.values, other.values)


def _frozen(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array


class OpenDeck(Protocol):
    """What a page keeps beside the points, such as a deck. Links and scene files leave them out."""

    @property
    def key(self) -> str:
        """Under which the browser keeps them."""

    @property
    def document(self) -> dict[str, Any]:
        """What the browser keeps of them."""

    @property
    def titles(self) -> Collection[str]:
        """A teacher's own words that a picture may show without markup."""

    @property
    def undo_barrier(self) -> Hashable:
        """Undo never goes back past a change in this."""

    @property
    def bulk(self) -> Mapping[int, int]:
        """The bytes of each large part, by its identity, as steps of undo share most of them."""


@dataclass(frozen=True)
class Scene:
    points: Points
    class_names: tuple[str, ...]
    column_names: tuple[str, ...]
    frame: Box  # what a board of one or two features shows until the visitor zooms or pans
    equal_axes: bool
    recipe: Recipe | None  # where the points came from, before any edits
    held_out_share: float
    method: Method
    compared: tuple[Method, ...]  # the methods on the Compare page
    knobs: Values = field(default_factory=dict)  # values that belong to one page, such as a lesson's step
    features: tuple[int, ...] = (0, 1)  # the columns that the classifier uses: two or more, or the one of texts
    one_feature: bool = False  # the second of two features is then kept, but neither shown nor used
    column_notes: Mapping[int, str] = field(default_factory=dict)  # why a column was not ticked at first
    queries: tuple[tuple[Any, ...], ...] = ()  # pinned rows of all columns, whose class is worked out in full
    class_markers: tuple[int, ...] = ()  # the marker of each class, if they are not in the palette's order
    class_colours: tuple[int, ...] = ()  # the colour of each class, if they are not those that go with the markers
    open_deck: OpenDeck | None = None
    notation: Notation = BISHOP
    image: ImageFormat | None = None  # if each row is an image
    counting: Counting = field(default_factory=Counting)  # if each row is a text

    def __post_init__(self) -> None:
        known: dict[str, Any] = {
            "class_count": len(self.class_names),
            "features": self.features,
            "one_feature": self.one_feature,
            "counting": self.counting,
        }
        if any(getattr(self.points, name) != value for name, value in known.items()):
            object.__setattr__(self, "points", replace(self.points, **known))
        if self.image and self.image.size != len(self.column_names):
            object.__setattr__(self, "image", None)  # a column was added or removed

    def written(self, picture: T) -> T:
        """A picture of this scene, or a text, with the symbols of its notation in place of the placeholders."""
        titles = self.open_deck.titles if self.open_deck else ()
        return self.notation.fill(picture, (*self.class_names, *self.column_names, *titles))

    @property
    def feature_names(self) -> tuple[str, ...]:
        """One for each column of `points.X`."""
        if self.points.has_texts:
            return self.points.counted.words
        return tuple(self.column_names[column] for column in self.features)

    @property
    def query_X(self) -> NDArray[np.float64]:
        """The queries' features, in the form of `points.X`."""
        if self.points.has_texts:
            return self.points.counted.counts_of([text for (text,) in self.queries])
        return np.reshape(self.queries, (-1, len(self.column_names))).take(self.features, axis=1)

    @property
    def view(self) -> Box:
        """The frame as it is shown. One feature has its classes at heights from 0 to 1."""
        return (*self.frame[:2], -0.25, 1.25) if self.one_feature else self.frame

    @property
    def markers(self) -> tuple[int, ...]:
        return self.class_markers or tuple(range(len(self.class_names)))

    @property
    def colours(self) -> tuple[int, ...]:
        return self.class_colours or self.markers
