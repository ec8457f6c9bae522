"""Tables whose one column holds texts, and how the texts become features."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app.limits import MAX_WORDS
from linclass_app.settings import Choice, Flag, Number
from linclass_core import BagOfWords
from linclass_core.sparse import SparseRows

WORDS, CHARACTERS = "words", "characters"
NGRAM_SIZES = (1, 3)

UNIT = Choice(
    "unit",
    "Count",
    "Character groups (n-grams) are 1 to 3 characters in a row. Use them for names, and for scripts with no spaces.",
    WORDS,
    {WORDS: "Words", CHARACTERS: "Character groups"},
)
REPEATS = Flag("repeats", "Count repeats", "Count every time that a word is in a text, and not only once.", False)
MIN_COUNT = Number(
    "min_count", "Fewest texts", "A word is a feature only if this many training texts have it.", 2, 1, 10, 1
)
SETTINGS = (UNIT, REPEATS, MIN_COUNT)


@dataclass(frozen=True)
class Counting:
    """The values of `SETTINGS`."""

    unit: str = UNIT.default
    repeats: bool = REPEATS.default
    min_count: int = MIN_COUNT.default

    @property
    def noun(self) -> str:
        """What one feature is called."""
        return "word" if self.unit == WORDS else "character group"

    def bag(self) -> BagOfWords:
        """Not yet fitted."""
        sizes = NGRAM_SIZES if self.unit == CHARACTERS else None
        return BagOfWords(self.min_count, not self.repeats, MAX_WORDS, sizes)


@dataclass(frozen=True, eq=False)
class Counted:
    """A vocabulary, and the counts of its words in some texts."""

    bag: BagOfWords | None  # None if the training texts leave no vocabulary
    counts: Any  # a `SparseRows`, which stands wherever a table of numbers has an array
    words: tuple[str, ...]  # as they are shown: _ stands for the edge of a word

    def counts_of(self, texts: list[str]) -> Any:
        return self.bag.transform(texts) if self.bag else _no_counts(len(texts))


def are_texts(values: Any) -> bool:
    return isinstance(values, np.ndarray) and values.dtype == object


def text_column(texts: Any) -> NDArray[Any]:
    """A table of shape (N, 1), from a list of texts or of rows."""
    return np.array(texts, dtype=object).reshape(-1, 1)


def cells_in(values: NDArray[Any]) -> int:
    """The size of a table. Each character of a text counts as a cell, and so does the text's end."""
    if are_texts(values):
        return len(values) + sum(map(len, values[:, 0].tolist()))
    return values.size


def counted(values: NDArray[Any], held_out: NDArray[np.bool_], counting: Counting) -> Counted:
    """The vocabulary is learned from the training texts alone."""
    return _counted(tuple(values[:, 0].tolist()), held_out.tobytes(), counting)


# Steps of undo hold no counts. There is room for a scene and the folds of its cross-validation.
@lru_cache(maxsize=8)
def _counted(texts: tuple[str, ...], flags: bytes, counting: Counting) -> Counted:
    try:
        bag = counting.bag().fit([text for text, is_held_out in zip(texts, flags, strict=True) if not is_held_out])
    except ValueError:
        return Counted(None, _no_counts(len(texts)), ())
    return Counted(bag, bag.transform(texts), tuple(word.replace(" ", "_") for word in bag.vocabulary_))


def _no_counts(rows: int) -> SparseRows:
    return SparseRows([], [], np.zeros(rows + 1), (rows, 0))
