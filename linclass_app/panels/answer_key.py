"""The whole trace of a fit as a table, in the form of an answer key. static/js/replay/answer_key.js fills it in."""

import numpy as np

from linclass_app.fitting import Fit, fit_points
from linclass_app.panels.replay import numbers_in_a_row, run_of, steps_in_rows
from linclass_app.settings import Choice, Setting
from linclass_app.stage.block_types import ANSWER_KEY
from linclass_app.stage.blocks import Block, Spec, control, row, text
from linclass_app.stage.shot import Shot
from linclass_core.shared.trace import PerceptronTrace, recording

ROWS = Choice(
    "key_rows",
    "Rows",
    "A row for each mistake, or for every point that is tested.",
    "updates",
    {"updates": "Updates", "visits": "Every visit"},
)
LOOKS: tuple[Setting, ...] = (ROWS,)
MOST_EPOCHS_LISTED = 30
MOST_ROWS, MOST_WEIGHTS = 20_000, 200_000


def answer_key(shot: Shot, fit: Fit) -> list[Block | None]:
    """For one model of an iterative method."""
    run = run_of(shot, fit)
    if run["complete"] and len(run["steps"]) <= run["steps"][-1]:
        run |= shot.remember(("every step", fit), lambda: _every_step(fit), "Listing the steps")
    skips_points = "updates" in run and run["updates"]["order"] is not None
    by_visit = skips_points and shot.knob(ROWS) == "visits"
    return [
        text(_updates_per_epoch(fit.estimator.trace_, len(fit.points.training[1]))) if skips_points else None,
        row(control(ROWS, shot.knob(ROWS))) if skips_points else None,
        ANSWER_KEY.make({"run": run, "byVisit": by_visit, "mostRows": MOST_ROWS, "grow": 1}),
    ]


def _every_step(fit: Fit) -> Spec:
    """A replay leaves steps out of a long run, but a key may not. It has all up to its limit, and the last one."""
    most = min(MOST_ROWS, MOST_WEIGHTS // numbers_in_a_row(fit.estimator.trace_))
    if fit.estimator.trace_.thinned:
        with recording(most):
            again = fit_points(fit.points, fit.method, **fit.extra)
        assert isinstance(again, Fit)
        fit = again
    last = len(fit.estimator.trace_.steps) - 1
    return steps_in_rows(fit, np.union1d(np.arange(min(most, last) + 1), [last]), complete=True)


def _updates_per_epoch(trace: PerceptronTrace, points: int) -> str:
    epochs = -(-trace.total_visits // points)
    unbroken = trace.epochs[trace.steps == np.arange(len(trace.steps))]
    listed = min(MOST_EPOCHS_LISTED, unbroken[-1] - 1 if trace.thinned else epochs)
    if listed < 1:
        return "There are too many updates to count them by epoch."
    counts = ", ".join(map(str, np.bincount(unbroken, minlength=listed + 1)[1 : listed + 1]))
    return f"Updates per epoch: {counts}" + ("." if listed == epochs else f", … (the first {listed} of {epochs:,}).")
