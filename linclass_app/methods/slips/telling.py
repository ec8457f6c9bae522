"""A difference between two runs, in words and sums."""

import re
from dataclasses import dataclass
from textwrap import fill
from typing import NamedTuple

import numpy as np

from linclass_app.methods.slips.causes import STOPS_EARLY, Cause
from linclass_app.methods.slips.matching import is_close
from linclass_app.methods.slips.rules import Rule, Update
from linclass_app.methods.slips.runs import Run
from linclass_app.methods.slips.search import Trial
from linclass_app.stage.markup import count, figure
from linclass_core.arrays import Floats

WIDTH = 100
MOST_ROWS_NAMED = 5
NO_CAUSE = "No known mistake explains your whole run. Work through this step by hand, and compare it with ours."


@dataclass(frozen=True, repr=False)
class Difference:
    """`step` is the first update that differs: 0 for the start, None if none does. Printed, it tells the whole story.

    `yours` and `ours` are the weights after it, bias first, or None for a run that had ended. `causes` name what the
    run is clear evidence of, such as "bias not updated". `possible_causes` fit the run too, but it does not prove them.
    """

    step: int | None
    yours: Floats | None
    ours: Floats | None
    causes: tuple[str, ...]
    text: str
    possible_causes: tuple[str, ...] = ()
    unit: str = "update"  # what `step` counts: "epoch" for a list with the weights after each epoch

    def __bool__(self) -> bool:
        return self.step is not None

    def __repr__(self) -> str:
        return self.text


class Diagnosis(NamedTuple):
    certain: tuple[Cause, ...]
    alternatives: tuple[tuple[Cause, ...], ...]  # each of which would explain the rest


def agreement(run: Run) -> Difference:
    steps = len(run.path) - 1
    text = f"The runs agree, through all your {count(steps, run.unit)}."
    if steps == 0 and run.by_epoch:
        text = "The runs agree: each epoch ends at the start. To check the updates too, record the weights after each."
    return Difference(None, None, None, (), text, unit=run.unit)


def told(rule: Rule, plain: Trial, explained: Trial | None, diagnosis: Diagnosis) -> Difference:
    """`plain` is our rule from the student's start, and `explained` a rule that gives their whole run."""
    run, parting, ours = plain.run, plain.match.agreed, plain.match.following
    lines = []
    if run.has_own_start:
        lines += ["The runs differ at the start. The bias is shown first."]
        lines += [f"  ours:  {_vector(rule.start)}", f"  yours: {_vector(run.path[0])}"]
    named = [*diagnosis.certain, *(cause for causes in diagnosis.alternatives for cause in causes)]
    if not run.has_own_start or not plain.is_whole or STOPS_EARLY in named:
        opening = "With your start in both, the runs part" if run.has_own_start else "The runs part"
        lines += _sums(opening, plain, None if diagnosis.alternatives else explained)
    if explained and STOPS_EARLY in named:
        lines += _rows_left_wrong(explained)
    lines += ["", *_causes(diagnosis, is_explained=explained is not None)]
    if explained is None or not diagnosis.certain:
        lines += ["", fill(_reading(run), WIDTH)]

    certain = tuple(cause.name for cause in diagnosis.certain)
    possible = tuple(dict.fromkeys(cause.name for cause in named[len(certain) :]))
    if run.has_own_start:
        return Difference(0, run.path[0], rule.start, certain, "\n".join(lines), possible, run.unit)
    yours = None if plain.is_whole else run.path[parting]
    return Difference(parting, yours, ours.after if ours else None, certain, "\n".join(lines), possible, run.unit)


def _sums(opening: str, plain: Trial, explained: Trial | None) -> list[str]:
    run, rule, parting, ours = plain.run, plain.rule, plain.match.agreed, plain.match.following
    last = run.path[parting - 1]
    if run.by_epoch:
        form, key = "w + the epoch's change", ""
    elif rule.kind != "perceptron":
        form, key = "w + η (−gradient)", "η is the learning rate."
    else:
        form = "w + η (t − ŷ) φ" if rule.update == "error" else "w + η t φ"
        prediction = ", ŷ the prediction" if rule.update == "error" else ""
        key = f"η is the learning rate, t the label (−1 or +1){prediction}, and φ the row with a 1 in front."
    lines = [f"{opening} at {run.unit} {parting}. Each sum is {form}, with the bias first."]
    lines.append(f"  ours:  {_sum(ours, rule)}" if ours else f"  ours:  stays at {_vector(last)}, and has finished")
    if plain.is_whole:
        lines.append(f"  yours: stays at {_vector(last)}")
    elif explained and not run.by_epoch and (theirs := _step_number(parting, explained)):
        lines.append(f"  yours: {_sum(theirs, explained.rule)}")
    else:
        lines.append(f"  yours: {_vector(last)} + {_vector(run.path[parting] - last)} = {_vector(run.path[parting])}")
    if ours and not plain.is_whole and (words := _only_bias(ours.after, run.path[parting])):
        lines.append(words)
    return [*lines, key] if key else lines


def _step_number(number: int, trial: Trial) -> Update | None:
    step = trial.rule.next_update(trial.rule.start, 0)
    for _ in range(number - 1):
        step = step and trial.rule.next_update(step.after, step.visits)
    return step if step and is_close(step.after, trial.run.path[number]) else None


def _only_bias(ours: Floats, yours: Floats) -> str:
    if not is_close(ours[1:], yours[1:]):
        return ""
    return f"Only the bias differs: yours is {figure(yours[0], 6)} where it should be {figure(ours[0], 6)}."


def _rows_left_wrong(trial: Trial) -> list[str]:
    if trial.rule.kind != "perceptron" or not (rows := trial.rule.wrong_rows(trial.run.path[-1]).tolist()):
        return []
    if len(rows) > MOST_ROWS_NAMED:
        named = f"{len(rows):,} rows"
    else:
        named = f"{'row' if len(rows) == 1 else 'rows'} {', '.join(map(str, rows))}"
    if not trial.rule.scores(trial.run.path[-1])[rows].any():
        return [f"Your run stops with a score of exactly 0 at {named} of X."]
    return [f"Your run stops with {named} of X still wrong."]


def _causes(diagnosis: Diagnosis, is_explained: bool) -> list[str]:
    certain, alternatives = diagnosis
    lines = []
    if certain:
        is_whole = is_explained and not alternatives
        lines += ["This explains your whole run:" if is_whole else "Your run shows this:"]
        lines += [_bullet(cause.words) for cause in certain]
    if len(alternatives) == 1:
        lines += ["This fits your run, but the run does not prove it:"]
    elif alternatives:
        lines += ["Each of these fits your run. Look for them in your code, or try other data to tell them apart:"]
    elif not is_explained and not certain:
        lines += [NO_CAUSE]
    return lines + [_bullet(" And: ".join(cause.words for cause in causes)) for causes in alternatives]


def _reading(run: Run) -> str:
    bias = "with no bias" if run.bias_place == "missing" else f"with the bias {run.bias_place}"
    start = ", and its first entry as your start" if run.has_own_start else ""
    other = "update" if run.by_epoch else "epoch"
    return (
        f"Your list was read as the weights after each {run.unit}, {bias}{start}. If that is wrong, "
        f'pass each="{other}", or record pairs (w, b) and begin with the start.'
    )


def _bullet(words: str) -> str:
    """Wrap the words, but never inside `code`."""
    joined = re.sub("`.*?`", lambda code: code[0].replace(" ", "\N{NO-BREAK SPACE}"), words)
    return fill(f"- {joined}", WIDTH, subsequent_indent="  ").replace("\N{NO-BREAK SPACE}", " ")


def _vector(numbers: Floats) -> str:
    return f"({', '.join(figure(each, 6) if np.isfinite(each) else str(each) for each in numbers)})"


def _sum(step: Update, rule: Rule) -> str:
    factors = [] if step.rate is None else [each for each in (step.rate, step.factor) if each is not None]
    product = "".join(f"({figure(each, 6)}) × " if each < 0 else f"{figure(each, 6)} × " for each in factors)
    where = ""
    if step.row is not None:
        where = f"   at row {step.row} of X, whose score was {figure(rule.scores(step.before)[step.row], 6)}"
    return f"{_vector(step.before)} + {product}{_vector(step.direction)} = {_vector(step.after)}{where}"
