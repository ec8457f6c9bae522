"""The examples in one cell of the confusion matrix."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit
from linclass_app.panels.why.displays import Display
from linclass_app.panels.why.scores import scores_of
from linclass_app.panels.why.weights import effects
from linclass_app.scene.example import EXAMPLE, chosen_row
from linclass_app.settings import Vector
from linclass_app.stage.blocks import Block, Cell, button, cell, instruction, row, table
from linclass_app.stage.hints import CLICK
from linclass_app.stage.markup import chip, count, figure, plain, probability
from linclass_app.stage.shot import Shot

NO_CELL = (-1.0, -1.0)
CELL = Vector("cell", "Cell", "The true and the predicted class of the examples that are listed.", NO_CELL)
PAGE = Vector("cell_page", "Page", "Which of them are listed.", (0.0,))
PAGE_ROWS = 10


def chosen_cell(shot: Shot, fit: Fit) -> tuple[int, int] | None:
    true, predicted = map(int, shot.knob(CELL))
    return (true, predicted) if {true, predicted} <= set(fit.shown_classes) else None


def in_cell(shot: Shot, fit: Fit, held_out: bool) -> NDArray[np.bool_] | None:
    """Which points are in the chosen cell, if there is one."""
    if (chosen := chosen_cell(shot, fit)) is None:
        return None
    return (fit.points.held_out == held_out) & (fit.points.labels == chosen[0]) & (fit.predicted == chosen[1])


def examples(shot: Shot, fit: Fit, held_out: bool, display: Display) -> list[Block | None]:
    chosen, members = chosen_cell(shot, fit), in_cell(shot, fit, held_out)
    if chosen is None or members is None:
        return [
            instruction(f"{CLICK} a number in the matrix to list its examples.", "hint"),
            *display.overview(shot, fit),
        ]
    rows = np.flatnonzero(members)
    last_page = max(0, len(rows) - 1) // PAGE_ROWS
    page = int(np.clip(shot.knob(PAGE)[0], 0, last_page))
    listed = rows[page * PAGE_ROWS : (page + 1) * PAGE_ROWS]
    caption = f"{count(len(rows), 'point')} of {chip(chosen[0])}, predicted to be {chip(chosen[1])}"
    return [
        display.rows(shot, fit, listed, chosen[1], caption),
        row(
            button("Earlier", PAGE.key, [page - 1], disabled=page == 0) if last_page else None,
            button("Later", PAGE.key, [page + 1], disabled=page == last_page) if last_page else None,
            button("Close the list", CELL.key, list(NO_CELL)),
            style="inline secondary",
        ),
    ]


def _telling_features(fit: Fit) -> list[int]:
    """The two that move the scores most, or else the first two."""
    scores = scores_of(fit)
    if not scores or not fit.is_flat:
        return [0, 1]
    weights = np.abs([score.weights[1:] for score in scores]).max(axis=0)
    sizes = effects(fit, replace(scores[0], weights=np.r_[0.0, weights]))
    return np.argsort(-sizes, kind="stable")[:2].tolist()


def as_table(shot: Shot, fit: Fit, listed: NDArray[np.intp], predicted: int, caption: str) -> Block:
    """Each example with two of its features. Its number leads to the reasons for its prediction."""
    X, present = fit.points.X[listed], chosen_row(shot.scene)
    shown = _telling_features(fit)
    head: list[Cell] = ["example", *(plain(shot.scene.feature_names[feature]) for feature in shown)]
    rows: list[list[Cell]] = [
        [
            cell(str(row + 1), hint="Why this answer?", action=(EXAMPLE.key, point_id), chosen=row == present),
            *(figure(value, 4) for value in values[shown]),
        ]
        for row, point_id, values in zip(listed.tolist(), fit.points.ids[listed].tolist(), X, strict=True)
    ]
    if fit.has_probabilities and len(listed):
        head.append(f"p({chip(predicted, named=False)})")
        for cells, share in zip(rows, fit.probabilities(X)[:, fit.classes.index(predicted)], strict=True):
            cells.append(probability(share))
    return table(head, rows, caption)
