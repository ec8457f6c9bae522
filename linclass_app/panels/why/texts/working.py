"""Why one text gets its class: the contribution of each word, and their sum."""

from typing import Any

import numpy as np

from linclass_app.data.texts import WORDS
from linclass_app.files.names import shorten
from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.methods.entry.wording import Smoothing
from linclass_app.methods.shared.stepping import among_all
from linclass_app.panels.why.displays import Blocks
from linclass_app.panels.why.scores import Score, scores_of
from linclass_app.panels.why.texts.tinting import REPEATED, UNKNOWN, Word, signed, tinted, words_in
from linclass_app.panels.why.weights import list_switch, strongest
from linclass_app.stage.block_types import TINTED_TEXT
from linclass_app.stage.blocks import Block, Cell, table, text
from linclass_app.stage.markup import chip, count, figure, plain
from linclass_app.stage.shot import Shot
from linclass_core.numerics.ties import weighted_sums

LONGEST_LISTED = 140
EDGE = f"{plain('_')} marks the start or the end of a word."


def deciding_score(fit: Fit, X: Any) -> Score:
    """Of more than two classes: the predicted one's score, less that of the class that comes second."""
    scores = scores_of(fit)
    if len(scores) == 1:
        return scores[0]
    totals = np.array([score.weights[0] + (X @ score.weights[1:])[0] for score in scores])
    winner = fit.classes.index(int(fit.predict(X)[0]))
    totals[winner] = -np.inf
    first, second = scores[winner], scores[int(totals.argmax())]
    return Score(first.weights - second.weights, first.high, second.high)


def decimals_for(score: Score) -> int:
    """The same for every text, so that the numbers keep their length while one types."""
    largest = float(np.abs(score.weights[1:]).max()) or 1.0
    return int(np.clip(1 - np.floor(np.log10(largest)), 2, 6))


def working(shot: Shot, fit: Fit, message: str, is_brief: bool = False) -> Blocks:
    """If it `is_brief`, only the tinted words and their sum."""
    X = fit.points.counted.counts_of([message])
    if fit.weights is None:
        return [TINTED_TEXT.make({"pieces": [{"text": message}]}), _neighbours(fit, X)]
    score = deciding_score(fit, X)
    words, decimals = words_in(fit, score, message), decimals_for(score)
    summed = [tinted(shot.scene, score, message, words, decimals), text(_sum(score, X, decimals))]
    if is_brief:
        return [*summed]
    smoothing = _smoothing(shot, fit)
    # Words show their own contributions. Character groups overlap, so they need a list.
    needs_table = smoothing is not None or fit.points.counting.unit != WORDS
    return [
        *summed,
        *(word_by_word(shot, fit, message) if needs_table else []),
        text(f"{_legend(fit, score, words)} {smoothing.explanation if smoothing else ''}".strip(), "hint"),
    ]


def _smoothing(shot: Shot, fit: Fit) -> Smoothing | None:
    return shot.remember(("smoothing", fit), lambda: Entry.of(fit.method).smoothing(fit))


def _neighbours(fit: Fit, X: Any) -> Block | None:
    found = Entry.of(fit.method).neighbours(fit, X)
    if found is None:
        return None
    points, rows = fit.points, among_all(fit, found.rows).tolist()
    listed = (
        [chip(points.labels[row]), in_brief(points.values[row, 0]), figure(distance, 4)]
        for row, distance in zip(rows, found.distances, strict=True)
    )
    return table(["class", "text", "distance"], listed, "The training texts that vote", "texts")


def in_brief(message: str) -> str:
    """As markup, for a list."""
    return plain(shorten(message, LONGEST_LISTED))


def _sum(score: Score, X: Any, decimals: int) -> str:
    weights = score.weights[np.r_[0, 1 + X.indices]]
    total = weighted_sums(weights[None], np.r_[1.0, X.data][:, None])[0, 0]
    parts = f"words {signed(weights[1:] @ X.data, decimals)}, bias {signed(weights[0], decimals)}"
    return f"The sum gives the score: {parts}, score **{signed(total, decimals)}**."


def _legend(fit: Fit, score: Score, words: list[Word]) -> str:
    assert score.low is not None
    sentences = [f"+ speaks for {chip(score.high)}, and − for {chip(score.low)}."]
    if len(fit.classes) > 2:
        sentences.append("These two classes have the highest scores, and this score is their difference.")
    else:
        sentences.append(f"A score above {figure(Entry.of(fit.method).cut(fit), 4)} predicts {chip(score.high)}.")
    if fit.points.counting.unit != WORDS:
        sentences.append(EDGE)
    if not all(word.is_known for word in words):
        sentences.append(f"A word with **{UNKNOWN}** is unknown, and adds nothing.")
    if any(word.is_known and not word.is_counted for word in words):
        sentences.append(f"A word with **{REPEATED}** is counted only once.")
    return " ".join(sentences)


def word_by_word(shot: Shot, fit: Fit, message: str) -> Blocks:
    """What each feature of a text adds, the largest first. Naive Bayes also shows the chances that this comes from."""
    X = fit.points.counted.counts_of([message])
    score, smoothing = deciding_score(fit, X), _smoothing(shot, fit)
    decimals = decimals_for(score)
    parts = X.data * score.weights[1 + X.indices]
    listed = strongest(shot, parts)
    sums = (
        {count(len(parts) - len(listed), "other"): np.delete(parts, listed).sum()} if len(listed) < len(parts) else {}
    )
    names = fit.points.counted.words
    rows: list[list[Cell]] = []
    for place in listed.tolist():
        word, times = int(X.indices[place]), int(X.data[place])
        name = plain(names[word]) + (f" × {times}" if times > 1 else "")
        chances = _chances(fit, score, smoothing, word) if smoothing else []
        rows.append([name, *chances, signed(parts[place], decimals)])
    heads = [fit.points.counting.noun, *(f"p in {chip(label)}" for label in _sides(score) if smoothing), "adds"]
    rows += [[name, *[""] * (len(heads) - 2), signed(value, decimals)] for name, value in sums.items()]
    return [
        table(heads, rows, style="word-by-word") if rows else None,
        list_switch(shot, len(parts)),
    ]


def _sides(score: Score) -> tuple[int, int]:
    assert score.low is not None
    return score.high, score.low


def _chances(fit: Fit, score: Score, smoothing: Smoothing, word: int) -> list[str]:
    """Each as (count + α) / total."""
    alpha, rows = figure(smoothing.alpha, 6), [fit.classes.index(label) for label in _sides(score)]
    return [f"({smoothing.counts[k, word]:.0f} + {alpha}) / {figure(smoothing.totals[k], 9)}" for k in rows]
