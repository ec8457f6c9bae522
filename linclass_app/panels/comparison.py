"""Several fits of the same points: their names, their figures, and where they disagree."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit, NoFit
from linclass_app.methods.entry import Entry
from linclass_app.panels.scorecard import FOLDS, cross_validated
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points
from linclass_app.settings import Choice, Flag, Ladder, Matrix, Setting, Ticks
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Cell, Spec, cell, table
from linclass_app.stage.fields import grid_in_view, predictions_in_view
from linclass_app.stage.markup import figure, percent, probability
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.view import View
from linclass_core import metrics
from linclass_core.estimator import Predictions
from linclass_core.shared.status import Status

# The settings that a name gives, unless it takes more to tell it from another.
BRIEF_NAME = 2
NUMBERS_IN_A_NAME = 4


def board_name(index: int) -> str:
    return f"board{index}"


def _worded(setting: Setting, value: Any) -> str:
    key = setting.key.replace("_", " ")
    if isinstance(setting, Flag):
        return f"{'' if value else 'no '}{key}"
    if isinstance(setting, Choice):
        return f"{key} {setting.options[value].lower()}"
    if isinstance(setting, Ticks):
        return " ".join(setting.options[option] for option in value)
    if isinstance(setting, Matrix):
        numbers = [figure(part) for row in value for part in row] or ["zeros"]
        more = "…" if len(numbers) > NUMBERS_IN_A_NAME else ""
        return f"{setting.label.lower()} ({', '.join(numbers[:NUMBERS_IN_A_NAME])}{more})"
    named = setting.named if isinstance(setting, Ladder) else {}
    return f"{key} {named[value] if value in named else figure(value, 12)}"


def _value(setting: Setting, method: Method) -> Any:
    """Zeros are alike however many there are."""
    value = setting.read(method.values)
    return () if isinstance(setting, Matrix) and not any(map(any, value)) else value


def distinct_names(methods: Sequence[Method], points: Points) -> list[str]:
    """Name each method, adding settings in force that differ from those of another of its kind, or from the usual."""
    settings = [{setting.key: setting for setting in Entry.of(each).in_force(each, points)} for each in methods]
    in_force = [
        {key: _value(setting, method) for key, setting in own.items()}
        for method, own in zip(methods, settings, strict=True)
    ]
    names = []
    for method, own, values in zip(methods, settings, in_force, strict=True):
        # Typed numbers have no usual values, so only a twin's can differ.
        usual = {key: values[key] if isinstance(each, Matrix) else each.default for key, each in own.items()}
        twins = [theirs for other, theirs in zip(methods, in_force, strict=True) if other.key == method.key]
        differences = [
            [key for key in values if twin.get(key, usual[key]) != values[key]]
            for twin in (twins if len(twins) > 1 else [usual])
        ]
        keys = [key for key in values if any(key in found for found in differences)][:BRIEF_NAME]
        for found in differences:
            keys += [] if set(found) & set(keys) else found[:1]
        names.append(", ".join([method.name, *(_worded(own[key], values[key]) for key in keys)]))
    return names


def disputed_points(fits: Sequence[Fit]) -> NDArray[np.bool_]:
    return np.ptp([fit.predicted for fit in fits], axis=0) > 0


def disagreement(shot: Shot, fits: Sequence[Fit], index: int = 0, view: View | None = None) -> Spec:
    """A mark over the places where the fits do not all predict the same class, on the board that has this index."""

    def predicted(fit: Fit, places: NDArray[np.float64]) -> NDArray[np.int64]:
        if view is None:
            return fit.predict(places)
        return np.take(fit.classes, predictions_in_view(fit, view)(places).winner)

    def predictions(places: NDArray[np.float64]) -> Predictions:
        disputed = np.ptp([predicted(fit, places) for fit in fits], axis=0) > 0
        return Predictions(disputed.astype(np.intp), None, None)

    field = grid_in_view(shot, tuple(fits), predictions, (0, 1), board_name(index if view else 0), view=view)
    return marks.shade(field, 1, colour="accent")


def _ending(fit: Fit) -> str:
    if fit.cut_short:
        return "not finished"
    status = None if fit.has_two_class_models else fit.method.entry.status(fit.estimator)
    return "no finite optimum" if status is Status.NO_FINITE_OPTIMUM else status or "–"


def scoreboard(shot: Shot, names: Sequence[str], fits: Sequence[Fit | NoFit]) -> Block:
    def figures(confusion: NDArray[np.intp] | str | None) -> Cell:
        if not isinstance(confusion, np.ndarray):
            return confusion or "…"
        if not confusion.any():
            return "–"
        precision, recall, f1 = (metrics.macro(m(confusion)) for m in (metrics.precision, metrics.recall, metrics.f1))
        hint = f"Means over the classes: precision {percent(precision)}, recall {percent(recall)}"
        return cell(f"**{percent(metrics.accuracy(confusion), 1)}** · {probability(f1)}", hint=hint)

    def measured(fit: Fit | NoFit) -> Sequence[Cell]:
        if isinstance(fit, NoFit):
            return ["–"] * 4 + ["no fit"]
        confusions = fit.confusion(), fit.confusion(held_out=True), cross_validated(shot, fit)
        return [*map(figures, confusions), f"{figure(1000 * fit.seconds, 2)} ms", _ending(fit)]

    head: list[Cell] = [
        "[[?Accuracy]] · mean [[?F1]]",
        "Training",
        "Test",
        cell("[[?Cross-validated|cross-validation]]", hint=f"{FOLDS} stratified folds of the training points"),
        "Fit time",
        "Ending",
    ]
    rows = ([name, *measured(fit)] for name, fit in zip(names, fits, strict=True))
    return table(head, rows, style="scoreboard")
