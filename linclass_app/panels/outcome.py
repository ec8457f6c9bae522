"""How a replayed run ends, with what the convergence theorem promises and what the replay leaves out."""

from collections.abc import Iterable

import numpy as np

import linclass_core as core
from linclass_app.fitting import Fit
from linclass_app.panels.status import ending, separable
from linclass_app.stage.blocks import Block, column, text
from linclass_app.stage.markup import figure, plain
from linclass_app.stage.shot import Shot
from linclass_core.budget import OutOfTime
from linclass_core.separability import MistakeBound, mistake_bound
from linclass_core.status import Status
from linclass_core.trace import Trace

# With no more weights than this, the widest margin is found quickly enough to follow a drag.
FEW_WEIGHTS = 6


def outcome(shot: Shot, fit: Fit, remarks: Iterable[str] = ()) -> Block:
    notes = [_promise(shot, fit), _thinning(fit.estimator.trace_), *remarks, *map(plain, fit.model.notes_[:1])]
    small_print = " ".join(filter(None, notes))
    return column(text(*ending(shot, fit)), text(small_print, "hint") if small_print else None, style="outcome")


def _promise(shot: Shot, fit: Fit) -> str:
    model = fit.estimator
    if not isinstance(model, core.Perceptron) or fit.cut_short:
        return ""
    if model.status_ is not Status.CONVERGED and not separable(shot, fit):
        return ""
    if model.trace_.weights[0].any():
        return "The bound (R/γ)² holds only for a start at zero."
    if model.trace_.weights[0].size > FEW_WEIGHTS and not shot.at_rest():
        return ""
    found = shot.remember(("bound", fit), lambda: _bound(fit), "Finding the widest margin")
    if found is None:
        return "The bound (R/γ)² could not be worked out for these points."
    sums = f"({figure(found.radius)} / {figure(found.margin)})² = **{figure(found.bound)}**"
    return f"The theorem allows at most (R/γ)² = {sums} updates."


def _bound(fit: Fit) -> MistakeBound | None:
    X, labels = fit.points.training
    try:
        return mistake_bound(fit.features(X), labels)
    except OutOfTime:
        return None


def _thinning(trace: Trace) -> str:
    if not trace.thinned:
        return ""
    gaps = np.diff(trace.steps)
    return f"Thinned for display: after step {np.argmax(gaps > 1):,}, one in {gaps.max():,} is shown."
