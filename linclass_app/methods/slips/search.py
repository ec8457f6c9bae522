"""The fewest changes to our rule that give a student's whole run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from linclass_app.methods.slips.causes import ANOTHER_START, Cause, learning_rate
from linclass_app.methods.slips.matching import Match, is_close, match
from linclass_app.methods.slips.rules import Rule
from linclass_app.methods.slips.runs import Run

MOST_CAUSES = 3


@dataclass(frozen=True, eq=False)
class Trial:
    """Our rule with some changes, against one reading of the run."""

    run: Run
    causes: tuple[Cause, ...]
    rule: Rule
    match: Match

    @property
    def is_whole(self) -> bool:
        """Whether the rule gives every row of the run. It may go on after the last."""
        return self.match.agreed == len(self.run.path)

    @property
    def ends_with_run(self) -> bool:
        return self.is_whole and self.match.following is None

    @property
    def breaks_off(self) -> bool:
        """Whether the run ends inside an epoch in which the rule has more to do."""
        following, epoch_of = self.match.following, self.rule.epoch_of
        return following is not None and epoch_of(following.visits) == epoch_of(self.match.visits)

    @property
    def has_slip(self) -> bool:
        return not all(cause.is_convention for cause in self.causes)


def first_trial(run: Run, rule: Rule) -> Trial:
    """Return our rule, from the student's start."""
    if not run.has_own_start:
        return Trial(run, (), rule, match(run, rule))
    started = replace(rule, start=run.path[0], recorded=None)
    return Trial(run, (ANOTHER_START,), started, match(run, started))


def explanations(firsts: Sequence[Trial], known: Sequence[Cause]) -> list[Trial]:
    """Return every smallest set of causes that gives a whole run, or none."""
    trials: list[Trial] = []
    for size in range(MOST_CAUSES + 1):
        trials = [longer for trial in trials if not trial.is_whole for longer in _extended(trial, known)]
        trials += [first for first in firsts if len(first.causes) == size]
        if whole := [trial for trial in trials if trial.is_whole and not _is_contrived(trial)]:
            return whole
    return []


def reasons_to_end(trial: Trial, known: Sequence[Cause]) -> list[Trial]:
    """Of a rule that gives the whole run and goes on, return each further cause that makes it end with the run."""
    return [longer for longer in _with_each(trial, known) if longer.ends_with_run]


def _is_contrived(trial: Trial) -> bool:
    """Enough causes together can give any few steps, and one epoch before a standstill can agree by chance."""
    run, steps = trial.run, len(trial.run.path) - 1
    if not trial.causes:
        return steps == 1 and run.by_epoch and run.has_repeats
    return len(trial.causes) > 1 and steps + run.has_own_start <= len(trial.causes)


def _extended(trial: Trial, known: Sequence[Cause]) -> Iterator[Trial]:
    """A cause must give more of the run than there was without it, so that none is there only to undo another."""
    rate = _other_rate(trial)
    for longer in _with_each(trial, [*known, learning_rate(rate)] if rate else known):
        added = longer.causes[-1]
        # With another order or rate, even the first step may need two causes.
        is_order = added.is_convention and "order" in added.changes
        if longer.match.agreed > trial.match.agreed or is_order or (not rate and _other_rate(longer)):
            yield longer


def _with_each(trial: Trial, causes: Sequence[Cause]) -> Iterator[Trial]:
    for cause in causes:
        if any(cause.clashes_with(other) for other in trial.causes):
            continue
        rule = replace(trial.rule, recorded=None, **cause.changes)
        if rule.order is not None or not trial.run.by_epoch:  # a batch's epochs are its updates
            yield Trial(trial.run, (*trial.causes, cause), rule, match(trial.run, rule))


def _other_rate(trial: Trial) -> float | None:
    """Return the learning rate that would mend a wrong first step."""
    step, path = trial.match.following, trial.run.path
    if trial.match.agreed != 1 or step is None or trial.is_whole:
        return None
    change = step.after - step.before
    ratio = (path[1] - path[0]) @ change / (change @ change)
    if ratio > 0 and is_close(ratio * change, path[1] - path[0]):
        return float(f"{trial.rule.rate * ratio:.12g}")
    return None
