"""The made-up messages are varied, name nobody, and are as hard as the manual says."""

import csv
import re
from collections import Counter
from importlib.resources import files

import numpy as np
import pytest

from linclass_core import BagOfWords, BernoulliNB, LogisticRegression, MultinomialNB
from linclass_core.metrics import out_of_fold
from linclass_core.tokens import split

HEADER, *ROWS = csv.reader((files("linclass_app.data") / "messages.csv").read_text(encoding="utf-8").splitlines())
TEXTS, LABELS = np.array(ROWS).T


def test_there_are_about_600_short_messages_of_two_kinds():
    assert HEADER == ["message", "label"]
    assert Counter(LABELS.tolist()) == {"wanted": 327, "spam": 278}
    assert max(map(len, TEXTS)) <= 160


def test_no_message_has_a_number_an_address_or_a_name():
    assert [text for text in TEXTS if re.search(r"\d|@|www|://|\w\.\w", text)] == []
    # A name would have a capital letter inside a sentence.
    capitalised = {word for text in TEXTS for word in re.findall(r"(?<=[\w,:] )[A-Z][a-z]+", text)}
    assert {word for word in capitalised if not re.fullmatch(r"\w+days?", word)} <= {"Grandma", "March"}


def test_no_two_messages_follow_one_template():
    has = BagOfWords(min_count=1).fit_transform(TEXTS).toarray()
    shared, lengths = has @ has.T, has.sum(axis=1)
    overlap = shared / (lengths + lengths[:, None] - shared)
    assert np.triu(overlap, 1).max() <= 0.5
    assert Counter(tuple(split(text)[:3]) for text in TEXTS).most_common(1)[0][1] <= 6


@pytest.mark.parametrize("model", [LogisticRegression(), MultinomialNB(), BernoulliNB()], ids=repr)
def test_a_good_model_errs_on_about_a_tenth_of_a_test_set(model):
    def predict(seen):
        bag = BagOfWords()
        return model.fit(bag.fit_transform(TEXTS[seen]), LABELS[seen]).predict(bag.transform(TEXTS[~seen]))

    assert 0.07 < np.mean(out_of_fold(LABELS, predict).predicted != LABELS) < 0.13
