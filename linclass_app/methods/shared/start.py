"""Starting weights, for the methods that learn in steps from wherever they are put."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linclass_app.features import basis_for, term_names
from linclass_app.fitting import strategy_for
from linclass_app.methods.entry import Entry
from linclass_app.methods.shared import phrases
from linclass_app.methods.shared.origin import has_bias
from linclass_app.methods.shared.typed import can_hold_weights, moved_weights
from linclass_app.notation import weight_name
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_app.settings import Matrix, Setting, Values
from linclass_app.stage.markup import chip
from linclass_core.estimator import Classifier

Rows = tuple[tuple[float, ...], ...]

START = Matrix("initial_weights", "Starting weights", "The weights before the first step.", ())
MOST_WEIGHTS_IN_A_PHRASE = 4


@dataclass(frozen=True, eq=False)
class _WithoutBias(Matrix):
    """Rows are stored with their bias, so that it is back when there is one again."""

    def read(self, values: Values) -> Rows:
        return super().read({self.key: [row[1:] for row in values[self.key]]})


def start_setting(method: Method, points: Points) -> Matrix:
    """A row for each score, and a column for each weight that the method learns."""
    classes, terms = points.training_classes, ["", *term_names(method, points)]
    rows = tuple(chip(label, named=False) for label in classes) if len(classes) > 2 else ("",)
    named = basis_for(method, points.width) is not None or points.has_many_features
    names = [weight_name(j) + (f" ({term})" if named and j else "") for j, term in enumerate(terms)]
    kind, columns = (Matrix, names) if has_bias(method) else (_WithoutBias, names[1:])
    zeros = ((0.0,) * len(columns),) * len(rows)
    return kind(
        START.key, START.label, START.help, zeros, rows, tuple(columns), classes=classes if len(classes) > 2 else ()
    )


def _can_start(method: Method, points: Points) -> bool:
    if points.has_texts:  # a weight's place changes with the vocabulary
        return False
    return strategy_for(method, points) == "native" and can_hold_weights(method, points)


def start_in_force(method: Method, points: Points) -> Rows | None:
    """Rows with the bias first, or None for zeros. A multiclass scheme's two-class models all start at zero."""
    if not Entry.of(method).takes_a_start or not method.values[START.key] or not _can_start(method, points):
        return None
    rows = start_setting(method, points).read(method.values)
    return tuple(row if has_bias(method) else (0.0, *row) for row in rows) if any(map(any, rows)) else None


def started_at(method: Method, points: Points, weights: Mapping[int, float]) -> Method:
    """Move some of a two-class method's starting weights, given by their index."""
    whole = replace(START, columns=("", *term_names(method, points))).read(method.values)[0]
    return method.changed(**{START.key: [[weights.get(j, old) for j, old in enumerate(whole)]]})


def from_zero(method: Method) -> Method:
    return method.changed(**{START.key: ()}) if Entry.of(method).takes_a_start else method


def start_phrase(method: Method, points: Points) -> str:
    if (start := start_in_force(method, points)) is None:
        return "start at zero"
    shown = start[0][not has_bias(method) :]
    if len(start) > 1 or len(shown) > MOST_WEIGHTS_IN_A_PHRASE:
        return "a chosen start"
    return f"start at ({', '.join(map(phrases.typed, shown))})"


class Startable(Entry):
    """A method with `START` among its arguments."""

    takes_a_start = True

    def in_force(self, method: Method, points: Points) -> list[Setting]:
        others = [setting for setting in super().in_force(method, points) if setting is not START]
        return [*others, start_setting(method, points)] if _can_start(method, points) else others

    def with_features_moved(
        self, method: Method, before: Points, after: Points, origins: Sequence[int | None]
    ) -> Method:
        return method.changed(**{START.key: moved_weights(method.values[START.key], method, before, after, origins)})

    def adjusted(self, method: Method, scene: Scene, name: str, value: Any) -> Method:
        if name == START.key and not has_bias(method):
            rows = START.check(value)
            biases = replace(START, rows=("",) * len(rows), columns=("",)).read(method.values)
            value = [(*bias, *row) for bias, row in zip(biases, rows, strict=True)]
        return super().adjusted(method, scene, name, value)

    def make(self, arguments: dict[str, Any], method: Method, points: Points) -> Classifier:
        start = start_in_force(method, points)
        return super().make({**arguments, START.key: start and [list(row) for row in start]}, method, points)

    def arguments_of(self, model: Any) -> dict[str, Any]:
        start = model.initial_weights
        return super().arguments_of(model) | {START.key: () if start is None else np.atleast_2d(start).tolist()}
