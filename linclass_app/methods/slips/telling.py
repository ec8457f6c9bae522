"""A difference between two runs, in words and sums."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import fill

import numpy as np

from linclass_app.methods.slips.causes import Cause
from linclass_app.methods.slips.rules import Rule, Update
from linclass_app.methods.slips.runs import Run
from linclass_app.stage.markup import figure
from linclass_core.arrays import Floats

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


def _vector(numbers: Floats) -> str:
    return f"({', '.join(figure(each, 6) if np.isfinite(each) else str(each) for each in numbers)})"


def _sum(step: Update, rule: Rule, by_epoch: bool) -> str:
    factors = [] if by_epoch else [each for each in (step.rate, step.factor) if each is not None]
    product = " × ".join([*(f"({figure(each, 6)})" if each < 0 else figure(each, 6) for each in factors), ""])
    where = ""
    if step.point is not None:
        where = f"   at row {step.point} of X, whose score was {figure(rule.scores(step.before)[step.point], 6)}"
    return f"{_vector(step.before)} + {product}{_vector(step.direction)} = {_vector(step.after)}{where}"


def told(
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
            "This explains your whole run:" if causes[0].is_certain else "This may be why:",
            *(fill(f"- {each.words}", 100, subsequent_indent="  ") for each in causes),
        ]
        if causes
        else ["", NO_CAUSE]
    )
    expected = rule.start if step == 0 else ours and ours.after
    return Difference(step, yours, expected, tuple(each.name for each in causes), "\n".join(lines))
