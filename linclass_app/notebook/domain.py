"""Where a model can predict. A pipeline that takes a logarithm, for example, refuses a whole grid for one zero."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any

import numpy as np

from linclass_core.arrays import Flags, Floats

MOST_HALVINGS = 10

Predict = Callable[[Floats], Any]


def predicted_where_defined(predict: Predict, places: Floats, known: Floats) -> tuple[Any, Flags]:
    """Return the predictions at all `places`, and which of them count. The others are made at a `known` place."""
    with np.errstate(all="ignore"):
        try:
            return predict(places), np.ones(len(places), bool)
        except ValueError:
            if not _works(predict, known[None]):
                raise
        defined = _within_limits(predict, places, known)
        defined[defined] = _by_halves(predict, places[defined], MOST_HALVINGS)
        return predict(np.where(defined[:, None], places, known)), defined


def _works(predict: Predict, places: Floats) -> bool:
    try:
        predict(places)
    except ValueError:
        return False
    return True


def _within_limits(predict: Predict, places: Floats, known: Floats) -> Flags:
    """Most models are limited in each feature alone, and a few predictions find such a limit exactly."""
    others = places.min(axis=0), known, places.max(axis=0)

    def is_refused(feature: int, value: float) -> bool:
        trials = np.array(others)
        trials[:, feature] = value
        return not any(_works(predict, trial[None]) for trial in trials)

    def refused_among(feature: int, outwards: Floats) -> Floats:
        return outwards[bisect_left(outwards, True, key=lambda value: is_refused(feature, value)) :]

    within = np.ones(len(places), bool)
    for feature, column in enumerate(places.T):
        values = np.unique(column)
        for outwards in values[values > known[feature]], values[values < known[feature]][::-1]:
            within &= ~np.isin(column, refused_among(feature, outwards))
    return within


def _by_halves(predict: Predict, places: Floats, halvings: int) -> Flags:
    """Find an edge of any other shape, to within a small patch."""
    if len(places) == 0 or _works(predict, places):
        return np.ones(len(places), bool)
    defined = np.zeros(len(places), bool)
    if halvings and len(places) > 1:
        order = np.argsort(places[:, halvings % places.shape[1]], kind="stable")
        for half in np.array_split(order, 2):
            defined[half] = _by_halves(predict, places[half], halvings - 1)
    return defined
