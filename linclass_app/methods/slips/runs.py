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
    bias_place: str  # in the student's rows: "first", "last" or "missing"
    has_own_start: bool  # the student's first row is a start that is not ours
    has_repeats: bool  # which a list of updates has not
    entries: int
    repeats_w: bool  # every row has the same w, as if the array had been appended without a copy

    @property
    def unit(self) -> str:
        return "epoch" if self.by_epoch else "update"


def read_runs(weights: Any, start: Floats) -> list[Run]:
    """Return every reading that the list's form allows, the most usual first."""
    listed = _listed(weights)
    rows = _numbers(listed, len(start))
    if rows.shape[1] == len(start) - 1:
        layouts = {"missing": np.insert(rows, 0, 0, axis=1)}
    else:
        layouts = {"first": rows, "last": np.roll(rows, 1, axis=1)}
        if listed and (place := _bias_place(listed[-1])):
            layouts = {place: layouts[place]}

    # A row that is our start shows where the bias is.
    layouts = {place: each for place, each in layouts.items() if len(each) and _is_same(each[0], start)} or layouts

    runs = []
    for place, layout in layouts.items():
        w = layout[:, 1:]
        repeats_w = len(w) > 1 and bool((w == w[0]).all()) and not _is_same(w[0], start[1:])
        has_start = len(layout) > 0 and _is_same(layout[0], start)
        path = _without_repeats(layout if has_start else np.vstack([start, layout]))
        form = len(_without_repeats(layout)) < len(layout), len(layout), repeats_w
        is_empty = len(path) == 1 and len(layout) <= 1
        for by_epoch in (False,) if is_empty else (False, True):
            runs.append(Run(path, by_epoch, place, False, *form))
            if not has_start and len(path) > 1:
                runs.append(Run(path[1:], by_epoch, place, True, *form))
    return sorted(runs, key=lambda run: (run.has_own_start, run.by_epoch))


def _listed(weights: Any) -> list[Any]:
    try:
        listed = list(weights.to_numpy() if hasattr(weights, "to_numpy") else weights)
    except TypeError:
        raise ValueError(EXAMPLE) from None
    if listed and np.isscalar(listed[0]):
        raise ValueError(EXAMPLE)
    return listed


def _numbers(listed: list[Any], width: int) -> Floats:
    def flat(row: Any) -> Floats:
        return np.concatenate([np.ravel(part) for part in row]) if isinstance(row, list | tuple) else np.ravel(row)

    if not listed:
        return np.empty((0, width))
    try:
        rows = np.array([flat(row) for row in listed], np.float64)
    except (TypeError, ValueError):
        raise ValueError(EXAMPLE) from None
    if rows.shape[1] not in (width, width - 1):
        raise ValueError(
            f"Each step has {rows.shape[1]} weights, but {width - 1} features need {width} with the bias. "
            "If X has a column of ones, leave it out here."
        )
    # Once a run has overflowed, it says no more.
    return rows[: np.isfinite(rows).all(axis=1).cumprod().sum() + 1]


def _bias_place(row: Any) -> str | None:
    """In a pair, the bias is the part that is a single number."""
    if not isinstance(row, list | tuple) or len(row) != 2:
        return None
    first, last = ((np.size(part), np.ndim(part)) for part in row)
    if first == last:
        return None
    return "first" if first < last else "last"


def _is_same(theirs: Floats, ours: Floats) -> bool:
    return np.allclose(theirs, ours, rtol=1e-7, atol=0)  # single precision passes


def _without_repeats(rows: Floats) -> Floats:
    """An epoch can come back to where it began, but for rounding."""
    is_new = np.ones(len(rows), bool)
    is_new[1:] = ~(np.abs(np.diff(rows, axis=0)).max(axis=1) <= 1e-13 * np.abs(rows[:-1]).max(axis=1))
    return rows[is_new]
