"""The arithmetic by which a model classifies one place, written out to be followed by hand."""

import numpy as np
from numpy.typing import NDArray

from linclass_app.features import with_own_names
from linclass_app.fitting import Fit
from linclass_app.methods.shared.digits import MOST_DIGITS, digits_of_weights, terms_in_axis_units
from linclass_app.methods.shared.formulas import tex_name
from linclass_app.methods.shared.numbers import feature_names
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block, formula, table, text
from linclass_app.stage.markup import chip, count, figure, plain, tex_figure
from linclass_core.arrays import with_constant
from linclass_core.numerics.ties import weighted_sums
from linclass_core.scores import softmax

Floats = NDArray[np.float64]

DIGITS = 4
# With many features, a longer sum is a table, which lists the terms that count most and the others together.
MOST_TERMS_IN_A_LINE, MOST_TERMS_LISTED = 4, 15


def linear_working(scene: Scene, fit: Fit, place: Floats, weights: Floats) -> list[Block]:
    """Each sum term by term, and then its sigmoid or softmax. `weights` are on (1, φ), and `place` is (1, D)."""
    shown, terms = fit.in_axis_units(fit.without_noise(weights)), terms_in_axis_units(fit, place)[:, 0]
    scores = weighted_sums(weights, with_constant(fit.features(place)))[:, 0]
    # Enough for the sum as printed to give the score as printed, however much of it cancels.
    cancelled = np.abs(shown * terms).max() / max(np.abs(scores).max(), 1e-3)
    needed = digits_of_weights(fit, weights, shown) or MOST_DIGITS
    digits = min(MOST_DIGITS, max(DIGITS + int(np.log10(max(1.0, 5 * cancelled))), needed))
    if fit.points.has_many_features and len(terms) - 1 > MOST_TERMS_IN_A_LINE:
        lines, listed = [], [_table_of_terms(scene, fit, shown, terms, scores, digits)]
    else:
        pairs = zip(shown, scores, strict=True)
        lines, listed = [f"‹y› = {_products(row, terms, digits)} = {tex_figure(y, DIGITS)}" for row, y in pairs], []
    if len(scores) > 1:
        lines = [f"{chip(label, named=False)} ${line}$" for label, line in zip(fit.classes, lines, strict=False)]
        return [*(listed or [formula(*lines)]), *([_softmax(fit, scores)] if fit.has_probabilities else [])]
    if fit.has_probabilities:
        name, p = tex_name(scene.class_names[fit.classes[1]]), fit.probabilities(place)[0, 1]
        power = f"e^{{{tex_figure(-scores[0], DIGITS)}}}"
        lines.append(rf"p({name}) = \sigma(‹y›) = 1 / (1 + {power}) = {tex_figure(p, DIGITS)}")
    return [*listed, formula(*lines)] if lines else listed


def _table_of_terms(scene: Scene, fit: Fit, weights: Floats, terms: Floats, scores: Floats, digits: int) -> Block:
    """A row for each term, and for each score its weight and the product."""
    products = weights * terms
    strongest = 1 + np.argsort(-np.abs(products[:, 1:]).max(axis=0), kind="stable")
    listed, others = np.sort(strongest[:MOST_TERMS_LISTED]).tolist(), strongest[MOST_TERMS_LISTED:]
    letters = feature_names(fit)
    names = with_own_names([letters[j - 1] for j in listed], scene.feature_names)
    rows = []
    for j, name in zip(listed, names, strict=True):
        numbers = [terms[j], *np.column_stack([weights[:, j], products[:, j]]).ravel()]
        rows.append([plain(name), *(figure(number, digits) for number in numbers)])
    sums = {count(len(others), "other"): products[:, others].sum(axis=1)} if len(others) else {}
    for name, values in (sums | {"‹w₀›": weights[:, 0]}).items():
        rows.append([name, "", *(each for value in values for each in ("", figure(value, digits)))])
    rows.append(["**‹y›**", "", *(each for score in scores for each in ("", f"**{figure(score, DIGITS)}**"))])
    whose = [f"{chip(label, named=False)} " for label in fit.classes] if len(scores) > 1 else [""]
    heads = [head for each in whose for head in (f"{each}× ‹w›", "=")]
    return table(["term", "value", *heads], rows, style="working")


def _products(weights: Floats, terms: Floats, digits: int) -> str:
    def factor(value: float) -> str:
        return f"({tex_figure(value, digits)})" if value < 0 else tex_figure(value, digits)

    products = (
        rf"{'-' if w < 0 else '+'} {tex_figure(abs(w), digits)} \times {factor(term)}"
        for w, term in zip(weights[1:], terms[1:], strict=True)
    )
    return " ".join([tex_figure(weights[0], digits), *products])


def _softmax(fit: Fit, scores: Floats) -> Block:
    # Taking the same from every score changes no probability, and keeps the powers within reach.
    shift = scores.max() if np.abs(scores).max() > 20 else 0.0
    powers = np.exp(scores - shift)
    heads = ["class", "exp(‹y› − largest ‹y›)" if shift else "exp ‹y›", "÷ their sum"]
    return _by_class(fit, heads, [powers, softmax(scores)], sums=True)


def bayes_working(fit: Fit, place: Floats, names: list[str], log_factors: Floats) -> list[Block]:
    """Prior × likelihoods, and their normalising. `log_factors` is (K, F), with a name for each likelihood."""
    with np.errstate(divide="ignore"):
        logs = np.column_stack([np.log(fit.estimator.priors_), log_factors])
    totals = logs.sum(axis=1)
    posteriors = softmax(totals)
    if totals.max() > -600 and logs.max() < 600:
        heads = ["class", "prior", *(f"× {name}" for name in names), "= product", "÷ their sum"]
        return [_by_class(fit, heads, [*np.exp(logs.T), np.exp(totals), posteriors], sums=True)]
    heads = ["class", "ln prior", *(f"+ ln {name}" for name in names), "= sum", "softmax"]
    words = text("The products are too small to write, so these are their logarithms.", "hint")
    return [_by_class(fit, heads, [*logs.T, totals, posteriors]), words]


def scores_working(fit: Fit, place: Floats) -> list[Block]:
    """For a model of which no more is known than what it outputs."""
    if fit.has_probabilities:
        return [_by_class(fit, ["class", "probability"], [fit.probabilities(place)[0]])]
    if not fit.method.entry.scoring:
        return []
    scores = np.ravel(fit.decisions(place))
    if len(scores) == 1:
        return [formula(f"‹y› = {tex_figure(scores[0], DIGITS)}")]
    return [_by_class(fit, ["class", "score"], [scores])]


def scheme_working(fit: Fit, place: Floats) -> list[Block]:
    pairs, features = getattr(fit.estimator, "pairs_", None), fit.features(place)
    rows = []
    for index, member in enumerate(fit.estimator.estimators_):
        sides = [chip(fit.classes[k]) for k in (pairs[index] if pairs else [index])]
        sides = sides if pairs else ["the rest", *sides]
        score = figure(member.decision_function(features)[0], DIGITS) if hasattr(member, "decision_function") else "–"
        says = sides[int(member.predict(features)[0] == member.classes_[1])]
        rows.append([f"{sides[1]} against {sides[0]}", score, says])
    return [table(["model", "score", "says"], rows)]


def _by_class(fit: Fit, heads: list[str], columns: list[Floats], sums: bool = False) -> Block:
    """With `sums`, a last row adds up the last two columns."""
    rows = [[chip(label), *(figure(column[k], DIGITS) for column in columns)] for k, label in enumerate(fit.classes)]
    if sums:
        rows.append(["sum", *[""] * (len(columns) - 2), *(figure(column.sum(), DIGITS) for column in columns[-2:])])
    return table(heads, rows, style="working")
