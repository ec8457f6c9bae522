"""How a fit ended, in a plain sentence. When a method fails, that is the lesson."""

import numpy as np

from linclass_app.fitting import Fit
from linclass_app.limits import FIT_SECONDS
from linclass_app.methods.entry import Entry
from linclass_app.methods.entry.wording import Verdict
from linclass_app.stage.blocks import Block, text
from linclass_app.stage.markup import chip, percent, plain
from linclass_app.stage.shot import Shot
from linclass_core.shared.status import Status


def status_line(shot: Shot, fit: Fit) -> Block:
    words, style = ending(shot, fit)
    notes = [plain(note) for note in fit.model.notes_[:2]]
    never = [chip(label) for label in fit.classes if len(fit.points) and not (fit.predicted == label).any()]
    if never:
        notes.append(f"No point is predicted to be {' or '.join(never)}.")
    return text(" ".join([words, *notes]), "warning" if never else style)


def ending(shot: Shot, fit: Fit) -> Verdict:
    if fit.cut_short:
        return (
            f"Cut short: one fit may take {FIT_SECONDS:g} s. This is as far as it got; "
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
