"""The bag of words: a text becomes one feature for each word of a vocabulary, and the words' order is lost."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, repeat
from typing import Any, Self

import numpy as np

from linclass_core.arrays import Labels, Matrix
from linclass_core.budget import chunks
from linclass_core.estimator import Estimator
from linclass_core.shared.validation import check_flag, check_whole
from linclass_core.sparse import SparseRows
from linclass_core.tokens import Token, locate, split


def bag_of_words(texts: list[list[str]], min_count: int = 2, binary: bool = True) -> tuple[list[str], Matrix]:
    """Return the vocabulary of D words, and the (N, D) counts of each word in each text.

    texts: N lists of words. A word is in the vocabulary if at least `min_count` texts have it.
    """
    words = sorted({word for text in texts for word in text})
    vocabulary = [word for word in words if sum(word in text for text in texts) >= min_count]
    counts = np.array([[text.count(word) for word in vocabulary] for text in texts])
    if binary:
        counts = np.minimum(counts, 1)  # only whether the text has the word
    return vocabulary, counts


class BagOfWords(Estimator):
    """Learns a vocabulary from training texts, and counts its words in any text. Unknown words are left out.

    min_count: a word is kept if at least this many training texts have it.
    binary: a feature is 1 if the text has the word. Otherwise it is how often the text has it.
    max_words: keep only this many words: those that the most texts have, and on a tie the first in sorted order.
    char_ngrams: (shortest, longest). In place of words, count runs of that many characters within a word, which
        gets a space at each end.

    `vocabulary_` maps each word to its column, in sorted order. `n_left_out_` counts the words that `max_words` cut.
    """

    def __init__(
        self,
        min_count: int = 2,
        binary: bool = True,
        max_words: int | None = None,
        char_ngrams: tuple[int, int] | None = None,
    ) -> None:
        self.min_count = min_count
        self.binary = binary
        self.max_words = max_words
        self.char_ngrams = char_ngrams

    def fit(self, texts: Iterable[str], y: object = None) -> Self:
        """Learn the vocabulary."""
        self._learn(self._split(texts))
        return self

    def transform(self, texts: Iterable[str]) -> SparseRows:
        """Return the counts, shape (N, D)."""
        self._check_fitted()
        return self._count(self._split(texts))

    def fit_transform(self, texts: Iterable[str], y: object = None) -> SparseRows:
        """Learn the vocabulary, and return the counts of the same texts."""
        split_texts = self._split(texts)
        self._learn(split_texts)
        return self._count(split_texts)

    def tokens(self, text: str) -> list[Token]:
        """Return every word or n-gram of a text with its place, whether or not it is in the vocabulary."""
        return locate(text, self._sizes())

    def get_feature_names_out(self, input_features: object = None) -> Labels:
        """Return the word of each column."""
        self._check_fitted()
        return np.array(list(self.vocabulary_), dtype=object)

    def _sizes(self) -> tuple[int, int] | None:
        if self.char_ngrams is None:
            return None
        if not isinstance(self.char_ngrams, tuple | list) or len(self.char_ngrams) != 2:
            raise ValueError(f"char_ngrams must be None or two sizes, such as (2, 3), not {self.char_ngrams!r}.")
        shortest = check_whole("The first size in char_ngrams", self.char_ngrams[0], 1)
        return shortest, check_whole("The second size in char_ngrams", self.char_ngrams[1], shortest)

    def _split(self, texts: Iterable[str]) -> list[list[str]]:
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable) or getattr(texts, "ndim", 1) != 1:
            raise ValueError("BagOfWords needs a list of texts, or one column of a table. For one text, pass [text].")
        sizes, listed = self._sizes(), list(texts)
        for position, text in enumerate(listed):
            if not isinstance(text, str):
                raise ValueError(f"Every text must be a string, but texts[{position}] is {text!r}.")
        return [split(text, sizes) for part in chunks(len(listed), 1000) for text in listed[part]]

    def _learn(self, texts: list[list[str]]) -> None:
        min_count = check_whole("min_count", self.min_count, 1)
        check_flag("binary", self.binary)
        texts_with = Counter(chain.from_iterable(map(set, texts)))
        if not texts_with:
            raise ValueError("The vocabulary is empty, because the texts have no words.")
        common = sorted(word for word, count in texts_with.items() if count >= min_count)
        if not common:
            raise ValueError(f"The vocabulary is empty, because no word is in {min_count} or more texts.")
        kept = common
        if self.max_words is not None:
            commonest_first = sorted(common, key=lambda word: -texts_with[word])
            kept = sorted(commonest_first[: check_whole("max_words", self.max_words, 1)])
        self.vocabulary_ = {word: column for column, word in enumerate(kept)}
        self.n_left_out_ = len(common) - len(kept)

    def _count(self, texts: list[list[str]]) -> SparseRows:
        rows = np.repeat(np.arange(len(texts)), np.fromiter(map(len, texts), np.intp))
        columns = np.fromiter(map(self.vocabulary_.get, chain.from_iterable(texts), repeat(-1)), np.intp)
        known = columns >= 0
        shape = len(texts), len(self.vocabulary_)
        counts = SparseRows.from_entries(rows[known], columns[known], np.ones(known.sum()), shape)
        if self.binary:
            return counts.with_data(np.ones(len(counts.data)))
        return counts

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "vocabulary_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags
