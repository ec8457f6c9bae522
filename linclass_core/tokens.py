"""Splits a text into tokens: its words, or the character n-grams of its words.

A word starts with a letter or a digit, of any script. Combining marks, such as the vowel signs of Hindi and Thai,
belong to it. So does an apostrophe or a zero-width joiner or non-joiner between two letters.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

_ASCII_WORD = re.compile(r"[a-z0-9]+(?:'[a-z0-9]+)*")


class Token(NamedTuple):
    """A word or n-gram as a vocabulary spells it. It was made from `original[start:end]`."""

    text: str
    start: int
    end: int


def fold(word: str) -> str:
    """Return one spelling for all the ways to write a word: case folded, composed (NFC), with a plain apostrophe."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", word).casefold()).replace("’", "'")


def split(text: str, char_ngrams: tuple[int, int] | None = None) -> list[str]:
    """Return the text's words in order, or their n-grams from the shortest to the longest size given."""
    if text.isascii():  # the same words, several times faster
        words = _ASCII_WORD.findall(text.lower())
    else:
        words = [fold(word) for word in _word_pattern().findall(text)]
    if char_ngrams is None:
        return words
    padded = [f" {word} " for word in words]
    return [word[start:end] for word in padded for start, end in _windows(len(word), char_ngrams)]


def locate(text: str, char_ngrams: tuple[int, int] | None = None) -> list[Token]:
    """Return the tokens of `split`, each with its place in the text. No place separates a mark from its letter."""
    tokens = []
    for match in _word_pattern().finditer(text):
        word = fold(match[0])
        if char_ngrams is None:
            tokens.append(Token(word, *match.span()))
            continue
        sources = _sources(text, *match.span())
        padded, sources = f" {word} ", [sources[0], *sources, sources[-1]]
        for start, end in _windows(len(padded), char_ngrams):
            tokens.append(Token(padded[start:end], sources[start][0], sources[end - 1][1]))
    return tokens


def _windows(length: int, sizes: tuple[int, int]) -> Iterator[tuple[int, int]]:
    """Yield the n-grams' places in a word with a space at each end. A space alone is no n-gram."""
    for size in range(sizes[0], min(sizes[1], length) + 1):
        skipped = int(size == 1)
        for start in range(skipped, length - size + 1 - skipped):
            yield start, start + size


def _sources(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Return where each character of a folded word came from. Folding turns ß into two, and e with ´ into one."""
    sources = []
    for stop in range(start + 1, end + 1):
        if stop < end and _is_mark(text[stop]):
            continue
        letter = fold(text[start:stop])
        if stop < end and fold(text[start : stop + 1]) != letter + fold(text[stop]):
            continue  # Korean letters compose into a syllable
        sources += [(start, stop)] * len(letter)
        start = stop
    return sources


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


@cache
def _word_pattern() -> re.Pattern[str]:
    # Python's \w leaves out the marks. They all lie in planes 0, 1 and 14.
    basic = "".join(filter(_is_mark, map(chr, range(0x10000))))
    rare = "".join(filter(_is_mark, map(chr, chain(range(0x10000, 0x20000), range(0xE0000, 0xE1000)))))
    # A set of characters beyond plane 0 is searched one by one, so first see whether that is needed.
    mark = rf"[{basic}]|(?=[\U00010000-\U000EFFFF])[{rare}]"
    return re.compile(rf"[^\W_]+(?:{mark}|['’\u200c\u200d]?[^\W_]+)*")
