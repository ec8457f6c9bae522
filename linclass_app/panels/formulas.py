"""A fitted model as formulas with its numbers in them, in the units of the axes."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.data.sources import PLAIN_AXES
from linclass_app.fitting import Fit, weights_of
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block, formula
from linclass_app.stage.markup import chip, tex_figure, tex_text

LONGEST_NAME = 26
MOST_LINES = 4


def _name(words: str) -> str:
    return tex_text(words if len(words) <= LONGEST_NAME else words[: LONGEST_NAME - 1] + "…")


def weighted_sum(
    weights: Sequence[float] | NDArray[np.float64], terms: Sequence[str], digits: int = 3, most: int = 9
) -> str:
    """Write w₁·term₁ + … + w₀ from weights that have the bias first. Terms beyond the first `most` become dots."""
    pairs = [*zip(weights[1 : most + 1], terms, strict=False), (weights[0], "")]
    parts = [
        f"{'-' if w < 0 else '+'} {tex_figure(abs(w), digits)}" + (rf"\,{term}" if term else "") for w, term in pairs
    ]
    if len(terms) > most:
        parts.insert(-1, r"+ \cdots")
    return " ".join(parts).removeprefix("+ ")


def terms_of(scene: Scene, fit: Fit) -> list[str]:
    """Name each feature: by its axis where it is one, else in terms of x₁ and x₂."""
    if isinstance(fit.basis, core.GaussianBasis):
        return [rf"\phi_{{{j + 1}}}" for j in range(len(fit.basis.centres_))]
    if fit.is_flat:
        return ["x_1", "x_2"] if scene.axis_names == PLAIN_AXES else [_name(name) for name in scene.axis_names]
    return [
        " ".join(f"x_{axis + 1}" + (f"^{power}" if power > 1 else "") for axis, power in enumerate(powers) if power)
        for powers in fit.basis.exponents_
    ]


def _digits(fit: Fit) -> int:
    """Far from the origin the terms nearly cancel, and need more digits to put the boundary in the right place."""
    X = fit.points.X
    spread = np.ptp(X, axis=0)
    remoteness = np.abs(X).max(axis=0)[spread > 0] / spread[spread > 0]
    return min(15, 3 + int(np.log10(remoteness.max(initial=1.0))))


def _figures(values: Iterable[float], digits: int = 3) -> str:
    return "(" + r",\ ".join(tex_figure(value, digits) for value in values) + ")"


def _listed(facts: Iterable[str]) -> str:
    """Join equations so that a line breaks between them, never inside one."""
    return r",\ \allowbreak ".join(f"{{{fact}}}" for fact in facts)


def fitted_formula(scene: Scene, fit: Fit, every_line: bool = False) -> Block:
    lines = (
        _linear(scene, fit) if fit.weights is not None else _committee(scene, fit) if fit.is_committee else _other(fit)
    )
    if len(lines) > MOST_LINES + 2 and not every_line:
        lines = [*lines[:MOST_LINES], rf"\cdots\ \text{{and {len(lines) - MOST_LINES} others, under More}}"]
    if scene.axis_names != PLAIN_AXES and not (fit.is_flat and (fit.weights is not None or fit.is_committee)):
        lines.append(_listed(f"x_{axis} = {_name(name)}" for axis, name in enumerate(scene.axis_names, start=1)))
    return formula(*lines)


def _linear(scene: Scene, fit: Fit) -> list[str]:
    assert fit.weights is not None
    weights, terms, digits = fit.in_axis_units(fit.without_noise(fit.weights)), terms_of(scene, fit), _digits(fit)
    if len(weights) == 1:
        total, second = weighted_sum(weights[0], terms, digits), _name(scene.class_names[fit.classes[1]])
        if fit.method.entry.probabilistic:
            return [rf"p({second}) = \sigma({total})"]
        return [f"y = {total}", rf"{second}\text{{ where }} y > {tex_figure(fit.cut)}"]
    rule = r"p = \operatorname{softmax}(y)" if fit.method.entry.probabilistic else r"\text{The largest } y \text{ wins}"
    sums = (weighted_sum(row, terms, digits, most=2) for row in weights)
    return [
        rule,
        *(f"{chip(label, named=False)} $y = {total}$" for label, total in zip(fit.classes, sums, strict=True)),
    ]


def _committee(scene: Scene, fit: Fit) -> list[str]:
    committee, terms = fit.estimator, terms_of(scene, fit)
    pairs = getattr(committee, "pairs_", None)
    lines = []
    for index, member in enumerate(committee.estimators_):
        if (weights := weights_of(member)) is None:
            return [fit.method.entry.formula]
        sides = [chip(fit.classes[k], named=False) for k in (pairs[index][::-1] if pairs else [index])]
        total = weighted_sum(fit.in_axis_units(fit.without_noise(weights))[0], terms, _digits(fit), most=2)
        lines.append(f"{sides[0]} vs {sides[1] if pairs else 'rest'}: ${total}$")
    return lines


def _other(fit: Fit) -> list[str]:
    model = fit.estimator
    if isinstance(model, core.KNearestNeighbors):
        share = (
            f"k_j / {model.k_}"
            if model.weights == "uniform"
            else rf"\sum_{{C_j}} d^{{-1}} \big/ \sum_{{{model.k_}}} d^{{-1}}"
        )
        return [rf"p(C_j \mid x) = {share}"]
    lines = [fit.method.entry.formula]
    if not fit.is_flat:
        return [lines[0].replace("x_d", r"\phi_d").replace("(x ", r"(\phi ")]
    shift, scale = (0.0, np.ones(2)) if fit.basis is None else (fit.basis.shift_, fit.basis.scale_)
    for k, label in enumerate(fit.classes):
        facts = [f"p = {model.priors_[k]:.2f}"]
        if isinstance(model, core.BernoulliNB):
            facts.append(rf"\theta = {_figures(np.exp(model.feature_log_prob_[k]), 2)}")
        else:
            covariance = model.covariances_[k]
            deviations = np.sqrt(np.diag(covariance))
            facts.append(rf"\mu = {_figures(shift + scale * model.means_[k], _digits(fit))}")
            facts.append(rf"\sigma = {_figures(scale * deviations, 2)}")
            if not isinstance(model, core.GaussianNB) and deviations.all():
                facts.append(rf"\rho = {covariance[0, 1] / deviations.prod():.2f}")
        lines.append(f"{chip(label, named=False)} ${_listed(facts)}$")
    return lines
