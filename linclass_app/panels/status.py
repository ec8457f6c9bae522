"""How a fit ended, in a plain sentence. When a method fails, that is the lesson."""

import numpy as np

from linclass_app.fitting import Fit
from linclass_app.limits import FIT_SECONDS
from linclass_app.methods.entry import Entry
from linclass_app.methods.entry.wording import Verdict
from linclass_app.stage.blocks import Block, text
from linclass_app.stage.markup import chip, percent, plain
from linclass_app.stage.shot import Shot
from linclass_core.numerics.whitening import FEWER_DIRECTIONS
from linclass_core.shared.status import Status

UNLIKE_SPREADS = 30


def status_line(shot: Shot, fit: Fit) -> Block:
    words, style = ending(shot, fit)
    # Some pixels at the edge of an image are always blank, which is no news.
    news = [note for note in fit.model.notes_ if not (shot.scene.image and note.startswith(FEWER_DIRECTIONS))]
    notes = [plain(note) for note in news[:2]]
    never = [chip(label) for label in fit.classes if len(fit.points) and not (fit.predicted == label).any()]
    if never:
        notes.append(f"No point is predicted to be {' or '.join(never)}.")
    if _is_swayed_by_units(fit):
        notes.append("The features differ greatly in size, so try **Standardise x first**, under More settings.")
    return text(" ".join([words, *notes]), "warning" if never else style)


def _is_swayed_by_units(fit: Fit) -> bool:
    """Whether one of many features spreads so widely that it drowns the typical one."""
    entry = Entry.of(fit.method)
    if not fit.points.has_many_features or fit.basis is not None or not entry.learns or entry.wants_counts:
        return False
    if entry.ignores_units(fit.method) or fit.points.has_texts:
        return False
    spreads = np.ptp(fit.points.X, axis=0)
    return bool(spreads.any() and spreads.max() > UNLIKE_SPREADS * np.median(spreads[spreads > 0]))


def ending(shot: Shot, fit: Fit) -> Verdict:
    if fit.cut_short:
        return (
            f"Not finished: one fit may take {FIT_SECONDS:g} s. This is the result so far; "
            "fewer points or features would finish.",
            "warning",
        )
    return _scheme(fit) if fit.has_two_class_models else Entry.of(fit.method).ending(shot, fit)


def _scheme(fit: Fit) -> Verdict:
    members = fit.estimator.estimators_
    ambiguous = fit.predictions(fit.points.X).ambiguous
    share = percent(float(np.mean(ambiguous))) if ambiguous is not None else "none"
    words = (
        f"{len(members)} two-class models. They are ambiguous in the hatched regions, which hold {share} of the points."
    )
    unsettled = sum(fit.method.entry.status(member) not in (None, Status.CONVERGED) for member in members)
    return (f"{words} {unsettled} of them did not converge.", "warning") if unsettled else (words, "muted")
