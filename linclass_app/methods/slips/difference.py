"""Where a student's run parts from ours, and which convention or slip would explain the whole of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, pairwise
from typing import Any

import numpy as np

import linclass_core as core
from linclass_app.methods.slips.causes import (
    ALIASED,
    ANOTHER_ORDER,
    NEVER_MOVES,
    RATE,
    ROUNDING,
    STOPS_EARLY,
    UNRECORDED_START,
    Cause,
    causes_for,
)
from linclass_app.methods.slips.rules import Rule, Update
from linclass_app.methods.slips.runs import Run, read_runs
from linclass_app.methods.slips.telling import Difference, told
from linclass_app.stage.markup import count
from linclass_core.arrays import Floats
from linclass_core.status import Status

KINDS = {core.Perceptron: "perceptron", core.Adaline: "adaline", core.LogisticRegression: "logistic"}
MOST_CAUSES = 3
# Points that lie in about the direction of a step, and may have caused it.
MOST_ALIKE = 10
# As a share of the largest weight. Single precision passes.
TOLERANCE = 1e-5


def compared(weights: Any, fitted: Any) -> Difference:
    rule = _rule_of(fitted)
    with np.errstate(all="ignore"):
        runs = read_runs(weights, rule.start)
        run, causes, explaining = _explained(runs, rule) or (*_guessed(runs, _closest(runs, rule), rule), None)
        step = _agreed(run, rule)
        ours, theirs = (_nth_update(each, run, step) if each and step else None for each in (rule, explaining))
    if step == len(run.path):
        if ours is None or (step > 1 and not _must_go_on(fitted, run)):
            return Difference(None, None, None, (), f"The runs agree, through all your {count(step - 1, run.unit)}.")
        causes = causes or [STOPS_EARLY if step > 1 else NEVER_MOVES]
    if causes in ([], [STOPS_EARLY], [ANOTHER_ORDER]) and _hangs_on_rounding(run, rule, step):
        causes = [ROUNDING]
    return told(run, step, rule, ours, theirs, causes)


def _rule_of(model: Any) -> Rule:
    kind, trace = KINDS.get(type(model)), getattr(model, "trace_", None)
    if kind is None or trace is None:
        raise ValueError("The model must be LinClass's Perceptron, Adaline or LogisticRegression.")
    if len(model.classes_) > 2:
        raise ValueError(f"Runs are compared on two classes, and y has {len(model.classes_)}.")
    if getattr(model, "solver", "") == "newton":
        raise ValueError('This model takes Newton\'s steps. For gradient descent, give it solver="gradient".')
    if isinstance(model.shuffle, str):
        raise ValueError(f"With shuffle={model.shuffle!r} no two runs are alike. Use shuffle=False.")
    if trace.preconditioner is not None:
        raise ValueError("Give the model the learning_rate that you used.")
    phi = trace.objective.phi.T.copy()
    phi[:, 0] = 1
    if model.fit_intercept and (phi[:, 1:] == 1).all(axis=0).any():
        raise ValueError("X has a column of ones, and our model adds its own. Leave that column out here.")
    settings = {key: getattr(model, key) for key in ("at_zero", "update", "batch", "l2") if hasattr(model, key)}
    is_positive, start, lower = trace.objective.codes == 1, trace.weights[0, 0], 0 if kind == "logistic" else -1
    return Rule(
        kind, phi, is_positive, start, model.learning_rate_, trace.order, lower, float(model.fit_intercept), **settings
    )


def _must_go_on(model: Any, run: Run) -> bool:
    """A descent with no `max_epochs` may be stopped anywhere, and so may a perceptron that never settles."""
    ends = model.max_epochs is not None or (isinstance(model, core.Perceptron) and model.status_ is Status.CONVERGED)
    return ends and not _is_close(run.path[-1], model.trace_.weights[-1, 0]) and len(run.path) <= model.n_iter_


def _updates(rule: Rule, by_epoch: bool) -> Iterator[Update]:
    """Those that change the weights; or each epoch's, as one."""
    last = rule.start
    for step in rule.run():
        if by_epoch and step.ends_epoch:
            step = Update(last, 1.0, None, step.after - last, None)
        elif by_epoch:
            continue
        if not np.array_equal(step.after, last):
            yield step
            last = step.after
        elif by_epoch:
            return


def _nth_update(rule: Rule, run: Run, number: int) -> Update | None:
    return next(islice(_updates(rule, run.by_epoch), number - 1, None), None)


def _is_close(ours: Floats, theirs: Floats) -> bool:
    return bool(np.abs(ours - theirs).max() <= TOLERANCE * np.abs(ours).max() + 1e-12)


def _agreed(run: Run, rule: Rule) -> int:
    """How many of the run's weights the rule gives, from its start on."""
    if not _is_close(rule.start, run.path[0]):
        return 0
    pairs = zip(run.path[1:], _updates(rule, run.by_epoch), strict=False)
    agreed = 1
    for theirs, step in pairs:
        if not _is_close(step.after, theirs):
            break
        agreed += 1
    return agreed


def _explained(runs: Sequence[Run], rule: Rule) -> tuple[Run, list[Cause], Rule] | None:
    """The fewest causes that give the whole of a run. One more is allowed, if the rule then ends where it does."""
    unended = None
    for size in range(MOST_CAUSES + 1):
        for run in runs:
            for causes in combinations([*causes_for(rule, run.path[0]), RATE], size):
                changed = _changed_by(rule, causes, run)
                if changed is None or _agreed(run, changed) < len(run.path):
                    continue
                named = [each.at(changed) for each in causes]
                if _nth_update(changed, run, len(run.path)) is None:
                    return run, named, changed
                unended = unended or (run, named, changed)
        if unended and size > len(unended[1]):
            break
    return unended


def _changed_by(rule: Rule, causes: Sequence[Cause], run: Run) -> Rule | None:
    changes = [change for cause in causes for change in cause.changes.items()]
    if len(dict(changes)) < len(changes):
        return None
    changed = replace(rule, **dict(changes))
    if RATE not in causes:
        return changed
    first = _nth_update(changed, run, 1)
    if first is None or len(run.path) < 3:  # one step fits some rate
        return None
    ratio = np.linalg.norm(run.path[1] - run.path[0]) / np.linalg.norm(first.after - first.before)
    return replace(changed, rate=float(f"{changed.rate * ratio:.7g}"))


def _closest(runs: Sequence[Run], rule: Rule) -> Run:
    """The reading that agrees for longest, and then misses by least."""

    def merit(run: Run) -> tuple[int, float]:
        step = _agreed(run, rule)
        ours = _nth_update(rule, run, step) if 0 < step < len(run.path) else None
        return step, -float(np.abs(ours.after - run.path[step]).sum()) if ours else -np.inf

    return max(runs, key=merit)


def _guessed(runs: Sequence[Run], run: Run, rule: Rule) -> tuple[Run, list[Cause]]:
    """What can be said of a run that no rule gives."""
    if run.is_one_array:
        return run, [ALIASED]
    for each in runs:
        if _corrects_mistakes(each, rule):
            return each, [ANOTHER_ORDER if _agreed(each, rule) else UNRECORDED_START]
    return run, []


def _corrects_mistakes(run: Run, rule: Rule) -> bool:
    """Whether each step is a right update on some point, as it would be in an order of the student's own."""
    if rule.order is None or run.by_epoch or len(run.path) < 3:
        return False
    directions = rule.phi / np.linalg.norm(rule.phi, axis=1, keepdims=True)

    def is_right(before: Floats, after: Floats) -> bool:
        likeliest = np.argsort(-np.abs(directions @ (after - before)))[:MOST_ALIKE]
        return any(_is_close(rule.step(before, int(n)).after, after) for n in likeliest)

    return all(is_right(before, after) for before, after in pairwise(run.path))


def _hangs_on_rounding(run: Run, rule: Rule, step: int) -> bool:
    """Whether a score is 0 on paper where the runs part, with weights that binary numbers do not hold exactly."""
    if rule.kind != "perceptron" or step == 0:
        return False
    visits = islice(replace(rule, start=run.path[step - 1]).run(), len(rule.phi) if run.by_epoch else 1)
    return any((each.before * 1024 % 1).any() and not rule.scores(each.before).all() for each in visits)
