"""Where a student's run parts from ours, and which causes the run is evidence of."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

import linclass_core as core
from linclass_app.methods.slips import causes as known
from linclass_app.methods.slips.causes import Cause
from linclass_app.methods.slips.guessing import has_only_right_updates, is_plausible, likeliest
from linclass_app.methods.slips.matching import is_close
from linclass_app.methods.slips.ours import rule_of
from linclass_app.methods.slips.runs import read_runs
from linclass_app.methods.slips.search import Trial, explanations, first_trial, reasons_to_end
from linclass_app.methods.slips.telling import Diagnosis, Difference, agreement, told
from linclass_core.shared.status import Status

# A cause is certain once it has given so many steps that our rule does not.
STEPS_OF_EVIDENCE = 3
# A run in a shuffled order can be like another by chance, for about so many steps.
STEPS_BY_CHANCE = 10

Causes = tuple[Cause, ...]


def compared(weights: Any, fitted: Any, unit: str | None = None) -> Difference:
    rule = rule_of(fitted)
    catalogue = list(known.causes_for(rule, has_zero_labels=fitted.classes_.tolist() == [0, 1]))
    with np.errstate(all="ignore"):
        runs = read_runs(weights, rule.start)
        # An empty list has only one reading.
        runs = [run for run in runs if run.unit == unit] or runs
        firsts = [first_trial(run, rule) for run in runs]
        plausible = [first for first in firsts if is_plausible(first, rule)]
        # A perceptron's steps hardly depend on its start, so a rule that gives them says little about the start.
        if rule.kind == "perceptron":
            firsts = plausible
        firsts = [first for first in firsts if len(first.run.path) > 1 or first in plausible]
        for first in firsts:
            if first.is_whole and not first.causes and not _stops_early(first, fitted):
                return agreement(first.run)

        if found := _preferred(explanations(firsts, catalogue), fitted):
            [plain] = (first for first in firsts if first.run is found[0].run)
            likely = [trial for trial in found if not (trial.breaks_off and trial.has_slip)] or found
            options = [causes for trial in likely for causes in _with_ending(trial, catalogue, fitted)]
            is_proved = len(likely) == len(found) and all(_has_evidence(trial, plain) for trial in found)
        else:
            plain, options, is_proved = likeliest(plausible, rule), [], False
        options += [(*plain.causes, cause) for cause in _other_causes(plain, found, fitted)]
        options.sort(key=lambda causes: known.ROUNDING not in causes)
        if not found and plain.run.repeats_w and is_close(fitted.trace_.weights[-1, 0], plain.run.path[-1]):
            options, is_proved = [(known.NOT_COPIED,)], True
        return told(rule, plain, found[0] if found else None, _diagnosis(options, is_proved, plain))


def _stops_early(trial: Trial, model: Any) -> bool:
    """A descent with no `max_epochs` may be stopped anywhere, and so may a perceptron that never settles."""
    step, path = trial.match.following, trial.run.path
    if step is None or trial.has_slip:
        return False
    if len(path) == 1:
        return True
    is_perceptron = isinstance(model, core.Perceptron)
    if not is_perceptron and (is_close(step.after, step.before) or is_close(model.trace_.weights[-1, 0], path[-1])):
        return False
    if model.max_epochs is None:
        return is_perceptron and model.status_ is Status.CONVERGED
    return bool(trial.rule.epoch_of(step.visits) <= model.max_epochs)


def _preferred(found: Sequence[Trial], model: Any) -> list[Trial]:
    """Any row could be a start, so that reading counts only if no other explains the run."""
    found = [trial for trial in found if not trial.run.has_own_start] or found
    found = [trial for trial in found if len(trial.run.path) > 1 or not trial.run.by_epoch]
    return sorted(found, key=lambda trial: (_stops_early(trial, model), trial.breaks_off, trial.run.by_epoch))


def _with_ending(trial: Trial, catalogue: Sequence[Cause], model: Any) -> list[Causes]:
    """Return the trial's causes. If the run ends before its rule does, return them with each reason for that."""
    if not _stops_early(trial, model):
        return [trial.causes]
    reasons = [longer.causes[-1] for longer in reasons_to_end(trial, catalogue)]
    if len(trial.run.path) == 1:
        return [(*trial.causes, reason) for reason in (*reasons, known.NEVER_MOVES)]
    reasons.append(known.STOPS_EARLY)
    step = trial.match.following
    assert step is not None
    advance = trial.rule.next_epoch if trial.run.by_epoch else trial.rule.next_update
    one_more = replace(trial, match=trial.match._replace(following=advance(step.after, step.visits)))
    if not _stops_early(one_more, model):
        reasons.append(known.LAST_NOT_RECORDED)
    return [(*trial.causes, reason) for reason in reasons]


def _has_evidence(trial: Trial, plain: Trial) -> bool:
    changes = [cause for cause in trial.causes if cause is not known.ANOTHER_START]
    if not changes:
        return len(trial.run.path) >= STEPS_OF_EVIDENCE
    if sum(not cause.is_convention for cause in changes) > 1:  # one unknown slip can act like two known ones
        return False
    steps = len(trial.run.path) - plain.match.agreed
    if trial.breaks_off:  # the causes do not say why
        steps -= 1
    return steps >= STEPS_OF_EVIDENCE * len(changes)


def _other_causes(plain: Trial, found: Sequence[Trial], model: Any) -> list[Cause]:
    """Return the causes that no one rule stands for, and that the run fits."""
    run, rule = plain.run, plain.rule
    causes = []
    if run.repeats_w and not found and plain.match.agreed == 1:
        causes.append(known.NOT_COPIED)
    if plain.is_whole:
        return [*causes, known.ROUNDING] if _hangs_on_rounding(plain) else causes
    are_right = has_only_right_updates(run, rule)
    if (are_right or run.by_epoch) and _hangs_on_rounding(plain):
        causes.append(known.ROUNDING)
    if are_right:
        is_solved = rule.kind == "perceptron" and not len(rule.wrong_rows(run.path[-1]))
        is_finished = is_solved or rule.kind != "perceptron" or model.status_ is not Status.CONVERGED
        is_chance = is_finished and len(run.path) <= STEPS_BY_CHANCE
        if not found or is_chance or (is_solved and any(trial.has_slip for trial in found)):
            causes.append(known.ANOTHER_ORDER)
    return causes


def _hangs_on_rounding(plain: Trial) -> bool:
    """Whether a score is 0 on paper where the runs part, with numbers that binary does not hold exactly."""
    run, rule = plain.run, plain.rule
    if rule.kind != "perceptron" or not (np.r_[rule.rate, rule.start, rule.phi.ravel()] * 1024 % 1).any():
        return False
    w, visits = run.path[plain.match.agreed - 1], plain.match.visits
    end = visits + rule.visits_an_epoch
    while not (w.any() and not rule.scores(w).all()):
        step = rule.next_update(w, visits)
        if not run.by_epoch or step is None or step.visits > end:
            return False
        w, visits = step.after, step.visits
    return True


def _diagnosis(options: Sequence[Causes], is_proved: bool, plain: Trial) -> Diagnosis:
    """A cause is certain if the run proves it, and it is part of every way to explain the run."""
    distinct: dict[frozenset[str], Causes] = {}
    for causes in options:
        distinct.setdefault(frozenset(cause.name for cause in causes), causes)
    ways = list(distinct.values())
    shared = [cause for cause in ways[0] if all(cause.name in names for names in distinct)] if ways else []
    certain = [cause for cause in shared if is_proved]
    if plain.run.has_own_start and known.ANOTHER_START not in certain and plain.match.agreed > 2:
        certain.insert(0, known.ANOTHER_START)
    names = {cause.name for cause in certain}
    rests = [tuple(cause for cause in causes if cause.name not in names) for causes in ways]
    return Diagnosis(tuple(certain), tuple(rest for rest in rests if rest))
