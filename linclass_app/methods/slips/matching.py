"""How far one rule gives one reading of a student's run."""

import math
from typing import NamedTuple

from linclass_app.methods.slips.rules import Rule, Update
from linclass_app.methods.slips.runs import Run
from linclass_core.arrays import Floats

# As a share of the largest weight. Single precision passes.
TOLERANCE = 1e-5
# Weights that are this close differ by rounding alone.
ROUNDING = 1e-10


class Match(NamedTuple):
    agreed: int  # how many rows of the run's path the rule gives, the start included
    visits: int  # how many the rule has made by then
    following: Update | None  # the rule's next step, or None if it has ended


def is_close(ours: Floats, theirs: Floats, tolerance: float = TOLERANCE) -> bool:
    mine, yours = ours.tolist(), theirs.tolist()
    largest = max(map(abs, mine))
    if not math.isfinite(sum(yours) + sum(mine)):
        return not math.isfinite(sum(yours)) and not largest < 1e30  # both have overflowed
    return max(abs(a - b) for a, b in zip(mine, yours, strict=True)) <= tolerance * largest + 1e-12


def match(run: Run, rule: Rule) -> Match:
    advance = rule.next_epoch if run.by_epoch else rule.next_update
    w, visits = rule.start, 0
    step = advance(w, visits)
    if not is_close(w, run.path[0]):
        return Match(0, visits, step)
    path = run.path
    for agreed, theirs in enumerate(path[1:], 1):
        # A step of the size of rounding may be in one run and not in the other.
        for _ in range(rule.visits_an_epoch):
            if step is None or is_close(step.after, theirs) or not is_close(step.after, step.before, 1e-7):
                break
            step = advance(step.after, step.visits)
        if step and is_close(step.after, theirs):
            # Go on from their weights, because a large learning rate makes a difference of rounding grow.
            w = theirs if is_close(step.after, theirs, ROUNDING) else step.after
            visits, step = step.visits, advance(w, step.visits)
        elif not (is_close(w, theirs) and is_close(path[agreed - 1], theirs, 1e-7)):
            return Match(agreed, visits, step)
    return Match(len(path), visits, step)
