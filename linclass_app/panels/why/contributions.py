"""One example: input × weight for each feature, which with the bias add up to its score."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.methods.shared.hyperparameters import ANY
from linclass_app.methods.shared.working import scheme_working
from linclass_app.panels.feature_controls import VALUE
from linclass_app.panels.why.scores import Score, input_name, is_standardised, scores_of
from linclass_app.panels.why.weights import list_switch, strongest
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice, Ladder
from linclass_app.stage.blocks import Block, Cell, cell, column, control, menu, part, table, text
from linclass_app.stage.markup import chip, count, figure, fixed, plain, probability
from linclass_app.stage.parts import TOOLS
from linclass_app.stage.shot import Shot
from linclass_core.arrays import with_constant
from linclass_core.numerics.ties import weighted_sums

MOST_NOTCHES = 600
NUMBER = Ladder("example.number", "Example", "Its row in the table of points. Or click a point.", 1, (1,))
SCORE = Choice("why_score", "Score", "The score whose parts are listed.", None, {})
CHANGED = Choice("changed_feature", "Feature to change", "The feature whose value the slider sets.", 0, {})


def why(shot: Shot, fit: Fit, row: int) -> list[Block | None]:
    steps = working(shot, fit, fit.points.X[row : row + 1], int(fit.predicted[row]))
    return [
        *chosen_example(fit, row),
        column(*steps[:1]),
        # It moves a point, so a step with locked points leaves it out.
        part(TOOLS, column(*_changer(shot, row), style="secondary")),
        column(*steps[1:]),
    ]


def chosen_example(fit: Fit, row: int) -> list[Block]:
    """The control that chooses it, and whether its prediction is right."""
    return [column(control(_numbers(len(fit.points)), row + 1), style="secondary"), text(_verdict(fit, row))]


def working(shot: Shot, fit: Fit, X: NDArray[np.float64], predicted: int) -> list[Block | None]:
    """The arithmetic that classifies one row, shape (1, D)."""
    if scores := scores_of(fit):
        return _linear(shot, fit, scores, X, predicted)
    if fit.has_two_class_models:
        return [*scheme_working(fit, X)]
    return [*Entry.of(fit.method).working(shot.scene, fit, X)]


def chosen_score(shot: Shot, scores: list[Score], predicted: int) -> int:
    """The one whose parts are shown: the predicted class's, until the visitor chooses another."""
    winners = [k for k, score in enumerate(scores) if score.high == predicted]
    options = dict.fromkeys(range(len(scores)), "")
    return shot.knob(replace(SCORE, default=winners[0] if winners else 0, options=options))


@lru_cache(maxsize=8)
def _numbers(size: int) -> Ladder:
    stops = np.linspace(1, size, min(size, MOST_NOTCHES)).round().astype(int)
    return replace(NUMBER, stops=tuple(stops.tolist()))


def _verdict(fit: Fit, row: int) -> str:
    label, predicted = int(fit.points.labels[row]), int(fit.predicted[row])
    words = f"This {'test' if fit.points.held_out[row] else 'training'} point is {chip(label)}. "
    words += "The prediction is right" if predicted == label else f"The prediction is **wrong**: {chip(predicted)}"
    if fit.has_probabilities:
        share = fit.probabilities(fit.points.X[row : row + 1])[0, fit.classes.index(predicted)]
        words += f", with probability {probability(share)}"
    return words + "."


def _linear(shot: Shot, fit: Fit, scores: list[Score], X: NDArray[np.float64], predicted: int) -> list[Block | None]:
    scene, phi = shot.scene, fit.features(X)
    totals = weighted_sums(np.array([score.weights for score in scores]), with_constant(phi))[:, 0]
    chosen = chosen_score(shot, scores, predicted)
    score, inputs = scores[chosen], phi[0]
    parts = inputs * score.weights[1:]
    listed = strongest(shot, parts)
    others = (
        {count(len(parts) - len(listed), "other"): np.delete(parts, listed).sum()} if len(listed) < len(parts) else {}
    )
    sums = {**others, "bias": score.weights[0], "**score**": totals[chosen]}
    largest = float(np.abs([*parts, *sums.values()]).max())
    decimals = decimals_for(largest, totals[chosen])

    def bar(value: float) -> Cell:
        return score.bar(scene, fixed(value, decimals), value, largest)

    rows: list[list[Cell]] = [
        [input_name(scene, fit, j), figure(inputs[j], 4), figure(score.weights[j + 1], 4), bar(parts[j])]
        for j in listed.tolist()
    ]
    rows += [[name, "", "", bar(value)] for name, value in sums.items()]
    notes = [rule(fit, score) if len(scores) == 1 else "", score.directions()]
    if is_standardised(fit):
        notes.append("The inputs are standardised: 0 is the mean of the training points.")
    return [
        table(
            ["feature", "input", "× weight", "= contribution"],
            rows,
            f"The score of {chip(score.high)}" * (len(scores) > 1),
            "bars",
        ),
        all_scores(fit, scores, totals, chosen, decimals) if len(scores) > 1 else None,
        list_switch(shot, len(parts)),
        text(" ".join(notes).strip(), "hint"),
    ]


def decimals_for(largest: float, total: float) -> int:
    """One count for all parts, so that they can be added as they stand. Huge parts may leave a small total."""
    size = min(largest, abs(total)) or largest or 1.0
    return int(np.clip(2 - np.floor(np.log10(size)), 2 if largest < 1000 else 0, 6))


def rule(fit: Fit, score: Score) -> str:
    return f"A score above {figure(Entry.of(fit.method).cut(fit), 4)} predicts {chip(score.high)}."


def all_scores(fit: Fit, scores: list[Score], totals: NDArray[np.float64], chosen: int, decimals: int) -> Block:
    rows: list[list[Cell]] = []
    for k, (score, total) in enumerate(zip(scores, totals, strict=True)):
        name = chip(score.high) if score.low is None else f"{chip(score.high)} against {chip(score.low)}"
        rows.append([name, cell(fixed(total, decimals), action=(SCORE.key, k), chosen=k == chosen)])
    rule = "The two-class models decide together." if fit.has_two_class_models else "The largest score wins."
    return table(["class", "score"], rows, f"{rule} Choose a score to see its parts.")


def _changer(shot: Shot, row: int) -> list[Block]:
    scene = shot.scene
    choice = _feature_choice(scene.features, scene.column_names)
    feature = shot.knob(choice)
    slider = _value_slider(*_reach(scene, row, feature))
    name = f"{VALUE}.{scene.points.ids[row]}.{feature}"
    return [menu(choice, feature, labelled=False), control(slider, float(scene.points.values[row, feature]), name=name)]


@lru_cache(maxsize=8)
def _feature_choice(features: tuple[int, ...], names: tuple[str, ...]) -> Choice:
    return replace(CHANGED, default=features[0], options={feature: plain(names[feature]) for feature in features})


def _reach(scene: Scene, row: int, feature: int) -> tuple[float, float]:
    """The range of the other points, which holds still while this one is changed."""
    others = np.delete(scene.points.values[:, feature], row)
    low, high = (float(others.min()), float(others.max())) if len(others) else (0.0, 0.0)
    return (low, high) if high > low else (low - max(1.0, abs(low)), high + max(1.0, abs(high)))


@lru_cache(maxsize=8)
def _value_slider(low: float, high: float) -> Ladder:
    step = 10.0 ** np.floor(np.log10((high - low) / 20))
    stops = (float(f"{k * step:.12g}") for k in range(int(np.floor(low / step)), int(np.ceil(high / step)) + 1))
    help = "This point's value of the chosen feature. Changing it moves the point, as a drag does."
    return Ladder(VALUE, "Change it", help, low, tuple(dict.fromkeys(stops)), valid=ANY)
