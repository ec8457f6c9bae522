"""A fit's numbers with every digit, as tables to copy."""

import numpy as np
from numpy.typing import NDArray

from linclass_app.features import term_names, with_own_names
from linclass_app.fitting import Fit
from linclass_app.methods.shared.formulas import is_too_wide
from linclass_app.notation import weight_name
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block, copyable


def class_names(scene: Scene, fit: Fit) -> list[str]:
    return [scene.class_names[label] for label in fit.classes]


def feature_names(fit: Fit) -> list[str]:
    """In the units of the axes, where the model was given standardised ones."""
    return [name.replace("z", "x") for name in term_names(fit.method, fit.points)]


def weight_tables(scene: Scene, fit: Fit) -> list[Block]:
    """A row for each weight, in the units of the axes. None if the model is not linear in φ."""
    names = class_names(scene, fit)
    if fit.weights is not None:
        weights, heads = fit.weights, names if len(fit.weights) > 1 else ["value"]
    elif fit.member_weights:
        pairs = getattr(fit.estimator, "pairs_", None)
        weights = np.vstack(fit.member_weights)
        heads = [f"{names[b]} vs {names[a]}" for a, b in pairs] if pairs else [f"{name} vs rest" for name in names]
    else:
        return []
    columns = zip(
        ["1", *with_own_names(feature_names(fit), scene.feature_names)],
        fit.in_axis_units(weights).T.tolist(),
        strict=True,
    )
    rows = ([weight_name(j), term, *values] for j, (term, values) in enumerate(columns))
    return [copyable("Weights", ["weight", "of", *heads[: len(weights)]], rows)]


def by_class(caption: str, scene: Scene, fit: Fit, names: list[str], values: NDArray[np.float64]) -> Block:
    """`values` has a row for each class and a column for each of `names`. They are shown the other way about."""
    names = with_own_names(names, scene.feature_names)
    rows = ([name, *column] for name, column in zip(names, values.T.tolist(), strict=True))
    return copyable(caption, ["", *class_names(scene, fit)], rows)


def support_vectors(scene: Scene, fit: Fit) -> Block:
    """Each by its row in the table of points, with its multiplier α in every machine. Many features are left out."""
    rows = np.flatnonzero(~fit.points.held_out)[fit.estimator.support_]
    multipliers = np.abs(fit.estimator.dual_coef_).T.tolist()
    alphas = ["α"] if len(fit.classes) == 2 else [f"α for {name}" for name in class_names(scene, fit)]
    width = 0 if is_too_wide(fit) else fit.points.width
    places, labels = (
        fit.points.X[rows, :width].tolist() if width else [[]] * len(rows),
        fit.points.labels[rows].tolist(),
    )
    listed = zip((rows + 1).tolist(), places, labels, multipliers, strict=True)
    return copyable(
        "Support vectors",
        ["point", *scene.feature_names[:width], "class", *alphas],
        ([row, *place, scene.class_names[label], *each] for row, place, label, each in listed),
    )
