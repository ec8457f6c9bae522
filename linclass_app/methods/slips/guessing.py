"""What can be said of a run that no known rule gives: how its list is meant, and whether each step is right."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from linclass_app.methods.slips.matching import is_close
from linclass_app.methods.slips.rules import Rule
from linclass_app.methods.slips.runs import Run
from linclass_app.methods.slips.search import Trial
from linclass_core.arrays import Flags, Floats

# So many steps show how a list is meant.
STEPS_LOOKED_AT = 12
# Rows that lie in about the direction of a step, and may have caused it.
MOST_ALIKE = 10


def is_plausible(trial: Trial, rule: Rule) -> bool:
    """Any first row could be a start of the student's own, so that reading needs evidence."""
    run, agreed = trial.run, trial.match.agreed
    if not run.has_own_start:
        return True
    if _is_right_update(rule.start, run.path[0], rule) and (run.path[0] != 1).any():
        return False
    if not run.by_epoch and _repeats_as_epochs_do(run, rule):
        return False
    # A perceptron's bias moves by whole multiples of the learning rate.
    is_perceptron = rule.kind == "perceptron"
    is_unreachable = is_perceptron and not _is_whole((run.path[0, 0] - rule.start[0]) / rule.rate)
    if rule.start.any():
        # The student has told us their start. They may have forgotten to use it.
        return not run.path[0].any() or (trial.is_whole and agreed > 1 and (is_unreachable or not is_perceptron))
    if len(run.path) == 1:
        return is_unreachable and _likenesses(np.vstack([rule.start, run.path]), rule) == [0]
    if run.repeats_w and not (trial.is_whole or is_unreachable):
        return False
    if trial.is_whole and (agreed > 6 or (agreed > 3 and trial.ends_with_run) or (agreed > 2 and not run.by_epoch)):
        return True
    path = np.vstack([rule.start, run.path[:STEPS_LOOKED_AT]])
    if is_perceptron:
        return _begins_unlike_a_perceptron(path, rule, run.by_epoch)
    return agreed > 1 or _begins_unlike_a_descent(path, rule, run.by_epoch)


def _repeats_as_epochs_do(run: Run, rule: Rule) -> bool:
    """A list of visits repeats rows too, but it has a row for each point in each epoch."""
    return run.has_repeats and run.entries % rule.visits_an_epoch > 1


def _is_whole(numbers: Floats) -> Flags:
    return np.abs(numbers - np.round(numbers)) < 1e-4


def _begins_unlike_a_perceptron(path: Floats, rule: Rule, by_epoch: bool) -> bool:
    """Whether the way from our start to the student's first row is unlike every step after it."""
    changes = np.diff(path, axis=0) / rule.rate
    first, others = changes[0], changes[1:]
    moves_in_whole_steps = _is_whole(others).all(axis=0) & others.any(axis=0)
    if (moves_in_whole_steps & ~_is_whole(first)).any():
        return True
    sizes = np.abs(changes).max(axis=1)
    if len(others) > 1 and sizes[0] < 0.1 * min(1, *sizes[1:]):
        return True
    return not by_epoch and _only_first_fits_no_row(path, rule)


def _begins_unlike_a_descent(path: Floats, rule: Rule, by_epoch: bool) -> bool:
    first, *others = np.diff(path, axis=0)
    ours = rule.next_epoch(rule.start, 0) if by_epoch else rule.next_update(rule.start, 0)
    our_first = np.abs(ours.after - ours.before) if ours else np.zeros_like(first)
    sizes = np.abs(first)
    if _turn(sizes, our_first) < 0.4 or (np.isclose(sizes, our_first, rtol=1e-5, atol=0) & (sizes > 0)).any():
        return False
    is_leap = sizes.max() > 3 * max(our_first.max(), np.median(np.abs(others).max(axis=1)))
    if is_leap and not is_close(sizes / sizes.max(), our_first / our_first.max()):
        return True
    if rule.order is not None and not by_epoch:
        return _only_first_fits_no_row(path, rule)
    if len(others) < 2:
        return False
    # The steps of a batch, or of whole epochs, change slowly or by a steady factor.
    later = _turn(others[0], others[1])
    if _turn(first[:1], others[0][:1]) < 0.15:
        return False
    return later < 0.3 and _turn(first, others[0]) > max(0.2, 4 * later)


def _only_first_fits_no_row(path: Floats, rule: Rule) -> bool:
    first, *others = _likenesses(path, rule)
    return min(others) >= max(2, len(rule.start) - 1) and (first <= 1 or first <= min(others) - 2)


def likeliest(trials: Sequence[Trial], rule: Rule) -> Trial:
    """Return the likeliest of the readings, each of which comes with our rule from its start."""
    finalists = []
    for place in dict.fromkeys(trial.run.bias_place for trial in trials):
        alike = [trial for trial in trials if trial.run.bias_place == place]
        from_ours = _in_likeliest_unit([trial for trial in alike if not trial.run.has_own_start])
        own = [trial for trial in alike if trial.run.has_own_start]
        finalists.append(_in_likeliest_unit(own) if own and from_ours.match.agreed == 1 else from_ours)

    def merit(trial: Trial) -> tuple[float, ...]:
        steps = _likenesses(trial.run.path, rule)
        return trial.match.agreed, sum(steps[not trial.run.has_own_start :]), len(trial.run.path) > 1, -_miss(trial)

    return max(finalists, key=merit)


def has_only_right_updates(run: Run, rule: Rule) -> bool:
    """Whether each step is a right update on some row, as it would be in an order of the student's own."""
    if run.by_epoch or len(run.path) < 2:
        return False
    return all(_is_right_update(before, after, rule) for before, after in pairwise(run.path))


def _is_right_update(before: Floats, after: Floats, rule: Rule) -> bool:
    if rule.order is None:
        return False
    rows = np.arange(len(rule.phi))
    if rule.kind == "perceptron":
        rows = np.union1d(rule.wrong_rows(before), np.flatnonzero(rule.scores(before) == 0))
    phi = rule.phi[rows] * np.r_[rule.bias_factor, np.ones(len(before) - 1)]
    alignments = np.abs(phi @ (after - before)) / np.linalg.norm(phi, axis=1)
    # One row can appear many times, and with both labels.
    nearest = np.argsort(-alignments)[: max(MOST_ALIKE, (alignments >= 0.999999 * np.nanmax([0, *alignments])).sum())]
    return any(is_close(rule.step_at(before, int(row)).after, after) for row in rows[nearest])


def _in_likeliest_unit(trials: Sequence[Trial]) -> Trial:
    by_update, by_epoch = trials[0], trials[-1]
    rule = by_update.rule
    if rule.order is None:
        return by_update
    steps, width = _likenesses(by_update.run.path, rule), len(rule.start)
    if len(steps) > 2 and min(steps) == width:
        return by_update
    if by_update.match.agreed != by_epoch.match.agreed:
        return max(trials, key=lambda trial: trial.match.agreed)
    if _repeats_as_epochs_do(by_epoch.run, rule) and min(steps, default=0) < width:
        return by_epoch
    if steps and np.mean(steps) >= max(width - 1, 1.5):
        return by_update
    return min(trials, key=_miss)


def _turn(first: Floats, second: Floats) -> float:
    return float(np.linalg.norm(first - second) / (np.linalg.norm(first) + np.linalg.norm(second)))


def _miss(trial: Trial) -> float:
    """Return how far the first wrong step is from ours, whatever the signs."""
    step, agreed = trial.match.following, trial.match.agreed
    if step is None or trial.is_whole:
        return np.inf
    ours, theirs = np.abs(step.after - step.before), np.abs(trial.run.path[agreed] - step.before)
    return _turn(ours, theirs) + _turn(ours / ours.max(), theirs / theirs.max())


def _likenesses(path: Floats, rule: Rule) -> list[int]:
    """Return for each of the first steps how many of its numbers fit an update on one row, whatever the signs."""
    if rule.order is None:
        return []
    phi, width = np.abs(rule.phi), len(rule.start)
    changes = np.abs(np.diff(path[: STEPS_LOOKED_AT + 1], axis=0))[:, None]  # (S, 1, M)

    def fitting(sizes: Floats | float) -> Floats:
        return (np.abs(sizes * phi - changes) <= 1e-6 * changes.max(axis=2, keepdims=True)).sum(axis=2).max(axis=1)

    # The step may have any length, if its direction says enough.
    along = fitting(changes[:, :, 1:].sum(axis=2, keepdims=True) / phi[:, 1:].sum(axis=1, keepdims=True))
    counts = np.where((along >= max(width - 1, 2)) & changes[:, 0, 1:].any(axis=1), along, 0)
    if rule.kind == "perceptron":
        counts = np.maximum(counts, fitting(rule.rate * (2 if rule.update == "error" else 1)))
    elif not phi[:, 1:].any(axis=1).all():  # a row at the origin moves the bias alone
        counts[~changes[:, 0, 1:].any(axis=1)] = width
    return counts.tolist()
