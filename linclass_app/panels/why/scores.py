"""The weighted sums that a model is made of, and how a signed part of one is drawn."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.data.sources import SUBSCRIPTS
from linclass_app.features import SUPERSCRIPTS
from linclass_app.fitting import Fit
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Spec, cell
from linclass_app.stage.markup import chip, plain


@dataclass(frozen=True, eq=False)
class Score:
    """One weighted sum. A high value speaks for one class, and a low one for another, or else for the rest."""

    weights: NDArray[np.float64]  # on (1, φ)
    high: int
    low: int | None = None

    def name(self, scene: Scene) -> str:
        """Without the classes' markers, for a menu."""
        if self.low is None:
            return plain(scene.class_names[self.high])
        return plain(f"{scene.class_names[self.high]} against {scene.class_names[self.low]}")

    def directions(self) -> str:
        low = "against it" if self.low is None else f"for {chip(self.low)}"
        return f"Bars to the right count for {chip(self.high)}, and bars to the left {low}."

    def bar(self, scene: Scene, words: str, value: float, largest: float) -> Spec:
        label = self.high if value > 0 else self.low
        colour = "muted" if label is None else scene.colours[label]
        return cell(words, bar=(colour, round(value / largest, 3) if largest else 0.0))


def scores_of(fit: Fit) -> list[Score]:
    """None if the model is not linear in φ."""
    classes = fit.classes
    if fit.weights is not None and len(fit.weights) == 1:
        return [Score(fit.weights[0], classes[1], classes[0])]
    if fit.weights is not None:
        return [Score(weights, label) for weights, label in zip(fit.weights, classes, strict=True)]
    if fit.member_weights and isinstance(fit.estimator, core.OneVsOne):
        pairs = zip(fit.member_weights, fit.estimator.pairs_, strict=True)
        return [Score(weights[0], classes[high], classes[low]) for weights, (low, high) in pairs]
    return [Score(weights[0], label) for weights, label in zip(fit.member_weights, classes, strict=False)]


def is_standardised(fit: Fit) -> bool:
    return isinstance(fit.basis, core.PolynomialBasis) and fit.basis.standardize


def input_name(scene: Scene, fit: Fit, index: int) -> str:
    """Name an entry of φ, counted without its constant, by the features that it is made of."""
    if fit.points.has_texts:
        return plain(scene.feature_names[index])
    if fit.is_flat:
        return plain(scene.column_names[scene.features[index]])
    if not isinstance(fit.basis, core.PolynomialBasis):
        return f"φ{index + 1}".translate(SUBSCRIPTS)
    powers = fit.basis.exponents_[index]
    factors = []
    for feature in np.flatnonzero(powers):
        name = plain(scene.column_names[scene.features[feature]])
        factors.append(name if powers[feature] == 1 else f"({name}){str(powers[feature]).translate(SUPERSCRIPTS)}")
    return " × ".join(factors)
