"""How a fit ended, in a plain sentence. When a method fails, that is the lesson."""

from typing import Literal

import numpy as np

import linclass_core as core
from linclass_app.fitting import Fit
from linclass_app.limits import FIT_SECONDS
from linclass_app.stage.blocks import Block, text
from linclass_app.stage.markup import chip, count, percent, plain
from linclass_app.stage.shot import Shot
from linclass_core.budget import OutOfTime
from linclass_core.separability import is_separable
from linclass_core.status import Status

Verdict = tuple[str, Literal["good", "warning", "muted"]]


def separable(shot: Shot, fit: Fit) -> bool | None:
    """Whether weights exist that get every training point right; None if there was no time to decide."""

    def decide() -> bool | None:
        X, labels = fit.points.training
        try:
            return is_separable(fit.features(X), labels)
        except OutOfTime:
            return None

    return shot.remember(("separable", fit), decide, "Testing separability")


def status_line(shot: Shot, fit: Fit) -> Block:
    words, style = ending(shot, fit)
    notes = [plain(note) for note in fit.model.notes_[:2]]
    never = [chip(label) for label in fit.classes if not (fit.predicted == label).any()]
    if never:
        notes.append(f"No point is predicted to be {' or '.join(never)}.")
    return text(" ".join([words, *notes]), "warning" if never else style)


def ending(shot: Shot, fit: Fit) -> Verdict:
    model = fit.estimator
    if fit.cut_short:
        return (
            f"Cut short: one fit may take {FIT_SECONDS:g} s. This is as far as it got; "
            "fewer points or features would finish.",
            "warning",
        )
    if fit.is_committee:
        return _committee(fit)
    if isinstance(model, core.Perceptron):
        return _perceptron(shot, fit)
    if isinstance(model, core.KNearestNeighbors):
        return (
            f"Nothing to train: it remembers {count(len(fit.points.training[1]), 'point')}. Hover to see who votes.",
            "muted",
        )
    if not fit.method.entry.iterative:
        return "Solved in closed form, with no steps.", "muted"
    steps = count(model.n_iter_, "step")
    if model.status_ is Status.DIVERGED:
        return (
            f"Diverged after {steps}: each step overshoots further than the last. Lower the learning rate.",
            "warning",
        )
    if model.status_ is Status.NO_FINITE_OPTIMUM:
        return (
            f"Separable: no finite optimum. Larger weights always lower the loss, so it was stopped after {steps}. "
            "Any l2 above 0 gives a minimum.",
            "warning",
        )
    if model.status_ is Status.STEP_LIMIT:
        if getattr(model, "solver", "") == "stochastic":
            return (
                f"Stopped at its epoch limit, after {steps}. "
                "Stochastic descent keeps jittering and never quite settles.",
                "muted",
            )
        return f"Stopped at its limit of {steps}, before it had settled.", "warning"
    return _svm(fit, steps) if isinstance(model, core.LinearSVM) else (f"Converged in {steps}.", "good")


def _svm(fit: Fit, steps: str) -> Verdict:
    assert fit.weights is not None
    words = f"Converged in {steps}, on {count(len(fit.estimator.support_), 'support vector')}."
    gave_up = [not row[1:].any() for row in fit.without_noise(fit.weights)]
    if len(fit.classes) == 2:
        return (f"{words} No boundary beats having none, so w = 0.", "warning") if gave_up[0] else (words, "good")
    words = f"{len(fit.classes)} one-vs-rest machines. {words}"
    if not any(gave_up):
        return words, "good"
    names = ", ".join(chip(label) for label, zero in zip(fit.classes, gave_up, strict=True) if zero)
    return f"{words} No boundary usefully parts {names} from the rest, so there w = 0. Try one-vs-one.", "warning"


def _perceptron(shot: Shot, fit: Fit) -> Verdict:
    model = fit.estimator
    effort = f"{count(model.n_updates_, 'update')} in {count(model.n_epochs_, 'epoch')}"
    if model.status_ is Status.CONVERGED:
        return f"Converged after {effort}.", "good"
    verdict = separable(shot, fit)
    if verdict is None:
        return f"Stopped at its epoch limit, after {effort}.", "warning"
    if verdict:
        return f"Separable, but out of epochs after {effort}. With more it is sure to converge.", "warning"
    boundary = (
        "no boundary in this basis" if not fit.is_flat else "no line" if len(fit.classes) == 2 else "no set of lines"
    )
    return (
        f"Not separable: {boundary} separates these points, so it would never stop. Halted after {effort}.",
        "warning",
    )


def _committee(fit: Fit) -> Verdict:
    members = fit.estimator.estimators_
    ambiguous = fit.survey(fit.points.X).ambiguous
    share = percent(float(np.mean(ambiguous))) if ambiguous is not None else "none"
    words = (
        f"{len(members)} two-class models. They are ambiguous in the hatched regions, which hold {share} of the points."
    )
    unsettled = sum(getattr(member, "status_", Status.CONVERGED) is not Status.CONVERGED for member in members)
    return (f"{words} {unsettled} of them did not converge.", "warning") if unsettled else (words, "muted")
