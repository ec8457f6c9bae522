"""What an experiment can run through: the size of the sample, or one numeric setting."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from linclass_app.experiments.series import Case, Series
from linclass_app.experiments.world import World
from linclass_app.methods.entry import Entry
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points
from linclass_app.settings import Ladder, Quantity
from linclass_app.stage.markup import figure

SIZES = (4, 6, 10, 15, 20, 30, 50, 100, 200, 500, 1000, 2000)
LARGEST_FRESH_SIZE = 500
MOST_VALUES = 11
# Degree 1 is no basis at all, so it is on offer before a polynomial has been chosen.
DEGREE = replace(hp.DEGREE, low=1)
SEED_KEY = "random_state"


def sizes(world: World) -> list[int]:
    """From two points a class, up to what there is to resample."""
    fewest = 2 * world.scene.points.class_count
    if world.is_fresh:
        return [size for size in SIZES if fewest <= size <= LARGEST_FRESH_SIZE]
    return [*(size for size in SIZES if fewest <= size < 0.9 * world.size), world.size]


def numeric_settings(method: Method, points: Points) -> dict[str, Quantity]:
    """By key, the method's own first."""
    live = [each for each in Entry.of(method).in_force(method, points) if isinstance(each, Quantity)]
    found = {each.key: each for each in live if each.key != SEED_KEY}
    if (
        method.entry.learns
        and not points.has_texts
        and hp.DEGREE in method.entry.carried
        and method.values["basis"] in ("identity", "polynomial")
    ):
        found[DEGREE.key] = DEGREE
    return found


def values_of(setting: Quantity, world: World, method: Method) -> list[float]:
    """Those that a sweep starts with, spread evenly over the slider."""
    notches = [value for value in Entry.of(method).worth_trying(setting, world.size) if value in setting.notches]
    return [notches[i] for i in np.unique(np.linspace(0, len(notches) - 1, MOST_VALUES).round().astype(int))]


def around_the_best(setting: Quantity, curve: Sequence[Series]) -> dict[int, Case]:
    """Halve the gap on each side of the lowest test error, until no value that is worth trying lies in it."""
    errors = [series.values("test_error") for series in curve]
    if not all(map(len, errors)):
        return {}
    best = int(np.argmin([each.mean() for each in errors]))
    case, tried = curve[best].case, [value_in(series.case.method, setting) for series in curve]
    candidates, cases = Entry.of(case.method).worth_trying(setting, case.size), {}
    for position in range(max(best, 1), min(best + 2, len(curve))):
        if between := [value for value in candidates if tried[position - 1] < value < tried[position]]:
            cases[position] = case._replace(method=with_value(case.method, setting, between[len(between) // 2]))
    return cases


def value_in(method: Method, setting: Quantity) -> Any:
    return 1 if setting is DEGREE and method.values["basis"] == "identity" else method.values[setting.key]


def worded(setting: Quantity, value: Any) -> str:
    named = setting.named if isinstance(setting, Ladder) else {}
    return named[value] if value in named else figure(value)


def with_value(method: Method, setting: Quantity, value: object) -> Method:
    if setting is not DEGREE:
        return method.changed(**{setting.key: value})
    degree = DEGREE.check(value)
    return method.changed(basis="polynomial" if degree > 1 else "identity", degree=max(2, degree))
