"""What a fit predicts for the scene's rows or for those of another table, as CSV."""

import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from math import isfinite

import numpy as np
from numpy.typing import NDArray

from linclass_app.features import logged_axes
from linclass_app.files.columns import Numbers
from linclass_app.files.export import Cell, copied_cell, saved_columns, text_cell, value_cells, write_csv
from linclass_app.files.limits import MAX_PREDICTED_CELLS, MAX_PREDICTED_ROWS
from linclass_app.files.names import protect
from linclass_app.files.new_rows import NewRows, read_new_rows
from linclass_app.files.pacing import paced
from linclass_app.files.rows import MISFIT
from linclass_app.files.table import Table
from linclass_app.fitting import Fit
from linclass_app.scene.model import Scene

PREDICTED, REASON = "predicted class", "no prediction because"

_ROWS_AT_ONCE = 500


@dataclass(frozen=True)
class Predicted:
    data: bytes
    classes: Counter[str]  # how many rows were given each
    reasons: Counter[str]  # how many rows have no prediction for each
    notes: list[str]


def write_own_predictions(scene: Scene, fit: Fit) -> bytes:
    """The scene's table, with each row's true class, its part of the split, and its prediction."""
    points, names = scene.points, list(map(text_cell, scene.class_names))
    shown = saved_columns(scene)
    header = [*(protect(scene.column_names[column]) for column in shown), "class", "split", *_headings(scene, fit)]
    rows = zip(points.values[:, shown], points.labels, points.held_out, _predict(fit, points.X), strict=True)
    return write_csv(
        header,
        (
            [*value_cells(values), names[label], "test" if is_held_out else "train", names[predicted], *numbers]
            for values, label, is_held_out, (predicted, numbers) in rows
        ),
    )


def predict_table(table: Table, scene: Scene, fit: Fit) -> Predicted:
    """Each row of the table, with a prediction or the reason for none. Raises a ValueError that names the cause."""
    most = min(MAX_PREDICTED_ROWS, MAX_PREDICTED_CELLS // len(table.names))
    if (total := len(table.grid.lines) + len(table.grid.misfit_lines)) > most:
        raise ValueError(f"The table has {total:,} rows, and at most {most:,} are classified at once. Split the file.")
    new = read_new_rows(table, scene)
    reasons = _first_faults(new, fit)
    answers = _predict(fit, new.X[reasons == ""])
    headings, names = _headings(scene, fit), list(map(text_cell, scene.class_names))
    blank: list[Cell] = [""] * len(headings)
    classes: Counter[str] = Counter()

    def rows() -> Iterator[list[Cell]]:
        for line, cells, reason in zip(table.grid.lines.tolist(), _copied(table, new), reasons, strict=True):
            if reason:
                yield [line, *cells, *blank, text_cell(reason)]
                continue
            predicted, numbers = next(answers)
            classes[scene.class_names[predicted]] += 1
            yield [line, *cells, names[predicted], *numbers, ""]

    misfits = [[line, *[""] * len(table.names), *blank, MISFIT] for line in table.grid.misfit_lines.tolist()]
    header = ["line", *map(protect, table.names), *headings, REASON]
    data = write_csv(header, heapq.merge(rows(), misfits, key=lambda row: int(row[0])))
    return Predicted(data, classes, Counter(chain(filter(None, reasons), [MISFIT] * len(misfits))), new.notes)


def _gives_scores(fit: Fit) -> bool:
    return fit.method.entry.scoring and not fit.has_probabilities


def _headings(scene: Scene, fit: Fit) -> list[str]:
    names = [scene.class_names[label] for label in fit.classes]
    if fit.has_probabilities:
        return [PREDICTED, *(protect(f"probability of {name}") for name in names)]
    if _gives_scores(fit):
        return [PREDICTED, *(protect(f"score of {name}") for name in (names[1:] if len(names) == 2 else names))]
    return [PREDICTED]


def _predict(fit: Fit, X: NDArray[np.float64]) -> Iterator[tuple[int, list[float]]]:
    """Yield each row's class, and the numbers that `_headings` names."""
    for start in paced(range(0, len(X), _ROWS_AT_ONCE), 1):
        part = X[start : start + _ROWS_AT_ONCE]
        numbers = np.empty((len(part), 0))
        if fit.has_probabilities:
            numbers = fit.probabilities(part)
        elif _gives_scores(fit):
            numbers = fit.decisions(part).reshape(len(part), -1)
        yield from zip(fit.predict(part).tolist(), numbers.tolist(), strict=True)


def _first_faults(new: NewRows, fit: Fit) -> NDArray[np.object_]:
    """Return each row's reason for having no prediction, which is empty for most."""
    faults = dict(new.faults)
    if logged := logged_axes(fit.method, fit.points.width):
        faults["a logarithm among the terms is undefined"] = new.X[:, logged].min(axis=1) <= 0
    reasons = np.full(len(new.X), "", dtype=object)
    for reason, rows in reversed(faults.items()):
        # The example is from another row, and this one shows its own cell.
        reasons[rows] = reason.rpartition(", as in “")[0] or reason
    usable = np.flatnonzero(reasons == "")
    if len(usable) and (undefined := fit.undefined(new.X[usable])) is not None:
        reasons[usable[undefined]] = "the model cannot predict here"
    return reasons


def _copied(table: Table, new: NewRows) -> Iterator[list[Cell]]:
    """Yield the table's rows. A feature's numbers are written as they were read, and all else as it stands."""
    numbers = {column.position: column.values for column in new.columns if isinstance(column, Numbers)}
    copy, total = lru_cache(maxsize=1000)(copied_cell), len(table.grid.lines)
    step = table.grid.cells.block_rows
    for start in range(0, total, step):
        rows = table.grid.cells.rows(range(start, min(start + step, total)))
        read = {position: values[start : start + step].tolist() for position, values in numbers.items()}
        for row, cells in enumerate(rows):
            yield [
                read[position][row] if position in read and isfinite(read[position][row]) else copy(cells[place])
                for position, place in enumerate(table.places)
            ]
