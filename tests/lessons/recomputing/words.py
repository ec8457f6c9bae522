import re

import numpy as np

from tests.lessons.recomputing.screen import Printed, as_text, follows, shows, sigmoid
from tests.support.pictures import blocks_of


def message_of(screen):
    [box] = blocks_of(screen.picture, "writing")
    return box["value"]


def counts(screen):
    [table] = blocks_of(screen.picture, "table")
    texts = [*screen.points.values[:, 0], message_of(screen)]
    for text, (_, _, *numbers) in zip(texts, screen.rows, strict=True):
        assert numbers == [re.findall(r"\w+", text).count(word) for word in table["head"][2:]]
    assert screen.number("of # words") == len({word for text in texts[:-1] for word in text.split()})


def the_sum(screen):
    [tinted] = blocks_of(screen.picture, "tinted_text")
    notes = (as_text(piece.get("note", "")) for piece in tinted["pieces"])
    parts = [Printed(note) for note in notes if note not in ("", "?", "again")]
    words, bias, score = screen.numbers("words #, bias #, score #")
    assert abs(words - sum(parts)) <= 0.005 * (len(parts) + 1)
    assert follows(score, np.add, words, bias)
    label, chance = screen.numbers("Prediction: @, with probability #")
    assert label == (score > 0)
    assert follows(chance, lambda score: sigmoid(abs(score)), score)
    return score


def naive_bayes(screen):
    the_sum(screen)
    for word, *chances, adds in screen.rows:
        fractions = [list(map(float, re.findall(r"[\d.]+", each))) for each in chances]
        spam, wanted = ((count + alpha) / total for count, alpha, total in fractions)
        assert shows(adds, np.log(spam / wanted))
        for label, (count, _, _) in zip((1, 0), fractions, strict=True):
            assert count == " ".join(screen.points.values[screen.labels == label, 0]).split().count(word)


def strongest(screen):
    the_sum(screen)
    is_right = ~np.isin(screen.points.ids, screen.plots["board"]["wrong"])
    training, test = screen.numbers("It gets # of the training messages right, and #")
    assert shows(training, is_right[~screen.points.held_out].mean())
    assert shows(test, is_right[screen.points.held_out].mean())


def fooling(screen):
    assert screen.number("has the same score: #") == the_sum(screen)


CHECKS = [counts, naive_bayes, naive_bayes, strongest, fooling]
