"""The ways to read a list of weights that a student has recorded."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from linclass_core.arrays import Floats

EXAMPLE = "weights must be a list with the weights after each step, such as [[0, 0, 0], [1, 2, -1], …]."


@dataclass(frozen=True, eq=False)
class Run:
    path: Floats  # (S, M), bias first, from the start on, with no row repeated at once
    by_epoch: bool
    is_one_array: bool  # every row was the same, as if the array had been appended without a copy

    @property
    def unit(self) -> str:
        return "epoch" if self.by_epoch else "update"


def read_runs(weights: Any, start: Floats) -> list[Run]:
    """The likeliest reading comes first."""
    rows, width = _rows(weights, len(start)), len(start)
    if rows.shape[1] not in (width, width - 1):
        raise ValueError(
            f"Each step has {rows.shape[1]} weights, but {width - 1} features need {width} with the bias. "
            "If X has a column of ones, leave it out here."
        )
    is_one_array = len(rows) > 2 and any(each.any() and (each == each[0]).all() for each in (rows[:, 1:], rows[:, :-1]))
    layouts = [rows, np.roll(rows, 1, axis=1)] if rows.shape[1] == width else [np.insert(rows, 0, 0, axis=1)]
    # The first row is either the first step, or a start of the student's own.
    paths = [_changes(np.vstack([start, each])) for each in layouts]
    paths += [
        _changes(each)
        for each in layouts
        if len(each) and len(_changes(each)) > 2 and not np.array_equal(each[0], start)
    ]
    readings = (False, True) if len(rows) > 1 else (False,)
    return [Run(path, by_epoch, is_one_array) for by_epoch in readings for path in paths]


def _rows(weights: Any, width: int) -> Floats:
    def flat(row: Any) -> Floats:
        return np.concatenate([np.ravel(part) for part in row]) if isinstance(row, list | tuple) else np.ravel(row)

    try:
        listed = weights.to_numpy() if hasattr(weights, "to_numpy") else list(weights)
        rows = np.array([flat(row) for row in listed], np.float64).reshape(len(listed), -1 if len(listed) else width)
    except (TypeError, ValueError):
        raise ValueError(EXAMPLE) from None
    if len(listed) and np.isscalar(listed[0]):
        raise ValueError(EXAMPLE)
    # Once a run has overflowed, it says no more.
    return rows[: np.isfinite(rows).all(axis=1).cumprod().sum() or len(rows)]


def _changes(rows: Floats) -> Floats:
    return rows[np.r_[True, (rows[1:] != rows[:-1]).any(axis=1)]]
