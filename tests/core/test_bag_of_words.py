"""Texts become counts: the words of any script, their places, and the vocabulary."""

import random
import unicodedata

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.feature_extraction.text import CountVectorizer

from linclass_core import BagOfWords
from linclass_core.bag_of_words import bag_of_words
from linclass_core.tokens import fold, locate, split


def random_texts(seed, alphabet="abcAB   ", count=60):
    chance = random.Random(seed)
    return ["".join(chance.choices(alphabet, k=chance.randrange(25))) for _ in range(count)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("'Don't', he said: a_b 2day!", ["don't", "he", "said", "a", "b", "2day"]),
        ("Don’t", ["don't"]),
        ("मुझे हिन्दी पसंद है।", ["मुझे", "हिन्दी", "पसंद", "है"]),
        ("สวัสดี ที่นี่", ["สวัสดี", "ที่นี่"]),
        ("مَرْحَبًا، می\u200cروم", ["مَرْحَبًا", "می\u200cروم"]),
        ("STRASSE Straße ΟΔΟΣ οδος", ["strasse", "strasse", "οδοσ", "οδοσ"]),
        ("Cafe\u0301 CAFÉ", ["café", "café"]),
        ("ok ❤\ufe0f", ["ok"]),
        ("\U00011013\U00011038\U0001102b", ["\U00011013\U00011038\U0001102b"]),
    ],
)
def test_words_are_whole_and_folded_in_any_script(text, words):
    assert split(text) == words


@pytest.mark.parametrize("alphabet", ["abAB1_' .-", "aAßİé\u0301\u0323कि्’\u200c한\u1112\u1161\u11ab😀 ."])
@pytest.mark.parametrize("sizes", [None, (1, 1), (1, 3), (4, 5)])
def test_each_token_has_its_place_in_the_original_text(alphabet, sizes):
    for text in random_texts(0, alphabet, 200):
        tokens = locate(text, sizes)
        assert [token.text for token in tokens] == split(text, sizes)
        assert split(unicodedata.normalize("NFD", text), sizes) == split(text, sizes)
        for token in tokens:
            source = fold(text[token.start : token.end])
            assert token.text.strip() in source
            assert sizes or token.text == source


def test_the_place_of_an_ngram_is_only_its_own_letters():
    text = "- Maße\u0301"
    tokens = BagOfWords(char_ngrams=(2, 2)).tokens(text)
    assert [token.text for token in tokens] == [" m", "ma", "as", "ss", "sé", "é "]
    assert [text[start:end] for _, start, end in tokens] == ["M", "Ma", "aß", "ß", "ße\u0301", "e\u0301"]


@pytest.mark.parametrize("binary", [True, False])
@pytest.mark.parametrize("min_count", [1, 3])
def test_the_counts_equal_the_textbook_form(min_count, binary):
    texts, bag = random_texts(1), BagOfWords(min_count, binary)
    vocabulary, counts = bag_of_words([text.lower().split() for text in texts], min_count, binary)
    assert_array_equal(bag.fit_transform(texts).toarray(), counts)
    assert bag.get_feature_names_out().tolist() == vocabulary


@pytest.mark.parametrize("binary", [True, False])
@pytest.mark.parametrize(
    ("sizes", "settings"), [(None, {"token_pattern": r"\w+"}), ((2, 3), {"analyzer": "char_wb", "ngram_range": (2, 3)})]
)
def test_new_texts_get_the_counts_of_scikit_learn(binary, sizes, settings):
    ours = BagOfWords(binary=binary, char_ngrams=sizes).fit(pd.Series(random_texts(2)))
    theirs = CountVectorizer(min_df=2, binary=binary, **settings).fit(random_texts(2))
    assert ours.vocabulary_ == theirs.vocabulary_
    assert_array_equal(ours.transform(random_texts(3)).toarray(), theirs.transform(random_texts(3)).toarray())


def test_a_limit_keeps_the_words_that_the_most_texts_have():
    bag = BagOfWords(min_count=1, max_words=2).fit(["z c b", "z b c", "z a a a a"])
    assert (bag.vocabulary_, bag.n_left_out_) == ({"b": 0, "z": 1}, 2)


def test_texts_without_a_known_word_are_rows_of_zeros():
    bag = BagOfWords().fit(["a b", "a b"])
    assert_array_equal(bag.transform(["", "c"]).toarray(), np.zeros((2, 2)))
    assert bag.transform([]).shape == (0, 2)


@pytest.mark.parametrize(
    ("settings", "texts", "cause"),
    [
        ({}, "one text", "list of texts"),
        ({}, pd.DataFrame({"text": ["a", "a"]}), "one column"),
        ({}, ["a", None], r"texts\[1\] is None"),
        ({}, ["?", ""], "have no words"),
        ({}, ["a", "b"], "no word is in 2 or more texts"),
        ({"min_count": 0}, ["a", "a"], "min_count"),
        ({"max_words": 0}, ["a", "a"], "max_words"),
        ({"char_ngrams": 3}, ["a", "a"], "two sizes"),
        ({"char_ngrams": (3, 2)}, ["a", "a"], "second size"),
    ],
)
def test_bad_input_is_refused_with_its_cause(settings, texts, cause):
    with pytest.raises(ValueError, match=cause):
        BagOfWords(**settings).fit(texts)
