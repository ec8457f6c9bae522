"""A model's weights as bars, ranked by how much each moves the score."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit
from linclass_app.panels.why.scores import Score, input_name, is_standardised, scores_of
from linclass_app.settings import Choice, Flag
from linclass_app.stage.blocks import Block, Cell, control, menu, row, table, text
from linclass_app.stage.markup import figure
from linclass_app.stage.shot import Shot

LABEL = "Weights"
FEW_ROWS, MOST_ROWS = 6, 100
SCORE = Choice("weights_of", "Weights of", "Each class has a score with its own weights.", 0, {0: ""})
LONG_LIST = Flag("long_list", "Longer list", f"List up to {MOST_ROWS} features, the strongest first.", False)
EFFECT = (
    "**Effect** is the change in the score when the feature rises by its [[?standard deviation]], whatever its unit."
)


def effects(fit: Fit, score: Score) -> NDArray[np.float64]:
    """Each weight times its input's standard deviation among the training points."""
    X: Any = fit.points.training[0]
    if fit.points.has_texts:
        squares, means = X.with_data(X.data**2).sum(axis=0) / len(X), X.sum(axis=0) / len(X)
        return score.weights[1:] * np.sqrt(np.maximum(squares - means**2, 0.0))
    return score.weights[1:] * (fit.features(X).std(axis=0) if len(X) > 1 else 0.0)


def strongest(shot: Shot, sizes: NDArray[np.float64]) -> NDArray[np.intp]:
    """The places of as many as are listed, the largest first."""
    return np.argsort(-np.abs(sizes), kind="stable")[: MOST_ROWS if shot.knob(LONG_LIST) else FEW_ROWS]


def list_switch(shot: Shot, length: int) -> Block | None:
    return row(control(LONG_LIST, shot.knob(LONG_LIST)), style="inline secondary") if length > FEW_ROWS else None


def zero_weights(score: Score) -> str:
    """A sentence, if there are any."""
    zeros, total = int((score.weights[1:] == 0).sum()), len(score.weights) - 1
    return f"Of the {total:,} weights, {zeros:,} {'is' if zeros == 1 else 'are'} exactly 0." if zeros else ""


def ranked_weights(shot: Shot, fit: Fit) -> list[Block | None]:
    scene, scores = shot.scene, scores_of(fit)
    choice = Choice(SCORE.key, SCORE.label, SCORE.help, 0, {k: score.name(scene) for k, score in enumerate(scores)})
    score = scores[shot.knob(choice)]
    sizes = shot.remember(("effects", fit, shot.knob(choice)), lambda: effects(fit, score))
    largest = float(np.abs(sizes).max())
    rows: list[list[Cell]] = [
        [input_name(scene, fit, j), figure(score.weights[j + 1]), score.bar(scene, figure(sizes[j]), sizes[j], largest)]
        for j in strongest(shot, sizes).tolist()
    ]
    facts = [f"The [[?bias]] is {figure(score.weights[0])}.", zero_weights(score)]
    if is_standardised(fit):
        facts.append("These weights apply to the standardised features.")
    caption = f"The {len(rows)} strongest of {len(sizes):,}" if len(rows) < len(sizes) else ""
    return [
        menu(choice, shot.knob(choice)) if len(scores) > 1 else None,
        table(["feature", "weight", "effect"], rows, caption, "bars"),
        list_switch(shot, len(sizes)),
        text(" ".join(filter(None, [score.directions(), *facts, EFFECT])), "hint"),
    ]
