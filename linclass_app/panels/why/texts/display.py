"""The strongest words, one example, and a list of texts."""

import numpy as np
from numpy.typing import NDArray

from linclass_app.data.texts import WORDS
from linclass_app.fitting import Fit
from linclass_app.panels.why import contributions
from linclass_app.panels.why.displays import Blocks, Display, OwnExample
from linclass_app.panels.why.scores import Score, scores_of
from linclass_app.panels.why.texts import message
from linclass_app.panels.why.texts.tinting import signed
from linclass_app.panels.why.texts.working import EDGE, decimals_for, in_brief, working
from linclass_app.panels.why.weights import FEW_ROWS, LONG_LIST, MOST_ROWS, list_switch, zero_weights
from linclass_app.scene.example import EXAMPLE, chosen_row
from linclass_app.stage.blocks import Block, Cell, cell, grid, table, text
from linclass_app.stage.markup import chip, figure, plain
from linclass_app.stage.shot import Shot

LEADS = "Each number is the word's weight for this class, less its mean weight for the other classes."


def strongest_words(shot: Shot, fit: Fit) -> Blocks:
    scores = scores_of(fit)
    if len(scores) == 1:
        facts = f"A weight is what one {fit.points.counting.noun} adds to the score."
        facts += f" The bias is {figure(scores[0].weights[0])}. {zero_weights(scores[0])}"
    else:
        facts = LEADS
    if fit.points.counting.unit != WORDS:
        facts = f"{EDGE} {facts}"
    length = MOST_ROWS if shot.knob(LONG_LIST) else FEW_ROWS
    weights = np.array([score.weights for score in scores])
    return [word_lists(fit, weights, length), list_switch(shot, fit.points.width), text(facts.strip(), "hint")]


def word_lists(fit: Fit, weights: NDArray[np.float64], length: int = FEW_ROWS) -> Block:
    """For each class, the words that speak for it most. `weights` are like those of the fit."""
    if len(weights) == 1:
        lists = [_list(fit, label, weights[0], sign, length) for label, sign in zip(fit.classes, (-1, 1), strict=True)]
    else:
        leads = weights - (weights.sum(axis=0) - weights) / (len(weights) - 1)
        lists = [_list(fit, label, lead, 1, length) for label, lead in zip(fit.classes, leads, strict=True)]
    return grid(*lists, columns=2, grow=0) | {"style": "word-lists"}


def _list(fit: Fit, label: int, weights: NDArray[np.float64], sign: int, length: int) -> Block:
    words, slopes, decimals = fit.points.counted.words, weights[1:], decimals_for(Score(weights, label))
    ranked = np.argsort(-sign * slopes, kind="stable")[:length].tolist()
    rows = [[plain(words[j]), signed(slopes[j], decimals)] for j in ranked if sign * slopes[j] > 0]
    return table([f"For {chip(label)}", "weight"], rows)


def why(shot: Shot, fit: Fit, row: int) -> Blocks:
    return [*contributions.chosen_example(fit, row), *working(shot, fit, fit.points.values[row, 0])]


def listed_text(shot: Shot, row: int) -> Cell:
    """It leads to the reasons for its prediction."""
    points = shot.scene.points
    words, action = in_brief(points.values[row, 0]), (EXAMPLE.key, int(points.ids[row]))
    return cell(words, hint="Why this answer?", action=action, chosen=row == chosen_row(shot.scene))


def as_list(shot: Shot, fit: Fit, listed: NDArray[np.intp], predicted: int, caption: str) -> Block:
    return table(
        ["example", "text"], [[str(row + 1), listed_text(shot, row)] for row in listed.tolist()], caption, "texts"
    )


TEXTS = Display(
    lambda shot, fit: fit.points.has_texts,
    strongest_words,
    why,
    as_list,
    OwnExample("Type", message.own_message),
    act=message.change_message,
)
