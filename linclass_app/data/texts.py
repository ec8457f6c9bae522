"""Tables whose one column holds texts, and how the texts become features."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app.limits import MAX_CHARACTERS_IN_GROUPS, MAX_WORDS
from linclass_app.settings import Choice, Flag, Number
from linclass_core import BagOfWords
from linclass_core.sparse import SparseRows

WORDS, CHARACTERS = "words", "characters"
NGRAM_SIZES = (1, 3)
# In characters. No script that separates its words has this average.
LONG_WORD = 14
FEW_TEXTS = 50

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


def lacks_words(values: NDArray[Any]) -> bool:
    """Whether most texts are a single run of characters, as names are, or are in a script that has no spaces."""
    sample = values[:: 1 + len(values) // 100, 0].tolist()
    without = (len(parts := text.split()) <= 1 or len(text) > LONG_WORD * len(parts) for text in sample)
    return 2 * sum(without) > len(sample)


def fitting_counting(values: NDArray[Any]) -> Counting:
    """What new texts start with. Among few texts, few words come twice."""
    unit = CHARACTERS if lacks_words(values) and cells_in(values) <= MAX_CHARACTERS_IN_GROUPS else WORDS
    return Counting(unit, min_count=1 if len(values) <= FEW_TEXTS else MIN_COUNT.default)


def counted(values: NDArray[Any], held_out: NDArray[np.bool_], counting: Counting) -> Counted:
    """The vocabulary is learned from the training texts alone."""
    return _counted(tuple(values[:, 0].tolist()), held_out.tobytes(), counting)


# Steps of undo hold no counts. There is room for a scene and the folds of its cross-validation.
@lru_cache(maxsize=8)
def _counted(texts: tuple[str, ...], flags: bytes, counting: Counting) -> Counted:
    bag, held_out = counting.bag(), np.frombuffer(flags, bool)
    try:
        training = bag.fit_transform(compress(texts, ~held_out))
    except ValueError:  # the vocabulary is empty
        return Counted(None, _no_counts(len(texts)), ())
    stacked = _stacked(training, bag.transform(compress(texts, held_out)))
    in_order = stacked[np.argsort(np.argsort(held_out, kind="stable"))]
    return Counted(bag, in_order, tuple(word.replace(" ", "_") for word in bag.vocabulary_))


def _stacked(top: SparseRows, bottom: SparseRows) -> SparseRows:
    indptr = np.r_[top.indptr, len(top.data) + bottom.indptr[1:]]
    shape = len(top) + len(bottom), top.shape[1]
    return SparseRows(np.r_[top.data, bottom.data], np.r_[top.indices, bottom.indices], indptr, shape)


def _no_counts(rows: int) -> SparseRows:
    return SparseRows([], [], np.zeros(rows + 1), (rows, 0))
