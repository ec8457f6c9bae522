"""How a replayed run ends, with what the convergence theorem promises and what the replay leaves out."""

from collections.abc import Iterable

import numpy as np

from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.panels.replay import replayed_rows
from linclass_app.panels.status import ending
from linclass_app.stage.blocks import Block, column, text
from linclass_app.stage.markup import plain
from linclass_app.stage.shot import Shot


def outcome(shot: Shot, fit: Fit, remarks: Iterable[str] = ()) -> Block:
    notes = [
        Entry.of(fit.method).promise(shot, fit),
        _thinning(fit),
        *remarks,
        *map(plain, fit.model.notes_[:1]),
    ]
    small_print = " ".join(filter(None, notes))
    return column(text(*ending(shot, fit)), text(small_print, "hint") if small_print else None, style="outcome")


def _thinning(fit: Fit) -> str:
    trace = fit.estimator.trace_
    gaps = np.diff(trace.steps if fit.points.has_texts else trace.steps[replayed_rows(trace)])
    if not (gaps > 1).any():
        return ""
    unbroken = np.argmax(gaps > 1)
    return (
        f"Some steps are skipped: after step {unbroken:,}, about one in {max(2, gaps[unbroken:].mean()):,.0f} is shown."
    )
