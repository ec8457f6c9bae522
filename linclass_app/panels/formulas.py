"""A fitted model as formulas with its numbers in them, in the units of the axes."""

import numpy as np

from linclass_app.data.sources import plain_names
from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.methods.shared.formulas import (
    general_sum,
    is_too_wide,
    linear_formula,
    listed,
    tex_letter,
    tex_name,
    weighted_sums,
)
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block, formula
from linclass_app.stage.markup import chip

MOST_LINES = 4


def fitted_formula(
    scene: Scene, fit: Fit, in_full: bool = False, most_lines: int = MOST_LINES, rest: str = "More"
) -> tuple[Block, Block | None]:
    """The formula in brief and, if that leaves something out and it is wanted, `in_full`. The `rest` is in that tab."""
    lines = _lines(scene, fit, whole=False)
    if len(lines) > most_lines + 2:
        pointer = [rf"\cdots\ \text{{and {len(lines) - most_lines} more lines, under {rest}}}"]
        lines = lines[:most_lines]
    else:
        pointer = [rf"\text{{In full under {rest}}}"] if any(r"+ \cdots" in line for line in lines) else []
    names = _names(scene, fit)
    full = formula(*_lines(scene, fit, whole=True)) if pointer and in_full else None
    return formula(*lines, *pointer, *names), full


def _names(scene: Scene, fit: Fit) -> list[str]:
    """A line that says what x₁, x₂ and so on stand for, unless the formula has the names themselves."""
    has_names = fit.is_flat and (fit.weights is not None or fit.has_two_class_models)
    if has_names or is_too_wide(fit) or scene.feature_names == plain_names(len(scene.features)):
        return []
    named = enumerate(scene.feature_names[: fit.points.width])
    return [listed(f"{tex_letter(feature)} = {tex_name(name)}" for feature, name in named)]


def _lines(scene: Scene, fit: Fit, whole: bool) -> list[str]:
    if fit.has_two_class_models:
        return _scheme(scene, fit, whole)
    if whole and fit.weights is not None:
        return linear_formula(scene, fit, whole)
    return Entry.of(fit.method).formula_lines(scene, fit)


def _scheme(scene: Scene, fit: Fit, whole: bool) -> list[str]:
    if not fit.member_weights:
        return [fit.method.entry.formula or r"\text{The two-class models decide together}"]
    if is_too_wide(fit):
        return [rf"\text{{Each model: }} ‹y› = {general_sum(fit)}"]
    pairs = getattr(fit.estimator, "pairs_", None)
    sums, warning = weighted_sums(scene, fit, np.vstack(fit.member_weights), whole)
    lines = []
    for index, total in enumerate(sums):
        sides = [chip(fit.classes[k], named=False) for k in (pairs[index][::-1] if pairs else [index])]
        lines.append(f"{sides[0]} vs {sides[1] if pairs else 'rest'}: ${total}$")
    return [*lines, *warning]
