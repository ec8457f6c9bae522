"""The parts of a formula with a fitted model's numbers in it, in the units of the axes."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.data.sources import plain_names
from linclass_app.fitting import Fit
from linclass_app.methods.shared.digits import MOST_DIGITS, digits_of_weights, usual_digits
from linclass_app.scene.model import Scene
from linclass_app.stage.markup import chip, tex_figure, tex_text
from linclass_core.bases.terms import TermsBasis

LONGEST_NAME = 26
MOST_FEATURES_WRITTEN = 4
LARGEST_WINS = r"\text{The largest } ‹y› \text{ wins}"
TOO_SENSITIVE = r"\text{Too sensitive to work out } \allowbreak \text{from these rounded numbers}"
# The terms that a brief formula has room for: in its one sum, and in all of several.
ROOM_IN_ONE, ROOM_IN_ALL = 9, 15


def tex_name(words: str) -> str:
    return tex_text(words if len(words) <= LONGEST_NAME else words[: LONGEST_NAME - 1] + "…")


def tex_letter(feature: int) -> str:
    """The symbol of a feature, counted from 0."""
    return f"x_{feature + 1}" if feature < 9 else f"x_{{{feature + 1}}}"


def is_too_wide(fit: Fit) -> bool:
    """Whether it has too many features for a formula with its numbers in it. Tables then give those."""
    return fit.points.has_texts or fit.points.width > MOST_FEATURES_WRITTEN


def general_sum(fit: Fit, of_class: bool = False) -> str:
    """The weighted sum in symbols. With `of_class`, it is that of class k."""
    assert fit.weights is not None or fit.member_weights
    size = (fit.member_weights[0] if fit.weights is None else fit.weights).shape[1] - 1
    term = "x" if fit.basis is None else "z" if fit.is_flat else r"\phi"
    bias, weight = ("‹w_{k0}›", "‹w›_{kj}") if of_class else ("‹w_0›", "‹w›_{j}")
    return rf"{bias} + \sum_{{j=1}}^{{{size}}} {weight} {term}_j"


def weighted_sum(
    weights: Sequence[float] | NDArray[np.float64], terms: Sequence[str], digits: int = 3, most: int = 9
) -> str:
    """Write w₁·term₁ + … + w₀ from weights that have the bias first. Of more than `most` terms, the middle is dots."""
    pairs = [*zip(weights[1:], terms, strict=False), (weights[0], "")]
    del pairs[most - 1 : -2]
    parts = [
        f"{'-' if w < 0 else '+'} {tex_figure(abs(w), digits)}" + (rf"\,{term}" if term else "") for w, term in pairs
    ]
    if len(terms) > most:
        parts.insert(-2, r"+ \cdots")
    return " ".join(parts).removeprefix("+ ")


def terms_of(scene: Scene, fit: Fit) -> list[str]:
    """Name each feature: by its axis where it is one, else in terms of x₁ and x₂."""
    if isinstance(fit.basis, core.GaussianBasis):
        return [rf"\phi_{{{j + 1}}}" for j in range(len(fit.basis.centres_))]
    if fit.is_flat:
        named = zip(plain_names(fit.points.width), scene.feature_names, strict=False)
        return [tex_letter(j) if name == usual else tex_name(name) for j, (usual, name) in enumerate(named)]
    if isinstance(fit.basis, TermsBasis):
        return [re.sub("(sin|ln)", r"\\\1", term.replace("x", "x_")) for term in fit.basis.terms]
    return [
        " ".join(tex_letter(axis) + (f"^{power}" if power > 1 else "") for axis, power in enumerate(powers) if power)
        for powers in fit.basis.exponents_
    ]


def figures(values: Iterable[float], digits: int = 3) -> str:
    return "(" + r",\ ".join(tex_figure(value, digits) for value in values) + ")"


def listed(facts: Iterable[str]) -> str:
    """Join equations so that a line breaks between them, never inside one."""
    return r",\ \allowbreak ".join(f"{{{fact}}}" for fact in facts)


def weighted_sums(scene: Scene, fit: Fit, weights: NDArray[np.float64], whole: bool) -> tuple[list[str], list[str]]:
    """Write each row of weights on (1, φ) with the digits that it needs. Also return any warning, as a line."""
    shown, terms = fit.in_axis_units(fit.without_noise(weights)), terms_of(scene, fit)
    digits = digits_of_weights(fit, weights, shown)
    room = ROOM_IN_ONE if len(shown) == 1 else max(3, ROOM_IN_ALL // len(shown))
    sums = [weighted_sum(row, terms, digits or usual_digits(fit), len(terms) if whole else room) for row in shown]
    return sums, [] if digits else [TOO_SENSITIVE]


def linear_formula(scene: Scene, fit: Fit, whole: bool = False) -> list[str]:
    assert fit.weights is not None
    if is_too_wide(fit) and len(fit.weights) > 1:
        wins = r"p = \operatorname{softmax}(‹y›)" if fit.method.entry.probabilistic else LARGEST_WINS
        return [listed([f"‹y›_k = {general_sum(fit, of_class=True)}", wins])]
    sums, warning = ([general_sum(fit)], []) if is_too_wide(fit) else weighted_sums(scene, fit, fit.weights, whole)
    if len(sums) == 1:
        if fit.method.entry.probabilistic:
            return [rf"p({tex_name(scene.class_names[fit.classes[1]])}) = \sigma({sums[0]})", *warning]
        return [f"‹y› = {sums[0]}", decision_rule(scene, fit), *warning]
    rule = r"p = \operatorname{softmax}(‹y›)" if fit.method.entry.probabilistic else LARGEST_WINS
    each = (f"{chip(label, named=False)} $‹y› = {total}$" for label, total in zip(fit.classes, sums, strict=True))
    return [rule, *each, *warning]


def decision_rule(scene: Scene, fit: Fit) -> str:
    """How the class follows from the scores or probabilities, whatever made them."""
    entry = fit.method.entry
    if not entry.scoring:
        return r"\text{It gives a class, and no score}"
    if len(fit.classes) > 2:
        return r"\text{The largest } p \text{ wins}" if entry.probabilistic else LARGEST_WINS
    second, letter = tex_name(scene.class_names[fit.classes[1]]), "p" if entry.probabilistic else "‹y›"
    threshold = fit.own_threshold or fit.method.values["threshold"]
    return rf"{second}\text{{ where }} {letter} > {tex_figure(threshold, MOST_DIGITS)}"
