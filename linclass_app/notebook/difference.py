"""Where a student's run parts from ours, and which convention or slip would explain the whole of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice
from textwrap import fill
from typing import Any

import numpy as np

import linclass_core as core
from linclass_app.notebook import points
from linclass_app.notebook.causes import ALIASED, ANOTHER_ORDER, RATE, STOPS_EARLY, Cause, causes_for
from linclass_app.notebook.rules import Rule, Update
from linclass_app.notebook.runs import Run, read_runs
from linclass_app.notebook.tracing import traced
from linclass_app.stage.markup import count, figure
from linclass_core.arrays import Floats
from linclass_core.status import Status

KINDS = {core.Perceptron: "perceptron", core.Adaline: "adaline", core.LogisticRegression: "logistic"}
MOST_CAUSES = 3
# As a share of the largest weight. Single precision passes.
TOLERANCE = 1e-5
NO_CAUSE = "No convention or slip that we know explains the whole run. Compare the two sums."


@dataclass(frozen=True, repr=False)
class Difference:
    """`step` is the first update that differs: 0 for the start, None if none does. Printed, it tells the whole story.

    `yours` and `ours` are the weights after it, bias first, or None for a run that had ended. `causes` name what
    explains the whole run, such as "strict test".
    """

    step: int | None
    yours: Floats | None
    ours: Floats | None
    causes: tuple[str, ...]
    text: str

    def __bool__(self) -> bool:
        return self.step is not None

    def __repr__(self) -> str:
        return self.text


def first_difference(weights: Any, model: Any, X: Any, y: Any = None) -> Difference:
    """Compare the weights that your own perceptron or gradient descent went through with those of `model`.

    weights: a copy after each update, visit or epoch, with or without the start. The bias may be first or last, and
        each may be a pair (w, b).
    model: our Perceptron, Adaline or LogisticRegression, with the settings that you meant to use.
    """
    fitted, _ = traced(model, *points.split(X, y))
    rule = _rule_of(fitted)
    with np.errstate(all="ignore"):
        runs = read_runs(weights, rule.start)
        run, causes, explaining = _explained(runs, rule) or (max(runs, key=lambda each: _agreed(each, rule)), [], None)
        step, ours = _agreed(run, rule), list(islice(_updates(rule, run.by_epoch), len(run.path)))
        theirs = _nth(explaining, run, step) if explaining and step else None
    if step == len(run.path):
        if len(ours) < step or not _must_go_on(fitted, run):
            return Difference(None, None, None, (), f"The runs agree, through all your {count(step - 1, run.unit)}.")
        causes = causes or [STOPS_EARLY]
    if not causes:
        causes = [ALIASED] if run.is_one_array else [ANOTHER_ORDER] if _corrects_mistakes(run, rule) else []
    return _told(run, step, rule, ours[step - 1] if 0 < step <= len(ours) else None, theirs, causes)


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
    settings = {key: getattr(model, key) for key in ("at_zero", "update", "batch", "l2") if hasattr(model, key)}
    is_positive, start, lower = trace.objective.codes == 1, trace.weights[0, 0], 0 if kind == "logistic" else -1
    return Rule(
        kind, phi, is_positive, start, model.learning_rate_, trace.order, lower, model.fit_intercept, **settings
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


def _nth(rule: Rule, run: Run, number: int) -> Update | None:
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
                changed = _with(rule, causes, run)
                if changed is None or _agreed(run, changed) < len(run.path):
                    continue
                named = [each.at(changed) for each in causes]
                if _nth(changed, run, len(run.path)) is None:
                    return run, named, changed
                unended = unended or (run, named, changed)
        if unended and size > len(unended[1]):
            break
    return unended


def _with(rule: Rule, causes: Sequence[Cause], run: Run) -> Rule | None:
    changes = [change for cause in causes for change in cause.changes.items()]
    if len(dict(changes)) < len(changes):
        return None
    changed = replace(rule, **dict(changes))
    if RATE not in causes:
        return changed
    first = _nth(changed, run, 1)
    if first is None or len(run.path) < 3:  # one step fits some rate
        return None
    ratio = np.linalg.norm(run.path[1] - run.path[0]) / np.linalg.norm(first.after - first.before)
    return replace(changed, rate=float(f"{changed.rate * ratio:.7g}"))


def _corrects_mistakes(run: Run, rule: Rule) -> bool:
    """Whether each step is a right update on some point, as it would be in an order of the student's own."""
    if rule.order is None or run.by_epoch or len(run.path) < 2:
        return False
    return all(
        any(_is_close(rule.step(before, n).after, after) for n in range(len(rule.phi)))
        for before, after in islice(zip(run.path, run.path[1:], strict=False), 30)
    )


def _vector(numbers: Floats) -> str:
    return f"({', '.join(figure(each, 6) if np.isfinite(each) else str(each) for each in numbers)})"


def _sum(step: Update, rule: Rule, by_epoch: bool) -> str:
    factors = [] if by_epoch else [each for each in (step.rate, step.factor) if each is not None]
    product = " × ".join([*(f"({figure(each, 6)})" if each < 0 else figure(each, 6) for each in factors), ""])
    where = ""
    if step.point is not None:
        where = f"   at row {step.point} of X, whose score was {figure(step.before @ rule.phi[step.point], 6)}"
    return f"{_vector(step.before)} + {product}{_vector(step.direction)} = {_vector(step.after)}{where}"


def _told(
    run: Run, step: int, rule: Rule, ours: Update | None, theirs: Update | None, causes: Sequence[Cause]
) -> Difference:
    yours = run.path[step] if step < len(run.path) else None
    if step == 0:
        lines = ["The runs differ at the start.", f"  ours:  {_vector(rule.start)}", f"  yours: {_vector(run.path[0])}"]
    else:
        last = run.path[step - 1]
        if yours is None:
            own = f"stays at {_vector(last)}"
        else:
            own = _sum(theirs or Update(last, 1.0, None, yours - last, None), rule, run.by_epoch or not theirs)
        form = "w + η t φ" if rule.kind == "perceptron" else "w + η (−gradient)"
        form = "w + the epoch's change" if run.by_epoch else form.replace("t", "(t − ŷ)", rule.update == "error")
        lines = [
            f"The runs part at {run.unit} {step}. Each sum is {form}, with the bias first.",
            f"  ours:  {_sum(ours, rule, run.by_epoch) if ours else f'stays at {_vector(last)}, having converged'}",
            f"  yours: {own}",
        ]
    lines += (
        [
            "",
            "This explains your whole run:",
            *(fill(f"- {each.words}", 100, subsequent_indent="  ") for each in causes),
        ]
        if causes
        else ["", NO_CAUSE]
    )
    expected = rule.start if step == 0 else ours and ours.after
    return Difference(step, yours, expected, tuple(each.name for each in causes), "\n".join(lines))
