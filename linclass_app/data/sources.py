"""The table of data sets: what each is called, what can be adjusted, and how its points are made."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linclass_app import checks
from linclass_app.data import digits, measured, messages, synthetic, truths
from linclass_app.data.images import ImageFormat
from linclass_app.data.texts import Counting
from linclass_app.limits import MAX_CLASSES, MAX_POINTS
from linclass_app.settings import Choice, Ladder, Number, Setting, Values, complete

LETTERS = tuple("ABCDEFGHIJ")
PLAIN_AXES = ("x₁", "x₂")
USUAL_REACH = 5.0
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def plain_names(count: int) -> tuple[str, ...]:
    return tuple(f"x{number}".translate(SUBSCRIPTS) for number in range(1, count + 1))


@dataclass(frozen=True)
class Dataset:
    """Labelled points with their names. `labels` index `class_names`, which default to letters."""

    X: ArrayLike
    labels: ArrayLike
    class_names: tuple[str, ...] = ()
    column_names: tuple[str, ...] = PLAIN_AXES  # any further columns get plain names
    features: tuple[int, ...] | None = None  # the columns that start ticked, if not all
    column_notes: Mapping[int, str] = field(default_factory=dict)  # why the others do not
    image: ImageFormat | None = None
    counting: Counting = field(default_factory=Counting)  # for an `X` that is a `text_column`


@dataclass(frozen=True)
class Generator:
    sample: Callable[[np.random.RandomState, Values], synthetic.Sample]
    truth: Callable[[NDArray[np.float64], Values], NDArray[np.float64]]
    has_random_truth: bool = False  # whether another seed also changes where the classes lie

    def draw(self, random: np.random.RandomState, values: Values) -> synthetic.Sample:
        X, labels = self.sample(random, values)
        # Rounding hides the last digits, in which one platform's sine differs from another's.
        return X.round(3) + 0.0, synthetic.with_label_noise(random, labels, values["label_noise"])

    def truth_at(self, X: NDArray[np.float64], values: Values) -> NDArray[np.float64]:
        """The probability of each class, shape (N, K)."""
        return truths.with_label_noise(self.truth(X, values), values["label_noise"])


@dataclass(frozen=True)
class Source:
    name: str
    help: str
    settings: tuple[Setting, ...]
    make: Callable[[Values], Dataset]
    generator: Generator | None = None
    reach: float = USUAL_REACH  # how far from the origin its frame extends, at least
    measurements: measured.Measurements | None = (
        None  # a real data set's whole table, of which `make` gives two columns
    )
    thumbnail: str = ""  # as SVG, for one whose data must not be read until it is chosen
    credit: str = ""  # a sentence that is shown while it is in use


SIZE = Ladder(
    "size", "Points", "How many points to draw.", 200, (10, 20, 50, 100, 200, 500, 1000, 2000, 5000, MAX_POINTS)
)
NOISE = Number("noise", "Noise", "How far points lie from the ideal shape.", 0.35, 0.0, 1.5, 0.05)
LABEL_NOISE = Number("label_noise", "Label noise", "The share of points given a wrong class.", 0.0, 0.0, 0.5, 0.01)
SEED = Number("seed", "Seed", "Each number gives another random sample.", 1, 0, 99, 1, valid=(0, 2**32 - 1))
BLOB_SHAPE = (
    Number("classes", "Classes", "One blob for each class.", 2, 2, MAX_CLASSES, 1),
    Number("spread", "Spread", "The standard deviation of each blob.", 0.9, 0.1, 3.0, 0.1),
    Number("separation", "Separation", "The distance between neighbouring centres.", 3.0, 0.0, 8.0, 0.1),
    Number("correlation", "Correlation", "How strongly x₁ and x₂ rise together in a blob.", 0.0, -0.95, 0.95, 0.05),
    Number("imbalance", "Imbalance", "How much smaller the last class is than the first.", 0.0, 0.0, 0.95, 0.05),
)


def _generated(
    name: str,
    help: str,
    generator: Generator,
    *shape: Setting,
    column_names: tuple[str, str] = PLAIN_AXES,
    reach: float = USUAL_REACH,
) -> Source:
    def make(values: Values) -> Dataset:
        X, labels = generator.draw(np.random.RandomState(values["seed"]), values)
        return Dataset(X, labels, LETTERS[: values.get("classes", 2)], column_names)

    return Source(name, help, (SIZE, *shape, LABEL_NOISE, SEED), make, generator, reach)


def _measured(name: str, help: str, data: measured.Measurements, x: int, y: int) -> Source:
    def make(values: Values) -> Dataset:
        table, across, up = data.table(), values["x"], values["y"]
        return Dataset(table[:, [across, up]], table[:, -1], data.class_names, (data.columns[across], data.columns[up]))

    columns = dict(enumerate(data.columns))
    settings = (
        Choice("x", "Horizontal axis", "The measurement plotted across.", x, columns),
        Choice("y", "Vertical axis", "The measurement plotted upwards.", y, columns),
    )
    return Source(name, help, settings, make, measurements=data)


def _digits(values: Values) -> Dataset:
    ticked = values[digits.DIGITS.key]
    return Dataset(*digits.pictures_of(ticked), ticked, digits.PIXEL_NAMES, image=digits.FORMAT)


def _messages(_: Values) -> Dataset:
    return Dataset(*messages.table(), messages.CLASSES, ("message",))


SOURCES = {
    "blobs": _generated(
        "Blobs",
        "A round group of points for each class, from a Gaussian distribution.",
        Generator(synthetic.blobs, truths.blobs),
        *BLOB_SHAPE,
    ),
    "moons": _generated(
        "Moons", "Two half circles that reach into each other.", Generator(synthetic.moons, truths.moons), NOISE
    ),
    "rings": _generated("Rings", "One class surrounds the other.", Generator(synthetic.rings, truths.rings), NOISE),
    "xor": _generated("XOR", "Opposite corners share a class.", Generator(synthetic.xor, truths.xor), NOISE),
    "spirals": _generated(
        "Spirals", "Two spirals, one inside the other.", Generator(synthetic.spirals, truths.spirals), NOISE
    ),
    "counts": _generated(
        "Counts",
        "How often two words occur in a text.",
        Generator(synthetic.counts, truths.counts),
        column_names=("word 1", "word 2"),
    ),
    "line": _generated(
        "Line",
        "Random points. A random line decides their classes.",
        Generator(synthetic.line, truths.line, True),
        reach=1.15,
    ),
    "iris": _measured("Iris", "Fisher's 150 flowers of three species.", measured.IRIS, 2, 3),
    "wine": _measured("Wine", "The chemistry of 178 wines from three kinds of grape.", measured.WINE, 0, 6),
    "cancer": _measured(
        "Cancer", "Measurements of cells in 569 tests for breast cancer (Wisconsin).", measured.BREAST_CANCER, 0, 1
    ),
    "digits": Source("Digits", digits.HELP, (digits.DIGITS,), _digits, thumbnail=digits.THUMBNAIL),
    "messages": Source("Messages", messages.HELP, (), _messages, thumbnail=messages.THUMBNAIL, credit=messages.CREDIT),
    "empty": Source("Empty", "A blank board to draw on.", (), lambda _: Dataset(np.empty((0, 2)), [])),
}


@dataclass(frozen=True)
class Recipe:
    """A data set's key and the values of all its settings: enough to make the same points again."""

    key: str
    values: Values

    @property
    def source(self) -> Source:
        return SOURCES[self.key]

    def changed(self, /, **values: Any) -> "Recipe":
        return recipe(self.key, {**self.values, **values})

    def __hash__(self) -> int:
        return hash((self.key, *self.values.values()))


def recipe(key: str, values: Values | None = None) -> Recipe:
    if not isinstance(key, str) or key not in SOURCES:
        raise checks.Refused(f"There is no data set called {checks.quoted(key)}.")
    return Recipe(key, complete(SOURCES[key].settings, values or {}, SOURCES[key].name))
