"""The blocks that replay a fit. The browser is sent the trace once, and steps through it alone (static/js/replay)."""

import hashlib
from base64 import b64encode

import numpy as np
from numpy.typing import NDArray

from linclass_app.features import term_names, with_own_names
from linclass_app.files.names import protect
from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.methods.shared.stepping import first_weight
from linclass_app.panels.replay_view import basis_of, step_view
from linclass_app.scene.textbook import MOST_POINTS
from linclass_app.stage.block_types import PLAYER, WORKED_STEP
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.fields import field_of
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.planes import view_of
from linclass_core.shared.trace import FEWEST_ROWS, Trace

MOST_WEIGHTS_SENT = 40_000
# An exercise with no more weights than this in its whole trace is sent whole even in a drag.
FEW_WEIGHTS = 300
# For the texts that the browser writes.
SYMBOLS = {"label": "‹t›", "score": "‹y›", "output": "‹p›", "weights": "‹w+›", "weight": "‹w›", "bias": "‹w₀›"}


def player(shot: Shot, fit: Fit | None, *, compact: bool = False, caption: str = "") -> Block:
    """The controls that replay `fit` on the board. With no fit they keep their place, switched off.

    A compact player rests on the board as it was sent, under `caption`. A full one also drives a `worked_step`,
    and the plots that have a "follows" entry.
    """
    return PLAYER.make({"compact": compact, "caption": caption, "run": run_of(shot, fit) if fit else None})


def worked_step() -> Block:
    """The numbers of the step that the player is on."""
    return WORKED_STEP.make({})


def has_long_card(fit: Fit) -> bool:
    """Whether its worked step is a descent's, which has rows for the gradient and for any matrix."""
    return "descent" in Entry.of(fit.method).step_details(fit, np.zeros(1, np.intp))


def at_last_step(picture: Block, fit: Fit) -> Block:
    """Give a board its step numbers, which are then right before any trace has arrived."""
    return picture | {"step": fit.estimator.n_iter_, "steps": fit.estimator.n_iter_}


def spaced_rows(trace: Trace, most: int) -> NDArray[np.intp]:
    """Pick at most `most` rows of a trace, evenly, with the first and the last among them."""
    count = len(trace.steps)
    return np.linspace(0, count - 1, min(count, max(2, most))).round().astype(np.intp)


def numbers_in_a_row(trace: Trace) -> int:
    """Its weights, and as many again if a step comes with the solver's own gradient or subgradient."""
    if trace.subgradients is None and trace.find_systems is None:
        return trace.weights[0].size
    return 2 * trace.weights[0].size


def replayed_rows(trace: Trace) -> NDArray[np.intp]:
    """Pick the rows that a browser is sent: two thirds of them from the start, and the rest evenly to the end."""
    # A row after a gap is sent with the weights before it, so three rows take the room of four.
    room = max(FEWEST_ROWS, MOST_WEIGHTS_SENT // numbers_in_a_row(trace) * 3 // 4)
    if len(trace.steps) <= room:
        return np.arange(len(trace.steps))
    first = room * 2 // 3
    later = np.searchsorted(trace.steps, np.linspace(trace.steps[first], trace.steps[-1], room - first).round())
    return np.union1d(np.arange(first), later)


def run_of(shot: Shot, fit: Fit) -> Spec:
    """What static/js/replay/run.js is made from."""
    terms = ["1", *term_names(fit.method, fit.points)][first_weight(fit) :]
    return {
        "id": shot.remember(("run id", fit), lambda: _fingerprint(fit, shot.scene.features)),
        "method": fit.method.key,
        "title": Entry.of(fit.method).title(fit),
        "classes": fit.classes,
        "keepsLast": fit.weights is not None and np.array_equal(fit.weights, fit.estimator.trace_.weights[-1]),
        "terms": terms,
        "symbols": SYMBOLS,
        **_on_board(shot, fit, terms),
        "firstWeight": first_weight(fit),
        "width": fit.points.width,
        "csvNames": {
            "classes": [protect(name) for name in shot.scene.class_names],
            "axes": [protect(name) for name in shot.scene.feature_names],
        },
        **shot.refined(("steps", fit), lambda complete: _steps(fit, complete)),
    }


def _on_board(shot: Shot, fit: Fit, terms: list[str]) -> Spec:
    view = view_of(shot, fit)
    if view is None:
        return {"field": field_of(shot, fit)}
    return {
        "basis": shot.remember(("replayed basis", fit), lambda: basis_of(fit)),
        "view": step_view(shot, fit, view),
        "termNames": with_own_names(terms, shot.scene.feature_names),
    }


def _steps(fit: Fit, complete: bool) -> Spec:
    """Until the visitor pauses only the start and the last step are sent, so that a long run slows no drag."""
    trace = fit.estimator.trace_
    is_short = len(fit.points) <= MOST_POINTS and trace.weights.size <= FEW_WEIGHTS
    rows = replayed_rows(trace) if complete or is_short else np.unique([0, len(trace.steps) - 1])
    return steps_in_rows(fit, rows, complete)


def steps_in_rows(fit: Fit, rows: NDArray[np.intp], complete: bool) -> Spec:
    """The part of a run that holds these rows of its trace."""
    entry, trace, first = Entry.of(fit.method), fit.estimator.trace_, first_weight(fit)
    # Up to the first step left out, the weights before a step are those of the row above.
    after_gap = rows[trace.steps[rows] > np.arange(len(rows))]
    details = entry.step_details(fit, rows)
    descent = details.get("descent", {})
    for name in ("gradients", "subgradients"):
        if descent.get(name) is not None:
            descent[name] = _packed(descent[name])
    return {
        "complete": complete,
        "rule": entry.step_rule(fit),
        "weights": _packed(trace.weights[rows, :, first:]),
        "previous": _packed(trace.previous[after_gap, :, first:]),
        "steps": trace.steps[rows],
        "epochs": trace.epochs[rows],
        **details,
    }


def _packed(weights: NDArray[np.float64]) -> str:
    """Every digit, in about half the room of decimals."""
    return b64encode(weights.astype("<f8").tobytes()).decode()


def _fingerprint(fit: Fit, features: tuple[int, ...]) -> str:
    """Name a run by what it was made from, so that a player keeps its place while only the view changes."""
    settings = fit.method, fit.extra, fit.points.width, features, fit.estimator.n_iter_
    digest = hashlib.blake2b(repr(settings).encode(), digest_size=8)
    for column in fit.points.columns:
        digest.update(column.tobytes())
    return digest.hexdigest()
